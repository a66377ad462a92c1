// Surveys each pass for hazards, forgets those that get hidden, and groups the rest by cause.
#include "hazards.h"
#include "ties.h"

#include <stdlib.h>
#include <string.h>

// One cause, as one thread knows it.
typedef struct cause {
    kt_hazard hazard;
    uint32_t draw, rival;
    kt_evidence evidence;
} cause;

typedef struct event {
    uint32_t cause, place, primitive, rival_primitive;
    float value[4];
} event;

typedef struct diary {
    cause *causes;
    event *events;
    uint32_t cause_count, event_count, cause_room, event_room;
    bool out_of_memory;
} diary;

typedef struct pixel_state {
    kt_depth_owner owner;
    uint32_t first_shown; // in its thread's events; those before it are hidden
    uint8_t hazards;      // a bit for each that it shows
} pixel_state;

typedef struct survey {
    const kt_frame *frame;
    const kt_scene *scene;
    uint32_t hazards, pass;
    kt_rect area;
    pixel_state *pixels;
    diary diaries[KT_MAX_THREADS];
    kt_audit *audit;
    const bool *in_c; // for each draw
} survey;

const char *kt_hazard_name(kt_hazard hazard) {
    static const char *const names[KT_HAZARD_COUNT] = {
        "nan",           "depth-tie", "shadow-edge", "pow",     "derivative", "lanes",
        "uninitialised", "index",     "edges",       "mediump", "gl"};
    return hazard < KT_HAZARD_COUNT ? names[hazard] : "unknown";
}

static bool same_cause(const cause *a, const cause *b) {
    return a->hazard == b->hazard && a->draw == b->draw && a->rival == b->rival &&
           a->evidence.line == b->evidence.line &&
           strcmp(a->evidence.stage, b->evidence.stage) == 0 &&
           strcmp(a->evidence.named.name, b->evidence.named.name) == 0;
}

static void note(diary *own, pixel_state *pixel, const cause *found, event happened) {
    if (pixel->hazards >> found->hazard & 1) {
        return;
    }
    pixel->hazards |= (uint8_t)(1U << found->hazard);
    uint32_t index = own->cause_count;
    while (index > 0 && !same_cause(&own->causes[index - 1], found)) {
        index--;
    }
    cause *causes =
        kt_room_for_one(own->causes, own->cause_count, &own->cause_room, sizeof *causes);
    own->causes = causes ? causes : own->causes;
    event *events =
        kt_room_for_one(own->events, own->event_count, &own->event_room, sizeof *events);
    own->events = events ? events : own->events;
    if (!causes || !events) {
        own->out_of_memory = true;
        return;
    }
    if (index == 0) {
        causes[own->cause_count] = *found;
        index = ++own->cause_count;
    }
    happened.cause = index - 1;
    memcpy(happened.value, found->evidence.named.value, sizeof happened.value);
    events[own->event_count++] = happened;
}

static void look_for_tie(const survey *self, diary *own, const kt_fragment *fragment,
                         uint32_t place) {
    const kt_pass *pass = &self->frame->passes[self->pass];
    const kt_traced_sample *sample = &fragment->samples[0];
    if (sample->fate < KT_FATE_FAILED_DEPTH) {
        return;
    }
    pixel_state *pixel = &self->pixels[place];
    const kt_depth_owner owner = kt_depth_owner_of(pass, self->area, fragment);
    const kt_depth_state *state = &owner.draw->depth;
    if (pixel->owner.draw && state->test != KT_ALWAYS && state->test != KT_NEVER &&
        kt_depths_tie(&owner, &pixel->owner, sample)) {
        const cause tie = {
            KT_HAZARD_DEPTH_TIE,
            fragment->draw,
            (uint32_t)(pixel->owner.draw - pass->draws),
            {"depth test", {"", "depths", 2, {sample->depth, sample->stored_depth}}, NULL, 0}};
        note(own, pixel, &tie, (event){0, place, fragment->primitive, pixel->owner.primitive, {0}});
    }
    if (sample->fate == KT_FATE_KEPT && state->write) {
        pixel->owner = owner;
    }
}

