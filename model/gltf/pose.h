// Where the nodes are: as the file stores them, or at a moment of its first animation.
#ifndef KT_MODEL_GLTF_POSE_H
#define KT_MODEL_GLTF_POSE_H

#include "data.h"

typedef enum kt_gltf_interpolation {
    KT_GLTF_LINEAR,
    KT_GLTF_STEP,
    KT_GLTF_CUBIC
} kt_gltf_interpolation;

// A time between two keys of an animation's sampler.
typedef struct kt_gltf_moment {
    const kt_gltf_accessor *values; // NULL: not animated
    kt_gltf_interpolation interpolation;
    uint32_t width; // values for each key: one, or one for each morph target
    uint32_t key;
    double fraction, seconds; // of the way to the next key; 0 outside the keys
} kt_gltf_moment;

typedef struct kt_gltf_trs {
    kt_vec3 translation;
    kt_vec4 rotation;
    kt_vec3 scale;
} kt_gltf_trs;

#define KT_GLTF_UNMOVED ((kt_gltf_trs){.rotation.w = 1, .scale = {1, 1, 1}})

typedef struct kt_gltf_node {
    const json_t *json, *children;
    uint32_t parent, mesh, skin, camera, light; // each may be KT_GLTF_NONE
    bool visible;
    kt_gltf_trs trs;
    kt_gltf_moment weights;
    kt_mat4 local, world;
    uint32_t ancestors;
    bool entered, placed;
} kt_gltf_node;

// All the file's nodes, or NULL after a failure.
const kt_gltf_node *kt_gltf_pose_nodes(kt_gltf *file);
kt_mat4 kt_gltf_matrix(kt_gltf_trs trs);
// For each joint, from the mesh's space to the model's.
const kt_mat4 *kt_gltf_joints(kt_gltf *file, uint32_t skin, uint32_t *count);

// Sets the model's duration and, if a time was asked for, each node's `trs` and `weights`.
void kt_gltf_animate(kt_gltf *file, kt_gltf_node *nodes);
// Fills as many floats as the values have components. `item` is below the moment's width.
void kt_gltf_sample(const kt_gltf_moment *moment, uint32_t item, void *floats);

#endif
