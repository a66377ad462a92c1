// The inspector: its draws, images, pixels and shaders, its camera, and how it follows its files.
#include "build_settings.h"
#include "desk.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SCENE(settings, ball)                                                                   \
    "<scene width='160' height='90' background='0.1 0.2 0.3'" settings "<entity name='camera'>" \
    "<transform position='0 2 4' look-at='0 0 0'/><camera/></entity>"                           \
    "<entity><transform position='1 3 2' look-at='0 0 0'/><light kind='directional'/></entity>" \
    "<entity name='ball'><transform scale='3'/><mesh shape='sphere' segments='12'/>" ball       \
    "</entity></scene>"

// Two squares of 20x20 pixels in a 64x32 image. The second covers half of the first.
#define SQUARE(name, x, z, material)                                                         \
    "<entity name='" name "'><transform position='" x " 16 " z                               \
    "' scale='20 20 1'/><mesh shape='quad'/><material shading='unlit' cull='none' " material \
    "</entity>"
#define SQUARES(settings, second)                                                                  \
    "<scene width='64' height='32' background='0 0 0.2'" settings                                  \
    "><entity><camera projection='pixel'/></entity>" SQUARE("red", "20", "0.5", "color='1 0 0'/>") \
        SQUARE("green", "30", "0.25", second) "</scene>"

static const kt_point wide = {960, 540}, narrow = {640, 360};
static kt_error error;
static test_path path;

static void settle(desk *at) {
    for (int round = 0; round < 2; round++) {
        kt_inspector_pump(at->inspector, true);
        desk_hold(at, 0, 1);
    }
    kt_inspector_pump(at->inspector, true);
}

static desk open_as(kt_app_desc desc) {
    desc.context = kt_context_create(NULL, &error);
    desc.mode = kt_viewer_mode();
    desc.request.path = path.text;
    kt_app *app = kt_app_create(&desc, &error);
    assert_succeeds(app, error);
    return (desk){desc.context, app, desc.size, .inspector = app->host.state};
}

static desk open_file(const char *name, const char *text, kt_point size, const char *shaders) {
    path = scratch_text(name, text);
    desk at = open_as((kt_app_desc){.size = size, .shaders.path = shaders, .windowed = true});
    settle(&at);
    return at;
}

static void click(desk *at, const char *label) {
    desk_click(at, label);
    settle(at);
}

static void press(desk *at, kt_action action, int times) {
    while (times-- > 0) {
        desk_press(at, action);
        settle(at);
    }
}

static void rewrite(desk *at, const char *file, const char *text) {
    scratch_text(file, text);
    kt_app_poll(at->app);
    settle(at);
}

static kt_point in_window(const desk *at, int32_t x, int32_t y) {
    const kt_sheet_place place = kt_place_sheet(at->inspector);
    return (kt_point){place.origin.x + (int32_t)(((float)x + 0.5f) * place.zoom),
                      place.origin.y + (int32_t)(((float)y + 0.5f) * place.zoom)};
}

static void click_pixel(desk *at, int32_t x, int32_t y) {
    desk_drag(at, KT_ACTION_CLICK, in_window(at, x, y), in_window(at, x, y));
    settle(at);
}

// As 0xRRGGBB.
static uint32_t on_screen(desk *at, kt_point place) {
    uint8_t *window = desk_window(at);
    const uint8_t *own = window + 4 * (size_t)(place.y * at->size.x + place.x);
    const uint32_t color = (uint32_t)own[0] << 16 | (uint32_t)own[1] << 8 | own[2];
    free(window);
    return color;
}

static uint32_t color_at(desk *at, int32_t x, int32_t y) {
    return on_screen(at, in_window(at, x, y));
}

// What the magnifier says.
static const char *value_at(const desk *at, uint32_t x, uint32_t y, uint32_t component) {
    static char text[KT_NUMBER_BYTES];
    return kt_sheet_print(&at->inspector->answer.sheet, x, y, component, text) ? text : "none";
}

static const kt_node *find(const kt_text_tree *tree, const char *title) {
    for (uint32_t index = 0; index < tree->count; index++) {
        if (strcmp(tree->nodes[index].title, title) == 0) {
            return &tree->nodes[index];
        }
    }
    return NULL;
}

