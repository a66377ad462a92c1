// Breakpoints, and values on display.
#include "debugger.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// JSON holds NaN and the infinities as words.
static float number_of(const json_t *value) {
    return json_is_string(value) ? strtof(json_string_value(value), NULL)
           : json_is_true(value) ? 1
                                 : (float)json_number_value(value);
}

static bool compares(float value, const kt_watch *watch) {
    const char *comparison = watch->comparison;
    if (comparison[0] == '!') {
        return value != watch->limit;
    }
    return (comparison[0] == '<' && value < watch->limit) ||
           (comparison[0] == '>' && value > watch->limit) ||
           (comparison[1] == '=' && value == watch->limit);
}

// A vector meets it if any component does.
static bool meets_condition(const kt_visit *visit, uint32_t at, const kt_watch *watch) {
    json_t *scope = kt_values_named(visit, at, watch->subject);
    const json_t *value = json_object_iter_value(json_object_iter(scope));
    bool meets = value && !json_is_array(value) && compares(number_of(value), watch);
    for (size_t index = 0; index < json_array_size(value); index++) {
        meets |= compares(number_of(json_array_get(value, index)), watch);
    }
    json_decref(scope);
    return meets;
}

static bool is_finite(const json_t *values) {
    bool finite = true;
    for (size_t index = 0; index < json_array_size(values); index++) {
        finite &= isfinite(number_of(json_array_get(values, index))) != 0;
    }
    return finite;
}

// Whether it is the first line of its call.
static bool begins_call(const kt_stop *stop) {
    const kt_stop *before = stop - 1;
    while (before->kind == KT_STOP_EVENT &&
           kt_scope_holds(stop->journey.ir, stop->call, before->op->scope) &&
           before->journey.steps == stop->journey.steps) {
        before--;
    }
    return before->kind != KT_STOP_STEP || before->journey.steps != stop->journey.steps ||
           !kt_scope_holds(stop->journey.ir, stop->call, before->op->scope);
}

static bool is_at_glsl(const kt_stop *stop, const char *place) {
    const kt_glsl_ir *ir = stop->journey.ir;
    const kt_step_origin *origin = &stop->step->origin;
    if (stop->kind == KT_STOP_STEP) {
        return strcmp(place, ir->scopes[stop->call].function) == 0 && begins_call(stop);
    }
    if (origin->hazard) {
        return strcmp(place, "hazard") == 0 ||
               strcmp(place, kt_hazard_name(kt_hazard_of(origin->hazard))) == 0;
    }
    return strcmp(place, stop->step->name) == 0 ||
           (stop->op->code == KT_GLSL_ASSIGN &&
            strcmp(place, ir->assignments[stop->op->number].variable->name) == 0);
}

static bool is_at(const kt_stop *stop, const kt_watch *watch) {
    const bool leaves = stop->kind == KT_STOP_LEAVE;
    if (watch->line) {
        return stop->kind == KT_STOP_STEP && kt_line_at(stop) == watch->line &&
               kt_names_file(watch->place, kt_file_at(stop));
    }
    if (stop->op && stop->step) {
        return is_at_glsl(stop, watch->place);
    }
    if (strcmp(watch->place, "nan") == 0) {
        return !is_finite(leaves ? json_object_get(stop->fragment, "color")
                                 : json_object_get(stop->tap, "value"));
    }
    if (leaves) {
        return strncmp(watch->place, "out.", 4) == 0 ||
               (strncmp(watch->place, "blend", 5) == 0 &&
                json_is_object(json_object_get(stop->fragment, "blend")));
    }
    return strcmp(watch->place, kt_name_at(stop)) == 0;
}

const kt_watch *kt_breakpoint_at(const kt_debugger *self, uint32_t at) {
    for (const kt_watch *watch = self->watches; watch < self->watches + self->watch_count;
         watch++) {
        if (!watch->displays && is_at(&self->visit->stops[at], watch) &&
            (!watch->subject[0] || meets_condition(self->visit, at, watch))) {
            return watch;
        }
    }
    return NULL;
}

