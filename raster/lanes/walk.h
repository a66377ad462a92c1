// A vector of triangles over one tile: their edge functions, and the blocks that they may cover.
#ifndef KT_LANES_WALK_H
#define KT_LANES_WALK_H

#include "planes.h"
#include "tile.h"

// A place is a pixel of the tile, as its row << 16 | its column.
#define PLACE(column, row) ((row) << 16 | (column))
#define LANE_PLACE(lane) PLACE(KT_LANE_COLUMN(lane), KT_LANE_ROW(lane))

KT_INLINE uint32_t column_of_place(uint32_t place) {
    return place & 0xFFFF;
}

KT_INLINE uint32_t row_of_place(uint32_t place) {
    return place >> 16;
}

// Triangles are drawn in stamps of span x span blocks. Stamps are sought 4x4 at a time, in patches.
typedef struct grid {
    int32_t width, height; // of a cell, in pixels
} grid;

KT_INLINE grid stamps_of(int32_t span) {
    return (grid){span * KT_BLOCK_WIDTH, span * KT_BLOCK_HEIGHT};
}

KT_INLINE grid patches_of(int32_t span) {
    return stamps_of(4 * span);
}

enum { STEP_SPLIT = 9 }; // the bits of a step's low part, and those that a place can spare

// In 32 bits and whole pixels. A sample is inside where none of the three is negative.
typedef struct edge_lanes {
    kt_int first; // at sample 0 of the tile's first pixel
    // Its steps along x and y in the form of a place, split in two for 16-bit products.
    kt_int low_steps, high_steps;
    kt_int block_steps[2];                // along x and y
    kt_int stamp_best, patch_best;        // the most that any sample of the first one has
    kt_int sample_shifts[KT_MAX_SAMPLES]; // from sample 0 to each of the others
} edge_lanes;

typedef struct walks {
    edge_lanes edges[3];
    kt_int first_place, last_place; // of the bounds, the first at the start of a stamp
    kt_float2 to_sample; // added to a pixel's centre, it leads from corner 0 to its sample 0
} walks;

KT_INLINE int32_t in_lane(const kt_int *values, size_t lane) {
    return ((const int32_t *)values)[lane];
}

// One triangle's value in every lane.
KT_INLINE kt_int spread(const kt_int *values, size_t lane) {
    return kt_splat_int(in_lane(values, lane));
}

KT_INLINE kt_float spread_float(const kt_float *values, size_t lane) {
    return kt_splat(((const float *)values)[lane]);
}

KT_INLINE kt_int wrapping_sum(kt_int a, kt_int b) {
    return (kt_int)((kt_uint)a + (kt_uint)b);
}

// The function has 48 bits. Floats find its high ones, and wrapping integers its low ones. The
// guard band keeps it from changing by 2^30 across a tile, so limiting it keeps its sign.
KT_INLINE void begin_edge(const kt_pass_plan *plan, uint32_t samples, int32_t span, kt_int per_x,
                          kt_int per_y, kt_int dx, kt_int dy, edge_lanes *out) {
    // Neither left (per_x > 0) nor top (per_x == 0 and per_y > 0). A true mask is -1.
    const kt_mask excludes_ties = per_x + per_x - (per_y > 0) <= 0;
    const kt_uint low =
        (kt_uint)per_x * (kt_uint)dx + (kt_uint)per_y * (kt_uint)dy + (kt_uint)excludes_ties;
    const kt_float rough =
        (kt_to_float(per_x) * kt_to_float(dx) + kt_to_float(per_y) * kt_to_float(dy)) * 0x1p-8f;
    const kt_int limited = kt_truncate_in_range(kt_clamp(rough, -0x1p30f, 0x1p30f));
    const kt_int error = (kt_int)(low - ((kt_uint)limited << 8)) >> 8;
    out->first = limited + (error & (kt_abs(rough) < 0x1p30f));
    out->low_steps = halves(per_x & ((1 << STEP_SPLIT) - 1), per_y & ((1 << STEP_SPLIT) - 1));
    out->high_steps = halves(per_x >> STEP_SPLIT, per_y >> STEP_SPLIT);

    kt_int highest = {0};
    for (uint32_t sample = 1; sample < samples; sample++) {
        const kt_offset from = plan->sample_positions[0], to = plan->sample_positions[sample];
        const kt_int sixteenths = (kt_int)(low >> 4 & 15) + per_x * ((to.x - from.x) / 16) +
                                  per_y * ((to.y - from.y) / 16);
        out->sample_shifts[sample] = sixteenths >> 4;
        highest = kt_max_int(highest, sixteenths >> 4);
    }
    const kt_int across = positive_parts(per_x), down = positive_parts(per_y);
    const kt_int pixel_best = out->first + highest - across - down;
    const grid stamps = stamps_of(span), patches = patches_of(span);
    out->stamp_best = pixel_best + across * stamps.width + down * stamps.height;
    // A patch may pass the tile's end, where the sum would overflow without the limit.
    out->patch_best = kt_min_int(pixel_best + across * patches.width + down * patches.height,
                                 kt_splat_int(1 << 30));
    out->block_steps[0] = per_x * KT_BLOCK_WIDTH;
    out->block_steps[1] = per_y * KT_BLOCK_HEIGHT;
}

