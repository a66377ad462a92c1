// Colours, shapes and axes, in each format that holds them.
#include "model_support.h"
#include "support/archive.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SQUARE "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
#define PLY(elements)                                                               \
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n" \
    "property float z\n" elements "end_header\n" SQUARE
#define CORNERS "property list uchar int vertex_indices\n"

static test_path sample(const char *name) {
    test_path path;
    (void)snprintf(path.text, sizeof path.text, "tests/model/files/%s", name);
    return path;
}

// The material's colour times the corner's, as bytes. Only `srgb` must tell the two spaces apart.
static void assert_color(test_path path, uint32_t corner, uint32_t rgba) {
    for (int srgb = 0; srgb < 2; srgb++) {
        kt_model *model = load_with(path, (kt_model_options){.srgb = srgb});
        const kt_model_material *material = material_of(model, 0);
        const bool own = kt_mesh_describe(model->parts->mesh)->attributes[KT_COLOR].data;
        float tint[4];
        memcpy(tint, &material->color, sizeof tint);
        for (int c = 0; c < 4; c++) {
            const double stored = (rgba >> (24 - 8 * c) & 255) / 255.0;
            const double light =
                stored > 0.04045 ? pow((stored + 0.055) / 1.055, 2.4) : stored / 12.92;
            assert_near(tint[c] * (own ? corner_of(model->parts, corner, KT_COLOR)[c] : 1),
                        srgb && c < 3 ? light : stored, 1e-5);
        }
        assert_int_equal(material->alpha_mode,
                         (rgba & 255) < 255 ? KT_ALPHA_BLEND : KT_ALPHA_OPAQUE);
        assert_null(model->ignored);
        kt_model_free(model);
    }
}

static test_path colored_stl(const char *header, size_t size, uint16_t bits) {
    uint8_t file[134] = {[80] = 1, [132] = (uint8_t)bits, (uint8_t)(bits >> 8)};
    memcpy(file, header, size);
    return scratch_file("a.stl", file, sizeof file);
}

static void colors_in_bytes_are_srgb(void **state) {
    (void)state;
    assert_color(sample("vertex-colour.ply"), 0, 0xa05020ff);
    assert_color(sample("face-colours.ply"), 2, 0xff0000ff);
    assert_color(sample("face-colours.ply"), 3, 0x0000ffff);
    assert_color(sample("diffuse.ply"), 0, 0xff0000ff);
    assert_color(sample("alpha.ply"), 0, 0xff000080);
    assert_color(sample("magics.stl"), 0, 0xff0000ff);
    assert_color(colored_stl("COLOR=abcd", 10, 16), 0, 0x840000ff);
    assert_color(colored_stl("COLOR=abcd", 10, 0), 0, 0x616263ff);
    assert_color(colored_stl("", 0, 0x8010), 0, 0x000084ff);
    assert_color(sample("tr-one.obj"), 0, 0xff0000ff);
    assert_color(scratch_text("a.off", "OFF 4 2\n" SQUARE "3 0 1 2\n3 0 2 3 160 80 5 128\n"), 3,
                 0xa0500580);
    assert_color(scratch_text("a.obj", "v 0 0 0 160 80 32\n"), 0, 0xa05020ff);
    assert_color(scratch_text("a.obj", "v 0 0 0 160 80 32\nv 0 0 1 0.5 0 0\n"), 0, 0xa05020ff);
    assert_color(scratch_text("a.ply", PLY("element face 1\n" CORNERS "property ushort red\n"
                                           "property uchar alpha\n") "3 0 1 2 32896 0\n"),
                 0, 0x800000ff);
    scratch_text("clear.mtl", "newmtl m\nKd 0 1 0\nd 0\n");
    assert_color(scratch_text("a.obj", "mtllib clear.mtl\nusemtl m\nv 0 0 0\nf 1 1 1\n"), 0,
                 0x00ff00ff);
}

// `counts` are of triangles, lines and points.
static void assert_shapes(test_path path, const uint32_t counts[3]) {
    kt_model *model = load_model(path);
    uint32_t found[3] = {0};
    for (uint32_t i = 0; i < model->part_count; i++) {
        const kt_mesh *mesh = model->parts[i].mesh;
        found[kt_mesh_describe(mesh)->topology] += kt_mesh_primitive_count(mesh);
    }
    assert_memory_equal(found, counts, sizeof found);
    kt_model_free(model);
}

