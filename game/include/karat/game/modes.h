// What can fill the window, and how it starts.
#ifndef KARAT_GAME_MODES_H
#define KARAT_GAME_MODES_H

#include <stdint.h>
#include <stdio.h>

typedef struct kt_mode kt_mode;

const kt_mode *kt_dungeon_mode(void);
const kt_mode *kt_editor_mode(void);
const kt_mode *kt_viewer_mode(void);

typedef struct kt_mode_request {
    uint32_t seed;    // of a new dungeon
    const char *path; // a saved game, a scene, a model or a .frag file; NULL for a new dungeon
} kt_mode_request;

// What the editor and the inspector build each time they load a file.
typedef struct kt_mode_shaders {
    const char *path;                  // as for --shaders; NULL for none. It must outlast the app.
    FILE *log;                         // gets all that the compiler prints; may be NULL
    const struct kt_overrides *values; // the uniforms and textures of a .frag file; may be NULL
} kt_mode_shaders;

#endif
