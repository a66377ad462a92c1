// Getting the two images of a comparison from their files.
#include "base/base.h"
#include "examine.h"
#include "reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct side {
    const char *path;
    kt_image image;
    bool read;
    kt_error error;
} side;

enum { EXPECTED, ACTUAL, SIDES };

// A pipe cannot be looked into and read again, and no scene could find its files from one.
static bool is_image(const char *path) {
    struct stat status;
    if (kt_path_is_frame(path)) {
        return false;
    }
    if (kt_path_ends_with(path, ".png") || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    char signature[4] = {0};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return true;
    }
    const size_t size = fread(signature, 1, sizeof signature, file);
    (void)fclose(file);
    return size == sizeof signature && memcmp(signature, "\x89PNG", size) == 0;
}

static void read_side(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    side *own = (side *)user + index;
    own->read = kt_image_read_png(&own->image, own->path, &own->error);
}

static bool was_read(const side *own, kt_error *error) {
    return own->read || KT_FAIL(error, "%s", own->error.message);
}

static kt_verdict compare_images(const kt_renderer *renderer, const kt_comparison_desc *desc,
                                 side sides[SIDES], const kt_exam *exam, kt_comparison *comparison,
                                 kt_error *error) {
    if (desc->profile != KT_PROFILE_AUTOMATIC) {
        kt_error_set(error, "%s is an image, and only a scene has legal ranges", desc->expected);
        return KT_TROUBLE;
    }
    kt_parallel_for(renderer->context, SIDES, read_side, sides);
    return was_read(&sides[EXPECTED], error) && was_read(&sides[ACTUAL], error)
               ? kt_examine(renderer->context, exam, comparison, error)
               : KT_TROUBLE;
}

static kt_verdict compare_scene(const kt_renderer *renderer, const kt_comparison_desc *desc,
                                side sides[SIDES], kt_exam exam, kt_comparison *comparison,
                                kt_error *error) {
    if (desc->tolerance > 0) {
        kt_error_set(error, "a tolerance is for two PNGs: %s has legal ranges", desc->expected);
        return KT_TROUBLE;
    }
    read_side(sides, ACTUAL, 0);
    kt_input *input =
        was_read(&sides[ACTUAL], error) ? kt_input_open(renderer, desc->expected, error) : NULL;
    kt_image rendering = {0};
    bool ready = input && kt_input_reference(input, renderer->context, &rendering, error) &&
                 kt_rendering_like(&sides[EXPECTED].image, &rendering, exam.actual, error) &&
                 (!desc->picture || kt_input_allows_output(input, desc->picture, error));
    if (ready && !desc->exact) {
        exam.frame = kt_input_frame(input, NULL, error);
        ready = exam.frame != NULL;
    }
    kt_verdict verdict = KT_TROUBLE;
    if (ready) {
        exam.scene = desc->expected;
        exam.overrides = &renderer->overrides;
        exam.rendering = &rendering;
        exam.stored = exam.actual;
        verdict = kt_examine(renderer->context, &exam, comparison, error);
    }
    kt_image_free(&rendering);
    kt_input_close(input);
    return verdict;
}

// Leaves `input` NULL for a PNG.
static bool draw_side(const kt_renderer *renderer, const kt_comparison_desc *desc, side *own,
                      kt_input **input, kt_error *error) {
    if (is_image(own->path)) {
        return kt_image_read_png(&own->image, own->path, error);
    }
    *input = kt_input_open(renderer, own->path, error);
    return *input && kt_input_reference(*input, renderer->context, &own->image, error) &&
           (!desc->picture || kt_input_allows_output(*input, desc->picture, error));
}

static bool find_parting(const kt_renderer *renderer, kt_input *inputs[SIDES],
                         kt_comparison *comparison, kt_error *error) {
    const kt_frame *a = kt_input_frame(inputs[EXPECTED], NULL, error);
    const kt_frame *b = a ? kt_input_frame(inputs[ACTUAL], NULL, error) : NULL;
    char *text = b ? kt_frames_difference(a, b) : NULL;
    (void)snprintf(comparison->parting, sizeof comparison->parting, "%.*s",
                   text && *text ? (int)strlen(text) - 1 : 0, text ? text : "");
    const bool found = text || (b && KT_FAIL(error, "out of memory"));
    free(text);
    const kt_difference *difference = &comparison->difference;
    char *command =
        difference->count == 0 || kt_difference_in_size(difference)
            ? NULL
            : kt_trace_command_for(kt_input_path(inputs[EXPECTED]), kt_input_path(inputs[ACTUAL]),
                                   &renderer->overrides, difference->worst.x, difference->worst.y);
    if (command && strlen(command) < sizeof comparison->trace) {
        memcpy(comparison->trace, command, strlen(command) + 1);
    }
    free(command);
    return found;
}

