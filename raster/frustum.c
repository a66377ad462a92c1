#include "frustum.h"

#include <math.h>

// The side where sign * (coordinate - limit * w) >= 0.
typedef struct side {
    int axis;
    double sign, limit;
} side;

static double farthest(float low, float high) {
    return (double)(-low > high ? -low : high);
}

static void set_plane(kt_frustum *frustum, int index, const kt_draw_plan *draw, side bound) {
    const kt_box box = draw->draw->mesh->bounds;
    const double reach[4] = {farthest(box.min.x, box.max.x), farthest(box.min.y, box.max.y),
                             farthest(box.min.z, box.max.z), 1};
    double magnitude = 0;
    for (int column = 0; column < 4; column++) {
        const float *entries = draw->transform->m[column];
        const double w = draw->draw->window_space ? column == 3 : (double)entries[3];
        const double coordinate = (double)entries[bound.axis];
        frustum->planes[column][index] = bound.sign * (coordinate - bound.limit * w);
        magnitude += (fabs(coordinate) + fabs(bound.limit * w)) * reach[column];
    }
    // More than the float32 transform of any vertex can be off by.
    frustum->margins[index] = magnitude * 0x1p-20 + 0x1p-120;
    frustum->is_safe &= magnitude < 0x1p100;
    if (bound.axis < 2) {
        frustum->is_safe &=
            fabs(bound.limit) <= (double)(bound.axis ? draw->guard.y : draw->guard.x);
    }
}

// The clip coordinate, over w, of a window position along one axis.
static double unprojected(const kt_draw_plan *draw, int32_t pixel, float origin, float half_size) {
    return draw->draw->window_space ? pixel : (pixel - (double)origin) / (double)half_size - 1;
}

kt_frustum kt_frustum_of(const kt_draw_plan *draw, kt_convention convention) {
    const bool window_space = draw->draw->window_space;
    const double y_sign =
        window_space || convention == KT_OPENGL || convention == KT_VULKAN ? 1 : -1;
    // A pixel of margin covers snapping and the conventions' half-pixel shift.
    const kt_extent at = draw->extent;
    const kt_vec2 origin = draw->origin, half = draw->half_size;
    const side sides[6] = {
        {0, 1, unprojected(draw, at.left - 1, origin.x, half.x)},
        {0, -1, unprojected(draw, at.right + 2, origin.x, half.x)},
        {1, y_sign, y_sign * unprojected(draw, at.top - 1, origin.y, half.y)},
        {1, -y_sign, y_sign * unprojected(draw, at.bottom + 2, origin.y, half.y)},
        {2, 1, convention == KT_OPENGL && !window_space ? -1 : 0},
        {2, -1, 1},
    };
    kt_frustum frustum;
    frustum.is_safe = draw->is_solid && !window_space && draw->draw->mesh->is_finite;
    for (int index = 0; index < 6; index++) {
        set_plane(&frustum, index, draw, sides[index]);
    }
    return frustum;
}

kt_placement kt_frustum_places(const kt_frustum *frustum, const kt_box *box) {
    const double low[3] = {(double)box->min.x, (double)box->min.y, (double)box->min.z};
    const double high[3] = {(double)box->max.x, (double)box->max.y, (double)box->max.z};
    double deepest[6], shallowest[6];
    for (int index = 0; index < 6; index++) {
        deepest[index] = frustum->planes[3][index] + frustum->margins[index];
        shallowest[index] = frustum->planes[3][index] - frustum->margins[index];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const double first = frustum->planes[axis][index] * low[axis];
            const double second = frustum->planes[axis][index] * high[axis];
            deepest[index] += first > second ? first : second;
            shallowest[index] += first < second ? first : second;
        }
    }
    bool is_outside = false, is_within = frustum->is_safe;
#pragma GCC unroll 6
    for (int index = 0; index < 6; index++) {
        is_outside |= deepest[index] < 0;
        is_within &= shallowest[index] > 0;
    }
    return is_outside ? KT_OUTSIDE : is_within ? KT_WITHIN : KT_ASTRIDE;
}
