// What glslang calls in place of libm, as it works out constant expressions. See build.mk.
#include "../code/code.h"

#include <string.h>

static double apply(kt_glsl_code code, double x, double y) {
    const float numbers[3] = {(float)x, (float)y, 0};
    uint32_t operands[3];
    memcpy(operands, numbers, sizeof operands);
    const uint32_t bits = kt_glsl_evaluate(code, operands);
    float result;
    memcpy(&result, &bits, sizeof result);
    return (double)result;
}

static double power(double x, double y) {
    for (int whole = 2; whole <= 8; whole++) {
        if ((float)y == (float)whole) {
            const double most = power(x, whole % 2 ? whole - 1 : whole >> 1);
            return apply(KT_GLSL_MUL, most, whole % 2 ? x : most);
        }
    }
    return (float)y == 1 ? x
                         : apply(KT_GLSL_EXP2, apply(KT_GLSL_MUL, y, apply(KT_GLSL_LOG2, x, 0)), 0);
}

#define FOLD(name, parameters, result)      \
    double kt_glsl_fold_##name parameters;  \
    double kt_glsl_fold_##name parameters { \
        return result;                      \
    }

// clang-format off
FOLD(sin, (double x), apply(KT_GLSL_SIN, x, 0))
FOLD(cos, (double x), apply(KT_GLSL_COS, x, 0))
FOLD(tan, (double x), apply(KT_GLSL_DIV, kt_glsl_fold_sin(x), kt_glsl_fold_cos(x)))
FOLD(asin, (double x), apply(KT_GLSL_ASIN, x, 0))
FOLD(acos, (double x), apply(KT_GLSL_ACOS, x, 0))
FOLD(atan, (double x), apply(KT_GLSL_ATAN, x, 1))
FOLD(atan2, (double y, double x), apply(KT_GLSL_ATAN, y, x))
FOLD(exp, (double x), apply(KT_GLSL_EXP, x, 0))
FOLD(exp2, (double x), apply(KT_GLSL_EXP2, x, 0))
FOLD(log, (double x), apply(KT_GLSL_LOG, x, 0))
FOLD(log2, (double x), apply(KT_GLSL_LOG2, x, 0))
FOLD(pow, (double x, double y), power(x, y))
// clang-format on