static void describe(kt_page *page, const kt_watch *watch) {
    KT_SAY(page, watch->displays ? "Display %u: %s" : "Breakpoint %u at %s", watch->number,
           watch->place);
    if (watch->line) {
        KT_SAY(page, ":%d", watch->line);
    }
    if (watch->subject[0]) {
        KT_SAY(page, " if %s %s %g", watch->subject, watch->comparison, (double)watch->limit);
    }
    KT_SAY(page, "\n");
}

static bool add_watch(kt_debugger *self, kt_watch watch) {
    if (self->watch_count == KT_MAX_WATCHES) {
        return KT_FAIL(self->error, "%d breakpoints and displays are the limit", KT_MAX_WATCHES);
    }
    watch.number = ++self->last_number;
    self->watches[self->watch_count++] = watch;
    describe(&self->page, &watch);
    return true;
}

// A name that this pixel lacks may still come up at another, so it is no error.
static void warn_if_unknown(kt_debugger *self, const char *name) {
    kt_selector selector;
    kt_name_set set = {0};
    json_t *here = kt_values_named(self->visit, self->visit->at, name);
    if (json_object_size(here) == 0) {
        kt_visit_names(self->visit, &set);
    }
    json_decref(here);
    for (uint32_t index = 0; kt_current_stop(self)->op && index < set.count; index++) {
        const size_t length = strlen(set.names[index]);
        name = strncmp(name, set.names[index], length) == 0 && strchr(".[", name[length])
                   ? set.names[index]
                   : name;
    }
    const char *nearest = kt_name_set_nearest(&set, name);
    if (nearest && strcmp(nearest, name) != 0 && kt_selector_parse(&selector, name, NULL) &&
        strncmp(name, "record.", 7) != 0 &&
        (strlen(nearest) != selector.stem || strncmp(nearest, name, selector.stem) != 0)) {
        KT_SAY(&self->page, "This pixel has no \"%s\"; did you mean \"%s\"?\n", name, nearest);
    }
    kt_name_set_free(&set);
}

static bool copy_name(const kt_debugger *self, char to[KT_NAME_BYTES], const char *from,
                      size_t length) {
    (void)snprintf(to, KT_NAME_BYTES, "%.*s", (int)length, from);
    return length < KT_NAME_BYTES ||
           KT_FAIL(self->error, "a name has at most %d bytes", KT_NAME_BYTES - 1);
}

static bool read_condition(const kt_debugger *self, const char *text, kt_watch *watch) {
    const size_t name = strcspn(text, "<>=! \t");
    const char *comparison = text + name + strspn(text + name, " \t");
    const size_t length = strspn(comparison, "<>=!");
    char *end;
    watch->limit = strtof(comparison + length, &end);
    const bool known =
        length == 2 ? comparison[1] == '=' : length == 1 && strchr("<>", *comparison);
    if (name == 0 || !known || end == comparison + length || *end) {
        return KT_FAIL(self->error, "a condition is a name, one of < <= == != >= > and a number");
    }
    memcpy(watch->comparison, comparison, length);
    return copy_name(self, watch->subject, text, name);
}

// As in gdb, a line without a step stands for the next one that has a step.
static bool read_line_place(kt_debugger *self, kt_watch *watch) {
    const char *path;
    long wanted;
    if (!kt_read_place(self, watch->place, &path, &wanted)) {
        return false;
    }
    for (const kt_stop *stop = self->visit->stops; stop < self->visit->stops + self->visit->count;
         stop++) {
        const int line = stop->kind == KT_STOP_STEP ? kt_line_at(stop) : 0;
        if (line >= wanted && (!watch->line || line < watch->line) &&
            strcmp(kt_file_at(stop), path) == 0) {
            watch->line = line;
        }
    }
    // GLSL also knows the lines that this pixel passes by.
    const int with_code = kt_line_with_code(self->visit, path, wanted);
    if (with_code > 0 && with_code != watch->line) {
        KT_SAY(&self->page, "This pixel does not run line %d.\n", with_code);
        watch->line = with_code;
    }
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return watch->line ? copy_name(self, watch->place, name, strlen(name))
                       : KT_FAIL(self->error, "this pixel takes no step in %s from line %ld on",
                                 name, wanted);
}

