// Which operations a routine needs, and which of those are the same for all pixels.
#include "schedule.h"

enum { WORTH_SKIPPING = 10 };

typedef struct search {
    schedule *s;
    kt_glsl_ref *pending;
    uint32_t count;
} search;

static void add(search *at, kt_glsl_ref ref) {
    if (!at->s->facts[ref].is_live) {
        at->s->facts[ref].is_live = true;
        at->pending[at->count++] = ref;
    }
}

static void need(search *at, kt_glsl_ref root) {
    const kt_glsl_ir *ir = at->s->ir;
    for (add(at, root); at->count;) {
        const kt_glsl_op *op = &ir->ops[at->pending[--at->count]];
        for (uint32_t index = 0; index < op->operand_count; index++) {
            add(at, kt_glsl_operands(ir, op)[index]);
        }
        if (op->code == KT_GLSL_CARRY || op->code == KT_GLSL_REPEAT || op->code == KT_GLSL_SKIP) {
            add(at, op->number);
        }
        if (at->s->purpose == KT_GLSL_WATCHING && op->mask < ir->op_count) {
            add(at, op->mask);
        }
    }
}

static bool is_root(const kt_glsl_op *op, kt_glsl_purpose purpose) {
    switch (op->code) {
    case KT_GLSL_DISCARD: return true;
    case KT_GLSL_OUTPUT: return purpose != KT_GLSL_TESTING || op->number == KT_GLSL_DEPTH;
    case KT_GLSL_REPEAT: return purpose != KT_GLSL_TESTING;
    default: return op->code >= KT_GLSL_LINE && purpose == KT_GLSL_WATCHING;
    }
}

static bool is_early(const schedule *s, const kt_glsl_op *op) {
    if (op->code >= KT_GLSL_CONSTANT && op->code <= KT_GLSL_UNIFORM) {
        return true;
    }
    bool early = op->code <= KT_GLSL_SIZE && s->purpose != KT_GLSL_WATCHING;
    for (uint32_t index = 0; early && index < op->operand_count; index++) {
        early = s->facts[kt_glsl_operands(s->ir, op)[index]].is_early;
    }
    return early;
}

// What a loop carries is taken to be uniform, until its first or next value shows otherwise.
static void find_uniform(schedule *s) {
    const kt_glsl_ir *ir = s->ir;
    for (kt_glsl_ref ref = 0; ref < ir->op_count; ref++) {
        const kt_glsl_code code = ir->ops[ref].code;
        const bool may_be = code <= KT_GLSL_SIZE || code == KT_GLSL_CARRY || code == KT_GLSL_UPDATE;
        s->facts[ref].is_uniform =
            s->facts[ref].is_early || (may_be && s->purpose != KT_GLSL_WATCHING);
    }
    for (bool again = true; again;) {
        again = false;
        kt_glsl_spend(s->job, ir->op_count);
        for (kt_glsl_ref ref = 0; ref < ir->op_count; ref++) {
            const kt_glsl_ref *operands = kt_glsl_operands(ir, &ir->ops[ref]);
            for (uint32_t index = 0; index < ir->ops[ref].operand_count; index++) {
                s->facts[ref].is_uniform &= s->facts[operands[index]].is_uniform;
            }
            if (ir->ops[ref].code == KT_GLSL_UPDATE && !s->facts[ref].is_uniform) {
                again |= s->facts[operands[0]].is_uniform;
                s->facts[operands[0]].is_uniform = false;
            }
        }
    }
}

static uint32_t cost_of(const schedule *s, kt_glsl_ref ref) {
    const kt_glsl_code code = s->ir->ops[ref].code;
    if (!s->facts[ref].is_live || s->facts[ref].is_early ||
        (code >= KT_GLSL_INPUT && code <= KT_GLSL_BUILTIN)) {
        return 0;
    }
    const bool is_slow = (code >= KT_GLSL_SIN && code <= KT_GLSL_LOG2) || code == KT_GLSL_READ ||
                         code == KT_GLSL_REPEAT || s->purpose == KT_GLSL_WATCHING;
    return is_slow ? WORTH_SKIPPING : 1;
}

// Adds the loops that hold anything live, and the skips that hold enough. Their masks may be more.
static bool need_control(search *at, uint32_t *cost_before) {
    const schedule *s = at->s;
    const uint32_t count = s->ir->op_count;
    kt_glsl_spend(s->job, count);
    for (kt_glsl_ref ref = 0; ref < count; ref++) {
        cost_before[ref + 1] = cost_before[ref] + cost_of(s, ref);
    }
    bool grew = false;
    for (kt_glsl_ref ref = 0; ref < count; ref++) {
        const kt_glsl_op *op = &s->ir->ops[ref];
        if (!s->facts[ref].is_live &&
            (op->code == KT_GLSL_SKIP
                 ? cost_before[op->number] - cost_before[ref] >= WORTH_SKIPPING
                 : op->code == KT_GLSL_REPEAT && cost_before[ref] > cost_before[op->number])) {
            need(at, ref);
            grew = true;
        }
    }
    return grew;
}

void kt_glsl_find_live(schedule *s) {
    const kt_glsl_ir *ir = s->ir;
    search at = {s, KT_GLSL_NEW(s->job, kt_glsl_ref, ir->op_count), 0};
    for (kt_glsl_ref ref = 0; ref < ir->op_count; ref++) {
        s->facts[ref].is_early = is_early(s, &ir->ops[ref]);
        if (is_root(&ir->ops[ref], s->purpose) || ref == KT_GLSL_FALSE) {
            need(&at, ref);
        }
    }
    find_uniform(s);
    for (uint32_t scope = 0; s->purpose == KT_GLSL_WATCHING && scope < ir->scope_count; scope++) {
        need(&at, ir->scopes[scope].turn);
    }
    uint32_t *cost_before = KT_GLSL_NEW(s->job, uint32_t, ir->op_count + 1);
    while (need_control(&at, cost_before)) {
    }
}
