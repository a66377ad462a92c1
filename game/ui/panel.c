// Panels: their layout, their scrolling, and which of their widgets has the focus.
#include "state.h"

#include <stdlib.h>

enum { TITLE_HEIGHT = 19, BAR_WIDTH = 7, LEAST_CONTROL = 70, GAP = KT_UI_ROW - KT_WIDGET_HEIGHT };

// A new panel takes the place of the one unseen for longest.
static kt_panel *panel_named(kt_ui *ui, const char *name) {
    const uint64_t id = kt_ui_id(name);
    kt_panel *oldest = ui->panels;
    for (kt_panel *panel = ui->panels; panel < ui->panels + KT_MAX_PANELS; panel++) {
        if (panel->id == id) {
            return panel;
        }
        oldest = panel->seen < oldest->seen ? panel : oldest;
    }
    *oldest = (kt_panel){.id = id};
    return oldest;
}

bool kt_ui_owns(const kt_ui *ui, kt_owner owner, int32_t index) {
    return owner.panel == ui->panel->id && owner.index == index;
}

static bool has_keys(const kt_ui *ui) {
    return ui->claims.keys == ui->panel->id && ui->next_claims.keys == ui->panel->id &&
           !kt_ui_typing(ui);
}

static bool points_at(const kt_ui *ui, kt_rect rect) {
    return ui->claims.mouse == ui->panel->id && ui->controls.pointing &&
           kt_rect_holds(kt_rect_overlap(rect, ui->clip), ui->pointer);
}

static bool grab(kt_ui *ui, kt_rect rect, int32_t index) {
    const bool grabbed = kt_pressed(&ui->controls, KT_ACTION_CLICK) && points_at(ui, rect);
    if (grabbed) {
        ui->drag.owner = (kt_owner){ui->panel->id, index};
        ui->drag.moved = false;
    }
    return grabbed;
}

static int32_t hidden_height(const kt_ui *ui) {
    return ui->panel->content > ui->view.height ? ui->panel->content - ui->view.height : 0;
}

static void scroll_to(kt_ui *ui, int32_t scroll) {
    scroll = kt_clamp_int(scroll, 0, hidden_height(ui));
    ui->stale |= scroll != ui->panel->scroll;
    ui->panel->scroll = scroll;
}

static void scroll_bar(kt_ui *ui, kt_rect bar) {
    const kt_panel *panel = ui->panel;
    const int32_t hidden = hidden_height(ui);
    const int32_t thumb = kt_thumb_length(bar.height, bar.height, panel->content - panel->pinned);
    const kt_track track = {
        bar.y, bar.height, thumb,
        kt_thumb_offset(bar.height, thumb, (float)panel->scroll / (float)hidden)};
    const bool grabbed = grab(ui, kt_rect_inset(bar, -2), KT_SCROLL_BAR);
    const bool dragged = kt_ui_owns(ui, ui->drag.owner, KT_SCROLL_BAR);
    if (dragged) {
        const float value = kt_ui_drag_thumb(ui, grabbed, track, ui->controls.pointer.y);
        scroll_to(ui, ui->drag.moved ? kt_thumb_offset(hidden, 0, value) : panel->scroll);
    }
    kt_ui_well(ui, bar);
    kt_ui_emboss(ui, (kt_rect){bar.x, bar.y + track.offset, bar.width, thumb},
                 dragged ? KT_INK_BRASS : KT_INK_LIT, false);
}

static void claim_input(kt_ui *ui, unsigned flags) {
    if (flags & KT_PANEL_MODAL) {
        ui->next_claims.modal = ui->next_claims.keys = ui->panel->id;
        ui->hint_count = 0;
        ui->entry.owner.panel =
            ui->entry.refused && ui->entry.seen == ui->round ? 0 : ui->entry.owner.panel;
        kt_ui_fill(ui, ui->clip, 0x06070CA0);
    } else if (flags & KT_PANEL_FOCUSED && !ui->next_claims.modal) {
        ui->next_claims.keys = ui->panel->id;
    }
}

