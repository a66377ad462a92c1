// The files that the app itself writes: drafts of levels, and the options.
#include "state.h"

#include <unistd.h>

void kt_app_free_level(kt_app *app, char path[KT_PATH_BYTES]) {
    for (;; app->next_level++) {
        char name[32];
        (void)snprintf(name, sizeof name, "level-%u.xml", app->next_level);
        if (!kt_host_data_file(&app->host, name, path) || access(path, F_OK) != 0) {
            return;
        }
    }
}

void kt_app_free_snapshot(const kt_app *app, const char *stem, char path[KT_PATH_BYTES]) {
    char name[32];
    (void)snprintf(name, sizeof name, "%s.xml", stem);
    for (int i = 2; kt_host_data_file(&app->host, name, path) && access(path, F_OK) == 0; i++) {
        (void)snprintf(name, sizeof name, "%s-%d.xml", stem, i);
    }
}

void kt_app_drop_draft(kt_app *app) {
    if (app->draft.paths && !kt_watch_changed(&app->draft)) {
        (void)remove(app->draft.paths);
    }
    kt_watch_clear(&app->draft);
}

void kt_app_keep_settings(kt_app *app) {
    kt_error error;
    if (app->settings_changed && app->config_path[0]) {
        kt_host_check(&app->host, kt_settings_save(&app->host.settings, app->config_path, &error),
                      &error);
    }
    app->settings_changed = false;
}
