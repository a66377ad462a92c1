// A judgement in words, and as a picture.
#include "trial.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *kt_profile_name(kt_profile profile) {
    return profile == KT_PROFILE_DESKTOP   ? "desktop"
           : profile == KT_PROFILE_MINIMUM ? "minimum"
                                           : "automatic";
}

__attribute__((format(printf, 3, 4))) static void append(char *text, size_t size,
                                                         const char *format, ...) {
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

static void describe_figures(const kt_judgement *of, char *text, size_t size) {
    if (of->outside) {
        append(text, size,
               "%" PRIu64 " of %" PRIu64 " pixels are out of range, within %dx%d at (%d, %d)",
               of->outside, of->judged, of->bounds.width, of->bounds.height, of->bounds.x,
               of->bounds.y);
    } else if (of->strays) {
        append(text, size, "%" PRIu64 " pixels are in range, but for %" PRIu64 " stray%s",
               of->judged, of->strays, of->strays == 1 ? "" : "s");
    } else {
        append(text, size, "all %" PRIu64 " pixels are in range", of->judged);
    }
    append(text, size, "%s (%s profile; %.1f%% of ranges are wide)",
           of->biased && !of->outside ? ", yet the image is biased" : "",
           kt_profile_name(of->profile), 100 * of->wide_share);
}

void kt_judgement_describe(const kt_judgement *judgement, char *text, size_t size) {
    KT_STANDARD_MODE;
    if (size == 0) {
        return;
    }
    text[0] = '\0';
    if (judgement->judged == 0) {
        append(text, size, "%s", judgement->sentence);
        return;
    }
    describe_figures(judgement, text, size);
    if (judgement->cause) {
        append(text, size, "\n%s\n%s", judgement->sentence, judgement->evidence);
    }
    if (judgement->first_pass[0]) {
        append(text, size, "\nThe first pass out of range is \"%s\".", judgement->first_pass);
    }
    if (judgement->outside) {
        const uint8_t *low = judgement->worst.low, *high = judgement->worst.high;
        const uint8_t *actual = judgement->worst.actual;
        append(text, size, "\nThe worst pixel is (%u, %u): %d %d %d %d, where the ranges are",
               judgement->worst.x, judgement->worst.y, actual[0], actual[1], actual[2], actual[3]);
        for (int channel = 0; channel < 4; channel++) {
            append(text, size, " %d-%d%s", low[channel], high[channel], channel == 3 ? "." : "");
        }
    }
}

bool kt_draw_standings(const kt_trial *trial, kt_image *picture) {
    // The nearest legal image differs from the actual one just where that is out of range.
    uint8_t *nearest = trial->spare[0];
    memcpy(nearest, trial->actual, 4 * trial->pixels);
    for (size_t at = 0; at < 4 * trial->pixels; at++) {
        if (trial->standings[at / 4] == KT_OUTSIDE && (int)(at % 4) < trial->channels) {
            nearest[at] = nearest[at] < trial->low[at]    ? trial->low[at]
                          : nearest[at] > trial->high[at] ? trial->high[at]
                                                          : nearest[at];
        }
    }
    const kt_image legal = {trial->width, trial->height, 8, .pixels = nearest};
    const kt_image actual = {trial->width, trial->height, 8, .pixels = trial->actual};
    return kt_image_draw_difference(&legal, &actual, picture, trial->error);
}
