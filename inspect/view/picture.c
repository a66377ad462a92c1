#include "picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static float saturated(float share) {
    return share > 0 ? (share < 1 ? share : 1) : 0;
}

static uint32_t mix(uint32_t from, uint32_t to, float share) {
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const float a = (float)(from >> shift & 255), b = (float)(to >> shift & 255);
        color |= (uint32_t)(a + (b - a) * saturated(share) + 0.5f) << shift;
    }
    return color;
}

uint32_t kt_scale_color(kt_view_style style, float share) {
    if (style == KT_VIEW_EDGES) {
        return mix(0x000000, 0xDCE2EA, 2 * share - 0.5f);
    }
    if (style == KT_VIEW_SIDES) {
        return mix(0x4A78C8, 0xE8C030, share);
    }
    // Brightness rises throughout, and no hue comes near those of NaN and infinity.
    static const uint32_t stops[] = {0x060A28, 0x1C3F94, 0x15899A, 0x5FC85A, 0xF8F4A0};
    const float along = saturated(share) * 4;
    const int stop = along < 3 ? (int)along : 3;
    return mix(stops[stop], stops[stop + 1], along - (float)stop);
}

uint32_t kt_untouched_color(uint32_t x, uint32_t y) {
    return (x / 4 + y / 4) % 2 ? 0x484848 : 0x5C5C5C;
}

void kt_image_put(const kt_image *image, uint32_t x, uint32_t y, uint32_t color) {
    if (x < image->width && y < image->height) {
        const uint8_t bytes[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                                  255};
        memcpy((uint8_t *)image->pixels + 4 * ((size_t)y * image->width + x), bytes, 4);
    }
}

static uint32_t color_of(const kt_view *view, const float *values) {
    float shares[4] = {0};
    bool infinite = false;
    for (uint32_t c = 0; c < view->components; c++) {
        if (isnan(values[c])) {
            return KT_NAN_COLOR;
        }
        infinite |= isinf(values[c]) != 0;
        shares[c] = (values[c] - view->low) / (view->high - view->low);
    }
    if (infinite) {
        return KT_INFINITY_COLOR;
    }
    return view->components == 1
               ? kt_scale_color(view->style, shares[0])
               : mix(0, 0xFF0000, shares[0]) | mix(0, 0xFF00, shares[1]) | mix(0, 0xFF, shares[2]);
}

static void paint(const kt_view *view, const kt_image *image) {
    for (uint32_t y = 0; y < view->height; y++) {
        for (uint32_t x = 0; x < view->width; x++) {
            const size_t place = (size_t)y * view->width + x;
            kt_image_put(image, x, y,
                         view->touched[place]
                             ? color_of(view, &view->values[place * view->components])
                             : kt_untouched_color(x, y));
        }
    }
}

bool kt_view_picture(const kt_view *view, kt_image *image, kt_error *error) {
    KT_STANDARD_MODE;
    if (!kt_image_create(image, view->width, view->height, error)) {
        return false;
    }
    paint(view, image);
    return true;
}

bool kt_view_image(const kt_view *view, kt_image *image, kt_error *error) {
    KT_STANDARD_MODE;
    kt_image legend;
    if (!kt_view_legend(view, view->width, &legend, error)) {
        return false;
    }
    const bool made = kt_image_create(image, legend.width, view->height + legend.height, error);
    if (made) {
        const size_t row = 4 * (size_t)legend.width;
        uint8_t *pixels = image->pixels;
        // The legend's first row is blank, and fills what lies beside a narrow picture.
        for (uint32_t y = 0; y < view->height; y++) {
            memcpy(pixels + y * row, legend.pixels, row);
        }
        memcpy(pixels + view->height * row, legend.pixels, legend.height * row);
        paint(view, image);
    }
    kt_image_free(&legend);
    return made;
}

// Little-endian, with one NaN for all, since CPUs differ in the sign that they give it.
static uint8_t *put_float(uint8_t *out, float value) {
    uint32_t bits = 0x7FC00000;
    if (!isnan(value)) {
        memcpy(&bits, &value, sizeof bits);
    }
    for (int shift = 0; shift < 32; shift += 8) {
        *out++ = (uint8_t)(bits >> shift);
    }
    return out;
}

bool kt_view_write_pfm(const kt_view *view, const char *path, kt_error *error) {
    KT_STANDARD_MODE;
    enum { HEADER_BYTES = 32 };
    const uint32_t channels = view->components == 1 ? 1 : 3;
    uint8_t *bytes = malloc(HEADER_BYTES + (size_t)view->width * view->height * channels * 4);
    if (!bytes) {
        return KT_FAIL(error, "out of memory");
    }
    uint8_t *out = bytes + snprintf((char *)bytes, HEADER_BYTES, "P%c\n%u %u\n-1.0\n",
                                    channels == 1 ? 'f' : 'F', view->width, view->height);
    for (size_t y = view->height; y-- > 0;) {
        for (size_t place = y * view->width; place < (y + 1) * view->width; place++) {
            for (uint32_t c = 0; c < channels; c++) {
                out = put_float(
                    out, c < view->components ? view->values[place * view->components + c] : 0);
            }
        }
    }
    const bool written = kt_file_may_become(path, "PFM", "PF\n", error) &&
                         kt_file_write(path, bytes, (size_t)(out - bytes), error);
    free(bytes);
    return written;
}
