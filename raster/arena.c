#include "arena.h"

#include "aligned.h"

#include <stdint.h>
#include <stdlib.h>

#define WITH_THREADS(call) KT_FULL_OR_SMALL(call, (void)0)

typedef struct kt_slab {
    _Alignas(64) char bytes[KT_SLAB_BYTES + KT_ARENA_LOOKAHEAD];
    struct kt_slab *next;
} kt_slab;

void kt_slab_store_init(kt_slab_store *store) {
    WITH_THREADS(pthread_mutex_init(&store->lock, NULL));
    store->first = NULL;
    kt_slab_store_reset(store);
}

void kt_slab_store_reset(kt_slab_store *store) {
    store->unused = &store->first;
}

void kt_slab_store_free(kt_slab_store *store) {
    for (kt_slab *slab = store->first, *next; slab; slab = next) {
        next = slab->next;
        kt_aligned_free(slab);
    }
    WITH_THREADS(pthread_mutex_destroy(&store->lock));
}

char *kt_slab_store_take(kt_slab_store *store) {
    WITH_THREADS(pthread_mutex_lock(&store->lock));
    kt_slab *slab = *store->unused;
    if (!slab && (slab = kt_aligned_alloc(sizeof *slab)) != NULL) {
        slab->next = NULL;
        *store->unused = slab;
    }
    if (slab) {
        store->unused = &slab->next;
    }
    WITH_THREADS(pthread_mutex_unlock(&store->lock));
    return slab ? slab->bytes : NULL;
}

void *kt_buffer_reserve(kt_buffer *buffer, size_t count, size_t item_bytes) {
    if (count > SIZE_MAX / 2 / item_bytes) {
        return NULL;
    }
    const size_t bytes = count * item_bytes;
    if (bytes > buffer->capacity || !buffer->data) {
        // The headroom spares a scene that grows a little with each frame.
        const size_t capacity = ((bytes + KT_FULL_OR_SMALL(bytes / 2, 0)) / 64 + 1) * 64;
        kt_aligned_free(buffer->data);
        buffer->data = kt_aligned_alloc(capacity);
        buffer->capacity = buffer->data ? capacity : 0;
    }
    return buffer->data;
}
