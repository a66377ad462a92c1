#include "contexts.h"

#include <stdlib.h>

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        FAIL_TEST("out of memory");
    }
    return memory;
}

int contexts_create(void **state) {
    static const uint32_t threads[THREAD_CHOICES] = {1, 2, 7};
    context_set *set = *state = allocate(1, sizeof *set);
    for (kt_isa isa = KT_ISA_PORTABLE; isa < KT_ISA_COUNT; isa++) {
        if (!kt_isa_available(isa)) {
            continue;
        }
        kt_context **contexts = set->contexts[set->isa_count++];
        for (int i = 0; i < THREAD_CHOICES; i++) {
            kt_error error;
            contexts[i] = kt_context_create(&(kt_context_desc){threads[i], isa}, &error);
            assert_succeeds(contexts[i], error);
        }
    }
    return 0;
}

int contexts_destroy(void **state) {
    context_set *set = *state;
    for (uint32_t i = 0; i < set->isa_count * THREAD_CHOICES; i++) {
        kt_context_destroy(set->contexts[i / THREAD_CHOICES][i % THREAD_CHOICES]);
    }
    free(set);
    return 0;
}

kt_context *context_for_seed(const context_set *set, uint64_t seed) {
    return set->contexts[seed % set->isa_count][seed / set->isa_count % THREAD_CHOICES];
}
