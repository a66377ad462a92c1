// The shader, textures and fixed state with which a surface is drawn.
#include "../world/shader_component.h"
#include "stage.h"

#include <string.h>

static const kt_blend_state blend_states[] = {
    [KT_OPAQUE] = {.enabled = false},
    [KT_ALPHA_BLENDED] = {.enabled = true,
                          .color = {KT_SRC_ALPHA, KT_ONE_MINUS_SRC_ALPHA, KT_BLEND_ADD},
                          .alpha = {KT_ONE, KT_ONE_MINUS_SRC_ALPHA, KT_BLEND_ADD}},
    [KT_ADDITIVE] = {.enabled = true,
                     .color = {KT_ONE, KT_ONE, KT_BLEND_ADD},
                     .alpha = {KT_ZERO, KT_ONE, KT_BLEND_ADD}},
    // The first layer of fog zeroes the alpha, so later layers subtract nothing.
    [KT_FOG] = {.enabled = true,
                .color = {KT_DST_ALPHA, KT_ONE, KT_BLEND_REVERSE_SUBTRACT},
                .alpha = {KT_ZERO, KT_ZERO, KT_BLEND_ADD}},
};

static kt_depth_state reverse(kt_depth_state depth) {
    static const kt_compare mirrored[] = {KT_ALWAYS,     KT_GREATER, KT_GREATER_EQUAL, KT_EQUAL,
                                          KT_LESS_EQUAL, KT_LESS,    KT_NOT_EQUAL,     KT_NEVER};
    depth.test = mirrored[depth.test];
    depth.bias = -depth.bias;
    depth.slope_bias = -depth.slope_bias;
    return depth;
}

static void use_pbr(kt_draw *draw, const kt_pbr_surface *pbr) {
    enum { HELD = KT_MAX_SAMPLERS - KT_SLOT_SURFACE_MAP };
    draw->shader = draw->shader->discards ? &kt_shader_pbr_cutout : &kt_shader_pbr;
    draw->uniforms = &pbr->uniforms;
    memcpy(&draw->samplers[KT_SLOT_SURFACE_MAP], pbr->maps, HELD * sizeof(kt_sampler));
    if (pbr->maps[KT_MAP_OCCLUSION].texture || pbr->maps[KT_MAP_EMISSIVE].texture) {
        draw->more_samplers = &pbr->maps[HELD];
        draw->more_sampler_count = KT_MAP_COUNT - HELD;
    }
}

void kt_draw_take_own_samplers(kt_draw *draw, const kt_sampler *own) {
    enum { HELD = KT_MAX_SAMPLERS - KT_FIRST_OWN_SLOT };
    for (uint32_t i = 0; own && i < KT_MAX_SHADER_TEXTURES; i++) {
        if (i < HELD) {
            draw->samplers[KT_FIRST_OWN_SLOT + i] = own[i];
        } else if (own[i].texture) {
            draw->more_samplers = own + HELD;
            draw->more_sampler_count = i + 1 - HELD;
        }
    }
}

kt_draw kt_stage_surface_draw(const kt_stage *stage, const kt_surface *surface) {
    const kt_surface_uniforms *uniforms = &surface->uniforms;
    kt_draw draw = {
        .name = surface->name,
        .mesh = surface->mesh,
        .window_space = stage->view.window_space,
        .shader = uniforms->alpha_cutoff > 0 ? &kt_shader_cutout : &kt_shader_surface,
        .uniforms = uniforms,
        .samplers[KT_SLOT_COLOR] = surface->sampler,
        .cull = surface->cull,
        .clockwise = surface->mirrored != stage->view.mirrored,
        .size = surface->size,
        .depth = stage->view.reversed ? reverse(surface->depth) : surface->depth,
        .stencil = surface->stencil,
        .masked_channels = surface->masked_channels,
        .blend = blend_states[surface->blending],
    };
    if (surface->custom) {
        draw.shader = surface->custom->listed.shader;
        draw.uniforms = surface->custom_uniforms;
    }
    if (uniforms->shading != KT_UNLIT && draw.shader->record.size) {
        draw.records = stage->lights.items;
        draw.record_count = surface->light_count;
        memcpy(draw.samplers, stage->light_samplers, sizeof draw.samplers);
        draw.samplers[KT_SLOT_COLOR] = surface->sampler;
        draw.samplers[KT_SLOT_LIGHTMAP] =
            (kt_sampler){surface->lightmap, KT_LINEAR, KT_CLAMP, .wrap_v = KT_CLAMP};
        if (surface->blending != KT_OPAQUE || surface->reshaped) {
            draw.samplers[KT_SLOT_OCCLUSION] = (kt_sampler){0};
        }
    }
    if (uniforms->shading == KT_PBR && !surface->custom) {
        use_pbr(&draw, (const kt_pbr_surface *)stage->pbr_surfaces.items + surface->pbr);
    }
    kt_draw_take_own_samplers(&draw, surface->custom ? surface->custom_samplers : NULL);
    return draw;
}
