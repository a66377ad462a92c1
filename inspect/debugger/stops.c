// Flattens a trace into stops, and tells of them.
#include "debugger.h"

#include <stdlib.h>
#include <string.h>

static bool add_stop(kt_visit *visit, kt_stop stop, kt_stop_kind kind) {
    kt_stop *stops = kt_room_for_one(visit->stops, visit->count, &visit->room, sizeof *stops);
    if (stops) {
        visit->stops = stops;
        stop.kind = kind;
        stops[visit->count++] = stop;
    }
    return stops != NULL;
}

static bool add_steps(kt_visit *visit, kt_stop stop, const json_t *owner) {
    bool added = true;
    for (size_t index = 0; added && index < kt_count_at(owner, "steps"); index++) {
        stop.step = json_array_get(json_object_get(owner, "steps"), index);
        added = add_stop(visit, stop, KT_STOP_STEP);
    }
    return added;
}

static bool add_fragment(kt_visit *visit, kt_stop stop) {
    bool added = add_stop(visit, stop, KT_STOP_ENTER);
    for (size_t index = 0; added && index < kt_count_at(stop.fragment, "vertices"); index++) {
        kt_stop own = stop;
        own.vertex = json_array_get(json_object_get(stop.fragment, "vertices"), index);
        added = add_steps(visit, own, own.vertex);
    }
    return added &&
           (!json_object_get(stop.fragment, "shader") ||
            (add_steps(visit, stop, stop.fragment) && add_stop(visit, stop, KT_STOP_LEAVE)));
}

static bool add_pass(kt_visit *visit, json_t *pass) {
    bool added = true;
    for (size_t index = 0; added && index < kt_count_at(pass, "fragments"); index++) {
        json_t *fragment = json_array_get(json_object_get(pass, "fragments"), index);
        added = add_fragment(
            visit, (kt_stop){.pass = pass, .fragment = fragment, .fragment_index = index});
    }
    return added && add_stop(visit, (kt_stop){.pass = pass}, KT_STOP_RESULT);
}

// The first fragment that shows in the main pass, or else in any.
static uint32_t first_stop(const kt_visit *visit, uint32_t main_pass) {
    uint32_t fallback = visit->count - 1;
    for (uint32_t at = 0; at < visit->count; at++) {
        const kt_stop *stop = &visit->stops[at];
        if (stop->kind == KT_STOP_RESULT || kt_true_at(stop->fragment, "visible")) {
            if (kt_number_at(stop->pass, "index") == main_pass) {
                return at;
            }
            fallback = at < fallback ? at : fallback;
        }
    }
    return fallback;
}

bool kt_visit_open(kt_debugger *self, kt_visit *visit, const kt_trace_request *request) {
    *visit = (kt_visit){.trace = kt_trace_create(self->tracer, self->scene, request, self->error)};
    if (!visit->trace) {
        return false;
    }
    const json_t *passes = json_object_get(visit->trace->root, "passes");
    for (size_t index = 0; index < json_array_size(passes); index++) {
        if (!add_pass(visit, json_array_get(passes, index))) {
            kt_visit_close(visit);
            return KT_FAIL(self->error, "out of memory");
        }
    }
    visit->at = first_stop(visit, kt_main_pass(kt_tracer_frame(self->tracer)));
    return true;
}

void kt_visit_close(kt_visit *visit) {
    kt_trace_destroy(visit->trace);
    free(visit->stops);
    *visit = (kt_visit){0};
}

static void tell_pass(kt_page *page, const kt_stop *stop) {
    kt_page_fill(page, "Pass {index} \"{name}\" at {x} {y}", stop->pass);
    if (stop->fragment) {
        KT_SAY(page, ", fragment %zu of %zu", stop->fragment_index + 1,
               kt_count_at(stop->pass, "fragments"));
    }
    KT_SAY(page, "\n");
    if (stop->fragment) {
        kt_page_fate(page, stop->fragment);
    }
}

static void tell_stop(kt_debugger *self, const kt_stop *stop) {
    kt_page *page = &self->page;
    if (stop->kind == KT_STOP_ENTER) {
        kt_page_fields(page, 4, "in.", json_object_get(stop->fragment, "varyings"), false);
    } else if (stop->kind == KT_STOP_STEP) {
        kt_page_fill(page, stop->vertex ? "  vertex {index}\n" : "", stop->vertex);
        kt_show_line(self, stop->step);
        kt_page_step(page, 4, stop->step, KT_SHOW_TEXELS);
    } else if (stop->kind == KT_STOP_LEAVE) {
        kt_page_fill(page, "    out.color           {color}\n", stop->fragment);
        kt_page_blends(page, stop->fragment, true);
    } else {
        kt_page_fill(page,
                     json_is_array(json_object_get(stop->pass, "bytes")) ? "  result {bytes}\n"
                     : json_is_array(json_object_get(stop->pass, "color"))
                         ? "  result {color}\n"
                         : "  result depth {depth}\n",
                     stop->pass);
    }
}

bool kt_arrive(kt_debugger *self, uint32_t at) {
    const kt_stop *stop = &self->visit->stops[at];
    const bool elsewhere = self->visit->at == at || stop->kind == KT_STOP_ENTER ||
                           !stop->fragment || kt_current_stop(self)->fragment != stop->fragment;
    self->visit->at = at;
    self->listed_file[0] = '\0';
    if (elsewhere) {
        tell_pass(&self->page, stop);
    }
    tell_stop(self, stop);
    return kt_show_displays(self);
}

bool kt_do_where(kt_debugger *self, const char *rest) {
    (void)rest;
    for (const kt_visit *visit = self->visits; visit < self->visit; visit++) {
        const kt_stop *stop = &visit->stops[visit->at];
        kt_page_fill(&self->page, "From a fetch in pass {index} \"{name}\" at {x} {y}\n",
                     stop->pass);
    }
    return kt_arrive(self, self->visit->at);
}

bool kt_read_count(const kt_debugger *self, const char *text, long least, long *number) {
    char *end;
    const long value = strtol(text, &end, 10);
    if (*text && (*end || value < least || value > INT32_MAX / 2)) {
        return KT_FAIL(self->error, "\"%s\" is not a whole number from %ld", text, least);
    }
    *number = *text ? value : *number;
    return true;
}