static void visit(void *user, const kt_fragment *fragment, uint32_t thread) {
    survey *self = user;
    diary *own = &self->diaries[thread];
    const kt_pass *pass = &self->frame->passes[self->pass];
    const kt_draw *draw = &pass->draws[fragment->draw];
    const uint32_t place = (uint32_t)(fragment->y * self->area.width + fragment->x);
    pixel_state *pixel = &self->pixels[place];
    bool hides = kt_draw_hides(draw, pass);
    for (uint32_t sample = 0; sample == 0 || sample < pass->samples; sample++) {
        hides &= fragment->samples[sample].fate == KT_FATE_KEPT;
    }
    if (hides) {
        pixel->first_shown = own->event_count;
        pixel->hazards = 0;
    }
    // In a pass without colour, either side of a tie leaves the same depth.
    if (self->hazards >> KT_HAZARD_DEPTH_TIE & 1 && !pass->depth_only) {
        look_for_tie(self, own, fragment, place);
    }
    const bool is_searched = fragment->fate == KT_FATE_KEPT && self->in_c[fragment->draw];
    for (int hazard = 0; is_searched && hazard < KT_HAZARD_LANES; hazard++) {
        cause found = {.hazard = (kt_hazard)hazard, .draw = fragment->draw};
        if (self->hazards >> hazard & 1 &&
            kt_fragment_hazard(found.hazard, draw, fragment, &found.evidence)) {
            note(own, pixel, &found, (event){0, place, fragment->primitive, 0, {0}});
        }
    }
}

// --- From events to findings ---------------------------------------------------------------------

typedef struct tally {
    const cause *cause;
    const event *first; // NULL for a fault in a draw's data
    uint32_t count;
} tally;

static void label(const survey *self, uint32_t draw, uint32_t primitive, char out[256]) {
    const kt_draw *own = &self->frame->passes[self->pass].draws[draw];
    const kt_fragment fragment = {.pass = self->pass,
                                  .draw = draw,
                                  .primitive = primitive,
                                  .vertex_count = 3 - (uint32_t)kt_draw_topology(own)};
    kt_primitive_label(self->frame, self->scene, &fragment, out);
}

bool kt_audit_add(kt_audit *audit, const kt_finding *finding) {
    // The room is the count, rounded up to a power of two.
    if ((audit->count & (audit->count - 1)) == 0) {
        kt_finding *findings =
            realloc(audit->findings, (audit->count ? 2 * audit->count : 1) * sizeof *findings);
        if (!findings) {
            return false;
        }
        audit->findings = findings;
    }
    audit->findings[audit->count++] = *finding;
    return true;
}

static bool add_finding(survey *self, const cause *found, const event *first, uint32_t count) {
    const kt_evidence *evidence = &found->evidence;
    kt_finding out = {.hazard = found->hazard,
                      .pass = self->pass,
                      .draw = found->draw,
                      .primitive = first->primitive,
                      .count = count,
                      .x = (int32_t)first->place % self->area.width,
                      .y = (int32_t)first->place / self->area.width,
                      .stage = evidence->stage,
                      .file = evidence->file,
                      .line = evidence->line,
                      .components = evidence->named.components};
    (void)snprintf(out.name, sizeof out.name, "%s%s", evidence->named.prefix, evidence->named.name);
    memcpy(out.value, count ? first->value : evidence->named.value, sizeof out.value);
    label(self, found->draw, first->primitive, out.label);
    if (found->hazard == KT_HAZARD_DEPTH_TIE) {
        label(self, found->rival, first->rival_primitive, out.other_label);
    }
    return kt_audit_add(self->audit, &out);
}

