// From the IR to a routine.
#ifndef KT_GLSL_CODE_SCHEDULE_H
#define KT_GLSL_CODE_SCHEDULE_H

#include "../job.h"
#include "code.h"

kt_glsl_routine kt_glsl_schedule(kt_glsl_job *job, const kt_glsl_ir *ir, kt_glsl_purpose purpose,
                                 bool chains);

// --- Between this folder's files -----------------------------------------------------------------

// What is known of an op.
typedef struct fact {
    bool is_live;
    bool is_early;   // it is the same for a whole draw, and belongs to the prologue
    bool is_uniform; // it is the same in every lane, as a loop's counter is too
    bool is_delayed; // it runs just before its one user
    bool is_stored;
    uint32_t step; // that makes it
    uint32_t place;
} fact;

typedef struct schedule {
    kt_glsl_job *job;
    const kt_glsl_ir *ir;
    kt_glsl_purpose purpose;
    bool chains;
    fact *facts;
    kt_glsl_step *steps; // whose operands are ops, until they are placed
    uint32_t step_count;
    kt_glsl_ref in_registers;
    uint32_t chain_length;
} schedule;

void kt_glsl_find_live(schedule *s);
// Gives each stored value of the body a row, from the routine's `first_row` on.
void kt_glsl_place_rows(schedule *s, kt_glsl_routine *routine);

#endif
