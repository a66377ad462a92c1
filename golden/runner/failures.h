// The folder, outside the suite, that takes the images of failed checks. Several runs may share it:
// the first to fail a name claims it in NAME.run, and the others add a tag of their own to it.
#ifndef KT_GOLDEN_FAILURES_H
#define KT_GOLDEN_FAILURES_H

#include "golden/golden.h"

#include <limits.h>

typedef enum kt_shot {
    KT_SHOT_EXPECTED,
    KT_SHOT_ACTUAL,
    KT_SHOT_DIFF,
    KT_SHOT_LOW,
    KT_SHOT_HIGH,
    KT_SHOT_COUNT
} kt_shot;

// A claim holds against a run of another subject, and while it lasts against one of other settings.
typedef struct kt_run_id {
    uint32_t subject; // the suite's folder, and what draws its images
    uint32_t settings;
} kt_run_id;

typedef struct kt_failures {
    const kt_suite_desc *desc; // NULL until it is opened
    char folder[PATH_MAX];
    bool temporary;
    kt_run_id run;
    int lock; // the suite's folder, where the byte at `run.settings` is locked
} kt_failures;

// Close it whether or not this succeeds.
bool kt_failures_open(kt_failures *failures, const kt_suite_desc *desc, kt_run_id run,
                      kt_error *error);
// Removes a temporary folder that stayed empty.
void kt_failures_close(const kt_failures *failures);

// Writes the image at 8 bits, and returns its path for the caller to free.
char *kt_failures_save(const kt_failures *failures, const char *name, kt_shot shot,
                       const kt_image *image, kt_error *error);
// The path of the actual image of this name, which need not exist, and may be another run's.
char *kt_failures_find(const kt_failures *failures, const char *name, bool *own, kt_error *error);
// Whether that exists, or cannot be looked for.
bool kt_failures_hold(const kt_failures *failures, const char *name);
// Removes the images that an earlier run of this subject left under this name.
void kt_failures_forget(const kt_failures *failures, const char *name);

#endif
