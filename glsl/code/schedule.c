// Orders the operations as expression trees, so that most results stay in registers.
#include "schedule.h"

#include <string.h>

typedef kt_glsl_ref ref;

// Without tail calls, as in an unoptimised build, each link of a chain takes a stack frame.
enum { MAX_TREE_DEPTH = 24, MAX_CHAIN = 48, MIN_TURN_COST = 64, NOTHING = KT_GLSL_NOWHERE };

// The links for an operation whose first, or second, operand is in registers.
static const kt_glsl_link links[KT_GLSL_ARITHMETIC_COUNT][2] = {
    [KT_GLSL_NEGATE] = {KT_GLSL_LINK_NEGATE},
    [KT_GLSL_ABS] = {KT_GLSL_LINK_ABS},
    [KT_GLSL_FLOOR] = {KT_GLSL_LINK_FLOOR},
    [KT_GLSL_FRACT] = {KT_GLSL_LINK_FRACT},
    [KT_GLSL_SQRT] = {KT_GLSL_LINK_SQRT},
    [KT_GLSL_ADD] = {KT_GLSL_LINK_ADD, KT_GLSL_LINK_ADD},
    [KT_GLSL_MUL] = {KT_GLSL_LINK_MUL, KT_GLSL_LINK_MUL},
    [KT_GLSL_SUB] = {KT_GLSL_LINK_SUB, KT_GLSL_LINK_BACK_SUB},
    [KT_GLSL_DIV] = {KT_GLSL_LINK_DIV, KT_GLSL_LINK_BACK_DIV},
    [KT_GLSL_MIN] = {KT_GLSL_LINK_MIN, KT_GLSL_LINK_BACK_MIN},
    [KT_GLSL_MAX] = {KT_GLSL_LINK_MAX, KT_GLSL_LINK_BACK_MAX},
    [KT_GLSL_AT_MOST] = {KT_GLSL_LINK_AT_MOST},
    [KT_GLSL_AT_LEAST] = {KT_GLSL_LINK_AT_LEAST},
    [KT_GLSL_LESS] = {KT_GLSL_LINK_LESS, KT_GLSL_LINK_BACK_LESS},
    [KT_GLSL_LESS_EQUAL] = {KT_GLSL_LINK_LESS_EQUAL},
    [KT_GLSL_AND] = {KT_GLSL_LINK_AND, KT_GLSL_LINK_AND},
    [KT_GLSL_OR] = {KT_GLSL_LINK_OR, KT_GLSL_LINK_OR},
    [KT_GLSL_AND_NOT] = {KT_GLSL_LINK_AND_NOT, KT_GLSL_LINK_BACK_AND_NOT},
    [KT_GLSL_SELECT] = {KT_GLSL_LINK_SELECT},
};

static bool is_control(kt_glsl_code code) {
    return code >= KT_GLSL_UPDATE && code <= KT_GLSL_RESUME;
}

static bool is_input(kt_glsl_code code) {
    return code >= KT_GLSL_INPUT && code <= KT_GLSL_BUILTIN;
}

// An operation waits for its user if it has only one, with no jump between them.
static void find_delayed(schedule *s) {
    const kt_glsl_ir *ir = s->ir;
    uint32_t *uses = KT_GLSL_NEW(s->job, uint32_t, ir->op_count);
    uint8_t *depths = KT_GLSL_NEW(s->job, uint8_t, ir->op_count);
    for (ref at = 0; at < ir->op_count; at++) {
        for (uint32_t i = 0; s->facts[at].is_live && i < ir->ops[at].operand_count; i++) {
            uses[kt_glsl_operands(ir, &ir->ops[at])[i]]++;
        }
    }
    for (ref at = 0, stretch = 0; at < ir->op_count; at++) {
        const kt_glsl_op *op = &ir->ops[at];
        stretch = s->facts[at].is_live && is_control(op->code) ? at : stretch;
        const bool is_user = s->facts[at].is_live && op->code < KT_GLSL_ARITHMETIC_COUNT;
        for (uint32_t index = 0; is_user && index < op->operand_count; index++) {
            const ref own = kt_glsl_operands(ir, op)[index];
            if (uses[own] == 1 && own > stretch && ir->ops[own].code < KT_GLSL_ARITHMETIC_COUNT &&
                !s->facts[own].is_uniform && depths[own] < MAX_TREE_DEPTH) {
                s->facts[own].is_delayed = true;
                depths[at] = depths[own] < depths[at] ? depths[at] : (uint8_t)(depths[own] + 1);
            }
        }
    }
}

static kt_glsl_step plain_step(const schedule *s, ref at) {
    const kt_glsl_ir *ir = s->ir;
    const kt_glsl_op *op = &ir->ops[at];
    kt_glsl_step step = {
        0, op->code, op->relaxed, s->facts[at].is_uniform, .number = op->number, .op = at};
    for (uint32_t index = 0; index < op->operand_count && index < 3; index++) {
        step.in[index] = kt_glsl_operands(ir, op)[index];
    }
    return step;
}

