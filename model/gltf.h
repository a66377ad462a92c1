// The parts of a glTF 2 file that Karat looks at before Assimp does.
#ifndef KT_MODEL_GLTF_H
#define KT_MODEL_GLTF_H

#include "import.h"

#include <jansson.h>

enum { KT_GLB_CHUNK_HEAD = 8, KT_GLB_JSON_START = 12 + KT_GLB_CHUNK_HEAD };

enum {
    KT_GLTF_BYTE = 5120,
    KT_GLTF_UNSIGNED_BYTE,
    KT_GLTF_SHORT,
    KT_GLTF_UNSIGNED_SHORT,
    KT_GLTF_FLOAT = 5126
};

typedef struct kt_gltf {
    kt_import *import;
    kt_bytes text;     // the JSON
    json_t *root;      // the same without its embedded files, so not for writing back
    kt_bytes chunk;    // a binary file's own buffer
    kt_bytes *buffers; // each is read when first needed
    size_t buffer_count;
    const char *missing_uri; // of the latest buffer that was not found
} kt_gltf;

typedef struct kt_gltf_items {
    const uint8_t *first;
    size_t count, stride;
} kt_gltf_items;

// In bytes.
static inline int kt_gltf_component_size(uint64_t type) {
    return type < KT_GLTF_SHORT ? 1 : type <= KT_GLTF_UNSIGNED_SHORT ? 2 : 4;
}

// A size, a count or an index: 0 when absent, and so small that two can be multiplied.
static inline uint64_t kt_gltf_whole(const json_t *value) {
    const double number = json_number_value(value);
    return number >= UINT32_MAX ? UINT32_MAX : number > 0 ? (uint64_t)number : 0;
}

static inline uint64_t kt_gltf_member(const json_t *object, const char *key) {
    return kt_gltf_whole(json_object_get(object, key));
}

// The item at `index` of one of the file's lists, or NULL.
static inline json_t *kt_gltf_item(const json_t *root, const char *list, const json_t *index) {
    return index ? json_array_get(json_object_get(root, list), (size_t)kt_gltf_whole(index)) : NULL;
}

// Empty where the JSON is not whole within `head`, and in a binary file of glTF 1.
kt_bytes kt_gltf_find_text(kt_bytes head, size_t length);
// `text` is the JSON within `bytes`. Close the file after a failure too.
bool kt_gltf_open(kt_gltf *file, kt_import *import, kt_bytes bytes, kt_bytes text);
void kt_gltf_close(kt_gltf *file);
// The accessor's items of `width` bytes. There are none where the file lacks some of their bytes.
bool kt_gltf_find_items(kt_gltf *file, const json_t *accessor, uint64_t width,
                        kt_gltf_items *items);

// Rewrites the accessors whose numbers are keys of `accessors` as floats in the side file. This
// replaces `bytes`, so `file` can then only be closed.
bool kt_gltf_expand(kt_gltf *file, kt_bytes *bytes, json_t *accessors);

#endif
