// One thread's copy of a tile, and its work in progress.
#ifndef KT_LANES_TILE_H
#define KT_LANES_TILE_H

#include "fragments.h"
#include "phases.h"
#include "vertex_stage.h"

// The spare vectors keep the tile's arrays from competing for the same cache sets.
enum { TILE_VECTORS = TILE_BLOCKS * KT_MAX_SAMPLES + 1088 / sizeof(kt_float) };

// The depth of samples beyond the target. Against it, every test but KT_NOT_EQUAL fails.
#define BEYOND_TARGET (-1.0f)

// The rows of a triangle's interpolation table. q is 1 / w.
enum {
    // At corner 0.
    ROW_X,
    ROW_Y,
    ROW_Q,
    // The slopes of q, and of the weights of corners 1 and 2, each times its corner's q.
    ROW_Q_PER_X,
    ROW_Q_PER_Y,
    ROW_FIRST_PER_X,
    ROW_FIRST_PER_Y,
    ROW_SECOND_PER_X,
    ROW_SECOND_PER_Y,
    // Each varying has three: a0, a1 - a0, a2 - a0.
    ROW_VARYINGS
};

// They follow the varyings where any is without perspective: the slopes of the two weights alone.
enum { SCREEN_ROWS = 4, MOST_ROWS = ROW_VARYINGS + 3 * KT_MAX_VARYINGS + SCREEN_ROWS };

// How a draw's varyings lie in the table and in a block's inputs.
typedef struct varying_layout {
    uint32_t table_rows, screen_row, input_count;
    uint32_t varying_count;
    uint64_t plain, derived; // a bit for each varying to interpolate, without or with derivatives
    uint64_t constant;       // and for each that is the same across each triangle, but not zero
    uint64_t extra;          // and for each that lanes/extras.h interpolates
    uint64_t sloped;         // and for each of the others that changes across any triangle
} varying_layout;

// What is known of the tile's depths.
typedef struct occlusion {
    kt_depth_order order;  // KT_UNORDERED: nothing
    uint32_t blocks_drawn; // since they were measured
    int32_t farthest[16];  // in each of 4x4 regions
} occlusion;

// Sample s of block b is at b * samples + s. A colour target has its words there.
typedef struct tile {
    kt_pass_plan *plan;
    kt_workspace *workspace;
    int32_t x, y;
    uint32_t samples;
    bool blank;      // it is only cleared, so its first block stands for all
    uint32_t stores; // a bit for each target that would not hold the tile already
    const kt_draw_plan *draw;

    // Of the pixels of each column and row of blocks, in sub-pixels.
    kt_float column_centres[TILE_COLUMNS], row_centres[TILE_ROWS];
    uint32_t stamps[MOST_NEW_FRAGMENTS];    // of the vector of triangles that is being drawn
    uint32_t inner_stamps[TILE_BLOCKS + 4]; // those that lie wholly within a large one
    occlusion occlusion;
    fragment_list list;
    queue queue;
    varying_layout cleared;          // the inputs that this layout leaves alone are zero
    const kt_draw_plan *vertex_draw; // that `vertex` is prepared for
    kt_vertex vertex;
    kt_float table[QUEUE_TRIANGLES / KT_LANES * MOST_ROWS];
    kt_float2 weights[BATCH_MEMBERS];
    kt_float inputs[KT_BATCH_BLOCKS * 3 * KT_MAX_VARYINGS];
    kt_float4 outputs[KT_MAX_COLORS * KT_BATCH_BLOCKS];

    kt_float depth[TILE_VECTORS];
    kt_int owners[TILE_VECTORS]; // the id of the last deferred triangle to pass, or 0
    kt_int stencil[TILE_VECTORS];

    kt_builtins builtins[KT_BATCH_BLOCKS];
#ifndef KT_SMALL
    vertex_rows vertex_rows; // for the tracer
#endif
    kt_uint colors[]; // of each target in turn
} tile;

KT_INLINE kt_uint *vectors_of(const tile *self, uint32_t target) {
    return target == KT_DEPTH_TARGET ? (kt_uint *)self->depth
           : target == KT_STENCIL_TARGET
               ? (kt_uint *)self->stencil
               : (kt_uint *)&self->colors[self->plan->targets[target].first_word * TILE_BLOCKS];
}

// Of the block's first pixel from the tile's.
KT_INLINE kt_offset block_offset(uint32_t block) {
    return (kt_offset){(int32_t)(block % TILE_COLUMNS) * KT_BLOCK_WIDTH,
                       (int32_t)(block / TILE_COLUMNS) * KT_BLOCK_HEIGHT};
}

// The block's first pixel in the target.
KT_INLINE kt_offset block_position(const tile *self, uint32_t block) {
    return (kt_offset){self->x + block_offset(block).x, self->y + block_offset(block).y};
}

KT_INLINE kt_float2 centres_of(const tile *self, size_t block) {
    return (kt_float2){self->column_centres[block % TILE_COLUMNS],
                       self->row_centres[block / TILE_COLUMNS]};
}

// The samples that a deferred fragment still owns.
KT_INLINE coverage owned_by(const tile *self, uint32_t samples, uint32_t first_owner,
                            fragment own) {
    const kt_int *owners = &self->owners[block_of(own) * samples];
    const int32_t id = (int32_t)(first_owner + triangle_of(own));
    coverage owned = {{0, 0}};
#pragma GCC unroll 4
    for (uint32_t sample = 0; sample < samples; sample++) {
        owned = with_sample(owned, sample, kt_equal_bits(owners[sample], id));
    }
    return owned;
}

// The idle lanes repeat the first of the `count` triangles.
KT_INLINE kt_lane_records triangle_lanes(const kt_triangle *const *from, uint32_t count) {
    kt_lane_records records;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        records.at[lane] = (const char *)from[lane < count ? lane : 0];
    }
    return records;
}

// Along one axis, the pixels of the tile that the bounds of a vector of triangles reach.
typedef struct reach {
    kt_int first, last;
} reach;

// `x` and `y` are from those fields of the triangles, whose fourth words hold the bounds.
KT_INLINE reach reach_of(const tile *self, const kt_four_words *x, const kt_four_words *y,
                         int axis) {
    const int32_t start = axis == 0 ? self->x : self->y;
    return (reach){
        positive_parts(kt_half_channel(&x->words[3], axis) - start),
        kt_min_int(kt_half_channel(&y->words[3], axis) - start, kt_splat_int(KT_TILE_SIZE - 1))};
}

// Calls a function with the commonest sample counts as constants, in its second argument.
#define WITH_SAMPLES(function, self, ...)                                    \
    ((self)->samples == 1                   ? function(self, 1, __VA_ARGS__) \
     : !KT_IS_SMALL && (self)->samples == 4 ? function(self, 4, __VA_ARGS__) \
                                            : function(self, (self)->samples, __VA_ARGS__))

// From the block's first pixel to each lane's, in sub-pixels.
KT_INLINE kt_float2 lane_offsets(void) {
    return (kt_float2){kt_to_float(KT_LANE_VALUES(KT_LANE_COLUMN) * KT_SUBPIXELS),
                       kt_to_float(KT_LANE_VALUES(KT_LANE_ROW) * KT_SUBPIXELS)};
}

// Of the block whose first pixel is `first`, in sub-pixels.
KT_INLINE kt_float2 pixel_centres(kt_offset first) {
    return (kt_float2){lane_offsets().x + (float)(first.x * KT_SUBPIXELS + KT_HALF_PIXEL),
                       lane_offsets().y + (float)(first.y * KT_SUBPIXELS + KT_HALF_PIXEL)};
}

#endif
