// The arithmetic of a texture read: wrapping, the level of detail and the filters.
#ifndef KARAT_SHADER_FILTERING_H
#define KARAT_SHADER_FILTERING_H

#include "read.h"
#include "skew.h"

KT_INLINE const kt_texels *kt_sampler_texels(const kt_sampler *sampler) {
    return (const kt_texels *)sampler->texture;
}

KT_INLINE kt_format kt_sampler_format(const kt_sampler *sampler) {
    const kt_format format = kt_sampler_texels(sampler)->format;
    return sampler->undecoded && format == KT_SRGBA8 ? KT_RGBA8 : format;
}

KT_INLINE bool kt_has_bytes(kt_format format) {
    return format == KT_RGBA8 || format == KT_SRGBA8;
}

// Whether this file's functions can filter for a sampler that has a texture.
KT_INLINE bool kt_sampler_is_plain(const kt_sampler *sampler) {
    const uint32_t filter = sampler->filter;
    const uint8_t contrary = filter == KT_NEAREST ? KT_MAG_LINEAR : KT_MAG_NEAREST;
    return __builtin_expect(kt_sampler_texels(sampler)->plain && filter <= KT_NEAREST &&
                                !sampler->extras && sampler->mag_filter != contrary,
                            true);
}

KT_INLINE int32_t kt_first_level(const kt_sampler *sampler) {
    return sampler->extras ? (int32_t)sampler->extras->first_level : 0;
}

// Of those that a sampler with a texture sees.
KT_INLINE int32_t kt_level_count(const kt_sampler *sampler) {
    return sampler->extras && sampler->extras->level_count
               ? (int32_t)sampler->extras->level_count
               : kt_sampler_texels(sampler)->level_count - kt_first_level(sampler);
}

// sat(fract(u)). Where floor is no instruction, cutting towards zero is much shorter.
KT_INLINE kt_float kt_repeated(kt_float u) {
#if KT_LANES > 4 || defined(KT_NEON)
    return kt_max(kt_fract(u), 0.0f);
#else
    const kt_float limited = kt_clamp(u, -0x1p23f, 0x1p23f);
    const kt_float rest = limited - kt_to_float(kt_truncate_in_range(limited));
    return rest + kt_one_if(rest < 0.0f);
#endif
}

// The wrapped coordinate, before that is limited to 0..1. One that repeats needs no limit.
KT_INLINE kt_float kt_folded(kt_float u, kt_wrap wrap) {
    if (wrap == KT_MIRROR) {
        const kt_float phase = kt_fract(u * 0.5f) * 2.0f;
        return kt_min(phase, 2.0f - phase);
    }
    return wrap == KT_REPEAT ? kt_repeated(u) : u;
}

KT_INLINE kt_float2 kt_folded2(const kt_sampler *sampler, kt_float2 uv) {
    return (kt_float2){kt_folded(uv.x, sampler->wrap_u), kt_folded(uv.y, sampler->wrap_v)};
}

KT_INLINE kt_int kt_nearest_texel(kt_float folded, kt_int size) {
    return kt_truncate_in_range(kt_clamp(folded * kt_to_float(size), 0.0f, kt_to_float(size - 1)));
}

// The four texels of a bilinear read.
typedef struct kt_footprint {
    kt_int top, bottom;  // the index of the first in each row; the same if the second has no weight
    kt_int across, down; // the weights of the second column and row, in 256ths
} kt_footprint;

KT_INLINE kt_int kt_fixed_coordinate(kt_float folded, kt_int size, kt_wrap wrap) {
    const kt_float span = kt_to_float(size << 8), at = folded * span;
    return kt_round_in_range(wrap == KT_REPEAT ? at : kt_clamp(at, 128.0f, span - 128.0f)) - 128;
}

