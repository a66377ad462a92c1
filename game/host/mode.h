// A mode is what fills the window: the dungeon, the editor or the inspector. The app calls tick()
// and then ui() at a fixed step, and draws the scene when told that it changed. So that replays
// give the same frames, a mode reads no clock, and its state never depends on when frames are
// drawn.
#ifndef KT_GAME_MODE_H
#define KT_GAME_MODE_H

#include "game/ui/ui.h"
#include "settings.h"

#include <karat/game/modes.h>

typedef struct kt_host kt_host;

// A scene can be edited, and a level played too.
typedef enum kt_matter { KT_ONLY_A_FRAME, KT_A_SCENE, KT_A_LEVEL } kt_matter;

// A call that returns false has its message shown, and the mode goes on. All after `scene` may be
// NULL.
struct kt_mode {
    void *(*create)(kt_host *host, const kt_mode_request *request, kt_error *error);
    void (*destroy)(void *self);
    // Gets the input that the UI left over. Not called while a menu is open.
    bool (*tick)(void *self, const kt_controls *controls, kt_error *error);
    // Panels, overlays and hints. It may run again, without input, until the layout settles.
    bool (*ui)(void *self, kt_ui *ui, kt_error *error);
    // The app draws it at kt_host_scene_size(), and changes none of its properties.
    kt_scene *(*scene)(void *self);

    // Takes the place of kt_scene_frame(). Then the scene may be NULL, and the render scale is
    // 100%.
    const kt_frame *(*frame)(void *self, const kt_frame_options *options, kt_error *error);
    // Takes the place of kt_render() for the scene's frame, to show a tap.
    bool (*paint)(void *self, const kt_frame *frame, const kt_output *output, kt_error *error);
    // Called after create() and whenever they change.
    bool (*set_effects)(void *self, const kt_effects *effects, kt_error *error);
    // Adds widgets to the pause menu.
    bool (*menu)(void *self, kt_ui *ui, kt_error *error);
    // Called many times a second, even on a still screen, to watch files. Never in a replay.
    bool (*poll)(void *self, kt_error *error);
    // The app asks before it drops a mode for which this is true.
    bool (*unsaved)(const void *self);
    // `path` is the saved game for the dungeon, and NULL for a mode with a file of its own.
    bool (*save)(void *self, const char *path, kt_error *error);
    // Writes what "Edit" opens, as a scene file. Without it, the editor opens the request's path.
    bool (*export_scene)(void *self, const char *path, kt_error *error);
    // Writes the scene as it is on screen, for the inspector or to be played. Without it, the scene
    // is saved as it is.
    bool (*snapshot)(void *self, const char *path, bool to_play, kt_error *error);
    // Without it, a scene.
    kt_matter (*shows)(const void *self);
    // Whether work on another thread would hold up its end. It starts no more while it is left.
    bool (*is_busy)(void *self);
    // What it edits. The app keeps a copy of that to recover, and can save it elsewhere.
    struct kt_document *(*document)(void *self);

    const char *way_back; // the button that leads to it while it waits
    // It may trade sharpness for speed by itself. Modes that show files are for inspecting, and do
    // not.
    bool scales;
    // A tool, whose panels get more room in a large window.
    bool dense;
    // The same, but its text stays small until the window has room for three columns.
    bool wants_room;
};

#endif
