#include "recipes.h"

// clang-format off
const uint32_t kt_glsl_recipe_constants[] = {
    0, 0x3F800000, 0x80000000, 0x7FFFFFFF, 16, 31, 0xFFFF, 0x47800000, 0xCF000000, 0x4EFFFFFF,
    0x7FC00000};

#define DO(out, what, a, b) {what, out, a, b, 0}
#define GIVE(what, a, b) DO(S, what, a, b)
#define PICK(mask, yes, no) {BLEND, S, no, yes, mask}
#define UNARY(name) [KT_GLSL_##name] = {GIVE(name, X, X)}
#define BINARY(name) [KT_GLSL_##name] = {GIVE(name, X, Y)}
#define SHIFT(name) [KT_GLSL_##name] = {DO(S, AND, Y, K_31), GIVE(name, X, S)}

static const stroke recipes[KT_GLSL_END][MAX_RECIPE + 1] = {
    UNARY(SQRT), UNARY(FLOOR), UNARY(CEIL), UNARY(TRUNC), UNARY(ROUND), UNARY(FROM_INT),
    BINARY(ADD), BINARY(SUB), BINARY(MUL), BINARY(DIV), BINARY(AT_MOST), BINARY(AT_LEAST),
    BINARY(LESS), BINARY(LESS_EQUAL), BINARY(EQUAL), BINARY(AND), BINARY(OR), BINARY(XOR),
    BINARY(INT_ADD), BINARY(INT_SUB), BINARY(INT_MUL), BINARY(INT_EQUAL),
    SHIFT(SHIFT_LEFT), SHIFT(INT_SHIFT_RIGHT), SHIFT(UINT_SHIFT_RIGHT),
    [KT_GLSL_COPY]        = {GIVE(MOVE, X, X)},
    [KT_GLSL_INPUT]       = {GIVE(MOVE, X, X)},
    [KT_GLSL_OUTPUT]      = {GIVE(MOVE, X, X)},
    [KT_GLSL_CARRY]       = {GIVE(MOVE, X, X)},
    [KT_GLSL_UPDATE]      = {GIVE(MOVE, Y, Y)},
    [KT_GLSL_SELECT]      = {PICK(X, Y, Z)},
    [KT_GLSL_AND_NOT]     = {GIVE(NOT_AND, Y, X)},
    [KT_GLSL_INT_LESS]    = {GIVE(INT_GREATER, Y, X)},
    [KT_GLSL_NEGATE]      = {GIVE(XOR, X, K_SIGN)},
    [KT_GLSL_ABS]         = {GIVE(AND, X, K_SIZE)},
    [KT_GLSL_FRACT]       = {DO(S, FLOOR, X, X), GIVE(SUB, X, S)},
    [KT_GLSL_TO_BITS]     = {DO(S, EQUAL, X, X), PICK(S, X, K_NAN)},
    [KT_GLSL_CLAMP_INDEX] = {DO(S, INT_MAX_OF, X, K_ZERO), GIVE(INT_MIN_OF, S, Y)},
    [KT_GLSL_MIN]         = {DO(S, AT_MOST, X, Y), DO(T, EQUAL, Y, Y), PICK(T, S, X)},
    [KT_GLSL_MAX]         = {DO(S, AT_LEAST, X, Y), DO(T, EQUAL, Y, Y), PICK(T, S, X)},
    [KT_GLSL_UINT_LESS]   = {DO(S, XOR, X, K_SIGN), DO(T, XOR, Y, K_SIGN), GIVE(INT_GREATER, T, S)},
    [KT_GLSL_SIGN]        = {DO(S, LESS, K_ZERO, X), DO(S, AND, S, K_ONE),
                             DO(T, LESS, X, K_ZERO), DO(T, AND, T, K_ONE), GIVE(SUB, S, T)},
    [KT_GLSL_TO_INT]      = {DO(S, AT_LEAST, X, K_LEAST_INT), DO(S, AT_MOST, S, K_MOST_INT),
                             DO(S, TO_INT_IN_RANGE, S, S), DO(T, EQUAL, X, X), GIVE(AND, S, T)},
    [KT_GLSL_FROM_UINT]   = {DO(S, UINT_SHIFT_RIGHT, X, K_16), DO(S, FROM_INT, S, S),
                             DO(S, MUL, S, K_65536),
                             DO(T, AND, X, K_FFFF), DO(T, FROM_INT, T, T), GIVE(ADD, S, T)},
};

static const stroke short_shifts[][2] = {
    {GIVE(SHIFT_LEFT, X, Y)}, {GIVE(INT_SHIFT_RIGHT, X, Y)}, {GIVE(UINT_SHIFT_RIGHT, X, Y)}};
// clang-format on

const stroke *kt_glsl_recipe_of(const kt_glsl_ir *ir, const kt_glsl_step *step) {
    if (step->code >= KT_GLSL_SHIFT_LEFT && step->code <= KT_GLSL_UINT_SHIFT_RIGHT) {
        const kt_glsl_op *count = &ir->ops[kt_glsl_operands(ir, &ir->ops[step->op])[1]];
        if (count->code == KT_GLSL_CONSTANT && count->number < 32) {
            return short_shifts[step->code - KT_GLSL_SHIFT_LEFT];
        }
    }
    const bool is_port = step->code == KT_GLSL_INPUT || step->code == KT_GLSL_OUTPUT;
    if (is_port && (ir->stage != KT_GLSL_FRAGMENT ||
                    (step->code == KT_GLSL_OUTPUT && step->number >= COLOR_STRIDE))) {
        return recipes[KT_GLSL_CALL];
    }
    return recipes[step->code];
}
