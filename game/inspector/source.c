// Source code in colour, with each line's values beside it.
#include "inspector.h"

#include <ctype.h>
#include <string.h>

enum { GUTTER = 28, LONG_LISTING = 120, CONTEXT = 2, TEXT_TOP = 3, SWATCH = 12, GAP = 9 };
enum { LONGEST_RUN = 24 };

#define INK_KEYWORD 0xC9A0F0FFu
#define INK_NUMBER 0xA8D8A0FFu
#define INK_COMMENT 0x7C8496FFu
#define INK_NOW 0x5A4420FFu

// One line as it is laid out, and drawn if it has a row.
typedef struct flow {
    const kt_inspector *inspector;
    kt_ui *ui;
    const kt_node *line, *end;
    const kt_row *row;
    int32_t width, x, lines;
    int32_t margin; // where what wraps goes on
    const kt_node *hovered;
} flow;

static bool is_keyword(const char *word, size_t length) {
    static const char words[] = " bool break case const continue default discard do else false "
                                "flat float for highp if in inout int"
                                " layout lowp mediump out precision return static struct switch "
                                "true typedef uint uniform varying"
                                " attribute void while ";
    static const char *const stems[] = {"vec", "ivec",    "uvec",     "bvec",
                                        "mat", "sampler", "kt_float", "kt_mask"};
    char spaced[24];
    (void)snprintf(spaced, sizeof spaced, " %.*s ", (int)length, word);
    bool found = length + 2 < sizeof spaced && strstr(words, spaced);
    for (size_t index = 0; index < sizeof stems / sizeof *stems; index++) {
        const size_t own = strlen(stems[index]);
        found |= own <= length && strncmp(word, stems[index], own) == 0 &&
                 (own == length || !islower((unsigned char)word[own]));
    }
    return found;
}

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

// The colour of the token that starts here, and where it ends.
static kt_ink token_at(const char *at, const char **end) {
    const bool is_number =
        isdigit((unsigned char)*at) || (*at == '.' && isdigit((unsigned char)at[1]));
    if (*at == '#' || (*at == '/' && (at[1] == '/' || at[1] == '*'))) {
        const char *close = at[1] == '*' ? strstr(at, "*/") : NULL;
        *end = close ? close + 2 : at + strlen(at);
        return INK_COMMENT;
    }
    for (*end = at; is_in_word(**end) || (is_number && **end == '.');) {
        ++*end;
    }
    *end += *end == at;
    return is_number ? INK_NUMBER : is_keyword(at, (size_t)(*end - at)) ? INK_KEYWORD : KT_INK_TEXT;
}

size_t kt_unbroken_code(const char *line, const char *at) {
    const size_t run = at == line || at[-1] == ' ' ? strcspn(at, " ") : SIZE_MAX;
    if (run <= LONGEST_RUN) {
        return run;
    }
    const char *end = at;
    if (is_in_word(*at) && (at == line || !is_in_word(at[-1]))) {
        (void)token_at(at, &end);
    }
    return (size_t)(end - at);
}

static void wrap_for(flow *self, int32_t width) {
    if (self->x + width > self->width && self->x > 2 * GUTTER) {
        self->x = kt_clamp_int(self->width - width, 2 * GUTTER, self->margin);
        self->lines++;
    }
}

static kt_rect take_room(flow *self, int32_t width) {
    wrap_for(self, width);
    const kt_rect row = self->row ? self->row->rect : (kt_rect){0};
    self->x += width;
    return (kt_rect){row.x + self->x - width, row.y + 1 + (self->lines - 1) * KT_UI_LINE, width,
                     KT_UI_LINE};
}

static const kt_node *mention_at(const flow *self, const char *at) {
    for (const kt_node *node = self->line + 1; node < self->end; node++) {
        if (node->link.kind == KT_LINK_MENTION &&
            (size_t)(at - self->line->text) - node->link.index < node->link.length) {
            return node;
        }
    }
    return NULL;
}

