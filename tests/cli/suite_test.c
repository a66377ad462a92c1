#include "build_settings.h"
#include "run.h"

#include <string.h>
#include <unistd.h>

static void scenes_run_in_sorted_order_at_any_depth(void **state) {
    (void)state;
    write_scene("order/b.xml", "0 0 0", "");
    write_scene("order/a/deep/z.xml", "0 0 0", "");
    write_scene("order/C.XML", "0 0 0", "");
    scratch_text("order/._b.xml", "attributes");
    assert_int_equal(symlink("..", scratch_path("order/a/loop").text), 0);
    KARAT(0, "test", "order", "--update");
    assert_string_equal(KARAT(0, "test", "order/").out, "ok      C\nok      a/deep/z\nok      b\n"
                                                        "3 matched, 0 different, 0 errors\n");
}

static void an_empty_or_missing_suite_is_trouble(void **state) {
    (void)state;
    scratch_text("hollow/notes.txt", "");
    REFUSES("empty", "test", "hollow");
    REFUSES("empty", "test", "hollow", "--update");
    REFUSES("absent", "test", "absent");
}

static void a_missing_golden_stays_missing(void **state) {
    (void)state;
    write_scene("new/a.xml", "0 0 0", "");
    for (int run = 0; run < 2; run++) {
        assert_contains(KARAT(2, "test", "new").err, "new/a.png");
        assert_false(exists("new/a.png"));
    }
    REFUSES(KT_HAVE_GL ? "--backend cpu" : "libepoxy-dev", "test", "new", "--update", "--backend",
            "gl");
}

static void trouble_outranks_a_difference_and_stops_nothing(void **state) {
    (void)state;
    write_scene("mixed/a.xml", "0 0 0", "");
    write_scene("mixed/c.xml", "0 0 0", "");
    write_scene("mixed/d.xml", "0 0 0", "");
    KARAT(0, "test", "mixed", "--update");
    scratch_text("mixed/a.png", "");
    scratch_text("mixed/b.xml", "<scene");
    write_png("mixed/c.png", 8, 8, 0);
    const outcome result = KARAT(2, "test", "mixed");
    assert_contains(result.out, "1 matched, 1 different, 2 errors");
    assert_contains(result.out, "no hash");
    assert_contains(result.err, "mixed/a.png");
    assert_contains(result.err, "mixed/b.xml");
}

static void a_missing_model_texture_is_trouble(void **state) {
    (void)state;
    write_model("bare", "lost.png");
    KARAT(0, "init", "bare/model.obj", "-o", "bare/scene.xml", "--size", "8x8");
    assert_contains(KARAT(2, "test", "bare", "--update").err, "lost.png");
    assert_false(exists("bare/scene.png"));
}

// Makes the golden image one that `version` drew, with one pixel different.
static void forge_golden(const char *path, uint32_t version) {
    kt_image golden = read_png(path);
    *(uint8_t *)golden.pixels = 7;
    golden.rendering_version = version;
    kt_error error;
    assert_succeeds(kt_image_write_png(&golden, scratch_path(path).text, false, &error), error);
    kt_image_free(&golden);
}

static void a_failure_says_what_changed(void **state) {
    (void)state;
    write_scene("why/sub/a.xml", "0 0 0", "");
    KARAT(0, "test", "why", "--update");
    assert_contains(KARAT(1, "test", "why", "--set", "shape.material.color=1 0 0").out,
                    "the inputs changed");
    assert_int_equal(first_pixel("karat-failures/sub/a.actual.png"), 0xFF0000FF);
    assert_int_equal(first_pixel("karat-failures/sub/a.diff.png"), 0xFFFF00FF);

    forge_golden("why/sub/a.png", KT_RENDERING_VERSION);
    const outcome result = KARAT(1, "test", "why");
    assert_contains(result.out, "the rendering changed");
    assert_contains(result.out, "karat trace why/sub/a.xml 0 0");
}

static void another_rendering_version_is_told_from_an_edit(void **state) {
    (void)state;
    write_scene("rules/a.xml", "0 0 0", "");
    KARAT(0, "test", "rules", "--update");
    kt_image golden = read_png("rules/a.png");
    assert_int_equal(golden.rendering_version, KT_RENDERING_VERSION);
    kt_image_free(&golden);

    forge_golden("rules/a.png", KT_RENDERING_VERSION + 1);
    assert_contains(KARAT(1, "test", "rules").out, "Karat's rules changed, not the scene");
    assert_contains(KARAT(1, "test", "rules", "--json").out, "\"rules\", \"expected_image");
    assert_contains(KARAT(1, "test", "rules", "--set", "shape.material.color=1 0 0").out,
                    "the inputs changed, and so did Karat's rules");

    forge_golden("rules/a.png", 0);
    assert_contains(KARAT(1, "test", "rules").out, "rendering version 1,");
}

