// A shader's source, with the values that each line has had so far.
#include "explorer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 64, MOST_VALUES = 4, TAB = 4 };

// The stops of one shader, for the pixel or for one vertex.
typedef struct run {
    const kt_visit *visit;
    uint32_t first, last;
} run;

// Each is a stop, or 0.
typedef struct line {
    uint32_t start, next; // the first time that it runs, and the next after where the debugger is
    uint32_t values[MOST_VALUES], times[MOST_VALUES], hazard;
} line;

uint32_t kt_shader_end(const kt_visit *visit, uint32_t at) {
    const kt_stop *start = &visit->stops[at];
    uint32_t end = 0;
    for (; at < visit->count && visit->stops[at].fragment == start->fragment; at++) {
        const kt_stop *stop = &visit->stops[at];
        end = (start->vertex ? stop->vertex == start->vertex : stop->kind != KT_STOP_ENTER) ? at
                                                                                            : end;
    }
    return end;
}

static run run_around(const kt_visit *visit, uint32_t at) {
    run own = {visit, at, kt_shader_end(visit, at)};
    while (visit->stops[own.first - 1].kind != KT_STOP_ENTER &&
           visit->stops[own.first - 1].vertex == visit->stops[at].vertex) {
        own.first--;
    }
    return own;
}

bool kt_explorer_step(kt_explorer *explorer, const char *command, uint32_t stop, kt_error *error) {
    kt_visit *visit = explorer->debugger ? explorer->debugger->visit : NULL;
    if (visit && !command && stop < visit->count && visit->stops[stop].fragment &&
        visit->stops[stop].kind != KT_STOP_ENTER) {
        visit->at = stop;
        explorer->has_shader = true;
    }
    if (!visit || !command || !explorer->has_shader) {
        return true;
    }
    const run own = run_around(visit, visit->at);
    char *text = kt_debugger_run(explorer->debugger, command, error);
    visit->at = visit->at < own.first ? own.first : visit->at > own.last ? own.last : visit->at;
    free(text);
    return text;
}

// --- Lines ---------------------------------------------------------------------------------------

static bool holds_value(const kt_stop *stop) {
    return stop->tap || stop->kind == KT_STOP_EVENT;
}

static void note_value(line *own, const kt_visit *visit, uint32_t at) {
    const kt_step *step = visit->stops[at].step;
    if (step->origin.hazard) {
        own->hazard = own->hazard ? own->hazard : at;
        return;
    }
    for (int slot = 0; slot < MOST_VALUES; slot++) {
        const kt_step *known = own->values[slot] ? visit->stops[own->values[slot]].step : NULL;
        if (!known ||
            (strcmp(known->name, step->name) == 0 && known->origin.offset == step->origin.offset)) {
            own->values[slot] = at;
            own->times[slot]++;
            return;
        }
    }
}

// Returns the number of lines, from 1, that the run's stops need.
static int note_lines(const run *own, const char *file, line *lines) {
    const kt_visit *visit = own->visit;
    int count = 0;
    for (uint32_t at = own->first; at <= own->last; at++) {
        const kt_stop *stop = &visit->stops[at];
        if (kt_line_at(stop) <= 0 || strcmp(kt_file_at(stop), file) != 0) {
            continue;
        }
        count = kt_line_at(stop) > count ? kt_line_at(stop) : count;
        line *here = lines ? &lines[kt_line_at(stop)] : NULL;
        if (here && !here->start) {
            here->start = at;
        }
        if (here && !here->next && at > visit->at && stop->kind == KT_STOP_STEP) {
            here->next = at;
        }
        if (here && at <= visit->at && holds_value(stop)) {
            note_value(here, visit, at);
        }
    }
    return count;
}

// Which of the run's steps with its name it is, from 1.
static uint32_t time_of(const run *own, uint32_t at) {
    uint32_t time = 0;
    for (const kt_stop *stop = own->visit->stops + own->first; stop <= own->visit->stops + at;
         stop++) {
        time += strcmp(kt_name_at(stop), kt_name_at(&own->visit->stops[at])) == 0;
    }
    return time;
}

static void grow_step(kt_grower *out, const kt_explorer *self, const run *own, uint32_t at,
                      uint32_t times) {
    const kt_stop *stop = &own->visit->stops[at];
    json_t *step = stop->tap ? json_incref(stop->tap)
                             : kt_json_program_step(&self->cut, &stop->journey, stop->at - 1);
    const char *name = kt_text_at(step, "name");
    out->failed |= !step;
    if (stop->step->origin.hazard) {
        kt_grow(out, 1, "!")->tone = KT_TONE_BAD;
        KT_SAY(&out->page, "%s", kt_text_at(step, "message"));
    } else {
        const json_t *value = json_object_get(step, "value");
        kt_grow_value(out, 1, name, value, false)->link.kind = KT_LINK_VALUE;
        kt_page_fill(&out->page, *kt_text_at(step, "light") ? " \"{light}\"" : "", step);
        if (times > 1) {
            KT_SAY(&out->page, " (×%u)", times);
        }
        kt_grow_name(out);
        if (stop->tap || stop->step->fetch) {
            KT_SAY(&out->page, time_of(own, at) > 1 ? "%s:%u" : "%s", name, time_of(own, at));
        } else {
            KT_SAY(&out->page, stop->vertex ? "%s" : "%s@%d", name, kt_line_at(stop));
        }
    }
    json_decref(step);
}

