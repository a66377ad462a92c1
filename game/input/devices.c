#include "input.h"

#include <stdio.h>
#include <string.h>

static void add_typed(kt_devices *devices, const char *text) {
    char *typed = devices->tick.typed;
    const size_t used = strlen(typed), size = strlen(text) + 1;
    if (used + size <= KT_TYPED_BYTES) {
        memcpy(typed + used, text, size);
    }
}

static void type_key(kt_devices *devices, const char *name) {
    static const struct {
        const char *name;
        char code[2];
    } keys[] = {{"Home", {KT_TYPED_HOME}},           {"End", {KT_TYPED_END}},
                {"Left", {KT_TYPED_LEFT}},           {"Right", {KT_TYPED_RIGHT}},
                {"Backspace", {KT_TYPED_BACKSPACE}}, {"Delete", {KT_TYPED_DELETE}},
                {"Return", {KT_TYPED_ENTER}},        {"Keypad Enter", {KT_TYPED_ENTER}}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (strcmp(name, keys[i].name) == 0) {
            add_typed(devices, keys[i].code);
        }
    }
}

static uint32_t held_actions(const kt_devices *devices) {
    uint32_t held = devices->buttons;
    for (int i = 0; i < KT_MAX_KEYS_DOWN; i++) {
        held |= devices->down[i].name[0] ? 1u << devices->down[i].action : 0;
    }
    return held;
}

static void release(kt_devices *devices, const char *name) {
    for (int i = 0; i < KT_MAX_KEYS_DOWN; i++) {
        if (strcmp(devices->down[i].name, name) == 0) {
            devices->down[i].name[0] = '\0';
        }
    }
}

static void hold(kt_devices *devices, const char *name, kt_action action) {
    for (int i = 0; action != KT_ACTION_COUNT && i < KT_MAX_KEYS_DOWN; i++) {
        if (!devices->down[i].name[0]) {
            memcpy(devices->down[i].name, name, KT_TYPED_BYTES);
            devices->down[i].action = action;
            devices->tick.tapped |= 1u << action;
            return;
        }
    }
}

static void press(kt_devices *devices, const kt_bindings *bindings, kt_key_use use,
                  const kt_event *event) {
    char chord[KT_TYPED_BYTES];
    (void)snprintf(chord, sizeof chord, "%s%s%.20s", event->ctrl ? "Ctrl+" : "",
                   event->ctrl && event->shift ? "Shift+" : "", event->name);
    devices->tick.gamepad = kt_is_pad_name(chord);
    if (use == KT_KEYS_BIND) {
        memcpy(devices->tick.key, chord, sizeof chord);
    } else if (use == KT_KEYS_ACT || devices->tick.gamepad) {
        hold(devices, event->name, kt_bindings_find(bindings, chord));
    } else if (strcmp(chord, "Escape") == 0) {
        hold(devices, event->name, KT_ACTION_MENU);
    } else if (event->ctrl && kt_bindings_find(bindings, chord) == KT_ACTION_SAVE) {
        type_key(devices, "Return");
        hold(devices, event->name, KT_ACTION_SAVE);
    } else {
        type_key(devices, chord);
    }
}

static void click(kt_devices *devices, const kt_event *event) {
    const uint32_t bit = 1u << (KT_ACTION_CLICK + event->number % 3);
    devices->buttons = event->down ? devices->buttons | bit : devices->buttons & ~bit;
    devices->tick.tapped |= event->down ? bit : 0;
    devices->tick.gamepad = false;
    devices->clicked = true;
}

// A tick holds one press at most, and a click keeps the place where it happened.
static bool must_wait(const kt_devices *devices, const kt_event *event) {
    const bool presses =
        (event->kind == KT_EVENT_KEY || event->kind == KT_EVENT_BUTTON) && event->down;
    if (event->kind == KT_EVENT_TEXT) {
        return strlen(devices->tick.typed) + strlen(event->name) >= KT_TYPED_BYTES;
    }
    return (presses && (devices->pressed || devices->clicked)) ||
           (event->kind == KT_EVENT_MOTION && devices->clicked) ||
           (event->kind == KT_EVENT_CLOSE && devices->pressed);
}

bool kt_devices_feed(kt_devices *devices, const kt_bindings *bindings, kt_key_use use,
                     const kt_event *event) {
    if (must_wait(devices, event)) {
        return false;
    }
    switch (event->kind) {
    case KT_EVENT_KEY:
        if (!event->down) {
            release(devices, event->name);
        } else if (!event->repeat || use == KT_KEYS_TYPE) {
            press(devices, bindings, use, event);
            devices->pressed = true;
        }
        break;
    case KT_EVENT_BUTTON: click(devices, event); break;
    case KT_EVENT_MOTION: devices->tick.pointer = event->point; break;
    case KT_EVENT_WHEEL: devices->tick.wheel += event->number; break;
    case KT_EVENT_TEXT:
        // The key that opened a field is not typed into it.
        if (use == KT_KEYS_TYPE && !(held_actions(devices) >> KT_ACTION_CONFIRM & 1)) {
            add_typed(devices, event->name);
        }
        break;
    case KT_EVENT_RESIZE: devices->tick.size = event->point; break;
    case KT_EVENT_RELEASE:
        memset(devices->down, 0, sizeof devices->down);
        devices->buttons = 0;
        break;
    case KT_EVENT_CLOSE:
        // Text that is being typed counts as work too.
        if (use == KT_KEYS_TYPE) {
            type_key(devices, "Return");
        }
        devices->tick.close = true;
        break;
    }
    return true;
}

kt_tick kt_devices_gather(kt_devices *devices) {
    kt_tick tick = devices->tick;
    tick.held = held_actions(devices);
    devices->tick = (kt_tick){.pointer = tick.pointer, .gamepad = tick.gamepad};
    devices->pressed = devices->clicked = false;
    return tick;
}
