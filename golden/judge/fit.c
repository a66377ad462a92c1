// Finds what a GPU is capable of from its image. A coarser GPU is believed only when Karat, drawing
// as that GPU would, comes nearer to the image.
#include "trial.h"

enum { FINEST_BITS = 8, COARSEST_BITS = 4 };

typedef struct search {
    kt_trial *trial;
    uint64_t at_start, distance; // from the actual image: before the search, and at best
    bool failed;
} search;

// A few pixels on other surfaces must not outweigh many that are slightly off.
static uint64_t weight_of(int gap) {
    enum { CAP = 32 };
    return gap < CAP ? (uint64_t)gap * (uint64_t)gap : (uint64_t)CAP * CAP;
}

static uint64_t distance_to(const kt_trial *trial, const uint8_t *image) {
    uint64_t sum = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] != KT_IGNORED) {
            sum += weight_of(kt_gap(trial, image, trial->actual, pixel));
        }
    }
    return sum;
}

// How many pixels an image brings nearer to the actual one than the reference is, and takes away.
typedef struct votes {
    uint64_t nearer, farther;
} votes;

// Where the actual image is plainly wrong, any change brings half of the pixels nearer.
static votes votes_for(const kt_trial *trial, const uint8_t *image) {
    votes all = {0};
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] != KT_IGNORED) {
            const int before = kt_gap(trial, trial->reference, trial->actual, pixel);
            const int after = kt_gap(trial, image, trial->actual, pixel);
            all.nearer += after < before && after <= KT_WIDE_LEVELS;
            all.farther += after > before && before <= KT_WIDE_LEVELS;
        }
    }
    return all;
}

// What it takes to believe in a capability. Those that widen the ranges take more.
typedef bool proof(uint64_t distance, uint64_t gain, votes all);

// A mistake elsewhere in the image can dwarf the gain, but not the votes.
static bool proves_vertices(uint64_t distance, uint64_t gain, votes all) {
    return all.nearer > (gain >= distance / 64 ? all.farther : 2 * all.farther + 8);
}

static bool proves_texels(uint64_t distance, uint64_t gain, votes all) {
    return gain >= distance / 4 && all.nearer > all.farther;
}

static bool proves_mips(uint64_t distance, uint64_t gain, votes all) {
    return gain >= distance / 16 && all.nearer > all.farther;
}

// Whether the variant as it stands is the best so far, and proven.
static bool is_nearest(search *self, proof *proves) {
    kt_trial *trial = self->trial;
    self->failed = self->failed || !kt_trial_render(trial, trial->spare[0]);
    const uint64_t distance = self->failed ? UINT64_MAX : distance_to(trial, trial->spare[0]);
    const bool nearest =
        distance < self->distance &&
        proves(self->at_start, self->at_start - distance, votes_for(trial, trial->spare[0]));
    self->distance = nearest ? distance : self->distance;
    return nearest;
}

static void try_grids(search *self, kt_grids grids, proof *proves) {
    kt_variant *variant = &self->trial->variant;
    const kt_grids before = variant->grids;
    variant->grids = grids;
    kt_variant_reset(variant);
    variant->grids = is_nearest(self, proves) ? grids : before;
}

static float step_of(uint32_t bits) {
    return 1.0f / (float)(1U << bits);
}

// A backend may have more bits than it reports, as softpipe does, but no fewer.
static void fit_vertices(search *self, uint32_t reported_bits) {
    for (uint32_t bits = FINEST_BITS - 1; bits >= COARSEST_BITS && bits >= reported_bits; bits--) {
        kt_grids grids = {.pixel_step = step_of(bits)};
        try_grids(self, grids, proves_vertices);
        grids.clips_to_viewport = true;
        try_grids(self, grids, proves_vertices);
    }
}

