// glTF's containers, accessors and primitives, and what is refused.
#include "gltf_support.h"

#include "build_settings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if KT_HAVE_MESHOPT
#include <meshoptimizer.h>
#endif

#define TRIANGLE ONE_NODE "," MESH(POSITIONS)

static void assert_last_corner(test_path path, kt_attribute attribute, kt_vec4 expected) {
    kt_model *model = load_model(path);
    const float wanted[] = {expected.x, expected.y, expected.z, expected.w};
    for (uint32_t i = 0; i < kt_mesh_describe(model->parts->mesh)->attributes[attribute].components;
         i++) {
        assert_near(corner_of(model->parts, 2, attribute)[i], wanted[i], 1e-6);
    }
    assert_non_null(corner_of(model->parts, 2, attribute));
    kt_model_free(model);
}

static test_path with_uri(const char *uri, const char *more) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "{'buffers':[{'byteLength':9,'uri':'%s'}],'bufferViews':[{'buffer':0,"
                   "'byteLength':9}],'accessors':[{'bufferView':0,'componentType':5121,'count':3,"
                   "'type':'VEC3'}]," TRIANGLE "%s}",
                   uri, more);
    double_the_quotes(text);
    return scratch_text("uri.gltf", text);
}

static void every_kind_of_buffer_is_read(void **state) {
    (void)state;
    const kt_vec4 last = {251, 255, 254, 0};
    ADD("VEC3", UNSIGNED_BYTE, "", 0, 0, 0, 1, 0, 0, 251, 255, 254);
    assert_last_corner(write_gltf(TRIANGLE), KT_POSITION, last);
    assert_last_corner(write_as_glb(), KT_POSITION, last);
    scratch_file("T\xc3\xbcr 1.bin", "\0\0\0\1\0\0\xfb\xff\xfe", 9);
    const char *const uris[] = {"data:application/gltf-buffer;base64,AAAAAQAA+//+",
                                "data:;base64,AAAAAQAA\\u002B\\/\\/+", "T\xc3\xbcr 1.bin",
                                "T%C3%BCr%201.bin", "T\xfcr 1.bin"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        assert_last_corner(with_uri(uris[i], ""), KT_POSITION, last);
    }
    assert_last_corner(
        with_uri(uris[0], ",'extras':['\\'data:;base64,AA\\'',99999999999999999999]"), KT_POSITION,
        last);
    kt_model *model = load_model(GLTF_CASE("bigint"));
    assert_floats(&material_of(model, 0)->color, 1, 0, 0, 1);
    assert_int_equal(count_triangles(model), 2);
    kt_model_free(model);
}

