// Walks two traces in the pipeline's order, to the first value in which they part.
#include "trace.h"

#include <string.h>

enum { MOST_INPUTS = 8 };

typedef struct pair {
    const json_t *a, *b;
} pair;

typedef struct walk {
    kt_page page;
    pair roots;
    pair pass, fragment; // where it stands; the fragments are NULL between them
} walk;

static pair field(pair both, const char *key) {
    return (pair){json_object_get(both.a, key), json_object_get(both.b, key)};
}

static pair item(pair both, size_t index) {
    return (pair){json_array_get(both.a, index), json_array_get(both.b, index)};
}

static size_t longer(pair both) {
    const size_t a = json_array_size(both.a), b = json_array_size(both.b);
    return a > b ? a : b;
}

// A float that was saved comes back as another double.
static bool same_single(pair both) {
    if (json_is_real(both.a) && json_is_real(both.b)) {
        return (float)json_real_value(both.a) == (float)json_real_value(both.b);
    }
    return both.a == both.b || json_equal(both.a, both.b);
}

static bool same(pair both) {
    if (!json_is_array(both.a) || !json_is_array(both.b)) {
        return same_single(both);
    }
    bool equal = true;
    for (size_t index = 0; index < longer(both); index++) {
        equal &= same_single(item(both, index));
    }
    return equal;
}

static void write_both(kt_page *page, const char *indent, const char *pattern, pair both) {
    KT_SAY(page, "%sA: ", indent);
    (void)(pattern ? kt_page_fill(page, pattern, both.a) : kt_page_value(page, both.a));
    KT_SAY(page, "\n%sB: ", indent);
    (void)(pattern ? kt_page_fill(page, pattern, both.b) : kt_page_value(page, both.b));
    KT_SAY(page, "\n");
}

static void write_heading(walk *self) {
    kt_page_fill(&self->page, "They part in pass \"{name}\" at {x} {y}", self->pass.a);
    kt_page_fill(&self->page, self->fragment.a ? ", on {label},\n" : ",\n", self->fragment.a);
}

// The functions named *_part return whether they found a difference, and have then told it.

static bool values_part(walk *self, const char *prefix, const char *name, pair values) {
    if (same(values)) {
        return false;
    }
    write_heading(self);
    KT_SAY(&self->page, "at %s%s:\n", prefix, name);
    write_both(&self->page, "  ", NULL, values);
    return true;
}