static bool is_on_show(const flow *self, const kt_node *node) {
    return node && *node->name && strcmp(node->name, self->inspector->question.shown.value) == 0;
}

static void flow_code(flow *self) {
    const char *token_end = self->line->text;
    kt_ink ink = 0;
    for (const char *at = self->line->text; *at;) {
        if (self->row && at >= token_end) {
            ink = token_at(at, &token_end);
        }
        wrap_for(self, (int32_t)kt_unbroken_code(self->line->text, at) * KT_GLYPH_PITCH);
        const kt_rect cell = take_room(self, KT_GLYPH_PITCH);
        if (!self->row) {
            (void)kt_glyph_next(&at);
            continue;
        }
        const kt_node *mention = mention_at(self, at);
        // A name of one letter is hard to hit, so half of each neighbour counts too.
        const kt_rect reach = {cell.x - cell.width / 2, cell.y, 2 * cell.width, cell.height};
        if (mention && self->row->hovered && kt_rect_holds(reach, self->row->pointer)) {
            self->hovered = mention;
        }
        if (mention && self->row->hovered) {
            kt_ui_fill(self->ui, (kt_rect){cell.x, cell.y + KT_UI_LINE - 1, cell.width, 1},
                       KT_INK_LINK);
        }
        const kt_ink own = is_on_show(self, mention) ? KT_INK_ACCENT : ink;
        kt_ui_cell(self->ui, (kt_point){cell.x, cell.y + 2},
                   self->line->tone == KT_TONE_DIM ? own & 0xFFFFFF90 : own, &at);
    }
}

static void flow_value(flow *self, const kt_node *node) {
    const int32_t name = kt_ui_text_width(node->title) + 5,
                  swatch = node->has_swatch ? SWATCH + 3 : 0;
    const int32_t wanted = name + swatch + kt_ui_text_width(node->text) + 6;
    const kt_rect chip = take_room(self, kt_clamp_int(wanted, 0, self->width - 2 * GUTTER));
    const kt_rect text = {chip.x + 3 + name + swatch, chip.y + 2, chip.width - 5 - name - swatch,
                          self->row != NULL};
    const int32_t lines = wanted > chip.width ? kt_ui_wrap(self->ui, (kt_rect){.width = text.width},
                                                           0, node->text, false)
                                              : 1;
    self->lines += lines - 1;
    self->x += 3;
    if (!self->row) {
        return;
    }
    const kt_rect all = {chip.x, chip.y, chip.width, lines * KT_UI_LINE};
    const bool hovered =
        self->row->hovered && kt_rect_holds(all, self->row->pointer) && node->link.kind;
    const bool is_bad = node->tone == KT_TONE_BAD;
    self->hovered = hovered ? node : self->hovered;
    kt_ui_fill(self->ui, all,
               is_on_show(self, node) ? 0x7A5A20FF
               : hovered              ? 0x46507AFF
               : is_bad               ? 0x3C1C22FF
                                      : 0x12141EFF);
    kt_ui_text(self->ui, chip.x + 3, text.y, is_bad ? KT_INK_BAD : KT_INK_LINK, node->title);
    if (node->has_swatch) {
        kt_ui_swatch(self->ui, (kt_rect){chip.x + 3 + name, chip.y + 1, SWATCH, KT_UI_LINE - 2},
                     node->swatch);
    }
    kt_ui_wrap(self->ui, text, is_bad ? KT_INK_BAD : KT_INK_TEXT, node->text, false);
}

static void flow_line(flow *self) {
    self->x = GUTTER;
    self->lines = 1;
    self->margin = 2 * GUTTER;
    flow_code(self);
    // Values line up in a column where there is room for that.
    const int32_t column = self->margin = kt_clamp_int(self->width * 5 / 8, 2 * GUTTER, INT32_MAX);
    self->x = self->x + GAP < column && self->end > self->line + 1 ? column : self->x + GAP;
    for (const kt_node *node = self->line + 1; node < self->end; node++) {
        if (node->link.kind != KT_LINK_MENTION) {
            flow_value(self, node);
        }
    }
}

