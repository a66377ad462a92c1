// The operators and built-in functions, one number at a time.
#include "elementary.h"
#include "tree.h"

#include <math.h>

static float least(float a, float b) {
    return isnan(b) || a < b ? a : b;
}

static float most(float a, float b) {
    return isnan(b) || a > b ? a : b;
}

static float clamp(float x, float low, float high) {
    return least(most(x, low), high);
}

static float sign(float x) {
    return x > 0 ? 1.0f : x < 0 ? -1.0f : 0.0f;
}

static int32_t to_int(float x) {
    return isnan(x) ? 0 : (int32_t)clamp(x, -0x1p31f, 0x1p31f - 128);
}

static uint32_t to_uint(float x) {
    return x >= 0x1p31f ? (uint32_t)least(x, 0x1p32f - 256) : (uint32_t)to_int(x);
}

static uint32_t quotient(int64_t a, int64_t b) {
    return b == 0 ? UINT32_MAX : (uint32_t)(a / b);
}

static uint32_t shifted_down(int32_t a, uint32_t count) {
    return (uint32_t)(int64_t)floor(ldexp(a, -(int)(count & 31)));
}

static float whole_power(float x, int n) {
    return n == 1  ? x
           : n % 2 ? whole_power(x, n - 1) * x
                   : whole_power(x, n / 2) * whole_power(x, n / 2);
}

static float smoothstep(float from, float to, float x) {
    const float ratio = (x - from) / (to - from), t = ratio > 1 ? 1 : ratio > 0 ? ratio : 0;
    return t * t * (3 - 2 * t);
}

static float hyperbolic_tangent(float x) {
    const float e = naive_exp(2 * clamp(x, -10, 10));
    return isnan(x) ? x : (e - 1) / (e + 1);
}

static uint32_t to_half(float x) {
    if (isnan(x)) {
        return 0x7E00;
    }
    const float size = least(fabsf(x), 65536);
    const int exponent = size < 0x1p-14f ? -14 : ilogbf(size);
    const uint32_t steps = (uint32_t)rintf(ldexpf(size, 10 - exponent));
    return (signbit(x) ? 0x8000U : 0) | (((uint32_t)(exponent + 14) << 10) + steps);
}

static float from_half(uint32_t half) {
    const int exponent = (int)(half >> 10 & 31);
    const float steps = (float)(half & 1023);
    const float size = exponent == 31  ? (steps > 0 ? NAN : INFINITY)
                       : exponent == 0 ? ldexpf(steps, -24)
                                       : ldexpf(1024 + steps, exponent - 25);
    return half & 0x8000 ? -size : size;
}

static uint32_t to_normalized(float x, float low, float scale) {
    return (uint32_t)(int32_t)rintf(clamp(x, low, 1) * scale) & 0xFFFF;
}

