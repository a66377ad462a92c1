// docs/limits.md states the code's limits, and a file that passes one is refused unread.
#include "model_support.h"
#include "scenes.h"

#include <sys/resource.h>
#include <unistd.h>

#define GIGABYTE ((off_t)1 << 30)

static void the_page_states_the_limits(void **state) {
    (void)state;
    const struct {
        const char *name;
        uint64_t value;
    } limits[] = {
#define LIMIT(name) {#name, name}
        LIMIT(KT_MAX_SIZE),        LIMIT(KT_MAX_PRIMITIVES),  LIMIT(KT_MAX_VERTICES),
        LIMIT(KT_MAX_SAMPLERS),    LIMIT(KT_MAX_POINT_SIZE),  LIMIT(KT_MAX_THREADS),
        LIMIT(KT_MAX_ENTITIES),    LIMIT(KT_MAX_SCENE_DRAWS), LIMIT(KT_MAX_TEXT_BYTES),
        LIMIT(KT_MAX_MODEL_PARTS), LIMIT(KT_MAX_MODEL_DEPTH), LIMIT(KT_MAX_SCENE_BYTES),
        LIMIT(KT_MAX_MODEL_BYTES), LIMIT(KT_MAX_IMAGE_BYTES)};
    kt_bytes page;
    kt_error error;
    assert_succeeds(kt_file_read("docs/limits.md", 1 << 20, &page, &error), error);
    size_t rows = 0;
    for (const char *at = (char *)page.data; (at = strstr(at, "| `KT_")); at++) {
        rows++;
    }
    assert_int_equal(rows, COUNT_OF(limits));
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        char digits[32], cells[128] = "| ", *end = cells + 2;
        const int count =
            snprintf(digits, sizeof digits, "%llu", (unsigned long long)limits[i].value);
        for (int k = 0; k < count; k++) {
            end += sprintf(end, "%s%c", k > 0 && (count - k) % 3 == 0 ? "," : "", digits[k]);
        }
        sprintf(end, " | `%s` |", limits[i].name);
        assert_contains((char *)page.data, cells);
    }
    free(page.data);
}

typedef struct oversized {
    const char *name, *head;
    size_t head_size;
    off_t length; // the rest is a hole; 0: none
    const char *reason;
} oversized;

#define HEAD(text) text, sizeof(text) - 1

static test_path write_oversized(const oversized *file) {
    const test_path path = scratch_file(file->name, file->head, file->head_size);
    assert_true(!file->length || truncate(path.text, file->length) == 0);
    return path;
}

static long peak_megabytes(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss / 1024;
}

// In each header, 0x4e20 is 20000.
#define PNG "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x4e\x20\0\0\x4e\x20\x08\x06\0\0\0\xe3\x70\x46\x39"
#define JPEG(side) "\xff\xd8\xff\xc0\0\x0b\x08" side side "\1\1\x11\0"
#define TGA(side) "\0\0\2\0\0\0\0\0\0\0\0\0" side side "\x18\0"
#define BMP(side) "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0" side "\0\0" side "\0\0\1\0\x18\0"

static void images_are_refused_by_their_headers(void **state) {
    (void)state;
    const char *const too_wide = "20000x20000, and the limit is 1 to 16384";
    const oversized files[] = {
        {"a.png", HEAD(PNG), GIGABYTE, too_wide},
        {"a.jpg", HEAD(JPEG("\x4e\x20")), GIGABYTE, too_wide},
        {"a.tga", HEAD(TGA("\x20\x4e")), GIGABYTE, too_wide},
        {"a.bmp", HEAD(BMP("\x20\x4e")), GIGABYTE, too_wide},
        {"b.png", HEAD(PNG), 2 * GIGABYTE, "larger than the limit"},
        {"b.jpg", HEAD(JPEG("\x40\0")), 1000, "truncated"},
        {"b.tga", HEAD(TGA("\0\x40")), 1000, "truncated"},
        {"b.bmp", HEAD(BMP("\0\x40")), 1000, "truncated"},
    };
    const long before = peak_megabytes();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        kt_error error;
        assert_null(kt_texture_load(write_oversized(&files[i]).text, false, &error));
        assert_contains(error.message, files[i].name);
        assert_contains(error.message, files[i].reason);
    }
    assert_in_range(peak_megabytes() - before, 0, 100);
}

#define PLY(vertices, faces)                                          \
    "ply\nformat binary_little_endian 1.0\nelement vertex " #vertices \
    "\nproperty float x\nelement face " #faces                        \
    "\nproperty list uchar int vertex_indices\nend_header\n"
