// --shaders with GLSL alone. No test here may find a C compiler.
#include "build_settings.h"
#include "run.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void write_quad(const char *attributes) {
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "<scene width='8' height='8'><entity><camera/></entity><entity name='a'>"
                   "<transform position='0 0 -1' scale='9'/><mesh shape='quad'/>"
                   "<material color='0.2 0 0'/><shader name='own' %s/></entity></scene>",
                   attributes);
    scratch_text("quad/scene.xml", text);
}

#define QUAD "quad/scene.xml", "--shaders", "own.glsl"
#define RENDER "render", QUAD, "-o", "out.png"

static void uniforms_of_every_type_are_attributes(void **state) {
    (void)state;
    scratch_text("own.glsl",
                 "#version 300 es\n"
                 "uniform float u_rim_power = 0.4; uniform bool on; uniform ivec2 pair;\n"
                 "uniform int table[100]; uniform Block { mat2 turn; };\n"
                 "vec4 pixel() { return vec4(u_color.r + turn[1][0], on ? u_rim_power : 0.0,\n"
                 "    float(table[pair.y]) / 255.0, 1); }");
    write_quad("on='true' pair='0 2' table='5 6 7'");
    KARAT(0, RENDER);
    assert_int_equal(first_pixel("out.png"), 0x336607FF);
    KARAT(0, RENDER, "--set", "a.shader.rim-power=1", "--set", "a.shader.turn=0 0 0.2 0");
    assert_int_equal(first_pixel("out.png"), 0x66FF07FF);
    REFUSES("whole numbers", RENDER, "--set", "a.shader.table=1.5");
    scratch_text("own.glsl", "uniform vec2 table[2]; vec4 pixel() { return table[0].xyxy; }");
    write_quad("table='1 2 3'");
    REFUSES("up to 4 numbers, in groups of 2", RENDER);
    scratch_text("own.glsl", "uniform vec3 u_color; vec4 pixel() { return u_color.xyzz; }");
    REFUSES("'u_color' comes from the scene, which gives it 1 vec4", RENDER);
}

static void samplers_take_files_beside_the_scene(void **state) {
    (void)state;
    scratch_text("own.glsl", "uniform sampler2D a, b, c; in vec2 v_uv; out vec4 color;\n"
                             "void main() { color = vec4(texture(a, v_uv).r, texture(b, v_uv).g,\n"
                             "    texture(c, v_uv).b, 1); }");
    write_quad("a='one.png' c='two.png' c-raw='true'");
    write_png("quad/one.png", 2, 2, 0x804020);
    write_png("quad/two.png", 2, 2, 0x000080);
    KARAT(0, RENDER);
    assert_int_equal(first_pixel("out.png"), 0x80FF80FF);
    KARAT(0, RENDER, "--set", "scene.srgb=true");
    assert_int_equal(first_pixel("out.png"), 0x80FFBCFF); // 128/255 is encoded as 188
    REFUSES("is read by", "render", QUAD, "-o", "quad/two.png");
    REFUSES("gone.png", RENDER, "--set", "a.shader.b=gone.png");

    KARAT(0, "test", "quad", "--shaders", "own.glsl", "--update");
    write_png("quad/two.png", 2, 2, 0x000090);
    assert_contains(KARAT(1, "test", "quad", "--shaders", "own.glsl").out, "the inputs changed");
}

static void includes_keep_their_names_and_lines(void **state) {
    (void)state;
    write_quad("");
    scratch_text("lib/half.glsl", "\xEF\xBB\xBF// #include \"none\"\nconst float part = 0.4;");
    scratch_text("own.glsl", "#if 0\n#include \"gone.glsl\"\n#include \"lib/red.glsl\"\n#endif\n"
                             "#include \"lib/red.glsl\"\nvec4 pixel() { return vec4(oops); }");
    scratch_text("lib/red.glsl", "\n#include \"half.glsl\"\r\n");
    REFUSES("own.glsl:6: 'oops'", RENDER);
    SHELL(0, "sed -i s/oops/part/ own.glsl");
    KARAT(0, RENDER);
    assert_int_equal(first_pixel("out.png"), 0x666666FF);
    KARAT(0, "export", QUAD, "-o", "frame");
    KARAT(0, "render", "frame", "-o", "again.png");
    KARAT(0, "compare", "out.png", "again.png");
    REFUSES("a source of the shaders", "render", QUAD, "-o", "lib/half.glsl");
    scratch_text("lib/half.glsl", "\n\nconst float part = oops;");
    REFUSES("half.glsl:3: 'oops'", RENDER);
    SHELL(0, "rm lib/half.glsl");
    REFUSES("lib/red.glsl:2: '#error' : there is no file to include named", RENDER);
    scratch_text("own.glsl", "#include \"own.glsl\"\nfloat helper;");
    REFUSES("neither vec4 pixel() nor main()", RENDER);
}

