// Geometry shaders, clip distances, and what else decides which primitives are drawn.
#include "desktop_testing.h"

#define NO_PLACE "void main() {}"
#define SHOWS_TINT "flat in vec4 tint; out vec4 o; void main() { o = tint; }"
// Emits the pixel at x, y as a strip.
#define EMITS_PIXELS                                                                  \
    "layout(triangle_strip, max_vertices = 16) out; flat out vec4 tint;"              \
    "void pixel(int x, int y, vec4 color) { for (int at = 0; at < 4; at++) {"         \
    "tint = color; gl_Position = vec4(vec2(x + at % 2, y + at / 2) / 8. - 1., 0, 1);" \
    "EmitVertex(); } EndPrimitive(); }"

static GLuint begin_query(GLenum target) {
    GLuint query;
    glGenQueries(1, &query);
    glBeginQuery(target, query);
    return query;
}

static GLuint end_query(GLenum target, GLuint query) {
    GLuint result;
    glEndQuery(target);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &result);
    return result;
}

static void a_point_becomes_as_many_strips_as_it_likes(void **state) {
    (void)state;
    use_stages("out int id; void main() { id = gl_VertexID; }",
               "layout(points) in; in int id[];" EMITS_PIXELS
               "void main() { for (int at = 0; at < id[0]; at++)"
               "pixel(2 * at, gl_PrimitiveIDIn, vec4(at == 0, at == 1, at > 1, 1)); }",
               SHOWS_TINT);
    const GLuint primitives = begin_query(GL_PRIMITIVES_GENERATED);
    const GLuint samples = begin_query(GL_SAMPLES_PASSED);
    glDrawArrays(GL_POINTS, 0, 6);
    // The last point's fifth strip passes max_vertices.
    assert_int_equal(end_query(GL_SAMPLES_PASSED, samples), 0 + 1 + 2 + 3 + 4 + 4);
    assert_int_equal(end_query(GL_PRIMITIVES_GENERATED, primitives), 2 * 14);
    assert_pixel(0, 0, 0);
    assert_pixel(0, 1, RED);
    assert_pixel(1, 2, 0);
    assert_pixel(2, 2, GREEN);
    assert_pixel(6, 5, BLUE);
    assert_refused(glDrawArrays(GL_LINES, 0, 2), GL_INVALID_OPERATION, "takes other primitives");
}

// Each digit of a result is one of the primitive's vertices, from tables 2.4 and 2.12 of GL 3.3.
static void each_mode_hands_over_its_vertices_in_order(void **state) {
    (void)state;
#define TAKES(kind)                                                                           \
    "layout(" kind ") in; layout(points, max_vertices = 1) out; in int id[]; out int digits;" \
    "void main() { digits = 0; for (int at = 0; at < id.length(); at++)"                      \
    "digits = 16 * digits + id[at]; EmitVertex(); }"
    static const struct {
        GLenum mode;
        GLsizei count;
        const char *text;
        GLint digits[4];
    } cases[] = {{GL_LINE_LOOP, 3, TAKES("lines"), {0x12, 0x23, 0x31}},
                 {GL_TRIANGLE_STRIP, 5, TAKES("triangles"), {0x123, 0x324, 0x345}},
                 {GL_TRIANGLE_FAN, 4, TAKES("triangles"), {0x123, 0x134}},
                 {GL_LINE_STRIP_ADJACENCY, 5, TAKES("lines_adjacency"), {0x1234, 0x2345}},
                 {GL_TRIANGLES_ADJACENCY, 13, TAKES("triangles_adjacency"), {0x123456, 0x789ABC}},
                 {GL_TRIANGLE_STRIP_ADJACENCY,
                  10,
                  TAKES("triangles_adjacency"),
                  {0x123754, 0x513679, 0x537A98}}};
    glEnable(GL_RASTERIZER_DISCARD);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const GLuint program = try_stages("out int id; void main() { id = gl_VertexID; }",
                                          cases[index].text, NO_PLACE);
        glTransformFeedbackVaryings(program, 1, &(const char *){"digits"}, GL_SEPARATE_ATTRIBS);
        glLinkProgram(program);
        use_linked(program);
        GLint digits[4] = {0};
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                         make_buffer(GL_ARRAY_BUFFER, sizeof digits, digits));
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(cases[index].mode, 1, cases[index].count);
        glEndTransformFeedback();
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof digits, digits);
        assert_memory_equal(digits, cases[index].digits, sizeof digits);
    }
}

static void a_primitive_chooses_its_layer(void **state) {
    (void)state;
    const GLuint texture = make_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA8, SIDE, SIDE, 3);
    make_framebuffer(0, 0, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 1, 1});
    use_stages(NO_PLACE,
               "layout(points) in;" EMITS_PIXELS
               "void main() { gl_Layer = 2; pixel(0, 0, vec4(0, 1, 0, 1));"
               "gl_Layer = 0; pixel(1, 0, vec4(1, 0, 0, 1)); }",
               SHOWS_TINT);
    glDrawArrays(GL_POINTS, 0, 1);
    static const uint32_t colors[][2] = {{BLUE, RED}, {BLUE, BLUE}, {GREEN, BLUE}};
    for (GLint layer = 0; layer < 3; layer++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
        assert_pixel(0, 0, colors[layer][0]);
        assert_pixel(1, 0, colors[layer][1]);
    }
}

