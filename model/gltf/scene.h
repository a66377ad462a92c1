// What the file's scene holds.
#ifndef KT_MODEL_GLTF_SCENE_H
#define KT_MODEL_GLTF_SCENE_H

#include "pose.h"

// A node that has something to show, at one of its places.
typedef struct kt_gltf_placement {
    uint32_t node;
    bool visible;
    kt_mat4 matrix;
} kt_gltf_placement;

typedef struct kt_gltf_scene {
    kt_gltf *file;
    const kt_gltf_node *nodes;
    kt_array placements; // kt_gltf_placement, parents first
    uint32_t part_count, camera_count, light_count;
} kt_gltf_scene;

// Free the placements after a failure too.
bool kt_gltf_walk_scene(kt_gltf *file, kt_gltf_scene *scene);
// The attributes of the node's instances, or NULL where it is drawn just once.
const json_t *kt_gltf_instances(kt_gltf *file, const kt_gltf_node *node, uint32_t *count);
const json_t *kt_gltf_primitives(kt_gltf *file, uint32_t mesh);

// These fill the model.
bool kt_gltf_add_parts(const kt_gltf_scene *scene);
bool kt_gltf_add_cameras_and_lights(const kt_gltf_scene *scene);

#endif
