// The linker leaves this file out of a program that has an allocator of its own. A C library for
// bare metal may lack aligned_alloc(), so the byte before a block says how far back malloc()'s
// starts.
#include <karat/raster.h>

#include <stdlib.h>

void *kt_small_allocate(size_t bytes) {
    uint8_t *start = bytes <= SIZE_MAX - 64 ? malloc(bytes + 64) : NULL;
    if (!start) {
        return NULL;
    }
    const uint8_t offset = (uint8_t)(64 - (uintptr_t)start % 64);
    start[offset - 1] = offset;
    return start + offset;
}

void kt_small_free(void *memory) {
    uint8_t *block = memory;
    free(block ? block - block[-1] : NULL);
}
