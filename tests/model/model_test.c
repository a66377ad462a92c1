#include "model_support.h"

#include <stdio.h>
#include <string.h>

// Positions, two UV sets, weights, joints and an inverse bind matrix.
static const float BUFFER[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0,  1, .25f, .5f, 1,
                               1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0,  0, 0,    0,   0,
                               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1};

#define ONE_NODE "'nodes':[{'mesh':0}]"

static test_path gltf_file(const char *attributes, const char *material, const char *rest) {
    char text[4096];
    snprintf(text, sizeof text,
             "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
             "'extensionsUsed':['KHR_texture_transform','KHR_materials_unlit'],"
             "'buffers':[{'uri':'the%%20data.bin','byteLength':208}],"
             "'bufferViews':[{'buffer':0,'byteLength':208}],'accessors':["
             "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
             "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'},"
             "{'bufferView':0,'byteOffset':60,'componentType':5126,'count':3,'type':'VEC2'},"
             "{'bufferView':0,'byteOffset':84,'componentType':5126,'count':3,'type':'VEC4'},"
             "{'bufferView':0,'byteOffset':132,'componentType':5121,'count':3,'type':'VEC4'},"
             "{'bufferView':0,'byteOffset':144,'componentType':5126,'count':1,'type':'MAT4'}],"
             "'images':[{'uri':'a%%20map.png'}],'textures':[{'source':0,'sampler':0}],"
             "'samplers':[{'magFilter':9728,'wrapS':33071,'wrapT':33648}],"
             "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0%s}}]}],"
             "'materials':[{%s}],%s}",
             attributes, material, rest);
    double_the_quotes(text);
    scratch_file("The Data.bin", BUFFER, sizeof BUFFER);
    scratch_png("a map.png", (const uint8_t[]){1, 2, 3, 0}, 1);
    return scratch_text("model.gltf", text);
}

static void assert_box(kt_box box, kt_box expected, double tolerance) {
    for (int corner = 0; corner < 8; corner += 7) {
        kt_vec3 gap = kt_vec3_sub(kt_box_corner(box, corner), kt_box_corner(expected, corner));
        assert_near(kt_vec3_length(gap), 0, tolerance);
    }
}

static void gltf_materials_are_read(void **state) {
    (void)state;
    kt_model *model = load_model(gltf_file(
        ",'TEXCOORD_0':1,'TEXCOORD_1':2",
        "'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,"
        "'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':{"
        "'baseColorFactor':[0.5,1,1,0.75],'baseColorTexture':{'index':0,'texCoord':1,'extensions':"
        "{'KHR_texture_transform':{'offset':[0.1,0.2],'scale':[2,3],'rotation':1.5707963}}}}",
        ONE_NODE));
    const kt_model_material *material = material_of(model, 0);
    assert_memory_equal(&material->color, &((kt_vec4){0.5f, 1, 1, 0.75f}), sizeof(kt_vec4));
    assert_int_equal(material->alpha_mode, KT_ALPHA_MASK);
    assert_near(material->alpha_cutoff, 0.25, 0);
    assert_true(material->two_sided && material->unlit && material->sampler.texture);
    assert_int_equal(material->sampler.mag_filter, KT_MAG_NEAREST);
    assert_int_equal(material->sampler.wrap_u, KT_CLAMP);
    assert_int_equal(material->sampler.wrap_v, KT_MIRROR);
    // (0.25, 0.5) is scaled to (0.5, 1.5), turned to (1.5, -0.5), and moved.
    assert_near(corner_of(model->parts, 0, KT_UV)[0], 1.6, 1e-5);
    assert_near(corner_of(model->parts, 0, KT_UV)[1], -0.3, 1e-5);
    assert_near(corner_of(model->parts, 0, KT_UV2)[0], 0.25, 0);
    assert_int_equal(model->file_count, 3);
    kt_model_free(model);
}

static void an_opaque_gltf_material_ignores_alpha(void **state) {
    (void)state;
    kt_model *model = load_model(gltf_file(
        ",'TEXCOORD_0':1", "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}", ONE_NODE));
    assert_int_equal(material_of(model, 0)->alpha_mode, KT_ALPHA_OPAQUE);
    assert_false(material_of(model, 0)->unlit || material_of(model, 0)->two_sided);
    assert_near(corner_of(model->parts, 2, KT_UV)[1], 1, 0);
    kt_model_free(model);
}

