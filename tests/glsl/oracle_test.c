// Random shaders against the naive evaluator. KARAT_GLSL_SEEDS gives how many, and may go on with
// the first seed, as in "1 4711".
#include "agreement.h"

#include <stdlib.h>

static void random_shaders_agree(void **state) {
    (void)state;
    const char *asked = getenv("KARAT_GLSL_SEEDS");
    char *rest;
    const uint32_t count = (uint32_t)strtoul(asked ? asked : "100", &rest, 10);
    const uint32_t first = (uint32_t)strtoul(rest, NULL, 10);
    for (uint32_t seed = first; seed < first + count; seed++) {
        tree *t = tree_of_seed(seed);
        assert_agrees(t, seed);
        free(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_shaders_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
