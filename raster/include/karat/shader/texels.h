// How a texture lies in memory, and how its texels become numbers.
#ifndef KARAT_SHADER_TEXELS_H
#define KARAT_SHADER_TEXELS_H

#include "functions.h"
#include "transpose.h"
#include "vectors.h"

struct kt_read;
struct kt_row_read;
// Any read of any texture. Shaders have only the commonest inline.
typedef void kt_reader(const kt_sampler *sampler, const kt_skew *skew, const struct kt_read *read);
typedef void kt_row_reader(const kt_sampler *sampler, const struct kt_row_read *read);

// The start of every kt_texture. Each layer has a border of one texel, copied from the opposite
// side or the next face, so that the four texels of a bilinear read are always two adjacent pairs.
typedef struct kt_texels {
    int32_t width[16], height[16];
    int32_t origin[16]; // the index of each level's texel (0, 0); its rows are width + 2 apart
    uint32_t *words;
    const uint16_t *srgb_table; // from a byte to 16-bit linear light
    kt_format format;
    int32_t level_count;
    bool plain;       // 2D, in a format that is read inline, and without mips unless that has bytes
    bool unorm_depth; // so a comparison clamps its reference
    kt_texture_kind kind;
    kt_reader *const *readers; // for each kt_isa
    kt_row_reader *const *row_readers;
    int32_t layers[16];
} kt_texels;

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define KT_BYTE_SHIFT(channel) (24 - 8 * (channel))
#define KT_HALF_SHIFT(channel) (16 - 16 * ((channel) % 2))
#else
#define KT_BYTE_SHIFT(channel) (8 * (channel))
#define KT_HALF_SHIFT(channel) (16 * ((channel) % 2))
#endif

// The functions below know only these formats.
KT_INLINE bool kt_reads_inline(kt_format format) {
    return format <= KT_DEPTH32F;
}

KT_INLINE int32_t kt_format_words(kt_format format) {
    return format == KT_RGBA32F ? 4 : format == KT_RGBA16 || format == KT_RG32F ? 2 : 1;
}

// What the undivided channels of a format are divided by.
KT_INLINE float kt_format_scale(kt_format format) {
    return format == KT_RGBA8 ? 255.0f : format == KT_SRGBA8 || format == KT_RGBA16 ? 65535.0f : 1;
}

KT_INLINE kt_int kt_byte_channel(kt_uint word, int channel) {
    return (kt_int)(word >> KT_BYTE_SHIFT(channel)) & 255;
}

// For every byte, three times it over 765 rounds as its quotient by 255 does, in less time.
KT_INLINE kt_float kt_unit_of_byte(kt_uint word, int channel) {
#ifdef KT_BYTE_INSTRUCTIONS
    const kt_uint tripled = kt_dot_byte_pairs(word, (3U << KT_BYTE_SHIFT(channel)) + (kt_uint){0});
    return kt_to_float((kt_int)tripled) * (channel < 2 ? 1.0f / 765 : 0x1p-16f / 765);
#else
    return kt_to_float(kt_byte_channel(word, channel)) * 3.0f * (1.0f / 765);
#endif
}

// The word that KT_RGBA8 stores.
KT_INLINE kt_uint kt_to_bytes(kt_float4 c) {
#ifdef KT_BYTE_INSTRUCTIONS
    // A NaN passes, and like all that is negative it becomes an integer that the join takes to 0.
#define KT_LEVEL(x) kt_truncate_or_lowest(kt_min(1.0f, x) * 255.0f + 0.5f)
    return kt_join_bytes(KT_LEVEL(c.x), KT_LEVEL(c.y), KT_LEVEL(c.z), KT_LEVEL(c.w));
#else
    return kt_to_unorm(c.x, 255) << KT_BYTE_SHIFT(0) | kt_to_unorm(c.y, 255) << KT_BYTE_SHIFT(1) |
           kt_to_unorm(c.z, 255) << KT_BYTE_SHIFT(2) | kt_to_unorm(c.w, 255) << KT_BYTE_SHIFT(3);
#endif
}

KT_INLINE kt_int kt_half_channel(const kt_uint *words, int channel) {
    return (kt_int)(words[channel / 2] >> KT_HALF_SHIFT(channel)) & 65535;
}

KT_INLINE kt_uint kt_pack_halves(kt_uint first, kt_uint second) {
    return first << KT_HALF_SHIFT(0) | second << KT_HALF_SHIFT(1);
}

KT_INLINE kt_int kt_srgb_channel(const uint16_t *srgb_table, kt_uint word, int channel) {
    return kt_lookup_byte(srgb_table, word, KT_BYTE_SHIFT(channel));
}

KT_INLINE kt_float4 kt_ints_to_float4(kt_int x, kt_int y, kt_int z, kt_int w) {
    return (kt_float4){kt_to_float(x), kt_to_float(y), kt_to_float(z), kt_to_float(w)};
}

KT_INLINE kt_float4 kt_unpack_undivided(kt_format format, const uint16_t *srgb_table,
                                        const kt_uint *words) {
    const kt_float zero = {0}, one = kt_splat(1.0f);
    switch (format) {
    case KT_RGBA8:
        return kt_ints_to_float4(kt_byte_channel(words[0], 0), kt_byte_channel(words[0], 1),
                                 kt_byte_channel(words[0], 2), kt_byte_channel(words[0], 3));
    case KT_SRGBA8:
        return kt_ints_to_float4(
            kt_srgb_channel(srgb_table, words[0], 0), kt_srgb_channel(srgb_table, words[0], 1),
            kt_srgb_channel(srgb_table, words[0], 2), kt_byte_channel(words[0], 3) * 257);
    case KT_RGBA16:
        return kt_ints_to_float4(kt_half_channel(words, 0), kt_half_channel(words, 1),
                                 kt_half_channel(words, 2), kt_half_channel(words, 3));
    case KT_RG32F: return (kt_float4){(kt_float)words[0], (kt_float)words[1], zero, one};
    case KT_RGBA32F:
        return (kt_float4){(kt_float)words[0], (kt_float)words[1], (kt_float)words[2],
                           (kt_float)words[3]};
    default: return (kt_float4){(kt_float)words[0], zero, zero, one};
    }
}

KT_INLINE kt_float4 kt_sum4(kt_float4 a, kt_float4 b) {
    return (kt_float4){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

KT_INLINE kt_float4 kt_divide4(kt_float4 v, float divisor) {
    return divisor == 1.0f
               ? v
               : (kt_float4){v.x / divisor, v.y / divisor, v.z / divisor, v.w / divisor};
}

// `format` is the texture's own, or KT_RGBA8 for an undecoded KT_SRGBA8.
KT_INLINE kt_float4 kt_read_undivided(const kt_texels *texels, kt_format format, kt_int index) {
    kt_uint words[4] = {0};
    const int32_t count = kt_format_words(format);
    if (count == 1) {
        words[0] = kt_gather(texels->words, index);
    }
    for (int32_t word = 0; word + 1 < count; word += 2) {
        const kt_word_pair pair = kt_gather_pairs(texels->words + word, index << (count / 2));
        words[word] = pair.first;
        words[word + 1] = pair.second;
    }
    return kt_unpack_undivided(format, texels->srgb_table, words);
}

// The index of a texel from -1 to the level's size. Both factors fit 16 bits, which multiply fast.
KT_INLINE kt_int kt_texel_index(kt_int origin, kt_int width, kt_int x, kt_int y) {
    return origin + x + kt_dot_halves(y, width + 2);
}

#endif
