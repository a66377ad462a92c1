// Windows and pbuffers: sections 3.3.4 to 3.3.6 and 3.3.10 of GLX 1.4. A GLXWindow has the ID of
// its window.
#include "glx.h"

#include <X11/Xlib-xcb.h>

static void clear_drawable(void *self) {
    kt_drv_release(((glx_drawable *)self)->gl);
}

void kt_drv_destroy_drawable(glx_drawable **link) {
    glx_drawable *drawable = *link;
    *link = drawable->next;
    if (drawable->window) {
        kt_drv_close_window(drawable->window);
    }
    drawable->window = NULL;
    kt_drv_release(drawable);
}

static glx_drawable **link_to(const Display *display, XID id) {
    for (glx_screen *screen = kt_drv_glx_screens(); screen; screen = screen->next) {
        for (glx_drawable **link = &screen->drawables; *link; link = &(*link)->next) {
            if (screen->display == display && (*link)->id == id) {
                return link;
            }
        }
    }
    return NULL;
}

static void measure(void *self, uint32_t *width, uint32_t *height) {
    const glx_drawable *drawable = self;
    if (drawable->window) {
        kt_drv_measure_window(drawable->window, width, height);
    }
}

static void show(void *self, const kt_texture *picture) {
    const glx_drawable *drawable = self;
    if (drawable->window && picture) {
        (void)kt_drv_present(drawable->window, picture);
    }
}

// It takes the window, which may be NULL.
static glx_drawable *add_drawable(glx_config *config, XID id, x11_window *window, uint32_t width,
                                  uint32_t height) {
    glx_drawable own = {.id = id, config, NULL, window, 1, config->screen->drawables};
    glx_drawable *drawable = kt_drv_create(sizeof own, clear_drawable);
    measure(&own, &width, &height);
    own.gl =
        drawable ? kt_drv_create_surface(config->visual, width, height, measure, drawable) : NULL;
    if (!NEED(own.gl, "the drawable is too large")) {
        if (window) {
            kt_drv_close_window(window);
        }
        kt_drv_release(drawable);
        return NULL;
    }
    kt_drv_show_front(own.gl, show);
    own.resource = drawable->resource;
    *drawable = own;
    return config->screen->drawables = drawable;
}

// A program that draws straight on windows does not tell GLX when it destroys one.
static void forget_lost_windows(glx_screen *screen) {
    for (glx_drawable **link = &screen->drawables; *link;) {
        uint32_t width = !(*link)->window, height;
        measure(*link, &width, &height);
        if (width) {
            link = &(*link)->next;
        } else {
            kt_drv_destroy_drawable(link);
        }
    }
}

glx_drawable *kt_drv_drawable(Display *display, XID id, glx_config *config) {
    glx_drawable **link = link_to(display, id);
    if (link || !NEED(config, "that is not a drawable")) {
        return link ? *link : NULL;
    }
    forget_lost_windows(config->screen);
    x11_window *window = kt_drv_open_window(config->screen->x11, (uint32_t)id);
    return NEED(window, "that is not a window with 8 bits of each colour")
               ? add_drawable(config, id, window, 0, 0)
               : NULL;
}

GLXWindow kt_glXCreateWindow(Display *display, GLXFBConfig config, Window window,
                             const int *attributes) {
    GLX_CALL;
    (void)attributes;
    return kt_drv_drawable(display, window, config) ? window : None;
}

GLXPbuffer kt_glXCreatePbuffer(Display *display, GLXFBConfig config, const int *attributes) {
    GLX_CALL;
    uint32_t width = 0, height = 0;
    for (const int *at = attributes; at && *at != None; at += 2) {
        width = *at == GLX_PBUFFER_WIDTH ? (uint32_t)at[1] : width;
        height = *at == GLX_PBUFFER_HEIGHT ? (uint32_t)at[1] : height;
    }
    const XID id = xcb_generate_id(XGetXCBConnection(display));
    return NEED(width <= KT_MAX_SIZE && height <= KT_MAX_SIZE, "the pbuffer is too large") &&
                   add_drawable(config, id, NULL, width, height)
               ? id
               : None;
}

