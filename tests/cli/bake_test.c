// karat bake, and the notes of a bake in other commands.
#include "build_settings.h"
#include "run.h"

#include <stdio.h>
#include <stdlib.h>

static void write_level(const char *path, const char *mesh) {
    char xml[2048];
    snprintf(xml, sizeof xml,
             "<scene width='8' height='8'><entity><camera/></entity>"
             "<entity name='sun'><light kind='directional' intensity='0.6' baked='true'/></entity>"
             "<entity><transform scale='20'/><mesh %s/></entity></scene>",
             mesh);
    scratch_text(path, xml);
}

static void bake_writes_the_atlas_and_its_figures(void **state) {
    (void)state;
    write_level("level.xml", "shape='quad'");
    const outcome result = KARAT(0, "bake", "level.xml", "-o", "atlas.png");
    assert_contains(result.out, "baked 25921 texels at 8 per unit");
    assert_string_equal(result.err, "");
    assert_int_equal(first_pixel("atlas.png"), 0x999999FF);
    json_t *figures = parse_json(
        KARAT(0, "bake", "level.xml", "-o", "atlas.png", "--json", "--set", "lightmaps.density=2"));
    assert_int_equal(json_integer_value(json_object_get(figures, "texels")), 41 * 41);
    assert_near(json_real_value(json_object_get(figures, "density")), 2, 0);
    json_decref(figures);
    REFUSES("nothing to bake", "bake", "level.xml", "-o", "none.png", "--set",
            "sun.light.baked=false");
    REFUSES("-o", "bake", "level.xml");
    assert_false(exists("none.png"));
}

static void an_overlapping_uv_set_warns_and_fails_no_check(void **state) {
    (void)state;

    if (!KT_HAVE_ASSIMP) {
        skip();
    }
    kt_error error;
    kt_bytes model;
    assert_succeeds(
        kt_file_read(asset_path("formats/x/multiuv_decldata.x").text, 1 << 20, &model, &error),
        error);
    scratch_file("suite/cube.x", model.data, model.size);
    free(model.data);
    write_png("suite/uv0.png", 1, 1, 0xFFFFFF);
    write_level("suite/cube.xml", "src='cube.x'");
    assert_contains(KARAT(0, "bake", "suite/cube.xml", "-o", "cube.png").err,
                    "mesh \"Cube\": its second UV set overlaps");
    assert_contains(KARAT(0, "render", "suite/cube.xml", "-o", "cube.png").err,
                    "second UV set overlaps");
    KARAT(0, "test", "suite", "--update");
    assert_contains(KARAT(0, "test", "suite").err, "second UV set overlaps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bake_writes_the_atlas_and_its_figures),
        cmocka_unit_test(an_overlapping_uv_set_warns_and_fails_no_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
