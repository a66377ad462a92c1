// The commands that move: along a pixel's history, to another pixel, or into a fetch.
#include "debugger.h"

#include <stdlib.h>
#include <string.h>

// Whether a way of moving from one stop ends at another.
typedef bool goal(const kt_stop *from, const kt_stop *stop);

static bool is_any_step(const kt_stop *from, const kt_stop *stop) {
    (void)from;
    return stop->kind != KT_STOP_EVENT;
}

static bool is_in_same_run(const kt_stop *from, const kt_stop *stop) {
    return from->op && from->step && stop->op && stop->step &&
           from->journey.steps == stop->journey.steps;
}

// GLSL's vertex shader counts as a call.
static bool is_not_deeper(const kt_stop *from, const kt_stop *stop) {
    if (stop->kind != KT_STOP_STEP || !stop->op) {
        return stop->kind != KT_STOP_EVENT;
    }
    const kt_glsl_ir *ir = stop->journey.ir;
    const bool is_outermost = !kt_is_users_call(ir, stop->call);
    return is_in_same_run(from, stop) ? is_outermost || kt_scope_holds(ir, stop->call, from->call)
                                      : is_outermost && (!stop->vertex || from->vertex);
}

static bool is_in_caller(const kt_stop *from, const kt_stop *stop) {
    const kt_glsl_ir *ir = from->journey.ir;
    if (!from->op || !from->step || !kt_is_users_call(ir, from->call)) {
        return !stop->step && (stop > from ? stop->kind >= KT_STOP_LEAVE : true);
    }
    return !is_in_same_run(from, stop) ||
           (stop->call != from->call && kt_scope_holds(ir, stop->call, from->call) &&
            (stop > from || stop->kind == KT_STOP_STEP));
}

static bool is_nowhere(const kt_stop *from, const kt_stop *stop) {
    (void)from, (void)stop;
    return false;
}

// What the line that was stepped over has done.
static void tell_line(kt_debugger *self, const kt_stop *from, const kt_stop *to) {
    enum { MOST_EVENTS = 8 };
    int told = 0;
    for (const kt_stop *stop = from + 1; stop < to && is_in_same_run(from, stop); stop++) {
        if (stop->kind == KT_STOP_EVENT &&
            (stop->call == from->call || stop->step->origin.hazard) && told++ < MOST_EVENTS) {
            kt_tell_event(self, stop);
        }
    }
    KT_SAY(&self->page, "%s", told > MOST_EVENTS ? "    ...\n" : "");
}

// Reaches the goal `count` times, but goes no farther than a breakpoint.
static bool travel(kt_debugger *self, int64_t at, int direction, goal *is_goal, long count) {
    const kt_visit *visit = self->visit;
    const kt_stop *start = kt_current_stop(self);
    const bool is_one_line = count == 1 && (is_goal == is_any_step || is_goal == is_not_deeper);
    for (const kt_stop *from = start; count > 0;) {
        if (at + direction < 0 || at + direction >= visit->count) {
            KT_SAY(&self->page, "%s of this pixel's history.\n",
                   direction > 0 ? "The end" : "The start");
            return at == visit->at || kt_arrive(self, (uint32_t)at);
        }
        const kt_stop *stop = &visit->stops[at += direction];
        const kt_watch *hit = kt_breakpoint_at(self, (uint32_t)at);
        if (hit) {
            return kt_arrive_at_breakpoint(self, (uint32_t)at, hit);
        }
        if (stop->kind == KT_STOP_LEAVE && stop->journey.count == KT_MAX_STEPS) {
            KT_SAY(&self->page, "Here %s.\n", KT_STEPS_END);
        }
        if (is_goal(from, stop)) {
            from = stop;
            count--;
        }
    }
    if (is_one_line) {
        tell_line(self, start, &visit->stops[at]);
    }
    return kt_arrive(self, (uint32_t)at);
}

static bool walk(kt_debugger *self, const char *rest, int direction, goal *is_goal) {
    long count = 1;
    return kt_read_count(self, rest, 1, &count) &&
           travel(self, self->visit->at, direction, is_goal, count);
}

