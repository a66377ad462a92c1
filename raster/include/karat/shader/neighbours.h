// Fetches at a fixed offset from each pixel, for full-screen passes. A block's texels then lie in
// rows, which load much faster than kt_fetch() gathers them. The results are the same.
#ifndef KARAT_SHADER_NEIGHBOURS_H
#define KARAT_SHADER_NEIGHBOURS_H

#include "sampling.h"

// kt_fetch() at the pixel's own column and row plus (dx, dy), which are plain integers.
#define kt_fetch_near(pixel, slot, dx, dy) \
    (KT_TAP_NEAR(pixel, slot, dx, dy),     \
     kt_sampler_near(kt_draw_sampler((pixel)->draw, slot), pixel, dx, dy))

#define KT_TAP_NEAR(pixel, slot, dx, dy)                               \
    KT_TAP_TEXEL(pixel, slot, kt_truncate_in_range((pixel)->x) + (dx), \
                 kt_truncate_in_range((pixel)->y) + (dy))

// A block's worth of words: KT_BLOCK_WIDTH from each of its rows, which are `pitch` apart.
KT_INLINE kt_uint kt_load_rows(const uint32_t *words, ptrdiff_t pitch) {
#if KT_LANES > 4 && (defined(__clang__) || __GNUC__ >= 12)
    typedef uint32_t row __attribute__((vector_size(16), aligned(4), may_alias));
#define KT_TWO_ROWS(first)                                         \
    __builtin_shufflevector(*(const row *)(words + (first)*pitch), \
                            *(const row *)(words + ((first) + 1) * pitch), 0, 1, 2, 3, 4, 5, 6, 7)
#if KT_LANES == 16
    return __builtin_shufflevector(KT_TWO_ROWS(0), KT_TWO_ROWS(2), KT_EACH_LANE(KT_LANE_ITSELF));
#else
    return KT_TWO_ROWS(0);
#endif
#else
#define KT_ROW_WORD(lane) words[KT_LANE_ROW(lane) * pitch + KT_LANE_COLUMN(lane)]
    return (kt_uint){KT_EACH_LANE(KT_ROW_WORD)};
#endif
}

// Each row of `left` and then of `right` holds half of that row's pairs.
KT_INLINE kt_word_pair kt_split_pairs(kt_uint left, kt_uint right) {
#define KT_PAIR_FIRST(lane)                                             \
    (KT_LANE_ROW(lane) * KT_BLOCK_WIDTH + 2 * (lane) % KT_BLOCK_WIDTH + \
     2 * KT_LANE_COLUMN(lane) / KT_BLOCK_WIDTH * KT_LANES)
#define KT_PAIR_SECOND(lane) (KT_PAIR_FIRST(lane) + 1)
    return (kt_word_pair){KT_SHUFFLE_TWO(left, right, KT_PAIR_FIRST),
                          KT_SHUFFLE_TWO(left, right, KT_PAIR_SECOND)};
}

// The index of the texel under each lane of a block at (x, y), clamped to level 0.
KT_INLINE kt_int kt_block_indices(const kt_texels *texels, int32_t x, int32_t y) {
    return kt_texel_index(kt_splat_int(texels->origin[0]), kt_splat_int(texels->width[0]),
                          kt_clamp_int(x + KT_LANE_VALUES(KT_LANE_COLUMN), 0, texels->width[0] - 1),
                          kt_clamp_int(y + KT_LANE_VALUES(KT_LANE_ROW), 0, texels->height[0] - 1));
}

KT_INLINE bool kt_block_is_inside(const kt_texels *texels, int32_t x, int32_t y) {
    return __builtin_expect(x >= 0 && y >= 0 && x <= texels->width[0] - KT_BLOCK_WIDTH &&
                                y <= texels->height[0] - KT_BLOCK_HEIGHT,
                            true);
}

// The stored words of the block at (x, y), for a format of one word a texel.
KT_INLINE kt_uint kt_block_words(const kt_texels *texels, int32_t x, int32_t y) {
    const ptrdiff_t pitch = texels->width[0] + 2;
    return kt_block_is_inside(texels, x, y)
               ? kt_load_rows(texels->words + texels->origin[0] + y * pitch + x, pitch)
               : kt_gather(texels->words, kt_block_indices(texels, x, y));
}

// The same for a format of two.
KT_INLINE kt_word_pair kt_block_pairs(const kt_texels *texels, int32_t x, int32_t y) {
    if (!kt_block_is_inside(texels, x, y)) {
        return kt_gather_pairs(texels->words, kt_block_indices(texels, x, y) << 1);
    }
    const ptrdiff_t pitch = texels->width[0] + 2;
    const uint32_t *words = texels->words + 2 * (texels->origin[0] + y * pitch + x);
    return kt_split_pairs(kt_load_rows(words, 2 * pitch),
                          kt_load_rows(words + KT_BLOCK_WIDTH, 2 * pitch));
}

// The column and row of the first pixel of the block that is being shaded.
KT_INLINE int32_t kt_block_x(const kt_pixel *pixel) {
    return (int32_t)pixel->x[0];
}

KT_INLINE int32_t kt_block_y(const kt_pixel *pixel) {
    return (int32_t)pixel->y[0];
}

KT_INLINE kt_float4 kt_sampler_near(const kt_sampler *sampler, const kt_pixel *pixel, int32_t dx,
                                    int32_t dy) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    const int32_t x = kt_block_x(pixel) + dx, y = kt_block_y(pixel) + dy;
    if (!texels || texels->format == KT_RGBA32F || !kt_reads_inline(texels->format) ||
        sampler->extras) {
        return kt_sampler_fetch(sampler, x + KT_LANE_VALUES(KT_LANE_COLUMN),
                                y + KT_LANE_VALUES(KT_LANE_ROW));
    }
    const kt_format format = kt_sampler_format(sampler);
    const kt_word_pair pair = kt_format_words(format) == 2
                                  ? kt_block_pairs(texels, x, y)
                                  : (kt_word_pair){.first = kt_block_words(texels, x, y)};
    const kt_uint words[4] = {pair.first, pair.second};
    return kt_divide4(kt_unpack_undivided(format, texels->srgb_table, words),
                      kt_format_scale(format));
}

#endif
