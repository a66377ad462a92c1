// Cuts a routine into runs, and makes one that calls them.
#include "runs.h"

#include <karat/shader/batch.h>
#include <string.h>

enum { MAX_STEPS = 1 << 16, NO_RUN = 0 };

static const target *const targets[] = {&kt_glsl_avx2_target, &kt_glsl_avx512_target,
                                        &kt_glsl_neon_target};
enum { TARGET_COUNT = sizeof targets / sizeof(void *) };

static uint32_t length_of(const kt_glsl_step *steps) {
    uint32_t count = 0;
    while (steps[count].code != KT_GLSL_END) {
        count++;
    }
    return count;
}

static bool jumps(const kt_glsl_step *step) {
    return step->code == KT_GLSL_SKIP || step->code == KT_GLSL_REPEAT;
}

// A routine's prologue or body.
typedef struct list {
    const kt_glsl_step *steps;
    uint32_t count;
    uint32_t *runs; // each step's, from 1
} list;

// No jump leads into the middle of a run.
static list find_runs(kt_glsl_job *job, const kt_glsl_ir *ir, const kt_glsl_step *steps) {
    const uint32_t count = length_of(steps);
    bool *is_target = KT_GLSL_NEW(job, bool, count + 1);
    for (const kt_glsl_step *step = steps; step < steps + count; step++) {
        is_target[jumps(step) ? step->number : 0] = true;
    }
    uint32_t *runs = KT_GLSL_NEW(job, uint32_t, count + 1);
    for (uint32_t at = 0, run = 0, length = 0; at < count; at++) {
        length = is_target[at] || length == MAX_RUN ? 0 : length;
        length = kt_glsl_recipe_of(ir, &steps[at])->what ? length + 1 : 0;
        run += length == 1;
        runs[at] = length ? run : NO_RUN;
    }
    return (list){steps, count, runs};
}

// The derivatives that the pipeline gives are inputs like the others.
static const uint32_t *find_inputs(kt_glsl_job *job, const kt_glsl_runner *runner,
                                   kt_glsl_routine *r) {
    uint32_t *inputs = KT_GLSL_NEW(job, uint32_t, r->ir->op_count);
    const uint32_t count = length_of(r->body) + 1;
    kt_glsl_step *steps = KT_GLSL_NEW(job, kt_glsl_step, count);
    r->body = memcpy(steps, r->body, count * sizeof *steps);
    for (kt_glsl_step *step = steps; step < steps + count; step++) {
        if (step->code == KT_GLSL_GRADIENT && runner->derives > 0) {
            step->code = KT_GLSL_INPUT;
            step->number += runner->varying_count;
        }
        if (step->code == KT_GLSL_INPUT && r->ir->stage == KT_GLSL_FRAGMENT) {
            inputs[step->op] = step->number + 1;
        }
    }
    return inputs;
}

static const bool *find_seen(kt_glsl_job *job, const kt_glsl_ir *ir, const uint32_t *inputs,
                             const list lists[2]) {
    bool *is_seen = KT_GLSL_NEW(job, bool, ir->op_count);
    uint32_t *part_of = KT_GLSL_NEW(job, uint32_t, ir->op_count), part = 0;
    for (const list *l = lists; l < lists + 2; l++) {
        for (uint32_t at = 0; at < l->count; at++) {
            const kt_glsl_step *step = &l->steps[at];
            part += at == 0 || l->runs[at] == NO_RUN || l->runs[at] != l->runs[at - 1] ||
                    step->is_single != step[-1].is_single;
            part_of[step->op] = part;
            for (uint32_t index = 0; index < ir->ops[step->op].operand_count; index++) {
                const kt_glsl_ref own = kt_glsl_operands(ir, &ir->ops[step->op])[index];
                is_seen[own] |= inputs[own] ? l->runs[at] == NO_RUN : part_of[own] != part;
            }
        }
    }
    // An update has no step if its value was written in place.
    for (const kt_glsl_op *op = ir->ops; op < ir->ops + ir->op_count; op++) {
        if (op->code == KT_GLSL_UPDATE) {
            is_seen[kt_glsl_operands(ir, op)[0]] = is_seen[kt_glsl_operands(ir, op)[1]] = true;
        }
    }
    return is_seen;
}

