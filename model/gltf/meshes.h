// Turns a primitive into a mesh: picks its vertices, poses them, and adds what they lack.
#ifndef KT_MODEL_GLTF_MESHES_H
#define KT_MODEL_GLTF_MESHES_H

#include "materials.h"
#include "pose.h"

// A mesh in the making, with only the vertices that its corners use.
typedef struct kt_gltf_draft {
    kt_gltf *file;
    const json_t *primitive, *attributes;
    const kt_gltf_node *node;
    kt_topology topology;
    uint32_t *corners, corner_count;
    uint32_t *sources, source_count; // each vertex's place among the accessors' `source_count`
    float *vertices;
    uint32_t vertex_count, floats;
    struct {
        uint32_t offset, floats;
        char name[24]; // empty: the file does not give it
    } layout[KT_ATTRIBUTE_COUNT];
} kt_gltf_draft;

static inline float *kt_gltf_value(const kt_gltf_draft *draft, uint32_t vertex,
                                   kt_attribute attribute) {
    return draft->vertices + (size_t)vertex * draft->floats + draft->layout[attribute].offset;
}

static inline kt_vec3 kt_gltf_vector(const kt_gltf_draft *draft, uint32_t vertex,
                                     kt_attribute attribute) {
    const float *value = kt_gltf_value(draft, vertex, attribute);
    return (kt_vec3){value[0], value[1], value[2]};
}

kt_mesh_desc kt_gltf_describe(const kt_gltf_draft *draft);

// A table as long as the longest list of vertices so far, which is all zeros between primitives.
typedef struct kt_gltf_numbering {
    uint32_t *numbers, count;
} kt_gltf_numbering;

// Refuses a primitive whose JSON passes a limit.
bool kt_gltf_check_size(kt_gltf *file, const json_t *primitive);
// Fills the topology, the corners and the sources.
bool kt_gltf_list_corners(kt_gltf_draft *draft, kt_gltf_numbering *numbering);

// Whether the node gives its mesh a shape that other nodes do not.
bool kt_gltf_deforms(const kt_gltf_node *node);
// Whether joints place the primitive, and not its node.
bool kt_gltf_is_skinned(const kt_gltf_node *node, const json_t *primitive);
bool kt_gltf_morph(kt_gltf_draft *draft);
bool kt_gltf_skin(kt_gltf_draft *draft);

// These make unit vectors, and replace those of triangles that are zero or not finite.
bool kt_gltf_complete_normals(kt_gltf_draft *draft);
bool kt_gltf_complete_tangents(kt_gltf_draft *draft, const kt_model_map *normal_map);

// NULL after a failure, or if there is nothing to draw.
kt_mesh *kt_gltf_build_mesh(kt_gltf *file, const kt_gltf_node *node, const json_t *primitive,
                            const kt_gltf_material *material, kt_gltf_numbering *numbering);

#endif
