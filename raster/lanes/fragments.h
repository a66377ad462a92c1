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
// are deferred, and have the samples that they still own. The others are of the current draw, and
// wait for its shader.
typedef struct fragment_list {
    uint32_t triangle_count, count, first_waiting;
    uint32_t first_owner; // the id of triangle 0; it counts on through the tile, from 1
    const kt_triangle *triangles[LIST_TRIANGLES];
    fragment fragments[LIST_FRAGMENTS];
    // What each covers, with one sample. A deferred one's is known only once the hidden are
    // dropped.
    uint32_t lanes[LIST_FRAGMENTS];
    coverage covered[MOST_WAITING + MOST_NEW_FRAGMENTS]; // with several, from `first_waiting` on
} fragment_list;

// Fragments of one block that share no pixel, so that one run of the shader serves them all: the
// block << 16 | their lanes. The first is its leader, and the others have joined it.
typedef uint32_t group;

KT_INLINE uint32_t block_of_group(group own) {
    return own >> 16;
}

KT_INLINE uint32_t lanes_of_group(group own) {
    return own & 0xFFFF;
}

// A fragment in its group. The leader fills all lanes, which gives its quads their helpers.
typedef struct member {
    uint16_t fragment; // in the list
    uint16_t slot;     // of its triangle in the queue
    uint16_t group;    // within its batch
    uint16_t filled;   // lanes
} member;

// The member's slot << 16 | its fragment.
typedef uint32_t leader;

KT_INLINE uint32_t slot_of(leader own) {
    return own >> 16;
}

KT_INLINE member member_of(leader own, uint32_t group_in_batch, uint32_t filled) {
    return (member){(uint16_t)own, (uint16_t)slot_of(own), (uint16_t)group_in_batch,
                    (uint16_t)filled};
}

enum { BATCH_MEMBERS = KT_BATCH_BLOCKS * KT_LANES, NO_GROUP = 0xFFFF };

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
    uint32_t first_fragment, fragment_count; // in the list
    uint32_t triangle_count, group_count;
    // The group that a block's next fragment tries first, as its number << 16 | its lanes. Numbers
    // count on through the tile, so those of an earlier filling are below `first_number`.
    uint32_t first_number, latest_groups[TILE_BLOCKS];
    const kt_triangle *triangles[QUEUE_TRIANGLES];
    uint32_t slots[QUEUE_GROUPS]; // of each fragment's triangle
    group groups[QUEUE_GROUPS];
    leader leaders[QUEUE_GROUPS];
    // Only with several samples: each group's, and the one before it in its block, or NO_GROUP.
    coverage covered[QUEUE_GROUPS];
    uint16_t earlier[QUEUE_GROUPS];
    uint32_t joiner_counts[QUEUE_BATCHES];
    member joiners[QUEUE_BATCHES][BATCH_MEMBERS + 8]; // 8 more spread the cache sets
} queue;

// The part of the queue that the shader gets in one call.
typedef struct group_batch {
    group *groups;
    coverage *covered;
    const leader *leaders;
    const member *joiners;
    uint32_t count, joiner_count;
} group_batch;

KT_INLINE group_batch batch_of(queue *q, uint32_t index) {
    const uint32_t first = index * KT_BATCH_BLOCKS, rest = q->group_count - first;
    return (group_batch){&q->groups[first],
                         &q->covered[first],
                         &q->leaders[first],
                         q->joiners[index],
                         rest < KT_BATCH_BLOCKS ? rest : KT_BATCH_BLOCKS,
                         q->joiner_counts[index]};
}

#endif
