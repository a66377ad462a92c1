// The windows that `karat run --inspect` opens on its captures.
#ifndef KT_DRIVER_INSPECTORS_H
#define KT_DRIVER_INSPECTORS_H

#include "family.h"

typedef struct kt_inspectors {
    const char *program;
    char **environment;            // as it was before the run changed it
    char temporary[KT_PATH_BYTES]; // holds the captures, unless they are to be kept
    pid_t sweeper;
    kt_array processes;
    uint32_t frame; // the last that was opened
} kt_inspectors;

// Gives the takes a folder if they have none. Close it even if this fails.
bool kt_inspectors_prepare(kt_inspectors *self, const char *program, kt_takes *takes,
                           kt_error *error);
// Opens the latest capture, unless it has done so.
bool kt_inspectors_follow(kt_inspectors *self, const kt_family *family, const kt_ledger *ledger,
                          kt_error *error);
// Returns the status of the last, once all are closed. A signal closes them too.
int kt_inspectors_await(kt_inspectors *self, kt_family *family);
void kt_inspectors_close(kt_inspectors *self);

#endif
