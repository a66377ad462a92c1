// The ways in for other renderers, and the assertion for their tests.
#include "support/testing.h"

#define KT_FAILURES_FOLDER scratch_path("failures").text
#include <karat/cmocka.h>

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const kt_pass clearing = {.clear_color = {1, 0, 0, 1}};
static const kt_frame blank = {2, 2, false, &clearing, .pass_count = 1};

static uint8_t grey_pixels[] = {9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 255};
static const kt_image grey = {.width = 3, .height = 1, .bits = 8, .pixels = grey_pixels};

static test_path write_grey(const char *name) {
    const test_path path = scratch_text(name, "");
    kt_error error;
    assert_succeeds(kt_image_write_png(&grey, path.text, false, &error), error);
    return path;
}

// A frame that renders must give the grey image.
static void assert_outcome(const kt_backend *backend, const char *scene, kt_outcome expected,
                           const char *message) {
    kt_image image;
    kt_error error = {""};
    const kt_outcome outcome = kt_backend_render(backend, scene, &blank, &image, &error);
    assert_contains(error.message, message);
    assert_int_equal(outcome, expected);
    kt_difference difference;
    assert_true(outcome == KT_RENDERED ? kt_image_compare(&grey, &image, &difference) == KT_MATCH
                                       : !image.pixels);
    kt_image_free(&image);
}

static kt_outcome answer_silently(void *state, const kt_frame *frame, kt_error *error) {
    (void)frame, (void)error;
    return *(const kt_outcome *)state;
}

static void absent_callbacks_and_reasons_are_safe(void **state) {
    (void)state;
    kt_outcome answer = KT_RENDERED;
    kt_backend backend = {.state = &answer};
    assert_outcome(&backend, "a", KT_FAILED, "no render callback");
    backend.render = answer_silently;
    assert_outcome(&backend, "a", KT_FAILED, "no read callback");
    answer = KT_UNSUPPORTED;
    assert_outcome(&backend, "a", KT_UNSUPPORTED, "does not support");
    assert_int_equal(kt_backend_read_pass(&backend, &blank, 0, NULL, NULL, NULL), KT_UNSUPPORTED);
    kt_backend_close(&backend);
    assert_null(backend.render);
}

static void one_frame_does_not_show_through_the_next(void **state) {
    (void)state;
    kt_context *context = kt_context_create(NULL, NULL);
    kt_backend cpu;
    assert_true(kt_backend_open_cpu(&cpu, context, NULL));
    assert_int_equal(kt_backend_execute(&cpu, NULL, &blank, NULL), KT_RENDERED);
    const kt_frame keeping = {2, 2, false, &(kt_pass){.keep_color = true}, .pass_count = 1};
    kt_image image;
    assert_int_equal(kt_backend_render(&cpu, NULL, &keeping, &image, NULL), KT_RENDERED);
    assert_memory_equal(image.pixels, (const uint8_t[16]){0}, 16);
    kt_image_free(&image);
    kt_backend_close(&cpu);
    kt_context_destroy(context);
}

static void a_folder_gives_each_scene_its_image(void **state) {
    (void)state;
    (void)write_grey("images/a/b.png");
    (void)scratch_text("images/later.unsupported", "no stencil\r\nmore");
    (void)scratch_file("images/wide.unsupported", "\xff\xfen\0o\0 \0x\0", 10);
    (void)scratch_text("images/cut.png", "\x89PNG");
    kt_backend backend;
    assert_false(kt_backend_open_folder(&backend, scratch_path("nowhere").text, NULL));
    assert_true(kt_backend_open_folder(&backend, scratch_path("images").text, NULL));
    assert_outcome(&backend, "a/b", KT_RENDERED, "");
    assert_outcome(&backend, "later", KT_UNSUPPORTED, "no stencil");
    assert_outcome(&backend, "wide", KT_UNSUPPORTED, "no x");
    assert_outcome(&backend, "absent", KT_FAILED, "absent.png is missing");
    assert_outcome(&backend, "cut", KT_FAILED, "cut.png");
    assert_outcome(&backend, NULL, KT_FAILED, "needs the scene's name");
    kt_backend_close(&backend);
}

static size_t count_files(const char *pattern) {
    glob_t found = {0};
    const size_t count = glob(scratch_path(pattern).text, 0, NULL, &found) ? 0 : found.gl_pathc;
    globfree(&found);
    return count;
}

