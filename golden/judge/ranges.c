// Draws a frame's runs, and takes each channel's least and greatest value.
#include "trial.h"

#include <string.h>

// Loops of this fixed length become vector code.
enum { STRIDE = 64 };

bool kt_trial_render(kt_trial *trial, uint8_t *image) {
    const kt_frame *frame = &trial->variant.frame;
    trial->targets_are_karats = false;
    const kt_pass *first = frame->passes, *end = first + frame->pass_count;
    while (first < end && !kt_pass_uses_output(first)) {
        first++;
    }
    if (first == end || first->keep_color) {
        memset(image, 0, 4 * trial->pixels);
    }
    return kt_render(trial->context, frame, &(kt_output){.pixels = image}, trial->error);
}

enum { SHARE = 32768 }; // bytes

static uint8_t least(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

static uint8_t greatest(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

// This and plus() stop at 0 and 255.
static uint8_t minus(uint8_t a, uint8_t b) {
    return (uint8_t)(greatest(a, b) - b);
}

static uint8_t plus(uint8_t a, uint8_t b) {
    return (uint8_t)(least(a, (uint8_t)~b) + b);
}

// Also takes in so many levels below and above the image.
static void include(uint8_t *restrict low, uint8_t *restrict high, const uint8_t *restrict image,
                    size_t bytes, uint8_t below, uint8_t above) {
    for (size_t start = 0; start < bytes; start += STRIDE) {
        for (size_t at = 0; at < STRIDE; at++) {
            low[start + at] = least(low[start + at], minus(image[start + at], below));
            high[start + at] = greatest(high[start + at], plus(image[start + at], above));
        }
    }
}

typedef union stretch {
    uint8_t channels[STRIDE];
    uint32_t pixels[STRIDE / 4];
} stretch;

// The runs cannot hold every mixture of limits, and mixtures matter where the runs disagree: one
// may show another surface, but round it only one way. Any channel may also be one level off.
static void widen(uint8_t *restrict low, uint8_t *restrict high, const uint8_t *restrict reference,
                  size_t bytes) {
    enum { ROUNDING_IN_EACH_CHANNEL = 0x03030303 };
    for (size_t start = 0; start < bytes; start += STRIDE) {
        stretch halves, floors;
        for (size_t at = 0; at < STRIDE; at++) {
            const uint8_t spread = (uint8_t)(high[start + at] - low[start + at]);
            halves.channels[at] = spread > KT_WIDE_LEVELS ? (uint8_t)(spread >> 1) : 0;
        }
        for (size_t at = 0; at < STRIDE / 4; at++) {
            floors.pixels[at] = halves.pixels[at] ? ROUNDING_IN_EACH_CHANNEL : 0;
        }
        for (size_t index = 0; index < STRIDE; index++) {
            const size_t at = start + index;
            const uint8_t margin = greatest(halves.channels[index], floors.channels[index]);
            low[at] = least(minus(low[at], margin), minus(reference[at], 1));
            high[at] = greatest(plus(high[at], margin), plus(reference[at], 1));
        }
    }
}

static void count_misses(const uint8_t *restrict low, const uint8_t *restrict high,
                         const uint8_t *restrict image, size_t bytes, kt_misses *misses) {
    uint32_t all = 0, far = 0;
    for (size_t start = 0; start < bytes; start += STRIDE) {
        stretch beyond, far_beyond;
        for (size_t at = 0; at < STRIDE; at++) {
            const uint8_t own = image[start + at];
            beyond.channels[at] =
                (uint8_t)(greatest(low[start + at], own) - least(high[start + at], own));
        }
        for (size_t at = 0; at < STRIDE; at++) {
            far_beyond.channels[at] = minus(beyond.channels[at], KT_WIDE_LEVELS);
        }
        for (size_t at = 0; at < STRIDE / 4; at++) {
            all += beyond.pixels[at] != 0;
            far += far_beyond.pixels[at] != 0;
        }
    }
    misses->all += all;
    misses->far += far;
}

// The ranges are found a share at a time, on all threads.
typedef struct sweep {
    kt_trial *trial;
    kt_misses missed[KT_MAX_THREADS];
} sweep;

static void sweep_share(void *user, uint32_t index, uint32_t thread) {
    sweep *self = user;
    const kt_trial *trial = self->trial;
    const size_t start = (size_t)index * SHARE, rest = trial->padded_bytes - start;
    const size_t bytes = rest < SHARE ? rest : SHARE;
    uint8_t *low = memcpy(trial->low + start, trial->reference + start, bytes);
    uint8_t *high = memcpy(trial->high + start, trial->reference + start, bytes);
    for (uint32_t run = 0; run < KT_LIMIT_RUNS; run++) {
        // A GPU may break ties as this run does, and yet round the other way.
        const bool up = kt_run_rounds_up(run);
        include(low, high, trial->runs[run] + start, bytes, up, !up);
    }
    widen(low, high, trial->reference + start, bytes);
    for (uint32_t run = KT_LIMIT_RUNS; run < KT_RUNS; run++) {
        count_misses(low, high, trial->runs[run] + start, bytes, &self->missed[thread]);
        include(low, high, trial->runs[run] + start, bytes, 0, 0);
    }
}

bool kt_find_ranges(kt_trial *trial) {
    for (uint32_t run = 0; run < KT_RUNS; run++) {
        kt_set_run(&trial->variant, trial->profile, run);
        if (!kt_trial_render(trial, trial->runs[run])) {
            return false;
        }
    }
    kt_variant_reset(&trial->variant);
    if (!kt_trial_render(trial, trial->reference)) {
        return false;
    }
    trial->targets_are_karats =
        !kt_variant_is_coarse(&trial->variant) && trial->variant.mips.count == 0;
    sweep all = {.trial = trial};
    kt_parallel_for(trial->context, (uint32_t)((trial->padded_bytes + SHARE - 1) / SHARE),
                    sweep_share, &all);
    trial->missed = (kt_misses){0};
    for (uint32_t thread = 0; thread < KT_MAX_THREADS; thread++) {
        trial->missed.all += all.missed[thread].all;
        trial->missed.far += all.missed[thread].far;
    }
    return true;
}
