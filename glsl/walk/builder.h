// Adds operations to an IR. It works out constants, and reuses an equal operation if that has run.
#ifndef KT_GLSL_WALK_BUILDER_H
#define KT_GLSL_WALK_BUILDER_H

#include "../job.h"

typedef kt_glsl_ref ref;

enum { NO = KT_GLSL_FALSE, YES = KT_GLSL_TRUE, ZERO = NO, BUCKET_COUNT = 1 << 12 };

typedef struct builder {
    kt_glsl_job *job;
    kt_glsl_ir *ir;
    // For the next operation, as is the job's line.
    bool relaxed;
    uint8_t builtin;
    uint32_t scope;
    ref mask;

    // Hash chains, as stacks of links: one for leaves, and one for what may be reused now.
    struct chains {
        uint32_t heads[BUCKET_COUNT], count;
        struct link {
            ref op;
            uint32_t bucket, next;
        } * links;
    } leaves, reusable;
} builder;

void kt_glsl_begin_ir(builder *b, kt_glsl_job *job, kt_glsl_ir *ir);

// An operation with an effect or a place of its own.
ref kt_glsl_append(builder *b, kt_glsl_code code, uint32_t number, const ref *operands,
                   uint32_t count);
// One that depends only on what it is given.
ref kt_glsl_derive(builder *b, kt_glsl_code code, uint32_t number, const ref *operands,
                   uint32_t count);
ref kt_glsl_leaf_op(builder *b, kt_glsl_code code, uint32_t number);
ref kt_glsl_arithmetic(builder *b, kt_glsl_code code, ref x, ref y, ref z);
ref kt_glsl_float(builder *b, float value);
void kt_glsl_hazard_if(builder *b, ref lanes, kt_glsl_hazard hazard, ref x, ref y);

// These need a `b`.
#define OP1(code, x) kt_glsl_arithmetic(b, KT_GLSL_##code, x, ZERO, ZERO)
#define OP2(code, x, y) kt_glsl_arithmetic(b, KT_GLSL_##code, x, y, ZERO)
#define SELECT(lanes, yes, no) kt_glsl_arithmetic(b, KT_GLSL_SELECT, lanes, yes, no)
#define NOT(x) OP2(XOR, x, YES)
#define BITS(bits) kt_glsl_leaf_op(b, KT_GLSL_CONSTANT, bits)
#define FLOAT(value) kt_glsl_float(b, value)

static inline bool is_constant(const builder *b, ref x) {
    return x < b->ir->op_count && b->ir->ops[x].code == KT_GLSL_CONSTANT;
}

static inline bool is_leaf(kt_glsl_code code) {
    return code >= KT_GLSL_CONSTANT && code <= KT_GLSL_BUILTIN;
}

// Operations since a mark can be hidden from reuse, when they may not have run, or taken back.
typedef struct builder_mark {
    uint32_t ops, operands, leaves, reusable;
} builder_mark;

builder_mark kt_glsl_mark(const builder *b);
void kt_glsl_hide_since(builder *b, builder_mark mark);
void kt_glsl_take_back(builder *b, builder_mark mark);

#endif
