// The one definition of each arithmetic operation. Values are bits, in a kt_float.
#ifndef KT_GLSL_LANES_OPERATIONS_H
#define KT_GLSL_LANES_OPERATIONS_H

#include <karat/shader.h>
#include <karat/shader/halves.h>
#include <karat/shader/more_functions.h>

#define INT(x) ((kt_int)(x))
#define UINT(x) ((kt_uint)(x))

// Unlike kt_select(), it does no arithmetic, which could change the bits of an integer.
KT_INLINE kt_float pick(kt_mask lanes, kt_float yes, kt_float no) {
    return (kt_float)kt_select_int(lanes, INT(yes), INT(no));
}

KT_INLINE kt_float all_lanes(uint32_t bits) {
    return (kt_float)(bits + (kt_uint){0});
}

KT_INLINE kt_mask is_number(kt_float x) {
    return x == x; // NOLINT(misc-redundant-expression)
}

KT_INLINE kt_uint quotient(kt_uint x, kt_uint y) {
    const kt_uint by_zero = UINT(y == 0);
    return x / (y | by_zero) | by_zero;
}

KT_INLINE kt_uint signed_quotient(kt_int x, kt_int y) {
    const kt_uint x_sign = UINT(x >> 31), y_sign = UINT(y >> 31), sign = x_sign ^ y_sign;
    const kt_uint size = quotient((UINT(x) ^ x_sign) - x_sign, (UINT(y) ^ y_sign) - y_sign);
    return ((size ^ sign) - sign) | UINT(y == 0);
}

KT_INLINE kt_int to_int(kt_float x) {
    return kt_to_int(x) & is_number(x);
}

KT_INLINE kt_int to_uint(kt_float x) {
    return kt_select_int(x >= 0x1p31f, INT(UINT(to_int(x * 0.5f)) << 1), to_int(x));
}

#define OPERATION(name, ...)                                           \
    KT_INLINE kt_float do_##name(kt_float x, kt_float y, kt_float z) { \
        (void)y, (void)z;                                              \
        return (kt_float)(__VA_ARGS__);                                \
    }

// clang-format off
OPERATION(ADD, x + y)
OPERATION(SUB, x - y)
OPERATION(MUL, x * y)
OPERATION(DIV, x / y)
OPERATION(MIN, pick(is_number(y), kt_lanes_min(x, y), x))
OPERATION(MAX, pick(is_number(y), kt_lanes_max(x, y), x))
OPERATION(AT_MOST, kt_lanes_min(x, y))
OPERATION(AT_LEAST, kt_lanes_max(x, y))
OPERATION(NEGATE, -x)
OPERATION(ABS, kt_abs(x))
OPERATION(SIGN, kt_lanes_sign(x))
OPERATION(FLOOR, kt_floor(x))
OPERATION(CEIL, kt_lanes_ceil(x))
OPERATION(TRUNC, kt_lanes_trunc(x))
OPERATION(ROUND, kt_round(x))
OPERATION(FRACT, kt_fract(x))
OPERATION(SQRT, kt_sqrt(x))
OPERATION(SIN, kt_sin(x))
OPERATION(COS, kt_cos(x))
OPERATION(ASIN, kt_lanes_asin(x))
OPERATION(ACOS, kt_lanes_acos(x))
OPERATION(ATAN, kt_lanes_atan2(x, y))
OPERATION(EXP, kt_exp(x))
OPERATION(EXP2, kt_exp2(x))
OPERATION(LOG, kt_log(x))
OPERATION(LOG2, kt_log2(x))
OPERATION(LESS, x < y)
OPERATION(LESS_EQUAL, x <= y)
OPERATION(EQUAL, x == y)
OPERATION(AND, INT(x) & INT(y))
OPERATION(AND_NOT, INT(x) & ~INT(y))
OPERATION(OR, INT(x) | INT(y))
OPERATION(XOR, INT(x) ^ INT(y))
OPERATION(SELECT, pick(INT(x), y, z))
OPERATION(COPY, x)
OPERATION(INT_ADD, UINT(x) + UINT(y))
OPERATION(INT_SUB, UINT(x) - UINT(y))
OPERATION(INT_MUL, UINT(x) * UINT(y))
OPERATION(INT_DIV, signed_quotient(INT(x), INT(y)))
OPERATION(UINT_DIV, quotient(UINT(x), UINT(y)))
OPERATION(SHIFT_LEFT, UINT(x) << (UINT(y) & 31))
OPERATION(INT_SHIFT_RIGHT, INT(x) >> (INT(y) & 31))
OPERATION(UINT_SHIFT_RIGHT, UINT(x) >> (UINT(y) & 31))
OPERATION(INT_LESS, INT(x) < INT(y))
OPERATION(UINT_LESS, UINT(x) < UINT(y))
OPERATION(INT_EQUAL, INT(x) == INT(y))
OPERATION(CLAMP_INDEX, kt_min_int(kt_max_int(INT(x), (kt_int){0}), INT(y)))
OPERATION(TO_INT, to_int(x))
OPERATION(TO_UINT, to_uint(x))
OPERATION(FROM_INT, kt_to_float(INT(x)))
OPERATION(FROM_UINT, kt_to_float(INT(UINT(x) >> 16)) * 65536.0f + kt_to_float(INT(x) & 0xFFFF))
OPERATION(TO_BITS, pick(is_number(x), x, all_lanes(0x7FC00000)))
OPERATION(TO_HALF, kt_float_to_half(x))
OPERATION(FROM_HALF, kt_half_to_float(INT(x)))
// clang-format on

#endif
