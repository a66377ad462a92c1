// glTF files that Assimp alone would misread.
#include "model_support.h"

#include <stdio.h>
#include <string.h>

// Three float positions, then three records of 12 bytes: a position in shorts, two bytes of
// padding, and four bytes that serve as a normal, a colour or a pair of UVs.
static const uint8_t BUFFER[72] = {
    [14] = 0x80, 0x3f, [30] = 0x80, 0x3f, [46] = 127, [48] = 9, [58] = 127, [60] = 0xfe, 0xff, 0,
    1,           0,    0x80,        0,    0,          0x80,     0,          0,           0xff};
#define BASE64                                                                          \
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAH8ACQAAAAAAAAAAAH8A/" \
    "v8AAQCAAACAAAD/"

#define RECORD(offset, type, shape, normalized)                                        \
    "'bufferView':1,'byteOffset':" #offset ",'componentType':" #type ",'type':'" shape \
    "','normalized':" #normalized
#define SHORTS RECORD(0, 5122, "VEC3", false)
#define FILE_URI "'uri':'data.bin',"

typedef struct sample {
    const char *attributes, *accessor; // the second accessor
    const char *uri, *rest;
    bool indexed; // by the second accessor
} sample;

static void print_json(char text[2048], sample s) {
    snprintf(text, 2048,
             "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
             "'buffers':[{%s'byteLength':72}],'bufferViews':[{'buffer':0,'byteLength':36},"
             "{'buffer':0,'byteOffset':36,'byteLength':36,'byteStride':12}],'accessors':["
             "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},{'count':3,%s}],"
             "'meshes':[{'primitives':[{'attributes':{%s}%s}]}]%s}",
             s.uri ? s.uri : FILE_URI, s.accessor ? s.accessor : SHORTS,
             s.attributes ? s.attributes : "'POSITION':0", s.indexed ? ",'indices':1" : "",
             s.rest ? s.rest : "");
    double_the_quotes(text);
}

static test_path text_file(sample s) {
    char text[2048];
    print_json(text, s);
    scratch_file("data.bin", BUFFER, sizeof BUFFER);
    return scratch_text("a.gltf", text);
}

static test_path binary_file(sample s) {
    uint8_t file[20 + 2048 + 8 + sizeof BUFFER] = "glTF\2\0\0\0\x64\x08\0\0\0\x08\0\0JSON";
    print_json((char *)file + 20, s);
    const size_t length = strlen((char *)file + 20);
    memset(file + 20 + length, ' ', 2048 - length);
    memcpy(file + 20 + 2048, (const uint8_t[]){sizeof BUFFER, 0, 0, 0, 'B', 'I', 'N', 0}, 8);
    memcpy(file + 20 + 2048 + 8, BUFFER, sizeof BUFFER);
    return scratch_file("a.glb", file, sizeof file);
}

static void assert_last_corner(test_path path, kt_attribute attribute, const float *expected,
                               int count) {
    kt_model *model = load_model(path);
    for (int i = 0; i < count; i++) {
        assert_near(corner_of(model->parts, 2, attribute)[i], expected[i], 1e-6);
    }
    kt_model_free(model);
}

static void integer_positions_are_read_from_every_kind_of_buffer(void **state) {
    (void)state;
    const float expected[] = {-2, 256, -32768};
    sample s = {.attributes = "'POSITION':1"};
    assert_last_corner(text_file(s), KT_POSITION, expected, 3);
    s.uri = "'uri':'data:application/octet-stream;base64," BASE64 "',";
    assert_last_corner(text_file(s), KT_POSITION, expected, 3);
    s.uri = "";
    assert_last_corner(binary_file(s), KT_POSITION, expected, 3);
    s.attributes = "'POSITION':0,'NORMAL':1"; // the floats stay where they were
    assert_last_corner(binary_file(s), KT_POSITION, (const float[]){0, 1, 0}, 3);
}

static void normalized_integers_reach_one(void **state) {
    (void)state;
    sample s = {"'POSITION':0,'TEXCOORD_0':1", .accessor = RECORD(8, 5123, "VEC2", true)};
    assert_last_corner(text_file(s), KT_UV, (const float[]){128 / 65535.0f, 0xff00 / 65535.0f}, 2);
    s.accessor = RECORD(8, 5121, "VEC2", true);
    assert_last_corner(text_file(s), KT_UV, (const float[]){128 / 255.0f, 0}, 2);
    s.accessor = RECORD(8, 5120, "VEC2", true);
    assert_last_corner(text_file(s), KT_UV, (const float[]){-1, 0}, 2);
}

