// Small questions about a frame that the backends, the judge and the tracer all ask.
#ifndef KT_FRAMES_FRAME_FACTS_H
#define KT_FRAMES_FRAME_FACTS_H

#include "raster/raster.h"

// Whether its uniforms are kt_surface_uniforms, and its records lights.
static inline bool kt_is_surface_shader(const kt_shader *shader) {
    return shader == &kt_shader_surface || shader == &kt_shader_cutout;
}

// The floats or integers in one element of a uniform.
static inline uint32_t kt_uniform_words(kt_uniform_type type) {
    return type == KT_UNIFORM_MAT4 ? 16 : type == KT_UNIFORM_INT ? 1 : (uint32_t)type;
}

#endif
