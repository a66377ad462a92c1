// Finds the hazards in a pass's GLSL. One rehearsal marks the pixels of up to 64 causes, and a
// trace of each cause's first pixel tells the rest.
#include "hazards.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CAUSES = 1024, CAUSES_A_ROUND = 64 };

// One hazard on one line, whichever draws run it.
typedef struct cause {
    const kt_glsl_ir *ir;
    uint32_t line;
    kt_glsl_hazard hazard;
    uint32_t draw, vertex, vertex_count; // the first that was seen; of vertices, the lowest
    kt_step step;
} cause;

typedef struct inquiry {
    kt_stakeout stakeout;
    const kt_pass *pass;
    const kt_scene *scene;
    kt_audit *audit;
    pthread_mutex_t lock; // for writing to causes
    atomic_uint count;
    uint32_t first;    // of this round
    uint64_t *marks;   // for each pixel, a bit for each cause of the round
    uint16_t *counted; // and one for each kt_hazard that a finding has counted it for
    cause causes[MOST_CAUSES];
} inquiry;

static bool is_cause(const cause *known, const kt_glsl_ir *ir, uint32_t line, uint32_t hazard) {
    return known->line == line && known->hazard == hazard && known->ir == ir;
}

static uint32_t find_cause(inquiry *self, const kt_glsl_moment *moment) {
    uint32_t index = 0;
    for (const uint32_t count = atomic_load(&self->count); index < count; index++) {
        if (is_cause(&self->causes[index], moment->ir, moment->op->line, moment->hazard)) {
            return index;
        }
    }
    pthread_mutex_lock(&self->lock);
    while (index < self->count &&
           !is_cause(&self->causes[index], moment->ir, moment->op->line, moment->hazard)) {
        index++;
    }
    if (index == self->count && index < MOST_CAUSES) {
        self->causes[index] =
            (cause){moment->ir, moment->op->line, moment->hazard,
                    (uint32_t)(moment->draw - self->stakeout.draws),
                    .step = kt_glsl_step_of(moment, (uint32_t)__builtin_ctz(moment->active))};
        self->count++;
    }
    pthread_mutex_unlock(&self->lock);
    return index;
}

// Lanes past the last vertex repeat it.
static void count_vertices(inquiry *self, cause *own, const kt_glsl_moment *moment,
                           uint32_t lanes) {
    const uint32_t draw = (uint32_t)(moment->draw - self->stakeout.draws);
    pthread_mutex_lock(&self->lock);
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(lanes),
                       vertex = (uint32_t)moment->vertices[lane];
        if (lane > 0 && moment->vertices[lane - 1] == moment->vertices[lane]) {
            continue;
        }
        if (!own->vertex_count++ || draw < own->draw ||
            (draw == own->draw && vertex < own->vertex)) {
            own->draw = draw;
            own->vertex = vertex;
            own->step = kt_glsl_step_of(moment, lane);
        }
    }
    pthread_mutex_unlock(&self->lock);
}

static void end_block(const inquiry *self, const kt_glsl_moment *moment) {
    const bool hides = kt_draw_hides(moment->draw, self->pass) && self->pass->samples <= 1;
    uint64_t marks[KT_GLSL_MAX_LANES] = {0};
    for (uint32_t index = 0; index < CAUSES_A_ROUND; index++) {
        for (uint32_t lanes = moment->notes[index]; lanes; lanes &= lanes - 1) {
            marks[__builtin_ctz(lanes)] |= (uint64_t)1 << index;
        }
    }
    for (uint32_t lanes = moment->active; lanes; lanes &= lanes - 1) {
        const uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        uint64_t *own = &self->marks[kt_stakeout_place(&self->stakeout, moment, lane)];
        *own = (hides ? 0 : *own) | marks[lane];
    }
}

// The notes hold the lanes of each cause.
static void watch(void *user, const kt_glsl_moment *moment) {
    inquiry *self = ((kt_stakeout *)user)->user;
    if (!moment->op) {
        if (!moment->vertices) {
            end_block(self, moment);
        }
        return;
    }
    const bool is_wanted = self->audit->hazards >> kt_hazard_of(moment->hazard) & 1;
    const uint32_t index = is_wanted ? find_cause(self, moment) : MOST_CAUSES;
    if (index < MOST_CAUSES && index - self->first < CAUSES_A_ROUND) {
        uint32_t *lanes = &moment->notes[index - self->first];
        if (moment->vertices && moment->active & ~*lanes) {
            count_vertices(self, &self->causes[index], moment, moment->active & ~*lanes);
        }
        *lanes |= moment->active;
    }
}

static void cover(const kt_stakeout *stakeout, size_t place) {
    ((inquiry *)stakeout->user)->marks[place] = 0;
}

// --- From causes to findings ---------------------------------------------------------------------

static void count_pixels(const inquiry *self, uint32_t bit, kt_finding *out) {
    const kt_rect area = self->stakeout.area;
    for (size_t place = (size_t)area.width * (size_t)area.height; place-- > 0;) {
        if (self->marks[place] >> bit & 1) {
            out->count++;
            out->shared += self->counted[place] >> out->hazard & 1U;
            self->counted[place] |= (uint16_t)(1U << out->hazard);
            out->x = (int32_t)(place % (size_t)area.width);
            out->y = (int32_t)(place / (size_t)area.width);
        }
    }
}

