// The commands that move: along a pixel's history, to another pixel, or into a fetch.
#include "debugger.h"

#include <stdlib.h>
#include <string.h>

// Goes at most `count` stops, and no farther than a breakpoint.
static bool travel(kt_debugger *self, int64_t from, int direction, long count) {
    const kt_visit *visit = self->visit;
    int64_t at = from;
    for (long gone = 0; gone < count; gone++) {
        if (at + direction < 0 || at + direction >= visit->count) {
            KT_SAY(&self->page, "%s of this pixel's history.\n",
                   direction > 0 ? "The end" : "The start");
            return at == visit->at || kt_arrive(self, (uint32_t)at);
        }
        at += direction;
        const kt_watch *hit = kt_breakpoint_at(self, (uint32_t)at);
        if (hit) {
            KT_SAY(&self->page, "Breakpoint %u\n", hit->number);
            break;
        }
    }
    return kt_arrive(self, (uint32_t)at);
}

static bool walk(kt_debugger *self, const char *rest, int direction) {
    long count = 1;
    return kt_read_count(self, rest, 1, &count) && travel(self, self->visit->at, direction, count);
}

bool kt_do_next(kt_debugger *self, const char *rest) {
    return walk(self, rest, 1);
}

bool kt_do_back(kt_debugger *self, const char *rest) {
    return walk(self, rest, -1);
}

bool kt_do_continue(kt_debugger *self, const char *rest) {
    (void)rest;
    return travel(self, self->visit->at, 1, INT32_MAX);
}

bool kt_do_reverse_continue(kt_debugger *self, const char *rest) {
    (void)rest;
    return travel(self, self->visit->at, -1, INT32_MAX);
}

bool kt_do_run(kt_debugger *self, const char *rest) {
    (void)rest;
    return travel(self, -1, 1, INT32_MAX);
}

bool kt_do_finish(kt_debugger *self, const char *rest) {
    (void)rest;
    const kt_visit *visit = self->visit;
    uint32_t end = visit->at + 1;
    while (end < visit->count && visit->stops[end].kind < KT_STOP_LEAVE) {
        end++;
    }
    return travel(self, visit->at, 1, (long)(end - visit->at));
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
           kt_number_at(a->pass, "index") == kt_number_at(b->pass, "index") &&
           kt_number_at(a->step, "line") == kt_number_at(b->step, "line") &&
           strcmp(kt_text_at(a->step, "name"), kt_text_at(b->step, "name")) == 0;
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
    for (uint32_t at = 0; at < new->count; at++) {
        const kt_stop *stop = &new->stops[at];
        if (!same_kind_of_stop(stop, here) ||
            (stop->fragment && !kt_true_at(stop->fragment, "visible"))) {
            continue;
        }
        const int score =
            1 + (repetition(new, at) == wanted) +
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
static const json_t *nearest_fetch(const kt_visit *visit) {
    const json_t *fragment = visit->stops[visit->at].fragment, *found = NULL;
    for (uint32_t at = 0; at < visit->count && (at <= visit->at || !found); at++) {
        const json_t *fetch = json_object_get(visit->stops[at].step, "fetch");
        if (visit->stops[at].fragment == fragment &&
            json_is_integer(json_object_get(fetch, "writer"))) {
            found = fetch;
        }
    }
    return found;
}

static size_t heaviest_texel(const json_t *fetch) {
    size_t best = 0;
    for (size_t index = 1; index < kt_count_at(fetch, "texels"); index++) {
        if (kt_number_at(kt_item_at(fetch, "texels", index), "weight") >
            kt_number_at(kt_item_at(fetch, "texels", best), "weight")) {
            best = index;
        }
    }
    return best;
}

bool kt_do_follow(kt_debugger *self, const char *rest) {
    const json_t *fetch = nearest_fetch(self->visit);
    if (!fetch) {
        return KT_FAIL(self->error, "this fragment reads no texture that a pass drew");
    }
    long number = (long)heaviest_texel(fetch) + 1;
    if (!kt_read_count(self, rest, 1, &number)) {
        return false;
    }
    const json_t *texel = kt_item_at(fetch, "texels", (size_t)number - 1);
    if (!texel) {
        return KT_FAIL(self->error, "the fetch read %zu texels", kt_count_at(fetch, "texels"));
    }
    if (self->visit + 1 == self->visits + KT_MAX_FOLLOWS) {
        return KT_FAIL(self->error, "%d fetches deep is the limit", KT_MAX_FOLLOWS - 1);
    }
    // Passes draw only level 0, so a smaller level leads to a corner of what it averages.
    const int level = (int)kt_number_at(texel, "level");
    char pass[16];
    (void)snprintf(pass, sizeof pass, "%.0f", kt_number_at(fetch, "writer"));
    const kt_trace_request request = {.x = (int32_t)kt_number_at(texel, "x") << level,
                                      .y = (int32_t)kt_number_at(texel, "y") << level,
                                      .pass = pass};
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
