// frame.c builds a frame by calling the steps here and in the other subfolders of scene/, in order.
// Each of those uses only the rows above it:
//
//   world      entities, every component's table, XML and undo
//   builtin    shapes and patterns
//   stage      assets, the camera, and the lists of surfaces, passes and draws
//   shadows, fog, custom, post, lightmap, automatic
//   compose
#ifndef KT_SCENE_COMPOSE_H
#define KT_SCENE_COMPOSE_H

#include "../stage/stage.h"

// frame.c: frees the stage, with all that the steps kept in it. Accepts NULL.
void kt_compose_forget(kt_stage *stage);

// lights.c
bool kt_compose_lights(kt_scene *scene, kt_error *error);

// surfaces.c
bool kt_compose_surfaces(kt_scene *scene, kt_error *error);
// Stands in for gathering when the scene has only had moves.
void kt_compose_moves(kt_stage *stage);

// main_pass.c
bool kt_compose_main_pass(kt_scene *scene, kt_error *error);
void kt_compose_aim(kt_stage *stage, float turn_degrees);

// reach.c: leaves each of the stage's draws only the lights that can reach it.
bool kt_compose_narrow_lights(kt_stage *stage, kt_error *error);

#endif
