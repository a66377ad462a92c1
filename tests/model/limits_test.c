// A model that passes a limit is refused unread.
#include "model_support.h"
#include "support/oversized.h"

#include <stdio.h>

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
        cmocka_unit_test(models_are_refused_by_their_headers),
        cmocka_unit_test(nesting_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
