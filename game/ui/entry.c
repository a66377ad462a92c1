// Entering text, by keyboard or by spelling it with a gamepad.
#include "state.h"

#include <stdio.h>
#include <string.h>

void kt_ui_start_entry(kt_ui *ui, const kt_widget *widget, const char *text, size_t capacity) {
    if (strlen(text) >= KT_ENTRY_BYTES) {
        return; // confirming would cut it short
    }
    ui->entry.owner = (kt_owner){ui->panel->id, widget->index};
    ui->entry.seen = ui->round;
    ui->entry.capacity = capacity < KT_ENTRY_BYTES ? capacity : KT_ENTRY_BYTES;
    ui->entry.cursor = (size_t)snprintf(ui->entry.text, KT_ENTRY_BYTES, "%s", text);
    ui->entry.fresh = true;
    ui->entry.refused = false;
}

const char *kt_ui_draft(const kt_ui *ui, const char *confirmed) {
    return kt_ui_owns(ui, ui->entry.owner, ui->last_index) ? ui->entry.text : confirmed;
}

bool kt_ui_entered(const kt_ui *ui) {
    return kt_ui_owns(ui, ui->entry.closed, ui->last_index) &&
           !kt_pressed(&ui->controls, KT_ACTION_CLICK);
}

void kt_ui_refuse(kt_ui *ui) {
    if (kt_ui_owns(ui, ui->entry.closed, ui->last_index) && !ui->setup.classic) {
        ui->entry.owner = ui->entry.closed;
        ui->entry.refused = true;
        ui->entry.fresh = false;
    }
}

// The cursor's place one character to the left or the right.
static size_t neighbour(const kt_ui *ui, int32_t step) {
    const char *text = ui->entry.text;
    size_t at = ui->entry.cursor;
    while (step < 0 ? at > 0 : text[at] != '\0') {
        at = step < 0 ? at - 1 : at + 1;
        if ((text[at] & 0xC0) != 0x80) {
            break;
        }
    }
    return at;
}

// Replaces the bytes from `from` to `to`, unless the result is too long.
static void splice(kt_ui *ui, size_t from, size_t to, const char *with, size_t length) {
    char *text = ui->entry.text;
    const size_t size = strlen(text) + 1;
    if (ui->entry.fresh) {
        from = 0;
        to = size - 1;
    }
    if (size - (to - from) + length <= ui->entry.capacity) {
        memmove(text + from + length, text + to, size - to);
        memcpy(text + from, with, length);
        ui->entry.cursor = from + length;
        ui->entry.refused = false;
    }
}

// Returns whether Enter was among the keys.
static bool type(kt_ui *ui, const char *typed) {
    while (*typed && *typed != KT_TYPED_ENTER) {
        const char *key = typed;
        const size_t cursor = ui->entry.cursor;
        (void)kt_glyph_next(&typed);
        switch (*key) {
        case KT_TYPED_HOME: ui->entry.cursor = 0; break;
        case KT_TYPED_END: ui->entry.cursor = strlen(ui->entry.text); break;
        case KT_TYPED_LEFT: ui->entry.cursor = neighbour(ui, -1); break;
        case KT_TYPED_RIGHT: ui->entry.cursor = neighbour(ui, 1); break;
        case KT_TYPED_BACKSPACE: splice(ui, neighbour(ui, -1), cursor, "", 0); break;
        case KT_TYPED_DELETE: splice(ui, cursor, neighbour(ui, 1), "", 0); break;
        default: splice(ui, cursor, cursor, key, (uint8_t)*key < ' ' ? 0 : (size_t)(typed - key));
        }
        ui->entry.fresh = false;
    }
    return *typed == KT_TYPED_ENTER;
}

// Up and down turn the character before the cursor, and right adds one at the end.
static void spell(kt_ui *ui) {
    static const char wheel[] = "abcdefghijklmnopqrstuvwxyz .-_/#0123456789";
    const kt_controls *keys = &ui->controls;
    const int32_t size = sizeof wheel - 1;
    const int32_t turn = kt_repeated(keys, KT_ACTION_UP) - kt_repeated(keys, KT_ACTION_DOWN);
    const size_t cursor = ui->entry.cursor, before = neighbour(ui, -1);
    const char *old = cursor ? strchr(wheel, ui->entry.text[before]) : NULL;
    ui->entry.fresh &= !(keys->repeated & ((1 << KT_ACTION_MENU) - 1));
    if (turn) {
        splice(ui, before, cursor, &wheel[old ? (old - wheel + turn + size) % size : 0], 1);
    } else if (kt_repeated(keys, KT_ACTION_OTHER)) {
        splice(ui, before, cursor, "", 0);
    } else if (kt_repeated(keys, KT_ACTION_LEFT)) {
        ui->entry.cursor = before;
    } else if (kt_repeated(keys, KT_ACTION_RIGHT) && ui->entry.text[cursor]) {
        ui->entry.cursor = neighbour(ui, 1);
    } else if (kt_repeated(keys, KT_ACTION_RIGHT)) {
        splice(ui, cursor, cursor, old ? old : wheel, 1);
    }
}