static uint32_t largest_difference(const char *one, const char *other) {
    kt_image a = read_png(one), b = read_png(other);
    int largest = 0;
    for (size_t i = 0; i < 4 * (size_t)a.width * a.height; i++) {
        const int gap = abs(((const uint8_t *)a.pixels)[i] - ((const uint8_t *)b.pixels)[i]);
        largest = gap > largest ? gap : largest;
    }
    kt_image_free(&a);
    kt_image_free(&b);
    return (uint32_t)largest;
}

static void write_lit(const char *ball) {
    char text[2048];
    (void)snprintf(
        text, sizeof text,
        "<scene width='64' height='48'><entity><transform position='0 4 6' look-at='0 0 0'/>"
        "<camera/></entity><entity><light kind='ambient' intensity='0.1'/></entity>"
        "<entity><transform position='2 5 1' look-at='0 0 0'/>"
        "<light kind='directional' intensity='0.5' shadow='pcf'/></entity>"
        "<entity><transform position='-2 3 1'/><light color='1 0.5 0' shadow='vsm'/></entity>"
        "<entity name='floor'><transform scale='8'/><mesh shape='plane'/></entity>"
        "<entity name='ball'><mesh shape='sphere'/>%s</entity></scene>",
        ball);
    scratch_text("lit.xml", text);
}

static void a_lit_and_displaced_surface_matches_the_stock_one(void **state) {
    (void)state;
    write_quad("");
    write_lit("<transform position='0 1.5 0'/>");
    KARAT(0, "render", "lit.xml", "-o", "stock.png");
    scratch_text("own.glsl",
                 "#include \"scene_lights.glsl\"\nuniform float lift;\n#if VERTEX\n"
                 "vec4 displaced() { return in_position + vec4(0, lift, 0, 0); }\n#else\n"
                 "vec4 pixel() { vec3 sum = u_ambient, normal = normalize(v_normal);\n"
                 "FOR_EACH_RECORD(sum += light_received(record, v_position, normal))\n"
                 "return vec4(sum, 1) * u_color; }\n#endif\n");
    // Where its mesh lies, no camera and no light would find it.
    write_lit("<transform position='0 -30.5 0'/><shader name='own' lift='32'/>");
    KARAT(0, "render", "lit.xml", "--shaders", "own.glsl", "--set", "floor.shader.name=own", "-o",
          "out.png");
    assert_in_range(largest_difference("stock.png", "out.png"), 0, 2);
}

static void the_example_is_the_same_everywhere(void **state) {
    (void)state;
    write_quad("");
    char folder[PATH_MAX], scene[PATH_MAX];
    assert_non_null(realpath("examples/glsl", folder));
    assert_non_null(realpath("examples/glsl/court.xml", scene));
#define COURT scene, "--shaders", folder, "--size", "160x90"
    KARAT(0, "render", COURT, "-o", "court.png");
    KARAT(0, "compare", COURT, "court.png", "--exact", "--isa", "portable");
    KARAT(0, "export", COURT, "-o", "court");
    KARAT(0, "compare", "court", "court.png", "--exact");
    require_gl();
    KARAT(0, "render", "court", "--backend", "gl", "-o", "gl.png");
    KARAT(0, "compare", COURT, "gl.png");
}

int main(void) {
    if (setenv("CC", "false", 1) != 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniforms_of_every_type_are_attributes),
        cmocka_unit_test(samplers_take_files_beside_the_scene),
        cmocka_unit_test(includes_keep_their_names_and_lines),
        cmocka_unit_test(a_lit_and_displaced_surface_matches_the_stock_one),
        cmocka_unit_test(the_example_is_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
