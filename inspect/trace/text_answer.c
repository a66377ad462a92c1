// The short answer that a trace opens with: what the pixel shows, and what its colour is made of.
#include "trace.h"

#include <string.h>

enum { MOST_LIGHTS = 4, MOST_LAYERS = 2, MOST_HAZARDS = 4, MOST_TEXTURES = 3 };

static const json_t *last_step(const json_t *owner, const char *name) {
    for (size_t index = kt_count_at(owner, "steps"); index-- > 0;) {
        if (kt_is(kt_item_at(owner, "steps", index), "name", name)) {
            return kt_item_at(owner, "steps", index);
        }
    }
    return NULL;
}

static const json_t *last_value(const json_t *owner, const char *name) {
    return json_object_get(last_step(owner, name), "value");
}

static void begin_line(kt_page *page, const char *title, const json_t *value) {
    kt_page_title(page, title, value);
    if (value) {
        kt_page_value(page, value);
    }
}

// --- Light ---------------------------------------------------------------------------------------

typedef struct source {
    char title[80];
    const json_t *value, *visibility;
} source;

typedef struct sources {
    source brightest[MOST_LIGHTS + 1];
    size_t count, left_out;
    double total, rest;
} sources;

static double brightness(const json_t *color) {
    double sum = 0;
    for (size_t channel = 0; channel < 3; channel++) {
        sum += json_number_value(json_array_get(color, channel));
    }
    return sum;
}

static void add_source(sources *all, const source *own) {
    size_t at = all->count++;
    for (; at > 0 && brightness(all->brightest[at - 1].value) < brightness(own->value); at--) {
        all->brightest[at] = all->brightest[at - 1];
    }
    all->brightest[at] = *own;
    all->total += brightness(own->value);
    if (all->count > MOST_LIGHTS) {
        all->rest += brightness(all->brightest[--all->count].value);
        all->left_out++;
    }
}

static void add_lights(sources *all, const json_t *fragment) {
    source own = {"", NULL, NULL};
    bool reaches = false;
    for (size_t index = 0; index < kt_count_at(fragment, "steps"); index++) {
        const json_t *step = kt_item_at(fragment, "steps", index),
                     *value = json_object_get(step, "value");
        if (kt_is(step, "name", "light.index")) {
            own.visibility = NULL;
            if (*kt_text_at(step, "light")) {
                (void)snprintf(own.title, sizeof own.title, "from \"%.60s\"",
                               kt_text_at(step, "light"));
            } else {
                (void)snprintf(own.title, sizeof own.title, "from light %.0f", brightness(value));
            }
        } else if (kt_is(step, "name", "light.strength")) {
            reaches = brightness(value) > 0;
        } else if (kt_is(step, "name", "shadow.visibility")) {
            own.visibility = value;
        } else if (kt_is(step, "name", "light.share") && reaches) {
            own.value = value;
            add_source(all, &own);
        }
    }
}

static void write_light(kt_page *page, const json_t *fragment) {
    const bool is_summed = last_step(fragment, "light.total") != NULL;
    const source others[] = {
        {"baked light", last_value(fragment, "lightmap.light"), NULL},
        {"ambient light",
         is_summed ? json_object_get(json_object_get(fragment, "uniforms"), "ambient") : NULL,
         NULL},
        {"indirect light", last_value(fragment, "pbr.indirect"), NULL},
        {"emitted light", last_value(fragment, "pbr.emitted"), NULL}};
    sources all = {0};
    add_lights(&all, fragment);
    for (size_t index = 0; index < sizeof others / sizeof *others; index++) {
        if (brightness(others[index].value) > 0) {
            add_source(&all, &others[index]);
        }
    }
    for (const source *own = all.brightest; own < all.brightest + all.count; own++) {
        begin_line(page, own->title, own->value);
        KT_SAY(page, ", %.0f%% of the light",
               all.total > 0 ? 100 * brightness(own->value) / all.total : 0);
        if (own->visibility && brightness(own->visibility) < 0.995) {
            KT_SAY(page, "; a shadow takes %.0f%% of it", 100 * (1 - brightness(own->visibility)));
        }
        KT_SAY(page, "\n");
    }
    if (all.left_out) {
        begin_line(page, "other lights", NULL);
        KT_SAY(page, "%zu, with %.0f%%\n", all.left_out,
               all.total > 0 ? 100 * all.rest / all.total : 0);
    }
    const json_t *open = last_value(fragment, "light.occlusion");
    const json_t *total = last_value(fragment, "light.total");
    if (total && !(all.count && json_equal(total, all.brightest->value))) {
        begin_line(page, "all light", total);
        KT_SAY(page, "%s", last_step(fragment, "filter.output") ? ", after the cel filter" : "");
        if (open && brightness(open) < 0.995) {
            KT_SAY(page, "; SSAO takes %.0f%% of what is not direct", 100 * (1 - brightness(open)));
        }
        KT_SAY(page, "\n");
    }
}