#define GLTF \
    "{\"accessors\":[{\"count\":402653187}],\"meshes\":[{\"primitives\":[{\"indices\":0}]}]}"
#define TEN "0123456789"
#define STL(count) TEN TEN TEN TEN TEN TEN TEN TEN count
#define X_MESH "xof 0303txt 0032\nMesh {3;0;0;0;,1;0;0;,0;1;0;;"

static void models_are_refused_by_their_headers(void **state) {
    (void)state;
    const char *const too_many = "134217729 triangles, and the limit is 134217728";
    const oversized files[] = {
        {"a.ply", HEAD(PLY(3, 134217729)), 2 * GIGABYTE, too_many},
        {"b.ply", HEAD(PLY(402653185, 1)), 2 * GIGABYTE, "402653185 vertices"},
        {"a.gltf", HEAD(GLTF), 0, too_many},
        {"a.glb", HEAD("glTF\2\0\0\0\0\0\0\x40\x50\0\0\0JSON" GLTF "    "), GIGABYTE, too_many},
        {"a.stl", HEAD(STL("\1\0\0\x08")), GIGABYTE, too_many},
        {"b.stl", HEAD(STL("\0\0\0\x04")), GIGABYTE, "truncated"},
        {"a.off", HEAD("OFF\n# 1 1\n3 134217729 0\n"), GIGABYTE, too_many},
        {"b.off", HEAD("OFF\n100000000 100000000 0\n"), 0, "truncated"},
        {"a.x", HEAD("xof 0303bzip0032\xff\xff\xff\xff"), GIGABYTE, "unpacks to more"},
        {"b.x", HEAD(X_MESH "200000000;3;0,1,2;;}"), 0, "too short"},
        {"c.x", HEAD(X_MESH "1;3;0,1,2;;MeshNormals{200000000;}}"), 0, "too short"},
        {"a.obj", HEAD("v"), 4 * GIGABYTE, "larger than the limit"},
    };
    const long before = peak_megabytes();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_model_refused(write_oversized(&files[i]), files[i].reason);
    }
    assert_in_range(peak_megabytes() - before, 0, 100);
}

static void scenes_are_refused_by_their_length_or_size(void **state) {
    const oversized files[] = {
        {"a.xml", HEAD("<scene/>"), KT_MAX_SCENE_BYTES + 1, "larger than the limit"},
        {"b.xml", HEAD("<scene width='16385'/>"), 0, "maximum of 16384"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        kt_error error;
        assert_null(kt_scene_open(*state, write_oversized(&files[i]).text, &error));
        assert_contains(error.message, files[i].reason);
    }
}

// In `piece`, "@" stands for the number of the next one.
static test_path repeat(const char *name, const char *start, const char *piece, int count,
                        const char *end) {
    const test_path path = scratch_text(name, start);
    FILE *file = fopen(path.text, "a");
    assert_non_null(file);
    for (int i = 1; i <= count; i++) {
        for (const char *c = piece; *c; c++) {
            (void)(*c == '@' ? fprintf(file, "%d", i) : fputc(*c, file));
        }
    }
    assert_true(fputs(end, file) >= 0 && fclose(file) == 0);
    return path;
}

#define NODES "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":["

static void nesting_is_bounded(void **state) {
    (void)state;
    const char *const link = "{\"children\":[@]},", *const deep = "deeper than the limit of 1024";
    assert_model_refused(repeat("a.gltf", NODES, link, KT_MAX_MODEL_DEPTH, "{}]}"),
                         "holds no triangles");
    assert_model_refused(repeat("a.gltf", NODES, link, KT_MAX_MODEL_DEPTH + 1, "{}]}"), deep);
    assert_model_refused(repeat("a.gltf", NODES, link, 1, "{\"children\":[0]}]}"), "inside itself");
    assert_model_refused(repeat("a.gltf", NODES, "{\"children\":[@,@]},", 40, "{}]}"),
                         "1048576 parts");
    assert_model_refused(repeat("a.gltf", NODES, "[", 100000, ""), "depth");
    assert_model_refused(repeat("a.dae", "<COLLADA>", "<node a='/>'>", 100000, ""), deep);
    assert_model_refused(repeat("a.x", "xof 0303txt 0032\n", "Frame {", 100000, ""), deep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_states_the_limits),
        cmocka_unit_test(images_are_refused_by_their_headers),
        cmocka_unit_test(models_are_refused_by_their_headers),
        cmocka_unit_test(scenes_are_refused_by_their_length_or_size),
        cmocka_unit_test(nesting_is_bounded),
    };
    return RUN_WITH_CONTEXT(tests);
}
