// Bad shaders get an error that names the file, the line and the cause.
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What glslang holds when it is stopped is lost.
const char *__lsan_default_suppressions(void);  // NOLINT(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier)
    return "leak:kt_glsl_new\nleak:libstdc++";
}

static void check_refused(const char *fragment, const char *message, int line) {
    need_glslang();
    const kt_glsl_desc desc = desc_of(fragment);
    check_contains(refusal_of(&desc).message, message, __FILE__, line);
}
#define assert_refused(fragment, message) check_refused(fragment, message, __LINE__)

static void errors_name_the_line(void **state) {
    (void)state;
    assert_refused("void main() {\n\n  color = x;\n}", "test.frag:3: 'x' : undeclared identifier");
    assert_refused("\xEF\xBB\xBFvoid main() {\r\n\r\n  color = x;\r\n}", "test.frag:3: 'x'");
    assert_refused("// a\n/* b\n*/ #version 300 es\n#define A \\\n 1\nint i = x;",
                   "test.frag:6: 'x'");
    assert_refused("#version 120\n#extension GL_ARB_texture_rectangle : enable\nint i = x;",
                   "test.frag:3: 'x'");
    assert_refused("#version 330\n#line 70\nint i = x;", "test.frag:70: 'x'");
    assert_refused("float f() { return f(); } void main() { f(); }", "Recursion detected: f");
    assert_refused("float lost(); void main() { lost(); }", "(body) found: lost");
    assert_refused("in vec3 at; void main() { color.xyz = at; }", "at has another type");
    assert_refused("in vec2 far; void main() { color.xy = far; }", "far is no output");
    assert_refused("#version 400\nuniform samplerCubeArray s; void main() { textureSize(s, 0); }",
                   "Karat has no images, nor cube array");
}

// `head`, then `line` for each number from 1 to `count` with that number and the one before, and
// then `tail`.
static void check_generated(const char *head, const char *line, int count, const char *tail,
                            const char *message) {
    need_glslang();
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    (void)fputs(head, file);
    for (int number = 1; number <= count; number++) {
        for (const char *at = line; *at; at++) {
            (void)(*at == '@' || *at == '$' ? fprintf(file, "%d", number - (*at == '$'))
                                            : fputc(*at, file));
        }
    }
    (void)fputs(tail, file);
    assert_int_equal(fclose(file), 0);
    assert_refused(text, message);
    free(text);
}

static void size_and_nesting_have_limits(void **state) {
    (void)state;
    check_generated("", "// sixteen bytes", KT_GLSL_MAX_BYTES / 16 + 1, "",
                    "limit of 4194304 bytes");
    check_generated("\nfloat x = ", "(", 300, "",
                    "test.frag:2: brackets nest deeper than the limit");
    check_generated("float x = ", "1.0 + ", 70000, "", "a statement's operators pass the limit");
    check_generated("void f0() {}", "void f@() { f$(); }", 1100, "void main() { f1100(); }",
                    "nest deeper than the limit of 256");
    assert_refused("float a[70000]; void main() { color.x = a[1]; }", "limit of 65536 numbers");
    check_generated("", "uniform mat4 m@[4000];", 5, "void main() {}", "limit of 1048576 bytes");
}

static void what_doubles_with_each_line_is_stopped(void **state) {
    (void)state;
    check_generated("#define A0 1.0 +\n", "#define A@ A$ A$\n", 40, "float x = A40 1.0;",
                    "test.frag: the shader is too complex");
    check_generated("struct S0 { float a; };", "struct S@ { S$ a, b; };", 40,
                    "void main() { S40 s; color.x = float(s == s); }", "limit of 65536 numbers");
    check_generated("mat4 f0(mat4 m) { return m * m; }", "mat4 f@(mat4 m) { return f$(f$(m)); }",
                    40, "void main() { color = f40(mat4(gl_FragCoord.x))[0]; }",
                    "limit of 1048576 operations");
    assert_refused("float a[2000000000]; void main() { color.x = float(a == a); }", "too complex");
}

static void check_endless(kt_glsl_desc desc, const char *message) {
    desc.loop_limit = 1 << 20;
    rig *r = rig_create(&desc);
    for (kt_isa isa = KT_ISA_PORTABLE; isa < KT_ISA_COUNT; isa++) {
        kt_error error;
        if (context_for(isa)) {
            assert_false(rig_try(r, context_for(isa), &error));
            assert_contains(error.message, message);
        }
    }
    rig_destroy(r);
}

static void a_loop_without_end_names_its_line(void **state) {
    (void)state;
    check_endless(
        desc_of("void main() {\nfor (;;) {} }"),
        "test.frag:2: the loop does not end within the limit of 1048576 operations a pixel");
    check_endless(desc_of("in vec2 at; void main() { for (int i = 0; i < 50; i++) {\n\n"
                          "while (at == vec2(9.5, 3.5)) { color.x++; } } }"),
                  "test.frag:3: the loop");
    check_endless(desc_of("in vec2 at; void main() {\nwhile (at.x > 0.0) {\n"
                          "for (int i = 0; i < 50; i++) { color.x++; } } }"),
                  "test.frag:2: the loop");
    kt_glsl_desc desc = desc_of("void main() {}");
    desc.vertex.data = "#version 300 es\nvoid main() {\ndo {} while (gl_VertexID == 2); }";
    check_endless(desc,
                  "test.vert:3: the loop does not end within the limit of 1048576 operations a "
                  "vertex");
}

// Neither one that is outside the scissor, nor one that is discarded, may hold up a frame.
static void only_drawn_pixels_can_loop_for_ever(void **state) {
    (void)state;
    kt_glsl_desc desc = desc_of("in vec2 at; void main() { if (at.y > 3.0) discard;"
                                "while (at.x > 5.0 || at.y > 3.0) {} color = at.xyxy; }");
    desc.loop_limit = 1 << 16;
    rig *r = rig_create(&desc);
    r->draw.scissor_test = true;
    r->draw.scissor = (kt_rect){0, 0, 5, RIG_HEIGHT};
    rig_draw(r);
    assert_pixel(r, 4, 2, 4.5f, 2.5f, 4.5f, 2.5f);
    rig_destroy(r);
}

static void spirv_that_is_cut_short_is_refused(void **state) {
    (void)state;
    const kt_glsl_source whole = spirv_of(&every_feature.fragment, KT_GLSL_FRAGMENT);
    for (size_t size = 4; size < whole.size; size += size < 64 ? 1 : 4) {
        const kt_glsl_desc desc = {.fragment = {"a.spv", whole.data, .size = size}};
        assert_contains(refusal_of(&desc).message, "SPIR-V");
    }
    free((void *)whole.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_the_line),
        cmocka_unit_test(size_and_nesting_have_limits),
        cmocka_unit_test(what_doubles_with_each_line_is_stopped),
        cmocka_unit_test(a_loop_without_end_names_its_line),
        cmocka_unit_test(only_drawn_pixels_can_loop_for_ever),
        cmocka_unit_test(spirv_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
