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

static void stand_at(kt_stop *stop, uint32_t at) {
    stop->op = kt_op_at(&stop->journey, at);
    stop->call = kt_call_around(stop->journey.ir, stop->op->scope);
    stop->call = stop->call ? stop->call : 1;
}

static bool is_line(const kt_journey *journey, uint32_t at) {
    const kt_glsl_op *op = kt_op_at(journey, at);
    return op->code == KT_GLSL_LINE && !kt_glsl_is_wrapping(op->line);
}

static bool add_program_steps(kt_visit *visit, kt_stop stop) {
    const kt_journey *journey = &stop.journey;
    uint32_t last = 0;
    bool added = true;
    for (uint32_t at = 0; added && at < journey->count; at++) {
        stand_at(&stop, at);
        stop.step = &journey->steps[at];
        stop.at = at + 1;
        if (!is_line(journey, at)) {
            added = !kt_step_tells(journey, at) || add_stop(visit, stop, KT_STOP_EVENT);
            continue;
        }
        // A loop's first condition makes one stop with its start.
        const kt_glsl_op *before = kt_op_at(journey, last);
        const bool merges = before->code == KT_GLSL_LINE && before->line == stop.op->line &&
                            stop.op->scope != stop.call && stop.step->origin.turn == 0 &&
                            journey->ir->scopes[stop.op->scope].parent == before->scope;
        added = merges || add_stop(visit, stop, KT_STOP_STEP);
        last = at;
    }
    return added;
}

static bool add_steps(kt_visit *visit, kt_stop stop, const json_t *owner) {
    bool added = !stop.journey.ir || add_program_steps(visit, stop);
    for (uint32_t index = 0; added && !stop.journey.ir && index < stop.journey.count; index++) {
        stop.step = &stop.journey.steps[index];
        stop.tap = json_array_get(json_object_get(owner, "steps"), index);
        added = add_stop(visit, stop, KT_STOP_STEP);
    }
    return added;
}

// Before and after GLSL's steps, the variables are those at its outermost function's ends.
static kt_stop at_end(kt_stop stop, bool last) {
    const kt_journey *journey = &stop.journey;
    kt_stop found = stop;
    for (uint32_t at = 0; journey->ir && at < journey->count && (last || !found.op); at++) {
        stand_at(&stop, at);
        if (!kt_glsl_is_wrapping(stop.op->line) && stop.op->line &&
            (last ? !kt_is_users_call(journey->ir, stop.call) : is_line(journey, at))) {
            found = stop;
            found.at = at + 1;
        }
    }
    return found;
}

static bool add_fragment(kt_visit *visit, kt_stop stop, const kt_draw *draw,
                         const kt_fragment *fragment) {
    stop.journey = kt_journey_of(draw, fragment, NULL);
    bool added = add_stop(visit, at_end(stop, false), KT_STOP_ENTER);
    for (size_t index = 0; added && index < fragment->vertex_count; index++) {
        kt_stop own = stop;
        own.vertex = json_array_get(json_object_get(stop.fragment, "vertices"), index);
        own.journey = kt_journey_of(draw, fragment, &fragment->vertices[index]);
        added = add_steps(visit, own, own.vertex);
    }
    return added && (!fragment->shaded || (add_steps(visit, stop, stop.fragment) &&
                                           add_stop(visit, at_end(stop, true), KT_STOP_LEAVE)));
}

static bool add_pass(kt_visit *visit, const kt_frame *frame, json_t *pass,
                     const kt_history *history) {
    bool added = true;
    for (size_t index = 0; added && index < history->fragment_count; index++) {
        const kt_fragment *own = &history->fragments[index];
        json_t *fragment = json_array_get(json_object_get(pass, "fragments"), index);
        added = add_fragment(visit,
                             (kt_stop){.pass = pass, .fragment = fragment, .fragment_index = index},
                             kt_draw_of(frame, own), own);
    }
    return added && add_stop(visit, (kt_stop){.pass = pass}, KT_STOP_RESULT);
}

// The first fragment that shows in the main pass, or that GLSL discarded, or else in any.
static uint32_t first_stop(const kt_visit *visit, uint32_t main_pass) {
    uint32_t fallback = visit->count - 1, discarded = UINT32_MAX;
    for (uint32_t at = 0; at < visit->count; at++) {
        const kt_stop *stop = &visit->stops[at];
        const bool is_main = kt_number_at(stop->pass, "index") == main_pass;
        if (is_main && stop->kind == KT_STOP_ENTER && stop->op &&
            kt_is(stop->fragment, "fate", "discarded")) {
            discarded = at;
        }
        if (stop->kind == KT_STOP_RESULT || kt_true_at(stop->fragment, "visible")) {
            if (is_main) {
                return stop->fragment || discarded > at ? at : discarded;
            }
            fallback = at < fallback ? at : fallback;
        }
    }
    return fallback;
}

