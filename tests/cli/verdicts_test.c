// Scenes and images that once got the wrong verdict.
#include "run.h"

#include <limits.h>
#include <stdlib.h>

static int copy_cases(void **unused) {
    (void)unused;
    char cases[PATH_MAX];
    assert_true(realpath("tests/golden/verdicts", cases) && setenv("CASES", cases, 1) == 0);
    SHELL(0, "cp \"$CASES\"/* .");
    return 0;
}

static void wrong_images_fail(void **state) {
    (void)state;
    static const char unmixed[] = "No mixture of its legal colours";
    assert_contains(KARAT(1, "compare", "checker.xml", "checker-unrelated.png").out, unmixed);
    assert_contains(KARAT(1, "compare", "poster.xml", "poster-green.png").out, unmixed);
    assert_contains(KARAT(1, "compare", "rug.xml", "rug-green.png").out, "(rug)");
    assert_contains(KARAT(1, "compare", "wire.xml", "wire-missing.png").out, "within 26x3");
}

static void a_tie_is_an_error_with_a_picture(void **state) {
    (void)state;
    REFUSES("\"wall\" and \"poster\" tie", "compare", "poster.xml", "poster-missing.png", "--diff",
            "tie.png");
    assert_true(exists("tie.png"));

    SHELL(0, "mkdir suite out && cp poster.xml suite && cp poster-missing.png out/poster.png && "
             "echo 'fail *' > all.txt && \"$0\" test suite --update");
    const outcome result = KARAT(2, "test", "suite", "--images", "out", "--expect", "all.txt");
    assert_contains(result.err, "8695 of 57600 pixels cannot be judged, within 94x99 at (114, 41)");
    assert_contains(result.err, "A mask can leave the region out.");
    assert_contains(result.out, "poster.diff.png");
}

static void a_multisampled_line_may_be_shaded_off_centre(void **state) {
    (void)state;
    KARAT(0, "compare", "msaa-line.xml", "msaa-line-llvmpipe.png");
}

static void a_drivers_fault_is_named(void **state) {
    (void)state;
    SHELL(0, "cp -R \"$CASES\"/../../../golden/suite/40-frames/blend-factors .");
    assert_contains(KARAT(1, "compare", "blend-factors", "blend-factors-llvmpipe.png").out,
                    "read as ARGB");
}

static void a_pass_says_what_it_took(void **state) {
    (void)state;
    SHELL(0, "cp \"$CASES\"/../swiftshader/2-pcf.png "
             "\"$CASES\"/../../../golden/suite/11-shadows/2-pcf.xml .");
    assert_contains(KARAT(0, "compare", "2-pcf.xml", "2-pcf.png").out, "4 sub-pixel bits");
    json_t *result = parse_json(KARAT(0, "compare", "2-pcf.xml", "2-pcf.png", "--json"));
    int pixel, texel, mips;
    assert_int_equal(json_unpack(result, "{s{s{sisisb}}}", "judgement", "capabilities",
                                 "subpixel_bits", &pixel, "subtexel_bits", &texel, "own_mips",
                                 &mips),
                     0);
    assert_true(pixel == 4 && texel == 8 && !mips);
    json_decref(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_images_fail),
        cmocka_unit_test(a_tie_is_an_error_with_a_picture),
        cmocka_unit_test(a_multisampled_line_may_be_shaded_off_centre),
        cmocka_unit_test(a_drivers_fault_is_named),
        cmocka_unit_test(a_pass_says_what_it_took),
    };
    return cmocka_run_group_tests(tests, copy_cases, NULL);
}
