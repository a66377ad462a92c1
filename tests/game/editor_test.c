// The editor, by keys and by mouse.
#include "desk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char room[] =
    "<scene>\n<!-- my camera -->\n"
    "<entity name='camera'><transform position='0 6 8' look-at='0 0 0'/><camera "
    "fov='40'/></entity>\n"
    "<entity name='floor'><transform scale='8' position='0 0 -3'/><mesh shape='plane'/></entity>\n"
    "<!-- keep this ball -->\n"
    "<entity name='ball'><transform position='-2 0.5 0'/><mesh shape='sphere' "
    "segments='8'/></entity>\n"
    "<entity name='lamp'><transform position='-1 2 -1'/><light baked='true'/></entity>\n</scene>";

static kt_error error;
static test_path path;

static desk open_room(void) {
    desk at = {0};
    path = scratch_text("room.xml", room);
    desk_open(&at, kt_editor_mode(), path.text, (kt_point){540, 450}, NULL);
    return at;
}

static kt_entity *named(const desk *at, const char *name) {
    return kt_scene_find(at->editor->document.scene, name, NULL);
}

static kt_point pixel_of(const desk *at, kt_vec3 point) {
    kt_point pixel;
    assert_true(kt_rig_project(&at->editor->rig, point, &pixel));
    return pixel;
}

static void enter(desk *at, const char *label, const char *text) {
    desk_click(at, label);
    desk_type(at, text);
}

static char *scene_text(const desk *at) {
    const test_path copy = scratch_path("copy.xml");
    assert_succeeds(kt_scene_save(at->editor->document.scene, copy.text, &error), error);
    return desk_file_text(copy.text);
}

static void assert_scene_is(const desk *at, const char *expected) {
    char *text = scene_text(at);
    assert_true(strcmp(text, expected) == 0);
    free(text);
}

static void a_drag_moves_an_entity_in_one_step(void **state) {
    (void)state;
    desk at = open_room();
    const kt_point ball = pixel_of(&at, (kt_vec3){-2, 0.5f, 0});
    desk_drag(&at, KT_ACTION_CLICK, ball, ball);
    assert_ptr_equal(at.editor->selected, named(&at, "ball"));
    assert_false(kt_document_unsaved(&at.editor->document));
    desk_drag(&at, KT_ACTION_CLICK, ball, pixel_of(&at, (kt_vec3){0, 0.5f, 0}));
    assert_near(kt_entity_position(named(&at, "ball")).x, 0, 0.5);
    assert_near(kt_entity_position(named(&at, "ball")).y, 0.5, 0);
    desk_press(&at, KT_ACTION_UNDO);
    assert_near(kt_entity_position(named(&at, "ball")).x, -2, 0);
    assert_false(kt_document_unsaved(&at.editor->document));
    desk_close(&at);
}

static void press_all(desk *at, const char *keys) {
    for (; *keys; keys++) {
        static const char letters[] = "udlr zx"; // in the order of kt_action
        desk_press(at, (kt_action)(strchr(letters, *keys) - letters));
    }
}

static void movement_and_three_buttons_are_enough(void **state) {
    (void)state;
    desk at = open_room();
    const float step = kt_cursor_step(at.editor);
    assert_near(step, 0.5, 0);
    press_all(&at, "llll ");
    assert_ptr_equal(at.editor->selected, named(&at, "ball"));
    press_all(&at, " ruxu "); // pick it up, carry it, raise it and drop it
    const kt_vec3 moved = kt_entity_position(named(&at, "ball"));
    assert_true(moved.x == -1.5f && moved.y == 0.75f && moved.z == -0.5f);
    press_all(&at, " rrz"); // and put it back
    assert_near(kt_entity_position(named(&at, "ball")).x, -1.5, 0);

    press_all(&at, "xrz "); // the Spawn tool
    assert_near(kt_entity_position(named(&at, "cube")).x, -0.5, 0);
    press_all(&at, "xddr "); // Duplicate
    assert_ptr_equal(at.editor->selected, named(&at, "cube-2"));
    press_all(&at, "r "); // Delete
    assert_null(named(&at, "cube-2"));
    press_all(&at, "ull rr "); // Undo, Save
    char *text = desk_file_text(path.text);
    assert_contains(text, "\"cube-2\"");
    free(text);
    desk_close(&at);
}