static const char *text_of(const kt_text_tree *tree, const char *title) {
    return find(tree, title) ? find(tree, title)->text : "none";
}

static bool has_row(const desk *at, const char *title) {
    return find_widget(at->app, title, &(kt_point){0});
}

static bool shows_file(desk *at, const char *file) {
    const kt_sheet *sheet = &at->inspector->answer.sheet;
    const desk sized = {at->context, .size = {(int32_t)sheet->width, (int32_t)sheet->height}};
    uint8_t *pixels = desk_file_pixels(&sized, file);
    const bool same = memcmp(pixels, sheet->values, (size_t)4 * sheet->width * sheet->height) == 0;
    free(pixels);
    return same;
}

// --- Draws and images ----------------------------------------------------------------------------

static void a_draw_shows_the_image_up_to_there_with_its_outline(void **state) {
    (void)state;
    static const char *const scenes[] = {
        SQUARES("", "color='0 1 0'/>"),
        SQUARES(" convention='opengl' msaa='4'", "color='0 1 0'/>")};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        desk at = open_file("squares.xml", scenes[i], wide, NULL);
        const kt_answer *answer = &at.inspector->answer;
        assert_int_equal(color_at(&at, 25, 10), 0x00FF00);
        click(&at, "0  red");
        assert_int_equal(color_at(&at, 25, 10), 0xFF0000);
        assert_int_equal(color_at(&at, 35, 10), 0x000033);
        assert_memory_equal(&answer->cover.box, (&(kt_rect){10, 6, 20, 20}), sizeof(kt_rect));
        const kt_sheet_place place = kt_place_sheet(at.inspector);
        const kt_point edge = {place.origin.x + 10 * (int32_t)place.zoom - 1,
                               in_window(&at, 0, 10).y};
        assert_int_equal(on_screen(&at, edge), KT_INK_ACCENT >> 8);
        assert_string_equal(text_of(&answer->draw, "color"), "1  0  0  1");
        assert_string_equal(text_of(&answer->draw, "blend"), "off");
        assert_string_equal(text_of(&answer->draw, "test"), "less");
        press(&at, KT_ACTION_DOWN, 1);
        assert_int_equal(answer->cover.box.x, 20);
        assert_string_equal(text_of(&answer->draw, "color"), "0  1  0  1");
        desk_close(&at);
    }
}

static void type_into(desk *at, const char *label, const char *text) {
    click(at, label);
    desk_type(at, text);
    settle(at);
}

static void target_channel_mip_and_range_can_be_chosen(void **state) {
    (void)state;
    uint8_t texels[] = {255, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 200, 255};
    assert_succeeds(kt_image_write_png(&(kt_image){2, 2, 8, .pixels = texels},
                                       scratch_path("skin.png").text, false, &error),
                    error);
    desk at = open_file("squares.xml", SQUARES("", "texture='skin.png'/>"), wide, NULL);
    click(&at, "1  green");
    click(&at, "Colour ▾");
    click(&at, "Depth");
    assert_string_equal(value_at(&at, 12, 10, 0), "0.5");
    assert_string_equal(value_at(&at, 25, 10, 0), "0.25");
    assert_int_equal(color_at(&at, 60, 10), kt_scale_color(KT_VIEW_RAMP, 1));
    assert_true(at.inspector->answer.painting.high == 0.5f); // the cleared depth does not count
    type_into(&at, "to", "0.75");
    assert_int_equal(color_at(&at, 12, 10), kt_scale_color(KT_VIEW_RAMP, 0.5f));

    const kt_rect thumb = kt_thumb_place(at.inspector, 2);
    desk_drag(&at, KT_ACTION_CLICK, (kt_point){thumb.x + 9, thumb.y + 9},
              (kt_point){thumb.x + 9, thumb.y + 9});
    settle(&at);
    assert_int_equal(color_at(&at, 0, 0), 0xFF0000);
    assert_string_equal(value_at(&at, 1, 1, 2), "200");
    click(&at, "RGB"); // its middle is the green channel
    assert_int_equal(color_at(&at, 0, 0), kt_scale_color(KT_VIEW_RAMP, 0));
    click(&at, "Pixel"); // away from the value of that name
    type_into(&at, "mip", "1");
    assert_string_equal(value_at(&at, 0, 0, 2), "50");
    assert_string_equal(value_at(&at, 1, 0, 2), "none");
    desk_close(&at);
}

