// Exponential shadow maps. Depths are averaged as exp(c z), but kept as z so that none overflows.
#ifndef KT_SHADERS_ESM_H
#define KT_SHADERS_ESM_H

#include "shadow_taps.h"

// The exponent for powers of 2.
KT_INLINE float esm_rate(float exponent) {
    return exponent * 1.44269504f;
}

// 2^x for x <= 0. It stops short of denormal numbers, which are slow.
KT_INLINE kt_float esm_decay(kt_float x) {
    return kt_exp2_in_range(kt_clamp(x, -80.0f, 128.0f));
}

// `depth` is linear: smaller is nearer the light.
KT_INLINE kt_float esm_shadow(const kt_pixel *px, const kt_shadow *map, shadow_taps at,
                              kt_float depth) {
    // A texel without weight must not set the scale of the others.
    kt_float4 z = kt_fetch_square(px, KT_SLOT_ESM_SHADOWS, at.x, at.y);
    z.y = kt_select(at.a > 0.0f, z.y, z.x);
    z.z = kt_select(at.b > 0.0f, z.z, z.x);
    z.w = kt_select((at.a > 0.0f) & (at.b > 0.0f), z.w, z.x);
    KT_TAP(px, "esm.stored", z);

    // Most blocks are wholly in front of their texels, or so far behind that no light is left.
    const float rate = esm_rate(map->exponent), darkening = rate * map->over_darkening;
    const kt_float farthest = kt_max(kt_max(z.x, z.y), kt_max(z.z, z.w));
    const kt_mask lit = kt_min(kt_min(z.x, z.y), kt_min(z.z, z.w)) >= depth;
    const kt_mask decided = lit | (darkening * (farthest - depth) < -24.0f);
    KT_TAP(px, "esm.sharpness", kt_splat(map->exponent));
    KT_TAP(px, "esm.over_darkening", kt_splat(map->over_darkening));
    if (!kt_any_needed(px, ~decided)) {
        KT_TAP(px, "esm.share", kt_one_if(lit));
        return kt_one_if(lit);
    }
    const kt_float4 powers = {
        esm_decay(rate * (z.x - farthest)), esm_decay(rate * (z.y - farthest)),
        esm_decay(rate * (z.z - farthest)), esm_decay(rate * (z.w - farthest))};
    const kt_float lead = (farthest - depth) + kt_log2(blend_taps(at, powers)) / rate;
    KT_TAP(px, "esm.filtered", depth + lead);
    KT_TAP(px, "esm.exponent", map->exponent * map->over_darkening * lead);
    const kt_float share =
        kt_select(decided, kt_one_if(lit), esm_decay(kt_min(darkening * lead, 0.0f)));
    KT_TAP(px, "esm.share", share);
    return share;
}

#endif
