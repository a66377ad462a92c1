// Takes F12 away from a program's window, on a connection of its own.
#ifndef KT_DRIVER_WINDOW_KEY_H
#define KT_DRIVER_WINDOW_KEY_H

#include <stdbool.h>
#include <stdint.h>

typedef struct x11_key x11_key;

// NULL if the server has no such key, or memory is out.
x11_key *kt_drv_grab_key(uint32_t window);
// Accepts NULL.
void kt_drv_release_key(x11_key *key);
// Since the last call. Holding it counts once.
bool kt_drv_key_was_pressed(x11_key *key);

#endif
