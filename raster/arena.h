// Memory that lasts for one pass. Its slabs are kept, so a steady frame allocates nothing.
#ifndef KT_RASTER_ARENA_H
#define KT_RASTER_ARENA_H

#include <karat/raster.h>

#ifndef KT_SMALL
#include <pthread.h>
#endif

enum {
    KT_SLAB_BYTES = KT_FULL_OR_SMALL(1 << 17, 1 << 14),
    KT_ARENA_LOOKAHEAD = KT_FULL_OR_SMALL(4096, 0)
};

// The slabs of all threads.
typedef struct kt_slab_store {
#ifndef KT_SMALL
    pthread_mutex_t lock;
#endif
    struct kt_slab *first, **unused;
} kt_slab_store;

// One thread's place in its current slab. Zero it when the store is reset.
typedef struct kt_arena {
    char *next;
    size_t left;
} kt_arena;

void kt_slab_store_init(kt_slab_store *store);
// Makes every slab unused.
void kt_slab_store_reset(kt_slab_store *store);
void kt_slab_store_free(kt_slab_store *store);
// NULL when out of memory.
char *kt_slab_store_take(kt_slab_store *store);

// `bytes` is a multiple of 64, up to KT_SLAB_BYTES. NULL when out of memory.
static inline void *kt_arena_take(kt_arena *arena, kt_slab_store *store, size_t bytes) {
    if (arena->left < bytes) {
        char *slab = kt_slab_store_take(store);
        if (!slab) {
            return NULL;
        }
        *arena = (kt_arena){slab, KT_SLAB_BYTES};
    }
    // Another core may hold these lines from the last pass, and taking them back is slow.
    for (size_t ahead = KT_ARENA_LOOKAHEAD; ahead < KT_ARENA_LOOKAHEAD + bytes; ahead += 64) {
        __builtin_prefetch(arena->next + ahead, 1);
    }
    arena->left -= bytes;
    arena->next += bytes;
    return arena->next - bytes;
}

// A block of memory that only grows.
typedef struct kt_buffer {
    void *data;
    size_t capacity;
} kt_buffer;

// Room for `count` items, aligned to 64. Growing loses the contents. NULL when out of memory.
void *kt_buffer_reserve(kt_buffer *buffer, size_t count, size_t item_bytes);

#endif
