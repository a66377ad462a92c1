// Runs one vector step by step, for taps and for a watcher.
#include "machine.h"

static kt_float as_float(kt_uniform_type scalar, kt_float x) {
    return scalar == KT_UNIFORM_INT    ? do_FROM_INT(x, x, x)
           : scalar == KT_UNIFORM_UINT ? do_FROM_UINT(x, x, x)
           : scalar == KT_UNIFORM_BOOL ? kt_one_if(INT(x))
                                       : x;
}

static void tap(const machine *m, const kt_glsl_op *op) {
    const kt_glsl_ir *ir = m->routine->ir;
    const kt_glsl_place place = kt_glsl_place_of(ir, op->line);
    // As kt_discard() tells it: for this pixel, and for any of its quad.
    kt_float values[4] = {kt_splat(1.0f), kt_splat(1.0f)};
    const char *name = "discard";
    uint32_t count = 2;
    if (op->code == KT_GLSL_ASSIGN) {
        const kt_glsl_assignment *a = &ir->assignments[op->number];
        name = a->name;
        count = a->type->size;
        for (uint32_t index = 0; index < count; index++) {
            values[index] =
                as_float(a->type->scalar, m->memory[kt_glsl_operands(ir, op)[1 + index]]);
        }
    }
    m->taps->record(m->taps->user, name, place.file, place.line, (const float *)values, count);
}

void kt_glsl_run_watched(machine *m) {
    const kt_glsl_runner *runner = m->runner;
    const kt_block *block = m->pixels ? &m->pixels->blocks[m->first] : NULL;
    kt_glsl_moment moment = {.ir = m->routine->ir,
                             .draw = m->draw,
                             .lanes = KT_LANES,
                             .width = KT_BLOCK_WIDTH,
                             .x = block ? block->x : 0,
                             .y = block ? block->y : 0,
                             .needed = kt_glsl_needed_lanes(m),
                             .active = KT_ALL_LANES,
                             .values = (uint32_t *)m->memory,
                             .taps = m->taps,
                             .vertices =
                                 block ? NULL : (const int32_t *)&m->vertices->indices[m->first]};
    const kt_glsl_step *step = m->routine->body;
    while (step->code >= KT_GLSL_INPUT && step->code <= KT_GLSL_BUILTIN) {
        step = kt_glsl_run_step(m, step);
    }
    if (runner->watcher) {
        runner->watcher(runner->user, &moment);
    }
    while (step && step->code != KT_GLSL_END) {
        moment.op = &moment.ir->ops[step->op];
        moment.active = kt_glsl_active_lanes(m, moment.op);
        const bool is_tap = step->code == KT_GLSL_ASSIGN || step->code == KT_GLSL_DISCARD;
        step = kt_glsl_run_step(m, step);
        if (is_tap && m->taps && moment.active & moment.needed) {
            tap(m, moment.op);
        }
        if (runner->watcher) {
            runner->watcher(runner->user, &moment);
        }
    }
}