static void add_step(schedule *s, kt_glsl_step step) {
    s->facts[step.op].step = s->step_count;
    s->steps[s->step_count++] = step;
    s->in_registers = step.handler ? step.op : NOTHING;
    s->chain_length = step.handler ? s->chain_length + 1 : 0;
}

// One way to do an operation as a link.
typedef struct choice {
    kt_glsl_link link;
    ref x, y, z;
} choice;

static void prefer(const schedule *s, choice *best, choice other) {
    int scores[2];
    for (int index = 0; index < 2; index++) {
        const choice *c = index ? &other : best;
        scores[index] = !c->link || s->facts[c->x].is_uniform ? 0
                        : s->facts[c->x].is_delayed           ? 3
                        : c->x == s->in_registers             ? 2
                                                              : 1;
    }
    *best = scores[1] > scores[0] ? other : *best;
}

// Takes a product into its sum or difference.
static choice fused_choice(const schedule *s, const kt_glsl_step *step) {
    choice best = {0};
    const bool adds = step->code == KT_GLSL_ADD;
    for (int side = 1; side >= !adds && !best.link; side--) {
        const ref product = step->in[side], rest = step->in[!side];
        if (s->facts[product].is_delayed && s->ir->ops[product].code == KT_GLSL_MUL) {
            const ref *factors = kt_glsl_operands(s->ir, &s->ir->ops[product]);
            const int row = s->facts[factors[0]].is_uniform;
            prefer(s, &best,
                   (choice){adds ? KT_GLSL_LINK_ADD_MUL : KT_GLSL_LINK_SUB_MUL, rest, factors[row],
                            factors[!row]});
            for (int first = 0; adds && first < 2; first++) {
                prefer(s, &best,
                       (choice){KT_GLSL_LINK_MUL_ADD, factors[first], factors[!first], rest});
            }
        }
    }
    return best;
}

static choice best_choice(const schedule *s, const kt_glsl_step *step) {
    choice best = {0};
    if (step->code >= KT_GLSL_ARITHMETIC_COUNT || !s->chains || step->is_single) {
        return best;
    }
    if (step->code == KT_GLSL_ADD || step->code == KT_GLSL_SUB) {
        best = fused_choice(s, step);
    }
    for (int first = best.link ? 2 : 0; first < 2; first++) {
        prefer(s, &best,
               (choice){links[step->code][first], step->in[first], step->in[!first], step->in[2]});
    }
    return best;
}

static void add_tree(schedule *s, ref at) {
    kt_glsl_step step = plain_step(s, at);
    const choice c = best_choice(s, &step);
    if (c.link) {
        memcpy(step.in, (const ref[]){c.x, c.y, c.z}, sizeof step.in);
    }
    for (int index = 2; index >= 0; index--) {
        if (s->facts[step.in[index]].is_delayed) {
            add_tree(s, step.in[index]);
        }
    }
    if (c.link) {
        if (s->chain_length >= MAX_CHAIN) {
            add_step(s, (kt_glsl_step){.code = KT_GLSL_RESUME});
        }
#define OPERAND_COUNT(name, count) count,
        static const uint8_t counts[] = {0, KT_GLSL_LINKS(OPERAND_COUNT)};
        const bool y_is_uniform = counts[c.link] > 0 && s->facts[c.y].is_uniform;
        const bool z_is_uniform = counts[c.link] > 1 && s->facts[c.z].is_uniform;
        step.handler =
            (uint16_t)((int)c.link * KT_GLSL_FORMS + (c.x != s->in_registers) * KT_GLSL_LOADS +
                       y_is_uniform * KT_GLSL_Y_IS_UNIFORM + z_is_uniform * KT_GLSL_Z_IS_UNIFORM);
    }
    add_step(s, step);
}

static bool is_in_body(const schedule *s, ref at) {
    return s->facts[at].is_live && !s->facts[at].is_early && !s->facts[at].is_delayed;
}

// The inputs come first. So does what is uniform between two jumps, where it breaks no chain.
static void order_body(schedule *s) {
    const kt_glsl_ir *ir = s->ir;
    for (ref at = 0; at < ir->op_count; at++) {
        if (is_in_body(s, at) && is_input(ir->ops[at].code)) {
            add_tree(s, at);
        }
    }
    for (ref at = 0, ahead = 0; at < ir->op_count; at++) {
        for (ahead = ahead < at ? at : ahead;
             ahead < ir->op_count && !(s->facts[ahead].is_live && is_control(ir->ops[ahead].code));
             ahead++) {
            if (is_in_body(s, ahead) && s->facts[ahead].is_uniform) {
                add_tree(s, ahead);
            }
        }
        if (is_in_body(s, at) && !is_input(ir->ops[at].code) &&
            (!s->facts[at].is_uniform || at == ahead)) {
            add_tree(s, at);
        }
    }
}

