// A child process that shares this one's terminal and signals, and whatever it starts in turn.
#ifndef KT_DRIVER_FAMILY_H
#define KT_DRIVER_FAMILY_H

#include "launch.h"

#include <signal.h>

typedef struct kt_family {
    pid_t head; // 0 once it has ended
    kt_ending ending;
    sigset_t awaited, before; // the second is the mask that children get
    int interruption;         // the last signal that was meant for the program
} kt_family;

bool kt_family_start(kt_family *family, char *const *words, kt_error *error);
// Starts one more, who is not the head.
bool kt_family_spawn(const kt_family *family, char *const *words, char *const *environment,
                     pid_t *child, kt_error *error);
// Passes signals on, for that long at most. Returns whether the head still runs.
bool kt_family_wait(kt_family *family, double seconds);
// Ends all who are left: first by asking them.
void kt_family_end(kt_family *family);

#endif
