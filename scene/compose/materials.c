// A surface takes its model's material, and then what the entity writes.
#include "compose.h"

#define WRITES(field) KT_IS_SET(component, kt_material_state, field)

static bool is_glossy(const kt_component *component) {
    return WRITES(specular) || WRITES(glossiness);
}

static bool load_maps(kt_scene *scene, const kt_material_state *state, kt_overrider *overrider,
                      kt_error *error) {
    for (int kind = 0; kind < KT_MAP_COUNT; kind++) {
        const char *src = state->maps[kind].src;
        const bool holds_colors =
            kind == KT_MAP_EMISSIVE || (kind == KT_MAP_SURFACE && is_glossy(overrider->material));
        if (kt_names_a_file(src) &&
            !(overrider->maps[kind] = kt_stage_image(scene, src, holds_colors, error))) {
            return kt_blame_component(overrider->material, error);
        }
    }
    return true;
}

bool kt_compose_overrider(kt_scene *scene, const kt_entity *entity, kt_overrider *overrider,
                          kt_error *error) {
    const kt_material_state *material = kt_state(entity, KT_COMPONENT_MATERIAL);
    const kt_pattern_state *pattern = kt_state(entity, KT_COMPONENT_PATTERN);
    const char *src = material ? material->texture : NULL;
    *overrider = (kt_overrider){.material = entity->components[KT_COMPONENT_MATERIAL],
                                .replaces_texture = src || pattern};
    if (src ? kt_names_a_file(src) : pattern != NULL) {
        overrider->texture =
            src ? kt_stage_image(scene, src, true, error) : kt_stage_pattern(scene, pattern, error);
        if (!overrider->texture) {
            return kt_blame_component(
                entity->components[src ? KT_COMPONENT_MATERIAL : KT_COMPONENT_PATTERN], error);
        }
    }
    return !material || load_maps(scene, material, overrider, error);
}

static void take_model_material(kt_surface *surface, const kt_model_material *material) {
    surface->uniforms.color = material->color;
    surface->uniforms.shading = material->unlit ? KT_UNLIT : KT_LAMBERT;
    surface->uniforms.alpha_cutoff =
        material->alpha_mode == KT_ALPHA_MASK ? material->alpha_cutoff : 0;
    surface->sampler = material->sampler;
    surface->blending = material->alpha_mode == KT_ALPHA_BLEND ? KT_ALPHA_BLENDED : KT_OPAQUE;
    surface->cull = material->two_sided ? KT_CULL_NONE : KT_CULL_BACK;
    surface->depth = (kt_depth_state){.test = KT_LESS, .write = surface->blending == KT_OPAQUE};
}

static kt_stencil_state stencil_of(const kt_material_state *state) {
    const kt_stencil_face face = {
        (kt_compare)state->stencil_test, (kt_stencil_op)state->stencil_fail,
        (kt_stencil_op)state->stencil_depth_fail, (kt_stencil_op)state->stencil_pass};
    return (kt_stencil_state){.enabled = face.test || face.depth_fail || face.pass,
                              .reference = (uint8_t)state->stencil_reference,
                              .ignore_bits = (uint8_t)~state->stencil_read_mask,
                              .protect_bits = (uint8_t)~state->stencil_write_mask,
                              .front = face,
                              .back = face};
}

static void override_sampler(kt_sampler *sampler, const kt_component *component) {
    const kt_material_state *state = (const void *)component->state;
    if (WRITES(filter)) {
        sampler->filter = (kt_filter)state->filter;
        sampler->mag_filter = KT_MAG_AS_FILTER;
    }
    if (WRITES(wrap)) {
        sampler->wrap_u = sampler->wrap_v = (kt_wrap)state->wrap;
    }
}

static void take_overrides(kt_surface *surface, const kt_component *component,
                           const kt_model_material *own) {
    const kt_material_state *state = (const void *)component->state;
    kt_surface_uniforms *uniforms = &surface->uniforms;
    surface->blending = WRITES(blend) ? (kt_blending)state->blend : surface->blending;
    uniforms->shading = WRITES(shading) ? state->shading : uniforms->shading;
    if (uniforms->shading == KT_SHADING_OF_MODEL) {
        uniforms->shading = (int32_t)kt_shading_of(own);
    }
    if (surface->blending == KT_FOG) {
        const float grey = 64.0f / 255;
        uniforms->color = (kt_vec4){grey, grey, grey, 1};
        uniforms->shading = KT_UNLIT;
    }
    uniforms->color = WRITES(color) ? state->color : uniforms->color;
    uniforms->alpha_cutoff = WRITES(alpha_cutoff) ? state->alpha_cutoff : uniforms->alpha_cutoff;
    surface->cull = WRITES(cull) ? (kt_cull)state->cull : surface->cull;
    surface->depth = (kt_depth_state){.test = (kt_compare)state->depth_test,
                                      .write = WRITES(depth_write) ? state->depth_write
                                                                   : surface->blending == KT_OPAQUE,
                                      .bias = state->depth_bias,
                                      .slope_bias = state->depth_slope_bias,
                                      .bias_limit = state->depth_bias_limit};
    surface->stencil = stencil_of(state);
    surface->masked_channels = (uint8_t)state->masked_channels;
    override_sampler(&surface->sampler, component);
}

