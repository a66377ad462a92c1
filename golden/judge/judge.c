#include "../reference.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OWN_IMAGES = 4, PADDING = 64 };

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
    trial->may_be_coarse = desc->profile == KT_PROFILE_AUTOMATIC &&
                           (!desc->backend || desc->backend->subpixel_bits <= 4);
    trial->channels = desc->actual->alpha ? 4 : 3;
    const size_t bytes = (4 * trial->pixels + PADDING - 1) / PADDING * PADDING;
    uint8_t *memory = calloc(OWN_IMAGES + KT_RUNS + KT_SPARE_IMAGES + 1, bytes);
    if (!memory) {
        return KT_FAIL(trial->error, "out of memory to judge %ux%u pixels", trial->width,
                       trial->height);
    }
    trial->padded_bytes = bytes;
    trial->actual = memory;
    trial->reference = memory + bytes;
    trial->low = memory + 2 * bytes;
    trial->high = memory + 3 * bytes;
    memory += OWN_IMAGES * bytes;
    for (size_t index = 0; index < KT_RUNS; index++, memory += bytes) {
        trial->runs[index] = memory;
    }
    for (size_t index = 0; index < KT_SPARE_IMAGES; index++, memory += bytes) {
        trial->spare[index] = memory;
    }
    trial->standings = memory;
    trial->is_wide = memory + trial->pixels;
    memset(trial->standings, KT_INSIDE, trial->pixels);
    copy_actual(trial, desc->actual);
    if (desc->ignore) {
        mark_ignored(trial, desc->ignore);
    }
    return kt_variant_create(&trial->variant, desc->frame, trial->error);
}

static bool explain(kt_trial *trial, const kt_judge_desc *desc, kt_judgement *judgement) {
    int64_t index = -1, draw = -1;
    if (desc->backend && judgement->outside &&
        !kt_find_first_pass(trial, desc->backend, &index, &draw)) {
        return false;
    }
    const kt_pass *pass = index < 0 ? NULL : &desc->frame->passes[index];
    if (pass && pass->name) {
        (void)snprintf(judgement->first_pass, sizeof judgement->first_pass, "%s", pass->name);
    } else if (pass) {
        (void)snprintf(judgement->first_pass, sizeof judgement->first_pass, "%u", (unsigned)index);
    }
    if (pass && draw >= 0) {
        const char *name = pass->draws[draw].name;
        (void)snprintf(judgement->first_draw, sizeof judgement->first_draw,
                       "draw %u \"%.80s\" of pass %u", (unsigned)draw, name ? name : "",
                       (unsigned)index);
    }
    return kt_diagnose(trial, pass, judgement);
}

static bool measure(kt_trial *trial, kt_judgement *judgement) {
    if (!kt_find_ranges(trial)) {
        return false;
    }
    kt_measure(trial, judgement);
    return true;
}

static bool passes(const kt_trial *trial, const kt_judgement *judgement) {
    return !judgement->biased && kt_has_only_strays(trial);
}

static bool try_further_runs(kt_trial *trial, const kt_judgement *judgement) {
    return judgement->biased || kt_has_only_strays(trial) || kt_try_further_runs(trial);
}

static bool try_grids(kt_trial *trial, const kt_judge_desc *desc, kt_judgement *judgement) {
    return desc->profile != KT_PROFILE_AUTOMATIC ||
           (kt_fit_grids(trial, desc->backend ? desc->backend->subpixel_bits : 0) &&
            (!kt_variant_is_coarse(&trial->variant) || measure(trial, judgement)));
}

static bool try_mips(kt_trial *trial, kt_judgement *judgement) {
    const uint64_t before = trial->outside;
    if (!kt_fit_mips(trial)) {
        return false;
    }
    if (trial->variant.mips.count == 0) {
        return true;
    }
    if (!measure(trial, judgement) || !try_further_runs(trial, judgement)) {
        return false;
    }
    if (passes(trial, judgement) || (!judgement->biased && 2 * trial->outside <= before)) {
        return true;
    }
    // Darker mips come nearer to any image that is too dark, without being the reason.
    kt_driver_mips_free(&trial->variant.mips);
    return measure(trial, judgement) && try_further_runs(trial, judgement);
}

// Mips that are rounded without a bias match no recipe, but put few pixels out, and barely.
static bool try_rounded_mips(kt_trial *trial, kt_judgement *judgement) {
    if (judgement->biased || trial->outside > judgement->judged / 32) {
        return true;
    }
    const bool tried = kt_allow_for_rounded_mips(trial);
    judgement->capabilities.own_mips |= passes(trial, judgement);
    return tried;
}