// Where the first stamp starts along one axis: at a block, or further back if the last stamp of
// this `size` would otherwise leave the tile.
KT_INLINE kt_int first_stamp(reach own, int32_t block, int32_t size) {
    return own.first & kt_select_int(own.last >= KT_TILE_SIZE - block, kt_splat_int(-size),
                                     kt_splat_int(-block));
}

KT_INLINE void begin_walks(const tile *self, uint32_t samples, int32_t span,
                           const kt_lane_records *triangles, walks *w) {
    const kt_four_words x = kt_load_fields(triangles, offsetof(kt_triangle, x));
    const kt_four_words y = kt_load_fields(triangles, offsetof(kt_triangle, y));
    const kt_offset within = self->plan->sample_positions[0];
    const kt_offset first = {self->x * KT_SUBPIXELS + within.x, self->y * KT_SUBPIXELS + within.y};
#pragma GCC unroll 3
    for (int side = 0; side < 3; side++) {
        const kt_int from_x = (kt_int)x.words[side], to_x = (kt_int)x.words[(side + 1) % 3];
        const kt_int from_y = (kt_int)y.words[side], to_y = (kt_int)y.words[(side + 1) % 3];
        begin_edge(self->plan, samples, span, from_y - to_y, to_x - from_x, first.x - from_x,
                   first.y - from_y, &w->edges[side]);
    }
    const reach across = reach_of(self, &x, &y, 0), down = reach_of(self, &x, &y, 1);
    w->first_place = PLACE(first_stamp(across, KT_BLOCK_WIDTH, stamps_of(span).width),
                           first_stamp(down, KT_BLOCK_HEIGHT, stamps_of(span).height));
    w->last_place = PLACE(across.last, down.last);
    w->to_sample = (kt_float2){kt_to_float(within.x - KT_HALF_PIXEL - (kt_int)x.words[0]),
                               kt_to_float(within.y - KT_HALF_PIXEL - (kt_int)y.words[0])};
}

// Of one triangle's edge, from the tile's first pixel. It may wrap around beyond the tile.
KT_INLINE kt_int edge_change(const edge_lanes *e, size_t lane, kt_int places) {
    return wrapping_sum(
        kt_dot_halves(places, spread(&e->low_steps, lane)),
        kt_dot_halves((kt_int)((kt_uint)places << STEP_SPLIT), spread(&e->high_steps, lane)));
}

// Negative where a difference of places has a negative column or row.
KT_INLINE kt_int negative_half(kt_int difference) {
    return difference | (kt_int)((kt_uint)difference << 16);
}

// Of 4x4 stamps or patches, a bit for each that a triangle may touch, and for each stamp that lies
// within it.
typedef struct found_cells {
    uint32_t touched, inner;
} found_cells;

// More than the edge's values differ by within a stamp.
KT_INLINE int32_t stamp_range(const edge_lanes *e, size_t lane, int32_t span) {
    return span * (__builtin_abs(in_lane(&e->block_steps[0], lane)) +
                   __builtin_abs(in_lane(&e->block_steps[1], lane)));
}

// The cells start at `corner`.
KT_INLINE found_cells find_cells(const walks *w, size_t lane, int32_t span, int32_t corner,
                                 bool are_patches) {
    const grid cell = are_patches ? patches_of(span) : stamps_of(span);
    uint32_t missed = 0, crossed = 0;
#pragma GCC unroll 4
    for (int32_t start = 0; start < 16; start += KT_LANES) {
        const kt_int cells = start + KT_LANE_VALUES(KT_LANE_ITSELF);
        const kt_int places = corner + PLACE(cells % 4 * cell.width, cells / 4 * cell.height);
        const kt_int to_last = in_lane(&w->last_place, lane) - places;
        kt_int negative = negative_half(to_last);
        kt_int partly = negative_half(to_last - PLACE(cell.width - 1, cell.height - 1));
#pragma GCC unroll 3
        for (int side = 0; side < 3; side++) {
            const edge_lanes *e = &w->edges[side];
            const int32_t best = in_lane(are_patches ? &e->patch_best : &e->stamp_best, lane);
            const kt_int most = wrapping_sum(kt_splat_int(best), edge_change(e, lane, places));
            negative |= most;
            partly |= wrapping_sum(most, kt_splat_int(-stamp_range(e, lane, span)));
        }
        missed |= kt_mask_bits(negative) << start;
        crossed |= kt_mask_bits(partly) << start;
    }
    return (found_cells){missed ^ 0xFFFF, (missed | crossed) ^ 0xFFFF};
}

