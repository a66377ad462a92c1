// Shaders that between them take every route through the pipeline. All take kt_surface_uniforms.
#ifndef KT_TESTS_PROBES_H
#define KT_TESTS_PROBES_H

#include <karat/raster.h>

// The uniform colour times the vertex colour, with no derivatives.
extern const kt_shader probe_color;
// Samples slot 1 at a computed position, and shows that position's derivatives.
extern const kt_shader probe_warped;
extern const kt_shader probe_warped_cutout;
// Moves its vertices. Front faces fetch from slot 0, and back faces filter slot 1.
extern const kt_shader probe_displaced;
// Passes every attribute on, which is the most varyings that a shader can have.
extern const kt_shader probe_wide;

// The rest show a hash of all that they are given. These two read the built-ins, a flat varying
// and two without perspective, and the second writes depth.
extern const kt_shader probe_builtins, probe_deep_cutout;
// Gives the colours of PROBE_OUTPUTS, and has centroid varyings with and without perspective.
extern const kt_shader probe_many;
// These have a vertex stage, a probe_program, and a probe_read as their one record.
extern const kt_shader probe_staged, probe_staged_deep;
// The first of them with three clip distances.
extern const kt_shader probe_clipped;

#define PROBE_HASH_FACTOR 0x9E3779B1U
enum { PROBE_SCRATCH_FLOATS = 1000, PROBE_OUTPUTS = 0xFF };
enum { STAGED_U, STAGED_V, STAGED_W, STAGED_SCREEN, STAGED_FLAT, STAGED_LOD, STAGED_LAST };
enum { STAGED_DERIVED = STAGED_FLAT + 1, STAGED_VARYINGS = STAGED_LAST + 1 };

typedef struct probe_program {
    float relief; // how far it moves depth
    const char *vertex_failure, *pixel_failure;
} probe_program;

typedef struct probe_read {
    int32_t slot, fetches, derives, has_lod, compares, integers, offset[3];
} probe_read;

// These take more derivatives than they declare.
extern const kt_shader probe_declares_nothing;
extern const kt_shader probe_declares_too_few;
extern const kt_shader probe_declares_nothing_cutout;

#endif
