// What the app's files share.
#ifndef KT_GAME_APP_STATE_H
#define KT_GAME_APP_STATE_H

#include "game/host/host.h"

#include <karat/game/app.h>

#define KT_SAVE_NAME "dungeon.save"

// The scene as last drawn, for frames in which only the UI changes and for render scales.
typedef struct kt_backdrop {
    void *pixels;
    kt_texture *texture;
    kt_mesh *quad;
    bool current;
} kt_backdrop;

struct kt_app {
    kt_host host;
    kt_ui *ui;
    kt_devices devices;
    kt_player player;
    bool gamepad;
    kt_action binding; // waits for its key; KT_ACTION_COUNT: none

    char config_path[KT_PATH_BYTES], save_path[KT_PATH_BYTES];
    bool settings_changed, settings_faulty;
    uint32_t next_level; // numbers the file that "Edit" writes
    kt_watch draft;      // that file, while it is as it was written
    bool owns_save;      // the saved game is an earlier state of this one
    bool may_leave, asks_to_replace, has_quit;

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
bool kt_app_has_saved_game(const kt_app *app);
// May first ask whether to replace another game.
void kt_app_save(kt_app *app);
// Carries out `leaving` as soon as nothing would be lost.
void kt_app_leave(kt_app *app);

// files.c
// The first file of an edited level that does not exist, from `next_level` on.
void kt_app_free_level(kt_app *app, char path[KT_PATH_BYTES]);
// Removes that file unless it has been saved or changed since.
void kt_app_drop_draft(kt_app *app);
void kt_app_keep_settings(kt_app *app);

// menus.c: the menu or else the mode's own UI, and any question above it.
void kt_app_describe(kt_app *app);

// options.c
void kt_options_menu(kt_app *app);
void kt_controls_menu(kt_app *app);

// screen.c
void kt_backdrop_free(kt_backdrop *backdrop);

#endif
