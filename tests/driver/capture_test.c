// Captures of a program, which this test becomes by starting anew under `karat run`.
#include "capturing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// --- The program ---------------------------------------------------------------------------------

static const char *change = "";

static bool has(const char *word) {
    return strcmp(change, word) == 0;
}

static GLuint make_target(GLenum attachment, GLenum format, GLsizei side) {
    const GLuint texture = make_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, side, side);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static GLuint make_labelled(const char *label) {
    const GLuint framebuffer = make_framebuffer(0, 0, 0);
    glObjectLabel(GL_FRAMEBUFFER, framebuffer, -1, label);
    return framebuffer;
}

#define OUTPUTS "layout(location = 0) out vec4 color; layout(location = 1) out uvec4 number;\n"

static GLuint use_ground(void) {
    const GLuint program = use_program(
        "in vec2 corner; out vec2 uv;\n"
        "void main() { vec2 wide = corner * 2. - 1.; uv = corner; gl_Position = vec4(wide, "
        "corner.x - .5, 1); }",
        OUTPUTS "in vec2 uv; uniform Look { float shade; vec3 paints[2]; };\n"
                "void main() { color = vec4(paints[1] * shade * uv.y, 1); number = uvec4(7); }");
    glBindBufferBase(
        GL_UNIFORM_BUFFER, 0,
        make_buffer(GL_UNIFORM_BUFFER, 48, (GLfloat[12]){has("block") ? 0.25f : 0.5f, [9] = 1}));
    return program;
}

static GLuint use_marker(void) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   OUTPUTS "uniform float gain; uniform sampler2D map;\n"
                           "void main() {\n"
                           "    float root = sqrt(gain%s);\n"
                           "    color = texture(map, vec2(.5)) * root; number = uvec4(9);\n"
                           "%s}",
                   has("nan") ? " - 1." : "",
                   has("gpu") ? "#ifdef KT_ON_GPU\ncolor.g += .5;\n#endif\n" : "");
    const GLuint program = use_program(NULL, text);
    glObjectLabel(GL_PROGRAM, program, -1, "marker");
    if (has("unset")) {
        glUniform1i(glGetUniformLocation(program, "gain"), 1);
    } else {
        glUniform1f(glGetUniformLocation(program, "gain"), 0.25f);
    }
    return program;
}

// One texture has two contents within the frame, and the frame is drawn in parts.
static void draw_world(GLuint ground, GLuint marker, GLuint map) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "world");
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(ground);
    draw_quad();
    glDisable(GL_DEPTH_TEST);
    glUseProgram(marker);
    glBindTexture(GL_TEXTURE_2D, map);
    fill_level(0, 1, has("texture") ? WHITE : RED);
    if (has("extra")) {
        draw_quad_in(12, 12, 4, 4);
    }
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 1);
    draw_quad_in(0, 0, 4, 4);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glFinish();
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    (GLubyte[]){0, 0, 255, 255});
    draw_quad_in(4, 0, 4, 4);
    glPopDebugGroup();
}

