// Something that executes frames: Karat's own pipeline, a GPU, or a user's renderer.
#ifndef KARAT_FRAMES_BACKEND_H
#define KARAT_FRAMES_BACKEND_H

#include <karat/scene.h>

typedef enum kt_outcome {
    KT_RENDERED,
    KT_UNSUPPORTED, // the frame is valid, but needs something that the backend lacks
    KT_FAILED
} kt_outcome;

// A backend needs `render`, and `read` or `read_image`. Leave whatever else it lacks at zero.
// `error` is never NULL in a callback that is reached through the calls below.
typedef struct kt_backend {
    const char *name; // such as "avx2, 4 threads", or the driver's own name
    void *state;
    // Returns once the frame is complete. Unless it rendered, `error` says why.
    kt_outcome (*render)(void *state, const kt_frame *frame, kt_error *error);
    // The latest frame's output as tightly packed RGBA8, top row first.
    bool (*read)(void *state, uint8_t *pixels, kt_error *error);
    void (*close)(void *state);

    // For output that is a picture with its own size and depth. The caller frees the image.
    bool (*read_image)(void *state, kt_image *image, kt_error *error);
    // Level 0 of a target as the latest frame left it: tightly packed in its format, row 0 first.
    bool (*read_target)(void *state, const kt_texture *target, void *texels, kt_error *error);
    // Tells which scene the next frame shows, such as "01-triangles/1-flat", or NULL.
    // The text lasts until that frame has been read.
    void (*announce)(void *state, const char *scene);
    uint32_t subpixel_bits; // as the driver reports them; 0: unknown
    bool reference;         // Karat's own pipeline, whose images are checked exactly
    // In place of `read_target`, where the latest frame kept what each of its passes left. It fills
    // the buffers that are not NULL, as kt_backend_read_pass() describes.
    bool (*read_pass)(void *state, const kt_frame *frame, uint32_t pass, void *color, float *depth,
                      kt_error *error);
} kt_backend;

// Executes a frame. `scene` may be NULL. Whatever the callbacks leave unsaid, `error` has a reason.
kt_outcome kt_backend_execute(const kt_backend *backend, const char *scene, const kt_frame *frame,
                              kt_error *error);
// Also reads the output back, which starts as transparent black whatever was rendered before.
// With `read_image`, its size and depth may not be the frame's.
kt_outcome kt_backend_render(const kt_backend *backend, const char *scene, const kt_frame *frame,
                             kt_image *image, kt_error *error);
// Executes the passes up to and including `pass`, and reads that one's targets as `read_target`
// does, or the output as `read` does. Either buffer may be NULL, and one for a target that the pass
// lacks is left alone. Unsupported without both of those callbacks, unless the backend has
// `read_pass`: then nothing is executed, and the frame must be its latest one.
kt_outcome kt_backend_read_pass(const kt_backend *backend, const kt_frame *frame, uint32_t pass,
                                void *color, float *depth, kt_error *error);
// Leaves zeros, so a backend may be closed twice, or without having been opened.
void kt_backend_close(kt_backend *backend);

// --- Karat's own ---------------------------------------------------------------------------------

// The reference. It borrows the context.
bool kt_backend_open_cpu(kt_backend *backend, kt_context *context, kt_error *error);
// OpenGL through EGL, with no window.
bool kt_backend_open_gl(kt_backend *backend, kt_error *error);

typedef struct kt_user_shader {
    const kt_shader *shader;
    const char *glsl; // its twin, as docs/gl-backend.md describes; may be NULL
} kt_user_shader;

// Shaders beyond the stock ones, or other twins for those. The list is borrowed.
typedef struct kt_user_shaders {
    const kt_user_shader *items;
    uint32_t count;
} kt_user_shaders;

typedef struct kt_gl_desc {
    bool software;      // pass over GPUs and take Mesa's CPU driver
    bool depth_prepass; // lay down opaque depth first; of surfaces at equal depth, the last shows
    kt_user_shaders shaders;
} kt_gl_desc;

bool kt_backend_open_gl_with(kt_backend *backend, const kt_gl_desc *desc, kt_error *error);

// --- Other renderers -----------------------------------------------------------------------------

// Takes FOLDER/SCENE.png as each announced scene's image. A missing one is a failure, unless
// FOLDER/SCENE.unsupported stands in its place, with the reason as its text.
// FOLDER/SCENE.pass-N.color and .depth may hold the raw targets of pass N, from 0.
bool kt_backend_open_folder(kt_backend *backend, const char *folder, kt_error *error);

enum { KT_EXIT_UNSUPPORTED = 77, KT_DEFAULT_TIME_LIMIT = 60 };

typedef struct kt_command_desc {
    // Words, with a shell's quotes but no shell. {frame} stands for the exported frame.json,
    // {output} for the PNG that the program writes, and {name} for the scene's name.
    const char *command;
    double time_limit; // in seconds, for each frame; 0: KT_DEFAULT_TIME_LIMIT
    kt_user_shaders shaders;
} kt_command_desc;

// Exports each frame to a temporary folder and runs a program on it. Several may run at once.
// It may leave the targets of its passes beside {output}, named as in a folder of images.
bool kt_backend_open_command(kt_backend *backend, const kt_command_desc *desc, kt_error *error);

#endif
