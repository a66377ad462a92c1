// Going from one mode to the next without losing work.
#include "state.h"

#include <string.h>
#include <unistd.h>

bool kt_app_plays(const kt_app *app) {
    return app->host.start.mode == kt_dungeon_mode();
}

bool kt_app_plays_for_keeps(const kt_app *app) {
    return kt_app_plays(app) && !kt_is_level_path(app->host.start.path);
}

kt_document *kt_app_document(const kt_app *app) {
    const kt_host *host = &app->host;
    const kt_mode *mode = host->depth ? host->beneath[0].start.mode : host->start.mode;
    return mode->document ? mode->document(host->depth ? host->beneath[0].state : host->state)
                          : NULL;
}

bool kt_app_has_unsaved_work(const kt_app *app) {
    return app->host.start.mode->unsaved && app->host.start.mode->unsaved(app->host.state);
}

bool kt_app_must_ask(const kt_app *app) {
    return app->host.leaving != KT_STAYING && app->host.leaving < KT_INSPECTING &&
           !app->may_leave && kt_app_has_unsaved_work(app);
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
    if (app->host.state && app->host.depth == 0) {
        kt_recovery_drop(app);
        if (start->mode->document && app->recovery.search == KT_SEARCH_NONE) {
            app->recovery.search = KT_SEARCH_PRESENT_FILE;
        }
    }
    app->host.state = state;
    app->host.start = *start;
    if (app->host.depth == 0) {
        app->owns_save =
            kt_app_plays(app) && request.path && strcmp(request.path, app->host.save_path) == 0;
    }
    kt_app_apply_effects(app);
    return true;
}

void kt_app_save(kt_app *app) {
    const kt_mode *mode = app->host.start.mode;
    const bool game = kt_app_plays_for_keeps(app);
    app->asks_to_replace = game && !app->owns_save && kt_host_has_saved_game(&app->host);
    if (!mode->save || app->asks_to_replace) {
        return;
    }
    kt_error error;
    const bool saved = (!game || app->owns_save || kt_host_data_folder(&app->host, &error)) &&
                       mode->save(app->host.state, game ? app->host.save_path : NULL, &error);
    if (!kt_host_check(&app->host, saved, &error)) {
        app->host.leaving = KT_STAYING;
        if (mode->document) {
            kt_host_offer_save_as(&app->host);
        }
        return;
    }
    app->owns_save |= game;
    kt_host_close_menu(&app->host);
    if (game || !app->host.notice_ticks) {
        kt_host_notify(&app->host, "Saved");
    }
}

// A level goes to a new file, so that no earlier edit is overwritten.
static bool prepare_edit(kt_app *app, kt_error *error) {
    app->host.next = app->host.start;
    app->host.next.mode = kt_editor_mode();
    if (!app->host.start.mode->export_scene || kt_is_level_path(app->host.start.path)) {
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

// The visited mode opens a copy of the scene, so that the waiting one stays as it is.
static bool visit(kt_app *app, bool to_play, kt_error *error) {
    kt_host *host = &app->host;
    const kt_mode *mode = host->start.mode;
    kt_start start = {to_play ? kt_dungeon_mode() : kt_viewer_mode(), host->start.seed, ""};
    kt_app_free_snapshot(app, to_play ? "played" : "inspected", start.path);
    if (!kt_host_data_folder(host, error) ||
        !(mode->snapshot ? mode->snapshot(host->state, start.path, to_play, error)
                         : kt_scene_save(mode->scene(host->state), start.path, error))) {
        return false;
    }
    host->beneath[host->depth++] = (kt_waiting){host->start, host->state};
    host->state = NULL;
    if (kt_app_enter(app, &start, error)) {
        return true;
    }
    host->state = host->beneath[--host->depth].state;
    (void)remove(start.path);
    return false;
}

void kt_app_return(kt_app *app) {
    kt_host *host = &app->host;
    host->start.mode->destroy(host->state);
    (void)remove(host->start.path);
    host->depth--;
    host->start = host->beneath[host->depth].start;
    host->state = host->beneath[host->depth].state;
    kt_app_apply_effects(app);
}

static bool carry_out(kt_app *app, kt_leaving leaving, kt_error *error) {
    switch (leaving) {
    case KT_QUITTING: app->has_quit = true; return true;
    case KT_RETURNING: kt_app_return(app); return true;
    case KT_INSPECTING:
    case KT_PLAYING: return visit(app, leaving == KT_PLAYING, error);
    case KT_EDITING: return prepare_edit(app, error) && kt_app_enter(app, &app->host.next, error);
    default: return kt_app_enter(app, &app->host.next, error);
    }
}

// Only the first mode can hold unsaved work, since the others show copies.
void kt_app_leave(kt_app *app) {
    const kt_leaving leaving = app->host.leaving;
    const kt_mode *mode = app->host.start.mode;
    // The last mode ends after its window, so nobody waits for that.
    const bool is_last = leaving == KT_QUITTING && !app->host.depth;
    if (leaving != KT_STAYING && !is_last && mode->is_busy && mode->is_busy(app->host.state)) {
        kt_host_stay_awake(&app->host);
        return;
    }
    while (app->host.depth && (leaving == KT_SWITCHING || leaving == KT_QUITTING)) {
        kt_app_return(app);
    }
    if (leaving == KT_STAYING || kt_app_must_ask(app)) {
        return;
    }
    app->host.leaving = KT_STAYING;
    app->may_leave = false;
    kt_error error;
    const bool left = kt_host_check(&app->host, carry_out(app, leaving, &error), &error);
    // The menu would hide what is wrong with a level.
    if ((left && !app->has_quit) || leaving == KT_PLAYING) {
        kt_host_close_menu(&app->host);
    }
    if (app->draft.paths && !app->host.depth &&
        strcmp(app->draft.paths, app->host.start.path) != 0) {
        kt_app_drop_draft(app);
    }
}
