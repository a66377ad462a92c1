// The names of files: Karat's own, and those that it is asked to write.
#include "command.h"

#include <libgen.h>
#include <stdlib.h>

bool kt_find_own_file(const char *installed, const char *built, char found[PATH_MAX]) {
    const char *const places[] = {installed, built};
    char program[PATH_MAX], path[2 * PATH_MAX];
    const char *home = realpath("/proc/self/exe", program) ? dirname(program) : NULL;
    for (size_t i = 0; home && i < sizeof places / sizeof *places; i++) {
        (void)snprintf(path, sizeof path, "%s/%s", home, places[i]);
        if (realpath(path, found)) {
            return true;
        }
    }
    return false;
}

bool kt_names_png(const char *path, kt_error *error) {
    static const char *const others[] = {".jpg",  ".jpeg", ".bmp",  ".tga", ".gif",
                                         ".webp", ".tif",  ".tiff", ".exr", ".ppm"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        if (kt_path_ends_with(path, others[i])) {
            return KT_FAIL(error, "%s: Karat writes PNG only, so name the file .png", path);
        }
    }
    return true;
}
