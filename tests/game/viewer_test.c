// The viewer: its camera, its traces and taps, and how it follows its files.
#include "build_settings.h"
#include "desk.h"

#include <stdlib.h>
#include <string.h>

#define SCENE(settings, ball)                                                                   \
    "<scene background='0.1 0.2 0.3'" settings "<entity name='camera'>"                         \
    "<transform position='0 2 4' look-at='0 0 0'/><camera/></entity>"                           \
    "<entity><transform position='1 3 2' look-at='0 0 0'/><light kind='directional'/></entity>" \
    "<entity name='ball'><transform scale='3'/><mesh shape='sphere' segments='12'/>" ball       \
    "</entity></scene>"

static kt_error error;
static test_path path;

static desk open_viewer(const char *text, const char *shaders) {
    desk at = {0};
    path = scratch_text("ball.xml", text);
    desk_open(&at, kt_viewer_mode(), path.text, (kt_point){480, 270}, shaders);
    return at;
}

static bool shows_file(desk *at, const char *file) {
    return desk_same_pixels(at, desk_scene_pixels(at), desk_file_pixels(at, file));
}

static const uint8_t *pixel_at(const desk *at, const uint8_t *pixels, kt_point place) {
    return pixels + 4 * (size_t)(place.y * at->size.x + place.x);
}

static void the_traced_colour_is_the_pixel_on_screen(void **state) {
    (void)state;
    static const char *const scenes[] = {
        SCENE(">", ""), SCENE(" msaa='4' srgb='true' convention='opengl'><fxaa/>", "<pattern/>")};
    random_source random = {3};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        desk at = open_viewer(scenes[i], NULL);
        desk_drag(&at, KT_ACTION_CLICK, (kt_point){100, 100}, (kt_point){140, 90});
        assert_null(at.viewer->trace);
        for (int click = 0; click < 8; click++) {
            const kt_point place = {click ? 150 + (int32_t)random_below(&random, 180) : 240,
                                    click ? 40 + (int32_t)random_below(&random, 180) : 135};
            desk_drag(&at, KT_ACTION_CLICK, place, place);
            assert_non_null(at.viewer->trace);
            assert_contains(at.viewer->trace, click ? "" : "\"ball\"");
            uint8_t *window = desk_window(&at);
            assert_memory_equal(at.viewer->color, pixel_at(&at, window, place), 3);
            free(window);
            desk_click(&at, "Close");
        }
        desk_close(&at);
    }
}

static void the_keys_orbit_fly_and_inspect(void **state) {
    (void)state;
    desk at = open_viewer(SCENE(">", ""), NULL);
    const kt_eye *eye = &at.viewer->rig.eye;
    assert_true(shows_file(&at, path.text));
    desk_hold(&at, 1u << KT_ACTION_RIGHT, 60); // a quarter of the way round
    assert_near(eye->position.x, 4, 1e-3);
    assert_near(eye->position.y, 2, 1e-3);
    desk_hold(&at, 1u << KT_ACTION_UP, 200);
    assert_true(eye->position.y > 4.4f && eye->position.x > 0); // short of the pole
    desk_press(&at, KT_ACTION_CANCEL);
    desk_hold(&at, 1u << KT_ACTION_UP, 10);
    assert_near(kt_vec3_length(eye->position), 0.85 * 4.472, 1e-2);
    desk_press(&at, KT_ACTION_CANCEL);
    desk_press(&at, KT_ACTION_LEFT);
    desk_press(&at, KT_ACTION_CONFIRM);
    assert_true(at.viewer->trace && at.viewer->traced.x == 239 && at.viewer->traced.y == 135);
    desk_press(&at, KT_ACTION_CANCEL);
    desk_click(&at, "Reset view");
    assert_true(shows_file(&at, path.text));
    desk_close(&at);
}

static void a_saved_view_draws_what_was_on_screen(void **state) {
    (void)state;
    desk at = open_viewer(SCENE(">", "<pattern/>"), NULL);
    for (int i = 0; i < 2; i++) {
        desk_drag(&at, KT_ACTION_CLICK, (kt_point){100, 100}, (kt_point){170, 120});
        desk_drag(&at, KT_ACTION_RIGHT_CLICK, (kt_point){100, 100}, (kt_point){120, 120});
        desk_click(&at, "Save view");
        assert_true(shows_file(&at, scratch_path(i ? "ball-view-2.xml" : "ball-view.xml").text));
        assert_false(shows_file(&at, path.text));
    }
    desk_close(&at);
}

