// The inside of a kt_tracer. It drives the pipeline's own functions, one pixel at a time, at the
// width of the shaders' trace build: a block is one quad.
#ifndef KT_TRACE_TRACER_H
#define KT_TRACE_TRACER_H

#include "../plan.h"

// A pass's targets as it found them, where an earlier pass or a trace of this one needs that.
typedef struct kt_snapshot {
    kt_texture *targets[KT_TARGET_COUNT];
} kt_snapshot;

struct kt_tracer {
    kt_context *context;
    const kt_frame *frame;
    kt_texture *output;
    uint32_t followed; // colour target
    uint32_t rendered; // passes
    kt_pass replayed;  // the pass being traced, with its textures as they were
    kt_buffer draws, more_samplers, copies;
    kt_snapshot snapshots[];
};

// Renders the passes before `pass`, and plans it. Nothing may be stored to the plan's targets.
bool kt_tracer_plan(kt_tracer *tracer, uint32_t pass, kt_pass_plan *plan, kt_error *error);
// Gives the plan's draws the trace build of their shaders.
bool kt_plan_taps(kt_pass_plan *plan, kt_error *error);
// Whether a plan that has been run went well.
bool kt_plan_succeeded(kt_pass_plan *plan, kt_error *error);

// Turns a row of the target into one of the pipeline, and back.
static inline int32_t kt_flip_row(const kt_pass_plan *plan, int32_t row) {
    return plan->targets[0].stride < 0 ? plan->height - 1 - row : row;
}

#endif