// `tallies` has room for every thread's causes. Returns how many it holds now.
static uint32_t add_diary(const survey *self, const diary *own, tally *tallies, uint32_t count) {
    tally *last = NULL;
    for (uint32_t index = 0, last_cause = 0; index < own->event_count; index++) {
        const event *happened = &own->events[index];
        if (index < self->pixels[happened->place].first_shown) {
            continue;
        }
        if (!last || happened->cause != last_cause) {
            const cause *found = &own->causes[last_cause = happened->cause];
            for (last = tallies; last < tallies + count && !same_cause(last->cause, found);) {
                last++;
            }
            if (last == tallies + count) {
                tallies[count++] = (tally){found, happened, 0};
            }
        }
        last->count++;
        last->first = happened->place < last->first->place ? happened : last->first;
    }
    return count;
}

static bool add_diaries(survey *self) {
    size_t room = 1;
    bool done = true;
    for (int thread = 0; thread < KT_MAX_THREADS; thread++) {
        room += self->diaries[thread].cause_count;
        done &= !self->diaries[thread].out_of_memory;
    }
    tally *tallies = done ? malloc(room * sizeof *tallies) : NULL;
    uint32_t count = 0;
    for (int thread = 0; tallies && thread < KT_MAX_THREADS; thread++) {
        count = add_diary(self, &self->diaries[thread], tallies, count);
    }
    done = tallies != NULL;
    for (uint32_t index = 0; done && index < count; index++) {
        done = add_finding(self, tallies[index].cause, tallies[index].first, tallies[index].count);
    }
    free(tallies);
    return done;
}

static bool audit_data(survey *self) {
    const kt_pass *pass = &self->frame->passes[self->pass];
    for (uint32_t draw = 0; self->hazards >> KT_HAZARD_NAN & 1 && draw < pass->draw_count; draw++) {
        cause found = {.hazard = KT_HAZARD_NAN, .draw = draw};
        event where = {0};
        if (kt_draw_hazard(&pass->draws[draw], &where.primitive, &found.evidence) &&
            !add_finding(self, &found, &where, 0)) {
            return false;
        }
    }
    return true;
}

static bool probe_pass(survey *self, kt_tracer *tracer, const bool *suspects, kt_error *error) {
    self->pixels =
        calloc((size_t)self->area.width * (size_t)self->area.height, sizeof *self->pixels);
    const bool done =
        (self->pixels || KT_FAIL(error, "out of memory")) &&
        kt_trace_chosen(tracer, self->pass, self->in_c, suspects, visit, self, error) &&
        (add_diaries(self) || KT_FAIL(error, "out of memory"));
    for (diary *own = self->diaries; own < self->diaries + KT_MAX_THREADS; own++) {
        free(own->causes);
        free(own->events);
        *own = (diary){0};
    }
    free(self->pixels);
    return done;
}

// A probe is slow, so it shades only the pixels that a quick look suspects.
static bool audit_fragments(survey *self, kt_tracer *tracer, kt_error *error) {
    const kt_pass *pass = &self->frame->passes[self->pass];
    bool shades = !pass->depth_only, may_tie = false;
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        const kt_draw *draw = &pass->draws[index];
        shades |= draw->shader && draw->shader->discards;
        may_tie |=
            draw->depth.write && !pass->depth_only && self->hazards >> KT_HAZARD_DEPTH_TIE & 1;
    }
    if (!shades) {
        return true;
    }
    const size_t count = (size_t)self->area.width * (size_t)self->area.height;
    bool *in_c = kt_draws_in_c(pass), *suspects = calloc(count, sizeof *suspects);
    self->in_c = in_c;
    const bool done =
        ((in_c && suspects) || KT_FAIL(error, "out of memory")) &&
        kt_screen_pass(tracer, self->pass, in_c, suspects, error) &&
        ((!may_tie && !memchr(suspects, true, count)) || probe_pass(self, tracer, suspects, error));
    free(in_c);
    free(suspects);
    return done;
}

