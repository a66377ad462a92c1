// From clip space to kt_triangles, a vector of triangles at a time.
#ifndef KT_LANES_SETUP_H
#define KT_LANES_SETUP_H

#include "planes.h"
#include "vertices.h"

typedef struct triangles {
    kt_int x[3], y[3];
    kt_float z[3];
    kt_float area; // doubled
    kt_float2 z_slope;
    kt_float z_low, z_high;
    kt_int left, top, right, bottom;
    kt_int flags;
} triangles;

// The lanes whose position needs no clipping. It is false for NaN and infinities.
KT_INLINE kt_mask is_inside(const kt_draw_plan *draw, kt_convention convention, kt_float4 p) {
    const bool window_space = draw->draw->window_space;
    const kt_float w = window_space ? kt_splat(1.0f) : p.w;
    const kt_float z_near = convention == KT_OPENGL && !window_space ? -w : (kt_float){0};
    return (p.w > 0.0f) & (p.w <= FLT_MAX) & (p.z >= z_near) & (p.z <= w) &
           (kt_abs(p.x) - draw->guard.x * w <= 0.0f) & (kt_abs(p.y) - draw->guard.y * w <= 0.0f);
}

KT_INLINE kt_int snap(kt_float position, kt_convention convention) {
    // The clamp only matters to lanes that go on to be clipped.
    const kt_int snapped = kt_round_in_range(kt_clamp(position, -65536.0f, 65536.0f) * 256.0f);
    return snapped + (convention == KT_D3D9 ? KT_SUBPIXELS / 2 : 0);
}

// The noise goes by position, so triangles that share a vertex still do.
KT_INLINE kt_float2 vertex_error(const kt_skew *skew, kt_int x, kt_int y) {
    return (kt_float2){skew->shift.x + skew->scatter * kt_skew_noise(skew, x, y),
                       skew->shift.y + skew->scatter * kt_skew_noise(skew, x, ~y)};
}

KT_INLINE void skew_vertex(const kt_skew *skew, kt_convention convention, kt_float4 *p) {
    const kt_float2 error = vertex_error(skew, snap(p->x, convention), snap(p->y, convention));
    // The error counts before a coarse grid, to break its ties, and after it, for those of edges.
    const float step = skew->grids.pixel_step;
    if (step != 0) {
        p->x = kt_floor((p->x + error.x) / step + 0.5f) * step;
        p->y = kt_floor((p->y + error.y) / step + 0.5f) * step;
    }
    p->x += error.x;
    p->y += error.y;
}

// Lanes 0 and 1 hold the triangles (A, B, C) and (A, C, D). A and D are at the line's start.
KT_INLINE void skew_line(const kt_skew *skew, triangles *t) {
    const kt_float dx = kt_splat((float)(t->x[1][0] - t->x[0][0]));
    const kt_float dy = kt_splat((float)(t->y[1][0] - t->y[0][0]));
    const kt_float length = kt_max(kt_max(kt_abs(dx), kt_abs(dy)), 1.0f);
    const kt_float growth = kt_clamp(skew->line_ends * 256.0f, length * -0.5f, 256.0f) / length;
    const kt_int x = kt_round_in_range(dx * growth), y = kt_round_in_range(dy * growth);
    const kt_int shift = kt_round_in_range(kt_clamp(skew->line_shift, -1.0f, 1.0f) * 256.0f);
    const kt_mask steep = kt_abs(dx) < kt_abs(dy);
    for (int corner = 0; corner < 3; corner++) {
        const kt_int sign = {corner == 0 ? -1 : 1, corner == 1 ? 1 : -1};
        t->x[corner] += x * sign + (shift & steep);
        t->y[corner] += y * sign + (shift & ~steep);
    }
}

// A depth that is clamped stays beyond the range until it has been interpolated.
KT_INLINE kt_float moved_depth(const kt_draw_extras *extras, kt_float z) {
    const float reach = 0x1p60f;
    z = extras->clamps_depth ? kt_clamp(z, -reach, reach) : kt_sat(z);
    z = extras->maps_depth ? extras->near_depth + z * (extras->far_depth - extras->near_depth) : z;
    return extras->clamps_depth ? z : kt_sat(z);
}

