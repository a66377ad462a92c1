#include "failures.h"

#include "../reference.h"
#include "base/base.h"

#include <stdlib.h>
#include <unistd.h>

static bool is_outside(const kt_suite_desc *desc, const char *path, kt_error *error) {
    const char *const listed[] = {desc->folder, desc->pairs};
    for (size_t i = 0; i < sizeof listed / sizeof *listed; i++) {
        if (listed[i] && kt_path_is_inside(path, listed[i])) {
            return KT_FAIL(error, "failure images must go outside %s, but %s is inside it",
                           listed[i], path);
        }
    }
    return true;
}

static bool choose(kt_failures *failures, const char *folder, const char *suffix, kt_error *error) {
    (void)snprintf(failures->folder, sizeof failures->folder, "%s%s", folder, suffix);
    return is_outside(failures->desc, failures->folder, error);
}

bool kt_failures_open(kt_failures *failures, const kt_suite_desc *desc, kt_error *error) {
    *failures = (kt_failures){.desc = desc};
    if (desc->failures) {
        return choose(failures, desc->failures, "", error);
    }
    if (choose(failures, "karat-failures", "", NULL)) {
        return true;
    }
    if (desc->mode == KT_SUITE_APPROVE) {
        return KT_FAIL(error, "name the folder that holds the failure images with --failures");
    }
    const char *const places[] = {getenv("TMPDIR"), "/tmp", "/var/tmp"};
    for (size_t i = 0; !failures->temporary && i < sizeof places / sizeof *places; i++) {
        failures->temporary = places[i] && places[i][0] &&
                              choose(failures, places[i], "/karat-failures-XXXXXX", NULL) &&
                              mkdtemp(failures->folder);
    }
    return failures->temporary ||
           KT_FAIL(error, "failure images need a folder outside %s: name one with --failures",
                   desc->folder);
}

void kt_failures_close(const kt_failures *failures) {
    if (failures->temporary) {
        (void)rmdir(failures->folder);
    }
}

char *kt_failures_path(const kt_failures *failures, const char *name, kt_shot shot,
                       kt_error *error) {
    static const char *const suffixes[] = {[KT_SHOT_EXPECTED] = ".expected.png",
                                           [KT_SHOT_ACTUAL] = ".actual.png",
                                           [KT_SHOT_DIFF] = ".diff.png"};
    char *path = kt_path_join(failures->folder, name, suffixes[shot]);
    if (path ? is_outside(failures->desc, path, error) : KT_FAIL(error, "out of memory")) {
        return path;
    }
    free(path);
    return NULL;
}

static bool write_narrowed(const kt_image *image, const char *path, kt_error *error) {
    kt_image narrow;
    if (!kt_image_create(&narrow, image->width, image->height, error)) {
        return false;
    }
    const uint16_t *from = image->pixels;
    uint8_t *to = narrow.pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height * 4; i++) {
        to[i] = kt_narrow(from[i]);
    }
    const bool written = kt_image_write_png(&narrow, path, image->alpha, error);
    kt_image_free(&narrow);
    return written;
}

char *kt_failures_save(const kt_failures *failures, const char *name, kt_shot shot,
                       const kt_image *image, kt_error *error) {
    char *path = kt_failures_path(failures, name, shot, error);
    if (path && kt_path_make_folders(path, error) &&
        (image->bits == 8 ? kt_image_write_png(image, path, image->alpha, error)
                          : write_narrowed(image, path, error))) {
        return path;
    }
    free(path);
    return NULL;
}

void kt_failures_forget(const kt_failures *failures, const char *name) {
    for (kt_shot shot = 0; shot < KT_SHOT_COUNT; shot++) {
        char *path = kt_failures_path(failures, name, shot, NULL);
        if (path) {
            (void)unlink(path);
        }
        free(path);
    }
}
