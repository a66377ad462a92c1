// A camera that orbits and flies. Until it is moved, the scene's own camera is in use.
#ifndef KT_GAME_RIG_H
#define KT_GAME_RIG_H

#include "game/host/host.h"

typedef struct kt_rig {
    kt_host *host;
    kt_scene *scene; // its owner may clear this, and hand `eye` to the scene itself
    bool movable;    // false for a camera that counts in pixels
    bool moved;
    kt_eye eye; // it orbits `look_at`
    kt_vec3 pole;
    float z_near, z_far; // the scene camera's
    kt_box bounds;
} kt_rig;

// Call it after the first frame of a new or changed scene.
void kt_rig_attach(kt_rig *rig, kt_host *host, kt_scene *scene);
// Goes back to the scene's camera.
bool kt_rig_release(kt_rig *rig, kt_error *error);
// Writes the view into the scene's camera.
bool kt_rig_store(const kt_rig *rig, kt_error *error);

// Turns the view to the right and upwards, about what it looks at or else about the eye.
void kt_rig_turn(kt_rig *rig, kt_vec2 degrees, bool orbit);
void kt_rig_shift(kt_rig *rig, kt_vec3 offset);
// Along the view's right, up and forward, in distances to what it looks at.
void kt_rig_slide(kt_rig *rig, kt_vec3 amounts);
void kt_rig_zoom(kt_rig *rig, float inwards);
// The wheel and the short cuts, and drags with the buttons that turn and that pan.
void kt_rig_steer(kt_rig *rig, const kt_controls *controls, bool turning, bool panning, bool orbit);

float kt_rig_distance(const kt_rig *rig);
// 0: right, 1: up, 2: backwards.
kt_vec3 kt_rig_axis(const kt_rig *rig, int axis);
// These count in the window's pixels.
kt_pick_ray kt_rig_ray(const kt_rig *rig, kt_point pixel);
// The world's length of a pixel there.
float kt_rig_pixel_size(const kt_rig *rig, kt_vec3 point);
// False for a point behind the near plane.
bool kt_rig_place(const kt_rig *rig, kt_vec3 point, kt_vec2 *place);
// False for a point outside the view.
bool kt_rig_project(const kt_rig *rig, kt_vec3 point, kt_point *pixel);

// From bits of actions, with x to the right and y up.
static inline kt_vec2 kt_movement(uint32_t actions) {
    return (kt_vec2){(float)(actions >> KT_ACTION_RIGHT & 1) -
                         (float)(actions >> KT_ACTION_LEFT & 1),
                     (float)(actions >> KT_ACTION_UP & 1) - (float)(actions >> KT_ACTION_DOWN & 1)};
}

#endif
