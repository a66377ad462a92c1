// Chooses the cause of a failure among those that the other files propose.
#include "inquiry.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

uint8_t *kt_inquiry_render(kt_inquiry *inquiry, int spare) {
    kt_trial *trial = inquiry->trial;
    inquiry->failed = inquiry->failed || !kt_trial_render(trial, trial->spare[spare]);
    kt_variant_reset(&trial->variant);
    return trial->spare[spare];
}

void kt_name_cause(kt_judgement *judgement, const char *cause, const char *sentence, ...) {
    judgement->cause = cause;
    va_list arguments;
    va_start(arguments, sentence);
    (void)vsnprintf(judgement->sentence, sizeof judgement->sentence, sentence, arguments);
    va_end(arguments);
}

void kt_give_evidence(kt_judgement *judgement, const char *evidence, ...) {
    va_list arguments;
    va_start(arguments, evidence);
    (void)vsnprintf(judgement->evidence, sizeof judgement->evidence, evidence, arguments);
    va_end(arguments);
}

// --- Weighing a fault ----------------------------------------------------------------------------

enum { ROUNDING_LEVELS = 2 };

// How well the reference, given a fault, matches the actual image.
typedef struct fit {
    uint64_t mended;   // pixels out of range whose error all but vanishes
    uint64_t slight;   // the others, if rounding could leave them so
    uint64_t spoiled;  // pixels in range that the fault would have made wrong
    uint64_t residual; // the errors that are left, summed
} fit;

// The error must fall to a quarter, or to a half where the rest is legal.
static bool is_mended(int error_before, int error_after, int range) {
    const int divisor = error_after <= ROUNDING_LEVELS || error_after <= range ? 2 : 4;
    return error_after <= error_before / divisor;
}

static fit fit_of(const kt_trial *trial, const uint8_t *faulty) {
    fit found = {0};
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] == KT_IGNORED) {
            continue;
        }
        const int error = kt_gap(trial, trial->actual, faulty, pixel);
        found.residual += (uint64_t)error;
        if (trial->standings[pixel] == KT_OUTSIDE) {
            const bool mended = is_mended(kt_gap(trial, trial->actual, trial->reference, pixel),
                                          error, kt_gap(trial, trial->low, trial->high, pixel));
            found.mended += mended;
            found.slight += !mended && error <= ROUNDING_LEVELS;
        } else if (error > ROUNDING_LEVELS) {
            found.spoiled += error > kt_gap(trial, trial->low, trial->high, pixel);
        }
    }
    return found;
}

// It must mend most pixels out of range: three quarters, slight ones aside, and one more for each
// that it spoils.
static bool accounts_for_error(fit found, uint64_t outside) {
    return 2 * found.mended > outside &&
           4 * found.mended >= 3 * (outside - found.slight) + 4 * found.spoiled;
}

// Whether a GPU with the fault could not have given the pixel, even by moving an edge.
static bool refutes(const kt_trial *trial, const uint8_t *faulty, size_t pixel) {
    const int error = kt_gap(trial, trial->actual, faulty, pixel);
    if (error <= KT_WIDE_LEVELS || error <= kt_gap(trial, trial->low, trial->high, pixel)) {
        return false;
    }
    kt_palette around = {.channels = trial->channels};
    kt_add_neighbours(trial, faulty, pixel, &around);
    const bool on_border = around.count < 3 * 3; // where anything may move in
    return !on_border && !kt_mixes(&around, trial->actual + 4 * pixel);
}

static uint64_t count_refuting(const kt_trial *trial, const uint8_t *faulty) {
    uint64_t count = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        count += trial->standings[pixel] != KT_IGNORED && refutes(trial, faulty, pixel);
    }
    return count;
}

// Any fault that darkens a dark image comes near it. The true one leaves next to nothing.
static bool is_refuted(const kt_trial *trial, const uint8_t *faulty, const char *cause) {
    return count_refuting(trial, faulty) > (strcmp(cause, "blank") == 0 ? 0 : trial->outside / 64);
}

// Of two faults that fit about as well, the one proposed first is the plainer.
static bool is_clearly_better(uint64_t residual, uint64_t best_residual) {
    return residual + residual / 32 < best_residual;
}

uint64_t kt_propose(kt_inquiry *inquiry, const uint8_t *image, const char *cause,
                    const char *sentence, ...) {
    kt_judgement *judgement = inquiry->judgement;
    const uint64_t outside = inquiry->trial->outside;
    const fit found = fit_of(inquiry->trial, image);
    if (!accounts_for_error(found, outside)) {
        return found.residual;
    }
    if (found.residual == inquiry->residual && strcmp(cause, judgement->cause) != 0) {
        inquiry->rival = cause;
    }
    if (is_clearly_better(found.residual, inquiry->residual) &&
        !is_refuted(inquiry->trial, image, cause)) {
        inquiry->residual = found.residual;
        inquiry->rival = NULL;
        judgement->cause = cause;
        va_list arguments;
        va_start(arguments, sentence);
        (void)vsnprintf(judgement->sentence, sizeof judgement->sentence, sentence, arguments);
        va_end(arguments);
        kt_give_evidence(judgement,
                         "Given that fault, the reference agrees with %" PRIu64 " of the %" PRIu64
                         " pixels out of range, and would put %" PRIu64 " others out.",
                         found.mended, outside, found.spoiled);
    }
    return found.residual;
}

