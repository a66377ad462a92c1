// Recording ticks, and starting the app again as it was.
#include "replay.h"

#include <stdlib.h>
#include <string.h>

kt_replay *kt_replay_allocate(kt_error *error) {
    kt_replay *replay = calloc(1, sizeof *replay);
    if (!replay) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    replay->settings = kt_settings_default();
    replay->next_level = 1;
    replay->version = KT_REPLAY_VERSION;
    return replay;
}

void kt_replay_destroy(kt_replay *replay) {
    if (replay) {
        free(replay->saved_game.data);
        free(replay->runs);
        free(replay);
    }
}

kt_replay *kt_replay_record(kt_app *app, kt_error *error) {
    if (app->settings_faulty) {
        // Its message would be on screen now, but not in the replay.
        kt_error_set(error, "cannot record until this is mended: %.900s", app->host.alert);
        return NULL;
    }
    kt_replay *replay = kt_replay_allocate(error);
    if (!replay ||
        (kt_host_has_saved_game(&app->host) &&
         !kt_file_read(app->host.save_path, KT_MAX_REPLAY_BYTES / 4, &replay->saved_game, error))) {
        kt_replay_destroy(replay);
        return NULL;
    }
    char path[KT_PATH_BYTES];
    kt_app_free_level(app, path);
    app->host.steady = true;
    replay->size = app->host.size;
    replay->start = app->host.start;
    if (app->host.start.path[0] && realpath(app->host.start.path, path)) {
        // The folder may be a link, but the name shows on screen.
        const char *own = kt_base_name(app->host.start.path);
        (void)snprintf(replay->start.path, KT_PATH_BYTES, "%s",
                       strcmp(own, kt_base_name(path)) == 0 ? path : app->host.start.path);
    }
    replay->title = app->host.menu == KT_TITLE_MENU;
    replay->next_level = app->next_level;
    replay->settings = app->host.settings;
    return replay;
}

static bool same_tick(const kt_tick *a, const kt_tick *b) {
    return a->held == b->held && a->tapped == b->tapped && a->pointer.x == b->pointer.x &&
           a->pointer.y == b->pointer.y && a->wheel == b->wheel && a->gamepad == b->gamepad &&
           a->close == b->close && a->size.x == b->size.x && a->size.y == b->size.y &&
           strcmp(a->typed, b->typed) == 0 && strcmp(a->key, b->key) == 0;
}

bool kt_replay_append(kt_replay *replay, const kt_tick *tick, uint32_t count, kt_error *error) {
    const uint32_t length = kt_replay_length(replay);
    if (count > KT_MAX_REPLAY_TICKS - length) {
        return KT_FAIL(error, "a replay holds at most %d ticks", KT_MAX_REPLAY_TICKS);
    }
    if (length && same_tick(tick, &replay->runs[replay->run_count - 1].tick)) {
        replay->runs[replay->run_count - 1].end += count;
        return true;
    }
    kt_run *runs =
        kt_room_for_one(replay->runs, replay->run_count, &replay->capacity, sizeof *runs);
    if (!runs) {
        return KT_FAIL(error, "out of memory");
    }
    replay->runs = runs;
    replay->runs[replay->run_count++] = (kt_run){length + count, *tick};
    return true;
}

bool kt_replay_add(kt_replay *replay, const kt_tick *tick, kt_error *error) {
    return kt_replay_append(replay, tick, 1, error);
}

uint32_t kt_replay_length(const kt_replay *replay) {
    return replay->run_count ? replay->runs[replay->run_count - 1].end : 0;
}

const kt_tick *kt_replay_tick(const kt_replay *replay, uint32_t index) {
    uint32_t low = 0, high = replay->run_count - 1;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (replay->runs[middle].end > index) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return &replay->runs[low].tick;
}

static bool restore_saved_game(kt_app *app, const kt_bytes *saved, kt_error *error) {
    char path[KT_PATH_BYTES];
    kt_host_data_file(&app->host, KT_SAVE_NAME, path);
    if (app->host.next.mode == kt_dungeon_mode() && app->host.next.path[0] &&
        !kt_is_level_path(app->host.next.path)) {
        memcpy(app->host.next.path, path, sizeof path);
    }
    return !saved->data || kt_file_write(path, saved->data, saved->size, error);
}

kt_app *kt_replay_app(const kt_replay *replay, kt_context *context, const kt_mode_shaders *shaders,
                      kt_error *error) {
    KT_STANDARD_MODE;
    const kt_app_desc desc = {.context = context,
                              .size = replay->size,
                              .title = replay->title,
                              .shaders = shaders ? *shaders : (kt_mode_shaders){0},
                              .temporary = true};
    kt_app *app = kt_app_allocate(&desc, error);
    if (!app) {
        return NULL;
    }
    app->host.next = replay->start;
    app->next_level = replay->next_level;
    app->host.settings = replay->settings;
    app->host.steady = true;
    app->host.classic = replay->version == KT_CLASSIC_REPLAY;
    if (!restore_saved_game(app, &replay->saved_game, error)) {
        kt_app_destroy(app);
        return NULL;
    }
    return kt_app_begin(app, error);
}

kt_point kt_replay_size(const kt_replay *replay) {
    return replay->size;
}
