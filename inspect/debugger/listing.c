// Shows the source of shaders.
#include "base/base.h"
#include "debugger.h"
#include "frames/frames.h"

#include <stdlib.h>
#include <string.h>

enum { LISTED_LINES = 10 };

bool kt_names_file(const char *name, const char *path) {
    const size_t length = strlen(name), whole = strlen(path);
    return length > 0 && length <= whole && strcmp(path + whole - length, name) == 0 &&
           (length == whole || path[whole - length - 1] == '/');
}

// Which of the IR's files it is, at the first stop of a shader that has it. NULL if none has.
static const kt_stop *stop_with_file(const kt_visit *visit, const char *name, uint32_t *file) {
    const kt_glsl_ir *tried = NULL;
    for (uint32_t turn = 0; turn < visit->count; turn++) {
        const kt_stop *stop = &visit->stops[(visit->at + turn) % visit->count];
        const kt_glsl_ir *ir = stop->journey.ir;
        for (*file = 0; ir && ir != tried && *file < ir->file_count; ++*file) {
            if (kt_names_file(name, ir->files[*file])) {
                return stop;
            }
        }
        tried = ir;
    }
    return NULL;
}

int kt_line_with_code(const kt_visit *visit, const char *path, long wanted) {
    int found = -1;
    const kt_glsl_ir *tried = NULL;
    for (const kt_stop *stop = visit->stops; stop < visit->stops + visit->count;
         tried = stop++->journey.ir) {
        const kt_glsl_ir *ir = stop->journey.ir;
        for (uint32_t at = 0; ir && ir != tried && at < ir->op_count; at++) {
            const kt_glsl_place place = kt_glsl_place_of(ir, ir->ops[at].line);
            if (ir->ops[at].code == KT_GLSL_LINE && strcmp(place.file, path) == 0) {
                found = place.line >= wanted && (found <= 0 || place.line < found) ? place.line
                        : found < 0                                                ? 0
                                                                                   : found;
            }
        }
    }
    return found;
}

const char *kt_visit_source(const kt_visit *visit, const char *path, kt_bytes *bytes,
                            kt_error *error) {
    *bytes = (kt_bytes){0};
    uint32_t file;
    const kt_stop *stop = stop_with_file(visit, path, &file);
    const char *text = stop ? kt_source_of(stop->journey.draw, stop->journey.ir->stage, file)
                            : kt_shader_source(path);
    return text ? text : kt_text_read(path, KT_MAX_SOURCE_BYTES, bytes, error);
}

// Returns how many lines it wrote. `marked` gets an arrow.
static int write_lines(kt_page *page, const char *text, long first, int count, long marked) {
    int written = 0;
    for (long line = 1; *text && written < count; line++) {
        if (line >= first) {
            KT_SAY(page, "%s%-5ld%.*s\n",
                   count == 1       ? ""
                   : line == marked ? "=> "
                                    : "   ",
                   line, (int)strcspn(text, "\r\n"), text);
            written++;
        }
        text += kt_line_bytes(text);
    }
    return written;
}

bool kt_show_line(kt_debugger *self, const kt_step *step) {
    kt_bytes bytes;
    const char *text = kt_visit_source(self->visit, step->file ? step->file : "", &bytes, NULL);
    const bool shown = text && step->line > 0 && write_lines(&self->page, text, step->line, 1, 0);
    free(bytes.data);
    return shown;
}

// The current step, or else the nearest of its fragment. NULL if that has none.
static const kt_step *nearest_step(const kt_visit *visit) {
    const kt_stop *stop = &visit->stops[visit->at];
    stop -= stop->kind == KT_STOP_RESULT && visit->at > 0 && stop[-1].op;
    return stop->op                      ? &stop->journey.steps[stop->at - 1]
           : stop->kind == KT_STOP_ENTER ? stop[1].step
           : stop->kind == KT_STOP_LEAVE ? stop[-1].step
                                         : stop->step;
}

