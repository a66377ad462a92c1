// What GL links and refuses, and how it describes a program.
#include "gl_testing.h"

#define PLACED "void main() { gl_Position = vec4(x); }"

static void check_link(const char *vertex, const char *fragment, const char *refusal, int line) {
    GLint is_linked;
    glGetProgramiv(try_program(vertex, fragment, NULL), GL_LINK_STATUS, &is_linked);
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
    const struct CMUnitTest tests[] = {
        GL_TEST(bools_in_blocks_keep_their_type), GL_TEST(the_stages_must_agree_on_uniforms),
        GL_TEST(the_stages_must_agree_on_varyings), GL_TEST(a_macro_may_give_defined)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
