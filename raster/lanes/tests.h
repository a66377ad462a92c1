// The depth and stencil tests, on one sample of a block.
#ifndef KT_LANES_TESTS_H
#define KT_LANES_TESTS_H

#include "tile.h"

typedef struct depth_plane {
    kt_float z, per_x, per_y, low, high;
} depth_plane;

KT_INLINE depth_plane depth_plane_of(const kt_triangle *t) {
    return (depth_plane){kt_splat(t->z), kt_splat(t->z_per_x), kt_splat(t->z_per_y),
                         kt_splat(t->z_low), kt_splat(t->z_high)};
}

// `offset` leads from the triangle's first corner to the samples.
KT_INLINE kt_float depth_at(depth_plane plane, kt_float2 offset) {
    return kt_clamp(plane.z + plane.per_y * offset.y + plane.per_x * offset.x, plane.low,
                    plane.high);
}

KT_INLINE kt_lane_set passing(kt_lane_set among, kt_window window, kt_int incoming, kt_int stored) {
    return kt_set_where_less(among, (kt_int)((kt_uint)incoming - ((kt_uint)stored - window.offset)),
                             kt_splat_int(window.limit));
}

// Without its sign, BEYOND_TARGET is the greatest depth.
KT_INLINE kt_lane_set passing_depth(kt_lane_set among, kt_tests state, kt_int z, kt_int stored) {
    return state.known == KT_LESS      ? kt_set_where_less(among, z, stored)
           : state.known == KT_GREATER ? kt_set_where_less(among, stored & INT32_MAX, z)
                                       : passing(among, state.depth_window, z, stored);
}

KT_INLINE kt_int stencil_result(kt_stencil_op op, kt_int stored, int32_t reference) {
    switch (op) {
    case KT_STENCIL_ZERO: return (kt_int){0};
    case KT_STENCIL_REPLACE: return kt_splat_int(reference);
    case KT_STENCIL_INCREMENT: return stored - (stored < 255);
    case KT_STENCIL_DECREMENT: return stored + (stored > 0);
    case KT_STENCIL_INVERT: return stored ^ 255;
    case KT_STENCIL_INCREMENT_WRAP: return (stored + 1) & 255;
    case KT_STENCIL_DECREMENT_WRAP: return (stored - 1) & 255;
    default: return stored;
    }
}

// Updates the stencil, and returns the lanes that pass its test.
KT_INLINE kt_lane_set test_stencil(const kt_stencil_state *state, const kt_triangle *triangle,
                                   kt_int *stencil, kt_lane_set covered, kt_lane_set depth_passed) {
    const bool back = triangle->flags & KT_TRIANGLE_BACK, differs = back && state->back_differs;
    const kt_stencil_face *face = back ? &state->back : &state->front;
    const int32_t reference = differs ? state->back_reference : state->reference;
    const int32_t compared = ~(differs ? state->back_ignore_bits : state->ignore_bits);
    const int32_t kept = differs ? state->back_protect_bits : state->protect_bits;
    const kt_int stored = *stencil;
    const kt_lane_set passed = passing(covered, kt_windows[face->test],
                                       kt_splat_int(reference & compared), stored & compared);
    const kt_int if_passed =
        kt_set_select(depth_passed, stencil_result(face->pass, stored, reference),
                      stencil_result(face->depth_fail, stored, reference));
    const kt_int result =
        kt_set_select(passed, if_passed, stencil_result(face->fail, stored, reference));
    *stencil = kt_set_select(covered, (stored & kept) | (result & ~kept), stored);
    return passed;
}

// The lanes in which alpha leaves out a sample.
KT_INLINE uint32_t dropped_by_alpha(kt_float alpha, uint32_t sample, uint32_t samples) {
    return kt_mask_bits(kt_sat(alpha) * (float)samples <= (float)sample + 0.5f);
}

// Adds to the samples that have passed for a draw that counts them.
KT_INLINE void count_passed(const tile *self, const kt_draw_plan *draw, uint32_t lanes) {
    ((uint64_t *)self->workspace->passed_samples.data)[draw - self->plan->draws] +=
        (uint32_t)__builtin_popcount(lanes);
}

// Runs both tests at `index` of the tile with all their writes, and returns the lanes that pass.
// A triangle that `owns` claims those lanes for deferred shading.
KT_INLINE uint32_t test_and_write(tile *self, kt_tests state, const kt_triangle *triangle,
                                  size_t index, kt_float z, kt_lane_set covered, bool owns,
                                  int32_t owner_id) {
    const kt_int stored = (kt_int)self->depth[index];
    kt_lane_set passed = passing_depth(covered, state, (kt_int)z, stored);
    if (state.stencil) {
        passed &= test_stencil(state.stencil, triangle, &self->stencil[index], covered, passed);
    }
    const kt_lane_set written = passed & kt_set_of_bits(-(uint32_t)state.writes_depth);
    self->depth[index] = (kt_float)kt_set_select(written, (kt_int)z, stored);
    if (owns) {
        self->owners[index] = kt_set_select(passed, kt_splat_int(owner_id), self->owners[index]);
    }
    return kt_set_bits(passed);
}

#endif
