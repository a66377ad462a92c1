#include "model_support.h"

#include <stdio.h>
#include <string.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt .25 .75\n"
#define FACE "f 1/1 2/2 3/3\n"

static const uint8_t CUT_OUT[] = {9, 9, 9, 255, 9, 9, 9, 0};

static void assert_is_the_triangle(test_path path) {
    kt_model *model = load_model(path);
    const float expected[] = {0.5f, -0.25f, 5};
    assert_int_equal(count_triangles(model), 1);
    assert_memory_equal(corner_of(model->parts, 2, KT_POSITION), expected, sizeof expected);
    kt_model_free(model);
}

static void every_spelling_gives_the_same_model(void **state) {
    (void)state;
    const char *texts[] = {
        "v 0 0 0\nv 1 0 0\nv 0.5 -0.25 5\nf 1 2 3\n",
        "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\n\r\nv .5 -.25 5.\r\nf 1 2 3",
        "v 0 0 0\n\xef\xbb\xbfv 1 0 0\nv .5 -.25 5\nf 1 2 3\n", // two files, joined
        "v 0 0 0\rv 1 0 0\r  v\t+.5 -25E-002 .5e+1 # note\rf -3 -2 -1 # face\r",
        "# C:\\\nV 0 0 0\nV 1 0 0\nV 0,5 -0,25 5\nF 1 \\\r\n 2 3\n",
        "v 0 0 0\nv 1 0 0\nv .5 -.25 5\nvn -1.#IND00 nan -nan(ind)\nf 1//1 2//1 3//1\n",
        "v 0 0 0\nv 1 0 0\nv .50000000000000000001 -.25 5\nf 1 2 3\n\x1a",
        "v 0, 0, 0\nv 1, 0, 0\nv 0.5, -0.25, 5, 1\nf 1/ 2// 3\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_is_the_triangle(scratch_text("spelled.OBJ", texts[i]));
    }
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t wide[128] = {big_endian ? 0xfe : 0xff, big_endian ? 0xff : 0xfe};
        for (size_t i = 0; texts[0][i]; i++) {
            wide[2 + 2 * i + big_endian] = (uint8_t)texts[0][i];
        }
        assert_is_the_triangle(scratch_file("wide.obj", wide, 2 + 2 * strlen(texts[0])));
    }
}

static void mistakes_name_their_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"v 0 0 0\r\nv 1 O 0\n", ":2: \"O\" is not a number"},
        {"v 0 0\n", ":1: \"v\" needs 3 numbers"},
        {CORNERS "f 1 2", ":7: a face needs 3 corners"},
        {CORNERS "f 0 1 2\n", ":7: there is no vertex 0"},
        {CORNERS "f -4 1 2\n", ":7: there is no vertex -4"},
        {CORNERS "f 1 2 4\n" FACE, ":7: there is no vertex 4"},
        {CORNERS "f 1 2 /3\n", ":7: \"/3\" is not a corner"},
        {CORNERS "f 1 2 x\n", ":7: \"x\" is not a corner"},
        {CORNERS "surf 0 1 0 1 1 2 3\n", "only free-form"},
        {"# nothing\n", "holds no triangles"},
        {"v-1 0 0\n", ":1: \"v-1\" needs a plain space after \"v\""},
        {"\n\xc2\xa0v 0 0 0\n", ":2: a no-break space"},
        {"", "empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_model_refused(scratch_text("wrong.obj", cases[i][0]), cases[i][1]);
    }
}

static kt_model *load_with_material(const char *library) {
    scratch_text("lib/Some Materials.mtl", library);
    return load_model(
        scratch_text("a.obj", CORNERS "usemtl m\n" FACE "mtllib lib\\some materials.mtl\n"));
}

static void maps_are_found_and_placed(void **state) {
    (void)state;
    scratch_png("lib/maps/Leaf 1.png", CUT_OUT, 2);
    kt_model *model = load_with_material("newmtl m\nmap_Kd -s 2 4 -o .5 .25 0 -clamp on "
                                         "maps\\leaf 1.PNG\nnewmtl unused\nmap_Kd absent.png\n");
    const kt_model_material *material = material_of(model, 0);
    assert_int_equal(model->missing_count, 0);
    assert_int_equal(model->file_count, 3);
    assert_near(material->color.x, 1, 0);
    assert_int_equal(material->alpha_mode, KT_ALPHA_MASK);
    assert_int_equal(material->sampler.wrap_v, KT_CLAMP);
    assert_near(corner_of(model->parts, 2, KT_UV)[0], 0.25 * 2 + 0.5, 0);
    assert_near(corner_of(model->parts, 2, KT_UV)[1], 1 - (0.75 * 4 + 0.25), 0);
    kt_model_free(model);
}

static void a_map_may_be_named_in_windows_1252(void **state) {
    (void)state;
    scratch_png("lib/T\xc3\xbcr.png", CUT_OUT, 2);
    kt_model *model = load_with_material("newmtl m\nmap_Kd T\xfcr.png\n");
    assert_non_null(material_of(model, 0)->sampler.texture);
    kt_model_free(model);
}

