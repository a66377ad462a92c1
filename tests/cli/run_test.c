// karat run: a real program on the driver, and shell scripts around it.
#include "build_settings.h"
#include "run.h"

#include <stdlib.h>
#include <string.h>

static int find_knot(void **state) {
    (void)state;
    // In a build with ASan, whose library would otherwise insist on being the first.
    (void)setenv("ASAN_OPTIONS", "verify_asan_link_order=0", false);
    char *knot = realpath(KT_BUILD_DIR "/examples/gl/knot", NULL);
    const int code = knot ? setenv("KNOT", knot, true) : 0;
    free(knot);
    return code;
}

static const char *knot(void) {
    if (!KT_HAVE_DRIVER) {
        REFUSES("built without its GL driver", "run", "--", "true");
        skip();
    }
    return getenv("KNOT");
}

static void a_frame_has_the_same_bits_on_every_instruction_set(void **state) {
    (void)state;
    assert_contains(KARAT(0, "run", "--clock", "10", "--frame", "3", "--screenshot", "new/one.png",
                          "--", knot())
                        .out,
                    "Drawing on Karat");
    kt_image image = read_png("new/one.png");
    assert_true(image.width == 640 && image.height == 360 && !image.alpha);
    kt_image_free(&image);
    assert_int_equal(first_pixel("new/one.png"), 0x1A1C24FF);
    SHELL(0, "n=0; for isa in $(\"$0\" isa); do n=$((n + 1));"
             "\"$0\" run --isa $isa --threads $n --clock 10 --frame 3 --screenshot $isa.png -- "
             "\"$KNOT\" &&"
             "cmp new/one.png $isa.png || exit; done");
}

// They are each other's load.
static void ten_runs_at_once_give_one_picture(void **state) {
    (void)state;
    (void)knot();
    SHELL(0, "for n in $(seq 10); do"
             " \"$0\" run --threads $n --clock 60 --frame 4 --screenshot ten/$n.png -- \"$KNOT\" &"
             " done; wait; for n in $(seq 10); do cmp ten/1.png ten/$n.png || exit; done");
}

static void one_run_takes_several_frames(void **state) {
    (void)state;
    KARAT(0, "run", "--clock", "10", "--frame", "4", "--frame", "1", "--screenshot", "f.png",
          "--alpha", "--", knot());
    KARAT(0, "run", "--clock", "60", "--screenshot", "first.png", "--", "sh", "-c",
          "cd / && \"$KNOT\"; sleep 60");
    assert_false(exists("f.png"));
    KARAT(0, "compare", "f-1.png", "first.png");
    KARAT(1, "compare", "f-4.png", "first.png");
    kt_image image = read_png("f-4.png");
    assert_true(image.alpha);
    kt_image_free(&image);
}

static void the_end_of_a_run_leaves_no_process(void **state) {
    (void)state;
    (void)knot();
    SHELL(0, "\"$0\" run --frame 1 -- sh -c '(setsid sleep 60 & echo $! > left); \"$KNOT\"' &&"
             "! kill -0 $(cat left)");
}

static void the_status_and_signals_are_passed_on(void **state) {
    (void)state;
    (void)knot();
    const outcome result = KARAT(7, "run", "--", "sh", "-c", "\"$KNOT\" 1; echo oh >&2; exit 7");
    assert_string_equal(result.err, "oh\n");
    SHELL(128 + 15, "\"$0\" run -- sh -c '\"$KNOT\" 1; kill $$'; exit $?");
    SHELL(5, "\"$0\" run -- sh -c 'trap \"exit 5\" USR1; \"$KNOT\" 1; kill -USR1 $PPID;"
             "for i in $(seq 500); do sleep 0.02; done'");
    assert_string_equal(SHELL(0, "echo typed | \"$0\" run -- sh -c '\"$KNOT\" 1 >&2; cat'").out,
                        "typed\n");
}

static void a_run_that_showed_nothing_is_an_error(void **state) {
    (void)state;
    const char *program = knot();
    REFUSES("never made a context on Karat", "run", "--", "true");
    REFUSES("cannot run ./absent", "run", "--", "./absent");
    REFUSES("--frame", "run", "--frame", "0", "--", program);
    REFUSES("--clock", "run", "--clock", "0", "--", program);
    REFUSES("its clocks are real", "run", "--clock", "60", "--", "env", "-u", "LD_PRELOAD",
            program);
    REFUSES("PNG only", "run", "--screenshot", "x.jpg", "--", program);
    assert_contains(
        KARAT(2, "run", "--frame", "3", "--screenshot", "late.png", "--", program, "2").err,
        "ended with status 0 after 2 frames, before frame 3; \"--frame last\" takes");
    assert_false(exists("late.png"));

    scratch_text("notes.txt", "mine");
    assert_contains(KARAT(2, "run", "--screenshot", "notes.txt", "--", program).err, "notes.txt");
    assert_string_equal(SHELL(0, "cat notes.txt").out, "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_has_the_same_bits_on_every_instruction_set),
        cmocka_unit_test(ten_runs_at_once_give_one_picture),
        cmocka_unit_test(one_run_takes_several_frames),
        cmocka_unit_test(the_end_of_a_run_leaves_no_process),
        cmocka_unit_test(the_status_and_signals_are_passed_on),
        cmocka_unit_test(a_run_that_showed_nothing_is_an_error),
    };
    return cmocka_run_group_tests(tests, find_knot, NULL);
}
