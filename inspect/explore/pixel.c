// A pixel's trace as a tree: the short answer, and then its history.
#include "explorer.h"

#include <string.h>

enum { MOST_FETCHES = 64 };

// The stop that enters the fragment, searched from `at` on.
static uint32_t entry_of(const kt_visit *visit, uint32_t at, const json_t *fragment) {
    while (at + 1 < visit->count && visit->stops[at].fragment != fragment) {
        at++;
    }
    return at;
}

static kt_mark mark_of(const kt_stop *stop) {
    return (kt_mark){(int32_t)kt_number_at(stop->pass, "index"),
                     (int32_t)kt_number_at(stop->fragment, "draw")};
}

static void grow_links(kt_grower *out, uint32_t depth, const kt_visit *visit, uint32_t entry) {
    const uint32_t end = kt_shader_end(visit, entry);
    if (end) {
        kt_grow(out, depth, "Step through its shader")->link =
            (kt_link){KT_LINK_STOP, .index = end};
    }
    kt_grow(out, depth, "Go to its draw")->link =
        (kt_link){KT_LINK_MARK, .mark = mark_of(&visit->stops[entry])};
}

static void grow_fetches(kt_grower *out, uint32_t depth, const json_t *fragment) {
    size_t count = 0;
    for (size_t index = 0; index < kt_count_at(fragment, "steps"); index++) {
        const json_t *step = kt_item_at(fragment, "steps", index),
                     *fetch = json_object_get(step, "fetch");
        if (fetch && count++ < MOST_FETCHES) {
            char title[32];
            (void)snprintf(title, sizeof title, "fetch %zu", count);
            kt_grow_value(out, depth, title, json_object_get(step, "value"), true);
            KT_SAY(&out->page, ", at ");
            kt_page_place(&out->page, step);
            kt_grow_lines(out, depth + 1);
            kt_page_fetch(&out->page, 0, fetch, KT_SHOW_TEXELS);
        }
    }
}

static void grow_geometry(kt_grower *out, uint32_t depth, const json_t *fragment) {
    static const char *const keys[] = {"back_facing", "barycentrics", "window", "position"};
    kt_grow(out, depth, "geometry");
    for (size_t index = 0; index < sizeof keys / sizeof *keys; index++) {
        if (json_object_get(fragment, keys[index])) {
            kt_grow_value(out, depth + 1, keys[index], json_object_get(fragment, keys[index]),
                          false);
        }
    }
    for (size_t index = 0; index < kt_count_at(fragment, "vertices"); index++) {
        const json_t *vertex = kt_item_at(fragment, "vertices", index);
        kt_grow(out, depth + 1, "vertex %.0f", kt_number_at(vertex, "index"))->starts_open = true;
        kt_grow_fields(out, depth + 2, json_object_get(vertex, "attributes"));
        kt_grow_value(out, depth + 2, "clip", json_object_get(vertex, "clip"), false);
        kt_grow(out, depth + 2, "varyings");
        kt_grow_fields(out, depth + 3, json_object_get(vertex, "varyings"));
    }
}

static void grow_fragment(kt_grower *out, uint32_t depth, const kt_visit *visit, uint32_t entry) {
    const json_t *fragment = visit->stops[entry].fragment;
    const json_t *stored = json_object_get(kt_leading_sample(fragment), "stored");
    const json_t *color = json_object_get(fragment, "color");
    kt_node *node = kt_grow(out, depth, "%s", kt_fate_in_words(fragment));
    KT_SAY(&out->page, "%s", kt_text_at(fragment, "label"));
    kt_page_reason(&out->page, fragment);
    node->has_swatch = kt_json_color(stored ? stored : color, &node->swatch);
    node->tone = kt_true_at(fragment, "visible") ? KT_TONE_PLAIN : KT_TONE_DIM;
    node->link.mark = (kt_mark){(int32_t)kt_number_at(fragment, "primitive"),
                                (int32_t)kt_number_at(fragment, "draw")}; // only for its key
    grow_links(out, ++depth, visit, entry);
    if (color) {
        kt_grow(out, depth, "inputs");
        kt_grow_fields(out, depth + 1, json_object_get(fragment, "varyings"));
        grow_fetches(out, depth, fragment);
        kt_grow_lines(out, depth);
        kt_page_shadows(&out->page, fragment, SIZE_MAX);
        kt_grow_value(out, depth, "shader gives", color, true);
        kt_grow_lines(out, depth);
        kt_page_blends(&out->page, fragment, true);
    }
    if (stored) {
        kt_grow_value(out, depth, "stored", stored, true);
    }
    grow_geometry(out, depth, fragment);
}

static void grow_result(kt_grower *out, kt_node *node, const json_t *pass) {
    const json_t *bytes = json_object_get(pass, "bytes");
    kt_page_result(&out->page, pass);
    node->has_swatch =
        kt_json_color(json_is_array(bytes) ? bytes : json_object_get(pass, "color"), &node->swatch);
}

