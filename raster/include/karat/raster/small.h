// What differs in libkarat-small.a, which docs/small.md describes. It and its shaders are compiled
// with -DKT_SMALL.
#ifndef KARAT_RASTER_SMALL_H
#define KARAT_RASTER_SMALL_H

#include <stddef.h>

#ifdef KT_SMALL
#define KT_IS_SMALL 1
#define KT_FULL_OR_SMALL(full, small) (small)
#else
#define KT_IS_SMALL 0
#define KT_FULL_OR_SMALL(full, small) (full)
#endif

// All the small library's memory comes from these two. Define both, or neither to get the C
// library's. `bytes` is a multiple of 64, and the address must be one. NULL fails Karat's call.
void *kt_small_allocate(size_t bytes);
// `memory` may be NULL.
void kt_small_free(void *memory);

#endif
