// Shadows from a map of reversed depth: one comparison, or four blended by position.
#ifndef KT_SHADERS_PCF_H
#define KT_SHADERS_PCF_H

#include "shadow_taps.h"

// `depth` is reversed: larger is nearer the light.
KT_INLINE kt_float hard_shadow(const kt_pixel *px, const kt_shadow *map, shadow_taps at,
                               kt_float depth) {
    const kt_float stored = kt_fetch(px, KT_SLOT_DEPTH_SHADOWS, at.x, at.y).x;
    KT_TAP(px, "hard.stored", stored);
    const kt_float lit = kt_one_if(stored - map->bias < depth);
    KT_TAP(px, "hard.lit", lit);
    return lit;
}

// Compares first and blends after: a filtered depth belongs to no surface.
KT_INLINE kt_float pcf_shadow(const kt_pixel *px, const kt_shadow *map, shadow_taps at,
                              kt_float depth) {
    const kt_float4 stored = kt_fetch_square(px, KT_SLOT_DEPTH_SHADOWS, at.x, at.y);
    const kt_float4 lit = {
        kt_one_if(stored.x - map->bias < depth), kt_one_if(stored.y - map->bias < depth),
        kt_one_if(stored.z - map->bias < depth), kt_one_if(stored.w - map->bias < depth)};
    const kt_float share = kt_comparison_share(px->draw, blend_taps(at, lit));
    KT_TAP(px, "pcf.stored", stored);
    KT_TAP(px, "pcf.lit", lit);
    KT_TAP(px, "pcf.weights", tap_weights(at));
    KT_TAP(px, "pcf.share", share);
    return share;
}

#endif
