// The edge functions of one triangle, exactly.
#ifndef KT_LANES_EDGES_H
#define KT_LANES_EDGES_H

#include "basics.h"

// Edge `index` runs from that corner to the next. Its function changes by `x` and `y` for each
// sub-pixel, and includes the fill rule: a sample is inside where it is not negative.
typedef struct edge {
    int32_t x, y;
    int64_t value;
} edge;

KT_INLINE edge edge_at(const kt_triangle *triangle, int index, int32_t x, int32_t y) {
    const int next = (index + 1) % 3;
    const int32_t per_x = triangle->y[index] - triangle->y[next];
    const int32_t per_y = triangle->x[next] - triangle->x[index];
    const bool top_or_left = 2 * per_x + (per_y > 0) > 0;
    return (edge){per_x, per_y,
                  (int64_t)per_x * (x - triangle->x[index]) +
                      (int64_t)per_y * (y - triangle->y[index]) - !top_or_left};
}

#endif