KT_INLINE void project_place(const kt_draw_plan *draw, kt_convention convention, kt_float4 p,
                             triangles *out, int corner) {
    if (!draw->draw->window_space) {
        const kt_float y = p.y / p.w;
        const bool rows_rise = convention == KT_OPENGL || convention == KT_VULKAN;
        p.x = (p.x / p.w + 1.0f) * draw->half_size.x + draw->origin.x;
        p.y = (1.0f + (rows_rise ? y : -y)) * draw->half_size.y + draw->origin.y;
    }
    if (kt_is_skewed(draw->draw)) {
        skew_vertex(draw->draw->skew, convention, &p);
    }
    out->x[corner] = snap(p.x, convention);
    out->y[corner] = snap(p.y, convention);
}

KT_INLINE kt_float projected_depth(const kt_draw_plan *draw, kt_convention convention,
                                   kt_float4 p) {
    if (!draw->draw->window_space) {
        p.z = convention == KT_OPENGL ? p.z / p.w * 0.5f + 0.5f : p.z / p.w;
    }
    return __builtin_expect(draw->moves_depth, false) ? moved_depth(draw->extras, p.z)
                                                      : kt_sat(p.z);
}

KT_INLINE void project(const kt_draw_plan *draw, kt_convention convention, kt_float4 p,
                       triangles *out, int corner) {
    project_place(draw, convention, p, out, corner);
    out->z[corner] = projected_depth(draw, convention, p);
}

// The pixels along one axis that have a sample between the corners, within `low` to `high`.
KT_INLINE void pixel_range(const kt_int at[3], int32_t inset, int32_t low, int32_t high,
                           kt_int *first, kt_int *last) {
    const kt_int least = kt_min_int(kt_min_int(at[0], at[1]), at[2]);
    const kt_int most = kt_max_int(kt_max_int(at[0], at[1]), at[2]);
    *first = kt_max_int((least + (inset - 1)) >> 8, kt_splat_int(low));
    *last = kt_min_int((most - (inset + 1)) >> 8, kt_splat_int(high));
}

KT_INLINE void swap_where(kt_mask mask, kt_int *a, kt_int *b) {
    const kt_int difference = (*a ^ *b) & mask;
    *a ^= difference;
    *b ^= difference;
}

KT_INLINE void set_up_depth(const kt_draw *draw, uint32_t lanes, triangles *t) {
    const kt_depth_state *state = &draw->depth;
    t->z_slope = depth_slope(sides_of(t->x, t->y), t->area, t->z, lanes);
    const kt_float steepest = kt_max(kt_abs(t->z_slope.x), kt_abs(t->z_slope.y)) * 256.0f;
    kt_float bias = state->bias + state->slope_bias * steepest;
    if (state->bias_limit != 0) {
        bias = kt_clamp(bias, -state->bias_limit, state->bias_limit);
    }
    if (kt_is_skewed(draw)) {
        // The same corners get the same depth again, and a level triangle's depth is exact.
        const kt_float noise =
            kt_skew_noise(draw->skew, t->x[0] + t->x[1] + t->x[2], t->y[0] + t->y[1] + t->y[2]);
        bias += kt_select(steepest > 0.0f, draw->skew->depth * noise, 0.0f);
    }
    t->z_low = kt_sat(kt_min(kt_min(t->z[0], t->z[1]), t->z[2]) + bias);
    t->z_high = kt_sat(kt_max(kt_max(t->z[0], t->z[1]), t->z[2]) + bias);
    t->z[0] += bias;
}

KT_INLINE kt_float within_range(const kt_draw_extras *extras, kt_float z) {
    const kt_float near = kt_splat(extras->near_depth), far = kt_splat(extras->far_depth);
    return extras->maps_depth ? kt_min(kt_max(z, kt_min(near, far)), kt_max(near, far)) : z;
}

// The next three functions set projected triangles up, in this order. The first two return those of
// `lanes` that may still cover a sample, and need no depths.
KT_INLINE uint32_t find_bounds(const kt_pass_plan *plan, const kt_draw_plan *draw, uint32_t lanes,
                               triangles *t) {
    const kt_extent extent = draw->extent;
    pixel_range(t->x, plan->sample_inset, extent.left, extent.right, &t->left, &t->right);
    pixel_range(t->y, plan->sample_inset, extent.top, extent.bottom, &t->top, &t->bottom);
    return lanes & ~kt_mask_bits((t->right - t->left) | (t->bottom - t->top));
}

