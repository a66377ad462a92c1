// The slopes of values across snapped triangles, one triangle in each lane.
#ifndef KT_LANES_PLANES_H
#define KT_LANES_PLANES_H

#include "basics.h"

// From corner 0 to corners 1 and 2, in sub-pixels.
typedef struct sides {
    kt_int x1, y1, x2, y2;
} sides;

KT_INLINE sides sides_of(const kt_int x[3], const kt_int y[3]) {
    return (sides){x[1] - x[0], y[1] - y[0], x[2] - x[0], y[2] - y[0]};
}

KT_INLINE kt_int halves(kt_int low, kt_int high) {
    return (kt_int)(((kt_uint)low & 0xFFFF) | (kt_uint)high << 16);
}

// Sides of up to 64 pixels are 16-bit numbers, and nearly all sides are that short.
KT_INLINE kt_mask are_short(sides s) {
    const int32_t limit = 1 << 14;
    return ((s.x1 + limit) | (s.y1 + limit) | (s.x2 + limit) | (s.y2 + limit)) >> 15 == 0;
}

KT_INLINE int64_t exact_area(sides s, uint32_t lane) {
    return (int64_t)s.x1[lane] * s.y2[lane] - (int64_t)s.y1[lane] * s.x2[lane];
}

KT_INLINE kt_float with_lane(kt_float values, uint32_t lane, float value) {
    return kt_select(KT_LANE_VALUES(KT_LANE_ITSELF) == (int32_t)lane, value, values);
}

// The exact doubled area, rounded to float, for the given lanes.
KT_INLINE kt_float signed_area(sides s, uint32_t lanes) {
    const kt_mask is_short = are_short(s);
    kt_float area = kt_to_float(kt_dot_halves(halves(s.x1, s.y1) & is_short, halves(s.y2, -s.x2)));
    for (EACH_BIT(lane, lanes & ~kt_mask_bits(is_short))) {
        area = with_lane(area, lane, (float)exact_area(s, lane));
    }
    return area;
}

// Per sub-pixel, of the weights of corners 1 and 2.
typedef struct weight_slopes {
    kt_float2 first, second;
} weight_slopes;

KT_INLINE weight_slopes weight_slopes_of(sides s, kt_float area) {
    const kt_float r = 1.0f / area;
    return (weight_slopes){{kt_to_float(s.y2) * r, -kt_to_float(s.x2) * r},
                           {-kt_to_float(s.y1) * r, kt_to_float(s.x1) * r}};
}

// Of a value that is linear on the screen.
KT_INLINE kt_float2 slope_of(weight_slopes weights, const kt_float at_corners[3]) {
    const kt_float first = at_corners[1] - at_corners[0], second = at_corners[2] - at_corners[0];
    return (kt_float2){weights.first.x * first + weights.second.x * second,
                       weights.first.y * first + weights.second.y * second};
}

// In a long sliver the two terms nearly cancel, and float32 would leave acne in shadow maps.
KT_INLINE kt_float2 depth_slope(sides s, kt_float area, const kt_float z[3], uint32_t lanes) {
    kt_float2 slope = slope_of(weight_slopes_of(s, area), z);
    for (EACH_BIT(lane, lanes & ~kt_mask_bits(are_short(s)))) {
        const double first = (double)z[1][lane] - (double)z[0][lane];
        const double second = (double)z[2][lane] - (double)z[0][lane];
        const double r = 1 / (double)exact_area(s, lane);
        slope.x = with_lane(slope.x, lane, (float)((s.y2[lane] * first - s.y1[lane] * second) * r));
        slope.y = with_lane(slope.y, lane, (float)((s.x1[lane] * second - s.x2[lane] * first) * r));
    }
    return slope;
}

#endif
