// GLSL's built-in functions, as docs/glsl-rules.md defines them.
//
// C leaves the order of a call's arguments open, so the order of the IR may differ between
// compilers. No result depends on it.
#include "walk.h"

#include <string.h>

#define ADD(x, y) OP2(ADD, x, y)
#define SUB(x, y) OP2(SUB, x, y)
#define MUL(x, y) OP2(MUL, x, y)
#define DIV(x, y) OP2(DIV, x, y)
#define ONE FLOAT(1.0f)

// --- For each component --------------------------------------------------------------------------

typedef ref formula(builder *b, ref x, ref y, ref z);

#define FORMULA(name, ...)                             \
    static ref name(builder *b, ref x, ref y, ref z) { \
        (void)y, (void)z;                              \
        return __VA_ARGS__;                            \
    }

static ref limit(builder *b, ref x, float low, float high) {
    return OP2(MIN, OP2(MAX, x, FLOAT(low)), FLOAT(high));
}

// clang-format off
FORMULA(radians, MUL(x, FLOAT(3.14159265f / 180)))
FORMULA(degrees, MUL(x, FLOAT(180 / 3.14159265f)))
FORMULA(tangent, DIV(OP1(SIN, x), OP1(COS, x)))
FORMULA(arc_tangent, OP2(ATAN, x, ONE))
FORMULA(inverse_root, DIV(ONE, OP1(SQRT, x)))
FORMULA(hyperbolic_sine, MUL(SUB(OP1(EXP, x), OP1(EXP, OP1(NEGATE, x))), FLOAT(0.5f)))
FORMULA(hyperbolic_cosine, MUL(ADD(OP1(EXP, x), OP1(EXP, OP1(NEGATE, x))), FLOAT(0.5f)))
FORMULA(area_sine, MUL(OP1(SIGN, x), OP1(LOG, ADD(OP1(ABS, x), OP1(SQRT, ADD(MUL(x, x), ONE))))))
FORMULA(area_cosine, OP1(LOG, ADD(x, OP1(SQRT, SUB(MUL(x, x), ONE)))))
FORMULA(area_tangent, MUL(OP1(LOG, DIV(ADD(ONE, x), SUB(ONE, x))), FLOAT(0.5f)))
FORMULA(mix, ADD(x, MUL(SUB(y, x), z)))
FORMULA(step, OP2(AND_NOT, ONE, OP2(LESS, y, x)))
FORMULA(multiply_add, ADD(MUL(x, y), z))
FORMULA(int_min, SELECT(OP2(INT_LESS, x, y), x, y))
FORMULA(int_max, SELECT(OP2(INT_LESS, y, x), x, y))
FORMULA(uint_min, SELECT(OP2(UINT_LESS, x, y), x, y))
FORMULA(uint_max, SELECT(OP2(UINT_LESS, y, x), x, y))
FORMULA(int_clamp, int_min(b, int_max(b, x, y, z), z, z))
FORMULA(uint_clamp, uint_min(b, uint_max(b, x, y, z), z, z))
FORMULA(int_abs, int_max(b, x, OP2(INT_SUB, ZERO, x), z))
FORMULA(int_sign, OP2(INT_SUB, OP2(INT_LESS, x, ZERO), OP2(INT_LESS, ZERO, x)))
// clang-format on

static ref hyperbolic_tangent(builder *b, ref x, ref y, ref z) {
    (void)y, (void)z;
    const ref e = OP1(EXP, MUL(FLOAT(2.0f), limit(b, x, -10.0f, 10.0f)));
    return SELECT(OP2(EQUAL, x, x), DIV(SUB(e, ONE), ADD(e, ONE)), x);
}

static ref clamp(builder *b, ref x, ref low, ref high) {
    kt_glsl_hazard_if(b, OP2(LESS, high, low), KT_GLSL_REVERSED_EDGES, low, high);
    return OP2(MIN, OP2(MAX, x, low), high);
}

static ref smoothstep(builder *b, ref from, ref to, ref x) {
    kt_glsl_hazard_if(b, OP2(LESS_EQUAL, to, from), KT_GLSL_REVERSED_EDGES, from, to);
    const ref t = limit(b, DIV(SUB(x, from), SUB(to, from)), 0.0f, 1.0f);
    return MUL(MUL(t, t), SUB(FLOAT(3.0f), MUL(FLOAT(2.0f), t)));
}

