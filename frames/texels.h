// A texture's levels as tightly packed bytes.
#ifndef KT_FRAMES_TEXELS_H
#define KT_FRAMES_TEXELS_H

#include "frames/frames.h"

#include <string.h>

static inline size_t kt_row_bytes(const kt_texture *texture, uint32_t index) {
    return kt_format_bytes(kt_texture_format(texture)) * kt_texture_level(texture, index).width;
}

// Of all its layers.
static inline size_t kt_level_rows(const kt_texture *texture, uint32_t index) {
    return (size_t)kt_texture_level(texture, index).height * kt_texture_layer_count(texture, index);
}

static inline const char *kt_level_row(const kt_texture *texture, uint32_t index, size_t row) {
    const uint32_t height = kt_texture_level(texture, index).height;
    const kt_level layer = kt_texture_layer(texture, index, (uint32_t)(row / height));
    return (const char *)layer.pixels + (ptrdiff_t)(row % height) * layer.stride;
}

static inline size_t kt_level_bytes(const kt_texture *texture, uint32_t index) {
    return kt_row_bytes(texture, index) * kt_level_rows(texture, index);
}

static inline void kt_level_pack(const kt_texture *texture, uint32_t index, void *texels) {
    const size_t row_bytes = kt_row_bytes(texture, index), rows = kt_level_rows(texture, index);
    for (size_t row = 0; row < rows; row++) {
        memcpy((char *)texels + row * row_bytes, kt_level_row(texture, index, row), row_bytes);
    }
}

#endif
