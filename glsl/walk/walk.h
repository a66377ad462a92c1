// One symbolic walk over a module turns it into IR. It inlines calls, unrolls short loops, and
// takes both ways of a branch, each under its mask. Variables never reach the IR: the walk knows
// which value each of their slots holds.
#ifndef KT_GLSL_WALK_WALK_H
#define KT_GLSL_WALK_WALK_H

#include "../spirv/module.h"
#include "../types.h"
#include "../uniforms.h"
#include "builder.h"

// The lanes that have come one way, and what their slots hold.
typedef struct path {
    struct path *next;
    const entry *target; // where it waits for others: a block, or the end of a function
    ref mask;
    ref slots[];
} path;

typedef struct pointer {
    const struct pointer *parent; // NULL for a whole variable
    const kt_glsl_type *type;
    const kt_glsl_variable *shown;
    uint32_t shown_at; // where that variable starts
    bool is_uniform;
    kt_glsl_packing packing;
    uint32_t at;            // a slot, or a word of the uniforms, with each index that varies at 0
    ref moved;              // what those indices add
    uint32_t index, stride; // within the parent; the stride is 0 unless the index varies
} pointer;

// A geometry shader runs once for each corner of each primitive that it may emit, and keeps that
// one vertex. These are its slots, which count from `first`.
enum { WANTED_IN_STRIP, STRIP_LENGTH, EMITTED, IS_COMPLETE, KEPT_LAYER, KEPT_OUTPUTS };
typedef struct emitter {
    uint32_t first, count;
    const uint32_t *outputs; // the slots of which copies are kept
    uint32_t layer;          // one more than the slot of gl_Layer; 0: none
    ref corner, odd_corner; // the wanted vertex within an even primitive of a strip, and an odd one
} emitter;

typedef struct walk {
    builder builder, *b;
    kt_glsl_job *job;
    module *m;
    const kt_glsl_uniforms *uniforms;
    bool flips;          // gl_FragCoord.y runs against the rows
    const bool *is_flat; // for each KT_GLSL_INPUT
    emitter emitter;

    path *path;            // NULL once it waits or has ended
    path *waiting, *spare; // the first at the blocks that end the constructs being walked
    entry *function;
    const entry *escape; // where a discarded pixel goes on
    uint32_t base, top;  // the function's slots
    uint32_t depth, loop_depth, ended_paths;
    uint32_t visit, visits, stamp, reported_line;
} walk;

// --- Values --------------------------------------------------------------------------------------

typedef struct value {
    const kt_glsl_type *type;
    const ref *refs;
} value;

value kt_glsl_value_of(walk *w, instruction in, uint32_t index);
// The same, for one that must have so many numbers.
const ref *kt_glsl_numbers_of(walk *w, instruction in, uint32_t index, uint32_t size);
void kt_glsl_define(walk *w, entry *result, const ref *refs);

// An instruction that gives numbers.
typedef struct task {
    instruction in;
    const kt_glsl_type *type;
    uint32_t size;
    ref *out;
} task;

// Each returns false for an instruction of another kind.
bool kt_glsl_walk_operator(walk *w, const task *t);
bool kt_glsl_walk_image(walk *w, const task *t);
bool kt_glsl_walk_memory(walk *w, instruction in, entry *result);
bool kt_glsl_walk_builtin(walk *w, const task *t);
bool kt_glsl_walk_emit(walk *w, instruction in);
// Any but a call and those that end a block.
void kt_glsl_walk_instruction(walk *w, instruction in);

ref kt_glsl_dot(builder *b, const ref *x, uint32_t x_stride, const ref *y, uint32_t count);
ref kt_glsl_derivative(walk *w, ref x, uint32_t axis);

// --- Memory --------------------------------------------------------------------------------------

const pointer *kt_glsl_pointer_of(walk *w, instruction in, uint32_t index);
const pointer *kt_glsl_point_at(walk *w, const entry *variable, uint32_t at);
// Within the length, with a hazard where it was not.
ref kt_glsl_clamp_index(builder *b, ref index, uint32_t length);
const ref *kt_glsl_load(walk *w, const pointer *p);
void kt_glsl_store(walk *w, instruction in, const pointer *p, const ref *refs);
// Adds the events for a variable's new value.
void kt_glsl_report(walk *w, const pointer *p, const ref *refs);

// --- Control -------------------------------------------------------------------------------------

// Walks the entry point on `w->path`, which is NULL afterwards if no lane can reach the end.
void kt_glsl_walk_main(walk *w);

path *kt_glsl_copy_path(walk *w, const path *original);
void kt_glsl_drop_path(walk *w, path *p);
// Leaves the path at its target, joined with any that waits there.
void kt_glsl_wait(walk *w, path *p, const entry *target, ref condition);
path *kt_glsl_stop_waiting(walk *w, const entry *target);
// Walks `w->path` until all of it waits or has ended.
void kt_glsl_walk_from(walk *w, entry *block, bool enters_loop);
// Walks a path from a block, in operations that are skipped when no lane takes it. `condition` may
// tell its lanes from those of the paths that wait already; otherwise it is NO.
void kt_glsl_walk_apart(walk *w, path *p, entry *block, bool enters_loop, ref condition);

// Gathers the paths that reach a block, or the end of a function.
typedef struct meeting {
    entry *target;
    path *outer;
    ref mask;
    uint32_t ended_paths;
} meeting;

meeting kt_glsl_begin_meeting(walk *w, entry *target, ref mask);
// The one path that goes on from there, or NULL.
path *kt_glsl_end_meeting(walk *w, const meeting *g);

entry *kt_glsl_block_of(const walk *w, instruction in, uint32_t index);
// Links the blocks that can be reached from this one. It goes past none where paths wait.
void kt_glsl_list_blocks(walk *w, entry *first);
void kt_glsl_nest(walk *w);
uint32_t kt_glsl_add_scope(walk *w, const char *function, uint32_t line, ref turn);
// Returns the merge block, with `w->path` there or NULL.
entry *kt_glsl_walk_loop(walk *w, entry *header);

#endif
