// Making images comparable, and writing their difference.
#ifndef KT_GOLDEN_REFERENCE_H
#define KT_GOLDEN_REFERENCE_H

#include "golden/golden.h"

// The nearest 8-bit value.
static inline uint8_t kt_narrow(uint16_t value) {
    return (uint8_t)((value + 128) / 257);
}

// A file without an alpha channel says nothing about the rendering's alpha.
void kt_drop_alpha_unless_stored(kt_image *rendered, const kt_image *stored);

bool kt_write_difference(const kt_image *expected, const kt_image *actual, const char *path,
                         kt_error *error);

#endif
