// Elementary functions built from +, -, * and /, because libm's results vary between machines.
// docs/shaders.md states their error bounds.
#ifndef KARAT_SHADER_FUNCTIONS_H
#define KARAT_SHADER_FUNCTIONS_H

#include "taps.h"

// NaN gives 0.
KT_INLINE kt_float kt_sat(kt_float x) {
    return kt_clamp(x, 0.0f, 1.0f);
}

KT_INLINE kt_float kt_fract(kt_float x) {
    return x - kt_floor(x);
}

KT_INLINE kt_mask kt_is_finite(kt_float x) {
    return kt_abs(x) <= FLT_MAX;
}

KT_INLINE kt_mask kt_is_nan(kt_float x) {
    return ~(kt_abs(x) <= __builtin_inff());
}

// 1 where the mask is set, and 0 elsewhere.
KT_INLINE kt_float kt_one_if(kt_mask mask) {
    return (kt_float)(mask & (kt_int)kt_splat(1.0f));
}

// Towards zero. It saturates, and NaN gives the lowest value.
KT_INLINE kt_int kt_to_int(kt_float x) {
    return kt_truncate_in_range(kt_clamp(x, -0x1p31f, 0x1.fffffep30f));
}

// Terms from the constant up.
#define KT_POLYNOMIAL(x, ...) \
    kt_horner(x, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

KT_INLINE kt_float kt_horner(kt_float x, const float *terms, size_t count) {
    kt_float sum = kt_splat(terms[count - 1]);
#pragma GCC unroll 8
    for (size_t term = count - 1; term > 0; term--) {
        sum = terms[term - 1] + x * sum;
    }
    return sum;
}

// For x from -126 to 128.
KT_INLINE kt_float kt_exp2_in_range(kt_float x) {
    const kt_int whole = kt_round_in_range(x);
    const kt_float power =
        KT_POLYNOMIAL(x - kt_to_float(whole), 1.0f, 0.693147188f, 0.240226508f, 0.0555035711f,
                      0.00961808256f, 0.00133908634f, 0.000154531629f);
    return (kt_float)((kt_uint)power + ((kt_uint)whole << 23));
}

// 0 below -126.
KT_INLINE kt_float kt_exp2(kt_float x) {
    return kt_select(x >= -126.0f, kt_exp2_in_range(kt_clamp(x, -126.0f, 128.0f)), kt_max(0.0f, x));
}

// Of a positive, normal x, less a whole number.
KT_INLINE kt_float kt_log2_of_normal(kt_float x, kt_int less) {
    // Splitting at sqrt(1/2) keeps the series short, and the result accurate near 1.
    const kt_int exponent = (kt_int)((kt_uint)x - 0x3F3504F3) >> 23;
    const kt_float mantissa = (kt_float)((kt_uint)x - ((kt_uint)exponent << 23));
    const kt_float s = (mantissa - 1.0f) / (mantissa + 1.0f);
    const kt_float series =
        s * KT_POLYNOMIAL(s * s, 2.88539008f, 0.961798839f, 0.576715117f, 0.43171958f);
    return kt_to_float(exponent - less) + series;
}

KT_INLINE kt_float kt_log2(kt_float x) {
    const kt_mask zero = x == 0.0f, normal = (kt_int)((kt_uint)x + 0x800000) > 0xFFFFFF;
    if (!KT_IS_SMALL && __builtin_expect(kt_mask_bits(zero | normal) == KT_ALL_LANES, true)) {
        return kt_select(zero, -__builtin_inff(), kt_log2_of_normal(x, (kt_int){0}));
    }
    const kt_mask denormal = x < FLT_MIN;
    const kt_float ordinary = kt_log2_of_normal(kt_select(denormal, x * 0x1p23f, x), denormal & 23);
    // An infinity or a NaN stays, and all bits set are a NaN.
    const kt_int unless_zero = (kt_int)kt_select(x <= FLT_MAX, ordinary, x) | (x < 0.0f);
    return kt_select(zero, -__builtin_inff(), (kt_float)unless_zero);
}

KT_INLINE kt_float kt_exp(kt_float x) {
    return kt_exp2(x * 1.44269504f);
}

KT_INLINE kt_float kt_log(kt_float x) {
    return kt_log2(x) * 0.693147181f;
}

// As on a GPU, a negative base gives NaN.
KT_INLINE kt_float kt_pow(kt_float base, kt_float exponent) {
    KT_TAP_IF(kt_any(base < 0.0f), &kt_running, "pow.negative", (kt_float2){base, exponent});
    return kt_exp2(exponent * kt_log2(base));
}

// So many quarter turns, and a rest of at most an eighth.
typedef struct kt_angle {
    kt_float rest;
    kt_uint quarters;
} kt_angle;

KT_INLINE kt_angle kt_angle_of(kt_float x) {
    const kt_float turns = kt_round(x * 0.636619772f);
    // pi/2 in three parts, the first two short enough for exact products.
    const kt_float rest = x - turns * 0x1.92p0f - turns * 0x1.fb4p-12f - turns * 0x1.4442d2p-24f;
    // In this order the limits let through the NaN that an infinite x has become.
    return (kt_angle){kt_min(1.0f, kt_max(-1.0f, rest)), (kt_uint)kt_truncate_or_lowest(turns)};
}

// Of the angle after so many more quarter turns.
KT_INLINE kt_float kt_sine_of(kt_angle angle, uint32_t more) {
    const kt_uint quadrant = angle.quarters + more;
    // Taylor's series for the cosine has the same shape as that for the sine.
    const kt_float r2 = angle.rest * angle.rest;
    const kt_float first = kt_select_odd(quadrant, kt_splat(1.0f), angle.rest);
    kt_float sum = r2 * kt_by_parity(quadrant, 1.0f / 362880, 1.0f / 40320);
    sum = r2 * (kt_by_parity(quadrant, -1.0f / 5040, -1.0f / 720) + sum);
    sum = r2 * (kt_by_parity(quadrant, 1.0f / 120, 1.0f / 24) + sum);
    sum = first + first * r2 * (kt_by_parity(quadrant, -1.0f / 6, -0.5f) + sum);
    return (kt_float)((kt_uint)sum ^ (quadrant & 2) << 30);
}

// In radians.
KT_INLINE kt_float kt_sin(kt_float x) {
    return kt_sine_of(kt_angle_of(x), 0);
}

KT_INLINE kt_float kt_cos(kt_float x) {
    return kt_sine_of(kt_angle_of(x), 1);
}

// From linear light to the sRGB curve, as sRGB targets do it.
KT_INLINE kt_float kt_srgb_encode(kt_float linear) {
    const kt_float x = kt_sat(linear);
    const kt_float curve =
        KT_POLYNOMIAL(kt_sqrt(kt_sqrt(x)), -0.0597390114f, 0.141958263f, 1.35457265f, -0.825280017f,
                      0.621002284f, -0.294247637f, 0.0617343075f);
    return kt_select(x <= 0.0031308f, x * 12.92f, curve);
}

// The integer that a unorm channel stores; `scale` is 255 or 65535.
KT_INLINE kt_uint kt_to_unorm(kt_float x, float scale) {
    return (kt_uint)kt_truncate_in_range(kt_sat(x) * scale + 0.5f);
}

#endif
