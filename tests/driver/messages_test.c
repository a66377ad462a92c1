// Errors have reasons, and each mistake that GL passes over has a warning, until it is mended.
#include "gl_testing.h"

#define assert_warns(call, words)                \
    do {                                         \
        (void)take_messages();                   \
        call;                                    \
        assert_contains(take_messages(), words); \
    } while (0)
#define assert_quiet(call)                        \
    do {                                          \
        (void)take_messages();                    \
        call;                                     \
        assert_string_equal(take_messages(), ""); \
    } while (0)

static void use_plain_program(void) {
    use_program(NULL, "out vec4 o; void main() { o = vec4(1); }");
}

static void use_textured_program(void) {
    use_program(NULL, "uniform sampler2D t; in vec2 uv; out vec4 o;"
                      "void main() { o = texture(t, uv.yx).gbra; }");
}

static void an_error_has_its_call_and_its_reason(void **state) {
    (void)state;
    assert_refused(glCullFace(GL_TEXTURE_2D), GL_INVALID_ENUM, "glCullFace: GL_INVALID_ENUM: ");
    assert_refused(glCullFace(GL_TEXTURE_2D), GL_INVALID_ENUM, "cannot be GL_TEXTURE_2D");
    assert_refused(glEnableVertexAttribArray(16), GL_INVALID_VALUE, "is 16; it must be 0 to 15");
    glObjectLabel(GL_BUFFER, make_buffer(GL_ARRAY_BUFFER, 4, NULL), -1, "grass");
    assert_refused(glBufferSubData(GL_ARRAY_BUFFER, 2, 3, "abc"), GL_INVALID_VALUE,
                   "3 bytes from 2 on pass the end of buffer 1 \"grass\", which has 4");
    use_color_program();
    assert_refused(glUniform1i(0, 1), GL_INVALID_OPERATION,
                   "the uniform color is a GL_FLOAT_VEC4, and takes no int");
    make_framebuffer(0, 0, 0);
    assert_refused(draw_quad(), GL_INVALID_FRAMEBUFFER_OPERATION, "framebuffer 1 is incomplete");
    assert_warns(glCheckFramebufferStatus(GL_FRAMEBUFFER), "framebuffer 1 is incomplete");
}

static void programs_that_cannot_draw(void **state) {
    (void)state;
    assert_warns(draw_quad(), "no program is in use");
    assert_warns(try_program(NULL, "void main() { x; }", NULL), ".frag:3: 'x' : undeclared");
    assert_warns(try_program(NULL, "in vec2 v; out vec2 o; void main() { o = v; }", NULL),
                 "does not link");
}

static void incomplete_textures(void **state) {
    (void)state;
    use_textured_program();
    assert_warns(draw_quad(), "no texture of its kind is bound there");
    assert_pixel(0, 0, BLACK);
    glBindTexture(GL_TEXTURE_2D, 5);
    assert_warns(draw_quad(), "black from texture 5 on unit 0: its base level has no image");
    fill_level(0, 2, WHITE);
    assert_warns(draw_quad(), "needs mipmaps that it lacks");
    fill_level(1, 2, WHITE);
    assert_warns(draw_quad(), "do not follow from its base level");
    fill_level(1, 1, WHITE);
    assert_quiet(draw_quad());
    assert_pixel(0, 0, WHITE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, 1, 1, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE, NULL);
    assert_warns(draw_quad(), "it holds integers, so both its filters must be GL_NEAREST");

    use_program(NULL, "uniform samplerCube t; out vec4 o; void main() { o = texture(t, o.xyz); }");
    make_texture(GL_TEXTURE_CUBE_MAP);
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, GL_RED, 1, 1, 0, GL_RED, GL_FLOAT, NULL);
    assert_warns(draw_quad(), "not all six faces have an image");
}

