#include "../reference.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DESKTOP_SUBPIXEL_BITS = 8, OWN_IMAGES = 4, PADDING = 64 };

static kt_profile profile_of(const kt_judge_desc *desc) {
    const uint32_t bits = desc->backend ? desc->backend->subpixel_bits : 0;
    if (desc->profile != KT_PROFILE_AUTOMATIC) {
        return desc->profile;
    }
    return bits > 0 && bits < DESKTOP_SUBPIXEL_BITS ? KT_PROFILE_MINIMUM : KT_PROFILE_DESKTOP;
}

static bool has_frame_size(const kt_image *image, const kt_frame *frame) {
    return image->width == frame->width && image->height == frame->height;
}

static void copy_actual(kt_trial *trial, const kt_image *actual) {
    if (actual->bits != 16) {
        memcpy(trial->actual, actual->pixels, 4 * trial->pixels);
        return;
    }
    const uint16_t *deep = actual->pixels;
    for (size_t at = 0; at < 4 * trial->pixels; at++) {
        trial->actual[at] = kt_narrow(deep[at]);
    }
}

static void mark_ignored(kt_trial *trial, const kt_image *mask) {
    const size_t channel_bytes = mask->bits / 8;
    const uint8_t *pixel = mask->pixels, zeros[6] = {0};
    for (size_t index = 0; index < trial->pixels; index++, pixel += 4 * channel_bytes) {
        const bool black = memcmp(pixel, zeros, 3 * channel_bytes) == 0;
        const bool clear =
            mask->alpha && memcmp(pixel + 3 * channel_bytes, zeros, channel_bytes) == 0;
        trial->standings[index] = black || clear ? KT_INSIDE : KT_IGNORED;
    }
}

// All the images share one allocation, which starts at `actual`.
static bool open_trial(kt_trial *trial, const kt_judge_desc *desc) {
    trial->width = desc->frame->width;
    trial->height = desc->frame->height;
    trial->pixels = (size_t)trial->width * trial->height;
    trial->channels = desc->actual->alpha ? 4 : 3;
    const size_t bytes = (4 * trial->pixels + PADDING - 1) / PADDING * PADDING;
    uint8_t *memory = calloc(OWN_IMAGES + KT_SPARE_IMAGES + 1, bytes);
    if (!memory) {
        return KT_FAIL(trial->error, "out of memory to judge %ux%u pixels", trial->width,
                       trial->height);
    }
    trial->padded_bytes = bytes;
    trial->actual = memory;
    trial->reference = memory + bytes;
    trial->low = memory + 2 * bytes;
    trial->high = memory + 3 * bytes;
    for (size_t index = 0; index < KT_SPARE_IMAGES; index++) {
        trial->spare[index] = memory + (OWN_IMAGES + index) * bytes;
    }
    trial->standings = memory + (OWN_IMAGES + KT_SPARE_IMAGES) * bytes;
    memset(trial->standings, KT_INSIDE, trial->pixels);
    copy_actual(trial, desc->actual);
    if (desc->ignore) {
        mark_ignored(trial, desc->ignore);
    }
    return kt_variant_create(&trial->variant, desc->frame, trial->error);
}

static bool explain(kt_trial *trial, const kt_judge_desc *desc, kt_judgement *judgement) {
    int64_t index = -1;
    if (desc->backend && judgement->outside && !kt_find_first_pass(trial, desc->backend, &index)) {
        return false;
    }
    const kt_pass *pass = index < 0 ? NULL : &desc->frame->passes[index];
    if (pass && pass->name) {
        (void)snprintf(judgement->first_pass, sizeof judgement->first_pass, "%s", pass->name);
    } else if (pass) {
        (void)snprintf(judgement->first_pass, sizeof judgement->first_pass, "%u", (unsigned)index);
    }
    if (!kt_diagnose(trial, pass, judgement)) {
        return false;
    }
    kt_variant_reset(&trial->variant);
    return kt_trial_render(trial, trial->spare[0]) &&
           (!desc->picture || kt_draw_standings(trial, desc->picture));
}

static kt_verdict run_trial(kt_trial *trial, const kt_judge_desc *desc, kt_judgement *judgement) {
    if (!open_trial(trial, desc) || !kt_find_ranges(trial)) {
        return KT_TROUBLE;
    }
    kt_measure(trial, judgement);
    if (judgement->judged == 0) {
        kt_error_set(trial->error, "the mask ignores every pixel");
        return KT_TROUBLE;
    }
    if (judgement->outside > 0 && trial->profile == KT_PROFILE_MINIMUM) {
        if (!kt_add_desktop_runs(trial)) {
            return KT_TROUBLE;
        }
        kt_measure(trial, judgement);
    }
    if (judgement->outside == 0 && !judgement->biased) {
        return KT_MATCH;
    }
    return explain(trial, desc, judgement) ? KT_DIFFERENT : KT_TROUBLE;
}

kt_verdict kt_judge(kt_context *context, const kt_judge_desc *desc, kt_judgement *judgement,
                    kt_error *error) {
    KT_STANDARD_MODE;
    const kt_frame *frame = desc->frame;
    *judgement = (kt_judgement){.profile = profile_of(desc)};
    if (desc->picture) {
        *desc->picture = (kt_image){0};
    }
    if (!kt_frame_validate(frame, error)) {
        return KT_TROUBLE;
    }
    if (desc->ignore && !has_frame_size(desc->ignore, frame)) {
        kt_error_set(error, "the mask is %ux%u, but the frame is %ux%u", desc->ignore->width,
                     desc->ignore->height, frame->width, frame->height);
        return KT_TROUBLE;
    }
    if (!has_frame_size(desc->actual, frame)) {
        judgement->cause = "size";
        (void)snprintf(judgement->sentence, sizeof judgement->sentence,
                       "The sizes differ: expected %ux%u, actual %ux%u.", frame->width,
                       frame->height, desc->actual->width, desc->actual->height);
        return KT_DIFFERENT;
    }
    kt_trial trial = {.context = context, .profile = judgement->profile, .error = error};
    const kt_verdict verdict = run_trial(&trial, desc, judgement);
    kt_variant_destroy(&trial.variant);
    free(trial.actual);
    return verdict;
}
