// The screens New, Open and Save as.
#include "state.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 340, MOST_SHOWN = 1000 };

typedef struct entry {
    char name[260]; // a folder's ends with a slash
    bool is_file;
} entry;

static bool is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

// To Open, a capture is one file.
static bool leads_in(const kt_browser *self, const char *path) {
    return is_folder(path) && !(self->shown == KT_OPEN_MENU && *kt_base_name(path) != '.' &&
                                *kt_base_name(path) && kt_path_is_frame(path));
}

static bool resolve(const kt_browser *self, const char *name, const char *suffix,
                    char path[KT_PATH_BYTES]) {
    const char *home = strncmp(name, "~/", 2) == 0 ? getenv("HOME") : NULL;
    const char *folder = home ? home : *name == '/' ? "" : self->folder;
    return snprintf(path, KT_PATH_BYTES, "%s/%s%s", strcmp(folder, "/") == 0 ? "" : folder,
                    name + (home ? 2 : *name == '/'), suffix) < KT_PATH_BYTES;
}

static int in_order(const void *first, const void *second) {
    const entry *a = first, *b = second;
    const int by_letters = strcasecmp(a->name, b->name);
    return a->is_file != b->is_file ? a->is_file - b->is_file
           : by_letters             ? by_letters
                                    : strcmp(a->name, b->name);
}

static void read_entries(kt_browser *self, DIR *listing) {
    char path[KT_PATH_BYTES];
    for (const struct dirent *found; (found = readdir(listing));) {
        const char *name = found->d_name;
        const bool hidden = *name == '.' && (strcmp(name, "..") != 0 || !self->folder[1]);
        const bool is_file = hidden || !resolve(self, name, "", path) || !leads_in(self, path);
        if (hidden ||
            (is_file && self->shown != KT_OPEN_MENU && !kt_path_ends_with(name, ".xml"))) {
            continue;
        }
        entry *added = KT_PUSH(&self->entries, entry, &self->problem);
        if (added) {
            (void)snprintf(added->name, sizeof added->name, "%.255s%s", name, is_file ? "" : "/");
            added->is_file = is_file;
        }
    }
    if (self->entries.count) {
        qsort(self->entries.items, self->entries.count, sizeof(entry), in_order);
    }
}

static void enter_folder(kt_app *app, const char *folder) {
    kt_browser *self = &app->browser;
    char real[KT_PATH_BYTES];
    DIR *listing = realpath(folder, real) ? opendir(real) : NULL;
    if (!listing) {
        kt_error_set(&self->problem, "%.800s: %s", folder, strerror(errno));
        return;
    }
    memcpy(self->folder, real, sizeof real);
    self->problem.message[0] = '\0';
    self->entries.count = 0;
    self->visits++;
    // A replay would see other files.
    if (!app->host.steady) {
        read_entries(self, listing);
    }
    closedir(listing);
}

