// Wrong use gets an error or one defined result.
#include "gl_testing.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static GLuint use_tint_program(void) {
    return use_program("in vec2 corner; layout(location = 1) in vec4 tint; flat out vec4 v;"
                       "void main() { v = tint; gl_Position = vec4(corner * 2. - 1., 0, 1); }",
                       "flat in vec4 v; out vec4 o; void main() { o = v; }");
}

// --- Zeros ---------------------------------------------------------------------------------------

static void a_new_buffer_is_zeros(void **state) {
    (void)state;
    GLubyte dirt[256], zeros[256] = {0};
    make_buffer(GL_ARRAY_BUFFER, sizeof dirt, memset(dirt, 0xAB, sizeof dirt));
    for (int turn = 0; turn < 3; turn++) {
        glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof dirt, dirt);
        glBufferData(GL_ARRAY_BUFFER, sizeof dirt, NULL, GL_STATIC_DRAW);
        assert_memory_equal(glMapBufferRange(GL_ARRAY_BUFFER, 0, sizeof dirt, GL_MAP_READ_BIT),
                            zeros, sizeof zeros);
        assert_true(glUnmapBuffer(GL_ARRAY_BUFFER));
    }
}

static void assert_zeros_and_soil(void) {
    assert_pixel(0, 0, 0);
    assert_pixel(3, 3, 0);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 1, 1});
    assert_pixel(3, 3, WHITE);
}

// Each turn may get the memory that the one before has soiled.
static void a_new_image_is_zeros(void **state) {
    (void)state;
    assert_zeros_and_soil();
    make_framebuffer(GL_RGBA8, 0, 0);
    for (int turn = 0; turn < 3; turn++) {
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
        assert_zeros_and_soil();
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           make_texture(GL_TEXTURE_2D), 0);
    for (int turn = 0; turn < 3; turn++) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        assert_zeros_and_soil();
    }
    for (int turn = 0; turn < 6; turn++) {
        const GLenum target = turn % 2 ? GL_TEXTURE_3D : GL_TEXTURE_2D_ARRAY;
        const GLuint texture = make_texture(target);
        glTexStorage3D(target, 2, GL_RGBA8, 8, 8, 4);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 1, 1);
        assert_zeros_and_soil();
        glDeleteTextures(1, &texture);
    }
}

static void new_depths_and_stencils_are_zeros(void **state) {
    (void)state;
    use_color_program();
    glUniform4f(0, 0, 1, 0, 1);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_EQUAL);
    glDepthRangef(0, 0);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 0xFF);
    make_framebuffer(GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 7);
    glFinish();
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, SIDE, SIDE);
    draw_quad();
    assert_pixel(5, 5, GREEN);
}

static void an_attribute_reads_zeros_past_its_buffer(void **state) {
    (void)state;
    use_tint_program();
    static const GLubyte tints[18] = {[12] = 0xFF, [15] = 0xFF, 0xFF, 0xFF};
    const GLuint buffer = make_buffer(GL_ARRAY_BUFFER, sizeof tints, tints);
    glEnableVertexAttribArray(1);
    // The last vertex gives the colour.
    static const struct {
        const void *offset;
        GLsizei stride;
        uint32_t color;
    } cases[] = {{NULL, 4, RED}, {(void *)4, 4, 0}, {NULL, 255, 0}, {(void *)0x7FFFFFF0, 4, 0}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 1, 1});
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, cases[index].stride,
                              cases[index].offset);
        draw_quad();
        assert_pixel(14, 14, cases[index].color);
    }
}

static void indices_may_be_wild_or_lacking(void **state) {
    (void)state;
    use_color_program();
    glUniform4f(0, 0, 1, 0, 1);
    make_buffer(GL_ARRAY_BUFFER, 6, (GLubyte[]){1, 0, 0, 1, 1, 1});
    glVertexAttribPointer(0, 2, GL_UNSIGNED_BYTE, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, 20, (GLuint[]){0, 1, 0xFFFFFFF0, 0, 1});
    glDrawElements(GL_TRIANGLES, 3000, GL_UNSIGNED_INT, NULL);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, (void *)4000);
    assert_pixel(1, 1, GREEN);
    assert_pixel(14, 14, 0);
}

static void a_block_reads_zeros_past_its_range(void **state) {
    (void)state;
    use_program(NULL, "uniform B { vec4 a, b; }; out vec4 o; void main() { o = a + b; }");
    const GLuint buffer = make_buffer(GL_UNIFORM_BUFFER, 32, (GLfloat[]){1, 0, 0, 1, 0, 1, 1, 0});
    static const uint32_t colors[] = {WHITE, RED, 0};
    for (int rows = 2; rows >= 0; rows--) {
        glBindBufferRange(GL_UNIFORM_BUFFER, 0, rows ? buffer : 0, 0, (GLsizeiptr)16 * rows);
        draw_quad();
        assert_pixel(0, 0, colors[2 - rows]);
    }
}