static void textures_of_another_type(void **state) {
    (void)state;
    use_textured_program();
    make_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R8I, 1, 1);
    assert_warns(draw_quad(), "its texels are not of the sampler's type");
    make_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT16, 1, 1);
    assert_quiet(draw_quad());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    assert_warns(draw_quad(), "needs a shadow sampler");
    assert_int_equal(pixel_at(0, 0) & 0xFF, 0xFF);
}

static void a_feedback_loop_reads_what_was_there(void **state) {
    (void)state;
    use_textured_program();
    make_framebuffer(0, 0, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           make_texture(GL_TEXTURE_2D), 0);
    fill_level(0, SIDE, RED);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 9, 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, "\0\0\xFF\xFF");
    assert_warns(draw_quad(), "feedback loop: the sampler t reads texture 1");
    assert_pixel(2, 9, GREEN);
    assert_pixel(9, 2, BLUE);
}

static void uniforms_that_are_lacking(void **state) {
    (void)state;
    use_color_program();
    assert_warns(draw_quad(), "the uniform color of program 1 was never set");
    glUniform4f(0, 0, 0, 0, 0);
    assert_quiet(draw_quad());
    use_program(NULL, "uniform B { vec4 a, b; }; out vec4 o; void main() { o = b; }");
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, make_buffer(GL_UNIFORM_BUFFER, 16, NULL));
    assert_warns(draw_quad(), "the uniform block B takes 32 bytes, but binding 0 has 16");
}

static void attributes_that_are_lacking(void **state) {
    (void)state;
    use_program("layout(location = 1) in int n; void main() { gl_Position = vec4(n); }",
                "void main() {}");
    assert_warns(draw_quad(), "call glEnableVertexAttribArray(1)");
    glVertexAttribI4i(1, 0, 0, 0, 0);
    assert_quiet(draw_quad());
    make_buffer(GL_ARRAY_BUFFER, 12, NULL);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(1, 1, GL_INT, GL_FALSE, 0, NULL);
    assert_warns(glDrawArrays(GL_POINTS, 0, 3), "glVertexAttribPointer without the I");
    glVertexAttribIPointer(1, 1, GL_INT, 0, NULL);
    assert_quiet(glDrawArrays(GL_POINTS, 0, 3));
    assert_warns(glDrawArrays(GL_POINTS, 1, 3), "the attribute n reads past the end of buffer 1");
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, 4, NULL);
    assert_quiet(glDrawElements(GL_POINTS, 2, GL_UNSIGNED_SHORT, NULL));
    assert_warns(glDrawElements(GL_POINTS, 3, GL_UNSIGNED_SHORT, NULL),
                 "3 indices are drawn, but buffer 2 has only 2");
}

static void state_that_does_nothing(void **state) {
    (void)state;
    use_plain_program();
    assert_warns(draw_quad_in(0, 0, 0, 5), "the viewport is empty");
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    assert_quiet(draw_quad());
    glDepthMask(GL_FALSE);
    assert_warns(glClear(GL_DEPTH_BUFFER_BIT), "glDepthMask is off");
    make_framebuffer(GL_RGBA8UI, 0, 0);
    assert_warns(draw_quad(), "framebuffer 1 has no depth");
    assert_warns(draw_quad(), "framebuffer 1 has no stencil");
    assert_warns(draw_quad(), "the output o is a vec4, but its target holds GL_RGBA8UI");
    assert_warns(glClear(GL_COLOR_BUFFER_BIT), "only glClearBuffer can clear");
}

int main(void) {
    const struct CMUnitTest tests[] = {GL_TEST(an_error_has_its_call_and_its_reason),
                                       GL_TEST(programs_that_cannot_draw),
                                       GL_TEST(incomplete_textures),
                                       GL_TEST(textures_of_another_type),
                                       GL_TEST(a_feedback_loop_reads_what_was_there),
                                       GL_TEST(uniforms_that_are_lacking),
                                       GL_TEST(attributes_that_are_lacking),
                                       GL_TEST(state_that_does_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
