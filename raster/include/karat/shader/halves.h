// Half floats, as textures store them and as GLSL packs them.
#ifndef KARAT_SHADER_HALVES_H
#define KARAT_SHADER_HALVES_H

#include "functions.h"

// A NaN's sign and payload depend on the CPU.
KT_INLINE kt_uint kt_float_bits(kt_float value) {
    return (kt_uint)kt_select_int(kt_is_nan(value), kt_splat_int(0x7FC00000), (kt_int)value);
}

// Scaling moves the exponent, and turns a small half into a normal float.
KT_INLINE kt_float kt_half_to_float(kt_int half) {
#ifdef KT_HALF_INSTRUCTIONS
    return kt_widen_halves(half);
#else
    const kt_int size = (half & 0x7FFF) << 13;
    const kt_int bits =
        kt_select_int(size >= 0x7C00 << 13, size | 0x7F800000, (kt_int)((kt_float)size * 0x1p112f));
    return (kt_float)((kt_uint)bits | ((kt_uint)half & 0x8000) << 16);
#endif
}

// The nearest float with a half's exponent, so many bits of fraction, and no sign.
KT_INLINE kt_int kt_small_float(kt_float size, int fraction) {
    const int dropped = 23 - fraction;
    const kt_float limited = kt_min(size, 65536.0f);
    const kt_int bits = (kt_int)limited;
    const kt_int normal =
        (bits - (112 << 23) + ((1 << dropped) / 2 - 1) + (bits >> dropped & 1)) >> dropped;
    const kt_int denormal = kt_round_in_range(kt_min(size, 1.0f) * (float)(1 << (14 + fraction)));
    return kt_select_int(limited < 0x1p-14f, denormal, normal);
}

KT_INLINE kt_uint kt_float_to_half(kt_float value) {
#ifdef KT_HALF_INSTRUCTIONS
    return kt_narrow_floats((kt_float)kt_float_bits(value));
#else
    const kt_int sign = (kt_int)((kt_uint)value >> 16) & 0x8000;
    return (kt_uint)kt_select_int(kt_is_nan(value), kt_splat_int(0x7E00),
                                  kt_small_float(kt_abs(value), 10) | sign);
#endif
}

#endif
