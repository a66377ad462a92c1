// The dungeon through the app: input goes in, and pixels come out.
#include "desk.h"
#include "game/dungeon/dungeon.h"

#include <karat/game.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 320, HEIGHT = 180, MOST_TICKS = 20000 };

typedef struct picture {
    uint32_t pixels[WIDTH * HEIGHT];
} picture;

typedef struct player {
    kt_app *app;
    kt_dungeon *dungeon;
    kt_replay *replay; // may be NULL
} player;

static player start(kt_context *context, uint32_t seed, const char *path) {
    kt_error error;
    const kt_app_desc desc = {.context = context,
                              .size = {WIDTH, HEIGHT},
                              .mode = kt_dungeon_mode(),
                              .request = {.seed = seed, .path = path}};
    kt_app *app = kt_app_create(&desc, &error);
    assert_succeeds(app, error);
    return (player){.app = app, .dungeon = app->host.state};
}

static void send(player *p, kt_tick tick) {
    kt_error error;
    assert_succeeds(!p->replay || kt_replay_add(p->replay, &tick, &error), error);
    kt_app_tick(p->app, &tick);
    assert_null(kt_app_message(p->app));
}

static void tap(player *p, kt_action action) {
    send(p, (kt_tick){.tapped = 1u << action});
}

static void rest(player *p) {
    for (int i = 0; i == 0 || kt_app_is_awake(p->app); i++) {
        assert_in_range(i, 0, MOST_TICKS);
        send(p, (kt_tick){0});
    }
}

static picture shoot(kt_app *app) {
    kt_error error;
    picture shot;
    assert_succeeds(kt_app_draw(app, &(kt_output){.pixels = shot.pixels}, &error), error);
    return shot;
}

static bool same(picture a, picture b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

// In a fight the cursor is already on the nearest guard.
static void take_a_turn(player *p) {
    if (p->dungeon->quest.phase == KT_EXPLORING) {
        tap(p, KT_ACTION_OTHER);
    }
    while (p->dungeon->cursor.route.walked == 0 && !p->dungeon->cursor.route.strikes &&
           p->dungeon->cursor.route.target >= 0) {
        tap(p, KT_ACTION_OTHER);
    }
    tap(p, KT_ACTION_CONFIRM);
    rest(p);
}

static void a_scripted_player_finishes_a_level_in_a_replay(void **state) {
    kt_error error;
    player p = start(*state, 1, NULL);
    assert_succeeds(p.replay = kt_replay_record(p.app, &error), error);
    for (int turn = 0; p.dungeon->quest.depth == 0; turn++) {
        assert_in_range(turn, 0, 300);
        take_a_turn(&p);
    }
    assert_true(p.dungeon->quest.kills >= 2);
    const test_path path = scratch_path("level.replay");
    assert_succeeds(kt_replay_save(p.replay, path.text, &error), error);

    kt_replay *replay = kt_replay_load(path.text, &error);
    assert_succeeds(replay, error);
    kt_app *again = kt_replay_app(replay, *state, NULL, &error);
    assert_succeeds(again, error);
    for (uint32_t i = 0; i < kt_replay_length(replay); i++) {
        kt_app_tick(again, kt_replay_tick(replay, i));
        if (i % 200 == 0) {
            shoot(again);
        }
    }
    const kt_dungeon *replayed = again->host.state;
    assert_memory_equal(&replayed->quest, &p.dungeon->quest, sizeof replayed->quest);
    assert_true(same(shoot(again), shoot(p.app)));
    kt_app_destroy(again);
    kt_app_destroy(p.app);
    kt_replay_destroy(replay);
    kt_replay_destroy(p.replay);
}

static picture with_guard_at(player *p, int32_t cell) {
    kt_dungeon *dungeon = p->dungeon;
    dungeon->quest.units[KT_SQUAD].cell = dungeon->actors[KT_SQUAD].from = cell;
    kt_cursor_place(dungeon, dungeon->cursor.cell);
    send(p, (kt_tick){0});
    return shoot(p->app);
}

static bool borders_on_sight(const kt_quest *quest, int32_t cell) {
    bool borders = false;
    for (int side = 0; side < KT_HEX_SIDES; side++) {
        const int32_t next = kt_cell_beside(cell, side);
        borders |= quest->sight[next] == KT_VISIBLE && kt_map_is_open(&quest->level, next);
    }
    return borders;
}

// The warden stands in each hidden cell from which it could cast a shadow into sight.
static void a_guard_out_of_sight_changes_no_pixel(void **state) {
    int tried[KT_UNSEEN + 1] = {0};
    for (uint32_t seed = 1; seed <= 3; seed++) {
        kt_error error;
        player p = start(*state, seed, NULL);
        const kt_quest *quest = &p.dungeon->quest;
        p.dungeon->effects.ssao = seed == 2;
        p.dungeon->lens.distance = 40;
        assert_succeeds(kt_show_effects(p.dungeon, &error), error);
        for (int turn = 0; turn < 4; turn++) {
            take_a_turn(&p);
        }
        const picture without = with_guard_at(&p, KT_NOWHERE);
        for (int32_t cell = 0; cell < KT_CELLS; cell++) {
            if (quest->sight[cell] != KT_VISIBLE && kt_map_is_open(&quest->level, cell) &&
                borders_on_sight(quest, cell)) {
                assert_true(same(with_guard_at(&p, cell), without));
                tried[quest->sight[cell]]++;
            }
        }
        const int32_t in_sight = kt_cell_beside(quest->units[quest->leader].cell, 1);
        assert_false(same(with_guard_at(&p, in_sight), without));
        kt_app_destroy(p.app);
    }
    assert_true(tried[KT_VISITED] >= 3 && tried[KT_UNSEEN] >= 3);
}

// Guards crowd the edge of sight. Lights are not baked here, which makes a level quick.
static void hidden_guards_change_no_pixel_of_many_levels(void **state) {
    const char *asked = getenv("KARAT_SEEDS");
    const unsigned long seeds = asked ? strtoul(asked, NULL, 10) : 20;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        kt_error error;
        player p = start(*state, seed, NULL);
        const kt_quest *quest = &p.dungeon->quest;
        p.dungeon->lens.distance = 40;
        assert_succeeds(
            kt_scene_assign(p.dungeon->scenery.scene, "lightmaps.enabled=false", &error), error);
        const picture posted = with_guard_at(&p, KT_NOWHERE);
        int32_t guard = KT_SQUAD + 1;
        for (int32_t cell = 0; cell < KT_CELLS && guard < KT_SQUAD + 6; cell++) {
            if (quest->sight[cell] != KT_VISIBLE && kt_map_is_open(&quest->level, cell) &&
                borders_on_sight(quest, cell)) {
                p.dungeon->quest.units[guard].cell = p.dungeon->actors[guard].from = cell;
                guard++;
            }
        }
        assert_true(guard > KT_SQUAD + 1);
        assert_true(same(with_guard_at(&p, KT_NOWHERE), posted));
        kt_app_destroy(p.app);
    }
}

