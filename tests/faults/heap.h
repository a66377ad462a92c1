// Stands between Karat and the C library's allocators, through the linker's --wrap.
#ifndef KT_TESTS_FAULTS_HEAP_H
#define KT_TESTS_FAULTS_HEAP_H

#include <stdbool.h>
#include <stddef.h>

// Says whether the next allocation or thread fails. Calls come one at a time.
typedef bool heap_oracle(void);

void heap_watch(heap_oracle *fails);
// Returns how many of the blocks that were made since heap_watch() have not been freed.
size_t heap_unwatch(void);

#endif
