// Drops triangles that lie behind all that a tile already shows where they reach. It keeps the
// farthest depth of each of 4x4 regions, measured now and then: an old bound is still a bound.
#include "tests.h"

enum { REGION_SIZE = KT_TILE_SIZE / 4, BLOCKS_BETWEEN_MEASURES = 2 * TILE_BLOCKS };

// The bits of a depth, turned so that farther is larger.
KT_INLINE kt_int farness(kt_float depth, kt_depth_order order) {
    return (kt_int)depth ^ -(order == KT_NEARER_IS_GREATER);
}

KT_INLINE int32_t farthest_lane(kt_int values) {
    int32_t farthest = INT32_MIN;
    for (int lane = 0; lane < KT_LANES; lane++) {
        farthest = values[lane] > farthest ? values[lane] : farthest;
    }
    return farthest;
}

KT_INLINE kt_float farther(kt_float a, kt_float b, kt_depth_order order) {
    return order == KT_NEARER_IS_LESS ? kt_max(a, b) : kt_min(a, b);
}

KT_INLINE void measure(tile *self, kt_depth_order order) {
    const size_t pitch = (size_t)TILE_COLUMNS * self->samples, width = pitch / 4;
    const size_t height = TILE_ROWS / 4;
    for (size_t region = 0; region < 16; region++) {
        const kt_float *row = &self->depth[region / 4 * height * pitch + region % 4 * width];
        kt_float farthest = row[0];
        for (size_t y = 0; y < height; y++, row += pitch) {
            for (const kt_float *four = row; four < row + width; four += 4) {
                const kt_float own = farther(farther(four[0], four[1], order),
                                             farther(four[2], four[3], order), order);
                farthest = farther(farthest, own, order);
            }
        }
        self->occlusion.farthest[region] = farthest_lane(farness(farthest, order));
    }
    self->occlusion.order = order;
    self->occlusion.blocks_drawn = 0;
}

KT_INLINE kt_lane_set reaching(reach own, int32_t region) {
    const kt_lane_set begun =
        kt_set_where_less(EVERY_LANE, own.first, kt_splat_int((region + 1) * REGION_SIZE));
    return kt_set_where_less(begun, kt_splat_int(region * REGION_SIZE - 1), own.last);
}

// Rounding keeps the order of depths along an axis, so the nearest lies at one end. Returns the way
// there from the triangle's first corner.
KT_INLINE kt_float nearest_end(reach own, int32_t start, kt_uint corner, kt_uint slope,
                               kt_depth_order order) {
    const kt_mask recedes = farness((kt_float)slope, order) >= 0;
    const kt_int pixel = start + kt_select_int(recedes, own.first, own.last + 1);
    return kt_to_float(pixel * KT_SUBPIXELS - (kt_int)corner);
}

KT_INLINE uint32_t visible_lanes(const tile *self, const kt_lane_records *triangles) {
    const kt_depth_order order = self->occlusion.order;
    const kt_four_words x = kt_load_fields(triangles, offsetof(kt_triangle, x));
    const kt_four_words y = kt_load_fields(triangles, offsetof(kt_triangle, y));
    const kt_four_words z = kt_load_fields(triangles, offsetof(kt_triangle, z));
    const kt_uint z_high = kt_load_fields(triangles, offsetof(kt_triangle, z_high)).words[0];
    const reach across = reach_of(self, &x, &y, 0), down = reach_of(self, &x, &y, 1);
    const depth_plane plane = {(kt_float)z.words[0], (kt_float)z.words[1], (kt_float)z.words[2],
                               (kt_float)z.words[3], (kt_float)z_high};
    const kt_float2 offset = {nearest_end(across, self->x, x.words[0], z.words[1], order),
                              nearest_end(down, self->y, y.words[0], z.words[2], order)};
    const kt_int nearer = farness(depth_at(plane, offset), order) - 1; // so that a tie is kept

    kt_lane_set visible = kt_set_of_bits(0);
#pragma GCC unroll 4
    for (int32_t row = 0; row < 4; row++) {
        kt_lane_set in_front = kt_set_of_bits(0);
#pragma GCC unroll 4
        for (int32_t column = 0; column < 4; column++) {
            const kt_int farthest = kt_splat_int(self->occlusion.farthest[4 * row + column]);
            in_front |= kt_set_where_less(reaching(across, column), nearer, farthest);
        }
        visible |= in_front & reaching(down, row);
    }
    return kt_set_bits(visible);
}

triangle_run kt_keep_unoccluded(tile *self, triangle_run run, const kt_triangle **spare) {
    const kt_depth_order order = self->draw->depth_order;
    if (order != self->occlusion.order && self->draw->tests.writes_depth) {
        self->occlusion.order = KT_UNORDERED;
    }
    const bool due = self->occlusion.blocks_drawn >= BLOCKS_BETWEEN_MEASURES;
    if (due && order == KT_NEARER_IS_LESS) {
        measure(self, KT_NEARER_IS_LESS);
    } else if (due && order == KT_NEARER_IS_GREATER) {
        measure(self, KT_NEARER_IS_GREATER);
    }
    if (order == KT_UNORDERED || order != self->occlusion.order) {
        return run;
    }
    uint32_t kept = 0;
    for (uint32_t first = 0; first < run.count; first += KT_LANES) {
        const kt_lane_records records = triangle_lanes(&run.triangles[first], run.count - first);
        const uint32_t visible = visible_lanes(self, &records) & first_lanes(run.count - first);
#pragma GCC unroll 16
        for (uint32_t lane = 0; lane < KT_LANES; lane++) {
            spare[kept] = (const kt_triangle *)records.at[lane];
            kept += visible >> lane & 1;
        }
    }
    return (triangle_run){spare, kept};
}