static void draw_frame(kt_ui *ui, kt_rect rect, const char *title) {
    kt_ui_emboss(ui, rect, KT_INK_PANEL, false);
    if (title) {
        const kt_rect band = {rect.x + 1, rect.y + 1, rect.width - 2, TITLE_HEIGHT - 2};
        const bool focused = ui->claims.keys == ui->panel->id;
        kt_ui_fill(ui, band, KT_INK_BAND);
        kt_ui_fill(ui, (kt_rect){band.x, band.y + band.height, band.width, 1},
                   focused ? KT_INK_BRASS : KT_INK_WELL);
        kt_ui_caption(ui, kt_rect_inset(band, KT_UI_MARGIN - 1), KT_ALIGN_LEFT,
                      focused ? KT_INK_ACCENT : KT_INK_TEXT, title);
    }
}

void kt_ui_begin(kt_ui *ui, const char *name, const char *title, kt_rect rect, unsigned flags) {
    kt_panel *panel = ui->panel = panel_named(ui, name);
    if (flags & KT_PANEL_MODAL && panel->seen / KT_MAX_PANELS + 1 < ui->round) {
        panel->focus = flags & KT_PANEL_WARY ? 1 : 0;
        panel->scroll = 0;
    }
    const int32_t top = KT_UI_MARGIN + (title ? TITLE_HEIGHT : 0);
    const int32_t spare = rect.height - (top + panel->content + KT_UI_MARGIN);
    if (flags & KT_PANEL_FIT && spare > 0) {
        rect.y += flags & KT_PANEL_CENTRED ? spare / 2 : 0;
        rect.height -= spare;
    }
    panel->rect = rect;
    panel->seen = ui->panel_order++;
    claim_input(ui, flags);
    draw_frame(ui, rect, title);

    ui->view = (kt_rect){rect.x + KT_UI_MARGIN, rect.y + top, rect.width - 2 * KT_UI_MARGIN,
                         rect.height - top - KT_UI_MARGIN};
    scroll_to(ui, panel->scroll - (points_at(ui, rect) ? ui->controls.wheel * 2 * KT_UI_ROW : 0));
    if (hidden_height(ui) > 0) {
        ui->view.width -= BAR_WIDTH + 2;
        scroll_bar(ui, (kt_rect){ui->view.x + ui->view.width + 4, ui->view.y + panel->pinned,
                                 BAR_WIDTH, ui->view.height - panel->pinned});
    }
    ui->clip = kt_rect_overlap(
        (kt_rect){ui->view.x - 3, ui->view.y, ui->view.width + 6, ui->view.height}, ui->screen);
    ui->first_widget = ui->widgets.count;
    ui->y = ui->column = ui->columns = ui->first_width = ui->label_room = 0;
    ui->scrolls = !panel->pinned;
    ui->pins = false;
    ui->sideways_used = ui->keys_used = false;
}

void kt_ui_columns(kt_ui *ui, int32_t count) {
    ui->y += ui->column ? KT_UI_ROW : 0;
    ui->column = 0;
    ui->columns = count;
    ui->first_width = 0;
}

void kt_ui_columns_after(kt_ui *ui, int32_t width, int32_t count) {
    kt_ui_columns(ui, count + 1);
    ui->first_width = width + GAP;
}

void kt_ui_label_room(kt_ui *ui, int32_t width) {
    ui->label_room = width;
}

static void set_pinned(kt_ui *ui, int32_t height, int32_t widgets) {
    ui->stale |= ui->panel->pinned != height;
    ui->panel->pinned = height;
    ui->panel->pinned_widgets = widgets;
}

// A panel that is too low for that scrolls as a whole.
void kt_ui_pin(kt_ui *ui) {
    kt_ui_columns(ui, 0);
    ui->pins = hidden_height(ui) == 0 || ui->y + 2 * KT_UI_ROW <= ui->view.height;
    if (ui->pins) {
        set_pinned(ui, ui->y, (int32_t)(ui->widgets.count - ui->first_widget));
        ui->scrolls = true;
        ui->clip = kt_rect_overlap(
            (kt_rect){ui->clip.x, ui->view.y + ui->y, ui->clip.width, ui->view.height}, ui->clip);
    }
}

static int32_t column_start(const kt_ui *ui, int32_t column, int32_t count) {
    const int32_t span = ui->view.width + GAP, first = count > 1 ? ui->first_width : 0;
    return first && column ? first + (span - first) * (column - 1) / (count - 1)
                           : span * column / count;
}