static void an_exported_frame_opens_and_zooms_about_the_pointer(void **state) {
    (void)state;
    desk at = open_file("ball.xml", SCENE(">", "<pattern/>"), narrow, NULL);
    const test_path folder = scratch_path("frame");
    assert_succeeds(kt_frame_export(kt_scene_frame(at.inspector->scene, NULL, &error), folder.text,
                                    NULL, &error),
                    error);
    desk_close(&at);
    desk_open(&at, kt_viewer_mode(), folder.text, narrow, NULL);
    assert_true(shows_file(&at, path.text));
    at.pointer = in_window(&at, 70, 40);
    for (int notch = 0; notch < 3; notch++) {
        kt_app_tick(at.app, &(kt_tick){.pointer = at.pointer, .wheel = 1});
    }
    desk_drag(&at, KT_ACTION_CLICK, at.pointer, at.pointer);
    settle(&at);
    assert_true(kt_place_sheet(at.inspector).zoom == 16);
    assert_non_null(find(&at.inspector->answer.pixel, "Pixel 70, 40"));
    desk_close(&at);
}

// --- Pixels and shaders --------------------------------------------------------------------------

static void the_traced_colour_is_the_pixel_on_screen(void **state) {
    (void)state;
    static const char *const scenes[] = {
        SCENE(">", ""), SCENE(" msaa='4' srgb='true' convention='opengl'><fxaa/>", "<pattern/>")};
    random_source random = {3};
    for (size_t i = 0; i < 2 * COUNT_OF(scenes); i++) {
        desk at = open_file("ball.xml", scenes[i / 2], wide, NULL);
        desk_drag(&at, KT_ACTION_CLICK, (kt_point){400, 200}, (kt_point){440, 190});
        assert_false(at.inspector->question.traces);
        if (i % 2) {
            click(&at, "0  ball");
        }
        for (int turn = 0; turn < 4; turn++) {
            click_pixel(&at, 60 + (int32_t)random_below(&random, 40),
                        25 + (int32_t)random_below(&random, 40));
            const kt_point pixel = at.inspector->question.pixel;
            char bytes[32];
            size_t used = 0;
            for (uint32_t channel = 0; channel < 4; channel++) {
                used +=
                    (size_t)snprintf(bytes + used, sizeof bytes - used, "%s%s", channel ? "  " : "",
                                     value_at(&at, (uint32_t)pixel.x, (uint32_t)pixel.y, channel));
            }
            assert_string_equal(at.inspector->answer.pixel.nodes->text, bytes);
        }
        desk_close(&at);
    }
}

static void the_tabs_stay_in_place_as_the_source_widens_their_panel(void **state) {
    (void)state;
    desk at = open_file("ball.xml", SCENE(">", ""), narrow, NULL);
    const kt_point tabs = desk_widget(&at, "Frame");
    const int32_t width = at.inspector->plan.tabs.width;
    desk_tab(&at, "Frame", 3, 5);
    assert_true(at.inspector->plan.tabs.width > width);
    assert_int_equal(desk_widget(&at, "Frame").x, tabs.x);
    desk_close(&at);
}

static void a_pixel_answers_first_and_its_history_is_folded(void **state) {
    (void)state;
    desk at = open_file("ball.xml", SCENE(">", "<pattern/>"), narrow, NULL);
    const kt_text_tree *tree = &at.inspector->answer.pixel;
    click_pixel(&at, 80, 40);
    assert_contains(tree->nodes[1].text, "\"ball\"");
    assert_true(find(tree, "its texture")->has_swatch &&
                find(tree, "its texture") < find(tree, "History"));
    assert_contains(text_of(tree, "from light 0"), "% of the light");
    assert_true(find(tree, "kept")->has_swatch && has_row(&at, "kept") && has_row(&at, "culled"));
    assert_false(has_row(&at, "shader gives"));
    click(&at, "kept");
    assert_true(has_row(&at, "shader gives"));
    press(&at, KT_ACTION_LEFT, 1);
    assert_false(has_row(&at, "shader gives"));
    click(&at, "Go to its draw");
    assert_true(at.inspector->answer.cover.count > 0 && has_row(&at, "Uniforms"));
    desk_close(&at);
}