static ref whole_power(builder *b, ref x, uint32_t exponent) {
    if (exponent % 2) {
        return exponent == 1 ? x : MUL(whole_power(b, x, exponent - 1), x);
    }
    const ref half = whole_power(b, x, exponent / 2);
    return MUL(half, half);
}

// Whether the exponent is written as a constant counts, not whether the walk finds it to be one.
static ref power(builder *b, ref x, ref y, ref is_written) {
    kt_glsl_hazard_if(b, OP2(LESS, x, ZERO), KT_GLSL_NEGATIVE_BASE, x, y);
    for (uint32_t exponent = 1; is_written == YES && exponent <= 8; exponent++) {
        if (y == FLOAT((float)exponent)) {
            return whole_power(b, x, exponent);
        }
    }
    return OP1(EXP2, MUL(y, OP1(LOG2, x)));
}

// --- For whole vectors and matrices --------------------------------------------------------------

typedef void procedure(walk *w, const task *t);

// The arguments count from 0.
static const ref *argument(walk *w, const task *t, uint32_t index, uint32_t size) {
    return kt_glsl_numbers_of(w, t->in, 5 + index, size);
}

static ref length_of(builder *b, const ref *v, uint32_t size) {
    return size == 1 ? OP1(ABS, v[0]) : OP1(SQRT, kt_glsl_dot(b, v, 1, v, size));
}

static void length(walk *w, const task *t) {
    const value v = kt_glsl_value_of(w, t->in, 5);
    t->out[0] = length_of(w->b, v.refs, v.type->size);
}

static void distance(walk *w, const task *t) {
    builder *b = w->b;
    const value from = kt_glsl_value_of(w, t->in, 5);
    const uint32_t size = from.type->size;
    const ref *to = argument(w, t, 1, size);
    ref *difference = KT_GLSL_NEW(w->job, ref, size);
    for (uint32_t at = 0; at < size; at++) {
        difference[at] = SUB(from.refs[at], to[at]);
    }
    t->out[0] = length_of(b, difference, size);
}

static void normalize(walk *w, const task *t) {
    builder *b = w->b;
    const ref *v = argument(w, t, 0, t->size), factor = DIV(ONE, length_of(b, v, t->size));
    for (uint32_t at = 0; at < t->size; at++) {
        t->out[at] = MUL(v[at], factor);
    }
}

static void cross(walk *w, const task *t) {
    builder *b = w->b;
    const ref *x = argument(w, t, 0, 3), *y = argument(w, t, 1, 3);
    for (uint32_t at = 0; at < t->size; at++) {
        const uint32_t next = (at + 1) % 3, last = (at + 2) % 3;
        t->out[at] = SUB(MUL(x[next], y[last]), MUL(x[last], y[next]));
    }
}

static void face_forward(walk *w, const task *t) {
    builder *b = w->b;
    const ref *n = argument(w, t, 0, t->size), *i = argument(w, t, 1, t->size);
    const ref faces = OP2(LESS, kt_glsl_dot(b, argument(w, t, 2, t->size), 1, i, t->size), ZERO);
    for (uint32_t at = 0; at < t->size; at++) {
        t->out[at] = SELECT(faces, n[at], OP1(NEGATE, n[at]));
    }
}

static void reflect(walk *w, const task *t) {
    builder *b = w->b;
    const ref *i = argument(w, t, 0, t->size), *n = argument(w, t, 1, t->size);
    const ref twice = MUL(FLOAT(2.0f), kt_glsl_dot(b, n, 1, i, t->size));
    for (uint32_t at = 0; at < t->size; at++) {
        t->out[at] = SUB(i[at], MUL(twice, n[at]));
    }
}

static void refract(walk *w, const task *t) {
    builder *b = w->b;
    const ref *i = argument(w, t, 0, t->size), *n = argument(w, t, 1, t->size);
    const ref e = *argument(w, t, 2, 1), d = kt_glsl_dot(b, n, 1, i, t->size);
    const ref k = SUB(ONE, MUL(MUL(e, e), SUB(ONE, MUL(d, d))));
    const ref along = ADD(MUL(e, d), OP1(SQRT, OP2(MAX, k, ZERO)));
    for (uint32_t at = 0; at < t->size; at++) {
        t->out[at] = SELECT(OP2(LESS, k, ZERO), ZERO, SUB(MUL(e, i[at]), MUL(along, n[at])));
    }
}

