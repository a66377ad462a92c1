// Packs fragments into groups, so that small triangles fill the shader's lanes together.
#include "tile.h"

// `condition ? a : b`, for conditions that the CPU could not predict as a branch.
KT_INLINE uint32_t pick(bool condition, uint32_t a, uint32_t b) {
    return b ^ ((a ^ b) & -(uint32_t)condition);
}

// Each of the next two functions puts a fragment in a group, and returns the group's index.
// That is `fresh` if the fragment starts a new one.

// With one sample, it tries only the block's latest group. Fragments whose samples are `owned`
// never overlap.
KT_INLINE uint32_t join_latest(queue *q, uint32_t fresh, bool may_join, uint32_t block,
                               uint32_t lanes, bool owned) {
    const latest_group latest = q->latest_groups[block];
    const bool joins = may_join & (latest.index != NO_GROUP) & (owned || !(latest.lanes & lanes));
    const uint32_t index = pick(joins, latest.index, fresh);
    const uint32_t all_lanes = pick(joins, latest.lanes, 0) | lanes;
    q->latest_groups[block] = (latest_group){(uint16_t)index, (uint16_t)all_lanes};
    q->groups[index].covered = (coverage){{all_lanes, 0}};
    q->groups[index].block = (uint16_t)block;
    return index;
}

// With several samples, neighbours share their edge's pixels, so earlier groups are worth a look.
// Groups are written in order, so the fragment may not pass one that has any of its samples.
KT_INLINE uint32_t join_any(queue *q, uint32_t fresh, bool may_join, uint32_t block,
                            coverage covered) {
    const uint16_t latest = may_join ? q->latest_groups[block].index : NO_GROUP;
    for (uint32_t index = latest; index != NO_GROUP; index = q->groups[index].earlier) {
        group *tried = &q->groups[index];
        if ((pixel_lanes(tried->covered) & pixel_lanes(covered)) == 0) {
            tried->covered = either(tried->covered, covered);
            return index;
        }
        if (overlap(tried->covered, covered)) {
            break;
        }
    }
    q->latest_groups[block].index = (uint16_t)fresh;
    q->groups[fresh] = (group){covered, (uint16_t)block, latest};
    return fresh;
}

KT_INLINE uint32_t fill(tile *self, uint32_t samples, bool owned, uint32_t first) {
    const fragment_list *list = &self->list;
    queue *q = &self->queue;
    const uint32_t draw = (uint32_t)(q->draw - self->plan->draws);
    const uint32_t end = list->count, first_owner = list->first_owner;
    const coverage *waiting = list->covered;
    // A shader that may derive any value needs whole quads of one triangle.
    const bool may_join = q->draw->code->derives != KT_DERIVES_ANYTHING;
    uint32_t index = first, group_count = 0, triangle_count = 0, previous_triangle = UINT32_MAX;
    for (; index < end && group_count < QUEUE_GROUPS && triangle_count < QUEUE_TRIANGLES; index++) {
        const fragment own = list->fragments[index];
        const kt_triangle *triangle = list->triangles[triangle_of(own)];
        if (triangle->source.draw != draw) {
            break;
        }
        triangle_count += triangle_of(own) != previous_triangle;
        previous_triangle = triangle_of(own);
        q->triangles[triangle_count - 1] = triangle;

        const coverage covered = owned ? owned_by(self, samples, first_owner, own)
                                       : waiting[index - list->first_waiting];
        const uint32_t lanes = samples == 1 ? (uint32_t)covered.bits[0] : pixel_lanes(covered);
        const uint32_t joined =
            samples == 1 ? join_latest(q, group_count, may_join, block_of(own), lanes, owned)
                         : join_any(q, group_count, may_join, block_of(own), covered);
        const bool starts_group = joined == group_count;
        group_count += starts_group;

        const uint32_t batch = joined / KT_BATCH_BLOCKS;
        q->members[batch][q->member_counts[batch]++] =
            (member){.fragment = (uint16_t)index,
                     .slot = (uint16_t)(triangle_count - 1),
                     .group = joined % KT_BATCH_BLOCKS,
                     .filled = (uint16_t)(lanes | pick(starts_group, KT_ALL_LANES, 0))};
    }
    q->triangle_count = triangle_count;
    q->group_count = group_count;
    return index;
}

// So that no fragment of the next filling joins them.
KT_INLINE void close_groups(queue *q) {
    for (uint32_t index = 0; index < q->group_count; index++) {
        q->latest_groups[q->groups[index].block].index = NO_GROUP;
    }
}

uint32_t kt_fill_queue(tile *self, uint32_t first) {
    queue *q = &self->queue;
    const kt_triangle *triangle = self->list.triangles[triangle_of(self->list.fragments[first])];
    q->draw = &self->plan->draws[triangle->source.draw];
    memset(q->member_counts, 0, sizeof q->member_counts);
    const uint32_t end = q->task == QUEUE_OWNED ? WITH_SAMPLES(fill, self, true, first)
                                                : WITH_SAMPLES(fill, self, false, first);
    close_groups(q);
    return end;
}