static bool try_half_floats(kt_trial *trial, kt_judgement *judgement) {
    const uint64_t before = trial->outside;
    bool are_possible = kt_uses_mediump(&trial->variant);
    if (are_possible && !kt_may_have_half_floats(trial, &are_possible)) {
        return false;
    }
    if (!are_possible) {
        return true;
    }
    trial->variant.half_floats = true;
    if (!measure(trial, judgement)) {
        return false;
    }
    trial->variant.half_floats = passes(trial, judgement) || 8 * trial->outside <= before;
    return trial->variant.half_floats || measure(trial, judgement);
}

// Each step is taken only if the image has not passed yet, so that most cost no more than the runs.
static bool seek_legal_reading(kt_trial *trial, const kt_judge_desc *desc,
                               kt_judgement *judgement) {
    return (passes(trial, judgement) || try_half_floats(trial, judgement)) &&
           (passes(trial, judgement) || try_grids(trial, desc, judgement)) &&
           try_further_runs(trial, judgement) &&
           (passes(trial, judgement) || try_mips(trial, judgement)) &&
           (passes(trial, judgement) || try_rounded_mips(trial, judgement));
}

// For pixels that cannot be judged.
static kt_verdict give_up(const kt_trial *trial, kt_judgement *judgement) {
    kt_locate_outside(trial, judgement);
    if (trial->error) {
        kt_judgement_describe(judgement, trial->error->message, sizeof trial->error->message);
    }
    return KT_TROUBLE;
}

static kt_verdict decide(kt_trial *trial, const kt_judge_desc *desc, kt_judgement *judgement) {
    if (!seek_legal_reading(trial, desc, judgement)) {
        return KT_TROUBLE;
    }
    const bool only_strays = kt_has_only_strays(trial), fails = !only_strays || judgement->biased;
    if (!kt_find_chaos(trial, fails, judgement)) {
        return KT_TROUBLE;
    }
    if (judgement->unjudged) {
        judgement->biased = false;
        return give_up(trial, judgement);
    }
    *(only_strays ? &judgement->strays : &judgement->outside) = trial->outside;
    if (fails) {
        if (!only_strays) {
            kt_locate_outside(trial, judgement);
        }
        kt_variant_reset(&trial->variant);
        return explain(trial, desc, judgement) ? KT_DIFFERENT : KT_TROUBLE;
    }
    if (!kt_find_blind_regions(trial, judgement)) {
        judgement->unjudged = 0;
        return KT_TROUBLE;
    }
    return judgement->unjudged ? give_up(trial, judgement) : KT_MATCH;
}

static bool copy_range(const kt_trial *trial, kt_image range[2]) {
    for (int end = 0; end < 2; end++) {
        if (!kt_image_create(&range[end], trial->width, trial->height, trial->error)) {
            return false;
        }
        memcpy(range[end].pixels, end ? trial->high : trial->low, 4 * trial->pixels);
        range[end].alpha = trial->channels == 4;
    }
    return true;
}

static kt_verdict run_trial(kt_trial *trial, const kt_judge_desc *desc, kt_judgement *judgement) {
    if (!open_trial(trial, desc) || !measure(trial, judgement)) {
        return KT_TROUBLE;
    }
    if (judgement->judged == 0) {
        kt_error_set(trial->error, "the mask ignores every pixel");
        return KT_TROUBLE;
    }
    const kt_verdict verdict = decide(trial, desc, judgement);
    if (verdict == KT_TROUBLE && judgement->unjudged == 0) {
        return verdict;
    }
    if (desc->range && !copy_range(trial, desc->range)) {
        return KT_TROUBLE;
    }
    trial->variant.grids = (kt_grids){0};
    kt_driver_mips_free(&trial->variant.mips);
    if (!trial->targets_are_karats) {
        kt_variant_reset(&trial->variant);
        if (!kt_trial_render(trial, trial->spare[0])) {
            return KT_TROUBLE;
        }
    }
    const bool draws = desc->picture && verdict != KT_MATCH;
    return !draws || kt_draw_standings(trial, desc->picture) ? verdict : KT_TROUBLE;
}

kt_verdict kt_judge(kt_context *context, const kt_judge_desc *desc, kt_judgement *judgement,
                    kt_error *error) {
    KT_STANDARD_MODE;
    const kt_frame *frame = desc->frame;
    *judgement = (kt_judgement){
        .profile = desc->profile == KT_PROFILE_MINIMUM ? KT_PROFILE_MINIMUM : KT_PROFILE_DESKTOP};
    if (desc->picture) {
        *desc->picture = (kt_image){0};
    }
    if (desc->range) {
        desc->range[0] = desc->range[1] = (kt_image){0};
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
