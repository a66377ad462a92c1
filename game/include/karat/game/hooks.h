// What the viewer and the editor need from golden/, which they cannot include.
#ifndef KARAT_GAME_HOOKS_H
#define KARAT_GAME_HOOKS_H

#include "inspect/inspect.h"

// The user's shaders. All zeros: there are none.
typedef struct kt_loaded_shaders {
    const kt_shader_list *list;
    const char *files; // their sources, one a line
    void *handle;
} kt_loaded_shaders;

// Any of them may be NULL. The text and the images that they return are the caller's to free.
typedef struct kt_hooks {
    void *user;
    // Builds them from the sources as they are now. Earlier ones stay loaded.
    bool (*load_shaders)(void *user, kt_loaded_shaders *shaders, kt_error *error);
    void (*unload_shaders)(void *user, void *handle);
    // `color` gets the pixel as the trace works it out.
    char *(*trace)(void *user, const kt_scene *scene, const kt_frame *frame, int32_t x, int32_t y,
                   bool everything, uint8_t color[4], kt_error *error);
    // The names of the frame's taps, one a line.
    char *(*list_taps)(void *user, const kt_frame *frame, kt_error *error);
    // The picture has the size of the tap's pass.
    bool (*draw_tap)(void *user, const kt_scene *scene, const kt_frame *frame, const char *tap,
                     kt_image *picture, kt_image *legend, kt_error *error);
} kt_hooks;

#endif
