// The interpreter's state while it runs one row of pixels or vertices.
#ifndef KT_GLSL_LANES_MACHINE_H
#define KT_GLSL_LANES_MACHINE_H

#include "../code/code.h"
#include "../code/samplers.h"
#include "operations.h"

enum { ROW = KT_GLSL_ROW_VECTORS };

#define FOR_ROW(count) _Pragma("GCC unroll 8") for (uint32_t index = 0; index < (count); index++)

typedef struct machine {
    const kt_glsl_runner *runner;
    const kt_glsl_routine *routine;
    const kt_draw *draw;
    const kt_skew *skew; // NULL unless it moves arithmetic
    const kt_tap_sink *taps;
    kt_run *run;
    kt_pixel_batch *pixels; // NULL in the vertex stage
    kt_vertex_batch *vertices;
    kt_float *memory;
    bool only_tests;
    uint32_t first, count;  // the row's vectors, within the batch
    const kt_float *inputs; // these two are those of a row of pixels
    kt_float4 *colors;

    // The lanes whose results matter. They decide what is skipped and when a loop ends. There
    // are none past `count`.
    kt_mask alive[ROW];
    kt_int work[ROW];
    uint32_t turns[KT_GLSL_MAX_LOOP_DEPTH];
} machine;

typedef kt_row source;

KT_INLINE source source_at(const machine *m, uint32_t place) {
    return (source){m->memory + place, place >= m->routine->first_row};
}

KT_INLINE size_t kt_glsl_input_stride(const kt_glsl_runner *runner) {
    return kt_input_count(runner->varying_count, runner->derives);
}

KT_INLINE bool is_port(uint32_t code) {
    return (code >= KT_GLSL_INPUT && code <= KT_GLSL_BUILTIN) || code == KT_GLSL_OUTPUT;
}

KT_INLINE void call_machine_code(const machine *m, const kt_glsl_step *step) {
    typedef void run(kt_float * memory, uint32_t count, const kt_float *inputs, kt_float4 *colors);
    const uint32_t start = step->in[kt_glsl_call_index(KT_THIS_ISA) > 0];
    ((run *)(const void *)(m->runner->machine_code + start))(m->memory, m->count, m->inputs,
                                                             m->colors);
}

// These two are for a row of one vector, when watching.
KT_INLINE uint32_t kt_glsl_needed_lanes(const machine *m) {
    return m->pixels ? m->pixels->blocks[m->first].needed : KT_ALL_LANES;
}

KT_INLINE uint32_t kt_glsl_active_lanes(const machine *m, const kt_glsl_op *op) {
    return kt_mask_bits(INT(m->memory[op->mask])) &
           ~(m->pixels ? m->pixels->blocks[m->first].discarded : 0);
}

#define kt_glsl_calculate KT_PER_ISA(kt_glsl_calculate)
#define kt_glsl_read KT_PER_ISA(kt_glsl_read)
#define kt_glsl_run_step KT_PER_ISA(kt_glsl_run_step)
#define kt_glsl_run_singles KT_PER_ISA(kt_glsl_run_singles)
#define kt_glsl_run_chains KT_PER_ISA(kt_glsl_run_chains)
#define kt_glsl_run_watched KT_PER_ISA(kt_glsl_run_watched)
#define kt_glsl_run_port KT_PER_ISA(kt_glsl_run_port)
#define kt_glsl_run_ports KT_PER_ISA(kt_glsl_run_ports)
#define kt_glsl_find_alive KT_PER_ISA(kt_glsl_find_alive)

// A step of arithmetic.
void kt_glsl_calculate(const machine *m, const kt_glsl_step *step);
void kt_glsl_read(const machine *m, const kt_glsl_step *step);
// One that takes an input or gives an output.
void kt_glsl_run_port(const machine *m, const kt_glsl_step *step);
// All of those up to the first other step, which it returns.
const kt_glsl_step *kt_glsl_run_ports(const machine *m, const kt_glsl_step *step);
// Any that is not a link. Returns the next, or NULL at the end.
const kt_glsl_step *kt_glsl_run_step(machine *m, const kt_glsl_step *step);
// Those that make one vector each, up to the first other step, which it returns.
const kt_glsl_step *kt_glsl_run_singles(machine *m, const kt_glsl_step *step);
// These run the routine's body.
void kt_glsl_run_chains(machine *m);
void kt_glsl_run_watched(machine *m);
// Returns whether any lane is.
bool kt_glsl_find_alive(machine *m);

#endif