// `x` and `y` are fixed coordinates.
KT_INLINE kt_footprint kt_footprint_at(kt_int origin, kt_int width, kt_int x, kt_int y) {
    const kt_int top = kt_texel_index(origin, width, x >> 8, y >> 8), down = y & 255;
    return (kt_footprint){top, top + ((width + 2) & (down > 0)), x & 255, down};
}

KT_INLINE kt_footprint kt_footprint_of(const kt_sampler *sampler, kt_float2 folded, kt_int origin,
                                       kt_int width, kt_int height) {
    return kt_footprint_at(origin, width, kt_fixed_coordinate(folded.x, width, sampler->wrap_u),
                           kt_fixed_coordinate(folded.y, height, sampler->wrap_v));
}

// Every level is below `end`.
KT_INLINE kt_footprint kt_level_footprint(const kt_sampler *sampler, kt_float2 folded, kt_int level,
                                          int end) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    return kt_footprint_of(sampler, folded, kt_lookup_below(texels->origin, level, end),
                           kt_lookup_below(texels->width, level, end),
                           kt_lookup_below(texels->height, level, end));
}

KT_INLINE kt_footprint kt_base_footprint(const kt_sampler *sampler, kt_float2 folded) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    return kt_footprint_of(sampler, folded, kt_splat_int(texels->origin[0]),
                           kt_splat_int(texels->width[0]), kt_splat_int(texels->height[0]));
}

// Every fifth lane, which is the diagonal of a 4x4 block, stands for all.
KT_INLINE void kt_prefetch_footprint(const uint32_t *words, const kt_footprint *at) {
#pragma GCC unroll 4
    for (int lane = 0; lane < KT_LANES; lane += 5) {
        __builtin_prefetch(words + ((const int32_t *)&at->top)[lane]);
        __builtin_prefetch(words + ((const int32_t *)&at->bottom)[lane]);
    }
}

// Either way, each word gets two sums for one byte of the texels, less 32768 so that they fit 16
// bits with a sign. Returns the weight of the second sum.
#ifdef KT_BYTE_INSTRUCTIONS
// The sums are those of the columns. A weight of 256 fits no byte, but both rows are then the same.
KT_INLINE kt_int kt_weigh_pairs(const uint32_t *words, const kt_footprint *at,
                                kt_four_words *sums) {
    const int32_t *top = (const int32_t *)&at->top, *bottom = (const int32_t *)&at->bottom;
    kt_four_words squares;
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; lane++) {
        squares.words[lane] =
            kt_pick_bytes(kt_load_two_pairs(words, top + lane, bottom + lane), 0x0C040800, 1);
    }
    squares = kt_transposed(squares);
    const kt_uint lower = kt_pick_bytes((kt_uint)kt_max_int(at->down, kt_splat_int(1)), 0, 4);
    const kt_uint weights = (lower ^ 0xFF00FF) + 0x10001;
#pragma GCC unroll 4
    for (int byte = 0; byte < 4; byte++) {
        sums->words[byte] = kt_dot_byte_pairs(weights, squares.words[byte] ^ 0x80808080);
    }
    return at->across;
}
#else
// Weighs every other byte of a row's two texels at once.
KT_INLINE kt_uint kt_weigh_row(kt_word_pair row, int shift, kt_uint16x2 weight) {
    const kt_uint16x2 first = ((kt_uint16x2)row.first >> shift) & 255;
    const kt_uint16x2 second = ((kt_uint16x2)row.second >> shift) & 255;
    return (kt_uint)(((first << 8) + (second - first) * weight) ^ 0x8000);
}

