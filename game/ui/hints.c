// The bar that says which keys do what.
#include "state.h"

#include <stdio.h>

enum { GAP = 8 };

void kt_ui_hint(kt_ui *ui, kt_action action, const char *text) {
    int32_t slot = 0;
    while (slot < ui->hint_count && ui->hints[slot].action != action) {
        slot++;
    }
    if (slot < KT_MAX_HINTS) {
        ui->hints[slot].action = action;
        (void)snprintf(ui->hints[slot].text, sizeof ui->hints[slot].text, "%s", text);
        ui->hint_count += slot == ui->hint_count;
    }
}

static int32_t hint_width(const char *key, const char *text) {
    return kt_ui_text_width(key) + 10 + kt_ui_text_width(text);
}

// Moves `x` past the hint, or leaves out one that would end beyond `limit`.
static void draw_hint(kt_ui *ui, int32_t *x, int32_t limit, const char *key, const char *text) {
    const kt_rect cap = {*x, ui->screen.height - KT_UI_HINTS + 2, kt_ui_text_width(key) + 7, 13};
    const int32_t end = *x + hint_width(key, text);
    if (*key && end <= limit) {
        kt_ui_emboss(ui, cap, KT_INK_FACE, false);
        kt_ui_caption(ui, cap, KT_ALIGN_CENTRE, KT_INK_ACCENT, key);
        kt_ui_text(ui, cap.x + cap.width + 3, cap.y + 3, KT_INK_TEXT, text);
        *x = end + GAP;
    }
}

static void hint_at_entry(kt_ui *ui) {
    ui->hint_count = 0;
    if (ui->setup.gamepad) {
        kt_ui_hint(ui, KT_ACTION_UP, "Spell");
        kt_ui_hint(ui, KT_ACTION_CONFIRM, "Done");
        kt_ui_hint(ui, KT_ACTION_OTHER, "Erase");
    }
    kt_ui_hint(ui, KT_ACTION_MENU, "Cancel");
}

void kt_ui_draw_hints(kt_ui *ui) {
    if (kt_ui_typing(ui)) {
        hint_at_entry(ui);
    }
    if (ui->hint_count == 0) {
        return;
    }
    const int32_t top = ui->screen.height - KT_UI_HINTS;
    kt_ui_fill(ui, (kt_rect){0, top, ui->screen.width + 1, KT_UI_HINTS + 1}, KT_INK_WELL);
    const bool menu_last = ui->hints[ui->hint_count - 1].action == KT_ACTION_MENU;
    int32_t x = 4, limit = ui->screen.width - 4;
    if (kt_ui_typing(ui) && !ui->setup.gamepad) {
        draw_hint(ui, &x, limit, "Return", "Done");
    }
    for (int32_t i = 0; i < ui->hint_count; i++) {
        // The way to the menu stands at the right, and comes first so that it always shows.
        const int32_t slot = menu_last ? (i + ui->hint_count - 1) % ui->hint_count : i;
        const char *text = ui->hints[slot].text;
        char key[KT_HINT_BYTES];
        kt_bindings_hint(ui->setup.bindings, ui->hints[slot].action, ui->setup.gamepad, key);
        if (menu_last && i == 0) {
            int32_t start = limit - hint_width(key, text);
            const int32_t end = limit;
            limit = start - GAP;
            if (!kt_ui_blocking(ui) && !ui->setup.classic) {
                ui->menu_hint = (kt_rect){start, top, ui->screen.width - start, KT_UI_HINTS};
            }
            draw_hint(ui, &start, end, key, text);
        } else {
            draw_hint(ui, &x, limit, key, text);
        }
    }
}
