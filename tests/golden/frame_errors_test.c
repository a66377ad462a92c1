// Frames that were edited or damaged, and exports that cannot finish.
#include "gl_support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char plain[] =
    "{\"format\": \"karat-frame\", \"version\": 1, \"width\": 4, \"height\": 4,\r\n"
    "\"passes\": [{\"draws\": [{\"mesh\": 0, \"shader\": \"surface\", \"cull\": \"back\",\r\n"
    "  \"uniforms\": {\"color\": [1, 1, 1, 1], \"filter.pivots\": [0.5]},\r\n"
    "  \"samplers\": [{\"texture\": 0}], \"records\": 0}]}],\r\n"
    "\"meshes\": [{\"vertex_count\": 3, \"stride\": 8, \"vertices\": \"v\", \"index_count\": 3,\r\n"
    "  \"indices\": \"i\", \"attributes\": {\"position\": {\"components\": 2}}}],\r\n"
    "\"textures\": [{\"levels\": [{\"width\": 2, \"height\": 1, \"texels\": \"t0\"},\r\n"
    "  {\"width\": 1, \"height\": 1, \"texels\": \"t1\"}]}],\r\n"
    "\"record_sets\": [{\"values\": [{\"radius\": 2}], \"shader\":\"surface\"}]}";

static test_path write_edited(const char *from, const char *to) {
    (void)scratch_file("f/v", (const float[6]){0}, 24);
    (void)scratch_file("f/i", (const uint32_t[]){0, 1, 2}, 12);
    (void)scratch_text("f/t0", "aaaaaaaa");
    (void)scratch_text("f/t1", "aaaa");
    const char *at = strstr(plain, from);
    assert_non_null(at);
    char text[8192];
    (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(at - plain), plain, to, at + strlen(from));
    return scratch_text("f/frame.json", text);
}

static void assert_refused(test_path path, const char *message) {
    kt_error error;
    assert_null(kt_frame_file_open(path.text, NULL, &error));
    assert_contains(error.message, path.text);
    assert_contains(error.message, message);
}

static void what_a_file_leaves_out_is_zero(void **state) {
    (void)state;
    kt_error error;
    kt_frame_file *file = kt_frame_file_open(write_edited("", "\xEF\xBB\xBF").text, NULL, &error);
    assert_succeeds(file, error);
    const kt_draw *draw = kt_frame_file_frame(file)->passes->draws;
    const kt_surface_uniforms uniforms = {.color = {1, 1, 1, 1}, .filter.pivots = {0.5f}};
    assert_memory_equal(draw->uniforms, &uniforms, sizeof uniforms);
    assert_memory_equal(draw->records, &(kt_light){.radius = 2}, sizeof(kt_light));
    assert_contains(kt_frame_file_paths(file)[4], "f/t1");
    assert_null(kt_frame_file_paths(file)[5]);
    kt_frame_file_close(file);
}

static bool hash_equals(test_path path, const char *expected, char hex[33]) {
    kt_error error;
    kt_frame_file *file = kt_frame_file_open(path.text, NULL, &error);
    assert_succeeds(file, error);
    kt_frame_file_hash(file, hex);
    kt_frame_file_close(file);
    return strcmp(hex, expected) == 0;
}

static void the_hash_follows_values_and_buffers_only(void **state) {
    (void)state;
    char first[33], other[33];
    assert_false(hash_equals(write_edited("", ""), "", first));
    assert_true(hash_equals(
        write_edited("\"width\": 4, \"height\": 4", "\"height\":4.0,\"width\":4"), first, other));
    assert_false(hash_equals(write_edited("back", "front"), first, other));
    const test_path path = write_edited("", "");
    (void)scratch_file("f/v", (const float[6]){1}, 24);
    assert_false(hash_equals(path, first, other));
}