// Those that the frame's kinds of shader cannot have.
static uint32_t absent_hazards(const kt_frame *frame) {
    uint32_t only_in_c = 1U << KT_HAZARD_SHADOW_EDGE | 1U << KT_HAZARD_LANES;
    uint32_t only_in_glsl = UINT32_MAX << KT_HAZARD_UNINITIALISED;
    for (const kt_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        for (uint32_t index = 0; index < pass->draw_count; index++) {
            const kt_draw *draw = &pass->draws[index];
            *(kt_glsl_program_of(draw->shader) ? &only_in_glsl : &only_in_c) = 0;
        }
    }
    const uint32_t absent = only_in_glsl ? only_in_glsl : only_in_c, gl = 1U << KT_HAZARD_GL;
    return kt_frame_is_capture(frame) ? absent & ~gl : absent | gl;
}

// No two findings of a hazard share a pixel and an order, so this is a total order.
static int by_origin(const void *left, const void *right) {
    const kt_finding *a = left, *b = right;
    const int64_t differences[] = {(int64_t)a->hazard - b->hazard,
                                   (int64_t)a->pass - b->pass,
                                   (int64_t)a->draw - b->draw,
                                   (a->count > 0) - (b->count > 0),
                                   (int64_t)a->order - b->order,
                                   (int64_t)a->y - b->y,
                                   (int64_t)a->x - b->x};
    for (size_t index = 0; index < sizeof differences / sizeof *differences; index++) {
        if (differences[index]) {
            return differences[index] < 0 ? -1 : 1;
        }
    }
    return 0;
}

bool kt_audit_frame(kt_tracer *tracer, const kt_scene *scene, uint32_t hazards, kt_audit *audit,
                    kt_error *error) {
    KT_STANDARD_MODE;
    hazards &= ~(1U << KT_HAZARD_LANES | absent_hazards(kt_tracer_frame(tracer)));
    *audit = (kt_audit){.frame = kt_tracer_frame(tracer), .hazards = hazards};
    survey self = {.frame = audit->frame, .scene = scene, .hazards = hazards, .audit = audit};
    for (; self.pass < self.frame->pass_count; self.pass++) {
        self.area = kt_tracer_area(tracer, self.pass);
        if (!(audit_data(&self) || KT_FAIL(error, "out of memory")) ||
            !audit_fragments(&self, tracer, error) ||
            (kt_pass_has_glsl(&self.frame->passes[self.pass]) &&
             !kt_audit_programs(tracer, scene, self.pass, audit, error))) {
            return false;
        }
    }
    if (hazards >> KT_HAZARD_GL & 1 && !kt_audit_warnings(audit)) {
        return KT_FAIL(error, "out of memory");
    }
    if (audit->count) {
        qsort(audit->findings, audit->count, sizeof *audit->findings, by_origin);
    }
    return true;
}

bool kt_audit_lanes(kt_audit *audit, kt_input *input, const kt_renderer *renderer,
                    kt_error *error) {
    KT_STANDARD_MODE;
    kt_lane_fault fault;
    audit->hazards |= 1U << KT_HAZARD_LANES & ~absent_hazards(audit->frame);
    if (!kt_find_lane_fault(input, renderer, &fault, error)) {
        return false;
    }
    if (fault.count == 0) {
        return true;
    }
    kt_finding out = {.hazard = KT_HAZARD_LANES,
                      .pass = fault.pass,
                      .draw = fault.draw,
                      .count = fault.x < 0 ? 0 : fault.count,
                      .x = fault.x,
                      .y = fault.y,
                      .stage = fault.x < 0 ? "vertex" : "pixel"};
    const char *draw = audit->frame->passes[fault.pass].draws[fault.draw].name;
    (void)snprintf(out.name, sizeof out.name, "%s", fault.shader ? fault.shader : "a shader");
    (void)snprintf(out.label, sizeof out.label, "\"%s\"%s", draw ? draw : "",
                   fault.shader ? "" : " or a later draw");
    return kt_audit_add(audit, &out) || KT_FAIL(error, "out of memory");
}

void kt_audit_free(kt_audit *audit) {
    free(audit->findings);
    *audit = (kt_audit){0};
}