static void points_and_lines_are_kept(void **state) {
    (void)state;
    assert_shapes(sample("trailing-nul.obj"), (uint32_t[]){1, 0, 0});
    assert_shapes(scratch_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3 1\nf 1 2 3\np 1 -1\n"),
                  (uint32_t[]){1, 3, 2});
    assert_shapes(scratch_text("a.obj", "v 0 0 0\nv 1 0 0\n"), (uint32_t[]){0, 0, 2});
    assert_shapes(scratch_text("a.off", "OFF 4 0\n" SQUARE), (uint32_t[]){0, 0, 4});
    assert_shapes(scratch_text("a.off", "OFF 4 2\n" SQUARE "2 0 1\n1 3\n"), (uint32_t[]){0, 1, 1});
    assert_shapes(scratch_text("a.ply", PLY("")), (uint32_t[]){0, 0, 4});
    assert_shapes(scratch_text("a.ply", PLY("element edge 1\nproperty int vertex1\n"
                                            "property int vertex2\n") "0 2\n"),
                  (uint32_t[]){0, 1, 0});
    assert_shapes(scratch_text("a.x", "xof 0303txt 0032\nMesh{2;0;0;0;,1;0;0;;1;2;0,1;;}\n"),
                  (uint32_t[]){0, 1, 0});
}

// Of triangles that all face +Z.
static double area_of(test_path path) {
    kt_model *model = load_model(path);
    double sum = 0;
    for (uint32_t i = 0; i < 3 * count_triangles(model); i += 3) {
        const float *a = corner_of(model->parts, i, KT_POSITION);
        const float *b = corner_of(model->parts, i + 1, KT_POSITION);
        const float *c = corner_of(model->parts, i + 2, KT_POSITION);
        const float twice = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        assert_true(twice >= 0);
        sum += (double)twice / 2;
    }
    kt_model_free(model);
    return sum;
}

static void polygons_and_strips_keep_their_area(void **state) {
    (void)state;
    assert_near(area_of(sample("concave-z-is-filled.obj")), 0.7 * (4.1 + 4.4) + 3, 1e-5);
    assert_near(
        area_of(scratch_text("a.ply", PLY("element tristrips 1\n" CORNERS) "8 0 1 3 2 -1 0 1 2\n")),
        1.5, 0);
}

static void ply_faces_choose_their_texture(void **state) {
    (void)state;
    scratch_png("one.png", (const uint8_t[]){1, 0, 0, 255}, 1);
    scratch_png("two b.png", (const uint8_t[]){2, 0, 0, 255}, 1);
    kt_model *model = load_model(scratch_text(
        "a.ply", PLY("comment TextureFile one.png\ncomment TextureFile two b.png\n"
                     "element face 1\n" CORNERS "property int texnumber\n") "3 0 1 2 1\n"));
    const kt_level level = kt_texture_level(material_of(model, 0)->sampler.texture, 0);
    assert_int_equal(*(const uint8_t *)level.pixels, 2);
    kt_model_free(model);
}

static void coordinates_keep_their_precision_far_out(void **state) {
    (void)state;
#define FAR(before)                                                             \
    before "499999.99 120 4499999.98\n" before "500000.01 120 4500000\n" before \
           "500000 120 4500000.02\n"
    const char *const files[][2] = {
        {"a.obj", FAR("v ") "v 0 0 0\nf 1 2 3\n"},
        {"a.off", "OFF 3 1\n" FAR("") "3 0 1 2\n"},
        {"a.stl", "solid\nfacet\n" FAR("vertex ") "endfacet\nendsolid\n"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                  "property float z\nend_header\n" FAR("")}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        kt_model *model = load_model(scratch_text(files[i][0], files[i][1]));
        assert_memory_equal(&model->origin, &((kt_vec3){500000, 120, 4500000}), sizeof(kt_vec3));
        assert_memory_equal(model->parts->transform.m[3], &model->origin, sizeof(kt_vec3));
        assert_near(corner_of(model->parts, 0, KT_POSITION)[0], -0.01, 1e-8);
        assert_near(corner_of(model->parts, 2, KT_POSITION)[2], 0.02, 1e-8);
        kt_model_free(model);
    }
}

