// PLY and OFF files.
#include "model_support.h"

#include <stdio.h>
#include <string.h>

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define CORNERS "property list uchar int vertex_indices\n"
#define SQUARE "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
#define TEXT_PLY(comment, faces) \
    "ply\nformat ascii 1.0\n" comment "element vertex 4\n" XYZ faces "end_header\n" SQUARE
#define TEXTURED_FACES "element face 2\n" CORNERS "property list uchar float texcoord\n"

static void assert_triangles(test_path path, uint32_t count) {
    kt_model *model = load_model(path);
    assert_int_equal(count_triangles(model), count);
    kt_model_free(model);
}

static void assert_ignores(test_path path, const char *name) {
    kt_model *model = load_model(path);
    assert_contains(model->ignored, name);
    kt_model_free(model);
}

static void a_ply_header_may_hold_zeros_and_its_last_word(void **state) {
    (void)state;
    static const char text[] =
        TEXT_PLY("comment a\0\0 end_header\n", "element face 1\n" CORNERS) "4 0 1 2 3\n";
    assert_triangles(scratch_file("a.ply", text, sizeof text - 1), 2);
}

typedef struct binary_file {
    uint8_t bytes[512];
    size_t size;
    bool big_endian;
} binary_file;

static void put_word(binary_file *file, const void *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    for (int i = 0; i < 4; i++) {
        file->bytes[file->size++] = (uint8_t)(bits >> 8 * (file->big_endian ? 3 - i : i));
    }
}

// Two triangles that share two vertices, and no UV.
static const float POSITIONS[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3};
static const float UVS[] = {0, 0, 1, 0, 1, 1, 2, 2, 3, 3, 2, 3};

static test_path binary_seam(const char *format, const char *line_end) {
    binary_file file = {.big_endian = strstr(format, "big") != NULL};
    char header[256];
    snprintf(header, sizeof header,
             "ply\nformat %s 1.0\nelement vertex 4\n" XYZ TEXTURED_FACES "end_header\n", format);
    for (const char *letter = header; *letter; letter++) {
        const size_t length = *letter == '\n' ? strlen(line_end) : 1;
        memcpy(file.bytes + file.size, *letter == '\n' ? line_end : letter, length);
        file.size += length;
    }
    for (size_t i = 0; i < COUNT_OF(POSITIONS); i++) {
        put_word(&file, &POSITIONS[i]);
    }
    for (size_t face = 0; face < 2; face++) {
        file.bytes[file.size++] = 3;
        for (size_t i = 0; i < 3; i++) {
            put_word(&file, &INDICES[3 * face + i]);
        }
        file.bytes[file.size++] = 6;
        for (size_t i = 0; i < 6; i++) {
            put_word(&file, &UVS[6 * face + i]);
        }
    }
    return scratch_file("b.ply", file.bytes, file.size);
}

static void assert_has_the_seam(test_path path) {
    kt_model *model = load_model(path);
    for (size_t corner = 0; corner < COUNT_OF(INDICES); corner++) {
        const float *at = corner_of(model->parts, (uint32_t)corner, KT_POSITION);
        const float *uv = corner_of(model->parts, (uint32_t)corner, KT_UV);
        assert_memory_equal(at, &POSITIONS[3 * (size_t)INDICES[corner]], 3 * sizeof(float));
        assert_near(uv[0], UVS[2 * corner], 0);
        assert_near(uv[1], 1 - UVS[2 * corner + 1], 0);
    }
    kt_model_free(model);
}

