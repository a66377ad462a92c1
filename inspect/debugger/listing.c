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

// A stock shader's text comes from the program itself, and any other from disk. Free
// `bytes->data` when done with it.
static const char *source_of(const char *path, kt_bytes *bytes, kt_error *error) {
    *bytes = (kt_bytes){0};
    const char *text = kt_shader_source(path);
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

void kt_show_line(kt_debugger *self, const json_t *step) {
    kt_bytes bytes;
    const char *text = source_of(kt_text_at(step, "file"), &bytes, NULL);
    if (text) {
        (void)write_lines(&self->page, text, (long)kt_number_at(step, "line"), 1, 0);
    }
    free(bytes.data);
}

// The current step, or else the nearest of its fragment. NULL if that has none.
static const json_t *nearest_step(const kt_visit *visit) {
    const kt_stop *stop = &visit->stops[visit->at];
    return stop->kind == KT_STOP_ENTER   ? stop[1].step
           : stop->kind == KT_STOP_LEAVE ? stop[-1].step
                                         : stop->step;
}

static bool find_file(const kt_debugger *self, const char *name, const char **path) {
    kt_name_set set = {0};
    *path = NULL;
    for (uint32_t at = 0; !*path && at < self->visit->count; at++) {
        const char *file = kt_text_at(self->visit->stops[at].step, "file"),
                   *slash = strrchr(file, '/');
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
    *path =
        self->listed_file[0] ? self->listed_file : kt_text_at(nearest_step(self->visit), "file");
    return (**path ||
            KT_FAIL(self->error, "no shader runs at this stop, so name a file: FILE:LINE")) &&
           kt_read_count(self, text, 1, line);
}

static const json_t *step_named(const kt_visit *visit, const char *name) {
    for (const kt_stop *stop = visit->stops; stop < visit->stops + visit->count; stop++) {
        if (stop->step && strcmp(kt_text_at(stop->step, "name"), name) == 0) {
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
    const json_t *step =
        *rest && !backwards ? step_named(self->visit, rest) : nearest_step(self->visit);
    long line = (long)kt_number_at(step, "line");
    *path = kt_text_at(step, "file");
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
    const char *text =
        find_listing(self, rest, &path, &first) ? source_of(path, &bytes, self->error) : NULL;
    if (!text) {
        return false;
    }
    first = first < 1 ? 1 : first;
    const json_t *step = kt_current_stop(self)->step;
    const long marked =
        strcmp(kt_text_at(step, "file"), path) == 0 ? (long)kt_number_at(step, "line") : 0;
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
