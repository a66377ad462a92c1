// A file's binary data: buffers, views of them, and accessors. Each is read when first needed.
#ifndef KT_MODEL_GLTF_DATA_H
#define KT_MODEL_GLTF_DATA_H

#include "file.h"

typedef enum kt_gltf_component {
    KT_GLTF_BYTE = 5120,
    KT_GLTF_UNSIGNED_BYTE,
    KT_GLTF_SHORT,
    KT_GLTF_UNSIGNED_SHORT,
    KT_GLTF_UNSIGNED_INT = 5125,
    KT_GLTF_FLOAT
} kt_gltf_component;

// All its items lie within their buffers.
typedef struct kt_gltf_accessor {
    const json_t *json;
    uint32_t count, components;
    kt_gltf_component type;
    bool normalized;
    const uint8_t *items; // NULL: zeros
    size_t stride;
    struct {
        uint32_t count;
        int index_size;
        const uint8_t *indices, *items;
    } sparse;
} kt_gltf_accessor;

static inline void kt_put_little_endian(uint8_t *bytes, int count, uint32_t value) {
    for (int i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

bool kt_gltf_is_data_uri(const char *uri);
// These have no data after a failure. All bytes last until the file closes.
kt_bytes kt_gltf_decode_uri(kt_gltf *file, const json_t *owner);
// What `range` picks with its "buffer", "byteOffset" and "byteLength".
kt_bytes kt_gltf_range(kt_gltf *file, const json_t *range);
kt_bytes kt_gltf_view(kt_gltf *file, uint32_t index);
// `packed` is a view's EXT_meshopt_compression.
kt_bytes kt_gltf_unpack_meshopt(kt_gltf *file, const json_t *packed);

// The accessor that the member refers to, or NULL if there is none. Its items must have from
// `fewest` to `most` components, and there must be `count` of them at least.
const kt_gltf_accessor *kt_gltf_accessor_of(kt_gltf *file, const json_t *parent, const char *key,
                                            uint32_t fewest, uint32_t most, uint32_t count);
// Fills as many floats as the item has components.
void kt_gltf_floats(const kt_gltf_accessor *accessor, uint32_t index, void *floats);
uint32_t kt_gltf_unsigned(const kt_gltf_accessor *accessor, uint32_t index);
// For a type of 8 or 16 bits.
float kt_gltf_normalized(float value, kt_gltf_component type);
bool kt_gltf_is_unsigned(kt_gltf_component type);

#endif