static void colors_of_three_channels_are_opaque(void **state) {
    (void)state;
    sample s = {"'POSITION':0,'COLOR_0':0", .accessor = NULL};
    assert_last_corner(text_file(s), KT_COLOR, (const float[]){0, 1, 0, 1}, 4);
    s = (sample){"'POSITION':0,'COLOR_0':1", .accessor = RECORD(8, 5121, "VEC3", true)};
    assert_last_corner(text_file(s), KT_COLOR, (const float[]){128 / 255.0f, 0, 0, 1}, 4);
}

static void what_cannot_be_expanded_is_refused(void **state) {
    (void)state;
    sample s = {"'POSITION':1", .accessor = RECORD(8, 5122, "VEC3", false)};
    assert_model_refused(text_file(s), "accessor 1 refers to data that the file lacks");
    s.accessor = "'componentType':5122,'type':'VEC3'";
    assert_model_refused(text_file(s), "without quantization");
    s = (sample){"'POSITION':1", .uri = "'uri':'absent.bin',"};
    assert_model_refused(text_file(s), "\"absent.bin\" is missing");
    assert_model_refused(text_file((sample){.rest = ",\n"}), "a.gltf:2: broken JSON");
}

#define INDICES(offset, type) \
    "'bufferView':0,'byteOffset':" #offset ",'componentType':" #type ",'type':'SCALAR'"

static void an_index_past_the_vertices_is_refused(void **state) {
    (void)state;
    scratch_file("T\xc3\xbcr.bin", BUFFER, sizeof BUFFER);
    const char *const uris[] = {FILE_URI, "'uri':'T\xc3\xbcr.bin',", "",
                                "'uri':'data:application/octet-stream;base64," BASE64 "',"};
    const char *const cases[][2] = {
        {INDICES(12, 5121), "mesh 0 refers to vertex 128, but has only 3"},
        {INDICES(10, 5123), "vertex 16256"},
        {INDICES(4, 5125), "vertex 1065353216"}};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        test_path (*save)(sample) = uris[i][0] ? text_file : binary_file;
        sample s = {.accessor = INDICES(0, 5125), .uri = uris[i], .indexed = true};
        assert_last_corner(save(s), KT_POSITION, (const float[]){0, 0, 0}, 3);
        for (size_t k = 0; k < COUNT_OF(cases); k++) {
            s.accessor = cases[k][0];
            assert_model_refused(save(s), cases[k][1]);
        }
    }
}

static void odd_names_are_no_fault(void **state) {
    (void)state;
    const sample s = {
        .rest = ",'extras':{'a':'T\xfcr','b':'\\'data:;base64,AA\\'','c':99999999999999999999}"};
    assert_last_corner(text_file(s), KT_POSITION, (const float[]){0, 1, 0}, 3);
}

#define REQUIRES(name) ",'extensionsUsed':['" name "'],'extensionsRequired':['" name "']"

static void no_extension_is_passed_over_in_silence(void **state) {
    (void)state;
    assert_model_refused(text_file((sample){.rest = REQUIRES("EXT_meshopt_compression")}),
                         "need EXT_meshopt_compression");
    kt_model *model = load_model(text_file((sample){.rest = REQUIRES("KHR_texture_basisu")}));
    assert_int_equal(model->missing_count, 1);
    assert_contains(model->missing[0], "textures need KHR_texture_basisu");
    kt_model_free(model);
    model = load_model(text_file(
        (sample){.rest = ",'extensionsUsed':['KHR_materials_unlit','EXT_mesh_gpu_instancing']"}));
    assert_contains(model->ignored, "without its extension EXT_mesh_gpu_instancing");
    assert_null(strstr(model->ignored, "unlit"));
    kt_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integer_positions_are_read_from_every_kind_of_buffer),
        cmocka_unit_test(normalized_integers_reach_one),
        cmocka_unit_test(colors_of_three_channels_are_opaque),
        cmocka_unit_test(what_cannot_be_expanded_is_refused),
        cmocka_unit_test(an_index_past_the_vertices_is_refused),
        cmocka_unit_test(odd_names_are_no_fault),
        cmocka_unit_test(no_extension_is_passed_over_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
