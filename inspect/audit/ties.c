#include "ties.h"

#include "../trace/values.h"

#include <math.h>

// Solves z = a x + b y + c w over the corners, which holds across clipping too.
kt_depth_owner kt_depth_owner_of(const kt_pass *pass, kt_rect area, const kt_fragment *fragment) {
    const kt_draw *draw = &pass->draws[fragment->draw];
    kt_depth_owner owner = {draw, fragment->primitive, {0, 0}};
    if (fragment->vertex_count < 3) {
        return owner;
    }
    double x[3], y[3], z[3], w[3], volume = 0, a = 0, b = 0;
    for (int corner = 0; corner < 3; corner++) {
        const kt_vec4 clip = fragment->vertices[corner].clip;
        x[corner] = (double)clip.x, y[corner] = (double)clip.y, z[corner] = (double)clip.z;
        w[corner] = draw->window_space ? 1 : (double)clip.w;
    }
    for (int corner = 0; corner < 3; corner++) {
        const int p = (corner + 1) % 3, q = (corner + 2) % 3;
        volume += x[corner] * (y[p] * w[q] - y[q] * w[p]);
        a += z[corner] * (y[p] * w[q] - y[q] * w[p]);
        b += z[corner] * (w[p] * x[q] - w[q] * x[p]);
    }
    const kt_vec2 pixels = kt_pixels_per_unit(draw, area);
    volume *= pass->convention == KT_OPENGL && !draw->window_space ? 2 : 1;
    if (volume != 0) {
        owner.slope = (kt_vec2){(float)(a / volume) / pixels.x, (float)(b / volume) / pixels.y};
    }
    return owner;
}

// Every API draws the same primitive, placed the same way, at the same depth.
static bool is_redrawn(const kt_depth_owner *a, const kt_depth_owner *b) {
    bool same = a->draw->mesh == b->draw->mesh && a->draw->streams == b->draw->streams &&
                a->primitive == b->primitive;
    for (int index = 0; same && index < 16; index++) {
        same = a->draw->transform.m[index / 4][index % 4] ==
               b->draw->transform.m[index / 4][index % 4];
    }
    return same;
}

bool kt_depths_tie(const kt_depth_owner *a, const kt_depth_owner *b,
                   const kt_traced_sample *sample) {
    const float steepness = fabsf(a->slope.x) + fabsf(a->slope.y);
    const float gap = fabsf(sample->depth - sample->stored_depth);
    const float rounding = fabsf(sample->depth) * 0x1p-22f;
    const float tilt = fabsf(a->slope.x - b->slope.x) + fabsf(a->slope.y - b->slope.y);
    const bool exact_layers =
        gap == 0 && a->draw->window_space && b->draw->window_space && steepness == 0;
    return gap <= rounding + steepness / 256 && tilt <= rounding + steepness / 16 &&
           !exact_layers && !is_redrawn(a, b);
}