static bool find_file(const kt_debugger *self, const char *name, const char **path) {
    kt_name_set set = {0};
    uint32_t part;
    const kt_stop *stop = stop_with_file(self->visit, name, &part);
    *path = stop ? stop->journey.ir->files[part] : NULL;
    for (uint32_t at = 0; !*path && at < self->visit->count; at++) {
        const char *file = kt_file_at(&self->visit->stops[at]), *slash = strrchr(file, '/');
        *path = kt_names_file(name, file) ? file : NULL;
        if (*file) {
            kt_name_set_add(&set, "", slash ? slash + 1 : file);
        }
    }
    if (!*path) {
        kt_error_set(self->error, "this pixel takes no step in \"%s\"", name);
    }
    if (!*path && set.count) {
        kt_error_set(self->error, "%s; did you mean \"%s\"?",
                     self->error ? self->error->message : "", kt_name_set_nearest(&set, name));
    }
    kt_name_set_free(&set);
    return *path != NULL;
}

bool kt_read_place(const kt_debugger *self, const char *text, const char **path, long *line) {
    const char *colon = strrchr(text, ':');
    *line = 1;
    if (colon) {
        char name[KT_MAX_LINE_BYTES];
        (void)snprintf(name, sizeof name, "%.*s", (int)(colon - text), text);
        return find_file(self, name, path) && kt_read_count(self, colon + 1, 1, line);
    }
    const kt_step *step = nearest_step(self->visit);
    *path = self->listed_file[0] ? self->listed_file : step && step->file ? step->file : "";
    return (**path ||
            KT_FAIL(self->error, "no shader runs at this stop, so name a file: FILE:LINE")) &&
           kt_read_count(self, text, 1, line);
}

static const kt_step *step_named(const kt_visit *visit, const char *name) {
    for (const kt_stop *stop = visit->stops; stop < visit->stops + visit->count; stop++) {
        if (stop->step &&
            (strcmp(stop->step->name, name) == 0 ||
             (stop->op && strcmp(stop->journey.ir->scopes[stop->call].function, name) == 0))) {
            return stop->step;
        }
    }
    return NULL;
}

static bool find_listing(const kt_debugger *self, const char *rest, const char **path,
                         long *first) {
    const bool backwards = strcmp(rest, "-") == 0;
    if (self->listed_file[0] && (!*rest || backwards)) {
        *path = self->listed_file;
        *first = self->listed_line - (backwards ? 2 * LISTED_LINES : 0);
        return true;
    }
    const kt_step *step =
        *rest && !backwards ? step_named(self->visit, rest) : nearest_step(self->visit);
    long line = step ? step->line : 0;
    *path = step && step->file ? step->file : "";
    const bool is_place = backwards || strchr(rest, ':') || !rest[strspn(rest, "0123456789")];
    const bool found =
        step || (is_place ? kt_read_place(self, rest, path, &line) : find_file(self, rest, path));
    *first = line - LISTED_LINES / 2;
    return found;
}

bool kt_do_list(kt_debugger *self, const char *rest) {
    const char *path;
    long first;
    kt_bytes bytes = {0};
    const char *text = find_listing(self, rest, &path, &first)
                           ? kt_visit_source(self->visit, path, &bytes, self->error)
                           : NULL;
    if (!text) {
        return false;
    }
    first = first < 1 ? 1 : first;
    const kt_stop *stop = kt_current_stop(self);
    const long marked = strcmp(kt_file_at(stop), path) == 0 ? kt_line_at(stop) : 0;
    const int written = write_lines(&self->page, text, first, LISTED_LINES, marked);
    free(bytes.data);
    if (written == 0) {
        return KT_FAIL(self->error, "%s ends before line %ld", path, first);
    }
    if (path != self->listed_file) {
        (void)snprintf(self->listed_file, sizeof self->listed_file, "%s", path);
    }
    self->listed_line = (int)first + LISTED_LINES;
    return true;
}
