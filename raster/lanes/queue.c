// Packs fragments into groups, so that small triangles fill the shader's lanes together.
#include "tile.h"
#include "vertices.h"

// `condition ? a : b`, for conditions that the CPU could not predict as a branch.
KT_INLINE uint32_t pick(bool condition, uint32_t a, uint32_t b) {
    return b ^ ((a ^ b) & -(uint32_t)condition);
}

// A filling of the queue, as far as it has come.
typedef struct filling {
    uint32_t index; // of the next fragment
    uint32_t group_count, triangle_count;
    uint32_t previous_triangle; // in the list
    uint32_t first_number;
    uint32_t least_open; // a latest group below this takes no more fragments
} filling;

// Each of the next two functions puts a fragment in a group, and returns the group's index.
// That is the count of groups if the fragment starts a new one.

// With one sample, it tries only the block's latest group. Fragments whose samples are `owned`
// never overlap.
KT_INLINE uint32_t join_latest(queue *q, filling at, uint32_t block, uint32_t lanes, bool owned) {
    const uint32_t latest = q->latest_groups[block];
    const bool joins = (latest >= at.least_open) & (owned || !(latest & lanes));
    const uint32_t joined = pick(joins, latest, (at.first_number + at.group_count) << 16) | lanes;
    const uint32_t index = (joined >> 16) - at.first_number;
    q->latest_groups[block] = joined;
    q->groups[index] = block << 16 | lanes_of_group(joined);
    return index;
}

// With several samples, neighbours share their edge's pixels, so earlier groups are worth a look.
// Groups are written in order, so the fragment may not pass one that has any of its samples.
KT_INLINE uint32_t join_any(queue *q, filling at, uint32_t block, coverage covered) {
    const uint32_t lanes = pixel_lanes(covered), fresh = at.group_count;
    const uint32_t latest = q->latest_groups[block] >= at.least_open
                                ? (q->latest_groups[block] >> 16) - at.first_number
                                : NO_GROUP;
    for (uint32_t index = latest; index != NO_GROUP; index = q->earlier[index]) {
        if ((q->groups[index] & lanes) == 0) {
            q->groups[index] |= lanes;
            q->covered[index] = either(q->covered[index], covered);
            return index;
        }
        if (overlap(q->covered[index], covered)) {
            break;
        }
    }
    q->latest_groups[block] = (at.first_number + fresh) << 16;
    q->groups[fresh] = block << 16 | lanes;
    q->covered[fresh] = covered;
    q->earlier[fresh] = (uint16_t)latest;
    return fresh;
}

// It is written down both as a leader and as a joiner, and counted as one of them.
KT_INLINE filling add_fragment(tile *self, uint32_t samples, bool owned, filling at,
                               const kt_triangle *triangle) {
    const fragment_list *list = &self->list;
    queue *q = &self->queue;
    const fragment own = list->fragments[at.index];
    at.triangle_count += triangle_of(own) != at.previous_triangle;
    at.previous_triangle = triangle_of(own);
    q->triangles[at.triangle_count - 1] = triangle;
    __builtin_prefetch(indices_of(q->draw, triangle));

    uint32_t lanes, joined;
    if (samples == 1) {
        lanes = list->lanes[at.index];
        joined = join_latest(q, at, block_of(own), lanes, owned);
    } else {
        const coverage covered = owned ? owned_by(self, samples, list->first_owner, own)
                                       : list->covered[at.index - list->first_waiting];
        lanes = pixel_lanes(covered);
        joined = join_any(q, at, block_of(own), covered);
    }
    const bool leads = joined == at.group_count;
    const leader as_leader = (at.triangle_count - 1) << 16 | at.index;
    const size_t in_batch = joined / KT_BATCH_BLOCKS;
    const uint32_t joiner_count = q->joiner_counts[in_batch];
    q->leaders[at.group_count] = as_leader;
    q->joiners[in_batch][joiner_count] = member_of(as_leader, joined % KT_BATCH_BLOCKS, lanes);
    q->joiner_counts[in_batch] = joiner_count + !leads;
    at.group_count += leads;
    at.index++;
    return at;
}

// Inside a large triangle, a vector of fragments are whole blocks, which join nothing. Returns
// whether the next ones were such, and have been added.
KT_INLINE bool add_whole_blocks(tile *self, bool owned, filling *at) {
    queue *q = &self->queue;
    const fragment *next = &self->list.fragments[at->index];
    kt_uint fragments, lanes;
    memcpy(&fragments, next, sizeof fragments);
    memcpy(&lanes, &self->list.lanes[at->index], sizeof lanes);
    const kt_uint differs = (fragments >> 16 ^ at->previous_triangle) | (lanes ^ KT_ALL_LANES);
    if (kt_equal_bits((kt_int)differs, 0) != KT_ALL_LANES) {
        return false;
    }
    const kt_uint groups = fragments << 16 | KT_ALL_LANES;
    const kt_uint leaders =
        ((at->triangle_count - 1) << 16 | at->index) + (kt_uint)KT_LANE_VALUES(KT_LANE_ITSELF);
    memcpy(&q->groups[at->group_count], &groups, sizeof groups);
    memcpy(&q->leaders[at->group_count], &leaders, sizeof leaders);
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        if (!owned) {
            q->latest_groups[block_of(next[lane])] = 0;
        }
    }
    at->index += KT_LANES;
    at->group_count += KT_LANES;
    return true;
}

KT_INLINE filling fill(tile *self, uint32_t samples, bool owned, filling at) {
    const fragment_list *list = &self->list;
    const uint32_t draw = (uint32_t)(self->queue.draw - self->plan->draws), end = list->count;
    while (at.index < end && at.group_count <= QUEUE_GROUPS - KT_LANES &&
           at.triangle_count <= QUEUE_TRIANGLES - KT_LANES) {
        const uint32_t stop = at.index + KT_LANES < end ? at.index + KT_LANES : end;
        if (samples == 1 && stop == at.index + KT_LANES && add_whole_blocks(self, owned, &at)) {
            continue;
        }
        while (at.index < stop) {
            const kt_triangle *triangle = list->triangles[triangle_of(list->fragments[at.index])];
            if (triangle->source.draw != draw) {
                return at;
            }
            at = add_fragment(self, samples, owned, at, triangle);
        }
    }
    return at;
}

uint32_t kt_fill_queue(tile *self, uint32_t first) {
    queue *q = &self->queue;
    const kt_triangle *triangle = self->list.triangles[triangle_of(self->list.fragments[first])];
    q->draw = &self->plan->draws[triangle->source.draw];
    memset(q->joiner_counts, 0, sizeof q->joiner_counts);
    if (q->first_number + QUEUE_GROUPS >= NO_GROUP) {
        memset(q->latest_groups, 0, sizeof q->latest_groups);
        q->first_number = 1;
    }
    // A shader that may derive any value needs whole quads of one triangle.
    const bool may_join = q->draw->code->derives != KT_DERIVES_ANYTHING;
    filling at = {first, .previous_triangle = UINT32_MAX, q->first_number,
                  may_join ? q->first_number << 16 : UINT32_MAX};
    at = q->task == QUEUE_OWNED ? WITH_SAMPLES(fill, self, true, at)
                                : WITH_SAMPLES(fill, self, false, at);
    q->triangle_count = at.triangle_count;
    q->group_count = at.group_count;
    q->first_number += at.group_count;
    return at.index;
}
