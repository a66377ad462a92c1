// Finds the parts of a mesh that cannot touch a draw's pixels, however their vertices round.
#ifndef KT_RASTER_FRUSTUM_H
#define KT_RASTER_FRUSTUM_H

#include "plan.h"

// Six planes in the mesh's space, each a column of x, y, z and a constant. Inside is positive.
typedef struct kt_frustum {
    double planes[4][6];
    double margins[6]; // for rounding
    bool is_safe;      // what lies within it needs no clipping
} kt_frustum;

// KT_WITHIN: no vertex needs clipping.
typedef enum kt_placement { KT_OUTSIDE, KT_ASTRIDE, KT_WITHIN } kt_placement;

kt_frustum kt_frustum_of(const kt_draw_plan *draw, kt_convention convention);
// `box` lies within the mesh's bounds.
kt_placement kt_frustum_places(const kt_frustum *frustum, const kt_box *box);

#endif
