// A context for each instruction set that this machine runs, at each of several thread counts.
#ifndef KT_TESTS_CONTEXTS_H
#define KT_TESTS_CONTEXTS_H

#include "support/testing.h"

enum { THREAD_CHOICES = 3 };

typedef struct context_set {
    uint32_t isa_count;
    kt_context *contexts[KT_ISA_COUNT][THREAD_CHOICES];
} context_set;

// A cmocka group's set-up and tear-down. Each test's `*state` is the context_set.
int contexts_create(void **state);
int contexts_destroy(void **state);

// Successive seeds take turns at the instruction sets and the thread counts.
kt_context *context_for_seed(const context_set *set, uint64_t seed);

// Zeroed memory, or the test fails.
void *allocate(size_t count, size_t size);

#endif
