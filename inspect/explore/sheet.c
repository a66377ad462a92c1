// The exact values of an image, and their colours on screen.
#include "../view/gauges.h"
#include "explorer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static size_t pixel_bytes(const kt_sheet *sheet) {
    return sheet->kind == KT_SHEET_BYTES ? 4 : 4 * (size_t)sheet->components;
}

// Sets the sheet's kind and components, and returns the format that has those.
static kt_format choose_form(kt_sheet *sheet, kt_format own) {
    static const kt_format words[][4] = {
        [KT_SHEET_FLOATS] = {KT_R32F, KT_RG32F, KT_RGB32F, KT_RGBA32F},
        [KT_SHEET_INTS] = {KT_R32I, KT_RG32I, KT_RGB32I, KT_RGBA32I},
        [KT_SHEET_UINTS] = {KT_R32UI, KT_RG32UI, KT_RGB32UI, KT_RGBA32UI}};
    const kt_format_info *format = kt_format_describe(own);
    sheet->components = 4;
    if (format->stored == KT_RGBA8 || format->stored == KT_SRGBA8) {
        return format->stored;
    }
    while (sheet->components > 1 && !format->compressed && !format->bits[sheet->components - 1]) {
        sheet->components--;
    }
    sheet->kind = format->type == KT_CHANNEL_INT    ? KT_SHEET_INTS
                  : format->type == KT_CHANNEL_UINT ? KT_SHEET_UINTS
                                                    : KT_SHEET_FLOATS;
    sheet->style = sheet->kind == KT_SHEET_FLOATS ? KT_VIEW_RAMP : KT_VIEW_LEVELS;
    return words[sheet->kind][sheet->components - 1];
}

static uint32_t longer_side(kt_level level) {
    return level.width > level.height ? level.width : level.height;
}

bool kt_sheet_of_plate(kt_sheet *sheet, kt_plate plate, uint32_t longest, kt_error *error) {
    const kt_texture *texture = plate.texture;
    kt_slice *slice = &plate.slice;
    *sheet = (kt_sheet){.levels = kt_texture_level_count(texture)};
    slice->level = smaller(slice->level, sheet->levels - 1);
    while (longest && kt_texture_describe(texture).mips &&
           longer_side(kt_texture_level(texture, slice->level)) >= 2 * longest) {
        slice->level++;
    }
    sheet->layers = kt_texture_layer_count(texture, slice->level);
    slice->layer = smaller(slice->layer, sheet->layers - 1);
    plate.texture = NULL;
    sheet->plate = plate;

    const kt_level level = kt_texture_level(texture, slice->level);
    const uint32_t step = longest ? (longer_side(level) + longest - 1) / longest : 1;
    const kt_texel_layout layout = {.format =
                                        choose_form(sheet, kt_texture_describe(texture).format)};
    sheet->width = (level.width + step - 1) / step;
    sheet->height = (level.height + step - 1) / step;
    sheet->values = malloc((size_t)sheet->width * sheet->height * pixel_bytes(sheet));
    if (!sheet->values) {
        return KT_FAIL(error, "out of memory");
    }
    const uint32_t run = step == 1 ? sheet->width : 1;
    char *next = sheet->values;
    for (uint32_t y = 0; y < sheet->height; y++) {
        const uint32_t row = plate.flipped ? level.height - 1 - y * step : y * step;
        for (uint32_t x = 0; x < sheet->width; x += run, next += run * pixel_bytes(sheet)) {
            (void)kt_texture_read(texture,
                                  (kt_region){slice->level, x * step, row, slice->layer, run, 1, 1},
                                  next, layout);
        }
    }
    return true;
}

void kt_sheet_free(kt_sheet *sheet) {
    free(sheet->values);
    free(sheet->touched);
    *sheet = (kt_sheet){0};
}

// A byte counts from 0 to 255.
static double number_at(const kt_sheet *sheet, size_t pixel, uint32_t component) {
    const size_t place = pixel * sheet->components + component;
    switch (sheet->kind) {
    case KT_SHEET_BYTES: return ((const uint8_t *)sheet->values)[place];
    case KT_SHEET_FLOATS: return (double)((const float *)sheet->values)[place];
    case KT_SHEET_INTS: return ((const int32_t *)sheet->values)[place];
    default: return ((const uint32_t *)sheet->values)[place];
    }
}

