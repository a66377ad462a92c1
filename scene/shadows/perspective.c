// The projections of spot and point lights.
#include "shadows.h"

#include <float.h>

// Room around a spot light's cone for filter taps and the normal offset.
enum { BORDER_TEXELS = 4 };

// The right, up and backward axes of each face's view.
static const kt_vec3 face_axes[KT_CUBE_FACES][3] = {
    {{0, 0, -1}, {0, 1, 0}, {-1, 0, 0}}, {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}},
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},  {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};

static kt_mat4 face_rotation(int face) {
    const kt_vec3 *axes = face_axes[face];
    return (kt_mat4){{{axes[0].x, axes[1].x, axes[2].x},
                      {axes[0].y, axes[1].y, axes[2].y},
                      {axes[0].z, axes[1].z, axes[2].z},
                      {0, 0, 0, 1}}};
}

float kt_distance_to_box(kt_vec3 point, kt_box box) {
    const kt_vec3 below = kt_vec3_sub(box.min, point), above = kt_vec3_sub(point, box.max);
    return kt_vec3_length((kt_vec3){kt_larger(kt_larger(below.x, above.x), 0),
                                    kt_larger(kt_larger(below.y, above.y), 0),
                                    kt_larger(kt_larger(below.z, above.z), 0)});
}

static float farthest_distance(kt_vec3 point, kt_box box) {
    float farthest = 0;
    for (int corner = 0; corner < 8; corner++) {
        farthest =
            kt_larger(farthest, kt_vec3_length(kt_vec3_sub(kt_box_corner(box, corner), point)));
    }
    return farthest;
}

// `half_width` is at a distance of 1. Depth is 0 at `from` and 1 at `to`.
static kt_mat4 projection(float half_width, float from, float to) {
    kt_mat4 matrix = kt_mat4_perspective(90, 1, from, to);
    matrix.m[0][0] = matrix.m[1][1] = 1 / half_width;
    return matrix;
}

// A close near plane costs precision on triangles that pass the light, and makes a constant bias
// span more of the world. So it comes close only to stay clear of a caster.
static float near_plane(float reach, const kt_shadow_bounds *bounds, const kt_shadow_map *map) {
    const float usual = reach * 0.02f, widest_cosine = 0.4f;
    if (map->options.depth_bias > 0) {
        return usual;
    }
    const float by_boxes =
        kt_larger(kt_smaller(bounds->clearance * widest_cosine, usual), reach * 0.005f);
    // Anything nearer than this is what the lamp is mounted on.
    const float touching = reach * 1e-5f, clipped = by_boxes / widest_cosine;
    const float nearest = kt_nearest_caster(bounds, map->light->position, touching, clipped);
    return nearest < clipped * 0.99f ? nearest * widest_cosine : by_boxes;
}

bool kt_shadow_fit_perspective(kt_shadow_bounds bounds, kt_shadow_map *map) {
    const kt_light_state *state = (const void *)map->component->state;
    const kt_light *light = map->light;
    const kt_shadow_options *options = &map->options;
    kt_shadow *shadow = &map->light->shadow;
    const float texels = (float)shadow->size;
    const float half_width =
        shadow->cube ? 1 : kt_tan_degrees(state->cone / 2) * (1 + 2 * BORDER_TEXELS / texels);
    const float slope = 2 * half_width / texels;
    const float reach = kt_smaller(light->radius, farthest_distance(light->position, bounds.all));
    const float z_far =
        (options->spans_all ? light->radius : reach) * (1.01f + slope * options->normal_offset);
    // A vast floor or radius must not set the scale at which nearby casters are told apart.
    const float detail = 4 * farthest_distance(light->position, bounds.detail);
    const float scale = kt_larger(kt_smaller(detail, z_far), z_far / 1000), share = scale / z_far;
    const float z_near = near_plane(kt_smaller(reach, scale), &bounds, map);
    if (!(z_near > FLT_MIN && z_far < FLT_MAX)) {
        return false;
    }

    const kt_mat4 centred = kt_mat4_translation(kt_vec3_scale(light->position, -1));
    const kt_mat4 aim = kt_mat4_look_at((kt_vec3){0}, light->direction, (kt_vec3){0, 1, 0});
    const kt_mat4 reversed = projection(half_width, z_far, z_near);
    for (int face = 0; face < (shadow->cube ? KT_CUBE_FACES : 1); face++) {
        const kt_mat4 view = kt_mat4_mul(shadow->cube ? face_rotation(face) : aim, centred);
        map->to_clip[face] = kt_mat4_mul(reversed, view);
    }
    map->z_near = z_near;
    map->z_far = z_far;
    map->texel_slope = slope;

    // The bias brings receivers nearer by a share of their distance, as texels grow with it.
    const float noise = 16 * FLT_EPSILON * (1 + kt_vec3_length(light->position) / z_far);
    const float stretch = 1 + options->bias * slope + noise;
    const kt_mat4 forward = projection(half_width, z_near * stretch, z_far * stretch);
    shadow->matrix = shadow->cube ? forward : kt_mat4_mul(forward, kt_mat4_mul(aim, centred));
    shadow->per_distance = 1 / (z_far * stretch);
    shadow->bias = kt_larger(options->depth_bias, 2 * FLT_EPSILON);
    shadow->normal_offset = options->normal_offset * slope;
    kt_shadow_choose_exponent(shadow, share * slope / 2);
    if (!KT_IS_SET(map->component, kt_light_state, shadow_min_variance)) {
        shadow->min_variance *= share * share;
    }
    return true;
}
