// Users' shaders in a frame: the uniforms of their draws, and the passes of post shaders.
#ifndef KT_SCENE_CUSTOM_H
#define KT_SCENE_CUSTOM_H

#include "../stage/stage.h"
#include "../world/shader_component.h"

// uniforms.c
bool kt_custom_attach(kt_scene *scene, kt_error *error);
bool kt_custom_measure_surfaces(kt_scene *scene, bool only_moving, kt_error *error);
void kt_custom_aim_surfaces(kt_stage *stage, float turn_degrees);
// NULL unless the draw has a user's surface shader. Then its uniforms are no kt_surface_uniforms.
const kt_surface *kt_custom_surface_of(const kt_stage *stage, const kt_draw *draw);
kt_scene_uniforms kt_camera_uniforms(const kt_stage *stage, float turn_degrees);
void kt_fill_uniforms(const kt_component *component, const kt_scene_uniforms *given,
                      void *uniforms);
// Fills the KT_MAX_SHADER_TEXTURES samplers of a GLSL shader. It is for a build of the stage.
bool kt_load_own_textures(const kt_component *component, kt_sampler *samplers, kt_error *error);

// displaced.c
// Sets the surface's bounds to those of its vertices as its shader places them.
bool kt_measure_displaced(kt_surface *surface, kt_error *error);

// passes.c
bool kt_custom_load_post_textures(kt_scene *scene, kt_error *error);
bool kt_custom_add_passes(kt_scene *scene, kt_error *error);
void kt_custom_aim_passes(kt_stage *stage, float turn_degrees);
// Accepts NULL.
void kt_custom_post_destroy(struct kt_custom_post *post);

#endif
