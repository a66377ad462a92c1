// The folder, outside the suite, that takes the images of failed checks.
#ifndef KT_GOLDEN_FAILURES_H
#define KT_GOLDEN_FAILURES_H

#include "golden/golden.h"

#include <limits.h>

typedef enum kt_shot { KT_SHOT_EXPECTED, KT_SHOT_ACTUAL, KT_SHOT_DIFF, KT_SHOT_COUNT } kt_shot;

typedef struct kt_failures {
    const kt_suite_desc *desc;
    char folder[PATH_MAX];
    bool temporary;
} kt_failures;

bool kt_failures_open(kt_failures *failures, const kt_suite_desc *desc, kt_error *error);
// Removes a temporary folder that stayed empty.
void kt_failures_close(const kt_failures *failures);

// The caller frees it. NULL, with an error, if it would lie among the suite's files.
char *kt_failures_path(const kt_failures *failures, const char *name, kt_shot shot,
                       kt_error *error);
// Writes the image at 8 bits, and returns its path as above.
char *kt_failures_save(const kt_failures *failures, const char *name, kt_shot shot,
                       const kt_image *image, kt_error *error);
// Removes the images that an earlier run left under this name.
void kt_failures_forget(const kt_failures *failures, const char *name);

#endif
