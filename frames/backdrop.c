// What lies behind all that a frame draws.
#include "frames.h"

#include "glsl/glsl.h"

#include <string.h>

const kt_pass *kt_frame_scene_pass(const kt_frame *frame) {
    for (uint32_t i = 0; i < frame->pass_count; i++) {
        const kt_pass *pass = &frame->passes[i];
        if (kt_pass_uses_output(pass) || (pass->name && strcmp(pass->name, "scene") == 0)) {
            return pass;
        }
    }
    return NULL;
}

static bool is_plain_glsl(const kt_pass *pass) {
    return pass && pass->draw_count == 1 && !pass->draws->blend.enabled &&
           kt_glsl_program_of(pass->draws->shader);
}

// Nothing shows through an opaque background, so alpha over it was written, not mixed. What a lone
// fragment shader writes is straight already, and a capture is kept as it is.
kt_matte kt_frame_matte(const kt_frame *frame) {
    const kt_pass *pass = kt_frame_scene_pass(frame);
    if (kt_frame_is_capture(frame)) {
        return (kt_matte){0};
    }
    const bool shows = pass && !pass->keep_color && pass->clear_color.w < 1;
    const kt_vec4 color = shows ? pass->clear_color : (kt_vec4){0};
    return (kt_matte){shows || !is_plain_glsl(pass), frame->srgb, {color.x, color.y, color.z}};
}