static const kt_step *step_with(const cause *own, const kt_journey *journey) {
    for (uint32_t at = 0; journey->ir == own->ir && at < journey->count; at++) {
        if (is_cause(own, journey->ir, kt_op_at(journey, at)->line,
                     journey->steps[at].origin.hazard)) {
            return &journey->steps[at];
        }
    }
    return NULL;
}

static bool trace_cause(const inquiry *self, cause *own, kt_finding *out, kt_error *error) {
    kt_history *history = kt_trace_pixel(self->stakeout.tracer, out->pass, out->x, out->y, error);
    for (uint32_t index = history ? history->fragment_count : 0; index-- > 0;) {
        const kt_fragment *fragment = &history->fragments[index];
        const kt_journey journey =
            kt_journey_of(&self->pass->draws[fragment->draw], fragment, NULL);
        const kt_step *step = fragment->visible ? step_with(own, &journey) : NULL;
        if (step) {
            own->step = *step;
            own->draw = fragment->draw;
            out->primitive = fragment->primitive;
        }
    }
    const bool traced = history != NULL;
    kt_history_free(history);
    return traced;
}

static void quote_line(const cause *own, const kt_draw *draw, kt_finding *out) {
    const char *text =
        own->line ? kt_source_of(draw, own->ir->stage, own->line >> KT_GLSL_LINE_BITS) : NULL;
    for (int line = 1; text && *text && line < out->line; line++) {
        text += kt_line_bytes(text);
    }
    if (text) {
        text += strspn(text, " \t");
        const size_t length = strcspn(text, "\r\n"), room = sizeof out->source - 4;
        (void)snprintf(out->source, sizeof out->source, "%.*s%s",
                       (int)(length < room ? length : room), text, length > room ? "..." : "");
    }
}

static bool add_cause(inquiry *self, uint32_t bit, kt_error *error) {
    cause *own = &self->causes[self->first + bit];
    kt_finding out = {.hazard = kt_hazard_of(own->hazard),
                      .pass = self->stakeout.pass,
                      .stage = own->vertex_count ? "vertex" : "pixel",
                      .vertices = own->vertex_count};
    count_pixels(self, bit, &out);
    if (!out.count && !out.vertices) {
        return true;
    }
    if (out.count && !trace_cause(self, own, &out, error)) {
        return false;
    }
    const kt_draw *draw = &self->pass->draws[own->draw];
    out.draw = own->draw;
    out.order = own->step.origin.operation;
    out.file = own->step.file;
    out.line = own->step.line;
    out.components = own->hazard >= KT_GLSL_NOT_FINITE || own->hazard == KT_GLSL_NEGATIVE_BASE ||
                             own->hazard == KT_GLSL_REVERSED_EDGES
                         ? own->step.components
                         : 0;
    memcpy(out.value, own->step.value, sizeof out.value);
    kt_describe_hazard(own->ir, &own->step, out.message);
    quote_line(own, draw, &out);
    if (out.vertices) {
        (void)snprintf(out.label, sizeof out.label, "draw %u \"%.60s\" vertex %u", own->draw,
                       draw->name ? draw->name : "", own->vertex);
    } else {
        const kt_fragment fragment = {
            .pass = out.pass, .draw = out.draw, .primitive = out.primitive};
        kt_primitive_label(self->audit->frame, self->scene, &fragment, out.label);
    }
    return kt_audit_add(self->audit, &out) || KT_FAIL(error, "out of memory");
}

bool kt_audit_programs(kt_tracer *tracer, const kt_scene *scene, uint32_t pass, kt_audit *audit,
                       kt_error *error) {
    const kt_rect area = kt_tracer_area(tracer, pass);
    const size_t pixels = (size_t)area.width * (size_t)area.height;
    inquiry *self = calloc(1, sizeof *self);
    if (!self) {
        return KT_FAIL(error, "out of memory");
    }
    self->stakeout = (kt_stakeout){tracer, pass, KT_GLSL_HAZARDS, watch, cover, .user = self};
    self->pass = &audit->frame->passes[pass];
    self->scene = scene;
    self->audit = audit;
    self->marks = malloc(pixels * sizeof *self->marks);
    self->counted = calloc(pixels, sizeof *self->counted);
    pthread_mutex_init(&self->lock, NULL);
    bool done = (self->marks && self->counted) || KT_FAIL(error, "out of memory");
    for (; done && (self->first == 0 || self->first < self->count); self->first += CAUSES_A_ROUND) {
        memset(self->marks, 0, pixels * sizeof *self->marks);
        done = kt_stakeout_run(&self->stakeout, error);
        for (uint32_t bit = 0; done && bit < CAUSES_A_ROUND && self->first + bit < self->count;
             bit++) {
            done = add_cause(self, bit, error);
        }
    }
    pthread_mutex_destroy(&self->lock);
    free(self->marks);
    free(self->counted);
    free(self);
    return done;
}
