// trace, debug, --show, check and compare on GLSL whose values can be worked out by hand.
#include "build_settings.h"
#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE "--size", "8x4"

// At x = 5, `sum` takes 0, 5 and 15.
static const char walk[] = "#version 300 es\n"
                           "precision highp float;\n"
                           "struct Pair { int low; vec2 high; };\n"
                           "uniform mat2 turn; out vec4 color;\n"
                           "float times(float x, int n) {\n" // 5
                           "    float product = x * float(n);\n"
                           "    return product;\n"
                           "}\n"
                           "void main() {\n"
                           "    float x = floor(gl_FragCoord.x), sum = 0.0;\n" // 10
                           "    Pair pairs[3];\n"
                           "    for (int i = 0; i < int(x) - 2; i++) {\n"
                           "        sum += times(x, i);\n"
                           "        pairs[i % 3] = Pair(16777217 + i, vec2(sum, -sum));\n"
                           "    }\n" // 15
                           "    if (x > 6.0) {\n"
                           "        sum = 0.0;\n"
                           "    }\n"
                           "    color = vec4(sum / 255.0, turn[1], 1);\n"
                           "}\n";

static void write_frag(const char *text) {
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    scratch_text("it.frag", text);
}

// The body starts on line 2, where x and y count pixels from the bottom left.
static void write_body(const char *body) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "void mainImage(out vec4 c, vec2 at) { float x = floor(at.x), y = floor(at.y); "
                   "c = vec4(0);\n%s\n}\n",
                   body);
    write_frag(text);
}

static const json_t *step_of(const json_t *trace, const char *name, int times) {
    const json_t *fragment = kt_item_at(kt_item_at(trace, "passes", 0), "fragments", 0);
    for (size_t index = 0; index < kt_count_at(fragment, "steps"); index++) {
        if (kt_is(kt_item_at(fragment, "steps", index), "name", name) && --times == 0) {
            return kt_item_at(fragment, "steps", index);
        }
    }
    FAIL_TEST("no such step: %s", name);
    return NULL;
}

static void a_trace_has_lines_values_and_turns(void **state) {
    (void)state;
    write_frag(walk);
    const outcome text = KARAT(0, "trace", "it.frag", "5", "1", SIZE);
    assert_contains(text.out, "Pixel 5 1 is 15 0 0 255\n  surface ");
    assert_contains(text.out, "it.frag:13  turn 3\n");
    SHELL(0, "\"$0\" trace it.frag 5 1 --size 8x4 --json >trace.json");
    assert_string_equal(KARAT(0, "trace", "trace.json").out, text.out);
    json_t *trace = kt_json_load(scratch_path("trace.json").text, 1 << 24, 0, NULL);
    const json_t *step = step_of(trace, "product", 3);
    assert_int_equal(kt_number_at(step, "line"), 6);
    assert_int_equal(json_number_value(kt_item_at(step, "value", 0)), 10);
    assert_int_equal(json_integer_value(kt_item_at(step, "turns", 0)), 3);
    assert_string_equal(kt_text_at(step, "function"), "times");
    step = step_of(trace, "pairs[2].low", 1);
    assert_int_equal(json_integer_value(kt_item_at(step, "value", 0)), 16777219);
    json_decref(trace);
}

static void a_long_loop_is_folded_around_its_hazard(void **state) {
    (void)state;
    write_body("for (int i = 0; i < 30000; i++)\n c.r += min(1.0 / float(i - 700), 0.0);");
    const outcome text = KARAT(0, "trace", "it.frag", "0", "0", "--size", "1x1");
    assert_contains(text.out, "1 / 0 = inf, at it.frag:3");
    assert_contains(text.out, "... turns 9 to 700 of the loop on line 2\n");
    assert_contains(text.out, "40005 steps are left out");
    assert_contains(text.out, "it.frag:3  turn 30000\n");
    assert_contains(text.out, "  stores ");
}

static void a_discard_is_explained(void **state) {
    (void)state;
    write_body("float gone = x;\nif (gone > 2.0) discard;");
    const outcome text = KARAT(0, "trace", "it.frag", "3", "0", SIZE);
    assert_contains(text.out, "discarded       at it.frag:3");
    assert_contains(text.out, "gone ");
}

