// Tells whether two surfaces are too close in depth for GPUs to agree on their order.
#ifndef KT_DEBUG_TIES_H
#define KT_DEBUG_TIES_H

#include <karat/raster.h>

// What last wrote a pixel's depth.
typedef struct kt_depth_owner {
    const kt_draw *draw; // NULL: nothing has
    uint32_t primitive;
    kt_vec2 slope; // per pixel
} kt_depth_owner;

kt_depth_owner kt_depth_owner_of(const kt_pass *pass, kt_rect area, const kt_fragment *fragment);
// Whether the two lie in one plane, as far as a GPU's snapping and rounding can tell.
bool kt_depths_tie(const kt_depth_owner *a, const kt_depth_owner *b,
                   const kt_traced_sample *sample);

#endif