void kt_glXDestroyWindow(Display *display, GLXWindow window) {
    GLX_CALL;
    glx_drawable **link = link_to(display, window);
    if (NEED(link, "that is not a drawable")) {
        kt_drv_destroy_drawable(link);
    }
}

void kt_glXDestroyPbuffer(Display *display, GLXPbuffer pbuffer) {
    kt_glXDestroyWindow(display, pbuffer);
}

GLXPixmap kt_glXCreatePixmap(Display *display, GLXFBConfig config, Pixmap pixmap,
                             const int *attributes) {
    GLX_CALL;
    (void)display, (void)config, (void)pixmap, (void)attributes;
    kt_drv_glx_error("no config draws on pixmaps");
    return None;
}

GLXPixmap kt_glXCreateGLXPixmap(Display *display, XVisualInfo *visual, Pixmap pixmap) {
    (void)visual;
    return kt_glXCreatePixmap(display, NULL, pixmap, NULL);
}

void kt_glXDestroyPixmap(Display *display, GLXPixmap pixmap) {
    kt_glXDestroyWindow(display, pixmap);
}

void kt_glXDestroyGLXPixmap(Display *display, GLXPixmap pixmap) {
    kt_glXDestroyWindow(display, pixmap);
}

void kt_glXQueryDrawable(Display *display, GLXDrawable id, int name, unsigned *value) {
    GLX_CALL;
    const glx_drawable *drawable = kt_drv_drawable(display, id, NULL);
    uint32_t width = 0, height = 0;
    if (drawable && (name == GLX_WIDTH || name == GLX_HEIGHT)) {
        kt_drv_surface_size(drawable->gl, &width, &height);
    }
    switch (drawable ? name : None) {
    case GLX_WIDTH: *value = width; break;
    case GLX_HEIGHT: *value = height; break;
    case GLX_FBCONFIG_ID: *value = (unsigned)drawable->config->id; break;
    case GLX_SWAP_INTERVAL_EXT: *value = drawable->swap_interval; break;
    case GLX_MAX_SWAP_INTERVAL_EXT:
    case GLX_PRESERVED_CONTENTS: *value = 1; break;
    default: *value = 0; break;
    }
}

// The only event tells of a pbuffer's loss, which never happens.
void kt_glXSelectEvent(Display *display, GLXDrawable drawable, unsigned long mask) {
    (void)display, (void)drawable, (void)mask;
}

void kt_glXGetSelectedEvent(Display *display, GLXDrawable drawable, unsigned long *mask) {
    (void)display, (void)drawable;
    *mask = 0;
}

// --- Swapping ------------------------------------------------------------------------------------

void kt_glXSwapBuffers(Display *display, GLXDrawable id) {
    GLX_CALL;
    glx_drawable *drawable = kt_drv_drawable(display, id, NULL);
    if (drawable) {
        show(drawable, kt_drv_swap(drawable->gl));
    }
}

// No swap waits for a display.
static int set_interval(glx_drawable *drawable, unsigned interval) {
    if (drawable) {
        drawable->swap_interval = interval > 0;
    }
    return drawable ? Success : GLX_BAD_CONTEXT;
}

void kt_glXSwapIntervalEXT(Display *display, GLXDrawable id, int interval) {
    GLX_CALL;
    (void)set_interval(kt_drv_drawable(display, id, NULL), (unsigned)interval);
}

int kt_glXSwapIntervalMESA(unsigned interval) {
    GLX_CALL;
    return set_interval(kt_drv_current_drawable(), interval);
}

int kt_glXSwapIntervalSGI(int interval) {
    return interval > 0 ? kt_glXSwapIntervalMESA((unsigned)interval) : GLX_BAD_VALUE;
}

int kt_glXGetSwapIntervalMESA(void) {
    GLX_CALL;
    return kt_drv_current_drawable() ? (int)kt_drv_current_drawable()->swap_interval : 0;
}
