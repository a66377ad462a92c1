// The twin of the pbr shader gives the same pictures, on the suite's scenes.
#include "gl_support.h"

static void pbr_agrees(void **state) {
    assert_scenes_agree(state, "golden/suite/20-pbr/*.xml", 2, 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(pbr_agrees)};
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
