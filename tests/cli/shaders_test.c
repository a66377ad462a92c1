// --shaders, with the real compiler, outside the checkout.
#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char flat_source[] =
    "#include <karat/shader.h>\n#include \"a b#$.h\"\n"
    "typedef struct { float green; } U; typedef struct { kt_float x; } V;\n"
    "static void vertex(const kt_vertex *in, const U *u, V *out) {}\n"
    "kt_float4 pixel(const kt_pixel *px, const U *u, const V *in) {\n"
    "    KT_TAP(px, \"flat.red\", kt_splat(RED));\n"
    "    return kt_make4(RED, u->green, 0, 1);\n}\n"
    "static const kt_uniform fields[] = {KT_UNIFORM(U, green)};\n"
    "KT_SHADER(flat, U, V, vertex, pixel, 0, .name = \"flat\", .uniforms = KT_LAYOUT(U, fields));\n"
    "KT_SHADER_LIST({&flat});\n";

static void write_flat(void) {
    scratch_text("it's/flat.c", flat_source);
    scratch_text("it's/a b#$.h", "#define RED 1.0f\n");
    scratch_text("flat/scene.xml",
                 "<scene width='8' height='8'><entity><camera/></entity><entity name='a'>"
                 "<transform position='0 0 -1' scale='9'/><mesh shape='quad'/>"
                 "<shader name='flat' green='0.2'/></entity></scene>");
}

// Portable code compiles fastest.
#define FLAT "--shaders", "it's/flat.c", "--isa", "portable"

// From the checkout to the scratch folder, with every `old` replaced unless that is NULL.
static void copy_in(const char *from, const char *to, const char *old, const char *new) {
    kt_bytes bytes;
    kt_error error;
    assert_succeeds(kt_file_read(from, 1 << 20, &bytes, &error), error);
    FILE *out = fopen(scratch_text(to, "").text, "w");
    assert_non_null(out);
    const char *rest = (const char *)bytes.data;
    for (const char *at; old && (at = strstr(rest, old)); rest = at + strlen(old)) {
        (void)fprintf(out, "%.*s%s", (int)(at - rest), rest, new);
    }
    assert_true(!old || rest != (const char *)bytes.data);
    (void)fputs(rest, out);
    assert_int_equal(fclose(out), 0);
    free(bytes.data);
}

static void a_file_is_built_once_and_again_when_it_changes(void **state) {
    (void)state;
    write_flat();
    REFUSES("--shaders FILE.c", "render", "flat/scene.xml", "-o", "flat.png");
    scratch_text("spy", "#!/bin/sh\necho \"$@\" >> calls\nexec cc \"$@\"\n");
    SHELL(
        0,
        "export CC='sh spy'; flat() { \"$0\" render flat/scene.xml --shaders it?s/flat.c --isa "
        "portable -o $1; }\n"
        "flat one.png & flat two.png && wait $! && cmp one.png two.png && grep -e -shared calls &&"
        "rm calls && flat flat.png && ! grep -v -e --version calls");
    assert_int_equal(first_pixel("flat.png"), 0xFF3300FF);
    scratch_text("it's/flat.glsl", "// A twin.\n");
    REFUSES("a source of the shaders", "render", "flat/scene.xml", FLAT, "-o", "it's/flat.c");
    REFUSES("a source of the shaders", "render", "flat/scene.xml", FLAT, "-o", "it's/a b#$.h");
    REFUSES("a source of the shaders", "render", "flat/scene.xml", FLAT, "-o", "it's/flat.glsl");
    SHELL(0, "rm it?s/flat.glsl");
    KARAT(0, "test", "flat", FLAT, "--update");
    assert_contains(KARAT(0, "trace", "flat/scene.xml", "4", "3", FLAT, "--json").out, "flat.red");
    KARAT(0, "export", "flat/scene.xml", FLAT, "-o", "frame", "--set", "a.shader.green=0.4");
    REFUSES("--shaders FILE.c", "render", "frame", "-o", "flat.png");
    KARAT(0, "render", "frame", FLAT, "-o", "flat.png");
    assert_int_equal(first_pixel("flat.png"), 0xFF6600FF);

    scratch_text("it's/a b#$.h", "#define RED 0.6f\n");
    KARAT(0, "render", "flat/scene.xml", FLAT, "-o", "flat.png");
    assert_int_equal(first_pixel("flat.png"), 0x993300FF);
    kt_image golden = read_png("flat/scene.png");
    KARAT(0, "test", "flat", FLAT, "--update");
    kt_image updated = read_png("flat/scene.png");
    assert_string_not_equal(golden.inputs_hash, updated.inputs_hash);
    kt_image_free(&golden);
    kt_image_free(&updated);
}