#define STEPS                                          \
    "float twice(float x) {\n    return 2.0 * x;\n}\n" \
    "void main() {\n"                                  \
    "    float a = floor(gl_FragCoord.x) / 8.0;\n"     \
    "    float b = twice(a);\n"                        \
    "    if (a < 0.0)\n        b = 0.0;\n"             \
    "    gl_FragColor = vec4(0, sqrt(-b), 0, 1);\n}\n"

static const char *current_line(const desk *at) {
    const kt_text_tree *lines = &at->inspector->answer.listing.lines;
    for (uint32_t index = 0; index < lines->count; index++) {
        if (lines->nodes[index].tone == KT_TONE_CURRENT) {
            return lines->nodes[index].title;
        }
    }
    return "none";
}

static void a_shader_steps_both_ways_and_shows_its_variables(void **state) {
    (void)state;
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    desk at = open_file("steps.frag", STEPS, wide, NULL);
    const kt_text_tree *lines = &at.inspector->answer.listing.lines;
    kt_inspector_pick(at.inspector, (kt_point){20, 5});
    settle(&at);
    click(&at, "Step through its shader");
    assert_string_equal(find(lines, "6")[1].text, "5");
    assert_int_equal(find(lines, "8")->tone, KT_TONE_DIM);
    assert_contains(text_of(lines, "!"), "sqrt(-5)");
    static const char *const moves[][2] = {{"Start", "5"}, {"Over ▸", "6"}, {"Into ▸", "2"},
                                           {"Out", "6"},   {"Over ▸", "7"}, {"◂ Over", "6"}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        click(&at, moves[i][0]);
        assert_string_equal(current_line(&at), moves[i][1]);
    }
    assert_string_equal(text_of(&at.inspector->answer.listing.variables, "a"), "2.5");
    assert_string_equal(text_of(&at.inspector->answer.listing.variables, "b"), "none");
    press(&at, KT_ACTION_LEFT, 1);
    assert_string_equal(current_line(&at), "5");

    // The "a" of "twice(a)", after the line's number.
    const kt_point row = desk_widget(&at, "6");
    const kt_point letter = {
        at.inspector->plan.tabs.x + KT_UI_MARGIN + 28 + 20 * KT_GLYPH_PITCH + 3, row.y};
    desk_drag(&at, KT_ACTION_CLICK, letter, letter);
    settle(&at);
    assert_string_equal(value_at(&at, 100, 7, 0), "12.5");
    assert_string_equal(current_line(&at), "5");
    desk_close(&at);
}

static void the_keys_alone_reach_every_panel(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        desk at = open_file("ball.xml", SCENE(">", ""), i ? wide : narrow, NULL);
        const kt_inspector *self = at.inspector;
        press(&at, KT_ACTION_CANCEL, 2);
        press(&at, KT_ACTION_LEFT, 1);
        press(&at, KT_ACTION_CONFIRM, 1);
        assert_non_null(find(&self->answer.pixel, "Pixel 79, 45"));
        press(&at, KT_ACTION_OTHER, 1);
        press(&at, KT_ACTION_DOWN, 2);
        assert_true(self->answer.cover.count > 0);
        for (kt_pane pane = KT_PANE_PIXEL; pane < KT_PANE_COUNT; pane++) {
            press(&at, KT_ACTION_OTHER, 1);
            assert_int_equal(self->pane, pane);
            if (pane == KT_PANE_SHADER) {
                press(&at, KT_ACTION_CONFIRM, 1);
                assert_true(*self->answer.shown.value && self->answer.sheet.touched);
            }
        }
        press(&at, KT_ACTION_OTHER, 1);
        assert_int_equal(self->pane, KT_PANE_PICTURE);
        desk_close(&at);
    }
}

static void code_wraps_at_spaces_and_never_within_a_number(void **state) {
    (void)state;
    const char *line = "a = vec2(0.25, b)*sin(1.5)*cos(12.75)*scale;";
    assert_int_equal(kt_unbroken_code(line, strstr(line, "vec2")), strlen("vec2(0.25,"));
    assert_int_equal(kt_unbroken_code(line, strstr(line, "b)")), 1);
    assert_int_equal(kt_unbroken_code(line, strstr(line, "12.75")), strlen("12.75"));
    assert_int_equal(kt_unbroken_code(line, strstr(line, "scale")), strlen("scale"));
    assert_int_equal(kt_unbroken_code(line, strstr(line, "cale")), 0);
}