static void a_buffer_that_is_not_there_is_named(void **state) {
    (void)state;
    assert_model_refused(with_uri("absent.bin", ""), "\"absent.bin\" is missing");
    scratch_text("lfs.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
    assert_model_refused(with_uri("lfs.bin", ""), "Git LFS");
    scratch_text("short.bin", "1234");
    assert_model_refused(with_uri("short.bin", ""), "buffers[0]: it is truncated, with 4 of its 9");
    assert_model_refused(with_uri("data:;base64,AAAAAQ*AAAAAA", ""), "character 7");
}

static void integers_are_normalized_by_their_type(void **state) {
    (void)state;
    static const struct {
        int type;
        double stored[2];
        kt_vec4 read;
    } cases[] = {{BYTE, {-128, 127}, {-1, 1, 0, 0}},
                 {UNSIGNED_BYTE, {51, 255}, {0.2f, 1, 0, 0}},
                 {SHORT, {-32768, -4681}, {-1, -1 / 7.0f, 0, 0}},
                 {UNSIGNED_SHORT, {13107, 65535}, {0.2f, 1, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ADD_TRIANGLE();
        ADD("VEC2", cases[i].type, NORMALIZED, 0, 0, 0, 0, cases[i].stored[0], cases[i].stored[1]);
        assert_last_corner(
            write_gltf(ONE_NODE "," MESH("'attributes':{'POSITION':0,'TEXCOORD_0':1}")), KT_UV,
            cases[i].read);
    }
    ADD("VEC3", SHORT, "", 0, 0, 0, 1, 0, 0, -2, 256, -32768);
    ADD("VEC3", UNSIGNED_BYTE, NORMALIZED, 0, 0, 0, 0, 0, 0, 51, 0, 255);
    const test_path path = write_gltf(ONE_NODE "," MESH("'attributes':{'POSITION':0,'COLOR_0':1}"));
    assert_last_corner(path, KT_POSITION, (kt_vec4){-2, 256, -32768, 0});
    assert_last_corner(path, KT_COLOR, (kt_vec4){0.2f, 0, 1, 1});
}

static void interleaved_attributes_keep_apart(void **state) {
    (void)state;
    add_view("\0\0\0\0\1\2\0\0\1\0\0\0\3\4\0\0\0\1\0\0\5\6", 22, ",'byteStride':8");
    add_accessor_text("'bufferView':0,'componentType':5121,'count':3,'type':'VEC3'");
    add_accessor_text("'bufferView':0,'byteOffset':4,'componentType':5121,'count':3,'type':'VEC2'");
    const test_path path =
        write_gltf(ONE_NODE "," MESH("'attributes':{'POSITION':0,'TEXCOORD_0':1}"));
    assert_last_corner(path, KT_POSITION, (kt_vec4){0, 1, 0, 0});
    assert_last_corner(path, KT_UV, (kt_vec4){5, 6, 0, 0});
}

#define SPARSE(type)                                                            \
    "'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':2,'values'" \
    ":{'bufferView':2},'indices':{'bufferView':1,'componentType':" #type "}}"

static test_path sparse_triangle(int type, double second, const char *accessor) {
    ADD_FLOATS("VEC3", 1, 1, 1, 2, 2, 2, 3, 3, 3);
    ADD("SCALAR", type, "", 0, second);
    ADD_FLOATS("VEC3", 4, 5, 6, 7, 8, 9);
    add_accessor_text(accessor);
    return write_gltf(ONE_NODE "," MESH("'attributes':{'POSITION':3}"));
}

static void sparse_items_replace_others_or_zeros(void **state) {
    (void)state;
    const char *const accessors[] = {SPARSE(5121), "'bufferView':0," SPARSE(5123), SPARSE(5125)};
    const int types[] = {UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        kt_model *model = load_model(sparse_triangle(types[i], 2, accessors[i]));
        const double kept = i == 1 ? 2 : 0;
        assert_corner(model, 0, 0, 4, 5, 6);
        assert_corner(model, 0, 1, kept, kept, kept);
        assert_corner(model, 0, 2, 7, 8, 9);
        kt_model_free(model);
    }
    assert_model_refused(sparse_triangle(UNSIGNED_BYTE, 3, SPARSE(5121)),
                         "accessors[3].sparse.indices: they must rise and stay below 3");
    assert_model_refused(sparse_triangle(UNSIGNED_BYTE, 0, SPARSE(5121)), "must rise");
}

static void every_mode_becomes_a_list(void **state) {
    (void)state;
    static const struct {
        kt_topology topology;
        const char *corners;
    } modes[] = {{KT_POINTS, "01234"},       {KT_LINES, "0123"},    {KT_LINES, "0112233440"},
                 {KT_LINES, "01122334"},     {KT_TRIANGLES, "012"}, {KT_TRIANGLES, "012132234"},
                 {KT_TRIANGLES, "120230340"}};
    const int types[] = {0, UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT};
    for (size_t i = 0; i < COUNT_OF(modes) * COUNT_OF(types); i++) {
        const size_t mode = i / COUNT_OF(types);
        const int type = types[i % COUNT_OF(types)];
        ADD_FLOATS("VEC3", 0, 0, 0, 1, 1, 0, 2, 4, 0, 3, 9, 0, 4, 16, 0);
        ADD("SCALAR", type ? type : UNSIGNED_BYTE, "", 4, 3, 2, 1, 0);
        kt_model *model = load_model(write_gltf(ONE_NODE "," MESH(POSITIONS ",'mode':%zu%s"), mode,
                                                type ? ",'indices':1" : ""));
        const kt_mesh_desc *mesh = kt_mesh_describe(model->parts->mesh);
        assert_int_equal(mesh->topology, modes[mode].topology);
        assert_int_equal(mesh->index_count, strlen(modes[mode].corners));
        for (uint32_t k = 0; k < mesh->index_count; k++) {
            const int place = modes[mode].corners[k] - '0';
            assert_near(placed_corner(model, 0, k).x, type ? 4 - place : place, 0);
        }
        kt_model_free(model);
    }
}

static void a_primitive_holds_only_the_vertices_that_it_uses(void **state) {
    (void)state;
    add_accessor_text("'componentType':5126,'count':1000000,'type':'VEC3'");
    ADD("SCALAR", UNSIGNED_INT, "", 999999, 7, 999999);
    kt_model *model = load_model(write_gltf(ONE_NODE "," MESH(POSITIONS ",'indices':1,'mode':0")));
    assert_int_equal(kt_mesh_describe(model->parts->mesh)->vertex_count, 2);
    kt_model_free(model);
}

static void absent_normals_are_flat(void **state) {
    (void)state;
    kt_model *model = load_model(GLTF_CASE("flat"));
    assert_int_equal(count_triangles(model), 8);
    for (uint32_t corner = 0; corner < 24; corner++) {
        const uint32_t first = corner - corner % 3;
        const kt_vec3 sum = kt_vec3_add(
            placed_corner(model, 0, first),
            kt_vec3_add(placed_corner(model, 0, first + 1), placed_corner(model, 0, first + 2)));
        assert_floats(corner_of(model->parts, corner, KT_NORMAL), (double)sum.x / sqrt(3),
                      (double)sum.y / sqrt(3), (double)sum.z / sqrt(3));
    }
    kt_model_free(model);
    ADD_TRIANGLE();
    ADD_FLOATS("VEC3", 0, 2, 0, 0, 0, 0, (double)NAN, 0, 0);
    model = load_model(write_gltf(ONE_NODE "," MESH("'attributes':{'POSITION':0,'NORMAL':1}")));
    assert_floats(corner_of(model->parts, 0, KT_NORMAL), 0, 1, 0);
    assert_floats(corner_of(model->parts, 1, KT_NORMAL), 0, 0, 1);
    assert_floats(corner_of(model->parts, 2, KT_NORMAL), 0, 0, 1);
    kt_model_free(model);
}

static void faults_are_named_by_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'nodes':[{'mesh':1}]," MESH(POSITIONS), "nodes[0].mesh: refers to meshes[1], but the"},
        {"'nodes':[{'mesh':0.5}]", "nodes[0].mesh: must be a whole number"},
        {"'nodes':[{},{'children':[0,-1]}]", "nodes[1].children: item 1 must be an index"},
        {"'nodes':[{'scale':[1,1]}]", "nodes[0].scale: must be 3 numbers"},
        {"'nodes':[{},true]", "nodes: item 1 must be an object"},
        {TRIANGLE ",'scene':0", "scene: refers to scenes[0]"},
        {ONE_NODE "," MESH(POSITIONS ",'mode':7"), "meshes[0].primitives[0].mode: cannot be 7"},
        {ONE_NODE "," MESH(POSITIONS ",'indices':1"), "indices: one refers to vertex 3, but"},
        {ONE_NODE "," MESH("'attributes':{'POSITION':1}"), "has 1 components, but needs 3"},
        {ONE_NODE "," MESH("'attributes':{'POSITION':0,'NORMAL':2}"), "has 2 items, but needs 3"},
        {ONE_NODE "," MESH("'attributes':{'POSITION':3}"), "accessors[3]: it ends at byte 40, but"},
        {ONE_NODE "," MESH("'attributes':{'POSITION':4}"), "limit of 1048576 items have no data"},
        {ONE_NODE "," MESH("'attributes':{'POSITION':5}"), "bufferViews[3]: it ends at byte"},
        {ONE_NODE "," MESH(POSITIONS ",'material':0") ",'materials':[{'alphaMode':'blend'}]",
         "materials[0].alphaMode: cannot be \"blend\""},
        {"'nodes':[{'mesh':0,'scale':[1e30,1,1],'children':[1]},{'mesh':0,'scale':[1e30,1,1]}]"
         "," MESH(POSITIONS),
         "nodes[1]: its transform is not finite"},
        {"\n", "a.gltf:2: broken JSON"}};
    ADD_TRIANGLE();
    ADD("SCALAR", UNSIGNED_SHORT, "", 0, 1, 3);
    ADD_FLOATS("VEC3", 0, 0, 1, 0, 0, 1);
    add_accessor_text("'bufferView':0,'byteOffset':4,'componentType':5126,'count':3,'type':'VEC3'");
    add_accessor_text("'componentType':5126,'count':1048577,'type':'VEC3'");
    add_view("", 0, ",'byteLength':4294967294");
    add_accessor_text("'bufferView':3,'componentType':5126,'count':3,'type':'VEC3'");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_model_refused(write_gltf("%s", cases[i][0]), cases[i][1]);
    }
}

