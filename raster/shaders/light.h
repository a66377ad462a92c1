// The share of a light's colour that falls on a surface, before shadows.
#ifndef KT_SHADERS_LIGHT_H
#define KT_SHADERS_LIGHT_H

#include <karat/shader.h>

KT_INLINE kt_float light_falloff(const kt_light *light, kt_float distance, kt_float squared) {
    const kt_float way = distance / light->radius;
    if (light->inverse_square) {
        return kt_sat(1.0f - (way * way) * (way * way)) / kt_max(squared, 0x1p-60f);
    }
    const kt_float left = kt_sat(1.0f - way);
    return left * left;
}

// `normal` has unit length. The result is never NaN.
KT_INLINE kt_float light_strength(const kt_pixel *px, const kt_light *light, kt_float3 position,
                                  kt_float3 normal) {
    if (light->kind == KT_DIRECTIONAL_LIGHT) {
        return kt_max(-kt_dot3(normal, kt_splat3(light->direction)), 0.0f);
    }
    const kt_float3 to_light = kt_sub3(kt_splat3(light->position), position);
    const kt_float squared = kt_dot3(to_light, to_light);
    const kt_mask in_range = squared < light->radius * light->radius;
    if (!kt_any_needed(px, in_range)) {
        return (kt_float){0};
    }
    const kt_float distance = kt_sqrt(squared);
    kt_float strength =
        kt_sat(kt_dot3(normal, to_light) / distance) * light_falloff(light, distance, squared);
    KT_TAP(px, "light.distance", distance);
    if (light->kind == KT_SPOT_LIGHT) {
        const kt_float cosine = -kt_dot3(to_light, kt_splat3(light->direction)) / distance;
        const kt_float ramp = kt_sat((cosine - light->cone_cosine) * light->cone_scale);
        const kt_float cone = light->inverse_square ? ramp * ramp : ramp;
        KT_TAP(px, "light.cone", cone);
        strength *= cone;
    }
    return kt_select(in_range, strength, 0.0f);
}

#endif
