// What desktop GLSL compiles and links, and how a program describes itself.
#include "desktop_testing.h"

#define EMPTY "void main() {}"
#define POINTS "layout(points) in; layout(points, max_vertices = 1) out;"

static void programs_link_or_are_refused_with_a_reason(void **state) {
    (void)state;
    static const struct {
        const char *vertex, *geometry, *fragment, *refusal;
    } cases[] = {
        {"#if defined(__VERSION__) && defined __LINE__\n#ifdef __FILE__\n#ifndef __VERSION__\n"
         "#error\n#endif\n" EMPTY "\n#endif\n#endif",
         NULL, EMPTY, NULL},
        {"const mat3 m = mat3(2, 1, 0, 1, 3, 1, 5, 0, 4); float a[int(determinant(m))];"
         "float b[a.length() == 25 ? 1 : -1];" EMPTY,
         NULL, EMPTY, NULL},
        {"out B { vec2 a; } mine[2];" EMPTY, NULL, "in B { vec2 a; } yours[2];" EMPTY, NULL},
        {"out B { vec2 a; } mine[3];" EMPTY, NULL, "in B { vec2 a; } yours[2];" EMPTY,
         "B has another type"},
        {"out B { vec2 a, b; };" EMPTY, NULL, "in B { vec2 b, a; };" EMPTY, "B has another type"},
        {"uniform B { vec2 a; };" EMPTY, NULL, "uniform B { vec2 b; };" EMPTY,
         "B has another type"},
        {"out vec4 a;" EMPTY, POINTS "in vec4 a[]; out vec2 b;" EMPTY, "in vec2 b;" EMPTY, NULL},
        {"out vec4 a;" EMPTY, POINTS "in vec3 a[];" EMPTY, EMPTY,
         "a has another type in the vertex"},
        {EMPTY, POINTS "out vec3 b;" EMPTY, "in vec2 b;" EMPTY,
         "b has another type in the geometry"},
        {"void B() {}\nout B { vec2 a; };" EMPTY, NULL, EMPTY,
         ":3: a block has the name of a function"},
        {"uniform mix { vec2 a; };" EMPTY, NULL, EMPTY, NULL},
        {"#version 300 es\nuniform mix { vec2 a; };" EMPTY, NULL, EMPTY, "name of a function"},
        {"#version 300 es\nuniform mixes { vec2 a; };" EMPTY, NULL, "#version 300 es\n" EMPTY,
         NULL},
        {"#version 300 es\nuniform struct { float a; } s; out struct { float a; } t;" EMPTY, NULL,
         "#version 300 es\n" EMPTY, NULL},
        {"#pragma debug(on)\nuniform debug { float a; };" EMPTY, NULL, EMPTY, NULL},
        {"struct S { float a; bool b; }; uniform S s;"
         "void main() { struct S { float a; }; S own = S(s.a); gl_Position = vec4(own.a); }",
         NULL, EMPTY, NULL},
        {"#define HAS_GL_ARB_draw_buffers(x) x\nfloat HAS_GL_ARB_draw_buffers(a);" EMPTY, NULL,
         EMPTY, NULL},
        {"#version 120\n#if GL_EXT_texture_array && defined GL_ARB_draw_buffers\n"
         "#extension GL_EXT_texture_array : require\nuniform sampler2DArray s;" EMPTY "\n#endif",
         NULL, EMPTY, NULL},
        {"#if 0 || \\\n defined GL_ARB_gpu_shader5\n#error\n#endif\n" EMPTY, NULL, EMPTY, NULL},
        {"highp bool b;" EMPTY, NULL, EMPTY, "has no precision"},
        {"void f(highp in float x) {}" EMPTY, NULL, EMPTY, "last qualifier"},
        {"int image2DShadow;" EMPTY, NULL, EMPTY, "reserved"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        GLint is_linked;
        glGetProgramiv(
            try_stages(cases[index].vertex, cases[index].geometry, cases[index].fragment),
            GL_LINK_STATUS, &is_linked);
        const char *messages = take_messages();
        if (is_linked != !cases[index].refusal) {
            FAIL_TEST("case %zu %s", index, is_linked ? "links" : messages);
        }
        assert_contains(messages, is_linked ? "" : cases[index].refusal);
    }
}

static void a_local_struct_does_not_change_a_block_of_its_name(void **state) {
    (void)state;
    const GLuint program = use_program("uniform B { uint a; }; void main() { struct B { bool a; };"
                                       "B own = B(a > 1u); gl_Position = vec4(own.a); }",
                                       EMPTY);
    GLenum type;
    glGetActiveUniform(program, 0, 0, NULL, NULL, &type, NULL);
    assert_int_equal(type, GL_UNSIGNED_INT);
}

static void outputs_cannot_share_a_location(void **state) {
    (void)state;
    const GLuint program =
        use_program(NULL, "out vec4 a[2], b; void main() { a[0] = a[1] = b = vec4(1); }");
    glBindFragDataLocation(program, 0, "a");
    glBindFragDataLocation(program, 1, "b");
    glLinkProgram(program);
    assert_contains(take_messages(), "has the location of another output");
}

static void parts_of_blocks_are_captured(void **state) {
    (void)state;
    const GLuint program = use_program(
        "out A { int a; }; out B { int b; } one; out C { int pad, c[2]; } many[2]; void main() {"
        "a = 1; one.b = 2; many[0].c = int[](3, 4); many[1].c = int[](5, 6); }",
        EMPTY);
    static const char *const wrong[] = {"A.a",       "b",     "one.b", "C.c", "C[2].c",
                                        "C[0].c[2]", "C[0]c", "B.",    "C[0"};
    for (size_t index = 0; index < COUNT_OF(wrong); index++) {
        glTransformFeedbackVaryings(program, 1, &wrong[index], GL_INTERLEAVED_ATTRIBS);
        glLinkProgram(program);
        assert_contains(take_messages(), "is no output");
    }
    glTransformFeedbackVaryings(program, 4, (const char *[]){"C[1].c", "B.b", "C[0].c[1]", "a"},
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint numbers[5];
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     make_buffer(GL_ARRAY_BUFFER, sizeof numbers, NULL));
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    glEndTransformFeedback();
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof numbers, numbers);
    assert_memory_equal(numbers, ((GLint[]){5, 6, 2, 4, 1}), sizeof numbers);
}

static void an_index_is_an_active_attribute(void **state) {
    (void)state;
    const GLuint program = use_program("void main() { gl_Position = vec4(gl_InstanceID); }", EMPTY);
    char name[32];
    glGetActiveAttrib(program, 0, sizeof name, NULL, NULL, NULL, name);
    assert_string_equal(name, "gl_InstanceID");
    assert_int_equal(glGetAttribLocation(program, name), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(programs_link_or_are_refused_with_a_reason),
        CORE_TEST(a_local_struct_does_not_change_a_block_of_its_name),
        CORE_TEST(outputs_cannot_share_a_location), CORE_TEST(parts_of_blocks_are_captured),
        CORE_TEST(an_index_is_an_active_attribute)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
