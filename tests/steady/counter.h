// Counts the whole process's allocations, also those inside the C library, as in qsort().
#ifndef KT_TESTS_STEADY_COUNTER_H
#define KT_TESTS_STEADY_COUNTER_H

#include <stdint.h>

// Call it once, first. It needs glibc or a sanitizer.
void start_counting(void);
uint32_t allocation_count(void);

#endif
