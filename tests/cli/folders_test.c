// The jobs of an asset pipeline: folders of models, views of them, and data for masks.
#include "run.h"

#include <stdlib.h>
#include <string.h>

#define SMALL "--size", "24x24"

// A spire along +Y, and a low square to its right.
static const char spire[] = "o spire\nv -1 0 1\nv 1 0 1\nv 0 0 -1\nv 0 8 0\n"
                            "f 1 2 4\nf 2 3 4\nf 3 1 4\nf 1 3 2\n"
                            "o slab\nv 1 0 0\nv 3 0 0\nv 3 2 0\nv 1 2 0\nf 5 6 7 8\n";

static void write_spire(const char *path) {
    scratch_text(path, spire);
}

static void one_bad_file_spoils_no_other_picture(void **state) {
    (void)state;
    write_spire("art/a/b.obj");
    write_spire("art/c.OBJ");
    scratch_text("art/broken.glb", "glTF");
    scratch_text("art/notes.txt", "");
    write_scene("art/scene.xml", "0 0 0", "");
    SHELL(0, "mkfifo art/pipe.ply");
    const outcome result = KARAT(2, "render", "art", "-o", "thumbs/new", SMALL, "--threads", "3");
    assert_contains(result.err, "art/broken.glb");
    assert_string_equal(result.out, "2 rendered, 2 errors\n");
    assert_string_equal(SHELL(0, "find thumbs -type f | sort").out,
                        "thumbs/new/a/b.obj.png\nthumbs/new/c.OBJ.png\n");
    KARAT(0, "compare", "art/a/b.obj", "thumbs/new/a/b.obj.png", "--exact", SMALL);

    json_t *report = parse_json(KARAT(2, "render", "art", "-o", "thumbs", SMALL, "--json"));
    assert_true(kt_is(kt_item_at(report, "files", 0), "output", "thumbs/a/b.obj.png"));
    assert_true(kt_is(kt_item_at(report, "files", 1), "status", "trouble"));
    json_decref(report);
    REFUSES("holds no model", "render", "thumbs", "-o", "more");
    REFUSES("is not a folder", "render", "art", "-o", "art/notes.txt");
}

static void a_folder_keeps_its_textures(void **state) {
    (void)state;
    write_model("mixed", "other.obj.png");
    write_spire("mixed/other.obj");
    write_png("mixed/other.obj.png", 1, 1, 0x123456);
    assert_contains(KARAT(2, "render", "mixed", "-o", "mixed", SMALL).err, "is read by");
    assert_contains(KARAT(2, "test", "mixed", "--files", "--update", SMALL).err, "is read by");
    assert_int_equal(first_pixel("mixed/other.obj.png"), 0x123456FF);
    assert_true(exists("mixed/model.obj.png"));
}

static void files_are_checked_like_scenes(void **state) {
    (void)state;
    write_spire("kit/a.obj");
    write_spire("kit/deep/b.obj");
    write_scene("kit/scene.xml", "0 0 0", "");
    assert_contains(KARAT(2, "test", "kit", "--files", SMALL).out, "2 new");
    KARAT(0, "approve", "kit", "--files", "a.obj", SMALL);
    assert_contains(KARAT(0, "test", "kit", "--files", "--update", SMALL).out,
                    "written deep/b.obj");
    assert_string_equal(KARAT(0, "test", "kit", "--update").out,
                        "written scene\n0 matched, 1 written, 0 errors\n");
    assert_string_equal(KARAT(0, "test", "kit", "--files", "--shard", "2/2", SMALL).out,
                        "ok      deep/b.obj\n1 matched, 0 different, 0 errors\n");
    assert_contains(KARAT(1, "test", "kit", "--files", "--view", "-90,10", "--alpha", SMALL).out,
                    " --view -90,10 --alpha");
    SHELL(0, "rm kit/a.obj");
    assert_contains(KARAT(0, "test", "kit", "--files", SMALL).out, "orphan  a.obj\n");
}

