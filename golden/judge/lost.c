// Each pixel of a thin thing may be in doubt, so an image without it can be in range. This finds
// what Karat's image has and the actual one has nowhere near, which no moving edge explains.
#include "trial.h"

// The smallest object has this many pixels. Even as a wire, all are within reach of its middle.
enum { REACH = 8, CROWD = 16 };

static bool is_lost(const kt_trial *trial, const uint8_t *own, size_t pixel) {
    if (kt_gap(trial, own, trial->actual, pixel) <= KT_JUMP_LEVELS) {
        return false;
    }
    kt_palette around = {.channels = trial->channels};
    kt_add_neighbours(trial, trial->actual, pixel, &around);
    return !kt_mixes(&around, own + 4 * pixel);
}

// It stops counting once there is a crowd.
static int count_around(const kt_trial *trial, const uint8_t *mask, size_t pixel) {
    const kt_vicinity near = kt_vicinity_of(trial, pixel, REACH);
    int count = 0;
    for (size_t y = near.top; y < near.bottom && count < CROWD; y++) {
        for (size_t x = near.left; x < near.right; x++) {
            count += mask[y * trial->width + x] != 0;
        }
    }
    return count;
}

uint64_t kt_keep_lost(const kt_trial *trial, const uint8_t *own, uint8_t *mask) {
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        mask[pixel] = mask[pixel] && is_lost(trial, own, pixel);
    }
    // Each pixel gets the count around it. A wire's ends have half a crowd.
    bool any = false;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        mask[pixel] = mask[pixel] ? (uint8_t)count_around(trial, mask, pixel) : 0;
        any |= mask[pixel] >= CROWD;
    }
    uint64_t count = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        mask[pixel] = any && mask[pixel] >= CROWD / 2;
        count += mask[pixel];
    }
    return count;
}
