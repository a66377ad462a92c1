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

struct kt_host {
    kt_context *context;
    kt_mode_shaders shaders;
    const char *actual; // an image for the first mode to check its file by, or NULL
    // Of the window, in pixels like the pointer. Pick with it: the render scale does not change it.
    kt_point size;
    kt_settings settings;
    kt_pace pace;

    char data_folder[KT_PATH_BYTES];
    bool replaying; // the data folder is temporary, and takes every file
    bool steady;    // clocks and changes of files are ignored
    // A replay of version 2 is playing. Its clicks and keys count on the screens of its time.
    bool classic;

    kt_start start, next;
    void *state; // the present mode's
    kt_leaving leaving;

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

// folder.c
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
