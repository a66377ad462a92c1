// Reading textures. `slot` picks one of the draw's samplers. These are macros, so that a trace can
// name the caller's line.
#ifndef KARAT_SHADER_SAMPLING_H
#define KARAT_SHADER_SAMPLING_H

#include "batch_reads.h"

// GLSL's textureGrad: (pixel, slot, uv, du, dv), with the derivatives (ddx, ddy) of u and of v.
#define kt_sample_with_derivatives(pixel, ...) kt_sample_at(KT_HERE(pixel), pixel, __VA_ARGS__)

KT_INLINE kt_float4 kt_sample_at(kt_site site, const kt_pixel *pixel, int slot, kt_float2 uv,
                                 kt_float2 du, kt_float2 dv) {
    const kt_float4 result = kt_pixel_sample(pixel, slot, uv, du, dv);
    KT_REPORT_FETCH(site, KT_FETCH_SAMPLE, slot, uv, du, dv, result, .has_derivatives = true);
    return result;
}

// GLSL's texture(): (pixel, slot, uv). Needs KT_DERIVES_ANYTHING.
#define kt_sample(pixel, ...) kt_sample_value_at(KT_HERE(pixel), pixel, __VA_ARGS__)

KT_INLINE kt_float4 kt_sample_value_at(kt_site site, const kt_pixel *pixel, int slot,
                                       kt_float2 uv) {
    return kt_sample_at(site, pixel, slot, uv, kt_derivatives(pixel, uv.x),
                        kt_derivatives(pixel, uv.y));
}

// The same, at a varying: kt_sample_input(pixel, 0, &in->uv). KT_DERIVES_INPUTS is enough.
#define kt_sample_input(pixel, slot, uv) kt_sample_input_at(KT_HERE(pixel), pixel, slot, uv, true)

// Without `wants_alpha`, it is faster, and gives any alpha.
KT_INLINE kt_float4 kt_sample_input_at(kt_site site, const kt_pixel *pixel, int slot,
                                       const kt_float2 *uv, bool wants_alpha) {
    wants_alpha |= site.taps != NULL;
    const kt_float2 du = kt_input_derivatives(pixel, &uv->x),
                    dv = kt_input_derivatives(pixel, &uv->y);
    const kt_batch_read *read = kt_find_batch_read(pixel, slot, uv, wants_alpha);
    kt_float4 result;
    if (read && pixel->wants_color) {
        result = (kt_float4){read->channels[0][pixel->block], read->channels[1][pixel->block],
                             read->channels[2][pixel->block],
                             read->channels[2 + wants_alpha][pixel->block]};
    } else if (read && wants_alpha) {
        // The compiler drops this call if the discard looks only at alpha.
        const kt_float4 own = kt_sample_apart(pixel->draw, slot, &(kt_sample_request){*uv, du, dv});
        result = (kt_float4){own.x, own.y, own.z, read->channels[3][pixel->block]};
    } else {
        result = kt_sample_apart(pixel->draw, slot, &(kt_sample_request){*uv, du, dv});
    }
    KT_REPORT_FETCH(site, KT_FETCH_SAMPLE, slot, *uv, du, dv, result, .has_derivatives = true);
    return result;
}

// The rest need no derivatives, so `stage` is a kt_pixel or a kt_vertex.

// Filters level 0: (stage, slot, uv).
#define kt_sample_base(stage, ...) kt_sample_base_at(KT_HERE(stage), (stage)->draw, __VA_ARGS__)

KT_INLINE kt_float4 kt_sample_base_at(kt_site site, const kt_draw *draw, int slot, kt_float2 uv) {
    const kt_float4 result = kt_draw_sample_base(draw, slot, uv);
    KT_REPORT_FETCH(site, KT_FETCH_SAMPLE, slot, uv, .result = result);
    return result;
}

// GLSL's texelFetch.
#define kt_fetch(stage, slot, x, y) kt_fetch_at(KT_HERE(stage), (stage)->draw, slot, x, y)

KT_INLINE kt_float4 kt_fetch_at(kt_site site, const kt_draw *draw, int slot, kt_int x, kt_int y) {
    const kt_float4 result = kt_draw_fetch(draw, slot, x, y);
    KT_REPORT_FETCH(site, KT_FETCH_TEXEL, slot, {kt_to_float(x), kt_to_float(y)}, .result = result);
    return result;
}

// The texels (x, y), (x + 1, y), (x, y + 1) and (x + 1, y + 1) of a KT_R32F or KT_DEPTH32F
// texture. The first is clamped to the texture, and the others wrap around. Others read as 1.
// It ignores the sampler's extras.
#define kt_fetch_square(stage, slot, x, y) kt_square_at(KT_HERE(stage), (stage)->draw, slot, x, y)

KT_INLINE kt_float4 kt_square_at(kt_site site, const kt_draw *draw, int slot, kt_int x, kt_int y) {
    const kt_float4 result = kt_sampler_square(kt_draw_sampler(draw, slot), x, y);
    KT_REPORT_FETCH(site, KT_FETCH_SQUARE, slot, {kt_to_float(x), kt_to_float(y)},
                    .result = result);
    return result;
}

// Any read: (stage, const kt_read *). The more vectors it has, the more cache misses overlap.
#define kt_read_texture(stage, ...) kt_read_texture_at(KT_HERE(stage), (stage)->draw, __VA_ARGS__)

KT_INLINE void kt_read_texture_at(kt_site site, const kt_draw *draw, const kt_read *read) {
    KT_REPORT_FETCH(site, read->kind, read->slot, .read = read);
    const kt_sampler *sampler = kt_draw_sampler(draw, read->slot);
    if (sampler->texture) {
        kt_call_reader(sampler, draw->skew, read);
        return;
    }
    for (int channel = 0; channel < 4; channel++) {
        for (uint32_t index = 0; read->result[channel] && index < read->count; index++) {
            read->result[channel][index] = kt_splat(1.0f);
        }
    }
}

typedef struct kt_level_size {
    kt_int width, height, layers;
} kt_level_size;

// GLSL's textureSize. The level is clamped to those that exist. No texture has the size 1.
KT_INLINE kt_level_size kt_texture_size(const kt_draw *draw, int slot, kt_int level) {
    const kt_sampler *sampler = kt_draw_sampler(draw, slot);
    const kt_texels *texels = kt_sampler_texels(sampler);
    if (!texels) {
        return (kt_level_size){kt_splat_int(1), kt_splat_int(1), kt_splat_int(1)};
    }
    level = kt_clamp_int(level, 0, kt_level_count(sampler) - 1) + kt_first_level(sampler);
    return (kt_level_size){kt_lookup(texels->width, level), kt_lookup(texels->height, level),
                           kt_lookup(texels->layers, level)};
}

#endif
