// A surface's colour and normal, which every pass that draws it must agree on.
#ifndef KT_SHADERS_SURFACE_COLOR_H
#define KT_SHADERS_SURFACE_COLOR_H

#include <karat/shader.h>

// `uv` is the address of a varying.
KT_INLINE kt_float4 surface_color(const kt_pixel *px, kt_vec4 tint, kt_float4 vertex_color,
                                  const kt_float2 *uv, bool wants_alpha) {
    kt_float4 color = kt_splat4(tint);
    if (kt_has_attribute(px, KT_COLOR)) {
        color = kt_mul4(color, vertex_color);
    }
    if (px->draw->samplers[KT_SLOT_COLOR].texture) {
        const kt_float4 texel = kt_sample_input_at(KT_HERE(px), px, KT_SLOT_COLOR, uv, wants_alpha);
        KT_TAP(px, "surface.texture", texel);
        color = kt_mul4(color, texel);
    }
    KT_TAP(px, "surface.color", color);
    return color;
}

// Back faces are lit from their own side.
KT_INLINE kt_float3 surface_normal(const kt_pixel *px, kt_float3 interpolated) {
    const kt_float side = kt_select(px->front_facing, 1.0f, -1.0f);
    const kt_float3 normal = kt_scale3(interpolated, side / kt_length3(interpolated));
    KT_TAP(px, "surface.normal", normal);
    return normal;
}

#endif
