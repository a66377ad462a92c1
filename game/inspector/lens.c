// What is drawn over the picture, and the magnifier with its exact values.
#include "inspector.h"

#include <math.h>
#include <string.h>

enum { CELL = 5, COLUMNS = 13, ROWS = 9, SMALL_DRAW = 16 };

static const kt_ink channel_inks[] = {0xF08070FF, 0x80D880FF, 0x80B0FFFF, 0xC8C8D0FF};

static void outline(kt_ui *ui, kt_rect rect, int32_t gap, kt_ink ink) {
    const int32_t left = rect.x - gap, top = rect.y - gap;
    const int32_t width = rect.width + 2 * gap, height = rect.height + 2 * gap;
    kt_ui_fill(ui, (kt_rect){left, top, width, 1}, ink);
    kt_ui_fill(ui, (kt_rect){left, top + height - 1, width, 1}, ink);
    kt_ui_fill(ui, (kt_rect){left, top, 1, height}, ink);
    kt_ui_fill(ui, (kt_rect){left + width - 1, top, 1, height}, ink);
}

// The units that hold a part of the sheet. False if its middle is out of view.
static bool on_screen(const kt_inspector *self, kt_rect part, kt_rect *units) {
    const kt_sheet_place place = kt_place_sheet(self);
    const float scale = (float)self->plan.scale;
    const float x = ((float)place.origin.x + (float)part.x * place.zoom) / scale;
    const float y = ((float)place.origin.y + (float)part.y * place.zoom) / scale;
    *units = (kt_rect){(int32_t)floorf(x), (int32_t)floorf(y),
                       (int32_t)ceilf((float)part.width * place.zoom / scale),
                       (int32_t)ceilf((float)part.height * place.zoom / scale)};
    return kt_rect_holds(self->plan.view,
                         (kt_point){units->x + units->width / 2, units->y + units->height / 2});
}

// Its arms leave the pixel itself in sight.
static void crosshair(kt_ui *ui, kt_rect cell) {
    const int32_t x = cell.x + cell.width / 2, y = cell.y + cell.height / 2;
    const kt_rect arms[] = {{cell.x - 8, y, 5, 1},
                            {cell.x + cell.width + 3, y, 5, 1},
                            {x, cell.y - 8, 1, 5},
                            {x, cell.y + cell.height + 3, 1, 5}};
    for (int index = 0; index < 4; index++) {
        outline(ui, arms[index], 1, KT_INK_SHADE);
        kt_ui_fill(ui, arms[index], 0xFFFFFFFF);
    }
    if (cell.width > 2) {
        outline(ui, cell, 2, KT_INK_SHADE);
        outline(ui, cell, 1, 0xFFFFFFFF);
    }
}

void kt_inspector_marks(const kt_inspector *self, kt_ui *ui) {
    const kt_answer *answer = &self->answer;
    const kt_point pixel = self->question.pixel;
    kt_rect units;
    if (self->zoom == 0 &&
        on_screen(self, (kt_rect){0, 0, self->cursor_size.x, self->cursor_size.y}, &units) &&
        !kt_shows_cover(self)) {
        outline(ui, units, 1, KT_INK_CHOSEN);
    }
    if (kt_shows_cover(self) && on_screen(self, answer->cover.box, &units) &&
        units.width < SMALL_DRAW && units.height < SMALL_DRAW) {
        outline(ui, units, 9, KT_INK_SHADE);
        outline(ui, units, 8, KT_INK_ACCENT);
    }
    if ((self->question.traces ||
         (self->steering == KT_AIM && self->pane == KT_PANE_PICTURE && !self->hovers)) &&
        on_screen(self, (kt_rect){pixel.x, pixel.y, 1, 1}, &units)) {
        crosshair(ui, units);
    }
    const kt_rect row = self->plan.thumbs;
    kt_ui_fill(ui, (kt_rect){row.x, row.y, row.height ? row.width : 0, 1}, KT_INK_CHOSEN);
    for (uint32_t index = 0; row.height && index < answer->thumbs.count; index++) {
        const kt_offer *offer = &answer->thumbs.items[index].offer;
        const bool shows = offer->number == answer->shown.offer && !*answer->shown.value;
        const kt_rect tile = kt_thumb_place(self, index);
        outline(ui, tile, 0, shows ? KT_INK_ACCENT : KT_INK_CHOSEN);
        kt_ui_short_text(ui, (kt_rect){tile.x + 3, tile.y + tile.height - 10, tile.width - 4, 0},
                         shows                                 ? KT_INK_ACCENT
                         : offer->number < KT_FIRST_SLOT_OFFER ? KT_INK_TEXT
                                                               : KT_INK_LINK,
                         offer->name);
    }
}

