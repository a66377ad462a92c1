// Where the interpreter meets the pipeline: batches come in, and go row by row through a routine.
#include "machine.h"

KT_INLINE kt_float builtin(const machine *m, kt_glsl_builtin which, uint32_t at) {
    if (!m->pixels) {
        return (kt_float)(which == KT_GLSL_VERTEX_INDEX ? m->vertices->indices
                                                        : m->vertices->instances)[at];
    }
    const kt_block *block = &m->pixels->blocks[at];
    switch (which) {
    case KT_GLSL_Z: return m->pixels->builtins[at].z;
    case KT_GLSL_INVERSE_W: return m->pixels->builtins[at].inverse_w;
    case KT_GLSL_POINT_X: return m->pixels->builtins[at].point.x;
    case KT_GLSL_POINT_Y: return m->pixels->builtins[at].point.y;
    case KT_GLSL_PRIMITIVE: return m->pixels->builtins[at].primitive;
    default: return (kt_float)kt_mask_of_bits(block->front_facing);
    }
}

KT_INLINE source input(const machine *m, uint32_t number) {
    if (!m->pixels) {
        return (source){&m->vertices->attributes[number][m->first], 1};
    }
    return (source){&m->inputs[number], kt_glsl_input_stride(m->runner)};
}

// Where the pipeline gives none, since quads are whole.
KT_INLINE kt_float gradient(const machine *m, uint32_t number, uint32_t index) {
    const kt_float x = kt_vector_of(input(m, number / 2), index);
    const kt_float2 both = kt_is_skewed(m->draw) && m->draw->skew->far_derivatives
                               ? kt_far_derivatives(x)
                               : (kt_float2){kt_quad_ddx(x), kt_quad_ddy(x)};
    return number % 2 ? both.y : both.x;
}

KT_OUT_OF_LINE void run_rare_port(const machine *m, const kt_glsl_step *step) {
    for (uint32_t index = 0; index < m->count; index++) {
        m->memory[step->out + index] = step->code == KT_GLSL_BUILTIN
                                           ? builtin(m, step->number, m->first + index)
                                           : gradient(m, step->number, index);
    }
}

KT_INLINE void give_output(const machine *m, uint32_t number, source from, uint32_t count) {
    const kt_vertex_batch *vertices = m->vertices;
    kt_float *to;
    size_t stride = 1;
    if (m->pixels && number == KT_GLSL_DEPTH) {
        to = &m->pixels->builtins->depth;
        stride = sizeof(kt_builtins) / sizeof(kt_float);
    } else if (m->pixels) {
        const uint32_t place = number < KT_GLSL_MORE_COLORS ? number : number - 1;
        to = (kt_float *)&m->pixels->colors[place / 4 * KT_BATCH_BLOCKS] + place % 4;
        stride = 4;
    } else {
        to = number < KT_GLSL_POINT_SIZE    ? vertices->position[number]
             : number == KT_GLSL_POINT_SIZE ? vertices->point_size
                                            : vertices->varyings[number - KT_GLSL_FIRST_VARYING];
    }
    to += m->first * stride;
    FOR_ROW(count) {
        to[index * stride] = kt_vector_of(from, index);
    }
}

KT_INLINE void run_port(const machine *m, const kt_glsl_step *step, uint32_t count) {
    kt_float *out = m->memory + step->out;
    const uint32_t number = step->number;
    if (step->code == KT_GLSL_OUTPUT) {
        give_output(m, number, source_at(m, step->in[0]), count);
    } else if (step->code == KT_GLSL_INPUT ||
               (step->code == KT_GLSL_GRADIENT && m->runner->derives > 0)) {
        const source from =
            input(m, step->code == KT_GLSL_INPUT ? number : m->runner->varying_count + number);
        FOR_ROW(count) {
            out[index] = kt_vector_of(from, index);
        }
    } else if (step->code == KT_GLSL_BUILTIN && number <= KT_GLSL_ROW) {
        const kt_block *blocks = m->pixels->blocks + m->first;
        const kt_int within =
            number == KT_GLSL_ROW ? KT_LANE_VALUES(KT_LANE_ROW) : KT_LANE_VALUES(KT_LANE_COLUMN);
        FOR_ROW(count) {
            const int32_t first = number == KT_GLSL_ROW ? blocks[index].y : blocks[index].x;
            out[index] = kt_to_float(first + within) + 0.5f;
        }
    } else {
        run_rare_port(m, step);
    }
}

