// The dungeon's rules, with nothing drawn.
#include "game/rules/rules.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

static void check_level(const kt_quest *quest) {
    const kt_map *level = &quest->level;
    uint8_t steps[KT_CELLS];
    kt_map_steps_from(level, NULL, level->start, steps);
    int open = 0, torches = 0, guards = 0;
    for (int32_t cell = 0; cell < KT_CELLS; cell++) {
        assert_true(kt_map_is_open(level, cell) == (steps[cell] != KT_FAR));
        assert_true(kt_cell_is_inner(cell) || level->tiles[cell] == KT_TILE_WALL);
        open += kt_map_is_open(level, cell);
        torches += level->torches[cell] > 0;
    }
    for (int32_t i = 0; i < KT_UNITS; i++) {
        const kt_unit *unit = &quest->units[i];
        assert_true(!unit->health ||
                    (steps[unit->cell] != KT_FAR && kt_quest_unit_at(quest, unit->cell) == i));
        guards += i >= KT_SQUAD && unit->health > 0;
    }
    assert_int_equal(level->tiles[level->stairs], KT_TILE_STAIRS);
    assert_in_range(steps[level->stairs], 10, KT_FAR - 1);
    assert_in_range(open, 100, KT_CELLS);
    assert_in_range(torches, 12, KT_CELLS);
    assert_in_range(guards, 6, KT_UNITS);
    assert_int_equal(quest->phase, KT_EXPLORING);
}

static void every_level_is_connected(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 1200; seed++) {
        kt_quest quest;
        kt_quest_begin(&quest, seed, (int32_t)(seed % KT_LEVEL_COUNT));
        check_level(&quest);
    }
}

static void sight_is_symmetric(void **state) {
    (void)state;
    random_source random = {6};
    int seen = 0, blocked = 0;
    for (uint32_t seed = 0; seed < 1200; seed++) {
        kt_map level;
        kt_unit guards[KT_UNITS];
        kt_map_generate(&level, guards, seed, 0);
        for (int i = 0; i < 15; i++) {
            const int32_t a = (int32_t)random_below(&random, KT_CELLS);
            for (int32_t b = 0; b < KT_CELLS && kt_map_is_open(&level, a); b++) {
                const bool sees = kt_map_sees(&level, a, b);
                assert_true(sees == kt_map_sees(&level, b, a));
                seen += sees;
                blocked += !sees && kt_cell_distance(a, b) <= KT_SIGHT_RANGE;
            }
        }
    }
    assert_true(seen > 10000 && blocked > 10000);
}

// Takes the first suggestion that works. A coward only ever waits in a fight.
static kt_deed play_one_deed(kt_quest *quest, bool coward) {
    if (kt_quest_takes_orders(quest)) {
        int32_t goals[KT_UNITS];
        const int32_t count = kt_quest_suggest(quest, goals);
        int32_t i = coward && quest->phase == KT_SQUAD_TURN ? count - 1 : 0;
        while (i < count && !kt_quest_order(quest, goals[i])) {
            i++;
        }
    }
    return kt_quest_step(quest);
}

static int32_t play_to_the_end(kt_quest *quest, bool coward) {
    for (int i = 0; i < 20000 && quest->phase < KT_WON; i++) {
        play_one_deed(quest, coward);
        for (int32_t unit = 0; unit < KT_UNITS; unit++) {
            const kt_unit *it = &quest->units[unit];
            assert_true(!it->health || (kt_quest_unit_at(quest, it->cell) == unit &&
                                        kt_map_is_open(&quest->level, it->cell)));
        }
    }
    return quest->phase;
}

static void the_game_can_be_won_and_lost(void **state) {
    (void)state;
    enum { GAMES = 20 };
    int wins = 0;
    for (uint32_t seed = 0; seed < GAMES; seed++) {
        kt_quest quest;
        kt_quest_begin(&quest, seed, 0);
        assert_in_range(play_to_the_end(&quest, false), KT_WON, KT_LOST);
        wins += quest.phase == KT_WON;
        kt_quest_begin(&quest, seed, 0);
        assert_int_equal(play_to_the_end(&quest, true), KT_LOST);
    }
    print_message("charging at the nearest guard wins %d of %d games\n", wins, GAMES);
    assert_in_range(wins, GAMES / 5, GAMES - 1);
}

