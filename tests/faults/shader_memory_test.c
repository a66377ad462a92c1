// Users' shaders and the OpenGL backend when memory runs out. Both run a compiler, which takes
// seconds, so only `make faults` runs this.
#include "jobs.h"

#include "inspect/inspect.h"

#include <stdlib.h>

static test_path scene_path;

static void load_and_use_shaders(void) {
    kt_context *context = open_context();
    kt_shader_file *file;
    kt_scene *scene;
    MUST(file = kt_shader_file_load(context, "tests/scene/custom_shaders.c", NULL, &error));
    MUST(scene = kt_scene_open_with(context, scene_path.text, kt_shader_file_list(file), &error));
    MUST(kt_scene_assign(scene, "cube.shader.name=paint", &error));
    MUST(kt_scene_assign(scene, "sun.shader.name=gauge", &error));
    note_frame(context, build_frame(scene));
    MUST(kt_scene_use_shaders(scene, kt_shader_file_list(file), &error));
    note_frame(context, build_frame(scene));
    kt_scene_destroy(scene);
    kt_shader_file_close(file);
    kt_context_destroy(context);
}

static void a_shader_file(void **state) {
    (void)state;
    if (!getenv("KARAT_EVERY_ALLOCATION")) {
        skip();
    }
    assert_int_equal(setenv("XDG_CACHE_HOME", scratch_path("cache").text, 1), 0);
    load_and_use_shaders(); // so that every run finds it built
    fail_each_allocation(load_and_use_shaders);
}

static const kt_gl_desc software = {.software = true};
static const kt_frame *frame;

static void draw_with_gl(void) {
    kt_backend backend;
    kt_image image;
    MUST(kt_backend_open_gl_with(&backend, &software, &error));
    MUST(kt_backend_render(&backend, NULL, frame, &image, &error) == KT_RENDERED);
    note_image(&image);
    kt_backend_close(&backend);
}

static void the_gl_backend(void **state) {
    (void)state;
    kt_backend held; // keeps the driver loaded
    if (!getenv("KARAT_EVERY_ALLOCATION") || !kt_backend_open_gl_with(&held, &software, &error)) {
        skip();
    }
    kt_context *context = open_context();
    kt_scene *scene = open_scene(context, scene_path.text);
    frame = build_frame(scene);
    fail_each_allocation(draw_with_gl);
    kt_scene_destroy(scene);
    kt_context_destroy(context);
    kt_backend_close(&held);
}

int main(void) {
    scene_path = scratch_text("small.xml", small_scene);
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_shader_file),
                                       cmocka_unit_test(the_gl_backend)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