kt_rect kt_ui_space(kt_ui *ui, int32_t height) {
    const int32_t count = ui->columns > 0 ? ui->columns : 1;
    const int32_t left = column_start(ui, ui->column, count),
                  right = column_start(ui, ui->column + 1, count);
    const kt_rect rect = {ui->view.x + left,
                          ui->view.y + ui->y - (ui->scrolls ? ui->panel->scroll : 0),
                          right - left - GAP, height};
    if (++ui->column == count) {
        ui->y += (count > 1 && height < KT_WIDGET_HEIGHT ? KT_WIDGET_HEIGHT : height) + GAP;
        ui->column = ui->columns = 0;
    }
    return rect;
}

static void draw_label(kt_ui *ui, kt_widget *widget, const char *label) {
    const kt_rect rect = widget->rect;
    const int32_t usual = rect.width * 9 / 20;
    const int32_t width =
        !label ? 0 : kt_clamp_int(ui->label_room, usual, rect.width - LEAST_CONTROL);
    if (widget->current) {
        kt_ui_fill(ui, (kt_rect){rect.x - 3, rect.y, rect.width + 6, rect.height}, KT_INK_BAND);
    }
    if (label) {
        const kt_ink ink = widget->focused ? KT_INK_ACCENT
                           : ui->dim_next  ? KT_INK_DIM
                                           : KT_INK_TEXT;
        kt_ui_caption(ui, (kt_rect){rect.x, rect.y, width - 2, rect.height}, KT_ALIGN_LEFT, ink,
                      label);
    }
    widget->control = (kt_rect){rect.x + width, rect.y, rect.width - width, rect.height};
}

kt_widget kt_ui_widget(kt_ui *ui, const char *label, bool labelled) {
    const kt_controls *controls = &ui->controls;
    const bool long_label = labelled && label && ui->label_room && ui->columns <= 1 &&
                            kt_ui_text_width(label) + 2 > ui->view.width - LEAST_CONTROL;
    if (long_label) {
        kt_ui_label(ui, ui->dim_next ? KT_INK_DIM : KT_INK_TEXT, "%s", label);
    }
    const int32_t row = ui->y;
    kt_widget widget = {.rect =
                            kt_ui_space(ui, ui->next_height ? ui->next_height : KT_WIDGET_HEIGHT),
                        .index = (int32_t)(ui->widgets.count - ui->first_widget)};
    const int32_t spare =
        ui->next_width ? kt_clamp_int(widget.rect.width - ui->next_width, 0, INT32_MAX) : 0;
    widget.control = (kt_rect){widget.rect.x + spare, widget.rect.y, widget.rect.width - spare,
                               widget.rect.height};
    const bool hovered = points_at(ui, widget.rect) && !kt_ui_typing(ui) &&
                         (!ui->drag.owner.panel || kt_ui_owns(ui, ui->drag.owner, widget.index));
    if (hovered && (controls->motion.x || controls->motion.y || controls->pressed)) {
        ui->stale |= ui->panel->focus != widget.index;
        ui->panel->focus = widget.index;
    }
    widget.focused = has_keys(ui) && !ui->keys_used && ui->panel->focus == widget.index;
    widget.current = has_keys(ui) ? widget.focused : hovered;
    if (labelled) {
        draw_label(ui, &widget, long_label ? NULL : label);
    }
    widget.grabbed = grab(ui, widget.control, widget.index);
    widget.dragged = kt_ui_owns(ui, ui->drag.owner, widget.index);
    widget.clicked =
        widget.dragged && kt_released(controls, KT_ACTION_CLICK) && points_at(ui, widget.control);
    widget.activated =
        widget.clicked || (widget.focused && kt_pressed(controls, KT_ACTION_CONFIRM));
    ui->last_rect = widget.rect;
    ui->last_control = widget.control;
    ui->last_index = widget.index;
    ui->last_current = widget.current;
    ui->last_other = (widget.focused && kt_pressed(controls, KT_ACTION_OTHER)) ||
                     (hovered && kt_pressed(controls, KT_ACTION_RIGHT_CLICK));
    ui->dim_next = false;
    ui->next_height = ui->next_width = 0;
    kt_placed *placed = kt_ui_push(ui, &ui->widgets, sizeof *placed);
    if (placed) {
        *placed = (kt_placed){kt_ui_id(label), widget.rect, widget.control, row};
    }
    return widget;
}

static int32_t direction(const kt_ui *ui, kt_action back, kt_action forward) {
    return kt_repeated(&ui->controls, forward) - kt_repeated(&ui->controls, back);
}

