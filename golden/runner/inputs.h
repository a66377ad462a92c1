// The files that a suite's scenes read, which an update must never replace.
#ifndef KT_GOLDEN_INPUTS_H
#define KT_GOLDEN_INPUTS_H

#include "listing.h"

#include "golden/golden.h"

// Starts as zeros.
typedef struct kt_inputs {
    bool surveyed;
    kt_array files;
    const char *broken_scene; // one whose inputs are unknown, or NULL
    kt_error fault;           // why
} kt_inputs;

// Whether `path` may be replaced. The first call loads every scene to find out.
// While a scene is broken, only a file that an update wrote (`marked`) may be.
bool kt_inputs_allow_replacing(kt_inputs *inputs, const kt_renderer *renderer,
                               const kt_listing *listing, const char *path, bool marked,
                               kt_error *error);
void kt_inputs_free(kt_inputs *inputs);

#endif