static void a_binary_file_cut_anywhere_is_refused(void **state) {
    (void)state;
    ADD_TRIANGLE();
    write_gltf(TRIANGLE);
    kt_error error;
    kt_bytes whole;
    assert_succeeds(kt_file_read(write_as_glb().text, SIZE_MAX, &whole, &error), error);
    for (size_t size = 4; size < whole.size; size += size < 24 || size + 48 > whole.size ? 1 : 16) {
        assert_model_refused(scratch_file("cut.glb", whole.data, size), "truncated");
    }
    free(whole.data);
}

static void versions_and_extensions_are_named(void **state) {
    (void)state;
    assert_model_refused(GLTF_CASE("unknown-required-extension"), "does not know X_y");
    assert_model_refused(GLTF_CASE("min-version"), "asset.minVersion: it needs glTF 2.1");
    ADD_TRIANGLE();
    assert_model_refused(write_gltf(TRIANGLE ",'asset':{'version':'3.0'}"), "it is glTF 3.0");
    kt_model *model = load_model(write_gltf(
        TRIANGLE ",'asset':{'version':'2.1'},'extensionsRequired':['KHR_materials_sheen'],"
                 "'extensionsUsed':['KHR_materials_unlit','KHR_materials_sheen','X_y']"));
    assert_int_equal(model->ignored_count, 2);
    assert_contains(model->ignored, "without its extension KHR_materials_sheen, extension X_y");
    kt_model_free(model);
}