static void the_saved_file_draws_the_same_and_keeps_comments(void **state) {
    (void)state;
    desk at = open_room();
    uint8_t *before = desk_scene_pixels(&at);
    desk_select(&at, "lamp");
    desk_click(&at, "light");
    enter(&at, "color", "1 0.2 0.1");
    assert_false(desk_same_pixels(&at, before, desk_scene_pixels(&at))); // so it was baked again
    uint8_t *edited = desk_scene_pixels(&at);
    desk_drag(&at, KT_ACTION_RIGHT_CLICK, (kt_point){50, 200}, (kt_point){120, 220});
    assert_true(at.editor->rig.moved);
    free(desk_window(&at));
    desk_press(&at, KT_ACTION_SAVE);
    assert_true(desk_same_pixels(&at, edited, desk_file_pixels(&at, path.text)));

    desk_press(&at, KT_ACTION_MENU);
    uint8_t *turned = desk_scene_pixels(&at);
    desk_click(&at, "Put the camera here");
    desk_press(&at, KT_ACTION_SAVE);
    assert_true(desk_same_pixels(&at, turned, desk_file_pixels(&at, path.text)));
    char *text = desk_file_text(path.text);
    assert_contains(text, "<!-- keep this ball -->\n  <entity name=\"ball\">");
    assert_null(strstr(text, "cursor"));
    free(text);
    desk_close(&at);
}

static void an_edit_that_breaks_the_scene_is_refused(void **state) {
    (void)state;
    desk at = open_room();
    char *before = scene_text(&at);
    desk_select(&at, "camera");
    desk_click(&at, "camera");
    enter(&at, "near", "5000");
    assert_contains(at.editor->refusal.message, "must be less than far");
    desk_click(&at, "Delete");
    assert_contains(at.editor->refusal.message, "no active camera");
    desk_select(&at, "ball");
    desk_click(&at, "material");
    enter(&at, "texture", "absent.png");
    assert_contains(at.editor->refusal.message, "absent.png");
    assert_scene_is(&at, before);
    assert_false(kt_document_unsaved(&at.editor->document));
    assert_true(desk_same_pixels(&at, desk_scene_pixels(&at), desk_file_pixels(&at, path.text)));
    free(before);
    desk_close(&at);
}

static void every_component_can_be_added_and_removed(void **state) {
    (void)state;
    desk at = open_room();
    desk_select(&at, "lamp");
    for (int kind = KT_COMPONENT_TRANSFORM; kind < KT_COMPONENT_SHADER; kind++) {
        const kt_component_kind which = (kt_component_kind)kind;
        if (!kt_entity_component(at.editor->selected, which)) {
            desk_click(&at, kt_component_type_of(which)->name);
            desk_click(&at, "Add");
            assert_non_null(kt_entity_component(at.editor->selected, which));
            desk_click(&at, "Remove");
            assert_null(kt_entity_component(at.editor->selected, which));
            desk_click(&at, kt_component_type_of(which)->name);
        }
    }
    desk_close(&at);
}

static void the_cursor_follows_the_editors_own_entity(void **state) {
    (void)state;
    desk at = open_room();
    const kt_point middle = pixel_of(&at, at.editor->cursor);
    const size_t offset = 4 * (size_t)(middle.y * at.size.x + middle.x - 30);
    enter(&at, "cursor-color", "0 0 1");
    uint8_t *small = desk_window(&at);
    enter(&at, "cursor-scale", "4");
    uint8_t *large = desk_window(&at);
    assert_memory_not_equal(small + offset, "\0\0\xFF", 3);
    assert_memory_equal(large + offset, "\0\0\xFF", 3);
    assert_false(kt_document_unsaved(&at.editor->document));
    free(small);
    free(large);
    desk_close(&at);
}

