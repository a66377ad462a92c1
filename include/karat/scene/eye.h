// Looking at a scene from anywhere without changing it, and finding what is there.
#ifndef KARAT_SCENE_EYE_H
#define KARAT_SCENE_EYE_H

#include "world.h"

// A camera's place and lens, named as in <transform> and <camera>.
typedef struct kt_eye {
    kt_vec3 position, look_at, up;
    bool orthographic;
    float fov, ortho_height, z_near, z_far, min_aspect;
} kt_eye;

// Frames use `eye` in place of the active camera, unless that counts in pixels. NULL ends this.
// It is never saved.
void kt_scene_look_from(kt_scene *scene, const kt_eye *eye);
// The scene's active camera; NULL when it has none, or several.
kt_entity *kt_scene_camera(const kt_scene *scene);
// From the entity's space to the world.
kt_mat4 kt_entity_matrix(const kt_entity *entity);

// The rest describe the latest frame.

// With `look_at` one unit ahead. False for a camera that counts in pixels.
bool kt_scene_eye(const kt_scene *scene, kt_eye *eye);
// Around the entity's mesh, or all meshes for NULL.
kt_box kt_scene_bounds(const kt_scene *scene, const kt_entity *entity);

typedef struct kt_pick_ray {
    kt_vec3 origin, direction;
} kt_pick_ray;

// The entity whose triangle the ray meets first, from a side that is drawn; else NULL.
// `distance` is in lengths of the ray's direction.
kt_entity *kt_scene_pick(const kt_scene *scene, kt_pick_ray ray, float *distance);

#endif
