// GLSL's operators, conversions and derivatives.
#include "walk.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { SWAPPED = 1, INVERTED = 2 };

// Those that are one operation for each component.
static const struct {
    SpvOp opcode;
    kt_glsl_code code;
    int flags;
} plain[] = {
    {SpvOpFAdd, KT_GLSL_ADD, 0},
    {SpvOpFSub, KT_GLSL_SUB, 0},
    {SpvOpFMul, KT_GLSL_MUL, 0},
    {SpvOpFDiv, KT_GLSL_DIV, 0},
    {SpvOpFNegate, KT_GLSL_NEGATE, 0},
    {SpvOpIAdd, KT_GLSL_INT_ADD, 0},
    {SpvOpISub, KT_GLSL_INT_SUB, 0},
    {SpvOpIMul, KT_GLSL_INT_MUL, 0},
    {SpvOpSDiv, KT_GLSL_INT_DIV, 0},
    {SpvOpUDiv, KT_GLSL_UINT_DIV, 0},
    {SpvOpShiftLeftLogical, KT_GLSL_SHIFT_LEFT, 0},
    {SpvOpShiftRightArithmetic, KT_GLSL_INT_SHIFT_RIGHT, 0},
    {SpvOpShiftRightLogical, KT_GLSL_UINT_SHIFT_RIGHT, 0},
    {SpvOpBitwiseAnd, KT_GLSL_AND, 0},
    {SpvOpBitwiseOr, KT_GLSL_OR, 0},
    {SpvOpBitwiseXor, KT_GLSL_XOR, 0},
    {SpvOpLogicalAnd, KT_GLSL_AND, 0},
    {SpvOpLogicalOr, KT_GLSL_OR, 0},
    {SpvOpLogicalNotEqual, KT_GLSL_XOR, 0},
    {SpvOpLogicalEqual, KT_GLSL_INT_EQUAL, 0},
    {SpvOpConvertFToS, KT_GLSL_TO_INT, 0},
    {SpvOpConvertFToU, KT_GLSL_TO_UINT, 0},
    {SpvOpConvertSToF, KT_GLSL_FROM_INT, 0},
    {SpvOpConvertUToF, KT_GLSL_FROM_UINT, 0},
    {SpvOpIEqual, KT_GLSL_INT_EQUAL, 0},
    {SpvOpINotEqual, KT_GLSL_INT_EQUAL, INVERTED},
    {SpvOpSLessThan, KT_GLSL_INT_LESS, 0},
    {SpvOpSGreaterThan, KT_GLSL_INT_LESS, SWAPPED},
    {SpvOpSLessThanEqual, KT_GLSL_INT_LESS, SWAPPED | INVERTED},
    {SpvOpSGreaterThanEqual, KT_GLSL_INT_LESS, INVERTED},
    {SpvOpULessThan, KT_GLSL_UINT_LESS, 0},
    {SpvOpUGreaterThan, KT_GLSL_UINT_LESS, SWAPPED},
    {SpvOpULessThanEqual, KT_GLSL_UINT_LESS, SWAPPED | INVERTED},
    {SpvOpUGreaterThanEqual, KT_GLSL_UINT_LESS, INVERTED},
    {SpvOpFOrdEqual, KT_GLSL_EQUAL, 0},
    {SpvOpFUnordNotEqual, KT_GLSL_EQUAL, INVERTED},
    {SpvOpFOrdLessThan, KT_GLSL_LESS, 0},
    {SpvOpFOrdGreaterThan, KT_GLSL_LESS, SWAPPED},
    {SpvOpFOrdLessThanEqual, KT_GLSL_LESS_EQUAL, 0},
    {SpvOpFOrdGreaterThanEqual, KT_GLSL_LESS_EQUAL, SWAPPED},
    {SpvOpFUnordLessThan, KT_GLSL_LESS_EQUAL, SWAPPED | INVERTED},
    {SpvOpFUnordGreaterThan, KT_GLSL_LESS_EQUAL, INVERTED},
    {SpvOpFUnordLessThanEqual, KT_GLSL_LESS, SWAPPED | INVERTED},
    {SpvOpFUnordGreaterThanEqual, KT_GLSL_LESS, INVERTED},
};

