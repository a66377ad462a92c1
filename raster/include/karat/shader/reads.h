// A draw's texture reads, exact or under its skew.
#ifndef KARAT_SHADER_READS_H
#define KARAT_SHADER_READS_H

#include "filtering.h"
#include "stage.h"

typedef struct kt_sample_request {
    kt_float2 uv, du, dv;
} kt_sample_request;

// Where a read goes, and under a skew how far its result is then pushed.
typedef struct kt_read_place {
    kt_float2 uv;
    kt_int lod;
    kt_float reach;
} kt_read_place;

// `size` is the level's, in texels.
KT_INLINE kt_float kt_on_texel_grid(const kt_grids *grids, kt_float u, kt_float size) {
    const kt_float steps = size / grids->texel_step;
    return kt_floor(u * steps + (grids->truncates_texels ? 0.0f : 0.5f)) / steps;
}

KT_INLINE kt_read_place kt_moved_place(const kt_skew *skew, const kt_texels *texels, kt_float2 at,
                                       kt_int lod) {
    const kt_float texel = (kt_float)(((lod >> 8) + 127) << 23);
    if (skew->grids.texel_step != 0) {
        at.x = kt_on_texel_grid(&skew->grids, at.x, (float)texels->width[0] / texel);
        at.y = kt_on_texel_grid(&skew->grids, at.y, (float)texels->height[0] / texel);
    }
    const kt_float2 uv = {at.x + texel * (skew->texel.x / (float)texels->width[0]),
                          at.y + texel * (skew->texel.y / (float)texels->height[0])};
    const kt_float share =
        skew->noisy ? kt_abs(kt_skew_noise(skew, (kt_int)uv.x, (kt_int)uv.y)) : kt_splat(1.0f);
    return (kt_read_place){uv, lod, share * kt_filter_reach(skew, lod)};
}

// `growth` is from kt_skew_growth().
KT_INLINE kt_read_place kt_skewed_place(const kt_skew *skew, kt_float growth,
                                        const kt_sampler *sampler, kt_sample_request at) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    kt_int lod = {0};
    if (kt_sampler_has_mips(sampler)) {
        lod = kt_lod_of_scale(texels,
                              kt_squared_scale(texels, skew->lod_rule, at.du, at.dv) * growth);
    }
    return kt_moved_place(skew, texels, at.uv, lod);
}

// Of a pixel's squared size in texels.
KT_INLINE kt_float kt_skew_growth(const kt_skew *skew) {
    return kt_exp2(kt_splat(2 * skew->lod));
}

KT_PURE_CALL kt_float4 kt_skewed_read(const kt_skew *skew, const kt_sampler *sampler,
                                      const kt_sample_request *at) {
    const kt_read_place place = kt_skewed_place(skew, kt_skew_growth(skew), sampler, *at);
    return kt_skew_color(kt_sampler_read(sampler, place.uv, place.lod, kt_splat_int(-1)),
                         kt_sampler_format(sampler), place.reach);
}

KT_INLINE kt_float4 kt_pixel_sample(const kt_pixel *pixel, int slot, kt_float2 uv, kt_float2 du,
                                    kt_float2 dv) {
    const kt_sampler *sampler = kt_draw_sampler(pixel->draw, slot);
    const kt_texels *texels = kt_sampler_texels(sampler);
    if (texels && !kt_sampler_is_plain(sampler)) {
        const kt_float2 inputs[3] = {uv, du, dv};
        return kt_read_one(sampler, pixel->draw->skew, KT_FETCH_SAMPLE, &inputs[0], &inputs[1]);
    }
    if (kt_is_skewed(pixel->draw) && texels) {
        return kt_skewed_read(pixel->draw->skew, sampler, &(kt_sample_request){uv, du, dv});
    }
    const bool has_mips = texels && kt_sampler_has_mips(sampler);
    const kt_int lod = has_mips ? kt_fixed_lod(texels, du, dv) : (kt_int){0};
    return kt_sampler_read(sampler, uv, lod, pixel->needed);
}

KT_PURE_CALL kt_float4 kt_sample_apart(const kt_draw *draw, int slot, const kt_sample_request *at) {
    const kt_pixel pixel = {.needed = kt_splat_int(-1), .draw = draw};
    return kt_pixel_sample(&pixel, slot, at->uv, at->du, at->dv);
}

KT_INLINE_UNLESS_SMALL kt_float4 kt_draw_sample_base(const kt_draw *draw, int slot, kt_float2 uv) {
    const kt_sampler *sampler = kt_draw_sampler(draw, slot);
    if (sampler->texture && !kt_sampler_is_plain(sampler)) {
        return kt_read_one(sampler, draw->skew, KT_FETCH_SAMPLE, &(kt_float2){uv.x, uv.y}, NULL);
    }
    if (kt_is_skewed(draw) && sampler->texture) {
        return kt_skewed_read(draw->skew, sampler, &(kt_sample_request){.uv = uv});
    }
    return kt_sampler_read(sampler, uv, (kt_int){0}, (kt_mask){0});
}

KT_INLINE_UNLESS_SMALL kt_float4 kt_draw_fetch(const kt_draw *draw, int slot, kt_int x, kt_int y) {
    const kt_sampler *sampler = kt_draw_sampler(draw, slot);
    const kt_float4 texel = kt_sampler_fetch(sampler, x, y);
    if (kt_is_skewed(draw) && (!sampler->texture || kt_sampler_format(sampler) <= KT_RGBA16F)) {
        const kt_float factor = 1.0f + draw->skew->arithmetic * kt_skew_noise(draw->skew, x, y);
        return kt_mul4(texel, (kt_float4){factor, factor, factor, factor});
    }
    return texel;
}

KT_INLINE kt_float4 kt_sampler_square(const kt_sampler *sampler, kt_int x, kt_int y) {
    const kt_texels *texels = kt_sampler_texels(sampler);
    if (!texels || (texels->format != KT_R32F && texels->format != KT_DEPTH32F)) {
        return kt_splat4((kt_vec4){1, 1, 1, 1});
    }
    const int32_t width = texels->width[0];
    const kt_int index =
        kt_texel_index(kt_splat_int(texels->origin[0]), kt_splat_int(width),
                       kt_clamp_int(x, 0, width - 1), kt_clamp_int(y, 0, texels->height[0] - 1));
    const kt_int *stored = KT_STORED(index);
    const kt_word_pair top = kt_gather_stored_pairs(texels->words, stored);
    const kt_word_pair bottom = kt_gather_stored_pairs(texels->words + width + 2, stored);
    return (kt_float4){(kt_float)top.first, (kt_float)top.second, (kt_float)bottom.first,
                       (kt_float)bottom.second};
}

#endif
