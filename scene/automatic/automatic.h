// The camera and lights that Karat chooses for a bare model.
#ifndef KT_SCENE_AUTOMATIC_H
#define KT_SCENE_AUTOMATIC_H

#include "../measures.h"
#include "../world/world.h"

#include <string.h>

typedef struct kt_shot {
    kt_vec3 eye, target;
    float fov, min_aspect, z_near, z_far;
    bool indoors;
    bool show_backs; // culling would hide the surface
    bool roofed;     // the sun cannot reach the floor in view
} kt_shot;

// Fills an empty scene whose path names a model.
bool kt_scene_arrange(kt_scene *scene, kt_error *error);

// Where to look at an object from.
typedef struct kt_approach {
    kt_vec3 back; // towards the camera
    bool show_backs;
} kt_approach;

// The bounds of the vertices that are worth framing.
kt_box kt_core_of(const kt_model *model);
kt_approach kt_approach_of(const kt_model *model, kt_box core);
// A tight three-quarter view from the front.
kt_shot kt_shot_of_object(const kt_model *model);
// Sets `shot->indoors`, and the rest of the shot, only if the model's point is its inside.
bool kt_shot_of_interior(const kt_model *model, kt_shot *shot, kt_error *error);

static inline kt_vec3 kt_vertex_position(const kt_mesh_desc *mesh, uint32_t vertex) {
    const kt_stream *stream = &mesh->attributes[KT_POSITION];
    kt_vec3 position;
    memcpy(&position, (const char *)stream->data + vertex * stream->stride, sizeof position);
    return position;
}

static inline bool kt_box_holds(kt_box box, kt_vec3 point) {
    return point.x >= box.min.x && point.y >= box.min.y && point.z >= box.min.z &&
           point.x <= box.max.x && point.y <= box.max.y && point.z <= box.max.z;
}

#endif
