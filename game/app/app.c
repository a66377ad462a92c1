// The app's life and its tick.
#include "state.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_UI_ROUNDS = 5 };

static bool copy_path(char to[KT_PATH_BYTES], const char *from, kt_error *error) {
    return snprintf(to, KT_PATH_BYTES, "%s", from ? from : "") < KT_PATH_BYTES ||
           KT_FAIL(error, "%.100s...: the path is too long", to);
}

kt_app *kt_app_allocate(const kt_app_desc *desc, kt_error *error) {
    kt_app *app = calloc(1, sizeof *app);
    if (!app) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    app->host.context = desc->context;
    app->host.shaders = desc->shaders;
    app->host.actual = desc->actual;
    app->host.windowed = desc->windowed;
    app->host.size = desc->size;
    app->host.settings = kt_settings_default();
    app->host.next = (kt_start){desc->mode, desc->request.seed, ""};
    app->host.menu = app->host.first_menu = desc->title ? KT_TITLE_MENU : KT_NO_MENU;
    app->binding = KT_ACTION_COUNT;
    app->next_level = 1;
    if (!copy_path(app->host.next.path, desc->request.path, error) ||
        !copy_path(app->host.data_folder, desc->data_folder, error) ||
        !copy_path(app->config_path, desc->config_path, error) ||
        (desc->temporary && !kt_host_make_temporary_folder(&app->host, error)) ||
        !(app->ui = kt_ui_create(error))) {
        kt_app_destroy(app);
        return NULL;
    }
    return app;
}

// Only the first round sees the input, and the others catch up with what it changed.
static void run_ui(kt_app *app, kt_controls controls) {
    for (int round = 0; round < MAX_UI_ROUNDS; round++) {
        const kt_ui_setup setup = {app->host.size,
                                   app->host.settings.ui_scale,
                                   &app->host.settings.bindings,
                                   app->gamepad,
                                   .wants_room =
                                       app->host.start.mode->wants_room && !app->host.menu,
                                   .dense = app->host.start.mode->dense && !app->host.classic,
                                   .classic = app->host.classic};
        kt_ui_open(app->ui, &setup, &controls);
        kt_app_describe(app);
        const bool settled = kt_ui_close(app->ui) && app->host.leaving == KT_STAYING;
        kt_app_leave(app);
        if (settled) {
            return;
        }
        controls = kt_controls_at_rest(&controls);
    }
}

kt_app *kt_app_begin(kt_app *app, kt_error *error) {
    memcpy(app->host.first_path, app->host.next.path, KT_PATH_BYTES);
    if (app->host.next.mode == kt_dungeon_mode() && app->host.next.path[0] &&
        !kt_is_level_path(app->host.next.path)) {
        memcpy(app->host.save_path, app->host.next.path, KT_PATH_BYTES);
    } else {
        kt_host_data_file(&app->host, KT_SAVE_NAME, app->host.save_path);
    }
    if (!kt_app_enter(app, &app->host.next, error)) {
        kt_app_destroy(app);
        return NULL;
    }
    app->host.actual = NULL;
    run_ui(app, (kt_controls){0});
    return app;
}

kt_app *kt_app_create(const kt_app_desc *desc, kt_error *error) {
    KT_STANDARD_MODE;
    kt_app *app = kt_app_allocate(desc, error);
    kt_error fault;
    if (app && desc->config_path) {
        app->settings_faulty = !kt_host_check(
            &app->host, kt_settings_load(&app->host.settings, desc->config_path, &fault), &fault);
    }
    return app ? kt_app_begin(app, error) : NULL;
}

void kt_app_destroy(kt_app *app) {
    KT_STANDARD_MODE;
    if (app) {
        kt_app_keep_settings(app);
        while (app->host.depth) {
            kt_app_return(app);
        }
        kt_recovery_end(app);
        free(app->browser.entries.items);
        if (app->host.state) {
            app->host.start.mode->destroy(app->host.state);
        }
        kt_app_drop_draft(app);
        kt_host_remove_temporary_folder(&app->host);
        kt_backdrop_free(&app->backdrop);
        kt_ui_destroy(app->ui);
        free(app);
    }
}

