// The textures, and the ways of writing a pixel, that ES lacks.
#include "desktop_testing.h"

static void a_second_source_weighs_the_target(void **state) {
    (void)state;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_SRC1_COLOR);
#define TWO_SOURCES "void main() { a = vec4(0.2, 0, 0, 0); b = vec4(0.4, 0.8, 0, 1); }"
    const GLuint by_layout = use_program(NULL, "layout(location = 0, index = 1) out vec4 b;"
                                               "layout(location = 0) out vec4 a;" TWO_SOURCES);
    const GLuint by_call = use_program(NULL, "out vec4 b, a;" TWO_SOURCES);
    glBindFragDataLocationIndexed(by_call, 0, 1, "b");
    glLinkProgram(by_call);
    for (int turn = 0; turn < 2; turn++) {
        const GLuint program = use_linked(turn ? by_call : by_layout);
        assert_int_equal(glGetFragDataIndex(program, "b"), 1);
        assert_int_equal(glGetFragDataLocation(program, "b"), 0);
        glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 1, 1});
        draw_quad();
        assert_pixel(0, 0, 0x99CC00FF);
    }
}

static void a_logic_op_combines_bits(void **state) {
    (void)state;
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0.2f, 1, 0, 0});
    use_color_program();
    glUniform4f(0, 1, 0.4f, 0, 1);
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_XOR);
    draw_quad();
    assert_pixel(0, 0, 0xCC9900FF);
}

static void each_target_has_its_own_blending_and_mask(void **state) {
    (void)state;
    make_framebuffer(GL_RGBA8, 0, 0);
    const GLuint second = make_texture(GL_TEXTURE_2D);
    fill_level(0, SIDE, 0x11223344);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT3, second, 0);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT3, GL_COLOR_ATTACHMENT0});
    glClearBufferfv(GL_COLOR, 1, (GLfloat[]){1, 1, 1, 1});
    use_program(NULL, "out vec4 o[2]; void main() { o[0] = o[1] = vec4(0.2); }");
    glBlendFunc(GL_ONE, GL_ONE);
    glEnablei(GL_BLEND, 0);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    draw_quad();
    assert_pixel(0, 0, 0x33FF33FF);
    glReadBuffer(GL_COLOR_ATTACHMENT3);
    assert_pixel(0, 0, 0x44556677);
}

static void srgb_is_encoded_only_when_it_is_enabled(void **state) {
    (void)state;
    make_framebuffer(GL_SRGB8_ALPHA8, 0, 0);
    use_color_program();
    glUniform4f(0, 0.2f, 0, 0, 1);
    draw_quad();
    assert_pixel(0, 0, 0x330000FF);
    glEnable(GL_FRAMEBUFFER_SRGB);
    draw_quad();
    assert_pixel(0, 0, 0x7C0000FF);
}

