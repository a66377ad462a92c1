// Grows a tree whose strings all lie in one page.
#include "explorer.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { MOST_DEPTH = 16 };

// The page holds each one's title, text and name, with a zero after each.
typedef struct bud {
    kt_node node;
    size_t start;
    bool has_name, is_lines;
} bud;

void kt_text_tree_free(kt_text_tree *tree) {
    free(tree->nodes);
    free(tree->strings);
    *tree = (kt_text_tree){0};
}

bool kt_grow_begin(kt_grower *self, kt_error *error) {
    *self = (kt_grower){0};
    const bool opened = kt_page_open(&self->page, false, error);
    self->page.for_tree = true;
    return opened;
}

static bud *add_bud(kt_grower *self, uint32_t depth) {
    (void)fputc('\0', self->page.stream);
    bud *own = KT_PUSH(&self->buds, bud, NULL);
    self->failed |= !own;
    if (own) {
        *own = (bud){{.depth = depth}, .start = (size_t)ftell(self->page.stream)};
    }
    return own;
}

kt_node *kt_grow(kt_grower *self, uint32_t depth, const char *title, ...) {
    bud *own = add_bud(self, depth);
    va_list arguments;
    va_start(arguments, title);
    (void)vfprintf(self->page.stream, title, arguments);
    va_end(arguments);
    (void)fputc('\0', self->page.stream);
    return own ? &own->node : &self->spare;
}

void kt_grow_name(kt_grower *self) {
    (void)fputc('\0', self->page.stream);
    if (!self->failed) {
        ((bud *)self->buds.items)[self->buds.count - 1].has_name = true;
    }
}

void kt_grow_lines(kt_grower *self, uint32_t depth) {
    bud *own = add_bud(self, depth);
    if (own) {
        own->is_lines = true;
    }
}

static bool names_color(const char *name) {
    static const char *const words[] = {"olor",   "olour",   "lbedo",   "iffuse",
                                        "mbient", "pecular", "missive", "tint",
                                        "fetch",  ".share",  ".total",  ".texture"};
    bool found = false;
    for (size_t index = 0; index < sizeof words / sizeof *words; index++) {
        found = found || strstr(name, words[index]);
    }
    return found;
}

static bool is_finite(const json_t *value) {
    bool finite = true;
    for (size_t index = 0; index < json_array_size(value); index++) {
        const char *word = json_string_value(json_array_get(value, index));
        finite &= !word || !(strstr(word, "nan") || strstr(word, "inf"));
    }
    return finite;
}

kt_node *kt_grow_value(kt_grower *self, uint32_t depth, const char *title, const json_t *value,
                       bool is_color) {
    kt_node *node = kt_grow(self, depth, "%s", title);
    kt_page_value(&self->page, value);
    node->has_swatch = (is_color || names_color(title)) && kt_json_color(value, &node->swatch);
    node->tone = is_finite(value) ? KT_TONE_PLAIN : KT_TONE_BAD;
    return node;
}

static void grow_field(kt_grower *self, uint32_t depth, const char *title, const json_t *value) {
    const json_t *first = json_array_get(value, 0);
    if (json_is_false(json_object_get(value, "enabled"))) {
        kt_grow(self, depth, "%s", title)->tone = KT_TONE_DIM;
        KT_SAY(&self->page, "off");
    } else if (json_is_object(value)) {
        kt_grow(self, depth, "%s", title)->starts_open = true;
        kt_grow_fields(self, depth + 1, value);
    } else if (json_is_object(first)) {
        kt_grow(self, depth, "%s", title);
        KT_SAY(&self->page, "%zu", json_array_size(value));
        for (size_t index = 0; index < json_array_size(value); index++) {
            kt_grow(self, depth + 1, "%zu", index);
            kt_grow_fields(self, depth + 2, json_array_get(value, index));
        }
    } else if (!json_is_null(value) && (first || !json_is_array(value))) {
        kt_grow_value(self, depth, title, value, false);
    }
}

void kt_grow_fields(kt_grower *self, uint32_t depth, const json_t *object) {
    json_t *own = (json_t *)object;
    for (void *at = json_object_iter(own); at; at = json_object_iter_next(own, at)) {
        if (strcmp(json_object_iter_key(at), "enabled") != 0) {
            grow_field(self, depth, json_object_iter_key(at), json_object_iter_value(at));
        }
    }
}

// A tab ends a line's title, and may be followed by a swatch, as kt_page_title() writes them.
static kt_node node_of_line(char *line, uint32_t depth) {
    kt_node node = {"", line, "", .depth = depth};
    char *tab = strchr(line, '\t');
    if (!tab) {
        return node;
    }
    *tab++ = '\0';
    node.title = line;
    node.has_swatch = *tab == KT_SWATCH_MARK;
    float channels[4] = {0};
    for (int index = 0; node.has_swatch && index < 4 && *tab; index++) {
        channels[index] = strtof(tab + 1, &tab);
    }
    node.swatch = (kt_vec4){channels[0], channels[1], channels[2], channels[3]};
    node.text = tab + (node.has_swatch && *tab);
    node.tone = strcmp(line, "beware") == 0 ? KT_TONE_BAD : KT_TONE_PLAIN;
    return node;
}

static bool add_node(kt_array *nodes, kt_node node) {
    kt_node *own = KT_PUSH(nodes, kt_node, NULL);
    if (own) {
        *own = node;
    }
    return own;
}

static bool open_bud(kt_array *nodes, const bud *own, char *strings) {
    char *text = strings + own->start;
    if (!own->is_lines) {
        kt_node node = own->node;
        node.title = text;
        node.text = text + strlen(text) + 1;
        node.name = own->has_name ? node.text + strlen(node.text) + 1 : "";
        return add_node(nodes, node);
    }
    const size_t margin = strspn(text, " ");
    bool added = true;
    for (char *line; added && (line = kt_line_cut(&text));) {
        const size_t indent = strspn(line, " ");
        added = add_node(nodes, node_of_line(line + indent, own->node.depth + (indent > margin)));
    }
    return added;
}

static void relate(kt_node *nodes, uint32_t count) {
    uint32_t above[MOST_DEPTH], depth = 0;
    for (uint32_t index = 0; index <= count; index++) {
        const uint32_t own = index < count ? nodes[index].depth : 0;
        while (depth > own || depth == MOST_DEPTH) {
            nodes[above[--depth]].end = index;
        }
        if (index < count) {
            kt_node *node = &nodes[index];
            const kt_mark mark = node->link.mark;
            const uint64_t place = (uint64_t)(uint32_t)mark.pass << 32 | (uint32_t)mark.draw;
            node->key = XXH3_64bits_withSeed(node->title, strlen(node->title),
                                             (depth ? nodes[above[depth - 1]].key : 0) ^ place);
            node->depth = depth;
            above[depth++] = index;
        }
    }
}

bool kt_grow_end(kt_grower *self, kt_text_tree *tree, kt_error *error) {
    char *strings = kt_page_close(&self->page, error);
    kt_array nodes = {0};
    bool grown = strings && !self->failed;
    for (uint32_t index = 0; grown && index < self->buds.count; index++) {
        grown = open_bud(&nodes, (bud *)self->buds.items + index, strings);
    }
    free(self->buds.items);
    kt_text_tree_free(tree);
    if (!grown) {
        free(nodes.items);
        free(strings);
        return KT_FAIL(error, "out of memory");
    }
    *tree = (kt_text_tree){nodes.items, nodes.count, strings};
    relate(tree->nodes, tree->count);
    return true;
}