// X(name, format, signatures, the result's field, its value). The operands are a, b and c.
#define COMPONENTWISE(X)                                                                        \
    X(add, "($ + $)", "FFF FFf FfF MMM MMf", f, a.f + b.f)                                      \
    X(subtract, "($ - $)", "FFF FFf FfF MMM MfM", f, a.f - b.f)                                 \
    X(multiply, "($ * $)", "FFF FFf FfF MMf MfM", f, a.f *b.f)                                  \
    X(divide, "($ / $)", "FFF FFf FfF MMM MfM", f, a.f / b.f)                                   \
    X(divide_matrix, "($ / $)", "MMf", f, a.f *(1 / b.f))                                       \
    X(negate, "-($)", "FF MM", f, -a.f)                                                         \
    X(int_add, "($ + $)", "III IIi UUU UuU", u, a.u + b.u)                                      \
    X(int_subtract, "($ - $)", "III IiI UUU UUu", u, a.u - b.u)                                 \
    X(int_multiply, "($ * $)", "III IIi UUU", u, a.u *b.u)                                      \
    X(int_divide, "($ / $)", "III IIi", u, quotient(a.i, b.i))                                  \
    X(uint_divide, "($ / $)", "UUU UuU", u, quotient(a.u, b.u))                                 \
    X(int_rest, "($ % $)", "III IIi", u, a.u - quotient(a.i, b.i) * b.u)                        \
    X(uint_rest, "($ % $)", "UUU UUu", u, a.u - quotient(a.u, b.u) * b.u)                       \
    X(int_negate, "-($)", "II UU", u, 0 - a.u)                                                  \
    X(bit_and, "($ & $)", "III UUU UUu", u, a.u &b.u)                                           \
    X(bit_or, "($ | $)", "III IIi UUU", u, a.u | b.u)                                           \
    X(bit_xor, "($ ^ $)", "III UUU UuU", u, a.u ^ b.u)                                          \
    X(bit_not, "(~$)", "II UU", u, ~a.u)                                                        \
    X(shift_up, "($ << $)", "III IIu UUI UUu", u, a.u << (b.u & 31))                            \
    X(int_shift_down, "($ >> $)", "IIU IIi", u, shifted_down(a.i, b.u))                         \
    X(uint_shift_down, "($ >> $)", "UUU UUi", u, a.u >> (b.u & 31))                             \
    X(invert, "(!$)", "bb", u, !a.u)                                                            \
    X(invert_each, "not($)", "CC", u, !a.u)                                                     \
    X(differ, "($ ^^ $)", "bbb", u, a.u != b.u)                                                 \
    X(less, "($ < $)", "bff bff bff", u, a.f < b.f)                                             \
    X(at_most, "($ <= $)", "bff bff", u, a.f <= b.f)                                            \
    X(greater, "($ > $)", "bff bff bff", u, a.f > b.f)                                          \
    X(at_least, "($ >= $)", "bff bff", u, a.f >= b.f)                                           \
    X(int_less, "($ < $)", "bii", u, a.i < b.i)                                                 \
    X(int_at_most, "($ <= $)", "bii", u, a.i <= b.i)                                            \
    X(int_greater, "($ > $)", "bii", u, a.i > b.i)                                              \
    X(int_at_least, "($ >= $)", "bii", u, a.i >= b.i)                                           \
    X(uint_less, "($ < $)", "buu", u, a.u < b.u)                                                \
    X(uint_at_most, "($ <= $)", "buu", u, a.u <= b.u)                                           \
    X(uint_greater, "($ > $)", "buu", u, a.u > b.u)                                             \
    X(uint_at_least, "($ >= $)", "buu", u, a.u >= b.u)                                          \
    X(each_less, "lessThan($, $)", "CFF", u, a.f < b.f)                                         \
    X(each_at_least, "greaterThanEqual($, $)", "CFF", u, a.f >= b.f)                            \
    X(each_at_most, "lessThanEqual($, $)", "CII", u, a.i <= b.i)                                \
    X(each_greater, "greaterThan($, $)", "CUU", u, a.u > b.u)                                   \
    X(each_equal, "equal($, $)", "CII CUU CBB", u, a.u == b.u)                                  \
    X(each_unequal, "notEqual($, $)", "CFF", u, a.f != b.f)                                     \
    X(is_nan, "isnan($)", "BF", i, isnan(a.f) != 0)                                             \
    X(is_infinite, "isinf($)", "BF", i, isinf(a.f) != 0)                                        \
    X(same_bits, "#($)", "IU UI IB UB Ff Ii", u, a.u)                                           \
    X(int_of_float, "#($)", "IF IF IF", i, to_int(a.f))                                         \
    X(uint_of_float, "#($)", "UF", u, to_uint(a.f))                                             \
    X(float_of_int, "#($)", "FI FB", f, (float)a.i)                                             \
    X(float_of_uint, "#($)", "FU", f, (float)a.u)                                               \
    X(bool_of_float, "#($)", "BF", u, a.f != 0)                                                 \
    X(bool_of_int, "#($)", "BI BU", u, a.u != 0)                                                \
    X(uint_bits, "floatBitsToUint($)", "UF", u, isnan(a.f) ? 0x7FC00000 : a.u)                  \
    X(int_bits, "floatBitsToInt($)", "IF", u, isnan(a.f) ? 0x7FC00000 : a.u)                    \
    X(of_uint_bits, "uintBitsToFloat($)", "FU", u, a.u)                                         \
    X(of_int_bits, "intBitsToFloat($)", "FI", u, a.u)                                           \
    X(absolute, "abs($)", "FF", f, fabsf(a.f))                                                  \
    X(int_absolute, "abs($)", "II", u, a.i < 0 ? 0 - a.u : a.u)                                 \
    X(signum, "sign($)", "FF", f, sign(a.f))                                                    \
    X(int_signum, "sign($)", "II", i, (a.i > 0) - (a.i < 0))                                    \
    X(down, "floor($)", "FF", f, floorf(a.f))                                                   \
    X(up, "ceil($)", "FF", f, ceilf(a.f))                                                       \
    X(inwards, "trunc($)", "FF", f, truncf(a.f))                                                \
    X(nearest, "round($)", "FF", f, rintf(a.f))                                                 \
    X(nearest_even, "roundEven($)", "FF", f, rintf(a.f))                                        \
    X(fraction, "fract($)", "FF", f, a.f - floorf(a.f))                                         \
    X(modulo, "mod($, $)", "FFF FFf", f, a.f - b.f * floorf(a.f / b.f))                         \
    X(minimum, "min($, $)", "FFF FFf", f, least(a.f, b.f))                                      \
    X(maximum, "max($, $)", "FFF FFf", f, most(a.f, b.f))                                       \
    X(clamped, "clamp($, $, $)", "FFFF FFff", f, clamp(a.f, b.f, c.f))                          \
    X(int_minimum, "min($, $)", "III", i, a.i < b.i ? a.i : b.i)                                \
    X(int_maximum, "max($, $)", "IIi", i, a.i > b.i ? a.i : b.i)                                \
    X(uint_minimum, "min($, $)", "UUu", u, a.u < b.u ? a.u : b.u)                               \
    X(uint_maximum, "max($, $)", "UUU", u, a.u > b.u ? a.u : b.u)                               \
    X(int_clamped, "clamp($, $, $)", "IIii", i, int_minimum(int_maximum(a, b, c), c, c).i)      \
    X(uint_clamped, "clamp($, $, $)", "UUUU", u, uint_minimum(uint_maximum(a, b, c), c, c).u)   \
    X(mixed, "mix($, $, $)", "FFFF FFFf", f, a.f + (b.f - a.f) * c.f)                           \
    X(picked, "mix($, $, $)", "FFFB", u, c.u ? b.u : a.u)                                       \
    X(stepped, "step($, $)", "FFF FfF", f, b.f < a.f ? 0 : 1)                                   \
    X(smoothed, "smoothstep($, $, $)", "FFFF FffF", f, smoothstep(a.f, b.f, c.f))               \
    X(radians, "radians($)", "FF", f, a.f * 0.017453292f)                                       \
    X(degrees, "degrees($)", "FF", f, a.f * 57.295776f)                                         \
    X(root, "sqrt($)", "FF", f, sqrtf(a.f))                                                     \
    X(inverse_root, "inversesqrt($)", "FF", f, 1 / sqrtf(a.f))                                  \
    X(sine, "sin($)", "FF FF", f, naive_sin(a.f))                                               \
    X(cosine, "cos($)", "FF", f, naive_cos(a.f))                                                \
    X(tangent, "tan($)", "FF", f, naive_sin(a.f) / naive_cos(a.f))                              \
    X(arc_sine, "asin($)", "FF", f, naive_atan2(a.f, sqrtf((1 - a.f) * (1 + a.f))))             \
    X(arc_cosine, "acos($)", "FF", f, naive_atan2(sqrtf((1 - a.f) * (1 + a.f)), a.f))           \
    X(arc_tangent, "atan($)", "FF", f, naive_atan2(a.f, 1))                                     \
    X(angle, "atan($, $)", "FFF", f, naive_atan2(a.f, b.f))                                     \
    X(exponential, "exp($)", "FF", f, naive_exp(a.f))                                           \
    X(power_of_two, "exp2($)", "FF", f, naive_exp2(a.f))                                        \
    X(logarithm, "log($)", "FF", f, naive_log(a.f))                                             \
    X(binary_logarithm, "log2($)", "FF", f, naive_log2(a.f))                                    \
    X(power, "pow($, $)", "FFX", f, naive_exp2(b.f *naive_log2(a.f)))                           \
    X(ninth_power, "pow($, #(9))", "FF", f, naive_exp2(9 * naive_log2(a.f)))                    \
    X(sixth_power, "pow($, #(6))", "FF", f, whole_power(a.f, 6))                                \
    X(fifth_power, "pow($, #(5))", "FF", f, whole_power(a.f, 5))                                \
    X(hyper_sine, "sinh($)", "FF", f, (naive_exp(a.f) - naive_exp(-a.f)) * 0.5f)                \
    X(hyper_cosine, "cosh($)", "FF", f, (naive_exp(a.f) + naive_exp(-a.f)) * 0.5f)              \
    X(hyper_tangent, "tanh($)", "FF", f, hyperbolic_tangent(a.f))                               \
    X(area_sine, "asinh($)", "FF", f, sign(a.f) * naive_log(fabsf(a.f) + sqrtf(a.f * a.f + 1))) \
    X(area_cosine, "acosh($)", "FF", f, naive_log(a.f + sqrtf(a.f * a.f - 1)))                  \
    X(area_tangent, "atanh($)", "FF", f, naive_log((1 + a.f) / (1 - a.f)) * 0.5f)               \
    X(each_product, "matrixCompMult($, $)", "MMM", f, a.f *b.f)