void kt_glsl_run_port(const machine *m, const kt_glsl_step *step) {
    run_port(m, step, m->count);
}

const kt_glsl_step *kt_glsl_run_ports(const machine *m, const kt_glsl_step *step) {
    for (; is_port(step->code); step++) {
        if (m->count == ROW) {
            run_port(m, step, ROW);
        } else {
            kt_glsl_run_port(m, step);
        }
    }
    return step;
}

// The caller has set the batch, the draw, the taps and the run.
static void run(machine *m, kt_glsl_stage stage, kt_glsl_purpose purpose, uint32_t count) {
    m->runner = m->draw->shader->program;
    m->only_tests = purpose == KT_GLSL_TESTING;
    m->skew = kt_is_skewed(m->draw) && m->draw->skew->arithmetic != 0 ? m->draw->skew : NULL;
    purpose = m->skew ? KT_GLSL_SKEWING : purpose;
#ifndef KT_TRACE
    if (m->runner->watcher)
#endif
    {
        purpose = KT_GLSL_WATCHING;
    }
    m->routine = &m->runner->routines[stage][purpose];
    if (m->runner->machine_code && m->routine->emitted && kt_glsl_call_index(KT_THIS_ISA) >= 0) {
        m->routine = m->routine->emitted;
    }
    m->memory = m->run->scratch;
    m->count = 1;
    m->inputs = NULL;
    m->colors = NULL;
    if (!m->run->resumes) {
        (void)kt_glsl_run_singles(m, m->routine->prologue);
    }
    const uint32_t row = m->routine->row_vectors;
    for (m->first = 0; m->first < count && !m->run->failure; m->first += row) {
        m->count = count - m->first < row ? count - m->first : row;
        if (m->pixels) {
            m->inputs = &m->pixels->inputs[m->first * kt_glsl_input_stride(m->runner)];
            m->colors = &m->pixels->colors[m->first];
        }
        if (m->routine->jumps) {
            kt_clear_lanes((kt_float *)m->work, ROW);
            (void)kt_glsl_find_alive(m);
        }
#ifndef KT_TRACE
        if (purpose != KT_GLSL_WATCHING) {
            kt_glsl_run_chains(m);
            continue;
        }
#endif
        kt_glsl_run_watched(m);
    }
}

static void run_pixels(kt_pixel_batch *batch, kt_glsl_purpose purpose) {
    machine m;
    m.pixels = batch;
    m.vertices = NULL;
    m.draw = batch->draw;
    m.taps = batch->taps;
    m.run = &batch->run;
    run(&m, KT_GLSL_FRAGMENT, purpose, batch->count);
}

static void shade(kt_pixel_batch *batch) {
    run_pixels(batch, KT_GLSL_DRAWING);
}

static void test(kt_pixel_batch *batch) {
    run_pixels(batch, KT_GLSL_TESTING);
}

static void shade_vertices(kt_vertex_batch *batch) {
    machine m;
    m.pixels = NULL;
    m.vertices = batch;
    m.draw = batch->draw;
    m.taps = batch->taps;
    m.run = &batch->run;
    run(&m, KT_GLSL_VERTEX, KT_GLSL_DRAWING, batch->count);
}

const kt_glsl_entries KT_PER_ISA(kt_glsl_entries) = {KT_LANES, shade, test, shade_vertices};