// The sums are those of the rows.
KT_INLINE kt_int kt_weigh_pairs(const uint32_t *words, const kt_footprint *at,
                                kt_four_words *sums) {
    const kt_word_pair top = kt_gather_stored_pairs(words, &at->top);
    const kt_word_pair bottom = kt_gather_stored_pairs(words, &at->bottom);
    const kt_uint16x2 weight = (kt_uint16x2)(at->across | at->across << 16);
#pragma GCC unroll 2
    for (int odd = 0; odd < 2; odd++) {
        const kt_uint upper = kt_weigh_row(top, 8 * odd, weight);
        const kt_uint lower = kt_weigh_row(bottom, 8 * odd, weight);
        sums->words[odd] = (upper & 0xFFFF) | lower << 16;
        sums->words[odd + 2] = upper >> 16 | (lower & 0xFFFF0000);
    }
    return at->down;
}
#endif

// The exact weighted sums, up to 65536 * 255. Here and below, the footprint is best in memory.
KT_INLINE kt_float4 kt_filter_bytes(const uint32_t *words, const kt_footprint *at) {
    kt_four_words sums;
    const kt_int second = kt_weigh_pairs(words, at, &sums), weights = (256 - second) | second << 16;
#define KT_SUM_OF(channel) \
    (kt_dot_halves((kt_int)sums.words[KT_BYTE_SHIFT(channel) / 8], weights) + (1 << 23))
    return kt_ints_to_float4(KT_SUM_OF(0), KT_SUM_OF(1), KT_SUM_OF(2), KT_SUM_OF(3));
}

KT_INLINE kt_float4 kt_filter_srgb_row(const kt_texels *texels, const kt_int *index,
                                       kt_float across) {
    const kt_word_pair row = kt_gather_stored_pairs(texels->words, index);
    return kt_mix4(kt_unpack_undivided(KT_SRGBA8, texels->srgb_table, &row.first),
                   kt_unpack_undivided(KT_SRGBA8, texels->srgb_table, &row.second), across);
}

// This and the other formats are out of line, so that the common one's code stays small.
KT_PURE_CALL kt_float4 kt_filter_srgb(const kt_texels *texels, const kt_footprint *at) {
    const kt_float across = kt_to_float(at->across) * 0x1p-8f;
    return kt_mix4(kt_filter_srgb_row(texels, &at->top, across),
                   kt_filter_srgb_row(texels, &at->bottom, across),
                   kt_to_float(at->down) * 0x1p-8f);
}

// The texel at `index`, mixed with the next. One without weight cannot leak an infinity in.
KT_INLINE kt_float4 kt_filter_row(const kt_texels *texels, kt_format format, const kt_int *index,
                                  kt_int weight) {
    const kt_float across = kt_to_float(weight) * 0x1p-8f;
    const int32_t words = kt_format_words(format);
    if (words == 4) {
        return kt_mix4(kt_read_undivided(texels, format, *index),
                       kt_read_undivided(texels, format, *index + ((weight != 0) & 1)), across);
    }
    kt_four_words both;
    if (words == 2) {
        kt_lane_records records;
#pragma GCC unroll 16
        for (int lane = 0; lane < KT_LANES; lane++) {
            records.at[lane] =
                (const char *)&texels->words[(ptrdiff_t)2 * ((const int32_t *)index)[lane]];
        }
        both = kt_load_fields(&records, 0);
    } else {
        const kt_word_pair pair = kt_gather_stored_pairs(texels->words, index);
        both = (kt_four_words){{pair.first, [2] = pair.second}};
    }
    const kt_float4 first = kt_unpack_undivided(format, NULL, &both.words[0]);
    for (int32_t word = 0; format != KT_RGBA16 && word < words; word++) {
        both.words[2 + word] = (kt_uint)kt_select_int(weight != 0, (kt_int)both.words[2 + word],
                                                      (kt_int)both.words[word]);
    }
    return kt_mix4(first, kt_unpack_undivided(format, NULL, &both.words[2]), across);
}

KT_INLINE kt_float4 kt_filter_floats(const kt_texels *texels, kt_format format,
                                     const kt_footprint *at) {
    return kt_mix4(kt_filter_row(texels, format, &at->top, at->across),
                   kt_filter_row(texels, format, &at->bottom, at->across),
                   kt_to_float(at->down) * 0x1p-8f);
}

