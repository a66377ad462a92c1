// What the driver holds does not grow with the time that a program runs.
#include "gl_testing.h"

#include <malloc.h>

// A sanitizer's own allocator does not show in it.
static size_t bytes_held(void) {
    const struct mallinfo2 heap = mallinfo2();
    if (heap.uordblks == 0) {
        skip();
    }
    return heap.uordblks + heap.hblkhd;
}

static void use_textured_program(void) {
    use_program(NULL, "uniform vec4 color; uniform sampler2D t; in vec2 uv; out vec4 o;"
                      "void main() { o = color + texture(t, uv); }");
}

// It makes, uses and deletes one object of each kind.
static void churn(int number) {
    static const GLfloat corners[1024] = {0, 0, 1, 0, 0, 1};
    const GLuint texture = make_texture(GL_TEXTURE_2D);
    fill_level(0, SIDE, RED);
    glGenerateMipmap(GL_TEXTURE_2D);
    GLuint query, array;
    glGenQueries(1, &query);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    const GLuint buffer = make_buffer(GL_ARRAY_BUFFER, sizeof corners, corners);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glUniform4f(0, 0, (float)(number % 2), 0, 0);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    glDeleteSync(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    glDeleteQueries(1, &query);
    glDeleteVertexArrays(1, &array);
    glDeleteBuffers(1, &buffer);
    glDeleteTextures(1, &texture);
}

static void memory_is_flat_over_ten_thousand_frames(void **state) {
    const gl_rig *rig = *state;
    use_textured_program();
    size_t early = 0;
    for (int frame = 1; frame <= 10000; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        churn(frame);
        assert_true(eglSwapBuffers(rig->display, rig->surface));
        if (frame == 100) {
            glFinish();
            early = bytes_held();
        }
    }
    assert_pixel(1, 1, RED);
    assert_in_range(bytes_held(), 0, early + 20000);
}

static void clear_again(int number) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, number % SIDE, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

static void link_again(int number) {
    (void)number;
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glLinkProgram((GLuint)program);
    draw_quad_in(0, 0, 1, 1);
}

static void replace_a_target(int number) {
    (void)number;
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 512, 512);
    draw_quad_in(0, 0, 1, 1);
}

// Each of these would take well over the bound if all its work waited.
static void memory_is_bounded_without_a_swap(void **state) {
    (void)state;
    enum { BOUND = 100 << 20 };
    static const struct {
        void (*step)(int number);
        int count;
    } habits[] = {
        {churn, 30000}, {clear_again, 400000}, {replace_a_target, 200}, {link_again, 800}};
    use_textured_program();
    make_framebuffer(GL_RGBA8, 0, 0);
    const size_t before = bytes_held();
    for (size_t habit = 0; habit < COUNT_OF(habits); habit++) {
        for (int number = 1; number <= habits[habit].count; number++) {
            habits[habit].step(number);
            if (number % (habits[habit].count / 20) == 0) {
                assert_in_range(bytes_held(), 0, before + BOUND);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {GL_TEST(memory_is_flat_over_ten_thousand_frames),
                                       GL_TEST(memory_is_bounded_without_a_swap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