// --- The magnifier -------------------------------------------------------------------------------

static bool read_bytes(const kt_texture *texture, kt_point at, uint8_t rgba[4]) {
    return texture && at.x >= 0 && at.y >= 0 &&
           kt_texture_read(texture, (kt_region){0, (uint32_t)at.x, (uint32_t)at.y, 0, 1, 1, 1},
                           rgba, (kt_texel_layout){.format = KT_RGBA8});
}

static void magnify(kt_ui *ui, kt_point corner, const kt_texture *picture, kt_point at) {
    kt_ui_fill(ui, (kt_rect){corner.x, corner.y, COLUMNS * CELL, ROWS * CELL}, KT_INK_SHADE);
    for (int32_t index = 0; index < COLUMNS * ROWS; index++) {
        const int32_t x = index % COLUMNS, y = index / COLUMNS;
        uint8_t rgba[4];
        if (read_bytes(picture, (kt_point){at.x + x - COLUMNS / 2, at.y + y - ROWS / 2}, rgba)) {
            kt_ui_fill(ui, (kt_rect){corner.x + x * CELL, corner.y + y * CELL, CELL, CELL},
                       (kt_ink)rgba[0] << 24 | (kt_ink)rgba[1] << 16 | (kt_ink)rgba[2] << 8 | 255);
        }
    }
    const kt_rect middle = {corner.x + COLUMNS / 2 * CELL, corner.y + ROWS / 2 * CELL, CELL, CELL};
    outline(ui, middle, 2, 0x000000FF);
    outline(ui, middle, 1, 0xFFFFFFFF);
}

static void write_values(kt_ui *ui, kt_rect room, const kt_sheet *sheet, kt_point at) {
    const bool is_short = sheet->kind == KT_SHEET_BYTES;
    for (uint32_t index = 0; index < sheet->components; index++) {
        char text[KT_NUMBER_BYTES];
        if (!kt_sheet_print(sheet, (uint32_t)at.x, (uint32_t)at.y, index, text)) {
            kt_ui_text(ui, room.x, room.y, KT_INK_DIM, "no value here");
            return;
        }
        const int32_t own = (int32_t)index;
        const kt_point place =
            is_short ? (kt_point){room.x + 48 * own, room.y}
                     : (kt_point){room.x + 92 * (own % 2), room.y + KT_UI_LINE * (own / 2)};
        const char letter[] = {(sheet->components == 1 ? "="
                                : sheet->touched       ? "xyzw"
                                                       : "RGBA")[index],
                               '\0'};
        kt_ui_text(ui, place.x, place.y, sheet->components == 1 ? KT_INK_DIM : channel_inks[index],
                   letter);
        kt_ui_text(ui, place.x + 9, place.y, KT_INK_TEXT, text);
    }
}

