// The linker leaves this file out of a program that has an allocator of its own.
#include "../aligned.h"

void *kt_small_allocate(size_t bytes) {
    return kt_system_alloc(bytes);
}

void kt_small_free(void *memory) {
    kt_system_free(memory);
}
