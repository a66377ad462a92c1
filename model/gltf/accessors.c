// Reads accessors item by item, so that a primitive pays only for the vertices that it uses.
#include "data.h"

#include <string.h>

// In bytes, or 0 for a type that glTF lacks.
static int size_of(uint32_t type) {
    static const int sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return type >= KT_GLTF_BYTE && type <= KT_GLTF_FLOAT ? sizes[type - KT_GLTF_BYTE] : 0;
}

bool kt_gltf_is_unsigned(kt_gltf_component type) {
    return type == KT_GLTF_UNSIGNED_BYTE || type == KT_GLTF_UNSIGNED_SHORT ||
           type == KT_GLTF_UNSIGNED_INT;
}

static kt_gltf_component read_type(kt_gltf *file, const json_t *owner) {
    const uint32_t type = kt_gltf_whole(file, owner, "componentType", 0);
    if (kt_gltf_require(file, owner, "componentType") && size_of(type) == 0) {
        kt_gltf_fail(file, owner, "componentType", "cannot be %u", type);
    }
    return size_of(type) ? type : KT_GLTF_FLOAT;
}

static size_t item_size(const kt_gltf_accessor *accessor) {
    return accessor->components * (size_t)size_of(accessor->type);
}

// The first of `count` items in the owner's view. They are packed tightly unless there is `stride`.
static const uint8_t *find_items(kt_gltf *file, const json_t *owner, uint64_t count, size_t size,
                                 size_t *stride) {
    kt_gltf_require(file, owner, "bufferView");
    const uint32_t index = kt_gltf_index(file, owner, "bufferView", KT_GLTF_VIEWS);
    const json_t *view = kt_gltf_item(file, KT_GLTF_VIEWS, index);
    const kt_bytes bytes = kt_gltf_view(file, index);
    const uint64_t offset = kt_gltf_whole(file, owner, "byteOffset", 0);
    const size_t given = stride ? kt_gltf_whole(file, view, "byteStride", 0) : 0;
    const size_t step = given ? given : size;
    const uint64_t end = offset + (count ? (count - 1) * step + size : 0);
    if (step < size) {
        kt_gltf_fail(file, view, "byteStride", "is less than an item's %zu bytes", size);
    } else if (end > bytes.size) {
        kt_gltf_fail(file, owner, NULL, "it ends at byte %llu, but its view has only %zu",
                     (unsigned long long)end, bytes.size);
    }
    if (stride) {
        *stride = step;
    }
    return file->failed || !bytes.data ? NULL : bytes.data + offset;
}

static uint32_t sparse_index(const kt_gltf_accessor *accessor, uint32_t at) {
    const int size = accessor->sparse.index_size;
    return kt_little_endian(accessor->sparse.indices + (size_t)at * (size_t)size, size);
}

static void read_sparse(kt_gltf *file, const json_t *sparse, kt_gltf_accessor *accessor) {
    kt_gltf_require(file, sparse, "indices");
    kt_gltf_require(file, sparse, "values");
    const json_t *indices = kt_gltf_object(file, sparse, "indices");
    const uint32_t count = kt_gltf_whole(file, sparse, "count", 0);
    const kt_gltf_component type = read_type(file, indices);
    if (!kt_gltf_is_unsigned(type)) {
        kt_gltf_fail(file, indices, "componentType", "must be an unsigned integer");
    }
    accessor->sparse.count = count;
    accessor->sparse.index_size = size_of(type);
    accessor->sparse.indices = find_items(file, indices, count, (size_t)size_of(type), NULL);
    accessor->sparse.items =
        find_items(file, kt_gltf_object(file, sparse, "values"), count, item_size(accessor), NULL);
    for (uint32_t i = 0; !file->failed && i < count; i++) {
        const uint32_t index = sparse_index(accessor, i);
        if (index >= accessor->count || (i > 0 && index <= sparse_index(accessor, i - 1))) {
            kt_gltf_fail(file, indices, NULL, "they must rise and stay below %u, but one is %u",
                         accessor->count, index);
        }
    }
}

