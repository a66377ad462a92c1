// EXT_meshopt_compression. The filters are Karat's own, as the library's may differ in the last bit
// between CPUs.
#include "data.h"

#if KT_HAVE_MESHOPT

#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

typedef enum mode { ATTRIBUTES, TRIANGLES, INDICES } mode;
typedef enum filter { NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL } filter;

// The densest stream spends two bits on 16 bytes.
enum { MOST_BYTES_A_BYTE = 64, WIDEST_ITEM = 256 };

static float signed_at(const uint8_t *item, int size, int index) {
    const uint32_t bits = kt_little_endian(item + (ptrdiff_t)index * size, size);
    return size == 1 ? (float)(int8_t)bits : (float)(int16_t)bits;
}

static void put_normalized(uint8_t *item, int size, int index, float value) {
    const float bounded = value < 1 ? (value > -1 ? value : -1) : 1;
    const float scaled = bounded * (size == 1 ? INT8_MAX : INT16_MAX);
    const int32_t rounded = (int32_t)(scaled + (scaled < 0 ? -0.5f : 0.5f));
    kt_put_little_endian(item + (ptrdiff_t)index * size, size, (uint32_t)rounded);
}

static void unfold_octahedron(uint8_t *item, int size) {
    const float one = signed_at(item, size, 2);
    kt_vec3 v = {signed_at(item, size, 0) / one, signed_at(item, size, 1) / one, 0};
    v.z = 1 - fabsf(v.x) - fabsf(v.y);
    const float fold = v.z < 0 ? v.z : 0;
    v = kt_vec3_normalize((kt_vec3){v.x + (v.x < 0 ? -fold : fold), //
                                    v.y + (v.y < 0 ? -fold : fold), v.z});
    put_normalized(item, size, 0, v.x);
    put_normalized(item, size, 1, v.y);
    put_normalized(item, size, 2, v.z);
}

// The largest component is left out, and the two lowest bits of the last number say which it is.
static void complete_quaternion(uint8_t *item) {
    const uint32_t last = kt_little_endian(item + 6, 2);
    const float one = (float)(int16_t)(last | 3);
    float turned[4], rest = 1;
    for (int i = 1; i < 4; i++) {
        turned[i] = signed_at(item, 2, i - 1) / one * (float)M_SQRT1_2;
        rest -= turned[i] * turned[i];
    }
    turned[0] = rest > 0 ? sqrtf(rest) : 0;
    for (int i = 0; i < 4; i++) {
        put_normalized(item, 2, (int)(last + (uint32_t)i) % 4, turned[i]);
    }
}

static void raise_mantissa(uint8_t *word) {
    const int32_t mantissa = (int32_t)(kt_little_endian(word, 3) ^ 0x800000) - 0x800000;
    uint32_t bits = (uint32_t)(uint8_t)(word[3] + 127) << 23;
    float value;
    memcpy(&value, &bits, sizeof value);
    value *= (float)mantissa;
    memcpy(&bits, &value, sizeof bits);
    kt_put_little_endian(word, 4, bits);
}

static void apply_filter(filter kind, kt_bytes bytes, size_t stride) {
    for (size_t at = 0; kind != NONE && at < bytes.size; at += kind == EXPONENTIAL ? 4 : stride) {
        if (kind == OCTAHEDRAL) {
            unfold_octahedron(bytes.data + at, (int)stride / 4);
        } else if (kind == QUATERNION) {
            complete_quaternion(bytes.data + at);
        } else {
            raise_mantissa(bytes.data + at);
        }
    }
}

// The library asserts these, and does not check them.
static bool is_valid(mode how, filter kind, size_t count, size_t stride) {
    if (how != ATTRIBUTES) {
        return kind == NONE && (stride == 2 || stride == 4) && (how == INDICES || count % 3 == 0);
    }
    return stride > 0 && stride % 4 == 0 && stride <= WIDEST_ITEM &&
           (kind != OCTAHEDRAL || stride <= 8) && (kind != QUATERNION || stride == 8);
}

// The library writes indices in the machine's byte order.
static bool decode_indices(mode how, kt_bytes from, uint32_t *out, size_t count, size_t stride) {
    const int code = (how == TRIANGLES ? meshopt_decodeIndexBuffer : meshopt_decodeIndexSequence)(
        out, count, sizeof *out, from.data, from.size);
    for (size_t i = 0; i < count; i++) {
        kt_put_little_endian((uint8_t *)out + i * stride, (int)stride, out[i]);
    }
    return code == 0;
}

kt_bytes kt_gltf_unpack_meshopt(kt_gltf *file, const json_t *packed) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    const kt_bytes from = kt_gltf_range(file, packed);
    const mode how = kt_gltf_choice(file, packed, "mode", modes);
    const filter kind = kt_gltf_choice(file, packed, "filter", filters);
    const size_t count = kt_gltf_whole(file, packed, "count", 0);
    const size_t stride = kt_gltf_whole(file, packed, "byteStride", 0);
    const uint64_t size = (uint64_t)count * stride;
    if (!is_valid(how, kind, count, stride)) {
        kt_gltf_fail(file, packed, NULL,
                     "its count or byteStride does not suit its mode or filter");
    } else if (size > (uint64_t)from.size * MOST_BYTES_A_BYTE) {
        kt_gltf_fail(file, packed, "count", "is more than its %zu bytes can hold", from.size);
    } else if (size > KT_MAX_MODEL_BYTES) {
        kt_gltf_fail(file, packed, NULL, "it unpacks to more than the limit of %zu bytes",
                     KT_MAX_MODEL_BYTES);
    }
    void *out = file->failed ? NULL : kt_gltf_allocate(file, count, stride < 4 ? 4 : stride);
    if (out && (how == ATTRIBUTES
                    ? meshopt_decodeVertexBuffer(out, count, stride, from.data, from.size) != 0
                    : !decode_indices(how, from, out, count, stride))) {
        kt_gltf_fail(file, packed, NULL, "its data is damaged");
    }
    const kt_bytes bytes = file->failed || !out ? (kt_bytes){0} : (kt_bytes){out, (size_t)size};
    apply_filter(kind, bytes, stride);
    return bytes;
}

#else

kt_bytes kt_gltf_unpack_meshopt(kt_gltf *file, const json_t *packed) {
    kt_gltf_fail(file, packed, NULL,
                 "this build cannot read it: install libmeshoptimizer-dev and build again");
    return (kt_bytes){0};
}

#endif
