// The steps of a GLSL shader in words. To fit its room, it folds included files, loops, and calls.
#include "trace.h"

#include <string.h>

typedef struct folding {
    size_t first_turns; // of each loop, besides the last and those with a hazard
    double depth;       // of calls
    bool own_file;      // leaves out the functions of included files
} folding;

typedef struct listing {
    kt_page *page; // NULL while counting lines
    const json_t *steps;
    const char *file; // of the outermost function
    int indent;
    unsigned show;
    folding fold;
    size_t lines;
    size_t room, total; // beyond the room, the middle of the total is cut
    const json_t *last;
    bool has_folded;
} listing;

static const json_t *step_at(const listing *self, size_t index) {
    return json_array_get(self->steps, index);
}

static json_int_t number_in(const json_t *step, const char *key, size_t level) {
    return json_integer_value(kt_item_at(step, key, level));
}

static bool is_pinned(const json_t *step) {
    return json_object_get(step, "hazard") || json_object_get(step, "gap") ||
           kt_is(step, "name", "discard");
}

static int indent_of(const listing *self, const json_t *step) {
    const double depth = kt_number_at(step, "depth");
    return self->indent + 2 * (depth > 6 ? 6 : depth > 0 ? (int)depth : 0);
}

static bool is_folded(const listing *self, const json_t *step) {
    const double depth = kt_number_at(step, "depth");
    return depth > self->fold.depth ||
           (self->fold.own_file && depth > 0 && !kt_is(step, "file", self->file));
}

// Counts a line, and returns whether to write it.
static bool takes_line(listing *self, bool pinned) {
    const size_t line = self->lines++;
    const bool is_cut =
        self->total > self->room && line >= self->room / 2 && self->total - line > self->room / 2;
    if (self->page && is_cut && line == self->room / 2) {
        KT_SAY(self->page, "%*s...\n", self->indent, "");
    }
    self->has_folded |= is_cut;
    if (!self->page || (is_cut && !pinned)) {
        return false;
    }
    self->page->program_lines++;
    return true;
}

static void write_step(listing *self, const json_t *step) {
    const double depth = kt_number_at(step, "depth");
    if (is_folded(self, step) && !is_pinned(step)) {
        self->has_folded = true;
        return;
    }
    const double last_depth = kt_number_at(self->last, "depth");
    const bool enters =
        depth > last_depth || (depth == last_depth && depth > 0 &&
                               !kt_is(self->last, "function", kt_text_at(step, "function")));
    if (enters && takes_line(self, false)) {
        KT_SAY(self->page, "%*s%s()\n", indent_of(self, step) - 2, "",
               kt_text_at(step, "function"));
    }
    self->last = step;
    if (takes_line(self, is_pinned(step))) {
        kt_page_step(self->page, indent_of(self, step), step, self->show);
        self->page->program_lines += json_object_get(step, "fetch") != NULL;
    }
}

static void write_skipped(listing *self, const json_t *step, size_t level, json_int_t first,
                          json_int_t last) {
    self->has_folded = true;
    if (is_folded(self, step) || !takes_line(self, false)) {
        return;
    }
    KT_SAY(self->page, "%*s... turn", indent_of(self, step), "");
    if (first < last) {
        KT_SAY(self->page, "s %" JSON_INTEGER_FORMAT " to", first);
    }
    KT_SAY(self->page, " %" JSON_INTEGER_FORMAT " of the loop on line %" JSON_INTEGER_FORMAT "\n",
           last, number_in(step, "loops", level));
}

// Whether a step is in the same run of a loop as an earlier one, and so many turns on or more.
static bool goes_on(const json_t *step, const json_t *earlier, size_t level, json_int_t turns) {
    return kt_count_at(step, "turns") > level &&
           number_in(step, "loops", level) == number_in(earlier, "loops", level) &&
           number_in(step, "turns", level) - turns >= number_in(earlier, "turns", level);
}

static void write_range(listing *self, size_t first, size_t end, size_t level);

// Returns where the loop ends.
static size_t write_loop(listing *self, size_t at, size_t end, size_t level) {
    const json_t *skipped = NULL;
    json_int_t last_skipped = 0;
    for (size_t turn = 0;; turn++) {
        const json_t *first = step_at(self, at), *outermost = first;
        bool pinned = is_pinned(first);
        size_t next = at + 1;
        for (; next < end && goes_on(step_at(self, next), first, level, 0) &&
               !goes_on(step_at(self, next), first, level, 1);
             next++) {
            pinned |= is_pinned(outermost = step_at(self, next));
        }
        const bool is_last = next == end || !goes_on(step_at(self, next), first, level, 1);
        if (is_last || pinned || turn < self->fold.first_turns) {
            if (skipped) {
                write_skipped(self, skipped, level, number_in(skipped, "turns", level),
                              last_skipped);
            }
            skipped = NULL;
            write_range(self, at, next, level + 1);
        } else {
            skipped = skipped ? skipped : outermost;
            last_skipped = number_in(first, "turns", level);
        }
        if (is_last) {
            return next;
        }
        at = next;
    }
}

static void write_range(listing *self, size_t first, size_t end, size_t level) {
    for (size_t at = first; at < end;) {
        if (kt_count_at(step_at(self, at), "turns") > level && level < KT_GLSL_MAX_NESTING) {
            at = write_loop(self, at, end, level);
        } else {
            write_step(self, step_at(self, at++));
        }
    }
}

void kt_page_program_steps(kt_page *page, int indent, const json_t *steps, unsigned show,
                           size_t room) {
    enum { ALL = KT_MAX_STEPS };
    static const folding folds[] = {
        {ALL, ALL, false}, {ALL, ALL, true}, {8, ALL, true}, {3, ALL, true}, {2, ALL, true},
        {1, ALL, true},    {1, 3, true},     {2, 2, true},   {1, 2, true},   {2, 1, true},
        {1, 1, true},      {3, 0, true},     {1, 0, true}};
    const char *file = "";
    for (size_t index = 0; index < json_array_size(steps); index++) {
        const json_t *step = json_array_get(steps, index);
        file = json_object_get(step, "value") && kt_number_at(step, "depth") == 0
                   ? kt_text_at(step, "file")
                   : file;
    }
    listing counted = {.lines = SIZE_MAX};
    for (size_t index = 0;
         index == 0 || (index < sizeof folds / sizeof *folds && counted.lines > room); index++) {
        counted = (listing){.steps = steps, .file = file, .fold = folds[index]};
        write_range(&counted, 0, json_array_size(steps), 0);
    }
    // What cannot be folded may run over, as it is all the shader's outermost function.
    listing self = {page,
                    steps,
                    file,
                    indent,
                    show,
                    counted.fold,
                    .room = room > SIZE_MAX / 2 ? room : 2 * room,
                    .total = counted.lines};
    write_range(&self, 0, json_array_size(steps), 0);
    if (self.has_folded) {
        KT_SAY(page, "%*s... --steps shows every turn and call\n", indent, "");
    }
}
