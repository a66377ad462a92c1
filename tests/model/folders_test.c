// A model reads only near itself.
#include "model_support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n"

static const uint8_t RED[] = {255, 0, 0, 255};

static test_path textured(const char *image) {
    char text[1200];
    (void)snprintf(text, sizeof text, "newmtl m\nmap_Kd %s\n", image);
    scratch_text("project/models/a.mtl", text);
    return scratch_text("project/models/a.obj", "mtllib a.mtl\n" TRIANGLE);
}

static void assert_textured(kt_model *model) {
    assert_non_null(material_of(model, 0)->sampler.texture);
    kt_model_free(model);
}

static void link_to(const char *target, const char *relative) {
    const test_path path = scratch_text(relative, "");
    assert_int_equal(remove(path.text), 0);
    assert_int_equal(symlink(target, path.text), 0);
}

static void images_may_lie_under_the_parent(void **state) {
    (void)state;
    const test_path image = scratch_png("project/textures/a.png", RED, 1);
    link_to("../textures/a.png", "project/models/link.png");
    const char *const names[] = {"../textures/a.png", "..\\TEXTURES\\a.png", image.text, "link.png",
                                 "../../project/textures/a.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_textured(load_model(textured(names[i])));
    }
}

static void links_and_escapes_count_by_where_they_lead(void **state) {
    (void)state;
    const test_path image = scratch_png("project-private/a.png", RED, 1);
    const test_path folder = scratch_path("project-private");
    const kt_model_options opened = {.allowed = (const char *[]){folder.text}, .allowed_count = 1};
    link_to(image.text, "project/models/far.png");
    link_to("../../project-private", "project/models/maps");
    const char *const names[] = {"../../project-private/a.png",
                                 "..\\..\\PROJECT-private\\A.PNG",
                                 "%2e%2e%2f%2e%2e/project-private/a.png",
                                 image.text,
                                 "far.png",
                                 "maps/a.png",
                                 "C:\\art\\maps\\a.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const test_path path = textured(names[i]);
        assert_model_refused(path, "is outside the model's folder and its parent; --allow ");
        assert_textured(load_with(path, opened));
    }
}

static void material_files_are_held_like_images(void **state) {
    (void)state;
    scratch_text("project/b.mtl", "newmtl m\nKd 0 1 0\n");
    kt_model *model =
        load_model(scratch_text("project/models/b.obj", "mtllib ../b.mtl\n" TRIANGLE));
    assert_near(material_of(model, 0)->color.x, 0, 0);
    kt_model_free(model);
    assert_model_refused(scratch_text("project/models/c/b.obj", "mtllib ../../b.mtl\n" TRIANGLE),
                         "\"../../b.mtl\" is outside");
}

static void other_files_stay_in_the_models_own_folder(void **state) {
    (void)state;
    scratch_text("project/a.bin", "123456789012345678901234567890123456");
    char gltf[] = "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                  "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
                  "'bufferViews':[{'buffer':0,'byteLength':36}],"
                  "'buffers':[{'byteLength':36,'uri':'../a.bin'}]}";
    double_the_quotes(gltf);
    assert_model_refused(scratch_text("project/models/a.gltf", gltf), "\"../a.bin\" is outside");

    // Assimp itself opens the models that a LightWave scene names.
    need_assimp();
    scratch_text("project/part.raw", "0 0 0 1 0 0 0 1 0\n");
    const test_path path =
        scratch_text("project/models/a.lws", "LWSC\n3\nLoadObjectLayer 1 ../part.raw\n");
    assert_model_refused(path, "part.raw\" is outside the model's folder; --allow ");
}

static void the_rule_holds_in_every_format(void **state) {
    (void)state;
    static const char *const formats[][3] = {
        {"project/models/a.ply", "ply\nformat ascii 1.0\ncomment TextureFile ",
         "\nelement vertex 1\nproperty float x\nend_header\n0\n"},
        {"project/models/a.x",
         "xof 0303txt 0032\nMesh{3;0;0;0;,1;0;0;,0;1;0;;1;3;0,1,2;;MeshMaterialList{1;1;0;;"
         "Material{1;1;1;1;;0;0;0;0;;0;0;0;;TextureFilename{\"",
         "\";}}}}\n"}};
    const test_path image = scratch_png("elsewhere/a.png", RED, 1);
    const test_path folder = scratch_path("elsewhere");
    const kt_model_options opened = {.allowed = (const char *[]){folder.text}, .allowed_count = 1};
    link_to(image.text, "project/models/linked.png");
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++) {
        char text[1500];
        const char *const *format = formats[i / 2];
        (void)snprintf(text, sizeof text, "%s%s%s", format[1], i % 2 ? "linked.png" : image.text,
                       format[2]);
        const test_path path = scratch_text(format[0], text);
        assert_model_refused(path, "is outside the model's folder");
        assert_textured(load_with(path, opened));
    }
}

static void a_namesake_that_is_a_link_counts_too(void **state) {
    (void)state;
    link_to(scratch_text("elsewhere/d.mtl", "newmtl m\n").text, "project/models/d.mtl");
    assert_model_refused(scratch_text("project/models/d.obj", "mtllib gone.mtl\n" TRIANGLE),
                         "\"d.mtl\" is outside");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_may_lie_under_the_parent),
        cmocka_unit_test(links_and_escapes_count_by_where_they_lead),
        cmocka_unit_test(material_files_are_held_like_images),
        cmocka_unit_test(a_namesake_that_is_a_link_counts_too),
        cmocka_unit_test(the_rule_holds_in_every_format),
        cmocka_unit_test(other_files_stay_in_the_models_own_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