static void place_step(const schedule *s, kt_glsl_step *step) {
    const fact *own = &s->facts[step->op];
    step->out = step->code == KT_GLSL_UPDATE ? s->facts[step->in[0]].place : own->place;
    for (int index = 0; index < 3; index++) {
        step->in[index] = s->facts[step->in[index]].place;
    }
    if (step->handler && own->is_stored) {
        step->handler += KT_GLSL_STORES;
    }
}

// Gives every uniform value its vector too.
static void make_prologue(schedule *s, kt_glsl_routine *routine) {
    const kt_glsl_ir *ir = s->ir;
    uint32_t count = 0;
    for (ref at = 0; at < ir->op_count; at++) {
        fact *f = &s->facts[at];
        f->place = s->purpose == KT_GLSL_WATCHING ? at : routine->first_row;
        routine->first_row += f->is_live && f->is_uniform;
        count += f->is_live && f->is_early;
    }
    kt_glsl_step *next = KT_GLSL_KEEP(s->job, kt_glsl_step, count + 1);
    routine->prologue = next;
    for (int leaves = 1; leaves >= 0; leaves--) {
        for (ref at = 0; at < ir->op_count; at++) {
            const fact *f = &s->facts[at];
            if (f->is_live && f->is_early && (ir->ops[at].operand_count == 0) == leaves) {
                *next = plain_step(s, at);
                place_step(s, next++);
            }
        }
    }
    next->code = KT_GLSL_END;
}

static uint32_t list_read(const schedule *s, ref at, uint32_t **lists, uint32_t *count) {
    const kt_glsl_op *op = &s->ir->ops[at];
    const uint32_t first = *count;
    for (uint32_t index = 0; index < op->operand_count + 4U; index++) {
        const fact *f = &s->facts[index < op->operand_count ? kt_glsl_operands(s->ir, op)[index]
                                                            : at + 1 + index - op->operand_count];
        KT_GLSL_APPEND(s->job, *lists, *count) = f->is_live ? f->place : KT_GLSL_NOWHERE;
    }
    return first;
}

static bool does_nothing(const schedule *s, const kt_glsl_step *step) {
    const bool is_in_place = step->code == KT_GLSL_UPDATE && step->in[0] == step->in[1];
    return s->purpose != KT_GLSL_WATCHING && (is_in_place || step->code == KT_GLSL_CHANNEL ||
                                              (step->code == KT_GLSL_RESUME && step->op != 0));
}

static void finish_body(schedule *s, kt_glsl_routine *routine) {
    kt_glsl_step *steps = KT_GLSL_KEEP(s->job, kt_glsl_step, s->step_count + 1);
    uint32_t *lists = NULL, list_count = 0, count = 0, depth = 0;
    for (kt_glsl_step *step = s->steps; step < s->steps + s->step_count; step++) {
        place_step(s, step);
        s->facts[step->op].step = count;
        if (step->code == KT_GLSL_READ) {
            step->in[0] = list_read(s, step->op, &lists, &list_count);
        } else if (step->code == KT_GLSL_LOOP) {
            step->in[2] = depth++;
        } else if (step->code == KT_GLSL_REPEAT) {
            const uint32_t size = step->op - step->number;
            step->in[1] = size > MIN_TURN_COST ? size : MIN_TURN_COST;
            step->in[2] = --depth;
            step->number = s->facts[step->number].step + 1;
        }
        routine->jumps |= step->code == KT_GLSL_REPEAT || step->code == KT_GLSL_SKIP;
        steps[count] = *step;
        count += !does_nothing(s, step);
    }
    steps[count] = (kt_glsl_step){.code = KT_GLSL_END};
    for (kt_glsl_step *step = steps; step < steps + count; step++) {
        step->number = step->code == KT_GLSL_SKIP ? s->facts[step->number].step : step->number;
    }
    routine->body = steps;
    routine->lists = lists;
}

kt_glsl_routine kt_glsl_schedule(kt_glsl_job *job, const kt_glsl_ir *ir, kt_glsl_purpose purpose,
                                 bool chains) {
    schedule s = {
        job, ir, purpose, chains, KT_GLSL_NEW(job, fact, ir->op_count), .in_registers = NOTHING};
    kt_glsl_find_live(&s);
    uint32_t live = 0;
    for (ref at = 0; at < ir->op_count; at++) {
        live += s.facts[at].is_live;
    }
    s.steps = KT_GLSL_NEW(job, kt_glsl_step, live + live / MAX_CHAIN + 1);
    if (purpose != KT_GLSL_WATCHING) {
        find_delayed(&s);
    }
    order_body(&s);
    kt_glsl_routine routine = {ir, .row_vectors = 1, .vector_count = ir->op_count};
    make_prologue(&s, &routine);
    if (purpose != KT_GLSL_WATCHING) {
        kt_glsl_place_rows(&s, &routine);
    }
    finish_body(&s, &routine);
    return routine;
}