int32_t kt_ui_sideways(kt_ui *ui, const kt_widget *widget) {
    // Among columns, the keys lead to the neighbours until the third button is held.
    const bool alone = widget->rect.width == ui->view.width;
    if (!widget->focused || !(alone || kt_held(&ui->controls, KT_ACTION_OTHER))) {
        return 0;
    }
    const int32_t step = direction(ui, KT_ACTION_LEFT, KT_ACTION_RIGHT);
    ui->sideways_used = true;
    ui->stepping |= step != 0;
    return step;
}

// The widget of the next row that is nearest in x. Past the last row comes the first.
static int32_t next_row(const kt_placed *widgets, int32_t count, int32_t from, int32_t step) {
    const kt_rect start = widgets[from].rect;
    int32_t best = from;
    for (int32_t i = (from + step + count) % count; i != from; i = (i + step + count) % count) {
        const kt_rect rect = widgets[i].rect, found = widgets[best].rect;
        if (best != from && widgets[i].row != widgets[best].row) {
            break;
        }
        if (widgets[i].row != widgets[from].row &&
            (best == from || abs(rect.x - start.x) < abs(found.x - start.x))) {
            best = i;
        }
    }
    return best;
}

// Scrolls by a few lines while text lies ahead of the next widget, so that keys can read all of it.
static void move_vertically(kt_ui *ui, const kt_placed *widgets, int32_t count, int32_t step) {
    kt_panel *panel = ui->panel;
    const int32_t next = count ? next_row(widgets, count, panel->focus, step) : 0;
    const kt_rect rect = count ? widgets[next].rect : ui->view;
    const int32_t above = next < panel->pinned_widgets ? 0 : ui->view.y + panel->pinned - rect.y;
    const int32_t below = rect.y + rect.height - ui->view.y - ui->view.height;
    const bool wraps = (next - panel->focus) * step <= 0;
    const bool more = step > 0 ? panel->scroll < hidden_height(ui) : panel->scroll > 0;
    const bool to_pinned = next < panel->pinned_widgets && !wraps;
    if (to_pinned) {
        panel->focus = next;
    } else if (more && (wraps || (step > 0 ? below : above) > 3 * KT_UI_ROW) &&
               panel->focus >= panel->pinned_widgets) {
        scroll_to(ui, panel->scroll + step * 3 * KT_UI_LINE);
    } else if (next != panel->focus) {
        panel->focus = next;
        scroll_to(ui, panel->scroll + (above > 0 ? -above : below > 0 ? below : 0));
    }
}

static void move_focus(kt_ui *ui, const kt_placed *widgets, int32_t count) {
    const int32_t down = direction(ui, KT_ACTION_UP, KT_ACTION_DOWN), focus = ui->panel->focus;
    const int32_t beside = focus + direction(ui, KT_ACTION_LEFT, KT_ACTION_RIGHT);
    if (down) {
        move_vertically(ui, widgets, count, down);
    } else if (!ui->sideways_used && beside >= 0 && beside < count &&
               widgets[beside].row == widgets[focus].row) {
        ui->panel->focus = beside;
    }
}

bool kt_ui_end(kt_ui *ui) {
    kt_panel *panel = ui->panel;
    kt_ui_columns(ui, 0);
    if (!ui->pins) {
        set_pinned(ui, 0, 0);
    }
    const int32_t content = ui->y > 0 ? ui->y - GAP : 0;
    const int32_t count = (int32_t)(ui->widgets.count - ui->first_widget);
    ui->stale |= content != panel->content;
    panel->content = content;
    panel->focus = kt_clamp_int(panel->focus, 0, count - 1);
    const bool listening = has_keys(ui) && !ui->keys_used;
    if (listening) {
        move_focus(ui, count ? (kt_placed *)ui->widgets.items + ui->first_widget : NULL, count);
    }
    ui->clip = kt_ui_whole(ui);
    return listening && (kt_pressed(&ui->controls, KT_ACTION_CANCEL) ||
                         (ui->claims.modal && kt_pressed(&ui->controls, KT_ACTION_MENU)));
}

void kt_ui_dim_next(kt_ui *ui) {
    ui->dim_next = true;
}

bool kt_ui_is_current(const kt_ui *ui) {
    return ui->last_current;
}

kt_rect kt_ui_place(const kt_ui *ui) {
    return ui->last_rect;
}

kt_rect kt_ui_control(const kt_ui *ui) {
    return ui->last_control;
}

bool kt_ui_row_is_open(const kt_ui *ui) {
    return ui->column > 0;
}

bool kt_ui_other(const kt_ui *ui) {
    return ui->last_other;
}