static void assert_command(const char *command, double seconds, const char *scene,
                           kt_outcome expected, const char *message) {
    (void)scratch_text("a temporary folder/.keep", "");
    assert_int_equal(setenv("TMPDIR", scratch_path("a temporary folder").text, 1), 0);
    kt_backend backend;
    kt_error error;
    const kt_command_desc desc = {.command = command, .time_limit = seconds};
    assert_succeeds(kt_backend_open_command(&backend, &desc, &error), error);
    assert_outcome(&backend, scene, expected, message);
    kt_backend_close(&backend);
    assert_int_equal(count_files("a temporary folder/*"), 0);
}

static void a_command_gets_whole_words(void **state) {
    (void)state;
    assert_command("cp {name} {output}", 0, write_grey("it's $(a) {output}; b.png").text,
                   KT_RENDERED, "");
    assert_command(
        "sh -c 'printf \"[%s]\" \"$@\"; exit 77' {output} a\\ b \"c \\\"d\\e\" '' n={name}", 0,
        "x y", KT_UNSUPPORTED, "[a b][c \"d\\e][][n=x y]");
    assert_command("sh -c 'grep karat-frame \"$0\"; exit 3' {frame} {output}", 0, NULL, KT_FAILED,
                   "exited with status 3:  \"format\": \"karat-frame\"");
}

static void a_command_that_fails_says_how(void **state) {
    (void)state;
    assert_command("./no-such-renderer {output}", 0, NULL, KT_FAILED, "./no-such-renderer");
    assert_command("true {output}", 0, NULL, KT_FAILED, "wrote no image");
    assert_command("touch {output}", 0, NULL, KT_FAILED, "empty");
    assert_command("sh -c 'kill -KILL $$' {output}", 0, NULL, KT_FAILED, "signal 9");
    assert_command("sh -c 'seq 99999; echo cause >&2; false' {output}", 0, NULL, KT_FAILED,
                   "99999\ncause");
    static const char *const refused[][2] = {{"r {frame}", "needs {output}"},
                                             {"r '{output}", "not closed"},
                                             {"r {frame} > {output}", "without a shell"}};
    for (size_t index = 0; index < COUNT_OF(refused); index++) {
        kt_backend backend;
        kt_error error;
        const kt_command_desc desc = {.command = refused[index][0]};
        assert_false(kt_backend_open_command(&backend, &desc, &error));
        assert_contains(error.message, refused[index][1]);
    }
}

// The backend's pass 0 left the depths 0.25 and 1, and its pass 1 the output "0123456789abcdef".
static void assert_passes(kt_backend *backend, const char *scene) {
    kt_texture *depth =
        kt_texture_create(&(kt_texture_desc){.width = 2, .height = 1, .format = KT_DEPTH32F}, NULL);
    kt_pass passes[] = {{.depth_only = true, .depth = depth}, {0}, {0}};
    kt_frame frame = {2, 2, false, passes, .pass_count = COUNT_OF(passes)};
    char color[17] = "";
    float depths[2] = {0};
    kt_error error;
    assert_int_equal(kt_backend_read_pass(backend, &frame, 0, color, depths, NULL), KT_FAILED);
    assert_succeeds(kt_backend_execute(backend, scene, &frame, &error) == KT_RENDERED, error);
    for (uint32_t pass = 0; pass < 2; pass++) {
        assert_succeeds(kt_backend_read_pass(backend, &frame, pass, color, depths, &error) ==
                            KT_RENDERED,
                        error);
        assert_string_equal(color, pass ? "0123456789abcdef" : "");
        assert_true(depths[0] == 0.25f && depths[1] == 1);
    }
    assert_int_equal(kt_backend_read_pass(backend, &frame, 2, color, NULL, &error), KT_FAILED);
    assert_contains(error.message, ".pass-2.color");

    frame.height = 3;
    assert_int_equal(kt_backend_execute(backend, scene, &frame, &error), KT_FAILED);
    assert_contains(error.message, ".pass-1.color: has 16 bytes, but its target has 24");
    kt_backend_close(backend);
    kt_texture_release(depth);
}