bool kt_visit_open(kt_debugger *self, kt_visit *visit, const kt_trace_request *request) {
    *visit =
        (kt_visit){.trace = kt_trace_with_chain(self->tracer, self->scene, request, self->error)};
    if (!visit->trace) {
        return false;
    }
    const json_t *passes = json_object_get(visit->trace->root, "passes");
    for (size_t index = 0; index < json_array_size(passes); index++) {
        if (!add_pass(visit, kt_tracer_frame(self->tracer), json_array_get(passes, index),
                      visit->trace->chain[index])) {
            kt_visit_close(visit);
            return KT_FAIL(self->error, "out of memory");
        }
    }
    visit->at = first_stop(visit, visit->trace->chain[kt_trace_focus(visit->trace->root)]->pass);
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

void kt_tell_event(kt_debugger *self, const kt_stop *stop) {
    json_t *step =
        kt_json_program_step(kt_tracer_frame(self->tracer), &stop->journey, stop->at - 1);
    kt_page_step(&self->page, 4, step, KT_SHOW_TEXELS);
    self->out_of_memory |= !step;
    json_decref(step);
}

static void tell_place(kt_page *page, const kt_glsl_ir *ir, uint32_t call, uint32_t line) {
    const kt_glsl_place place = kt_glsl_place_of(ir, line);
    KT_SAY(page, "%s() at %s:%d", ir->scopes[call].function, kt_base_name(place.file), place.line);
}

// The latest step in a loop's own body knows its turn.
static uint32_t turn_of(const kt_stop *stop, uint32_t loop) {
    const kt_journey *journey = &stop->journey;
    for (uint32_t at = stop->at; at-- > 0;) {
        if (kt_op_at(journey, at)->scope == loop && kt_op_at(journey, at)->code == KT_GLSL_LINE) {
            return journey->steps[at].origin.turn + 1;
        }
    }
    return 1;
}

void kt_page_stack(kt_page *page, const kt_stop *stop, int most) {
    const kt_glsl_ir *ir = stop->journey.ir;
    uint32_t scope = stop->op->scope, line = stop->op->line;
    for (int level = 0; scope && level < most && !kt_glsl_is_wrapping(line); level++) {
        const uint32_t call = kt_call_around(ir, scope);
        if (most > 1) {
            KT_SAY(page, "#%-3d", level);
        }
        tell_place(page, ir, call, line);
        for (; scope != call; scope = ir->scopes[scope].parent) {
            KT_SAY(page, ", turn %u of the loop on line %d", turn_of(stop, scope),
                   kt_glsl_place_of(ir, ir->scopes[scope].line).line);
        }
        KT_SAY(page, "\n");
        line = ir->scopes[call].line;
        scope = ir->scopes[call].parent;
    }
}

static void tell_stop(kt_debugger *self, const kt_stop *stop) {
    kt_page *page = &self->page;
    if (stop->kind == KT_STOP_ENTER) {
        kt_page_fields(page, 4, "in.", json_object_get(stop->fragment, "varyings"), false);
    } else if (stop->tap) {
        kt_page_fill(page, stop->vertex ? "  vertex {index}\n" : "", stop->vertex);
        (void)kt_show_line(self, stop->step);
        kt_page_step(page, 4, stop->tap, KT_SHOW_TEXELS);
    } else if (stop->step) {
        if (!kt_show_line(self, stop->step)) {
            KT_SAY(page, "%d\n", stop->step->line);
        }
        if (stop->kind == KT_STOP_EVENT) {
            kt_tell_event(self, stop);
        }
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

// `levels` of a call stack are told, or with 0 just the function if it is another.
static bool arrive(kt_debugger *self, uint32_t at, int levels) {
    const kt_stop *stop = &self->visit->stops[at], *from = kt_current_stop(self);
    const bool elsewhere = from == stop || stop->kind == KT_STOP_ENTER || !stop->fragment ||
                           from->fragment != stop->fragment;
    self->visit->at = at;
    self->listed_file[0] = '\0';
    if (elsewhere) {
        tell_pass(&self->page, stop);
    }
    if (stop->op && stop->step) {
        const bool same_run = !elsewhere && from->step && from->vertex == stop->vertex;
        kt_page_fill(&self->page, stop->vertex && !same_run ? "  vertex {index}\n" : "",
                     stop->vertex);
        kt_page_stack(&self->page, stop, levels ? levels : !same_run || from->call != stop->call);
    }
    tell_stop(self, stop);
    return kt_show_displays(self);
}

bool kt_arrive(kt_debugger *self, uint32_t at) {
    return arrive(self, at, 0);
}

bool kt_arrive_at_breakpoint(kt_debugger *self, uint32_t at, const kt_watch *hit) {
    KT_SAY(&self->page, "Breakpoint %u\n", hit->number);
    return arrive(self, at, 1);
}

bool kt_do_where(kt_debugger *self, const char *rest) {
    (void)rest;
    for (const kt_visit *visit = self->visits; visit < self->visit; visit++) {
        const kt_stop *stop = &visit->stops[visit->at];
        kt_page_fill(&self->page, "From a fetch in pass {index} \"{name}\" at {x} {y}\n",
                     stop->pass);
    }
    return arrive(self, self->visit->at, KT_GLSL_MAX_NESTING);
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
