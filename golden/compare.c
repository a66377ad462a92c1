// Measuring and drawing the difference between two decoded images.
#include "reference.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDEN = 257 }; // from 8 bits to 16: 255 becomes 65535

typedef struct pixel {
    uint16_t channels[4];
} pixel;

static size_t row_bytes(const kt_image *image) {
    return (size_t)image->width * image->bits / 2;
}

static const uint8_t *row_of(const kt_image *image, uint32_t y) {
    return (const uint8_t *)image->pixels + y * row_bytes(image);
}

static inline pixel pixel_at(const kt_image *image, uint32_t x, uint32_t y, uint32_t full_scale) {
    pixel value;
    if (image->bits == 16) {
        memcpy(&value, row_of(image, y) + x * sizeof value, sizeof value);
        return value;
    }
    const uint8_t *bytes = row_of(image, y) + (size_t)x * 4;
    for (int c = 0; c < 4; c++) {
        value.channels[c] = (uint16_t)(bytes[c] * (full_scale / 255));
    }
    return value;
}

static inline uint32_t gap(pixel a, pixel b, int channel) {
    const int signed_gap = a.channels[channel] - b.channels[channel];
    return (uint32_t)(signed_gap < 0 ? -signed_gap : signed_gap);
}

static inline uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint32_t largest_gap(pixel a, pixel b) {
    return larger(larger(gap(a, b, 0), gap(a, b, 1)), larger(gap(a, b, 2), gap(a, b, 3)));
}

static inline bool is_ignored(const kt_leeway *leeway, uint32_t x, uint32_t y) {
    if (!leeway->ignore) {
        return false;
    }
    const pixel mask = pixel_at(leeway->ignore, x, y, UINT16_MAX);
    return (mask.channels[0] | mask.channels[1] | mask.channels[2]) != 0;
}

typedef struct tally {
    uint64_t squares[4];
    uint32_t left, top, right, bottom; // the last two are just outside
} tally;

// The first pixel from `x` on that differs between two 8-bit rows, or `width`.
static inline uint32_t skip_equal(const uint8_t *a, const uint8_t *b, uint32_t x, uint32_t width) {
    enum { SPAN = 4 };
    while (x + SPAN <= width && memcmp(a + (size_t)x * 4, b + (size_t)x * 4, 4 * SPAN) == 0) {
        x += SPAN;
    }
    while (x < width && memcmp(a + (size_t)x * 4, b + (size_t)x * 4, 4) == 0) {
        x++;
    }
    return x;
}

static void measure_row(const kt_image *expected, const kt_image *actual, const kt_leeway *leeway,
                        uint32_t y, kt_difference *difference, tally *sums) {
    const uint32_t tolerance = leeway->tolerance * (difference->full_scale / 255);
    const bool skips = !leeway->ignore && difference->full_scale == UINT8_MAX;
    for (uint32_t x = 0; x < expected->width; x++) {
        x = skips ? skip_equal(row_of(expected, y), row_of(actual, y), x, expected->width) : x;
        if (x == expected->width) {
            break;
        }
        const pixel a = pixel_at(expected, x, y, difference->full_scale);
        const pixel b = pixel_at(actual, x, y, difference->full_scale);
        const bool ignored = is_ignored(leeway, x, y);
        difference->ignored += ignored;
        if (ignored || memcmp(&a, &b, sizeof a) == 0) {
            continue;
        }
        for (int c = 0; c < 4; c++) {
            sums->squares[c] += (uint64_t)gap(a, b, c) * gap(a, b, c);
        }
        if (largest_gap(a, b) <= tolerance) {
            continue;
        }
        sums->top = difference->count++ == 0 ? y : sums->top;
        sums->left = x < sums->left ? x : sums->left;
        sums->right = larger(sums->right, x + 1);
        sums->bottom = y + 1;
        if (largest_gap(a, b) > difference->maximum) {
            difference->maximum = largest_gap(a, b);
            difference->worst.x = x;
            difference->worst.y = y;
            memcpy(difference->worst.expected, a.channels, sizeof a);
            memcpy(difference->worst.actual, b.channels, sizeof b);
        }
    }
}

static double peak_signal_to_noise(const kt_difference *difference, const uint64_t squares[4]) {
    const uint64_t pixels = (uint64_t)difference->expected_width * difference->expected_height;
    if ((squares[0] | squares[1] | squares[2] | squares[3]) == 0) {
        return HUGE_VAL;
    }
    const double samples = (double)(pixels - difference->ignored) * (squares[3] > 0 ? 4 : 3);
    const double noise = (double)(squares[0] + squares[1] + squares[2] + squares[3]) / samples;
    return 10 * log10((double)difference->full_scale * difference->full_scale / noise);
}

kt_verdict kt_image_compare(const kt_image *expected, const kt_image *actual,
                            kt_difference *difference) {
    return kt_image_compare_with(expected, actual, &(kt_leeway){0}, difference);
}