// A stamp of one of the triangles: its place, with the triangle's lane in the byte that the
// column leaves free. So adding a place to a stamp moves it. STAMP also takes vectors.
typedef uint32_t stamp;
#define STAMP(lane, place) ((lane) << 8 | (place))

KT_INLINE uint32_t lane_of_stamp(stamp own) {
    return own >> 8 & 0xFF;
}

KT_INLINE uint32_t place_of_stamp(stamp own) {
    return own & PLACE(0xFF, 0xFF);
}

// Adds some of the stamps of the patch at `corner`. How many cannot be predicted, so each row
// writes four and keeps what it needs.
KT_INLINE stamp *add_cells(size_t lane, int32_t span, int32_t corner, uint32_t cells, stamp *end) {
    typedef stamp row_of_four __attribute__((vector_size(16)));
    static const row_of_four set_bits[16] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t bit_counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const grid cell = stamps_of(span);
    row_of_four first = (row_of_four){0} + STAMP((uint32_t)lane, (uint32_t)corner);
#pragma GCC unroll 4
    for (uint32_t row = 0; row < 4; row++, first += (uint32_t)PLACE(0, cell.height)) {
        const row_of_four added = first + set_bits[cells >> 4 * row & 15] * (uint32_t)cell.width;
        memcpy(end, &added, sizeof added);
        end += bit_counts[cells >> 4 * row & 15];
    }
    return end;
}

// A bit for each triangle that does not lie within one cell.
KT_INLINE uint32_t larger_than(const walks *w, grid cell) {
    const kt_int beyond =
        (w->last_place - w->first_place) & ~PLACE(cell.width - 1, cell.height - 1);
    return kt_equal_bits(beyond, 0) ^ KT_ALL_LANES;
}

// Adds each stamp that the triangles from `first` to `last` may touch, where none is larger than a
// patch. Most lie within one stamp, and need no search.
KT_INLINE stamp *add_small(const walks *w, uint32_t first, uint32_t last, int32_t span,
                           stamp *end) {
    // The lanes between two searches are copied as one vector, of which the surplus is overwritten.
    const kt_int firsts[2] = {STAMP(KT_LANE_VALUES(KT_LANE_ITSELF), w->first_place)};
    const uint32_t searched = larger_than(w, stamps_of(span)) & first_lanes(last);
    uint32_t done = first;
    for (EACH_BIT(lane, searched & ~first_lanes(first))) {
        const int32_t corner = in_lane(&w->first_place, lane);
        memcpy(end, (const stamp *)firsts + done, sizeof(kt_int));
        end = add_cells(lane, span, corner, find_cells(w, lane, span, corner, false).touched,
                        end + (lane - done));
        done = lane + 1;
    }
    memcpy(end, (const stamp *)firsts + done, sizeof(kt_int));
    return end + (last - done);
}

// The same for one larger triangle. The stamps within it go to a list of their own, except in the
// small library, which has no room for their loop.
KT_INLINE stamp *add_large(const walks *w, size_t lane, int32_t span, stamp *end,
                           stamp **inner_end) {
    const grid cell = patches_of(span);
    for (int32_t y = 0; y < KT_TILE_SIZE; y += 4 * cell.height) {
        for (int32_t x = 0; x < KT_TILE_SIZE; x += 4 * cell.width) {
            const int32_t first = in_lane(&w->first_place, lane) + PLACE(x, y);
            for (EACH_BIT(at, find_cells(w, lane, span, first, true).touched)) {
                const int32_t corner =
                    first + PLACE((int32_t)at % 4 * cell.width, (int32_t)at / 4 * cell.height);
                const uint32_t touched = find_cells(w, lane, span, corner, false).touched;
                // Without the corners of a square of 3x3, it is too thin to be worth the search.
                const bool is_wide = touched & touched >> 2 & touched >> 8 & touched >> 10 & 0x33;
                const uint32_t inner =
                    is_wide && !KT_IS_SMALL ? find_cells(w, lane, span, corner, false).inner : 0;
                end = add_cells(lane, span, corner, touched & ~inner, end);
                if (inner) {
                    *inner_end = add_cells(lane, span, corner, inner, *inner_end);
                }
            }
        }
    }
    return end;
}

#endif
