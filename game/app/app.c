// The app's life and its tick.
#include "state.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_UI_ROUNDS = 5, NOTICE_TICKS = 3 * KT_TICKS_PER_SECOND };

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
    app->context = desc->context;
    app->hooks = desc->hooks;
    app->size = desc->size;
    app->settings = kt_settings_default();
    app->next = (kt_start){desc->mode, desc->request.seed, ""};
    app->menu = app->first_menu = desc->title ? KT_TITLE_MENU : KT_NO_MENU;
    app->binding = KT_ACTION_COUNT;
    app->next_level = 1;
    app->rules = KT_REPLAY_VERSION;
    if (!copy_path(app->next.path, desc->request.path, error) ||
        !copy_path(app->data_folder, desc->data_folder, error) ||
        !copy_path(app->config_path, desc->config_path, error) ||
        (desc->temporary && !kt_app_make_temporary_folder(app, error)) ||
        !(app->ui = kt_ui_create(error))) {
        kt_app_destroy(app);
        return NULL;
    }
    return app;
}

// Only the first round sees the input, and the others catch up with what it changed.
static void run_ui(kt_app *app, kt_controls controls) {
    for (int round = 0; round < MAX_UI_ROUNDS; round++) {
        const kt_ui_setup setup = {app->size, app->settings.ui_scale, &app->settings.bindings,
                                   app->gamepad};
        kt_ui_open(app->ui, &setup, &controls);
        kt_app_describe(app);
        const bool settled = kt_ui_close(app->ui) && app->leaving == KT_STAYING;
        kt_app_leave(app);
        if (settled) {
            return;
        }
        controls = kt_controls_at_rest(&controls);
    }
}

kt_app *kt_app_begin(kt_app *app, kt_error *error) {
    if (app->next.mode == kt_dungeon_mode() && app->next.path[0]) {
        memcpy(app->save_path, app->next.path, KT_PATH_BYTES);
    } else {
        kt_app_data_file(app, KT_SAVE_NAME, app->save_path);
    }
    if (!kt_app_enter(app, &app->next, error)) {
        kt_app_destroy(app);
        return NULL;
    }
    run_ui(app, (kt_controls){0});
    return app;
}

kt_app *kt_app_create(const kt_app_desc *desc, kt_error *error) {
    KT_STANDARD_MODE;
    kt_app *app = kt_app_allocate(desc, error);
    kt_error fault;
    if (app && desc->config_path) {
        app->settings_faulty =
            !kt_app_check(app, kt_settings_load(&app->settings, desc->config_path, &fault), &fault);
    }
    return app ? kt_app_begin(app, error) : NULL;
}

void kt_app_destroy(kt_app *app) {
    KT_STANDARD_MODE;
    if (app) {
        kt_app_keep_settings(app);
        if (app->state) {
            app->start.mode->destroy(app->state);
        }
        kt_app_drop_draft(app);
        kt_app_remove_temporary_folder(app);
        kt_backdrop_free(&app->backdrop);
        kt_ui_destroy(app->ui);
        free(app);
    }
}

void kt_app_keep_settings(kt_app *app) {
    kt_error error;
    if (app->settings_changed && app->config_path[0]) {
        kt_app_check(app, kt_settings_save(&app->settings, app->config_path, &error), &error);
    }
    app->settings_changed = false;
}

void kt_app_apply_effects(kt_app *app) {
    const kt_mode *mode = app->start.mode;
    kt_error error;
    if (mode->set_effects) {
        kt_app_check(app, mode->set_effects(app->state, &app->settings.effects, &error), &error);
    }
    app->pace.futile = app->pace.before = 0;
    kt_app_redraw(app);
}

// Escape and the mouse leave the binding as it was.
static void bind_key(kt_app *app, const kt_tick *tick) {
    const bool escapes = strcmp(tick->key, "Escape") == 0 && app->binding != KT_ACTION_MENU;
    if (tick->key[0] && !escapes) {
        kt_bindings_set(&app->settings.bindings, app->binding, tick->key);
        app->settings_changed = true;
    }
    if (tick->key[0] || tick->tapped) {
        app->binding = KT_ACTION_COUNT;
    }
}

