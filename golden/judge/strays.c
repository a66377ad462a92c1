// A few runs cannot meet every legal image. This decides which pixels outside them are legal too.
#include "trial.h"

// An object, however thin, puts more than this many pixels within the reach of one of them.
enum { CROWD_REACH = 3, CROWD = 4 };

static bool is_crowded(const kt_trial *trial, size_t pixel) {
    const kt_vicinity near = kt_vicinity_of(trial, pixel, CROWD_REACH);
    int count = 0;
    for (size_t y = near.top; y < near.bottom; y++) {
        for (size_t x = near.left; x < near.right; x++) {
            count += trial->standings[y * trial->width + x] == KT_OUTSIDE;
        }
    }
    return count > CROWD;
}

// An edge, a texel or a filter's tap that moves makes a pixel like its neighbours, but takes no
// colour out of the picture, unless the runs show that the pixel is in doubt.
static bool has_moved(const kt_trial *trial, size_t pixel) {
    kt_palette expected = kt_palette_of(trial, pixel), seen = {.channels = trial->channels};
    kt_add_neighbours(trial, trial->reference, pixel, &expected);
    kt_add_neighbours(trial, trial->actual, pixel, &seen);
    return kt_mixes(&expected, trial->actual + 4 * pixel) &&
           (trial->is_wide[pixel] || kt_mixes(&seen, trial->reference + 4 * pixel));
}

// Rounding adds up to a few levels only where the colour changes or is in doubt.
static bool is_rounded(const kt_trial *trial, size_t pixel, int excess) {
    kt_palette around = {.channels = trial->channels};
    kt_add_neighbours(trial, trial->low, pixel, &around);
    bool varies = trial->is_wide[pixel];
    for (int index = 0; index < around.count; index++) {
        varies |= kt_gap(trial, around.colors[index], trial->low + 4 * pixel, 0) >= excess;
    }
    return excess == 1 || varies;
}

// The random runs show how often this frame's ranges miss a legal image, so about that many pixels
// may stray. The smaller terms are for misses too rare to show in two runs.
bool kt_has_only_strays(const kt_trial *trial) {
    const kt_misses missed = trial->missed;
    const uint64_t most_strays = 2 * missed.all + (trial->wide + 255) / 256;
    const uint64_t most_far = 2 * missed.far + missed.all / 8 + (trial->wide + 4095) / 4096;
    if (trial->outside > most_strays) {
        return false;
    }
    uint64_t far = 0;
    for (size_t pixel = 0; trial->outside > 0 && pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] != KT_OUTSIDE) {
            continue;
        }
        const int excess = kt_excess(trial, pixel);
        const bool is_far = excess > KT_WIDE_LEVELS;
        if (is_crowded(trial, pixel) ||
            !(is_far ? has_moved(trial, pixel) : is_rounded(trial, pixel, excess))) {
            return false;
        }
        far += is_far;
    }
    return far <= most_far;
}

static bool run_gives(const kt_trial *trial, const uint8_t *run, size_t pixel) {
    if (kt_gap(trial, run, trial->reference, pixel) <= KT_WIDE_LEVELS) {
        return kt_gap(trial, run, trial->actual, pixel) == 0;
    }
    kt_palette palette = kt_palette_of(trial, pixel);
    kt_palette_add(&palette, run + 4 * pixel);
    return kt_excess_over(trial, trial->low + 4 * pixel, trial->high + 4 * pixel, run + 4 * pixel) >
               0 &&
           kt_mixes(&palette, trial->actual + 4 * pixel);
}

static bool try_run(kt_trial *trial, kt_profile profile, uint32_t run) {
    kt_set_run(&trial->variant, profile, run);
    if (!kt_trial_render(trial, trial->spare[0])) {
        return false;
    }
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] == KT_OUTSIDE && run_gives(trial, trial->spare[0], pixel)) {
            trial->standings[pixel] = KT_INSIDE;
            trial->outside--;
        }
    }
    return true;
}

// One tie can change many pixels, such as a whole stair under FXAA, and may take some runs to meet.
bool kt_try_further_runs(kt_trial *trial) {
    enum { ROUND = 8, MOST_RUNS = 64, FEW_PIXELS = 64 };
    // The minimum's larger errors can step over an image that a desktop GPU gives.
    for (uint32_t run = 0; trial->profile == KT_PROFILE_MINIMUM && run < KT_RUNS; run++) {
        if (!try_run(trial, KT_PROFILE_DESKTOP, run)) {
            return false;
        }
    }
    uint64_t before = trial->outside;
    for (uint32_t run = KT_RUNS; run < MOST_RUNS && !kt_has_only_strays(trial); run++) {
        if (!try_run(trial, trial->profile, run)) {
            return false;
        }
        if ((run + 1) % ROUND == 0) {
            const bool helps = trial->outside < before - before / 8;
            if (!helps && (trial->outside > FEW_PIXELS || run >= 3 * ROUND)) {
                break;
            }
            before = trial->outside;
        }
    }
    return true;
}

// Mips that drift show which pixels depend on their rounding, and by how much at most.
bool kt_allow_for_rounded_mips(kt_trial *trial) {
    enum { MOST_LEVELS = 2 };
    kt_variant *variant = &trial->variant;
    const kt_driver_mips fitted = variant->mips;
    const kt_mip_recipe recipe = {fitted.count > 0 && fitted.recipe.bilinear, KT_DRIFT_DOWN};
    const bool made = kt_driver_mips_make(&variant->mips, trial->context, variant->original, recipe,
                                          trial->error);
    const bool any = made && variant->mips.count > 0;
    kt_variant_reset_drifting(variant, recipe.drift);
    const bool drawn = any && kt_trial_render(trial, trial->spare[0]);
    kt_driver_mips_free(&variant->mips);
    variant->mips = fitted;
    kt_variant_reset(variant);
    for (size_t pixel = 0; drawn && pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] != KT_OUTSIDE) {
            continue;
        }
        const int drift = kt_gap(trial, trial->spare[0], trial->reference, pixel);
        if (kt_excess(trial, pixel) <= (drift < MOST_LEVELS ? drift : MOST_LEVELS)) {
            trial->standings[pixel] = KT_INSIDE;
            trial->outside--;
        }
    }
    return made && drawn == any;
}
