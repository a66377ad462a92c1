// A replay in memory.
#ifndef KT_GAME_APP_REPLAY_H
#define KT_GAME_APP_REPLAY_H

#include "state.h"

#include <karat/game/replay.h>

// Equal ticks in a row.
typedef struct kt_run {
    uint32_t end; // the index after its last
    kt_tick tick;
} kt_run;

enum { KT_CLASSIC_REPLAY = 2 };

struct kt_replay {
    uint32_t version;
    kt_point size;
    kt_start start;
    bool title;
    uint32_t next_level;
    kt_settings settings;
    kt_bytes saved_game; // as it was at the start
    kt_run *runs;
    uint32_t run_count, capacity;
};

kt_replay *kt_replay_allocate(kt_error *error);
bool kt_replay_append(kt_replay *replay, const kt_tick *tick, uint32_t count, kt_error *error);

#endif