static void write_texture(uint8_t level) {
    uint8_t texel[] = {level, 255, 0, 255};
    const kt_image image = {1, 1, 8, .pixels = texel};
    assert_succeeds(kt_image_write_png(&image, scratch_path("skin.png").text, false, &error),
                    error);
}

static void it_follows_its_files_and_outlasts_broken_ones(void **state) {
    (void)state;
    desk at = open_viewer(SCENE(">", ""), NULL);
    const char *problem = at.viewer->document.problem.message;
    uint8_t *good = desk_scene_pixels(&at);
    scratch_text("ball.xml", SCENE(">", "<material colour='1 0 0'/>"));
    kt_app_poll(at.app);
    assert_contains(problem, "ball.xml:1: ");
    scratch_text("ball.xml", SCENE(">", "<material texture='skin.png'/>"));
    kt_app_poll(at.app);
    assert_contains(problem, "skin.png");
    assert_true(desk_same_pixels(&at, good, desk_scene_pixels(&at)));
    for (uint8_t level = 0; level < 200; level += 100) {
        write_texture(level);
        kt_app_poll(at.app);
        assert_string_equal(problem, "");
        assert_true(shows_file(&at, path.text));
    }
    desk_hold(&at, 1u << KT_ACTION_RIGHT, 9);
    uint8_t *turned = desk_scene_pixels(&at);
    write_texture(100);
    kt_app_poll(at.app);
    assert_true(desk_same_pixels(&at, turned, desk_scene_pixels(&at)));
    assert_false(kt_document_poll(&at.viewer->document));
    desk_close(&at);
}

static void a_tap_is_drawn_as_the_camera_moves(void **state) {
    (void)state;
    desk at = open_viewer(SCENE(">", ""), NULL);
    const kt_point middle = {240, 135};
    desk_click(&at, "Taps");
    assert_contains(at.viewer->tap_names, "depth\n");
    desk_click(&at, "depth");
    desk_click(&at, "Close");
    for (int i = 0; i < 2; i++) {
        desk_hold(&at, 1u << KT_ACTION_CONFIRM | 1u << KT_ACTION_RIGHT, 10);
        free(desk_window(&at));
        desk_hold(&at, 0, 30); // it is rough until the camera rests
        uint8_t *window = desk_window(&at);
        kt_view *view = kt_view_create(at.context, kt_host_scene_frame(&at.app->host, &error), NULL,
                                       &(kt_view_request){.name = "depth"}, &error);
        kt_image picture;
        assert_succeeds(view && kt_view_picture(view, &picture, &error), error);
        assert_memory_equal(pixel_at(&at, window, middle) - 400,
                            pixel_at(&at, picture.pixels, middle) - 400, 800);
        kt_image_free(&picture);
        kt_view_destroy(view);
        free(window);
    }
    desk_close(&at);
}

static void expect_red(desk *at, const char *header, uint8_t red) {
    scratch_text("red.h", header);
    kt_app_poll(at->app);
    assert_int_equal(at->viewer->color[0], red);
    uint8_t *pixels = desk_scene_pixels(at);
    assert_int_equal(pixel_at(at, pixels, at->viewer->traced)[0], red);
    free(pixels);
}

static void it_follows_a_shader_and_the_trace_does_too(void **state) {
    (void)state;
    scratch_text("red.h", "#define RED 1.0f\n");
    const test_path source = scratch_text(
        "flat.c", "#include <karat/shader.h>\n#include \"red.h\"\n"
                  "typedef struct { float green; } U; typedef struct { kt_float x; } V;\n"
                  "static void vertex(const kt_vertex *in, const U *u, V *out) {}\n"
                  "static kt_float4 pixel(const kt_pixel *px, const U *u, const V *in) {\n"
                  "    return kt_make4(RED, u->green, 0, 1);\n}\n"
                  "static const kt_uniform fields[] = {KT_UNIFORM(U, green)};\n"
                  "KT_SHADER(flat, U, V, vertex, pixel, 0, .name = \"flat\",\n"
                  "          .uniforms = KT_LAYOUT(U, fields));\nKT_SHADER_LIST({&flat});\n");
    assert_int_equal(setenv("XDG_CACHE_HOME", scratch_path("cache").text, 1), 0);
    desk at = open_viewer(SCENE(">", "<shader name='flat'/>"), source.text);
    desk_drag(&at, KT_ACTION_CLICK, (kt_point){240, 135}, (kt_point){240, 135});
    expect_red(&at, "#error unfinished\n", 255);
    assert_contains(at.viewer->document.problem.message, "unfinished");
    expect_red(&at, "#define RED 0.2f\n", 51);
    desk_close(&at);
}