static void places_are_lines_of_the_text_whatever_it_numbers_them(void **state) {
    (void)state;
    write_body("#line 1\nfloat root = sqrt(-1.0 - x);\n # line 40 2\nc.r = root;");
    assert_contains(KARAT(1, "check", "it.frag", SIZE).out,
                    "it.frag:3: sqrt(-1) = nan\n      float root =");
    write_body("#line 50\nc.r = float(__LINE__ / 10) / 255.0;");
    assert_contains(KARAT(0, "trace", "it.frag", "0", "0", SIZE).out, " is 5 0 0 ");
}

static void check_session(const char *commands, int status, const char *expected) {
    scratch_text("commands", commands);
    const outcome session =
        SHELL(status, "\"$0\" debug it.frag 5 1 --size 8x4 --uniform turn=1,2,3,4 <commands 2>&1");
    assert_contains(session.out, expected);
}

static void the_debugger_steps_by_line(void **state) {
    (void)state;
    write_frag(walk);
#define THIRD_TURN "break 13 if i == 2\ncontinue\ndelete\n"
    check_session(THIRD_TURN "print sum\n", 0, "sum = 5\n");
    check_session(THIRD_TURN "next\nprint sum\n", 0, "-sum));\n(karat) print sum\nsum = 15\n");
    check_session(THIRD_TURN "step\nbacktrace\n", 0,
                  "#0  times() at it.frag:6\n"
                  "#1  main() at it.frag:13, turn 3 of the loop on line 12\n");
    check_session(THIRD_TURN "step 2\nprint product\n", 0, "product = 10\n");
    check_session(THIRD_TURN "step\nprint main::sum\n", 0, "sum = 5\n");
    check_session(THIRD_TURN "step\nfinish\nprint sum\n", 0, "sum = 15\n");
    check_session(THIRD_TURN "step\nreverse-finish\nprint sum\n", 0, "sum = 5\n");
    check_session(THIRD_TURN "next\nback\nprint sum\n", 0, "sum = 5\n");
    check_session(THIRD_TURN "next\nreverse-step\n", 0, "7        return product;\n");
    check_session(THIRD_TURN "back 3\nprint sum\n", 0, "sum = 0\n");
    check_session(THIRD_TURN "print pairs[i]\n", 0, "pairs[2].high = unset unset\n");
    check_session(THIRD_TURN "next 2\nprint pairs[2].high.yx\n", 0, "pairs[2].high.yx = -15 15\n");
    check_session(THIRD_TURN "next\nprint pairs\n", 0,
                  "pairs[1].high = 5 -5\npairs[2].low = unset\n");
    check_session(THIRD_TURN "right\nprint sum\n", 0, "sum = 6\n");
    check_session("break times\ncontinue\ncontinue\nprint n\n", 0, "n = 1\n");
    check_session("print turn[1].x\n", 0, "turn[1].x = 3\n");
    check_session("break 17\ncontinue\n", 0, "This pixel does not run line 17.\n");
    check_session("break 19\ncontinue\nprint product\n", 2,
                  "\"product\" has no value at this stop");
}

