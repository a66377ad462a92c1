// Where the rasterizer's memory comes from.
#ifndef KT_RASTER_ALIGNED_H
#define KT_RASTER_ALIGNED_H

#include <karat/raster.h>

#include <stdlib.h>
#include <string.h>

// The first two are for memory that starts on a cache line, where `bytes` is a multiple of 64.
#ifdef KT_SMALL
#define kt_aligned_alloc kt_small_allocate
#define kt_aligned_free kt_small_free
#define kt_zeroed_free kt_small_free

static inline void *kt_zeroed_alloc(size_t count, size_t size) {
    void *memory =
        count <= SIZE_MAX / 2 / size ? kt_small_allocate((count * size + 63) / 64 * 64) : NULL;
    return memory ? memset(memory, 0, count * size) : NULL;
}
#else
// Windows has no aligned_alloc(), and free() cannot release its like.
#ifdef _WIN32
#include <malloc.h>
#define kt_aligned_alloc(bytes) _aligned_malloc(bytes, 64)
#define kt_aligned_free _aligned_free
#else
#define kt_aligned_alloc(bytes) aligned_alloc(64, bytes)
#define kt_aligned_free free
#endif
#define kt_zeroed_alloc calloc
#define kt_zeroed_free free
#endif

#endif