static void act_at_random(desk *at, random_source *random) {
    static const kt_action keys[] = {KT_ACTION_CONFIRM, KT_ACTION_DUPLICATE, KT_ACTION_DELETE,
                                     KT_ACTION_UP, KT_ACTION_RIGHT};
    const kt_point from = {40 + (int32_t)random_below(random, 220),
                           150 + (int32_t)random_below(random, 99)};
    const kt_point row = {400, 100 + (int32_t)random_below(random, 250)};
    switch (random_below(random, 6)) {
    case 0: desk_tab(at, "Select", (int32_t)random_below(random, 3), 3); break;
    case 1: desk_drag(at, KT_ACTION_CLICK, from, (kt_point){from.x + 30, from.y}); break;
    case 2: desk_drag(at, KT_ACTION_CLICK, row, (kt_point){row.x - 9, row.y}); break;
    case 3: desk_drag(at, KT_ACTION_RIGHT_CLICK, row, row); break;
    default: desk_press(at, keys[random_below(random, COUNT_OF(keys))]);
    }
    desk_type(at, "0.5");
    at->editor->grip = KT_NO_GRIP;
}

static void undo_and_redo_pass_through_every_state(void **state) {
    (void)state;
    enum { ACTS = 60 };
    uint32_t total = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        random_source random = {seed};
        desk at = open_room();
        desk_select(&at, "lamp");
        desk_click(&at, "Delete"); // it would bake at every step
        char *states[ACTS + 1] = {scene_text(&at)};
        uint32_t count = 0;
        for (int i = 0; i < ACTS; i++) {
            const uint64_t version = kt_undo_version(at.editor->document.undo);
            act_at_random(&at, &random);
            if (kt_undo_version(at.editor->document.undo) != version) {
                states[++count] = scene_text(&at);
            }
        }
        for (uint32_t i = count; i-- > 0;) {
            desk_press(&at, KT_ACTION_UNDO);
            assert_scene_is(&at, states[i]);
        }
        for (uint32_t i = 1; i <= count; i++) {
            desk_press(&at, KT_ACTION_REDO);
            assert_scene_is(&at, states[i]);
            free(states[i]);
        }
        total += count;
        free(states[0]);
        desk_close(&at);
    }
    assert_true(total > 50);
}

static void unsaved_edits_outlive_a_change_on_disk_and_a_request_to_quit(void **state) {
    (void)state;
    static const char theirs[] = "<scene><entity name='theirs'><camera/></entity></scene>";
    desk at = open_room();
    desk_select(&at, "ball");
    desk_click(&at, "Duplicate");
    scratch_text("room.xml", theirs);
    kt_app_poll(at.app);
    assert_non_null(named(&at, "ball-2"));
    assert_contains(at.editor->document.problem.message, "changed on disk");
    kt_app_tick(at.app, &(kt_tick){.close = true});
    assert_false(kt_app_has_quit(at.app));
    desk_click(&at, "Cancel");
    desk_press(&at, KT_ACTION_SAVE);
    char *other = desk_file_text(scratch_path("room-other.xml").text);
    assert_string_equal(other, theirs);
    free(other);
    kt_app_poll(at.app);
    assert_non_null(at.editor->selected); // its own save is no change
    scratch_text("room.xml", theirs);
    kt_app_poll(at.app);
    assert_non_null(named(&at, "theirs"));
    desk_close(&at);
}

