// Each of these but the misdeclared has a scalar twin in oracle/twins.c.
#include "probes.h"

#include <karat/shader.h>

typedef kt_surface_uniforms uniforms;

static const kt_uniform fields[] = {KT_UNIFORM(uniforms, color),
                                    KT_UNIFORM(uniforms, alpha_cutoff)};
#define NAMED(text) .name = (text), .uniforms = KT_LAYOUT(uniforms, fields)

typedef struct varyings {
    kt_float2 uv;
    kt_float4 color;
} varyings;

KT_INLINE void pass_on(const kt_vertex *in, const uniforms *u, varyings *out) {
    (void)u;
    KT_TAP(in, "position", in->position);
    *out = (varyings){kt_xy(in->uv), in->color};
}

KT_INLINE kt_float4 color_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)px;
    return kt_mul4(kt_splat4(u->color), in->color);
}

KT_SHADER(probe_color, uniforms, varyings, pass_on, color_pixel, KT_DERIVES_NOTHING,
          NAMED("color"));

KT_INLINE kt_float4 warped_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)u;
    const kt_float2 uv = {in->uv.x + in->uv.y * in->color.x, in->uv.y * 3.0f};
    kt_float4 color = kt_sample(px, 1, uv);
    color.y += kt_ddx(px, uv.x);
    color.z += kt_ddy(px, uv.x);
    return color;
}

KT_INLINE kt_float4 warped_cutout_pixel(kt_pixel *px, const uniforms *u, const varyings *in) {
    kt_discard(px, in->color.w < u->alpha_cutoff);
    return warped_pixel(px, u, in);
}

KT_SHADER(probe_warped, uniforms, varyings, pass_on, warped_pixel, KT_DERIVES_ANYTHING,
          NAMED("warped"));
KT_SHADER(probe_warped_cutout, uniforms, varyings, pass_on, warped_cutout_pixel,
          KT_DERIVES_ANYTHING, NAMED("warped cutout"));

KT_INLINE kt_float4 displaced_position(const kt_vertex *in, const uniforms *u) {
    (void)u;
    kt_float4 position = kt_transform(in->transform, in->position);
    position.x += (in->color.y - 0.5f) * position.w;
    return position;
}

KT_INLINE kt_float4 placed_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)u;
    const kt_float4 front = kt_fetch(px, 0, kt_to_int(px->x) - 3, kt_to_int(px->y) - 2);
    const kt_float4 back = kt_sample_base(px, 1, in->uv);
    const kt_mask side = px->front_facing;
    return (kt_float4){kt_select(side, front.x, back.x), kt_select(side, front.y, back.y),
                       kt_select(side, front.z, back.z), kt_select(side, front.w, back.w)};
}

KT_DISPLACING_SHADER(probe_displaced, displaced_position, uniforms, varyings, pass_on, placed_pixel,
                     KT_DERIVES_NOTHING, NAMED("displaced"));

typedef struct wide_varyings {
    kt_float4 attributes[KT_ATTRIBUTE_COUNT];
} wide_varyings;

KT_INLINE void wide_vertex(const kt_vertex *in, const uniforms *u, wide_varyings *out) {
    (void)u;
    memcpy(out->attributes, in->attributes, sizeof out->attributes);
}

KT_INLINE kt_float4 wide_pixel(const kt_pixel *px, const uniforms *u, const wide_varyings *in) {
    (void)u;
    kt_float4 sum = {0};
    for (int n = 0; n < KT_ATTRIBUTE_COUNT; n++) {
        const kt_float4 term = in->attributes[n];
        sum = (kt_float4){sum.x * 0.5f + term.x * 0.25f, sum.y * 0.5f + term.y * 0.25f,
                          sum.z * 0.5f + term.z * 0.25f, sum.w * 0.5f + term.w * 0.25f};
    }
    const kt_float2 slope = kt_input_derivatives(px, &in->attributes[KT_COLOR].x);
    sum.x += slope.x;
    sum.y += slope.y;
    return sum;
}

KT_SHADER(probe_wide, uniforms, wide_varyings, wide_vertex, wide_pixel,
          KT_DERIVES_INPUTS(KT_MAX_VARYINGS), NAMED("wide"));

KT_INLINE kt_float4 slope_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)u;
    const kt_float2 slope = kt_input_derivatives(px, &in->uv.y);
    return (kt_float4){slope.x, slope.y, slope.x, slope.y};
}

KT_SHADER(probe_declares_nothing, uniforms, varyings, pass_on, slope_pixel, KT_DERIVES_NOTHING,
          NAMED("declares nothing"));
KT_SHADER(probe_declares_too_few, uniforms, varyings, pass_on, slope_pixel, KT_DERIVES_INPUTS(1),
          NAMED("declares too few"));

KT_INLINE kt_float4 slope_cutout_pixel(kt_pixel *px, const uniforms *u, const varyings *in) {
    const kt_float4 slope = slope_pixel(px, u, in);
    kt_discard(px, slope.x > 1.0f);
    return slope;
}

KT_SHADER(probe_declares_nothing_cutout, uniforms, varyings, pass_on, slope_cutout_pixel,
          KT_DERIVES_NOTHING, NAMED("declares nothing, and discards"));
