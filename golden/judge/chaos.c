// Finds the line of GLSL that makes an image chaotic. A few pixels are shaded twice, exactly and
// with legal errors. Where the error has grown to a good part of a period of fract() or sin(), the
// second run gets the exact result back. If that heals the pixel, a hash on that line was to blame.
#include "inquiry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES = 12,
    MOST_LOGGED = 1 << 20,
    RUN = KT_LIMIT_RUNS,
    MOVED_LEVELS = 6, // that this run must move a pixel by
    HEALED_LEVELS = 2
};
static const float LARGE_ERROR = 0.0625f,
                   LARGE_HALF_ERROR = 0.5f; // of a period, or of a small number

typedef struct entry {
    const kt_glsl_op *op;
    float input, result;
} entry;

typedef struct hearing {
    entry *log;
    uint32_t count, next;
    bool replays;
    float share;                 // of a period, that makes a hash
    kt_glsl_place hash, parting; // the first of each; their files are NULL until then
} hearing;

static float number_at(const kt_glsl_moment *moment, kt_glsl_ref ref, uint32_t lane) {
    return kt_glsl_as_float(KT_UNIFORM_FLOAT, kt_glsl_value(moment, ref)[lane]);
}

// Infinite for an operation that does not repeat.
static float period_of(kt_glsl_code code) {
    return code == KT_GLSL_FRACT || code == KT_GLSL_FLOOR ? 1
           : code == KT_GLSL_SIN || code == KT_GLSL_COS   ? 6.2831853f
                                                          : INFINITY;
}

static bool has_parted(float exact, float other) {
    return !isfinite(exact) != !isfinite(other) ||
           (fabsf(exact) < 16 && fabsf(other - exact) > LARGE_ERROR * fmaxf(1, fabsf(exact)));
}

static void watch(void *user, const kt_glsl_moment *moment) {
    hearing *self = user;
    const kt_glsl_op *op = moment->op;
    if (!op || moment->vertices || !moment->active || op->code > KT_GLSL_EQUAL) {
        return;
    }
    const uint32_t lane = (uint32_t)__builtin_ctz(moment->active);
    const kt_glsl_ref ref = (kt_glsl_ref)(op - moment->ir->ops);
    const entry now = {op, number_at(moment, kt_glsl_operands(moment->ir, op)[0], lane),
                       op->code >= KT_GLSL_LESS ? (float)(kt_glsl_value(moment, ref)[lane] != 0)
                                                : number_at(moment, ref, lane)};
    if (!self->replays) {
        self->log[self->count] = now;
        self->count += self->count < MOST_LOGGED;
        return;
    }
    // Once the runs take different ways, there is nothing more to compare.
    if (self->next >= self->count || self->log[self->next].op != op) {
        self->next = self->count;
        return;
    }
    const entry *exact = &self->log[self->next++];
    if (fabsf(now.input - exact->input) > self->share * period_of(op->code) &&
        !self->parting.file) {
        self->hash = self->hash.file ? self->hash : kt_glsl_place_of(moment->ir, op->line);
        // mod() goes on with the input, so that is mended as well.
        memcpy(&kt_glsl_value(moment, kt_glsl_operands(moment->ir, op)[0])[lane], &exact->input,
               sizeof(float));
        memcpy(&kt_glsl_value(moment, ref)[lane], &exact->result, sizeof(float));
    } else if (!self->parting.file && has_parted(exact->result, now.result)) {
        self->parting = kt_glsl_place_of(moment->ir, op->line);
    }
}

bool kt_watch_pixel(kt_trial *trial, kt_glsl_interest interest, kt_glsl_watcher *watcher,
                    void *user, size_t pixel, uint8_t *image) {
    kt_variant *variant = &trial->variant;
    kt_glsl_watch **watches = calloc(variant->draw_count + 1, sizeof(kt_glsl_watch *));
    bool done = watches || KT_FAIL(trial->error, "out of memory");
    for (uint32_t index = 0; done && index < variant->frame.pass_count; index++) {
        const kt_pass *pass = &variant->passes[index];
        const int32_t x = (int32_t)(pixel % trial->width), row = (int32_t)(pixel / trial->width);
        const int32_t y = pass->convention == KT_OPENGL ? (int32_t)trial->height - 1 - row : row;
        kt_draw *draws = kt_variant_draws(variant, index);
        for (kt_draw *draw = draws;
             done && kt_has_output_size(variant->original, pass) && draw < draws + pass->draw_count;
             draw++) {
            const kt_rect old = draw->scissor;
            const bool is_inside = !draw->scissor_test || (x >= old.x && x - old.x < old.width &&
                                                           y >= old.y && y - old.y < old.height);
            draw->scissor_test = true;
            draw->scissor = (kt_rect){x, y, is_inside, is_inside};
            const kt_glsl_program *program = kt_glsl_program_of(draw->shader);
            kt_glsl_watch **own = &watches[draw - variant->draws];
            done = !program ||
                   (*own = kt_glsl_watch_create(program, interest, watcher, user, trial->error));
            draw->shader = *own ? kt_glsl_watch_shader(*own) : draw->shader;
        }
    }
    done = done && kt_trial_render(trial, image);
    kt_variant_reset(variant);
    for (size_t index = 0; watches && index < variant->draw_count; index++) {
        kt_glsl_watch_destroy(watches[index]);
    }
    free(watches);
    return done;
}

// The commonest place. Returns how many have a place at all.
static uint32_t elect(const kt_glsl_place *votes, kt_glsl_place *winner) {
    uint32_t cast = 0, most = 0;
    for (const kt_glsl_place *own = votes; own < votes + SAMPLES; own++) {
        uint32_t count = 0;
        for (const kt_glsl_place *other = votes; own->file && other < votes + SAMPLES; other++) {
            count += other->file == own->file && other->line == own->line;
        }
        cast += own->file != NULL;
        *winner = count > most ? *own : *winner;
        most = count > most ? count : most;
    }
    return cast;
}

