#include "rows.h"

#include "state.h"

#include <string.h>
#include <strings.h>

int32_t kt_ui_row_width(const kt_ui *ui) {
    return ui->view.width;
}

kt_row kt_ui_row(kt_ui *ui, const char *label, int32_t lines, kt_ink ground) {
    ui->next_height = lines * KT_UI_LINE + KT_ROW_PADDING;
    const kt_widget widget = kt_ui_widget(ui, label, false);
    ui->y -= KT_UI_ROW - KT_WIDGET_HEIGHT;
    const kt_rect rect = widget.rect, band = {rect.x - 3, rect.y, rect.width + 6, rect.height};
    const bool keyed = widget.focused && !ui->controls.pointing;
    const bool hovered =
        widget.current && ui->controls.pointing && kt_rect_holds(rect, ui->pointer);
    if (ground || keyed || hovered) {
        kt_ui_fill(ui, band, ground ? ground : KT_INK_BAND);
    }
    if (keyed) {
        kt_ui_fill(ui, (kt_rect){band.x, band.y, 2, band.height}, KT_INK_ACCENT);
    }
    return (kt_row){rect,
                    ui->pointer,
                    kt_rect_overlap(rect, ui->clip).height > 0,
                    hovered,
                    keyed,
                    widget.activated,
                    widget.clicked,
                    kt_ui_sideways(ui, &widget)};
}

// The next round brings the scrolling within its bounds.
void kt_ui_reveal(kt_ui *ui) {
    const kt_rect rect = ui->last_rect;
    ui->panel->focus = ui->last_index;
    ui->stale = true;
    if (ui->scrolls && kt_rect_overlap(rect, ui->clip).height < rect.height) {
        ui->panel->scroll += rect.y - ui->clip.y - ui->clip.height / 2;
    }
}

bool kt_ui_passes_on(const kt_ui *ui) {
    return ui->claims.keys == ui->panel->id && !kt_ui_typing(ui) &&
           kt_pressed(&ui->controls, KT_ACTION_OTHER);
}

bool kt_ui_is_clicked(const kt_ui *ui) {
    return ui->claims.mouse == ui->panel->id && kt_pressed(&ui->controls, KT_ACTION_CLICK);
}

void kt_ui_short_text(kt_ui *ui, kt_rect rect, kt_ink ink, const char *text) {
    if (rect.width >= KT_UI_LINE) {
        kt_ui_caption(ui, (kt_rect){rect.x, rect.y, rect.width, 7}, KT_ALIGN_LEFT, ink, text);
    }
}

void kt_ui_cell(kt_ui *ui, kt_point at, kt_ink ink, const char **text) {
    const kt_glyph glyph = kt_glyph_next(text);
    kt_ui_glyph(ui, at.x + (KT_GLYPH_PITCH - kt_glyph_width(glyph)) / 2, at.y, 1, ink, glyph);
}

void kt_ui_narrow_next(kt_ui *ui, int32_t width) {
    ui->next_width = width;
}

bool kt_ui_matches(const char *text, const char *filter) {
    const size_t length = strlen(filter);
    while (*text && strncasecmp(text, filter, length) != 0) {
        text++;
    }
    return *text || !length;
}
