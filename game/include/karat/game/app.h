// The whole program but for its window: input goes in, and pixels come out.
#ifndef KARAT_GAME_APP_H
#define KARAT_GAME_APP_H

#include "mode.h"

typedef struct kt_app_desc {
    kt_context *context;
    kt_point size;
    const kt_mode *mode;
    kt_mode_request request;
    bool title;              // start at the title menu
    const char *data_folder; // NULL: nothing can be saved there
    const char *config_path; // NULL: default options, which are not kept
    kt_hooks hooks;
    bool temporary; // whatever is saved goes to a temporary folder, as in a replay
} kt_app_desc;

// What the devices did during one tick, after the bindings. A replay is a list of these.
typedef struct kt_tick {
    uint32_t held;   // a bit for each kt_action
    uint32_t tapped; // those that went down, even if they came up again
    kt_point pointer;
    int32_t wheel;
    bool gamepad;               // it was used last, so hints name its buttons
    bool close;                 // the user asked to close the window
    kt_point size;              // the window's new size; zeros: unchanged
    char typed[KT_TYPED_BYTES]; // UTF-8
    char key[KT_TYPED_BYTES];   // the name of the key or button pressed to bind it
} kt_tick;

kt_app *kt_app_create(const kt_app_desc *desc, kt_error *error);
// Accepts NULL.
void kt_app_destroy(kt_app *app);
void kt_app_tick(kt_app *app, const kt_tick *tick);
// Draws the whole window.
bool kt_app_draw(kt_app *app, const kt_output *output, kt_error *error);

// --- For the loop that runs a window -------------------------------------------------------------

typedef enum kt_event_kind {
    KT_EVENT_KEY,     // of the keyboard or a gamepad
    KT_EVENT_BUTTON,  // of the mouse: `number` is 0 for left, 1 for right and 2 for middle
    KT_EVENT_MOTION,  // to `point`
    KT_EVENT_WHEEL,   // by `number`
    KT_EVENT_TEXT,    // in `name`
    KT_EVENT_RESIZE,  // to `point`
    KT_EVENT_RELEASE, // of all keys and buttons
    KT_EVENT_CLOSE
} kt_event_kind;

typedef struct kt_event {
    kt_event_kind kind;
    char name[KT_TYPED_BYTES]; // such as "Z", "Space" or "Pad A"
    bool down, repeat, ctrl, shift;
    int32_t number;
    kt_point point;
} kt_event;

// False when the event must wait for the next tick, so that its order is not lost.
bool kt_app_feed(kt_app *app, const kt_event *event);
// What was fed since the last call.
kt_tick kt_app_gather(kt_app *app);
// Lets the mode look at its files.
void kt_app_poll(kt_app *app);
// How long the last frame took, for the display and the automatic render scale.
void kt_app_report_frame(kt_app *app, double milliseconds);

// The picture differs from the one last drawn.
bool kt_app_needs_draw(const kt_app *app);
// Another tick is needed even without input.
bool kt_app_is_awake(const kt_app *app);
bool kt_app_has_quit(const kt_app *app);
// The present mode's.
kt_scene *kt_app_scene(const kt_app *app);
// The last frame lacks its scene, and a message says why.
bool kt_app_scene_failed(const kt_app *app);

// --- For tests -----------------------------------------------------------------------------------

// The state of the present mode.
void *kt_app_mode_state(const kt_app *app);
// The message on screen, or NULL.
const char *kt_app_message(const kt_app *app);
// The pixel at the middle of the last tick's widget with this label. False when there is none.
bool kt_app_find_widget(const kt_app *app, const char *label, kt_point *middle);

#endif