static void ply_faces_keep_their_own_uvs(void **state) {
    (void)state;
    assert_has_the_seam(scratch_text(
        "a.ply", TEXT_PLY("", TEXTURED_FACES) "3 0 1 2 6 0 0 1 0 1 1\n3 0 2 3 6 2 2 3 3 2 3"));
    assert_has_the_seam(binary_seam("binary_little_endian", "\n"));
    assert_has_the_seam(binary_seam("binary_little_endian", "\r\n"));
    assert_has_the_seam(binary_seam("binary_big_endian", "\r"));

    scratch_png("t.png", (const uint8_t[]){1, 2, 3, 255}, 1);
    kt_model *model = load_model(
        scratch_text("a.ply", TEXT_PLY("comment TextureFile t.png\n",
                                       TEXTURED_FACES) "4 0 1 2 3 8 0 0 1 0 1 1 0 1\n3 0 2 3 0\n"));
    assert_int_equal(count_triangles(model), 3);
    assert_non_null(material_of(model, 0)->sampler.texture);
    kt_model_free(model);
    assert_model_refused(
        scratch_text("a.ply", TEXT_PLY("", TEXTURED_FACES) "3 0 1 2 0\n3 0 2 4 0\n"),
        "data that the file lacks");
}

static void what_is_not_drawn_is_named(void **state) {
    (void)state;
    assert_ignores(scratch_text("a.off", "OFF\n4 1 0\n" SQUARE "3 0 1 2 7\n"), "colours of faces");
}

static void off_loses_no_face(void **state) {
    (void)state;
    const char *const heads[] = {"OFF\n4 2 0\n", "OFF 4 2\n", "OFF4 2 0\n", "4 2 0\n"};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        char text[256];
        snprintf(text, sizeof text, "%s# vertices\n" SQUARE "# faces\n3 0 1 2#a\n3 0 2 3",
                 heads[i]);
        assert_triangles(scratch_text("a.off", text), 2);
    }
    assert_triangles(scratch_text("a.off",
                                  "OFF\n10 1 0\n0 0 0\n1 1 0\n2 4 0\n3 9 0\n4 16 0\n5 25 0\n"
                                  "6 36 0\n7 49 0\n8 64 0\n9 81 0\n10 0 1 2 3 4 5 6 7 8 9\n"),
                     8);
}

static void off_colors_may_be_bytes(void **state) {
    (void)state;
    const char *const vertices[][2] = {
        {"COFF", "51 0 255"}, {"COFF", "51 0 255 255"}, {"CNOFF", "0 0 1 .2 0 1 1"}};
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        char text[256];
        const char *rest = vertices[i][1];
        snprintf(text, sizeof text, "%s\n3 1 0\n0 0 0 %s\n1 0 0 %s\n0 1 0 %s\n3 0 1 2\n",
                 vertices[i][0], rest, rest, rest);
        kt_model *model = load_model(scratch_text("a.off", text));
        const float expected[] = {0.2f, 0, 1, 1};
        for (size_t k = 0; k < COUNT_OF(expected); k++) {
            assert_near(corner_of(model->parts, 2, KT_COLOR)[k], expected[k], 1e-6);
        }
        assert_true(material_of(model, 0)->two_sided);
        kt_model_free(model);
    }
}

static void off_faults_name_their_line(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"OFF\n4 1 0\n" SQUARE "3 0 1 4\n", "a.off:7: there is no vertex 4"},
        {"OFF\n4 1 0\n" SQUARE "3 0 1\n", "a.off:7: the face has fewer"},
        {"OFF\n4 1 0\n" SQUARE "0.5 1 1\n", "a.off:7: \"0.5\" is not a count"},
        {"OFF\n4 1 0\n0 0\n" SQUARE, "a.off:3: a vertex needs 3 numbers"},
        {"OFF BINARY\n", "a.off:1: \"BINARY\" is not a count"},
        {"OFF\n4 2 0\n" SQUARE "3 0 1 2\n", "truncated"},
        {"OFF\n0 0 0\n", "no triangles"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_model_refused(scratch_text("a.off", cases[i][0]), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ply_header_may_hold_zeros_and_its_last_word),
        cmocka_unit_test(ply_faces_keep_their_own_uvs),
        cmocka_unit_test(what_is_not_drawn_is_named),
        cmocka_unit_test(off_loses_no_face),
        cmocka_unit_test(off_colors_may_be_bytes),
        cmocka_unit_test(off_faults_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
