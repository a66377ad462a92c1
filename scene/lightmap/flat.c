// Triangles in the plane of a UV set.
#include "geometry.h"

#include <math.h>

kt_bounds kt_flat_bounds(const kt_flat_triangle *flat) {
    const kt_vec2 a = flat->corners[0], b = flat->corners[1], c = flat->corners[2];
    return (kt_bounds){
        {kt_smaller(kt_smaller(a.x, b.x), c.x), kt_smaller(kt_smaller(a.y, b.y), c.y), 0},
        {kt_larger(kt_larger(a.x, b.x), c.x), kt_larger(kt_larger(a.y, b.y), c.y), 0}};
}

// `weight` is that of the corner opposite the edge.
static bool is_inside_edge(double weight, kt_vec2 from, kt_vec2 to, double area) {
    const kt_vec2 start = area > 0 ? from : to, end = area > 0 ? to : from;
    return weight > 0 ||
           (weight == 0 && (end.y < start.y || (end.y == start.y && end.x > start.x)));
}

static float nearest_on_outline(const kt_flat_triangle *flat, kt_vec2 point, kt_weights *weights) {
    float least = INFINITY;
    for (int edge = 0; edge < 3; edge++) {
        const kt_vec2 from = flat->corners[edge], to = flat->corners[(edge + 1) % 3];
        const kt_vec2 along = {to.x - from.x, to.y - from.y},
                      p = {point.x - from.x, point.y - from.y};
        const float share =
            (p.x * along.x + p.y * along.y) / (along.x * along.x + along.y * along.y);
        const float t = kt_smaller(kt_larger(share, 0), 1);
        const float x = p.x - t * along.x, y = p.y - t * along.y, squared = x * x + y * y;
        if (squared < least) {
            least = squared;
            *weights = edge == 0   ? (kt_weights){t, 0}
                       : edge == 1 ? (kt_weights){1 - t, t}
                                   : (kt_weights){0, 1 - t};
        }
    }
    return least;
}

float kt_flat_nearest(const kt_flat_triangle *flat, kt_vec2 point, kt_weights *weights) {
    const kt_vec2 a = flat->corners[0], b = flat->corners[1], c = flat->corners[2];
    const double area = kt_flat_cross(a, b, c), inverse = 1 / area;
    const double at_a = kt_flat_cross(b, c, point) * inverse;
    const double at_b = kt_flat_cross(a, point, c) * inverse,
                 at_c = kt_flat_cross(a, b, point) * inverse;
    *weights = (kt_weights){(float)at_b, (float)at_c};
    if (is_inside_edge(at_a, b, c, area) && is_inside_edge(at_b, c, a, area) &&
        is_inside_edge(at_c, a, b, area)) {
        return -1;
    }
    return nearest_on_outline(flat, point, weights);
}

void kt_flat_span(const kt_flat_triangle *flat, int32_t y, int32_t *first, int32_t *end) {
    const float top = (float)y, bottom = top + 1;
    float left = INFINITY, right = -INFINITY;
    for (int edge = 0; edge < 3; edge++) {
        const kt_vec2 p = flat->corners[edge], q = flat->corners[(edge + 1) % 3];
        const kt_vec2 upper = p.y < q.y ? p : q, lower = p.y < q.y ? q : p;
        if (upper.y > bottom || lower.y < top) {
            continue;
        }
        const float slope = (lower.x - upper.x) / (lower.y - upper.y);
        const float enters = upper.y < top ? upper.x + (top - upper.y) * slope : upper.x;
        const float leaves = lower.y > bottom ? upper.x + (bottom - upper.y) * slope : lower.x;
        left = kt_smaller(kt_smaller(enters, leaves), left);
        right = kt_larger(kt_larger(enters, leaves), right);
    }
    *first = left <= right ? (int32_t)floorf(left) : 0;
    *end = left <= right ? (int32_t)floorf(right) + 1 : 0;
}
