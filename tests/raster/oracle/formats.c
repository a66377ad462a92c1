// The formats that a texture widens, apart from the compressed ones.
#include "rules.h"

#include "support/testing.h"

typedef struct narrow {
    kt_format own, stored;
    char type; // unorm, snorm, float, int or natural
    // The channels in memory. Those of whole bytes come in order; others from the lowest bit of one
    // word. L is red, green and blue, E a shared exponent and x unused.
    const char *channels;
    int bits[4];
} narrow;

#define WHOLE(name, stored, channels, bits)                  \
    {KT_##name##I, KT_##stored##I, 'i', channels, {bits}}, { \
        KT_##name##UI, KT_##stored##UI, 'n', channels, {     \
            bits                                             \
        }                                                    \
    }

static const narrow *narrow_of(kt_format own) {
    static const narrow all[] = {
        {KT_R8, KT_RGBA8, 'u', "R", {8}},
        {KT_RG8, KT_RGBA8, 'u', "RG", {8}},
        {KT_RGB8, KT_RGBA8, 'u', "RGB", {8}},
        {KT_SRGB8, KT_SRGBA8, 'u', "RGB", {8}},
        {KT_BGRA8, KT_RGBA8, 'u', "BGRA", {8}},
        {KT_L8, KT_RGBA8, 'u', "L", {8}},
        {KT_A8, KT_RGBA8, 'u', "A", {8}},
        {KT_LA8, KT_RGBA8, 'u', "LA", {8}},
        {KT_R16, KT_RGBA16, 'u', "R", {16}},
        {KT_RG16, KT_RGBA16, 'u', "RG", {16}},
        {KT_R8_SNORM, KT_R32F, 's', "R", {8}},
        {KT_RG8_SNORM, KT_RG32F, 's', "RG", {8}},
        {KT_RGB8_SNORM, KT_RGBA32F, 's', "RGB", {8}},
        {KT_RGBA8_SNORM, KT_RGBA32F, 's', "RGBA", {8}},
        {KT_RGB16, KT_RGBA16, 'u', "RGB", {16}},
        {KT_R16_SNORM, KT_R32F, 's', "R", {16}},
        {KT_RG16_SNORM, KT_RG32F, 's', "RG", {16}},
        {KT_RGB16_SNORM, KT_RGBA32F, 's', "RGB", {16}},
        {KT_RGBA16_SNORM, KT_RGBA32F, 's', "RGBA", {16}},
        {KT_R16F, KT_R32F, 'f', "R", {16}},
        {KT_RG16F, KT_RG32F, 'f', "RG", {16}},
        {KT_RGB16F, KT_RGBA16F, 'f', "RGB", {16}},
        {KT_RGB32F, KT_RGBA32F, 'f', "RGB", {32}},
        WHOLE(R8, RGBA8, "R", 8),
        WHOLE(RG8, RGBA8, "RG", 8),
        WHOLE(RGB8, RGBA8, "RGB", 8),
        WHOLE(R16, RGBA16, "R", 16),
        WHOLE(RG16, RGBA16, "RG", 16),
        WHOLE(RGB16, RGBA16, "RGB", 16),
        WHOLE(RG32, RGBA32, "RG", 32),
        WHOLE(RGB32, RGBA32, "RGB", 32),
        {KT_RGB565, KT_RGBA8, 'u', "BGR", {5, 6, 5}},
        {KT_RGBA4, KT_RGBA8, 'u', "ABGR", {4, 4, 4, 4}},
        {KT_RGB5_A1, KT_RGBA8, 'u', "ABGR", {1, 5, 5, 5}},
        {KT_RGB10_A2, KT_RGBA16, 'u', "RGBA", {10, 10, 10, 2}},
        {KT_RGB10_A2UI, KT_RGBA16UI, 'n', "RGBA", {10, 10, 10, 2}},
        {KT_RG11_B10F, KT_RGBA16F, 'f', "RGB", {11, 11, 10}},
        {KT_RGB9_E5, KT_RGBA16F, 'f', "RGBE", {9, 9, 9, 5}},
        {KT_DEPTH16, KT_DEPTH32F, 'u', "R", {16}},
        {KT_DEPTH24, KT_DEPTH32F, 'u', "xR", {8, 24}},
        {KT_STENCIL8, KT_R32UI, 'n', "R", {8}},
    };
    for (size_t n = 0; n < COUNT_OF(all); n++) {
        if (all[n].own == own) {
            return &all[n];
        }
    }
    FAIL_TEST("the oracle does not know format %d", own);
}

kt_format stored_format(kt_format own) {
    return own <= KT_RGBA32UI ? own : narrow_of(own)->stored;
}

bool is_depth(kt_format own) {
    return stored_format(own) == KT_DEPTH32F;
}

float small_value(uint32_t bits, int fraction_bits) {
    const int one = 1 << fraction_bits, exponent = (int)bits / one % 32, fraction = (int)bits % one;
    const float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                       : exponent ? ldexpf((float)(one + fraction), exponent - 15 - fraction_bits)
                                  : ldexpf((float)fraction, -14 - fraction_bits);
    return (int)bits >= 32 * one ? -size : size;
}

