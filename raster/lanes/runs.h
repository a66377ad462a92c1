// What surrounds each call of a shader's code: its scratch memory, and its failure.
#ifndef KT_LANES_RUNS_H
#define KT_LANES_RUNS_H

#include "basics.h"

KT_INLINE bool has_stopped(const kt_pass_plan *plan) {
    return __atomic_load_n(&plan->stopped, __ATOMIC_RELAXED);
}

KT_INLINE kt_run begin_run(const kt_pass_plan *plan, kt_workspace *workspace,
                           const kt_draw_plan *draw, kt_code_entry entry) {
    const bool resumes = workspace->scratch_draw == draw && workspace->scratch_entry == entry;
    workspace->scratch_draw = draw;
    workspace->scratch_entry = entry;
    return (kt_run){workspace->scratch.data, resumes, NULL, &plan->stopped};
}

KT_INLINE void end_run(kt_pass_plan *plan, const kt_draw_plan *draw, const kt_run *run) {
    if (run->failure) {
        kt_plan_stop(plan, draw, run->failure);
    }
}

#endif
