// Gives triangles the normals and tangents that they lack. glTF asks for flat normals.
#include "meshes.h"

#include "model/geometry.h"
#include "model/tangents.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FLOATS = 4 * KT_ATTRIBUTE_COUNT };

// Leaves zero where there is no direction, and returns whether all have one.
static bool normalize_all(const kt_gltf_draft *draft, kt_attribute attribute) {
    bool complete = true;
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        const kt_vec3 unit = kt_direction_of(kt_gltf_vector(draft, i, attribute));
        memcpy(kt_gltf_value(draft, i, attribute), &unit, sizeof unit);
        complete = complete && !kt_is_zero(unit);
    }
    return complete;
}

// Takes a value for each corner that lacks one, and splits vertices where those differ. Frees them.
static bool fill_gaps(kt_gltf_draft *draft, kt_attribute attribute, kt_vec4 *values) {
    kt_welder welder = {0};
    const bool ok = values && kt_welder_init(&welder, draft->floats, draft->corner_count);
    for (uint32_t i = 0; ok && i < draft->corner_count; i++) {
        float vertex[MOST_FLOATS];
        memcpy(vertex, kt_gltf_value(draft, draft->corners[i], KT_POSITION),
               draft->floats * sizeof(float));
        if (kt_is_zero(kt_gltf_vector(draft, draft->corners[i], attribute))) {
            memcpy(vertex + draft->layout[attribute].offset, &values[i],
                   draft->layout[attribute].floats * sizeof(float));
        }
        draft->corners[i] = kt_welder_add(&welder, vertex);
    }
    float *old = draft->vertices;
    draft->vertices = welder.vertices;
    draft->vertex_count = welder.count;
    welder.vertices = old;
    kt_welder_free(&welder);
    free(values);
    return ok || kt_gltf_no_memory(draft->file);
}

static kt_vec4 *flat_normals(const kt_gltf_draft *draft) {
    kt_vec4 *normals = calloc(draft->corner_count, sizeof *normals);
    for (uint32_t i = 0; normals && i < draft->corner_count; i += 3) {
        const kt_vec3 from = kt_gltf_vector(draft, draft->corners[i], KT_POSITION);
        kt_vec3 sides[2];
        for (uint32_t k = 0; k < 2; k++) {
            const kt_vec3 to = kt_gltf_vector(draft, draft->corners[i + k + 1], KT_POSITION);
            sides[k] = kt_direction_of(kt_vec3_sub(to, from));
        }
        const kt_vec3 front = kt_direction_of(kt_vec3_cross(sides[0], sides[1]));
        normals[i] = (kt_vec4){front.x, front.y, kt_is_zero(front) ? 1 : front.z, 0};
        normals[i + 1] = normals[i + 2] = normals[i];
    }
    return normals;
}

bool kt_gltf_complete_normals(kt_gltf_draft *draft) {
    return normalize_all(draft, KT_NORMAL) || draft->topology != KT_TRIANGLES ||
           fill_gaps(draft, KT_NORMAL, flat_normals(draft));
}

bool kt_gltf_complete_tangents(kt_gltf_draft *draft, const kt_model_map *normal_map) {
    const kt_mesh_desc mesh = kt_gltf_describe(draft);
    return normalize_all(draft, KT_TANGENT) || draft->topology != KT_TRIANGLES ||
           fill_gaps(draft, KT_TANGENT, kt_corner_tangents(&mesh, normal_map));
}
