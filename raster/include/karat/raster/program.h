// A shader as a frame sees it: a name, named uniforms and code. <karat/shader.h> makes one.
#ifndef KARAT_RASTER_PROGRAM_H
#define KARAT_RASTER_PROGRAM_H

#include "context.h"

#include <stddef.h>
#include <stdint.h>

enum { KT_MAX_VARYINGS = 64 }; // floats

// How a shader reads a texture: filtered at (u, v), one texel, or the first channel of 2x2 texels.
typedef enum kt_fetch_kind { KT_FETCH_SAMPLE, KT_FETCH_TEXEL, KT_FETCH_SQUARE } kt_fetch_kind;

// Each is tightly packed numbers of four bytes, column after column. A bool is 0 or 1.
typedef enum kt_uniform_type {
    KT_UNIFORM_INT, // int32_t
    KT_UNIFORM_FLOAT,
    KT_UNIFORM_VEC2,
    KT_UNIFORM_VEC3,
    KT_UNIFORM_VEC4,
    KT_UNIFORM_MAT4,
    KT_UNIFORM_IVEC2,
    KT_UNIFORM_IVEC3,
    KT_UNIFORM_IVEC4,
    KT_UNIFORM_UINT,
    KT_UNIFORM_UVEC2,
    KT_UNIFORM_UVEC3,
    KT_UNIFORM_UVEC4,
    KT_UNIFORM_BOOL,
    KT_UNIFORM_BVEC2,
    KT_UNIFORM_BVEC3,
    KT_UNIFORM_BVEC4,
    KT_UNIFORM_MAT2,
    KT_UNIFORM_MAT2X3, // two columns of three
    KT_UNIFORM_MAT2X4,
    KT_UNIFORM_MAT3X2,
    KT_UNIFORM_MAT3,
    KT_UNIFORM_MAT3X4,
    KT_UNIFORM_MAT4X2,
    KT_UNIFORM_MAT4X3,
    KT_UNIFORM_TYPE_COUNT
} kt_uniform_type;

typedef struct kt_uniform_shape {
    const char *name;       // in GLSL
    kt_uniform_type scalar; // KT_UNIFORM_FLOAT, KT_UNIFORM_INT, KT_UNIFORM_UINT or KT_UNIFORM_BOOL
    uint32_t columns, rows; // a vector is one column
} kt_uniform_shape;

kt_uniform_shape kt_uniform_shape_of(kt_uniform_type type);

typedef struct kt_uniform {
    const char *name;
    kt_uniform_type type;
    uint32_t offset;
    uint32_t count; // above 1 for an array
} kt_uniform;

// The fields of a C struct.
typedef struct kt_layout {
    const kt_uniform *fields;
    uint32_t field_count;
    uint32_t size;
} kt_layout;

// Some of the floats that go from a shader's vertex function to its pixel function.
typedef struct kt_varying {
    const char *name;
    uint32_t first, count;
} kt_varying;

typedef struct kt_shader {
    const char *name;
    kt_layout uniforms; // of kt_draw.uniforms
    kt_layout record;   // of one element of kt_draw.records
    bool discards;
    const struct kt_shader_code *code[KT_ISA_COUNT]; // NULL where it was not compiled
    const struct kt_shader_code *trace;              // with its taps on; NULL without KT_TRACE
    const kt_varying *varyings; // for traces, ending with a NULL name; may be NULL

    // A bit for each varying that is copied from the primitive's last vertex, and for each that is
    // interpolated without perspective.
    uint64_t flat, noperspective;
    uint64_t centroid; // and for each that is taken within the primitive, where a pass has samples
    uint8_t outputs;   // a bit for each colour that it gives; 0: the first alone
    bool broadcasts;   // its first colour goes to every target
    bool reads_builtins; // depth, 1/w, the place in a point or the primitive's number
    bool writes_depth;
    // The varyings that cut a primitive off where they are negative.
    uint8_t clip_count, clip_distances[8];
    bool is_small;       // it was compiled with KT_SMALL
    const void *program; // for code that serves many shaders, such as an interpreter
} kt_shader;

#endif
