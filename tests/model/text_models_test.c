// Models in text, as people and exporters save them.
#include "model_support.h"

#include <stdio.h>
#include <string.h>

#define COLLADA(prolog, optics)                                                                    \
    "<?xml version='1.0'?>\n" prolog "<COLLADA version='1.4.1'>\n<library_cameras><camera id='c'>" \
    "<optics><technique_common>" optics                                                            \
    "</technique_common></optics></camera></library_cameras>\n"                                    \
    "<library_geometries><geometry id='g'><mesh>\n<source id='p'>"                                 \
    "<float_array id='a' count='9'>0 0 0 1 0 0 .5 2 0</float_array>\n<technique_common>"           \
    "<accessor source='#a' count='3' stride='3'><param name='X' type='float'/>"                    \
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"   \
    "</source>\n<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>\n"            \
    "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"           \
    "</triangles></mesh></geometry></library_geometries>\n<library_visual_scenes>"                 \
    "<visual_scene id='s'><node id='m'><instance_geometry url='#g'/></node>\n"                     \
    "<node id='eye'><translate>1 2 3</translate><instance_camera url='#c'/></node></visual_scene>" \
    "</library_visual_scenes>\n<scene><instance_visual_scene url='#s'/></scene></COLLADA>\n"
#define PERSPECTIVE(angles) "<perspective>" angles "<znear>1</znear><zfar>9</zfar></perspective>"
#define STL                                                                             \
    "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex .5 2 " \
    "0\nendloop\nendfacet\nendsolid a\n"

// Each holds one triangle, whose highest corner is (0.5, 2, 0).
static const char *const SAMPLES[][2] = {
    {"a.obj", "v 0 0 0\nv 1 0 0\nv .5 2 0#top\nf 1 \\\n2 3#all\n"},
    {"a.stl", STL},
    {"a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
              "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
              "end_header\n0 0 0\n1 0 0\n.5 2 0\n3 0 1 2\n"},
    {"a.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n.5 2 0\n3 0 1 2\n"},
    {"a.x", "xof 0303txt 0032\nMesh a {\n3;\n0;0;0;,\n1;0;0;,\n.5;2;0;;\n1;\n3;0,1,2;;\n}\n"},
    {"a.dae", COLLADA("", PERSPECTIVE("<xfov>40</xfov>"))},
    {"a.gltf",
     "{\"asset\":{\"version\":\"2.0\"},\n\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],\n"
     "\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/octet-stream;base64,"
     "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAPwAAAEAAAAAA\"}],\n"
     "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\n"
     "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],\n"
     "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}]}\n"},
};

static void assert_is_the_triangle(test_path path) {
    kt_model *model = load_model(path);
    assert_int_equal(count_triangles(model), 1);
    int tops = 0;
    for (uint32_t corner = 0; corner < 3; corner++) {
        const float *at = corner_of(model->parts, corner, KT_POSITION);
        tops += at[0] == 0.5f && at[1] == 2 && at[2] == 0;
    }
    assert_int_equal(tops, 1);
    kt_model_free(model);
}

typedef struct encoding {
    const char *mark;
    size_t width, low_byte;
} encoding;

static test_path save(const char *name, const char *text, encoding as, const char *line_end) {
    uint8_t bytes[4096] = {0};
    size_t size = strlen(as.mark);
    memcpy(bytes, as.mark, size);
    for (; *text; text++) {
        const char *letters = *text == '\n' ? line_end : (const char[]){*text, 0};
        for (; *letters; letters++, size += as.width) {
            bytes[size + as.low_byte] = (uint8_t)*letters;
        }
    }
    return scratch_file(name, bytes, size);
}

static void every_encoding_and_line_end_gives_the_same_model(void **state) {
    (void)state;
    const encoding encodings[] = {
        {"", 1, 0}, {"\xef\xbb\xbf", 1, 0}, {"\xff\xfe", 2, 0}, {"\xfe\xff", 2, 1}};
    const char *const line_ends[] = {"\n", "\r\n", "\r", " \n"};
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        for (size_t k = 0; k < COUNT_OF(encodings) * COUNT_OF(line_ends); k++) {
            assert_is_the_triangle(save(SAMPLES[i][0], SAMPLES[i][1],
                                        encodings[k % COUNT_OF(encodings)],
                                        line_ends[k / COUNT_OF(encodings)]));
        }
        if (i > 0) { // a blank line would end the OBJ's continued one
            assert_is_the_triangle(save(SAMPLES[i][0], SAMPLES[i][1], encodings[0], "\n\n"));
        }
    }
}

