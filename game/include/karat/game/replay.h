// Recorded input, which gives the same frames again. docs/play.md describes the file.
#ifndef KARAT_GAME_REPLAY_H
#define KARAT_GAME_REPLAY_H

#include "app.h"

enum { KT_REPLAY_VERSION = 3, KT_MAX_REPLAY_TICKS = 1 << 24, KT_MAX_REPLAY_BYTES = 1 << 28 };

typedef struct kt_replay kt_replay;

// Notes how the app starts, so call it before the first tick. From then on the app ignores clocks
// and changes of files.
kt_replay *kt_replay_record(kt_app *app, kt_error *error);
bool kt_replay_add(kt_replay *replay, const kt_tick *tick, kt_error *error);
bool kt_replay_save(const kt_replay *replay, const char *path, kt_error *error);

kt_replay *kt_replay_load(const char *path, kt_error *error);
// The app as it was when the recording began. It reads none of the user's options, and writes only
// to a temporary folder. `shaders` may be NULL.
kt_app *kt_replay_app(const kt_replay *replay, kt_context *context, const kt_mode_shaders *shaders,
                      kt_error *error);
// Of the window, at the start.
kt_point kt_replay_size(const kt_replay *replay);
uint32_t kt_replay_length(const kt_replay *replay);
// `index` is below the length.
const kt_tick *kt_replay_tick(const kt_replay *replay, uint32_t index);
// Accepts NULL.
void kt_replay_destroy(kt_replay *replay);

#endif
