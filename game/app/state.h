// What the app's files share.
#ifndef KT_GAME_APP_STATE_H
#define KT_GAME_APP_STATE_H

#include "game/document/document.h"

#include <karat/game/app.h>

#define KT_SAVE_NAME "dungeon.save"

// The scene as last drawn, for frames in which only the UI changes and for render scales.
typedef struct kt_backdrop {
    void *pixels;
    kt_texture *texture;
    kt_mesh *quad;
    bool current;
} kt_backdrop;

// A copy with unsaved edits, which this program has locked.
typedef struct kt_kept {
    char copy[KT_PATH_BYTES]; // empty: none
    char original[KT_PATH_BYTES];
    int lock;
} kt_kept;

typedef struct kt_recovery {
    kt_kept own, offer;
    enum { KT_SEARCH_ALL, KT_SEARCH_PRESENT_FILE, KT_SEARCH_NONE } search;
    uint64_t seen, written; // versions of the scene, plus 1
    uint32_t calm;          // polls since the first last changed
} kt_recovery;

typedef struct kt_browser {
    kt_menu shown;
    char folder[KT_PATH_BYTES], name[KT_PATH_BYTES];
    kt_array entries;
    uint32_t visits;
    bool replacing; // it is asking whether to
    kt_error problem;
} kt_browser;

struct kt_app {
    kt_host host;
    kt_ui *ui;
    kt_devices devices;
    kt_player player;
    bool gamepad;
    kt_action binding; // waits for its key; KT_ACTION_COUNT: none

    char config_path[KT_PATH_BYTES];
    bool settings_changed, settings_faulty;
    uint32_t next_level; // numbers the file that "Edit" writes
    kt_watch draft;      // that file, while it is as it was written
    bool owns_save;      // the saved game is an earlier state of this one
    bool may_leave, asks_to_replace, has_quit;
    kt_recovery recovery;
    kt_browser browser;

    kt_backdrop backdrop;
    bool drew_scene, scene_failed;
    uint64_t drawn_ui;
};

// app.c. A replay fills in what it recorded between these two. The second frees the app if it
// fails.
kt_app *kt_app_allocate(const kt_app_desc *desc, kt_error *error);
kt_app *kt_app_begin(kt_app *app, kt_error *error);

// modes.c
bool kt_app_enter(kt_app *app, const kt_start *start, kt_error *error);
void kt_app_apply_effects(kt_app *app);
bool kt_app_plays(const kt_app *app);
bool kt_app_has_unsaved_work(const kt_app *app);
// The present mode is about to end, and the user has yet to say what becomes of its work.
bool kt_app_must_ask(const kt_app *app);
// It plays a dungeon, and not an edited level.
bool kt_app_plays_for_keeps(const kt_app *app);
// The editor's, also while that waits; else NULL.
kt_document *kt_app_document(const kt_app *app);
// Ends the present mode, and wakes the one that waits.
void kt_app_return(kt_app *app);
// May first ask whether to replace another game.
void kt_app_save(kt_app *app);
// Carries out `leaving` as soon as nothing would be lost.
void kt_app_leave(kt_app *app);

// files.c
// The first file of an edited level that does not exist, from `next_level` on.
void kt_app_free_level(kt_app *app, char path[KT_PATH_BYTES]);
// The same for a scene that a visited mode opens.
void kt_app_free_snapshot(const kt_app *app, const char *stem, char path[KT_PATH_BYTES]);
// Removes the level's file unless it has been saved or changed since.
void kt_app_drop_draft(kt_app *app);
void kt_app_keep_settings(kt_app *app);

// menus.c: the menu or else the mode's own UI, and any question above it.
void kt_app_describe(kt_app *app);
void kt_dim_screen(kt_ui *ui);

// browser.c
void kt_browser_menu(kt_app *app);

// recovery.c
// Brings the copy of unsaved edits up to date, at once or when the user pauses.
void kt_recovery_keep(kt_app *app, bool at_once);
void kt_recovery_drop(kt_app *app);
// Makes an offer, if the search is on and a copy has been left behind.
void kt_recovery_look(kt_app *app);
void kt_recovery_ask(kt_app *app);
void kt_recovery_end(kt_app *app);

// options.c
void kt_options_menu(kt_app *app);
void kt_controls_menu(kt_app *app);

// screen.c
void kt_backdrop_free(kt_backdrop *backdrop);

#endif
