// What a mode runs in. It reads the host and leaves its wishes there, and the app carries them out.
#ifndef KT_GAME_HOST_H
#define KT_GAME_HOST_H

#include "lines.h"
#include "mode.h"
#include "pace.h"
#include "watch.h"

typedef enum kt_menu {
    KT_NO_MENU,
    KT_TITLE_MENU,
    KT_PAUSE_MENU,
    KT_OPTIONS_MENU,
    KT_CONTROLS_MENU,
    KT_NEW_MENU,
    KT_OPEN_MENU,
    KT_SAVE_AS_MENU
} kt_menu;

// A kt_mode_request that owns its path, which is empty for none.
typedef struct kt_start {
    const kt_mode *mode;
    uint32_t seed;
    char path[KT_PATH_BYTES];
} kt_start;

// A mode that waits, with all its state, while another is visited from it.
typedef struct kt_waiting {
    kt_start start;
    void *state;
} kt_waiting;

enum { KT_MOST_WAITING = 3 };

// What ends the present mode, once unsaved work is dealt with.
typedef enum kt_leaving {
    KT_STAYING,
    KT_SWITCHING, // these two end the waiting modes too
    KT_QUITTING,
    KT_EDITING,
    KT_RESTARTING,
    KT_RETURNING,  // to the mode that waits
    KT_INSPECTING, // these two leave the present mode waiting
    KT_PLAYING
} kt_leaving;

struct kt_host {
    kt_context *context;
    kt_mode_shaders shaders;
    char first_path[KT_PATH_BYTES]; // the file that the shaders' values are for
    const char *actual;             // an image for the first mode to check its file by, or NULL
    // Of the window, in pixels like the pointer. Pick with it: the render scale does not change it.
    kt_point size;
    kt_settings settings;
    kt_pace pace;

    char data_folder[KT_PATH_BYTES], save_path[KT_PATH_BYTES];
    bool replaying; // the data folder is temporary, and takes every file
    bool windowed;  // someone is waiting, so a mode may answer slow things in a later tick
    bool steady;    // clocks and changes of files are ignored
    // A replay of version 2 is playing. Its clicks and keys count on the screens of its time.
    bool classic;

    kt_start start, next;
    void *state; // the present mode's
    kt_leaving leaving;
    kt_waiting beneath[KT_MOST_WAITING];
    uint32_t depth;
    const char *recovered; // while the editor starts from a copy with unsaved edits

    kt_menu menu, first_menu;
    uint32_t pauses;
    char alert[sizeof(kt_error)]; // stays until it is dismissed
    char notice[256];
    uint32_t notice_ticks;
    bool awake, scene_changed;
};

// host.c
// Whether the render scale follows the frame time.
bool kt_host_adapts(const kt_host *host);
// In per cent.
int32_t kt_host_render_scale(const kt_host *host);
// The window's size times the render scale.
kt_point kt_host_scene_size(const kt_host *host);
// The mode's scene as the app draws it. It lasts as kt_scene_frame()'s does.
const kt_frame *kt_host_scene_frame(const kt_host *host, kt_error *error);
// The scene must be drawn again. The app notices changes of the UI by itself.
void kt_host_redraw(kt_host *host);
// Asks for another tick. Without input, a redraw or this, ticks stop and no time passes.
void kt_host_stay_awake(kt_host *host);
// A line that shows for a few seconds.
void kt_host_notify(kt_host *host, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Shows the message of a call that returned false, as the alert.
bool kt_host_check(kt_host *host, bool succeeded, const kt_error *error);
void kt_host_open_menu(kt_host *host);
void kt_host_close_menu(kt_host *host);
// Replaces the mode after this tick, asking first about unsaved work. If the new mode cannot be
// created, the old one stays. Copies the request.
void kt_host_switch(kt_host *host, const kt_mode *mode, const kt_mode_request *request);
// The same, with a new start of the present mode.
void kt_host_restart(kt_host *host, const kt_mode_request *request);
// What leads to the mode that waits.
static inline const char *kt_host_way_back(const kt_host *host) {
    return host->beneath[host->depth - 1].start.mode->way_back;
}
// One like its own, for another thread.
kt_context *kt_host_new_context(const kt_host *host, kt_error *error);
// After a save that failed.
void kt_host_offer_save_as(kt_host *host);
// The dungeon takes a saved game, or else an edited level.
static inline bool kt_is_level_path(const char *path) {
    return kt_path_ends_with(path, ".xml");
}

// folder.c
bool kt_host_has_saved_game(const kt_host *host);
bool kt_host_data_file(const kt_host *host, const char *name, char path[KT_PATH_BYTES]);
// Where saved games and edited levels go. It exists once this returns; NULL when it cannot.
const char *kt_host_data_folder(kt_host *host, kt_error *error);
// Where to write `path`, or to read it again. That is `path` itself, except in a replay, which
// keeps what it writes in a temporary folder.
const char *kt_host_path(const kt_host *host, const char *path, bool writing,
                         char room[KT_PATH_BYTES]);
bool kt_host_make_temporary_folder(kt_host *host, kt_error *error);
void kt_host_remove_temporary_folder(const kt_host *host);

#endif