static uint32_t ingredients_of(const kt_glsl_ir *ir, const kt_glsl_step *step) {
    uint32_t bits = 0;
    for (; step->code != KT_GLSL_END; step++) {
        for (const stroke *s = kt_glsl_recipe_of(ir, step); s->what; s++) {
            bits |= 1U << s->a | 1U << s->b;
        }
    }
    return bits;
}

// They lie after the rows, and the prologue starts with those that some recipe needs.
static void add_constants(kt_glsl_job *job, kt_glsl_routine *r) {
    const uint32_t needed = ingredients_of(r->ir, r->prologue) | ingredients_of(r->ir, r->body);
    const uint32_t count = length_of(r->prologue) + 1;
    kt_glsl_step *first = KT_GLSL_NEW(job, kt_glsl_step, CONSTANT_COUNT + count) + CONSTANT_COUNT;
    memcpy(first, r->prologue, count * sizeof *first);
    for (uint32_t index = 0; index < CONSTANT_COUNT; index++, r->vector_count++) {
        if (needed >> (K_ZERO + index) & 1) {
            *--first = (kt_glsl_step){.code = KT_GLSL_CONSTANT,
                                      .is_single = true,
                                      .out = r->vector_count,
                                      .number = kt_glsl_recipe_constants[index]};
        }
    }
    r->prologue = first;
}

static kt_glsl_step call_of(kt_glsl_job *job, kt_glsl_machine_code *code, const emission *e,
                            const kt_glsl_step *steps, uint32_t count) {
    kt_glsl_step call = {.code = KT_GLSL_CALL, .is_single = true};
    for (uint32_t at = 0; at < count; at++) {
        call.is_single &= steps[at].is_single;
    }
    for (const target *const *t = targets; t < targets + TARGET_COUNT; t++) {
        if (kt_isa_available((*t)->isa)) {
            call.in[kt_glsl_call_index((*t)->isa)] =
                kt_glsl_emit_run(&(assembler){job, code, *t}, e, steps, count);
        }
    }
    return call;
}

static const kt_glsl_step *with_calls(kt_glsl_job *job, kt_glsl_machine_code *code,
                                      const emission *e, list l) {
    uint32_t *moved = KT_GLSL_NEW(job, uint32_t, l.count + 1), kept = 0;
    kt_glsl_step *steps = NULL;
    for (uint32_t at = 0, end = 1; at <= l.count; at = end++) {
        while (l.runs[at] != NO_RUN && l.runs[end] == l.runs[at]) {
            end++;
        }
        moved[at] = kept;
        const kt_glsl_step step =
            l.runs[at] == NO_RUN ? l.steps[at] : call_of(job, code, e, &l.steps[at], end - at);
        KT_GLSL_APPEND(job, steps, kept) = step;
    }
    for (kt_glsl_step *step = steps; step < steps + kept; step++) {
        step->number = jumps(step) ? moved[step->number] : step->number;
    }
    return steps;
}

kt_glsl_routine *kt_glsl_emit(kt_glsl_job *job, const kt_glsl_runner *runner,
                              const kt_glsl_routine *unchained, kt_glsl_machine_code *code) {
    bool has_target = false;
    for (const target *const *t = targets; t < targets + TARGET_COUNT; t++) {
        has_target |= kt_isa_available((*t)->isa);
    }
    const uint32_t count = length_of(unchained->body);
    if (!has_target || count + unchained->first_row > MAX_STEPS) {
        return NULL;
    }
    kt_glsl_routine *r = KT_GLSL_KEEP(job, kt_glsl_routine, 1);
    *r = *unchained;
    const uint32_t *inputs = find_inputs(job, runner, r);
    add_constants(job, r);
    const list lists[2] = {find_runs(job, r->ir, r->prologue), find_runs(job, r->ir, r->body)};
    const emission e = {r,
                        find_seen(job, r->ir, inputs, lists),
                        inputs,
                        KT_GLSL_NEW(job, uint32_t, r->ir->op_count),
                        unchained->vector_count,
                        kt_input_count(runner->varying_count, runner->derives)};
    r->prologue = with_calls(job, code, &e, lists[0]);
    r->body = with_calls(job, code, &e, lists[1]);
    return r;
}
