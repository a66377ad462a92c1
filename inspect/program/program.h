// What the tools share for GLSL shaders: the meaning of their steps, the parts of their variables,
// and watching a whole pass.
#ifndef KT_INSPECT_PROGRAM_H
#define KT_INSPECT_PROGRAM_H

#include "inspect/inspect.h"

#include "glsl/glsl.h"

enum { KT_PART_NAME_BYTES = 256, KT_MESSAGE_BYTES = sizeof((kt_finding *)0)->message };

// --- steps.c -------------------------------------------------------------------------------------

// One pixel's or vertex's way through a stage.
typedef struct kt_journey {
    const kt_draw *draw;
    const kt_glsl_ir *ir; // NULL for a shader in C
    const kt_step *steps;
    uint32_t count;
} kt_journey;

// NULL unless the draw has such a stage in GLSL.
const kt_glsl_ir *kt_ir_of_draw(const kt_draw *draw, kt_glsl_stage stage);
// Of the fragment, or of one of its vertices.
kt_journey kt_journey_of(const kt_draw *draw, const kt_fragment *fragment,
                         const kt_traced_vertex *vertex);
// A fetch has that of the step before it.
const kt_glsl_op *kt_op_at(const kt_journey *journey, uint32_t at);

// The innermost call around a scope, which may be the scope itself.
uint32_t kt_call_around(const kt_glsl_ir *ir, uint32_t scope);
bool kt_scope_holds(const kt_glsl_ir *ir, uint32_t outer, uint32_t scope);
// Whether the scope is a call that the user wrote.
bool kt_is_users_call(const kt_glsl_ir *ir, uint32_t scope);

// The text of one of the IR's files. NULL for SPIR-V and for wrapping.
const char *kt_source_of(const kt_draw *draw, kt_glsl_stage stage, uint32_t file);

// By its sampler in GLSL, or else as "slot 2".
void kt_name_slot(const kt_draw *draw, uint32_t slot, char *name, size_t size);

kt_hazard kt_hazard_of(kt_glsl_hazard hazard);
// For a step with a hazard. Such as "sqrt(-0.25) = nan".
void kt_describe_hazard(const kt_glsl_ir *ir, const kt_step *step, char message[KT_MESSAGE_BYTES]);

// --- parts.c -------------------------------------------------------------------------------------

// A scalar, a vector or a column, or some components of one.
typedef struct kt_part {
    const char *name;
    kt_uniform_type scalar;
    uint32_t count;
    uint32_t places[4]; // among the variable's numbers, or the uniforms' words
} kt_part;

typedef void kt_part_visitor(void *user, const kt_part *part);

// These visit what a name such as "hit", "hit.normal.xy" or "weights[2]" stands for, and return how
// many parts that is. An empty name stands for all, and `visit` may be NULL.
uint32_t kt_each_part(const kt_glsl_variable *variable, const char *name, kt_part_visitor *visit,
                      void *user);
uint32_t kt_each_uniform_part(const kt_draw *draw, const char *name, kt_part_visitor *visit,
                              void *user);
// The scalar, vector or column that starts at this place.
void kt_name_part(const kt_glsl_variable *variable, uint32_t place, char name[KT_PART_NAME_BYTES]);

// --- stakeout.c ----------------------------------------------------------------------------------

// Whether a kept sample of the draw hides what was there.
static inline bool kt_draw_hides(const kt_draw *draw, const kt_pass *pass) {
    return pass->depth_only ? draw->depth.write
                            : !draw->blend.enabled && !(draw->masked_channels & ~KT_ALPHA);
}

// Watches the GLSL of a pass at the pipeline's own pace. All calls for one pixel come from one
// thread, in the order of drawing. A place counts pixels along the target's rows.
typedef struct kt_stakeout {
    kt_tracer *tracer;
    uint32_t pass;
    kt_glsl_interest interest;
    kt_glsl_watcher *watcher; // its `user` is the stakeout
    // A shader in C has covered the pixel.
    void (*cover)(const struct kt_stakeout *stakeout, size_t place);
    void *user;

    // While it runs.
    kt_draw *draws;
    kt_rect area;
    bool flips;
} kt_stakeout;

bool kt_pass_has_glsl(const kt_pass *pass);
// A flag for each draw that has a shader in C, for free(). NULL when out of memory.
bool *kt_draws_in_c(const kt_pass *pass);
bool kt_stakeout_run(kt_stakeout *stakeout, kt_error *error);
size_t kt_stakeout_place(const kt_stakeout *stakeout, const kt_glsl_moment *moment, uint32_t lane);

#endif
