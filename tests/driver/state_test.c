// Rules of OpenGL ES's state and objects that are easy to miss.
#include "gl_testing.h"

static GLint integer(GLenum name) {
    GLint value = -2;
    glGetIntegerv(name, &value);
    return value;
}

static void a_stencil_mask_is_never_negative(void **state) {
    (void)state;
    GLfloat mask;
    glGetFloatv(GL_STENCIL_BACK_VALUE_MASK, &mask);
    assert_true(mask >= 255);
    glStencilMask(0xF0F0);
    assert_int_equal(integer(GL_STENCIL_WRITEMASK), 0xF0F0);
}

static GLenum status_of_depth_and_stencil_apart(void) {
    make_framebuffer(GL_RGBA8, 0, 0);
    for (GLuint is_stencil = 0; is_stencil < 2; is_stencil++) {
        glBindRenderbuffer(GL_RENDERBUFFER, 8 + is_stencil);
        glRenderbufferStorage(GL_RENDERBUFFER,
                              is_stencil ? GL_STENCIL_INDEX8 : GL_DEPTH_COMPONENT16, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  is_stencil ? GL_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                                  GL_RENDERBUFFER, 8 + is_stencil);
    }
    return glCheckFramebufferStatus(GL_FRAMEBUFFER);
}

static void only_es2_has_depth_and_stencil_apart(void **state) {
    (void)state;
    assert_int_equal(status_of_depth_and_stencil_apart(), GL_FRAMEBUFFER_UNSUPPORTED);
    const gl_rig old =
        open_rig(EGL_NO_CONTEXT, 0, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE});
    assert_int_equal(status_of_depth_and_stencil_apart(), GL_FRAMEBUFFER_COMPLETE);
    use_color_program();
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_INCR, GL_KEEP);
    draw_quad_in(0, 0, 1, 1);
    draw_quad();
    glDisable(GL_DEPTH_TEST);
    glStencilFunc(GL_EQUAL, 1, 0xFF);
    glUniform4f(0, 0, 1, 0, 1);
    draw_quad();
    assert_pixel(0, 0, GREEN);
    assert_pixel(1, 1, 0);
    close_rig(old);
}

int main(void) {
    const struct CMUnitTest tests[] = {GL_TEST(a_stencil_mask_is_never_negative),
                                       GL_TEST(only_es2_has_depth_and_stencil_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