// It shows the world upside down, with a red that grows from frame to frame, and a point over it.
static int run_program(void) {
    const gl_rig rig = open_rig(EGL_NO_CONTEXT, 4, NULL);
    const GLuint world = make_labelled("gbuffer"),
                 colors = make_target(GL_COLOR_ATTACHMENT0, GL_RGBA16F, SIDE);
    (void)make_target(GL_COLOR_ATTACHMENT1, GL_RGBA8UI, SIDE);
    (void)make_target(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, SIDE);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    const GLuint history = make_labelled("history"),
                 sums = make_target(GL_COLOR_ATTACHMENT0, GL_RGBA8, SIDE / 2);
    const GLuint map = make_texture(GL_TEXTURE_2D), ground = use_ground(), marker = use_marker();
    const GLuint step = use_color_program();
    glUniform4f(0, 8 / 255.0f, 0, 0, 0);
    const GLuint post = use_program(
        NULL,
        "in vec2 uv; uniform sampler2D world, sums; out vec4 o;\n"
        "void main() { o = texture(world, vec2(uv.x, 1. - uv.y)); o.r += texture(sums, uv).r; }");
    glUniform1i(glGetUniformLocation(post, "world"), 0);
    glUniform1i(glGetUniformLocation(post, "sums"), 1);
    const GLuint dot = use_program(
        "in vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); gl_PointSize = 4.; }",
        "out vec4 o; void main() { o = vec4(1, 1, 1, .25); }");
    for (int frame = 0; frame < 5; frame++) {
        glBindFramebuffer(GL_FRAMEBUFFER, world);
        draw_world(ground, marker, map);
        glBindFramebuffer(GL_FRAMEBUFFER, history);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE);
        glUseProgram(step);
        draw_quad();
        glDisable(GL_BLEND);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glUseProgram(post);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, sums);
        glActiveTexture(GL_TEXTURE0);
        glBindTexture(GL_TEXTURE_2D, colors);
        draw_quad();
        glUseProgram(dot);
        glEnable(GL_BLEND);
        glBlendFunc(has("blend") ? GL_ONE : GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0,
                              (GLfloat[]){0.5f, has("vertex") ? 0 : -0.5f});
        glDrawArrays(GL_POINTS, 0, 1);
        glDisable(GL_BLEND);
        if (has("crash") && frame == 2) {
            glFinish();
            _Exit(3);
        }
        assert_true(eglSwapBuffers(rig.display, rig.surface));
    }
    return 0;
}