// --- Surfaces ------------------------------------------------------------------------------------

// The NaN that pow() makes of a negative base.
static bool repeats_a_hazard(const json_t *owner, size_t index) {
    const json_t *step = kt_item_at(owner, "steps", index);
    return index > 0 && kt_is(kt_item_at(owner, "steps", index - 1), "hazard", "pow") &&
           kt_is(step, "hazard", "nan") && strncmp(kt_text_at(step, "message"), "pow(", 4) == 0;
}

static void write_hazards(kt_page *page, const json_t *owner, size_t *count) {
    for (size_t index = 0; index < kt_count_at(owner, "steps"); index++) {
        const json_t *step = kt_item_at(owner, "steps", index);
        if (json_object_get(step, "hazard") && !repeats_a_hazard(owner, index) &&
            (*count)++ < MOST_HAZARDS) {
            begin_line(page, "beware", NULL);
            kt_page_fill(page, "{message}, at ", step);
            kt_page_place(page, step);
            KT_SAY(page, "\n");
        }
    }
}

// The last assignment of the shader's red, green and blue, or NULL.
static const json_t *step_with_color(const json_t *fragment) {
    for (size_t index = kt_count_at(fragment, "steps"); index-- > 0;) {
        const json_t *step = kt_item_at(fragment, "steps", index);
        bool is_same = !json_object_get(step, "fetch");
        for (size_t channel = 0; is_same && channel < 3; channel++) {
            is_same = json_equal(kt_item_at(step, "value", channel),
                                 kt_item_at(fragment, "color", channel));
        }
        if (is_same) {
            return step;
        }
    }
    return NULL;
}

// The first read of each.
static void write_textures(kt_page *page, const json_t *fragment) {
    uint64_t seen = 0;
    for (size_t index = 0; index < kt_count_at(fragment, "steps"); index++) {
        const json_t *step = kt_item_at(fragment, "steps", index),
                     *fetch = json_object_get(step, "fetch");
        const double number = kt_number_at(fetch, "slot");
        const uint64_t slot = fetch && number >= 0 && number < 64 ? (uint64_t)1 << (int)number : 0;
        if (slot & ~seen && __builtin_popcountll(seen) < MOST_TEXTURES) {
            seen |= slot;
            begin_line(page, "its texture", json_object_get(step, "value"));
            kt_page_fill(page, ", from {sampler} at ", fetch);
            kt_page_place(page, step);
            KT_SAY(page, "\n");
        }
    }
}

static void write_warnings(kt_page *page, const json_t *fragment) {
    const char *line = kt_text_at(fragment, "warnings");
    for (size_t count = 0; *line && count < MOST_HAZARDS; count++, line += kt_line_bytes(line)) {
        begin_line(page, "beware", NULL);
        KT_SAY(page, "%.*s\n", (int)strcspn(line, "\r\n"), line);
    }
}

static void write_program(kt_page *page, const json_t *fragment) {
    write_textures(page, fragment);
    const json_t *discard = last_step(fragment, "discard");
    const json_t *cause = discard ? discard : step_with_color(fragment);
    begin_line(page, discard ? "discarded" : "shader gives",
               discard ? NULL : json_object_get(fragment, "color"));
    if (cause) {
        kt_page_fill(page, discard ? "at " : ", as {name} at ", cause);
        kt_page_place(page, cause);
    }
    KT_SAY(page, "\n");
    size_t count = 0;
    write_hazards(page, kt_item_at(fragment, "vertices", 0), &count);
    write_hazards(page, fragment, &count);
    write_warnings(page, fragment);
}

