// Models and images as users bring them, through the command.
#include "build_settings.h"
#include "run.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t count_drawn(const char *path) {
    kt_image image = read_png(path);
    const uint32_t *pixels = image.pixels;
    uint32_t count = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        count += pixels[i] != pixels[0];
    }
    kt_image_free(&image);
    return count;
}

static void every_sample_model_is_seen(void **state) {
    (void)state;
    if (!KT_HAVE_ASSIMP) {
        skip();
    }
    test_path pattern = asset_path("formats");
    strncat(pattern.text, "/*/*.[ox]*", sizeof pattern.text - strlen(pattern.text) - 1);
    glob_t files;
    assert_int_equal(glob(pattern.text, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char whole[KT_PATH_BYTES];
        assert_non_null(realpath(files.gl_pathv[i], whole));
        KARAT(0, "render", whole, "-o", "seen.png", "--size", "160x120", "--set",
              "sun.light.shadow=none");
        if (count_drawn("seen.png") < 20) {
            FAIL_TEST("%s is hardly seen", whole);
        }
    }
    globfree(&files);
}

static void a_scene_from_windows_finds_its_files(void **state) {
    (void)state;
    write_png("windows/maps/wall.png", 1, 1, 0x40C040);
    write_scene("windows/a.xml", "0 0 0", "texture='.\\Maps\\WALL.png'");
    KARAT(0, "render", "windows/a.xml", "-o", "windows.png");
    assert_int_equal(first_pixel("windows.png"), 0x40C040FF);
    // Unlike a model's path, a scene's keeps its folders.
    write_scene("windows/a.xml", "0 0 0", "texture='old/maps/wall.png'");
    REFUSES("old/maps/wall.png", "render", "windows/a.xml", "-o", "windows.png");
}

// The texture is white, so only its absence differs.
static void a_lost_texture_never_passes_or_becomes_golden(void **state) {
    (void)state;
    write_model("suite/art", "white.png");
    write_png("suite/art/white.png", 1, 1, 0xFFFFFF);
    KARAT(0, "init", "suite/art/model.obj", "-o", "suite/a.xml", "--size", "8x8");
    KARAT(0, "test", "suite", "--update");
    const uint64_t golden = file_number("suite/a.png");
    assert_int_equal(remove(scratch_path("suite/art/white.png").text), 0);
    assert_contains(KARAT(2, "test", "suite").err, "white.png");
    assert_contains(KARAT(2, "test", "suite", "--update").err, "white.png");
    REFUSES("no such result", "approve", "suite", "a");
    scratch_text("expected.txt", "fail a\n");
    assert_contains(KARAT(2, "test", "suite", "--expect", "expected.txt").err, "white.png");
    REFUSES("white.png", "compare", "suite/a.xml", "suite/a.png");
    assert_int_equal(file_number("suite/a.png"), golden);
}

// A node that holds itself sends Assimp 5 round until the stack ends. On any thread, and whether
// or not a later release copes, the user gets the file's name and the status for trouble.
static void a_crash_in_assimp_names_the_file(void **state) {
    (void)state;
    scratch_text(
        "crash/loop.dae",
        "<COLLADA version='1.4.1'><library_visual_scenes><visual_scene id='s'>"
        "<node id='n'><instance_node url='#n'/></node></visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#s'/></scene></COLLADA>");
    REFUSES("loop.dae: ", "render", "crash/loop.dae", "-o", "loop.png");
    write_scene("crash/a.xml", "0 0 0", "");
    scratch_text(
        "crash/b.xml",
        "<scene><entity><camera/></entity><entity><mesh src='loop.dae'/></entity></scene>");
    assert_contains(KARAT(2, "test", "crash", "--update", "--threads", "2").err, "loop.dae: ");
    KARAT(0, "test", "crash", "--name", "a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_model_is_seen),
        cmocka_unit_test(a_scene_from_windows_finds_its_files),
        cmocka_unit_test(a_lost_texture_never_passes_or_becomes_golden),
        cmocka_unit_test(a_crash_in_assimp_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
