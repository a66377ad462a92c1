// Values worked out by hand from docs/glsl-rules.md.
#include "rig.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// `O` and `I` are 1, and `Z` and `N` are 0, but no compiler can know it.
static const char preface[] =
    "in vec2 at;\n"
    "struct S { int k; vec2 v[2]; };\n"
    "float kept;\n"
    "void bump(inout float x, out int n) { x += 1.0; kept += x; n = 7; }\n"
    "int first_over(float x) {\n"
    "  for (int i = 0; i < 1000; i++) { if (float(i * i) > x) return i; }\n"
    "  return -1; }\n"
    "void main() { float O = sign(at.x), Z = O - O;\n"
    "  int I = int(O), N = I - I;\n";

typedef struct worked {
    const char *code; // an expression, or statements that end with ';' or '}'
    kt_vec4 expected; // at the pixel (2, 1), where `at` is (2.5, 1.5)
} worked;

static void check_all(const worked *cases, size_t count) {
    for (const worked *c = cases; c < cases + count; c++) {
        char text[2048];
        const bool is_statement = strpbrk(c->code, ";}");
        (void)snprintf(text, sizeof text, "%s%s%s%s}", preface, is_statement ? "" : "color = vec4(",
                       c->code, is_statement ? "" : ");");
        rig *r = rig_of(text);
        rig_draw(r);
        check_vec4(r->pixels[1][2], c->expected, c->code, __FILE__, __LINE__);
        rig_destroy(r);
    }
}

#define CHECK(...)                            \
    do {                                      \
        (void)state;                          \
        const worked cases[] = {__VA_ARGS__}; \
        check_all(cases, COUNT_OF(cases));    \
    } while (0)

static void integers_are_always_defined(void **state) {
    CHECK({"-7 / (2 * I), -7 % (2 * I), 7 / N, 7 % N", {-3, -1, -1, 7}},
          {"(I << 31) / -I, abs(I << 31), I << (33 * I), -8 >> (33 * I)",
           {-0x1p31f, -0x1p31f, 2, -4}},
          {"int(Z / Z), int(1e20 * O), int(-1e20 * O), int(-2.9 * O)",
           {0, 0x1.fffffep30f, -0x1p31f, -2}},
          {"uint(3e9 * O), uint(1e20 * O), uint(-O) == ~0u, 7u / uint(N) == ~0u",
           {3e9f, 0x1.fffffep31f, 1, 1}},
          {"floatBitsToUint(-(Z / Z)) == 0x7FC00000u, sign(-5 * I), clamp(9 * I, 1, 4), ~N",
           {1, -1, 4, -1}});
}

static void functions_follow_the_rules(void **state) {
    CHECK(
        {"min(O, Z / Z), min(Z / Z, O), max(0.0, Z / Z), clamp(Z / Z, 2.0, 3.0)", {1, 1, 0, 2}},
        {"pow(-3.0 * O, 2.0), pow(-2.0 * O, 5.0), pow(-3.0, 2.0 * O), pow(2.0, 10.0 * O)",
         {9, -32, NAN, 1024}},
        {"round(2.5 * O), round(-3.5 * O), mod(-O, 4.0), fract(-0.25 * O)", {2, -4, 3, 0.75f}},
        {"smoothstep(4.0, 0.0, O), step(O, 1.0), mix(2.0, 6.0, 0.25 * O), tanh(1e9 * O)",
         {0.84375f, 1, 3, 1}},
        {"float w; float f = modf(-2.75 * O, w); color = vec4(w, f, normalize(vec2(Z)));",
         {-2, -0.75f, NAN, NAN}},
        {"cross(vec3(1, 2, 3) * O, vec3(4, 5, 6)), distance(vec2(O), vec2(4, 5))", {-3, 6, -3, 5}},
        {"reflect(vec2(3, -2) * O, vec2(0, 1)), refract(vec2(O, 0), vec2(0, 1), 2.0)",
         {3, 2, 0, 0}},
        {"unpackHalf2x16(packHalf2x16(vec2(2049.0, 65520.0) * O)), "
         "unpackHalf2x16(packHalf2x16(vec2(-1e-7, Z / Z) * O))",
         {2048, INFINITY, -0x1p-23f, NAN}},
        {"packUnorm2x16(vec2(0.5, Z)), unpackSnorm2x16(0x80007FFFu * uint(I)), "
         "packSnorm2x16(vec2(-2.0, Z))",
         {32768, 1, -1, 32769}});
}

