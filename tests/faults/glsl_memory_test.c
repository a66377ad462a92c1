// GLSL inputs, scenes' GLSL shaders and their exports when memory runs out.
#include "build_settings.h"
#include "jobs.h"

#include "frames/frames.h"

static void draw_a_fragment_shader(void) {
    const kt_renderer renderer = {
        .context = open_context(),
        .overrides = {
            .width = 4, .height = 4, .uniforms = (const char *[]){"gain=0.5"}, .uniform_count = 1}};
    kt_input *input;
    MUST(input = kt_input_open(&renderer, scratch_path("toy.frag").text, &error));
    note_frame(renderer.context, kt_input_frame(input, NULL, &error));
    kt_input_close(input);
    kt_context_destroy(renderer.context);
}

static void draw_and_export_a_scene(void) {
    kt_context *context = open_context();
    kt_shader_file *file;
    kt_scene *scene;
    kt_frame_file *export;
    MUST(file = kt_shader_file_load(context, scratch_path("own.glsl").text, NULL, &error));
    MUST(scene = kt_scene_open_with(context, scratch_path("post.xml").text,
                                    kt_shader_file_list(file), &error));
    MUST(kt_scene_use_shaders(scene, kt_shader_file_list(file), &error));
    const kt_frame *frame = build_frame(scene);
    MUST(kt_frame_export(frame, scratch_path("frame").text, NULL, &error));
    MUST(export = kt_frame_file_open(scratch_path("frame").text, NULL, &error));
    note_frame(context, kt_frame_file_frame(export));
    kt_frame_file_close(export);
    kt_scene_destroy(scene);
    kt_shader_file_close(file);
    kt_context_destroy(context);
}

static void a_fragment_shader(void **state) {
    (void)state;
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    scratch_text("toy.frag",
                 "uniform float gain;\n"
                 "void mainImage(out vec4 c, vec2 p) { c = gain + texture(iChannel0, p); }");
    fail_each_allocation(draw_a_fragment_shader);
}

static void a_post_shader(void **state) {
    (void)state;
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    scratch_text("gains.glsl", "uniform float gains[2];");
    scratch_text("own.glsl", "#include \"gains.glsl\"\n"
                             "vec4 pixel() { return texture(u_image, v_uv) + gains[1]; }");
    scratch_text("post.xml", "<scene width='4' height='4'><entity><camera/>"
                             "<shader name='own' gains='0 0.5'/></entity></scene>");
    fail_each_allocation(draw_and_export_a_scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_fragment_shader),
                                       cmocka_unit_test(a_post_shader)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