static void nodes_become_parts_and_cameras(void **state) {
    (void)state;
    kt_model *model = load_model(gltf_file(
        "", "",
        "'nodes':[{'mesh':0,'translation':[1,0,0],'children':[1,2,3]},{'mesh':0,'scale':[-2,2,2]},"
        "{'name':'eye','camera':0,'translation':[0,0,5]},{'camera':1}],'cameras':["
        "{'type':'perspective','perspective':{'yfov':0.5,'aspectRatio':2,'znear':1,'zfar':9}},"
        "{'type':'orthographic','orthographic':{'xmag':3,'ymag':2,'znear':1,'zfar':9}}]"));
    assert_int_equal(model->part_count, 2);
    assert_ptr_equal(model->parts[0].mesh, model->parts[1].mesh);
    assert_box(model->bounds, (kt_box){{-1, 0, 0}, {2, 2, 0}}, 0);
    assert_int_equal(model->camera_count, 2);
    assert_string_equal(model->cameras[0].name, "eye");
    assert_near(model->cameras[0].fov_degrees, 28.6479, 1e-3);
    assert_memory_equal(model->cameras[0].transform.m[3], ((float[]){1, 0, 5, 1}), 16);
    assert_true(model->cameras[1].orthographic);
    assert_near(model->cameras[1].ortho_height, 4, 1e-6);
    kt_model_free(model);
}

// The file has it at (0.150, 1.378, 1.558) with Z up, and a lens of 24.07 mm.
static void a_3ds_camera_stands_upright(void **state) {
    (void)state;
    kt_model *model = load_model(asset_path("models/sponza-dabrovic/sponza.3ds"));
    const kt_model_camera *camera = model->cameras;
    assert_near(camera->transform.m[3][1], 1.558, 1e-3);
    assert_near(camera->transform.m[3][2], -1.378, 1e-3);
    assert_near(camera->transform.m[0][1], 0, 1e-6);
    assert_near(camera->fov_degrees, 58.57, 0.01);
    assert_true(camera->transform.m[1][1] > 0 && camera->z_near > 0);
    kt_model_free(model);
}

static void a_skeleton_places_its_mesh(void **state) {
    (void)state;
    kt_model *model = load_model(
        gltf_file(",'WEIGHTS_0':3,'JOINTS_0':4", "",
                  "'nodes':[{'children':[1,2]},{'mesh':0,'skin':0,'translation':[9,9,9]},"
                  "{'translation':[0,0,4],'scale':[2,2,2]}],"
                  "'skins':[{'joints':[2],'inverseBindMatrices':5}]"));
    assert_box(model->bounds, (kt_box){{0, -2, 4}, {2, 0, 4}}, 0);
    assert_null(model->ignored);
    kt_model_free(model);
}

#define PLY_HEADER(format, faces)                                                                 \
    "ply\nformat " format " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty " \
    "float z\n" faces "end_header\n"
#define PLY_FACES(count) "element face " #count "\nproperty list uchar int vertex_indices\n"
#define STL_TEXT                                                            \
    "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n" \
    "vertex 0 1 0\nendloop\nendfacet\nendsolid"
#define PLY_VERTICES "0 0 0\n1 0 0\n0 1 0\n"

static void ply_and_stl_get_the_default_material(void **state) {
    (void)state;
    const test_path paths[] = {
        scratch_text("a.ply", PLY_HEADER("ascii", PLY_FACES(1)) PLY_VERTICES "3 0 1 2\n"),
        scratch_text("a.stl", STL_TEXT)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        kt_model *model = load_model(paths[i]);
        assert_near(material_of(model, 0)->color.x, 0.8f, 0);
        assert_near(corner_of(model->parts, 0, KT_NORMAL)[2], 1, 0);
        kt_model_free(model);
    }
}

static void assert_needs_every_byte(const char *name, const char *data, size_t size) {
    kt_model *model = load_model(scratch_file(name, data, size));
    assert_int_equal(count_triangles(model), 1);
    assert_near(model->bounds.max.y, 1, 0);
    kt_model_free(model);
    for (size_t cut = strlen("solid"); cut < size; cut++) {
        assert_model_refused(scratch_file(name, data, cut), "truncated");
    }
}

static void an_stl_facet_faces_the_way_it_winds(void **state) {
    (void)state;
    kt_model *model = load_model(
        scratch_text("turned.stl", "solid a\nfacet normal 0 0 -1\nouter loop\nvertex 0 0 0\n"
                                   "vertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n"));
    assert_near(corner_of(model->parts, 2, KT_NORMAL)[2], 1, 0);
    kt_model_free(model);
}

static void a_ply_needs_no_final_line_end(void **state) {
    (void)state;
    kt_model *model = load_model(
        scratch_text("open.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                                 "property float y\nproperty float z\nelement face 1\n"
                                 "property list uchar int vertex_indices\nend_header\n"
                                 "0 0 0\n1 0 0\n0 2 0\n3 0 1 2"));
    assert_near(corner_of(model->parts, 2, KT_POSITION)[1], 2, 0);
    kt_model_free(model);
}

static void truncated_ply_and_stl_are_refused(void **state) {
    (void)state;
    const char text[] = PLY_HEADER("ascii", PLY_FACES(1)) PLY_VERTICES "3 0 1 2";
    assert_needs_every_byte("cut.ply", text, sizeof text - 1);
    // The first byte of the body is a line feed.
    const char binary[] = PLY_HEADER(
        "binary_big_endian",
        PLY_FACES(
            1)) "\n\0\0\0\0\0\0\0\0\0\0\0\x3f\x80\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x3f\x80\0\0\0\0\0\0"
                "\3\0\0\0\0\0\0\0\1\0\0\0\2";
    assert_needs_every_byte("cut.ply", binary, sizeof binary - 1);
    assert_needs_every_byte("cut.stl", STL_TEXT, strlen(STL_TEXT));
}

