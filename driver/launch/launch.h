// Starts a program on the driver, and follows it to its end.
#ifndef KT_DRIVER_LAUNCH_H
#define KT_DRIVER_LAUNCH_H

#include "ledger.h"

// It tells libglvnd where the driver is.
#define KT_VENDOR_FILE "karat-egl.json"

typedef struct kt_launch {
    char *const *words; // the program and its arguments, then NULL
    const char *driver; // the folder of the driver's files
    kt_context_desc context;
    bool debug;
    uint32_t clock; // thousandths of frames a second; 0: the program's clocks are real
    kt_takes takes;
    const char *inspector; // the program that opens each capture, or NULL
} kt_launch;

typedef struct kt_ending {
    int status, signal; // one of these is 0
    bool is_blank;      // the frames that were taken all came before the first draw
} kt_ending;

// Fails if the program never used Karat, or ended before a frame that was to be taken. It changes
// this process's environment and signal mask, so it is only for a command with a single thread.
bool kt_launch_program(const kt_launch *launch, kt_ending *ending, kt_error *error);

#endif
