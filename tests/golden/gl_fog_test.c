// Fog of war and the scene's raster rules, in Karat and on llvmpipe.
#include "gl_support.h"

static void fog_agrees(void **state) {
    assert_scenes_agree(state, "golden/suite/33-fog/*.xml", 2, 0.001);
}

static void raster_rules_agree(void **state) {
    assert_scenes_agree(state, "golden/suite/30-conventions/*.xml", 2, 0.001);
    assert_scenes_agree(state, "golden/suite/32-stencil-and-masks/*.xml", 1, 0);
    // OpenGL ends its lines by another rule.
    assert_scenes_agree(state, "golden/suite/31-lines-and-points/*.xml", 1, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(fog_agrees),
                                       cmocka_unit_test(raster_rules_agree)};
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
