// A mode is what fills the window: the dungeon, the editor or the viewer. The app calls tick() and
// then ui() at a fixed step, and draws the scene when told that it changed. So that replays give
// the same frames, a mode reads no clock, and its state never depends on when frames are drawn.
#ifndef KARAT_GAME_MODE_H
#define KARAT_GAME_MODE_H

#include "hooks.h"
#include "ui.h"

typedef struct kt_app kt_app;

// The effects on the options screen. The dungeon applies them; files are shown as they are written.
typedef struct kt_effects {
    bool cel, shadows, ssao, fxaa;
    int32_t msaa; // 1, 2, 4 or 8
} kt_effects;

typedef struct kt_mode_request {
    uint32_t seed;    // of a new dungeon
    const char *path; // a saved game, a scene or a model; NULL for a new dungeon
} kt_mode_request;

// A call that returns false has its message shown, and the mode goes on. All after `scene` may be
// NULL.
typedef struct kt_mode {
    void *(*create)(kt_app *app, const kt_mode_request *request, kt_error *error);
    void (*destroy)(void *self);
    // Gets the input that the UI left over. Not called while a menu is open.
    bool (*tick)(void *self, const kt_controls *controls, kt_error *error);
    // Panels, overlays and hints. It may run again, without input, until the layout settles.
    bool (*ui)(void *self, kt_ui *ui, kt_error *error);
    // The app draws it at kt_app_scene_size(), and changes none of its properties.
    kt_scene *(*scene)(void *self);

    // Takes the place of kt_render() for the scene's frame, to show a tap.
    bool (*paint)(void *self, const kt_frame *frame, const kt_output *output, kt_error *error);
    // Called after create() and whenever they change.
    bool (*set_effects)(void *self, const kt_effects *effects, kt_error *error);
    // Adds widgets to the pause menu.
    bool (*menu)(void *self, kt_ui *ui, kt_error *error);
    // Called a few times a second, even on a still screen, to watch files. Never in a replay.
    bool (*poll)(void *self, kt_error *error);
    // The app asks before it drops a mode for which this is true.
    bool (*unsaved)(const void *self);
    // `path` is the saved game for the dungeon, and NULL for a mode with a file of its own.
    bool (*save)(void *self, const char *path, kt_error *error);
    // Writes what "Edit" opens, as a scene file. Without it, the editor opens the request's path.
    bool (*export_scene)(void *self, const char *path, kt_error *error);
} kt_mode;

const kt_mode *kt_dungeon_mode(void);
const kt_mode *kt_editor_mode(void);
const kt_mode *kt_viewer_mode(void);

// --- What a mode may ask of the app --------------------------------------------------------------

kt_context *kt_app_context(const kt_app *app);
// KT_REPLAY_VERSION, or that of an older replay, which must play as it was recorded.
uint32_t kt_app_rules(const kt_app *app);
// Never NULL.
const kt_hooks *kt_app_hooks(const kt_app *app);
// In pixels, like the pointer. Pick with this size, which the render scale does not change.
kt_point kt_app_window_size(const kt_app *app);
// The window's size times the render scale.
kt_point kt_app_scene_size(const kt_app *app);
// The mode's scene as the app draws it, for a trace. It lasts as kt_scene_frame()'s does.
const kt_frame *kt_app_scene_frame(kt_app *app, kt_error *error);
// Where saved games and edited levels go. It exists once this returns; NULL when it cannot.
const char *kt_app_data_folder(kt_app *app, kt_error *error);
// Where to write `path`, or to read it again. That is `path` itself, except in a replay, which
// keeps what it writes in a temporary folder.
const char *kt_app_path(const kt_app *app, const char *path, bool writing,
                        char room[KT_PATH_BYTES]);

// What follows the last slash.
const char *kt_base_name(const char *path);

// The scene must be drawn again. The app notices changes of the UI by itself.
void kt_app_redraw(kt_app *app);
// Asks for another tick. Without input, a redraw or this, ticks stop and no time passes.
void kt_app_stay_awake(kt_app *app);
// A line that shows for a few seconds.
void kt_app_notify(kt_app *app, const char *format, ...) __attribute__((format(printf, 2, 3)));
// A message that stays until it is dismissed.
void kt_app_alert(kt_app *app, const char *text);
void kt_app_open_menu(kt_app *app);
void kt_app_close_menu(kt_app *app);
// Replaces the mode after this tick, asking first about unsaved work. If the new mode cannot be
// created, the old one stays. Copies the request.
void kt_app_switch(kt_app *app, const kt_mode *mode, const kt_mode_request *request);

#endif
