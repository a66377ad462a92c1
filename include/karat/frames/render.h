// From a scene, a model or an exported frame to an image.
#ifndef KARAT_FRAMES_RENDER_H
#define KARAT_FRAMES_RENDER_H

#include "frame_file.h"

#include <karat/scene.h>

// Changes to a scene as it is opened.
typedef struct kt_overrides {
    uint32_t width, height;         // 0: the scene's own
    const char *const *assignments; // for kt_scene_assign(), in order
    uint32_t assignment_count;
    const char *shader_file; // only for the commands that reports suggest; may be NULL
    // For a fragment shader: each is NAME=NUMBERS or NAME=FILE.
    const char *const *uniforms, *const *textures;
    uint32_t uniform_count, texture_count;
    // For a model. Any input takes `transparent`, and a fragment shader the time.
    kt_arrangement arrangement;
    // For a frame with GLSL, which takes `uniforms` too: each is SHADER=FILE.
    const char *const *replacements;
    uint32_t replacement_count;
} kt_overrides;

// How scene files become images.
typedef struct kt_renderer {
    kt_context *context;
    kt_backend backend;
    kt_overrides overrides;
    kt_user_shaders shaders;           // for exported frames that name them
    const kt_shader_list *shader_list; // for scenes that name them; may be NULL
    const char *const *allowed;        // folders that models may read, beside their own
    uint32_t allowed_count;
} kt_renderer;

// --- Any input -----------------------------------------------------------------------------------

// A scene, a model, an exported frame or a fragment shader.
typedef struct kt_input kt_input;

// Needs no backend. A frame refuses overrides that would change it.
kt_input *kt_input_open(const kt_renderer *renderer, const char *path, kt_error *error);
// Accepts NULL.
void kt_input_close(kt_input *input);
// NULL for a frame or a fragment shader.
kt_scene *kt_input_scene(const kt_input *input);
// It lasts until the next call. `options` may be NULL, and mean nothing to an exported frame.
const kt_frame *kt_input_frame(kt_input *input, const kt_frame_options *options, kt_error *error);
// kt_input_frame(), then kt_backend_render(). The image gets the hash of the inputs.
kt_outcome kt_input_render(kt_input *input, const kt_backend *backend, const char *name,
                           kt_image *image, kt_error *error);

// Fails, with the first of them, if a file that the latest frame needed was missing.
bool kt_input_is_complete(const kt_input *input, kt_error *error);

// Builds the scene's frame, executes it and reads it back. The caller frees the image.
bool kt_scene_render(kt_scene *scene, const kt_backend *backend, kt_image *image, kt_error *error);

#endif