static void a_loaded_game_continues_identically(void **state) {
    (void)state;
    const test_path path = scratch_path("game.sav");
    kt_error error;
    kt_quest straight, resumed;
    kt_quest_begin(&straight, 3, 0);
    resumed = straight;
    for (int i = 0; straight.phase < KT_WON; i++) {
        if (i % 7 == 0) {
            assert_succeeds(kt_quest_save(&resumed, path.text, &error), error);
            memset(&resumed, 0x55, sizeof resumed);
            assert_succeeds(kt_quest_load(&resumed, path.text, &error), error);
        }
        play_one_deed(&straight, false);
        play_one_deed(&resumed, false);
        assert_memory_equal(&straight, &resumed, sizeof straight);
    }
}

static void expect_refusal(const char *path, const char *cause) {
    kt_error error;
    kt_quest quest = {.gold = 77};
    assert_false(kt_quest_load(&quest, path, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
    assert_int_equal(quest.gold, 77);
}

static void a_damaged_save_is_refused(void **state) {
    (void)state;
    const test_path path = scratch_path("sound.sav");
    kt_error error;
    kt_quest quest;
    kt_bytes file;
    kt_quest_begin(&quest, 1, 0);
    assert_succeeds(kt_quest_save(&quest, path.text, &error), error);
    assert_succeeds(kt_file_read(path.text, 1 << 20, &file, &error), error);
    for (size_t at = 18; at < file.size; at += 13) {
        file.data[at] ^= 1;
        expect_refusal(scratch_file("flipped.sav", file.data, file.size).text, "is damaged");
        file.data[at] ^= 1;
        expect_refusal(scratch_file("short.sav", file.data, at).text, "bytes instead of");
    }
    file.data[14] = 2;
    expect_refusal(scratch_file("newer.sav", file.data, file.size).text, "has version 2");
    expect_refusal(scratch_text("scene.sav", "<scene/>").text, "not a saved game");
    free(file.data);

    quest.units[1].cell = quest.units[0].cell;
    assert_succeeds(kt_quest_save(&quest, path.text, &error), error);
    expect_refusal(path.text, "a unit's cell is wrong");
}

static void potions_wait_until_someone_is_hurt(void **state) {
    (void)state;
    kt_quest quest;
    kt_quest_begin(&quest, 1, 0);
    int32_t goals[KT_UNITS];
    const int32_t potion = quest.units[1].cell;
    quest.level.tiles[potion] = KT_TILE_POTION;
    quest.units[1].health = 0; // the fallen are not healed
    assert_true(kt_quest_suggest(&quest, goals) > 0 && goals[0] != potion);
    quest.units[2].health--;
    assert_true(kt_quest_suggest(&quest, goals) > 0 && goals[0] == potion);
}

static void the_highest_score_still_saves(void **state) {
    (void)state;
    const test_path path = scratch_path("rich.sav");
    kt_error error;
    kt_quest quest;
    kt_quest_begin(&quest, 1, 0);
    quest.gold = KT_MOST_SCORE - 1;
    quest.level.tiles[quest.units[0].cell] = KT_TILE_CHEST;
    assert_int_equal(kt_quest_step(&quest).kind, KT_DEED_GOLD);
    assert_succeeds(kt_quest_save(&quest, path.text, &error), error);
    assert_succeeds(kt_quest_load(&quest, path.text, &error), error);
    assert_int_equal(quest.gold, KT_MOST_SCORE);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_level_is_connected),
                                       cmocka_unit_test(sight_is_symmetric),
                                       cmocka_unit_test(the_game_can_be_won_and_lost),
                                       cmocka_unit_test(a_loaded_game_continues_identically),
                                       cmocka_unit_test(potions_wait_until_someone_is_hurt),
                                       cmocka_unit_test(the_highest_score_still_saves),
                                       cmocka_unit_test(a_damaged_save_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