static void split_whole(walk *w, const task *t) {
    builder *b = w->b;
    const bool is_struct = t->in.words[4] == GLSLstd450ModfStruct;
    const uint32_t size = is_struct ? t->size / 2 : t->size;
    const ref *x = argument(w, t, 0, size);
    ref *whole = is_struct ? t->out + size : KT_GLSL_NEW(w->job, ref, size);
    for (uint32_t at = 0; at < size; at++) {
        whole[at] = OP1(TRUNC, x[at]);
        t->out[at] = SUB(x[at], whole[at]);
    }
    if (!is_struct) {
        const pointer *p = kt_glsl_pointer_of(w, t->in, 6);
        kt_glsl_expect(w->job, p->type->size == size, "an operand has the wrong size");
        kt_glsl_store(w, t->in, p, whole);
    }
}

// The determinant of the columns and rows whose bits are set.
static ref minor_of(builder *b, const ref *m, uint32_t side, uint32_t columns, uint32_t rows) {
    const uint32_t row = (uint32_t)__builtin_ctz(rows), other_rows = rows & (rows - 1);
    ref sum = ZERO;
    for (uint32_t column = 0, terms = 0; column < side; column++) {
        if (columns >> column & 1) {
            const ref own = m[column * side + row];
            const ref term =
                other_rows ? MUL(own, minor_of(b, m, side, columns ^ 1U << column, other_rows))
                           : own;
            sum = terms == 0 ? term : terms % 2 ? SUB(sum, term) : ADD(sum, term);
            terms++;
        }
    }
    return sum;
}

static void determinant_or_inverse(walk *w, const task *t) {
    builder *b = w->b;
    const value m = kt_glsl_value_of(w, t->in, 5);
    const uint32_t side = m.type->count;
    const bool inverts = t->in.words[4] == GLSLstd450MatrixInverse;
    kt_glsl_expect(w->job,
                   m.type->kind == KT_GLSL_MATRIX && m.type->size == side * side &&
                       t->size == (inverts ? side * side : 1),
                   "a matrix is not square");
    const uint32_t all = (1U << side) - 1;
    t->out[0] = minor_of(b, m.refs, side, all, all);
    const ref factor = inverts ? DIV(ONE, t->out[0]) : ZERO;
    for (uint32_t at = 0; inverts && at < t->size; at++) {
        const uint32_t column = at / side, row = at % side;
        const ref own = MUL(minor_of(b, m.refs, side, all ^ 1U << row, all ^ 1U << column), factor);
        t->out[at] = (column + row) % 2 ? OP1(NEGATE, own) : own;
    }
}

static void pack(walk *w, const task *t) {
    builder *b = w->b;
    const ref *v = argument(w, t, 0, 2);
    const bool is_signed = t->in.words[4] == GLSLstd450PackSnorm2x16;
    ref halves[2];
    for (int at = 0; at < 2; at++) {
        if (t->in.words[4] == GLSLstd450PackHalf2x16) {
            halves[at] = OP1(TO_HALF, v[at]);
            continue;
        }
        const ref scaled = MUL(limit(b, v[at], is_signed ? -1.0f : 0.0f, 1.0f),
                               FLOAT(is_signed ? 32767.0f : 65535.0f));
        halves[at] = OP2(AND, OP1(TO_INT, OP1(ROUND, scaled)), BITS(0xFFFF));
    }
    t->out[0] = OP2(OR, halves[0], OP2(SHIFT_LEFT, halves[1], BITS(16)));
}

