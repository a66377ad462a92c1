// What one run of a suite shares, and the work on one of its entries.
#ifndef KT_GOLDEN_TRIAL_H
#define KT_GOLDEN_TRIAL_H

#include "expectations.h"
#include "failures.h"
#include "folder.h"

typedef struct kt_suite {
    const kt_suite_desc *desc;
    kt_folder folder;
    kt_failures failures;
    kt_expectations expectations;
} kt_suite;

typedef struct kt_result {
    kt_check check;
    char *shots[KT_SHOT_COUNT]; // owns the check's paths
    char *warnings;             // and its warnings
    char **ignored;
    bool silent; // there is nothing to say of this entry
} kt_result;

typedef struct kt_trial {
    kt_suite *suite;
    const kt_renderer *renderer; // this thread's own
    const kt_entry *entry;
    kt_result *result;
    kt_error *why; // the check's explanation
    kt_input *input;
    kt_image current; // Karat's rendering, or the actual image of a pair
    kt_image golden;
    bool blank; // nothing shows in the rendering
} kt_trial;

// Fills in a result that starts as zeros.
void kt_trial_run(kt_suite *suite, const kt_renderer *renderer, const kt_entry *entry,
                  kt_result *result);

// Opens the scene and renders it, or reads the pair's actual image.
bool kt_trial_load_current(kt_trial *trial);
// Updates or approves the golden image.
kt_status kt_trial_accept(kt_trial *trial);

#endif