// Whether the name is one vector or less, and if so of which function. Globals have none.
static bool find_owner(const kt_stop *stop, const char *name, const char **function) {
    const kt_glsl_ir *ir = stop->journey.ir;
    const kt_glsl_variable *last = NULL;
    bool found = false;
    *function = NULL;
    for (const kt_glsl_assignment *each = ir->assignments;
         each < ir->assignments + ir->assignment_count && !*function; last = each++->variable) {
        const kt_glsl_variable *own = each->variable;
        if (own != last && (!own->function || own->function == ir->scopes[stop->call].function) &&
            kt_each_part(own, name, NULL, NULL) == 1) {
            found = true;
            *function = own->function;
        }
    }
    return found || kt_each_uniform_part(stop->journey.draw, name, NULL, NULL) == 1;
}

static void write_variable(kt_page *page, const kt_stop *stop, const char *name,
                           const char *function) {
    KT_SAY(page, function && !stop->vertex ? "%s@%s" : "%s", name, function);
}

static void grow_mentions(kt_grower *out, const kt_stop *stop, const char *code) {
    for (size_t at = 0, end; code[at] && strncmp(code + at, "//", 2) != 0; at = end + (end == at)) {
        for (end = at; isalnum((unsigned char)code[end]) || code[end] == '_' || code[end] == '.';) {
            end++;
        }
        char name[KT_NAME_BYTES];
        (void)snprintf(name, sizeof name, "%.*s", (int)(end - at), code + at);
        const char *function;
        if (*name && *name != '.' && !isdigit((unsigned char)*name) &&
            find_owner(stop, name, &function)) {
            kt_grow(out, 1, "%s", name)->link =
                (kt_link){KT_LINK_MENTION, .index = (uint32_t)at, .length = (uint32_t)(end - at)};
            kt_grow_name(out);
            write_variable(&out->page, stop, name, function);
        }
    }
}

// One line, with spaces for its tabs.
static void take_code(const char *text, char *code, size_t size) {
    size_t used = 0;
    for (; *text && !strchr("\r\n", *text) && used + TAB + 1 < size; text++) {
        do {
            code[used++] = *text == '\t' ? ' ' : *text;
        } while (*text == '\t' && used % TAB);
    }
    code[used] = '\0';
}

// The step that the debugger stands at, or at a shader's end its last.
static const kt_stop *shown_stop(const run *own) {
    const kt_stop *stop = &own->visit->stops[own->visit->at];
    return stop->step || own->visit->at == own->first ? stop : stop - 1;
}

static void grow_line(kt_grower *out, const kt_explorer *self, const run *own, int number,
                      const char *text, const line *here) {
    const kt_visit *visit = own->visit;
    const kt_stop *now = &visit->stops[visit->at], *start = &visit->stops[here->start];
    char code[1024];
    take_code(text, code, sizeof code);
    kt_node *node = kt_grow(out, 0, "%d", number);
    KT_SAY(&out->page, "%s", code);
    const bool is_now =
        here->start && kt_line_at(now) == number && strcmp(kt_file_at(now), kt_file_at(start)) == 0;
    node->tone = is_now                            ? KT_TONE_CURRENT
                 : here->start || !now->journey.ir ? KT_TONE_CODE
                                                   : KT_TONE_DIM;
    if (here->start) {
        node->link = (kt_link){KT_LINK_STOP, .index = here->next ? here->next : here->start};
    }
    for (int slot = 0; slot < MOST_VALUES && here->values[slot]; slot++) {
        grow_step(out, self, own, here->values[slot], here->times[slot]);
    }
    if (here->hazard) {
        grow_step(out, self, own, here->hazard, 1);
    }
    if (here->start && start->op) {
        grow_mentions(out, start, code);
    }
}