kt_verdict kt_image_compare_with(const kt_image *expected, const kt_image *actual,
                                 const kt_leeway *leeway, kt_difference *difference) {
    KT_STANDARD_MODE;
    *difference = (kt_difference){
        .tolerance = leeway->tolerance,
        .expected_width = expected->width,
        .expected_height = expected->height,
        .actual_width = actual->width,
        .actual_height = actual->height,
        .full_scale = expected->bits == 16 || actual->bits == 16 ? UINT16_MAX : UINT8_MAX};
    if (kt_difference_in_size(difference)) {
        return KT_DIFFERENT;
    }
    tally sums = {.left = UINT32_MAX};
    for (uint32_t y = 0; y < expected->height; y++) {
        if (leeway->ignore || expected->bits != actual->bits ||
            memcmp(row_of(expected, y), row_of(actual, y), row_bytes(actual)) != 0) {
            measure_row(expected, actual, leeway, y, difference, &sums);
        }
    }
    difference->psnr = peak_signal_to_noise(difference, sums.squares);
    if (difference->count == 0) {
        return KT_MATCH;
    }
    difference->bounds =
        (kt_rect){(int32_t)sums.left, (int32_t)sums.top, (int32_t)(sums.right - sums.left),
                  (int32_t)(sums.bottom - sums.top)};
    return KT_DIFFERENT;
}

bool kt_difference_in_size(const kt_difference *difference) {
    return difference->expected_width != difference->actual_width ||
           difference->expected_height != difference->actual_height;
}

void kt_difference_describe(const kt_difference *difference, char *text, size_t size) {
    KT_STANDARD_MODE;
    const uint64_t pixels =
        (uint64_t)difference->actual_width * difference->actual_height - difference->ignored;
    const uint16_t *want = difference->worst.expected, *got = difference->worst.actual;
    const kt_rect bounds = difference->bounds;
    if (kt_difference_in_size(difference)) {
        (void)snprintf(text, size, "the sizes differ: expected %ux%u, actual %ux%u",
                       difference->expected_width, difference->expected_height,
                       difference->actual_width, difference->actual_height);
    } else if (difference->count == 0 && isfinite(difference->psnr)) {
        (void)snprintf(text, size, "all %" PRIu64 " pixels are within %u of 255; PSNR %.2f dB",
                       pixels, difference->tolerance, difference->psnr);
    } else if (difference->count == 0) {
        (void)snprintf(text, size, "all %" PRIu64 " pixels match", pixels);
    } else {
        (void)snprintf(text, size,
                       "%" PRIu64 " of %" PRIu64 " pixels differ, by up to %u of %u, within %dx%d "
                       "at (%d, %d); PSNR %.2f dB; the worst is (%u, %u): expected %d %d %d %d, "
                       "actual %d %d %d %d",
                       difference->count, pixels, difference->maximum, difference->full_scale,
                       bounds.width, bounds.height, bounds.x, bounds.y, difference->psnr,
                       difference->worst.x, difference->worst.y, want[0], want[1], want[2], want[3],
                       got[0], got[1], got[2], got[3]);
    }
}

static bool has_pixel(const kt_image *image, uint32_t x, uint32_t y) {
    return x < image->width && y < image->height;
}

static void paint(const kt_image *expected, const kt_image *actual, const kt_leeway *leeway,
                  uint32_t x, uint32_t y, uint8_t rgba[4]) {
    rgba[3] = 255;
    if (!has_pixel(expected, x, y) || !has_pixel(actual, x, y)) {
        rgba[2] = has_pixel(expected, x, y) || has_pixel(actual, x, y) ? 255 : 0;
        return;
    }
    const pixel a = pixel_at(expected, x, y, UINT16_MAX), b = pixel_at(actual, x, y, UINT16_MAX);
    const uint32_t largest = largest_gap(a, b), levels = largest / WIDEN;
    if (largest <= leeway->tolerance * WIDEN || is_ignored(leeway, x, y)) {
        const int grey = (a.channels[0] + 2 * a.channels[1] + a.channels[2]) / (4 * WIDEN);
        memset(rgba, 16 + grey / 3, 3);
    } else {
        rgba[0] = 255;
        rgba[1] = (uint8_t)(levels < 64 ? levels * 4 : 255);
    }
}

bool kt_image_draw_difference(const kt_image *expected, const kt_image *actual, kt_image *picture,
                              kt_error *error) {
    return kt_image_draw_difference_with(expected, actual, &(kt_leeway){0}, picture, error);
}

bool kt_image_draw_difference_with(const kt_image *expected, const kt_image *actual,
                                   const kt_leeway *leeway, kt_image *picture, kt_error *error) {
    if (!kt_image_create(picture, larger(expected->width, actual->width),
                         larger(expected->height, actual->height), error)) {
        return false;
    }
    uint8_t *rgba = picture->pixels;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++, rgba += 4) {
            paint(expected, actual, leeway, x, y, rgba);
        }
    }
    return true;
}

bool kt_write_difference(const kt_image *expected, const kt_image *actual, const char *path,
                         kt_error *error) {
    kt_image picture = {0};
    const bool written = kt_image_draw_difference(expected, actual, &picture, error) &&
                         kt_image_write_png(&picture, path, false, error);
    kt_image_free(&picture);
    return written;
}
