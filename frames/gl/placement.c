// How a draw's vertices reach OpenGL's clip space, under its pass's convention.
#include "glsl.h"

static const kt_uniform placement_fields[] = {
    {"placement.transform", KT_UNIFORM_MAT4, offsetof(kt_gl_placement, transform), 1},
    {"placement.scale_offset", KT_UNIFORM_VEC4, offsetof(kt_gl_placement, scale_offset), 1},
    {"placement.depth_bias", KT_UNIFORM_FLOAT, offsetof(kt_gl_placement, depth_bias), 1},
    {"placement.near_plane", KT_UNIFORM_FLOAT, offsetof(kt_gl_placement, near_plane), 1},
    {"placement.point_size", KT_UNIFORM_FLOAT, offsetof(kt_gl_placement, point_size), 1},
};
const kt_layout kt_gl_placement_layout = {placement_fields, 5, sizeof(kt_gl_placement)};

static kt_mat4 transform_of(const kt_draw *draw) {
    for (int cell = 0; cell < 16; cell++) {
        if (draw->transform.m[cell / 4][cell % 4] != 0) {
            return draw->transform;
        }
    }
    return kt_mat4_identity();
}

static kt_vec4 scale_offset_of(const kt_draw *draw, kt_convention convention, kt_rect area,
                               kt_rect viewport) {
    const float half_width = 0.5f * (float)viewport.width;
    const float half_height = 0.5f * (float)viewport.height;
    const float shift = convention == KT_D3D9 ? 0.5f : 0;
    if (draw->window_space) {
        return (kt_vec4){1 / half_width, 1 / half_height,
                         (shift - (float)viewport.x) / half_width - 1,
                         (shift - (float)viewport.y) / half_height - 1};
    }
    // Turning y here, not with GL_UPPER_LEFT, leaves the fill rule the same way up in memory.
    const float y = convention == KT_D3D11 || convention == KT_D3D9 ? -1 : 1;
    return (kt_vec4){(float)area.width / (float)viewport.width,
                     y * (float)area.height / (float)viewport.height, shift / half_width,
                     shift / half_height};
}

kt_gl_placement kt_gl_place(const kt_draw *draw, kt_convention convention, kt_rect area,
                            kt_rect viewport) {
    return (kt_gl_placement){.transform = transform_of(draw),
                             .scale_offset = scale_offset_of(draw, convention, area, viewport),
                             .near_plane = convention == KT_OPENGL && !draw->window_space ? -1 : 0,
                             .point_size = draw->size > 0 ? draw->size : 1};
}
