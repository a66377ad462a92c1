// The pixels or vertices that the pipeline hands to a shader in one call.
#ifndef KARAT_SHADER_BATCH_H
#define KARAT_SHADER_BATCH_H

#include "taps.h"

enum { KT_BATCH_BLOCKS = KT_FULL_OR_SMALL(256, 64) / KT_LANES }; // at most

// The lanes are given as bits.
typedef struct kt_block {
    int32_t x, y;
    uint32_t needed, front_facing;
    uint32_t discarded; // the shader's answer; it starts as 0
} kt_block;

// What a call has besides its inputs and outputs.
typedef struct kt_run {
    void *scratch; // this thread's, of the code's `scratch_bytes`, aligned to 64
    bool resumes;  // it is as this function left it for this draw; otherwise it holds anything
    // The shader sets this to fail the frame. It is copied as soon as the call returns.
    const char *failure;
    const bool *stopped; // may be NULL
} kt_run;

// Whether the frame has failed on another thread, so that a long call may as well return.
KT_INLINE bool kt_run_is_stopped(const kt_run *run) {
    return run->stopped && __atomic_load_n(run->stopped, __ATOMIC_RELAXED);
}

// A block's gl_FragCoord.z and .w, gl_PointCoord, gl_FragDepth and gl_PrimitiveID.
typedef struct kt_builtins {
    kt_float z, inverse_w;
    kt_float2 point;
    kt_float depth;     // starts as z
    kt_float primitive; // the bits of its number within its instance
} kt_builtins;

// Its inputs and colours have room for KT_BATCH_BLOCKS, whatever the count.
typedef struct kt_pixel_batch {
    const kt_draw *draw;
    uint32_t attribute_bits;
    uint32_t count;
    kt_block *blocks;
    const kt_float *inputs; // for each block its varyings, then (ddx, ddy) of those declared
    kt_float4 *colors;      // for each block; those of each further output lie KT_BATCH_BLOCKS on
    bool misdeclared;
    const kt_tap_sink *taps;
    kt_convention convention;
    int32_t target_height;
    kt_builtins *builtins; // for each block, if the shader reads them or writes depth
    kt_run run;
} kt_pixel_batch;

// One number of each vertex of a batch.
typedef kt_float kt_vertex_row[KT_BATCH_BLOCKS];

// Lanes past the last vertex repeat it. The shader fills the first `count` vectors of each output.
typedef struct kt_vertex_batch {
    const kt_draw *draw;
    const kt_mat4 *transform; // the draw's, or the identity
    uint32_t count;
    const kt_int *indices; // gl_VertexID
    const kt_int *instances;
    kt_vertex_row *attributes; // component c of attribute a is row 4a + c
    kt_vertex_row *position;   // four rows
    kt_vertex_row *varyings;   // then those that are only captured
    kt_float *point_size;      // a row, which counts only if the code `sizes_points`
    const kt_tap_sink *taps;
    kt_run run;
} kt_vertex_batch;

KT_INLINE uint32_t kt_input_count(uint32_t varying_count, int32_t derives) {
    return varying_count + (derives > 0 ? 2 * (uint32_t)derives : 0);
}

#endif