static void walk_plain(walk *w, const task *t, kt_glsl_code code, int flags) {
    builder *b = w->b;
    const bool is_binary = kt_glsl_signatures[code].operand_count == 2;
    const ref *x = kt_glsl_numbers_of(w, t->in, flags & SWAPPED ? 4 : 3, t->size);
    const ref *y = is_binary ? kt_glsl_numbers_of(w, t->in, flags & SWAPPED ? 3 : 4, t->size) : x;
    for (uint32_t at = 0; at < t->size; at++) {
        const ref result = kt_glsl_arithmetic(b, code, x[at], is_binary ? y[at] : ZERO, ZERO);
        t->out[at] = flags & INVERTED ? NOT(result) : result;
    }
}

ref kt_glsl_derivative(walk *w, ref x, uint32_t axis) {
    builder *b = w->b;
    kt_glsl_expect(w->job, b->ir->stage == KT_GLSL_FRAGMENT && x < b->ir->op_count,
                   "a vertex has no derivatives");
    const kt_glsl_op op = b->ir->ops[x];
    if (op.code == KT_GLSL_INPUT) {
        return w->is_flat[op.number] ? ZERO
                                     : kt_glsl_leaf_op(b, KT_GLSL_GRADIENT, 2 * op.number + axis);
    }
    return kt_glsl_derive(b, axis ? KT_GLSL_DDY : KT_GLSL_DDX, 0, (const ref[]){x, b->mask}, 2);
}

// Plain, fine and coarse derivatives are the same.
static ref derivative(walk *w, SpvOp opcode, ref x) {
    builder *b = w->b;
    const uint32_t kind = (opcode - SpvOpDPdx) % 3;
    if (kind < 2) {
        const ref change = kt_glsl_derivative(w, x, kind);
        return kind == 1 && w->flips ? OP1(NEGATE, change) : change;
    }
    const ref across = OP1(ABS, kt_glsl_derivative(w, x, 0));
    const ref down = OP1(ABS, kt_glsl_derivative(w, x, 1));
    return OP2(ADD, across, down);
}

static ref unary(walk *w, const task *t, const kt_glsl_type *from, ref x) {
    builder *b = w->b;
    switch (t->in.opcode) {
    case SpvOpSNegate: return OP2(INT_SUB, ZERO, x);
    case SpvOpNot:
    case SpvOpLogicalNot: return NOT(x);
    case SpvOpIsNan: return NOT(OP2(EQUAL, x, x));
    case SpvOpIsInf: {
        const ref size = OP1(ABS, x);
        return OP2(EQUAL, size, FLOAT(__builtin_inff()));
    }
    case SpvOpBitcast: return from->scalar == KT_UNIFORM_FLOAT ? OP1(TO_BITS, x) : x;
    default: return derivative(w, t->in.opcode, x);
    }
}

static ref binary(builder *b, SpvOp opcode, ref x, ref y) {
    switch (opcode) {
    case SpvOpFMod: return OP2(SUB, x, OP2(MUL, y, OP1(FLOOR, OP2(DIV, x, y))));
    case SpvOpFRem: return OP2(SUB, x, OP2(MUL, y, OP1(TRUNC, OP2(DIV, x, y))));
    case SpvOpUMod: return OP2(INT_SUB, x, OP2(INT_MUL, OP2(UINT_DIV, x, y), y));
    case SpvOpSMod:
    case SpvOpSRem: return OP2(INT_SUB, x, OP2(INT_MUL, OP2(INT_DIV, x, y), y));
    default: {
        const ref below = OP2(LESS, x, y), apart = OP2(OR, below, OP2(LESS, y, x));
        return opcode == SpvOpFOrdNotEqual ? apart : NOT(apart);
    }
    }
}

ref kt_glsl_dot(builder *b, const ref *x, uint32_t x_stride, const ref *y, uint32_t count) {
    ref sum = OP2(MUL, x[0], y[0]);
    for (uint32_t at = 1; at < count; at++) {
        sum = OP2(ADD, sum, OP2(MUL, x[at * x_stride], y[at]));
    }
    return sum;
}

