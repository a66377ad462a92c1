// The errors of a draw's kt_skew that shaders and the pipeline share.
#ifndef KARAT_SHADER_SKEW_H
#define KARAT_SHADER_SKEW_H

#include "functions.h"
#include "texels.h"

// The small library has no code for skews.
#define kt_skews(skew) (!KT_IS_SMALL && __builtin_expect((skew) != NULL, 0))
#define kt_is_skewed(draw) kt_skews((draw)->skew)

// From -1 to 1, and always the same for the same keys.
KT_INLINE kt_float kt_skew_noise(const kt_skew *skew, kt_int first, kt_int second) {
    kt_uint bits = ((kt_uint)first + skew->seed * 0x632BE5ABU) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15 ^ (kt_uint)second) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return kt_to_float((kt_int)bits) * 0x1p-31f;
}

// Rounding gives the last half level of a reach.
KT_INLINE kt_float kt_before_rounding(kt_float reach) {
    return reach - kt_clamp(reach, -0.5f, 0.5f);
}

// A value that is exactly one of the format's levels has nothing to round, and stays.
KT_INLINE kt_float kt_skew_unorm(kt_float value, kt_float reach, float scale) {
    const kt_float level = kt_sat(value) * scale;
    const kt_mask exact = kt_abs(level - kt_to_float(kt_round_in_range(level))) < scale * 0x1p-22f;
    const kt_int moved =
        kt_round_in_range(kt_clamp(level + kt_before_rounding(reach), 0.0f, scale));
    return kt_select(exact | (reach == 0.0f), value, kt_to_float(moved) * (1.0f / scale));
}

// The sRGB curve's slope goes with the power 7/12 of light, for which 9/16 stands in.
KT_INLINE kt_float kt_skew_srgb(kt_float light, kt_float reach) {
    const kt_float root = kt_sqrt(kt_sat(light));
    const kt_float slope = kt_max(2.275f * root * kt_sqrt(kt_sqrt(kt_sqrt(root))), 1 / 12.92f);
    return kt_sat(light + kt_before_rounding(reach) * slope * (1.0f / 255));
}

// Takes a colour to the furthest level of its format that lies within `reach`. Floats have none.
KT_INLINE kt_float4 kt_skew_color(kt_float4 c, kt_format format, kt_float reach) {
    const float scale = kt_format_scale(format);
    if (format == KT_SRGBA8) {
        return (kt_float4){kt_skew_srgb(c.x, reach), kt_skew_srgb(c.y, reach),
                           kt_skew_srgb(c.z, reach), kt_skew_unorm(c.w, reach, 255)};
    }
    return scale == 1.0f
               ? c
               : (kt_float4){kt_skew_unorm(c.x, reach, scale), kt_skew_unorm(c.y, reach, scale),
                             kt_skew_unorm(c.z, reach, scale), kt_skew_unorm(c.w, reach, scale)};
}

// A trilinear filter rounds three times, and a bilinear one twice. `lod` is in 256ths.
KT_INLINE kt_float kt_filter_reach(const kt_skew *skew, kt_int lod) {
    return skew->filter * kt_select((lod & 255) != 0, 1.0f, 2.0f / 3);
}

// For a shader that blends four depth comparisons where its GLSL twin uses a shadow sampler.
KT_INLINE kt_float2 kt_comparison_weights(const kt_draw *draw, kt_float2 weights) {
    if (kt_is_skewed(draw)) {
        return (kt_float2){kt_sat(weights.x + draw->skew->comparison.x),
                           kt_sat(weights.y + draw->skew->comparison.y)};
    }
    return weights;
}

// The same for the result, since a sampler may round each of the four texels' weights.
KT_INLINE kt_float kt_skewed_share(const kt_skew *skew, kt_float share) {
    if (kt_skews(skew)) {
        const kt_mask mixed = (share > 0.0f) & (share < 1.0f);
        return kt_select(mixed, kt_sat(share + skew->compared), share);
    }
    return share;
}

KT_INLINE kt_float kt_comparison_share(const kt_draw *draw, kt_float share) {
    return kt_skewed_share(draw->skew, share);
}

#endif
