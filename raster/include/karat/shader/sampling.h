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
    KT_REPORT_FETCH(site, KT_FETCH_SAMPLE, slot, uv, du, dv, result);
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
#define kt_sample_input(pixel, slot, uv) kt_sample_input_at(KT_HERE(pixel), pixel, slot, uv)

KT_INLINE kt_float4 kt_sample_input_at(kt_site site, const kt_pixel *pixel, int slot,
                                       const kt_float2 *uv) {
    const kt_float2 du = kt_input_derivatives(pixel, &uv->x),
                    dv = kt_input_derivatives(pixel, &uv->y);
    const kt_float4 result = kt_batch_has_read(pixel, slot, uv)
                                 ? kt_batch_read(pixel)
                                 : kt_pixel_sample(pixel, slot, *uv, du, dv);
    KT_REPORT_FETCH(site, KT_FETCH_SAMPLE, slot, *uv, du, dv, result);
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
#define kt_fetch_square(stage, slot, x, y) kt_square_at(KT_HERE(stage), (stage)->draw, slot, x, y)

KT_INLINE kt_float4 kt_square_at(kt_site site, const kt_draw *draw, int slot, kt_int x, kt_int y) {
    const kt_float4 result = kt_sampler_square(&draw->samplers[slot], x, y);
    KT_REPORT_FETCH(site, KT_FETCH_SQUARE, slot, {kt_to_float(x), kt_to_float(y)},
                    .result = result);
    return result;
}

#endif