static void stl_may_be_in_capitals_or_padded(void **state) {
    (void)state;
    assert_is_the_triangle(
        scratch_text("A.STL", "SOLID\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 1 0 "
                              "0\nVERTEX 5E-1 2 0\nENDLOOP\nENDFACET\nENDSOLID\n"));
    const uint8_t binary[200] = {
        's', 'o', 'l', 'i', 'd', [80] = 1, [110] = 0x80, 0x3f, [123] = 0x3f, [127] = 0x40};
    assert_is_the_triangle(scratch_file("b.stl", binary, 134));
    assert_is_the_triangle(scratch_file("b.stl", binary, 136));
    assert_model_refused(scratch_file("b.stl", binary, 133), "holds 0 of its 1 triangles");
    assert_model_refused(scratch_file("b.stl", binary, 184), "50 bytes follow");
}

#define ANGLE PERSPECTIVE("<yfov>40</yfov>")

static void xml_entities_are_refused(void **state) {
    (void)state;
    scratch_text("local.txt", "text");
    assert_model_refused(
        scratch_text("a.dae", COLLADA("<!DOCTYPE a [<!ENTITY b 'c'><!ENTITY d '&b;&b;'>]>", ANGLE)),
        "XML entities");
    assert_model_refused(
        scratch_text("a.dae", COLLADA("<!DOCTYPE a [<!ENTITY b SYSTEM 'local.txt'>]>", ANGLE)),
        "XML entities");
    assert_is_the_triangle(
        scratch_text("a.dae", COLLADA("<!DOCTYPE a SYSTEM 'local.txt'><!-- <!ENTITY -->", ANGLE)));
}

static void collada_cameras_have_their_vertical_angle(void **state) {
    (void)state;
    const struct {
        const char *text;
        double degrees;
    } cases[] = {
        {COLLADA("", ANGLE), 40},
        {COLLADA("", PERSPECTIVE("<yfov>40</yfov><aspect_ratio>2</aspect_ratio>")), 40},
        {COLLADA("", PERSPECTIVE("<xfov>90</xfov><aspect_ratio>2</aspect_ratio>")), 53.1301},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        kt_model *model = load_model(scratch_text("a.dae", cases[i].text));
        assert_near(model->cameras->fov_degrees, cases[i].degrees, 1e-3);
        assert_near(model->cameras->transform.m[2][2], 1, 1e-6);
        assert_near(model->cameras->transform.m[3][2], 3, 0);
        assert_near(model->cameras->z_far, 9, 0);
        kt_model_free(model);
    }
    kt_model *model = load_model(
        scratch_text("a.dae", COLLADA("", "<orthographic><xmag>3</xmag></orthographic>")));
    assert_contains(model->ignored, "orthographic projection");
    kt_model_free(model);
}

static void an_fbx_camera_looks_along_its_x_axis(void **state) {
    (void)state;
    kt_model *model = load_model(scratch_text(
        "a.fbx",
        "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: "
        "{\n}\n}\nObjects: {\n"
        "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0.5,2,0\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, \"Model::m\", \"Mesh\" {\n}\n"
        "NodeAttribute: 3, \"NodeAttribute::\", \"Camera\" {\nProperties70: {\n"
        "P: \"FieldOfView\", \"FieldOfView\", \"\", \"A\",90\n"
        "P: \"AspectWidth\", \"double\", \"Number\", \"\",200\n"
        "P: \"AspectHeight\", \"double\", \"Number\", \"\",100\n}\n}\n"
        "Model: 4, \"Model::eye\", \"Camera\" {\nProperties70: {\n"
        "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",1,2,3\n}\n}\n}\n"
        "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",4,0\nC: \"OO\",3,4\n}\n"));
    assert_int_equal(model->camera_count, 1);
    assert_near(model->cameras->fov_degrees, 53.1301, 1e-3);
    assert_near(model->cameras->transform.m[2][0], -1, 1e-6);
    assert_near(model->cameras->transform.m[1][1], 1, 1e-6);
    assert_near(model->cameras->transform.m[3][2], 3, 0);
    kt_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_line_end_gives_the_same_model),
        cmocka_unit_test(stl_may_be_in_capitals_or_padded),
        cmocka_unit_test(xml_entities_are_refused),
        cmocka_unit_test(collada_cameras_have_their_vertical_angle),
        cmocka_unit_test(an_fbx_camera_looks_along_its_x_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
