// Finds the scene's fog of war, and tells what it keeps out of the frame.
#include "fog.h"

#include <stdlib.h>
#include <string.h>

static void forget_cells(kt_fog *fog) {
    free(fog->map.cells);
    fog->map = (kt_fog_map){0};
    fog->source = (kt_digest){0};
    for (size_t i = 0; i < KT_COUNT(fog->cages); i++) {
        kt_mesh_release(fog->cages[i]);
        fog->cages[i] = NULL;
    }
}

void kt_fog_destroy(kt_fog *fog) {
    if (fog) {
        forget_cells(fog);
        free(fog);
    }
}

static bool update_cells(kt_fog *fog, const kt_component *component, kt_error *error) {
    const kt_fog_state *state = fog->state;
    const float shape[] = {state->radius, state->base, state->height, state->margin};
    const char *cells = state->cells ? state->cells : "";
    const kt_digest source = kt_digest_add(XXH3_128bits(shape, sizeof shape), cells, strlen(cells));
    if (XXH128_isEqual(source, fog->source)) {
        return true;
    }
    forget_cells(fog);
    if (!kt_fog_get(component, &fog->map, error) ||
        !kt_cages_create(&fog->map, state, KT_VISITED, &fog->cages[KT_VISITED], error) ||
        !kt_cages_create(&fog->map, state, KT_UNSEEN, &fog->cages[KT_UNSEEN], error)) {
        return false;
    }
    fog->source = source;
    return true;
}

static bool adopt(kt_fog *fog, const kt_component *component, kt_error *error) {
    if (fog->state) {
        return KT_FAIL(error, "a second <fog-of-war>; give one enabled=\"false\"");
    }
    fog->state = (const void *)component->state;
    fog->to_world = kt_entity_matrix(component->entity);
    if (!kt_mat4_invert(fog->to_world, &fog->from_world)) {
        return KT_FAIL(error, "the transform of <fog-of-war> flattens its cages");
    }
    return update_cells(fog, component, error);
}

static kt_box world_bounds(const kt_fog *fog) {
    kt_box box = kt_box_empty();
    for (size_t i = 0; i < KT_COUNT(fog->cages); i++) {
        box = fog->cages[i] ? kt_box_union(box, kt_mesh_bounds(fog->cages[i])) : box;
    }
    return kt_box_transform(box, fog->to_world);
}

bool kt_fog_prepare(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    if (!stage->fog && !(stage->fog = calloc(1, sizeof *stage->fog))) {
        return KT_NO_MEMORY(error);
    }
    stage->fog->state = NULL;
    for (const kt_entity *entity = scene->first; entity; entity = entity->next) {
        const kt_component *component = entity->components[KT_COMPONENT_FOG];
        const kt_fog_state *state = kt_state(entity, KT_COMPONENT_FOG);
        if (state && state->enabled && !adopt(stage->fog, component, error)) {
            return kt_blame_component(component, error);
        }
    }
    if (!stage->fog->state) {
        forget_cells(stage->fog);
    }
    kt_stage_look_past(scene, world_bounds(stage->fog));
    return true;
}

static kt_sight sight_at(const kt_fog *fog, kt_vec3 point) {
    return kt_fog_map_sight(&fog->map, kt_hex_at(point, fog->state->radius));
}

bool kt_fog_hides(const kt_stage *stage, const kt_entity *entity) {
    const kt_fog *fog = stage->fog;
    const kt_mesh_state *mesh = kt_state(entity, KT_COMPONENT_MESH);
    if (!fog->state || !mesh || !mesh->moving) {
        return false;
    }
    const kt_mat4 matrix = kt_entity_matrix(entity);
    return sight_at(fog, kt_mat4_point(fog->from_world, kt_matrix_column(&matrix, 3))) !=
           KT_VISIBLE;
}

kt_digest kt_fog_hidden_movers(const kt_scene *scene) {
    kt_digest digest = {0};
    uint32_t index = 0;
    for (const kt_entity *entity = scene->first; entity; entity = entity->next, index++) {
        digest = kt_fog_hides(scene->stage, entity) ? kt_digest_add(digest, &index, sizeof index)
                                                    : digest;
    }
    return digest;
}

// In -1..count, so that one index stands for all that lies outside the map.
static int32_t index_below(double place, uint32_t count) {
    return place >= 0 ? (int32_t)(place < count ? place : count) : -1;
}

// A bit for the sight of each cell whose cage may touch the box.
static unsigned sights_around(const kt_fog *fog, kt_box box) {
    const double radius = (double)fog->state->radius,
                 reach = 1.01 + 1.5 * (double)fog->state->margin;
    const int32_t last_row = index_below(((double)box.max.z / radius + reach) / 1.5, fog->map.rows);
    int32_t row = index_below(((double)box.min.z / radius - reach) / 1.5 + 1, fog->map.rows);
    unsigned sights = 0;
    for (; row <= last_row; row++) {
        const double shift = row % 2 ? 0.5 : 0, width = KT_ROOT_3 * radius;
        const int32_t last =
            index_below((double)box.max.x / width - shift + reach / 2, fog->map.columns);
        int32_t column =
            index_below((double)box.min.x / width - shift - reach / 2 + 1, fog->map.columns);
        for (; column <= last; column++) {
            sights |= 1u << kt_fog_map_sight(&fog->map, kt_hex_in_row(column, row));
        }
    }
    return sights;
}

// Blended surfaces follow the unseen cages, which stop them only through the depth test.
static bool shows_through_cages(const kt_surface *surface) {
    const kt_compare test = surface->depth.test;
    return surface->blending != KT_OPAQUE && test != KT_LESS && test != KT_LESS_EQUAL;
}

// Whether unseen cages are all around a surface, or would be but for its depth test.
static bool encloses(const kt_fog *fog, const kt_surface *surface) {
    if (!fog->cages[KT_UNSEEN] || kt_box_is_empty(surface->bounds)) {
        return false;
    }
    const kt_box box =
        kt_box_transform(surface->bounds, kt_mat4_mul(fog->from_world, surface->uniforms.world));
    if (sight_at(fog, kt_vec3_scale(kt_vec3_add(box.min, box.max), 0.5f)) != KT_UNSEEN) {
        return false;
    }
    return shows_through_cages(surface) ||
           (box.min.y > fog->state->base && box.max.y < fog->state->height &&
            sights_around(fog, box) == 1u << KT_UNSEEN);
}

void kt_fog_conceal(kt_stage *stage, bool only_moving) {
    kt_surface *surfaces = stage->surfaces.items;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        if (surfaces[i].moving || !only_moving) {
            surfaces[i].concealed = encloses(stage->fog, &surfaces[i]);
        }
    }
}

bool kt_fog_is_near(const kt_stage *stage, kt_sight sight) {
    const kt_fog *fog = stage->fog;
    const kt_box plane = kt_box_transform(stage->view.near_plane, fog->from_world);
    return !kt_box_is_empty(plane) && plane.min.y <= fog->state->height &&
           plane.max.y >= fog->state->base && (sights_around(fog, plane) & 1u << sight);
}
