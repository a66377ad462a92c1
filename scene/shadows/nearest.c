// How near a caster's triangles come to a lamp. Its box says little, since a shade surrounds its
// lamp.
#include "shadows.h"

#include <math.h>

static float distance_to_edge(kt_vec3 from, kt_vec3 to) {
    const kt_vec3 along = kt_vec3_sub(to, from);
    const float share = -kt_vec3_dot(from, along) / kt_vec3_dot(along, along);
    return kt_vec3_length(
        kt_vec3_add(from, kt_vec3_scale(along, kt_smaller(kt_larger(share, 0), 1))));
}

// From the origin.
static float distance_to_triangle(const kt_vec3 corners[3]) {
    const kt_vec3 normal = kt_vec3_normalize(
        kt_vec3_cross(kt_vec3_sub(corners[1], corners[0]), kt_vec3_sub(corners[2], corners[0])));
    float nearest = INFINITY;
    bool above = true;
    for (int i = 0; i < 3; i++) {
        const kt_vec3 from = corners[i], to = corners[(i + 1) % 3];
        nearest = kt_smaller(distance_to_edge(from, to), nearest);
        above &= kt_vec3_dot(kt_vec3_cross(from, to), normal) > 0;
    }
    return above ? fabsf(kt_vec3_dot(corners[0], normal)) : nearest;
}

static bool lies_beside(const float *const corners[3], kt_box box) {
    const float low[] = {box.min.x, box.min.y, box.min.z},
                high[] = {box.max.x, box.max.y, box.max.z};
    for (int axis = 0; axis < 3; axis++) {
        const float a = corners[0][axis], b = corners[1][axis], c = corners[2][axis];
        if (kt_smaller(kt_smaller(a, b), c) > high[axis] ||
            kt_larger(kt_larger(a, b), c) < low[axis]) {
            return true;
        }
    }
    return false;
}

static float nearest_triangle(const kt_surface *surface, kt_vec3 lamp, float least, float most) {
    const kt_mesh_desc *mesh = kt_mesh_describe(surface->mesh);
    const kt_stream *positions = &mesh->attributes[KT_POSITION];
    const kt_mat4 to_lamp =
        kt_mat4_mul(kt_mat4_translation(kt_vec3_scale(lamp, -1)), surface->uniforms.world);
    kt_mat4 to_mesh;
    const kt_box around =
        kt_mat4_invert(to_lamp, &to_mesh)
            ? kt_box_transform((kt_box){{-most, -most, -most}, {most, most, most}}, to_mesh)
            : surface->bounds;
    for (uint32_t first = 0; positions->components >= 3 && first + 3 <= mesh->index_count;
         first += 3) {
        const float *own[3];
        for (uint32_t i = 0; i < 3; i++) {
            own[i] =
                positions->data + mesh->indices[first + i] * (positions->stride / sizeof(float));
        }
        if (lies_beside(own, around)) {
            continue;
        }
        kt_vec3 corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = kt_mat4_point(to_lamp, (kt_vec3){own[i][0], own[i][1], own[i][2]});
        }
        const float distance = distance_to_triangle(corners);
        most = distance > least && distance < most ? distance : most;
    }
    return most;
}

float kt_nearest_caster(const kt_shadow_bounds *bounds, kt_vec3 lamp, float least, float most) {
    const kt_surface *surfaces = bounds->stage->surfaces.items;
    for (uint32_t i = 0; i < bounds->stage->surfaces.count; i++) {
        if (surfaces[i].casts_shadow && kt_distance_to_box(lamp, bounds->boxes[i]) < most) {
            most = nearest_triangle(&surfaces[i], lamp, least, most);
        }
    }
    return most;
}