#define DEFINE_EACH(name, format, signatures, field, ...) \
    static word name(word a, word b, word c) {            \
        (void)b, (void)c;                                 \
        return (word){.field = (__VA_ARGS__)};            \
    }
COMPONENTWISE(DEFINE_EACH)

// --- Whole vectors and matrices ------------------------------------------------------------------

static uint32_t rows_of(const value *v) {
    return v->type->element && v->type->element->count ? v->type->element->count : v->type->size;
}

static float element(const value *m, uint32_t column, uint32_t row) {
    return m->at[column * rows_of(m) + row].f;
}

static float sum_of_products(const word *a, uint32_t stride, const word *b, uint32_t count) {
    float sum = a[0].f * b[0].f;
    for (uint32_t i = 1; i < count; i++) {
        sum = sum + a[i * stride].f * b[i].f;
    }
    return sum;
}

static float dot(const value *a, const value *b) {
    return sum_of_products(a->at, 1, b->at, a->type->size);
}

static float length(value v) {
    return v.type->size == 1 ? fabsf(v.at[0].f) : sqrtf(dot(&v, &v));
}

static value difference(value a, const value *b) {
    for (uint32_t i = 0; i < a.type->size; i++) {
        a.at[i].f -= b->at[i].f;
    }
    return a;
}

