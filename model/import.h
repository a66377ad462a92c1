// The state of one model while it loads.
#ifndef KT_MODEL_IMPORT_H
#define KT_MODEL_IMPORT_H

#include "appender.h"
#include "build_settings.h"

#include "model/model.h"

// The formats that need special care.
typedef enum kt_model_format {
    KT_MODEL_OTHER,
    KT_MODEL_GLTF,
    KT_MODEL_OBJ,
    KT_MODEL_X,
    KT_MODEL_STL,
    KT_MODEL_OFF,
    KT_MODEL_PLY,
    KT_MODEL_3MF,
    KT_MODEL_3DS
} kt_model_format;

typedef struct kt_import {
    kt_context *context;
    const char *path;
    kt_model_format format;
    kt_model_options options;
    kt_error *error;
    kt_model *model;
    kt_names noted;
    kt_listings listings;
    bool lost_a_note; // of what is ignored, for lack of memory
} kt_import;

#define KT_SPACES " \t\r\n"

#define KT_IMPORT_FAIL(import, format, ...) \
    KT_FAIL((import)->error, "%s: " format, (import)->path, __VA_ARGS__)
#define KT_IMPORT_NO_MEMORY(import) KT_IMPORT_FAIL(import, "%s", "out of memory")
#define KT_IMPORT_TRUNCATED(import) KT_IMPORT_FAIL(import, "%s", "the file is truncated")
#define KT_IMPORT_NO_TRIANGLES(import) KT_IMPORT_FAIL(import, "%s", "the model holds no triangles")
#define KT_IMPORT_TOO_DEEP(import) \
    KT_IMPORT_FAIL(import, "nodes nest deeper than the limit of %d", KT_MAX_MODEL_DEPTH)
#define KT_IMPORT_TOO_MANY_PARTS(import) \
    KT_IMPORT_FAIL(import, "more than the limit of %d parts", KT_MAX_MODEL_PARTS)

static inline uint32_t kt_little_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++) {
        value |= (uint32_t)bytes[i] << 8 * i;
    }
    return value;
}

// These add to the model's lists, once for each text.
bool kt_import_note_file(kt_import *import, const char *path);
bool kt_import_note_missing(kt_import *import, const char *sentence);
// `name` completes "drawn without its".
void kt_import_note_ignored(kt_import *import, const char *name);
bool kt_import_describe_ignored(kt_import *import);

// Where a file that a model names may lie, beside the allowed folders. Only images and material
// files reach the parent.
typedef enum kt_reach { KT_OWN_FOLDER, KT_PARENT_FOLDER } kt_reach;

// Like kt_path_locate(), but fails for a file out of reach. One that is absent leaves `found`
// empty.
bool kt_import_find(kt_import *import, const char *from, const char *written, kt_reach reach,
                    char found[KT_PATH_BYTES]);
// The same for an image or a material file. One that is absent is noted as a missing `kind`.
bool kt_import_locate(kt_import *import, const char *from, const char *written, const char *kind,
                      char found[KT_PATH_BYTES]);
// For a path that has been found.
bool kt_import_read(kt_import *import, const char *path, kt_bytes *bytes);

bool kt_import_check_counts(kt_import *import, uint64_t vertices, uint64_t triangles);
// Reads the model's file in any format but glTF 2.
bool kt_import_other_format(kt_import *import);

#endif