// Around the pixels that are not transparent.
static kt_rect covered(const char *path) {
    kt_image image = read_png(path);
    int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;
    for (int32_t y = 0, i = 0; y < (int32_t)image.height; y++) {
        for (int32_t x = 0; x < (int32_t)image.width; x++, i++) {
            if (((const uint8_t *)image.pixels)[4 * i + 3] > 0) {
                left = x < left ? x : left, right = x > right ? x : right;
                top = y < top ? y : top, bottom = y;
            }
        }
    }
    kt_image_free(&image);
    return (kt_rect){left, top, right - left + 1, bottom - top + 1};
}

static void each_view_is_framed_anew(void **state) {
    (void)state;
    write_spire("spire.obj");
    KARAT(0, "render", "spire.obj", "-o", "turn.png", "--turntable", "4", "--view", "0,10",
          "--alpha", "--size", "48x48");
    assert_false(exists("turn.png") || exists("turn-04.png"));
    for (int turn = 0; turn < 4; turn++) {
        char path[32], view[32];
        (void)snprintf(path, sizeof path, "turn-%02d.png", turn);
        (void)snprintf(view, sizeof view, "%d,10", 90 * turn);
        KARAT(0, "compare", "spire.obj", path, "--exact", "--view", view, "--alpha", "--size",
              "48x48");
        const kt_rect box = covered(path);
        assert_true(box.y > 0 && box.y + box.height < 48 && box.height > 24 &&
                    box.height > box.width);
    }
    KARAT(0, "render", "spire.obj", "-o", "lying.png", "--up", "+x", "--view", "0,0", "--alpha",
          SMALL);
    assert_true(covered("lying.png").width > covered("lying.png").height);

    write_scene("plain.xml", "0 0 0", "");
    REFUSES("--view is for a model", "render", "plain.xml", "-o", "x.png", "--view", "0,0");
    REFUSES("--turntable is for a model", "render", "plain.xml", "-o", "x.png", "--turntable", "2");
    REFUSES("from -90 to 90", "render", "spire.obj", "-o", "x.png", "--view", "0,91");
    REFUSES("--up: \"w\"", "render", "spire.obj", "-o", "x.png", "--up", "w");
    REFUSES("--time: \"1s\"", "render", "spire.obj", "-o", "x.png", "--time", "1s");
}

// Of the 8x8 PFM's row 4, which is the same from the top and the bottom here.
static float float_at(const char *path, int x, int channels, int channel) {
    char *file = read_text(path);
    const uint8_t *at = (const uint8_t *)file + strlen("Pf\n8 8\n-1.0\n");
    at += 4 * (size_t)((4 * 8 + x) * channels + channel);
    const uint32_t bits = (uint32_t)(at[0] | at[1] << 8 | at[2] << 16) | (uint32_t)at[3] << 24;
    float value;
    memcpy(&value, &bits, sizeof value);
    free(file);
    return value;
}

static void data_comes_beside_the_picture(void **state) {
    (void)state;
    scratch_text(
        "walls.xml",
        "<scene width='8' height='8' background='1 1 1'><entity name='eye'>"
        "<transform position='0 0 1'/><camera fov='90' ortho-height='8'/></entity>"
        "<entity name='glass'><transform position='-2 0 -2' scale='2 9 1'/>"
        "<mesh shape='quad'/><material blend='alpha'/></entity>"
        "<entity><transform position='2.5 0 -4' scale='3 19 1'/><mesh shape='quad'/></entity>"
        "</scene>");
    static const char *const lenses[] = {"eye.camera.projection=perspective",
                                         "eye.camera.projection=orthographic"};
    for (size_t i = 0; i < COUNT_OF(lenses); i++) {
        json_t *report =
            parse_json(KARAT(0, "render", "walls.xml", "-o", "w.png", "--data", "depth", "--data",
                             "normals", "--data", "parts", "--json", "--set", lenses[i]));
        assert_int_equal(kt_count_at(report, "outputs"), 4);
        assert_true(kt_is(kt_item_at(report, "parts", 1), "entity", "glass"));
        json_decref(report);
        assert_near(float_at("w.depth.pfm", 1, 1, 0), 3, 1e-5);
        assert_near(float_at("w.depth.pfm", 4, 1, 0), 0, 0);
        assert_near(float_at("w.depth.pfm", 6, 1, 0), 5, 1e-5);
        assert_near(float_at("w.normals.pfm", 6, 3, 2), 1, 1e-6);
        kt_image parts = read_png("w.parts.png");
        const uint8_t(*row)[4] = (const uint8_t(*)[4])parts.pixels + 32;
        assert_true(row[1][0] == 1 && row[4][0] == 0 && row[6][0] == 2);
        kt_image_free(&parts);
    }
}