static void the_library_loads_a_changed_file_beside_the_old(void **state) {
    (void)state;
    write_flat();
    kt_error error;
    kt_context *context = kt_context_create(&(kt_context_desc){.isa = KT_ISA_PORTABLE}, &error);
    const test_path source = scratch_path("it's/flat.c");
    kt_shader_file *old = kt_shader_file_load(context, source.text, stderr, &error);
    assert_succeeds(old, error);
    scratch_text("it's/a b#$.h", "#define RED 0.6f\n");
    kt_shader_file *fresh = kt_shader_file_load(context, source.text, stderr, &error);
    assert_succeeds(fresh, error);
    assert_ptr_not_equal(kt_shader_file_list(old)->items, kt_shader_file_list(fresh)->items);
    kt_shader_file_close(old);
    kt_shader_file_close(fresh);
    kt_context_destroy(context);
}

static void sources_and_twins_may_have_any_line_ending(void **state) {
    (void)state;
    write_flat();
    scratch_text("it's/part.glsl", "\xEF\xBB\xBF// two\r\n// three");
    scratch_text("it's/flat.glsl", "// one\r#include \"part.glsl\"\r// four\r");
    KARAT(0, "export", "flat/scene.xml", FLAT, "-o", "ended");
    assert_contains(SHELL(0, "grep -h -A3 '^// one' ended/*.frag").out,
                    "// one\n// two\n// three\n// four\n");
    scratch_text("it's/flat.glsl", "#include \"absent\"\n");
    REFUSES("cannot find \"absent\"", "export", "flat/scene.xml", FLAT, "-o", "ended");
    SHELL(0, "echo // wide | iconv -t UTF-16 > \"it's/flat.glsl\"");
    KARAT(0, "export", "flat/scene.xml", FLAT, "-o", "wide");
    SHELL(0, "grep -qx '// wide' wide/*.frag");
    SHELL(0, "rm it?s/flat.glsl");
    copy_in(scratch_path("it's/flat.c").text, "it's/mac.c", "\n", "\r");
    const outcome listed = SHELL(0, "echo list flat.red | \"$0\" debug flat/scene.xml 4 3 "
                                    "--isa portable --shaders it?s/mac.c");
    assert_contains(listed.out, "6        KT_TAP(px");
}

static void a_new_build_prunes_what_was_used_longest_ago(void **state) {
    (void)state;
    write_flat();
    KARAT(0, "render", "flat/scene.xml", FLAT, "-o", "flat.png");
    SHELL(0, "cd cache/karat-shaders && touch -d '9 days ago' * && mkdir -p old.include/karat &&"
             "touch -d '8 days ago' old.include && touch -d '7 days ago' $(seq -f %g.so 400) &&"
             "touch -d '6 days ago' newer.so");
    KARAT(0, "render", "flat/scene.xml", FLAT, "-o", "flat.png");
    scratch_text("it's/a b#$.h", "#define RED 0.3f\n");
    KARAT(0, "render", "flat/scene.xml", FLAT, "-o", "flat.png");
    assert_false(exists("cache/karat-shaders/old.include"));
    assert_true(exists("cache/karat-shaders/newer.so"));
    SHELL(0, "cd cache/karat-shaders && ls *.include/karat/shader.h && [ $(ls | wc -l) -lt 310 ] &&"
             "[ $(ls *.traced.so | wc -l) = 2 ]");
}

static void check_finds_a_position_that_a_shader_makes_nan(void **state) {
    (void)state;
    scratch_text(
        "lift.c",
        "#include <karat/shader.h>\n"
        "typedef struct { float depth; } U; typedef struct { kt_float x; } V;\n"
        "static kt_float4 place(const kt_vertex *in, const U *u) {\n"
        "    const kt_float z = kt_sqrt(in->color.x * u->depth + in->position.x) / in->color.x;\n"
        "    return kt_transform(in->transform, kt_make4(kt_xy(in->position), -z, 1));\n}\n"
        "static void vertex(const kt_vertex *in, const U *u, V *out) {}\n"
        "static kt_float4 pixel(const kt_pixel *px, const U *u, const V *in) {\n"
        "    return kt_make4(1, 1, 1, 1);\n}\n"
        "static const kt_uniform fields[] = {KT_UNIFORM(U, depth)};\n"
        "KT_DISPLACING_SHADER(lift, place, U, V, vertex, pixel, 0, .name = \"lift\",\n"
        "                     .uniforms = KT_LAYOUT(U, fields));\n"
        "KT_SHADER_LIST({&lift});\n");
    scratch_text("lift.xml", "<scene width='8' height='8'><entity><camera/></entity>"
                             "<entity name='a'><shader name='lift' depth='4'/><mesh positions="
                             "'0 0 0  1 0 0  0 1 0    0 0 0  0 1 0  -1 0 0'/></entity></scene>");
    KARAT(0, "check", "lift.xml", "--shaders", "lift.c", "--isa", "portable");
    const outcome found = KARAT(1, "check", "lift.xml", "--shaders", "lift.c", "--isa", "portable",
                                "--set", "a.shader.depth=0.5");
    assert_contains(found.out, "triangle 1\n    position = nan nan nan nan, in the vertex stage");
}