static void opacity_comes_from_d_and_its_map(void **state) {
    (void)state;
    const char *libraries[] = {"newmtl m\nd .25\nTr .1\n", "newmtl m\nTr .1\nd .25\n",
                               "newmtl m\nTr .75\n"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        kt_model *model = load_with_material(libraries[i]);
        assert_near(material_of(model, 0)->color.w, 0.25, 0);
        assert_int_equal(material_of(model, 0)->alpha_mode, KT_ALPHA_BLEND);
        kt_model_free(model);
    }
    scratch_png("lib/color.png", (const uint8_t[]){1, 2, 3, 255}, 1);
    scratch_png("lib/mask.png", (const uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255}, 2);
    kt_model *model = load_with_material("newmtl m\nmap_Kd color.png\nmap_d mask.png\n");
    const uint8_t expected[] = {1, 2, 3, 0, 1, 2, 3, 255};
    kt_level level = kt_texture_level(material_of(model, 0)->sampler.texture, 0);
    assert_memory_equal(level.pixels, expected, sizeof expected);
    assert_int_equal(material_of(model, 0)->alpha_mode, KT_ALPHA_MASK);
    kt_model_free(model);
}

static void what_cannot_be_read_is_listed(void **state) {
    (void)state;
    scratch_text("lib/empty.png", "");
    kt_model *model = load_with_material("newmtl m\nmap_Kd absent.png\nmap_d empty.png\n");
    assert_int_equal(model->missing_count, 2);
    assert_contains(model->missing[0], "the texture \"absent.png\" is missing");
    assert_contains(model->missing[1], "empty.png: the file is empty");
    assert_null(material_of(model, 0)->sampler.texture);
    kt_model_free(model);

    model = load_with_material("");
    assert_int_equal(model->missing_count, 1);
    assert_contains(model->missing[0], "Materials.mtl: the file is empty");
    kt_model_free(model);

    model = load_model(scratch_text("b.obj", "mtllib gone.mtl\n" CORNERS FACE));
    assert_int_equal(model->missing_count, 1);
    assert_contains(model->missing[0], "the material file \"gone.mtl\" is missing");
    kt_model_free(model);
}

