// Tangents for a normal map, in the manner of MikkTSpace.
#ifndef KT_MODEL_TANGENTS_H
#define KT_MODEL_TANGENTS_H

#include <karat/model.h>

// A KT_TANGENT for each corner of indexed triangles that have unit normals, and a stride in every
// stream. NULL when out of memory.
kt_vec4 *kt_corner_tangents(const kt_mesh_desc *mesh, const kt_model_map *normal_map);

// Zero for a vector that is not finite.
kt_vec3 kt_direction_of(kt_vec3 v);
static inline bool kt_is_zero(kt_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

#endif
