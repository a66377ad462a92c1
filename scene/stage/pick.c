// Where the surfaces are, for selecting them.
#include "stage.h"

#include <float.h>

kt_box kt_scene_bounds(const kt_scene *scene, const kt_entity *entity) {
    KT_STANDARD_MODE;
    kt_box box = kt_box_empty();
    for (uint32_t i = 0; scene->stage && i < scene->stage->surfaces.count; i++) {
        const kt_surface *surface = (const kt_surface *)scene->stage->surfaces.items + i;
        if (!entity || surface->entity == entity) {
            const kt_box own = kt_mesh_bounds(surface->mesh);
            box = kt_box_union(box, kt_box_transform(own, surface->uniforms.world));
        }
    }
    return box;
}

static bool passes_near(kt_pick_ray ray, kt_box box) {
    const kt_vec3 half = kt_vec3_scale(kt_vec3_sub(box.max, box.min), 0.5f);
    const kt_vec3 to_middle = kt_vec3_sub(kt_vec3_add(box.min, half), ray.origin);
    return kt_vec3_length(kt_vec3_cross(to_middle, kt_vec3_normalize(ray.direction))) <=
           kt_vec3_length(half);
}

static kt_vec3 corner_of(const kt_surface *surface, const kt_mesh_desc *mesh, uint32_t index) {
    const kt_stream *stream = &mesh->attributes[KT_POSITION];
    const float *at = stream->data + mesh->indices[index] * (stream->stride / sizeof(float));
    return kt_mat4_point(surface->uniforms.world, (kt_vec3){at[0], at[1], at[2]});
}

// Moeller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection". FLT_MAX for a miss.
static float meet_triangle(kt_pick_ray ray, const kt_vec3 corners[3], kt_cull cull, bool mirrored) {
    const kt_vec3 a = kt_vec3_sub(corners[1], corners[0]), b = kt_vec3_sub(corners[2], corners[0]);
    const kt_vec3 across = kt_vec3_cross(ray.direction, b);
    const float facing = kt_vec3_dot(a, across);
    if (facing == 0 || cull == ((facing > 0) != mirrored ? KT_CULL_FRONT : KT_CULL_BACK)) {
        return FLT_MAX;
    }
    const kt_vec3 offset = kt_vec3_sub(ray.origin, corners[0]), along = kt_vec3_cross(offset, a);
    const float u = kt_vec3_dot(offset, across) / facing;
    const float v = kt_vec3_dot(ray.direction, along) / facing;
    const float distance = kt_vec3_dot(b, along) / facing;
    const float slack = 1e-5f; // so that no ray slips between two triangles
    return u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0 ? distance : FLT_MAX;
}

static float meet_surface(kt_pick_ray ray, const kt_surface *surface) {
    const kt_mesh_desc *mesh = kt_mesh_describe(surface->mesh);
    const kt_box box = kt_box_transform(kt_mesh_bounds(surface->mesh), surface->uniforms.world);
    float nearest = FLT_MAX;
    if (mesh->topology != KT_TRIANGLES || !passes_near(ray, box)) {
        return nearest;
    }
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        const kt_vec3 corners[] = {corner_of(surface, mesh, i), corner_of(surface, mesh, i + 1),
                                   corner_of(surface, mesh, i + 2)};
        const float distance = meet_triangle(ray, corners, surface->cull, surface->mirrored);
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

kt_entity *kt_scene_pick(const kt_scene *scene, kt_pick_ray ray, float *distance) {
    KT_STANDARD_MODE;
    const kt_entity *picked = NULL;
    *distance = FLT_MAX;
    for (uint32_t i = 0; scene->stage && i < scene->stage->surfaces.count; i++) {
        const kt_surface *surface = (const kt_surface *)scene->stage->surfaces.items + i;
        const float found = meet_surface(ray, surface);
        if (found < *distance) {
            *distance = found;
            picked = surface->entity;
        }
    }
    return (kt_entity *)picked;
}
