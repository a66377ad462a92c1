// Chooses what is drawn into each face of a shadow map.
#include "../world/shader_component.h"
#include "shadows.h"

// A face that is nearly edge-on would otherwise be pushed through what stands behind it.
enum { STEEPEST_SLOPE = 8 };
// A little more than the angle between a cube face's axis and its corners, in degrees.
enum { FACE_REACH = 56 };

// Whether all the box's corners lie beyond one side of the frustum.
static bool is_unseen(kt_box box, kt_mat4 to_clip) {
    unsigned beyond = 15;
    for (int corner = 0; corner < 8; corner++) {
        const kt_vec3 point = kt_box_corner(box, corner);
        const kt_vec4 p = kt_mat4_apply(to_clip, (kt_vec4){point.x, point.y, point.z, 1});
        beyond &= (p.x < -p.w ? 1U : 0) | (p.x > p.w ? 2U : 0) | (p.y < -p.w ? 4U : 0) |
                  (p.y > p.w ? 8U : 0);
    }
    return beyond != 0;
}

// A moving mesh may rise above a directional light's near plane. Its depth is squeezed to fit.
static kt_mat4 behind_near_plane(kt_box box, kt_mat4 to_clip) {
    const float front = 0.9999f;
    const kt_box seen = kt_box_transform(box, to_clip);
    if (!(seen.max.z > front)) {
        return to_clip;
    }
    const float back = kt_smaller(seen.min.z, front);
    kt_mat4 squeeze = kt_mat4_identity();
    squeeze.m[2][2] = (front - back) / (seen.max.z - back);
    squeeze.m[3][2] = back - back * squeeze.m[2][2];
    return kt_mat4_mul(squeeze, to_clip);
}

static void cut_holes(kt_surface *surface, kt_draw *draw) {
    const float cutoff = kt_surface_shadow_cutoff(surface);
    if (surface->reshaped) {
        draw->shader = surface->custom->listed.shader;
        draw->uniforms = surface->custom_uniforms;
        kt_draw_take_own_samplers(draw, surface->custom_samplers);
        draw->samplers[KT_SLOT_COLOR] = surface->sampler;
    } else if (cutoff > 0) {
        surface->shadow_uniforms = surface->uniforms;
        surface->shadow_uniforms.shading = KT_UNLIT;
        surface->shadow_uniforms.alpha_cutoff = cutoff;
        draw->shader = &kt_shader_cutout;
        draw->uniforms = &surface->shadow_uniforms;
        draw->samplers[KT_SLOT_COLOR] = surface->sampler;
    }
}

static bool add_caster(kt_surface *surface, kt_box box, const kt_shadow_map *map, int face,
                       kt_array *draws, kt_error *error) {
    const kt_light *light = map->light;
    const bool directional = light->kind == KT_DIRECTIONAL_LIGHT;
    const float distance = directional ? 0 : kt_distance_to_box(light->position, box);
    if (!directional && !(distance < light->radius)) {
        return true;
    }
    const kt_box own_box = surface->bounds;
    const kt_mat4 transform = kt_mat4_mul(map->to_clip[face], surface->uniforms.world);
    if (is_unseen(own_box, transform)) {
        return true;
    }
    if (draws->count == KT_MAX_SCENE_DRAWS) {
        return KT_FAIL(error, "shadows need more than the limit of %d draws", KT_MAX_SCENE_DRAWS);
    }
    if (map->counting) {
        draws->count++;
        return true;
    }
    kt_draw *draw = KT_PUSH(draws, kt_draw, error);
    if (!draw) {
        return false;
    }
    // In perspective a texel spans the most depth where the caster is nearest.
    const float texel_depth =
        directional ? map->texel_depth
                    : map->texel_slope * map->z_near / kt_larger(distance, map->z_near);
    const int32_t size = light->shadow.size;
    *draw = (kt_draw){
        .name = surface->name,
        .mesh = surface->mesh,
        .transform =
            directional && surface->moving ? behind_near_plane(own_box, transform) : transform,
        .viewport = {(int32_t)map->face_count * size, 0, size, size},
        .cull = kt_surface_shadow_cull(surface),
        .clockwise = surface->culls_shadow && kt_mat4_mirrors(transform),
        .depth = {.test = KT_GREATER,
                  .write = true,
                  .slope_bias = -map->options.slope_bias,
                  .bias_limit = map->options.slope_bias * STEEPEST_SLOPE * texel_depth}};
    cut_holes(surface, draw);
    return true;
}

static float *face_slot(kt_shadow *shadow, int face) {
    kt_vec3 *faces = face % 2 ? &shadow->negative_faces : &shadow->positive_faces;
    return face < 2 ? &faces->x : face < 4 ? &faces->y : &faces->z;
}

static bool is_lit(const kt_shadow_map *map, int face) {
    const kt_light *light = map->light;
    if (light->kind != KT_SPOT_LIGHT || !light->shadow.cube) {
        return true;
    }
    const kt_light_state *state = (const void *)map->component->state;
    const kt_vec3 direction = light->direction;
    const float along = face < 2 ? direction.x : face < 4 ? direction.y : direction.z;
    return (face % 2 ? -along : along) > kt_cos_degrees(state->cone / 2 + FACE_REACH);
}

bool kt_shadow_add_casters(kt_stage *stage, const kt_box *boxes, kt_shadow_map *map,
                           kt_array *draws, kt_error *error) {
    kt_shadow *shadow = &map->light->shadow;
    kt_surface *surfaces = stage->surfaces.items;
    map->first_draw = draws->count;
    for (int face = 0; face < (shadow->cube ? KT_CUBE_FACES : 1); face++) {
        const uint32_t before = draws->count, count = is_lit(map, face) ? stage->surfaces.count : 0;
        for (uint32_t i = 0; i < count; i++) {
            if (surfaces[i].casts_shadow &&
                !add_caster(&surfaces[i], boxes[i], map, face, draws, error)) {
                return false;
            }
        }
        // A light whose shadow brightens it keeps a map, or it would dim when its casters leave.
        const bool kept = draws->count > before || (face == 0 && kt_shadow_brightens(shadow));
        *face_slot(shadow, face) = kept ? (float)((int32_t)map->face_count++ * shadow->size) : -1;
    }
    map->draw_count = draws->count - map->first_draw;
    return true;
}
