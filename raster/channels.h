// Between a channel's bits and the number that a shader sees, for every format.
#ifndef KT_RASTER_CHANNELS_H
#define KT_RASTER_CHANNELS_H

#include "raster.h"

#include <karat/shader.h>
#include <karat/shader/halves.h>

// From an sRGB byte to 16-bit linear light.
extern const uint16_t kt_srgb_table[256];

// A kt_float4 that can be indexed. Integers are their bits.
typedef union kt_channels {
    kt_float4 color;
    kt_float of[4];
    kt_uint bits[4];
} kt_channels;

KT_INLINE bool kt_is_integer(kt_channel_type type) {
    return type == KT_CHANNEL_INT || type == KT_CHANNEL_UINT;
}

// What a channel reads as where a format lacks it.
KT_INLINE kt_float kt_missing_channel(bool integer, int channel) {
    return channel < 3 ? (kt_float){0} : integer ? (kt_float)kt_splat_int(1) : kt_splat(1.0f);
}

// Without arithmetic, which could change the bits of an integer.
KT_INLINE kt_float4 kt_splat_bits(const kt_vec4 *color) {
    uint32_t bits[4];
    memcpy(bits, color, sizeof bits);
    const kt_uint zero = {0};
    return (kt_channels){.bits = {zero + bits[0], zero + bits[1], zero + bits[2], zero + bits[3]}}
        .color;
}

KT_INLINE uint32_t kt_low_bits(uint32_t count) {
    return count < 32 ? (1U << count) - 1 : UINT32_MAX;
}

KT_INLINE kt_int kt_sign_extended(kt_uint field, uint32_t bits) {
    return (kt_int)(field << (32 - bits)) >> (32 - bits);
}

// Of 10 or 11 bits. Only an infinity becomes one.
KT_INLINE kt_uint kt_float_to_unsigned(kt_float value, int fraction) {
    const kt_int infinity = kt_splat_int(31 << fraction);
    const kt_int finite = kt_min_int(kt_small_float(kt_max(value, 0.0f), fraction), infinity - 1);
    return (kt_uint)kt_select_int(kt_is_nan(value), kt_splat_int(63 << (fraction - 1)),
                                  kt_select_int(value > FLT_MAX, infinity, finite));
}

// These two take sRGB for unorm.
KT_INLINE kt_uint kt_encode_channel(kt_channel_type type, uint32_t bits, kt_float value) {
    const uint32_t mask = kt_low_bits(bits);
    if (kt_is_integer(type)) {
        return (kt_uint)value & mask;
    }
    if (type == KT_CHANNEL_FLOAT) {
        return bits == 32   ? kt_float_bits(value)
               : bits == 16 ? kt_float_to_half(value)
                            : kt_float_to_unsigned(value, (int)bits - 5);
    }
    if (type == KT_CHANNEL_SNORM) {
        const kt_int level = kt_round_in_range(kt_clamp(value, -1.0f, 1.0f) * (float)(mask >> 1));
        return (kt_uint)(level & ~kt_is_nan(value)) & mask;
    }
    return (kt_uint)kt_min_int((kt_int)kt_to_unorm(value, (float)mask),
                               kt_splat_int((int32_t)mask));
}

KT_INLINE kt_float kt_decode_channel(kt_channel_type type, uint32_t bits, kt_uint field) {
    const uint32_t mask = kt_low_bits(bits);
    switch (type) {
    case KT_CHANNEL_UINT: return (kt_float)field;
    case KT_CHANNEL_INT: return (kt_float)kt_sign_extended(field, bits);
    case KT_CHANNEL_FLOAT:
        return bits == 32 ? (kt_float)field
                          : kt_half_to_float((kt_int)field << (bits == 16 ? 0 : 15 - bits));
    case KT_CHANNEL_SNORM:
        return kt_max(kt_to_float(kt_sign_extended(field, bits)) / (float)(mask >> 1), -1.0f);
    default: return kt_to_float((kt_int)field) / (float)mask;
    }
}

// The bits of a texel, from the lowest of its first word up.
typedef struct kt_texel_bits {
    kt_uint words[4];
} kt_texel_bits;

enum { KT_SHARED_EXPONENT_PLACE = 27 };

