// Small questions about a frame that the backends, the judge and the tracer all ask.
#ifndef KT_FRAMES_FRAME_FACTS_H
#define KT_FRAMES_FRAME_FACTS_H

#include "raster/raster.h"

// Whether its uniforms start with kt_surface_uniforms, and its records lights.
static inline bool kt_is_surface_shader(const kt_shader *shader) {
    return shader == &kt_shader_surface || shader == &kt_shader_cutout ||
           shader == &kt_shader_pbr || shader == &kt_shader_pbr_cutout;
}

// Whether a program drew it: it then ends by copying a picture to the output.
static inline bool kt_frame_is_capture(const kt_frame *frame) {
    const kt_pass *last = frame->pass_count ? &frame->passes[frame->pass_count - 1] : NULL;
    return last && last->copy_count > 0 && last->draw_count == 0 && kt_pass_uses_output(last);
}

// The floats or integers in one element of a uniform.
static inline uint32_t kt_uniform_words(kt_uniform_type type) {
    const kt_uniform_shape shape = kt_uniform_shape_of(type);
    return shape.columns * shape.rows;
}

static inline bool kt_uniform_has_floats(kt_uniform_type type) {
    return kt_uniform_shape_of(type).scalar == KT_UNIFORM_FLOAT;
}

#endif
