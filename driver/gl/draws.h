// The steps of a draw call. Those that prepare may draw the pending frame, so they all come before
// those that record into it.
#ifndef KT_DRIVER_GL_DRAWS_H
#define KT_DRIVER_GL_DRAWS_H

#include "context.h"
#include "glsl/glsl.h"

typedef struct gl_mode {
    GLenum name;
    kt_topology topology;  // of itself, or of its list without the adjacent vertices
    uint8_t corners, step; // of a primitive with those, and from one to the next
    gl_api api;            // the first that has it
} gl_mode;

// NULL after an error.
const gl_mode *kt_drv_mode(gl_context *gl, GLenum mode);

static inline uint32_t corners_of_mode(const gl_mode *mode) {
    return mode->corners > 3 ? mode->corners / 2U : mode->corners;
}

typedef struct gl_draw_call {
    kt_streams streams;  // without its attributes and indices
    const void *indices; // an offset, if there is a buffer for them
    const gl_mode *mode;
    uint32_t *listed; // in place of those, for free(); may be NULL
    bool captures_now;
} gl_draw_call;

bool kt_drv_check_vertex_array(gl_context *gl);
// For an old-style context. It ends the run if the draw needs fixed-function OpenGL.
void kt_drv_check_shaders_suffice(gl_context *gl, const gl_mode *mode);

// Raises an error if a buffer is mapped, or if there is no memory where the program points.
bool kt_drv_prepare_vertices(gl_context *gl, const gl_executable *executable, gl_draw_call *call);
// Then gives the call its topology, and if need be a list. That has a point for each vertex that
// goes to a geometry shader.
bool kt_drv_list_primitives(gl_context *gl, const gl_executable *executable, gl_draw_call *call);
const uint8_t *kt_drv_indices_of(const gl_context *gl, const gl_draw_call *call);
const kt_streams *kt_drv_record_vertices(gl_context *gl, const gl_executable *executable,
                                         const gl_draw_call *call);

// These shade a recorded draw's vertices at once, so the frame must write nothing that it reads.
// The first then makes it the draw of the geometry shader.
bool kt_drv_feed_geometry(const gl_executable *executable, kt_draw *draw);
void kt_drv_capture_now(gl_context *gl, const kt_draw *draw, kt_draw_extras extras);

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

static inline uint8_t masked_channels(const gl_state *state, uint32_t target) {
    const bool *mask = state->color_masks[target];
    return (uint8_t)(!mask[0] * KT_RED | !mask[1] * KT_GREEN | !mask[2] * KT_BLUE |
                     !mask[3] * KT_ALPHA);
}

#endif
