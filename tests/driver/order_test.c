// The driver draws late. Each draw must still see what the program had given at its call.
#include "gl_testing.h"

#include <string.h>

static const char *const textured = "uniform sampler2D t; in vec2 uv; out vec4 o;"
                                    "void main() { o = texture(t, uv); }";
static const char *const tinting =
    "in vec2 corner; layout(location = 1) in vec4 tint; out vec4 v;"
    "void main() { v = tint; gl_Position = vec4(corner * 2. - 1., 0, 1); }";
static const char *const tinted = "in vec4 v; out vec4 o; void main() { o = v; }";
static const GLfloat colors[3][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};

static void assert_three_columns(void) {
    assert_pixel(0, 3, RED);
    assert_pixel(1, 3, GREEN);
    assert_pixel(2, 3, BLUE);
}

static void a_triangle_has_its_first_row_at_the_bottom(void **state) {
    (void)state;
    use_color_program();
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glUniform4fv(0, 1, colors[0]);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, (GLfloat[]){0, 0, 1, 0, 0, 0.5f});
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    assert_pixel(12, 0, RED);
    assert_pixel(0, 6, RED);
    assert_pixel(0, 9, BLUE);
    assert_string_equal(take_messages(), "");
}

static void uniforms_change_between_draws(void **state) {
    (void)state;
    const GLuint program = use_color_program();
    for (int x = 0; x < 3; x++) {
        glUniform4fv(0, 1, colors[x]);
        draw_quad_in(x, 0, 1, SIDE);
    }
    glUseProgram(0);
    glDeleteProgram(program);
    assert_three_columns();
}

static void change_buffer(GLenum target, int way, const GLfloat color[4]) {
    if (way == 0) {
        glBufferData(target, 64, NULL, GL_STREAM_DRAW);
    }
    if (way < 2) {
        glBufferSubData(target, 32, 16, color);
        return;
    }
    memcpy(glMapBufferRange(target, 32, 16, GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT), color,
           16);
    assert_true(glUnmapBuffer(target));
}

static void vertex_buffers_change_between_draws(void **state) {
    (void)state;
    use_program(tinting, tinted);
    for (int way = 0; way < 3; way++) {
        const GLuint buffer = make_buffer(GL_ARRAY_BUFFER, 64, NULL);
        glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 0, (void *)32);
        glVertexAttribDivisor(1, 1);
        glEnableVertexAttribArray(1);
        glClear(GL_COLOR_BUFFER_BIT);
        for (int x = 0; x < 3; x++) {
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            change_buffer(GL_ARRAY_BUFFER, way, colors[x]);
            draw_quad_in(x, 0, 1, SIDE);
        }
        glDeleteBuffers(1, &buffer);
        assert_three_columns();
    }
}

static void uniform_buffers_change_between_draws(void **state) {
    (void)state;
    use_program(NULL, "uniform b { vec4 color; }; out vec4 o; void main() { o = color; }");
    for (int way = 0; way < 3; way++) {
        glBindBufferRange(GL_UNIFORM_BUFFER, 0, make_buffer(GL_UNIFORM_BUFFER, 64, NULL), 32, 16);
        glClear(GL_COLOR_BUFFER_BIT);
        for (int x = 0; x < 3; x++) {
            change_buffer(GL_UNIFORM_BUFFER, way, colors[x]);
            draw_quad_in(x, 0, 1, SIDE);
        }
        assert_three_columns();
    }
}

static void the_programs_memory_changes_between_draws(void **state) {
    (void)state;
    use_program(tinting, tinted);
    GLfloat tint[4];
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 0, tint);
    glVertexAttribDivisor(1, 1);
    glEnableVertexAttribArray(1);
    for (int x = 0; x < 3; x++) {
        memcpy(tint, colors[x], sizeof tint);
        draw_quad_in(x, 0, 1, SIDE);
    }
    assert_three_columns();
}