// These say what is missing from the image, which is so whatever fault removed it.
static bool is_symptom(const char *cause) {
    static const char *const symptoms[] = {"blank",   "no-shadows", "no-texture", "no-lightmap",
                                           "no-msaa", "ssao",       "fxaa"};
    bool found = false;
    for (size_t index = 0; index < sizeof symptoms / sizeof *symptoms; index++) {
        found |= strcmp(cause, symptoms[index]) == 0;
    }
    return found;
}

// A frame that cannot tell two faults apart is no evidence for either.
static void admit_rivals(const kt_inquiry *inquiry) {
    kt_judgement *judgement = inquiry->judgement;
    if (inquiry->rival && !is_symptom(judgement->cause)) {
        kt_give_evidence(judgement, "Among them are %s and %s. Another scene may tell them apart.",
                         judgement->cause, inquiry->rival);
        kt_name_cause(judgement, "unknown", "Several faults would give this same image.");
    }
}

// --- Causes that need no trial -------------------------------------------------------------------

// Whether red, green and blue all err towards `sign`, each by over a quarter of the largest error.
static bool errs_evenly(const double bias[3], double sign) {
    const double red = sign * bias[0], green = sign * bias[1], blue = sign * bias[2];
    const double smallest = fmin(red, fmin(green, blue));
    const double largest = fmax(red, fmax(green, blue));
    return largest > 0 && smallest > largest / 4;
}

static void name_bias(const kt_trial *trial, kt_judgement *judgement) {
    const double *bias = judgement->bias;
    if (errs_evenly(bias, -1)) {
        kt_name_cause(judgement, "too-dark", "The whole image is slightly too dark.");
    } else if (errs_evenly(bias, 1)) {
        kt_name_cause(judgement, "too-bright", "The whole image is slightly too bright.");
    } else {
        kt_name_cause(judgement, "biased", "The whole image is slightly off in some channels.");
    }
    kt_give_evidence(
        judgement,
        "Its mean error is %+.2f %+.2f %+.2f %+.2f levels, more than rounding every step "
        "one way gives under the %s profile.",
        bias[0], bias[1], bias[2], bias[3], kt_profile_name(trial->profile));
}

// The input of such a pass was in range, so the fault lies in the effect itself.
static void blame_effect(const kt_pass *pass, kt_judgement *judgement) {
    static const struct {
        const kt_shader *shader;
        const char *cause, *effect;
    } effects[] = {{&kt_shader_fxaa, "fxaa", "FXAA"},
                   {&kt_shader_ssao, "ssao", "Ambient occlusion"},
                   {&kt_shader_ssao_blur, "ssao", "The blur of ambient occlusion"},
                   {&kt_shader_geometry, "ssao", "The depth or normal for ambient occlusion"},
                   {&kt_shader_esm_blur, "shadow-map", "The blur of a shadow map"},
                   {&kt_shader_vsm_blur, "shadow-map", "The blur of a shadow map"}};
    for (size_t index = 0; pass->draw_count && index < sizeof effects / sizeof *effects; index++) {
        if (pass->draws[0].shader == effects[index].shader) {
            kt_name_cause(judgement, effects[index].cause, "%s is wrong.", effects[index].effect);
            kt_give_evidence(judgement,
                             "Every pass before it is in range, and its own target is not.");
        }
    }
}

static void admit_ignorance(const kt_trial *trial, kt_judgement *judgement) {
    uint64_t darker = 0, excess = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        if (trial->standings[pixel] == KT_OUTSIDE) {
            darker += kt_brightness(trial->actual, pixel) < kt_brightness(trial->reference, pixel);
            excess += (uint64_t)kt_excess(trial, pixel);
        }
    }
    kt_name_cause(judgement, "unknown", "No known cause fits.");
    kt_give_evidence(judgement,
                     "The pixels are out of range by %.1f levels on average: %" PRIu64
                     " too dark, and %" PRIu64 " not.",
                     (double)excess / (double)trial->outside, darker,
                     (uint64_t)trial->outside - darker);
}

// --- The order of the search ---------------------------------------------------------------------

// Goes from the causes that say most to those that say least.
static void search(kt_inquiry *inquiry, const kt_pass *first_pass) {
    kt_judgement *judgement = inquiry->judgement;
    const kt_frame *frame = inquiry->trial->variant.original;
    kt_propose_frame_faults(inquiry);
    kt_propose_shadow_faults(inquiry);
    admit_rivals(inquiry);

    // What happens to the finished image cannot show in an earlier pass.
    const bool starts_early = first_pass && first_pass != &frame->passes[frame->pass_count - 1];
    if (!judgement->cause && starts_early) {
        blame_effect(first_pass, judgement);
        if (judgement->cause) {
            return;
        }
    }
    kt_propose_image_faults(inquiry);
    if (!judgement->cause) {
        kt_propose_undefined(inquiry);
    }
    if (!judgement->cause && first_pass) {
        blame_effect(first_pass, judgement);
    }
    if (!judgement->cause) {
        kt_propose_regions(inquiry);
    }
}

bool kt_diagnose(kt_trial *trial, const kt_pass *first_pass, kt_judgement *judgement) {
    if (judgement->outside == 0) {
        name_bias(trial, judgement);
        return true;
    }
    // Too few pixels fit some fault by chance.
    enum { FEWEST_TO_EXPLAIN = 4 };
    kt_inquiry inquiry = {.trial = trial, .judgement = judgement, .residual = UINT64_MAX};
    if (judgement->outside >= FEWEST_TO_EXPLAIN) {
        search(&inquiry, first_pass);
    }
    if (!judgement->cause) {
        admit_ignorance(trial, judgement);
    }
    return !inquiry.failed;
}