// Over many levels, what the HUD and the markers are made from ignores hidden guards.
static void routes_give_no_hidden_guard_away(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 1000; seed++) {
        kt_quest quest;
        kt_quest_begin(&quest, seed, 0);
        for (int32_t cell = 0; cell < KT_CELLS; cell++) {
            quest.sight[cell] = quest.sight[cell] == KT_UNSEEN ? KT_VISITED : quest.sight[cell];
        }
        kt_quest alone = quest;
        memset(&alone.units[KT_SQUAD], 0, (KT_UNITS - KT_SQUAD) * sizeof(kt_unit));
        kt_route route, expected;
        assert_true(kt_quest_route(&quest, quest.units[KT_SQUAD].cell, &route));
        assert_true(kt_quest_route(&alone, quest.units[KT_SQUAD].cell, &expected));
        assert_int_equal(route.target, -1);
        assert_memory_equal(route.cells, expected.cells, sizeof route.cells);
    }
}

static void the_mouse_and_the_keys_point_where_they_should(void **state) {
    player p = start(*state, 1, NULL);
    const kt_quest *quest = &p.dungeon->quest;
    const kt_vec2 size = {WIDTH, HEIGHT};
    for (int turn = 0; turn < 5; turn++) {
        p.dungeon->lens.yaw += 67;
        kt_cursor_place(p.dungeon, quest->level.start);
        tap(&p, KT_ACTION_UP);
        tap(&p, KT_ACTION_UP);
        const kt_lens *lens = &p.dungeon->lens;
        const kt_vec2 from = kt_lens_project(lens, size, kt_cell_center(quest->level.start));
        const kt_vec2 to = kt_lens_project(lens, size, kt_cell_center(p.dungeon->cursor.cell));
        assert_true(to.y < from.y - 15);
        assert_near(to.x, from.x, 12);
    }
    rest(&p);
    const int32_t goal = kt_cell_beside(quest->level.start, 1);
    const kt_vec2 at = kt_lens_project(&p.dungeon->lens, size, kt_cell_center(goal));
    const kt_point pointer = {(int32_t)at.x, (int32_t)at.y};
    send(&p, (kt_tick){.pointer = pointer});
    send(&p, (kt_tick){.pointer = pointer, .tapped = 1u << KT_ACTION_CLICK});
    assert_int_equal(quest->units[0].cell, goal);
    kt_app_destroy(p.app);
}