static void an_array_without_memory_is_refused(void **state) {
    (void)state;
    use_tint_program();
    glEnableVertexAttribArray(1);
    assert_refused(draw_quad(), GL_INVALID_OPERATION, "neither a buffer nor a pointer");
    const GLuint buffer = make_buffer(GL_ARRAY_BUFFER, 256, NULL);
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 0, (void *)64);
    glDeleteBuffers(1, &buffer);
    assert_refused(draw_quad(), GL_INVALID_OPERATION, "neither a buffer nor a pointer");
    glDisableVertexAttribArray(1);
    assert_refused(glDrawElements(GL_POINTS, 1, GL_UNSIGNED_BYTE, NULL), GL_INVALID_OPERATION,
                   "indices is NULL");
}

// Desktop OpenGL goes on with a draw whose capture has no room.
static void a_feedback_buffer_may_be_deleted_while_it_captures(void **state) {
    (void)state;
    assert_true(eglBindAPI(EGL_OPENGL_API));
    const gl_rig desktop = open_rig(EGL_NO_CONTEXT, 0, (EGLint[]){EGL_NONE});
    glUseProgram(try_program(NULL, "out vec4 o; void main() { o = vec4(1); }", "uv"));
    const GLuint buffer = make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 256, NULL);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBeginTransformFeedback(GL_TRIANGLES);
    glDeleteBuffers(1, &buffer);
    draw_quad();
    assert_pixel(0, 0, WHITE);
    close_rig(desktop);
}

// --- Memory --------------------------------------------------------------------------------------

static void what_does_not_fit_leaves_the_old_contents(void **state) {
    (void)state;
    make_buffer(GL_ARRAY_BUFFER, 4, "old");
    assert_refused(glBufferData(GL_ARRAY_BUFFER, PTRDIFF_MAX, NULL, GL_STATIC_DRAW),
                   GL_OUT_OF_MEMORY, "not enough memory");
    assert_string_equal(glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT), "old");

    const GLuint texture = make_texture(GL_TEXTURE_2D_ARRAY);
    assert_refused(glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA32F, 16384, 16384, 2048),
                   GL_OUT_OF_MEMORY, "not enough memory");
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 1, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 "\xFF\0\0\xFF");
    assert_refused(glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA32F, 16384, 16384, 2048, 0, GL_RGBA,
                                GL_FLOAT, NULL),
                   GL_OUT_OF_MEMORY, "not enough memory");
    make_framebuffer(0, 0, 0);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, 0);
    assert_pixel(0, 0, RED);
}

// --- Processes -----------------------------------------------------------------------------------

static void a_child_goes_on_with_what_was_pending(void **state) {
    (void)state;
    use_color_program();
    assert_pixel(0, 0, 0);
    glUniform4f(0, 0, 1, 0, 1);
    draw_quad();
    const pid_t child = fork();
    if (child == 0) {
        glUniform4f(0, 1, 0, 0, 1);
        draw_quad_in(0, 0, 1, 1);
        _exit(pixel_at(0, 0) != RED || pixel_at(1, 1) != GREEN);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_pixel(0, 0, GREEN);
}

// It would end the process if one of the driver's threads took it.
static void a_blocked_signal_waits_for_the_program(void **state) {
    const gl_rig *rig = *state;
    glClear(GL_COLOR_BUFFER_BIT);
    assert_true(eglSwapBuffers(rig->display, rig->surface));
    glFinish();
    sigset_t only;
    (void)sigemptyset(&only);
    (void)sigaddset(&only, SIGUSR1);
    assert_int_equal(pthread_sigmask(SIG_BLOCK, &only, NULL), 0);
    assert_int_equal(kill(getpid(), SIGUSR1), 0);
    assert_int_equal(sigtimedwait(&only, NULL, &(struct timespec){0}), SIGUSR1);
}

int main(void) {
    (void)setenv("KARAT_THREADS", "3", true);
    const struct CMUnitTest tests[] = {GL_TEST(a_new_buffer_is_zeros),
                                       GL_TEST(a_new_image_is_zeros),
                                       GL_TEST(new_depths_and_stencils_are_zeros),
                                       GL_TEST(an_attribute_reads_zeros_past_its_buffer),
                                       GL_TEST(indices_may_be_wild_or_lacking),
                                       GL_TEST(a_block_reads_zeros_past_its_range),
                                       GL_TEST(an_array_without_memory_is_refused),
                                       GL_TEST(a_feedback_buffer_may_be_deleted_while_it_captures),
                                       GL_TEST(what_does_not_fit_leaves_the_old_contents),
                                       GL_TEST(a_child_goes_on_with_what_was_pending),
                                       GL_TEST(a_blocked_signal_waits_for_the_program)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
