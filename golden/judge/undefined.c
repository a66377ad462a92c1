// Finds a line of GLSL whose result is undefined at the pixels out of range, and seldom elsewhere.
#include "inquiry.h"

enum { SAMPLES = 12, MOST_SUSPECTS = 64 };

// NULL for one that the runs allow for.
static const char *const deeds[KT_GLSL_HALF_OVERFLOW + 1] = {
    [KT_GLSL_INDEX_OUT_OF_RANGE] = "an index is out of range",
    [KT_GLSL_NEGATIVE_BASE] = "pow() has a negative base",
    [KT_GLSL_REVERSED_EDGES] = "edges or bounds are reversed",
    [KT_GLSL_BRANCHED_DERIVATIVE] = "only part of a quad takes a derivative",
    [KT_GLSL_UNSET_READ] = "a value is used before it is set",
    [KT_GLSL_NOT_FINITE] = "a NaN or an infinity is born"};

typedef struct suspect {
    kt_glsl_place place;
    kt_glsl_hazard hazard;
    uint32_t samples[2]; // that met it, as bits, by their kt_standing
} suspect;

typedef struct lineup {
    suspect suspects[MOST_SUSPECTS];
    uint32_t count;
    kt_standing standing; // of the pixel that is being drawn
    uint32_t sample;
} lineup;

static void watch(void *user, const kt_glsl_moment *moment) {
    lineup *self = user;
    if (!moment->op || moment->vertices || !moment->active || !deeds[moment->hazard]) {
        return;
    }
    const kt_glsl_place place = kt_glsl_place_of(moment->ir, moment->op->line);
    suspect *own = self->suspects, *end = own + self->count;
    while (own < end && (own->place.file != place.file || own->place.line != place.line ||
                         own->hazard != moment->hazard)) {
        own++;
    }
    if (own == end) {
        if (self->count == MOST_SUSPECTS) {
            return;
        }
        self->suspects[self->count++] = (suspect){place, moment->hazard, {0}};
    }
    own->samples[self->standing] |= 1U << self->sample;
}

// Draws pixels of that standing, evenly spread. Leaves their number in `sample`.
static bool take_samples(kt_trial *trial, lineup *self, kt_standing standing, uint64_t count) {
    self->standing = standing;
    self->sample = 0;
    uint64_t passed = 0;
    for (size_t pixel = 0; pixel < trial->pixels && self->sample < SAMPLES; pixel++) {
        if (trial->standings[pixel] == standing &&
            passed++ >= (2 * self->sample + 1) * count / SAMPLES / 2) {
            if (!kt_watch_pixel(trial, KT_GLSL_HAZARDS, watch, self, pixel, trial->spare[0])) {
                return false;
            }
            self->sample++;
        }
    }
    return true;
}

static int times_met(const suspect *own, kt_standing standing) {
    return __builtin_popcount(own->samples[standing]);
}

void kt_propose_undefined(kt_inquiry *inquiry) {
    kt_trial *trial = inquiry->trial;
    kt_judgement *judgement = inquiry->judgement;
    lineup self = {0};
    if (inquiry->failed || !kt_uses_glsl(&trial->variant)) {
        return;
    }
    inquiry->failed = !take_samples(trial, &self, KT_OUTSIDE, trial->outside);
    const int outside = (int)self.sample;
    inquiry->failed = inquiry->failed ||
                      (self.count > 0 &&
                       !take_samples(trial, &self, KT_INSIDE, judgement->judged - trial->outside));
    const int inside = (int)self.sample;
    int best_lead = 0;
    for (const suspect *own = self.suspects; own < self.suspects + self.count; own++) {
        const int out = times_met(own, KT_OUTSIDE), in = times_met(own, KT_INSIDE);
        if (6 * out >= 5 * outside && 3 * in <= 2 * inside && out - in > best_lead) {
            best_lead = out - in;
            kt_name_cause(judgement, "undefined",
                          "At %.120s:%d, %s. Correct GPUs may differ on that.",
                          kt_base_name(own->place.file), own->place.line, deeds[own->hazard]);
            kt_give_evidence(judgement,
                             "It happens at %d of %d sampled pixels out of range, and at %d of %d "
                             "in range. \"karat check\" lists such lines.",
                             out, outside, in, inside);
        }
    }
}