static void textures_change_between_draws(void **state) {
    (void)state;
    use_program(NULL, textured);
    const GLuint texture = make_texture(GL_TEXTURE_2D);
    fill_level(0, 2, RED);
    draw_quad_in(0, 0, 1, SIDE);
    fill_level(0, 2, GREEN);
    draw_quad_in(1, 0, 1, SIDE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    "\0\0\xFF\xFF\0\0\xFF\xFF");
    draw_quad_in(2, 0, 1, SIDE);
    glDeleteTextures(1, &texture);
    assert_three_columns();
    assert_pixel(2, 12, GREEN);
}

static void a_texture_is_drawn_into_read_and_uploaded_in_turn(void **state) {
    (void)state;
    use_program(NULL, textured);
    const GLuint texture = make_texture(GL_TEXTURE_2D), framebuffer = make_framebuffer(0, 0, 0);
    fill_level(0, 2, BLACK);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    for (int x = 0; x < 3; x++) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glClearBufferfv(GL_COLOR, 0, colors[x]);
        if (x == 1) {
            fill_level(0, 2, WHITE);
            glClearBufferfv(GL_COLOR, 0, colors[x]);
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, x / 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, "\0\0\0\xFF");
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        draw_quad_in(x, 0, 1, SIDE);
    }
    assert_three_columns();
    assert_pixel(2, 12, BLACK);
}

static void captured_vertices_feed_the_next_draw(void **state) {
    (void)state;
    glUseProgram(try_program("out vec4 v; void main() { v = vec4(gl_VertexID == 0, gl_VertexID == "
                             "1, gl_VertexID == 2, 1); }",
                             tinted, "v"));
    const GLuint buffer = make_buffer(GL_ARRAY_BUFFER, 48, NULL);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    glDrawArrays(GL_POINTS, 1, 2);
    assert_refused(glDrawArrays(GL_POINTS, 0, 1), GL_INVALID_OPERATION, "room for only 3 vertices");
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    use_program(tinting, tinted);
    glVertexAttribDivisor(1, 1);
    glEnableVertexAttribArray(1);
    for (int x = 0; x < 3; x++) {
        static const void *const offsets[] = {NULL, (void *)16, (void *)32};
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 0, offsets[x]);
        draw_quad_in(x, 0, 1, SIDE);
    }
    assert_three_columns();
}

static void a_query_counts_only_its_own_draws(void **state) {
    (void)state;
    use_color_program();
    GLuint queries[2], passed[2];
    glGenQueries(2, queries);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (int index = 0; index < 2; index++) {
        glBeginQuery(GL_ANY_SAMPLES_PASSED, queries[index]);
        draw_quad();
        glEndQuery(GL_ANY_SAMPLES_PASSED);
    }
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_quad();
    glGetQueryObjectuiv(queries[0], GL_QUERY_RESULT, &passed[0]);
    glGetQueryObjectuiv(queries[1], GL_QUERY_RESULT, &passed[1]);
    assert_true(passed[0] && !passed[1]);
}

static void clears_keep_their_place_among_draws(void **state) {
    (void)state;
    use_color_program();
    glUniform4fv(0, 1, colors[2]);
    draw_quad();
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 2, SIDE);
    glClearBufferfv(GL_COLOR, 0, colors[1]);
    glScissor(0, 0, 1, SIDE);
    glColorMask(GL_TRUE, GL_TRUE, GL_FALSE, GL_FALSE);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 0, 1, 0});
    assert_three_columns();
}

int main(void) {
    const struct CMUnitTest tests[] = {GL_TEST(a_triangle_has_its_first_row_at_the_bottom),
                                       GL_TEST(uniforms_change_between_draws),
                                       GL_TEST(vertex_buffers_change_between_draws),
                                       GL_TEST(uniform_buffers_change_between_draws),
                                       GL_TEST(the_programs_memory_changes_between_draws),
                                       GL_TEST(textures_change_between_draws),
                                       GL_TEST(a_texture_is_drawn_into_read_and_uploaded_in_turn),
                                       GL_TEST(captured_vertices_feed_the_next_draw),
                                       GL_TEST(a_query_counts_only_its_own_draws),
                                       GL_TEST(clears_keep_their_place_among_draws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
