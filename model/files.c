// The files that a model names. It may come from anyone, so it reads only near itself.
#include "import.h"

#include <stdlib.h>

static bool is_beside(const kt_import *import, const char *path, const char *folder) {
    char whole[KT_PATH_BYTES];
    return snprintf(whole, sizeof whole, "%.*s%s", kt_folder_length(import->path), import->path,
                    folder) < KT_PATH_BYTES &&
           kt_path_is_inside(path, whole);
}

static bool may_read(const kt_import *import, const char *path, kt_reach reach) {
    for (uint32_t i = 0; i < import->options.allowed_count; i++) {
        if (kt_path_is_inside(path, import->options.allowed[i])) {
            return true;
        }
    }
    return is_beside(import, path, reach == KT_OWN_FOLDER ? "." : "..");
}

bool kt_import_find(kt_import *import, const char *from, const char *written, kt_reach reach,
                    char found[KT_PATH_BYTES]) {
    if (!kt_path_locate(&import->listings, from, written, found)) {
        found[0] = 0;
        return !import->listings.failed || KT_IMPORT_NO_MEMORY(import);
    }
    if (may_read(import, found, reach)) {
        return true;
    }
    char real[KT_PATH_BYTES];
    const char *place = realpath(found, real) ? real : found;
    return KT_IMPORT_FAIL(import, "\"%s\" is outside the model's folder%s; --allow %.*s opens it",
                          written, reach == KT_OWN_FOLDER ? "" : " and its parent",
                          kt_folder_length(place), place);
}

bool kt_import_locate(kt_import *import, const char *from, const char *written, const char *kind,
                      char found[KT_PATH_BYTES]) {
    kt_error sentence;
    kt_error_set(&sentence, "%s: the %s \"%s\" is missing", import->path, kind, written);
    return kt_import_find(import, from, written, KT_PARENT_FOLDER, found) &&
           (found[0] || kt_import_note_missing(import, sentence.message));
}

bool kt_import_read(kt_import *import, const char *path, kt_bytes *bytes) {
    *bytes = (kt_bytes){0};
    return kt_import_note_file(import, path) &&
           kt_file_read(path, KT_MAX_MODEL_BYTES, bytes, import->error);
}
