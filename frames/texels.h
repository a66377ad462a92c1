// A texture's levels as tightly packed bytes.
#ifndef KT_FRAMES_TEXELS_H
#define KT_FRAMES_TEXELS_H

#include "frames/frames.h"

#include <string.h>

static inline size_t kt_level_bytes(const kt_texture *texture, uint32_t index) {
    const kt_level level = kt_texture_level(texture, index);
    return kt_format_bytes(kt_texture_format(texture)) * level.width * level.height;
}

static inline void kt_level_pack(const kt_texture *texture, uint32_t index, void *texels) {
    const kt_level level = kt_texture_level(texture, index);
    const size_t row_bytes = kt_format_bytes(kt_texture_format(texture)) * level.width;
    for (size_t y = 0; y < level.height; y++) {
        memcpy((char *)texels + y * row_bytes,
               (const char *)level.pixels + (ptrdiff_t)y * level.stride, row_bytes);
    }
}

#endif
