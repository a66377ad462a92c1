// Decides when a tile's fragments are shaded. Opaque ones wait as long as they can, so that each
// sample is shaded once, for the last triangle that passed its tests.
#include "tile.h"

static void shade_from(tile *self, uint32_t first, queue_task task) {
    self->queue.task = task;
    while (first < self->list.count) {
        first = kt_fill_queue(self, first);
        kt_shade_queue(self);
    }
}

void kt_shade_waiting(tile *self) {
    fragment_list *list = &self->list;
    if (list->first_waiting == list->count) {
        return;
    }
    const kt_draw_plan *draw = self->draw;
    const queue_task forward = draw->tests_late ? QUEUE_TEST_AND_COLOR : QUEUE_COLOR;
    shade_from(self, list->first_waiting, draw->route == KT_ROUTE_FORWARD ? forward : QUEUE_TEST);
    if (draw->route != KT_ROUTE_DEFERRED) {
        list->count = list->first_waiting;
    }
    list->first_waiting = list->count;
}

// Under many opaque layers, all fragments up to some point are hidden. Returns how many at least.
KT_INLINE uint32_t count_buried(const tile *self, uint32_t samples) {
    const fragment_list *list = &self->list;
    if (KT_IS_SMALL || list->count < 8 * TILE_BLOCKS) {
        return 0;
    }
    kt_int earliest = kt_splat_int(INT32_MAX);
    for (const kt_int *own = self->owners; own < self->owners + TILE_BLOCKS * samples; own++) {
        earliest = kt_min_int(earliest, (*own - (int32_t)list->first_owner) & INT32_MAX);
    }
    uint32_t count = 0;
    while (count + TILE_COLUMNS < list->count &&
           !kt_any(earliest <= (int32_t)triangle_of(list->fragments[count + TILE_COLUMNS]))) {
        count += TILE_COLUMNS;
    }
    return count;
}

KT_INLINE uint32_t keep_owners(tile *self, uint32_t samples, uint32_t count) {
    fragment *fragments = self->list.fragments;
    const uint32_t first_owner = self->list.first_owner;
    uint32_t kept = 0;
    for (uint32_t index = count_buried(self, samples); index < count; index++) {
        const fragment own = fragments[index];
        const coverage owned = owned_by(self, samples, first_owner, own);
        fragments[kept] = own;
        if (samples == 1) {
            self->list.lanes[kept] = (uint32_t)owned.bits[0];
        }
        kept += any_sample(owned);
    }
    return kept;
}

static void drop_hidden(tile *self) {
    kt_shade_waiting(self);
    self->list.first_waiting = self->list.count = WITH_SAMPLES(keep_owners, self, self->list.count);
}

void kt_shade_listed(tile *self) {
    fragment_list *list = &self->list;
    drop_hidden(self);
    shade_from(self, 0, QUEUE_OWNED);
    list->first_owner += list->triangle_count;
    list->triangle_count = list->count = list->first_waiting = 0;
}

// If dropping the hidden fragments frees little, it would soon be done again, so all are shaded.
void kt_make_room(tile *self) {
    const fragment_list *list = &self->list;
    const uint32_t most = LIST_FRAGMENTS - MOST_NEW_FRAGMENTS;
    if (list->count - list->first_waiting > MOST_WAITING) {
        kt_shade_waiting(self);
    }
    const bool full = list->count > most;
    if (full) {
        drop_hidden(self);
    }
    if ((full && list->count > most / 2) || list->triangle_count > LIST_TRIANGLES - KT_LANES) {
        kt_shade_listed(self);
    }
}
