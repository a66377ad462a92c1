// The life of a golden image: new, changed, approved and orphaned.
#include "run.h"

#include <string.h>
#include <unistd.h>

static void only_the_chosen_results_are_approved(void **state) {
    (void)state;
    write_scene("chosen/a.xml", "0 0 0", "");
    write_scene("chosen/b.xml", "0 0 0", "");
    REFUSES("no such result", "approve", "chosen", "--all");
    assert_contains(KARAT(2, "test", "chosen").out, "2 new");
    REFUSES("names of scenes or --all", "approve", "chosen");
    REFUSES("the name \"c\"", "approve", "chosen", "a", "c");
    assert_contains(KARAT(0, "approve", "chosen", "a").out, "1 written");
    assert_false(exists("chosen/b.png") || exists("karat-failures/a.actual.png"));
    KARAT(0, "approve", "chosen", "--all");
    KARAT(0, "test", "chosen");
}

static void what_was_not_seen_is_not_approved(void **state) {
    (void)state;
    write_scene("seen/s.xml", "0 0 0", "");
    KARAT(0, "test", "seen", "--update");
    write_scene("seen/s.xml", "0 0 0", "color='0 1 0'");
    KARAT(1, "test", "seen");
    write_scene("seen/s.xml", "0 0 0", "color='0 0 1'");
    assert_contains(KARAT(2, "approve", "seen", "s").err, "out of date");
    assert_int_equal(first_pixel("seen/s.png"), 0xFFFFFFFF);
    KARAT(1, "test", "seen");
    KARAT(0, "approve", "seen", "s");
    assert_int_equal(first_pixel("seen/s.png"), 0x0000FFFF);
}

static void approval_spares_a_texture(void **state) {
    (void)state;
    write_scene("shared/t.xml", "0 0 0", "");
    write_scene("shared/user.xml", "0 0 0", "texture='t.png'");
    write_png("shared/t.png", 1, 1, 0x123456);
    KARAT(1, "test", "shared", "--name", "t");
    assert_contains(KARAT(2, "approve", "shared", "t").err, "is read by shared/user.xml");
    assert_int_equal(first_pixel("shared/t.png"), 0x123456FF);
}

static void failure_images_go_when_the_scene_passes(void **state) {
    (void)state;
    write_scene("stale/x.xml", "0 0 0", "");
    KARAT(0, "test", "stale", "--update");
    KARAT(1, "test", "stale", "--set", "scene.background=1 0 0");
    assert_true(exists("karat-failures/x.expected.png"));
    scratch_text("karat-failures/x.notes.png", "the user's");
    KARAT(0, "test", "stale");
    assert_string_equal(SHELL(0, "ls karat-failures/x.*").out, "karat-failures/x.notes.png\n");
}

static void an_orphan_is_reported_and_kept(void **state) {
    (void)state;
    write_scene("left/gone.xml", "0 0 0", "");
    write_scene("left/here.xml", "0 0 0", "texture='texture.png'");
    write_png("left/texture.png", 1, 1, 0x123456);
    KARAT(0, "test", "left", "--update");
    assert_int_equal(unlink(scratch_path("left/gone.xml").text), 0);
    const outcome result = KARAT(0, "test", "left", "--update");
    assert_contains(result.out, "orphan  gone\n");
    assert_null(strstr(result.out, "texture"));
    assert_true(exists("left/gone.png"));
}

static void an_exported_frame_is_a_scene(void **state) {
    (void)state;
    write_scene("source.xml", "0 0 1", "");
    KARAT(0, "export", "source.xml", "-o", "frames/saved");
    assert_contains(KARAT(0, "test", "frames", "--update").out, "written saved\n");
    assert_contains(KARAT(0, "test", "frames").out, "1 matched");
    KARAT(0, "compare", "source.xml", "frames/saved.png", "--exact");
    KARAT(0, "compare", "frames/saved", "frames/saved.png");
}

static void pairs_need_no_scene(void **state) {
    (void)state;
    write_png("want/same.png", 2, 2, 0x0A141E);
    write_png("got/same.PNG", 2, 2, 0x0A141E);
    write_png("want/deep/near.png", 2, 2, 0x0A141E);
    write_png("got/deep/near.png", 2, 2, 0x0A1420);
    KARAT(1, "test", "want", "--pairs", "got");
    KARAT(0, "test", "want", "--pairs", "got", "--tolerance", "2");

    write_png("got/fresh/new.png", 2, 2, 0x0A141E);
    write_png("want/lost.png", 2, 2, 0);
    write_png("want/hurt.png", 2, 2, 0);
    scratch_text("got/hurt.png", "");
    for (int run = 0; run < 2; run++) {
        const outcome result = KARAT(2, "test", "want", "--pairs", "got");
        assert_contains(result.out, "1 matched, 1 different, 1 error, 1 new, 1 missing");
        assert_contains(result.err, "want/fresh/new.png");
        assert_contains(result.err, "got/hurt.png");
    }
    assert_contains(KARAT(0, "approve", "want", "--pairs", "got", "--all").out, "2 written");
    SHELL(0,
          "cmp want/fresh/new.png got/fresh/new.png && cmp want/deep/near.png got/deep/near.png");
    REFUSES("with itself", "test", "want", "--pairs", "./want");
    REFUSES("--pairs", "test", "want");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_chosen_results_are_approved),
        cmocka_unit_test(what_was_not_seen_is_not_approved),
        cmocka_unit_test(approval_spares_a_texture),
        cmocka_unit_test(failure_images_go_when_the_scene_passes),
        cmocka_unit_test(an_orphan_is_reported_and_kept),
        cmocka_unit_test(an_exported_frame_is_a_scene),
        cmocka_unit_test(pairs_need_no_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
