// Showing pictures in the windows of an X server, through XCB.
#ifndef KT_DRIVER_WINDOW_X11_H
#define KT_DRIVER_WINDOW_X11_H

#include <karat/raster.h>

typedef struct x11_server x11_server;
typedef struct x11_window x11_window;

// Through the program's Xlib display or XCB connection, or else through a new one to $DISPLAY.
// A negative screen is the default one. NULL if there is no such server.
x11_server *kt_drv_open_server(void *xlib_display, void *connection, int screen);
// Accepts NULL.
void kt_drv_close_server(x11_server *server);
// One whose windows can show 8 bits of each colour, or 0.
uint32_t kt_drv_visual_of(const x11_server *server);
// Other such visuals follow it, as far as the server has them.
uint32_t kt_drv_visual_at(const x11_server *server, uint32_t index);

// It may be a pixmap too. NULL if it does not exist, or has other colours.
x11_window *kt_drv_open_window(x11_server *server, uint32_t id);
void kt_drv_close_window(x11_window *window);
// `window` is an x11_window. The size stays as it is if the window is gone.
void kt_drv_measure_window(void *window, uint32_t *width, uint32_t *height);
// The picture has its bottom row first. False if the window is gone, or memory is out.
bool kt_drv_present(x11_window *window, const kt_texture *picture);

#endif