static void write_surface(kt_page *page, const char *title, const json_t *fragment) {
    begin_line(page, title, json_object_get(fragment, "label"));
    KT_SAY(page, "\n");
    if (kt_true_at(fragment, "glsl")) {
        write_program(page, fragment);
        return;
    }
    const json_t *texel = last_value(fragment, "surface.texture"),
                 *color = last_value(fragment, "surface.color");
    if (texel) {
        begin_line(page, "its texture", texel);
        KT_SAY(page, "\n");
    }
    if (color && !json_equal(color, texel)) {
        begin_line(page, "its colour", color);
        KT_SAY(page, "\n");
    }
    write_light(page, fragment);
}

// The lowest that shows, or else the last that GLSL discarded. Returns the count if there is none.
static size_t base_of(const json_t *pass) {
    const size_t count = kt_count_at(pass, "fragments");
    size_t found = count;
    for (size_t index = 0; index < count; index++) {
        const json_t *fragment = kt_item_at(pass, "fragments", index);
        if (kt_true_at(fragment, "visible") && !kt_leaves_rgb_alone(fragment)) {
            return index;
        }
        found =
            kt_is(fragment, "fate", "discarded") && kt_true_at(fragment, "glsl") ? index : found;
    }
    return found;
}

const json_t *kt_surface_of(const json_t *pass) {
    return kt_item_at(pass, "fragments", base_of(pass));
}

static void write_layers(kt_page *page, const json_t *pass, size_t base) {
    const double own_draw = kt_number_at(kt_item_at(pass, "fragments", base), "draw");
    size_t count = 0;
    for (size_t index = base + 1; index < kt_count_at(pass, "fragments"); index++) {
        const json_t *fragment = kt_item_at(pass, "fragments", index);
        const bool blends = json_is_object(json_object_get(fragment, "blend"));
        if (kt_true_at(fragment, "visible") && !kt_leaves_rgb_alone(fragment) &&
            (blends || kt_number_at(fragment, "draw") != own_draw) && count++ < MOST_LAYERS) {
            begin_line(page, blends ? "blended with" : "shared with", NULL);
            kt_page_fill(page, "{label}, of colour {color}", fragment);
            kt_page_fill(page, blends ? ", by {op}({source}, {destination})\n" : "\n",
                         json_object_get(json_object_get(fragment, "blend"), "color"));
            write_hazards(page, fragment, &(size_t){0});
            write_warnings(page, fragment);
        }
    }
    if (count > MOST_LAYERS) {
        begin_line(page, "and with", NULL);
        KT_SAY(page, "%zu more\n", count - MOST_LAYERS);
    }
}

void kt_page_answer(kt_page *page, const json_t *root, size_t main_pass) {
    const json_t *pass = kt_item_at(root, "passes", main_pass);
    const size_t base = base_of(pass);
    const json_t *fragment = kt_item_at(pass, "fragments", base);
    const bool exact = page->exact;
    page->exact = false;
    if (fragment) {
        write_surface(page, "surface", fragment);
        write_layers(page, pass, base);
    } else {
        begin_line(page, "surface", NULL);
        KT_SAY(page, "none: the pass leaves what it %s\n",
               json_object_get(pass, "copied_from") ? "copied"
               : kt_true_at(pass, "keeps_color")    ? "found"
                                                    : "cleared to");
    }
    const json_t *before = pass;
    for (size_t index = main_pass + 1; index < kt_count_at(root, "passes"); index++) {
        const json_t *after = kt_item_at(root, "passes", index);
        if (!kt_true_at(after, "post") &&
            !json_equal(json_object_get(after, "hands_on"), json_object_get(before, "index"))) {
            continue;
        }
        if (!json_equal(json_object_get(before, "color"), json_object_get(after, "color"))) {
            begin_line(page, "changed by", NULL);
            kt_page_fill(page, "pass {index} \"{name}\", from ", after);
            kt_page_fill(
                page, json_is_array(json_object_get(before, "bytes")) ? "{bytes}\n" : "{color}\n",
                before);
        }
        before = after;
    }
    page->exact = exact;
}