static int run_without_swaps(void) {
    (void)open_rig(EGL_NO_CONTEXT, 0, NULL);
    (void)make_labelled("canvas");
    (void)make_target(GL_COLOR_ATTACHMENT0, GL_RGBA8, 2 * SIDE);
    for (int frame = 1; frame <= 5; frame++) {
        glClearColor((float)frame / 255, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        (void)pixel_at(0, 0);
    }
    return 0;
}

// --- The tests -----------------------------------------------------------------------------------

static int capture_plainly(void **state) {
    (void)state;
    (void)shell(0, "capture plain");
    return 0;
}

static void a_capture_gives_the_screenshots_bits(void **state) {
    (void)state;
    (void)shell(0, "karat run --frame 1 --frame 4 --alpha --screenshot shot.png --capture many/ -- "
                   "\"$PROGRAM\" plain\n"
                   "for n in 1 4; do karat render many-$n --alpha -o again.png; cmp again.png "
                   "shot-$n.png; done\n"
                   "karat compare shot-4.png many-4");
    // Three frames have each added 8, and the first marker still has the texture's first contents.
    assert_contains(shell(0, "karat trace plain 1 1"), "Pixel 1 1 is 152 0 0 128");
    assert_contains(shell(0, "karat trace plain 5 1"), "Pixel 5 1 is 24 0 128 128");
}

static void the_last_frame_is_the_one_before_a_crash(void **state) {
    (void)state;
    (void)shell(3, "karat run --frame last --capture last -- \"$PROGRAM\" crash");
    assert_contains(shell(0, "karat trace last 5 1"), "Pixel 5 1 is 16 0 128 128");
}

// As a browser does, it draws into a framebuffer that is larger than its pbuffer.
static void a_read_ends_the_frame_of_a_program_that_never_swaps(void **state) {
    (void)state;
    assert_contains(shell(0, "capture reads; karat trace reads 31 31"), "Pixel 31 31 is 3 0 0 255");
}

static void a_first_frame_without_a_draw_is_pointed_out(void **state) {
    (void)state;
    assert_contains(shell(0, "karat run --screenshot first.png -- \"$PROGRAM\" reads"),
                    "nothing was drawn in frame 1");
    assert_string_equal(shell(0, "karat run --screenshot first.png -- \"$PROGRAM\" plain"), "");
}

static void a_trace_follows_a_pixel_to_the_draw_that_made_it(void **state) {
    (void)state;
    const char *text = shell(0, "karat trace plain 10 3 --geometry --uniforms");
    assert_contains(text, "surface         draw 0 \"world\" triangle 0");
    assert_contains(text, "changed by      pass 3 \"window\", from 0 0.109");
    assert_contains(text, "Pass 0 \"gbuffer\" at 10 3,");
    assert_contains(text, "in.corner ");
    assert_contains(text, "u.paints            0 0 0 0 1 0");
    assert_contains(text, "Pass 2 \"history\" at 5 6,");
    assert_contains(text, "world, from pass 1 \"gbuffer\"");
    assert_contains(shell(0, "karat trace plain 1 1"),
                    "surface         draw 1 \"world/marker\" triangle 0");
    assert_contains(shell(0, "karat trace plain 12 12 --pass 3; karat trace plain 12 4 --pass 3"),
                    "of colour 1 1 1 0.25, by add(src_alpha, one_minus_src_alpha)");
    assert_contains(shell(0, "karat trace plain 1 1 --pass 0:1"), "in its colour target 1");
    assert_contains(shell(2, "karat trace plain 1 1 --pass 0:2"), "pass 0 has no colour target 2");
    assert_contains(
        shell(0, "printf 'break root\\ncontinue\\nprint root\\n' | karat debug plain 1 1"),
        "float root = sqrt(gain);");
}

static void views_show_variables_of_both_stages_and_every_target(void **state) {
    (void)state;
#define RANGE_OF(words) "karat render plain -o view.png --json --show " words " | tr -d ' \\n'"
    assert_contains(shell(0, RANGE_OF("root --pass 0")), "\"least\":0.5,\"most\":0.5");
    assert_contains(shell(0, RANGE_OF("wide.x")), "\"least\":-0.9375,\"most\":0.9375");
    assert_contains(shell(0, RANGE_OF("target --pass gbuffer:1")), "\"least\":7.0,\"most\":9.0");
}

static void check_finds_a_nan_and_what_the_driver_warned_of(void **state) {
    (void)state;
    assert_contains(shell(0, "karat check plain"), "Mistakes in GL calls: none");
    assert_contains(shell(1, "capture nan; karat check nan"),
                    "first at 0 0 from the bottom left\n    shader6.frag:6: sqrt(-0.75) = nan");
    const char *text = shell(1, "capture unset; karat check unset");
    assert_contains(text, "\n  glUniform1i: GL_INVALID_OPERATION");
    assert_contains(text, "draw 1 \"world/marker\"\n    glDrawArrays: warning: the uniform gain");
    assert_contains(shell(0, "karat check unset --ignore gl; karat trace unset 1 1"),
                    "beware          glDrawArrays: warning: the uniform gain");
    assert_null(strstr(shell(1, "karat check unset --uniform gain=1"), "never set"));
}

static void a_fix_can_be_tried_on_a_capture(void **state) {
    (void)state;
    // The new text has its uniforms in another order, and one more.
    (void)shell(0,
                "capture nan; old=$(grep -l root nan/*.frag); echo ${old#*.} > name\n"
                "sed 's/gain - 1./gain * more/; s/uniform float/& more,/' $old > fixed.frag\n"
                "karat render nan --replace $(cat name)=fixed.frag --uniform more=1 -o fixed.png\n"
                "karat compare fixed.png plain\n"
                "capture unset; karat render unset --uniform gain=0.25 -o fixed.png\n"
                "karat compare fixed.png plain");
#define TRY(edit) \
    "sed '" edit  \
    "' fixed.frag > other.frag; karat render nan -o x.png --replace $(cat name)=other.frag"
    assert_contains(shell(2, TRY("")), "no value for the new shader's uniform more");
    assert_contains(shell(2, TRY("s/sqrt/sqr/")), "other.frag:6: 'sqr'");
    assert_contains(shell(2, TRY("s/map/other/g")), "the new shader reads other");
    assert_contains(shell(2, "karat check nan --replace shader.frag=fixed.frag"),
                    "no shader \"shader.frag\"; did you mean");
    assert_contains(shell(2, "karat check nan --uniform gian=1"), "did you mean \"gain\"?");
}

static void two_captures_name_their_first_difference(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"nan", ".frag:6\n    A: float root = sqrt(gain);\n    B: float root = sqrt(gain - 1.);"},
        {"block", "draw 0 \"world\" of pass 0 \"gbuffer\", in:\n  the uniform shade\n    A: 0.5\n  "
                  "  B: 0.25"},
        {"texture", "the sampler map's texture, from texel 0 0 on\n    A: 1 0 0 1\n    B: 1 1 1 1"},
        {"blend", "\"window\", in:\n  blend.color.source\n    A: src_alpha\n    B: one"},
        {"vertex",
         "the attribute corner, from corner 0 of the draw on\n    A: 0.5 -0.5\n    B: 0.5 0"},
        {"extra", "draw 1 \"world/marker\" of pass 0 \"gbuffer\", which only B has"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        char script[128];
        (void)snprintf(script, sizeof script, "capture %s; karat compare plain %s", cases[index][0],
                       cases[index][0]);
        const char *text = shell(1, script);
        assert_contains(text, cases[index][1]);
        assert_contains(text, "\nkarat trace plain ");
    }
    assert_contains(
        shell(
            1,
            "karat run --frame 4 --capture later -- \"$PROGRAM\" plain; karat compare plain later"),
        "pass 2 \"history\", in:\n  color, as earlier frames left it");
    assert_null(strstr(shell(0, "capture same; karat compare plain same"), "first differ"));
}