// The line's value after the one on show. After its last, that one again, which puts it away.
static const kt_node *next_value(const flow *self) {
    const kt_node *found = NULL, *shown = NULL;
    for (const kt_node *node = self->line + 1; node < self->end; node++) {
        if (is_on_show(self, node) && !shown) {
            shown = node;
            found = NULL;
        } else if (node->link.kind && !found && !is_on_show(self, node)) {
            found = node;
        }
    }
    return found ? found : shown;
}

const kt_node *kt_show_code(kt_inspector *self, kt_ui *ui, const kt_text_tree *tree, uint32_t node,
                            kt_row *row) {
    const kt_node *line = &tree->nodes[node];
    flow own = {self, ui, line, &tree->nodes[line->end], .width = kt_ui_row_width(ui)};
    flow_line(&own);
    *row = kt_ui_row(ui, line->title, own.lines, line->tone == KT_TONE_CURRENT ? INK_NOW : 0);
    if (row->visible) {
        own.row = row;
        flow_line(&own);
        kt_ui_text(ui, row->rect.x + GUTTER - 5 - kt_ui_text_width(line->title),
                   row->rect.y + TEXT_TOP,
                   line->tone == KT_TONE_CURRENT ? KT_INK_ACCENT : INK_COMMENT, line->title);
    }
    return row->clicked     ? (own.hovered ? own.hovered : line)
           : row->activated ? next_value(&own)
                            : NULL;
}

bool kt_is_long(const kt_source_view *listing) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < listing->lines.count && count <= LONG_LISTING; count++) {
        index = listing->lines.nodes[index].end;
    }
    return count > LONG_LISTING;
}

static bool is_near_a_step(const kt_text_tree *tree, uint32_t index) {
    bool near = false;
    for (int ahead = 0; ahead <= CONTEXT && index < tree->count; ahead++) {
        near |= tree->nodes[index].link.kind == KT_LINK_STOP;
        index = tree->nodes[index].end;
    }
    return near;
}

static void show_gap(kt_inspector *self, kt_ui *ui, uint32_t lines) {
    char text[32];
    (void)snprintf(text, sizeof text, "… %u line%s", lines, lines == 1 ? "" : "s");
    const kt_row row = kt_ui_row(ui, text, 1, 0);
    kt_ui_text(ui, row.rect.x + GUTTER, row.rect.y + TEXT_TOP, INK_COMMENT, text);
    if (row.activated) {
        self->shows_all_lines = true;
        self->reveals_line = KT_REVEALING_ROUNDS;
    }
}

void kt_show_source(kt_inspector *self, kt_ui *ui) {
    const kt_source_view *listing = &self->answer.listing;
    const kt_text_tree *tree = &listing->lines;
    const bool reveals = self->reveals_line > 0,
               folds = !self->shows_all_lines && kt_is_long(listing);
    uint32_t skipped = 0;
    self->reveals_line -= reveals;
    for (uint32_t index = 0; index < tree->count; index = tree->nodes[index].end) {
        if (tree->nodes[index].tone == KT_TONE_HEADING) {
            kt_ui_heading(ui, tree->nodes[index].title);
            skipped = 0;
            continue;
        }
        if (folds && !is_near_a_step(tree, index)) {
            skipped++;
            continue;
        }
        if (skipped) {
            show_gap(self, ui, skipped);
            skipped = 0;
        }
        kt_row row;
        const kt_node *taken = kt_show_code(self, ui, tree, index, &row);
        if (reveals && index == listing->line) {
            kt_ui_reveal(ui);
        }
        if (taken) {
            kt_inspector_follow(self, taken);
        } else if (row.sideways) {
            kt_inspector_step(self, row.sideways > 0 ? "step" : "reverse-step", 0);
        }
    }
}