static void each_sample_can_be_written_and_read(void **state) {
    (void)state;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, SIDE, SIDE, GL_TRUE);
    const GLuint framebuffer = make_framebuffer(0, 0, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    use_color_program();
    glEnable(GL_SAMPLE_MASK);
    for (GLuint sample = 0; sample < 3; sample++) {
        glSampleMaski(0, 1U << sample);
        glUniform4f(0, sample == 0, sample == 1, sample == 2, 1);
        draw_quad();
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    use_program(NULL, "uniform sampler2DMS s; out vec4 o; void main() {"
                      "o = texelFetch(s, textureSize(s) - 1, int(gl_FragCoord.x)); }");
    draw_quad();
    static const uint32_t colors[] = {RED, GREEN, BLUE, 0};
    for (GLint sample = 0; sample < 4; sample++) {
        assert_pixel(sample, 0, colors[sample]);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    assert_pixel(0, 0, 0x404040BF);
}

static void samples_lie_where_they_are_said_to(void **state) {
    (void)state;
    const GLuint framebuffer = make_framebuffer(GL_RGBA8, 0, 4);
    use_program("in vec2 corner; uniform vec2 at; void main() {"
                "gl_Position = vec4((at + (corner - 0.5) / 32.) / 8. - 1., 0, 1); }",
                "out vec4 o; void main() { o = vec4(1); }");
    glEnable(GL_SAMPLE_MASK);
    for (GLuint sample = 0; sample < 4; sample++) {
        GLfloat place[2];
        glGetMultisamplefv(GL_SAMPLE_POSITION, sample, place);
        glUniform2fv(0, 1, place);
        glSampleMaski(0, 1U << sample);
        draw_quad();
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    assert_pixel(0, 0, WHITE);
}

static void a_buffer_texture_follows_its_buffer(void **state) {
    (void)state;
    enum { TEXELS = 40000 };
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RG8UI, make_buffer(GL_TEXTURE_BUFFER, 2L * TEXELS, NULL));
    use_program(NULL, "uniform usamplerBuffer s; out vec4 o; void main() { int n = textureSize(s);"
                      "o = vec4(vec2(texelFetch(s, n - 1).rg) / 255., n == 40000, 1); }");
    for (GLubyte turn = 0; turn < 2; turn++) {
        glBufferSubData(GL_TEXTURE_BUFFER, 2L * TEXELS - 2, 2, (GLubyte[]){0x12, turn});
        draw_quad_in(turn, 0, 1, 1);
    }
    assert_pixel(0, 0, 0x1200FFFF);
    assert_pixel(1, 0, 0x1201FFFF);
}

static const GLubyte three_colors[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255};

static void a_rectangle_is_read_by_texels(void **state) {
    (void)state;
    make_texture(GL_TEXTURE_RECTANGLE);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_RGBA8, 3, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 three_colors);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_RECTANGLE, GL_TEXTURE_BORDER_COLOR, (GLfloat[]){1, 1, 1, 1});
    use_program(NULL, "uniform sampler2DRect s; out vec4 o;"
                      "void main() { o = texture(s, gl_FragCoord.xy); }");
    draw_quad();
    assert_pixel(1, 0, GREEN);
    assert_pixel(9, 0, BLUE);
    assert_pixel(1, 1, WHITE);
    assert_refused(glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_S, GL_REPEAT),
                   GL_INVALID_ENUM, "GL_REPEAT");
}

static void rows_are_the_layers_of_a_1d_array(void **state) {
    (void)state;
    make_texture(GL_TEXTURE_1D_ARRAY);
    glTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_RGBA8, 1, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 three_colors);
    use_program(NULL, "uniform sampler1DArray s; out vec4 o;"
                      "void main() { o = texture(s, vec2(0.5, gl_FragCoord.y - 0.5)); }");
    draw_quad();
    assert_pixel(0, 1, GREEN);
    assert_pixel(0, 9, BLUE);
    GLubyte back[sizeof three_colors];
    glGetTexImage(GL_TEXTURE_1D_ARRAY, 0, GL_RGBA, GL_UNSIGNED_BYTE, back);
    assert_memory_equal(back, three_colors, sizeof back);
}

static void a_query_decides_whether_to_draw(void **state) {
    (void)state;
    GLuint query;
    glGenQueries(1, &query);
    use_color_program();
    for (GLsizei side = 0; side < 2; side++) {
        glBeginQuery(GL_SAMPLES_PASSED, query);
        draw_quad_in(5, 5, side, side);
        glEndQuery(GL_SAMPLES_PASSED);
        glBeginConditionalRender(query, GL_QUERY_WAIT);
        glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 1, 1});
        glEndConditionalRender();
        assert_pixel(0, 0, side ? WHITE : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {CORE_TEST(a_second_source_weighs_the_target),
                                       CORE_TEST(a_logic_op_combines_bits),
                                       CORE_TEST(each_target_has_its_own_blending_and_mask),
                                       CORE_TEST(srgb_is_encoded_only_when_it_is_enabled),
                                       CORE_TEST(each_sample_can_be_written_and_read),
                                       CORE_TEST(samples_lie_where_they_are_said_to),
                                       CORE_TEST(a_buffer_texture_follows_its_buffer),
                                       CORE_TEST(a_rectangle_is_read_by_texels),
                                       CORE_TEST(rows_are_the_layers_of_a_1d_array),
                                       CORE_TEST(a_query_decides_whether_to_draw)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