static void unpack(walk *w, const task *t) {
    builder *b = w->b;
    const ref word = *argument(w, t, 0, 1), sixteen = BITS(16);
    for (uint32_t at = 0; at < t->size; at++) {
        const ref high = at ? word : OP2(SHIFT_LEFT, word, sixteen);
        if (t->in.words[4] == GLSLstd450UnpackSnorm2x16) {
            const ref whole = OP1(FROM_INT, OP2(INT_SHIFT_RIGHT, high, sixteen));
            t->out[at] = OP2(MAX, DIV(whole, FLOAT(32767.0f)), FLOAT(-1.0f));
            continue;
        }
        const ref half = OP2(UINT_SHIFT_RIGHT, high, sixteen);
        t->out[at] = t->in.words[4] == GLSLstd450UnpackHalf2x16
                         ? OP1(FROM_HALF, half)
                         : DIV(OP1(FROM_INT, half), FLOAT(65535.0f));
    }
}

// --- The table -----------------------------------------------------------------------------------

// Each is a procedure, a formula, or else one operation.
static const struct builtin {
    const char *name;
    uint32_t arguments;
    kt_glsl_code code;
    formula *each;
    procedure *whole;
} builtins[GLSLstd450Count] = {
    [GLSLstd450Round] = {"round", 1, KT_GLSL_ROUND, NULL, NULL},
    [GLSLstd450RoundEven] = {"roundEven", 1, KT_GLSL_ROUND, NULL, NULL},
    [GLSLstd450Trunc] = {"trunc", 1, KT_GLSL_TRUNC, NULL, NULL},
    [GLSLstd450FAbs] = {"abs", 1, KT_GLSL_ABS, NULL, NULL},
    [GLSLstd450FSign] = {"sign", 1, KT_GLSL_SIGN, NULL, NULL},
    [GLSLstd450Floor] = {"floor", 1, KT_GLSL_FLOOR, NULL, NULL},
    [GLSLstd450Ceil] = {"ceil", 1, KT_GLSL_CEIL, NULL, NULL},
    [GLSLstd450Fract] = {"fract", 1, KT_GLSL_FRACT, NULL, NULL},
    [GLSLstd450Sin] = {"sin", 1, KT_GLSL_SIN, NULL, NULL},
    [GLSLstd450Cos] = {"cos", 1, KT_GLSL_COS, NULL, NULL},
    [GLSLstd450Asin] = {"asin", 1, KT_GLSL_ASIN, NULL, NULL},
    [GLSLstd450Acos] = {"acos", 1, KT_GLSL_ACOS, NULL, NULL},
    [GLSLstd450Atan2] = {"atan", 2, KT_GLSL_ATAN, NULL, NULL},
    [GLSLstd450Exp] = {"exp", 1, KT_GLSL_EXP, NULL, NULL},
    [GLSLstd450Log] = {"log", 1, KT_GLSL_LOG, NULL, NULL},
    [GLSLstd450Exp2] = {"exp2", 1, KT_GLSL_EXP2, NULL, NULL},
    [GLSLstd450Log2] = {"log2", 1, KT_GLSL_LOG2, NULL, NULL},
    [GLSLstd450Sqrt] = {"sqrt", 1, KT_GLSL_SQRT, NULL, NULL},
    [GLSLstd450FMin] = {"min", 2, KT_GLSL_MIN, NULL, NULL},
    [GLSLstd450NMin] = {"min", 2, KT_GLSL_MIN, NULL, NULL},
    [GLSLstd450FMax] = {"max", 2, KT_GLSL_MAX, NULL, NULL},
    [GLSLstd450NMax] = {"max", 2, KT_GLSL_MAX, NULL, NULL},
    [GLSLstd450SAbs] = {"abs", 1, .each = int_abs},
    [GLSLstd450SSign] = {"sign", 1, .each = int_sign},
    [GLSLstd450Radians] = {"radians", 1, .each = radians},
    [GLSLstd450Degrees] = {"degrees", 1, .each = degrees},
    [GLSLstd450Tan] = {"tan", 1, .each = tangent},
    [GLSLstd450Atan] = {"atan", 1, .each = arc_tangent},
    [GLSLstd450Sinh] = {"sinh", 1, .each = hyperbolic_sine},
    [GLSLstd450Cosh] = {"cosh", 1, .each = hyperbolic_cosine},
    [GLSLstd450Tanh] = {"tanh", 1, .each = hyperbolic_tangent},
    [GLSLstd450Asinh] = {"asinh", 1, .each = area_sine},
    [GLSLstd450Acosh] = {"acosh", 1, .each = area_cosine},
    [GLSLstd450Atanh] = {"atanh", 1, .each = area_tangent},
    [GLSLstd450Pow] = {"pow", 2, .each = power},
    [GLSLstd450InverseSqrt] = {"inversesqrt", 1, .each = inverse_root},
    [GLSLstd450SMin] = {"min", 2, .each = int_min},
    [GLSLstd450UMin] = {"min", 2, .each = uint_min},
    [GLSLstd450SMax] = {"max", 2, .each = int_max},
    [GLSLstd450UMax] = {"max", 2, .each = uint_max},
    [GLSLstd450FClamp] = {"clamp", 3, .each = clamp},
    [GLSLstd450NClamp] = {"clamp", 3, .each = clamp},
    [GLSLstd450SClamp] = {"clamp", 3, .each = int_clamp},
    [GLSLstd450UClamp] = {"clamp", 3, .each = uint_clamp},
    [GLSLstd450FMix] = {"mix", 3, .each = mix},
    [GLSLstd450Step] = {"step", 2, .each = step},
    [GLSLstd450SmoothStep] = {"smoothstep", 3, .each = smoothstep},
    [GLSLstd450Fma] = {"fma", 3, .each = multiply_add},
    [GLSLstd450Modf] = {"modf", .whole = split_whole},
    [GLSLstd450ModfStruct] = {"modf", .whole = split_whole},
    [GLSLstd450Determinant] = {"determinant", .whole = determinant_or_inverse},
    [GLSLstd450MatrixInverse] = {"inverse", .whole = determinant_or_inverse},
    [GLSLstd450PackSnorm2x16] = {"packSnorm2x16", .whole = pack},
    [GLSLstd450PackUnorm2x16] = {"packUnorm2x16", .whole = pack},
    [GLSLstd450PackHalf2x16] = {"packHalf2x16", .whole = pack},
    [GLSLstd450UnpackSnorm2x16] = {"unpackSnorm2x16", .whole = unpack},
    [GLSLstd450UnpackUnorm2x16] = {"unpackUnorm2x16", .whole = unpack},
    [GLSLstd450UnpackHalf2x16] = {"unpackHalf2x16", .whole = unpack},
    [GLSLstd450Length] = {"length", .whole = length},
    [GLSLstd450Distance] = {"distance", .whole = distance},
    [GLSLstd450Cross] = {"cross", .whole = cross},
    [GLSLstd450Normalize] = {"normalize", .whole = normalize},
    [GLSLstd450FaceForward] = {"faceforward", .whole = face_forward},
    [GLSLstd450Reflect] = {"reflect", .whole = reflect},
    [GLSLstd450Refract] = {"refract", .whole = refract},
};

