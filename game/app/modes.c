// Going from one mode to the next without losing work.
#include "state.h"

#include <string.h>
#include <unistd.h>

bool kt_app_plays(const kt_app *app) {
    return app->start.mode == kt_dungeon_mode();
}

bool kt_app_has_unsaved_work(const kt_app *app) {
    return app->start.mode->unsaved && app->start.mode->unsaved(app->state);
}

bool kt_app_has_saved_game(const kt_app *app) {
    return access(app->save_path, F_OK) == 0;
}

bool kt_app_enter(kt_app *app, const kt_start *start, kt_error *error) {
    char room[KT_PATH_BYTES];
    const kt_mode_request request = {
        start->seed, start->path[0] ? kt_app_path(app, start->path, false, room) : NULL};
    void *state = start->mode->create(app, &request, error);
    if (!state) {
        return false;
    }
    if (app->state) {
        app->start.mode->destroy(app->state);
    }
    app->state = state;
    app->start = *start;
    app->owns_save = kt_app_plays(app) && request.path && strcmp(request.path, app->save_path) == 0;
    kt_app_apply_effects(app);
    return true;
}

void kt_app_switch(kt_app *app, const kt_mode *mode, const kt_mode_request *request) {
    app->next = (kt_start){mode, request->seed, ""};
    (void)snprintf(app->next.path, KT_PATH_BYTES, "%s", request->path ? request->path : "");
    app->leaving = KT_SWITCHING;
}

void kt_app_save(kt_app *app) {
    const kt_mode *mode = app->start.mode;
    const bool game = kt_app_plays(app);
    app->asks_to_replace = game && !app->owns_save && kt_app_has_saved_game(app);
    if (!mode->save || app->asks_to_replace) {
        return;
    }
    kt_error error;
    const bool saved = (!game || app->owns_save || kt_app_data_folder(app, &error)) &&
                       mode->save(app->state, game ? app->save_path : NULL, &error);
    if (!kt_app_check(app, saved, &error)) {
        app->leaving = KT_STAYING;
        return;
    }
    app->owns_save = game;
    kt_app_close_menu(app);
    if (game || !app->notice_ticks) {
        kt_app_notify(app, "Saved");
    }
}

// A level goes to a new file, so that no earlier edit is overwritten.
static bool prepare_edit(kt_app *app, kt_error *error) {
    app->next = app->start;
    app->next.mode = kt_editor_mode();
    if (!app->start.mode->export_scene) {
        return true;
    }
    kt_app_free_level(app, app->next.path);
    if (!kt_app_data_folder(app, error) ||
        !app->start.mode->export_scene(app->state, app->next.path, error)) {
        return false;
    }
    app->next_level++;
    return kt_watch_add(&app->draft, app->next.path, error);
}

void kt_app_leave(kt_app *app) {
    const kt_leaving leaving = app->leaving;
    if (leaving == KT_STAYING || (!app->may_leave && kt_app_has_unsaved_work(app))) {
        return;
    }
    app->leaving = KT_STAYING;
    app->may_leave = false;
    app->has_quit = leaving == KT_QUITTING;
    kt_error error;
    if (!app->has_quit && kt_app_check(app,
                                       (leaving != KT_EDITING || prepare_edit(app, &error)) &&
                                           kt_app_enter(app, &app->next, &error),
                                       &error)) {
        kt_app_close_menu(app);
    }
    if (app->draft.paths && strcmp(app->draft.paths, app->start.path) != 0) {
        kt_app_drop_draft(app);
    }
}
