#include "input.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char pad_prefix[] = "Pad ";

// A spare name works as long as nothing else is bound to it.
static const struct {
    const char *word, *label, *key, *button, *spare;
} actions[KT_BOUND_ACTIONS] = {
    {"up", "Up", "Up", "Pad Stick up", "Pad Up"},
    {"down", "Down", "Down", "Pad Stick down", "Pad Down"},
    {"left", "Left", "Left", "Pad Stick left", "Pad Left"},
    {"right", "Right", "Right", "Pad Stick right", "Pad Right"},
    {"confirm", "Confirm", "Space", "Pad A", "Return"},
    {"cancel", "Cancel", "Z", "Pad LT", "Pad B"},
    {"other", "Third button", "X", "Pad RT", "Pad X"},
    {"menu", "Menu", "Escape", "Pad Start", ""},
    {"turn-left", "Turn left", "Q", "Pad R-stick left", "Pad LB"},
    {"turn-right", "Turn right", "E", "Pad R-stick right", "Pad RB"},
    {"zoom-in", "Zoom in", "W", "Pad R-stick up", "PageUp"},
    {"zoom-out", "Zoom out", "S", "Pad R-stick down", "PageDown"},
    {"save", "Save", "Ctrl+S", "", "F5"},
    {"undo", "Undo", "Ctrl+Z", "", ""},
    {"redo", "Redo", "Ctrl+Y", "", "Ctrl+Shift+Z"},
    {"duplicate", "Duplicate", "Ctrl+D", "", ""},
    {"delete", "Delete", "Delete", "", ""},
};

static void copy_name(char *to, const char *from) {
    (void)snprintf(to, KT_TYPED_BYTES, "%s", from);
}

kt_bindings kt_bindings_default(void) {
    kt_bindings bindings = {0};
    for (int action = 0; action < KT_BOUND_ACTIONS; action++) {
        copy_name(bindings.names[action][0], actions[action].key);
        copy_name(bindings.names[action][1], actions[action].button);
    }
    return bindings;
}

const char *kt_action_word(kt_action action) {
    return actions[action].word;
}

const char *kt_action_label(kt_action action) {
    return actions[action].label;
}

bool kt_is_pad_name(const char *name) {
    return strncasecmp(name, pad_prefix, sizeof pad_prefix - 1) == 0;
}

kt_action kt_bindings_find(const kt_bindings *bindings, const char *name) {
    kt_action found = KT_ACTION_COUNT;
    for (kt_action action = 0; *name && action < (kt_action)KT_BOUND_ACTIONS; action++) {
        if (strcasecmp(bindings->names[action][kt_is_pad_name(name)], name) == 0) {
            return action;
        }
        found = strcmp(actions[action].spare, name) == 0 ? action : found;
    }
    return found;
}

void kt_bindings_set(kt_bindings *bindings, kt_action action, const char *name) {
    const bool pad = kt_is_pad_name(name);
    char *own = bindings->names[action][pad];
    for (int other = 0; other < KT_BOUND_ACTIONS; other++) {
        if (strcasecmp(bindings->names[other][pad], name) == 0) {
            memmove(bindings->names[other][pad], own, KT_TYPED_BYTES);
        }
    }
    copy_name(own, name);
}

const char *kt_bindings_shown(const kt_bindings *bindings, kt_action action, bool gamepad) {
    const char *name = bindings->names[action][gamepad];
    return name + (kt_is_pad_name(name) ? sizeof pad_prefix - 1 : 0);
}

void kt_bindings_hint(const kt_bindings *bindings, kt_action action, bool gamepad,
                      char text[KT_HINT_BYTES]) {
    static const char *const clicks[] = {"Click", "Right click", "Middle click"};
    static const char *const groups[][2] = {{"Up/Down/Left/Right", "Arrows"},
                                            {"Stick up/Stick down/Stick left/Stick right", "Stick"},
                                            {"R-stick left/R-stick right", "R-stick ◂▸"},
                                            {"R-stick up/R-stick down", "R-stick"}};
    if (action >= KT_ACTION_CLICK) {
        copy_name(text, gamepad ? "" : clicks[action - KT_ACTION_CLICK]);
        return;
    }
    const bool pair = action == KT_ACTION_TURN_LEFT || action == KT_ACTION_ZOOM_IN;
    const uint32_t count = action == KT_ACTION_UP ? 4 : pair ? 2 : 1;
    for (uint32_t i = 0, length = 0; i < count; i++) {
        length += (uint32_t)snprintf(text + length, KT_HINT_BYTES - length, "%s%s", i ? "/" : "",
                                     kt_bindings_shown(bindings, action + i, gamepad));
    }
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        if (strcmp(text, groups[i][0]) == 0) {
            copy_name(text, groups[i][1]);
        }
    }
}
