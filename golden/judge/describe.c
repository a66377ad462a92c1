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

void kt_judgement_terms(const kt_judgement *judgement, char text[KT_TERMS_BYTES]) {
    enum { DESKTOP_BITS = 8 };
    const kt_capabilities *found = &judgement->capabilities;
    const bool is_desktop = judgement->profile == KT_PROFILE_DESKTOP;
    text[0] = '\0';
    if (is_desktop && found->subpixel_bits < DESKTOP_BITS) {
        append(text, KT_TERMS_BYTES, "%u sub-pixel bits; ", found->subpixel_bits);
    }
    if (is_desktop && found->subtexel_bits < DESKTOP_BITS) {
        append(text, KT_TERMS_BYTES, "%u sub-texel bits; ", found->subtexel_bits);
    }
    if (found->half_floats) {
        append(text, KT_TERMS_BYTES, "mediump as half floats; ");
    }
    if (found->own_mips) {
        append(text, KT_TERMS_BYTES, "the driver's own mips; ");
    }
    append(text, KT_TERMS_BYTES, "%.1f%% of ranges are wide", 100 * judgement->wide_share);
}

static void describe_figures(const kt_judgement *of, char *text, size_t size) {
    if (of->unjudged) {
        append(text, size,
               "%" PRIu64 " of %" PRIu64 " pixels cannot be judged, within %dx%d at (%d, %d)",
               of->unjudged, of->judged, of->bounds.width, of->bounds.height, of->bounds.x,
               of->bounds.y);
    } else if (of->outside) {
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
    char terms[KT_TERMS_BYTES];
    kt_judgement_terms(of, terms);
    append(text, size, "%s (%s profile; %s)",
           of->biased && !of->outside ? ", yet the image is biased" : "",
           kt_profile_name(of->profile), terms);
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
    if (judgement->unjudged) {
        append(text, size, " A mask can leave the region out.");
    }
    if (judgement->first_pass[0]) {
        append(text, size, "\nThe first pass out of range is \"%s\".", judgement->first_pass);
    }
    if (judgement->first_draw[0]) {
        append(text, size, " It leaves its range at %s.", judgement->first_draw);
    }
    if (judgement->outside) {
        const uint8_t *low = judgement->worst.low, *high = judgement->worst.high;
        const uint8_t *actual = judgement->worst.actual;
        append(text, size, "\nThe worst pixel is (%u, %u): %d %d %d %d, where the ranges are",
               judgement->worst.x, judgement->worst.y, actual[0], actual[1], actual[2], actual[3]);
        bool is_boxed = true;
        for (int channel = 0; channel < 4; channel++) {
            append(text, size, " %d-%d%s", low[channel], high[channel], channel == 3 ? "." : "");
            is_boxed &= low[channel] <= actual[channel] && actual[channel] <= high[channel];
        }
        if (is_boxed) {
            append(text, size, " No mixture of its legal colours gives that.");
        }
    }
}

bool kt_draw_standings(const kt_trial *trial, kt_image *picture) {
    // This differs from the actual image by each pixel's excess, and most where it is unjudged.
    uint8_t *nearest = memcpy(trial->spare[0], trial->actual, 4 * trial->pixels);
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] == KT_OUTSIDE) {
            const int found = kt_excess(trial, pixel), excess = found ? found : 255;
            uint8_t *red = &nearest[4 * pixel];
            *red = (uint8_t)(*red < 128 ? (*red + excess < 255 ? *red + excess : 255)
                                        : (*red > excess ? *red - excess : 0));
        }
    }
    const kt_image legal = {trial->width, trial->height, 8, .pixels = nearest};
    const kt_image actual = {trial->width, trial->height, 8, .pixels = trial->actual};
    return kt_image_draw_difference(&legal, &actual, picture, trial->error);
}
