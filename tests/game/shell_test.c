// The UI, the menus, the options and replays, around a mode that only counts.
#include "desk.h"

#include "game/ui/state.h"

#include <karat/game.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct rig {
    kt_context *context;
    kt_app *app;
    kt_scene *scene;
    kt_image image;
    void (*describe)(struct rig *self, kt_ui *ui);
    int confirms, paints;
    bool unsaved, saving_fails;
    float value;
    char text[8], saved_text[8];
    int32_t answer;
} rig;

static rig *current;

static void *create(kt_host *host, const kt_mode_request *request, kt_error *error) {
    (void)host;
    kt_error_set(error, "%s is broken", request->path ? request->path : "");
    return request->path ? NULL : current;
}

static void destroy(void *self) {
    (void)self;
}

static bool count(void *self, const kt_controls *controls, kt_error *error) {
    (void)error;
    ((rig *)self)->confirms += kt_pressed(controls, KT_ACTION_CONFIRM);
    return true;
}

static bool describe(void *user, kt_ui *ui, kt_error *error) {
    (void)error;
    rig *self = user;
    if (self->describe) {
        self->describe(self, ui);
    }
    return true;
}

static kt_scene *scene(void *self) {
    return ((rig *)self)->scene;
}

static bool paint(void *self, const kt_frame *frame, const kt_output *output, kt_error *error) {
    ((rig *)self)->paints++;
    return kt_render(((rig *)self)->context, frame, output, error);
}

static bool unsaved(const void *self) {
    return ((const rig *)self)->unsaved;
}

static bool save(void *user, const char *path, kt_error *error) {
    (void)path;
    rig *self = user;
    self->unsaved = self->saving_fails;
    memcpy(self->saved_text, self->text, sizeof self->text);
    return !self->saving_fails || KT_FAIL(error, "the disk is full");
}

static const kt_mode counter = {
    create, destroy, count, describe, scene, .paint = paint, .unsaved = unsaved, .save = save};

static void start(rig *self, kt_point size, const char *config) {
    kt_error error;
    kt_app_destroy(self->app);
    kt_image_free(&self->image);
    const kt_app_desc desc = {self->context, size, &counter, .config_path = config};
    current = self;
    assert_succeeds(self->app = kt_app_create(&desc, &error), error);
    assert_succeeds(kt_image_create(&self->image, (uint32_t)size.x, (uint32_t)size.y, &error),
                    error);
}

static int set_up(void **state) {
    rig *self = *state = calloc(1, sizeof *self);
    assert_non_null(self);
    const test_path file = scratch_text(
        "scene.xml", "<scene version='1' srgb='true'><fxaa/><entity><camera/></entity></scene>");
    self->context = kt_context_create(NULL, NULL);
    self->scene = kt_scene_open(self->context, file.text, NULL);
    start(self, (kt_point){640, 360}, NULL);
    return 0;
}

static int tear_down(void **state) {
    rig *self = *state;
    kt_app_destroy(self->app);
    kt_image_free(&self->image);
    kt_scene_destroy(self->scene);
    kt_context_destroy(self->context);
    free(self);
    return 0;
}

static void send(rig *self, kt_event event) {
    assert_true(kt_app_feed(self->app, &event));
    const kt_tick tick = kt_app_gather(self->app);
    kt_app_tick(self->app, &tick);
}

static void tap(rig *self, const char *name) {
    kt_event event = {KT_EVENT_KEY, .down = true};
    memcpy(event.name, name, strlen(name));
    send(self, event);
    event.down = false;
    send(self, event);
}

static void click(rig *self, const char *label) {
    kt_event motion = {.kind = KT_EVENT_MOTION};
    assert_true(find_widget(self->app, label, &motion.point));
    send(self, motion);
    send(self, (kt_event){KT_EVENT_BUTTON, .down = true});
    send(self, (kt_event){.kind = KT_EVENT_BUTTON});
}

static void draw(rig *self) {
    kt_error error;
    send(self, (kt_event){.kind = KT_EVENT_WHEEL});
    assert_succeeds(kt_app_draw(self->app, &(kt_output){.pixels = self->image.pixels}, &error),
                    error);
}