static void constants_can_be_printed(void **state) {
    (void)state;
    write_frag("uniform mat2 turn; struct Pair { int low; vec2 high; }; /* const int N = 9; */\n"
               "#if 0\nconst int N = 8;\n#else\nconst int N = 2;\n#endif\n"
               "const highp float A = 0.5, STEPS[N] = float[](A, 3.0 * A), B = max(A, 4.0);\n"
               "const Pair PAIR = Pair(N, vec2(A, B)); const mat2 HALF = inverse(mat2(2));\n"
               "float own(const float x) { const float B = 6.0;\n"
               "    return x * B; }\n" // 10
               "void mainImage(out vec4 c, vec2 at) { int i = 1;\n"
               "    { const float A = 7.0; c.r = A; }\n"
               "    c = vec4(own(STEPS[i]));\n"
               "}\n#define MOST (N + 1)\n#define TINT vec3(A, B, MOST)\n#define NOW iTime\n");
#define IN_MAIN "break 13\ncontinue\n"
    check_session(IN_MAIN "print N\n", 0, "\nN = 2\n");
    check_session(IN_MAIN "print A\n", 0, "\nA = 0.5\n");
    check_session(IN_MAIN "print B\n", 0, "\nB = 4\n");
    check_session(IN_MAIN "print STEPS[i]\n", 0, "STEPS[1] = 1.5\n");
    check_session(IN_MAIN "print PAIR\n", 0, "PAIR.low = 2\nPAIR.high = 0.5 4\n");
    check_session(IN_MAIN "print HALF[1].y\n", 0, "HALF[1].y = 0.5\n");
    check_session(IN_MAIN "print MOST\nprint TINT.zy\n", 0,
                  "MOST = 3\n(karat) print TINT.zy\nTINT.zy = 3 4\n");
    check_session(IN_MAIN "print NOW\n", 2, "no value here is named \"NOW\"");
    check_session("break 10\ncontinue\nprint B\n", 0, "\nB = 6\n");
}

static void check_view(const char *name, double least, double most, int without) {
    json_t *view = parse_json(KARAT(0, "render", "it.frag", SIZE, "--uniform", "turn=1,2,3,4",
                                    "--show", name, "-o", "view.pfm", "--json"));
    assert_near(kt_number_at(view, "least"), least, 0);
    assert_near(kt_number_at(view, "most"), most, 0);
    assert_int_equal(kt_number_at(view, "no_value"), without);
    json_decref(view);
}

static void any_variable_can_be_shown(void **state) {
    (void)state;
    write_frag(walk);
    check_view("sum", 0, 36, 0);
    check_view("sum@13", 0, 70, 12);
    check_view("product:2", 4, 7, 16);
    check_view("x", 0, 7, 0);
    check_view("x@times", 3, 7, 12);
    check_view("pairs[2].high.y", -21, -15, 20);
    check_view("turn[1]", 3, 4, 0);
    assert_contains(KARAT(0, "render", "it.frag", SIZE, "--show", "list").out, "\npairs[0].high\n");
    assert_contains(KARAT(2, "render", "it.frag", SIZE, "--show", "prodct", "-o", "view.png").err,
                    "did you mean \"product\"?");
}

static void check_finds_each_hazard_on_its_line(void **state) {
    (void)state;
    static const struct {
        const char *body, *kind, *message;
        int pixels;
    } cases[] = {
        {"\nc.r = max(sqrt(x - 2.0), 0.0);", "nan", "sqrt(-2) = nan", 8},
        {"\nc.r = clamp(1.0 / x, 0.0, 1.0);", "nan", "1 / 0 = inf", 4},
        {"\nc.rg = normalize(vec2(x, y));", "nan", "normalize() of a vector of length 0 = nan", 1},
        {"\nc.r = pow(x, y);", "nan", "pow(0, 0) = nan", 1},
        {"\nfloat bad = 0.0 / 0.0;", "nan", "bad = nan", 32},
        {"\nc.r = pow(x - 1.0, 2.0);", "pow", "pow(-1, 2) has a negative base", 4},
        {"float sum;\nfor (int i = 0; i < int(x); i++) sum += 1.0;", "uninitialised",
         "sum is used before it is set", 28},
        {"float last; for (int i = 0; i < int(x); i++) { last = y; if (i > 40) break; }\nc.r = "
         "last;",
         "uninitialised", "last is used before it is set", 4},
        {"float far; bool hit = x > 1.0; if (x > 2.0) far = y;\nif (hit && far < 1.0) c.r = 1.0;",
         "uninitialised", "far is used before it is set", 4},
        {"float w[3] = float[](1.0, 2.0, 3.0);\nc.r = w[int(y)];", "index",
         "index 3 is outside 0 to 2", 8},
        {"\nc.r = smoothstep(x, 6.0, y);", "edges", "smoothstep() goes from 6 to 6, but must rise",
         8},
        {"if (x > 2.0)\nc.r = dFdx(x * y);", "derivative", "a derivative is reached by only part",
         4},
        {"if (x < 1.0) discard;\nc.r = fwidth(x * y);", "derivative", "a derivative is reached by",
         4},
        {"mediump float big = x * 50.0;\nc.r = big * big;", "mediump",
         "300 * 300 = 90000 is mediump", 8}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        write_body(cases[index].body);
        json_t *audit = parse_json(KARAT(1, "check", "it.frag", SIZE, "--json"));
        const json_t *found = kt_item_at(audit, "findings", 0);
        assert_contains(kt_text_at(found, "message"), cases[index].message);
        assert_string_equal(kt_text_at(found, "kind"), cases[index].kind);
        assert_int_equal(kt_number_at(found, "line"), 3);
        assert_int_equal(kt_number_at(found, "pixels"), cases[index].pixels);
        assert_int_equal(kt_count_at(audit, "findings"), 1);
        json_decref(audit);
    }
}