const char *kt_glsl_builtin_name(uint32_t builtin) {
    return builtin < GLSLstd450Count ? builtins[builtin].name : NULL;
}

static void walk_each(walk *w, const task *t, const struct builtin *f) {
    const ref *arguments[3];
    for (uint32_t index = 0; index < f->arguments; index++) {
        arguments[index] = argument(w, t, index, t->size);
    }
    for (uint32_t at = 0; at < t->size; at++) {
        ref own[3] = {ZERO, ZERO, ZERO};
        for (uint32_t index = 0; index < f->arguments; index++) {
            own[index] = arguments[index][at];
        }
        if (f->each == power) {
            own[2] = entry_of(w->m, t->in, 6)->constant ? YES : NO;
        }
        t->out[at] = f->each ? f->each(w->b, own[0], own[1], own[2])
                             : kt_glsl_arithmetic(w->b, f->code, own[0], own[1], own[2]);
    }
}

bool kt_glsl_walk_builtin(walk *w, const task *t) {
    if (t->in.opcode != SpvOpExtInst || entry_of(w->m, t->in, 3) != w->m->standard_set) {
        return false;
    }
    const uint32_t number = word_of(w->m, t->in, 4);
    if (!kt_glsl_builtin_name(number)) {
        kt_glsl_fail(w->job, "Karat has no such built-in function (GLSL.std.450 number %u)",
                     number);
    }
    w->b->builtin = (uint8_t)number;
    if (builtins[number].whole) {
        builtins[number].whole(w, t);
    } else {
        walk_each(w, t, &builtins[number]);
    }
    w->b->builtin = 0;
    return true;
}
