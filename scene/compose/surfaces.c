// Each mesh, or part of a model, takes its model's material and then what the entity writes.
#include "../fog/fog.h"
#include "compose.h"

// The entity's share of a surface, which is the same for all parts of its model.
typedef struct owner {
    const kt_entity *entity;
    kt_mat4 matrix;
    bool hidden; // its assets stay loaded for when it comes into sight
    bool replaces_texture;
    const kt_texture *texture;
} owner;

#define WRITES(field) KT_IS_SET(component, kt_material_state, field)

static void take_model_material(kt_surface *surface, const kt_model_material *material) {
    surface->uniforms.color = material->color;
    surface->uniforms.shading = material->unlit ? KT_UNLIT : KT_LAMBERT;
    surface->uniforms.alpha_cutoff =
        material->alpha_mode == KT_ALPHA_MASK ? material->alpha_cutoff : 0;
    surface->sampler = material->sampler;
    surface->blending = material->alpha_mode == KT_ALPHA_BLEND ? KT_ALPHA_BLENDED : KT_OPAQUE;
    surface->cull = material->two_sided ? KT_CULL_NONE : KT_CULL_BACK;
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

static void take_overrides(kt_surface *surface, const kt_component *component) {
    const kt_material_state *state = (const void *)component->state;
    kt_surface_uniforms *uniforms = &surface->uniforms;
    surface->blending = WRITES(blend) ? (kt_blending)state->blend : surface->blending;
    uniforms->shading = WRITES(shading) ? state->shading : uniforms->shading;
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
    if (WRITES(filter)) {
        surface->sampler.filter = (kt_filter)state->filter;
    }
    if (WRITES(wrap)) {
        surface->sampler.wrap_u = surface->sampler.wrap_v = (kt_wrap)state->wrap;
    }
}

static bool is_convex(const kt_surface *surface, const kt_component *component) {
    const kt_box box = kt_mesh_bounds(surface->mesh);
    const kt_mesh_state *state = (const void *)component->state;
    const bool hides_inside = surface->cull == KT_CULL_BACK;
    return box.min.x == box.max.x || box.min.y == box.max.y || box.min.z == box.max.z ||
           (hides_inside && KT_IS_SET(component, kt_mesh_state, shape) && state->shape != KT_TORUS);
}

static void place(kt_surface *surface, const kt_mat4 *matrix) {
    const kt_mat4 world = surface->part ? kt_mat4_mul(*matrix, surface->part->transform) : *matrix;
    surface->uniforms.world = world;
    surface->uniforms.normal_matrix = kt_mat4_for_normals(world);
    surface->mirrored = kt_mat4_mirrors(world);
}

void kt_compose_moves(kt_stage *stage) {
    kt_surface *surfaces = stage->surfaces.items;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        if (surfaces[i].moving) {
            const kt_mat4 matrix = kt_entity_matrix(surfaces[i].entity);
            place(&surfaces[i], &matrix);
        }
    }
}

static bool add_surface(kt_stage *stage, const owner *from, const kt_mesh *mesh,
                        const kt_model_part *part, const kt_model_material *material,
                        kt_error *error) {
    if (from->hidden) {
        return true;
    }
    kt_surface *surface = KT_PUSH(&stage->surfaces, kt_surface, error);
    if (!surface) {
        return false;
    }
    const kt_mesh_state *state = kt_state(from->entity, KT_COMPONENT_MESH);
    *surface = (kt_surface){.entity = from->entity,
                            .light_count = stage->lights.count,
                            .moving = state->moving,
                            .mesh = mesh,
                            .bounds = kt_mesh_bounds(mesh),
                            .size = state->size,
                            .part = part,
                            .material_name = material->name,
                            .uniforms = {.ignores_shadows = !state->receive_shadow,
                                         .ambient = stage->ambient,
                                         .filter = stage->filter}};
    take_model_material(surface, material);
    surface->depth = (kt_depth_state){.test = KT_LESS, .write = surface->blending == KT_OPAQUE};
    if (from->entity->components[KT_COMPONENT_MATERIAL]) {
        take_overrides(surface, from->entity->components[KT_COMPONENT_MATERIAL]);
    }
    if (from->replaces_texture) {
        surface->sampler.texture = from->texture;
    }
    const bool has_area = state->topology == KT_TRIANGLES;
    if (!has_area && !state->normals.count) {
        surface->uniforms.shading = KT_UNLIT;
    }
    surface->uniforms.translucent = surface->blending == KT_ALPHA_BLENDED;
    surface->convex = is_convex(surface, from->entity->components[KT_COMPONENT_MESH]);
    surface->casts_shadow = state->cast_shadow && has_area && surface->blending <= KT_ALPHA_BLENDED;
    place(surface, &from->matrix);
    return true;
}

