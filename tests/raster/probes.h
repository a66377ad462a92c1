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

// These take more derivatives than they declare.
extern const kt_shader probe_declares_nothing;
extern const kt_shader probe_declares_too_few;
extern const kt_shader probe_declares_nothing_cutout;

#endif