static void draco_gives_every_attribute(void **state) {
    (void)state;
    if (!KT_HAVE_ASSIMP) {
        assert_model_refused(GLTF_CASE("draco"), "libassimp-dev");
        return;
    }
    kt_model *model = load_model(GLTF_CASE("draco"));
    assert_corner(model, 0, 1, 3, 0, 0); // its joint moves it
    assert_corner(model, 0, 2, 0, 1, 0);
    assert_floats(corner_of(model->parts, 0, KT_UV), 0.25, 0.5);
    assert_floats(corner_of(model->parts, 0, KT_COLOR), 1, 0, 0.2, 1);
    kt_model_free(model);
}

static void version_1_goes_to_assimp(void **state) {
    (void)state;
    if (!KT_HAVE_ASSIMP) {
        skip();
    }
    char text[] =
        "{'asset':{'version':'1.0'},'scene':'s','scenes':{'s':{'nodes':['n']}},'nodes':{'n':"
        "{'meshes':['m']}},'meshes':{'m':{'primitives':[{'attributes':{'POSITION':'p'},'mode':4,"
        "'material':'a'}]}},'materials':{'a':{}},'accessors':{'p':{'bufferView':'v','byteOffset':0,"
        "'componentType':5126,'count':3,'type':'VEC3'}},'bufferViews':{'v':{'buffer':'b',"
        "'byteOffset':0,'byteLength':36}},'buffers':{'b':{'byteLength':36,'uri':'data:application/"
        "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAPwAAAEAAAAAA'}}}";
    double_the_quotes(text);
    assert_last_corner(scratch_text("old.gltf", text), KT_POSITION, (kt_vec4){0.5f, 2, 0, 0});
}

#if KT_HAVE_MESHOPT
static void add_packed(const uint8_t *bytes, size_t size, const char *how, const char *accessor) {
    static int views;
    char text[256];
    const size_t offset = add_view(bytes, size, "");
    views = offset == 0 ? 2 : views + 2;
    (void)snprintf(text, sizeof text,
                   ",'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,"
                   "'byteLength':%zu,%s}}",
                   offset, size, how);
    add_view("", 0, text);
    (void)snprintf(text, sizeof text, "'bufferView':%d,'count':3,%s", views - 1, accessor);
    add_accessor_text(text);
}

