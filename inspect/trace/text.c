// A whole trace in words. Unless asked for more, it shrinks until it fits a screen.
#include "trace.h"

#include <stdlib.h>

enum { SCREEN_LINES = 48, MOST_STEPS = 40 };

typedef struct view {
    kt_page page;
    unsigned show;
    size_t steps, others, detailed, shadows; // the most of each that a fragment or pass gets
    bool folds;                              // what leaves the colour alone gets one line
    bool shows_discards;                     // as nothing else shows in the pass
    size_t own_bytes;                        // of the text, before the texels that the pixel read
    size_t program_lines;                    // within those
} view;

static bool is_detailed(const view *self, const json_t *fragment) {
    // A discard is the shader's doing, so its steps are the reason.
    const bool has_steps = json_object_get(fragment, "shader") != NULL;
    return kt_true_at(fragment, "visible") ||
           (self->shows_discards && kt_true_at(fragment, "glsl") &&
            kt_is(fragment, "fate", "discarded")) ||
           (self->show & KT_SHOW_DROPPED &&
            (self->show & KT_SHOW_GEOMETRY || (self->show & KT_SHOW_STEPS && has_steps)));
}

bool kt_leaves_rgb_alone(const json_t *fragment) {
    bool alone = json_is_object(json_object_get(fragment, "blend")) ||
                 kt_number_at(fragment, "masked_channels") != 0;
    for (size_t index = 0; index < kt_count_at(fragment, "samples"); index++) {
        const json_t *sample = kt_item_at(fragment, "samples", index);
        for (size_t channel = 0; json_object_get(sample, "stored") && channel < 3; channel++) {
            alone &= json_equal(kt_item_at(sample, "stored", channel),
                                kt_item_at(sample, "destination", channel));
        }
    }
    return alone && kt_true_at(fragment, "visible");
}

bool kt_is_near_miss(const json_t *fragment) {
    return kt_is(fragment, "fate", "outside an edge") || kt_is(fragment, "fate", "no area");
}

// Of each kind, a pass lists the last few. It always lists the surface under any layers.
enum { DETAILED, FOLDED, COVERING, NEAR_MISS, KINDS };

static int kind_of(const view *self, const json_t *fragment) {
    if (self->folds && kt_leaves_rgb_alone(fragment)) {
        return FOLDED;
    }
    return is_detailed(self, fragment) ? DETAILED
           : kt_is_near_miss(fragment) ? NEAR_MISS
                                       : COVERING;
}

// Whether a visible fragment has this flag.
static bool shows(const json_t *pass, const char *flag) {
    bool found = false;
    for (size_t index = 0; index < kt_count_at(pass, "fragments"); index++) {
        const json_t *fragment = kt_item_at(pass, "fragments", index);
        found |= kt_true_at(fragment, "visible") && kt_true_at(fragment, flag);
    }
    return found;
}

static void write_fragments(view *self, const json_t *pass) {
    const size_t count = kt_count_at(pass, "fragments");
    const size_t limits[KINDS] = {self->detailed, self->others, self->others, self->others / 4};
    size_t left[KINDS] = {0}, left_out = 0, base = count;
    self->shows_discards = !shows(pass, "visible");
    for (size_t index = 0; index < count; index++) {
        const int kind = kind_of(self, kt_item_at(pass, "fragments", index));
        if (kind == DETAILED && base == count) {
            base = index;
        } else {
            left_out += ++left[kind] > limits[kind];
        }
    }
    if (count == 0) {
        KT_SAY(&self->page, "  nothing touches this pixel\n");
    } else if (left_out > 0) {
        KT_SAY(&self->page, "  ... %zu more touch this pixel (--dropped)\n", left_out);
    }
    for (size_t index = 0; index < count; index++) {
        const json_t *fragment = kt_item_at(pass, "fragments", index);
        const int kind = kind_of(self, fragment);
        if (index != base && left[kind]-- > limits[kind]) {
            continue;
        }
        if (kind == DETAILED) {
            // A neighbouring triangle on other samples takes much the same steps.
            const bool repeats = index != base && kt_count_at(fragment, "samples") > 1 &&
                                 kt_number_at(fragment, "draw") ==
                                     kt_number_at(kt_item_at(pass, "fragments", base), "draw");
            const bool is_long = kt_true_at(fragment, "glsl") && !(self->show & KT_SHOW_STEPS);
            kt_page_fragment(&self->page, fragment, self->show,
                             repeats && (self->folds || is_long) ? 0
                             : is_long                           ? SIZE_MAX
                                                                 : self->steps);
            kt_page_shadows(&self->page, fragment, self->shadows);
        } else {
            kt_page_fate_and(&self->page, fragment, kind == FOLDED ? "; RGB is unchanged" : "");
        }
    }
}

void kt_page_result(kt_page *page, const json_t *pass) {
    const bool has_bytes = json_is_array(json_object_get(pass, "bytes"));
    const bool has_color = json_is_array(json_object_get(pass, "color"));
    kt_page_fill(page, has_bytes ? "{bytes}" : has_color ? "{color}" : "depth {depth}", pass);
}

// Samples in a row that hold the same colour share a line.
static void write_samples(kt_page *page, const json_t *pass) {
    const size_t count = kt_count_at(pass, "samples");
    for (size_t first = 0, end; count > 1 && first < count; first = end) {
        const json_t *color = json_object_get(kt_item_at(pass, "samples", first), "color");
        KT_SAY(page, "  sample");
        end = first;
        do {
            KT_SAY(page, " %zu", end++);
        } while (end < count &&
                 json_equal(color, json_object_get(kt_item_at(pass, "samples", end), "color")));
        kt_page_fill(page, ": {color}\n", kt_item_at(pass, "samples", first));
    }
    KT_SAY(page, count > 1 ? "  resolves to " : "  stores ");
    kt_page_result(page, pass);
    KT_SAY(page, "\n");
}

