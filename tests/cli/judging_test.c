// Judging another renderer from the command line.
#include "run.h"

#include <string.h>

// A suite of "good" and "bad", and a renderer's images of them in "out".
static int write_suite(void **unused) {
    (void)unused;
    write_scene("suite/good.xml", "0.2 0.4 0.6", "");
    write_scene("suite/bad.xml", "0.2 0.4 0.6", "");
    KARAT(0, "test", "suite", "--update");
    SHELL(0, "mkdir out && cp suite/good.png out");
    KARAT(0, "render", "suite/bad.xml", "-o", "out/bad.png", "--set",
          "scene.background=0.6 0.4 0.2");
    return 0;
}

static void a_scene_allows_its_ranges_and_no_more(void **state) {
    (void)state;
    assert_contains(KARAT(0, "compare", "suite/good.xml", "out/good.png").out, "wide");
    json_t *result = parse_json(KARAT(1, "compare", "suite/bad.xml", "out/bad.png", "--profile",
                                      "minimum", "--diff", "diff.png", "--json"));
    const char *profile, *sentence;
    int excess;
    assert_int_equal(json_unpack(result, "{s{sssss{si}}}", "judgement", "profile", &profile,
                                 "sentence", &sentence, "worst", "excess", &excess),
                     0);
    assert_string_equal(profile, "minimum");
    assert_in_range(excess, 100, 102);
    assert_true(exists("diff.png"));
    json_decref(result);
}

static void a_folder_of_images_is_judged(void **state) {
    (void)state;
    const outcome result = KARAT(1, "test", "suite", "--images", "out");
    assert_contains(result.out, "FAIL    bad\n");
    assert_contains(result.out, "karat trace suite/bad.xml ");
    assert_contains(result.out, "ok      good (");
    assert_contains(KARAT(2, "approve", "suite", "bad").err, "no such result");
    REFUSES("--backend cpu", "test", "suite", "--images", "out", "--update");
    SHELL(0, "mkdir half && cp out/good.png half");
    assert_contains(KARAT(2, "test", "suite", "--images", "half").out, "MISSING bad");
}

static void a_stale_golden_stops_the_judging(void **state) {
    (void)state;
    write_scene("stale/good.xml", "0.2 0.4 0.6", "");
    KARAT(2, "test", "stale", "--images", "out");
    write_png("stale/good.png", 8, 8, 0);
    assert_contains(KARAT(1, "test", "stale", "--images", "out").out, "was not judged");
    scratch_text("excuse.txt", "fail good");
    KARAT(1, "test", "stale", "--images", "out", "--expect", "excuse.txt");
    KARAT(0, "test", "stale", "--images", "out", "--size", "8x8");
}

static outcome with_list(int status, const char *list) {
    scratch_text("list.txt", list);
    return KARAT(status, "test", "suite", "--images", "out", "--expect", "list.txt");
}

static void a_list_expects_failures(void **state) {
    (void)state;
    assert_contains(with_list(0, "\xEF\xBB\xBF# known\r\n\r\n  Fail\tbad  # swapped\r\n").out,
                    "1 failed as expected");
    assert_contains(with_list(1, "\nfail *").out, "it passes, but list.txt:2");
    assert_contains(with_list(0, "fail *\nskip good").out, "1 failed as expected, 1 skipped");
    assert_contains(with_list(2, "fail bad\r\n\rskip good\rgood").err, "list.txt:4");
    assert_contains(with_list(2, "skip *").err, "every scene was skipped");
    assert_contains(with_list(2, "fail bad\ngood").err, "list.txt:2");
    SHELL(0, "printf 'fail bad\\r\\n' | iconv -t UTF-16 > wide.txt");
    assert_contains(KARAT(0, "test", "suite", "--images", "out", "--expect", "wide.txt").out,
                    "1 failed as expected");
}

static void a_mask_hides_only_its_pixels(void **state) {
    (void)state;
    kt_image image = read_png("out/good.png"), mask;
    kt_error error;
    assert_succeeds(kt_image_create(&mask, 8, 8, &error), error);
    SHELL(0, "mkdir spotted masks");
    ((uint32_t *)mask.pixels)[63] = UINT32_MAX;
    assert_succeeds(kt_image_write_png(&mask, scratch_path("masks/good.png").text, true, &error),
                    error);
    for (int spots = 1; spots <= 2; spots++) {
        ((uint32_t *)image.pixels)[64 - spots] = 0;
        assert_succeeds(
            kt_image_write_png(&image, scratch_path("spotted/good.png").text, false, &error),
            error);
        KARAT(1, "test", "suite", "--name", "good", "--images", "spotted");
        KARAT(spots - 1, "test", "suite", "--name", "good", "--images", "spotted", "--masks",
              "masks");
    }
    kt_image_free(&image);
    kt_image_free(&mask);
    REFUSES("no such folder", "test", "suite", "--masks", "nowhere");
}

static void a_command_is_run_for_each_scene(void **state) {
    (void)state;
    assert_contains(KARAT(1, "test", "suite", "--command", "cp out/{name}.png {output}").out,
                    "1 matched, 1 different");
    const char *picky = "sh -c 'test {name} = good || exit 77; cp out/good.png $0' {output}";
    assert_contains(KARAT(0, "test", "suite", "--command", picky).out, "1 skipped");
    KARAT(2, "test", "suite", "--command", picky, "--name", "bad");
    KARAT(2, "test", "suite", "--command", "sh -c 'sleep 30' {output}", "--time-limit", "1",
          "--name", "bad");
}

static void a_backend_gets_the_suite_that_came_with_karat(void **state) {
    (void)state;
    const outcome result =
        SHELL(0, "mkdir -p prefix/bin prefix/share/karat && cp \"$0\" prefix/bin && "
                 "cp -R suite prefix/share/karat && prefix/bin/karat suite && "
                 "prefix/bin/karat test --images out --name good");
    assert_contains(result.out, "/prefix/share/karat/suite\nok      good");
    REFUSES("usage: karat test DIR", "test");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_allows_its_ranges_and_no_more),
        cmocka_unit_test(a_folder_of_images_is_judged),
        cmocka_unit_test(a_stale_golden_stops_the_judging),
        cmocka_unit_test(a_list_expects_failures),
        cmocka_unit_test(a_mask_hides_only_its_pixels),
        cmocka_unit_test(a_command_is_run_for_each_scene),
        cmocka_unit_test(a_backend_gets_the_suite_that_came_with_karat),
    };
    return cmocka_run_group_tests(tests, write_suite, NULL);
}