// Without the file's text, it gives only the lines that run.
static void grow_file(kt_grower *out, const kt_explorer *self, const run *own, const char *file,
                      uint32_t *shown) {
    const int count = note_lines(own, file, NULL);
    line *lines = calloc((size_t)count + 1, sizeof *lines);
    if (!lines) {
        out->failed = true;
        return;
    }
    (void)note_lines(own, file, lines);
    kt_bytes bytes;
    const char *text = kt_visit_source(own->visit, file, &bytes, NULL);
    kt_grow(out, 0, "%s", kt_base_name(file))->tone = KT_TONE_HEADING;
    text = text ? text : "";
    for (int number = 1; *text || number <= count; number++, text += kt_line_bytes(text)) {
        if (number == kt_line_at(shown_stop(own)) &&
            strcmp(file, kt_file_at(shown_stop(own))) == 0) {
            *shown = out->buds.count;
        }
        const line *here = &lines[number <= count ? number : 0];
        if (*text || here->start) {
            grow_line(out, self, own, number, text, here);
        }
    }
    free(bytes.data);
    free(lines);
}

static bool grow_lines(const kt_explorer *self, const run *own, kt_source_view *listing,
                       kt_error *error) {
    const char *files[MOST_FILES];
    size_t count = 0;
    kt_grower out;
    if (!kt_grow_begin(&out, error)) {
        return false;
    }
    for (uint32_t at = own->first; at <= own->last && count < MOST_FILES; at++) {
        const kt_stop *stop = &own->visit->stops[at];
        size_t index = 0;
        while (index < count && strcmp(files[index], kt_file_at(stop)) != 0) {
            index++;
        }
        if (index == count && kt_line_at(stop) > 0 &&
            !(stop->op && kt_glsl_is_wrapping(stop->op->line))) {
            grow_file(&out, self, own, files[count++] = kt_file_at(stop), &listing->line);
        }
    }
    return kt_grow_end(&out, &listing->lines, error);
}

// --- What is around them -------------------------------------------------------------------------

static bool grow_stages(const run *own, kt_source_view *listing, kt_error *error) {
    const kt_visit *visit = own->visit;
    kt_grower out;
    if (!kt_grow_begin(&out, error)) {
        return false;
    }
    uint32_t at = own->first;
    while (visit->stops[at - 1].kind != KT_STOP_ENTER) {
        at--;
    }
    for (; visit->stops[at].fragment == visit->stops[own->first].fragment; at++) {
        const json_t *vertex = visit->stops[at].vertex;
        at = kt_shader_end(visit, at);
        listing->stage = at == own->last ? out.buds.count : listing->stage;
        kt_grow(&out, 0, vertex ? "Vertex %.0f" : "Pixel", kt_number_at(vertex, "index"))->link =
            (kt_link){KT_LINK_STOP, .index = at};
    }
    return kt_grow_end(&out, &listing->stages, error);
}

static bool grow_variables(const kt_visit *visit, kt_text_tree *tree, kt_error *error) {
    const kt_stop *stop = &visit->stops[visit->at];
    kt_grower out;
    if (!kt_grow_begin(&out, error)) {
        return false;
    }
    if (stop->op && stop->step) {
        kt_grow_lines(&out, 0);
        kt_page_stack(&out.page, stop, KT_GLSL_MAX_NESTING);
    }
    json_t *scope = kt_locals_at(visit, visit->at);
    out.failed |= !scope;
    out.page.exact = true;
    for (void *at = json_object_iter(scope); at; at = json_object_iter_next(scope, at)) {
        const char *name = json_object_iter_key(at), *function = NULL;
        const bool can_show =
            stop->op ? find_owner(stop, name, &function) : strcmp(name, "barycentrics") != 0;
        kt_grow_value(&out, 0, name, json_object_iter_value(at), false)->link.kind =
            can_show ? KT_LINK_VALUE : KT_LINK_NONE;
        kt_grow_name(&out);
        write_variable(&out.page, stop, name, function);
    }
    json_decref(scope);
    if (stop->journey.ir) {
        kt_grow_uniforms(&out, stop->journey.draw);
    }
    return kt_grow_end(&out, tree, error);
}

bool kt_explorer_listing(kt_explorer *explorer, kt_source_view *listing, kt_error *error) {
    kt_source_view_free(listing);
    if (!explorer->has_shader) {
        return true;
    }
    const kt_visit *visit = explorer->debugger->visit;
    const run own = run_around(visit, visit->at);
    listing->first_stop = own.first;
    listing->last_stop = own.last;
    while (listing->first_stop < own.last &&
           visit->stops[listing->first_stop].kind == KT_STOP_EVENT) {
        listing->first_stop++;
    }
    (void)snprintf(listing->surface, sizeof listing->surface, "%s",
                   kt_text_at(visit->stops[visit->at].fragment, "label"));
    return grow_stages(&own, listing, error) && grow_lines(explorer, &own, listing, error) &&
           grow_variables(visit, &listing->variables, error);
}

void kt_source_view_free(kt_source_view *listing) {
    kt_text_tree_free(&listing->stages);
    kt_text_tree_free(&listing->lines);
    kt_text_tree_free(&listing->variables);
    *listing = (kt_source_view){0};
}
