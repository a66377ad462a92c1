// The game, the editor and the inspector when memory runs out. They tell of it on screen.
#include "game/app/state.h"
#include "game/editor/editor.h"
#include "jobs.h"

#include <karat/game.h>

#include <stdio.h>
#include <string.h>

enum { WIDTH = 480, HEIGHT = 270 };

static test_path scene_path;
static uint8_t pixels[32 * 18 * 4];
static bool troubled; // a message is on screen, so the script no longer applies

static void heed(const char *message) {
    if (!troubled && message && strstr(message, "memory")) {
        troubled = accept_failure(message, "the app");
        give_up();
    }
}

static kt_app *open_app(kt_context *context, const kt_mode *mode, const char *path) {
    const kt_app_desc desc = {context, {WIDTH, HEIGHT}, mode, {7, path}, .temporary = true};
    kt_app *app;
    troubled = false;
    MUST(app = kt_app_create(&desc, &error));
    heed(kt_app_message(app));
    return app;
}

static void press(kt_app *app, kt_action action) {
    for (int down = 1; down >= 0; down--) {
        kt_app_tick(app, &(kt_tick){.held = (uint32_t)down << action, .pointer = {150, 140}});
        heed(kt_app_message(app));
    }
}

// Few pixels are enough to make the frame, and the last chance to tell of a failure.
static void draw(kt_app *app) {
    kt_app_tick(app, &(kt_tick){.size = {32, 18}});
    heed(kt_app_message(app));
    while (!kt_app_draw(app, &(kt_output){.pixels = pixels}, &error)) {
        accept_failure(error.message, "kt_app_draw");
        kt_app_tick(app, &(kt_tick){0});
        give_up();
    }
    heed(kt_app_message(app));
    note(pixels, sizeof pixels);
}

static void note_scene(kt_app *app, kt_context *context) {
    const kt_frame *frame;
    MUST(frame = kt_host_scene_frame(&app->host, &error));
    note_frame(context, frame);
}

static void edit(void) {
    kt_context *context = open_context();
    kt_app *app = open_app(context, kt_editor_mode(), scene_path.text);
    static const kt_action script[] = {KT_ACTION_CONFIRM, KT_ACTION_DUPLICATE, KT_ACTION_DELETE,
                                       KT_ACTION_UNDO, KT_ACTION_SAVE};
    for (size_t i = 0; i < COUNT_OF(script); i++) {
        press(app, script[i]);
        heed(((const kt_editor *)app->host.state)->refusal.message);
    }
    draw(app);
    note_scene(app, context);
    kt_app_destroy(app);
    kt_context_destroy(context);
}

// The scene needs its camera, so this is refused, and taken back if that is still possible.
static void delete_the_camera(void) {
    kt_context *context = open_context();
    kt_app *app = open_app(context, kt_editor_mode(), scene_path.text);
    kt_editor *editor = app->host.state;
    kt_editor_select(editor, kt_scene_camera(editor->document.scene));
    assert_false(kt_edit_delete(editor));
    assert_ptr_equal(editor->selected, kt_scene_camera(editor->document.scene));
    kt_app_destroy(app);
    kt_context_destroy(context);
}

static void view(void) {
    kt_context *context = open_context();
    kt_app *app = open_app(context, kt_viewer_mode(), scene_path.text);
    press(app, KT_ACTION_CLICK);
    draw(app);
    MUST(kt_app_draw(app, &(kt_output){.pixels = pixels}, &error)); // keeps the still scene
    heed(kt_app_message(app));
    kt_app_destroy(app);
    kt_context_destroy(context);
}

static void record_and_replay(void) {
    const test_path path = scratch_path("a.replay");
    kt_context *context = open_context();
    kt_app *app = open_app(context, kt_viewer_mode(), scene_path.text);
    kt_replay *replay;
    MUST(replay = kt_replay_record(app, &error));
    MUST(kt_replay_add(replay, &(kt_tick){.wheel = 1}, &error));
    MUST(kt_replay_save(replay, path.text, &error));
    kt_replay_destroy(replay);
    kt_app_destroy(app);
    note_file(path.text);
    MUST(replay = kt_replay_load(path.text, &error));
    note(&kt_replay_tick(replay, 0)->wheel, sizeof(int32_t));
    kt_replay_destroy(replay);
    scratch_text("a.replay", "karat-replay 2\nsize 9 9\nmode dungeon\nsaved-game x\nend 0");
    MUST(replay = kt_replay_load(path.text, &error));
    kt_replay_destroy(replay);
    kt_context_destroy(context);
}

// Drawing it would bake a whole level each time.
static void play(void) {
    kt_context *context = open_context();
    kt_app *app = open_app(context, kt_dungeon_mode(), NULL);
    press(app, KT_ACTION_OTHER);
    press(app, KT_ACTION_CONFIRM);
    press(app, KT_ACTION_SAVE);
    kt_app_destroy(app);
    kt_context_destroy(context);
}

static void the_editor(void **state) {
    (void)state;
    fail_each_allocation(edit);
    fail_each_allocation(delete_the_camera);
}

static void the_inspector(void **state) {
    (void)state;
    fail_each_allocation(view);
}

static void replays(void **state) {
    (void)state;
    fail_each_allocation(record_and_replay);
}

static void the_dungeon(void **state) {
    (void)state;
    fail_each_allocation(play);
}

int main(void) {
    scene_path = scratch_text("small.xml", small_scene);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_editor),
                                       cmocka_unit_test(the_inspector), cmocka_unit_test(replays),
                                       cmocka_unit_test(the_dungeon)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
