// The WebGL example in a browser: a third opinion on the judge. `make test-webgl` runs the whole
// suite.
#include "run.h"

static void a_sample_of_the_suite_passes(void **state) {
    (void)state;
    require_browser();
    const outcome result = SHELL(
        0, "set -- 01-triangles 06-textures/8-mips 07-blending/5-target-alpha 09-lights/6-many "
           "15-msaa 16-shadow-filters/mixed 16-shadow-filters/point-pcf 19-fxaa/4-srgb "
           "31-lines-and-points/2-points 32-stencil-and-masks/4-depth-bias 34-combined 40-frames; "
           "node \"$ROOT/examples/webgl/draw.mjs\" \"$0\" \"$ROOT/golden/suite\" images \"$@\" && "
           "\"$0\" test \"$ROOT/golden/suite\" --images images --expect "
           "\"$ROOT/examples/webgl/swiftshader.txt\" $(printf ' --name %s' \"$@\")");
    assert_contains(result.out, " 0 different, 0 errors, 3 failed as expected, 2 skipped");
}

// The image of one frame is judged as that of another, whose shadow map alone differs.
static void a_failure_names_its_pass(void **state) {
    (void)state;
    require_browser();
    const outcome result =
        SHELL(1, "node \"$ROOT/examples/webgl/draw.mjs\" \"$0\" \"$ROOT/golden/suite\" biased "
                 "11-shadows/1-hard --set sun.light.shadow-slope-bias=30 && "
                 "\"$0\" test \"$ROOT/golden/suite\" --images biased --name 11-shadows/1-hard");
    assert_contains(result.out, "The first pass out of range is \"shadows\".");
}

static void golden_images_are_never_replaced(void **state) {
    (void)state;
    require_browser();
    write_scene("suite/a.xml", "0 0 0", "");
    write_png("suite/a.png", 8, 8, 0);
    assert_contains(SHELL(2, "node \"$ROOT/examples/webgl/draw.mjs\" \"$0\" suite suite").err,
                    "holds scenes");
    assert_true(exists("suite/a.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sample_of_the_suite_passes),
        cmocka_unit_test(a_failure_names_its_pass),
        cmocka_unit_test(golden_images_are_never_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