static void a_wrong_value_is_named_with_its_key(void **state) {
    (void)state;
    static const char *const edits[][3] = {
        {"karat-frame", "gltf", "not an exported frame"},
        {"\"version\": 1", "\"version\": 3", "version: 3 needs a later Karat"},
        {"\"version\": 1", "\"version\": \"1\"", "version: must be"},
        {"\"width\": 4", "\"width\": -4", "width: must be a whole number"},
        {"\"width\": 4", "\"width\": 4.5", "width: must be a whole number"},
        {"\"width\": 4", "\"width\": 4000000000", "the output's size"},
        {"\"width\": 4", "\"height\": 4", "duplicate object key"},
        {"\"cull\"", "\"kull\"", "passes[0].draws[0].kull: there is no such key"},
        {"\"back\"", "\"rear\"", "draws[0].cull: must be one of \"none\", \"back\", \"front\""},
        {"\"mesh\": 0", "\"mesh\": 1", "mesh: must be an index into \"meshes\", which has 1"},
        {"\"mesh\": 0", "\"mesh\": null", "it has no mesh"},
        {"\"surface\"", "\"velvet\"", "shader: there is no shader named \"velvet\""},
        {"\"surface\"", "\"cutout\"", "records: that set of records is for another shader"},
        {"\"color\"", "\"colour\"", "uniforms.colour: the shader has no such field"},
        {"[1, 1, 1, 1]", "[1, 1, 1]", "uniforms.color: must be an array of 4 numbers"},
        {"[1, 1, 1, 1]", "[1, 1e39, 1, 1]", "uniforms.color[1]: must be a 32-bit float"},
        {"[0.5]", "[1, 2, 3, 4, 5, 6, 7, 8, 9]", "pivots: must be an array of at most 8"},
        {"[{\"texture\": 0}]", "[0]", "samplers[0]: must be an object"},
        {"\"radius\": 2", "\"radius\": true", "record_sets[0].values[0].radius: must be"},
        {"\"position\"", "\"place\"", "meshes[0].attributes.place: must be one of"},
        {"\"components\": 2", "\"components\": 2, \"offset\": 4", "attributes: must fit"},
        {"\"vertex_count\": 3", "\"vertex_count\": 4000000000", "should have 32000000000"},
        {"\"v\"", "\"i\"", "has 12 bytes, but should have 24"},
        {"\"v\"", "\"absent\"", "meshes[0].vertices: "},
        {"\"v\"", "\"../f/v\"", "vertices: must name a file in the frame's own folder"},
        {"\"v\"", "\"..\"", "is not a file"},
        {"\"width\": 2", "\"width\": 99999", "textures[0].levels: texture: the size is 99999x1"},
        {"\"width\": 2", "\"width\": 4", "levels: must hold 1 level, or all 3"},
        {"\"width\": 1", "\"width\": 2", "levels[1]: must be 1x1"},
    };
    for (size_t index = 0; index < COUNT_OF(edits); index++) {
        assert_refused(write_edited(edits[index][0], edits[index][1]), edits[index][2]);
    }
}

static void a_damaged_buffer_is_named(void **state) {
    (void)state;
    const test_path path = write_edited("", "");
    (void)scratch_text("f/t1", "bbbb");
    assert_refused(path, "t1 is not the mip that Karat makes");
    (void)scratch_file("f/i", (const uint32_t[]){0, 1, 3}, 12);
    assert_refused(path, "meshes[0]: mesh: index 2 is 3");
    (void)scratch_text("f/v", "version https://git-lfs.github.com/spec/v1\n");
    assert_refused(path, "Git LFS pointer");

    const test_path outside = scratch_file("outside", (const float[6]){0}, 24);
    assert_int_equal(symlink(outside.text, scratch_path("f/link").text), 0);
    assert_refused(write_edited("\"v\"", "\"link\""), "a link to no file in the frame's folder");
    assert_int_equal(mkfifo(scratch_path("f/pipe").text, 0600), 0);
    assert_refused(write_edited("\"v\"", "\"pipe\""), "is not a file");
}

