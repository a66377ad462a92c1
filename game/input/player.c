// Edges, repeats and motion, which follow from the ticks alone.
#include "input.h"

#include <string.h>

enum {
    REPEAT_DELAY = 18,
    REPEAT_INTERVAL = 4,
    MENU_CHORD = 1 << KT_ACTION_CANCEL | 1 << KT_ACTION_OTHER,
    KEYS = (1 << KT_ACTION_CLICK) - 1
};

static uint32_t count_repeats(kt_player *player, uint32_t held, uint32_t pressed) {
    uint32_t repeated = pressed;
    for (int action = 0; action < KT_ACTION_COUNT; action++) {
        uint32_t *ticks = &player->ticks_held[action];
        *ticks = (held & ~pressed) >> action & 1 ? *ticks + 1 : 0;
        if (*ticks >= REPEAT_DELAY && (*ticks - REPEAT_DELAY) % REPEAT_INTERVAL == 0) {
            repeated |= 1u << action;
        }
    }
    return repeated;
}

static float axis(const kt_controls *controls, kt_action negative, kt_action positive) {
    const uint32_t active = controls->held | controls->pressed;
    return (float)(active >> positive & 1) - (float)(active >> negative & 1);
}

void kt_player_advance(kt_player *player, const kt_tick *tick) {
    const kt_controls last = player->controls;
    kt_controls now = {
        .held = tick->held,
        .pressed = tick->tapped | (tick->held & ~last.held),
        .pointer = tick->pointer,
        .motion = {tick->pointer.x - last.pointer.x, tick->pointer.y - last.pointer.y},
        .wheel = tick->wheel};
    now.released = (last.held | now.pressed) & ~now.held;
    if (now.pressed & MENU_CHORD && ((now.held | now.pressed) & MENU_CHORD) == MENU_CHORD) {
        now.pressed = (now.pressed & ~(uint32_t)MENU_CHORD) | 1 << KT_ACTION_MENU;
    }
    now.repeated = count_repeats(player, now.held, now.pressed);
    const bool mouse = now.motion.x || now.motion.y || now.wheel || now.pressed & ~(uint32_t)KEYS;
    now.pointing = mouse || (last.pointing && !(now.pressed & ((1 << KT_ACTION_MENU) - 1)));
    now.turn = axis(&now, KT_ACTION_TURN_LEFT, KT_ACTION_TURN_RIGHT);
    now.zoom = axis(&now, KT_ACTION_ZOOM_OUT, KT_ACTION_ZOOM_IN);
    memcpy(now.typed, tick->typed, KT_TYPED_BYTES - 1);
    player->controls = now;
}

kt_controls kt_controls_at_rest(const kt_controls *controls) {
    return (kt_controls){
        .held = controls->held, .pointer = controls->pointer, .pointing = controls->pointing};
}