static void a_trace_opens_with_each_hazard_once(void **state) {
    (void)state;
    write_body("c.r = pow(x - 1.0, 2.5);");
    const char *text = KARAT(0, "trace", "it.frag", "0", "0", SIZE).out;
    assert_contains(text, "beware          pow(-1, 2.5) has a negative base");
    assert_null(strstr(strstr(text, "beware") + 1, "beware"));
}

static void lanes_that_do_not_count_raise_no_alarm(void **state) {
    (void)state;
    static const char *const bodies[] = {
        "if (x > 2.0) c.r = sqrt(x - 2.0) / x; c.g = x > 0.0 ? log(x) : 0.0;",
        "for (float i = x; i > 0.0; i--) c.r += 1.0 / i + pow(i - 1.0, 2.2);",
        "c.r = sqrt(x - 3.0); if (x < 3.0) discard;",
        "c.r = sqrt(6.0 - x) * sqrt(2.0 - y) + dFdx(x * y);", // only helpers are past the image
        "if (x > 1.0) c.r = dFdx(x * y);",
        "vec3 half_set; half_set.xy = at; vec3 copy = half_set; c.rg = copy.xy;",
        "float w[2] = float[](1.0, 2.0); if (y < 2.0) c.r = w[int(y)];",
        "float far; bool hit = x > 2.0; if (hit) far = y; if (hit && far < 1.0) c.r = 1.0;",
        "float far; bool miss = x < 2.0; if (!miss) far = y; c.r = float(miss || far != 1.0);",
        "highp float big = x * 1e5; c.r = big * big;"};
    for (size_t index = 0; index < sizeof bodies / sizeof *bodies; index++) {
        write_body(bodies[index]);
        KARAT(0, "check", "it.frag", "--size", "7x3");
    }
}

static void check_counts_more_causes_than_one_round_holds(void **state) {
    (void)state;
    char text[4096] = "void mainImage(out vec4 c, vec2 at) { c = vec4(0);\n";
    for (int line = 0; line < 70; line++) {
        const size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, "c.r += max(sqrt(at.x - 1.%02d), 0.0);%s\n",
                       line, line == 69 ? "}" : "");
    }
    write_frag(text);
    const outcome text_of = KARAT(1, "check", "it.frag", SIZE);
    assert_contains(text_of.out, "NaN or infinity: 8 pixels\n");
    assert_contains(text_of.out, "... 67 more");
}

#define HASH "float noise = fract(sin(dot(at, vec2(12.9898, 78.233))) * 43758.5453);\n"
#define WAVES(gain) "c.rgb = 0.5 + " gain " * sin(at.xyx * 0.1 + pow(length(at), 0.7));"

// Karat's picture of `drawn` stands for a GPU's picture of `judged`.
static outcome judge(int status, const char *judged, const char *drawn) {
    write_body(drawn);
    KARAT(0, "render", "it.frag", "--size", "64x48", "-o", "gpu.png");
    write_body(judged);
    return KARAT(status, "compare", "it.frag", "gpu.png", "--size", "64x48");
}

