// The editor loses no work and has no dead end, whatever happens to its files.
#include "desk.h"

#include "game/dungeon/dungeon.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static kt_error error;

static const char small_part[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
                  large_part[] = "v 0 0 0\nv 2.5 0 0\nv 0 1 0\nf 1 2 3\n";
static const char room[] =
    "<scene><entity name='camera'><transform position='0 2 6'/><camera/></entity>"
    "<entity name='part'><mesh src='part.obj'/></entity></scene>";

static desk edit(const char *name) {
    desk at = {0};
    desk_open(&at, kt_editor_mode(), scratch_path(name).text, (kt_point){480, 600}, NULL);
    return at;
}

static kt_entity *named(const desk *at, const char *name) {
    return kt_scene_find(kt_app_scene(at->app), name, NULL);
}

static float width_of(const desk *at, const char *name) {
    return kt_scene_bounds(kt_app_scene(at->app), named(at, name)).max.x;
}

static void duplicate(desk *at, const char *name) {
    desk_select(at, name);
    desk_click(at, "Duplicate");
}

static void wait_a_second(desk *at) {
    for (int i = 0; i < 50; i++) {
        kt_app_poll(at->app);
        desk_hold(at, 0, 1);
    }
}

static bool shows(const desk *at, const char *label) {
    return find_widget(at->app, label, &(kt_point){0});
}

static void choose(desk *at, const char *entry) {
    desk_press(at, KT_ACTION_MENU);
    desk_click(at, entry);
}

// The name's field is the first widget of those screens.
static void give_name(desk *at, const char *name) {
    desk_press(at, KT_ACTION_CONFIRM);
    desk_offer(at, name);
}

static void assert_file_holds(const char *name, const char *part) {
    char *text = desk_file_text(scratch_path(name).text);
    assert_contains(text, part);
    free(text);
}

static void the_history_outlives_changes_to_models_and_a_touch(void **state) {
    (void)state;
    scratch_text("a/part.obj", small_part);
    scratch_text("a/room.xml", room);
    desk at = edit("a/room.xml");
    duplicate(&at, "part");
    scratch_text("a/part.obj", large_part);
    kt_app_poll(at.app);
    assert_near(width_of(&at, "part"), 2.5, 0); // at once, though nothing is saved
    desk_press(&at, KT_ACTION_SAVE);

    scratch_text("a/part.obj", "f 1 2 3\n");
    kt_app_poll(at.app);
    assert_contains(at.editor->document.problem.message, "part.obj");
    assert_near(width_of(&at, "part"), 2.5, 0);
    scratch_text("a/part.obj", small_part);
    char *same = desk_file_text(scratch_path("a/room.xml").text);
    assert_true(kt_file_write(scratch_path("a/room.xml").text, same, strlen(same), &error));
    free(same);
    kt_app_poll(at.app);
    assert_near(width_of(&at, "part"), 1, 0);
    assert_string_equal(at.editor->document.problem.message, "");
    desk_press(&at, KT_ACTION_UNDO);
    assert_null(named(&at, "part-2"));
    desk_close(&at);
}

static test_path write_shader(const char *uniforms, const char *color) {
    char text[256];
    (void)snprintf(text, sizeof text, "%s\nvec4 pixel() { return vec4(%s); }\n", uniforms, color);
    return scratch_text("b/glow.glsl", text);
}

static void the_history_outlives_a_change_to_a_shader(void **state) {
    (void)state;
    const test_path shaders = write_shader("uniform float gain;", "gain");
    const test_path path = scratch_text(
        "b/room.xml", "<scene><entity><transform position='0 0 3'/><camera/></entity><entity "
                      "name='box'><mesh shape='cube'/><shader name='glow'/></entity></scene>");
    desk at = {0};
    desk_open(&at, kt_editor_mode(), path.text, (kt_point){480, 600}, shaders.text);
    desk_select(&at, "box");
    desk_click(&at, "shader");
    desk_click(&at, "gain");
    desk_type(&at, "0.5");
    desk_click(&at, "Delete");
    desk_press(&at, KT_ACTION_SAVE);
    write_shader("uniform float gain;", "1.0 - gain");
    kt_app_poll(at.app);
    assert_string_equal(kt_app_message(at.app), "Reloaded the shaders");
    desk_press(&at, KT_ACTION_UNDO);
    desk_press(&at, KT_ACTION_UNDO);
    uint8_t *pixels = desk_scene_pixels(&at);
    assert_int_equal(pixels[(size_t)4 * (300 * 480 + 240)], 255);
    free(pixels);

    desk_press(&at, KT_ACTION_SAVE);
    write_shader("uniform vec2 gain;", "gain, gain");
    kt_app_poll(at.app);
    assert_contains(kt_app_message(at.app), "end the steps to undo");
    assert_false(kt_undo_has_steps(at.editor->document.undo));
    desk_close(&at);
}

// The gate is shut again before the editor takes the result, so the window cannot compile it too.
static void compile_behind_a_message(desk *at, const char *header) {
    scratch_text("red.h", header);
    kt_app_poll(at->app);
    assert_contains(kt_app_message(at->app), "Compiling");
    desk_select(at, "box");
    const test_path gate = scratch_text("gate", "");
    assert_true(kt_worker_wait(at->editor->compiler.worker, -1));
    assert_int_equal(remove(gate.text), 0);
    kt_app_poll(at->app);
    kt_app_poll(at->app);
}

static void the_editor_works_on_while_a_shader_compiles(void **state) {
    (void)state;
    const test_path shaders = desk_gated_shader(), gate = scratch_text("gate", "");
    const test_path path = scratch_text(
        "gated/flat.xml", "<scene><entity><transform position='0 0 3'/><camera/></entity><entity "
                          "name='box'><mesh shape='cube'/><shader name='flat'/></entity></scene>");
    desk at = {0};
    desk_open(&at, kt_editor_mode(), path.text, (kt_point){480, 600}, shaders.text);
    at.app->host.windowed = true;
    assert_int_equal(remove(gate.text), 0);
    compile_behind_a_message(&at, "#error unfinished\n");
    assert_contains(at.editor->document.problem.message, "unfinished");
    compile_behind_a_message(&at, "#define RED 0.2f\n");
    assert_string_equal(at.editor->document.problem.message, "");
    uint8_t *pixels = desk_scene_pixels(&at);
    assert_int_equal(pixels[(size_t)4 * (300 * 480 + 240)], 51);
    free(pixels);
    desk_close(&at);
    assert_int_equal(unsetenv("CC"), 0);
}

static void unsaved_edits_are_offered_until_they_are_saved_or_discarded(void **state) {
    (void)state;
    scratch_text("c/part.obj", small_part);
    scratch_text("c/room.xml", room);
    desk first = edit("c/room.xml"), at = edit("c/room.xml");
    duplicate(&first, "part");
    wait_a_second(&first);
    wait_a_second(&at);
    assert_false(shows(&at, "Recover")); // the first is still running
    desk_close(&at);
    desk_close(&first);

    at = edit("c/other.xml");
    wait_a_second(&at);
    desk_click(&at, "Later");
    desk_close(&at);

    at = edit("c/room.xml");
    wait_a_second(&at);
    desk_click(&at, "Recover");
    assert_non_null(named(&at, "part-2"));
    assert_true(kt_app_has_unsaved_work(at.app));
    desk_press(&at, KT_ACTION_SAVE);
    assert_file_holds("c/room.xml", "\"part-2\"");
    assert_file_holds("c/room.xml", "src=\"part.obj\"");
    duplicate(&at, "part");
    wait_a_second(&at);
    choose(&at, "Quit");
    desk_click(&at, "Discard");
    desk_close(&at);

    at = edit("c/room.xml");
    wait_a_second(&at);
    assert_false(shows(&at, "Recover"));
    desk_close(&at);
}

static void a_scene_that_cannot_be_written_is_saved_elsewhere(void **state) {
    (void)state;
    scratch_text("d/part.obj", small_part);
    scratch_text("d/mine/large.obj", large_part);
    scratch_text("d/mine/taken.xml", "precious");
    const test_path path = scratch_text("d/room.xml", room);
    desk at = edit("d/room.xml");
    duplicate(&at, "part");
    assert_int_equal(chmod(path.text, 0444), 0);
    const bool was_root = geteuid() == 0 && seteuid(65534) == 0; // whom no permission stops
    desk_click(&at, "Save");
    assert_true(!was_root || seteuid(0) == 0);
    assert_contains(kt_app_message(at.app), "room.xml");
    desk_click(&at, "OK");
    desk_click(&at, "Cancel");
    desk_click(&at, "Save as…");
    desk_click(&at, "mine/");
    desk_click(&at, "taken.xml");
    desk_click(&at, "Save");
    desk_click(&at, "Keep it");
    assert_file_holds("d/mine/taken.xml", "precious");
    desk_click(&at, NULL);
    desk_offer(&at, "Zürich");
    assert_file_holds("d/mine/Zürich.xml", "src=\"../part.obj\"");

    desk_click(&at, "mesh");
    desk_click(&at, "src");
    desk_type(&at, "large.obj"); // beside the new file
    desk_press(&at, KT_ACTION_SAVE);
    assert_file_holds("d/mine/Zürich.xml", "src=\"large.obj\"");
    assert_file_holds("d/room.xml", room);
    desk_close(&at);
}

static void a_new_or_empty_file_opens_furnished(void **state) {
    (void)state;
    const char *const contents[] = {NULL, "", "\xEF\xBB\xBF\r\n", "<scene/>"};
    scratch_text("e/keep", "");
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        if (contents[i]) {
            scratch_text("e/new.xml", contents[i]);
        }
        desk at = edit("e/new.xml");
        assert_true(named(&at, "camera") && named(&at, "sun") && named(&at, "grid"));
        desk_press(&at, KT_ACTION_SAVE);
        assert_true(desk_same_pixels(&at, desk_scene_pixels(&at),
                                     desk_file_pixels(&at, scratch_path("e/new.xml").text)));
        desk_close(&at);
    }
}

