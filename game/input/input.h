// From the events of devices, through the bindings, to ticks and to what a mode sees.
#ifndef KT_GAME_INPUT_H
#define KT_GAME_INPUT_H

#include <karat/game/controls.h>

// bindings.c: which key and which gamepad button stand for each action.
enum { KT_BOUND_ACTIONS = KT_ACTION_CLICK, KT_HINT_BYTES = 4 * KT_TYPED_BYTES };

// Names are those of kt_event. The second index is 1 for the gamepad. An empty name is unbound.
typedef struct kt_bindings {
    char names[KT_BOUND_ACTIONS][2][KT_TYPED_BYTES];
} kt_bindings;

kt_bindings kt_bindings_default(void);
// One word for files, and a few for the screen.
const char *kt_action_word(kt_action action);
const char *kt_action_label(kt_action action);

bool kt_is_pad_name(const char *name);
// KT_ACTION_COUNT when the key does nothing.
kt_action kt_bindings_find(const kt_bindings *bindings, const char *name);
// The action that had this key gets the other's old one.
void kt_bindings_set(kt_bindings *bindings, kt_action action, const char *name);
// The name without its device.
const char *kt_bindings_shown(const kt_bindings *bindings, kt_action action, bool gamepad);
// What kt_ui_hint() shows for the action.
void kt_bindings_hint(const kt_bindings *bindings, kt_action action, bool gamepad,
                      char text[KT_HINT_BYTES]);

// devices.c
enum { KT_MAX_KEYS_DOWN = 16 };

// What a key is for at present.
typedef enum kt_key_use { KT_KEYS_ACT, KT_KEYS_TYPE, KT_KEYS_BIND } kt_key_use;

typedef struct kt_devices {
    kt_tick tick;
    bool pressed, clicked; // in this tick
    struct {
        char name[KT_TYPED_BYTES]; // empty: a free place
        kt_action action;
    } down[KT_MAX_KEYS_DOWN];
    uint32_t buttons;
} kt_devices;

// As kt_app_feed() and kt_app_gather().
bool kt_devices_feed(kt_devices *devices, const kt_bindings *bindings, kt_key_use use,
                     const kt_event *event);
kt_tick kt_devices_gather(kt_devices *devices);

// player.c
typedef struct kt_player {
    kt_controls controls;
    uint32_t ticks_held[KT_ACTION_COUNT];
} kt_player;

void kt_player_advance(kt_player *player, const kt_tick *tick);
// The same state, with nothing new happening.
kt_controls kt_controls_at_rest(const kt_controls *controls);

#endif