// A channel of the actual image that lies outside is marked.
static bool write_range(kt_ui *ui, kt_rect room, const kt_check_result *check, kt_point at) {
    uint8_t actual[4], low[4], high[4];
    if (!read_bytes(check->exhibits[KT_EXHIBIT_ACTUAL], at, actual) ||
        !read_bytes(check->exhibits[KT_EXHIBIT_LOW], at, low) ||
        !read_bytes(check->exhibits[KT_EXHIBIT_HIGH], at, high)) {
        return false;
    }
    kt_ui_text(ui, room.x, room.y, KT_INK_DIM, "actual");
    kt_ui_text(ui, room.x, room.y + KT_UI_LINE, KT_INK_DIM, "legal");
    for (uint32_t index = 0; index < check->channels; index++) {
        const int32_t x = room.x + 33 + 48 * (int32_t)index;
        char text[16];
        (void)snprintf(text, sizeof text, "%d", actual[index]);
        kt_ui_text(ui, x, room.y,
                   actual[index] < low[index] || actual[index] > high[index] ? KT_INK_BAD
                                                                             : KT_INK_GOOD,
                   text);
        (void)snprintf(text, sizeof text, "%d-%d", low[index], high[index]);
        kt_ui_text(ui, x, room.y + KT_UI_LINE, KT_INK_TEXT, text);
    }
    return true;
}

static void write_legend(kt_ui *ui, kt_rect room, const kt_answer *answer) {
    enum { RAMP = 48 };
    const kt_painting *painting = &answer->painting;
    char text[48];
    int32_t x = room.x;
    if (painting->is_ramp) {
        (void)snprintf(text, sizeof text, "%.5g", (double)painting->low);
        x += kt_ui_text(ui, x, room.y, KT_INK_DIM, text) + 3;
        for (int32_t step = 0; step < RAMP; step++) {
            kt_ui_fill(ui, (kt_rect){x++, room.y, 1, 7},
                       kt_scale_color(answer->sheet.style, (float)step / (RAMP - 1)) << 8 | 255);
        }
        (void)snprintf(text, sizeof text, "%.5g", (double)painting->high);
        x += kt_ui_text(ui, x + 3, room.y, KT_INK_DIM, text) + 12;
    }
    if (painting->nan_count) {
        (void)snprintf(text, sizeof text, "%u NaN", painting->nan_count);
        x += kt_ui_text(ui, x, room.y, 0xFF60FFFF, text) + 9;
    }
    if (painting->infinite_count) {
        (void)snprintf(text, sizeof text, "%u infinite", painting->infinite_count);
        kt_ui_text(ui, x, room.y, 0xFF9040FF, text);
    }
}

void kt_inspector_lens(const kt_inspector *self, kt_ui *ui) {
    const kt_answer *answer = &self->answer;
    const kt_sheet *sheet = &answer->sheet;
    const kt_point at = self->hovers ? self->hovered : self->question.pixel;
    kt_ui_begin(ui, "lens", NULL, self->plan.lens, 0);
    const kt_rect all = kt_ui_space(ui, ROWS * CELL);
    kt_rect room = {all.x + COLUMNS * CELL + 8, all.y + 1, all.width - COLUMNS * CELL - 8, 0};
    magnify(ui, (kt_point){all.x, all.y}, answer->painting.texture, at);

    char text[96];
    (void)snprintf(text, sizeof text, "%d, %d", at.x, at.y);
    const int32_t used = kt_ui_text(ui, room.x, room.y, KT_INK_ACCENT, text) + 6;
    (void)snprintf(text, sizeof text,
                   sheet->plate.flipped ? "of %u×%u, row %d from the bottom" : "of %u×%u",
                   sheet->width, sheet->height, (int32_t)sheet->height - 1 - at.y);
    kt_ui_short_text(ui, (kt_rect){room.x + used, room.y, room.width - used, 0}, KT_INK_DIM, text);
    room.y += KT_UI_LINE + 1;
    const int32_t indent =
        answer->check.exhibits[KT_EXHIBIT_LOW] && sheet->kind == KT_SHEET_BYTES ? 24 : 0;
    write_values(ui, (kt_rect){room.x + indent, room.y, room.width, 0}, sheet, at);
    room.y += KT_UI_LINE;
    const bool is_judged = self->answered.mark.pass == KT_WHOLE && sheet->kind == KT_SHEET_BYTES;
    if (!is_judged || !write_range(ui, room, &answer->check, at)) {
        room.y += KT_UI_LINE;
        write_legend(ui, room, answer);
    }
    kt_ui_end(ui);
}