// `first` is the pass's first stop. Returns the one after its last.
static uint32_t grow_pass(kt_grower *out, const kt_visit *visit, uint32_t first, bool open) {
    const json_t *pass = visit->stops[first].pass, *color = json_object_get(pass, "first_color");
    kt_node *node =
        kt_grow(out, 1, "Pass %.0f  %s", kt_number_at(pass, "index"), kt_text_at(pass, "name"));
    grow_result(out, node, pass);
    node->starts_open = open;
    kt_grow_value(out, 2,
                  json_object_get(pass, "copied_from") ? "copied"
                  : kt_true_at(pass, "keeps_color")    ? "found"
                                                       : "cleared to",
                  json_is_array(color) ? color : json_object_get(pass, "first_depth"), true);
    uint32_t at = first, misses = 0;
    for (int wants_misses = 0; wants_misses < 2; wants_misses++) {
        for (at = first; visit->stops[at].kind != KT_STOP_RESULT; at++) {
            const kt_stop *stop = &visit->stops[at];
            if (stop->kind != KT_STOP_ENTER || kt_is_near_miss(stop->fragment) != wants_misses) {
                continue;
            }
            if (wants_misses && misses++ == 0) {
                kt_grow(out, 2, "near misses")->tone = KT_TONE_DIM;
                KT_SAY(&out->page, "they enter the pixel, but cover no sample");
            }
            grow_fragment(out, 2 + (uint32_t)wants_misses, visit, at);
        }
    }
    for (size_t index = 0; kt_count_at(pass, "samples") > 1 && index < kt_count_at(pass, "samples");
         index++) {
        if (index == 0) {
            kt_grow(out, 2, "samples");
        }
        const char title[] = {(char)('0' + index), '\0'};
        kt_grow_value(out, 3, title, json_object_get(kt_item_at(pass, "samples", index), "color"),
                      true);
    }
    return at + 1;
}

// The marked draw's last, or else the surface's, or else the last of all. 0 if no shader runs.
static uint32_t choose_shader(const kt_explorer *self, const json_t *surface) {
    const kt_visit *visit = self->debugger->visit;
    uint32_t chosen = 0;
    int best = 0;
    for (uint32_t at = 0; at < visit->count; at++) {
        const kt_stop *stop = &visit->stops[at];
        if (stop->kind == KT_STOP_LEAVE) {
            const kt_mark own = mark_of(stop);
            const int score = 2 * (own.pass == self->mark.pass && own.draw == self->mark.draw) +
                              (stop->fragment == surface);
            chosen = score >= best ? at : chosen;
            best = score > best ? score : best;
        }
    }
    return chosen;
}

static void grow_pixel(kt_grower *out, kt_explorer *self, int32_t x, int32_t y) {
    kt_visit *visit = self->debugger->visit;
    const json_t *root = visit->trace->root;
    const size_t main_pass = kt_trace_focus(root);
    const json_t *pass = kt_item_at(root, "passes", main_pass), *surface = kt_surface_of(pass);
    kt_node *node = kt_grow(out, 0, "Pixel %d, %d", x, y);
    grow_result(out, node, visit->stops[visit->count - 1].pass);
    node->tone = KT_TONE_HEADING;
    kt_grow_lines(out, 0);
    kt_page_answer(&out->page, root, main_pass);
    if (surface) {
        grow_links(out, 0, visit, entry_of(visit, 0, surface));
    }
    node = kt_grow(out, 0, "History");
    node->tone = KT_TONE_HEADING;
    node->starts_open = true;
    for (uint32_t at = 0; at < visit->count;) {
        at = grow_pass(out, visit, at, visit->stops[at].pass == pass);
    }
    visit->at = choose_shader(self, surface);
    self->has_shader = visit->at > 0;
}

static bool renew_tracer(kt_explorer *self, kt_error *error) {
    if (!self->tracer || self->tracer_is_spent) {
        kt_tracer_destroy(self->tracer);
        kt_explorer_rewind(self);
        self->tracer = kt_tracer_create(self->context, &self->cut, error);
        self->tracer_is_spent = false;
    }
    return self->tracer;
}

bool kt_explorer_trace(kt_explorer *explorer, const kt_sheet *sheet, int32_t x, int32_t y,
                       kt_text_tree *tree, kt_error *error) {
    const kt_plate *plate = &sheet->plate;
    kt_debugger_destroy(explorer->debugger);
    explorer->debugger = NULL;
    explorer->has_shader = false;
    kt_text_tree_free(tree);
    if ((uint32_t)plate->pass >= explorer->cut.pass_count) {
        return true;
    }
    if (!renew_tracer(explorer, error)) {
        return false;
    }
    // A mip leads to a corner of what it averages.
    const kt_pass *pass = &explorer->passes[plate->pass];
    const uint32_t drawn = kt_pass_target(pass, plate->target).slice.level;
    const uint32_t shift = plate->slice.level > drawn ? plate->slice.level - drawn : 0;
    const bool counts_up = plate->flipped && !kt_pass_uses_output(pass);
    char number[32];
    (void)snprintf(number, sizeof number,
                   plate->target > 0 && plate->target < KT_MAX_COLORS ? "%d:%u" : "%d", plate->pass,
                   plate->target);
    const kt_trace_request request = {.x = x << shift,
                                      .y = (counts_up ? (int32_t)sheet->height - 1 - y : y)
                                           << shift,
                                      .pass = number,
                                      .earlier = true};
    explorer->debugger = kt_debugger_create(explorer->tracer, explorer->scene, &request, error);
    kt_grower out;
    if (!explorer->debugger || !kt_grow_begin(&out, error)) {
        return false;
    }
    grow_pixel(&out, explorer, x, y);
    return kt_grow_end(&out, tree, error);
}
