// The camera and lights that Karat chooses for a bare model.
#ifndef KT_SCENE_AUTOMATIC_H
#define KT_SCENE_AUTOMATIC_H

#include "../measures.h"
#include "../world/world.h"

#include <string.h>

typedef struct kt_shot {
    kt_vec3 eye, target;
    kt_vec3 up; // zero: +Y
    float tilt; // in degrees: how much higher than usual it looks from
    float fov, min_aspect, z_near, z_far;
    bool indoors;
    bool show_backs; // culling would hide the surface
    bool roofed;     // the sun cannot reach the floor in view
} kt_shot;

#define KT_USUAL_ELEVATION 20.0f

// Where to look at an object from.
typedef struct kt_approach {
    float azimuth, elevation;
    bool show_backs;
} kt_approach;

// The bounds of the vertices that are worth framing.
kt_box kt_core_of(const kt_model *model);
kt_approach kt_approach_of(const kt_model *model, kt_box core, const kt_arrangement *wish);
bool kt_is_wound_both_ways(const kt_mesh_desc *mesh);
// The unit vector towards a camera at these angles.
kt_vec3 kt_towards(float azimuth, float elevation);
// A tight view, by default a three-quarter one from the front.
kt_shot kt_shot_of_object(const kt_model *model, const kt_arrangement *wish);
// Sets `shot->indoors`, and the rest of the shot, only if the model's point is its inside.
bool kt_shot_of_interior(const kt_model *model, kt_shot *shot, kt_error *error);

// lights.c. The model is as the scene places it.
bool kt_add_lights(kt_scene *scene, const kt_model *model, const kt_shot *shot, bool pbr,
                   kt_error *error);

// writing.c. These add the component if need be.
bool kt_write_numbers(kt_entity *entity, kt_component_kind kind, const char *name,
                      const float *numbers, uint32_t count, kt_error *error);
bool kt_write_vector(kt_entity *entity, kt_component_kind kind, const char *name, kt_vec3 vector,
                     kt_error *error);
bool kt_write_number(kt_entity *entity, kt_component_kind kind, const char *name, float number,
                     kt_error *error);
bool kt_write_matrix(kt_entity *entity, kt_mat4 matrix, kt_error *error);
bool kt_write_place(kt_entity *entity, kt_vec3 position, kt_vec3 target, kt_error *error);

// 0 for lines and points.
static inline uint32_t kt_triangle_corners(const kt_mesh_desc *mesh) {
    return mesh->topology == KT_TRIANGLES ? mesh->index_count : 0;
}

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
