// From GL's switches and numbers to those of a kt_draw.
#include "draws.h"
#include "framebuffers.h"

#include <math.h>

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

static kt_depth_state depth_of(const gl_context *gl, bool has_depth, bool is_offset) {
    const gl_state *state = &gl->state;
    kt_depth_state depth = {.test = KT_ALWAYS};
    if (state->depth_test && has_depth) {
        depth.test = index_in(&kt_drv_comparisons, state->depth_function);
        depth.write = state->depth_mask;
    }
    if (is_offset) {
        KT_STANDARD_MODE;
        const gl_format *format = kt_drv_attached_format(gl->draw_framebuffer, KT_DEPTH_TARGET);
        const float unit = format && format->depth_bits == 16 ? 0x1p-16f : 0x1p-22f;
        depth.bias = finite_or_zero(state->offset_units) * unit;
        // A unit must outweigh the rounding of a depth, which grows with its plane's rise across
        // the viewport.
        const float rounding = 0x1p-22f * (float)state->viewport.height;
        depth.slope_bias = finite_or_zero(state->offset_factor + state->offset_units * rounding);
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

static uint32_t uncovered_samples(const gl_state *state, uint32_t samples) {
    const uint32_t covered = (1U << (uint32_t)(state->coverage * (float)samples + 0.5f)) - 1;
    return state->inverts_coverage ? covered : ~covered;
}

static bool shows_nothing(kt_rect viewport) {
    return viewport.width == 0 || viewport.height == 0 || viewport.x < -KT_MAX_SIZE ||
           viewport.x > KT_MAX_SIZE || viewport.y < -KT_MAX_SIZE || viewport.y > KT_MAX_SIZE;
}

static bool translate_samples(const gl_state *state, uint32_t samples, kt_draw_extras *extras) {
    extras->alpha_to_coverage = state->alpha_to_coverage;
    extras->alpha_to_one = state->alpha_to_one;
    extras->masked_samples =
        (uint8_t)(((state->sample_coverage ? uncovered_samples(state, samples) : 0) |
                   (state->masks_samples ? ~state->sample_mask : 0)) &
                  ((1U << samples) - 1));
    return extras->alpha_to_coverage || extras->alpha_to_one || extras->masked_samples;
}

static bool translate_colors(const gl_state *state, const target_set *targets, kt_draw *draw,
                             kt_draw_extras *extras) {
    bool differ = false, blends = false;
    draw->masked_channels = KT_ALL_CHANNELS;
    for (uint32_t target = 0; target < KT_MAX_COLORS; target++) {
        if (targets->at[target].store) {
            draw->masked_channels &= masked_channels(state, target);
            blends |= state->blend[target];
        }
    }
    for (uint32_t target = 0; target < KT_MAX_COLORS; target++) {
        if (targets->at[target].store) {
            extras->masked_channels[target] =
                masked_channels(state, target) & (uint8_t)~draw->masked_channels;
            extras->unblended_targets |= (uint8_t)((blends && !state->blend[target]) << target);
            differ |= extras->masked_channels[target] || extras->unblended_targets;
        }
    }
    if (blends) {
        draw->blend = (kt_blend_state){true, equation_of(&state->blend_color),
                                       equation_of(&state->blend_alpha), state->blend_constant};
    }
    // GL numbers the operations by their cases too.
    extras->has_logic_op = state->has_logic_op;
    extras->logic_op = state->has_logic_op ? (uint8_t)(state->logic_op - GL_CLEAR) : 0;
    return differ || extras->has_logic_op;
}

static uint8_t fill_of(GLenum mode) {
    return mode == GL_LINE ? KT_FILL_EDGES : mode == GL_POINT ? KT_FILL_CORNERS : KT_FILL_SOLID;
}

// Returns what is drawn of the primitives. Where the faces differ, the thinner one counts.
static kt_fill translate_shape(const gl_state *state, kt_topology topology,
                               kt_draw_extras *extras) {
    if (topology != KT_TRIANGLES && topology != KT_TRIANGLE_STRIP && topology != KT_TRIANGLE_FAN) {
        return topology == KT_POINTS ? KT_FILL_CORNERS : KT_FILL_EDGES;
    }
    extras->front_fill = fill_of(state->polygon_modes[FRONT]);
    extras->back_fill = fill_of(state->polygon_modes[BACK]);
    return extras->front_fill > extras->back_fill ? extras->front_fill : extras->back_fill;
}

bool kt_drv_translate_state(const gl_context *gl, const target_set *targets, kt_draw *draw,
                            kt_draw_extras *extras) {
    const gl_state *state = &gl->state;
    const kt_fill fill = translate_shape(state, draw->streams->topology, extras);
    const bool has_outline = extras->front_fill || extras->back_fill;
    const bool are_triangles = has_outline || fill == KT_FILL_SOLID;
    const bool has_samples = targets->samples && state->multisample;
    const bool offsets[] = {state->polygon_offset_fill, state->polygon_offset_line,
                            state->polygon_offset_point};
    extras->first_provokes = state->provoking_vertex == GL_FIRST_VERTEX_CONVENTION;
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
    draw->size = fill == KT_FILL_SOLID   ? 0
                 : fill == KT_FILL_EDGES ? width_of_lines(state->line_width, has_samples)
                                         : width_of_lines(state->point_size, true);
    draw->depth = depth_of(gl, targets->at[KT_DEPTH_TARGET].store, are_triangles && offsets[fill]);
    if (state->stencil_test && targets->at[KT_STENCIL_TARGET].store) {
        draw->stencil = stencil_of(&state->stencil[FRONT], &state->stencil[BACK]);
    }
    extras->maps_depth = state->depth_range[0] != 0 || state->depth_range[1] != 1;
    extras->near_depth = state->depth_range[0];
    extras->far_depth = state->depth_range[1];
    extras->clamps_depth = state->depth_clamp;
    for (uint32_t plane = 0; plane < draw->shader->clip_count; plane++) {
        extras->idle_distances |= (uint8_t)(!state->clip_distances[plane] << plane);
    }
    extras->line_rectangles = has_samples && fill == KT_FILL_EDGES;
    extras->fixed_point_size = fill == KT_FILL_CORNERS && !state->program_point_size;
    extras->flips_points = state->point_origin == GL_LOWER_LEFT;
    const bool has_colors = translate_colors(state, targets, draw, extras);
    const bool masks_samples = has_samples && translate_samples(state, targets->samples, extras);
    return has_colors || masks_samples || has_outline || extras->first_provokes ||
           extras->maps_depth || extras->clamps_depth || extras->idle_distances ||
           extras->line_rectangles || extras->fixed_point_size || extras->flips_points;
}
