// What the app's files share.
#ifndef KT_GAME_APP_STATE_H
#define KT_GAME_APP_STATE_H

#include "../input/devices.h"
#include "../ui/host.h"
#include "../watch.h"
#include "pace.h"
#include "settings.h"

#define KT_SAVE_NAME "dungeon.save"

typedef enum kt_menu {
    KT_NO_MENU,
    KT_TITLE_MENU,
    KT_PAUSE_MENU,
    KT_OPTIONS_MENU,
    KT_CONTROLS_MENU
} kt_menu;

// A kt_mode_request that owns its path, which is empty for none.
typedef struct kt_start {
    const kt_mode *mode;
    uint32_t seed;
    char path[KT_PATH_BYTES];
} kt_start;

// What ends the present mode, once unsaved work is dealt with.
typedef enum kt_leaving { KT_STAYING, KT_SWITCHING, KT_EDITING, KT_QUITTING } kt_leaving;

// The scene as last drawn, for frames in which only the UI changes and for render scales.
typedef struct kt_backdrop {
    void *pixels;
    kt_texture *texture;
    kt_mesh *quad;
    bool current;
} kt_backdrop;

struct kt_app {
    kt_context *context;
    kt_hooks hooks;
    kt_point size;
    kt_ui *ui;
    kt_devices devices;
    kt_player player;
    bool gamepad;

    char data_folder[KT_PATH_BYTES], config_path[KT_PATH_BYTES];
    char save_path[KT_PATH_BYTES];
    uint32_t next_level; // numbers the file that "Edit" writes
    kt_watch draft;      // that file, while it is as it was written
    bool replaying;      // the data folder is temporary, and takes every file
    uint32_t rules;
    bool steady; // clocks and changes of files are ignored

    kt_settings settings;
    bool settings_changed, settings_faulty;
    kt_pace pace;

    kt_start start, next;
    void *state;
    bool owns_save; // the saved game is an earlier state of this one
    kt_leaving leaving;
    bool may_leave, asks_to_replace, has_quit;

    kt_menu menu, first_menu;
    uint32_t pauses;
    kt_action binding; // waits for its key; KT_ACTION_COUNT: none
    char alert[sizeof(kt_error)], notice[256];
    uint32_t notice_ticks;

    kt_backdrop backdrop;
    bool awake, scene_changed, drew_scene, scene_failed;
    uint64_t drawn_ui;
};

// app.c. A replay fills in what it recorded between these two. The second frees the app if it
// fails.
kt_app *kt_app_allocate(const kt_app_desc *desc, kt_error *error);
kt_app *kt_app_begin(kt_app *app, kt_error *error);
// Shows the message of a call that returned false.
bool kt_app_check(kt_app *app, bool succeeded, const kt_error *error);
void kt_app_apply_effects(kt_app *app);
void kt_app_keep_settings(kt_app *app);

// modes.c
bool kt_app_enter(kt_app *app, const kt_start *start, kt_error *error);
bool kt_app_plays(const kt_app *app);
bool kt_app_has_unsaved_work(const kt_app *app);
bool kt_app_has_saved_game(const kt_app *app);
// May first ask whether to replace another game.
void kt_app_save(kt_app *app);
// Carries out `leaving` as soon as nothing would be lost.
void kt_app_leave(kt_app *app);

// files.c
bool kt_app_data_file(const kt_app *app, const char *name, char path[KT_PATH_BYTES]);
// The first file of an edited level that does not exist, from `next_level` on.
void kt_app_free_level(kt_app *app, char path[KT_PATH_BYTES]);
// Removes that file unless it has been saved or changed since.
void kt_app_drop_draft(kt_app *app);
bool kt_app_make_temporary_folder(kt_app *app, kt_error *error);
void kt_app_remove_temporary_folder(const kt_app *app);

// menus.c: the menu or else the mode's own UI, and any question above it.
void kt_app_describe(kt_app *app);

// options.c
void kt_options_menu(kt_app *app);
void kt_controls_menu(kt_app *app);

// screen.c
int32_t kt_app_render_scale(const kt_app *app);
void kt_backdrop_free(kt_backdrop *backdrop);

#endif