static void only_enabled_distances_clip(void **state) {
    (void)state;
    use_program("in vec2 corner; void main() { gl_Position = vec4(corner * 2. - 1., 0, 1);"
                "gl_ClipDistance[0] = corner.x - 0.25; gl_ClipDistance[1] = -1.;"
                "gl_ClipDistance[2] = 0.5 - corner.y; }",
                "out vec4 o; void main() { o = vec4(1); }");
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_CLIP_DISTANCE2);
    const GLuint samples = begin_query(GL_SAMPLES_PASSED);
    draw_quad();
    assert_int_equal(end_query(GL_SAMPLES_PASSED, samples), 12 * 8);
    assert_pixel(4, 7, WHITE);
    assert_pixel(3, 7, 0);
    assert_pixel(4, 8, 0);
}

// The cut runs down the middle of column 4, whatever the perspective.
static void distances_cut_between_samples(void **state) {
    (void)state;
    make_framebuffer(GL_RGBA8, 0, 4);
    use_program("in vec2 corner; void main() { float w = 1. + 2. * corner.x;"
                "gl_Position = vec4(corner * 2. - 1., 0, 1) * w;"
                "gl_ClipDistance[0] = (corner.x * 16. - 4.5) * w; }",
                "out vec4 o; void main() { o = vec4(1); }");
    glEnable(GL_CLIP_DISTANCE0);
    const GLuint samples = begin_query(GL_SAMPLES_PASSED);
    draw_quad();
    assert_int_equal(end_query(GL_SAMPLES_PASSED, samples), 16 * (11 * 4 + 2));
}

// Its corners are the centres of the pixels 2 2, 12 2 and 2 12.
static void use_triangle(void) {
    use_program("flat out vec4 tint; void main() { ivec3 is = ivec3(equal(ivec3(gl_VertexID),"
                "ivec3(0, 1, 2))); tint = vec4(is, 1);"
                "gl_Position = vec4((2.5 + 10. * vec2(is.yz)) / 8. - 1., 0, 1); }",
                SHOWS_TINT);
}

static void polygon_modes_draw_edges_or_corners(void **state) {
    (void)state;
    static const struct {
        GLenum mode;
        uint32_t inside, edge, corner;
    } cases[] = {{GL_POINT, 0, 0, BLUE}, {GL_LINE, 0, BLUE, BLUE}, {GL_FILL, BLUE, BLUE, BLUE}};
    use_triangle();
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        glPolygonMode(GL_FRONT_AND_BACK, cases[index].mode);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        assert_pixel(4, 4, cases[index].inside);
        assert_pixel(7, 2, cases[index].edge);
        assert_pixel(12, 2, cases[index].corner);
    }
    assert_refused(glPolygonMode(GL_FRONT, GL_LINE), GL_INVALID_ENUM, "GL_FRONT");
}

static void culling_comes_before_the_polygon_mode(void **state) {
    (void)state;
    use_triangle();
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    assert_pixel(7, 2, 0);
}

static void either_end_provokes(void **state) {
    (void)state;
    use_triangle();
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    assert_pixel(4, 4, RED);
    glDrawArrays(GL_TRIANGLE_FAN, 0, 3);
    assert_pixel(4, 4, GREEN);
}

static void any_index_restarts_before_the_base_is_added(void **state) {
    (void)state;
    use_triangle();
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, 6, (GLubyte[]){9, 9, 7, 5, 6, 4});
    glEnable(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(7);
    const GLuint primitives = begin_query(GL_PRIMITIVES_GENERATED);
    glDrawElementsBaseVertex(GL_TRIANGLE_STRIP, 6, GL_UNSIGNED_BYTE, NULL, -4);
    assert_int_equal(end_query(GL_PRIMITIVES_GENERATED, primitives), 1);
    assert_pixel(4, 4, RED);
}

static void clamped_depth_is_not_clipped(void **state) {
    (void)state;
    use_program("in vec2 corner; void main() { gl_Position = vec4(corner * 2. - 1., 3, 1); }",
                "out vec4 o; void main() { o = vec4(1); }");
    draw_quad();
    assert_pixel(0, 0, 0);
    GLfloat depth;
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glDepthRange(0, 0.5);
    draw_quad();
    glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    assert_pixel(0, 0, WHITE);
    assert_near(depth, 0.5, 1e-7);
}

int main(void) {
    const struct CMUnitTest tests[] = {CORE_TEST(a_point_becomes_as_many_strips_as_it_likes),
                                       CORE_TEST(each_mode_hands_over_its_vertices_in_order),
                                       CORE_TEST(a_primitive_chooses_its_layer),
                                       CORE_TEST(only_enabled_distances_clip),
                                       CORE_TEST(distances_cut_between_samples),
                                       CORE_TEST(polygon_modes_draw_edges_or_corners),
                                       CORE_TEST(culling_comes_before_the_polygon_mode),
                                       CORE_TEST(either_end_provokes),
                                       CORE_TEST(any_index_restarts_before_the_base_is_added),
                                       CORE_TEST(clamped_depth_is_not_clipped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
