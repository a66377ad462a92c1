// From scene file to image inside an awkward host. It rounds its own way, flushes denormals, has a
// decimal comma and a dotless i, and traps on every float exception, so that arithmetic outside
// KT_STANDARD_MODE ends the test even where the result would be the same.
// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for feenableexcept()
#define _GNU_SOURCE 1
#undef KT_BARE_MATH

#include "support/testing.h"

#include "inspect/inspect.h"

#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOCALE "tr_TR.ISO-8859-9"

static int build_locale(void **state) {
    (void)state;
    char command[2048];
    (void)snprintf(command, sizeof command, "localedef -i tr_TR -f ISO-8859-9 '%s'",
                   scratch_path(LOCALE).text);
    if (system(command) != 0) {
        print_error("this test needs the package \"locales\"\n");
        return 1;
    }
    return setenv("LOCPATH", scratch_path("").text, 1);
}

static int become_usual(void **state) {
    (void)state;
    return fesetenv(FE_DFL_ENV) != 0 || !setlocale(LC_ALL, "C");
}

static void become_awkward(int rounding, bool trapping) {
    assert_non_null(setlocale(LC_ALL, LOCALE));
    assert_int_equal(fesetround(rounding), 0);
    assert_int_equal(feclearexcept(FE_ALL_EXCEPT), 0);
    if (trapping) {
        (void)feenableexcept(FE_ALL_EXCEPT); // which some CPUs cannot do
    } else {
        assert_int_equal(feraiseexcept(FE_DIVBYZERO), 0);
    }
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
}

static void describe_mode(char text[64]) {
    unsigned vector_unit = 0;
#ifdef __x86_64__
    vector_unit = __builtin_ia32_stmxcsr();
#endif
    (void)snprintf(text, 64, "%x %x %x %x %s", fegetround(), fegetexcept(),
                   fetestexcept(FE_ALL_EXCEPT), vector_unit, localeconv()->decimal_point);
}

// Writes down what Karat gives it, and does no arithmetic of its own.
typedef void errand(const kt_renderer *renderer, FILE *results);

static kt_bytes run(errand *task, uint32_t threads) {
    kt_error error;
    kt_renderer renderer = {.context =
                                kt_context_create(&(kt_context_desc){.threads = threads}, &error)};
    assert_succeeds(renderer.context, error);
    assert_succeeds(kt_backend_open_cpu(&renderer.backend, renderer.context, &error), error);
    char *data;
    size_t size;
    FILE *results = open_memstream(&data, &size);
    task(&renderer, results);
    assert_int_equal(fclose(results), 0);
    kt_backend_close(&renderer.backend);
    kt_context_destroy(renderer.context);
    return (kt_bytes){(uint8_t *)data, size};
}

static void check_in_every_mode(errand *task) {
    static const int roundings[] = {FE_UPWARD, FE_TOWARDZERO, FE_DOWNWARD};
    const kt_bytes usual = run(task, 1);
    for (uint32_t i = 0; i < COUNT_OF(roundings); i++) {
        char before[64], after[64];
        become_awkward(roundings[i], i < 2);
        describe_mode(before);
        const kt_bytes awkward = run(task, 1 + i);
        describe_mode(after);
        assert_int_equal(become_usual(NULL), 0);
        assert_contains(before, ",");
        assert_string_equal(after, before);
        assert_int_equal(awkward.size, usual.size);
        assert_memory_equal(awkward.data, usual.data, usual.size);
        free(awkward.data);
    }
    free(usual.data);
}

#define NOTE(value)                                     \
    do {                                                \
        const __typeof__(value) noted = (value);        \
        (void)fwrite(&noted, sizeof noted, 1, results); \
    } while (0)

static void note_text(FILE *results, char *text) {
    assert_non_null(text);
    (void)fputs(text, results);
    free(text);
}

static void note_file(FILE *results, const char *name) {
    kt_bytes bytes;
    kt_error error;
    assert_succeeds(kt_file_read(scratch_path(name).text, 1 << 24, &bytes, &error), error);
    note_text(results, (char *)bytes.data);
}

static kt_input *note_image(const kt_renderer *renderer, const char *path, FILE *results) {
    kt_error error;
    kt_image image;
    kt_input *input = kt_input_open(renderer, path, &error);
    assert_succeeds(input, error);
    assert_succeeds(kt_input_render(input, &renderer->backend, NULL, &image, &error) == KT_RENDERED,
                    error);
    assert_succeeds(kt_input_is_complete(input, &error), error);
    (void)fwrite(image.pixels, (size_t)4 * image.width, image.height, results);
    (void)fputs(image.inputs_hash, results);
    kt_image_free(&image);
    return input;
}