static void draw_entry(kt_ui *ui, kt_rect rect) {
    const kt_rect inside = kt_rect_inset(rect, 2), clip = ui->clip;
    const char *text = ui->entry.text;
    const int32_t width = kt_ui_text_width(text);
    const int32_t cursor = width - kt_ui_text_width(text + ui->entry.cursor);
    const int32_t x = inside.x + 2 - kt_clamp_int(cursor + 4 - inside.width, 0, width);
    kt_ui_fill(ui, rect, ui->entry.refused ? KT_INK_BAD : KT_INK_BRASS);
    kt_ui_fill(ui, kt_rect_inset(rect, 1), KT_INK_WELL);
    ui->clip = kt_rect_overlap(inside, clip);
    kt_ui_fill(ui, (kt_rect){x - 1, inside.y, ui->entry.fresh ? width : 0, inside.height},
               KT_INK_LIT);
    kt_ui_text(ui, x, inside.y + 2, KT_INK_TEXT, text);
    kt_ui_fill(ui, (kt_rect){x + cursor - 1, inside.y, 1, inside.height}, KT_INK_ACCENT);
    ui->clip = clip;
}

bool kt_ui_run_entry(kt_ui *ui, const kt_widget *widget) {
    const kt_controls *keys = &ui->controls;
    spell(ui);
    // A click elsewhere gives up a text that has been refused already.
    const bool left = kt_pressed(keys, KT_ACTION_CLICK) && !widget->grabbed;
    const bool confirmed = type(ui, keys->typed) || kt_pressed(keys, KT_ACTION_CONFIRM) ||
                           (left && !ui->entry.refused);
    ui->entry.fresh &= !widget->grabbed;
    ui->entry.seen = ui->round;
    ui->last_other = false;
    draw_entry(ui, widget->control);
    if (confirmed || left || kt_pressed(keys, KT_ACTION_CANCEL) ||
        kt_pressed(keys, KT_ACTION_MENU)) {
        ui->entry.closed = confirmed ? ui->entry.owner : (kt_owner){0};
        ui->entry.owner.panel = 0;
        ui->keys_used = ui->stale = true;
    }
    return confirmed;
}

bool kt_ui_field(kt_ui *ui, const char *label, char *text, size_t capacity) {
    const kt_widget widget = kt_ui_widget(ui, label, true);
    if (kt_ui_owns(ui, ui->entry.owner, widget.index)) {
        const bool changed = kt_ui_run_entry(ui, &widget) && strcmp(text, ui->entry.text) != 0;
        if (changed) {
            (void)snprintf(text, capacity, "%s", ui->entry.text);
        }
        return changed;
    }
    if (widget.activated) {
        kt_ui_start_entry(ui, &widget, text, capacity);
    }
    kt_ui_well(ui, widget.control);
    kt_ui_caption(ui, kt_rect_inset(widget.control, 4), KT_ALIGN_LEFT, KT_INK_TEXT, text);
    return false;
}

bool kt_ui_compact_field(kt_ui *ui, const char *label, char *text, size_t capacity, int32_t width,
                         int32_t count) {
    if (kt_ui_owns(ui, ui->entry.owner, (int32_t)(ui->widgets.count - ui->first_widget))) {
        const bool changed = kt_ui_field(ui, label, text, capacity);
        // Later widgets keep their numbers, so that a press on one stays with it.
        for (int32_t i = 0; i < count; i++) {
            kt_placed *unseen = kt_ui_push(ui, &ui->widgets, sizeof *unseen);
            if (unseen) {
                *unseen = (kt_placed){.rect = ui->last_rect, .row = ui->y - KT_UI_ROW};
            }
        }
        return changed;
    }
    const kt_ink ink = ui->dim_next ? KT_INK_DIM : KT_INK_TEXT;
    kt_ui_columns_after(ui, width, count);
    const kt_widget widget = kt_ui_widget(ui, label, false);
    const kt_rect rect = widget.rect;
    if (widget.current) {
        kt_ui_fill(ui, (kt_rect){rect.x - 3, rect.y, rect.width + 3, rect.height}, KT_INK_BAND);
    }
    kt_ui_caption(ui, rect, KT_ALIGN_LEFT, widget.focused ? KT_INK_ACCENT : ink, label);
    if (widget.activated) {
        kt_ui_start_entry(ui, &widget, text, capacity);
    }
    return false;
}