// Also swaps the corners of those that turn the other way.
KT_INLINE uint32_t find_faces(const kt_pass_plan *plan, const kt_draw_plan *draw, uint32_t lanes,
                              triangles *t) {
    const kt_draw *state = draw->draw;
    const kt_float area = signed_area(sides_of(t->x, t->y), lanes);
    const kt_mask negative = area < 0.0f;
    kt_mask back = {0};
    lanes &= kt_mask_bits(area != 0.0f);
    if (draw->corner_count == 3) {
        back = (plan->pass->convention == KT_OPENGL) != state->clockwise ? negative : ~negative;
        if (state->cull != KT_CULL_NONE) {
            lanes &= kt_mask_bits(state->cull == KT_CULL_BACK ? ~back : back);
        }
    }
    swap_where(negative, &t->x[1], &t->x[2]);
    swap_where(negative, &t->y[1], &t->y[2]);
    t->area = kt_abs(area);
    t->flags = (back & KT_TRIANGLE_BACK) | (negative & KT_TRIANGLE_SWAPPED);
    return lanes;
}

KT_INLINE void find_depths(const kt_pass_plan *plan, const kt_draw_plan *draw, uint32_t lanes,
                           triangles *t) {
    const kt_draw *state = draw->draw;
    kt_int z1 = (kt_int)t->z[1], z2 = (kt_int)t->z[2];
    swap_where((t->flags & KT_TRIANGLE_SWAPPED) != 0, &z1, &z2);
    t->z[1] = (kt_float)z1;
    t->z[2] = (kt_float)z2;
    set_up_depth(state, lanes, t);
    if (__builtin_expect(draw->moves_depth, false) && draw->extras->clamps_depth) {
        t->z_low = within_range(draw->extras, t->z_low);
        t->z_high = within_range(draw->extras, t->z_high);
    }
    if (kt_is_skewed(state) && state->skew->mirrored_depths) {
        t->z[0] += t->z_slope.x * (float)(KT_SUBPIXELS - 2 * plan->sample_positions[0].x);
        t->z_low = kt_splat(0.0f); // the mirror image may lie outside the triangle
        t->z_high = kt_splat(1.0f);
    }
}

KT_INLINE uint32_t set_up(const kt_pass_plan *plan, const kt_draw_plan *draw, uint32_t lanes,
                          triangles *t) {
    if (kt_is_skewed(draw->draw) && lanes && draw->corner_count == 2) {
        skew_line(draw->draw->skew, t);
    }
    lanes = find_faces(plan, draw, find_bounds(plan, draw, lanes, t), t);
    find_depths(plan, draw, lanes, t);
    return lanes;
}

// Set-up triangles, turned so that each lane's record is four runs of words.
typedef struct triangle_records {
    kt_four_words quarters[4];
} triangle_records;

KT_INLINE kt_four_words with_pixel(const kt_int corners[3], kt_int x, kt_int y) {
    return kt_transposed(
        (kt_four_words){{(kt_uint)corners[0], (kt_uint)corners[1], (kt_uint)corners[2],
                         kt_pack_halves((kt_uint)x, (kt_uint)y)}});
}

KT_INLINE triangle_records records_of(const triangles *t, uint32_t draw, kt_int primitives) {
    return (triangle_records){
        {with_pixel(t->x, t->left, t->top), with_pixel(t->y, t->right, t->bottom),
         kt_transposed((kt_four_words){
             {(kt_uint)t->z[0], (kt_uint)t->z_slope.x, (kt_uint)t->z_slope.y, (kt_uint)t->z_low}}),
         kt_transposed((kt_four_words){
             {(kt_uint)t->z_high, (kt_uint)t->flags, (kt_uint){0} + draw, (kt_uint)primitives}})}};
}

KT_INLINE void store_triangle(const triangle_records *records, uint32_t lane, kt_triangle *out) {
#pragma GCC unroll 4
    for (size_t quarter = 0; quarter < 4; quarter++) {
        kt_store_fields(&records->quarters[quarter], lane, (char *)out + quarter * sizeof *out / 4);
    }
}

#endif
