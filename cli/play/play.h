// The three ways to run the app: live, without a window, and timed.
#ifndef KT_PLAY_PLAY_H
#define KT_PLAY_PLAY_H

#include "window.h"

#include "inspect/inspect.h"

// Runs until the player quits. `recording` may be NULL.
bool kt_play_live(kt_window *window, kt_app *app, kt_replay *recording, kt_error *error);

// Frame 0 comes before the first tick.
typedef struct kt_shots {
    const char *path;       // of the last frame; may be NULL
    const uint32_t *frames; // these are written instead, with their numbers added to the name
    size_t frame_count;
    bool hashes; // print each frame's
} kt_shots;

// `replay` may be NULL for the first frame alone.
bool kt_play_offscreen(kt_app *app, const kt_replay *replay, const kt_shots *shots,
                       kt_error *error);

// Replays in a window as fast as it can, and prints how long that took.
bool kt_play_timed(const kt_replay *replay, kt_context *context, const kt_mode_shaders *shaders,
                   bool json, kt_error *error);

#endif