// Every product is one of two matrices: `rows` by `inner`, times `inner` by the rest.
static void multiply(walk *w, const task *t) {
    const value x = kt_glsl_value_of(w, t->in, 3), y = kt_glsl_value_of(w, t->in, 4);
    const SpvOp opcode = t->in.opcode;
    const uint32_t inner = opcode == SpvOpDot || opcode == SpvOpVectorTimesMatrix ? x.type->size
                           : opcode == SpvOpMatrixTimesVector || opcode == SpvOpMatrixTimesMatrix
                               ? x.type->count
                               : 1;
    kt_glsl_expect(w->job,
                   inner && x.type->kind <= KT_GLSL_MATRIX &&
                       (x.type->size / inner) * (y.type->size / inner) == t->size,
                   "a product has the wrong shape");
    const uint32_t rows = x.type->size / inner;
    for (uint32_t at = 0; at < t->size; at++) {
        t->out[at] = kt_glsl_dot(w->b, x.refs + at % rows, rows, y.refs + at / rows * inner, inner);
    }
}

static void transpose(walk *w, const task *t) {
    kt_glsl_expect(w->job, t->type->kind == KT_GLSL_MATRIX, "only a matrix is transposed");
    const ref *x = kt_glsl_numbers_of(w, t->in, 3, t->size);
    const uint32_t rows = t->type->element->count;
    for (uint32_t at = 0; at < t->size; at++) {
        t->out[at] = x[at % rows * t->type->count + at / rows];
    }
}

static void choose(walk *w, const task *t) {
    builder *b = w->b;
    const value lanes = kt_glsl_value_of(w, t->in, 3);
    const ref *yes = kt_glsl_numbers_of(w, t->in, 4, t->size);
    const ref *no = kt_glsl_numbers_of(w, t->in, 5, t->size);
    for (uint32_t at = 0; at < t->size; at++) {
        t->out[at] = SELECT(lanes.refs[at % lanes.type->size], yes[at], no[at]);
    }
}

static void walk_unary(walk *w, const task *t) {
    const ref *x = kt_glsl_numbers_of(w, t->in, 3, t->size);
    for (uint32_t at = 0; at < t->size; at++) {
        t->out[at] = unary(w, t, entry_of(w->m, t->in, 3)->type, x[at]);
    }
}

bool kt_glsl_walk_operator(walk *w, const task *t) {
    builder *b = w->b;
    const SpvOp opcode = t->in.opcode;
    for (size_t index = 0; index < COUNT_OF(plain); index++) {
        if (plain[index].opcode == opcode) {
            walk_plain(w, t, plain[index].code, plain[index].flags);
            return true;
        }
    }
    if (opcode >= SpvOpDPdx && opcode <= SpvOpFwidthCoarse) {
        kt_glsl_hazard_if(w->b, YES, KT_GLSL_BRANCHED_DERIVATIVE, YES, ZERO);
        walk_unary(w, t);
        return true;
    }
    if (opcode >= SpvOpVectorTimesScalar && opcode <= SpvOpDot) {
        multiply(w, t);
        return true;
    }
    switch (opcode) {
    case SpvOpSNegate:
    case SpvOpNot:
    case SpvOpLogicalNot:
    case SpvOpIsNan:
    case SpvOpIsInf:
    case SpvOpBitcast: walk_unary(w, t); break;
    case SpvOpFMod:
    case SpvOpFRem:
    case SpvOpUMod:
    case SpvOpSMod:
    case SpvOpSRem:
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordEqual: {
        const ref *x = kt_glsl_numbers_of(w, t->in, 3, t->size);
        const ref *y = kt_glsl_numbers_of(w, t->in, 4, t->size);
        for (uint32_t at = 0; at < t->size; at++) {
            t->out[at] = binary(b, opcode, x[at], y[at]);
        }
        break;
    }
    case SpvOpAny:
    case SpvOpAll: {
        const value x = kt_glsl_value_of(w, t->in, 3);
        t->out[0] = x.refs[0];
        for (uint32_t at = 1; at < x.type->size; at++) {
            t->out[0] = kt_glsl_arithmetic(b, opcode == SpvOpAny ? KT_GLSL_OR : KT_GLSL_AND,
                                           t->out[0], x.refs[at], ZERO);
        }
        break;
    }
    case SpvOpTranspose: transpose(w, t); break;
    case SpvOpSelect: choose(w, t); break;
    default: return false;
    }
    return true;
}
