// Going from one mode to the next without losing work.
#include "state.h"

#include <string.h>
#include <unistd.h>

bool kt_app_plays(const kt_app *app) {
    return app->host.start.mode == kt_dungeon_mode();
}

bool kt_app_has_unsaved_work(const kt_app *app) {
    return app->host.start.mode->unsaved && app->host.start.mode->unsaved(app->host.state);
}

bool kt_app_has_saved_game(const kt_app *app) {
    return access(app->save_path, F_OK) == 0;
}

void kt_app_apply_effects(kt_app *app) {
    const kt_mode *mode = app->host.start.mode;
    kt_error error;
    if (mode->set_effects) {
        kt_host_check(&app->host,
                      mode->set_effects(app->host.state, &app->host.settings.effects, &error),
                      &error);
    }
    app->host.pace.futile = app->host.pace.before = 0;
    kt_host_redraw(&app->host);
}

bool kt_app_enter(kt_app *app, const kt_start *start, kt_error *error) {
    char room[KT_PATH_BYTES];
    const kt_mode_request request = {
        start->seed, start->path[0] ? kt_host_path(&app->host, start->path, false, room) : NULL};
    void *state = start->mode->create(&app->host, &request, error);
    if (!state) {
        return false;
    }
    if (app->host.state) {
        app->host.start.mode->destroy(app->host.state);
    }
    app->host.state = state;
    app->host.start = *start;
    app->owns_save = kt_app_plays(app) && request.path && strcmp(request.path, app->save_path) == 0;
    kt_app_apply_effects(app);
    return true;
}

void kt_app_save(kt_app *app) {
    const kt_mode *mode = app->host.start.mode;
    const bool game = kt_app_plays(app);
    app->asks_to_replace = game && !app->owns_save && kt_app_has_saved_game(app);
    if (!mode->save || app->asks_to_replace) {
        return;
    }
    kt_error error;
    const bool saved = (!game || app->owns_save || kt_host_data_folder(&app->host, &error)) &&
                       mode->save(app->host.state, game ? app->save_path : NULL, &error);
    if (!kt_host_check(&app->host, saved, &error)) {
        app->host.leaving = KT_STAYING;
        return;
    }
    app->owns_save = game;
    kt_host_close_menu(&app->host);
    if (game || !app->host.notice_ticks) {
        kt_host_notify(&app->host, "Saved");
    }
}

// A level goes to a new file, so that no earlier edit is overwritten.
static bool prepare_edit(kt_app *app, kt_error *error) {
    app->host.next = app->host.start;
    app->host.next.mode = kt_editor_mode();
    if (!app->host.start.mode->export_scene) {
        return true;
    }
    kt_app_free_level(app, app->host.next.path);
    if (!kt_host_data_folder(&app->host, error) ||
        !app->host.start.mode->export_scene(app->host.state, app->host.next.path, error)) {
        return false;
    }
    app->next_level++;
    return kt_watch_add(&app->draft, app->host.next.path, error);
}

void kt_app_leave(kt_app *app) {
    const kt_leaving leaving = app->host.leaving;
    if (leaving == KT_STAYING || (!app->may_leave && kt_app_has_unsaved_work(app))) {
        return;
    }
    app->host.leaving = KT_STAYING;
    app->may_leave = false;
    app->has_quit = leaving == KT_QUITTING;
    kt_error error;
    if (!app->has_quit && kt_host_check(&app->host,
                                        (leaving != KT_EDITING || prepare_edit(app, &error)) &&
                                            kt_app_enter(app, &app->host.next, &error),
                                        &error)) {
        kt_host_close_menu(&app->host);
    }
    if (app->draft.paths && strcmp(app->draft.paths, app->host.start.path) != 0) {
        kt_app_drop_draft(app);
    }
}
