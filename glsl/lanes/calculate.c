// Arithmetic outside chains, exact or as a GPU may do it.
#include "machine.h"

typedef void calculator(kt_float *out, source x, source y, source z, size_t count);

#define CALCULATOR(name, ...)                                                                      \
    static void calculate_##name(kt_float *out, source x, source y, source z, size_t count) {      \
        for (size_t index = 0; index < count; index++) {                                           \
            out[index] = do_##name(vector_of(x, index), vector_of(y, index), vector_of(z, index)); \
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

// The noise depends on the value alone, so equal results stay equal. A sum or product with a
// short mantissa is taken to be exact. Dropping bits also makes mediump a half float.
static kt_float skewed(const kt_skew *skew, const kt_glsl_step *step, kt_float x) {
    const bool grows = step->code == KT_GLSL_EXP || step->code == KT_GLSL_EXP2;
    const kt_float power = kt_abs(kt_to_float((INT(x) >> 23 & 255) - 127));
    const float coarse = step->relaxed && skew->dropped_bits ? 8192.0f : 0.0f;
    const kt_float ulps = allowed[step->code].ulps + coarse + power * (grows ? 2.0f : 0.0f);
    const kt_float last_place = (kt_float)(INT(x) & 0x7F800000) * 0x1p-23f;
    const kt_float noise = kt_skew_noise(skew, INT(x), kt_splat_int((int32_t)step->code));
    const kt_float reach = ulps * last_place + allowed[step->code].absolute;
    const kt_mask is_exact = step->code <= KT_GLSL_MUL ? (INT(x) & 255) == 0 : (kt_mask){0};
    return pick(kt_is_finite(x) & ~is_exact, x + (skew->arithmetic < 0 ? -noise : noise) * reach,
                x);
}

void kt_glsl_calculate(const machine *m, const kt_glsl_step *step) {
    kt_float *out = m->memory + step->out;
    calculators[step->code](out, source_at(m, step->in[0]), source_at(m, step->in[1]),
                            source_at(m, step->in[2]), m->count);
    if (m->skew && allowed[step->code].ulps + allowed[step->code].absolute > 0) {
        for (uint32_t index = 0; index < m->count; index++) {
            out[index] = skewed(m->skew, step, out[index]);
        }
    }
}