bool kt_sheet_print(const kt_sheet *sheet, uint32_t x, uint32_t y, uint32_t component,
                    char text[KT_NUMBER_BYTES]) {
    const size_t pixel = (size_t)y * sheet->width + x;
    if (x >= sheet->width || y >= sheet->height || (sheet->touched && !sheet->touched[pixel])) {
        return false;
    }
    const double number = number_at(sheet, pixel, component);
    if (sheet->kind == KT_SHEET_FLOATS) {
        kt_print_float(text, isnan(number) ? NAN : (float)number, true);
    } else {
        (void)snprintf(text, KT_NUMBER_BYTES, "%.0f", number);
    }
    return true;
}

// Where nothing was drawn, depth is at one of its ends, which would squeeze the rest into one
// colour.
static bool measure(const kt_sheet *sheet, kt_view *view, kt_error *error) {
    const size_t count = (size_t)sheet->width * sheet->height;
    if (sheet->plate.target != KT_DEPTH_TARGET) {
        return kt_view_measure(view, error);
    }
    for (size_t pixel = 0; pixel < count; pixel++) {
        const float depth = view->values[pixel * view->components];
        view->touched[pixel] = depth != 0 && depth != 1;
    }
    const bool measured = kt_view_measure(view, error);
    memset(view->touched, true, count);
    return measured;
}

static bool view_channels(const kt_sheet *sheet, kt_look look, kt_view *view, kt_error *error) {
    const size_t count = (size_t)sheet->width * sheet->height;
    const bool is_one = look.channel > 0 && (uint32_t)look.channel <= sheet->components;
    const uint32_t first = is_one ? (uint32_t)look.channel - 1 : 0;
    const double unit = sheet->kind == KT_SHEET_BYTES ? 1 / 255.0 : 1;
    *view = (kt_view){.width = sheet->width,
                      .height = sheet->height,
                      .style = sheet->style,
                      .components = is_one ? 1 : sheet->components};
    view->values = malloc(count * view->components * sizeof(float));
    view->touched = malloc(count);
    if (!view->values || !view->touched) {
        return KT_FAIL(error, "out of memory");
    }
    for (size_t pixel = 0; pixel < count; pixel++) {
        view->touched[pixel] = !sheet->touched || sheet->touched[pixel];
        for (uint32_t own = 0; own < view->components; own++) {
            view->values[pixel * view->components + own] =
                (float)(number_at(sheet, pixel, first + own) * unit);
        }
    }
    if (look.low == look.high && sheet->kind == KT_SHEET_BYTES) {
        look = (kt_look){.high = 1};
    }
    const bool measured = measure(sheet, view, error);
    // A target's colours keep their black and, if they can, their white.
    if (look.low == look.high && !sheet->touched && view->components > 2 && view->least >= 0) {
        look.low = 0;
        look.high = view->high > 1 ? view->high : 1;
    }
    if (look.low != look.high) {
        view->low = look.low;
        view->high = look.high;
    }
    return measured;
}

bool kt_sheet_paint(const kt_sheet *sheet, kt_look look, kt_painting *painting, kt_error *error) {
    kt_view view = {.high = 1};
    kt_image image = {0};
    const bool is_plain = sheet->kind == KT_SHEET_BYTES && !look.channel && look.low == look.high;
    *painting = (kt_painting){0};
    if (is_plain ||
        (view_channels(sheet, look, &view, error) && kt_view_picture(&view, &image, error))) {
        const kt_texture_desc desc = {sheet->width, sheet->height, KT_RGBA8, true,
                                      .pixels = is_plain ? sheet->values : image.pixels};
        *painting = (kt_painting){kt_texture_create(&desc, error),
                                  view.low,
                                  view.high,
                                  view.components == 1,
                                  view.nan_count,
                                  view.infinite_count};
    }
    kt_image_free(&image);
    free(view.values);
    free(view.touched);
    return painting->texture;
}
