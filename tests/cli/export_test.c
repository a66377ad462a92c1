// Exported frames in each command, and the examples of a user's own backend.
#include "build_settings.h"
#include "run.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static void every_command_takes_a_frame(void **state) {
    (void)state;
    write_scene("scene.xml", "0 0 1", "color='1 0 0'");
    KARAT(0, "export", "scene.xml", "-o", "suite/red");
    KARAT(0, "render", "suite/red", "-o", "frame.png");
    assert_int_equal(first_pixel("frame.png"), 0xFF0000FF);
    KARAT(0, "compare", "scene.xml", "frame.png");
    KARAT(0, "compare", "suite/red", "frame.png");
    KARAT(0, "compare", "suite/red/frame.json", "frame.png");
    write_png("green.png", 8, 8, 0x00FF00);
    KARAT(1, "compare", "suite/red", "green.png");
    assert_contains(KARAT(0, "bench", "suite/red", "--frames", "2").out, "2 frames of 8x8");
    KARAT(0, "export", "suite/red", "-o", "copy");
    KARAT(0, "compare", "copy", "frame.png");

    KARAT(0, "test", "suite", "--update");
    assert_true(exists("suite/red.png"));
    KARAT(0, "test", "suite");
    KARAT(0, "export", "scene.xml", "-o", "suite/red", "--set", "scene.background=0 1 0");
    assert_contains(KARAT(1, "test", "suite").out, "the inputs changed");
}

static void a_frame_is_neither_changed_nor_replaced(void **state) {
    (void)state;
    write_scene("scene.xml", "0 0 1", "");
    REFUSES("needs -o DIR", "export", "scene.xml");
    REFUSES("scene.xml", "export", "scene.xml", "-o", "scene.xml");
    REFUSES("absent.xml", "export", "absent.xml", "-o", "unmade");
    assert_false(exists("unmade"));
    KARAT(0, "export", "scene.xml", "-o", "f");
    REFUSES("cannot change its size", "render", "f", "-o", "a.png", "--size", "4x4");
    REFUSES("no properties", "render", "f", "-o", "a.png", "--set", "scene.msaa=4");
    REFUSES("cannot be written", "render", "f", "-o", "f/frame.json");
    REFUSES("cannot be written", "export", "f", "-o", "f");
}

static void a_suite_that_is_altered_skips_its_sound_frames(void **state) {
    (void)state;
    write_scene("mixed/scene.xml", "0 0 1", "");
    KARAT(0, "export", "mixed/scene.xml", "-o", "mixed/frame");
    KARAT(0, "test", "mixed", "--update");
    assert_contains(KARAT(0, "test", "mixed", "--set", "scene.width=8").out, "skip    frame\n");
    assert_contains(KARAT(0, "test", "mixed", "--size", "8x8").out, "2 matched");
    scratch_text("mixed/frame/frame.json", "{");
    KARAT(2, "test", "mixed", "--set", "scene.width=8");
}

// Runs a line in the scratch folder, with $ROOT for the source tree and $BUILD for the build.
static void assert_shell(const char *line, int status, const char *part) {
    char root[PATH_MAX], build[PATH_MAX], command[1024];
    assert_true(realpath(".", root) && realpath(KT_BUILD_DIR, build));
    assert_int_equal(setenv("ROOT", root, 1) | setenv("BUILD", build, 1) |
                         setenv("SCRATCH", scratch_path(".").text, 1),
                     0);
    (void)snprintf(command, sizeof command, "cd \"$SCRATCH\" && { %s; } >said 2>&1", line);
    const int ending = system(command);
    kt_bytes said;
    kt_error error;
    assert_succeeds(kt_file_read(scratch_path("said").text, 1 << 20, &said, &error), error);
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status || !strstr((char *)said.data, part)) {
        FAIL_TEST("%s: wait status %#x\n%s", line, (unsigned)ending, said.data);
    }
    free(said.data);
}

#define KARAT_PROGRAM "\"$BUILD/karat\" "
#define EXAMPLE(name) "\"$BUILD/examples/own-backend/" name "\" "
#define SUITE "\"$ROOT/golden/suite\" "

static void the_example_with_callbacks_passes(void **state) {
    (void)state;
    assert_shell(EXAMPLE("callbacks") SUITE "'0[1-3]-*' 04-cameras/5-interpolation", 0,
                 "17 matched");
    assert_shell(EXAMPLE("callbacks") SUITE "06-textures", 2, "no textures yet");
}

static void the_example_as_a_command_passes(void **state) {
    (void)state;
    assert_shell(KARAT_PROGRAM "test " SUITE "--name '0[1-3]-*' --command "
                               "\"'$BUILD/examples/own-backend/command' {frame} {output}\"",
                 0, "16 matched");
}

static void the_example_as_a_folder_passes_until_an_image_is_wrong(void **state) {
    (void)state;
    assert_shell("\"$ROOT/examples/own-backend/images.sh\" " KARAT_PROGRAM EXAMPLE(
                     "command") "\"$ROOT/golden/suite/01-triangles\" images",
                 0, "5 matched");
    assert_shell("cp images/1-flat.png images/2-colors.png && " KARAT_PROGRAM
                 "test \"$ROOT/golden/suite/01-triangles\" --images images",
                 1, "4 matched");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_takes_a_frame),
        cmocka_unit_test(a_frame_is_neither_changed_nor_replaced),
        cmocka_unit_test(a_suite_that_is_altered_skips_its_sound_frames),
        cmocka_unit_test(the_example_with_callbacks_passes),
        cmocka_unit_test(the_example_as_a_command_passes),
        cmocka_unit_test(the_example_as_a_folder_passes_until_an_image_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