// `uv` lies within the component's state.
static void override_placement(kt_model_map *map, const kt_component *component,
                               const kt_uv_state *uv) {
    static const kt_attribute sets[] = {KT_UV, KT_UV2, KT_UV3, KT_UV4};
    const size_t at = (size_t)((const unsigned char *)uv - component->state);
    const bool is_new = !map->sampler.texture;
    if (is_new || kt_fields_have(&component->set, at + offsetof(kt_uv_state, set))) {
        map->uvs = sets[uv->set];
    }
    if (is_new || kt_fields_have(&component->set, at + offsetof(kt_uv_state, rows))) {
        map->u = uv->rows[0];
        map->v = uv->rows[1];
    }
}

// A model's factors and surface map mean nothing in the other workflow.
static void choose_workflow(kt_model_material *material, const kt_overrider *overrider) {
    const kt_component *component = overrider->material;
    const kt_material_state *state = (const void *)component->state;
    const bool is_metal = WRITES(metallic) || WRITES(roughness) ||
                          overrider->maps[KT_MAP_SURFACE] || !material->workflow;
    const kt_workflow workflow = is_glossy(component) ? KT_WORKFLOW_SPECULAR_GLOSSINESS
                                 : is_metal           ? KT_WORKFLOW_METAL_ROUGHNESS
                                                      : material->workflow;
    if (!material->workflow) {
        material->normal_scale = material->occlusion_strength = 1;
    }
    if (workflow != material->workflow) {
        material->workflow = workflow;
        material->maps[KT_MAP_SURFACE] = (kt_model_map){0};
        material->metallic = overrider->maps[KT_MAP_SURFACE] ? 1 : 0;
        material->roughness = material->glossiness = 1;
        material->specular = state->specular;
    }
}

static kt_model_material overridden_finish(kt_model_material material,
                                           const kt_overrider *overrider) {
    const kt_component *component = overrider->material;
    const kt_material_state *state = (const void *)component->state;
    choose_workflow(&material, overrider);
    if (overrider->maps[KT_MAP_EMISSIVE] && !material.maps[KT_MAP_EMISSIVE].sampler.texture) {
        material.emissive = (kt_vec3){1, 1, 1};
    }
#define OVERRIDE(field) material.field = WRITES(field) ? state->field : material.field
    OVERRIDE(metallic);
    OVERRIDE(roughness);
    OVERRIDE(specular);
    OVERRIDE(glossiness);
    OVERRIDE(normal_scale);
    OVERRIDE(occlusion_strength);
    OVERRIDE(emissive);
#undef OVERRIDE
    for (int kind = 0; kind < KT_MAP_COUNT; kind++) {
        kt_model_map *map = &material.maps[kind];
        override_placement(map, component, &state->maps[kind].uv);
        override_sampler(&map->sampler, component);
        map->sampler.texture = state->maps[kind].src ? overrider->maps[kind] : map->sampler.texture;
    }
    return material;
}

// Every pass reads the colour texture at KT_UV, so its placement goes into a copy of the mesh.
static bool place_texture(kt_scene *scene, kt_surface *surface, const kt_component *component,
                          kt_error *error) {
    if (WRITES(texture_uv.set) || WRITES(texture_uv.rows)) {
        const kt_material_state *state = (const void *)component->state;
        kt_model_map placement = {0};
        override_placement(&placement, component, &state->texture_uv);
        surface->mesh = kt_stage_remapped(scene, surface->mesh, KT_UV, &placement, error);
    }
    return surface->mesh;
}

bool kt_compose_material(kt_scene *scene, const kt_overrider *overrider,
                         const kt_model_material *own, kt_error *error) {
    kt_surface *surface =
        (kt_surface *)scene->stage->surfaces.items + scene->stage->surfaces.count - 1;
    take_model_material(surface, own);
    if (overrider->material) {
        take_overrides(surface, overrider->material, own);
    }
    if (overrider->replaces_texture) {
        surface->sampler.texture = overrider->texture;
    }
    if (!kt_mesh_describe(surface->mesh)->attributes[KT_NORMAL].data) {
        surface->uniforms.shading = KT_UNLIT;
    }
    surface->uniforms.translucent = surface->blending == KT_ALPHA_BLENDED;
    if (!place_texture(scene, surface, overrider->material, error)) {
        return false;
    }
    if (!overrider->material || surface->uniforms.shading != KT_PBR) {
        return true;
    }
    const kt_model_material finish = overridden_finish(*own, overrider);
    return kt_compose_pbr(scene, &finish, error);
}