static void begin(kt_app *app) {
    kt_browser *self = &app->browser;
    const kt_start *start = app->host.depth ? &app->host.beneath[0].start : &app->host.start;
    const kt_document *document = kt_app_document(app);
    const char *path = document                           ? document->path
                       : start->mode == kt_dungeon_mode() ? ""
                                                          : start->path;
    const char *name = kt_base_name(path), *dot = strrchr(name, '.');
    char folder[KT_PATH_BYTES];
    self->shown = app->host.menu;
    self->replacing = false;
    (void)snprintf(folder, sizeof folder, "%.*s.", kt_folder_length(path), path);
    enter_folder(app, is_folder(folder) ? folder : ".");
    (void)snprintf(self->name, sizeof self->name, "%.*s.xml",
                   (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    if (self->shown != KT_SAVE_AS_MENU) {
        (void)snprintf(self->name, sizeof self->name, "%s",
                       self->shown == KT_NEW_MENU ? "new.xml" : "");
    }
}

static void open_file(kt_app *app, const char *path) {
    const bool edits = kt_app_document(app) && !kt_path_is_frag(path) && !kt_path_is_frame(path);
    kt_host_switch(&app->host,
                   kt_path_ends_with(path, ".save") ? kt_dungeon_mode()
                   : edits                          ? kt_editor_mode()
                                                    : kt_viewer_mode(),
                   &(kt_mode_request){.path = path});
}

static bool write_new_level(kt_app *app, const char *path, kt_error *error) {
    char room[KT_PATH_BYTES];
    kt_scene *scene = kt_level_blank(app->host.context, error);
    const bool written =
        scene && kt_scene_save(scene, kt_host_path(&app->host, path, true, room), error);
    kt_scene_destroy(scene);
    return written;
}

static bool save_as(kt_app *app, const char *path, kt_error *error) {
    kt_browser *self = &app->browser;
    kt_document *document = kt_app_document(app);
    const bool own = kt_same_destination(path, document->path);
    self->replacing = !self->replacing && !own && access(path, F_OK) == 0;
    if (self->replacing) {
        return true;
    }
    if (!(own ? kt_document_save(document, error) : kt_document_save_as(document, path, error))) {
        return false;
    }
    kt_host_close_menu(&app->host);
    return true;
}

// Does what the screen is for with the typed name. A folder's name leads into it.
static bool act(kt_app *app, bool as_level, kt_error *error) {
    kt_browser *self = &app->browser;
    const bool is_whole = self->shown == KT_OPEN_MENU || kt_path_ends_with(self->name, ".xml");
    char path[KT_PATH_BYTES];
    error->message[0] = '\0';
    if (!self->name[0]) {
        return KT_FAIL(error, "It needs a name.");
    }
    if (resolve(self, self->name, "", path) && leads_in(self, path)) {
        enter_folder(app, path);
        self->name[0] = '\0';
        return true;
    }
    if (!resolve(self, self->name, is_whole ? "" : ".xml", path)) {
        return KT_FAIL(error, "The path is too long.");
    }
    if (self->shown == KT_SAVE_AS_MENU) {
        return save_as(app, path, error);
    }
    char room[KT_PATH_BYTES];
    const bool is_new = self->shown == KT_NEW_MENU;
    if (is_new == (access(kt_host_path(&app->host, path, is_new, room), F_OK) == 0)) {
        return KT_FAIL(error, is_new ? "%.800s exists already." : "There is no %.800s.",
                       kt_base_name(path));
    }
    if (!is_new) {
        open_file(app, path);
    } else if (!as_level || write_new_level(app, path, error)) {
        kt_host_switch(&app->host, kt_editor_mode(), &(kt_mode_request){.path = path});
    }
    return !error->message[0];
}

static void list_entries(kt_app *app) {
    kt_browser *self = &app->browser;
    const entry *entries = self->entries.items, *chosen = NULL;
    for (uint32_t i = 0; i < self->entries.count && i < MOST_SHOWN; i++) {
        if (kt_ui_item(app->ui, entries[i].name, strcmp(entries[i].name, self->name) == 0)) {
            chosen = &entries[i];
        }
    }
    if (self->entries.count > MOST_SHOWN) {
        kt_ui_label(app->ui, KT_INK_DIM, "Type the name of any of the other %u.",
                    self->entries.count - MOST_SHOWN);
    }
    char path[KT_PATH_BYTES];
    if (chosen && chosen->is_file) {
        (void)snprintf(self->name, sizeof self->name, "%s", chosen->name);
        (void)(self->shown == KT_OPEN_MENU && act(app, false, &self->problem));
    } else if (chosen && resolve(self, chosen->name, "", path)) {
        enter_folder(app, path);
    }
}

// Returns whether the user gives up.
static bool commands(kt_app *app) {
    kt_browser *self = &app->browser;
    kt_ui *ui = app->ui;
    const bool is_new = self->shown == KT_NEW_MENU;
    kt_ui_field(ui, NULL, self->name, sizeof self->name);
    // Closing the window ends the typing too, but must not open or write anything.
    if (kt_ui_entered(ui) && !is_new && !app->host.leaving && !act(app, false, &self->problem)) {
        kt_ui_refuse(ui);
    }
    kt_ui_columns(ui, 3 + is_new);
    const bool acts = kt_ui_button(ui, is_new                        ? "New scene"
                                       : self->shown == KT_OPEN_MENU ? "Open"
                                                                     : "Save");
    const bool as_level = is_new && kt_ui_button(ui, "New level");
    if (acts || as_level) {
        (void)act(app, as_level, &self->problem);
    }
    if (kt_ui_button(ui, "Saved levels") && kt_host_data_folder(&app->host, &self->problem)) {
        enter_folder(app, app->host.data_folder);
    }
    return kt_ui_button(ui, "Cancel");
}

static void ask_to_replace(kt_app *app) {
    static const char *const answers[] = {"Replace", "Keep it", NULL};
    kt_browser *self = &app->browser;
    const int32_t answer =
        kt_ui_dialog(app->ui, "Replace the file?", "A file of that name exists already.", answers);
    if (answer == 0) {
        (void)act(app, false, &self->problem);
    }
    self->replacing &= answer < 0;
}

void kt_browser_menu(kt_app *app) {
    kt_browser *self = &app->browser;
    kt_ui *ui = app->ui;
    const kt_rect screen = kt_ui_screen(ui);
    if (self->shown != app->host.menu) {
        begin(app);
    }
    char name[32];
    (void)snprintf(name, sizeof name, "files %u", self->visits);
    kt_dim_screen(ui);
    kt_ui_begin(ui, name,
                self->shown == KT_NEW_MENU    ? "New"
                : self->shown == KT_OPEN_MENU ? "Open"
                                              : "Save as",
                (kt_rect){(screen.width - WIDTH) / 2, 4, WIDTH, screen.height - KT_UI_HINTS - 8},
                KT_PANEL_FOCUSED | KT_PANEL_FIT);
    kt_ui_label(ui, KT_INK_DIM, "%s",
                app->host.steady ? "A recording lists no files." : self->folder);
    const bool gives_up = commands(app);
    if (self->problem.message[0]) {
        kt_ui_label(ui, KT_INK_BAD, "%s", self->problem.message);
    }
    kt_ui_pin(ui);
    list_entries(app);
    kt_panel_hints(ui);
    if (kt_ui_end(ui) || gives_up) {
        app->host.menu = app->host.first_menu;
    }
    if (self->replacing) {
        ask_to_replace(app);
    }
}