static void a_missing_model_is_mended_in_a_field_that_keeps_its_text(void **state) {
    (void)state;
    scratch_text("f/found.obj", large_part);
    scratch_text("f/room.xml", room);
    desk at = edit("f/room.xml");
    assert_contains(at.editor->document.problem.message, "part.obj");
    desk_select(&at, "part");
    desk_click(&at, "mesh");
    desk_click(&at, "src");
    desk_offer(&at, "found.obj");
    assert_near(width_of(&at, "part"), 2.5, 0);
    assert_string_equal(at.editor->document.problem.message, "");

    desk_click(&at, "src");
    desk_offer(&at, "found.ob");
    assert_contains(at.editor->refusal.message, "found.ob");
    desk_offer(&at, "j");
    assert_false(kt_ui_typing(at.app->ui));
    assert_near(width_of(&at, "part"), 2.5, 0);

    desk_press(&at, KT_ACTION_UNDO);
    assert_near(width_of(&at, "part"), 0.5, 0); // the stand-in
    scratch_text("f/part.obj", small_part);
    kt_app_poll(at.app);
    assert_near(width_of(&at, "part"), 1, 0);
    desk_close(&at);
}

static kt_point cell_pixel(const desk *at, int32_t cell) {
    kt_point pixel;
    assert_true(kt_rig_project(&at->editor->rig, kt_cell_center(cell), &pixel));
    return pixel;
}

