// Clips one primitive, in float64.
#ifndef KT_RASTER_CLIP_H
#define KT_RASTER_CLIP_H

#include "plan.h"

enum { KT_MAX_CLIPPED = 16 };

typedef struct kt_clipped_vertex {
    kt_vec4 position;
    float s, t; // the weights of the primitive's second and third vertex
} kt_clipped_vertex;

// Takes the 1, 2 or 3 corners of a point, line or triangle.
// Returns how many vertices are left: 0 for a primitive that is dropped.
uint32_t kt_clip(const kt_draw_plan *draw, kt_convention convention, const kt_vec4 *corners,
                 uint32_t corner_count, kt_clipped_vertex clipped[KT_MAX_CLIPPED]);

// For a draw with a skew.
void kt_skew_clipped(const kt_draw_plan *draw, const kt_vec4 corners[3], kt_clipped_vertex *clipped,
                     uint32_t count);

#endif
