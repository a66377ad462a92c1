#include "base/base.h"
#include "reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

typedef struct failure_path {
    char text[KT_PATH_BYTES];
} failure_path;

static int stem_length(const char *path) {
    return (int)strlen(path) - (kt_path_ends_with(path, ".png") ? 4 : 0);
}

// The hash keeps apart golden images of one name in different folders.
static failure_path path_for(const char *failures, const char *golden, const char *role) {
    const char *slash = strrchr(golden, '/'), *name = slash ? slash + 1 : golden;
    failure_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%.*s-%08x.%s.png",
                   failures ? failures : "karat-failures", stem_length(name), name,
                   (unsigned)XXH3_64bits(golden, strlen(golden)), role);
    return path;
}

// Adds to the message, and returns whether the images were written.
static bool save(const kt_image *expected, const kt_image *actual, const kt_image *compared,
                 const char *golden, const char *failures, kt_error *message) {
    const failure_path image = path_for(failures, golden, "actual");
    const failure_path picture = path_for(failures, golden, "diff");
    kt_error fault;
    if (!kt_path_make_folders(image.text, &fault) ||
        !kt_image_write_png(actual, image.text, true, &fault) ||
        (expected->pixels && !kt_write_difference(expected, compared, picture.text, &fault))) {
        return KT_FAIL(message, "%s; %s", message->message, fault.message);
    }
    kt_error_set(message, "%s; see %s%s%s", message->message, image.text,
                 expected->pixels ? " and " : ", and copy it there if it is right",
                 expected->pixels ? picture.text : "");
    return true;
}

// As in a suite, NAME.xml is the scene of NAME.png.
static void suggest_trace(const char *golden, const kt_difference *difference, kt_error *message) {
    failure_path scene;
    (void)snprintf(scene.text, sizeof scene.text, "%.*s.xml", stem_length(golden), golden);
    char *command =
        difference->count > 0 && access(scene.text, F_OK) == 0
            ? kt_trace_command(scene.text, NULL, difference->worst.x, difference->worst.y)
            : NULL;
    if (command) {
        kt_error_set(message, "%s\n%s", message->message, command);
    }
    free(command);
}

static kt_verdict compare(kt_image *expected, const kt_image *actual, kt_image *compared,
                          const char *golden, kt_difference *difference, kt_error *message) {
    if (!kt_image_read_png(expected, golden, message)) {
        return KT_TROUBLE;
    }
    if (!kt_rendering_like(compared, actual, expected, message)) {
        kt_image_free(expected);
        return KT_TROUBLE;
    }
    const kt_verdict verdict = kt_image_compare(expected, compared, difference);
    char figures[512];
    kt_difference_describe(difference, figures, sizeof figures);
    kt_error_set(message, "%s: %s", golden, figures);
    return verdict;
}

kt_verdict kt_image_check(const kt_image *actual, const char *golden, const char *failures,
                          kt_error *error) {
    KT_STANDARD_MODE;
    if (actual->bits != 8 || !actual->pixels) {
        kt_error_set(error, "%s: the image to check needs pixels, and `bits` set to 8", golden);
        return KT_TROUBLE;
    }
    kt_image expected = {0}, compared = {0};
    kt_error message;
    kt_difference difference = {0};
    kt_verdict verdict = compare(&expected, actual, &compared, golden, &difference, &message);
    if (verdict != KT_MATCH) {
        verdict =
            save(&expected, actual, &compared, golden, failures, &message) ? verdict : KT_TROUBLE;
        suggest_trace(golden, &difference, &message);
        kt_error_set(error, "%s", message.message);
    }
    kt_image_free(&expected);
    kt_image_free(&compared);
    return verdict;
}