static float refracted(const value *in, uint32_t i) {
    const float e = in[2].at[0].f, d = dot(&in[1], &in[0]), k = 1 - e * e * (1 - d * d);
    return k < 0 ? 0 : e * in[0].at[i].f - (e * d + sqrtf(most(k, 0))) * in[1].at[i].f;
}

static value without(const value *m, uint32_t column, uint32_t row) {
    const uint32_t side = rows_of(m);
    value rest = {type_of('f', side - 1, side - 1), {{0}}};
    for (uint32_t i = 0, count = 0; i < side * side; i++) {
        if (i / side != column && i % side != row) {
            rest.at[count++] = m->at[i];
        }
    }
    return rest;
}

static float determinant(value m) {
    float sum = m.at[0].f;
    for (uint32_t column = 0; m.type->size > 1 && column < rows_of(&m); column++) {
        const float term = element(&m, column, 0) * determinant(without(&m, column, 0));
        sum = column == 0 ? term : column % 2 ? sum - term : sum + term;
    }
    return sum;
}

static float inverted(const value *m, uint32_t column, uint32_t row) {
    const float size = determinant(without(m, row, column)) * (1 / determinant(*m));
    return (column + row) % 2 ? -size : size;
}

static bool are_equal(const type *t, const word *a, const word *b) {
    for (uint32_t index = 0; index < t->count; index++) {
        uint32_t at = 0;
        const type *part = part_of(t, index, &at);
        if (!are_equal(part, a + at, b + at)) {
            return false;
        }
    }
    return t->count || (t->base == 'f' ? a->f == b->f : a->u == b->u);
}

static uint32_t count_true(const value *v) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < v->type->size; i++) {
        count += v->at[i].u;
    }
    return count;
}

#define A(index) in[0].at[index].f
#define B(index) in[1].at[index].f
#define HALF (in[0].at[0].u >> 16 * i & 0xFFFF)

