// Memory that starts on a cache line. Windows has no aligned_alloc(), and free() cannot release it.
#ifndef KT_RASTER_ALIGNED_H
#define KT_RASTER_ALIGNED_H

#include <stdlib.h>

// `bytes` is a multiple of 64.
#ifdef _WIN32
#include <malloc.h>
#define kt_aligned_alloc(bytes) _aligned_malloc(bytes, 64)
#define kt_aligned_free(memory) _aligned_free(memory)
#else
#define kt_aligned_alloc(bytes) aligned_alloc(64, bytes)
#define kt_aligned_free(memory) free(memory)
#endif

#endif
