// What a tile keeps between rasterizing and shading: the list of fragments, and the shader's queue.
#ifndef KT_LANES_FRAGMENTS_H
#define KT_LANES_FRAGMENTS_H

#include "basics.h"
#include "coverage.h"

enum {
    TILE_COLUMNS = KT_TILE_SIZE / KT_BLOCK_WIDTH, // of blocks
    TILE_ROWS = KT_TILE_SIZE / KT_BLOCK_HEIGHT,
    TILE_BLOCKS = TILE_COLUMNS * TILE_ROWS,

    // What a vector of triangles can add, with room for writing a vector too many.
    MOST_NEW_FRAGMENTS = KT_LANES * TILE_BLOCKS + KT_LANES,
    LIST_TRIANGLES = KT_FULL_OR_SMALL(8192, 512),
    LIST_FRAGMENTS = KT_FULL_OR_SMALL(24576, 3072),
    // Until they are tested, waiting fragments hide nothing that comes after them.
    MOST_WAITING = 2 * TILE_BLOCKS,

    QUEUE_TRIANGLES = KT_FULL_OR_SMALL(1024, 32),
    QUEUE_BATCHES = KT_FULL_OR_SMALL(64, 16),
    QUEUE_GROUPS = QUEUE_BATCHES * KT_BATCH_BLOCKS,
};

_Static_assert(LIST_TRIANGLES <= 0xFFFF && LIST_FRAGMENTS <= 0xFFFF && QUEUE_GROUPS < 0xFFFF,
               "their indices have 16 bits");

// The part of one triangle within one block: the triangle's index in the list, and the block.
typedef uint32_t fragment;

KT_INLINE fragment fragment_of(uint32_t triangle, uint32_t block) {
    return triangle << 16 | block;
}

KT_INLINE uint32_t triangle_of(fragment own) {
    return own >> 16;
}

KT_INLINE uint32_t block_of(fragment own) {
    return own & 0xFFFF;
}

// The fragments that may yet be shaded, in the order of submission. Those before `first_waiting`
// are deferred, and have the samples that they still own. The others are of the current draw,
// wait for its shader and have the samples in `covered`.
typedef struct fragment_list {
    uint32_t triangle_count, count, first_waiting;
    uint32_t first_owner; // the id of triangle 0; it counts on through the tile, from 1
    const kt_triangle *triangles[LIST_TRIANGLES];
    fragment fragments[LIST_FRAGMENTS];
    coverage covered[MOST_WAITING + MOST_NEW_FRAGMENTS];
} fragment_list;

enum { NO_GROUP = 0xFFFF };

// Fragments of one block that share no pixel, so that one run of the shader serves them all.
typedef struct group {
    coverage covered;
    uint16_t block;
    uint16_t earlier; // group of the same block, or NO_GROUP; only with several samples
} group;

// The group that a block's next fragment tries first.
typedef struct latest_group {
    uint16_t index; // or NO_GROUP
    uint16_t lanes; // that are taken; only with one sample
} latest_group;

// A fragment in its group. The first fills all lanes, which gives its quads their helpers.
typedef struct member {
    uint16_t fragment; // in the list
    uint16_t slot;     // of its triangle in the queue
    uint16_t group;    // within its batch
    uint16_t filled;   // lanes
} member;

typedef enum queue_task {
    QUEUE_OWNED,         // shade and write the deferred samples
    QUEUE_COLOR,         // the tests are done: shade and blend
    QUEUE_TEST,          // find the discarded pixels, then test the others
    QUEUE_TEST_AND_COLOR // both at once
} queue_task;

// Fragments of one draw, packed into batches for its shader.
typedef struct queue {
    const kt_draw_plan *draw;
    queue_task task;
    uint32_t triangle_count, group_count;
    latest_group latest_groups[TILE_BLOCKS]; // NO_GROUP, except while the queue fills
    const kt_triangle *triangles[QUEUE_TRIANGLES];
    group groups[QUEUE_GROUPS];
    uint32_t member_counts[QUEUE_BATCHES];
    member members[QUEUE_BATCHES][KT_BATCH_BLOCKS * KT_LANES + 8]; // 8 more spread the cache sets
} queue;

#endif