static void passes_come_back_from_files_beside_the_image(void **state) {
    (void)state;
    (void)write_grey("passes/output.png");
    (void)scratch_file("passes/output.pass-0.depth", "\0\0\x80\x3e\0\0\x80\x3f", 8);
    (void)scratch_text("passes/output.pass-1.color", "0123456789abcdef");
    const test_path folder = scratch_path("passes");
    kt_backend backend;
    assert_true(kt_backend_open_folder(&backend, folder.text, NULL));
    assert_passes(&backend, "output");
    const kt_command_desc desc = {.command = "sh -c 'cp \"$0\"/* \"${1%/*}\"' {name} {output}"};
    assert_true(kt_backend_open_command(&backend, &desc, NULL));
    assert_passes(&backend, folder.text);
}

// The command's processes inherit the pipe, which ends only when they all have.
static void assert_all_end(const int ends[2]) {
    char byte;
    (void)close(ends[1]);
    (void)alarm(30);
    assert_int_equal(read(ends[0], &byte, 1), 0);
    (void)alarm(0);
    (void)close(ends[0]);
}

static void the_time_limit_ends_the_children_too(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_command("sh -c 'sleep 60 & sleep 60' {output}", 0.2, NULL, KT_FAILED,
                   "passed the time limit of 0.2 s");
    assert_all_end(ends);
}

static void a_command_ends_with_its_caller(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    (void)scratch_text("abandoned/.keep", "");
    assert_int_equal(setenv("TMPDIR", scratch_path("abandoned").text, 1), 0);
    const pid_t caller = fork();
    if (caller == 0) {
        kt_backend backend;
        const kt_command_desc desc = {.command = "sh -c 'kill -KILL $PPID; sleep 60' {output}"};
        _exit(kt_backend_open_command(&backend, &desc, NULL) &&
              kt_backend_execute(&backend, NULL, &blank, NULL) == KT_RENDERED);
    }
    int status;
    assert_int_equal(waitpid(caller, &status, 0), caller);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    assert_all_end(ends);
    assert_int_equal(count_files("abandoned/*"), 0);
}

static void a_failed_check_leaves_its_images(void **state) {
    (void)state;
    const test_path golden = write_grey("goldens/grey.png"), failures = scratch_path("failures");
    kt_assert_golden(&grey, golden.text);
    assert_int_equal(count_files("failures"), 0);

    uint8_t pixels[sizeof grey_pixels];
    kt_image changed = grey;
    changed.pixels = memcpy(pixels, grey_pixels, sizeof pixels);
    pixels[4]++;
    kt_error error;
    assert_int_equal(kt_image_check(&changed, golden.text, failures.text, &error), KT_DIFFERENT);
    assert_contains(error.message, "1 of 3 pixels");
    assert_int_equal(count_files("failures/grey-*.actual.png"), 1);
    assert_int_equal(count_files("failures/grey-*.diff.png"), 1);

    assert_null(strstr(error.message, "karat trace"));
    scratch_text("goldens/grey.xml", "<scene/>");
    assert_int_equal(kt_image_check(&changed, golden.text, failures.text, &error), KT_DIFFERENT);
    assert_contains(error.message, "\nkarat trace ");
    assert_contains(error.message, "goldens/grey.xml 1 0");

    const test_path absent = scratch_path("other/grey.png");
    assert_int_equal(kt_image_check(&grey, absent.text, failures.text, &error), KT_TROUBLE);
    assert_int_equal(count_files("failures/grey-*.actual.png"), 2);
    assert_int_equal(count_files("other"), 0);
}

static void the_assertion_fails_its_test(void **state) {
    (void)state;
    const test_path log = scratch_text("log", "");
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        // With this, cmocka aborts instead of going on to the remaining tests.
        if (setenv("CMOCKA_TEST_ABORT", "1", 1) == 0 && freopen(log.text, "w", stderr) &&
            signal(SIGABRT, _exit) != SIG_ERR) {
            kt_assert_golden(&grey, scratch_path("unwritten.png").text);
        }
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == SIGABRT);
    assert_int_equal(count_files("failures/unwritten-*.actual.png"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absent_callbacks_and_reasons_are_safe),
        cmocka_unit_test(one_frame_does_not_show_through_the_next),
        cmocka_unit_test(a_folder_gives_each_scene_its_image),
        cmocka_unit_test(a_command_gets_whole_words),
        cmocka_unit_test(a_command_that_fails_says_how),
        cmocka_unit_test(passes_come_back_from_files_beside_the_image),
        cmocka_unit_test(the_time_limit_ends_the_children_too),
        cmocka_unit_test(a_command_ends_with_its_caller),
        cmocka_unit_test(a_failed_check_leaves_its_images),
        cmocka_unit_test(the_assertion_fails_its_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