static void a_failed_check_opens_at_its_worst_pixel(void **state) {
    (void)state;
    desk at = open_file("squares.xml", SQUARES("", "color='0 1 0'/>"), wide, NULL);
    const kt_image image = {64, 32, 8, .pixels = at.inspector->answer.sheet.values};
    const test_path actual = scratch_path("actual.png");
    ((uint8_t *)image.pixels)[4 * (12 * 64 + 33) + 1] = 100;
    ((uint8_t *)image.pixels)[4 * (9 * 64 + 14)] = 240;
    assert_succeeds(kt_image_write_png(&image, actual.text, false, &error), error);
    desk_close(&at);
    at = open_as((kt_app_desc){.size = wide, .actual = actual.text});
    settle(&at);
    const kt_answer *answer = &at.inspector->answer;
    assert_int_equal(answer->check.verdict, KT_DIFFERENT);
    assert_contains(answer->check.text, "254-255");
    assert_string_equal(text_of(&answer->pixel, "Pixel 33, 12"), "0  255  0  255");
    assert_int_equal(color_at(&at, 33, 12), 0x006400);
    click(&at, "Actual ▾");
    click(&at, "Lowest legal");
    assert_string_equal(value_at(&at, 33, 12, 1), "254");
    desk_close(&at);
}

// Comes back from the menu and the editor.
static void tick_in_inspector(kt_app *app, const kt_tick *tick) {
    kt_app_tick(app, tick);
    kt_host_close_menu(&app->host);
    if (app->host.start.mode != kt_viewer_mode()) {
        kt_host_switch(&app->host, kt_viewer_mode(), &(kt_mode_request){.path = path.text});
        kt_app_leave(app);
    }
}

// Whatever is pressed and clicked, no message comes up, and a replay ends in the same picture.
static void random_input_replays(void **state) {
    (void)state;
    path = scratch_text("ball.xml", SCENE(" msaa='2'><fxaa/>", "<pattern/>"));
    for (uint32_t seed = 0; seed < 2; seed++) {
        const kt_point size = seed ? wide : narrow;
        desk live = open_as((kt_app_desc){.size = size}),
             again = open_as((kt_app_desc){.size = size});
        random_source random = {seed + 1};
        kt_tick tick = {0};
        for (int count = 300; count > 0; count--) {
            const uint32_t kind = random_below(&random, 8);
            tick = (kt_tick){.pointer = tick.pointer,
                             .wheel = kind == 0 ? (int32_t)random_below(&random, 5) - 2 : 0};
            tick.tapped = kind > 4 ? 1u << KT_ACTION_CLICK
                          : kind   ? 1u << random_below(&random, KT_ACTION_MENU)
                                   : 0;
            if (kind > 4) {
                tick.pointer =
                    (kt_point){(int32_t)random_below(&random, (uint32_t)size.x),
                               (int32_t)random_below(&random, (uint32_t)size.y) >> (kind == 7) * 3};
            }
            snprintf(tick.typed, sizeof tick.typed, "%s", kt_ui_typing(live.app->ui) ? "1\r" : "");
            tick_in_inspector(live.app, &tick);
            tick_in_inspector(again.app, &tick);
            assert_null(kt_app_message(live.app));
            if (count % 16 == 0) {
                free(desk_window(&live));
            }
        }
        assert_true(desk_same_pixels(&live, desk_window(&live), desk_window(&again)));
        desk_close(&live);
        desk_close(&again);
    }
}

// --- The camera and the clock --------------------------------------------------------------------

static void the_keys_orbit_and_fly(void **state) {
    (void)state;
    desk at = open_file("ball.xml", SCENE(">", ""), narrow, NULL);
    const kt_eye *eye = &at.inspector->rig.eye;
    assert_true(shows_file(&at, path.text));
    desk_hold(&at, 1u << KT_ACTION_RIGHT, 60); // a quarter of the way round
    assert_near(eye->position.x, 4, 1e-3);
    assert_near(eye->position.y, 2, 1e-3);
    desk_hold(&at, 1u << KT_ACTION_UP, 200);
    assert_true(eye->position.y > 4.4f && eye->position.x > 0); // short of the pole
    desk_press(&at, KT_ACTION_CANCEL);
    desk_hold(&at, 1u << KT_ACTION_UP, 10);
    assert_near(kt_vec3_length(eye->position), 0.85 * 4.472, 1e-2);
    settle(&at);
    assert_false(shows_file(&at, path.text));
    click(&at, "Reset view");
    assert_true(shows_file(&at, path.text));
    desk_close(&at);
}