KT_PURE_CALL kt_float4 kt_filter_other(const kt_texels *texels, const kt_footprint *at) {
    switch (texels->format) {
    case KT_RGBA16: return kt_filter_floats(texels, KT_RGBA16, at);
    case KT_RG32F: return kt_filter_floats(texels, KT_RG32F, at);
    case KT_RGBA32F: return kt_filter_floats(texels, KT_RGBA32F, at);
    default: return kt_filter_floats(texels, KT_R32F, at);
    }
}

KT_INLINE_UNLESS_SMALL kt_float4 kt_filter_level(const kt_texels *texels, kt_format format,
                                                 const kt_footprint *at) {
    return format == KT_RGBA8    ? kt_filter_bytes(texels->words, at)
           : format == KT_SRGBA8 ? kt_filter_srgb(texels, at)
                                 : kt_filter_other(texels, at);
}

// The square of a pixel's size in texels. `du` and `dv` are the derivatives (ddx, ddy) of u and v.
KT_INLINE kt_float kt_squared_scale(const kt_texels *texels, kt_lod_rule rule, kt_float2 du,
                                    kt_float2 dv) {
    const float width = (float)texels->width[0], height = (float)texels->height[0];
    const kt_float ux = du.x * width, uy = du.y * width, vx = dv.x * height, vy = dv.y * height;
    const kt_float along_x = ux * ux + vx * vx, along_y = uy * uy + vy * vy;
    switch (rule) {
    case KT_LOD_LARGEST_PART: return kt_max(kt_max(ux * ux, vx * vx), kt_max(uy * uy, vy * vy));
    case KT_LOD_ELLIPSE: {
        const kt_float half = (along_x - along_y) * 0.5f, shear = ux * uy + vx * vy;
        return (along_x + along_y) * 0.5f + kt_sqrt(half * half + shear * shear);
    }
    case KT_LOD_SUM: {
        const kt_float sum = kt_max(kt_abs(ux) + kt_abs(vx), kt_abs(uy) + kt_abs(vy));
        return 2.0f * sum * sum;
    }
    default: return kt_max(along_x, along_y);
    }
}

// 256 times the level of detail, for a squared size from 2^-30 to 2^30.
KT_INLINE kt_int kt_fixed_log(kt_float squared) {
    const kt_int bits = (kt_int)squared;
    const kt_float m = (kt_float)((bits & 0x7FFFFF) | 0x3F800000) - 1.0f;
    const kt_float fraction =
        m * KT_POLYNOMIAL(m, 184.653298f, -91.7394769f, 56.3966762f, -28.8131873f, 7.50911228f);
    return ((bits >> 23) - 127) * 128 + kt_round_in_range(fraction);
}

// The same for any size, within the texture's levels.
KT_INLINE kt_int kt_lod_of_scale(const kt_texels *texels, kt_float squared) {
    return kt_min_int(kt_fixed_log(kt_clamp(squared, 1.0f, 0x1p30f)),
                      kt_splat_int((texels->level_count - 1) << 8));
}

KT_INLINE kt_int kt_fixed_lod(const kt_texels *texels, kt_float2 du, kt_float2 dv) {
    return kt_lod_of_scale(texels, kt_squared_scale(texels, KT_LOD_LENGTH, du, dv));
}

// The same for a row, from the ddx of u and v and then their ddy. Returns false, and finds nothing,
// if no lane shrinks the texture.
KT_OUT_OF_LINE bool kt_find_lods(const kt_texels *given, const kt_row steps[4], size_t count,
                                 kt_int *lods) {
    const kt_texels texels = {
        {given->width[0]}, {given->height[0]}, .level_count = given->level_count};
    const kt_row ux = steps[0], vx = steps[1], uy = steps[2], vy = steps[3];
    kt_float largest = {0};
    for (size_t index = 0; index < count; index++) {
        const kt_float2 du = {kt_vector_of(ux, index), kt_vector_of(uy, index)};
        const kt_float2 dv = {kt_vector_of(vx, index), kt_vector_of(vy, index)};
        const kt_float scale = kt_squared_scale(&texels, KT_LOD_LENGTH, du, dv);
        lods[index] = (kt_int)scale;
        largest = kt_max(scale, largest);
    }
    const bool shrinks = kt_any(largest > 1.0f);
    for (size_t index = 0; shrinks && index < count; index++) {
        lods[index] = kt_lod_of_scale(&texels, (kt_float)lods[index]);
    }
    return shrinks;
}