static void text_that_is_cut_nested_or_wide_is_refused(void **state) {
    (void)state;
    for (size_t size = 0; size < strlen(plain); size++) {
        assert_refused(scratch_file("f/frame.json", plain, size), "");
    }
    static char deep[100000];
    assert_refused(scratch_file("f/frame.json", memset(deep, '[', sizeof deep), sizeof deep),
                   "depth");
    assert_refused(scratch_file("f/frame.json", "{\0}\0", 4), "UTF-16");
    const test_path path = write_edited("", "");
    assert_int_equal(truncate(path.text, 300 << 20), 0);
    assert_refused(path, "larger than the limit");
}

static size_t count_files(const char *pattern) {
    glob_t found = {0};
    const size_t count = glob(scratch_path(pattern).text, 0, NULL, &found) ? 0 : found.gl_pathc;
    globfree(&found);
    return count;
}

// The second draw has the shader, so that a failure comes after buffers have been written.
static bool export_with(const char *folder, uint64_t seed, const kt_shader *shader,
                        kt_error *error) {
    kt_mesh *mesh = random_mesh(KT_TRIANGLES, 2, seed);
    const kt_surface_uniforms uniforms = kt_surface_uniforms_default();
    const kt_draw draws[] = {{.mesh = mesh, .shader = &kt_shader_surface, .uniforms = &uniforms},
                             {.mesh = mesh, .shader = shader, .uniforms = &uniforms}};
    const kt_frame frame = {4, 4, false, &(kt_pass){.draws = draws, .draw_count = 2},
                            .pass_count = 1};
    const bool exported = kt_frame_export(&frame, scratch_path(folder).text, NULL, error);
    kt_mesh_release(mesh);
    return exported;
}

static void a_failed_export_leaves_what_was_there(void **state) {
    (void)state;
    kt_error error;
    kt_shader shader = kt_shader_surface;
    assert_false(export_with("new/deep", 1, &shader, &error));
    assert_contains(error.message, "two shaders have the name \"surface\"");
    assert_int_equal(count_files("new"), 0);

    char before[33], after[33];
    assert_succeeds(export_with("old", 1, &kt_shader_surface, &error), error);
    assert_false(hash_equals(scratch_path("old"), "", before));
    shader.name = "partial";
    shader.uniforms.field_count = 1;
    assert_false(export_with("old", 2, &shader, &error));
    assert_contains(error.message, "its layout names no field");
    assert_true(hash_equals(scratch_path("old"), before, after));
    assert_int_equal(count_files("old/*"), 5);

    (void)scratch_text("theirs/frame.json", "{\"mine\": 1}");
    assert_false(export_with("theirs", 1, &kt_shader_surface, &error));
    assert_contains(error.message, "is not an exported frame, so it was not replaced");
    assert_int_equal(count_files("theirs/*"), 1);
}

static void exporting_again_drops_only_buffers_that_nothing_needs(void **state) {
    (void)state;
    kt_error error;
    (void)scratch_text("again/picture.png", "");
    assert_succeeds(export_with("again", 1, &kt_shader_surface, &error), error);
    assert_succeeds(export_with("again", 2, &kt_shader_surface, &error), error);
    assert_int_equal(count_files("again/*"), 6);

    const test_path kept = scratch_path("again/kept.json");
    assert_int_equal(rename(scratch_path("again/frame.json").text, kept.text), 0);
    assert_succeeds(export_with("again", 3, &kt_shader_surface, &error), error);
    char hex[33];
    assert_false(hash_equals(kept, "", hex));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_file_leaves_out_is_zero),
        cmocka_unit_test(the_hash_follows_values_and_buffers_only),
        cmocka_unit_test(a_wrong_value_is_named_with_its_key),
        cmocka_unit_test(a_damaged_buffer_is_named),
        cmocka_unit_test(text_that_is_cut_nested_or_wide_is_refused),
        cmocka_unit_test(a_failed_export_leaves_what_was_there),
        cmocka_unit_test(exporting_again_drops_only_buffers_that_nothing_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