static bool take_votes(kt_trial *trial, const uint8_t *mask, uint64_t count, kt_glsl_place *hashes,
                       kt_glsl_place *partings) {
    entry *log = malloc((MOST_LOGGED + 1) * sizeof *log);
    uint8_t *exact = trial->spare[2], *healed = trial->spare[3];
    bool done = log || KT_FAIL(trial->error, "out of memory");
    uint64_t passed = 0;
    for (size_t pixel = 0, sample = 0; done && pixel < trial->pixels && sample < SAMPLES; pixel++) {
        if (!mask[pixel] || passed++ < (2 * sample + 1) * count / SAMPLES / 2) {
            continue;
        }
        hearing self = {log, .share = trial->variant.half_floats ? LARGE_HALF_ERROR : LARGE_ERROR};
        kt_variant_reset(&trial->variant);
        done = kt_watch_pixel(trial, KT_GLSL_EVERY_STEP, watch, &self, pixel, exact);
        self.replays = true;
        kt_set_run(&trial->variant, trial->profile, RUN);
        done = done && kt_watch_pixel(trial, KT_GLSL_EVERY_STEP, watch, &self, pixel, healed);
        const int gap = kt_gap(trial, exact, healed, pixel);
        const bool is_healed = gap <= HEALED_LEVELS ||
                               3 * gap <= kt_gap(trial, trial->reference, trial->runs[RUN], pixel);
        hashes[sample] = is_healed ? self.hash : (kt_glsl_place){0};
        partings[sample++] = self.hash.file ? self.hash : self.parting;
    }
    free(log);
    return done;
}

static bool has_glsl(const kt_variant *variant, bool mediump) {
    const kt_glsl_ir *last = NULL;
    for (size_t index = 0; index < variant->draw_count; index++) {
        const kt_glsl_program *program = kt_glsl_program_of(variant->draws[index].shader);
        const kt_glsl_ir *ir = program ? kt_glsl_ir_of(program, KT_GLSL_FRAGMENT) : last;
        for (uint32_t at = 0; ir != last && at < ir->op_count; at++) {
            if (!mediump || (ir->ops[at].relaxed && ir->ops[at].code <= KT_GLSL_LOG2)) {
                return true;
            }
        }
        last = ir;
    }
    return false;
}

bool kt_uses_glsl(const kt_variant *variant) {
    return has_glsl(variant, false);
}

bool kt_uses_mediump(const kt_variant *variant) {
    return has_glsl(variant, true);
}

bool kt_name_chaotic_line(kt_trial *trial, const uint8_t *mask, uint64_t count,
                          kt_judgement *judgement) {
    kt_glsl_place hashes[SAMPLES] = {{0}}, partings[SAMPLES] = {{0}}, place = {0};
    if (!kt_uses_glsl(&trial->variant)) {
        return true;
    }
    if (!take_votes(trial, mask, count, hashes, partings)) {
        return false;
    }
    if (2 * elect(partings, &place) >= SAMPLES) {
        kt_name_cause(
            judgement, "chaotic",
            "%.120s:%d is chaotic: the least legal error in it changes the colours completely.",
            kt_base_name(place.file), place.line);
        kt_give_evidence(
            judgement, "%s",
            trial->variant.half_floats
                ? "The GPU takes mediump as a half float, which is too small or too coarse here. "
                  "Use highp."
                : "Look for a hash of floats, or a loop that feeds on its own rounding.");
    }
    return true;
}

bool kt_find_chaos(kt_trial *trial, bool fails, kt_judgement *judgement) {
    if (!kt_uses_glsl(&trial->variant)) {
        return true;
    }
    uint8_t *mask = trial->spare[1];
    uint64_t count = 0;
    for (size_t pixel = 0; pixel < trial->pixels; pixel++) {
        mask[pixel] = trial->standings[pixel] != KT_IGNORED &&
                      kt_gap(trial, trial->reference, trial->runs[RUN], pixel) > MOVED_LEVELS;
        count += mask[pixel];
    }
    kt_glsl_place hashes[SAMPLES] = {{0}}, partings[SAMPLES] = {{0}}, place = {0};
    if (count < SAMPLES || !take_votes(trial, mask, count, hashes, partings)) {
        return count < SAMPLES;
    }
    // A few chaotic pixels matter only if they could be all that is wrong.
    const uint64_t chaotic = count * elect(hashes, &place) / SAMPLES;
    if (1000 * chaotic >= judgement->judged ||
        (fails && chaotic && trial->outside <= 2 * chaotic)) {
        kt_name_cause(judgement, "chaotic",
                      "%.120s:%d is chaotic: it magnifies rounding as a hash does, so every GPU "
                      "gives other numbers.",
                      kt_base_name(place.file), place.line);
        kt_give_evidence(judgement, "Hash integers instead, or read the noise from a texture.");
    } else if (fails && (4 * count >= judgement->judged || trial->variant.half_floats) &&
               4 * trial->outside <= count) {
        judgement->cause = NULL;
        if (!kt_name_chaotic_line(trial, mask, count, judgement)) {
            return false;
        }
        count = judgement->cause ? count : 0;
    } else {
        count = 0;
    }
    judgement->unjudged = count;
    for (size_t pixel = 0; count && pixel < trial->pixels; pixel++) {
        trial->standings[pixel] = mask[pixel] ? KT_OUTSIDE : KT_INSIDE;
    }
    return true;
}
