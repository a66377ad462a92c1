// The memory that `karat run` shares with the driver, in the program and in all its children.
#ifndef KT_DRIVER_LEDGER_H
#define KT_DRIVER_LEDGER_H

#include "base/base.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

// It holds the path of the ledger.
#define KT_LEDGER_VARIABLE "KARAT_RUN"
#define KT_LEDGER_MARK "karat run " KT_VERSION

enum { KT_MAX_TAKEN_FRAMES = 1000 };

// What to take from a program.
typedef struct kt_takes {
    uint32_t frames[KT_MAX_TAKEN_FRAMES]; // rising, from 1. The program ends after the last.
    uint32_t frame_count;
    bool takes_last; // instead of those: each frame replaces the one before, until the program ends
    char screenshot[KT_PATH_BYTES], capture[KT_PATH_BYTES]; // from the root, or empty
    bool alpha;
    bool at_key; // in place of `frames`, the next after each press of F12, and the program goes on
} kt_takes;

enum { KT_TAKE_NAME_BYTES = KT_PATH_BYTES + 16 };

// Of several frames, the 60th of "menu.png" goes to "menu-60.png", and that of "menu" to "menu-60".
static inline void kt_name_take(const kt_takes *takes, const char *given, uint32_t frame,
                                char path[KT_TAKE_NAME_BYTES]) {
    const int stem = (int)(strlen(given) - (kt_path_ends_with(given, ".png") ? strlen(".png") : 0));
    (void)(takes->frame_count > 1 || takes->at_key
               ? snprintf(path, KT_TAKE_NAME_BYTES, "%.*s-%u%s", stem, given, frame, given + stem)
               : snprintf(path, KT_TAKE_NAME_BYTES, "%s", given));
}

typedef enum kt_run_stage {
    KT_RUN_STARTED,
    KT_RUN_HAS_CONTEXT,
    KT_RUN_TAKING, // one process has reached the first frame, and no other takes any
    KT_RUN_FINISHED,
    KT_RUN_FAILING, // `failure` is being written
    KT_RUN_FAILED
} kt_run_stage;

typedef struct kt_ledger {
    char mark[sizeof KT_LEDGER_MARK];
    kt_takes takes;
    _Atomic uint32_t stage;    // a kt_run_stage, which only rises
    _Atomic uint32_t frames;   // the most that a process has ended
    _Atomic uint32_t captured; // the last frame whose capture is written
    _Atomic bool has_drawn;    // with a program, and not only cleared
    kt_error failure;
} kt_ledger;

#endif