static uint32_t rgb_at(const rig *self, int32_t x, int32_t y) {
    const uint8_t *pixel =
        (uint8_t *)self->image.pixels + 4 * ((size_t)y * self->image.width + (size_t)x);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

static void tracks_give_the_worked_values(void **state) {
    (void)state;
    assert_true(kt_track_value(20, 110, 10, 5, 70) == 0.45f);
    assert_true(kt_track_value(20, 110, 10, 5, -9) == 0 &&
                kt_track_value(20, 110, 10, 5, 999) == 1);
    assert_true(kt_track_value(20, 10, 10, 5, 70) == 0);
    assert_int_equal(kt_thumb_length(200, 100, 400), 50);
    assert_int_equal(kt_thumb_offset(200, 50, 0.5f), 75);
    assert_int_equal(kt_thumb_length(200, 1, 400), 8);
    assert_int_equal(kt_thumb_length(5, 1, 400), 5);
}

static void shapes(rig *self, kt_ui *ui) {
    (void)self;
    kt_ui_fill(ui, (kt_rect){2, 3, 5, 4}, 0x010203FF);
    kt_ui_emboss(ui, (kt_rect){10, 0, 4, 4}, 0x6478DCFF, false);
    kt_ui_emboss(ui, (kt_rect){20, 0, 4, 4}, 0x6478DCFF, true);
    kt_ui_text(ui, 30, 1, 0xC08040FF, "L");
}

static int32_t pixels_of(const rig *self, uint32_t rgb) {
    int32_t found = 0;
    for (int32_t i = 0; i < 200 * 50; i++) {
        found += rgb_at(self, i % 200, i / 200) == rgb;
    }
    return found;
}

static void shapes_land_on_pixels_at_every_size_and_scale(void **state) {
    rig *self = *state;
    self->describe = shapes;
    const kt_point sizes[] = {{333, 201}, {1280, 720}, {1367, 769}, {1921, 1083}};
    const uint32_t light = 148 << 16 | 168 << 8 | 255, dark = 52 << 16 | 72 << 8 | 172;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        start(self, sizes[i], NULL);
        self->app->host.settings.automatic_scale = false;
        self->app->host.settings.render_scale = i % 2 ? 100 : 35;
        draw(self);
        const int32_t s = sizes[i].x < 640 ? 1 : sizes[i].x / 640;
        assert_int_equal(pixels_of(self, 0x010203), 20 * s * s);
        assert_int_equal(rgb_at(self, 2 * s, 3 * s), 0x010203);
        assert_int_equal(rgb_at(self, 7 * s - 1, 7 * s - 1), 0x010203);
        assert_int_equal(pixels_of(self, 0xC08040), 10 * s * s);
        assert_int_equal(rgb_at(self, 30 * s, s), 0xC08040);
        assert_int_equal(rgb_at(self, 11 * s, s), 0x6478DC);
        assert_int_equal(rgb_at(self, 10 * s, 0), light);
        assert_int_equal(rgb_at(self, 13 * s, 0), dark);
        assert_int_equal(rgb_at(self, 10 * s, 3 * s), dark);
        assert_int_equal(rgb_at(self, 20 * s, 0), dark);
        assert_int_equal(rgb_at(self, 23 * s, 0), light);
    }
}

static void a_still_scene_is_not_drawn_again(void **state) {
    rig *self = *state;
    draw(self);
    send(self, (kt_event){KT_EVENT_MOTION, .point = {5, 5}});
    assert_false(kt_app_needs_draw(self->app) || kt_app_is_awake(self->app));
    tap(self, "Escape");
    for (int i = 0; i < 4; i++) {
        tap(self, "Down");
        assert_true(kt_app_needs_draw(self->app));
        draw(self);
    }
    assert_int_equal(self->paints, 2); // once to the window, and once to keep
}

static void form(rig *self, kt_ui *ui) {
    kt_ui_begin(ui, "form", NULL, (kt_rect){0, 0, 200, 100}, KT_PANEL_FOCUSED);
    kt_ui_slider(ui, "value", &self->value, 0, 1, 0.1f);
    self->unsaved |= kt_ui_field(ui, "text", self->text, sizeof self->text);
    for (int i = 0; i < 20; i++) {
        kt_ui_item(ui, i == 19 ? "last" : "item", false);
    }
    kt_ui_end(ui);
}

