// Packs fragments into groups, so that small triangles fill the shader's lanes together.
#include "tile.h"

// The queue's counts, kept in registers while it fills.
typedef struct filling {
    uint64_t first_serial;
    uint64_t least_joined, next; // as entries of `latest_groups`
} filling;

// Joins the block's latest group or starts the next. Which cannot be predicted, so this has no
// branch. Fragments whose samples are `owned` never overlap.
KT_INLINE uint32_t join_latest(queue *q, filling *at, uint32_t block, uint32_t lanes, bool owned) {
    const uint64_t latest = q->latest_groups[block];
    const uint64_t joins = (latest >= at->least_joined) & (owned || !(latest & lanes));
    const uint64_t joined = at->next ^ ((at->next ^ latest) & -joins);
    const uint32_t index = (uint32_t)((joined >> 16) - at->first_serial);
    q->latest_groups[block] = joined | lanes;
    q->groups[index].covered = (coverage){{(joined | lanes) & 0xFFFF, 0}};
    q->groups[index].block = (uint16_t)block;
    at->next += (joins ^ 1) << 16;
    return index;
}

// With several samples, neighbours share their edge's pixels, so earlier groups are worth a look.
// Groups are written in order, so the fragment may not pass one that has any of its samples.
KT_INLINE uint32_t join_any(queue *q, filling *at, uint32_t block, coverage covered) {
    const uint64_t entry = q->latest_groups[block];
    const uint16_t latest =
        entry >= at->least_joined ? (uint16_t)((entry >> 16) - at->first_serial) : NO_GROUP;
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
    const uint32_t index = (uint32_t)((at->next >> 16) - at->first_serial);
    q->latest_groups[block] = at->next;
    q->groups[index] = (group){covered, (uint16_t)block, latest};
    at->next += 1 << 16;
    return index;
}

KT_INLINE uint32_t fill(tile *self, uint32_t samples, bool owned, uint32_t first) {
    const fragment_list *list = &self->list;
    queue *q = &self->queue;
    const uint32_t draw = (uint32_t)(q->draw - self->plan->draws);
    const uint32_t end = list->count, first_owner = list->first_owner;
    const coverage *waiting = list->covered;
    const bool shares_groups = q->draw->code->derives != KT_DERIVES_ANYTHING;
    const uint64_t start = q->first_serial << 16, full = start + ((uint64_t)QUEUE_GROUPS << 16);
    filling at = {q->first_serial, shares_groups ? start : UINT64_MAX, start};
    uint32_t index = first, triangle_count = 0, previous = UINT32_MAX;
    for (; index < end && at.next < full && triangle_count < QUEUE_TRIANGLES; index++) {
        const fragment own = list->fragments[index];
        const kt_triangle *triangle = list->triangles[triangle_of(own)];
        if (triangle->source.draw != draw) {
            break;
        }
        triangle_count += triangle_of(own) != previous;
        previous = triangle_of(own);
        q->triangles[triangle_count - 1] = triangle;

        const coverage covered = owned ? owned_by(self, samples, first_owner, own)
                                       : waiting[index - list->first_waiting];
        const uint32_t lanes = samples == 1 ? (uint32_t)covered.bits[0] : pixel_lanes(covered);
        const uint64_t before = at.next;
        const uint32_t joined = samples == 1 ? join_latest(q, &at, block_of(own), lanes, owned)
                                             : join_any(q, &at, block_of(own), covered);
        const uint32_t leads = at.next != before, batch = joined / KT_BATCH_BLOCKS;
        q->members[batch][q->member_counts[batch]++] =
            (member){(uint16_t)index, (uint16_t)(triangle_count - 1), joined % KT_BATCH_BLOCKS,
                     (uint16_t)(lanes | (-leads & KT_ALL_LANES))};
    }
    q->triangle_count = triangle_count;
    q->group_count = (uint32_t)((at.next - start) >> 16);
    q->first_serial = at.next >> 16;
    return index;
}

uint32_t kt_fill_queue(tile *self, uint32_t first) {
    queue *q = &self->queue;
    const kt_triangle *triangle = self->list.triangles[triangle_of(self->list.fragments[first])];
    q->draw = &self->plan->draws[triangle->source.draw];
    memset(q->member_counts, 0, sizeof q->member_counts);
    return q->task == QUEUE_OWNED ? WITH_SAMPLES(fill, self, true, first)
                                  : WITH_SAMPLES(fill, self, false, first);
}