static void chaos_cannot_be_judged(void **state) {
    (void)state;
    judge(0, WAVES("0.4"), WAVES("0.4001"));
    judge(1, WAVES("0.4"), WAVES("0.41"));
    judge(0, HASH WAVES("0.4") "c += noise / 255.0;",
          WAVES("0.4") "c += fract(x * 0.618 + y * 0.31) / 255.0;");
    const char *grain = HASH WAVES("0.4") "c += noise * 0.1;";
    assert_contains(judge(2, grain, grain).err, "it.frag:2 is chaotic");
    assert_contains(
        judge(2, HASH "c += step(0.99, noise);", "c.r = step(3070.0, x + y * 64.0);").err,
        "it.frag:2 is chaotic");
    // Whole numbers are exact, however they are scrambled.
#define PERMUTED(factor) "float n = x + y * 5.0; n *= n * " factor " + 1.0; c += mod(n, 2.0);"
    judge(0, PERMUTED("34.0"), PERMUTED("34.0"));
    judge(1, PERMUTED("34.0"), PERMUTED("35.0"));
    const char *map =
        "float p = at.x / 65.0; for (int i = 0; i < 60; i++)\np = 3.99 * p * (1.0 - p);\nc += p;";
    assert_contains(judge(2, map, map).err, "it.frag:3 is chaotic");
}

static void an_undefined_result_is_named(void **state) {
    (void)state;
#define EVERYWHERE "c.g = smoothstep(64.0, 0.0, x);\n"
    assert_contains(judge(1, EVERYWHERE "c.r = 0.5 + pow(x / 32.0 - 1.0, 20.0);",
                          EVERYWHERE "c.r = 0.5 + pow(abs(x / 32.0 - 1.0), 20.0);")
                        .out,
                    "At it.frag:3, pow() has a negative base");
    assert_contains(judge(1, "float own; if (y > 9.0) own = 0.3;\nc.r = own + x / 64.0;",
                          "c.r = (y > 9.0 ? 0.3 : 0.6) + x / 64.0;")
                        .out,
                    "At it.frag:3, a value is used before it is set");
    assert_null(strstr(judge(1, EVERYWHERE, EVERYWHERE "c.r = step(30.0, y);").out, "it.frag:2"));
}

static void mediump_may_be_a_half_float(void **state) {
    (void)state;
#define RINGS(precision, phase)                                                            \
    precision " float p = " phase "; " precision " float far = p * 9.0; c += 0.5 + 0.5 * " \
              "sin(far);"
#define ROUNDED "unpackHalf2x16(packHalf2x16(vec2(x * 0.137))).x"
    assert_contains(judge(0, RINGS("mediump", "x * 0.137"), RINGS("highp", ROUNDED)).out,
                    "mediump as half floats");
    judge(1, RINGS("highp", "x * 0.137"), RINGS("highp", ROUNDED));
    judge(1, RINGS("mediump", "x * 0.137"), RINGS("highp", "x * 0.139"));
    // Half floats could move these rows so far, but would not leave all others exact.
    judge(1, RINGS("mediump", "x * 0.137"), RINGS("highp", "x * (y < 45.0 ? 0.137 : 0.13705)"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_has_lines_values_and_turns),
        cmocka_unit_test(a_long_loop_is_folded_around_its_hazard),
        cmocka_unit_test(a_discard_is_explained),
        cmocka_unit_test(places_are_lines_of_the_text_whatever_it_numbers_them),
        cmocka_unit_test(the_debugger_steps_by_line),
        cmocka_unit_test(constants_can_be_printed),
        cmocka_unit_test(any_variable_can_be_shown),
        cmocka_unit_test(check_finds_each_hazard_on_its_line),
        cmocka_unit_test(a_trace_opens_with_each_hazard_once),
        cmocka_unit_test(lanes_that_do_not_count_raise_no_alarm),
        cmocka_unit_test(check_counts_more_causes_than_one_round_holds),
        cmocka_unit_test(chaos_cannot_be_judged),
        cmocka_unit_test(an_undefined_result_is_named),
        cmocka_unit_test(mediump_may_be_a_half_float)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
