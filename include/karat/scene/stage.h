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
// The same things one by one, such as "animations", model after model.
const char *const *kt_scene_ignored_names(const kt_scene *scene);
// Every model, texture and other file that the scene read.
const char *const *kt_scene_files(const kt_scene *scene);
// A hash of the properties and the decoded meshes, matrices, materials and textures.
void kt_scene_inputs_hash(const kt_scene *scene, char hex[33]);

#endif