static void widgets_work_by_keys_gamepad_and_mouse(void **state) {
    rig *self = *state;
    self->describe = form;
    draw(self);
    tap(self, "Right");
    tap(self, "Pad Stick right");
    tap(self, "Pad Right");
    assert_true(self->value == 0.3f);
    click(self, "text");
    send(self, (kt_event){KT_EVENT_TEXT, .name = "z é"});
    tap(self, "Backspace");
    send(self, (kt_event){KT_EVENT_TEXT, .name = "123456"});
    assert_string_equal(self->text, "");
    tap(self, "Return");
    assert_string_equal(self->text, "z 12345");
    tap(self, "Pad A");
    tap(self, "Pad Stick up");
    tap(self, "Pad A");
    assert_string_equal(self->text, "z 12346");
    assert_int_equal(self->confirms, 0);

    kt_point last;
    send(self, (kt_event){KT_EVENT_MOTION, .point = {192, 10}});
    send(self, (kt_event){KT_EVENT_BUTTON, .down = true});
    send(self, (kt_event){KT_EVENT_MOTION, .point = {400, 300}});
    assert_true(find_widget(self->app, "last", &last));
    assert_in_range(last.y, 80, 94);
}

static void quitting_asks_and_a_failed_save_stays(void **state) {
    rig *self = *state;
    self->unsaved = self->saving_fails = true;
    send(self, (kt_event){.kind = KT_EVENT_CLOSE});
    tap(self, "Z");
    send(self, (kt_event){.kind = KT_EVENT_CLOSE});
    click(self, "Save");
    assert_string_equal(kt_app_message(self->app), "the disk is full");
    tap(self, "Space");
    assert_false(kt_app_has_quit(self->app));
    self->saving_fails = false;
    send(self, (kt_event){.kind = KT_EVENT_CLOSE});
    tap(self, "Space");
    assert_true(kt_app_has_quit(self->app) && !self->unsaved);
    assert_int_equal(self->confirms, 0);
}

static void saving_and_closing_keep_what_is_being_typed(void **state) {
    rig *self = *state;
    self->describe = form;
    draw(self);
    click(self, "text");
    send(self, (kt_event){KT_EVENT_TEXT, .name = "one"});
    send(self, (kt_event){KT_EVENT_KEY, .down = true, .ctrl = true, .name = "S"});
    send(self, (kt_event){KT_EVENT_KEY, .name = "S"});
    assert_string_equal(self->saved_text, "one");
    click(self, "text");
    send(self, (kt_event){KT_EVENT_TEXT, .name = "two"});
    send(self, (kt_event){.kind = KT_EVENT_CLOSE});
    assert_false(kt_app_has_quit(self->app));
    click(self, "Save");
    assert_string_equal(self->saved_text, "two");
}

static void question(rig *self, kt_ui *ui) {
    if (self->answer < 0) {
        self->answer = kt_ui_dialog(ui, "Sure?", "", (const char *[]){"Discard", "Cancel", NULL});
    }
}

static void a_press_too_many_discards_nothing(void **state) {
    rig *self = *state;
    draw(self);
    self->describe = question;
    self->answer = -1;
    draw(self);
    tap(self, "Space");
    assert_int_equal(self->answer, 1);
}

static void a_broken_file_leaves_the_open_work(void **state) {
    rig *self = *state;
    kt_host_switch(&self->app->host, &counter, &(kt_mode_request){.path = "a.xml"});
    draw(self);
    assert_string_equal(kt_app_message(self->app), "a.xml is broken");
    assert_ptr_equal(self->app->host.state, self);
}

static void bindings_swap_and_are_kept(void **state) {
    rig *self = *state;
    const test_path config = scratch_path("new/folder/play.conf");
    start(self, (kt_point){640, 360}, config.text);
    tap(self, "Escape");
    click(self, "Controls");
    click(self, "Confirm");
    tap(self, "X");
    start(self, (kt_point){640, 360}, config.text);
    tap(self, "Space");
    assert_int_equal(self->confirms, 0);
    tap(self, "X");
    assert_int_equal(self->confirms, 1);
    assert_int_equal(kt_bindings_find(&self->app->host.settings.bindings, "Space"),
                     KT_ACTION_OTHER);

    const test_path odd = scratch_text("odd.conf", "\xEF\xBB\xBFSSAO On\r\n\r\nmsaa 3\r\nfxaa on");
    start(self, (kt_point){640, 360}, odd.text);
    assert_contains(kt_app_message(self->app), "odd.conf:3: msaa");
    assert_null(kt_replay_record(self->app, NULL));
    assert_true(self->app->host.settings.effects.ssao && self->app->host.settings.effects.fxaa);
}

