// Copies of unsaved edits, which outlive the program.
//
// recovery/edits-XXXXXX holds the edited file's path, and edits-XXXXXX.xml the scene. A running
// program keeps the first locked, so one that can be locked has been left behind.
#include "state.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// Writing a large scene takes a moment, so it waits for a pause of about half a second.
enum { CALM_POLLS = 25, SUFFIX = sizeof ".xml" - 1 };

static void let_go(kt_kept *kept) {
    if (kept->copy[0]) {
        close(kept->lock);
    }
    kept->copy[0] = '\0';
}

static void discard(kt_kept *kept) {
    if (kept->copy[0]) {
        char note[KT_PATH_BYTES];
        (void)snprintf(note, sizeof note, "%.*s", (int)strlen(kept->copy) - SUFFIX, kept->copy);
        (void)remove(kept->copy);
        (void)remove(note);
    }
    let_go(kept);
}

static void make_absolute(const char *path, char absolute[KT_PATH_BYTES]) {
    char *folder = kt_path_beside(path, "."), *real = folder ? realpath(folder, NULL) : NULL;
    if (!real ||
        snprintf(absolute, KT_PATH_BYTES, "%s/%s", real, kt_base_name(path)) >= KT_PATH_BYTES) {
        (void)snprintf(absolute, KT_PATH_BYTES, "%s", path);
    }
    free(real);
    free(folder);
}

static bool reserve(kt_app *app, const char *original, kt_error *error) {
    kt_kept *kept = &app->recovery.own;
    char note[KT_PATH_BYTES];
    if (!kt_host_data_folder(&app->host, error) ||
        !kt_host_data_file(&app->host, "recovery/edits-XXXXXX.xml", note) ||
        !kt_make_parents(note, error)) {
        return false;
    }
    note[strlen(note) - SUFFIX] = '\0';
    if ((kept->lock = mkstemp(note)) < 0) {
        return KT_FAIL(error, "%.800s: %s", note, strerror(errno));
    }
    stpcpy(stpcpy(kept->copy, note), ".xml");
    make_absolute(original, kept->original);
    if (fcntl(kept->lock, F_SETFD, FD_CLOEXEC) != 0 || flock(kept->lock, LOCK_EX) != 0 ||
        dprintf(kept->lock, "%s", kept->original) < 0) {
        kt_error_set(error, "%.800s: %s", note, strerror(errno));
        discard(kept);
        return false;
    }
    return true;
}

void kt_recovery_drop(kt_app *app) {
    discard(&app->recovery.own);
    app->recovery.written = app->recovery.seen = 0;
}

void kt_recovery_keep(kt_app *app, bool at_once) {
    kt_recovery *recovery = &app->recovery;
    const kt_document *document = kt_app_document(app);
    if (app->host.replaying || !document || !kt_document_unsaved(document)) {
        kt_recovery_drop(app);
        return;
    }
    const uint64_t edition = kt_undo_version(document->undo) + 1;
    recovery->calm = edition == recovery->seen ? recovery->calm + 1 : 0;
    recovery->seen = edition;
    if (edition == recovery->written || (!at_once && recovery->calm != CALM_POLLS)) {
        return;
    }
    kt_error error = {"the path is too long"};
    if ((recovery->own.copy[0] || reserve(app, document->path, &error)) &&
        kt_scene_save(document->scene, recovery->own.copy, &error)) {
        recovery->written = edition;
    } else if (!app->host.steady) {
        kt_host_notify(&app->host, "No recovery copy: %.200s", error.message);
    }
}

static bool claim(kt_kept *kept, const char *folder, const char *name) {
    char note[KT_PATH_BYTES];
    if (!kt_path_ends_with(name, ".xml") ||
        snprintf(note, sizeof note, "%s/%s", folder, name) >= KT_PATH_BYTES) {
        return false;
    }
    note[strlen(note) - SUFFIX] = '\0';
    if ((kept->lock = open(note, O_RDONLY | O_CLOEXEC)) < 0) {
        return false;
    }
    stpcpy(stpcpy(kept->copy, note), ".xml");
    const ssize_t length = flock(kept->lock, LOCK_EX | LOCK_NB) == 0
                               ? read(kept->lock, kept->original, KT_PATH_BYTES - 1)
                               : 0;
    kept->original[length > 0 ? length : 0] = '\0';
    if (length <= 0) {
        let_go(kept);
    }
    return length > 0;
}

// `original` may be NULL for any.
static bool find(kt_app *app, const char *original) {
    kt_kept *offer = &app->recovery.offer;
    char folder[KT_PATH_BYTES];
    DIR *listing = kt_host_data_file(&app->host, "recovery", folder) ? opendir(folder) : NULL;
    if (!listing) {
        return false;
    }
    for (const struct dirent *entry; !offer->copy[0] && (entry = readdir(listing));) {
        if (claim(offer, folder, entry->d_name) && original &&
            !kt_same_destination(original, offer->original)) {
            let_go(offer);
        }
    }
    closedir(listing);
    return offer->copy[0];
}

void kt_recovery_look(kt_app *app) {
    kt_recovery *recovery = &app->recovery;
    if (recovery->search == KT_SEARCH_NONE || recovery->offer.copy[0]) {
        return;
    }
    const char *path = app->host.start.path;
    if (app->host.depth == 0 && !kt_app_has_unsaved_work(app)) {
        app->host.awake |=
            (*path && find(app, path)) || (recovery->search == KT_SEARCH_ALL && find(app, NULL));
    }
    recovery->search = recovery->offer.copy[0] ? recovery->search : KT_SEARCH_NONE;
}

static void recover(kt_app *app) {
    kt_recovery *recovery = &app->recovery;
    kt_start start = {kt_editor_mode(), 0, ""};
    kt_error error;
    memcpy(start.path, recovery->offer.original, sizeof start.path);
    app->host.recovered = recovery->offer.copy;
    if (kt_host_check(&app->host, kt_app_enter(app, &start, &error), &error)) {
        recovery->own = recovery->offer;
        recovery->offer.copy[0] = '\0';
        kt_host_close_menu(&app->host);
    }
    app->host.recovered = NULL;
}

void kt_recovery_ask(kt_app *app) {
    static const char *const answers[] = {"Recover", "Discard", "Later", NULL};
    kt_kept *offer = &app->recovery.offer;
    char text[KT_PATH_BYTES + 64];
    (void)snprintf(text, sizeof text, "Karat ended before these edits were saved:\n%s",
                   offer->original);
    const int32_t answer = kt_ui_dialog(app->ui, "Recover unsaved edits?", text, answers);
    if (answer == 1) {
        discard(offer); // and the search goes on
    } else if (answer >= 0) {
        if (answer == 0) {
            recover(app);
        }
        let_go(offer);
        app->recovery.search = KT_SEARCH_NONE;
    }
}

void kt_recovery_end(kt_app *app) {
    if (app->has_quit) {
        kt_recovery_drop(app);
    } else if (app->host.state) {
        kt_recovery_keep(app, true);
    }
    let_go(&app->recovery.own);
    let_go(&app->recovery.offer);
}