bool kt_do_step(kt_debugger *self, const char *rest) {
    return walk(self, rest, 1, is_any_step);
}

bool kt_do_next(kt_debugger *self, const char *rest) {
    return walk(self, rest, 1, is_not_deeper);
}

bool kt_do_finish(kt_debugger *self, const char *rest) {
    return walk(self, rest, 1, is_in_caller);
}

bool kt_do_continue(kt_debugger *self, const char *rest) {
    return walk(self, rest, 1, is_nowhere);
}

bool kt_do_reverse_step(kt_debugger *self, const char *rest) {
    return walk(self, rest, -1, is_any_step);
}

bool kt_do_back(kt_debugger *self, const char *rest) {
    return walk(self, rest, -1, is_not_deeper);
}

bool kt_do_reverse_finish(kt_debugger *self, const char *rest) {
    return walk(self, rest, -1, is_in_caller);
}

bool kt_do_reverse_continue(kt_debugger *self, const char *rest) {
    return walk(self, rest, -1, is_nowhere);
}

bool kt_do_run(kt_debugger *self, const char *rest) {
    (void)rest;
    return travel(self, -1, 1, is_nowhere, 1);
}

bool kt_do_fragment(kt_debugger *self, const char *rest) {
    const kt_stop *here = kt_current_stop(self);
    long number = (long)here->fragment_index + 1;
    if (!kt_read_count(self, rest, 1, &number)) {
        return false;
    }
    for (uint32_t at = 0; at < self->visit->count; at++) {
        const kt_stop *stop = &self->visit->stops[at];
        if (stop->pass == here->pass && stop->fragment &&
            (long)stop->fragment_index + 1 == number) {
            return kt_arrive(self, at);
        }
    }
    return KT_FAIL(self->error, "this pass has %zu fragments here; \"info fragments\" lists them",
                   kt_count_at(here->pass, "fragments"));
}

// --- Other pixels --------------------------------------------------------------------------------

static bool same_kind_of_stop(const kt_stop *a, const kt_stop *b) {
    return a->kind == b->kind && !a->vertex == !b->vertex &&
           (a->pass == b->pass ||
            kt_number_at(a->pass, "index") == kt_number_at(b->pass, "index")) &&
           kt_line_at(a) == kt_line_at(b) && strcmp(kt_name_at(a), kt_name_at(b)) == 0;
}

// How many such stops its fragment had before it.
static uint32_t repetition(const kt_visit *visit, uint32_t at) {
    const kt_stop *stop = &visit->stops[at];
    uint32_t count = 0;
    while (at-- > 0 && visit->stops[at].fragment == stop->fragment) {
        count += same_kind_of_stop(&visit->stops[at], stop);
    }
    return count;
}

// Stands at the same step if the new pixel takes it, in the same draw if that shows there.
static void match_stop(const kt_visit *old, kt_visit *new) {
    const kt_stop *here = &old->stops[old->at];
    const uint32_t wanted = repetition(old, old->at);
    int best = 0;
    for (uint32_t at = 0, times = 0; at < new->count; at++) {
        const kt_stop *stop = &new->stops[at];
        times = stop->kind == KT_STOP_ENTER || stop->kind == KT_STOP_RESULT ? 0 : times;
        if (!same_kind_of_stop(stop, here) ||
            (stop->fragment && !kt_true_at(stop->fragment, "visible"))) {
            continue;
        }
        const int score =
            1 + (times++ == wanted) +
            2 * (kt_number_at(stop->fragment, "draw") == kt_number_at(here->fragment, "draw"));
        if (score > best) {
            best = score;
            new->at = at;
        }
    }
}

static bool go_to_pixel(kt_debugger *self, long x, long y) {
    kt_trace_request request = kt_trace_request_of(self->visit->trace);
    request.x = (int32_t)x;
    request.y = (int32_t)y;
    kt_visit next;
    if (!kt_visit_open(self, &next, &request)) {
        return false;
    }
    match_stop(self->visit, &next);
    kt_visit_close(self->visit);
    *self->visit = next;
    return kt_arrive(self, next.at);
}