static int32_t scale_reached(kt_pace *pace, double fixed_ms, double pixel_ms) {
    for (int frame = 0; frame < 300; frame++) {
        const double scale = kt_pace_scale(pace) / 100.0;
        kt_pace_add(pace, fixed_ms + pixel_ms * scale * scale, true);
    }
    return kt_pace_scale(pace);
}

static void the_render_scale_drops_only_as_far_as_helps(void **state) {
    (void)state;
    kt_pace pace = {0};
    assert_int_equal(scale_reached(&pace, 2, 12), 100);
    assert_int_equal(scale_reached(&pace, 4, 60), 50);
    assert_int_equal(scale_reached(&pace, 2, 8), 100);
    assert_int_equal(scale_reached(&pace, 40, 1), 100);
}

#define HEAD "karat-replay 2\nsize 64 36\nmode dungeon\n"

static void damaged_replays_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<scene/>", "not a replay"},
        {"karat-replay 1\nsize 9 9\nmode dungeon\nend 0\n",
         "version 1 was recorded under older rules"},
        {"karat-replay 4\n", "newer karat-play"},
        {HEAD "tick 1 0 0 0 0 0 0\n", "cut short"},
        {HEAD "tick 2 0 0 0 0 0 0\nend 3\n", "bad.replay:5: it should hold 3 ticks"},
        {HEAD "tick 1 0 x 0 0 0 0\n", "bad.replay:4: \"x\" is not a whole number"},
        {HEAD "typed %4\n", "hexadecimal"},
        {HEAD "tick 16777216 0 0 0 0 0 0\ntick 1 0 0 0 0 0 0\n", "at most"},
        {"karat-replay 2\nsize 9 9\nmode viewer\nfile gone.xml\nend 0\n", "gone.xml"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        kt_error error;
        assert_null(kt_replay_load(scratch_text("bad.replay", cases[i][0]).text, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void a_replay_never_writes_the_users_file(void **state) {
    rig *self = *state;
    kt_error error;
    const char text[] = "<scene version='1'  ><entity><camera/></entity></scene>";
    const test_path file = scratch_text("mine.xml", text);
    const test_path path =
        scratch_text("save.replay", "karat-replay 2\nsize 640 360\nmode editor\n"
                                    "file mine.xml\ntick 1 0 4096 0 0 0 0\nend 1");
    kt_replay *replay = kt_replay_load(path.text, &error);
    kt_app *app = replay ? kt_replay_app(replay, self->context, NULL, &error) : NULL;
    assert_succeeds(app, error);
    kt_app_tick(app, kt_replay_tick(replay, 0));
    char copy[KT_PATH_BYTES];
    assert_ptr_equal(kt_host_path(&app->host, file.text, false, copy), copy);
    kt_app_destroy(app);
    kt_replay_destroy(replay);
    assert_int_not_equal(access(copy, F_OK), 0);
    kt_bytes bytes;
    assert_succeeds(kt_file_read(file.text, 999, &bytes, &error), error);
    assert_string_equal(bytes.data, text);
    free(bytes.data);
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracks_give_the_worked_values),
        RIGGED(shapes_land_on_pixels_at_every_size_and_scale),
        RIGGED(a_still_scene_is_not_drawn_again),
        RIGGED(widgets_work_by_keys_gamepad_and_mouse),
        RIGGED(quitting_asks_and_a_failed_save_stays),
        RIGGED(saving_and_closing_keep_what_is_being_typed),
        RIGGED(a_press_too_many_discards_nothing),
        RIGGED(a_broken_file_leaves_the_open_work),
        RIGGED(bindings_swap_and_are_kept),
        cmocka_unit_test(the_render_scale_drops_only_as_far_as_helps),
        cmocka_unit_test(damaged_replays_are_explained),
        RIGGED(a_replay_never_writes_the_users_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
