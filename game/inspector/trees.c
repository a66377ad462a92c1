// Trees as rows that fold.
#include "inspector.h"

#include <string.h>

enum { INDENT = 9, SWATCH = 16, GAP = 7, TEXT_TOP = 3 };

static uint32_t fold_of(const kt_inspector *self, const kt_node *node) {
    uint32_t index = 0;
    while (index < self->fold_count && self->folds[index] != node->key) {
        index++;
    }
    return index;
}

static bool is_open(const kt_inspector *self, const kt_node *node) {
    return node->starts_open != (fold_of(self, node) < self->fold_count);
}

// When the list is full, its oldest goes back to how it started.
static void toggle(kt_inspector *self, const kt_node *node) {
    const uint32_t found = fold_of(self, node), index = found % KT_MAX_FOLDS;
    const bool is_new = found == self->fold_count;
    if (index < self->fold_count) {
        memmove(&self->folds[index], &self->folds[index + 1],
                (--self->fold_count - index) * sizeof *self->folds);
    }
    if (is_new) {
        self->folds[self->fold_count++] = node->key;
    }
}

static int32_t start_of(const kt_node *node) {
    return ((int32_t)node->depth + 1) * INDENT;
}

// Draws its arrow and folds it. Returns whether its link was taken.
static bool run_row(kt_inspector *self, kt_ui *ui, const kt_row *row, const kt_node *node,
                    bool has_children) {
    const int32_t start = row->rect.x + start_of(node);
    const bool open = has_children && is_open(self, node);
    const bool folds = has_children && row->activated &&
                       (!node->link.kind || (row->clicked && row->pointer.x < start));
    if (folds || (has_children && row->sideways == (open ? -1 : 1))) {
        toggle(self, node);
    }
    if (has_children && row->visible) {
        kt_ui_text(ui, start - INDENT + !open, row->rect.y + TEXT_TOP, KT_INK_DIM,
                   open ? "▾" : "▸");
    }
    return row->activated && !folds;
}

// --- With values ---------------------------------------------------------------------------------

static kt_ink title_ink(const kt_node *node) {
    return node->tone == KT_TONE_HEADING ? KT_INK_ACCENT
           : node->tone == KT_TONE_BAD   ? KT_INK_BAD
           : node->link.kind             ? KT_INK_LINK
           : *node->text                 ? KT_INK_DIM
                                         : KT_INK_TEXT;
}

static bool is_on_show(const kt_inspector *self, const kt_node *node) {
    const kt_shown *shown = &self->question.shown;
    return node->link.kind == KT_LINK_VALUE
               ? strcmp(node->name, shown->value) == 0
               : node->link.kind == KT_LINK_SLOT &&
                     shown->offer == KT_FIRST_SLOT_OFFER + node->link.index;
}

// The text stands in a column beside the title, or below a long one.
static bool show_node(kt_inspector *self, kt_ui *ui, const kt_node *node, bool has_children) {
    const int32_t width = kt_ui_row_width(ui), start = start_of(node);
    const int32_t title_end = *node->title ? start + kt_ui_text_width(node->title) + GAP : start;
    const int32_t swatch = node->has_swatch ? SWATCH + 4 : 0;
    const int32_t column = *node->title ? kt_clamp_int(width / 3, title_end, INT32_MAX) : start;
    const bool below =
        column > width * 3 / 5 && column + swatch + kt_ui_text_width(node->text) > width;
    const int32_t x = (below ? start + INDENT : column) + swatch;
    const int32_t lines = kt_ui_wrap(ui, (kt_rect){.width = width - x}, 0, node->text, false);
    const kt_row row = kt_ui_row(ui, node->title, lines ? below + lines : 1,
                                 is_on_show(self, node) ? KT_INK_CHOSEN : 0);
    if (row.visible) {
        const int32_t left = row.rect.x, top = row.rect.y + TEXT_TOP, y = top + below * KT_UI_LINE;
        kt_ui_short_text(ui, (kt_rect){left + start, top, width - start, 0}, title_ink(node),
                         node->title);
        if (node->has_swatch) {
            kt_ui_swatch(ui, (kt_rect){left + x - swatch, y - 2, SWATCH, KT_UI_LINE}, node->swatch);
        }
        const kt_ink ink = node->tone == KT_TONE_BAD   ? KT_INK_BAD
                           : node->tone == KT_TONE_DIM ? KT_INK_DIM
                                                       : KT_INK_TEXT;
        kt_ui_wrap(ui, (kt_rect){left + x, y, width - x, 1}, ink, node->text, false);
    }
    return run_row(self, ui, &row, node, has_children);
}

void kt_show_tree(kt_inspector *self, kt_ui *ui, const kt_text_tree *tree) {
    for (uint32_t index = 0; index < tree->count;) {
        const kt_node *node = &tree->nodes[index];
        const bool has_children = node->end > index + 1;
        kt_row row;
        if (node->tone == KT_TONE_HEADING && index > 0) {
            kt_ui_space(ui, 2);
        }
        if (node->tone == KT_TONE_CODE) {
            kt_show_code(self, ui, tree, index, &row);
        } else if (show_node(self, ui, node, has_children)) {
            kt_inspector_follow(self, node);
        }
        index = has_children && is_open(self, node) ? index + 1 : node->end;
    }
}

// --- The passes and draws ------------------------------------------------------------------------

static void draw_entry(kt_ui *ui, const kt_row *row, const kt_node *node, bool chosen) {
    const int32_t start = start_of(node), top = row->rect.y + TEXT_TOP,
                  room = row->rect.width - start;
    const int32_t amount = kt_ui_text_width(node->text);
    const bool has_amount = amount + GAP + kt_ui_text_width(node->title) <= room;
    kt_ui_short_text(ui, (kt_rect){row->rect.x + start, top, room, 0},
                     chosen                      ? KT_INK_ACCENT
                     : node->tone == KT_TONE_BAD ? KT_INK_BAD
                     : node->depth               ? KT_INK_TEXT
                                                 : KT_INK_LINK,
                     node->title);
    if (has_amount) {
        kt_ui_text(ui, row->rect.x + row->rect.width - amount, top, KT_INK_DIM, node->text);
    }
}

void kt_show_draws(kt_inspector *self, kt_ui *ui, const char *filter) {
    const kt_text_tree *tree = &self->answer.list;
    const kt_mark mark = self->question.mark;
    const bool reveals = self->reveals_mark;
    self->reveals_mark = false;
    for (uint32_t index = 0; index < tree->count;) {
        const kt_node *node = &tree->nodes[index];
        const bool has_children = node->end > index + 1,
                   chosen = kt_same_mark(node->link.mark, mark);
        if (reveals && has_children && node->link.mark.pass == mark.pass && !chosen &&
            !is_open(self, node)) {
            toggle(self, node);
        }
        if (node->depth == 0 || kt_ui_matches(node->title, filter)) {
            const kt_row row = kt_ui_row(ui, node->title, 1, chosen ? KT_INK_CHOSEN : 0);
            if (row.visible) {
                draw_entry(ui, &row, node, chosen);
            }
            if (reveals && chosen) {
                kt_ui_reveal(ui);
            }
            if (run_row(self, ui, &row, node, has_children) || (row.keyed && !reveals && !chosen)) {
                kt_inspector_choose(self, node->link.mark);
            }
        }
        index = has_children && (*filter || is_open(self, node)) ? index + 1 : node->end;
    }
}