bool kt_do_break(kt_debugger *self, const char *rest) {
    kt_watch watch = {0};
    rest = *rest ? rest : kt_name_at(kt_current_stop(self));
    const size_t length = strcspn(rest, " \t");
    const char *more = rest + length + strspn(rest + length, " \t");
    if (!*rest || (*more && strncmp(more, "if ", 3) != 0)) {
        return KT_FAIL(self->error,
                       "usage: break [FILE:]LINE|FUNCTION|NAME|nan [if NAME < NUMBER]");
    }
    const bool by_line = memchr(rest, ':', length) || strspn(rest, "0123456789") == length;
    if (!copy_name(self, watch.place, rest, length) ||
        (by_line && !read_line_place(self, &watch)) ||
        (*more && !read_condition(self, more + 2 + strspn(more + 2, " \t"), &watch)) ||
        !add_watch(self, watch)) {
        return false;
    }
    bool is_word = !strcmp(watch.place, "hazard") || !strcmp(watch.place, "blend") ||
                   !strcmp(watch.place, "discard");
    for (int hazard = 0; hazard < KT_HAZARD_COUNT; hazard++) {
        is_word |= strcmp(watch.place, kt_hazard_name((kt_hazard)hazard)) == 0;
    }
    if (!by_line && !is_word) {
        warn_if_unknown(self, watch.place);
    }
    if (watch.subject[0]) {
        warn_if_unknown(self, watch.subject);
    }
    return true;
}

bool kt_show_displays(kt_debugger *self) {
    for (const kt_watch *watch = self->watches; watch < self->watches + self->watch_count;
         watch++) {
        json_t *values =
            watch->displays ? kt_values_named(self->visit, self->visit->at, watch->place) : NULL;
        if (watch->displays && !values) {
            return KT_FAIL(self->error, "out of memory");
        }
        for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
            KT_SAY(&self->page, "%u: %s = ", watch->number, json_object_iter_key(at));
            kt_page_value(&self->page, json_object_iter_value(at));
            KT_SAY(&self->page, "\n");
        }
        json_decref(values);
    }
    return true;
}

bool kt_do_display(kt_debugger *self, const char *rest) {
    kt_watch watch = {.displays = true};
    if (*rest) {
        if (!copy_name(self, watch.place, rest, strlen(rest)) || !add_watch(self, watch)) {
            return false;
        }
        warn_if_unknown(self, watch.place);
    }
    return kt_show_displays(self);
}

bool kt_do_delete(kt_debugger *self, const char *rest) {
    long number = 0;
    if (!kt_read_count(self, rest, 1, &number)) {
        return false;
    }
    const uint32_t count = self->watch_count;
    self->watch_count = 0;
    for (uint32_t index = 0; number && index < count; index++) {
        if (self->watches[index].number != (uint32_t)number) {
            self->watches[self->watch_count++] = self->watches[index];
        }
    }
    return !number || self->watch_count < count ||
           KT_FAIL(self->error, "there is no breakpoint or display %ld", number);
}

bool kt_do_info_breakpoints(kt_debugger *self, const char *rest) {
    (void)rest;
    for (uint32_t index = 0; index < self->watch_count; index++) {
        describe(&self->page, &self->watches[index]);
    }
    KT_SAY(&self->page, "%s", self->watch_count ? "" : "No breakpoints or displays.\n");
    return true;
}
