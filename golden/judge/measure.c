// Holds the actual image against the ranges.
#include "trial.h"

#include <math.h>
#include <string.h>

int kt_excess_over(const kt_trial *trial, const uint8_t *low, const uint8_t *high,
                   const uint8_t *color) {
    int excess = 0;
    for (int channel = 0; channel < trial->channels; channel++) {
        const int under = low[channel] - color[channel], over = color[channel] - high[channel];
        const int own = under > over ? under : over;
        excess = own > excess ? own : excess;
    }
    return excess;
}

kt_palette kt_palette_of(const kt_trial *trial, size_t pixel) {
    kt_palette palette = {trial->channels, 1, {trial->reference + 4 * pixel}};
    for (uint32_t run = 0; run < KT_RUNS; run++) {
        kt_palette_add(&palette, trial->runs[run] + 4 * pixel);
    }
    return palette;
}

void kt_add_neighbours(const kt_trial *trial, const uint8_t *image, size_t pixel,
                       kt_palette *palette) {
    const kt_vicinity near = kt_vicinity_of(trial, pixel, 1);
    for (size_t y = near.top; y < near.bottom; y++) {
        for (size_t x = near.left; x < near.right; x++) {
            kt_palette_add(palette, image + 4 * (y * trial->width + x));
        }
    }
}

// For a pixel within a wide range. Most are near a run's colour, which is quick to see.
static int unmixed_excess(const kt_trial *trial, size_t pixel) {
    if (kt_gap(trial, trial->actual, trial->reference, pixel) <= KT_WIDE_LEVELS) {
        return 0;
    }
    for (uint32_t run = 0; run < KT_RUNS; run++) {
        if (kt_gap(trial, trial->actual, trial->runs[run], pixel) <= KT_WIDE_LEVELS) {
            return 0;
        }
    }
    const kt_palette palette = kt_palette_of(trial, pixel);
    return kt_off_line(&palette, trial->actual + 4 * pixel);
}

int kt_excess(const kt_trial *trial, size_t pixel) {
    const size_t at = 4 * pixel;
    const int boxed = kt_excess_over(trial, trial->low + at, trial->high + at, trial->actual + at);
    const int unmixed = trial->is_wide[pixel] ? unmixed_excess(trial, pixel) : 0;
    return boxed > unmixed ? boxed : unmixed;
}

// The channels of a pixel, each in 16 bits of one word, so that sums take all four at once.
static uint64_t spread_out(const uint8_t *pixel) {
    uint32_t word;
    memcpy(&word, pixel, sizeof word);
    return (word & 0x00FF00FF) | (uint64_t)(word & 0xFF00FF00) << 24;
}

#define EACH_FIELD(value) ((value)*0x0001000100010001U)

// Whether a channel of `a` exceeds that of `b`: only then does 256 + b - a lose its ninth bit.
static bool any_above(uint64_t a, uint64_t b) {
    return (~(b + EACH_FIELD(256) - a) & EACH_FIELD(256)) != 0;
}

enum { SUM_ACTUAL, SUM_REFERENCE, SUM_LOWERED, SUM_RAISED, SUM_COUNT };
enum { PIXELS_PER_SUM = 256 }; // so that no 16-bit field overflows

typedef struct tally {
    uint64_t narrow, wide;
    uint64_t sums[SUM_COUNT][4]; // over the narrow pixels
} tally;

// Undoes spread_out() for the low and the high byte of each field.
static void add_fields(uint64_t totals[4], uint64_t fields) {
    for (int byte = 0; byte < 16; byte += 8) {
        const uint64_t part = fields >> byte & EACH_FIELD(255);
        const uint32_t word = (uint32_t)part | (uint32_t)(part >> 24 & 0xFF00FF00);
        uint8_t channels[4];
        memcpy(channels, &word, sizeof word);
        for (int channel = 0; channel < 4; channel++) {
            totals[channel] += (uint64_t)channels[channel] << byte;
        }
    }
}