uint32_t nearest_small(float value, int fraction_bits) {
    const uint32_t one = 1U << fraction_bits, sign = signbit(value) ? 32 * one : 0;
    if (isnan(value)) {
        return 31 * one + one / 2;
    }
    if (fabsf(value) >= 65536) {
        return sign + 31 * one;
    }
    const int exponent = fabsf(value) < 0x1p-14f ? -14 : ilogbf(value);
    return sign + one * (uint32_t)(exponent + 14) +
           (uint32_t)rne(ldexpf(fabsf(value), fraction_bits - exponent));
}

static int bits_of(const narrow *format, int place) {
    return format->bits[format->bits[1] ? place : 0];
}

size_t narrow_bytes(kt_format own) {
    const narrow *format = narrow_of(own);
    int bits = 0;
    for (int place = 0; format->channels[place]; place++) {
        bits += bits_of(format, place);
    }
    return (size_t)bits / 8;
}

static uint32_t word_at(const uint8_t *bytes, size_t size) {
    uint16_t half = 0;
    uint32_t word = 0;
    return size == 1   ? *bytes
           : size == 2 ? *(uint16_t *)memcpy(&half, bytes, size)
                       : *(uint32_t *)memcpy(&word, bytes, size);
}

static float field_value(char type, int bits, uint64_t field) {
    const int64_t range = (int64_t)1 << bits;
    const int64_t with_sign = (int64_t)field - ((int64_t)field >= range / 2 ? range : 0);
    switch (type) {
    case 'u': return (float)field / (float)(range - 1);
    case 's': return max((float)with_sign / (float)((1 << (bits - 1)) - 1), -1);
    case 'i': return float_of((uint32_t)with_sign);
    case 'n': return float_of((uint32_t)field);
    default:
        return bits == 32 ? float_of((uint32_t)field)
                          : small_value((uint32_t)field, bits == 16 ? 10 : bits - 5);
    }
}

static rgba value_of(const narrow *format, const uint64_t fields[4]) {
    rgba value = {{0, 0, 0, is_integer(format->stored) ? float_of(1) : 1}};
    for (int place = 0; format->channels[place]; place++) {
        const char name = format->channels[place];
        const float own = format->own == KT_RGB9_E5
                              ? ldexpf((float)fields[place], (int)fields[3] - 24)
                              : field_value(format->type, bits_of(format, place), fields[place]);
        for (int k = 0; k < 4; k++) {
            if (name == "RGBA"[k] || (name == 'L' && k < 3)) {
                value.c[k] = own;
            }
        }
    }
    return value;
}

rgba narrow_value(kt_format own, const uint8_t *bytes) {
    const narrow *format = narrow_of(own);
    uint64_t fields[4] = {0}, word = format->bits[1] ? word_at(bytes, narrow_bytes(own)) : 0;
    for (int place = 0; format->channels[place]; place++) {
        const int bits = bits_of(format, place);
        fields[place] = format->bits[1] ? word % ((uint64_t)1 << bits)
                                        : word_at(bytes + place * bits / 8, (size_t)bits / 8);
        word >>= bits;
    }
    return value_of(format, fields);
}

static uint64_t field_for(char type, int bits, float value) {
    const uint64_t range = (uint64_t)1 << bits;
    uint32_t raw;
    memcpy(&raw, &value, sizeof raw);
    if (type == 'u') {
        return (uint64_t)(sat(value) * (float)(range - 1) + 0.5f);
    }
    if (type == 's') {
        return isnan(value)
                   ? 0
                   : (uint64_t)rne(clamp(value, -1, 1) * (float)((1 << (bits - 1)) - 1)) % range;
    }
    if (type != 'f' || bits == 32) {
        return raw % range;
    }
    if (bits == 16) {
        return nearest_small(value, 10);
    }
    const float largest = small_value((31U << (bits - 5)) - 1, bits - 5);
    return nearest_small(isnan(value) || value == INFINITY ? value : clamp(value, 0, largest),
                         bits - 5);
}

// The least exponent with which all three fit.
static void share_exponent(rgba color, uint64_t fields[4]) {
    for (fields[3] = 0;; fields[3]++) {
        for (int k = 0; k < 3; k++) {
            fields[k] =
                (uint64_t)llrint(ldexp((double)clamp(color.c[k], 0, 65408), 24 - (int)fields[3]));
        }
        if ((fields[0] | fields[1] | fields[2]) < 512) {
            return;
        }
    }
}

texel encode_for(kt_format own, rgba color) {
    if (own == stored_format(own)) {
        return encode(own, color);
    }
    if (own == KT_SRGB8) {
        return encode(KT_SRGBA8, (rgba){{color.c[0], color.c[1], color.c[2], 1}});
    }
    const narrow *format = narrow_of(own);
    uint64_t fields[4] = {0};
    if (own == KT_RGB9_E5) {
        share_exponent(color, fields);
    }
    for (int place = 0; own != KT_RGB9_E5 && format->channels[place]; place++) {
        const char name = format->channels[place];
        const int k = name == 'G' ? 1 : name == 'B' ? 2 : name == 'A' ? 3 : 0;
        fields[place] = field_for(format->type, bits_of(format, place), color.c[k]);
    }
    return encode(format->stored, value_of(format, fields));
}