static void broken_models_are_refused(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"a.glb", "", "empty"},
        {"a.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"a.gltf", "{\"asset\":{\"version\":\"2.0\"},\"meshes\":[", "a.gltf:1: broken JSON"},
        {"a.ply", "<html>", "not a PLY file"},
        {"a.ply", PLY_HEADER("ascii", PLY_FACES(1)) PLY_VERTICES "4 0 1 2 99\n",
         "data that the file lacks"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_model_refused(scratch_text(cases[i][0], cases[i][1]), cases[i][2]);
    }
    assert_model_refused(scratch_path("absent.glb"), "No such file");
    test_path path = gltf_file("", "", ONE_NODE);
    assert_int_equal(remove(scratch_path("The Data.bin").text), 0);
    assert_model_refused(path, "data.bin");
    assert_model_refused(scratch_text("a.txt", "some words"), "cannot read the model");
}

static void real_models_have_their_triangles_and_bounds(void **state) {
    (void)state;
    static const struct {
        const char *path;
        uint32_t triangles, missing;
        kt_box bounds;
    } cases[] = {
        {"models/sponza/sponza.gltf",
         262267,
         0,
         {{-15.368f, -1.0115f, -9.4625f}, {14.399f, 11.436f, 8.8432f}}},
        {"models/sponza-dabrovic/sponza.3ds",
         66454,
         0,
         {{-17.403f, -0.90669f, -7.7985f}, {17.417f, 15.653f, 7.8015f}}},
        {"models/bunny/stanford-bunny.obj",
         69451,
         0,
         {{-0.09469f, 0.032987f, -0.061874f}, {0.061009f, 0.18732f, 0.0588f}}},
        {"models/house/house.glb",
         10497,
         0,
         {{-0.25135f, -0.001731f, -0.25217f}, {0.25135f, 0.18522f, 0.25217f}}},
        {"models/khronos/AlphaBlendModeTest/AlphaBlendModeTest.gltf", .triangles = 61},
        {"models/kaykit/Knight.glb", .triangles = 6952},
        {"models/kaykit/chest_gold.glb", .triangles = 1568},
        {"models/kaykit/wall_doorway.glb", .triangles = 1068},
        {"formats/obj/cornell_box.obj", .triangles = 36},
        {"formats/obj/concave_polygon.obj", .triangles = 64},
        {"formats/obj/issue-319-002.obj", .triangles = 14},
        {"formats/obj/cube-vertexcol.obj", .triangles = 12},
        {"formats/obj/cube_mtllib_after_g.obj", .triangles = 12},
        {"formats/obj/issue-161-inconsistent-f.obj", .triangles = 12},
        {"formats/obj/issue-244-mtl-searchpaths.obj", .triangles = 2, .missing = 1},
        {"formats/obj/leading-decimal-dot-issue-201.obj", .triangles = 1},
        {"formats/obj/leading-zero-in-exponent-notation-issue-210.obj", .triangles = 1},
        {"formats/obj/spider.obj", .triangles = 1368},
        {"formats/obj/texture-filename-with-whitespace.obj", .triangles = 12, .missing = 1},
        {"formats/obj/tr-and-d-issue-43.obj", .triangles = 400},
        {"formats/x/test.x", .triangles = 12},
        {"formats/x/test_cube_text.x", .triangles = 12},
        {"formats/x/test_cube_binary.x", .triangles = 12},
        {"formats/x/test_cube_compressed.x", .triangles = 12},
        {"formats/x/tiger.x", .triangles = 602},
        {"formats/x/teapot.x", .triangles = 2256},
        {"formats/x/skullocc.x", .triangles = 60339},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        kt_model *model = load_model(asset_path(cases[i].path));
        assert_int_equal(count_triangles(model), cases[i].triangles);
        assert_int_equal(model->missing_count, cases[i].missing);
        if (cases[i].bounds.max.x > 0) {
            assert_box(model->bounds, cases[i].bounds, (double)cases[i].bounds.max.x * 1e-4);
        }
        kt_model_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_materials_are_read),
        cmocka_unit_test(an_opaque_gltf_material_ignores_alpha),
        cmocka_unit_test(nodes_become_parts_and_cameras),
        cmocka_unit_test(a_3ds_camera_stands_upright),
        cmocka_unit_test(a_skeleton_places_its_mesh),
        cmocka_unit_test(ply_and_stl_get_the_default_material),
        cmocka_unit_test(an_stl_facet_faces_the_way_it_winds),
        cmocka_unit_test(a_ply_needs_no_final_line_end),
        cmocka_unit_test(truncated_ply_and_stl_are_refused),
        cmocka_unit_test(broken_models_are_refused),
        cmocka_unit_test(real_models_have_their_triangles_and_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
