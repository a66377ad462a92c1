// Packs fragments into groups, so that small triangles fill the shader's lanes together.
#include "tile.h"
#include "vertices.h"

// `condition ? a : b`, for conditions that the CPU could not predict as a branch.
KT_INLINE uint32_t pick(bool condition, uint32_t a, uint32_t b) {
    return b ^ ((a ^ b) & -(uint32_t)condition);
}

KT_INLINE uint32_t draw_at(const fragment_list *list, size_t index) {
    return list->triangles[triangle_of(list->fragments[index])]->source.draw;
}

// Of the fragments from `first` on that share its draw, as far as a queue holds them. The steps
// double, and then halve.
KT_INLINE size_t end_of_draw(const fragment_list *list, size_t first) {
    const size_t limit = first + QUEUE_GROUPS < list->count ? first + QUEUE_GROUPS : list->count;
    const uint32_t draw = draw_at(list, first);
    if (draw_at(list, limit - 1) == draw) {
        return limit;
    }
    size_t last = first, step = 1;
    for (; last + step < limit && draw_at(list, last + step) == draw; step *= 2) {
        last += step;
    }
    while (step /= 2) {
        const size_t further = last + step < limit ? last + step : limit - 1;
        last = pick(draw_at(list, further) == draw, (uint32_t)further, (uint32_t)last);
    }
    return last + 1;
}

KT_INLINE kt_uint vector_at(const uint32_t *words) {
    kt_uint vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

uint32_t kt_fill_queue(tile *self, uint32_t first) {
    const fragment_list *list = &self->list;
    const fragment *fragments = &list->fragments[first];
    queue *q = &self->queue;
    const size_t most = end_of_draw(list, first) - first;
    uint32_t listed[QUEUE_TRIANGLES], previous = triangle_of(fragments[0]);
    size_t count = 0, slot = 0;
    listed[0] = previous;
    while (count < most && slot < QUEUE_TRIANGLES - KT_LANES) {
        const size_t stop = count + KT_LANES < most ? count + KT_LANES : most;
        if (triangle_of(fragments[stop - 1]) == previous) {
            const kt_int same = kt_splat_int((int32_t)slot);
            memcpy(&q->slots[count], &same, sizeof same);
            count = stop;
        }
        for (; count < stop; count++) {
            slot += triangle_of(fragments[count]) != previous;
            listed[slot] = previous = triangle_of(fragments[count]);
            q->slots[count] = (uint32_t)slot;
        }
    }
    q->draw = &self->plan->draws[draw_at(list, first)];
    q->first_fragment = first;
    q->fragment_count = (uint32_t)count;
    q->triangle_count = (uint32_t)slot + 1;
    for (size_t index = 0; index <= slot; index++) {
        q->triangles[index] = list->triangles[listed[index]];
        __builtin_prefetch(indices_of(q->draw, q->triangles[index]));
    }
    return first + (uint32_t)count;
}

// The grouping of the queue's fragments, as far as it has come.
typedef struct grouping {
    size_t index;         // of the next fragment, in the list
    const uint32_t *slot; // of its triangle
    uint32_t group_count, first_number;
    uint32_t least_open; // a latest group below this takes no more fragments
} grouping;

// Each of the next two functions puts a fragment in a group, and returns the group's index.
// That is the count of groups if the fragment starts a new one.

// With one sample, it tries only the block's latest group. Fragments whose samples are `owned`
// never overlap.
KT_INLINE uint32_t join_latest(queue *q, grouping at, uint32_t block, uint32_t lanes, bool owned) {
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
KT_INLINE uint32_t join_any(queue *q, grouping at, uint32_t block, coverage covered) {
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
KT_INLINE grouping add_fragment(tile *self, uint32_t samples, bool owned, grouping at) {
    const fragment_list *list = &self->list;
    queue *q = &self->queue;
    const fragment own = list->fragments[at.index];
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
    const leader as_leader = *at.slot << 16 | (uint32_t)at.index;
    const size_t in_batch = joined / KT_BATCH_BLOCKS;
    const uint32_t joiner_count = q->joiner_counts[in_batch];
    q->leaders[at.group_count] = as_leader;
    q->joiners[in_batch][joiner_count] = member_of(as_leader, joined % KT_BATCH_BLOCKS, lanes);
    q->joiner_counts[in_batch] = joiner_count + !leads;
    at.group_count += leads;
    at.index++;
    at.slot++;
    return at;
}

// Inside a large triangle, a vector of fragments are whole blocks, which join nothing. Returns
// whether the next ones were such, and have been added.
KT_INLINE bool add_whole_blocks(tile *self, bool owned, grouping *at) {
    queue *q = &self->queue;
    const fragment *next = &self->list.fragments[at->index];
    if (kt_equal_bits((kt_int)vector_at(&self->list.lanes[at->index]), KT_ALL_LANES) !=
        KT_ALL_LANES) {
        return false;
    }
    const kt_uint groups = vector_at(next) << 16 | KT_ALL_LANES;
    const kt_uint leaders =
        (vector_at(at->slot) << 16 | (uint32_t)at->index) + (kt_uint)KT_LANE_VALUES(KT_LANE_ITSELF);
    memcpy(&q->groups[at->group_count], &groups, sizeof groups);
    memcpy(&q->leaders[at->group_count], &leaders, sizeof leaders);
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < KT_LANES; lane++) {
        if (!owned) {
            q->latest_groups[block_of(next[lane])] = 0;
        }
    }
    at->index += KT_LANES;
    at->slot += KT_LANES;
    at->group_count += KT_LANES;
    return true;
}

// Returns the count of groups.
KT_INLINE uint32_t add_fragments(tile *self, uint32_t samples, bool owned, grouping at) {
    const size_t end = at.index + self->queue.fragment_count;
    while (at.index < end) {
        const size_t stop = at.index + KT_LANES < end ? at.index + KT_LANES : end;
        if (samples == 1 && stop == at.index + KT_LANES && add_whole_blocks(self, owned, &at)) {
            continue;
        }
        while (at.index < stop) {
            at = add_fragment(self, samples, owned, at);
        }
    }
    return at.group_count;
}

void kt_group_queue(tile *self) {
    queue *q = &self->queue;
    memset(q->joiner_counts, 0, sizeof q->joiner_counts);
    if (q->first_number + QUEUE_GROUPS >= NO_GROUP) {
        memset(q->latest_groups, 0, sizeof q->latest_groups);
        q->first_number = 1;
    }
    // A shader that may derive any value needs whole quads of one triangle.
    const bool may_join = q->draw->code->derives != KT_DERIVES_ANYTHING;
    const grouping at = {q->first_fragment, q->slots, 0, q->first_number,
                         may_join ? q->first_number << 16 : UINT32_MAX};
    q->group_count = q->task == QUEUE_OWNED ? WITH_SAMPLES(add_fragments, self, true, at)
                                            : WITH_SAMPLES(add_fragments, self, false, at);
    q->first_number += q->group_count;
}