static uint8_t red_after(desk *at, const char *file, const char *text) {
    scratch_text(file, text);
    kt_app_poll(at->app);
    uint8_t *window = desk_window(at);
    const uint8_t red = *pixel_at(at, window, (kt_point){240, 135});
    free(window);
    return red;
}

static void new_glsl_keeps_the_scene(void **state) {
    (void)state;
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
#define OWN(red) "uniform float reds[2]; vec4 pixel() { return vec4(" red ", 0, 0, 1); }"
    const test_path source = scratch_text("own.glsl", OWN("reds[0]"));
    desk at = open_viewer(SCENE(">", "<shader name='own' reds='1 0.2'/>"), source.text);
    const kt_document *document = &at.viewer->document;
    const kt_entity *ball = kt_scene_find(document->scene, "ball", NULL);
    assert_int_equal(red_after(&at, "own.glsl", OWN("\noops")), 255);
    assert_contains(document->problem.message, "own.glsl:2: 'oops'");
    assert_int_equal(red_after(&at, "own.glsl", OWN("reds[1]")), 51);
    assert_string_equal(document->problem.message, "");
    assert_ptr_equal(kt_scene_find(document->scene, "ball", NULL), ball);
    red_after(&at, "own.glsl", "vec4 pixel() { return vec4(1); }");
    assert_contains(document->problem.message, "reds");
    assert_int_equal(red_after(&at, "own.glsl", OWN("2.0 * reds[1]")), 102);
    desk_close(&at);
}

static void a_fragment_shader_plays_and_is_followed(void **state) {
    (void)state;
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
#define TOY(body) "void mainImage(out vec4 c, vec2 p) {\n" body "; }"
    desk at = {0};
    path = scratch_text("toy.frag", TOY("c.r = iTime"));
    desk_open(&at, kt_viewer_mode(), path.text, (kt_point){480, 270}, NULL);
    const char *problem = at.viewer->document.problem.message;
    desk_hold(&at, 0, 30);
    desk_press(&at, KT_ACTION_CONFIRM);
    const uint32_t ticks = at.viewer->clock;
    desk_hold(&at, 0, 30);
    assert_in_range(ticks, 30, 32);
    assert_int_equal(red_after(&at, "toy.frag", TOY("c.r = float(iFrame) / 255.0")), ticks);
    assert_int_equal(red_after(&at, "toy.frag", TOY("c.r = oops")), ticks);
    assert_contains(problem, "toy.frag:2: 'oops'");
    assert_int_equal(red_after(&at, "toy.frag", TOY("while (p.x > 0.0) c += 1.0")), ticks);
    assert_contains(problem, "toy.frag:2: the loop does not end");
    desk_drag(&at, KT_ACTION_CLICK, (kt_point){100, 200}, (kt_point){120, 219});
    assert_int_equal(red_after(&at, "toy.frag", TOY("c.r = floor(iMouse.y) / 255.0")), 50);
    assert_string_equal(problem, "");
    desk_drag(&at, KT_ACTION_CLICK, (kt_point){240, 135}, (kt_point){240, 135});
    assert_true(at.viewer->trace && at.viewer->color[0] == 50);
    desk_close(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_traced_colour_is_the_pixel_on_screen),
        cmocka_unit_test(the_keys_orbit_fly_and_inspect),
        cmocka_unit_test(a_saved_view_draws_what_was_on_screen),
        cmocka_unit_test(it_follows_its_files_and_outlasts_broken_ones),
        cmocka_unit_test(it_follows_a_shader_and_the_trace_does_too),
        cmocka_unit_test(new_glsl_keeps_the_scene),
        cmocka_unit_test(a_fragment_shader_plays_and_is_followed),
        cmocka_unit_test(a_tap_is_drawn_as_the_camera_moves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
