// Arithmetic outside chains, exact or as a GPU may do it.
#include "machine.h"

typedef void calculator(kt_float *out, source x, source y, source z, size_t count);

// A sine is one long chain of steps. In two loops, more vectors' chains overlap.
KT_INLINE void calculate_sines(kt_float *out, source x, uint32_t quarter_turns, size_t count) {
    kt_angle angles[KT_GLSL_LONGEST_ROW];
    for (size_t index = 0; index < count; index++) {
        angles[index] = kt_angle_of(kt_vector_of(x, index));
    }
    for (size_t index = 0; index < count; index++) {
        out[index] = kt_sine_of(angles[index], quarter_turns);
    }
}

#define CALCULATOR(name, ...)                                                                      \
    static void calculate_##name(kt_float *out, source x, source y, source z, size_t count) {      \
        if (KT_GLSL_##name == KT_GLSL_SIN || KT_GLSL_##name == KT_GLSL_COS) {                      \
            calculate_sines(out, x, KT_GLSL_##name == KT_GLSL_COS, count);                         \
            return;                                                                                \
        }                                                                                          \
        for (size_t index = 0; index < count; index++) {                                           \
            out[index] =                                                                           \
                do_##name(kt_vector_of(x, index), kt_vector_of(y, index), kt_vector_of(z, index)); \
        }                                                                                          \
    }
KT_GLSL_ARITHMETIC(CALCULATOR)

#define CALCULATOR_NAME(name, ...) calculate_##name,
static calculator *const calculators[] = {KT_GLSL_ARITHMETIC(CALCULATOR_NAME)};

#if defined(KT_PORTABLE)
uint32_t kt_glsl_evaluate(kt_glsl_code code, const uint32_t operands[3]) {
    const kt_float in[3] = {all_lanes(operands[0]), all_lanes(operands[1]), all_lanes(operands[2])};
    kt_float out;
    calculators[code](&out, (source){&in[0], 0}, (source){&in[1], 0}, (source){&in[2], 0}, 1);
    return UINT(out)[0];
}
#endif

// The error that GLSL allows: in units of the last place, and as a plain number.
static const struct {
    float ulps, absolute;
} allowed[KT_GLSL_ARITHMETIC_COUNT] = {
    [KT_GLSL_ADD] = {1, 0},        [KT_GLSL_SUB] = {1, 0},         [KT_GLSL_MUL] = {1, 0},
    [KT_GLSL_DIV] = {2.5f, 0},     [KT_GLSL_SQRT] = {4.5f, 0},     [KT_GLSL_SIN] = {0, 0x1p-11f},
    [KT_GLSL_COS] = {0, 0x1p-11f}, [KT_GLSL_ASIN] = {4096, 0},     [KT_GLSL_ACOS] = {4096, 0},
    [KT_GLSL_ATAN] = {4096, 0},    [KT_GLSL_EXP] = {3, 0},         [KT_GLSL_EXP2] = {3, 0},
    [KT_GLSL_LOG] = {3, 0x1p-21f}, [KT_GLSL_LOG2] = {3, 0x1p-21f},
};

enum { HALF_SHIFT = 13 }; // the bits of a float's mantissa that a half float lacks

static kt_float overflowed(kt_float x) {
    return pick(kt_abs(x) >= 65520.0f, x * __builtin_inff(), x);
}

static kt_float as_half(kt_float x) {
    const kt_uint rounded = (UINT(x) + (1U << (HALF_SHIFT - 1))) >> HALF_SHIFT << HALF_SHIFT;
    return pick(kt_abs(x) < 0x1p100f, (kt_float)rounded, x);
}

// Of a sum or product. One with a short mantissa is taken to be exact, and one of whole numbers is
// for as long as it fits, which the permutations of simplex noise rely on. Nor does adding 0 or
// multiplying by a power of two round, which a depth pre-pass with an idle offset relies on.
static kt_mask is_exact(kt_glsl_code code, const kt_float in[2], kt_float result, bool is_half) {
    const int32_t low_bits = is_half ? (1 << HALF_SHIFT) - 1 : 255;
    const int32_t rounding_bits = code == KT_GLSL_MUL ? 0x007FFFFF : 0x7FFFFFFF;
    return ((INT(result) & low_bits) == 0) | ((INT(in[0]) & rounding_bits) == 0) |
           ((INT(in[1]) & rounding_bits) == 0) |
           ((kt_floor(in[0]) == in[0]) & (kt_floor(in[1]) == in[1]) &
            (kt_abs(result) < (is_half ? 0x1p11f : 0x1p24f)));
}

// The noise depends on the value alone, so equal results stay equal.
static kt_float skewed(const kt_skew *skew, kt_glsl_code code, bool is_half, kt_float x) {
    const bool grows = code == KT_GLSL_EXP || code == KT_GLSL_EXP2;
    const kt_float power = kt_abs(kt_to_float((INT(x) >> 23 & 255) - 127));
    const float most = is_half && allowed[code].ulps > 2.5f ? 2.5f : allowed[code].ulps;
    const kt_float ulps = most + power * (grows && !is_half ? 2.0f : 0.0f);
    const kt_float last_place = (kt_float)(INT(x) & 0x7F800000) * (is_half ? 0x1p-10f : 0x1p-23f);
    const kt_float noise = kt_skew_noise(skew, INT(x), kt_splat_int((int32_t)code));
    const kt_float reach = ulps * last_place + allowed[code].absolute * (is_half ? 4.0f : 1.0f);
    return pick(kt_is_finite(x), x + (skew->arithmetic < 0 ? -noise : noise) * reach, x);
}

// A skew that drops bits also makes mediump a half float.
void kt_glsl_calculate(const machine *m, const kt_glsl_step *step) {
    kt_float *out = m->memory + step->out;
    const kt_glsl_code code = step->code;
    const source x = source_at(m, step->in[0]), y = source_at(m, step->in[1]);
    const bool is_half = m->skew && m->skew->dropped_bits && step->relaxed && code <= KT_GLSL_LOG2;
    const bool errs = m->skew && allowed[code].ulps + allowed[code].absolute > 0;
    if (!is_half && !errs) {
        calculators[code](out, x, y, source_at(m, step->in[2]), m->count);
        return;
    }
    for (uint32_t index = 0; index < m->count; index++) {
        kt_float in[2] = {kt_vector_of(x, index), kt_vector_of(y, index)}, result;
        for (int operand = 0; is_half && operand < 2; operand++) {
            in[operand] = as_half(in[operand]);
        }
        calculators[code](&result, (source){in, 0}, (source){in + 1, 0}, (source){in, 0}, 1);
        if (is_half) {
            // Shaders write huge constants for "far away", where an infinity would do as well.
            const kt_mask was_large = (kt_abs(in[0]) > 65504.0f) | (kt_abs(in[1]) > 65504.0f);
            result = pick(was_large, result, overflowed(result));
        }
        const kt_mask stays =
            code <= KT_GLSL_MUL ? is_exact(code, in, result, is_half) : (kt_mask){0};
        out[index] = errs ? pick(stays, result, skewed(m->skew, code, is_half, result)) : result;
    }
}
