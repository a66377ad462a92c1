// From GL's switches and numbers to those of a kt_draw.
#include "draws.h"
#include "framebuffers.h"

#include <math.h>

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

static kt_depth_state depth_of(const gl_context *gl, bool has_depth, bool are_triangles) {
    const gl_state *state = &gl->state;
    kt_depth_state depth = {KT_ALWAYS};
    if (state->depth_test && has_depth) {
        depth.test = index_in(&kt_drv_comparisons, state->depth_function);
        depth.write = state->depth_mask;
    }
    if (state->polygon_offset_fill && are_triangles) {
        const gl_format *format = kt_drv_attached_format(gl->draw_framebuffer, KT_DEPTH_TARGET);
        const float unit = format && format->depth_bits == 16 ? 0x1p-16f : 0x1p-23f;
        depth.bias = finite_or_zero(state->offset_units) * unit;
        depth.slope_bias = finite_or_zero(state->offset_factor);
    }
    return depth;
}

static kt_stencil_face face_of(const gl_stencil_face *face) {
    return (kt_stencil_face){
        index_in(&kt_drv_comparisons, face->function), index_in(&kt_drv_stencil_ops, face->fail),
        index_in(&kt_drv_stencil_ops, face->depth_fail), index_in(&kt_drv_stencil_ops, face->pass)};
}

static uint8_t reference_of(const gl_stencil_face *face) {
    return (uint8_t)(face->reference < 0 ? 0 : face->reference > 255 ? 255 : face->reference);
}

static kt_stencil_state stencil_of(const gl_stencil_face *front, const gl_stencil_face *back) {
    kt_stencil_state stencil = {true,
                                reference_of(front),
                                (uint8_t)~front->value_mask,
                                (uint8_t)~front->write_mask,
                                face_of(front),
                                .back = face_of(back)};
    if (front->reference != back->reference || front->value_mask != back->value_mask ||
        front->write_mask != back->write_mask) {
        stencil.back_differs = true;
        stencil.back_reference = reference_of(back);
        stencil.back_ignore_bits = (uint8_t)~back->value_mask;
        stencil.back_protect_bits = (uint8_t)~back->write_mask;
    }
    return stencil;
}

static kt_blend_equation equation_of(const gl_blending *blending) {
    return (kt_blend_equation){index_in(&kt_drv_blend_factors, blending->source),
                               index_in(&kt_drv_blend_factors, blending->destination),
                               index_in(&kt_drv_blend_ops, blending->equation)};
}

static float width_of_lines(float width, bool has_samples) {
    width =
        has_samples ? width : (float)(int)(width < MAX_LINE_WIDTH ? width + 0.5f : MAX_LINE_WIDTH);
    return width < 1 ? 1 : width > MAX_LINE_WIDTH ? MAX_LINE_WIDTH : width;
}

static uint8_t uncovered_samples(const gl_state *state, uint32_t samples) {
    const uint32_t covered = (1U << (uint32_t)(state->coverage * (float)samples + 0.5f)) - 1;
    return (uint8_t)((state->inverts_coverage ? covered : ~covered) & ((1U << samples) - 1));
}

static bool shows_nothing(kt_rect viewport) {
    return viewport.width == 0 || viewport.height == 0 || viewport.x < -KT_MAX_SIZE ||
           viewport.x > KT_MAX_SIZE || viewport.y < -KT_MAX_SIZE || viewport.y > KT_MAX_SIZE;
}

bool kt_drv_translate_state(const gl_context *gl, const target_set *targets, kt_draw *draw,
                            kt_draw_extras *extras) {
    const gl_state *state = &gl->state;
    const kt_topology topology = draw->streams->topology;
    const bool are_triangles =
        topology == KT_TRIANGLES || topology == KT_TRIANGLE_STRIP || topology == KT_TRIANGLE_FAN;
    const bool are_lines = !are_triangles && topology != KT_POINTS, has_samples = targets->samples;
    if (state->rasterizer_discard || !has_any_target(targets) || shows_nothing(state->viewport) ||
        (are_triangles && state->cull_face && state->culled_face == GL_FRONT_AND_BACK)) {
        return extras->only_vertices = true;
    }
    draw->viewport = state->viewport;
    draw->scissor_test = state->scissor_test;
    draw->scissor = state->scissor;
    draw->cull = !state->cull_face                ? KT_CULL_NONE
                 : state->culled_face == GL_FRONT ? KT_CULL_FRONT
                                                  : KT_CULL_BACK;
    draw->clockwise = state->front_face == GL_CW;
    draw->size = are_lines ? width_of_lines(state->line_width, has_samples) : 0;
    draw->depth = depth_of(gl, targets->at[KT_DEPTH_TARGET].store, are_triangles);
    draw->masked_channels = masked_channels(state);
    if (state->stencil_test && targets->at[KT_STENCIL_TARGET].store) {
        draw->stencil = stencil_of(&state->stencil[FRONT], &state->stencil[BACK]);
    }
    if (state->blend) {
        draw->blend = (kt_blend_state){true, equation_of(&state->blend_color),
                                       equation_of(&state->blend_alpha), state->blend_constant};
    }
    extras->maps_depth = state->depth_range[0] != 0 || state->depth_range[1] != 1;
    extras->near_depth = state->depth_range[0];
    extras->far_depth = state->depth_range[1];
    extras->line_rectangles = has_samples && are_lines;
    extras->alpha_to_coverage = has_samples && state->alpha_to_coverage;
    extras->masked_samples =
        has_samples && state->sample_coverage ? uncovered_samples(state, targets->samples) : 0;
    return extras->maps_depth || extras->line_rectangles || extras->alpha_to_coverage ||
           extras->masked_samples;
}
