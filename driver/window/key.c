#include "key.h"

#include <stdlib.h>
#include <xcb/xcb.h>

enum { KEYSYM_F12 = 0xFFC9 };

struct x11_key {
    xcb_connection_t *connection;
    xcb_timestamp_t released; // a key that repeats comes up and goes down at one time
};

static xcb_keycode_t find_code(xcb_connection_t *connection) {
    const xcb_setup_t *setup = xcb_get_setup(connection);
    const uint8_t count = (uint8_t)(setup->max_keycode - setup->min_keycode + 1);
    xcb_get_keyboard_mapping_reply_t *map = xcb_get_keyboard_mapping_reply(
        connection, xcb_get_keyboard_mapping(connection, setup->min_keycode, count), NULL);
    xcb_keycode_t code = 0;
    for (size_t index = 0; map && !code && index < count; index++) {
        if (xcb_get_keyboard_mapping_keysyms(map)[index * map->keysyms_per_keycode] == KEYSYM_F12) {
            code = (xcb_keycode_t)(setup->min_keycode + index);
        }
    }
    free(map);
    return code;
}

x11_key *kt_drv_grab_key(uint32_t window) {
    xcb_connection_t *connection = xcb_connect(NULL, NULL);
    const xcb_keycode_t code = xcb_connection_has_error(connection) ? 0 : find_code(connection);
    x11_key *key = code ? malloc(sizeof *key) : NULL;
    if (!key) {
        xcb_disconnect(connection);
        return NULL;
    }
    free(xcb_request_check(connection,
                           xcb_grab_key_checked(connection, false, window, XCB_MOD_MASK_ANY, code,
                                                XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC)));
    *key = (x11_key){connection, 0};
    return key;
}

void kt_drv_release_key(x11_key *key) {
    if (key) {
        xcb_disconnect(key->connection);
        free(key);
    }
}

bool kt_drv_key_was_pressed(x11_key *key) {
    bool pressed = false;
    for (xcb_generic_event_t *event; (event = xcb_poll_for_event(key->connection)); free(event)) {
        const xcb_key_press_event_t *own = (const xcb_key_press_event_t *)event;
        if (event->response_type == XCB_KEY_RELEASE) {
            key->released = own->time;
        }
        pressed |= event->response_type == XCB_KEY_PRESS && own->time != key->released;
    }
    return pressed;
}
