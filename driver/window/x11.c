#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memfd_create()
#include "x11.h"

#include "../host/host.h"
#include "key.h"

#include <X11/Xlib-xcb.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#include <xcb/shm.h>

enum { MAX_VISUALS = 64 };

struct x11_server {
    xcb_connection_t *connection;
    // For pictures, which another thread sends. Xlib's connection is not safe to use from there.
    xcb_connection_t *own; // may be NULL, or the same
    bool is_own, shares_memory;
    uint32_t visuals[MAX_VISUALS], visual_count; // the screen's usual one comes first
};

struct x11_window {
    xcb_connection_t *asked, *connection; // the program's, and the one for pictures
    xcb_drawable_t id;
    xcb_gcontext_t graphics;
    uint8_t depth;
    bool shares_memory, is_gone, shows_later;
    _Atomic bool is_showing;
    kt_context *workers;
    kt_texture *picture; // held until it is shown
    x11_key *key;        // NULL unless `karat run` waits for it

    uint8_t *pixels; // mapped
    size_t size;
    xcb_shm_seg_t segment; // 0: the server does not see them
};

// --- Servers -------------------------------------------------------------------------------------

static void find_visuals(x11_server *server, const xcb_screen_t *screen) {
    for (xcb_depth_iterator_t depth = xcb_screen_allowed_depths_iterator(screen); depth.rem;
         xcb_depth_next(&depth)) {
        for (xcb_visualtype_iterator_t visual = xcb_depth_visuals_iterator(depth.data); visual.rem;
             xcb_visualtype_next(&visual)) {
            const xcb_visualtype_t *own = visual.data;
            if (depth.data->depth != 24 || own->_class != XCB_VISUAL_CLASS_TRUE_COLOR ||
                own->red_mask != 0xFF0000) {
                continue;
            }
            const bool is_usual = own->visual_id == screen->root_visual;
            if (server->visual_count < MAX_VISUALS) {
                server->visuals[server->visual_count++] =
                    is_usual ? server->visuals[0] : own->visual_id;
            }
            server->visuals[0] = is_usual ? own->visual_id : server->visuals[0];
        }
    }
}

// Sending a file to a server on another machine would break the connection.
static bool can_share_memory(xcb_connection_t *connection) {
    struct sockaddr address = {0};
    socklen_t size = sizeof address;
    const xcb_query_extension_reply_t *extension = xcb_get_extension_data(connection, &xcb_shm_id);
    if (getsockname(xcb_get_file_descriptor(connection), &address, &size) != 0 ||
        address.sa_family != AF_UNIX || !extension || !extension->present) {
        return false;
    }
    xcb_shm_query_version_reply_t *version =
        xcb_shm_query_version_reply(connection, xcb_shm_query_version(connection), NULL);
    const bool takes_files = version && (version->major_version > 1 || version->minor_version >= 2);
    free(version);
    return takes_files;
}

x11_server *kt_drv_open_server(void *xlib_display, void *connection, int screen) {
    x11_server *server = calloc(1, sizeof *server);
    if (!server) {
        return NULL;
    }
    int usual = xlib_display ? DefaultScreen((Display *)xlib_display) : 0;
    server->is_own = !xlib_display && !connection;
    server->connection = xlib_display ? XGetXCBConnection(xlib_display)
                         : connection ? connection
                                      : xcb_connect(NULL, &usual);
    xcb_screen_iterator_t screens = {0};
    if (!xcb_connection_has_error(server->connection)) {
        screens = xcb_setup_roots_iterator(xcb_get_setup(server->connection));
    }
    for (screen = screen < 0 ? usual : screen; screens.rem && screen > 0; screen--) {
        xcb_screen_next(&screens);
    }
    if (!screens.rem) {
        kt_drv_close_server(server);
        return NULL;
    }
    if (xcb_get_setup(server->connection)->image_byte_order == XCB_IMAGE_ORDER_LSB_FIRST) {
        find_visuals(server, screens.data);
    }
    server->shares_memory = can_share_memory(server->connection);
    server->own = server->is_own ? server->connection
                  : xlib_display ? xcb_connect(DisplayString((Display *)xlib_display), NULL)
                                 : NULL;
    return server;
}

void kt_drv_close_server(x11_server *server) {
    if (server && server->own && !server->is_own) {
        xcb_disconnect(server->own);
    }
    if (server && server->is_own) {
        xcb_disconnect(server->connection);
    }
    free(server);
}

uint32_t kt_drv_visual_of(const x11_server *server) {
    return server->visuals[0];
}

uint32_t kt_drv_visual_at(const x11_server *server, uint32_t index) {
    return server->visuals[index < server->visual_count ? index : 0];
}

// --- Windows -------------------------------------------------------------------------------------

// An error that reached the program's Xlib would end it.
static void ignore_errors(const x11_window *window, xcb_void_cookie_t request) {
    xcb_discard_reply(window->connection, request.sequence);
}

static xcb_get_geometry_reply_t ask_for_size(x11_window *window) {
    xcb_generic_error_t *error = NULL;
    xcb_get_geometry_reply_t *reply =
        xcb_get_geometry_reply(window->asked, xcb_get_geometry(window->asked, window->id), &error);
    const xcb_get_geometry_reply_t size = reply ? *reply : (xcb_get_geometry_reply_t){0};
    window->is_gone = !reply;
    free(reply);
    free(error);
    return size;
}

