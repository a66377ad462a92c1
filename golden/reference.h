// Making images comparable, and writing their difference.
#ifndef KT_GOLDEN_REFERENCE_H
#define KT_GOLDEN_REFERENCE_H

#include "golden/golden.h"

// The nearest 8-bit value.
static inline uint8_t kt_narrow(uint16_t value) {
    return (uint8_t)((value + 128) / 257);
}

// Copies an image at 8 bits. The caller frees it.
bool kt_image_narrow(kt_image *copy, const kt_image *image, kt_error *error);

// Copies a rendering in the form that a stored image has, to compare the two. The caller frees it.
bool kt_rendering_like(kt_image *copy, const kt_image *rendering, const kt_image *stored,
                       kt_error *error);
// Copies a stored image, of the rendering's size, at 8 bits and as drawing would have left it.
bool kt_stored_as_drawn(kt_image *copy, const kt_image *stored, const kt_image *rendering,
                        kt_error *error);
// Whether it is the rendering, but for being saved without straightening its alpha.
bool kt_stored_is_premultiplied(const kt_image *stored, const kt_image *rendering);

bool kt_write_difference(const kt_image *expected, const kt_image *actual, const char *path,
                         kt_error *error);

#endif
