// Faults that happen to the finished image: its order in memory, and curves on its values.
#include "inquiry.h"

#include <math.h>
#include <string.h>

static const uint8_t *mirrored(const kt_trial *trial, const uint8_t *source, bool in_x, bool in_y) {
    uint8_t *image = trial->spare[0];
    for (size_t y = 0; y < trial->height; y++) {
        const size_t row = (in_y ? trial->height - 1 - y : y) * trial->width;
        for (size_t x = 0; x < trial->width; x++) {
            memcpy(image + 4 * (y * trial->width + x),
                   source + 4 * (row + (in_x ? trial->width - 1 - x : x)), 4);
        }
    }
    return image;
}

// Whether only textures show which way up the frame is.
static bool has_even_outlines(kt_inquiry *inquiry) {
    kt_trial *trial = inquiry->trial;
    if (!kt_edit_draws(&trial->variant, kt_drop_texture, 0)) {
        return false;
    }
    const uint8_t *bare = kt_inquiry_render(inquiry, 1);
    return memcmp(bare, mirrored(trial, bare, false, true), 4 * trial->pixels) == 0;
}

// Each letter of `order` names the reference's channel that lands there.
static const uint8_t *reordered(const kt_trial *trial, const char order[4]) {
    static const char names[] = "RGBA";
    uint8_t *image = trial->spare[0];
    for (size_t channel = 0; channel < 4; channel++) {
        const uint8_t *source = trial->reference + (strchr(names, order[channel]) - names);
        for (size_t at = 0; at < 4 * trial->pixels; at += 4) {
            image[at + channel] = source[at];
        }
    }
    return image;
}

// From a value in 0..1 to another. It only tests a guess, so libm's rounding does no harm.
typedef double curve(double value, double amount);

static double encoded(double value, double amount) {
    (void)amount;
    return value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

static double decoded(double value, double amount) {
    (void)amount;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double scaled(double value, double amount) {
    return value * amount;
}

static double raised(double value, double levels) {
    return fmax(value + levels / 255, 0);
}

static const uint8_t *curved(const kt_trial *trial, curve *bend, const double amounts[3]) {
    uint8_t *image = memcpy(trial->spare[0], trial->reference, 4 * trial->pixels);
    for (size_t channel = 0; channel < 3; channel++) {
        uint8_t table[256];
        for (int level = 0; level < 256; level++) {
            table[level] = (uint8_t)(fmin(bend(level / 255.0, amounts[channel]), 1) * 255 + 0.5);
        }
        for (size_t at = channel; at < 4 * trial->pixels; at += 4) {
            image[at] = table[image[at]];
        }
    }
    return image;
}

// For each level of one channel of the reference, what the actual image has there.
typedef struct response {
    double counts[256], sums[256];
} response;

static response response_of(const kt_trial *trial, size_t channel) {
    response found = {0};
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        const size_t at = 4 * pixel + channel;
        if (trial->standings[pixel] != KT_IGNORED && trial->actual[at] < 255) {
            found.counts[trial->reference[at]]++;
            found.sums[trial->reference[at]] += trial->actual[at];
        }
    }
    return found;
}

// A ratio of two sums, which is 1 without data.
typedef struct ratio {
    double above, below;
} ratio;

static double value_of(ratio sums) {
    return sums.below > 0 ? sums.above / sums.below : 1;
}

// Least squares: of the levels for the gains and the offset, and of their logarithms for the gamma.
typedef struct curve_fit {
    ratio gains[3], gain, gamma, offset;
    int levels; // that were seen
} curve_fit;

static curve_fit fit_curves(const kt_trial *trial) {
    curve_fit fit = {0};
    for (size_t channel = 0; channel < 3; channel++) {
        const response seen = response_of(trial, channel);
        for (int level = 1; level < 256; level++) {
            const double count = seen.counts[level], sum = seen.sums[level];
            fit.gains[channel].above += level * sum;
            fit.gains[channel].below += level * level * count;
            if (sum > 0) {
                fit.offset.above += sum - level * count;
                fit.offset.below += count;
                const double weight = level * level * count * log(level / 255.0);
                fit.gamma.above += weight * log(sum / count / 255);
                fit.gamma.below += weight * log(level / 255.0);
                fit.levels++;
            }
        }
        fit.gain.above += fit.gains[channel].above;
        fit.gain.below += fit.gains[channel].below;
    }
    return fit;
}

// A slight curve mends any slight error, so it must also suit the pixels that are in range.
static bool holds_everywhere(const kt_trial *trial, const uint8_t *image) {
    uint64_t nearer = 0, farther = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] != KT_IGNORED) {
            const int before = kt_gap(trial, trial->actual, trial->reference, pixel);
            const int after = kt_gap(trial, trial->actual, image, pixel);
            nearer += after < before;
            farther += after > before;
        }
    }
    return farther <= nearer / 16;
}