static void what_is_not_drawn_is_named(void **state) {
    (void)state;
    kt_model *model = load_with_material("newmtl m\nmap_Bump absent.png\ndisp absent.png\n"
                                         "newmtl unused\nmap_Ks absent.png\n");
    assert_contains(model->ignored, "a.obj: drawn without its displacement maps, bump maps");
    assert_null(strstr(model->ignored, "specular"));
    assert_int_equal(model->missing_count, 0);
    kt_model_free(model);

    model = load_with_material("newmtl m\nKe 0.0 0.5 0.0\n");
    assert_near(material_of(model, 0)->emissive.y, 0.5, 0);
    kt_model_free(model);

    model = load_with_material("newmtl m\nKe 0.0 0.0 0.0 # 1\n");
    assert_int_equal(material_of(model, 0)->workflow, KT_WORKFLOW_PLAIN);
    kt_model_free(model);

    const char *cases[][2] = {
        {CORNERS FACE "surf 0 1 0 1 1 2 3\n", "free-form"},
        {CORNERS "usemtl lost\n" FACE, "material \"lost\""},
        {CORNERS "f 1/1 2/2 3/4\n", "UVs"},
        {CORNERS "v nan 0 0\n" FACE "f 1 2 4\n", "not finite"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        model = load_model(scratch_text("b.obj", cases[i][0]));
        assert_contains(model->ignored, cases[i][1]);
        kt_model_free(model);
    }

    model = load_model(scratch_text("b.obj", CORNERS "usemtl None\n" FACE));
    assert_null(model->ignored);
    kt_model_free(model);
}

static void each_face_keeps_its_material(void **state) {
    (void)state;
    scratch_png("shared.png", CUT_OUT, 2);
    scratch_text("1.mtl", "newmtl a\nKd .25 0 0\nmap_Kd shared.png\n");
    scratch_text("2.mtl", "newmtl b\nKd .5\nmap_Kd SHARED.png\n");
    kt_model *model = load_model(scratch_text("c.obj", "mtllib 1.mtl 2.mtl\n" CORNERS FACE
                                                       "usemtl b\n" FACE "o x\nusemtl a\n" FACE
                                                       "o y\n" FACE "o x\nusemtl b\n" FACE));
    const float reds[] = {0.8f, 0.5f, 0.25f, 0.25f, 0.5f};
    assert_int_equal(model->part_count, COUNT_OF(reds));
    for (uint32_t i = 0; i < COUNT_OF(reds); i++) {
        assert_near(material_of(model, i)->color.x, reds[i], 0);
    }
    assert_non_null(material_of(model, 1)->sampler.texture);
    assert_ptr_equal(material_of(model, 1)->sampler.texture,
                     material_of(model, 2)->sampler.texture);
    kt_model_free(model);
}

static void vertex_colors_are_shown_as_they_are(void **state) {
    (void)state;
    kt_model *model = load_model(
        scratch_text("d.obj", "v 0 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 .5\nv 1 1 1\nf 1 2 3\n"));
    assert_near(material_of(model, 0)->color.x, 1, 0);
    assert_near(corner_of(model->parts, 0, KT_COLOR)[0], 1, 0);
    assert_near(corner_of(model->parts, 2, KT_COLOR)[2], 0.5, 0);
    kt_model_free(model);

    model = load_model(
        scratch_text("d.obj", "v 0 0 0 255 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 51\nf 1 2 3\n"));
    assert_near(corner_of(model->parts, 0, KT_COLOR)[0], 1, 0);
    assert_near(corner_of(model->parts, 2, KT_COLOR)[2], 0.2f, 0);
    kt_model_free(model);
}

static void missing_normals_are_smooth_at_any_scale(void **state) {
    (void)state;
    const char *sizes[] = {"1", "1e-30", "1e30"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char text[512];
        const char *s = sizes[i];
        snprintf(text, sizeof text,
                 "v 0 %s 0\nv 0 0 %s\nv %s 0 0\nv 0 0 -%s\nv -%s 0 0\nv -0 %s 0\nvn 0 0 0\n"
                 "f 1//1 2//1 3//1\nf 1//1 3//1 4//1\nf 6//1 4//1 5//1\nf 1//1 5//1 2//1\n",
                 s, s, s, s, s, s);
        kt_model *model = load_model(scratch_text("roof.obj", text));
        for (uint32_t face = 0; face < 4; face++) {
            assert_near(corner_of(model->parts, 3 * face, KT_NORMAL)[1], 1, 1e-6);
        }
        kt_model_free(model);
    }
}

static void right_angles_stay_sharp_and_flat_faces_weld(void **state) {
    (void)state;
    kt_model *model =
        load_model(scratch_text("corner.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\n"
                                              "f 1 2 3 4\nf 1 5 2\n"));
    assert_int_equal(kt_mesh_describe(model->parts[0].mesh)->vertex_count, 7);
    for (uint32_t corner = 0; corner < 9; corner++) {
        assert_near(corner_of(model->parts, corner, KT_NORMAL)[corner < 6 ? 2 : 1], 1, 0);
    }
    kt_model_free(model);
}

static void physical_materials_have_their_maps(void **state) {
    (void)state;
    scratch_png("grey.png", (const uint8_t[]){60, 60, 60, 255}, 1);
    scratch_png("pale.png", (const uint8_t[]){200, 200, 200, 255}, 1);
    scratch_png("flat.png", (const uint8_t[]){128, 128, 255, 255}, 1);
    kt_model *model =
        load_with_material("newmtl m\nPr 0.3\nmap_Pr grey.png\nmap_Pm pale.png\nmap_Bump -bm 1 "
                           "flat.png\nmap_Ke pale.png\nKe 0 0 0\n");
    const kt_model_material *material = material_of(model, 0);
    assert_int_equal(material->workflow, KT_WORKFLOW_METAL_ROUGHNESS);
    assert_true(material->metallic == 1 && material->roughness == 1 && material->emissive.x == 1);
    assert_memory_equal(kt_texture_level(material->maps[KT_MAP_SURFACE].sampler.texture, 0).pixels,
                        ((const uint8_t[]){60, 60, 200}), 3);
    assert_non_null(material->maps[KT_MAP_NORMAL].sampler.texture);
    assert_null(model->ignored);
    kt_model_free(model);

    model = load_with_material(
        "newmtl m\nPm 0.5\nmap_Pr grey.png\nbump grey.png\nmap_Ke absent.png\nKe 1 1 1\n");
    material = material_of(model, 0);
    assert_true(material->metallic == 0.5f && material->emissive.x == 0);
    assert_memory_equal(kt_texture_level(material->maps[KT_MAP_SURFACE].sampler.texture, 0).pixels,
                        ((const uint8_t[]){60, 60, 255}), 3);
    assert_null(material->maps[KT_MAP_NORMAL].sampler.texture);
    assert_contains(model->ignored, "bump maps");
    assert_int_equal(model->missing_count, 1);
    kt_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_model),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(maps_are_found_and_placed),
        cmocka_unit_test(a_map_may_be_named_in_windows_1252),
        cmocka_unit_test(opacity_comes_from_d_and_its_map),
        cmocka_unit_test(what_cannot_be_read_is_listed),
        cmocka_unit_test(what_is_not_drawn_is_named),
        cmocka_unit_test(each_face_keeps_its_material),
        cmocka_unit_test(vertex_colors_are_shown_as_they_are),
        cmocka_unit_test(missing_normals_are_smooth_at_any_scale),
        cmocka_unit_test(right_angles_stay_sharp_and_flat_faces_weld),
        cmocka_unit_test(physical_materials_have_their_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
