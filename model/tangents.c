#include "tangents.h"

#include "geometry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Corners that agree in all this share a tangent.
typedef struct corner {
    kt_vec3 position, normal;
    kt_vec2 uv;
    float handedness;
} corner;

kt_vec3 kt_direction_of(kt_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z) ? kt_vec3_normalize(v) : (kt_vec3){0};
}

// An absent third component is 1.
static kt_vec3 value_at(const kt_mesh_desc *mesh, kt_attribute attribute, uint32_t at) {
    const kt_stream *stream = &mesh->attributes[attribute];
    kt_vec3 value = {0, 0, 1};
    if (stream->data) {
        memcpy(&value, (const char *)stream->data + mesh->indices[at] * stream->stride,
               stream->components < 3 ? sizeof(kt_vec2) : sizeof value);
    }
    return value;
}

static corner corner_at(const kt_mesh_desc *mesh, const kt_model_map *map, uint32_t at) {
    const kt_vec3 uv = value_at(mesh, map->uvs, at);
    return (corner){.position = value_at(mesh, KT_POSITION, at),
                    .normal = value_at(mesh, KT_NORMAL, at),
                    .uv = {kt_vec3_dot(map->u, uv), kt_vec3_dot(map->v, uv)}};
}

// A unit vector in the plane that has this normal, or zero.
static kt_vec3 flatten(kt_vec3 v, kt_vec3 normal) {
    return kt_direction_of(kt_vec3_sub(v, kt_vec3_scale(normal, kt_vec3_dot(v, normal))));
}

// The way that u grows in the triangle, weighted by the chord of the angle at `own`.
static kt_vec3 tangent_at(corner *own, const corner *next, const corner *last) {
    const kt_vec3 a = kt_vec3_sub(next->position, own->position);
    const kt_vec3 b = kt_vec3_sub(last->position, own->position);
    const kt_vec2 s = {next->uv.x - own->uv.x, next->uv.y - own->uv.y};
    const kt_vec2 t = {last->uv.x - own->uv.x, last->uv.y - own->uv.y};
    const float area = s.x * t.y - t.x * s.y;
    const bool faces_normal = !(kt_vec3_dot(kt_vec3_cross(a, b), own->normal) < 0);
    // v grows down the image, and a normal map's green points up it.
    own->handedness = (area > 0) == faces_normal ? -1 : 1;
    const float chord =
        kt_vec3_length(kt_vec3_sub(flatten(a, own->normal), flatten(b, own->normal)));
    const kt_vec3 along = kt_vec3_sub(kt_vec3_scale(a, t.y), kt_vec3_scale(b, s.y));
    return kt_vec3_scale(flatten(along, own->normal), area > 0 ? chord : area < 0 ? -chord : 0);
}

// Where the UVs have no area, any tangent serves.
static kt_vec4 finish(const corner *group, kt_vec3 sum) {
    const kt_vec3 any = fabsf(group->normal.x) < 0.9f ? (kt_vec3){1, 0, 0} : (kt_vec3){0, 0, 1};
    const kt_vec3 unit = kt_is_zero(sum) ? flatten(any, group->normal) : kt_direction_of(sum);
    return (kt_vec4){unit.x, unit.y, unit.z, group->handedness};
}

kt_vec4 *kt_corner_tangents(const kt_mesh_desc *mesh, const kt_model_map *normal_map) {
    const uint32_t count = mesh->index_count;
    kt_welder welder;
    uint32_t *groups = calloc(count, sizeof *groups);
    kt_vec3 *sums = calloc(count, sizeof *sums);
    const bool ready = kt_welder_init(&welder, sizeof(corner) / sizeof(float), count);
    kt_vec4 *tangents = ready && groups && sums ? calloc(count, sizeof *tangents) : NULL;
    for (uint32_t first = 0; tangents && first + 2 < count; first += 3) {
        corner three[3];
        for (uint32_t k = 0; k < 3; k++) {
            three[k] = corner_at(mesh, normal_map, first + k);
        }
        for (uint32_t k = 0; k < 3; k++) {
            const kt_vec3 tangent = tangent_at(&three[k], &three[(k + 1) % 3], &three[(k + 2) % 3]);
            const uint32_t group = kt_welder_add(&welder, (const float *)&three[k]);
            sums[group] = kt_vec3_add(sums[group], tangent);
            groups[first + k] = group;
        }
    }
    for (uint32_t i = 0; tangents && i < count; i++) {
        tangents[i] = finish((const corner *)welder.vertices + groups[i], sums[groups[i]]);
    }
    kt_welder_free(&welder);
    free(groups);
    free(sums);
    return tangents;
}
