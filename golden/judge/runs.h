// The legal ways of drawing a frame that its ranges are made from.
#ifndef KT_JUDGE_RUNS_H
#define KT_JUDGE_RUNS_H

#include "variant.h"

// The first runs go to the profile's limits. Each later one is a random setting within them.
enum {
    KT_LOWERED_RUN = 4, // as dark as rounding makes an image on average
    KT_RAISED_RUN = 5,
    KT_LIMIT_RUNS = 6,
    KT_RUNS = 8
};

static inline bool kt_run_rounds_up(uint32_t run) {
    return run & 1;
}

// Resets the variant and makes it that run, which may be beyond KT_RUNS.
void kt_set_run(kt_variant *variant, kt_profile profile, uint32_t run);

#endif