static void a_saved_view_draws_what_was_on_screen(void **state) {
    (void)state;
    desk at = open_file("ball.xml", SCENE(">", "<pattern/>"), narrow, NULL);
    for (int i = 0; i < 2; i++) {
        desk_drag(&at, KT_ACTION_CLICK, (kt_point){100, 100}, (kt_point){170, 120});
        desk_drag(&at, KT_ACTION_RIGHT_CLICK, (kt_point){100, 100}, (kt_point){120, 120});
        press(&at, KT_ACTION_SAVE, 1);
        assert_true(shows_file(&at, scratch_path(i ? "ball-view-2.xml" : "ball-view.xml").text));
        assert_false(shows_file(&at, path.text));
    }
    click(&at, "Fill the view");
    click(&at, "Hide panels");
    assert_int_equal(at.inspector->answer.sheet.width, narrow.x);
    desk_close(&at);
}

static void a_value_is_drawn_as_the_camera_moves(void **state) {
    (void)state;
    desk at = open_file("ball.xml", SCENE(">", ""), narrow, NULL);
    click(&at, "Colour ▾");
    type_into(&at, "A value by its name", "dpeth");
    assert_contains(at.inspector->complaint.message, "did you mean \"depth\"");
    assert_contains(text_of(&at.inspector->answer.names, "distance"), "clip space");
    click(&at, "distance");
    const double before = strtod(value_at(&at, 80, 45, 0), NULL);
    assert_near(before, 4.472 - 1.5, 0.1);
    press(&at, KT_ACTION_CANCEL, 1);
    desk_hold(&at, 1u << KT_ACTION_CONFIRM | 1u << KT_ACTION_UP, 5);
    desk_hold(&at, 0, 30); // it is rough until the camera rests
    settle(&at);
    assert_near(strtod(value_at(&at, 80, 45, 0), NULL),
                kt_vec3_length(at.inspector->rig.eye.position) - 1.5f, 0.1);
    assert_true(kt_vec3_length(at.inspector->rig.eye.position) < 4);
    desk_close(&at);
}

// --- Files ---------------------------------------------------------------------------------------

static void write_texture(desk *at, uint8_t level) {
    uint8_t texel[] = {level, 255, 0, 255};
    const kt_image image = {1, 1, 8, .pixels = texel};
    assert_succeeds(kt_image_write_png(&image, scratch_path("hide.png").text, false, &error),
                    error);
    kt_app_poll(at->app);
    settle(at);
}

static void it_follows_its_files_and_outlasts_broken_ones(void **state) {
    (void)state;
    desk at = open_file("ball.xml", SCENE(">", ""), narrow, NULL);
    const test_path good = scratch_text("good.xml", SCENE(">", ""));
    const char *problem = at.inspector->problem.message;
    rewrite(&at, "ball.xml", SCENE(">", "<material colour='1 0 0'/>"));
    assert_contains(problem, "ball.xml:1: ");
    rewrite(&at, "ball.xml", SCENE(">", "<material texture='hide.png'/>"));
    assert_contains(problem, "hide.png");
    assert_true(shows_file(&at, good.text));
    for (uint8_t level = 0; level < 200; level += 100) {
        write_texture(&at, level);
        assert_string_equal(problem, "");
        assert_true(shows_file(&at, path.text));
    }
    desk_hold(&at, 1u << KT_ACTION_RIGHT, 9);
    settle(&at);
    const uint32_t turned = color_at(&at, 90, 40);
    write_texture(&at, 100);
    assert_int_equal(color_at(&at, 90, 40), turned);
    assert_false(shows_file(&at, path.text));
    desk_close(&at);
}

