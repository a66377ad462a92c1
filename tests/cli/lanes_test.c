// A shader that depends on its neighbours in the lanes is found with lanes of one width.
#include "run.h"

#include <stdlib.h>

// Each `mode` but 0 hides another fault.
static const char source[] =
    "#include <karat/shader.h>\n"
    "typedef struct { int32_t mode; } U; typedef struct { kt_float u, side; } V;\n"
    "static void vertex(const kt_vertex *in, const U *u, V *out) {\n"
    "    out->u = in->uv.x;\n"
    "    out->side = kt_splat(u->mode == 3 && kt_any(in->uv.x > 0.9f) ? 1.0f : 0.0f);\n}\n"
    "static kt_float4 pixel(const kt_pixel *px, const U *u, const V *in) {\n"
    "    kt_mask stripe = u->mode == 2 ? px->x < 10.0f : kt_fract(in->u * 3.0f) < 0.5f;\n"
    "    kt_float shade = in->side * 0.25f;\n"
    "    if (kt_any_needed(px, stripe))\n"
    "        shade += u->mode % 3 ? kt_splat(0.5f) : kt_select(stripe, 0.5f, 0.0f);\n"
    "    return kt_make4(shade, shade, shade, 1);\n}\n"
    "static const kt_uniform fields[] = {KT_UNIFORM(U, mode)};\n"
    "KT_SHADER(plain, U, V, vertex, pixel, KT_DERIVES_NOTHING, .name = \"plain\",\n"
    "          .uniforms = KT_LAYOUT(U, fields));\n"
    "KT_SHADER(quads, U, V, vertex, pixel, KT_DERIVES_ANYTHING, .name = \"quads\",\n"
    "          .uniforms = KT_LAYOUT(U, fields));\n"
    "KT_SHADER_LIST({&plain}, {&quads});\n";

#define NARROW "--shaders", "stripes.c", "--isa", "portable"

static void write_stripes(const char *shader, int mode) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "<scene width='32' height='32'><entity><camera/></entity><entity name='wall'>"
                   "<transform position='0 0 -1'/><mesh shape='quad'/>"
                   "<shader name='%s' mode='%d'/></entity></scene>",
                   shader, mode);
    scratch_text("striped/s.xml", text);
}

static void each_command_tells(void **state) {
    (void)state;
    static const struct {
        const char *shader;
        int mode;
    } faults[] = {{"plain", 1}, {"plain", 2}, {"plain", 3}, {"quads", 1}};
    scratch_text("stripes.c", source);
    setenv("XDG_CACHE_HOME", scratch_path("cache").text, 1);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_stripes(faults[i].shader, faults[i].mode);
        assert_contains(KARAT(1, "check", "striped/s.xml", NARROW).out, "beside other lanes");
    }
    KARAT(0, "check", "striped/s.xml", NARROW, "--ignore", "lanes");
    assert_contains(KARAT(1, "trace", "striped/s.xml", "0", "0", NARROW).err, "\"quads\" depends");
    assert_contains(KARAT(2, "test", "striped", "--update", NARROW).err, "\"quads\" depends");
    assert_false(exists("striped/s.png"));

    write_stripes("plain", 0);
    KARAT(0, "check", "striped/s.xml", NARROW);
    write_stripes("quads", 0);
    KARAT(0, "test", "striped", "--update", NARROW);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_command_tells)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