static void a_level_takes_paint_and_torches(void **state) {
    (void)state;
    desk at = {0};
    desk_open(&at, kt_editor_mode(), NULL, (kt_point){480, 400}, NULL);
    const kt_scene *scene = at.editor->document.scene;
    const kt_hex cell = kt_hex_at(at.editor->cursor, 1);
    assert_true(kt_level_is_floor(scene, cell));
    desk_select(&at, "The scene");
    desk_click(&at, "lightmaps");
    desk_click(&at, "enabled");
    desk_select(&at, "The editor");
    desk_press(&at, KT_ACTION_OTHER);
    at.pointer = desk_widget(&at, "brush-size");
    desk_hold(&at, 0, 1);
    press_all(&at, "ruuuulz"); // a brush of 2, and the Wall tool
    assert_int_equal(at.editor->tool, KT_PAINT_WALL);
    desk_hold(&at, 1u << KT_ACTION_CONFIRM, 1);
    desk_hold(&at, 1u << KT_ACTION_CONFIRM | 1u << KT_ACTION_RIGHT, 1);
    desk_hold(&at, 0, 1);
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        assert_false(kt_level_is_floor(scene, kt_hex_neighbor(cell, side)));
    }
    desk_press(&at, KT_ACTION_UNDO);
    assert_true(kt_level_is_floor(scene, cell));
    desk_press(&at, KT_ACTION_REDO);

    at.editor->tool = KT_SPAWN;
    desk_hold(&at, 0, 1);
    desk_click(&at, "torch");
    press_all(&at, "lll ");
    desk_tab(&at, "Select", KT_SELECT, 5);
    desk_click(&at, "Duplicate");
    desk_click(&at, "light");
    enter(&at, "color", "0.25 1 0.5");
    assert_succeeds(kt_rig_release(&at.editor->rig, &error), error);
    desk_press(&at, KT_ACTION_SAVE);
    char *text = desk_file_text(at.editor->document.path);
    assert_contains(text, "shading=\"unlit\" color=\"0.25 1 0.5\""); // the flame is bound
    free(text);
    assert_true(desk_same_pixels(&at, desk_scene_pixels(&at),
                                 desk_file_pixels(&at, at.editor->document.path)));
    desk_close(&at);
}

static void a_model_is_saved_as_a_new_scene(void **state) {
    (void)state;
    static const char model[] = "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n";
    const test_path taken = scratch_text("part.xml", "mine"),
                    source = scratch_text("part.obj", model);
    desk at = {0};
    desk_open(&at, kt_editor_mode(), source.text, (kt_point){480, 400}, NULL);
    desk_select(&at, "model");
    desk_click(&at, "Duplicate");
    assert_succeeds(kt_rig_release(&at.editor->rig, &error), error);
    desk_click(&at, "Save");
    assert_true(desk_same_pixels(&at, desk_scene_pixels(&at),
                                 desk_file_pixels(&at, scratch_path("part-2.xml").text)));
    char *texts[] = {desk_file_text(taken.text), desk_file_text(source.text)};
    assert_string_equal(texts[0], "mine");
    assert_string_equal(texts[1], model);
    free(texts[0]);
    free(texts[1]);
    desk_close(&at);
}

static void raising_a_cameras_flag_lowers_the_others(void **state) {
    (void)state;
    desk at = open_room();
    desk_select(&at, "camera");
    desk_click(&at, "Duplicate");
    assert_ptr_equal(kt_scene_camera(at.editor->document.scene), named(&at, "camera"));
    desk_click(&at, "camera");
    desk_click(&at, "active");
    assert_ptr_equal(kt_scene_camera(at.editor->document.scene), named(&at, "camera-2"));
    desk_close(&at);
}

// Drags a handle from the middle of its first line, by that line's run on screen.
static void drag_handle(desk *at, int which, int32_t times) {
    const kt_handle handle = kt_gizmo_handle(at->editor, which);
    const kt_point a = pixel_of(at, handle.lines[0][0]), b = pixel_of(at, handle.lines[0][1]);
    const kt_point from = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    desk_drag(at, KT_ACTION_CLICK, from,
              (kt_point){from.x + times * (b.x - a.x), from.y + times * (b.y - a.y)});
}

static kt_vec3 transform_of(const desk *at, const char *name) {
    kt_vec3 value = {0};
    assert_true(kt_transform_get(at->editor->selected, name, &value));
    return value;
}

static void the_gizmo_moves_turns_and_scales_along_one_axis(void **state) {
    (void)state;
    desk at = open_room();
    desk_select(&at, "ball");
    const kt_handle up = kt_gizmo_handle(at.editor, 1);
    drag_handle(&at, 1, 1);
    const kt_vec3 position = transform_of(&at, "position");
    assert_true(position.x == -2 && position.z == 0);
    assert_near(position.y, 0.5f + up.lines[0][1].y - up.lines[0][0].y, 0.13);

    desk_tab(&at, "Move", 2, 3);
    drag_handle(&at, 0, 1);
    const kt_vec3 scale = transform_of(&at, "scale");
    assert_true(scale.y == 1 && scale.z == 1);
    assert_near(scale.x, 1.75, 0.11);

    desk_tab(&at, "Move", 1, 3);
    const kt_handle ring = kt_gizmo_handle(at.editor, 1);
    desk_drag(&at, KT_ACTION_CLICK, pixel_of(&at, ring.lines[4][0]),
              pixel_of(&at, ring.lines[7][0]));
    const kt_vec3 rotation = transform_of(&at, "rotation");
    assert_true(rotation.x == 0 && rotation.z == 0);
    assert_near(rotation.y, 27, 8);
    for (int steps = 0; steps < 3; steps++) {
        assert_true(kt_document_unsaved(&at.editor->document));
        desk_press(&at, KT_ACTION_UNDO);
    }
    assert_false(kt_document_unsaved(&at.editor->document));
    desk_close(&at);
}

