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

// materials.c
// What an entity's <material> does to those of its model.
typedef struct kt_overrider {
    const kt_component *material; // may be NULL
    bool replaces_texture;
    const kt_texture *texture, *maps[KT_MAP_COUNT];
} kt_overrider;

bool kt_compose_overrider(kt_scene *scene, const kt_entity *entity, kt_overrider *overrider,
                          kt_error *error);
// Sets all that depends on the material, in the stage's last surface.
bool kt_compose_material(kt_scene *scene, const kt_overrider *overrider,
                         const kt_model_material *own, kt_error *error);

// pbr.c
bool kt_compose_pbr(kt_scene *scene, const kt_model_material *material, kt_error *error);
// Brings the uniforms up to date with the surfaces and the camera.
void kt_compose_refresh_pbr(kt_stage *stage);

// main_pass.c
bool kt_compose_main_pass(kt_scene *scene, kt_error *error);
void kt_compose_aim(kt_stage *stage, float turn_degrees);

// reach.c: leaves each of the stage's draws only the lights that can reach it.
bool kt_compose_narrow_lights(kt_stage *stage, kt_error *error);

#endif