static void a_level_is_built_saved_opened_played_and_inspected(void **state) {
    (void)state;
    scratch_text("g/keep", "");
    desk at = {0};
    desk_open(&at, kt_editor_mode(), scratch_path("g/first.xml").text, (kt_point){640, 360}, NULL);
    choose(&at, "New file…");
    give_name(&at, "cave");
    desk_click(&at, "New level");
    const int32_t stairs = kt_level_stairs(kt_app_scene(at.app));
    const int32_t aside = stairs + KT_LEVEL_COLUMNS - 1;
    desk_tab(&at, "Select", 1, 5);
    desk_drag(&at, KT_ACTION_CLICK, cell_pixel(&at, aside), cell_pixel(&at, aside));
    kt_entity *second_knight = at.editor->selected;
    desk_select(&at, "The editor");
    desk_click(&at, "Play");
    assert_contains(kt_app_message(at.app), "one knight");
    assert_ptr_equal(at.editor->selected, second_knight);
    desk_click(&at, "OK");
    desk_click(&at, "Undo");
    desk_click(&at, "chest");
    desk_drag(&at, KT_ACTION_CLICK, cell_pixel(&at, aside), cell_pixel(&at, aside));
    desk_click(&at, "Save");
    choose(&at, "Open…");
    desk_click(&at, "cave.xml");
    assert_false(kt_undo_has_steps(at.editor->document.undo));

    duplicate(&at, "brazier");
    const kt_editor *editor = at.editor;
    desk_click(&at, "Play");
    const kt_dungeon *game = at.app->host.state;
    assert_true(kt_app_plays(at.app));
    assert_int_equal(game->quest.level.tiles[aside], KT_TILE_CHEST);
    desk_hold(&at, 0, 30);
    uint8_t *played = desk_scene_pixels(&at);
    choose(&at, "Inspect this frame");
    assert_ptr_equal(at.app->host.start.mode, kt_viewer_mode());
    assert_true(desk_same_pixels(&at, played, desk_file_pixels(&at, at.app->host.start.path)));
    desk_click(&at, "Back to the game");
    for (int orders = 0; game->quest.phase != KT_WON; orders++) {
        assert_in_range(orders, 0, 9);
        desk_press(&at, KT_ACTION_OTHER);
        desk_press(&at, KT_ACTION_CONFIRM);
        desk_hold(&at, 0, 90);
    }
    assert_true(game->quest.gold > 0);
    desk_click(&at, "Back");
    assert_ptr_equal(at.editor, editor);
    assert_int_not_equal(access(scratch_path("data/played.xml").text, F_OK), 0);

    // Quitting from above still asks about the edits beneath.
    choose(&at, "Inspect this frame");
    kt_app_tick(at.app, &(kt_tick){.close = true});
    assert_false(kt_app_has_quit(at.app));
    desk_click(&at, "Discard");
    assert_true(kt_app_has_quit(at.app));
    desk_close(&at);
}

