// Saved games. What loads must save to the same bytes, and play on to states that load too.
#include "game/rules/rules.h"
#include "targets.h"

#include <stdlib.h>
#include <string.h>

enum { DEEDS = 6 };

// No fuzzer would get past the checksum, so it is mended first.
static test_path write_with_checksum(const uint8_t *data, size_t size) {
    uint8_t *bytes = calloc(size + 1, 1);
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        const bool is_sum = i + 4 >= size;
        bytes[i] = is_sum ? (uint8_t)sum : data[i];
        sum = is_sum ? sum >> 8 : kt_scramble(sum + data[i] + 1);
    }
    const test_path path = scratch_file("input.save", bytes, size);
    free(bytes);
    return path;
}

static void play_one_deed(kt_quest *quest) {
    if (kt_quest_takes_orders(quest)) {
        int32_t goals[KT_UNITS];
        const int32_t count = kt_quest_suggest(quest, goals);
        for (int32_t i = 0; i < count && !kt_quest_order(quest, goals[i]); i++) {
        }
    }
    (void)kt_quest_step(quest);
}

static test_path save_and_load(const kt_quest *quest) {
    const test_path path = vacant_path("again.save");
    kt_error error;
    kt_quest loaded;
    assert_succeeds(kt_quest_save(quest, path.text, &error), error);
    assert_succeeds(kt_quest_load(&loaded, path.text, &error), error);
    assert_true(memcmp(quest, &loaded, sizeof loaded) == 0);
    return path;
}

static bool run(const uint8_t *data, size_t size) {
    const test_path path = write_with_checksum(data, size);
    kt_error error;
    kt_quest quest;
    if (!kt_quest_load(&quest, path.text, &error)) {
        return refused(&error, path.text);
    }
    assert_same_files(path.text, save_and_load(&quest).text);
    for (int i = 0; i < DEEDS; i++) {
        play_one_deed(&quest);
    }
    (void)save_and_load(&quest);
    return true;
}

// The first state of each phase on each level of one game.
static void seed(seed_taker *take) {
    bool taken[KT_LEVEL_COUNT][KT_LOST + 1] = {0};
    kt_quest quest;
    kt_quest_begin(&quest, 3, KT_LEVEL_COUNT - 2);
    for (bool over = false; !over; play_one_deed(&quest)) {
        if (!taken[quest.depth][quest.phase]) {
            taken[quest.depth][quest.phase] = true;
            seed_with_files(save_and_load(&quest).text, take);
        }
        over = quest.phase >= KT_WON;
    }
}

const fuzz_target save_target = {"save", run, seed};
