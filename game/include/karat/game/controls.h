// What the player does: the devices' events, the ticks made of them, and what a mode sees of those.
#ifndef KARAT_GAME_CONTROLS_H
#define KARAT_GAME_CONTROLS_H

#include <stdbool.h>
#include <stdint.h>

enum { KT_TICKS_PER_SECOND = 60, KT_TYPED_BYTES = 32 };

// Movement and the three buttons must be enough for everything. The rest are short cuts.
// Replays store these numbers, so a new action goes at the end.
typedef enum kt_action {
    KT_ACTION_UP,
    KT_ACTION_DOWN,
    KT_ACTION_LEFT,
    KT_ACTION_RIGHT,
    KT_ACTION_CONFIRM, // Space, A
    KT_ACTION_CANCEL,  // Z, left trigger
    KT_ACTION_OTHER,   // X, right trigger
    KT_ACTION_MENU,    // Escape, Start, or the last two together; modes never see it
    KT_ACTION_TURN_LEFT,
    KT_ACTION_TURN_RIGHT,
    KT_ACTION_ZOOM_IN,
    KT_ACTION_ZOOM_OUT,
    KT_ACTION_SAVE,
    KT_ACTION_UNDO,
    KT_ACTION_REDO,
    KT_ACTION_DUPLICATE,
    KT_ACTION_DELETE,
    KT_ACTION_CLICK, // from here on, they cannot be bound anew
    KT_ACTION_RIGHT_CLICK,
    KT_ACTION_MIDDLE_CLICK,
    KT_ACTION_COUNT
} kt_action;

// In the window's pixels, with y down.
typedef struct kt_point {
    int32_t x, y;
} kt_point;

// What a window reports.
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

// Keys that edit text arrive among the typed characters.
enum {
    KT_TYPED_HOME = 1,
    KT_TYPED_LEFT = 2,
    KT_TYPED_DELETE = 4,
    KT_TYPED_END = 5,
    KT_TYPED_RIGHT = 6,
    KT_TYPED_BACKSPACE = 8,
    KT_TYPED_ENTER = 13
};

typedef struct kt_controls {
    // A bit for each kt_action. A quick tap is pressed and released in one tick, and never held.
    uint32_t held, pressed, released;
    uint32_t repeated; // pressed, and again at intervals while held
    kt_point pointer;
    kt_point motion;  // of the pointer since the last tick
    bool pointing;    // the mouse was used last, and is over the scene and not over the UI
    int32_t wheel;    // notches away from the user
    float turn, zoom; // -1 to 1, from their actions: to the right, and inwards
    char typed[KT_TYPED_BYTES]; // UTF-8
} kt_controls;

static inline bool kt_held(const kt_controls *controls, kt_action action) {
    return controls->held >> action & 1;
}
static inline bool kt_pressed(const kt_controls *controls, kt_action action) {
    return controls->pressed >> action & 1;
}
static inline bool kt_released(const kt_controls *controls, kt_action action) {
    return controls->released >> action & 1;
}
static inline bool kt_repeated(const kt_controls *controls, kt_action action) {
    return controls->repeated >> action & 1;
}

#endif