static bool find_texture(kt_scene *scene, owner *from, kt_error *error) {
    const kt_material_state *material = kt_state(from->entity, KT_COMPONENT_MATERIAL);
    const kt_pattern_state *pattern = kt_state(from->entity, KT_COMPONENT_PATTERN);
    const char *src = material ? material->texture : NULL;
    from->replaces_texture = src || pattern;
    if (src ? !kt_names_a_file(src) : !pattern) {
        return true;
    }
    from->texture =
        src ? kt_stage_image(scene, src, error) : kt_stage_pattern(scene, pattern, error);
    return from->texture ||
           kt_blame_component(
               from->entity->components[src ? KT_COMPONENT_MATERIAL : KT_COMPONENT_PATTERN], error);
}

static bool add_geometry(kt_scene *scene, const owner *from, const kt_component *component,
                         kt_error *error) {
    const kt_mesh_state *state = (const void *)component->state;
    if (!state->src) {
        static const kt_model_material plain = {.color = {1, 1, 1, 1}};
        if (!state->positions.count && !KT_IS_SET(component, kt_mesh_state, shape)) {
            return true;
        }
        const kt_mesh *mesh = kt_stage_mesh(scene, component, error);
        return mesh && add_surface(scene->stage, from, mesh, NULL, &plain, error);
    }
    const kt_model *model = kt_stage_model(scene, state->src, error);
    bool added = model;
    for (uint32_t i = 0; added && i < model->part_count; i++) {
        const kt_model_part *part = &model->parts[i];
        added = add_surface(scene->stage, from, part->mesh, part, &model->materials[part->material],
                            error);
    }
    return added;
}

// Counts before any memory is spent on surfaces. This use of the models must not show in the hash.
static bool has_room_for_draws(kt_scene *scene, kt_error *error) {
    const kt_resources before = scene->stage->resources;
    uint64_t count = 0;
    for (const kt_entity *entity = scene->first; entity; entity = entity->next) {
        const kt_component *mesh = entity->components[KT_COMPONENT_MESH];
        const kt_mesh_state *state = mesh ? (const void *)mesh->state : NULL;
        const kt_model *model =
            state && state->src ? kt_stage_model(scene, state->src, error) : NULL;
        if (state && state->src && !model) {
            return kt_blame_component(mesh, error);
        }
        count += !mesh || kt_fog_hides(scene->stage, entity) ? 0 : model ? model->part_count : 1;
        if (count > KT_MAX_SCENE_DRAWS) {
            kt_error_set(error, "the scene needs more than the limit of %d draws",
                         KT_MAX_SCENE_DRAWS);
            return kt_blame_component(mesh, error);
        }
    }
    kt_resources_rewind(&scene->stage->resources, &before);
    return true;
}

bool kt_compose_surfaces(kt_scene *scene, kt_error *error) {
    scene->stage->surfaces.count = 0;
    if (!has_room_for_draws(scene, error)) {
        return false;
    }
    for (const kt_entity *entity = scene->first; entity; entity = entity->next) {
        const kt_component *mesh = entity->components[KT_COMPONENT_MESH];
        if (!mesh) {
            continue;
        }
        owner from = {.entity = entity,
                      .matrix = kt_entity_matrix(entity),
                      .hidden = kt_fog_hides(scene->stage, entity)};
        if (!find_texture(scene, &from, error)) {
            return false;
        }
        if (!add_geometry(scene, &from, mesh, error)) {
            return kt_blame_component(mesh, error);
        }
    }
    return kt_stage_name_surfaces(scene->stage, error);
}