static test_path packed_triangle(const char *index_mode, size_t lost_bytes, int color) {
    // 3 * 2^-1 and -5 * 2^2; the lower half of an octahedron; the largest component is z.
    static const uint8_t positions[36] = {[12] = 1, [24] = 3, 0, 0, 0xff, 0xfb, 0xff, 0xff, 2};
    static const uint8_t vectors[12] = {0, 0, 127, 0, 0, 0, 127, 0, 127, 127, 127, 0};
    static const uint8_t turns[24] = {[16] = 0xff, 0x7f, 0, 0, 0, 0, 0xfe, 0x7f};
    static const unsigned indices[] = {0, 1, 2};
    uint8_t out[1024];
    add_packed(out, meshopt_encodeVertexBuffer(out, sizeof out, positions, 3, 12) - lost_bytes,
               "'mode':'ATTRIBUTES','count':3,'byteStride':12,'filter':'EXPONENTIAL'",
               "'componentType':5126,'type':'VEC3'");
    add_packed(out, meshopt_encodeVertexBuffer(out, sizeof out, vectors, 3, 4),
               "'mode':'ATTRIBUTES','count':3,'byteStride':4,'filter':'OCTAHEDRAL'",
               "'componentType':5120,'type':'VEC4'" NORMALIZED);
    add_packed(out, meshopt_encodeVertexBuffer(out, sizeof out, turns, 3, 8),
               "'mode':'ATTRIBUTES','count':3,'byteStride':8,'filter':'QUATERNION'",
               "'componentType':5122,'type':'VEC4'" NORMALIZED);
    meshopt_encodeIndexVersion(1);
    add_packed(out,
               (strstr(index_mode, "INDICES")
                    ? meshopt_encodeIndexSequence
                    : meshopt_encodeIndexBuffer)(out, sizeof out, indices, 3),
               index_mode, "'componentType':5123,'type':'SCALAR'");
    return write_gltf(ONE_NODE "," MESH("'indices':3,'attributes':{'POSITION':0,'COLOR_0':%d}"),
                      color);
}

static void meshopt_is_unpacked(void **state) {
    (void)state;
    const char *const modes[] = {"'mode':'TRIANGLES','count':3,'byteStride':2",
                                 "'mode':'INDICES','count':3,'byteStride':2"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        test_path path = packed_triangle(modes[i], 0, 1);
        assert_last_corner(path, KT_POSITION, (kt_vec4){1.5f, -20, 0, 0});
        assert_last_corner(path, KT_COLOR, (kt_vec4){0, 0, -1, 0});
        path = packed_triangle(modes[i], 0, 2);
        assert_last_corner(path, KT_COLOR, (kt_vec4){0, 0, 23170 / 32767.0f, 23170 / 32767.0f});
    }
    assert_model_refused(packed_triangle(modes[0], 1, 1), "compression: its data is damaged");
    assert_model_refused(packed_triangle("'mode':'TRIANGLES','count':4,'byteStride':2", 0, 1),
                         "does not suit its mode");
    assert_model_refused(packed_triangle("'mode':'INDICES','count':99999999,'byteStride':2", 0, 1),
                         "bytes can hold");
}
#else
static void meshopt_is_unpacked(void **state) {
    (void)state;
    add_view("", 0, ",'buffer':1,'extensions':{'EXT_meshopt_compression':{}}");
    add_accessor_text("'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'");
    assert_model_refused(write_gltf(TRIANGLE ",'buffers':[{},{}]"), "libmeshoptimizer-dev");
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_buffer_is_read),
        cmocka_unit_test(a_buffer_that_is_not_there_is_named),
        cmocka_unit_test(integers_are_normalized_by_their_type),
        cmocka_unit_test(interleaved_attributes_keep_apart),
        cmocka_unit_test(sparse_items_replace_others_or_zeros),
        cmocka_unit_test(every_mode_becomes_a_list),
        cmocka_unit_test(a_primitive_holds_only_the_vertices_that_it_uses),
        cmocka_unit_test(absent_normals_are_flat),
        cmocka_unit_test(faults_are_named_by_their_place),
        cmocka_unit_test(a_binary_file_cut_anywhere_is_refused),
        cmocka_unit_test(versions_and_extensions_are_named),
        cmocka_unit_test(draco_gives_every_attribute),
        cmocka_unit_test(version_1_goes_to_assimp),
        cmocka_unit_test(meshopt_is_unpacked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