bool kt_do_pixel(kt_debugger *self, const char *rest) {
    char first[16] = "";
    const size_t length = strcspn(rest, " \t,");
    const char *second = rest + length + strspn(rest + length, " \t,");
    if (!*second || length == 0 || length >= sizeof first) {
        return KT_FAIL(self->error, "pixel needs X and Y");
    }
    long x = 0, y = 0;
    return kt_read_count(self, memcpy(first, rest, length), 0, &x) &&
           kt_read_count(self, second, 0, &y) && go_to_pixel(self, x, y);
}

static bool shift(kt_debugger *self, const char *rest, int across, int down) {
    const kt_trace_request here = kt_trace_request_of(self->visit->trace);
    long count = 1;
    return kt_read_count(self, rest, 1, &count) &&
           go_to_pixel(self, here.x + across * count, here.y + down * count);
}

bool kt_do_left(kt_debugger *self, const char *rest) {
    return shift(self, rest, -1, 0);
}

bool kt_do_right(kt_debugger *self, const char *rest) {
    return shift(self, rest, 1, 0);
}

bool kt_do_up(kt_debugger *self, const char *rest) {
    return shift(self, rest, 0, -1);
}

bool kt_do_down(kt_debugger *self, const char *rest) {
    return shift(self, rest, 0, 1);
}

// --- Fetches -------------------------------------------------------------------------------------

// The fragment's latest fetch from a texture that a pass drew, or else its next.
static const kt_traced_fetch *nearest_fetch(const kt_visit *visit) {
    const json_t *fragment = visit->stops[visit->at].fragment;
    const kt_traced_fetch *found = NULL;
    for (uint32_t at = 0; at < visit->count && (at <= visit->at || !found); at++) {
        const kt_stop *stop = &visit->stops[at];
        const kt_traced_fetch *fetch = stop->step ? stop->step->fetch : NULL;
        found = stop->fragment == fragment && fetch && fetch->writer != KT_NO_PASS ? fetch : found;
    }
    return found;
}

static uint32_t heaviest_texel(const kt_traced_fetch *fetch) {
    uint32_t best = 0;
    for (uint32_t index = 1; index < fetch->texel_count; index++) {
        best = fetch->texels[index].weight > fetch->texels[best].weight ? index : best;
    }
    return best;
}

bool kt_do_follow(kt_debugger *self, const char *rest) {
    const kt_traced_fetch *fetch = nearest_fetch(self->visit);
    if (!fetch) {
        return KT_FAIL(self->error, "this fragment reads no texture that a pass drew");
    }
    long number = (long)heaviest_texel(fetch) + 1;
    if (!kt_read_count(self, rest, 1, &number)) {
        return false;
    }
    if ((unsigned long)number > fetch->texel_count) {
        return KT_FAIL(self->error, "the fetch read %u texels", fetch->texel_count);
    }
    if (self->visit + 1 == self->visits + KT_MAX_FOLLOWS) {
        return KT_FAIL(self->error, "%d fetches deep is the limit", KT_MAX_FOLLOWS - 1);
    }
    // Passes draw only level 0, so a smaller level leads to a corner of what it averages.
    const kt_traced_texel *texel = &fetch->texels[number - 1];
    char pass[16];
    (void)snprintf(pass, sizeof pass, "%d", fetch->writer);
    const kt_trace_request request = {
        .x = texel->x << texel->level, .y = texel->y << texel->level, .pass = pass};
    if (!kt_visit_open(self, self->visit + 1, &request)) {
        return false;
    }
    self->visit++;
    return kt_arrive(self, self->visit->at);
}

bool kt_do_return(kt_debugger *self, const char *rest) {
    (void)rest;
    if (self->visit == self->visits) {
        return KT_FAIL(self->error, "no fetch has been followed");
    }
    kt_visit_close(self->visit--);
    return kt_arrive(self, self->visit->at);
}
