// From a scene to the frame that draws it.
#ifndef KARAT_SCENE_STAGE_H
#define KARAT_SCENE_STAGE_H

#include "world.h"

typedef struct kt_frame_options {
    float turn_degrees;     // turns the camera about its up axis, for benchmarks
    uint32_t width, height; // 0: the scene's own
} kt_frame_options;

// Loads what the scene refers to, once, and builds its frame. `options` may be NULL.
// The frame lasts until the next call, or until the scene changes.
const kt_frame *kt_scene_frame(kt_scene *scene, const kt_frame_options *options, kt_error *error);

// These describe the latest frame. The lists end with NULL.

// A sentence for each of the models' own material files and textures that could not be read.
const char *const *kt_scene_missing(const kt_scene *scene);
// A sentence for each model that holds something Karat does not draw. This is no fault.
const char *const *kt_scene_ignored(const kt_scene *scene);
// Every model, texture and other file that the scene read.
const char *const *kt_scene_files(const kt_scene *scene);
// A hash of the properties and the decoded meshes, matrices, materials and textures.
void kt_scene_inputs_hash(const kt_scene *scene, char hex[33]);

// Whether the shader places vertices itself, so that a mesh's bounds say nothing of its draw.
bool kt_shader_displaces(const kt_shader *shader);
// Where such a shader puts one vertex of the draw's mesh. False for any other shader, and for one
// that has only AVX code.
bool kt_draw_displace(const kt_draw *draw, uint32_t index, kt_vec4 *position);

typedef struct kt_draw_origin {
    const kt_entity *entity;
    const char *mesh;     // the name of the model's part, of the shape, or of the topology
    const char *material; // the name of the model's material, else NULL
    kt_mat4 world;
    bool casts_shadow;
} kt_draw_origin;

// For a draw of a mesh in any pass, or a copy of one. False for other draws, such as cages.
bool kt_scene_draw_origin(const kt_scene *scene, const kt_draw *draw, kt_draw_origin *origin);
// The name of the first entity whose light equals a draw's record; NULL when there is none.
const char *kt_scene_light_name(const kt_scene *scene, const kt_light *record);

#endif