static void matrices_have_every_shape(void **state) {
    CHECK(
        {"inverse(mat2(4, 2, 6, 4) * O)", {1, -0.5f, -1.5f, 1}},
        {"mat3x2(1, 2, 3, 4, 5, 6) * vec3(O, 10, 100), vec3(O, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6)",
         {531, 642, 321, 654}},
        {"(outerProduct(vec3(1, 2, 3), vec2(O, 10)) * transpose(mat3x2(1, 2, 3, 4, 5, 6) * mat3(O) "
         "* mat2x3(O)))[1], determinant(mat4(2, 0, 0, 1, 0, 3, 0, 0, 0, 0, 4, 0, 1, 0, 0, O))",
         {42, 84, 126, 12}});
}

// The front end's constants are Karat's own, whatever the host's libm gives.
static void constants_fold_as_they_run(void **state) {
    CHECK(
        {"sin(100.0) == sin(100.0 * O), cos(9.0) == cos(9.0 * O), tan(1.5) == tan(1.5 * O), "
         "pow(1.7, 9.3) == pow(1.7 * O, 9.3)",
         {1, 1, 1, 1}},
        {"exp(20.3) == exp(20.3 * O), log(0.37) == log(0.37 * O), atan(0.7, -3.0) == atan(0.7 * O, "
         "-3.0), pow(1.1, 7.0) == pow(1.1 * O, 7.0)",
         {1, 1, 1, 1}},
        {"asin(0.9) == asin(0.9 * O), acos(0.3) == acos(0.3 * O), exp2(0.3) == exp2(0.3 * O), "
         "sin(1e9) == sin(1e9 * O)",
         {1, 1, 1, 1}});
}

static void variables_start_as_zero_and_indices_are_clamped(void **state) {
    CHECK(
        {"float a; vec3 v; v.y = O; color = vec4(a, v);", {0, 0, 1, 0}},
        {"float a[3] = float[](4.0, 5.0, 6.0); color = vec4(a[-I], a[I], a[9 * I], at[7 * I]);",
         {4, 5, 6, 1.5f}},
        {"S s[2]; s[I].v[5 * I][N] = 3.0; s[N].k = 2; S t = s[I];"
         "color = vec4(t.v[1], s[0].k, s[0] == s[1]);",
         {3, 0, 2, 0}},
        {"for (int i = 0; i < 90; i++) { float sum; sum += O; color.x = sum; }", {90, 0, 0, 0}},
        {"float x = O; int n; bump(x, n); bump(x, n); color = vec4(x, n, kept, 0);", {3, 7, 5, 0}});
}

static void pixels_part_ways(void **state) {
    CHECK({"first_over(at.x * 1000.0), first_over(1e9 * O), first_over(at.y), 0", {51, -1, 2, 0}},
          {"switch (int(at.x)) { case 1: color.x = 1.0; case 2: color.y = 1.0;"
           "default: color.z = 1.0; break; case 3: color.w = 1.0; }",
           {0, 1, 1, 0}},
          {"int n = int(at.x) + 25; while (n != 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; "
           "color.x++; }",
           {111, 0, 0, 0}},
          {"float a = O, b = Z; int i = 0; do { float t = a; a = b; b = t; if (i == 3) continue;"
           "color.z++; } while (++i < 41 + int(at.x)); color.xy = vec2(a, b);",
           {0, 1, 42, 0}},
          {"if (at.x > 2.0 && (color.x = 5.0) > 0.0 || (color.y = 6.0) > 0.0) { color.z = 1.0; }",
           {5, 0, 1, 0}},
          {"if (at.x < 3.0) discard; color = vec4(1);", {CLEARED, CLEARED, CLEARED, CLEARED}});
}

static void derivatives_use_the_pixels_that_are_there(void **state) {
    CHECK({"dFdx(at.x * at.y), dFdy(at.x * at.y), fwidth(at * -2.0)", {0.5f, 2.5f, 2, 2}},
          {"if (at.y > 1.0) color = vec4(dFdx(at.x * at.y), dFdy(at.x * at.y), dFdy(at));",
           {1.5f, 0, 0, 1}},
          {"switch (int(at.x)) { case 3: color.y = 1.0; default: color.x = dFdx(at.x * at.x);"
           "case 9: color.z = dFdx(at.x * 2.0); }",
           {6, 0, 2, 0}},
          {"if (at.y < 1.0) discard; color.x = dFdy(at.x * at.y);", {2.5f, 0, 0, 0}},
          {"for (int i = 0; i < 1; i++) { if (at.y < 1.0) discard; } color.x = dFdy(at.x * at.y);",
           {0, 0, 0, 0}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_are_always_defined),
        cmocka_unit_test(functions_follow_the_rules),
        cmocka_unit_test(matrices_have_every_shape),
        cmocka_unit_test(constants_fold_as_they_run),
        cmocka_unit_test(variables_start_as_zero_and_indices_are_clamped),
        cmocka_unit_test(pixels_part_ways),
        cmocka_unit_test(derivatives_use_the_pixels_that_are_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