static void an_empty_picture_is_no_silent_success(void **state) {
    (void)state;
    write_scene("hidden.xml", "0 0 0", "cull='front'");
    assert_contains(KARAT(0, "render", "hidden.xml", "-o", "hidden.png").err, "nothing shows");
    write_scene("filled.xml", "0 0 0", "");
    assert_string_equal(KARAT(0, "render", "filled.xml", "-o", "filled.png", "--size", "2x2").err,
                        "");

    write_model("ghost", "clear.png");
    scratch_text("ghost/model.mtl", "newmtl skin\nd 0.001\n");
    REFUSES("nothing shows", "render", "ghost/model.obj", "-o", "ghost.png", SMALL);
    assert_contains(KARAT(2, "test", "ghost", "--files", "--update", SMALL).err, "nothing shows");
}

static void json_names_what_was_ignored(void **state) {
    (void)state;
    scratch_text(
        "lens/glass.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
        "\"extensionsUsed\":[\"KHR_materials_transmission\"],\"materials\":[{\"extensions\":"
        "{\"KHR_materials_transmission\":{\"transmissionFactor\":1}}}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,"
        "\"uri\":"
        "\"data:application/"
        "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
    json_t *report =
        parse_json(KARAT(0, "render", "lens/glass.gltf", "-o", "g.png", SMALL, "--json"));
    assert_int_equal(kt_count_at(report, "ignored"), 1);
    assert_contains(json_string_value(kt_item_at(report, "ignored", 0)), "transmission");
    json_decref(report);
    assert_contains(KARAT(0, "test", "lens", "--files", "--update", SMALL, "--json").out,
                    "transmission");
}

static void allow_opens_a_folder(void **state) {
    (void)state;
    write_model("far/away/model", "../../../paints/red.png");
    write_png("paints/red.png", 1, 1, 0xFF0000);
    REFUSES("--allow", "render", "far/away/model/model.obj", "-o", "far.png", SMALL);
    KARAT(0, "render", "far", "-o", "near", SMALL, "--allow", "paints");
    KARAT(0, "test", "far", "--files", "--update", SMALL, "--allow", "paints");
    REFUSES("is not a folder", "render", "far", "-o", "near", "--allow", "nowhere");
}

static void models_and_shaders_share_a_folder(void **state) {
    (void)state;
    write_spire("both/a.obj");
    scratch_text("both/b.frag",
                 "uniform float tint;\nvoid main() { gl_FragColor = vec4(tint); }\n");
    KARAT(0, "test", "both", "--files", "--update", SMALL, "--view", "0,0", "--uniform", "tint=1");
    assert_int_equal(first_pixel("both/b.frag.png"), 0xFFFFFFFF);
    KARAT(0, "compare", "both/a.obj", "both/a.obj.png", "--exact", SMALL, "--view", "0,0");
    assert_string_equal(KARAT(0, "render", "both", "-o", "turns", SMALL, "--turntable", "2").out,
                        "1 rendered, 0 errors\n");
    REFUSES("has no variant", "render", "both/a.obj", "-o", "x.png", "--variant", "red");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_bad_file_spoils_no_other_picture),
        cmocka_unit_test(a_folder_keeps_its_textures),
        cmocka_unit_test(files_are_checked_like_scenes),
        cmocka_unit_test(each_view_is_framed_anew),
        cmocka_unit_test(data_comes_beside_the_picture),
        cmocka_unit_test(an_empty_picture_is_no_silent_success),
        cmocka_unit_test(json_names_what_was_ignored),
        cmocka_unit_test(allow_opens_a_folder),
        cmocka_unit_test(models_and_shaders_share_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
