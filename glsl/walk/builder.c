#include "builder.h"

#include "../code/code.h"

#include <string.h>

#define SIGNATURE(name, text, count, operands, result) \
    {text, count, KT_GLSL_IS_##operands, KT_GLSL_IS_##result},
const kt_glsl_signature kt_glsl_signatures[] = {KT_GLSL_ARITHMETIC(SIGNATURE)};

enum { ONE = 0x3F800000, EXPONENT = 0x7F800000 };

ref kt_glsl_append(builder *b, kt_glsl_code code, uint32_t number, const ref *operands,
                   uint32_t count) {
    kt_glsl_ir *ir = b->ir;
    if (ir->op_count == KT_GLSL_MAX_OPERATIONS) {
        kt_glsl_fail(b->job, "with its calls inlined, the shader passes the limit of %d operations",
                     KT_GLSL_MAX_OPERATIONS);
    }
    kt_glsl_spend(b->job, 16);
    kt_glsl_op op = {
        (uint8_t)code, b->relaxed,   b->builtin, (uint8_t)count, ir->operand_count,
        number,        b->job->line, b->scope,   b->mask,        code == KT_GLSL_UNSET};
    for (uint32_t index = 0; index < count; index++) {
        const ref own = operands[index];
        kt_glsl_expect(b->job,
                       own < ir->op_count &&
                           (ir->ops[own].code <= KT_GLSL_CARRY || code == KT_GLSL_CHANNEL),
                       "a value is used where it is not defined");
        op.unset |= kt_glsl_may_be_unset(&ir->ops[own]);
        KT_GLSL_APPEND(b->job, ir->operands, ir->operand_count) = own;
    }
    KT_GLSL_APPEND(b->job, ir->ops, ir->op_count) = op;
    return ir->op_count - 1;
}

static ref find_or_append(builder *b, struct chains *chains, kt_glsl_code code, uint32_t number,
                          const ref *operands, uint32_t count) {
    uint32_t hash = (code + (number ^ number >> 16) * 131U) * 0x9E3779B1U;
    for (uint32_t index = 0; index < count; index++) {
        hash = (hash + operands[index]) * 0x9E3779B1U;
    }
    const uint32_t bucket = hash / (UINT32_MAX / BUCKET_COUNT + 1);
    for (uint32_t at = chains->heads[bucket]; at; at = chains->links[at - 1].next) {
        const ref found = chains->links[at - 1].op;
        const kt_glsl_op *op = &b->ir->ops[found];
        kt_glsl_spend(b->job, 1);
        if (op->code == code && op->number == number &&
            (count == 0 || (op->relaxed == b->relaxed &&
                            !memcmp(kt_glsl_operands(b->ir, op), operands, count * sizeof(ref))))) {
            return found;
        }
    }
    const struct link link = {kt_glsl_append(b, code, number, operands, count), bucket,
                              chains->heads[bucket]};
    KT_GLSL_APPEND(b->job, chains->links, chains->count) = link;
    chains->heads[bucket] = chains->count;
    return link.op;
}

ref kt_glsl_derive(builder *b, kt_glsl_code code, uint32_t number, const ref *operands,
                   uint32_t count) {
    return find_or_append(b, &b->reusable, code, number, operands, count);
}

ref kt_glsl_leaf_op(builder *b, kt_glsl_code code, uint32_t number) {
    return find_or_append(b, &b->leaves, code, number, NULL, 0);
}

ref kt_glsl_float(builder *b, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return BITS(bits);
}

void kt_glsl_begin_ir(builder *b, kt_glsl_job *job, kt_glsl_ir *ir) {
    b->job = job;
    b->ir = ir;
    b->mask = YES;
    ir->operands = kt_glsl_grow(job, NULL, 0, sizeof *ir->operands);
    (void)BITS(0);
    (void)BITS(UINT32_MAX);
    (void)kt_glsl_leaf_op(b, KT_GLSL_UNSET, 0);
}

void kt_glsl_hazard_if(builder *b, ref lanes, kt_glsl_hazard hazard, ref x, ref y) {
    if (lanes != NO) {
        (void)kt_glsl_append(b, KT_GLSL_HAZARD, hazard, (const ref[]){lanes, x, y}, 3);
    }
}

// --- Shortcuts, none of which changes a bit ------------------------------------------------------

enum { NO_SHORTCUT = INT32_MAX };

static bool equals(const builder *b, ref x, uint32_t bits) {
    return is_constant(b, x) && b->ir->ops[x].number == bits;
}

static ref with_constant(builder *b, kt_glsl_code code, ref x, uint32_t bits) {
    const uint32_t size = bits & INT32_MAX, exponent = bits & EXPONENT;
    const bool has_exact_inverse = size == exponent && size > 0 && size < 2 * ONE;
    switch (code) {
    case KT_GLSL_MUL: return bits == ONE ? x : NO_SHORTCUT;
    case KT_GLSL_DIV:
        return has_exact_inverse ? OP2(MUL, x, BITS(bits - size + (2 * ONE - size))) : NO_SHORTCUT;
    case KT_GLSL_MIN: return size <= EXPONENT ? OP2(AT_MOST, x, BITS(bits)) : x;
    case KT_GLSL_MAX: return size <= EXPONENT ? OP2(AT_LEAST, x, BITS(bits)) : x;
    case KT_GLSL_INT_MUL: return bits == 1 ? x : NO_SHORTCUT;
    case KT_GLSL_AND: return bits == 0 ? NO : bits == UINT32_MAX ? x : NO_SHORTCUT;
    case KT_GLSL_AND_NOT: return bits == 0 ? x : bits == UINT32_MAX ? NO : NO_SHORTCUT;
    case KT_GLSL_OR: return bits == 0 ? x : bits == UINT32_MAX ? YES : NO_SHORTCUT;
    case KT_GLSL_SUB:
    case KT_GLSL_INT_ADD:
    case KT_GLSL_XOR: return bits == 0 ? x : NO_SHORTCUT;
    default: return NO_SHORTCUT;
    }
}

static bool commutes(kt_glsl_code code) {
    return code == KT_GLSL_ADD || code == KT_GLSL_MUL || code == KT_GLSL_AND ||
           code == KT_GLSL_OR || code == KT_GLSL_XOR || code == KT_GLSL_INT_ADD ||
           code == KT_GLSL_INT_MUL;
}

// A NaN or an infinity is left to be born as the shader runs, where a watcher sees it.
static ref worked_out(builder *b, kt_glsl_code code, const ref operands[3]) {
    uint32_t bits[3];
    for (int index = 0; index < 3; index++) {
        if (!is_constant(b, operands[index])) {
            return NO_SHORTCUT;
        }
        bits[index] = b->ir->ops[operands[index]].number;
    }
    const uint32_t result = kt_glsl_evaluate(code, bits);
    const bool is_float = kt_glsl_signatures[code].result == KT_GLSL_IS_FLOAT;
    return is_float && (result & EXPONENT) == EXPONENT ? NO_SHORTCUT : BITS(result);
}

// As in a hash that ends with a mask or a shift. CPUs convert signed numbers faster.
static bool lacks_top_bit(const builder *b, ref x) {
    const kt_glsl_op *op = &b->ir->ops[x < b->ir->op_count ? x : ZERO];
    const bool masks = op->code == KT_GLSL_AND, shifts = op->code == KT_GLSL_UINT_SHIFT_RIGHT;
    const ref y = masks || shifts ? kt_glsl_operands(b->ir, op)[1] : KT_GLSL_NEVER_SET;
    return is_constant(b, y) &&
           (masks ? b->ir->ops[y].number <= INT32_MAX : b->ir->ops[y].number % 32 > 0);
}

ref kt_glsl_arithmetic(builder *b, kt_glsl_code code, ref x, ref y, ref z) {
    if (code == KT_GLSL_SELECT && (y == z || equals(b, x, 0) || equals(b, x, UINT32_MAX))) {
        return x == NO ? z : y;
    }
    code = code == KT_GLSL_FROM_UINT && lacks_top_bit(b, x) ? KT_GLSL_FROM_INT : code;
    const ref operands[3] = {x, y, z};
    const uint32_t count = kt_glsl_signatures[code].operand_count;
    ref shortcut = worked_out(b, code, operands);
    if (shortcut == NO_SHORTCUT && count == 2 && is_constant(b, y)) {
        shortcut = with_constant(b, code, x, b->ir->ops[y].number);
    } else if (shortcut == NO_SHORTCUT && commutes(code) && is_constant(b, x)) {
        shortcut = with_constant(b, code, y, b->ir->ops[x].number);
    }
    return shortcut == NO_SHORTCUT ? kt_glsl_derive(b, code, 0, operands, count) : shortcut;
}

// --- Marks ---------------------------------------------------------------------------------------

builder_mark kt_glsl_mark(const builder *b) {
    return (builder_mark){b->ir->op_count, b->ir->operand_count, b->leaves.count,
                          b->reusable.count};
}

static void unlink_since(struct chains *chains, uint32_t count) {
    for (; chains->count > count; chains->count--) {
        const struct link *last = &chains->links[chains->count - 1];
        chains->heads[last->bucket] = last->next;
    }
}

void kt_glsl_hide_since(builder *b, builder_mark mark) {
    unlink_since(&b->reusable, mark.reusable);
}

void kt_glsl_take_back(builder *b, builder_mark mark) {
    kt_glsl_hide_since(b, mark);
    unlink_since(&b->leaves, mark.leaves);
    b->ir->op_count = mark.ops;
    b->ir->operand_count = mark.operands;
}
