// A draw's fixed state, set only where it differs from the previous draw's.
#include "gl.h"

#if KT_HAVE_GL
#include <string.h>

GLenum kt_gl_comparison(kt_compare compare) {
    static const GLenum comparisons[] = {GL_ALWAYS, GL_LESS,    GL_LEQUAL,   GL_EQUAL,
                                         GL_GEQUAL, GL_GREATER, GL_NOTEQUAL, GL_NEVER};
    return comparisons[compare];
}

bool kt_gl_differs(void *held, const void *wanted, size_t size) {
    if (memcmp(held, wanted, size) == 0) {
        return false;
    }
    memcpy(held, wanted, size);
    return true;
}

static void enable_if(GLenum feature, bool enabled) {
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

static void set_blend(const kt_blend_state *blend) {
    static const GLenum ops[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                                 GL_MAX};
    // clang-format off
    static const GLenum factors[] = {
        GL_ZERO,           GL_ONE,
        GL_SRC_COLOR,      GL_ONE_MINUS_SRC_COLOR,
        GL_DST_COLOR,      GL_ONE_MINUS_DST_COLOR,
        GL_SRC_ALPHA,      GL_ONE_MINUS_SRC_ALPHA,
        GL_DST_ALPHA,      GL_ONE_MINUS_DST_ALPHA,
        GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
        GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA,
        GL_SRC_ALPHA_SATURATE, GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_COLOR, GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA};
    // clang-format on
    if (blend->enabled) {
        glBlendEquationSeparate(ops[blend->color.op], ops[blend->alpha.op]);
        glBlendFuncSeparate(factors[blend->color.source], factors[blend->color.destination],
                            factors[blend->alpha.source], factors[blend->alpha.destination]);
        glBlendColor(blend->constant.x, blend->constant.y, blend->constant.z, blend->constant.w);
    }
}

static void set_stencil_face(GLenum side, const kt_stencil_state *stencil,
                             const kt_stencil_face *face) {
    static const GLenum ops[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                 GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    const bool differs = side == GL_BACK && stencil->back_differs;
    glStencilFuncSeparate(side, kt_gl_comparison(face->test),
                          differs ? stencil->back_reference : stencil->reference,
                          0xFFU ^ (differs ? stencil->back_ignore_bits : stencil->ignore_bits));
    glStencilMaskSeparate(side,
                          0xFFU ^ (differs ? stencil->back_protect_bits : stencil->protect_bits));
    glStencilOpSeparate(side, ops[face->fail], ops[face->depth_fail], ops[face->pass]);
}

static void set_stencil(const kt_stencil_state *stencil) {
    enable_if(GL_STENCIL_TEST, stencil->enabled);
    glStencilMask(0xFF);
    if (stencil->enabled) {
        set_stencil_face(GL_FRONT, stencil, &stencil->front);
        set_stencil_face(GL_BACK, stencil, &stencil->back);
    }
}

static void set_offset(const kt_gl *gl, kt_gl_offset offset) {
    enable_if(GL_POLYGON_OFFSET_FILL, offset.slope != 0 || offset.units != 0);
    enable_if(GL_POLYGON_OFFSET_LINE, offset.slope != 0 || offset.units != 0);
    enable_if(GL_POLYGON_OFFSET_POINT, offset.slope != 0 || offset.units != 0);
    if (gl->device.clamps_offset) {
        glPolygonOffsetClampEXT(offset.slope, offset.units, offset.slope_limit);
    } else {
        glPolygonOffset(offset.slope, offset.units);
    }
}

static void set_depth(kt_gl *gl, const kt_depth_state *depth) {
    const bool new_test = KT_GL_CHANGES(gl, depth_test, depth->test);
    if (KT_GL_CHANGES(gl, depth_write, depth->write) || new_test) {
        enable_if(GL_DEPTH_TEST, depth->write || depth->test != KT_ALWAYS);
        glDepthFunc(kt_gl_comparison(depth->test));
        glDepthMask(depth->write);
    }
}

static void set_geometry(kt_gl *gl, const kt_draw *draw, kt_convention convention) {
    const bool native = convention == KT_OPENGL;
    const GLenum range = native && !draw->window_space ? GL_NEGATIVE_ONE_TO_ONE : GL_ZERO_TO_ONE;
    if (KT_GL_CHANGES(gl, depth_range, range)) {
        glClipControl(GL_LOWER_LEFT, range);
    }
    // OpenGL takes row 0 for the bottom, so it sees the other conventions' images mirrored.
    const GLenum front_face = native != draw->clockwise ? GL_CCW : GL_CW;
    if (KT_GL_CHANGES(gl, front_face, front_face)) {
        glFrontFace(front_face);
    }
    if (KT_GL_CHANGES(gl, cull, draw->cull)) {
        enable_if(GL_CULL_FACE, draw->cull != KT_CULL_NONE);
        glCullFace(draw->cull == KT_CULL_FRONT ? GL_FRONT : GL_BACK);
    }
    if (KT_GL_CHANGES(gl, size, draw->size)) {
        glPointSize(draw->size > 0 ? draw->size : 1);
        glLineWidth(draw->size > 0 ? draw->size : 1);
    }
}

static void set_targets(kt_gl *gl, const kt_draw *draw, const kt_draw_extras *extras) {
    const uint32_t given = draw->shader ? kt_shader_targets(draw->shader) : UINT8_MAX;
    uint8_t masked[KT_MAX_COLORS];
    for (uint32_t target = 0; target < KT_MAX_COLORS; target++) {
        masked[target] = given >> target & 1
                             ? draw->masked_channels | extras->masked_channels[target]
                             : KT_ALL_CHANNELS;
    }
    const uint8_t blended = draw->blend.enabled ? (uint8_t)~extras->unblended_targets : 0;
    const bool new_masks = KT_GL_CHANGES(gl, masked_channels, masked);
    const bool new_blends = KT_GL_CHANGES(gl, blended_targets, blended);
    for (GLuint target = 0; (new_masks || new_blends) && target < KT_MAX_COLORS; target++) {
        const uint8_t own = masked[target];
        glColorMaski(target, !(own & KT_RED), !(own & KT_GREEN), !(own & KT_BLUE),
                     !(own & KT_ALPHA));
        (blended >> target & 1 ? glEnablei : glDisablei)(GL_BLEND, target);
    }
}

static bool sizes_points(const kt_glsl_program *own) {
    return own &&
           kt_glsl_has_op(kt_glsl_ir_of(own, KT_GLSL_VERTEX), KT_GLSL_OUTPUT, KT_GLSL_POINT_SIZE);
}

// A twin that adds a constant bias must then clip by the depth without it.
static void set_rarities(kt_gl *gl, const kt_draw *draw, const kt_draw_extras *extras,
                         bool adds_bias) {
    const kt_glsl_program *own = kt_gl_own_program(draw->shader, &gl->desc.shaders);
    const kt_gl_rarities wanted = {
        .near_depth = extras->maps_depth ? extras->near_depth : 0,
        .far_depth = extras->maps_depth ? extras->far_depth : 1,
        .masked_samples = extras->masked_samples,
        .alpha_to_coverage = extras->alpha_to_coverage,
        .only_vertices = extras->only_vertices,
        .alpha_to_one = extras->alpha_to_one,
        .fill = GL_FILL - (draw->cull == KT_CULL_FRONT ? extras->back_fill : extras->front_fill),
        .logic_op = extras->has_logic_op ? GL_CLEAR + (GLenum)extras->logic_op : 0,
        .first_provokes = extras->first_provokes,
        .sizes_points = own && !extras->fixed_point_size && kt_draw_topology(draw) == KT_POINTS &&
                        sizes_points(own),
        .flips_points = extras->flips_points,
        .clamps_depth = extras->clamps_depth || adds_bias,
        .clip_planes = adds_bias ? 3
                       : own     ? kt_cutting_distances(draw)
                                 : 0};
    if (!KT_GL_CHANGES(gl, rarities, wanted)) {
        return;
    }
    glDepthRange((double)wanted.near_depth, (double)wanted.far_depth);
    enable_if(GL_SAMPLE_MASK, wanted.masked_samples);
    glSampleMaski(0, ~wanted.masked_samples);
    enable_if(GL_SAMPLE_ALPHA_TO_COVERAGE, wanted.alpha_to_coverage);
    enable_if(GL_RASTERIZER_DISCARD, wanted.only_vertices);
    enable_if(GL_SAMPLE_ALPHA_TO_ONE, wanted.alpha_to_one);
    glPolygonMode(GL_FRONT_AND_BACK, wanted.fill);
    enable_if(GL_COLOR_LOGIC_OP, wanted.logic_op);
    glLogicOp(wanted.logic_op ? wanted.logic_op : GL_COPY);
    glProvokingVertex(wanted.first_provokes ? GL_FIRST_VERTEX_CONVENTION
                                            : GL_LAST_VERTEX_CONVENTION);
    enable_if(GL_PROGRAM_POINT_SIZE, wanted.sizes_points);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN,
                      wanted.flips_points ? GL_LOWER_LEFT : GL_UPPER_LEFT);
    enable_if(GL_DEPTH_CLAMP, wanted.clamps_depth);
    for (GLenum plane = 0; plane < 8; plane++) {
        enable_if(GL_CLIP_DISTANCE0 + plane, wanted.clip_planes >> plane & 1);
    }
}

void kt_gl_set_state(kt_gl *gl, const kt_draw *draw, kt_convention convention,
                     kt_gl_offset offset) {
    set_geometry(gl, draw, convention);
    set_depth(gl, &draw->depth);
    if (KT_GL_CHANGES(gl, offset, offset)) {
        set_offset(gl, offset);
    }
    if (KT_GL_CHANGES(gl, stencil, draw->stencil)) {
        set_stencil(&draw->stencil);
    }
    if (KT_GL_CHANGES(gl, blend, draw->blend)) {
        set_blend(&draw->blend);
    }
    const kt_draw_extras *extras = draw->extras ? draw->extras : &(kt_draw_extras){0};
    set_targets(gl, draw, extras);
    set_rarities(gl, draw, extras, offset.constant != 0);
}

void kt_gl_reset_state(kt_gl *gl) {
    static const kt_draw open = {.depth.write = true};
    kt_gl_set_state(gl, &open, KT_D3D11, (kt_gl_offset){0});
    glDisable(GL_SCISSOR_TEST);
    // Clearing and copying change bindings, and a deleted object's name may come back.
    gl->bound = (kt_gl_bound){0};
}
#endif
