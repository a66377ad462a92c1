// The memory that `karat run` shares with the driver, in the program and in all its children.
#ifndef KT_DRIVER_LEDGER_H
#define KT_DRIVER_LEDGER_H

#include "base/base.h"

#include <stdatomic.h>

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
} kt_takes;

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
    _Atomic uint32_t stage;  // a kt_run_stage, which only rises
    _Atomic uint32_t frames; // the most that a process has ended
    kt_error failure;
} kt_ledger;

#endif
