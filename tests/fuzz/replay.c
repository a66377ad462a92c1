// Replays, with the options that they hold. What loads must save, and load again the same.
#include "targets.h"

#include <karat/game.h>

#include <string.h>

static bool run(const uint8_t *data, size_t size) {
    const test_path path = scratch_file("input.replay", data, size);
    // These go first, or the input could name one as its scene.
    const test_path first = vacant_path("first.replay"), second = vacant_path("second.replay");
    kt_error error;
    kt_replay *replay = kt_replay_load(path.text, &error), *again;
    if (!replay) {
        return refused(&error, path.text);
    }
    assert_succeeds(kt_replay_save(replay, first.text, &error), error);
    assert_succeeds(again = kt_replay_load(first.text, &error), error);
    assert_succeeds(kt_replay_save(again, second.text, &error), error);
    assert_same_files(first.text, second.text);

    const uint32_t length = kt_replay_length(replay);
    assert_int_equal(kt_replay_length(again), length);
    for (uint32_t i = 0; i < length; i += 1 + length / 64) {
        const kt_tick *a = kt_replay_tick(replay, i), *b = kt_replay_tick(again, i);
        assert_true(a->held == b->held && a->tapped == b->tapped && a->wheel == b->wheel);
        assert_string_equal(a->typed, b->typed);
    }
    kt_replay_destroy(again);
    kt_replay_destroy(replay);
    return true;
}

static void seed(seed_taker *take) {
    static const char every_keyword[] =
        "karat-replay 2\nsize 320 200\nmode editor\nseed 3\ntitle 1\nnext-level 2\n"
        "file input.replay\nsaved-game Karat%20dungeon%0A\n# a comment\r\n"
        "option cel off\noption msaa 4\noption render-scale 50\noption key undo Ctrl+Z\n"
        "option button undo A\ntyped a%25\nbind Space\nresize 200 100\n"
        "tick 2 1 1 -5 7 1 3\nend 2\n";
    take(every_keyword, strlen(every_keyword));
    seed_with_files("examples/*.replay", take);
}

const fuzz_target replay_target = {"replay", run, seed};