static void write_pass(view *self, const json_t *pass) {
    kt_page *page = &self->page;
    kt_page_fill(page, "\nPass {index} \"{name}\" at {x} {y}, {format}, starts with ", pass);
    if (json_is_array(json_object_get(pass, "first_color"))) {
        kt_page_fill(page, "{first_color} and ", pass);
    }
    kt_page_fill(page, "depth {first_depth}\n", pass);
    if (json_object_get(pass, "target")) {
        kt_page_fill(page, "  in its colour target {target}\n", pass);
    }
    if (json_object_get(pass, "copied_from")) {
        kt_page_fill(page, "  which it copies from {copied_from} of a texture\n", pass);
    }
    write_fragments(self, pass);
    write_samples(page, pass);
}

static void write_summary(kt_page *page, const json_t *root, const json_t *pass) {
    const bool is_elsewhere = kt_number_at(pass, "x") != kt_number_at(root, "x") ||
                              kt_number_at(pass, "y") != kt_number_at(root, "y");
    kt_page_fill(page, "Pass {index} \"{name}\" stores ", pass);
    kt_page_result(page, pass);
    kt_page_fill(page, is_elsewhere ? " at {x} {y}\n" : "\n", pass);
}

// From the last, back through those that only redraw or hand on a picture.
size_t kt_trace_focus(const json_t *root) {
    size_t focus = kt_count_at(root, "passes") - 1;
    for (size_t index = focus; index-- > 0;) {
        const json_t *later = kt_item_at(root, "passes", focus);
        if (kt_true_at(later, "post") ||
            json_equal(json_object_get(later, "hands_on"),
                       json_object_get(kt_item_at(root, "passes", index), "index"))) {
            focus = index;
        }
    }
    return focus;
}

// After the focus, GLSL is shown, and so is what failed to show.
static bool is_telling(const json_t *pass) {
    return shows(pass, "glsl") || (kt_count_at(pass, "fragments") > 0 && !shows(pass, "visible"));
}

static char *write_trace(const json_t *root, view *self, kt_error *error) {
    kt_page *page = &self->page;
    if (!kt_page_open(page, self->show != 0, error)) {
        return NULL;
    }
    const size_t count = kt_count_at(root, "passes"), focus = kt_trace_focus(root);
    const json_t *last = kt_item_at(root, "passes", count - 1);
    kt_page_fill(page, "Pixel {x} {y} ", root);
    kt_page_fill(
        page, json_is_string(json_object_get(root, "pass")) ? "of pass {index} is " : "is ", last);
    kt_page_result(page, last);
    KT_SAY(page, "\n");
    kt_page_answer(page, root, focus);
    bool is_summary = false;
    for (size_t index = 0; index < count; index++) {
        const bool follows_summary = is_summary;
        is_summary = !(index == focus || self->show & KT_SHOW_STEPS ||
                       (index > focus && is_telling(kt_item_at(root, "passes", index))));
        if (!is_summary) {
            write_pass(self, kt_item_at(root, "passes", index));
        } else {
            KT_SAY(page, "%s", follows_summary ? "" : "\n");
            write_summary(page, root, kt_item_at(root, "passes", index));
        }
    }
    self->own_bytes = (size_t)ftell(page->stream);
    self->program_lines = page->program_lines;
    for (size_t index = 0; index < kt_count_at(root, "sources"); index++) {
        KT_SAY(page, "%s", index ? "" : "\nThe texels that it read:\n");
        write_pass(self, kt_item_at(root, "sources", index));
    }
    return kt_page_close(page, error);
}

static size_t count_lines(const view *self, const char *text) {
    size_t lines = 0;
    for (size_t index = 0; index < self->own_bytes; index++) {
        lines += text[index] == '\n';
    }
    return lines - self->program_lines;
}

// Gives up what matters least. False when nothing is left to give up.
static bool shrink(view *self) {
    if (!self->folds) {
        self->folds = true;
        return true;
    }
    size_t *limit = self->steps > 16    ? &self->steps
                    : self->others > 4  ? &self->others
                    : self->shadows > 2 ? &self->shadows
                    : self->steps > 0   ? &self->steps
                    : self->shadows > 1 ? &self->shadows
                                        : &self->detailed;
    if (limit == &self->detailed && self->detailed == 0) {
        return false;
    }
    --*limit;
    return true;
}

char *kt_trace_text(const kt_trace *trace, unsigned show, kt_error *error) {
    KT_STANDARD_MODE;
    const bool all_steps = show & (KT_SHOW_STEPS | KT_SHOW_TEXELS);
    view self = {.show = show,
                 .steps = all_steps ? SIZE_MAX : MOST_STEPS,
                 .others = show & KT_SHOW_DROPPED ? SIZE_MAX : 12,
                 .detailed = show ? SIZE_MAX : 7,
                 .shadows = all_steps ? SIZE_MAX : 8};
    char *text = write_trace(trace->root, &self, error);
    while (text && !show && count_lines(&self, text) > SCREEN_LINES && shrink(&self)) {
        free(text);
        text = write_trace(trace->root, &self, error);
    }
    return text;
}
