// Which texel of its source a kt_copy takes for each pixel.
#ifndef KT_RASTER_COPY_H
#define KT_RASTER_COPY_H

#include "plan.h"

// One axis of a copy, in texels. Doubles hold every difference of its corners.
typedef struct kt_stretch {
    double from, from_size, to, to_size;
    int32_t source_size;
} kt_stretch;

static inline kt_stretch kt_stretch_of(const kt_copy *copy, int axis) {
    const kt_corners from = copy->from, to = copy->to;
    const kt_texels *texels = &copy->source->texels;
    return axis == 0 ? (kt_stretch){from.x0, (double)from.x1 - from.x0, to.x0,
                                    (double)to.x1 - to.x0, texels->width[copy->slice.level]}
                     : (kt_stretch){from.y0, (double)from.y1 - from.y0, to.y0,
                                    (double)to.y1 - to.y0, texels->height[copy->slice.level]};
}

// Where a pixel's centre lies in the source, or -1 if that is outside it.
static inline double kt_source_position(kt_stretch along, int32_t pixel) {
    const double at = along.from + (pixel + 0.5 - along.to) * along.from_size / along.to_size;
    return along.from_size != 0 && at >= 0 && at < along.source_size ? at : -1;
}

// The part of an extent that the copy's rectangle and scissor hold.
static inline kt_extent kt_copied_extent(const kt_copy *copy, kt_extent extent) {
    const kt_corners to = copy->to;
    const int32_t left = to.x0 < to.x1 ? to.x0 : to.x1, right = to.x0 < to.x1 ? to.x1 : to.x0;
    const int32_t top = to.y0 < to.y1 ? to.y0 : to.y1, bottom = to.y0 < to.y1 ? to.y1 : to.y0;
    const int32_t x = left > 0 ? left : 0, y = top > 0 ? top : 0;
    extent = kt_narrowed_extent(
        extent, (kt_rect){x, y, right > x ? right - x : 0, bottom > y ? bottom - y : 0});
    return copy->scissor_test ? kt_narrowed_extent(extent, copy->scissor) : extent;
}

static inline bool kt_extent_is_empty(kt_extent extent) {
    return extent.left > extent.right || extent.top > extent.bottom;
}

#endif
