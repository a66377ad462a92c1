// Small questions about a frame that the backends, the judge and the tracer all ask.
#ifndef KT_FRAMES_FRAME_FACTS_H
#define KT_FRAMES_FRAME_FACTS_H

#include <karat/raster.h>

// The pixels that a pass draws, where the frame's output has this size.
static inline kt_rect kt_pass_area(const kt_pass *pass, uint32_t width, uint32_t height) {
    const kt_texture *target = pass->color ? pass->color : pass->depth;
    const kt_level level =
        target ? kt_texture_level(target, 0) : (kt_level){.width = width, .height = height};
    return (kt_rect){0, 0, (int32_t)level.width, (int32_t)level.height};
}

// Whether its uniforms are kt_surface_uniforms, and its records lights.
static inline bool kt_is_surface_shader(const kt_shader *shader) {
    return shader == &kt_shader_surface || shader == &kt_shader_cutout;
}

// The floats or integers in one element of a uniform.
static inline uint32_t kt_uniform_words(kt_uniform_type type) {
    return type == KT_UNIFORM_MAT4 ? 16 : type == KT_UNIFORM_INT ? 1 : (uint32_t)type;
}

#endif
