// Each mesh, or part of a model, becomes a surface.
#include "../fog/fog.h"
#include "compose.h"

// The entity's share of a surface, which is the same for all parts of its model.
typedef struct owner {
    const kt_entity *entity;
    kt_mat4 matrix;
    bool hidden; // its assets stay loaded for when it comes into sight
    kt_overrider overrider;
} owner;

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

static bool add_surface(kt_scene *scene, const owner *from, const kt_mesh *mesh,
                        const kt_model_part *part, const kt_model_material *material,
                        kt_error *error) {
    kt_stage *stage = scene->stage;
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
                            .culls_shadow = state->cull_shadow,
                            .mesh = mesh,
                            .bounds = kt_mesh_bounds(mesh),
                            .size = state->size,
                            .part = part,
                            .material_name = material->name,
                            .uniforms = {.ignores_shadows = !state->receive_shadow,
                                         .ambient = stage->ambient,
                                         .filter = stage->filter}};
    if (!kt_compose_material(scene, &from->overrider, material, error)) {
        return false;
    }
    const bool has_area = kt_mesh_describe(mesh)->topology == KT_TRIANGLES;
    surface->convex = is_convex(surface, from->entity->components[KT_COMPONENT_MESH]);
    surface->casts_shadow = state->cast_shadow && has_area && surface->blending <= KT_ALPHA_BLENDED;
    place(surface, &from->matrix);
    return true;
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
        return mesh && add_surface(scene, from, mesh, NULL, &plain, error);
    }
    const kt_model *model = kt_stage_model_of(scene, component, error);
    bool added = model;
    for (uint32_t i = 0; added && i < model->part_count; i++) {
        const kt_model_part *part = &model->parts[i];
        added =
            add_surface(scene, from, part->mesh, part, &model->materials[part->material], error);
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
        const kt_model *model = state && state->src ? kt_stage_model_of(scene, mesh, error) : NULL;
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
    scene->stage->surfaces.count = scene->stage->pbr_surfaces.count = 0;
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
        if (!kt_compose_overrider(scene, entity, &from.overrider, error)) {
            return false;
        }
        if (!add_geometry(scene, &from, mesh, error)) {
            return kt_blame_component(mesh, error);
        }
    }
    return kt_stage_name_surfaces(scene->stage, error);
}
