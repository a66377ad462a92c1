// What GL links and refuses, and how it describes a program.
#include "gl_testing.h"

#define PLACED "void main() { gl_Position = vec4(x); }"

static bool links(const char *vertex, const char *fragment) {
    GLint is_linked;
    glGetProgramiv(try_program(vertex, fragment, NULL), GL_LINK_STATUS, &is_linked);
    return is_linked;
}

static void check_link(const char *vertex, const char *fragment, const char *refusal, int line) {
    const bool is_linked = links(vertex, fragment);
    const char *messages = take_messages();
    if (is_linked != !refusal) {
        fail_test(__FILE__, line, "it %s", is_linked ? "links" : messages);
    }
    check_contains(messages, refusal ? refusal : "", __FILE__, line);
}
#define assert_links(vertex, fragment) check_link(vertex, fragment, NULL, __LINE__)
#define assert_unlinked(vertex, fragment, refusal) check_link(vertex, fragment, refusal, __LINE__)

static GLint uniform_number(GLuint program, const char *name, GLenum what) {
    GLuint index;
    GLint number;
    glGetUniformIndices(program, 1, &name, &index);
    assert_int_not_equal(index, GL_INVALID_INDEX);
    glGetActiveUniformsiv(program, 1, &index, what, &number);
    return number;
}

static void bools_in_blocks_keep_their_type(void **state) {
    (void)state;
    const GLuint program = use_program(
        NULL, "struct S { uint u; bvec2 pair[max(1, 2)], other; };"
              "layout(std140) uniform B { bool a, b; uint c; S s[2]; bvec4 d; } own; out vec4 o;"
              "void main() { o = vec4(own.a, own.b, own.s[1].pair[1].y, own.d.w); }");
    static const struct {
        const char *name;
        GLint type, offset;
    } members[] = {{"B.b", GL_BOOL, 4},
                   {"B.c", GL_UNSIGNED_INT, 8},
                   {"B.s[1].u", GL_UNSIGNED_INT, 80},
                   {"B.s[1].pair[0]", GL_BOOL_VEC2, 96},
                   {"B.s[1].other", GL_BOOL_VEC2, 128},
                   {"B.d", GL_BOOL_VEC4, 144}};
    for (size_t index = 0; index < COUNT_OF(members); index++) {
        assert_int_equal(uniform_number(program, members[index].name, GL_UNIFORM_TYPE),
                         members[index].type);
        assert_int_equal(uniform_number(program, members[index].name, GL_UNIFORM_OFFSET),
                         members[index].offset);
    }
    const GLuint words[40] = {[1] = 7, [39] = 0x80000000};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, make_buffer(GL_UNIFORM_BUFFER, sizeof words, words));
    draw_quad();
    assert_pixel(0, 0, GREEN);
}

static void the_stages_must_agree_on_uniforms(void **state) {
    (void)state;
    assert_unlinked("uniform float x;" PLACED,
                    "uniform mediump float x; out vec4 o; void main() { o = vec4(x); }",
                    "x has another precision");
    assert_links("uniform float x;" PLACED, "uniform mediump float x; void main() {}");
    assert_unlinked("uniform B { mat2 x; };" PLACED,
                    "layout(row_major) uniform B { mat2 x; }; void main() {}",
                    "B has another type");
}

#define READS(value) "out vec4 o; void main() { o = vec4(" value "); }"

static void lowp_is_not_mediump(void **state) {
    (void)state;
    const char *refusal = "has another precision";
    assert_unlinked("uniform lowp float w[2], x;" PLACED, "uniform mediump float x;" READS("x"),
                    refusal);
    assert_unlinked("uniform mediump int x;" PLACED,
                    "precision lowp int; uniform int x;" READS("x"), refusal);
    assert_links("uniform lowp float x;" PLACED,
                 "precision lowp float; uniform float x;" READS("x"));
    assert_links("precision lowp float; uniform mediump float x;" PLACED,
                 "precision lowp int; precision mediump float; void f() { precision lowp float; }"
                 "uniform float x;" READS("x"));
    assert_links("uniform lowp float x[2]; void main() { gl_Position = vec4(x[0]); }",
                 "precision lowp float; uniform float[2] x;" READS("x[1]"));
#define NESTED(precision) \
    "struct In { bool b; " precision " float a; }; uniform struct Out { In i[2]; } s;"
#define VERTEX NESTED("lowp") "void main() { gl_Position = vec4(s.i[1].a); }"
    assert_links(VERTEX, "precision lowp float;" NESTED("") READS("s.i[0].a"));
    assert_unlinked(VERTEX, NESTED("mediump") READS("s.i[0].a"), refusal);
    assert_unlinked(VERTEX, NESTED("highp") READS("s.i[0].a"), refusal);
    assert_links("uniform B { lowp float x; };" PLACED, "uniform B { float x; };" READS("x"));
}