static void do_math(const kt_renderer *renderer, FILE *results) {
    (void)renderer;
    static const kt_vec3 a = {0.1f, 0x1p-140f, -7.3f}, b = {1.7f, 0x1p-141f, 0.3f},
                         up = {0.1f, 1, 0};
    const kt_mat4 m = kt_mat4_mul(kt_mat4_rotation(a, 33.3f), kt_mat4_look_at(a, b, up));
    kt_mat4 inverse;
    assert_true(kt_mat4_invert(m, &inverse));
    NOTE(inverse);
    NOTE(kt_vec3_add(a, b));
    NOTE(kt_vec3_normalize(kt_vec3_cross(a, b)));
    NOTE(kt_sin_degrees(1.1f));
    NOTE(kt_mat4_for_normals(m));
    NOTE(kt_mat4_perspective(61, 1.3f, 0.1f, 77));
    NOTE(kt_box_transform(kt_box_include(kt_box_include(kt_box_empty(), a), b), m));
    NOTE(kt_hex_center((kt_hex){7, -3}, 0.3f));
    NOTE(kt_hex_at(a, 0.3f));

    static const float corners[] = {0x1p-140f, 0x1p-139f, __builtin_nanf(""), 1};
    kt_mesh *mesh = kt_mesh_create(&(kt_mesh_desc){KT_POINTS, 2, {{corners, 2, 0}}, NULL, 0}, NULL);
    NOTE(kt_mesh_bounds(mesh));
    kt_mesh_release(mesh);
    static const uint8_t texels[] = {1, 50, 99, 255, 200, 7, 31, 3};
    kt_texture *texture =
        kt_texture_create(&(kt_texture_desc){2, 1, KT_SRGBA8, true, .pixels = texels}, NULL);
    NOTE(kt_sampler_value(&(kt_sampler){.texture = texture}, (kt_vec2){0.37f, 0.5f}));
    kt_texture_release(texture);
}

static void check_goldens(const kt_renderer *renderer, FILE *results) {
    const test_path failures = scratch_path("failures");
    const kt_suite_desc desc = {
        .folder = "golden/suite",
        .failures = failures.text,
        .selection.names =
            (const char *[]){"06-textures", "13-shapes", "14-patterns", "34-combined", NULL}};
    kt_suite_totals totals;
    kt_error error;
    assert_succeeds(kt_suite_run(renderer, &desc, &totals, &error), error);
    assert_int_equal(totals.verdict, KT_MATCH);
    NOTE(totals.counts[KT_STATUS_OK]);
}

static void edit_and_inspect(const kt_renderer *renderer, FILE *results) {
    kt_input *input = note_image(renderer, "golden/suite/34-combined/1-everything.xml", results);
    kt_scene *scene = kt_input_scene(input);
    kt_error error;
    assert_succeeds(kt_scene_assign(scene, "torch.LIGHT.INTENSITY=0.7", &error), error);
    assert_false(kt_scene_assign(scene, "camera.camera.fov=180.5", &error));
    (void)fputs(error.message, results);
    assert_succeeds(kt_scene_save(scene, scratch_path("saved.xml").text, &error), error);
    note_file(results, "saved.xml");
    kt_bake_report report;
    assert_succeeds(kt_scene_bake(scene, NULL, NULL, &report, &error), error);
    NOTE(report.headroom);
    NOTE(kt_entity_matrix(kt_scene_camera(scene)));
    NOTE(kt_scene_bounds(scene, NULL));
    float distance;
    assert_non_null(
        kt_scene_pick(scene, (kt_pick_ray){{0.1f, 5, 0.1f}, {0.1f, -0.9f, 0}}, &distance));
    NOTE(distance);

    const kt_frame *frame = kt_input_frame(input, NULL, &error);
    assert_succeeds(kt_frame_export(frame, scratch_path("frame").text, NULL, &error), error);
    note_file(results, "frame/frame.json");
    kt_input_close(note_image(renderer, scratch_path("frame").text, results));
    kt_tracer *tracer = kt_tracer_create(renderer->context, frame, &error);
    kt_trace *trace =
        kt_trace_create(tracer, scene, &(kt_trace_request){.x = 90, .y = 110}, &error);
    assert_succeeds(trace, error);
    note_text(results, kt_trace_text(trace, KT_SHOW_EVERYTHING, &error));
    note_text(results, kt_trace_json(trace, &error));
    kt_trace_destroy(trace);
    kt_tracer_destroy(tracer);
    kt_input_close(input);
}

static void render_model(const kt_renderer *renderer, FILE *results) {
    (void)scratch_text("tile.mtl", "newmtl clay\nKd 0.7 0.33 0.1\n");
    const test_path model = scratch_text("TILE.OBJ", "mtllib TILE.MTL\nusemtl clay\nv 0.1 0.2 0.3\n"
                                                     "v 1.7 .1 0\nv 0.3 1.9 -0.7\nf 1 2 3\n");
    kt_renderer small = *renderer;
    small.overrides = (kt_overrides){.width = 64, .height = 48};
    kt_input_close(note_image(&small, model.text, results));
}

static void helpers_ignore_the_host(void **state) {
    (void)state;
    check_in_every_mode(do_math);
}

static void scenes_match_their_goldens(void **state) {
    (void)state;
    check_in_every_mode(check_goldens);
}

static void edits_files_and_traces_ignore_the_host(void **state) {
    (void)state;
    check_in_every_mode(edit_and_inspect);
}

static void models_ignore_the_host(void **state) {
    (void)state;
    check_in_every_mode(render_model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(helpers_ignore_the_host, become_usual),
        cmocka_unit_test_teardown(scenes_match_their_goldens, become_usual),
        cmocka_unit_test_teardown(edits_files_and_traces_ignore_the_host, become_usual),
        cmocka_unit_test_teardown(models_ignore_the_host, become_usual),
    };
    return cmocka_run_group_tests(tests, build_locale, NULL);
}