// The compiler waits for a file, so the window is seen to work meanwhile.
static void a_shader_compiles_behind_a_message(void **state) {
    (void)state;
    const test_path source = desk_gated_shader();
    path = scratch_text("ball.xml", SCENE(">", "<shader name='flat'/>"));
    desk at = open_as((kt_app_desc){.size = narrow, .shaders.path = source.text, .windowed = true});
    assert_contains(kt_inspector_delay(at.inspector, (char[160]){0}), "compiling");
    desk_drag(&at, KT_ACTION_CLICK, (kt_point){99, 99}, (kt_point){99, 99});
    free(desk_window(&at));
    const test_path gate = scratch_text("gate", "");
    settle(&at);
    const kt_text_tree *pixel = &at.inspector->answer.pixel;
    click_pixel(&at, 80, 45);
    rewrite(&at, "red.h", "#error unfinished\n");
    assert_contains(at.inspector->problem.message, "unfinished");

    assert_int_equal(remove(gate.text), 0);
    scratch_text("red.h", "#define RED 0.2f\n");
    kt_app_poll(at.app);
    assert_false(kt_worker_wait(at.inspector->worker, 200));
    assert_contains(kt_inspector_delay(at.inspector, (char[160]){0}), "compiling");
    desk_click(&at, "kept");
    assert_true(has_row(&at, "shader gives"));
    assert_int_equal(color_at(&at, 70, 40), 0xFF0000);
    scratch_text("gate", "");
    settle(&at);
    assert_int_equal(color_at(&at, 70, 40), 0x330000);
    assert_string_equal(pixel->nodes->text, "51  0  0  255");

    // Neither the menu nor leaving waits for the compiler.
    assert_int_equal(remove(gate.text), 0);
    scratch_text("red.h", "#define RED 0.4f\n");
    kt_app_poll(at.app);
    desk_press(&at, KT_ACTION_MENU);
    desk_click(&at, "Edit");
    assert_ptr_equal(at.app->host.start.mode, kt_viewer_mode());
    scratch_text("gate", "");
    assert_true(kt_worker_wait(at.inspector->worker, -1));
    desk_hold(&at, 0, 1);
    assert_ptr_equal(at.app->host.start.mode, kt_editor_mode());
    desk_close(&at);
    assert_int_equal(unsetenv("CC"), 0);
}

static long red_after(desk *at, const char *file, const char *text) {
    rewrite(at, file, text);
    return strtol(value_at(at, 80, 45, 0), NULL, 10);
}

