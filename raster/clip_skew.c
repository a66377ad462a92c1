// The errors of a draw's kt_skew that are made on a clipped primitive's vertices.
#include "clip.h"

#include <math.h>

// Moves the varyings of a line's ends along it.
static void slide_line(const kt_draw_plan *draw, kt_clipped_vertex ends[2]) {
    const kt_vec4 a = ends[0].position, b = ends[1].position;
    const bool in_pixels = draw->draw->window_space;
    const float dx = fabsf(in_pixels ? b.x - a.x : (b.x / b.w - a.x / a.w) * draw->half_size.x);
    const float dy = fabsf(in_pixels ? b.y - a.y : (b.y / b.w - a.y / a.w) * draw->half_size.y);
    const float pixels = dx > dy ? dx : dy;
    const float change =
        (ends[1].s - ends[0].s) * draw->draw->skew->line_slide / (pixels > 1 ? pixels : 1);
    ends[0].s += change;
    ends[1].s += change;
}

// `steps` is the number of the grid's steps from the viewport's middle to its edge.
static double on_grid(float coordinate, float w, double steps) {
    const double shifted = (double)coordinate / (double)w * steps + 0.5;
    if (!(fabs(shifted) < 0x1p30)) {
        return (double)coordinate;
    }
    const double whole = (double)(int32_t)shifted;
    return (whole - (whole > shifted)) / steps * (double)w;
}

// Takes the varyings and depths from the planes through the rounded corners of the whole triangle.
// Behind the eye, a corner's rounding can move them by many steps.
static void interpolate_unclipped(const kt_draw_plan *draw, const kt_vec4 corners[3],
                                  kt_clipped_vertex *vertex) {
    const double step = (double)draw->draw->skew->grids.pixel_step;
    const double across = (double)draw->half_size.x / step, down = (double)draw->half_size.y / step;
    const kt_vec4 at = vertex->position;
    const double x = on_grid(at.x, at.w, across) / (double)at.w;
    const double y = on_grid(at.y, at.w, down) / (double)at.w;
    double dx[3], dy[3], weights[3], total = 0, z = 0, w = 0;
    for (int index = 0; index < 3; index++) {
        const kt_vec4 corner = corners[index];
        dx[index] = on_grid(corner.x, corner.w, across) - x * (double)corner.w;
        dy[index] = on_grid(corner.y, corner.w, down) - y * (double)corner.w;
    }
    for (int index = 0; index < 3; index++) {
        const int next = (index + 1) % 3, last = (index + 2) % 3;
        weights[index] = dx[next] * dy[last] - dy[next] * dx[last];
        total += weights[index];
        z += weights[index] * (double)corners[index].z;
        w += weights[index] * (double)corners[index].w;
    }
    // A triangle that is seen edge on has no such planes.
    const double growth = w / total / (double)at.w;
    if (growth > 0.5 && growth < 2) {
        *vertex =
            (kt_clipped_vertex){{(float)((double)at.x * growth), (float)((double)at.y * growth),
                                 (float)(z / total), (float)(w / total)},
                                (float)(weights[1] / total),
                                (float)(weights[2] / total)};
    }
}

void kt_skew_clipped(const kt_draw_plan *draw, const kt_vec4 corners[3], kt_clipped_vertex *clipped,
                     uint32_t count) {
    const kt_topology topology = kt_draw_topology(draw->draw);
    const kt_skew *skew = draw->draw->skew;
    if (topology == KT_LINES && count == 2) {
        slide_line(draw, clipped);
    }
    if (topology != KT_TRIANGLES || draw->draw->window_space) {
        return;
    }
    const bool reaches_eye = corners[0].w == 0 || corners[1].w == 0 || corners[2].w == 0;
    for (kt_clipped_vertex *vertex = clipped; vertex < clipped + count; vertex++) {
        if (skew->grids.clips_to_viewport && skew->grids.pixel_step != 0) {
            interpolate_unclipped(draw, corners, vertex);
        }
        if (reaches_eye && skew->depth_at_eye != 0) {
            vertex->position.z = skew->depth_at_eye * vertex->position.w;
        }
    }
}