// What KT_RGB9_E5's channels count in.
KT_INLINE kt_float kt_shared_unit(kt_int exponent) {
    return (kt_float)((exponent + 127 - 24) << 23);
}

KT_INLINE kt_texel_bits kt_encode_shared(kt_channels in) {
    kt_float largest = {0};
    for (int channel = 0; channel < 3; channel++) {
        in.of[channel] = kt_clamp(in.of[channel], 0.0f, 65408.0f);
        largest = kt_max(in.of[channel], largest);
    }
    kt_int exponent = kt_max_int(((kt_int)largest >> 23) - 127 + 16, (kt_int){0});
    exponent -= largest / kt_shared_unit(exponent) >= 511.5f;
    kt_uint word = (kt_uint)exponent << KT_SHARED_EXPONENT_PLACE;
    for (int channel = 0; channel < 3; channel++) {
        word |= (kt_uint)kt_round_in_range(in.of[channel] / kt_shared_unit(exponent))
                << 9 * channel;
    }
    return (kt_texel_bits){{word}};
}

KT_INLINE bool kt_shares_exponent(const kt_format_info *format) {
    return format->type == KT_CHANNEL_FLOAT && format->bits[0] == 9;
}

KT_INLINE bool kt_is_luminance(const kt_format_info *format) {
    return format->bits[1] && format->places[1] == format->places[0];
}

// These two are for any format that is not compressed.
KT_OUT_OF_LINE kt_texel_bits kt_encode_texel(const kt_format_info *format, const kt_channels *in) {
    if (kt_shares_exponent(format)) {
        return kt_encode_shared(*in);
    }
    kt_texel_bits out = {0};
    for (int channel = 0; channel < 4; channel++) {
        const uint32_t bits = format->bits[channel], place = format->places[channel];
        const kt_float value = in->of[channel < 3 && kt_is_luminance(format) ? 0 : channel];
        if (bits) {
            out.words[place / 32] |= kt_encode_channel(format->type, bits, value) << place % 32;
        }
    }
    return out;
}

KT_OUT_OF_LINE kt_channels kt_decode_texel(const kt_format_info *format, const kt_texel_bits *in) {
    kt_channels out;
    for (int channel = 0; channel < 4; channel++) {
        const uint32_t bits = format->bits[channel], place = format->places[channel];
        const kt_uint field = in->words[place / 32] >> place % 32 & kt_low_bits(bits);
        out.of[channel] =
            !bits ? kt_missing_channel(kt_is_integer(format->type), channel)
            : kt_shares_exponent(format)
                ? kt_to_float((kt_int)field) *
                      kt_shared_unit((kt_int)(in->words[0] >> KT_SHARED_EXPONENT_PLACE))
                : kt_decode_channel(format->type, bits, field);
    }
    return out;
}

// To the format's channels and precision.
KT_INLINE kt_channels kt_narrowed(const kt_format_info *format, const kt_channels *in) {
    const kt_texel_bits bits = kt_encode_texel(format, in);
    return kt_decode_texel(format, &bits);
}

// The words in memory of a stored format that kt_unpack_undivided() does not know.
KT_INLINE kt_float4 kt_unpack_other(kt_format format, const kt_uint *words) {
    if (format == KT_RGBA16F) {
        return (kt_float4){kt_half_to_float(kt_half_channel(words, 0)),
                           kt_half_to_float(kt_half_channel(words, 1)),
                           kt_half_to_float(kt_half_channel(words, 2)),
                           kt_half_to_float(kt_half_channel(words, 3))};
    }
    const kt_format_info *info = kt_format_describe(format);
    kt_channels out;
    for (int channel = 0; channel < 4; channel++) {
        const uint32_t bits = info->bits[channel];
        const kt_uint field = bits == 8    ? (kt_uint)kt_byte_channel(words[0], channel)
                              : bits == 16 ? (kt_uint)kt_half_channel(words, channel)
                              : bits == 32 ? words[channel]
                                           : (kt_uint)kt_missing_channel(true, channel);
        out.of[channel] =
            (kt_float)(info->type == KT_CHANNEL_INT && bits ? kt_sign_extended(field, bits)
                                                            : (kt_int)field);
    }
    return out.color;
}

#endif