static bool keys_part(walk *self, const char *prefix, pair objects, const char *const *keys) {
    while (*keys && !values_part(self, prefix, *keys, field(objects, *keys))) {
        keys++;
    }
    return *keys != NULL;
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Only what both have: two shaders may name different things.
static bool fields_part(walk *self, const char *prefix, pair objects) {
    json_t *first = (json_t *)objects.a;
    for (void *at = json_object_iter(first); at; at = json_object_iter_next(first, at)) {
        const pair values = field(objects, json_object_iter_key(at));
        if (values.b && values_part(self, prefix, json_object_iter_key(at), values)) {
            return true;
        }
    }
    return false;
}

static void write_step(kt_page *page, const char *side, const json_t *step) {
    if (!step) {
        KT_SAY(page, "  %s: the shader has ended\n", side);
        return;
    }
    KT_SAY(page, "  %s: ", side);
    kt_page_fill(page, json_object_get(step, "message") ? "{message}  (" : "{name} = {value}  (",
                 step);
    kt_page_place(page, step);
    kt_page_fill(page, kt_count_at(step, "turns") ? ", turn {turns}" : "", step);
    const json_t *fetch = json_object_get(step, "fetch");
    kt_page_fill(page, fetch ? ", at {at}, level {lod}" : "", fetch);
    kt_page_fill(page,
                 json_is_integer(json_object_get(fetch, "writer"))
                     ? ", from pass {writer} \"{writer_name}\")\n"
                     : ")\n",
                 fetch);
}

static bool steps_part(walk *self, const char *stage, pair steps) {
    for (size_t index = 0; index < longer(steps); index++) {
        const pair step = item(steps, index);
        const bool same_path = same(field(step, "name"));
        if (!same_path || !same(field(step, "value"))) {
            write_heading(self);
            KT_SAY(&self->page, "at step %zu of the %s%s:\n", index + 1, stage,
                   same_path ? "" : ", where they take different paths");
            write_step(&self->page, "A", step.a);
            write_step(&self->page, "B", step.b);
            return true;
        }
    }
    return false;
}

static bool vertices_part(walk *self, pair vertices) {
    bool parted = false;
    for (size_t index = 0; !parted && index < longer(vertices); index++) {
        const pair vertex = item(vertices, index);
        parted = fields_part(self, "a vertex's in.", field(vertex, "attributes")) ||
                 steps_part(self, "vertex function", field(vertex, "steps")) ||
                 keys_part(self, "a vertex's ", vertex, KEYS("clip")) ||
                 fields_part(self, "a vertex's out.", field(vertex, "varyings"));
    }
    return parted;
}

static bool samples_part(walk *self, pair samples, const char *const *keys) {
    bool parted = false;
    for (size_t index = 0; !parted && index < longer(samples); index++) {
        char prefix[32];
        (void)snprintf(prefix, sizeof prefix, "sample %zu's ", index);
        parted = keys_part(self, prefix, item(samples, index), keys);
    }
    return parted;
}

static void list_inputs(kt_page *page, const char *prefix, pair objects, size_t *count) {
    json_t *first = (json_t *)objects.a;
    for (void *at = json_object_iter(first); at; at = json_object_iter_next(first, at)) {
        const pair values = field(objects, json_object_iter_key(at));
        if (values.b && !same(values) && (*count)++ < MOST_INPUTS) {
            KT_SAY(page, "%s  %s%s\n", *count == 1 ? "The shader's inputs differ in:\n" : "",
                   prefix, json_object_iter_key(at));
            write_both(page, "    ", NULL, values);
        }
    }
}

// The likely causes.
static void write_inputs(kt_page *page, pair fragment) {
    size_t count = 0;
    list_inputs(page, "u.", field(fragment, "uniforms"), &count);
    for (size_t index = 0; index < longer(field(fragment, "records")); index++) {
        char prefix[32];
        (void)snprintf(prefix, sizeof prefix, "record %zu's ", index);
        list_inputs(page, prefix, item(field(fragment, "records"), index), &count);
    }
    if (count > MOST_INPUTS) {
        KT_SAY(page, "  and %zu more\n", count - MOST_INPUTS);
    }
}

static bool fragments_part(walk *self, pair fragment) {
    const pair samples = field(fragment, "samples");
    self->fragment = fragment;
    const bool parted = vertices_part(self, field(fragment, "vertices")) ||
                        keys_part(self, "", fragment, KEYS("window", "back_facing")) ||
                        samples_part(self, samples, KEYS("fate", "depth")) ||
                        fields_part(self, "in.", field(fragment, "varyings")) ||
                        steps_part(self, "pixel function", field(fragment, "steps")) ||
                        keys_part(self, "the shader's ", fragment, KEYS("color")) ||
                        samples_part(self, samples,
                                     KEYS("destination", "source_factor", "destination_factor",
                                          "blended", "stored"));
    if (parted) {
        write_inputs(&self->page, fragment);
    }
    self->fragment = (pair){NULL, NULL};
    return parted;
}

static const json_t *next_visible(const json_t *pass, size_t *index) {
    const json_t *fragment;
    do {
        fragment = kt_item_at(pass, "fragments", (*index)++);
    } while (fragment && !kt_true_at(fragment, "visible"));
    return fragment;
}

// An exported frame has no names for meshes, and an added entity renumbers the draws.
static bool is_same_primitive(pair fragment) {
    return fragment.a && fragment.b && same(field(fragment, "primitive")) &&
           strcmp(kt_text_at(fragment.a, "entity"), kt_text_at(fragment.b, "entity")) == 0;
}

// What one side shows, and what became of that on the other.
static void write_rival(kt_page *page, const char *side, const json_t *shown,
                        const json_t *other_pass) {
    KT_SAY(page, "  %s: %s\n", side, shown ? kt_text_at(shown, "label") : "nothing more");
    const json_t *twin = NULL;
    for (size_t index = 0; shown && index < kt_count_at(other_pass, "fragments"); index++) {
        const json_t *other = kt_item_at(other_pass, "fragments", index);
        twin = is_same_primitive((pair){shown, other}) ? other : twin;
    }
    if (twin) {
        KT_SAY(page, "     in the other:");
        kt_page_fate(page, twin);
    } else if (shown) {
        KT_SAY(page, "     in the other it does not touch the pixel\n");
    }
}

static bool passes_part(walk *self, pair pass) {
    self->pass = pass;
    if (keys_part(self, "its ", pass, KEYS("format"))) {
        return true;
    }
    for (size_t a = 0, b = 0;;) {
        const pair shown = {next_visible(pass.a, &a), next_visible(pass.b, &b)};
        if (!shown.a && !shown.b) {
            break;
        }
        if (!is_same_primitive(shown)) {
            write_heading(self);
            KT_SAY(&self->page, "where they show different things:\n");
            write_rival(&self->page, "A", shown.a, pass.b);
            write_rival(&self->page, "B", shown.b, pass.a);
            return true;
        }
        if (fragments_part(self, shown)) {
            return true;
        }
    }
    const bool has_color = json_is_array(field(pass, "color").a);
    return !same(field(pass, has_color ? "color" : "depth")) &&
           (keys_part(self, "its ", pass, has_color ? KEYS("first_color") : KEYS("first_depth")) ||
            samples_part(self, field(pass, "samples"), KEYS("color")) ||
            keys_part(self, "its final ", pass, KEYS("color", "depth")));
}

static const json_t *twin_of(const json_t *pass, const json_t *root, const char *list,
                             size_t from) {
    for (size_t index = from; index < kt_count_at(root, list); index++) {
        const pair both = {pass, kt_item_at(root, list, index)};
        const bool is_texel = strcmp(list, "sources") == 0;
        if (same(field(both, "name")) &&
            (!is_texel || (same(field(both, "x")) && same(field(both, "y"))))) {
            return both.b;
        }
    }
    return NULL;
}

// Texels that both read come first, from the end of each path that was followed.
static bool sources_part(walk *self) {
    for (size_t index = kt_count_at(self->roots.a, "sources"); index-- > 0;) {
        const json_t *own = kt_item_at(self->roots.a, "sources", index);
        const pair both = {own, twin_of(own, self->roots.b, "sources", 0)};
        if (both.b && passes_part(self, both)) {
            return true;
        }
    }
    return false;
}

static bool chains_part(walk *self) {
    const pair passes = field(self->roots, "passes");
    for (size_t index = 0; index < longer(passes); index++) {
        const pair pass = item(passes, index);
        if (!pass.a || !pass.b || !same(field(pass, "name"))) {
            const bool only_b = !pass.a || twin_of(pass.a, self->roots.b, "passes", index);
            kt_page_fill(&self->page, "They part at pass \"{name}\", ", only_b ? pass.b : pass.a);
            KT_SAY(&self->page, "which only %s has.\n", only_b ? "B" : "A");
            return true;
        }
        if (passes_part(self, pass)) {
            return true;
        }
    }
    return false;
}

char *kt_trace_difference(const kt_trace *a, const kt_trace *b, bool *parted, kt_error *error) {
    KT_STANDARD_MODE;
    walk self = {.roots = {a->root, b->root}};
    if (!kt_page_open(&self.page, true, error)) {
        return NULL;
    }
    const bool has_bytes = json_is_array(field(self.roots, "color").a);
    write_both(&self.page, "",
               has_bytes ? "pixel {x} {y} is {color}" : "pixel {x} {y} of pass {pass}", self.roots);
    *parted = sources_part(&self) || chains_part(&self);
    if (!*parted) {
        KT_SAY(&self.page, "Every step that shows in the pixel has the same values.\n");
    }
    return kt_page_close(&self.page, error);
}