x11_window *kt_drv_open_window(x11_server *server, uint32_t id) {
    const bool has_own = server->own && !xcb_connection_has_error(server->own);
    x11_window own = {server->connection, has_own ? server->own : server->connection, id,
                      .shares_memory = server->shares_memory, .shows_later = has_own};
    own.depth = ask_for_size(&own).depth;
    x11_window *window = own.depth == 24 || own.depth == 32 ? malloc(sizeof *window) : NULL;
    if (window) {
        own.graphics = xcb_generate_id(own.connection);
        ignore_errors(&own, xcb_create_gc_checked(own.connection, own.graphics, id,
                                                  XCB_GC_GRAPHICS_EXPOSURES, &(uint32_t){0}));
        own.key = kt_drv_awaits_key() ? kt_drv_grab_key(id) : NULL;
        *window = own;
    }
    return window;
}

static void free_pixels(x11_window *window) {
    if (window->segment) {
        ignore_errors(window, xcb_shm_detach_checked(window->connection, window->segment));
    }
    if (window->pixels) {
        (void)munmap(window->pixels, window->size);
    }
    window->pixels = NULL;
    window->size = window->segment = 0;
}

void kt_drv_close_window(x11_window *window) {
    kt_drv_await_tasks();
    kt_drv_release_key(window->key);
    free_pixels(window);
    ignore_errors(window, xcb_free_gc_checked(window->connection, window->graphics));
    (void)xcb_flush(window->connection);
    free(window);
}

void kt_drv_measure_window(void *window, uint32_t *width, uint32_t *height) {
    const xcb_get_geometry_reply_t size = ask_for_size(window);
    if (size.width > 0) {
        *width = size.width < KT_MAX_SIZE ? size.width : KT_MAX_SIZE;
        *height = size.height < KT_MAX_SIZE ? size.height : KT_MAX_SIZE;
    }
}

static void *map_shared(x11_window *window, size_t size) {
    const int file = window->shares_memory ? memfd_create("karat", MFD_CLOEXEC) : -1;
    if (file < 0) {
        return MAP_FAILED;
    }
    void *pixels = ftruncate(file, (off_t)size) == 0
                       ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    if (pixels == MAP_FAILED) {
        (void)close(file);
        return MAP_FAILED;
    }
    const xcb_shm_seg_t segment = xcb_generate_id(window->connection);
    xcb_generic_error_t *error = xcb_request_check(
        window->connection, xcb_shm_attach_fd_checked(window->connection, segment, file, true));
    window->segment = error ? 0 : segment;
    free(error);
    return pixels;
}

static bool reserve_pixels(x11_window *window, size_t size) {
    if (size == window->size) {
        return true;
    }
    free_pixels(window);
    void *pixels = map_shared(window, size);
    if (pixels == MAP_FAILED) {
        pixels = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    }
    if (pixels != MAP_FAILED) {
        window->pixels = pixels;
        window->size = size;
    }
    return window->pixels;
}

// Every server takes requests of 256 KB.
static void send_pixels(const x11_window *window, uint16_t width, uint16_t height) {
    const uint32_t stride = 4U * width, most_rows = 250000 / stride;
    for (uint32_t top = 0; top < height; top += most_rows) {
        const uint32_t rows = height - top < most_rows ? height - top : most_rows;
        ignore_errors(window,
                      xcb_put_image_checked(window->connection, XCB_IMAGE_FORMAT_Z_PIXMAP,
                                            window->id, window->graphics, width, (uint16_t)rows, 0,
                                            (int16_t)top, 0, window->depth, rows * stride,
                                            window->pixels + (size_t)top * stride));
    }
}

enum { BAND_ROWS = 32 };

static void convert_band(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    const x11_window *window = user;
    const kt_level level = kt_texture_level(window->picture, 0);
    const uint32_t first = index * BAND_ROWS, rest = level.height - first;
    const ptrdiff_t stride = 4 * (ptrdiff_t)level.width;
    const kt_region band = {0, 0, first, 0, level.width, rest < BAND_ROWS ? rest : BAND_ROWS, 1};
    (void)kt_texture_read(window->picture, band, window->pixels + (ptrdiff_t)(rest - 1) * stride,
                          (kt_texel_layout){KT_BGRA8, .stride = -stride});
}

static void show(void *user) {
    x11_window *window = user;
    const kt_level level = kt_texture_level(window->picture, 0);
    const uint16_t width = (uint16_t)level.width, height = (uint16_t)level.height;
    kt_parallel_for(window->workers, (level.height + BAND_ROWS - 1) / BAND_ROWS, convert_band,
                    window);
    kt_texture_release(window->picture);
    if (window->segment) {
        ignore_errors(window, xcb_shm_put_image_checked(
                                  window->connection, window->id, window->graphics, width, height,
                                  0, 0, width, height, 0, 0, window->depth,
                                  XCB_IMAGE_FORMAT_Z_PIXMAP, false, window->segment, 0));
    } else {
        send_pixels(window, width, height);
    }
    // Once the server has answered, it has read the pixels.
    free(xcb_get_input_focus_reply(window->connection, xcb_get_input_focus(window->connection),
                                   NULL));
    window->is_showing = false;
}

bool kt_drv_present(x11_window *window, const kt_texture *picture) {
    const kt_level level = kt_texture_level(picture, 0);
    if (window->is_showing || !window->shows_later) {
        kt_drv_await_tasks();
    }
    // What the program has asked of the server comes first.
    (void)ask_for_size(window);
    if (window->is_gone || !(window->workers = kt_drv_workers()) ||
        !reserve_pixels(window, (size_t)4 * level.width * level.height)) {
        return false;
    }
    if (window->key && kt_drv_key_was_pressed(window->key)) {
        kt_drv_key_pressed();
    }
    window->picture = kt_texture_retain(picture);
    window->is_showing = true;
    if (window->shows_later) {
        kt_drv_hand_over(show, window);
    } else {
        show(window);
    }
    return true;
}