// Karat drew it, so it is compared exactly.
static kt_verdict compare_frame(const kt_renderer *renderer, const kt_comparison_desc *desc,
                                side sides[SIDES], const kt_exam *exam, kt_comparison *comparison,
                                kt_error *error) {
    if (desc->profile != KT_PROFILE_AUTOMATIC) {
        kt_error_set(error, "%s is a frame, and only a GPU's image is judged by a profile",
                     desc->actual);
        return KT_TROUBLE;
    }
    kt_input *inputs[SIDES] = {NULL};
    kt_verdict verdict = KT_TROUBLE;
    if (draw_side(renderer, desc, &sides[EXPECTED], &inputs[EXPECTED], error) &&
        draw_side(renderer, desc, &sides[ACTUAL], &inputs[ACTUAL], error)) {
        kt_image rendering = sides[ACTUAL].image;
        const bool is_alike =
            inputs[EXPECTED] ||
            kt_rendering_like(&sides[ACTUAL].image, &rendering, &sides[EXPECTED].image, error);
        if (!inputs[EXPECTED]) {
            kt_image_free(&rendering);
        }
        verdict = is_alike ? kt_examine(renderer->context, exam, comparison, error) : KT_TROUBLE;
    }
    if (verdict != KT_TROUBLE && inputs[EXPECTED] &&
        !find_parting(renderer, inputs, comparison, error)) {
        verdict = KT_TROUBLE;
    }
    kt_input_close(inputs[EXPECTED]);
    kt_input_close(inputs[ACTUAL]);
    return verdict;
}

static bool spares_inputs(const kt_comparison_desc *desc, kt_error *error) {
    return kt_output_is_safe(desc->picture, desc->expected, NULL, error) &&
           kt_output_is_safe(desc->picture, desc->actual, NULL, error) &&
           (!desc->mask || kt_output_is_safe(desc->picture, desc->mask, NULL, error));
}

static kt_verdict compare(const kt_renderer *renderer, const kt_comparison_desc *desc, kt_exam exam,
                          kt_comparison *comparison, kt_image *actual, kt_error *error) {
    side sides[SIDES] = {{.path = desc->expected}, {.path = desc->actual}};
    exam.expected = &sides[EXPECTED].image;
    exam.actual = &sides[ACTUAL].image;
    exam.mask = desc->mask;
    exam.tolerance = desc->tolerance;
    exam.profile = desc->profile;
    exam.draw_match = true;
    const kt_verdict verdict = kt_path_is_frame(desc->actual)
                                   ? compare_frame(renderer, desc, sides, &exam, comparison, error)
                               : is_image(desc->expected)
                                   ? compare_images(renderer, desc, sides, &exam, comparison, error)
                                   : compare_scene(renderer, desc, sides, exam, comparison, error);
    kt_image_free(&sides[EXPECTED].image);
    *actual = sides[ACTUAL].image;
    return verdict;
}

kt_verdict kt_compare_files(const kt_renderer *renderer, const kt_comparison_desc *desc,
                            kt_comparison *comparison, kt_error *error) {
    KT_STANDARD_MODE;
    if (desc->picture && !spares_inputs(desc, error)) {
        return KT_TROUBLE;
    }
    kt_image picture = {0}, actual;
    kt_verdict verdict =
        compare(renderer, desc, (kt_exam){.picture = desc->picture ? &picture : NULL}, comparison,
                &actual, error);
    if (picture.pixels &&
        !kt_image_write_png_on(renderer->context, &picture, desc->picture, false, error)) {
        verdict = KT_TROUBLE;
    }
    kt_image_free(&picture);
    kt_image_free(&actual);
    return verdict;
}

kt_verdict kt_compare_showing(const kt_renderer *renderer, const kt_comparison_desc *desc,
                              kt_comparison *comparison, kt_image exhibits[KT_EXHIBIT_COUNT],
                              kt_error *error) {
    KT_STANDARD_MODE;
    memset(exhibits, 0, KT_EXHIBIT_COUNT * sizeof *exhibits);
    const kt_exam exam = {.picture = &exhibits[KT_EXHIBIT_DIFFERENCE],
                          .range = &exhibits[KT_EXHIBIT_LOW]};
    return compare(renderer, desc, exam, comparison, &exhibits[KT_EXHIBIT_ACTUAL], error);
}