static void the_axis_that_is_up_is_reported(void **state) {
    (void)state;
    const char *const names[] = {"alpha.ply", "magics.stl",           "z-up.3mf",
                                 "zip64.3mf", "thumbnail-aborts.3mf", "z-up.fbx"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        kt_model *model = load_model(sample(names[i]));
        assert_int_equal(model->up, i == 0 ? KT_PLUS_Y : KT_PLUS_Z);
        assert_int_equal(count_triangles(model), i < 2 ? 2 : 4);
        assert_near(model->bounds.max.z, i < 2 ? 0 : 4, 0);
        kt_model_free(model);
    }
}

static void a_tga_may_run_from_right_to_left(void **state) {
    (void)state;
    kt_image image;
    kt_error error;
    assert_succeeds(kt_image_read(&image, sample("rtl.tga").text, &error), error);
    const uint8_t *top = image.pixels, red[] = {255, 0, 0, 255}, green[] = {0, 255, 0, 255};
    assert_memory_equal(top, red, sizeof red);
    assert_memory_equal(top + sizeof red * (image.width - 1), green, sizeof green);
    kt_image_free(&image);
}

#define OBJECT(attributes)                                                         \
    "<object id='1' " attributes "><mesh><vertices><vertex x='0' y='0' z='0'/>"    \
    "<vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles>" \
    "<triangle v1='0' v2='1' v3='2'/></triangles></mesh></object>"
#define MODEL(resources, item)                                                               \
    "<model xmlns:p='p'><resources>" resources "</resources><build><item objectid='1' " item \
    "/></build></model>"

// `other` is a second file of the archive.
static test_path package(const char *model, archived other) {
    const archived files[] = {{"3D/3dmodel.model", model, strlen(model)}, other};
    return scratch_archive("a.3mf", files, other.name ? 2 : 1);
}

static void assert_texel(test_path path, const uint8_t rgba[4]) {
    kt_model *model = load_model(path);
    assert_memory_equal(kt_texture_level(material_of(model, 0)->sampler.texture, 0).pixels, rgba,
                        4);
    assert_near(material_of(model, 0)->color.y, 1, 0);
    kt_model_free(model);
}

static void a_3mf_has_its_colors(void **state) {
    (void)state;
    assert_color(sample("colorgroup-dropped.3mf"), 0, 0xff0000ff);
    assert_color(package(MODEL("<basematerials id='2'><base displaycolor='#000000'/>"
                               "<base displaycolor='#A0502080'/></basematerials>" OBJECT(
                                   "pid='2' pindex='1'"),
                               ""),
                         (archived){0}),
                 0, 0xa0502080);
    assert_texel(sample("embedded-texture.3mf"), (const uint8_t[]){255, 0, 0, 255});

    const uint8_t clear_tga[] = {0, 0, 2, [12] = 1, 0, 1, 0, 32, 8, 255, 0, 0, 51};
    assert_texel(package(MODEL("<colorgroup id='2'><color color='#00FF00'/></colorgroup>"
                               "<texture2d id='3' path='/A%20b.tga'/>"
                               "<texture2dgroup id='4' texid='3'><tex2coord/></texture2dgroup>"
                               "<multiproperties id='5' pids='2 4'><multi pindices='0 0'/>"
                               "</multiproperties>" OBJECT("pid='5'"),
                               ""),
                         (archived){"a b.tga", clear_tga, sizeof clear_tga}),
                 (const uint8_t[]){0, 204, 51, 255});
}

static void a_3mf_places_objects_from_its_other_files(void **state) {
    (void)state;
    static const char part[] = MODEL(OBJECT(""), "");
    kt_model *model = load_model(package(
        MODEL("<object id='1'><components><component objectid='1' p:path='/part.model'/>"
              "<component objectid='1' p:path='/part.model' transform='1 0 0 0 1 0 0 0 1 3 0 0'/>"
              "</components></object>",
              "transform='0 2 0 -2 0 0 0 0 2 0 0 5'"),
        (archived){"part.model", part, sizeof part - 1}));
    assert_int_equal(model->part_count, 2);
    assert_ptr_equal(model->parts[0].mesh, model->parts[1].mesh);
    assert_near(model->bounds.min.x, -2, 0);
    assert_near(model->bounds.max.y, 8, 0);
    assert_near(model->bounds.max.z, 5, 0);
    kt_model_free(model);
}

