// The parts of a glTF 2 file that Karat looks at before Assimp does.
#ifndef KT_SCENE_MODEL_GLTF_H
#define KT_SCENE_MODEL_GLTF_H

#include "import.h"

#include <jansson.h>

enum { KT_GLTF_FLOAT = 5126, KT_GLB_CHUNK_HEAD = 8, KT_GLB_JSON_START = 12 + KT_GLB_CHUNK_HEAD };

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

// Rewrites the accessors whose numbers are keys of `accessors` as floats in the side file. `text`
// is the JSON within `bytes`.
bool kt_gltf_expand(kt_import *import, kt_bytes *bytes, kt_bytes text, json_t *accessors);

#endif