static void propose_fitted_curves(kt_inquiry *inquiry) {
    // A curve can be bent through any few values.
    enum { FEWEST_LEVELS = 12 };
    const kt_trial *trial = inquiry->trial;
    const curve_fit fit = fit_curves(trial);
    const double gain = value_of(fit.gain), gamma = value_of(fit.gamma);
    const double gains[3] = {value_of(fit.gains[0]), value_of(fit.gains[1]),
                             value_of(fit.gains[2])};
    const uint8_t *image = curved(trial, scaled, (double[]){gain, gain, gain});
    if (gain < 0.002) {
        (void)kt_propose(inquiry, image, "blank", "The image is black.");
        return;
    }
    if (holds_everywhere(trial, image)) {
        (void)kt_propose(inquiry, image, gain < 1 ? "too-dark" : "too-bright",
                         "The image is too %s, by a factor of %.2f.", gain < 1 ? "dark" : "bright",
                         gain);
    }
    if (fit.levels < FEWEST_LEVELS) {
        return;
    }
    const double offset = value_of(fit.offset);
    image = curved(trial, raised, (double[]){offset, offset, offset});
    if (holds_everywhere(trial, image)) {
        (void)kt_propose(inquiry, image, offset < 0 ? "too-dark" : "too-bright",
                         "Every value is about %.1f levels too %s.", fabs(offset),
                         offset < 0 ? "dark" : "bright");
    }
    image = curved(trial, pow, (double[]){gamma, gamma, gamma});
    if (holds_everywhere(trial, image)) {
        (void)kt_propose(inquiry, image, "gamma",
                         "The image's values are raised to the power %.2f.", gamma);
    }
    image = curved(trial, scaled, gains);
    if (fabs(gains[0] - gains[1]) + fabs(gains[1] - gains[2]) > 0.02 &&
        holds_everywhere(trial, image)) {
        (void)kt_propose(inquiry, image, "tinted",
                         "The image is tinted: red, green and blue are scaled by %.2f, %.2f and "
                         "%.2f.",
                         gains[0], gains[1], gains[2]);
    }
}

void kt_propose_image_faults(kt_inquiry *inquiry) {
    static const char *const orders[] = {"BGRA", "ARGB", "ABGR", "GBAR", "GRBA", "RBGA"};
    static const double unused[3] = {0};
    const kt_trial *trial = inquiry->trial;
    const char *doubt = has_even_outlines(inquiry) ? ", or else its textures are" : "";
    (void)kt_propose(inquiry, mirrored(trial, trial->reference, false, true), "flipped",
                     "The image is upside down%s.", doubt);
    (void)kt_propose(inquiry, mirrored(trial, trial->reference, true, false), "mirrored",
                     "The image is mirrored left to right.");
    (void)kt_propose(inquiry, mirrored(trial, trial->reference, true, true), "turned",
                     "The image is turned by half a turn.");
    for (size_t index = 0; index < sizeof orders / sizeof *orders; index++) {
        (void)kt_propose(inquiry, reordered(trial, orders[index]), "channels-swapped",
                         "The channels are in the order %s, not RGBA.", orders[index]);
    }
    (void)kt_propose(inquiry, curved(trial, encoded, unused), "gamma-twice",
                     "The sRGB curve is applied once too often: 128 becomes 188.");
    (void)kt_propose(inquiry, curved(trial, decoded, unused), "gamma-missing",
                     "The sRGB curve is applied once too seldom: 188 becomes 128.");
    // A fitted curve can mimic a definite fault, and says less.
    if (!inquiry->judgement->cause) {
        propose_fitted_curves(inquiry);
    }
}
