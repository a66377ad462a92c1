// One run of steps as one function. Its parts are in turn steps for whole rows and single ones.
#ifndef KT_GLSL_EMIT_RUNS_H
#define KT_GLSL_EMIT_RUNS_H

#include "recipes.h"

// It bounds the length of a jump, and keeps a run's loop in the cache of instructions.
enum { MAX_RUN = 512 };

typedef struct emission {
    const kt_glsl_routine *routine; // without chains
    const bool *is_seen;            // for each op: whether a step outside its part reads it
    const uint32_t *inputs;         // for each op: 1 + its place among a block's inputs, or 0
    uint32_t *next_use;             // for each op; zeros between parts
    uint32_t first_constant;        // the place of kt_glsl_recipe_constants
    uint32_t input_stride;
} emission;

// Returns where the function starts in the code.
uint32_t kt_glsl_emit_run(const assembler *as, const emission *e, const kt_glsl_step *steps,
                          uint32_t count);

#endif