static void tally_pixels(kt_trial *trial, size_t first, size_t end, tally *all) {
    const uint8_t *const images[SUM_COUNT] = {
        trial->actual, trial->reference, trial->runs[KT_LOWERED_RUN], trial->runs[KT_RAISED_RUN]};
    const uint8_t *lows = trial->low, *highs = trial->high;
    const uint64_t judged = spread_out((uint8_t[]){255, 255, 255, trial->channels == 4 ? 255 : 0});
    uint8_t *standings = trial->standings, *is_wide = trial->is_wide;
    uint64_t sums[SUM_COUNT] = {0}, narrow = 0, counted = 0, outside = 0;
    for (size_t pixel = first; pixel < end; pixel++) {
        if (standings[pixel] == KT_IGNORED) {
            continue;
        }
        const uint64_t low = spread_out(lows + 4 * pixel) & judged;
        const uint64_t high = spread_out(highs + 4 * pixel) & judged;
        const uint64_t actual = spread_out(images[SUM_ACTUAL] + 4 * pixel) & judged;
        const uint64_t is_narrow = !any_above(high - low, EACH_FIELD(KT_WIDE_LEVELS));
        const bool is_outside = any_above(low, actual) || any_above(actual, high) ||
                                (!is_narrow && unmixed_excess(trial, pixel) > 0);
        standings[pixel] = is_outside ? KT_OUTSIDE : KT_INSIDE;
        is_wide[pixel] = !is_narrow;
        outside += is_outside;
        const uint64_t narrow_mask = -is_narrow; // all ones or none
#pragma GCC unroll 4
        for (int image = 0; image < SUM_COUNT; image++) {
            sums[image] += spread_out(images[image] + 4 * pixel) & narrow_mask;
        }
        narrow += is_narrow;
        counted++;
    }
    for (int image = 0; image < SUM_COUNT; image++) {
        add_fields(all->sums[image], sums[image]);
    }
    trial->outside += outside;
    all->narrow += narrow;
    all->wide += counted - narrow;
}

// The mean error may go as far as rounding everything one way takes it. The slack is for chance.
static void measure_bias(const kt_trial *trial, const tally *all, kt_judgement *judgement) {
    const double count = (double)all->narrow;
    for (int channel = 0; all->narrow > 0 && channel < trial->channels; channel++) {
        const double slack = 0.25 + KT_WIDE_LEVELS / sqrt(count);
        double means[SUM_COUNT];
        for (int image = 0; image < SUM_COUNT; image++) {
            means[image] = (double)all->sums[image][channel] / count;
        }
        const double least =
            fmin(means[SUM_REFERENCE], fmin(means[SUM_LOWERED], means[SUM_RAISED]));
        const double most = fmax(means[SUM_REFERENCE], fmax(means[SUM_LOWERED], means[SUM_RAISED]));
        judgement->bias[channel] = means[SUM_ACTUAL] - means[SUM_REFERENCE];
        const bool beyond = means[SUM_ACTUAL] < least - slack || means[SUM_ACTUAL] > most + slack;
        // Where stores may truncate, the least error can cost even an exact colour a whole level.
        const double always_legal = trial->profile == KT_PROFILE_MINIMUM ? 1 : 0;
        judgement->biased |= beyond && fabs(judgement->bias[channel]) > always_legal;
    }
}

static void note_worst(const kt_trial *trial, uint32_t x, uint32_t y, kt_judgement *judgement) {
    const size_t pixel = (size_t)y * trial->width + x;
    const uint32_t excess = (uint32_t)kt_excess(trial, pixel);
    if (excess > judgement->worst.excess) {
        judgement->worst.x = x;
        judgement->worst.y = y;
        judgement->worst.excess = excess;
        memcpy(judgement->worst.low, trial->low + 4 * pixel, 4);
        memcpy(judgement->worst.high, trial->high + 4 * pixel, 4);
        memcpy(judgement->worst.actual, trial->actual + 4 * pixel, 4);
    }
}

// Pixels must come row by row, from the top.
static kt_rect including(kt_rect bounds, int32_t x, int32_t y) {
    if (bounds.width == 0) {
        return (kt_rect){x, y, 1, 1};
    }
    const int32_t left = x < bounds.x ? x : bounds.x;
    const int32_t right = x >= bounds.x + bounds.width ? x + 1 : bounds.x + bounds.width;
    return (kt_rect){left, bounds.y, right - left, y + 1 - bounds.y};
}

void kt_measure(kt_trial *trial, kt_judgement *judgement) {
    tally all = {0};
    *judgement =
        (kt_judgement){.profile = trial->profile, .capabilities = kt_capabilities_of(trial)};
    trial->outside = 0;
    for (size_t first = 0; first < trial->pixels; first += PIXELS_PER_SUM) {
        const size_t end = first + PIXELS_PER_SUM;
        tally_pixels(trial, first, end < trial->pixels ? end : trial->pixels, &all);
    }
    trial->wide = all.wide;
    judgement->judged = all.narrow + all.wide;
    judgement->wide_share = all.wide ? (double)all.wide / (double)judgement->judged : 0;
    measure_bias(trial, &all, judgement);
}

void kt_locate_outside(const kt_trial *trial, kt_judgement *judgement) {
    for (uint32_t y = 0; y < trial->height; y++) {
        for (uint32_t x = 0; x < trial->width; x++) {
            if (trial->standings[(size_t)y * trial->width + x] == KT_OUTSIDE) {
                judgement->bounds = including(judgement->bounds, (int32_t)x, (int32_t)y);
                if (judgement->outside) {
                    note_worst(trial, x, y, judgement);
                }
            }
        }
    }
}
