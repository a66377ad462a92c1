// The strip under a view: its title, its scale, and the colours that mark special pixels.
#include "../trace/trace.h"
#include "picture.h"

#include <stdlib.h>
#include <string.h>

// In texels of the font.
enum { MARGIN = 4, LINE = 12, SWATCH = 7, BAR = 96, LEAST_WIDTH = 320, WIDTH_PER_ZOOM = 480 };
enum { PAPER = 0x282828, INK = 0xF0F0F0 };

// Items flow like words. With no pixels in the image, it only measures.
typedef struct pen {
    kt_image image;
    uint32_t zoom, width, x, y;
} pen;

static void dot(const pen *self, uint32_t x, uint32_t y, uint32_t color) {
    for (uint32_t i = 0; i < self->zoom * self->zoom; i++) {
        kt_image_put(&self->image, (self->x + x) * self->zoom + i % self->zoom,
                     (self->y + y) * self->zoom + i / self->zoom, color);
    }
}

static void new_line(pen *self) {
    self->x = MARGIN;
    self->y += LINE;
}

static uint32_t text_width(const char *text) {
    uint32_t width = 0;
    while (*text) {
        width += (uint32_t)kt_glyph_width(kt_glyph_next(&text)) + 1;
    }
    return width;
}

static void make_room(pen *self, uint32_t width) {
    if (self->x > MARGIN && self->x + width + MARGIN > self->width) {
        new_line(self);
    }
}

static void write_text(pen *self, const char *text) {
    while (*text) {
        const kt_glyph glyph = kt_glyph_next(&text);
        const uint32_t width = (uint32_t)kt_glyph_width(glyph);
        make_room(self, width);
        for (uint32_t i = 0; i < width * KT_GLYPH_HEIGHT; i++) {
            if (kt_glyph_covers(glyph, (int32_t)(i % width), (int32_t)(i / width))) {
                dot(self, i % width, i / width - KT_GLYPH_RISE, INK);
            }
        }
        self->x += width + 1;
    }
    self->x += MARGIN;
}

static void write_key(pen *self, uint32_t color, bool checkered, const char *text) {
    make_room(self, SWATCH + MARGIN + text_width(text));
    for (uint32_t i = 0; i < SWATCH * SWATCH; i++) {
        dot(self, i % SWATCH, i / SWATCH,
            checkered ? kt_untouched_color(i % SWATCH, i / SWATCH) : color);
    }
    self->x += SWATCH + MARGIN;
    write_text(self, text);
    self->x += MARGIN;
}

static void write_count(pen *self, uint32_t color, const char *kind, uint32_t count) {
    char text[64];
    (void)snprintf(text, sizeof text, "%s %u", kind, count);
    if (count) {
        write_key(self, color, color == PAPER, text);
    }
}

static uint32_t bar_color(const kt_view *view, uint32_t x, uint32_t y) {
    if (view->components == 1) {
        return kt_scale_color(view->style, (float)x / (BAR - 1));
    }
    const uint32_t channel = y * (view->components == 2 ? 2 : 3) / SWATCH;
    return x * 255 / (BAR - 1) << (16 - 8 * channel);
}

// Enough digits to tell the ends of the scale apart.
static void write_scale(pen *self, const kt_view *view) {
    char low[32], high[32], note[96];
    int digits = 4;
    do {
        (void)snprintf(low, sizeof low, "%.*g", digits, (double)view->low);
        (void)snprintf(high, sizeof high, "%.*g", digits, (double)view->high);
    } while (strcmp(low, high) == 0 && ++digits <= 9);
    write_text(self, low);
    for (uint32_t i = 0; i < BAR * SWATCH; i++) {
        dot(self, i % BAR, i / BAR, bar_color(view, i % BAR, i / BAR));
    }
    self->x += BAR + MARGIN;
    write_text(self, high);
    if (view->components > 1) {
        write_text(self, view->components == 2 ? "(xy as RG)" : "(xyz as RGB)");
    }
    (void)snprintf(note, sizeof note, " found %.*g to %.*g ", digits, (double)view->least, digits,
                   (double)view->most);
    const bool has_finite =
        view->untouched_count + view->nan_count + view->infinite_count < view->width * view->height;
    if (has_finite && (view->least != view->low || view->most != view->high)) {
        make_room(self, text_width(note));
        write_text(self, note);
    }
    self->x += MARGIN;
}

static void write_legend(pen *self, const kt_view *view) {
    self->x = self->y = MARGIN;
    write_text(self, view->title);
    new_line(self);
    if (view->style == KT_VIEW_EDGES || view->style == KT_VIEW_SIDES) {
        const bool edges = view->style == KT_VIEW_EDGES;
        write_key(self, kt_scale_color(view->style, 0), false, edges ? "edge" : "front");
        write_key(self, kt_scale_color(view->style, 1), false, edges ? "inside" : "back");
    } else {
        write_scale(self, view);
    }
    write_count(self, KT_NAN_COLOR, "NaN", view->nan_count);
    write_count(self, KT_INFINITY_COLOR, "infinite", view->infinite_count);
    write_count(self, PAPER, "no value", view->untouched_count);
    new_line(self);
}

static bool draw_legend(pen *self, const kt_view *view, uint32_t width, kt_error *error) {
    write_legend(self, view);
    if (!kt_image_create(&self->image, width, (self->y + 1) * self->zoom, error)) {
        return false;
    }
    for (uint32_t i = 0; i < width * self->image.height; i++) {
        kt_image_put(&self->image, i % width, i / width, PAPER);
    }
    write_legend(self, view);
    return true;
}

bool kt_view_legend(const kt_view *view, uint32_t width, kt_image *image, kt_error *error) {
    KT_STANDARD_MODE;
    width = width < LEAST_WIDTH ? LEAST_WIDTH : width;
    const uint32_t zoom = width < WIDTH_PER_ZOOM ? 1 : width / WIDTH_PER_ZOOM;
    pen self = {.zoom = zoom, .width = width / zoom};
    const bool drawn = draw_legend(&self, view, width, error);
    *image = self.image;
    return drawn;
}