static bool shows(const desk *at, const char *label) {
    return find_widget(at->app, label, &(kt_point){0});
}

static void the_panel_shows_what_applies_under_buttons_that_stay(void **state) {
    (void)state;
    desk at = open_room();
    desk_click(&at, "Entities");
    desk_click(&at, "Find");
    kt_app_tick(at.app, &(kt_tick){.typed = "LA"});
    assert_true(shows(&at, "lamp") && !shows(&at, "ball"));
    desk_click(&at, "lamp");
    assert_true(shows(&at, "z"));
    desk_click(&at, "light");
    assert_true(shows(&at, "radius") && shows(&at, "g"));
    assert_false(shows(&at, "cone") || shows(&at, "shadow-size"));
    desk_click(&at, "kind");
    desk_click(&at, "kind");
    desk_click(&at, "shadow");
    assert_true(shows(&at, "cone") && shows(&at, "shadow-size"));
    const kt_point save = desk_widget(&at, "Save"), cone = desk_widget(&at, "cone");
    kt_app_tick(at.app, &(kt_tick){.pointer = cone, .wheel = -3});
    assert_true(desk_widget(&at, "cone").y < cone.y);
    assert_int_equal(desk_widget(&at, "Save").y, save.y);
    desk_close(&at);
}

// A misspelt condition would hide its property for good.
static void every_condition_names_properties_and_choices_that_exist(void **state) {
    (void)state;
    for (kt_component_kind kind = 0; kind < KT_COMPONENT_KIND_COUNT; kind++) {
        const kt_component_type *type = kt_component_type_of(kind);
        for (uint32_t i = 0; i < type->property_count; i++) {
            const char *when = type->properties[i].when;
            const kt_property *other = NULL;
            for (const char *at = when; at && *at;) {
                const bool is_choice = other && at > when && strchr("=,", at[-1]);
                char word[64];
                (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(at, "!=, "), at);
                at += *word ? strlen(word) : 1;
                const char *const *choice = is_choice ? other->choices : NULL;
                while (choice && *choice && strcmp(*choice, word) != 0) {
                    choice++;
                }
                if (*word && !(is_choice ? choice && *choice
                                         : (other = kt_property_find(kind, word, NULL)) != NULL)) {
                    FAIL_TEST("<%s> %s: what is \"%s\"?", type->name, type->properties[i].name,
                              word);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_moves_an_entity_in_one_step),
        cmocka_unit_test(movement_and_three_buttons_are_enough),
        cmocka_unit_test(the_saved_file_draws_the_same_and_keeps_comments),
        cmocka_unit_test(an_edit_that_breaks_the_scene_is_refused),
        cmocka_unit_test(every_component_can_be_added_and_removed),
        cmocka_unit_test(the_cursor_follows_the_editors_own_entity),
        cmocka_unit_test(undo_and_redo_pass_through_every_state),
        cmocka_unit_test(unsaved_edits_outlive_a_change_on_disk_and_a_request_to_quit),
        cmocka_unit_test(the_gizmo_moves_turns_and_scales_along_one_axis),
        cmocka_unit_test(the_panel_shows_what_applies_under_buttons_that_stay),
        cmocka_unit_test(every_condition_names_properties_and_choices_that_exist),
        cmocka_unit_test(a_model_is_saved_as_a_new_scene),
        cmocka_unit_test(raising_a_cameras_flag_lowers_the_others),
        cmocka_unit_test(a_level_takes_paint_and_torches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