// The texel of level 0 at an index, which is clamped to the texture.
KT_INLINE kt_float4 kt_sampler_fetch(const kt_sampler *sampler, kt_int x, kt_int y) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    if (!texels) {
        return kt_splat4((kt_vec4){1, 1, 1, 1});
    }
    const kt_format format = kt_sampler_format(sampler);
    const bool is_common = KT_IS_SMALL ? format == KT_RGBA8 : kt_reads_inline(format);
    if (__builtin_expect(!is_common || sampler->extras, false)) {
        return kt_read_one(sampler, NULL, KT_FETCH_TEXEL, &(kt_float2){(kt_float)x, (kt_float)y},
                           NULL);
    }
    const kt_int index = kt_texel_index(
        kt_splat_int(texels->origin[0]), kt_splat_int(texels->width[0]),
        kt_clamp_int(x, 0, texels->width[0] - 1), kt_clamp_int(y, 0, texels->height[0] - 1));
    return kt_divide4(kt_read_undivided(texels, format, index), kt_format_scale(format));
}

// Whether any needed lane has a share of the next level.
KT_INLINE bool kt_blends_levels(kt_int lod, kt_mask needed) {
    return kt_any(((lod & 255) != 0) & needed);
}

KT_INLINE kt_float4 kt_mix_levels(kt_float4 fine, kt_float4 coarse, kt_int lod) {
    return kt_mix4(fine, coarse, kt_to_float(lod & 255) * 0x1p-8f);
}

KT_INLINE kt_float4 kt_divide_filtered(kt_float4 sum, kt_format format) {
    return kt_divide4(sum, format == KT_RGBA8 ? 65536.0f * 255.0f : kt_format_scale(format));
}

// `lod` is from kt_fixed_lod(), or 0. Only the `needed` lanes get a defined result.
KT_INLINE kt_float4 kt_sampler_read(const kt_sampler *sampler, kt_float2 uv, kt_int lod,
                                    kt_mask needed) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    if (!texels) {
        return kt_splat4((kt_vec4){1, 1, 1, 1});
    }
    const kt_float2 folded = kt_folded2(sampler, uv);
    if (sampler->filter == KT_NEAREST) {
        return kt_sampler_fetch(sampler, kt_nearest_texel(folded.x, kt_splat_int(texels->width[0])),
                                kt_nearest_texel(folded.y, kt_splat_int(texels->height[0])));
    }
    const kt_format format = kt_sampler_format(sampler);
    const kt_footprint fine = kt_any(lod > 255) ? kt_level_footprint(sampler, folded, lod >> 8, 16)
                                                : kt_base_footprint(sampler, folded);
    kt_float4 sum = kt_filter_level(texels, format, KT_STORED(fine));
    if (kt_blends_levels(lod, needed)) {
        const kt_footprint coarse = kt_level_footprint(sampler, folded, (lod + 255) >> 8, 16);
        sum = kt_mix_levels(sum, kt_filter_level(texels, format, KT_STORED(coarse)), lod);
    }
    return kt_divide_filtered(sum, format);
}

KT_INLINE bool kt_sampler_has_mips(const kt_sampler *sampler) {
    return sampler->texture && sampler->filter == KT_TRILINEAR &&
           kt_sampler_texels(sampler)->level_count > 1;
}

#endif
