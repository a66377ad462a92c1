// Light components become the records and uniforms of the surface shaders.
#include "../fog/fog.h"
#include "compose.h"

#include <string.h>

static kt_light_filter filter_of(const kt_filter_state *state) {
    if (!state) {
        return kt_light_filter_default();
    }
    kt_light_filter filter = {.pivot_count = (int32_t)state->pivots.count,
                              .ramp = state->ramp,
                              .unclamped = !state->clamp,
                              .per_light = state->per_light,
                              .per_channel = state->per_channel,
                              .filters_ambient = state->filters_ambient};
    memcpy(filter.pivots, state->pivots.values, state->pivots.count * sizeof(float));
    return filter;
}

static kt_light_filter scene_filter(const kt_scene *scene) {
    const kt_component *component = scene->root->components[KT_COMPONENT_LIGHT_FILTER];
    kt_light_filter filter = filter_of(kt_state(scene->root, KT_COMPONENT_LIGHT_FILTER));
    if (kt_settings(scene)->legacy) {
        filter.unclamped |= !KT_IS_SET(component, kt_filter_state, clamp);
        filter.filters_ambient |= !KT_IS_SET(component, kt_filter_state, filters_ambient);
    }
    return filter;
}

static kt_vec3 light_color(const kt_light_state *state) {
    const kt_vec4 color = state->color;
    return kt_vec3_scale((kt_vec3){color.x, color.y, color.z}, state->intensity);
}

static kt_light light_of(const kt_entity *entity, const kt_light_state *state) {
    const float finest_fade = 1e-7f;
    const kt_mat4 matrix = kt_entity_matrix(entity);
    const float outer = kt_cos_degrees(state->cone / 2);
    const float fade = kt_cos_degrees(state->cone / 2 * (1 - state->softness)) - outer;
    return (kt_light){
        .kind = state->kind,
        .color = light_color(state),
        .position = kt_matrix_column(&matrix, 3),
        .direction = kt_vec3_normalize(kt_vec3_scale(kt_matrix_column(&matrix, 2), -1)),
        .radius = state->radius,
        .cone_cosine = outer,
        .cone_scale = 1 / (fade > finest_fade ? fade : finest_fade),
        .inverse_square = state->inverse_square,
    };
}

// For a camera that looks along the entity's -Z: a key lamp, and a low one on each side, which
// upright metal mirrors when it is seen from above.
static void add_studio(kt_environment *environment, const kt_entity *entity, kt_vec3 color) {
    static const kt_vec4 lamps[KT_ENVIRONMENT_LAMPS] = {
        {-0.6f, 0.85f, 0.75f, 0.16f}, {1, -0.15f, 0.3f, 0.1f}, {-1, -0.15f, -0.3f, 0.12f}};
    const kt_mat4 turn = kt_mat4_for_normals(kt_entity_matrix(entity));
    *environment = (kt_environment){.enabled = true,
                                    .color = kt_vec3_add(environment->color, color),
                                    .up = kt_vec3_normalize(kt_matrix_column(&turn, 1)),
                                    .sky = 0.34f};
    for (int i = 0; i < KT_ENVIRONMENT_LAMPS; i++) {
        const kt_vec3 to =
            kt_vec3_normalize(kt_mat4_point(turn, (kt_vec3){lamps[i].x, lamps[i].y, lamps[i].z}));
        environment->lamps[i] = (kt_vec4){to.x, to.y, to.z, lamps[i].w};
    }
}

bool kt_compose_lights(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    stage->lights.count = stage->lamps.count = 0;
    stage->ambient = (kt_vec3){0};
    stage->environment = (kt_environment){0};
    stage->filter = scene_filter(scene);
    for (const kt_entity *entity = scene->first; entity; entity = entity->next) {
        const kt_light_state *state = kt_state(entity, KT_COMPONENT_LIGHT);
        if (!state || kt_fog_hides(stage, entity)) {
            continue;
        }
        if (state->kind == KT_AMBIENT_LIGHT) {
            stage->ambient = kt_vec3_add(stage->ambient, light_color(state));
            if (state->studio) {
                add_studio(&stage->environment, entity, light_color(state));
            }
        } else {
            kt_light *light = KT_PUSH(&stage->lights, kt_light, error);
            const kt_entity **lamp = KT_PUSH(&stage->lamps, const kt_entity *, error);
            if (!light || !lamp) {
                return false;
            }
            *light = light_of(entity, state);
            *lamp = entity;
        }
    }
    return true;
}