// The same, where `i` counts the result's numbers, which lie in a `column` and a `row`.
#define WHOLE(X)                                                                            \
    X(dot_product, "dot($, $)", "fFF fFF", f, dot(&in[0], &in[1]))                          \
    X(size, "length($)", "fF", f, length(in[0]))                                            \
    X(distance, "distance($, $)", "fFF", f, length(difference(in[0], &in[1])))              \
    X(normalized, "normalize($)", "FF", f, A(i) * (1 / length(in[0])))                      \
    X(cross, "cross($, $)", "333", f,                                                       \
      A((i + 1) % 3) * B((i + 2) % 3) - A((i + 2) % 3) * B((i + 1) % 3))                    \
    X(facing, "faceforward($, $, $)", "FFFF", f, dot(&in[2], &in[1]) < 0 ? A(i) : -A(i))    \
    X(reflection, "reflect($, $)", "FFF", f, A(i) - (2 * dot(&in[1], &in[0])) * B(i))       \
    X(refraction, "refract($, $, $)", "FFFf", f, refracted(in, i))                          \
    X(product, "($ * $)", "VMW MLR", f,                                                     \
      sum_of_products(&in[0].at[row], rows_of(&in[0]), &in[1].at[column * rows_of(&in[1])], \
                      rows_of(&in[1])))                                                     \
    X(row_product, "($ * $)", "VWT VVQ", f,                                                 \
      sum_of_products(in[0].at, 1, &in[1].at[i * in[0].type->size], in[0].type->size))      \
    X(outer_product, "outerProduct($, $)", "MVW", f, A(row) * B(column))                    \
    X(transposed, "transpose($)", "MT", f, element(&in[0], row, column))                    \
    X(volume, "determinant($)", "fQ", f, determinant(in[0]))                                \
    X(inverse, "inverse($)", "QQ", f, inverted(&in[0], column, row))                        \
    X(diagonal, "#($)", "Mf", f, column == row ? A(0) : 0)                                  \
    X(resized, "#($)", "ML MR MT", f,                                                       \
      column < in[0].type->count && row < rows_of(&in[0]) ? element(&in[0], column, row)    \
                                                          : (float)(column == row))         \
    X(equal, "($ == $)", "bAA bii bFF", u, are_equal(in[0].type, in[0].at, in[1].at))       \
    X(unequal, "($ != $)", "bAA bii bFF", u, !are_equal(in[0].type, in[0].at, in[1].at))    \
    X(any, "any($)", "bC", u, count_true(&in[0]) > 0)                                       \
    X(all, "all($)", "bC", u, count_true(&in[0]) == in[0].type->size)                       \
    X(pack_half, "packHalf2x16($)", "u2", u, to_half(A(0)) | to_half(A(1)) << 16)           \
    X(pack_unorm, "packUnorm2x16($)", "u2", u,                                              \
      to_normalized(A(0), 0, 65535) | to_normalized(A(1), 0, 65535) << 16)                  \
    X(pack_snorm, "packSnorm2x16($)", "u2", u,                                              \
      to_normalized(A(0), -1, 32767) | to_normalized(A(1), -1, 32767) << 16)                \
    X(unpack_half, "unpackHalf2x16($)", "2u", f, from_half(HALF))                           \
    X(unpack_unorm, "unpackUnorm2x16($)", "2u", f, (float)HALF / 65535)                     \
    X(unpack_snorm, "unpackSnorm2x16($)", "2u", f, most((float)(int16_t)HALF / 32767, -1))

#define DEFINE_WHOLE(name, format, signatures, field, ...)                    \
    static void name(value *out, const value *in) {                           \
        for (uint32_t i = 0; i < out->type->size; i++) {                      \
            const uint32_t column = i / rows_of(out), row = i % rows_of(out); \
            (void)column, (void)row;                                          \
            out->at[i].field = (__VA_ARGS__);                                 \
        }                                                                     \
    }
WHOLE(DEFINE_WHOLE)

#define LIST_EACH(name, format, signatures, ...) {format, signatures, name, NULL},
#define LIST_WHOLE(name, format, signatures, ...) {format, signatures, NULL, name},
const builtin builtins[] = {COMPONENTWISE(LIST_EACH) WHOLE(LIST_WHOLE)};
const uint32_t builtin_count = sizeof builtins / sizeof *builtins;
