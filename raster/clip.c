#include "clip.h"

#include <math.h>
#include <string.h>

enum { X, Y, Z, W, S, T, COMPONENTS };

typedef struct vertex {
    double at[COMPONENTS];
} vertex;

typedef struct polygon {
    uint32_t count;
    vertex vertices[2 * KT_MAX_CLIPPED];
} polygon;

// Inside is where reach * w + sign * coordinate >= 0.
typedef struct plane {
    int axis;
    double sign, reach;
} plane;

static double distance_to(plane boundary, const vertex *v) {
    return boundary.reach * v->at[W] + boundary.sign * v->at[boundary.axis];
}

static vertex crossing(plane boundary, const vertex *inside, const vertex *outside) {
    const double from = distance_to(boundary, inside);
    const double fraction = from / (from - distance_to(boundary, outside));
    vertex cut;
    for (int component = 0; component < COMPONENTS; component++) {
        cut.at[component] =
            inside->at[component] + (outside->at[component] - inside->at[component]) * fraction;
    }
    cut.at[boundary.axis] = -boundary.sign * boundary.reach * cut.at[W];
    return cut;
}

// An open polygon is a line or a point: it has no edge back to its start.
static void cut_polygon(plane boundary, bool closed, const polygon *whole, polygon *rest) {
    rest->count = 0;
    for (uint32_t index = 0; index < whole->count; index++) {
        const bool last = index + 1 == whole->count;
        const vertex *from = &whole->vertices[index], *to = &whole->vertices[last ? 0 : index + 1];
        const bool inside = distance_to(boundary, from) >= 0;
        if (inside) {
            rest->vertices[rest->count++] = *from;
        }
        if ((closed || !last) && inside != (distance_to(boundary, to) >= 0)) {
            rest->vertices[rest->count++] =
                inside ? crossing(boundary, from, to) : crossing(boundary, to, from);
        }
    }
    if (rest->count > KT_MAX_CLIPPED) {
        rest->count = 0;
    }
}

static bool enter(const kt_draw_plan *draw, kt_vec4 corner, uint32_t index, vertex *entered) {
    const double w = (double)corner.w, scale = draw->draw->window_space ? w : 1;
    *entered = (vertex){{(double)corner.x * scale, (double)corner.y * scale,
                         (double)corner.z * scale, w, index == 1, index == 2}};
    return isfinite(corner.x) && isfinite(corner.y) && isfinite(corner.z) && isfinite(corner.w) &&
           scale > 0;
}

static float limited(double value, float limit) {
    const float rounded = (float)value, raised = rounded > -limit ? rounded : -limit;
    return raised < limit ? raised : limit;
}

static bool leave(const kt_draw_plan *draw, const vertex *v, kt_clipped_vertex *left) {
    const bool window_space = draw->draw->window_space;
    const float w = (float)v->at[W], reach = window_space ? 1 : w;
    if (!(w > 0)) {
        return false;
    }
    const double divisor = window_space ? v->at[W] : 1;
    *left = (kt_clipped_vertex){{limited(v->at[X] / divisor, draw->guard.x * reach),
                                 limited(v->at[Y] / divisor, draw->guard.y * reach),
                                 (float)(v->at[Z] / divisor), w},
                                (float)v->at[S],
                                (float)v->at[T]};
    return true;
}

uint32_t kt_clip(const kt_draw_plan *draw, kt_convention convention, const kt_vec4 *corners,
                 uint32_t corner_count, kt_clipped_vertex clipped[KT_MAX_CLIPPED]) {
    polygon polygons[2];
    polygons[0].count = corner_count;
    for (uint32_t index = 0; index < corner_count; index++) {
        if (!enter(draw, corners[index], index, &polygons[0].vertices[index])) {
            return 0;
        }
    }
    const double gx = (double)draw->guard.x, gy = (double)draw->guard.y;
    const double near_reach = convention == KT_OPENGL && !draw->draw->window_space;
    const plane planes[6] = {{Z, 1, near_reach}, {Z, -1, 1}, {X, 1, gx},
                             {X, -1, gx},        {Y, 1, gy}, {Y, -1, gy}};
    for (int index = draw->extras->clamps_depth ? 2 : 0; index < 6; index++) {
        cut_polygon(planes[index], corner_count == 3, &polygons[index % 2],
                    &polygons[(index + 1) % 2]);
    }
    for (uint32_t index = 0; index < polygons[0].count; index++) {
        if (!leave(draw, &polygons[0].vertices[index], &clipped[index])) {
            return 0;
        }
    }
    return polygons[0].count;
}