static void the_mouse_alone_leads_from_the_inspector_to_the_game_and_the_editor(void **state) {
    (void)state;
    const test_path path = scratch_text("h/cave.xml", "");
    desk at = {.context = kt_context_create(NULL, &error)};
    kt_scene *level = kt_level_blank(at.context, &error);
    assert_succeeds(level && kt_scene_save(level, path.text, &error), error);
    kt_scene_destroy(level);
    desk_open(&at, kt_viewer_mode(), path.text, (kt_point){640, 360}, NULL);
    assert_true(shows(&at, "0  knight")); // by its type, since it has no name
    desk_click(&at, "Play");
    assert_true(kt_app_plays(at.app));
    const kt_point menu = {620, 352};
    desk_drag(&at, KT_ACTION_CLICK, menu, menu);
    desk_click(&at, "Back to the inspector");
    desk_click(&at, "Edit");
    assert_ptr_equal(at.app->host.start.mode, kt_editor_mode());
    desk_close(&at);
}

static void defeat_offers_the_saved_game(void **state) {
    (void)state;
    desk at = {0};
    desk_open(&at, kt_dungeon_mode(), NULL, (kt_point){480, 270}, NULL);
    kt_dungeon *game = at.app->host.state;
    game->quest.gold = 77;
    desk_press(&at, KT_ACTION_SAVE);
    game->quest.gold = 99;
    game->quest.phase = KT_LOST;
    desk_hold(&at, 0, 1);
    desk_press(&at, KT_ACTION_CONFIRM);
    game = at.app->host.state;
    assert_true(game->quest.gold == 77 && game->quest.phase == KT_EXPLORING);
    desk_close(&at);
}

// A test that ends with unsaved edits must not leave an offer to the next.
static int forget_edits(void **state) {
    (void)state;
    char command[sizeof(test_path) + 16];
    (void)snprintf(command, sizeof command, "rm -rf '%s'", scratch_path("data").text);
    return system(command);
}

#define TEST(name) cmocka_unit_test_teardown(name, forget_edits)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_history_outlives_changes_to_models_and_a_touch),
        TEST(the_history_outlives_a_change_to_a_shader),
        TEST(the_editor_works_on_while_a_shader_compiles),
        TEST(unsaved_edits_are_offered_until_they_are_saved_or_discarded),
        TEST(a_scene_that_cannot_be_written_is_saved_elsewhere),
        TEST(a_new_or_empty_file_opens_furnished),
        TEST(a_missing_model_is_mended_in_a_field_that_keeps_its_text),
        TEST(a_level_is_built_saved_opened_played_and_inspected),
        TEST(the_mouse_alone_leads_from_the_inspector_to_the_game_and_the_editor),
        TEST(defeat_offers_the_saved_game)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