// Escape and the mouse leave the binding as it was.
static void bind_key(kt_app *app, const kt_tick *tick) {
    const bool escapes = strcmp(tick->key, "Escape") == 0 && app->binding != KT_ACTION_MENU;
    if (tick->key[0] && !escapes) {
        kt_bindings_set(&app->host.settings.bindings, app->binding, tick->key);
        app->settings_changed = true;
    }
    if (tick->key[0] || tick->tapped) {
        app->binding = KT_ACTION_COUNT;
    }
}

static void step_back(kt_app *app) {
    if (app->host.menu == KT_NO_MENU) {
        kt_host_open_menu(&app->host);
    } else if (app->host.menu == KT_PAUSE_MENU) {
        kt_host_close_menu(&app->host);
    } else {
        app->host.menu = app->host.first_menu;
        kt_app_keep_settings(app);
    }
}

static void tick_mode(kt_app *app, const kt_controls *controls) {
    kt_controls rest = kt_ui_leftovers(app->ui, controls);
    if (kt_ui_blocking(app->ui) && (app->host.alert[0] || app->host.leaving ||
                                    app->asks_to_replace || app->recovery.offer.copy[0])) {
        return;
    }
    if (kt_pressed(&rest, KT_ACTION_MENU) && !kt_ui_blocking(app->ui)) {
        step_back(app);
    } else if (kt_pressed(&rest, KT_ACTION_SAVE) && app->host.menu != KT_TITLE_MENU) {
        kt_app_save(app);
    } else if (app->host.menu == KT_NO_MENU) {
        kt_error error;
        kt_host_check(&app->host, app->host.start.mode->tick(app->host.state, &rest, &error),
                      &error);
    }
}

void kt_app_tick(kt_app *app, const kt_tick *tick) {
    KT_STANDARD_MODE;
    kt_player_advance(&app->player, tick);
    kt_controls controls = app->player.controls;
    app->gamepad = tick->gamepad;
    app->host.awake = controls.held || controls.pressed || controls.released;
    app->host.notice_ticks -= app->host.notice_ticks > 0;
    if (tick->size.x > 0 && tick->size.y > 0) {
        app->host.size = tick->size;
        kt_host_redraw(&app->host);
    }
    if (app->binding != KT_ACTION_COUNT) {
        bind_key(app, tick);
        controls = kt_controls_at_rest(&controls);
    }
    tick_mode(app, &controls);
    if (tick->close) {
        app->host.leaving = KT_QUITTING;
    }
    const bool was_typing = kt_ui_typing(app->ui);
    run_ui(app, controls);
    // The short cut has also ended the typing, and the save has to wait for that text.
    if (was_typing && kt_pressed(&controls, KT_ACTION_SAVE) && !kt_ui_typing(app->ui)) {
        kt_app_save(app);
        run_ui(app, kt_controls_at_rest(&controls));
    }
}

bool kt_app_feed(kt_app *app, const kt_event *event) {
    KT_STANDARD_MODE;
    const kt_key_use use = app->binding != KT_ACTION_COUNT ? KT_KEYS_BIND
                           : kt_ui_typing(app->ui)         ? KT_KEYS_TYPE
                                                           : KT_KEYS_ACT;
    return kt_devices_feed(&app->devices, &app->host.settings.bindings, use, event);
}

kt_tick kt_app_gather(kt_app *app) {
    return kt_devices_gather(&app->devices);
}

void kt_app_poll(kt_app *app) {
    KT_STANDARD_MODE;
    kt_error error;
    kt_recovery_keep(app, app->host.leaving == KT_QUITTING);
    if (!app->host.steady) {
        kt_recovery_look(app);
    }
    if (!app->host.steady && app->host.start.mode->poll) {
        kt_host_check(&app->host, app->host.start.mode->poll(app->host.state, &error), &error);
    }
}

bool kt_app_is_awake(const kt_app *app) {
    return app->host.awake || app->host.notice_ticks > 0;
}

bool kt_app_has_quit(const kt_app *app) {
    return app->has_quit;
}

const char *kt_app_message(const kt_app *app) {
    return app->host.alert[0] ? app->host.alert : app->host.notice_ticks ? app->host.notice : NULL;
}
