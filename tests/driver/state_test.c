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

static void floats_need_a_sized_format_to_be_drawn_into(void **state) {
    (void)state;
    make_framebuffer(0, 0, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           make_texture(GL_TEXTURE_2D), 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_FLOAT, NULL);
    assert_refused(glClear(GL_COLOR_BUFFER_BIT), GL_INVALID_FRAMEBUFFER_OPERATION, "GL_RGBA32F");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 1, 1, 0, GL_RGBA, GL_FLOAT, NULL);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void one_unit_of_offset_moves_every_depth(void **state) {
    (void)state;
    use_program("in vec3 corner; void main() { gl_Position = vec4(corner, 1); }", "void main() {}");
    GLfloat corners[9];
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    random_source random = {1};
    for (GLuint turn = 0, query, passed; turn < 400; turn++) {
        for (size_t at = 0; at < COUNT_OF(corners); at++) {
            corners[at] = random_between(&random, -0.99f, 0.99f);
        }
        glPolygonOffset(0, 0);
        glDepthFunc(GL_ALWAYS);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glPolygonOffset(0, turn % 2 ? 1 : -1);
        glDepthFunc(turn % 2 ? GL_LEQUAL : GL_GEQUAL);
        glGenQueries(1, &query);
        glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glEndQuery(GL_ANY_SAMPLES_PASSED);
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &passed);
        assert_false(passed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {GL_TEST(a_stencil_mask_is_never_negative),
                                       GL_TEST(only_es2_has_depth_and_stencil_apart),
                                       GL_TEST(floats_need_a_sized_format_to_be_drawn_into),
                                       GL_TEST(one_unit_of_offset_moves_every_depth)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
