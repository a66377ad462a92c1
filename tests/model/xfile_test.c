#include "model_support.h"

#include <stdio.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

// The bits of 0.25, 0.75, 1 and -0.06.
#define QUARTER 1048576000u
#define THREE_QUARTERS 1061158912u
#define ONE 1065353216u
#define NEGATIVE 3178611343u

#define FIRST_SET "MeshTextureCoords { 3; 0;0.125;, 1;0;, 0;1;; }"
#define RECORDS(before, after)                                                               \
    before "1048576000,1061158912" after "," before "1065353216,3178611343" after "," before \
           "0,1065353216" after "; }"

static const float SECOND_SET[3][2] = {{0.25f, 0.75f}, {1, -0.06f}, {0, 1}};

static test_path text_file(const char *children) {
    char text[1024];
    snprintf(text, sizeof text,
             "xof 0303txt 0032\ntemplate Mesh { <3D82AB44-62DA-11cf-AB39-0020AF71E433> [...] }\n"
             "// Mesh {\nFrame f { Mesh wall { 3; 1;2;3;, 2;2;3;, 1;3;3;; 1; 3;0,1,2;;\n%s\n} }\n",
             children);
    return scratch_text("text.x", text);
}

// Corners come in reverse, because the file is left-handed.
static void assert_has_second_set(test_path path, float first_v) {
    kt_model *model = load_model(path);
    for (uint32_t i = 0; i < 3; i++) {
        assert_memory_equal(corner_of(model->parts, 2 - i, KT_UV2), SECOND_SET[i], 8);
    }
    assert_memory_equal(corner_of(model->parts, 2, KT_POSITION), ((float[]){1, 2, -3}), 12);
    assert_near(corner_of(model->parts, 2, KT_UV)[1], first_v, 0);
    kt_model_free(model);
}

static void every_layout_gives_the_same_set(void **state) {
    (void)state;
    const char *layouts[] = {
        FIRST_SET "DeclData { 1; 1;0;5;1;; 6; " RECORDS("", ""),
        "DeclData named { 3; 2;0;6;0;, 1;0;5;1;, 4;0;10;0;; 18; " RECORDS("7,7,7,", ",7") FIRST_SET,
        FIRST_SET "FVFData { 258; 6; " RECORDS("", ""),
        FIRST_SET "FVFData { 338; 18; " RECORDS("7,7,7,7,", ""),  // 0x152
        FIRST_SET "FVFData { 262658; 15; " RECORDS("", ",7,7,7"), // 0x40202
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        assert_has_second_set(text_file(layouts[i]), 0.125f);
    }
    assert_has_second_set(text_file("DeclData { 1; 1;0;5;1;; 6; " RECORDS("", "")), 0);
    assert_has_second_set(
        text_file("DeclData { 2; 1;0;5;0;, 1;0;5;1;; 12; " RECORDS("0,1065353216,", "")), 1);
}

static void bad_counts_are_refused(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"FVFData { 258; 4; 0,0,0,0; }",
         "\"wall\": FVFData has 4 DWORDs, but there are 3 vertices"},
        {"FVFData { 258; 6; 0,0,0,0; }", "FVFData ends early"},
        {"FVFData { 258; 6; 0,0,0,0,0,0,0; }", "more than the 6 DWORDs"},
        {"FVFData { 258; 6; 0,0,0,0,0,0.5; }", "not a DWORD"},
        {"FVFData { 258; 6; 0,0,0,0,0,4294967296; }", "not a DWORD"},
        {"FVFData { 260; 6; 0,0,0,0,0,0; }", "unsupported format 0x104"},
        {"FVFData { 2306; 0; }", "unsupported format 0x902"},
        {"DeclData { 1; 18;0;5;1;; 0; }", "unknown type 18"},
        {"DeclData { 4000000000; 1;0;5;1;; }", "DeclData ends early"},
        {"MeshNormals { 1; 0;0;1;; 1; 3; 0,0,900000000;; }", "normal that the mesh lacks"},
        {"MeshNormals { 1; 0;0;1;; 1; 2; 0,0;; }", "normal that the mesh lacks"},
        {"Open {", "truncated"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_model_refused(text_file(cases[i][0]), cases[i][1]);
    }
}

static void a_word_before_another_brace_opens_no_mesh(void **state) {
    (void)state;
    const char *stray =
        "xof 0303txt 0032\nMesh a { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; Mesh } {";
    assert_model_refused(scratch_text("stray.x", stray), "truncated");
}

typedef struct binary_file {
    uint8_t bytes[1024];
    size_t size;
} binary_file;