static void step_back(kt_app *app) {
    if (app->menu == KT_NO_MENU) {
        kt_app_open_menu(app);
    } else if (app->menu == KT_PAUSE_MENU) {
        kt_app_close_menu(app);
    } else {
        app->menu = app->first_menu;
        kt_app_keep_settings(app);
    }
}

static void tick_mode(kt_app *app, const kt_controls *controls) {
    kt_controls rest = kt_ui_leftovers(app->ui, controls);
    if (kt_ui_blocking(app->ui) && (app->alert[0] || app->leaving || app->asks_to_replace)) {
        return;
    }
    if (kt_pressed(&rest, KT_ACTION_MENU) && !kt_ui_blocking(app->ui)) {
        step_back(app);
    } else if (kt_pressed(&rest, KT_ACTION_SAVE) && app->menu != KT_TITLE_MENU) {
        kt_app_save(app);
    } else if (app->menu == KT_NO_MENU) {
        kt_error error;
        kt_app_check(app, app->start.mode->tick(app->state, &rest, &error), &error);
    }
}

void kt_app_tick(kt_app *app, const kt_tick *tick) {
    KT_STANDARD_MODE;
    kt_player_advance(&app->player, tick);
    kt_controls controls = app->player.controls;
    app->gamepad = tick->gamepad;
    app->awake = controls.held || controls.pressed || controls.released;
    app->notice_ticks -= app->notice_ticks > 0;
    if (tick->size.x > 0 && tick->size.y > 0) {
        app->size = tick->size;
        kt_app_redraw(app);
    }
    if (app->binding != KT_ACTION_COUNT) {
        bind_key(app, tick);
        controls = kt_controls_at_rest(&controls);
    }
    tick_mode(app, &controls);
    if (tick->close) {
        app->leaving = KT_QUITTING;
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
    return kt_devices_feed(&app->devices, &app->settings.bindings, use, event);
}

kt_tick kt_app_gather(kt_app *app) {
    return kt_devices_gather(&app->devices);
}

void kt_app_poll(kt_app *app) {
    KT_STANDARD_MODE;
    kt_error error;
    if (!app->steady && app->start.mode->poll) {
        kt_app_check(app, app->start.mode->poll(app->state, &error), &error);
    }
}

bool kt_app_check(kt_app *app, bool succeeded, const kt_error *error) {
    if (!succeeded) {
        kt_app_alert(app, error->message);
    }
    return succeeded;
}

void kt_app_alert(kt_app *app, const char *text) {
    (void)snprintf(app->alert, sizeof app->alert, "%s", text);
    app->awake = true;
}

void kt_app_notify(kt_app *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(app->notice, sizeof app->notice, format, arguments);
    va_end(arguments);
    app->notice_ticks = NOTICE_TICKS;
}

void kt_app_open_menu(kt_app *app) {
    app->menu = app->first_menu = KT_PAUSE_MENU;
    app->pauses++;
}

void kt_app_close_menu(kt_app *app) {
    app->menu = KT_NO_MENU;
    app->awake = true;
}

void kt_app_stay_awake(kt_app *app) {
    app->awake = true;
}

bool kt_app_is_awake(const kt_app *app) {
    return app->awake || app->notice_ticks > 0;
}

bool kt_app_has_quit(const kt_app *app) {
    return app->has_quit;
}

kt_context *kt_app_context(const kt_app *app) {
    return app->context;
}

uint32_t kt_app_rules(const kt_app *app) {
    return app->rules;
}

const kt_hooks *kt_app_hooks(const kt_app *app) {
    return &app->hooks;
}

void *kt_app_mode_state(const kt_app *app) {
    return app->state;
}

const char *kt_app_message(const kt_app *app) {
    return app->alert[0] ? app->alert : app->notice_ticks ? app->notice : NULL;
}

bool kt_app_find_widget(const kt_app *app, const char *label, kt_point *middle) {
    return kt_ui_find(app->ui, label, middle);
}