static void read_accessor(kt_gltf *file, const json_t *json, kt_gltf_accessor *accessor) {
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const uint32_t components[] = {1, 2, 3, 4, 16};
    kt_gltf_require(file, json, "count");
    kt_gltf_require(file, json, "type");
    accessor->json = json;
    accessor->count = kt_gltf_whole(file, json, "count", 0);
    accessor->components = components[kt_gltf_choice(file, json, "type", shapes)];
    accessor->type = read_type(file, json);
    accessor->normalized = kt_gltf_flag(file, json, "normalized", false);
    if (kt_gltf_index(file, json, "bufferView", KT_GLTF_VIEWS) != KT_GLTF_NONE) {
        accessor->items =
            find_items(file, json, accessor->count, item_size(accessor), &accessor->stride);
    }
    const json_t *sparse = kt_gltf_object(file, json, "sparse");
    if (sparse) {
        read_sparse(file, sparse, accessor);
    }
}

const kt_gltf_accessor *kt_gltf_accessor_of(kt_gltf *file, const json_t *parent, const char *key,
                                            uint32_t fewest, uint32_t most, uint32_t count) {
    const uint32_t index = kt_gltf_index(file, parent, key, KT_GLTF_ACCESSORS);
    kt_gltf_accessor *accessor = KT_GLTF_STATE(file, KT_GLTF_ACCESSORS, index, kt_gltf_accessor);
    if (!accessor) {
        return NULL;
    }
    if (!accessor->json) {
        read_accessor(file, kt_gltf_item(file, KT_GLTF_ACCESSORS, index), accessor);
    }
    if (accessor->components < fewest || accessor->components > most) {
        kt_gltf_fail(file, parent, key, "accessors[%u] has %u components, but needs %u", index,
                     accessor->components, fewest);
    } else if (accessor->count < count) {
        kt_gltf_fail(file, parent, key, "accessors[%u] has %u items, but needs %u", index,
                     accessor->count, count);
    }
    return file->failed ? NULL : accessor;
}

static const uint8_t *find_item(const kt_gltf_accessor *accessor, uint32_t index) {
    static const uint8_t zeros[sizeof(kt_mat4)];
    uint32_t low = 0, high = accessor->sparse.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2, found = sparse_index(accessor, middle);
        if (found == index) {
            return accessor->sparse.items + middle * item_size(accessor);
        }
        *(found < index ? &low : &high) = middle + (found < index);
    }
    return accessor->items ? accessor->items + index * accessor->stride : zeros;
}

float kt_gltf_normalized(float value, kt_gltf_component type) {
    static const float ones[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    const float one = ones[type - KT_GLTF_BYTE];
    return value < -one ? -1 : value / one;
}

static float number_at(const uint8_t *bytes, kt_gltf_component type, bool normalized) {
    float value;
    switch (type) {
    case KT_GLTF_BYTE: value = (int8_t)bytes[0]; break;
    case KT_GLTF_UNSIGNED_BYTE: value = bytes[0]; break;
    case KT_GLTF_SHORT: value = (int16_t)kt_little_endian(bytes, 2); break;
    case KT_GLTF_UNSIGNED_SHORT: value = (float)kt_little_endian(bytes, 2); break;
    case KT_GLTF_UNSIGNED_INT: return (float)kt_little_endian(bytes, 4);
    default: memcpy(&value, &(uint32_t){kt_little_endian(bytes, 4)}, sizeof value); return value;
    }
    return normalized ? kt_gltf_normalized(value, type) : value;
}

void kt_gltf_floats(const kt_gltf_accessor *accessor, uint32_t index, void *floats) {
    const uint8_t *item = find_item(accessor, index);
    const size_t size = (size_t)size_of(accessor->type);
    for (size_t i = 0; i < accessor->components; i++) {
        const float value = number_at(item + i * size, accessor->type, accessor->normalized);
        memcpy((char *)floats + i * sizeof value, &value, sizeof value);
    }
}

uint32_t kt_gltf_unsigned(const kt_gltf_accessor *accessor, uint32_t index) {
    return kt_little_endian(find_item(accessor, index), size_of(accessor->type));
}
