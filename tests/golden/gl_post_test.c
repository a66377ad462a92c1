// The twins of the post shaders give the same pictures.
#include "gl_support.h"

#include <stdio.h>

#define SSAO(name) "golden/suite/18-ssao/" name ".xml"
#define FXAA(name) "golden/suite/19-fxaa/" name ".xml"

// The frame lasts until the caller destroys the scene.
static const kt_frame *frame_of(void **state, const char *path, const char *assignment,
                                kt_scene **scene) {
    kt_error error;
    *scene = kt_scene_open(gl_pair_of(state)->context, path, &error);
    assert_succeeds(*scene && (!assignment || kt_scene_assign(*scene, assignment, &error)), error);
    const kt_frame *frame = kt_scene_frame(*scene, NULL, &error);
    assert_succeeds(frame, error);
    return frame;
}

static void ssao_agrees(void **state) {
    static const struct {
        const char *scene, *assignment;
        int levels;
        double share; // of pixels that may differ by more
    } bounds[] = {
        {SSAO("2-unblurred"), NULL, 1, 0.001},
        {SSAO("3-bilateral"), NULL, 1, 0.001},
        {SSAO("4-box"), NULL, 1, 0.001},
        {SSAO("1-ambient"), "scene.convention=opengl", 1, 0.001},
        {SSAO("1-ambient"), "scene.convention=d3d9", 1, 0.001},
        {SSAO("1-ambient"), "scene.reversed-depth=true", 1, 0.001},
        {SSAO("5-orthographic"), "scene.convention=vulkan", 1, 0.001},
        {SSAO("6-cut-out"), NULL, 2, 0.002},
        {SSAO("7-cel"), NULL, 2, 0.001},
        {SSAO("8-msaa"), NULL, 1, 0.001},
    };
    for (size_t index = 0; index < COUNT_OF(bounds); index++) {
        kt_scene *scene;
        assert_agrees(state, frame_of(state, bounds[index].scene, bounds[index].assignment, &scene),
                      bounds[index].levels, bounds[index].share);
        kt_scene_destroy(scene);
    }
}

// FXAA is full of exact ties, which the rounding of the driver's own filter breaks.
static const char exact_filter[] =
    "vec4 filter_exactly(sampler2D image, vec2 uv, float lod) {\n"
    "    vec2 size = vec2(textureSize(image, 0));\n"
    "    vec2 at = roundEven((uv * size - 0.5) * 256.0) / 256.0, w = fract(at);\n"
    "    vec4 p = (floor(at).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;\n"
    "    return mix(mix(textureLod(image, p.xy, lod), textureLod(image, p.zy, lod), w.x),\n"
    "               mix(textureLod(image, p.xw, lod), textureLod(image, p.zw, lod), w.x), w.y);\n"
    "}\n"
    "#define textureLod filter_exactly\n";

static void fxaa_is_legal_and_agrees_given_an_exact_filter(void **state) {
    static const char *const cases[][2] = {{FXAA("1-default")},
                                           {FXAA("2-preset-29")},
                                           {FXAA("3-preset-39"), "scene.convention=opengl"},
                                           {FXAA("4-srgb")}};
    gl_pair exact = *gl_pair_of(state);
    char text[8192];
    assert_in_range(
        snprintf(text, sizeof text, "%s%s", exact_filter, kt_glsl_twin(&kt_shader_fxaa, NULL)), 0,
        sizeof text - 1);
    const kt_user_shader twin = {&kt_shader_fxaa, text};
    exact.gl = open_gl((kt_gl_desc){.shaders = {&twin, 1}});
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        kt_scene *scene;
        const kt_frame *frame = frame_of(state, cases[index][0], cases[index][1], &scene);
        assert_legal(state, frame);
        assert_agrees(&(void *){&exact}, frame, 1, 0.001);
        kt_scene_destroy(scene);
    }
    kt_backend_close(&exact.gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ssao_agrees),
        cmocka_unit_test(fxaa_is_legal_and_agrees_given_an_exact_filter),
    };
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
