// Each fuzz target on its seeds, whole and damaged, so that none of them rots.
#include "targets.h"

#include <stdlib.h>
#include <string.h>

enum { DAMAGED_COPIES = 3 };

static const fuzz_target *target;
static random_source source = {1};
static int seeds;

static void try_seed(const void *data, size_t size) {
    assert_true(target->run(data, size));
    seeds++;
    for (int i = 0; i < DAMAGED_COPIES; i++) {
        const size_t kept = i == 0 ? random_below(&source, (uint32_t)size) : size;
        uint8_t *copy = memcpy(malloc(size), data, size);
        const uint32_t place = random_below(&source, (uint32_t)size);
        copy[place] ^= (uint8_t)(1 << random_below(&source, 8));
        (void)target->run(copy, kept);
        free(copy);
    }
}

static void seeds_are_accepted(void **state) {
    target = *state;
    seeds = 0;
    target->seed(try_seed);
    assert_true(seeds > 0);
}

int main(void) {
    struct CMUnitTest tests[FUZZ_TARGET_COUNT];
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        tests[i] = (struct CMUnitTest){fuzz_targets[i]->name, seeds_are_accepted,
                                       .initial_state = (void *)fuzz_targets[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
