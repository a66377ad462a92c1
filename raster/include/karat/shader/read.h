// A texture read in full: all that GLSL's built-ins can ask for, for several vectors at once.
#ifndef KARAT_SHADER_READ_H
#define KARAT_SHADER_READ_H

#include "texels.h"

// Each pointer is to `count` vectors in a row, and NULL stands for zeros. A result may lie where an
// input does. Every lane may hold anything.
typedef struct kt_read {
    kt_fetch_kind kind; // KT_FETCH_SAMPLE, or KT_FETCH_TEXEL, whose `at` and `lod` hold integers
    int slot;
    uint32_t count;
    const kt_float *at[3]; // (u, v), then w or the layer; for a cube, a direction
    const kt_float *ddx[3], *ddy[3];
    const kt_float *lod;       // added to the derivatives' level; without ddx[0], the level itself
    const kt_float *reference; // not NULL: x is the share of texels that pass the sampler's compare
    int32_t offset[3];         // in texels
    kt_float *result[4];       // NULL: not wanted
} kt_read;

// The sampler has a texture.
KT_INLINE void kt_call_reader(const kt_sampler *sampler, const kt_skew *skew, const kt_read *read) {
    ((const kt_texels *)sampler->texture)->readers[KT_THIS_ISA](sampler, skew, read);
}

// One vector, at (u, v) or at a texel. `derivatives` is NULL, or (ddx, ddy) of u and then of v.
KT_PURE_CALL kt_float4 kt_read_one(const kt_sampler *sampler, const kt_skew *skew,
                                   kt_fetch_kind kind, const kt_float2 *at,
                                   const kt_float2 *derivatives) {
    kt_float4 color;
    kt_read read = {.kind = kind,
                    .count = 1,
                    .at = {&at->x, &at->y},
                    .result = {&color.x, &color.y, &color.z, &color.w}};
    for (int axis = 0; derivatives && axis < 2; axis++) {
        read.ddx[axis] = &derivatives[axis].x;
        read.ddy[axis] = &derivatives[axis].y;
    }
    kt_call_reader(sampler, skew, &read);
    return color;
}

// Vectors that lie a stride apart. With a stride of 0, one stands for all.
typedef struct kt_row {
    const kt_float *at;
    size_t stride;
} kt_row;

KT_INLINE kt_float kt_vector_of(kt_row row, size_t index) {
    return row.at[index * row.stride];
}

typedef enum kt_row_filter { KT_ROW_LINEAR, KT_ROW_NEAREST, KT_ROW_FETCH } kt_row_filter;

// The commonest reads, for at most a batch: of a 2D texture, with no use for the sampler's extras.
// The format is one that is read inline, or KT_RGBA16F if it is not filtered.
typedef struct kt_row_read {
    kt_row_filter filter;
    uint32_t count;
    kt_row u, v;        // integers for KT_ROW_FETCH
    const kt_int *lods; // only for KT_ROW_LINEAR of four bytes; NULL: the first level
    kt_float *result[4];
} kt_row_read;

KT_INLINE void kt_read_row(const kt_sampler *sampler, const kt_row_read *read) {
    ((const kt_texels *)sampler->texture)->row_readers[KT_THIS_ISA](sampler, read);
}

#endif