static void new_glsl_keeps_the_scene(void **state) {
    (void)state;
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
#define OWN(red) "uniform float reds[2]; vec4 pixel() { return vec4(" red ", 0, 0, 1); }"
    const test_path source = scratch_text("own.glsl", OWN("reds[0]"));
    desk at =
        open_file("ball.xml", SCENE(">", "<shader name='own' reds='1 0.2'/>"), narrow, source.text);
    const kt_document *document = &at.inspector->backstage->document;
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

// A capture of examples/gl/knot.c, opened with a copy of one of its shaders in that one's place.
static void a_captures_shader_is_replaced_and_followed(void **state) {
    (void)state;
    char command[3 * sizeof(test_path) + 256];
    if (!KT_HAVE_GLSLANG || access(KT_BUILD_DIR "/examples/gl/knot", X_OK) != 0) {
        skip();
    }
    path = scratch_path("knot");
    (void)snprintf(command, sizeof command,
                   KT_BUILD_DIR "/karat run --frame 1 --capture '%s' -- " KT_BUILD_DIR
                                "/examples/gl/knot",
                   path.text);
    assert_int_equal(system(command), 0);
#define PAINT(red)                                                                                 \
    "#version 300 es\nuniform mediump float gain; out mediump vec4 c; void main() { c = vec4(" red \
    "); }"
    (void)snprintf(command, sizeof command, "shader3.frag=%s",
                   scratch_text("fix.frag", PAINT("gain")).text);
    const kt_overrides values = {.width = 960,
                                 .height = 540,
                                 .replacements = (const char *[]){command},
                                 .replacement_count = 1,
                                 .uniforms = (const char *[]){"gain=0.2"},
                                 .uniform_count = 1};
    desk at = open_as((kt_app_desc){.size = wide, .shaders.values = &values});
    const kt_answer *answer = &at.inspector->answer;
    click(&at, "0  glDrawArraysInstanced");
    uint32_t place = 0;
    while (!answer->cover.sheet.touched[place]) {
        place++;
    }
    const uint32_t x = place % answer->sheet.width, y = place / answer->sheet.width;
    kt_inspector_pick(at.inspector, (kt_point){(int32_t)x, (int32_t)y});
    settle(&at);
    assert_contains(text_of(&answer->pixel, "surface"), "draw 0 \"glDrawArrays");
    assert_string_equal(text_of(&answer->listing.variables, "gain"), "0.2");
    assert_string_equal(value_at(&at, x, y, 0), "51");
    rewrite(&at, "fix.frag", PAINT("oops"));
    assert_contains(at.inspector->problem.message, "fix.frag:2: 'oops'");
    rewrite(&at, "fix.frag", PAINT("2.0 * gain"));
    assert_string_equal(value_at(&at, x, y, 0), "102");

    // The values were for that file alone.
    scratch_text("other.frag", "void main() { gl_FragColor = vec4(1); }");
    for (int i = 0; i < 2; i++) {
        desk_press(&at, KT_ACTION_MENU);
        desk_click(&at, "Open…");
        desk_press(&at, KT_ACTION_CONFIRM);
        desk_offer(&at, i ? "knot" : "other.frag");
        desk_hold(&at, 0, 1);
        assert_string_equal(at.app->host.alert, "");
        assert_string_equal(kt_base_name(at.inspector->named.path), i ? "knot" : "other.frag");
    }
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
    desk_open(&at, kt_viewer_mode(), path.text, narrow, NULL);
    const char *problem = at.inspector->problem.message;
    desk_hold(&at, 0, 30);
    desk_press(&at, KT_ACTION_CONFIRM);
    const uint32_t ticks = at.inspector->question.clock;
    desk_hold(&at, 0, 30);
    assert_in_range(ticks, 30, 32);
    assert_int_equal(red_after(&at, "toy.frag", TOY("c.r = float(iFrame) / 255.0")), ticks);
    assert_int_equal(red_after(&at, "toy.frag", TOY("c.r = oops")), ticks);
    assert_contains(problem, "toy.frag:2: 'oops'");
    assert_int_equal(red_after(&at, "toy.frag", TOY("while (p.x > 0.0) c += 1.0")), ticks);
    assert_contains(problem, "toy.frag:2: the loop does not end");
    desk_drag(&at, KT_ACTION_CLICK, (kt_point){100, 200}, (kt_point){120, 219});
    kt_point dragged;
    assert_true(kt_pixel_under(at.inspector, at.pointer, &dragged));
    assert_int_equal(red_after(&at, "toy.frag", TOY("c.r = floor(iMouse.y) / 255.0")),
                     at.inspector->answer.size.y - 1 - dragged.y);
    assert_string_equal(problem, "");
    click_pixel(&at, 240, 135);
    assert_contains(text_of(&at.inspector->answer.pixel, "surface"), "toy.frag");
    desk_close(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_draw_shows_the_image_up_to_there_with_its_outline),
        cmocka_unit_test(target_channel_mip_and_range_can_be_chosen),
        cmocka_unit_test(an_exported_frame_opens_and_zooms_about_the_pointer),
        cmocka_unit_test(the_traced_colour_is_the_pixel_on_screen),
        cmocka_unit_test(the_tabs_stay_in_place_as_the_source_widens_their_panel),
        cmocka_unit_test(a_pixel_answers_first_and_its_history_is_folded),
        cmocka_unit_test(a_shader_steps_both_ways_and_shows_its_variables),
        cmocka_unit_test(the_keys_alone_reach_every_panel),
        cmocka_unit_test(code_wraps_at_spaces_and_never_within_a_number),
        cmocka_unit_test(a_failed_check_opens_at_its_worst_pixel),
        cmocka_unit_test(random_input_replays),
        cmocka_unit_test(the_keys_orbit_and_fly),
        cmocka_unit_test(a_saved_view_draws_what_was_on_screen),
        cmocka_unit_test(a_value_is_drawn_as_the_camera_moves),
        cmocka_unit_test(it_follows_its_files_and_outlasts_broken_ones),
        cmocka_unit_test(a_shader_compiles_behind_a_message),
        cmocka_unit_test(a_captures_shader_is_replaced_and_followed),
        cmocka_unit_test(new_glsl_keeps_the_scene),
        cmocka_unit_test(a_fragment_shader_plays_and_is_followed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
