// Fragment shaders as the input of every command.
#include "build_settings.h"
#include "run.h"

#include "glsl/glsl.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// Each channel counts in steps of one level, from the bottom left.
static const char ramp[] = "void mainImage(out vec4 color, in vec2 at) {\n"
                           "    color = vec4(floor(at) * 10.0, iResolution.x, 0) / 255.0;\n"
                           "}\n";

static uint32_t pixel_at(const char *path, uint32_t x, uint32_t y) {
    kt_image image = read_png(path);
    const uint8_t *bytes = (const uint8_t *)image.pixels + 4 * ((size_t)y * image.width + x);
    const uint32_t pixel =
        (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
    kt_image_free(&image);
    return pixel;
}

static void write_frag(const char *path, const char *text) {
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    scratch_text(path, text);
}

#define TO_OUT "--size", "8x4", "-o", "out.png"
#define DRAWS(expected, text, ...)                          \
    do {                                                    \
        write_frag("it.frag", text);                        \
        KARAT(0, "render", "it.frag", __VA_ARGS__);         \
        assert_int_equal(first_pixel("out.png"), expected); \
    } while (0)

static void the_origin_is_at_the_bottom_left(void **state) {
    (void)state;
    DRAWS(0x001E08FF, ramp, TO_OUT);
    assert_int_equal(pixel_at("out.png", 7, 3), 0x460008FF);
    SHELL(0, "\"$0\" trace it.frag 7 3 --size 8x4 --json >trace.json");
    kt_error error;
    json_t *trace = kt_json_load(scratch_path("trace.json").text, 1 << 24, 0, &error);
    assert_succeeds(trace, error);
    assert_int_equal(json_number_value(kt_item_at(trace, "color", 0)), 70);
    assert_int_equal(json_number_value(kt_item_at(trace, "color", 1)), 0);
    json_decref(trace);
}

static void each_dialect_runs_as_it_was_saved(void **state) {
    (void)state;
    static const char *const texts[] = {
        "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform vec2 u_resolution, u_mouse;\n"
        "void main() { gl_FragColor = vec4(u_resolution / 255.0 + u_mouse, 0.0, 1.0); }",
        "uniform vec2 resolution; void main() { gl_FragColor = vec4(resolution / 255, 0, 1); }",
        "// main\n#version 330 core\nuniform vec3 iResolution; out vec4 c;\n"
        "void main() { c = vec4(iResolution.xy / 255, 0, 1); }",
        "#version 300 es\nprecision highp float; in vec2 v_texcoord; out vec4 c;\n"
        "void main() { c = vec4(1.0 / vec2(dFdx(v_texcoord.x), dFdy(v_texcoord.y)) / 255.0, 0, "
        "1);}",
        "\xEF\xBB\xBF/* void main() */\r\nvoid mainImage(out vec4 c, vec2 p) {\r\n"
        "c.xy = iResolution.xy / 255.0 + iMouse.xy + float(iFrame) + iChannelTime[3]; }\r\n",
        "varying mediump vec2 vUv; vec2 f(in vec2 p) { return p * 255.0; }\n"
        "void main() { gl_FragColor = vec4(1.0 / f(fwidth(vUv)), 0, 1); }",
        "vec2 size = iResolution.xy;\n"
        "void mainImage(out vec4 c, vec2 p) { c = texture2D(iChannel0, p); c.xy = size / 255.; }",
        "void mainImage(out vec4 c, vec2 p) { c.xy = iResolution.xy / 255.; }\n"
        "#ifdef DESKTOP\nvoid main() { mainImage(gl_FragColor, gl_FragCoord.xy); }\n#endif",
        "varying vec2 uv, spare; void main() { gl_FragColor = vec4(1. / 255. / fwidth(uv), 0, 1); "
        "}",
        "// one\rvoid mainImage(out vec4 c, vec2 p) { // two\rc.xy = iResolution.xy / 255.; }",
        "uniform vec3 iResolution; void mainImage(out vec4 c, vec2 p) { c.xy = "
        "iResolution.xy/255.;}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        DRAWS(0x080400FF, texts[i], TO_OUT);
    }
    char wide[2 * sizeof ramp] = "\xFF\xFE";
    for (size_t i = 0; ramp[i]; i++) {
        wide[2 + 2 * i] = ramp[i];
    }
    scratch_file("WIDE.GLSL", wide, sizeof wide);
    KARAT(0, "render", "WIDE.GLSL", TO_OUT);
    assert_int_equal(first_pixel("out.png"), 0x001E08FF);
}

static void discarded_pixels_are_black_and_alpha_is_as_written(void **state) {
    (void)state;
    DRAWS(0xFF663333,
          "void main() { if (gl_FragCoord.x > 4.0) discard; gl_FragColor = vec4(1, .4, .2, .2); }",
          TO_OUT, "--alpha");
    assert_int_equal(pixel_at("out.png", 7, 0), 0x000000FF);
}

static void uniforms_take_their_types_numbers(void **state) {
    (void)state;
    static const char text[] =
        "#version 330\nuniform vec2 tint; uniform int steps[3]; uniform bool on;\n"
        "uniform float given = 0.2; out vec4 c;\n"
        "void main() { c = vec4(tint.y, steps[1] / 255.0, on ? given : 0, 1); }";
    DRAWS(0xFF0733FF, text, TO_OUT, "--uniform", "tint=0, 1", "--uniform", "steps=5 7", "--uniform",
          "on=true");
    DRAWS(0x000900FF, text, TO_OUT, "--uniform", "steps=5,7", "--uniform", "steps[1]=9,4");
    REFUSES("steps has no element 3", "render", "it.frag", TO_OUT, "--uniform", "steps[3]=1");
    const outcome bare = KARAT(0, "render", "it.frag", TO_OUT);
    assert_contains(bare.err, "it.frag: tint is zero; set it with --uniform tint=");
    assert_null(strstr(bare.err, "given"));
    REFUSES("did you mean \"tint\"", "render", "it.frag", TO_OUT, "--uniform", "tnt=1,1");
    REFUSES("takes 2 numbers", "render", "it.frag", TO_OUT, "--uniform", "tint=1");
    REFUSES("takes up to 3", "render", "it.frag", TO_OUT, "--uniform", "steps=1,2,3,4");
    REFUSES("cannot hold \"1.5\"", "render", "it.frag", TO_OUT, "--uniform", "steps=1.5");
    REFUSES("not NAME=VALUE", "render", "it.frag", TO_OUT, "--uniform", "tint");
    REFUSES("use --uniform", "render", "it.frag", TO_OUT, "--set", "scene.msaa=4");
    write_scene("scene.xml", "0 0 0", "");
    REFUSES("for a .frag file", "render", "scene.xml", TO_OUT, "--uniform", "tint=1,1");
}

static void textures_stand_upright(void **state) {
    (void)state;
    DRAWS(0x001E08FF, ramp, TO_OUT);
    KARAT(0, "render", "it.frag", "--size", "8x4", "-o", "ramp.png");
    DRAWS(0x001E08FF,
          "void mainImage(out vec4 c, vec2 p) {\n"
          "c = texture(iChannel2, p / iChannelResolution[2].xy); }",
          TO_OUT, "--texture", "iChannel2=ramp.png", "--texture", "iChannel0=ramp.png");
    KARAT(0, "compare", "ramp.png", "out.png");
    REFUSES("is read by it.frag", "render", "it.frag", "--texture", "iChannel2=ramp.png", "-o",
            "ramp.png");
    REFUSES("gone.png", "render", "it.frag", TO_OUT, "--texture", "iChannel2=gone.png");
    assert_contains(KARAT(0, "render", "it.frag", TO_OUT).err, "iChannel2 is black");

    write_png("faces.png", 2, 12, 0x204060);
    DRAWS(0x204060FF,
          "void mainImage(out vec4 c, vec2 p) {\n"
          "c = texture(iChannel0, p) + texture(iChannel1, vec3(p, 1)); }",
          TO_OUT, "--texture", "iChannel1=faces.png");
    REFUSES("six square faces", "render", "it.frag", TO_OUT, "--texture", "iChannel1=ramp.png");
    DRAWS(0x4080C0FF,
          "#define SKY(d) texture(iChannel3, d)\n"
          "vec4 look(samplerCube sky) { return texture(sky, vec3(1)); }\n"
          "void mainImage(out vec4 c, vec2 p) { c = SKY(p.xyx) + look(iChannel1) +\n"
          "texture(iChannel0, p); }",
          TO_OUT, "--texture", "iChannel1=faces.png", "--texture", "iChannel3=faces.png");
}

static void errors_name_the_line(void **state) {
    (void)state;
    write_frag("bad.frag", "/* one\ntwo */\nvoid mainImage(out vec4 c, vec2 p) {\nc = oops;\n}");
    REFUSES("bad.frag:4: 'oops' : undeclared identifier", "render", "bad.frag", TO_OUT);
    write_frag("bad.frag", "void main() {\nfloat x = 1;\ngl_FragColor = oops;\n}");
    REFUSES("bad.frag:3: 'oops'", "render", "bad.frag", TO_OUT);
    write_frag(
        "bad.frag",
        "void mainImage(out vec4 c, vec2 p) {\nc = texture(iChannel0, p.xyx);\nc += oops;\n}");
    REFUSES("bad.frag:3: 'oops'", "render", "bad.frag", TO_OUT);
    write_frag("bad.frag", "void main() { gl_FragColor = gl_TexCoord[0]; }");
    REFUSES("needs a vertex shader; without one", "render", "bad.frag", TO_OUT);
    write_frag("bad.frag", "float helper() { return 1.0; }");
    REFUSES("neither main()", "render", "bad.frag", TO_OUT);
    write_frag("bad.frag", "");
    REFUSES("bad.frag", "render", "bad.frag", TO_OUT);
    REFUSES("needs a scene or a model", "init", "bad.frag");
    write_frag("bad.spv", ramp);
    REFUSES("does not start as SPIR-V", "render", "bad.spv", TO_OUT);
    write_frag("bad.frag", "void mainImage(out vec4 c, vec2 p) {\nwhile (p.x > 0.0) c += 1.0;\n}");
    REFUSES("bad.frag:2: the loop does not end", "render", "bad.frag", TO_OUT);
}

static void spirv_draws_as_its_text(void **state) {
    (void)state;
    static const char text[] =
        "#version 410\nuniform vec2 u_resolution; layout(location = 0) in vec2 uv; out vec4 c;\n"
        "void main() { c = vec4(u_resolution / 255, uv.y, 1); }";
    DRAWS(0x0804DFFF, text, TO_OUT);
    kt_error error;
    size_t count;
    uint32_t *words =
        kt_glsl_to_spirv(&(kt_glsl_source){.data = text}, KT_GLSL_FRAGMENT, false, &count, &error);
    assert_succeeds(words, error);
    scratch_file("it.spv", words, 4 * count);
    free(words);
    KARAT(0, "compare", "it.spv", "out.png", "--size", "8x4", "--exact");
    KARAT(0, "export", "it.spv", "--size", "8x4", "-o", "binary");
    KARAT(0, "compare", "binary", "out.png", "--exact");
}

static void an_export_opens_with_the_same_bits(void **state) {
    (void)state;
    write_png("tile.png", 3, 3, 0x336699);
    DRAWS(0x663366FF,
          "uniform float gain[2]; void mainImage(out vec4 c, vec2 p) {\n"
          "c = texture(iChannel0, p).grga * gain[1] * step(p.x, 1.0); c += sin(p.x - 0.5); }",
          TO_OUT, "--texture", "iChannel0=tile.png", "--uniform", "gain=0,1");
    KARAT(0, "export", "it.frag", "--size", "8x4", "--texture", "iChannel0=tile.png", "--uniform",
          "gain=0,1", "-o", "first");
    KARAT(0, "compare", "first", "out.png", "--exact");
    KARAT(0, "export", "first", "-o", "second");
    SHELL(0, "diff -r first second && sed -i 's/\"relaxed\"/\"lax\"/' second/frame.json");
    REFUSES("programs.it.frag", "render", "second", "-o", "out.png");
}

static void a_folder_keeps_golden_images(void **state) {
    (void)state;
    write_frag("toys/deep/ramp.frag", ramp);
    KARAT(2, "test", "toys", "--files", "--size", "8x4");
    KARAT(0, "test", "toys", "--files", "--size", "8x4", "--update");
    assert_int_equal(first_pixel("toys/deep/ramp.frag.png"), 0x001E08FF);
    KARAT(0, "test", "toys", "--files", "--size", "8x4");
    SHELL(0, "sed -i s/10.0/11.0/ toys/deep/ramp.frag");
    const outcome changed = KARAT(1, "test", "toys", "--files", "--size", "8x4");
    assert_contains(changed.out, "the inputs changed");
}

static void the_suite_has_its_images(void **state) {
    (void)state;
    write_frag("it.frag", ramp);
    char suite[PATH_MAX];
    assert_non_null(realpath("golden/suite", suite));
    KARAT(0, "test", suite, "--files");
    KARAT(0, "test", suite, "--files", "--isa", "portable", "--name", "*control*");
}

static void time_reaches_every_dialect(void **state) {
    (void)state;
    DRAWS(0x023C00FF,
          "void mainImage(out vec4 c, vec2 p) { c.xy = vec2(iTime, iFrame / 2) / 255.; }", TO_OUT,
          "--time", "2");
    DRAWS(0x330000FF, "uniform float u_time; void main() { gl_FragColor = vec4(u_time, 0, 0, 1); }",
          TO_OUT, "--time", "0.2");
    KARAT(0, "bench", "it.frag", "--size", "8x4", "--frames", "2");
    KARAT(0, "check", "it.frag", "--size", "8x4");
}

static void the_gl_backend_runs_the_same_text(void **state) {
    (void)state;
    require_gl();
    write_png("tile.png", 3, 3, 0x336699);
    DRAWS(0x001E08FF, ramp, TO_OUT, "--backend", "gl");
    DRAWS(0x330099FF,
          "#version 120\nuniform float given = 1.0; uniform sampler2D spare, tile;\n"
          "varying vec2 v_texcoord;\n"
          "void main() { gl_FragColor = texture2D(tile, v_texcoord) * vec4(1, given, 1, 1); }",
          TO_OUT, "--backend", "gl", "--texture", "tile=tile.png", "--uniform", "given=0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_origin_is_at_the_bottom_left),
        cmocka_unit_test(each_dialect_runs_as_it_was_saved),
        cmocka_unit_test(discarded_pixels_are_black_and_alpha_is_as_written),
        cmocka_unit_test(uniforms_take_their_types_numbers),
        cmocka_unit_test(textures_stand_upright),
        cmocka_unit_test(errors_name_the_line),
        cmocka_unit_test(spirv_draws_as_its_text),
        cmocka_unit_test(an_export_opens_with_the_same_bits),
        cmocka_unit_test(a_folder_keeps_golden_images),
        cmocka_unit_test(the_suite_has_its_images),
        cmocka_unit_test(time_reaches_every_dialect),
        cmocka_unit_test(the_gl_backend_runs_the_same_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