static void a_broken_3mf_names_the_place(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"<model>\n<resources>", "3D/3dmodel.model:2: broken XML"},
        {"<!DOCTYPE a [<!ENTITY b 'c'>]><model/>", "DOCTYPE"},
        {"<vertices><colorgroup><color/></colorgroup></vertices>", "out of place"},
        {MODEL("", ""), "there is no object 1"},
        {MODEL(OBJECT(""), "transform='1 0'"), ":1: transform=\"1 0\" must be 12 numbers"},
        {MODEL(OBJECT(""), "p:path='/gone'"), "the archive lacks /gone"},
        {MODEL("<object id='1'><triangles><triangle v1='0'/></triangles></object>", ""),
         "v1 names"},
        {MODEL("<object id='1'><components><component objectid='1'/></components></object>", ""),
         "nest deeper"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_model_refused(package(cases[i][0], (archived){0}), cases[i][1]);
    }
    assert_model_refused(scratch_text("a.3mf", "PK\3\4"), "truncated or damaged");
}

static void a_3mf_may_lie_far_out_under_a_long_description(void **state) {
    (void)state;
    char text[4096], *end = stpcpy(text, "<model><metadata name='a>'>");
    for (int i = 0; i < 300; i++) {
        end = stpcpy(end, "a = 'b'\n");
    }
    (void)stpcpy(end, "</metadata><resources><object id='1'><vertices><vertex "
                      "x='4999999.99'/><vertex x='5000000.01'/></vertices><triangles><triangle "
                      "v1='0' v2='1' v3='1'/></triangles></object></resources><build><item "
                      "objectid='1' transform='1 0 0 0 1 0 0 0 1 -4999990 0 0'/></build></model>");
    kt_model *model = load_model(package(text, (archived){0}));
    assert_near(model->bounds.min.x, 9.99, 1e-5);
    assert_near(model->bounds.max.x, 10.01, 1e-5);
    kt_model_free(model);

    end = stpcpy(text, "<model");
    for (int i = 0; i < 300; i++) {
        end += sprintf(end, " a%d='>'", i);
    }
    (void)stpcpy(end, "/>");
    assert_model_refused(package(text, (archived){0}), "more than 256 attributes");
}

static void a_ply_may_not_undercount_its_vertices(void **state) {
    (void)state;
    assert_model_refused(scratch_text("a.ply", PLY("element face 1\n" CORNERS) "0 0 1\n3 0 1 4\n"),
                         "a.ply:15: the file has more lines");
}

static void an_fbx_may_have_a_physical_material(void **state) {
    (void)state;
    need_assimp();
    kt_model *model = load_model(scratch_text(
        "a.fbx",
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
        "Geometry: 1, \"Geometry::g\", \"Mesh\" {\nVertices: *9 {\na: "
        "0,0,0,1,0,0,0,1,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
        "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\nReferenceInformationType: "
        "\"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
        "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
        "Model: 2, \"Model::m\", \"Mesh\" {\nVersion: 232\n}\n"
        "Material: 3, \"Material::paint\", \"\" {\nProperties70: {\n"
        "P: \"DiffuseColor\", \"Color\", \"\", \"A\",0,0,0\n"
        "P: \"EmissiveColor\", \"Color\", \"\", \"A\",0,0.5,0\n"
        "P: \"3dsMax|main|basecolor\", \"ColorAndAlpha\", \"\", \"A\",0.25,0,0,1\n}\n}\n}\n"
        "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,2\n}\n"));
    const kt_model_material *material = material_of(model, 0);
    assert_int_equal(material->workflow, KT_WORKFLOW_METAL_ROUGHNESS);
    assert_near(material->color.x, 0.25, 0);
    assert_near(material->emissive.y, 0.5, 0);
    kt_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colors_in_bytes_are_srgb),
        cmocka_unit_test(points_and_lines_are_kept),
        cmocka_unit_test(polygons_and_strips_keep_their_area),
        cmocka_unit_test(ply_faces_choose_their_texture),
        cmocka_unit_test(coordinates_keep_their_precision_far_out),
        cmocka_unit_test(the_axis_that_is_up_is_reported),
        cmocka_unit_test(a_tga_may_run_from_right_to_left),
        cmocka_unit_test(a_3mf_has_its_colors),
        cmocka_unit_test(a_3mf_places_objects_from_its_other_files),
        cmocka_unit_test(a_broken_3mf_names_the_place),
        cmocka_unit_test(a_3mf_may_lie_far_out_under_a_long_description),
        cmocka_unit_test(a_ply_may_not_undercount_its_vertices),
        cmocka_unit_test(an_fbx_may_have_a_physical_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