static void a_loaded_game_rests_and_plays_on_alike(void **state) {
    kt_error error;
    const test_path path = scratch_path("fight.sav");
    player p = start(*state, 2, NULL);
    while (p.dungeon->quest.phase == KT_EXPLORING) {
        take_a_turn(&p);
    }
    assert_true(kt_dungeon_mode()->unsaved(p.dungeon));
    assert_succeeds(kt_dungeon_mode()->save(p.dungeon, path.text, &error), error);
    assert_false(kt_dungeon_mode()->unsaved(p.dungeon));
    player loaded = start(*state, 0, path.text);
    rest(&loaded);
    shoot(loaded.app);
    send(&loaded, (kt_tick){0});
    assert_false(kt_app_needs_draw(loaded.app) || kt_app_is_awake(loaded.app));
    for (int turn = 0; turn < 6; turn++) {
        take_a_turn(&p);
        take_a_turn(&loaded);
        assert_memory_equal(&loaded.dungeon->quest, &p.dungeon->quest, sizeof(kt_quest));
    }
    kt_app_destroy(loaded.app);
    kt_app_destroy(p.app);
}

static void click(player *p, const char *label) {
    kt_point pointer;
    assert_true(find_widget(p->app, label, &pointer));
    send(p, (kt_tick){.pointer = pointer});
    send(p, (kt_tick){.pointer = pointer, .tapped = 1u << KT_ACTION_CLICK});
    rest(p);
}

static void a_lost_game_offers_a_new_one(void **state) {
    player p = start(*state, 1, NULL);
    for (int turn = 0; p.dungeon->quest.phase != KT_LOST; turn++) {
        assert_in_range(turn, 0, 300);
        if (p.dungeon->quest.phase == KT_EXPLORING) {
            take_a_turn(&p);
        } else {
            click(&p, "End turn");
        }
    }
    click(&p, "New dungeon");
    const kt_dungeon *next = p.app->host.state;
    assert_int_equal(next->quest.seed, 2);
    assert_int_equal(next->quest.phase, KT_EXPLORING);
    kt_app_destroy(p.app);
}

static void a_won_game_offers_the_same_again(void **state) {
    player p = start(*state, 1, NULL);
    kt_quest *quest = &p.dungeon->quest;
    quest->depth = KT_LEVEL_COUNT - 1;
    quest->level.stairs = quest->units[1].cell;
    assert_true(kt_quest_order(quest, quest->level.stairs));
    rest(&p);
    assert_int_equal(quest->phase, KT_WON);
    click(&p, "The same again");
    const kt_dungeon *next = p.app->host.state;
    assert_true(next->quest.seed == 1 && next->quest.depth == 0);
    kt_app_destroy(p.app);
}

static void an_edited_level_stays_only_once_it_is_saved(void **state) {
    const test_path folder = scratch_path("data"), level = scratch_path("data/level-1.xml");
    for (int saves = 0; saves < 2; saves++) {
        kt_error error;
        const kt_app_desc desc = {
            *state, {480, 270}, kt_dungeon_mode(), .data_folder = folder.text};
        player p = {.app = kt_app_create(&desc, &error)};
        tap(&p, KT_ACTION_MENU);
        click(&p, "Edit this level");
        assert_int_equal(access(level.text, F_OK), 0);
        kt_app_tick(p.app, &(kt_tick){.tapped = (uint32_t)saves << KT_ACTION_SAVE});
        kt_app_destroy(p.app);
        assert_int_equal(access(level.text, F_OK) == 0, saves);
    }
}

static picture render(kt_context *context, kt_scene *scene) {
    kt_error error;
    picture shot;
    const kt_frame_options options = {.width = WIDTH, .height = HEIGHT};
    const kt_frame *frame = kt_scene_frame(scene, &options, &error);
    assert_succeeds(frame, error);
    assert_succeeds(kt_render(context, frame, &(kt_output){.pixels = shot.pixels}, &error), error);
    return shot;
}

static void a_level_is_a_scene_that_saves_and_can_be_painted(void **state) {
    kt_error error;
    const test_path path = scratch_path("level.xml");
    player p = start(*state, 4, NULL);
    kt_scene *live = p.dungeon->scenery.scene;
    assert_succeeds(kt_scene_save(live, path.text, &error), error);
    kt_scene *scene = kt_scene_open(*state, path.text, &error);
    assert_succeeds(scene, error);
    const picture before = render(*state, live);
    assert_true(same(render(*state, scene), before));

    const kt_hex cell = kt_hex_neighbor(kt_cell_hex(p.dungeon->quest.level.start), 1);
    assert_true(kt_level_is_floor(scene, cell));
    assert_succeeds(kt_level_paint(scene, &cell, 1, false, &error), error);
    assert_false(kt_level_is_floor(scene, cell));
    assert_false(same(render(*state, scene), before));
    kt_scene_destroy(scene);
    kt_app_destroy(p.app);
}