static void the_stages_must_agree_on_the_layout_of_a_block(void **state) {
    (void)state;
#define BLOCK "uniform B { float x; };"
    assert_unlinked("layout(std140)" BLOCK PLACED, BLOCK READS("x"), "B has another layout");
    assert_unlinked(BLOCK PLACED, "layout(packed)" BLOCK READS("x"), "B has another layout");
    assert_links("layout(shared)" BLOCK PLACED, BLOCK READS("x"));
    assert_links("layout(std140) uniform;" BLOCK PLACED, "layout(std140)" BLOCK READS("x"));
}

static void extensions_come_before_the_code(void **state) {
    (void)state;
    assert_links(NULL, "#version 300 es\n#define A\n#extension all : warn\nvoid main() {}");
    assert_false(links(NULL, "#version 300 es\nvoid main() {\n#extension all : warn\n}"));
    assert_contains(take_messages(), ".frag:3: #extension must come before the code");
}

static void a_variable_may_index_an_output_vector(void **state) {
    (void)state;
    use_program(NULL, "uniform int n; out lowp vec4 o; struct S { vec2 o; };"
                      "float last(vec3 o) { return o[n + 2]; }"
                      "void main() { S s = S(vec2(1, 0)); o[n] = s.o[n + 1];"
                      "o[n + 1] = last(vec3(0, 0, 1)); o[n + 3] += o[n + 1]; }");
    draw_quad();
    assert_pixel(0, 0, GREEN);
    use_program(
        NULL,
        "uniform int n; out vec3 o[1]; void main() { { int o[2]; o[n] = 1; } o[0][n + 2] = 1.; }");
    draw_quad();
    assert_pixel(0, 0, BLUE);
    assert_false(links(NULL, "uniform int n; out vec4 o[2]; void main() { o[n] = vec4(1); }"));
}

static void draw_in_es2(const char *fragment) {
    use_program("#version 100\nattribute vec2 corner;"
                "void main() { gl_Position = vec4(corner * 2. - 1., 0, 1); }",
                fragment);
    draw_quad();
}

static void a_variable_may_index_the_outputs_of_es2(void **state) {
    (void)state;
    draw_in_es2(
        "#version 100\nvoid main() { for (int i = 0; i < 4; i += 3) gl_FragColor[i] = 1.; }");
    assert_pixel(0, 0, RED);
    make_framebuffer(GL_RGBA8, 0, 0);
    const GLuint second = make_texture(GL_TEXTURE_2D);
    fill_level(0, SIDE, BLACK);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, second, 0);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    draw_in_es2("#version 100\n#extension GL_EXT_draw_buffers : require\nvoid main() {"
                "for (int i = 0; i < 2; i++) { gl_FragData[i].a = gl_FragData[i][i + 1] = 1.; }"
                "return; }");
    assert_pixel(0, 0, GREEN);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    assert_pixel(0, 0, BLUE);
    assert_false(links(NULL, "#version 100\nuniform int n; void main() {\ngl_FragData[n] = x; }"));
    assert_contains(take_messages(), ".frag:3: 'x'");
}

static void the_stages_must_agree_on_varyings(void **state) {
    (void)state;
    assert_unlinked("flat out float x;" PLACED, "in float x; out vec4 o; void main() { o.x = x; }",
                    "x is flat in only one");
}

static void a_macro_may_give_defined(void **state) {
    (void)state;
    assert_links(NULL, "#define HAS defined(HAS)\n#if HAS\nvoid main() {}\n#endif");
}

int main(void) {
    const struct CMUnitTest tests[] = {GL_TEST(bools_in_blocks_keep_their_type),
                                       GL_TEST(the_stages_must_agree_on_uniforms),
                                       GL_TEST(lowp_is_not_mediump),
                                       GL_TEST(the_stages_must_agree_on_the_layout_of_a_block),
                                       GL_TEST(extensions_come_before_the_code),
                                       GL_TEST(a_variable_may_index_an_output_vector),
                                       GL_TEST(a_variable_may_index_the_outputs_of_es2),
                                       GL_TEST(the_stages_must_agree_on_varyings),
                                       GL_TEST(a_macro_may_give_defined)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