static void failure_images_stay_outside_the_suite(void **state) {
    (void)state;
    write_scene("here/a.xml", "0 0 0", "");
    write_png("here/a.png", 8, 8, 0);
    const launch inside = {.status = 1, .folder = "here"};
    json_t *result = parse_json(KARAT_WITH(inside, "test", ".", "--json"));
    const char *actual;
    assert_int_equal(json_unpack(result, "{s[{ss}]}", "scenes", "actual_image", &actual), 0);
    assert_int_equal(access(actual, R_OK), 0);
    assert_null(strstr(actual, "/here/"));
    assert_false(exists("here/karat-failures"));
    json_decref(result);
    REFUSES("outside", "test", "here", "--failures", "here/new/out");
    KARAT(1, "test", "here", "--failures", "here-out");
    assert_true(exists("here-out/a.diff.png"));
}

static void update_rewrites_only_what_changed(void **state) {
    (void)state;
    write_scene("again/same.xml", "0 0 0", "");
    write_scene("again/edited.xml", "0 0 0", "");
    KARAT(0, "test", "again", "--update");
    const uint64_t same = file_number("again/same.png");
    write_scene("again/edited.xml", "0 0 0", "color='0 1 0'");
    assert_contains(KARAT(0, "test", "again", "--update").out, "1 matched, 1 written");
    assert_int_equal(file_number("again/same.png"), same);
    assert_int_equal(first_pixel("again/edited.png"), 0x00FF00FF);
}

static void update_spares_every_texture(void **state) {
    (void)state;
    write_scene("own/wood.xml", "0 0 0", "color='1 0 0' texture='wood.png'");
    write_png("own/wood.png", 1, 1, 0x123456);
    assert_contains(KARAT(2, "test", "own", "--update").err, "is read by own/wood.xml");
    assert_int_equal(first_pixel("own/wood.png"), 0x123456FF);

    write_scene("other/a.xml", "0 0 0", "");
    write_scene("other/z/reader.xml", "0 0 0", "texture='../a.png'");
    write_png("other/a.png", 1, 1, 0x123456);
    assert_contains(KARAT(2, "test", "other", "--update").err, "is read by other/z/reader.xml");
    assert_true(exists("other/z/reader.png"));
    KARAT(2, "test", "other", "--update", "--set", "shape.material.texture=none");
    write_scene("other/z/reader.xml", "0 0 0", "texture='../a.png' typo='1'");
    assert_contains(KARAT(2, "test", "other", "--update").err, "may read it");
    assert_int_equal(first_pixel("other/a.png"), 0x123456FF);
}

static void a_frame_file_hides_no_scene(void **state) {
    (void)state;
    write_scene("shots/both/a.xml", "0 0 0", "");
    write_scene("shots/named.json/b.xml", "0 0 0", "");
    write_scene("shots/sprites/c.xml", "0 0 0", "");
    scratch_text("shots/sprites/frame.json", "{\"duration\": 100}");
    KARAT(0, "export", "shots/both/a.xml", "-o", "shots/both");
    KARAT(0, "test", "shots", "--update");
    assert_string_equal(KARAT(0, "test", "shots").out,
                        "ok      both\nok      both/a\nok      named.json/b\nok      sprites/c\n"
                        "4 matched, 0 different, 0 errors\n");
    scratch_text("shots/both/frame.json", "{");
    assert_contains(KARAT(2, "test", "shots").out, "3 matched, 0 different, 1 error");
}

static void an_excluded_scene_holds_nothing_up(void **state) {
    (void)state;
    write_scene("piped/fine.xml", "0 0 0", "");
    KARAT(0, "test", "piped", "--update");
    write_scene("piped/fine.xml", "1 0 0", "");
    SHELL(0, "mkfifo piped/stuck.xml && timeout 20 \"$0\" test piped --update --exclude stuck");
    assert_contains(KARAT(2, "test", "piped").out, "1 matched, 0 different, 1 error");
}

static void any_file_name_gives_valid_json(void **state) {
    (void)state;
    write_scene("names/caf\xE9 \"\xC3\xA9\"\n\xE2\x82.xml", "0 0 0", "");
    json_t *result = parse_json(KARAT(2, "test", "names", "--json"));
    const char *name;
    assert_int_equal(json_unpack(result, "{s[{ss}]}", "scenes", "name", &name), 0);
    assert_string_equal(name, "caf\uFFFD \"\u00E9\"\n\uFFFD\uFFFD");
    json_decref(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes_run_in_sorted_order_at_any_depth),
        cmocka_unit_test(an_empty_or_missing_suite_is_trouble),
        cmocka_unit_test(a_missing_golden_stays_missing),
        cmocka_unit_test(trouble_outranks_a_difference_and_stops_nothing),
        cmocka_unit_test(a_missing_model_texture_is_trouble),
        cmocka_unit_test(a_failure_says_what_changed),
        cmocka_unit_test(another_rendering_version_is_told_from_an_edit),
        cmocka_unit_test(failure_images_stay_outside_the_suite),
        cmocka_unit_test(update_rewrites_only_what_changed),
        cmocka_unit_test(update_spares_every_texture),
        cmocka_unit_test(a_frame_file_hides_no_scene),
        cmocka_unit_test(an_excluded_scene_holds_nothing_up),
        cmocka_unit_test(any_file_name_gives_valid_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
