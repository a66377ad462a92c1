// Widgets that only show text, and dialogs.
#include "state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static int32_t advance_of(kt_glyph glyph, bool even) {
    return even ? KT_GLYPH_PITCH : kt_glyph_width(glyph) + 1;
}

// Where the line that starts at `text` ends: at a newline, after a space, or inside a long word.
static const char *line_end(const char *text, int32_t room, bool even) {
    const char *at = text, *after_space = NULL;
    while (*at && *at != '\n') {
        const char *next = at;
        const kt_glyph glyph = kt_glyph_next(&next);
        room -= advance_of(glyph, even);
        if (room < 0 && glyph != ' ' && at > text) {
            return after_space ? after_space : at;
        }
        after_space = glyph == ' ' ? next : after_space;
        at = next;
    }
    return at;
}

static void draw_line(kt_ui *ui, kt_point at, kt_ink ink, const char *text, const char *end,
                      bool even) {
    while (text < end) {
        const kt_glyph glyph = kt_glyph_next(&text);
        const int32_t advance = advance_of(glyph, even);
        kt_ui_glyph(ui, at.x + (advance - kt_glyph_width(glyph)) / 2, at.y, 1, ink, glyph);
        at.x += advance;
    }
}

int32_t kt_ui_wrap(kt_ui *ui, kt_rect rect, kt_ink ink, const char *text, bool even) {
    int32_t lines = 0;
    for (kt_point at = {rect.x, rect.y}; *text; at.y += KT_UI_LINE, lines++) {
        const char *end = line_end(text, rect.width, even);
        if (rect.height && at.y > ui->clip.y - KT_UI_LINE && at.y < ui->clip.y + ui->clip.height) {
            draw_line(ui, at, ink, text, end, even);
        }
        text = end + (*end == '\n');
    }
    return lines;
}

static void paragraph(kt_ui *ui, kt_ink ink, const char *text, bool even) {
    const bool in_column = ui->columns > 1;
    const kt_rect first = kt_ui_space(ui, KT_UI_LINE);
    if (in_column) {
        kt_ui_caption(ui, (kt_rect){first.x, first.y, first.width, KT_WIDGET_HEIGHT}, KT_ALIGN_LEFT,
                      ink, text);
        return;
    }
    const int32_t lines =
        kt_ui_wrap(ui, (kt_rect){first.x, first.y + 1, first.width, 1}, ink, text, even);
    ui->y += lines > 1 ? (lines - 1) * KT_UI_LINE : 0;
}

void kt_ui_label(kt_ui *ui, kt_ink ink, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    paragraph(ui, ink, text, false);
}

void kt_ui_listing(kt_ui *ui, kt_ink ink, const char *text) {
    paragraph(ui, ink, text, true);
}

void kt_ui_heading(kt_ui *ui, const char *text) {
    const kt_rect rect = kt_ui_space(ui, KT_WIDGET_HEIGHT - 2);
    const int32_t width = kt_ui_text_width(text) + 4;
    kt_ui_caption(ui, rect, KT_ALIGN_LEFT, KT_INK_ACCENT, text);
    kt_ui_fill(ui, (kt_rect){rect.x + width, rect.y + rect.height / 2, rect.width - width, 1},
               KT_INK_FACE);
}

int32_t kt_ui_dialog(kt_ui *ui, const char *title, const char *text, const char *const *answers) {
    int32_t count = 0, answer = -1;
    while (answers[count]) {
        count++;
    }
    const int32_t width = kt_clamp_int(ui->screen.width, 0, count > 3 ? 360 : 300);
    const kt_rect room = {(ui->screen.width - width) / 2, KT_UI_MARGIN, width,
                          ui->screen.height - KT_UI_HINTS - 2 * KT_UI_MARGIN};
    kt_ui_begin(ui, title ? title : text, title, room,
                KT_PANEL_MODAL | KT_PANEL_FIT | KT_PANEL_CENTRED |
                    (count == 2 ? KT_PANEL_WARY : 0));
    paragraph(ui, KT_INK_TEXT, text, false);
    kt_ui_space(ui, 2);
    kt_ui_columns(ui, count);
    for (int32_t i = 0; i < count; i++) {
        answer = kt_ui_button(ui, answers[i]) ? i : answer;
    }
    kt_ui_hint(ui, KT_ACTION_CONFIRM, "Choose");
    kt_ui_hint(ui, KT_ACTION_CANCEL, answers[count - 1]);
    return kt_ui_end(ui) ? count - 1 : answer;
}