static void trouble_is_explained(void **state) {
    (void)state;
    write_flat();
    scratch_text("typo.c", "\nint x = y;\n");
    REFUSES("typo.c:2:9: error", "render", "flat/scene.xml", "--shaders", "typo.c");
    scratch_text("bare.c", "int x;\n");
    REFUSES("KT_SHADER_LIST", "render", "flat/scene.xml", "--shaders", "bare.c");
    REFUSES("absent.c", "render", "flat/scene.xml", "--shaders", "absent.c");
    assert_contains(SHELL(2, "CC=./none \"$0\" render flat/scene.xml --shaders bare.c").err,
                    "cannot run ./none");
    assert_contains(SHELL(2,
                          "mkdir open; mkdir -m 777 open/karat-shaders; XDG_CACHE_HOME=$PWD/open "
                          "\"$0\" render flat/scene.xml --shaders bare.c")
                        .err,
                    "mode 700");
}

static void a_copy_of_the_stock_shader_gives_the_same_bits(void **state) {
    (void)state;
    static const char *const scenes[] = {"06-textures/8-mips",   "09-lights/6-many",
                                         "10-cel/5-per-light",   "16-shadow-filters/mixed",
                                         "17-lightmaps/5-mixed", "18-ssao/7-cel"};
    const test_path copy = scratch_path("mine.c");
    copy_in("raster/shaders/surface.c", "mine.c", "\"surface\"", "\"mine\"");
    copy_in(copy.text, "mine.c", "KT_SHADER(kt_shader_cutout",
            "KT_SHADER_LIST({&kt_shader_surface});\nKT_SHADER(unlisted");
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        char path[128];
        (void)snprintf(path, sizeof path, "golden/suite/%s.xml", scenes[i]);
        copy_in(path, "stock.xml", NULL, NULL);
        copy_in(path, "mine.xml", "<mesh ", "<shader name='mine'/><mesh ");
        KARAT(0, "render", "stock.xml", "-o", "stock.png");
        KARAT(0, "render", "mine.xml", "--shaders", "mine.c", "-o", "mine.png");
        KARAT(0, "compare", "stock.png", "mine.png");
    }
}

#define SHOWCASE "show", "--shaders", "show/showcase.c", "--size", "192x108"

static void twins_pass_and_fail_with_a_bug(void **state) {
    (void)state;
    static const char *const files[] = {"showcase.c",  "showcase.xml", "lights.glsl",
                                        "marble.glsl", "flag.glsl",    "haze.glsl"};
    static const char *const bugs[][3] = {{"marble.glsl", "* 3.9", "* 3.8"},
                                          {"flag.glsl", "wave().x", "0.0"},
                                          {"haze.glsl", "* 2.0", "* 1.8"}};
    char from[64], to[64];
    require_gl();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        (void)snprintf(from, sizeof from, "examples/shaders/%s", files[i]);
        (void)snprintf(to, sizeof to, "show/%s", files[i]);
        copy_in(from, to, NULL, NULL);
    }
    KARAT(0, "test", SHOWCASE, "--update");
    assert_contains(KARAT(0, "test", SHOWCASE, "--backend", "gl").out, "1 matched");
    for (size_t i = 0; i < COUNT_OF(bugs); i++) {
        (void)snprintf(from, sizeof from, "examples/shaders/%s", bugs[i][0]);
        (void)snprintf(to, sizeof to, "show/%s", bugs[i][0]);
        copy_in(from, to, bugs[i][1], bugs[i][2]);
        KARAT(1, "test", SHOWCASE, "--backend", "gl");
        copy_in(from, to, NULL, NULL);
    }
    require_browser();
    SHELL(0, "node \"$ROOT/examples/webgl/draw.mjs\" \"$0\" show webgl --shaders show/showcase.c "
             "--size 192x108 --set scene.msaa=1"); // SwiftShader gets the depths of samples wrong
    assert_contains(KARAT(0, "test", SHOWCASE, "--set", "scene.msaa=1", "--images", "webgl").out,
                    "1 matched");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_built_once_and_again_when_it_changes),
        cmocka_unit_test(the_library_loads_a_changed_file_beside_the_old),
        cmocka_unit_test(sources_and_twins_may_have_any_line_ending),
        cmocka_unit_test(a_new_build_prunes_what_was_used_longest_ago),
        cmocka_unit_test(check_finds_a_position_that_a_shader_makes_nan),
        cmocka_unit_test(trouble_is_explained),
        cmocka_unit_test(a_copy_of_the_stock_shader_gives_the_same_bits),
        cmocka_unit_test(twins_pass_and_fail_with_a_bug),
    };
    // CC may be the cross compiler or the sanitizer of the build under test.
    if (setenv("XDG_CACHE_HOME", scratch_path("cache").text, 1) != 0 || unsetenv("CC") != 0) {
        return 1;
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