static void fit_texels(search *self) {
    kt_grids grids = self->trial->variant.grids;
    for (uint32_t bits = FINEST_BITS - 1; bits >= COARSEST_BITS; bits--) {
        for (int truncates = 0; truncates <= 1; truncates++) {
            grids.texel_step = step_of(bits);
            grids.truncates_texels = truncates;
            try_grids(self, grids, proves_texels);
        }
    }
}

static bool samples_anything(const kt_variant *variant) {
    bool any = false;
    for (size_t index = 0; index < variant->draw_count; index++) {
        for (uint32_t slot = 0; slot < kt_draw_slot_count(&variant->draws[index]); slot++) {
            any |= kt_draw_sampler(&variant->draws[index], (int)slot)->texture != NULL;
        }
    }
    return any;
}

static search start_search(kt_trial *trial) {
    const uint64_t distance = distance_to(trial, trial->reference);
    return (search){trial, distance, distance, false};
}

bool kt_fit_grids(kt_trial *trial, uint32_t subpixel_bits) {
    search self = start_search(trial);
    fit_vertices(&self, subpixel_bits);
    if (samples_anything(&trial->variant)) {
        self.at_start = self.distance;
        fit_texels(&self);
    }
    kt_variant_reset(&trial->variant);
    return !self.failed;
}

bool kt_fit_mips(kt_trial *trial) {
    static const kt_mip_recipe recipes[] = {{false, KT_DRIFT_UP},
                                            {false, KT_DRIFT_DOWN},
                                            {true, KT_DRIFT_NONE},
                                            {true, KT_DRIFT_UP},
                                            {true, KT_DRIFT_DOWN}};
    search self = start_search(trial);
    kt_variant *variant = &trial->variant;
    for (size_t index = 0; index < sizeof recipes / sizeof *recipes && !self.failed; index++) {
        kt_driver_mips before = variant->mips;
        self.failed = !kt_driver_mips_make(&variant->mips, trial->context, variant->original,
                                           recipes[index], trial->error);
        kt_variant_reset_drifting(variant, recipes[index].drift);
        if (variant->mips.count > 0 && is_nearest(&self, proves_mips)) {
            kt_driver_mips_free(&before);
        } else {
            kt_driver_mips_free(&variant->mips);
            variant->mips = before;
        }
    }
    kt_variant_reset(variant);
    return !self.failed;
}

static uint32_t bits_of(const kt_trial *trial, float step) {
    uint32_t bits = trial->profile == KT_PROFILE_MINIMUM ? COARSEST_BITS : FINEST_BITS;
    while (step_of(bits) < step) {
        bits--;
    }
    return bits;
}

bool kt_may_have_half_floats(kt_trial *trial, bool *may) {
    enum { FEWEST_TO_TELL = 64 };
    const uint8_t *exact = trial->reference;
    uint8_t *rounded = trial->spare[0];
    kt_variant_reset(&trial->variant);
    for (uint32_t pass = 0; pass < trial->variant.frame.pass_count; pass++) {
        kt_variant_skew(&trial->variant, pass,
                        (kt_skew){.arithmetic = 0x1p-23f, .dropped_bits = 1});
    }
    if (!kt_trial_render(trial, rounded)) {
        return false;
    }
    // A flat colour may have been worked out beforehand, with any precision.
    uint64_t movable = 0, moved = 0;
    for (size_t pixel = 0; pixel + 1 < trial->pixels; pixel++) {
        if (trial->standings[pixel] == KT_INSIDE && kt_gap(trial, exact, exact + 4, pixel) &&
            kt_gap(trial, exact, rounded, pixel)) {
            movable++;
            moved += kt_gap(trial, exact, trial->actual, pixel) > 0;
        }
    }
    *may = movable < FEWEST_TO_TELL || 8 * moved >= movable;
    return true;
}

kt_capabilities kt_capabilities_of(const kt_trial *trial) {
    const kt_variant *variant = &trial->variant;
    return (kt_capabilities){bits_of(trial, variant->grids.pixel_step),
                             bits_of(trial, variant->grids.texel_step), variant->mips.count > 0,
                             variant->half_floats};
}
