// A pass that cannot be drawn. With an argument, this is a GL program that has one.
#include "build_settings.h"
#include "gl_testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *own_path;

static void ask_too_much(void) {
    use_color_program();
    glDrawArraysInstanced(GL_TRIANGLES, 0, INT32_MAX, INT32_MAX);
}

static void draw_too_much(void) {
    ask_too_much();
    glFinish();
}

static void a_draw_that_is_too_large_spares_the_next(void **state) {
    (void)state;
    assert_refused(draw_too_much(), GL_OUT_OF_MEMORY, "glFinish");
    glUniform4f(0, 0, 1, 0, 1);
    draw_quad();
    assert_pixel(0, 0, GREEN);
}

static void a_robust_context_is_lost_with_its_frame(void **state) {
    (void)state;
    choose_karat();
    const gl_rig rig = open_rig(EGL_NO_CONTEXT, 0,
                                (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3,
                                           EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                           EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE});
    assert_int_equal(glGetGraphicsResetStatus(), GL_NO_ERROR);
    draw_too_much();
    assert_int_equal(glGetGraphicsResetStatus(), GL_UNKNOWN_CONTEXT_RESET);
    assert_int_equal(glGetError(), GL_CONTEXT_LOST);
    assert_int_equal(glCreateProgram(), 0);
    close_rig(rig);
}

// The other pixels are drawn or not by the threads' timing.
static void a_loop_without_end_leaves_zeros_and_counts_nothing(void **state) {
    (void)state;
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 1, 1});
    assert_pixel(0, 0, WHITE);
    glUseProgram(try_program(NULL,
                             "in vec2 uv; out vec4 o; void main() { o = vec4(1);"
                             "while (uv.x > 0.95 && uv.y > 0.95) { o = o.yzwx * uv.x + o; } }",
                             "uv"));
    const GLfloat zeros[6] = {0};
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     make_buffer(GL_ARRAY_BUFFER, sizeof zeros, NULL));
    make_buffer(GL_ARRAY_BUFFER, 6, (GLubyte[]){0, 0, 4, 0, 0, 4});
    glVertexAttribPointer(0, 2, GL_UNSIGNED_BYTE, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    GLuint query, passed;
    glGenQueries(1, &query);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    glBeginTransformFeedback(GL_TRIANGLES);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEndTransformFeedback();
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    assert_refused(glFinish(), GL_OUT_OF_MEMORY, "the loop does not end");
    assert_pixel(0, 0, 0);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &passed);
    assert_false(passed);
    assert_memory_equal(
        glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof zeros, GL_MAP_READ_BIT), zeros,
        sizeof zeros);
}

// The other one draws on the same surface, causes the frame to be drawn, and is then destroyed.
static void only_the_context_that_recorded_it_hears(void **state) {
    const gl_rig *rig = *state;
    ask_too_much();
    const gl_rig other = open_rig(EGL_NO_CONTEXT, 0, NULL);
    assert_true(eglMakeCurrent(rig->display, rig->surface, rig->surface, other.context));
    use_color_program();
    glUniform4f(0, 0, 1, 0, 1);
    draw_quad();
    assert_pixel(0, 0, GREEN);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    close_rig(other);
    assert_true(eglMakeCurrent(rig->display, rig->surface, rig->surface, rig->context));
    assert_int_equal(glGetError(), GL_OUT_OF_MEMORY);
    assert_contains(take_messages(), "pass the limit");
}

static void a_shaders_own_words_are_no_lack_of_memory(void **state) {
    (void)state;
    try_program(NULL, "#error out of memory\n", NULL);
    assert_contains(take_messages(), "does not compile");
}

static int fail_in_second_frame(const char *how) {
    const gl_rig rig = open_rig(EGL_NO_CONTEXT, 0, NULL);
    for (int frame = 1; frame <= 3; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        if (frame == 2 && strcmp(how, "draw") == 0) {
            ask_too_much();
        } else if (frame == 2) {
            make_buffer(GL_ARRAY_BUFFER, PTRDIFF_MAX, NULL);
        }
        eglSwapBuffers(rig.display, rig.surface);
    }
    return 0;
}

static void there_is_no_screenshot_from_then_on(void **state) {
    (void)state;
    for (int turn = 0; turn < 6; turn++) {
        const int frame = 1 + turn % 3;
        const test_path picture = scratch_path("shot.png");
        char command[8192];
        (void)snprintf(command, sizeof command,
                       KT_BUILD_DIR "/karat run --frame %d --screenshot '%s' -- '%s' %s", frame,
                       picture.text, own_path, turn < 3 ? "draw" : "buffer");
        const int status = system(command); // NOLINT(cert-env33-c)
        assert_int_equal(WEXITSTATUS(status), frame == 1 ? 0 : 2);
        assert_int_equal(unlink(picture.text) == 0, frame == 1);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return fail_in_second_frame(argv[1]);
    }
    own_path = argv[0];
    const struct CMUnitTest tests[] = {GL_TEST(a_draw_that_is_too_large_spares_the_next),
                                       cmocka_unit_test(a_robust_context_is_lost_with_its_frame),
                                       GL_TEST(a_loop_without_end_leaves_zeros_and_counts_nothing),
                                       GL_TEST(only_the_context_that_recorded_it_hears),
                                       GL_TEST(a_shaders_own_words_are_no_lack_of_memory),
                                       cmocka_unit_test(there_is_no_screenshot_from_then_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
