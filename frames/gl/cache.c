// Keeps OpenGL objects for as long as frames use them.
#include "gl.h"

#if KT_HAVE_GL
#include <stdlib.h>

static kt_gl_entry **bucket_of(kt_gl_cache *cache, kt_gl_key key) {
    return &cache->buckets[((key.low ^ key.high) * 0x9E3779B97F4A7C15U >> 40) % KT_GL_BUCKETS];
}

void *kt_gl_cache_find(kt_gl_cache *cache, kt_gl_key key) {
    kt_gl_entry *entry = *bucket_of(cache, key);
    while (entry && (entry->key.low != key.low || entry->key.high != key.high)) {
        entry = entry->next_in_bucket;
    }
    return entry;
}

void *kt_gl_cache_get(kt_gl_cache *cache, kt_gl_key key, size_t size,
                      void (*destroy)(kt_gl_entry *entry), kt_error *error) {
    kt_gl_entry **bucket = bucket_of(cache, key), *entry = kt_gl_cache_find(cache, key);
    if (!entry) {
        entry = calloc(1, size);
        if (!entry) {
            kt_error_set(error, "out of memory");
            return NULL;
        }
        *entry = (kt_gl_entry){key, *bucket, cache->first, 0, destroy};
        *bucket = cache->first = entry;
    }
    entry->last_frame = cache->frame;
    return entry;
}

void kt_gl_cache_evict(kt_gl_cache *cache, uint64_t frames) {
    for (kt_gl_entry **link = &cache->first; *link;) {
        kt_gl_entry *entry = *link;
        if (cache->frame - entry->last_frame < frames) {
            link = &entry->next;
            continue;
        }
        kt_gl_entry **in_bucket = bucket_of(cache, entry->key);
        while (*in_bucket != entry) {
            in_bucket = &(*in_bucket)->next_in_bucket;
        }
        *in_bucket = entry->next_in_bucket;
        *link = entry->next;
        entry->destroy(entry);
        free(entry);
    }
    cache->frame++;
}
#endif
