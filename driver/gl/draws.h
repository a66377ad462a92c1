// The steps of a draw call. Those that prepare may draw the pending frame, so they all come before
// those that record into it.
#ifndef KT_DRIVER_GL_DRAWS_H
#define KT_DRIVER_GL_DRAWS_H

#include "context.h"

typedef struct gl_draw_call {
    kt_streams streams;  // without its attributes and indices
    const void *indices; // an offset, if there is a buffer for them
} gl_draw_call;

// Raises an error if a buffer is mapped, or if there is no memory where the program points.
bool kt_drv_prepare_vertices(gl_context *gl, const gl_executable *executable, gl_draw_call *call);
const kt_streams *kt_drv_record_vertices(gl_context *gl, const gl_executable *executable,
                                         const gl_draw_call *call);

// Fills in what the fixed stages need, and returns whether any of that is in `extras`.
bool kt_drv_translate_state(const gl_context *gl, const target_set *targets, kt_draw *draw,
                            kt_draw_extras *extras);
// Warns of what is allowed, but seldom meant.
void kt_drv_review_draw(gl_context *gl, const target_set *targets, const gl_draw_call *call);

typedef struct index_span {
    int64_t first, end; // with the base vertex
} index_span;

// The vertices that a call reads. It has been prepared.
index_span kt_drv_vertex_span(const gl_context *gl, const gl_draw_call *call);

static inline uint8_t masked_channels(const gl_state *state) {
    const bool *mask = state->color_mask;
    return (uint8_t)(!mask[0] * KT_RED | !mask[1] * KT_GREEN | !mask[2] * KT_BLUE |
                     !mask[3] * KT_ALPHA);
}

#endif