static void opengl_replays_a_capture_and_names_the_draw_that_leaves_its_range(void **state) {
    (void)state;
    replay_or_skip("plain");
    const char *text = shell(
        1, "karat compare plain gl.png; mkdir suite; cp -R plain suite; cd suite; capture gpu\n"
           "cd ..; karat test suite --backend gl");
    assert_contains(text, "The first pass out of range is \"gbuffer\". It leaves its range at draw "
                          "1 \"world/marker\" of pass 0.");
    assert_contains(text, "1 matched, 1 different");
    assert_contains(shell(0, "karat test plain --backend gl"), "1 matched");
}

static void damage_is_an_error_that_names_the_file(void **state) {
    (void)state;
    (void)shell(
        0,
        "refused() { ! karat render broken -o x.png 2> said && grep -q \"broken/$1\" said; }\n"
        "for file in $(ls plain); do\n"
        "    rm -rf broken; cp -R plain broken; size=$(wc -c < plain/$file)\n"
        "    truncate -s $((size / 2)) broken/$file; refused $file\n"
        "    head -c $((size - size / 2)) /dev/zero | tr '\\0' x >> broken/$file; refused $file\n"
        "    rm broken/$file; refused $file\n"
        "done; test ! -e x.png");
    assert_contains(
        shell(2, "mkdir both; cp -R plain both/cut; cp -R plain both; rm both/cut/frame.json\n"
                 "karat test both --update"),
        "both/cut/frame.json");
}

static void a_failed_capture_leaves_the_earlier_one_whole(void **state) {
    (void)state;
    assert_contains(shell(2, "cp -R plain crash; capture crash"), "before frame 3");
    assert_contains(
        shell(2, "cp -R plain texture2; ulimit -f 40; karat run --frame 3 --capture texture2 -- "
                 "sh -c 'ulimit -f 8; trap \"\" XFSZ; exec \"$PROGRAM\" texture'"),
        "cannot capture frame 3: ");
    assert_contains(shell(2, "mkdir mine; echo '{}' > mine/frame.json; capture mine"),
                    "is not an exported frame");
    (void)shell(0, "diff -r plain crash; diff -r plain texture2; test $(ls mine) = frame.json");
}

int main(int argc, char **argv) {
    if (argc > 1) {
        change = argv[1];
        return has("reads") ? run_without_swaps() : run_program();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capture_gives_the_screenshots_bits),
        cmocka_unit_test(the_last_frame_is_the_one_before_a_crash),
        cmocka_unit_test(a_read_ends_the_frame_of_a_program_that_never_swaps),
        cmocka_unit_test(a_first_frame_without_a_draw_is_pointed_out),
        cmocka_unit_test(a_trace_follows_a_pixel_to_the_draw_that_made_it),
        cmocka_unit_test(views_show_variables_of_both_stages_and_every_target),
        cmocka_unit_test(check_finds_a_nan_and_what_the_driver_warned_of),
        cmocka_unit_test(a_fix_can_be_tried_on_a_capture),
        cmocka_unit_test(two_captures_name_their_first_difference),
        cmocka_unit_test(opengl_replays_a_capture_and_names_the_draw_that_leaves_its_range),
        cmocka_unit_test(damage_is_an_error_that_names_the_file),
        cmocka_unit_test(a_failed_capture_leaves_the_earlier_one_whole),
    };
    return !name_programs(argv[0]) || cmocka_run_group_tests(tests, capture_plainly, NULL);
}
