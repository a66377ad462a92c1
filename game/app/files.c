// Where the app keeps files.
#include "lines.h"
#include "state.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *kt_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool kt_app_data_file(const kt_app *app, const char *name, char path[KT_PATH_BYTES]) {
    const bool named = app->data_folder[0] && snprintf(path, KT_PATH_BYTES, "%s/%s",
                                                       app->data_folder, name) < KT_PATH_BYTES;
    if (!named) {
        path[0] = '\0';
    }
    return named;
}

const char *kt_app_data_folder(kt_app *app, kt_error *error) {
    char path[KT_PATH_BYTES];
    if (!kt_app_data_file(app, "", path)) {
        kt_error_set(error, "there is no folder to save in; set HOME or XDG_DATA_HOME");
        return NULL;
    }
    return kt_make_parents(path, error) ? app->data_folder : NULL;
}

const char *kt_app_path(const kt_app *app, const char *path, bool writing,
                        char room[KT_PATH_BYTES]) {
    if (!app->replaying) {
        return path;
    }
    kt_app_data_file(app, kt_base_name(path), room);
    return writing || access(room, F_OK) == 0 ? room : path;
}

void kt_app_free_level(kt_app *app, char path[KT_PATH_BYTES]) {
    for (;; app->next_level++) {
        char name[32];
        (void)snprintf(name, sizeof name, "level-%u.xml", app->next_level);
        if (!kt_app_data_file(app, name, path) || access(path, F_OK) != 0) {
            return;
        }
    }
}

void kt_app_drop_draft(kt_app *app) {
    if (app->draft.paths && !kt_watch_changed(&app->draft)) {
        (void)remove(app->draft.paths);
    }
    kt_watch_clear(&app->draft);
}

bool kt_app_make_temporary_folder(kt_app *app, kt_error *error) {
    const char *parent = getenv("TMPDIR");
    (void)snprintf(app->data_folder, KT_PATH_BYTES, "%s/karat-replay-XXXXXX",
                   parent && *parent ? parent : "/tmp");
    app->replaying = mkdtemp(app->data_folder) != NULL;
    return app->replaying ||
           KT_FAIL(error, "%.800s: cannot make the folder: %s", app->data_folder, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void kt_app_remove_temporary_folder(const kt_app *app) {
    if (app->replaying) {
        (void)nftw(app->data_folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    }
}