static void add(binary_file *file, uint64_t value, size_t count) {
    for (size_t i = 0; i < count; i++) {
        file->bytes[file->size++] = (uint8_t)(value >> 8 * i);
    }
}

static void add_object(binary_file *file, const char *type, const uint32_t *dwords, size_t count) {
    add(file, 1 | strlen(type) << 16, 6);
    for (; *type; type++) {
        add(file, (uint8_t)*type, 1);
    }
    add(file, 10, 2);
    add(file, 6 | count << 16, 6);
    for (size_t i = 0; i < count; i++) {
        add(file, dwords[i], 4);
    }
}

static binary_file binary_mesh(void) {
    binary_file file = {"xof 0303bin 0032", 16};
    const float positions[] = {1, 2, 3, 2, 2, 3, 1, 3, 3};
    add_object(&file, "Mesh", (uint32_t[]){3}, 1);
    add(&file, 7 | COUNT_OF(positions) << 16, 6);
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        uint32_t bits;
        memcpy(&bits, &positions[i], sizeof bits);
        add(&file, bits, 4);
    }
    const uint32_t faces[] = {1, 3, 0, 1, 2};
    add(&file, 6 | COUNT_OF(faces) << 16, 6);
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        add(&file, faces[i], 4);
    }
    const uint32_t data[] = {258, 6, QUARTER, THREE_QUARTERS, ONE, NEGATIVE, 0, ONE};
    add_object(&file, "FVFData", data, COUNT_OF(data));
    add(&file, 11 | 11 << 16, 4);
    return file;
}

// Small blocks, each of which may refer to those before it.
static binary_file compress_file(const binary_file *plain) {
    binary_file file = {"xof 0303bzip0032", 16};
    add(&file, plain->size, 4);
    for (size_t start = 16; start < plain->size; start += 64) {
        z_stream stream = {0};
        assert_int_equal(deflateInit2(&stream, 9, Z_DEFLATED, -15, 8, Z_DEFAULT_STRATEGY), Z_OK);
        deflateSetDictionary(&stream, plain->bytes + 16, (uInt)start - 16);
        stream.next_in = plain->bytes + start;
        stream.avail_in = plain->size - start < 64 ? (uInt)(plain->size - start) : 64;
        stream.next_out = file.bytes + file.size + 6;
        stream.avail_out = 128;
        add(&file, stream.avail_in, 2);
        assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
        add(&file, stream.total_out + 2, 2);
        add(&file, 'C' | 'K' << 8, 2);
        file.size += stream.total_out;
        deflateEnd(&stream);
    }
    return file;
}

static void binary_and_compressed_files_load_only_when_whole(void **state) {
    (void)state;
    binary_file numbered = {"xof 0303bin 0032\1\0\4\0\0\0Mesh\3\0\7\0\0\0\12", 34};
    assert_model_refused(scratch_file("numbered.x", numbered.bytes, numbered.size), "mesh \"\"");
    binary_file files[2] = {binary_mesh()};
    files[1] = compress_file(&files[0]);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_has_second_set(scratch_file("whole.x", files[i].bytes, files[i].size), 0);
        for (size_t size = 0; size < files[i].size; size++) {
            assert_model_refused(scratch_file("cut.x", files[i].bytes, size), "");
        }
    }
}

static void converted_files_match_their_gltf_original(void **state) {
    (void)state;
    const char *names[] = {"formats/x/multiuv_fvfdata.x", "formats/x/multiuv_decldata.x"};
    kt_model *original = load_model(asset_path("models/khronos/MultiUVTest/MultiUVTest.gltf"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        kt_model *model = load_model(asset_path(names[i]));
        for (uint32_t corner = 0; corner < 36; corner++) {
            uint32_t same = corner / 3 * 3 + (corner + 1) % 3; // faces start one corner later
            const kt_attribute attributes[] = {KT_POSITION, KT_UV, KT_UV2};
            for (size_t k = 0; k < 2 * COUNT_OF(attributes); k++) {
                assert_near(corner_of(model->parts, corner, attributes[k / 2])[k % 2],
                            corner_of(original->parts, same, attributes[k / 2])[k % 2], 1e-6);
            }
        }
        kt_model_free(model);
    }
    kt_model_free(original);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_set),
        cmocka_unit_test(bad_counts_are_refused),
        cmocka_unit_test(a_word_before_another_brace_opens_no_mesh),
        cmocka_unit_test(binary_and_compressed_files_load_only_when_whole),
        cmocka_unit_test(converted_files_match_their_gltf_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