static void the_cages_cover_everything(void **state) {
    kt_error error;
    for (int32_t depth = 0; depth < KT_LEVEL_COUNT; depth++) {
        kt_scene *scene = kt_level_scene(*state, 9, depth, &error);
        assert_succeeds(scene, error);
        uint8_t cells[KT_CELLS];
        memset(cells, KT_UNSEEN, sizeof cells);
        const kt_fog_map map = {KT_LEVEL_COLUMNS, KT_LEVEL_ROWS, cells};
        kt_entity *fog = kt_scene_find(scene, "fog", &error);
        const picture lit = render(*state, scene);
        assert_succeeds(kt_fog_set(kt_entity_component(fog, KT_COMPONENT_FOG), &map, &error) &&
                            kt_scene_assign(scene, "fog.fog-of-war.enabled=true", &error),
                        error);
        const picture hidden = render(*state, scene);
        assert_false(same(hidden, lit));
        assert_memory_equal(hidden.pixels, hidden.pixels + 1, sizeof hidden - sizeof(uint32_t));
        kt_scene_destroy(scene);
    }
}

static int open_context(void **state) {
    *state = kt_context_create(NULL, NULL);
    return *state ? 0 : -1;
}

static int close_context(void **state) {
    kt_context_destroy(*state);
    return 0;
}

static uint32_t pixel_at(player *p, const picture *shot, kt_vec3 point) {
    const kt_vec2 at = kt_lens_project(&p->dungeon->lens, (kt_vec2){WIDTH, HEIGHT}, point);
    return shot->pixels[(int)at.y * WIDTH + (int)at.x];
}

static bool is_near(uint32_t pixel, int red, int green, int blue) {
    uint8_t bytes[4];
    memcpy(bytes, &pixel, sizeof bytes);
    return abs(bytes[0] - red) <= 1 && abs(bytes[1] - green) <= 1 && abs(bytes[2] - blue) <= 1;
}

static void the_leader_and_the_route_show_through_what_hides_them(void **state) {
    kt_error error;
    player p = start(*state, 7, NULL);
    kt_scene *scene = p.dungeon->scenery.scene;
    const kt_property *mode = kt_property_find(KT_COMPONENT_FOG, "mode", NULL);
    const kt_component *fog = kt_entity_component(p.dungeon->scenery.fog, KT_COMPONENT_FOG);
    assert_string_equal(mode->choices[kt_property_get(fog, mode).integer], "subtract");
    p.dungeon->lens.distance = 9;
    tap(&p, KT_ACTION_UP);
    tap(&p, KT_ACTION_UP);
    rest(&p);
    kt_vec3 chest = p.dungeon->actors[0].place,
            dot = kt_cell_center(p.dungeon->cursor.route.cells[0]);
    chest.y = 1;
    dot.y = 0.04f;
    const picture open = shoot(p.app);
    assert_false(is_near(pixel_at(&p, &open, chest), 0x4C, 0x7C, 0xE0));

    // A roof, which is drawn when the first walls are.
    kt_entity *wall = kt_scene_find(scene, "brick-0", &error);
    assert_succeeds(
        wall && kt_entity_set(wall, KT_COMPONENT_MESH, "shape", "plane", &error) &&
            kt_entity_set(wall, KT_COMPONENT_MESH, "moving", "true", &error) &&
            kt_entity_set(wall, KT_COMPONENT_TRANSFORM, "position", "-4 3 -4", &error) &&
            kt_entity_set(wall, KT_COMPONENT_TRANSFORM, "scale", "200", &error),
        error);
    kt_host_redraw(&p.app->host);
    const picture roofed = shoot(p.app);
    assert_true(is_near(pixel_at(&p, &roofed, chest), 0x4C, 0x7C, 0xE0));
    assert_true(is_near(pixel_at(&p, &roofed, dot), 0xB8 * 3 / 4, 0xF4 * 3 / 4, 0xFF * 3 / 4));
    kt_app_destroy(p.app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_leader_and_the_route_show_through_what_hides_them),
        cmocka_unit_test(a_scripted_player_finishes_a_level_in_a_replay),
        cmocka_unit_test(a_guard_out_of_sight_changes_no_pixel),
        cmocka_unit_test(the_cages_cover_everything),
        cmocka_unit_test(a_lost_game_offers_a_new_one),
        cmocka_unit_test(a_won_game_offers_the_same_again),
        cmocka_unit_test(an_edited_level_stays_only_once_it_is_saved),
        cmocka_unit_test(hidden_guards_change_no_pixel_of_many_levels),
        cmocka_unit_test(routes_give_no_hidden_guard_away),
        cmocka_unit_test(the_mouse_and_the_keys_point_where_they_should),
        cmocka_unit_test(a_loaded_game_rests_and_plays_on_alike),
        cmocka_unit_test(a_level_is_a_scene_that_saves_and_can_be_painted)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
