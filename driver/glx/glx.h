// GLX 1.4. libglvnd answers what is current, and passes the rest on to here. Of the X server, Karat
// asks only for its windows. A call that fails returns so, and raises no X error.
#ifndef KT_DRIVER_GLX_H
#define KT_DRIVER_GLX_H

#include "../gl/gl.h"
#include "../host/host.h"
#include "../window/x11.h"

#define GLX_GLXEXT_PROTOTYPES
#include <GL/glx.h>

// kt_glXFoo is glXFoo.
// clang-format off
#define GLX_CALLS(X)                                                                              \
    X(glXChooseVisual) X(glXGetConfig) X(glXChooseFBConfig) X(glXGetFBConfigs)                    \
    X(glXGetFBConfigAttrib) X(glXGetVisualFromFBConfig) X(glXCreateContext)                       \
    X(glXCreateNewContext) X(glXCreateContextAttribsARB) X(glXDestroyContext) X(glXCopyContext)   \
    X(glXIsDirect) X(glXQueryContext) X(glXMakeCurrent) X(glXMakeContextCurrent) X(glXWaitGL)     \
    X(glXWaitX) X(glXUseXFont) X(glXCreateWindow) X(glXDestroyWindow) X(glXCreatePbuffer)         \
    X(glXDestroyPbuffer) X(glXCreatePixmap) X(glXDestroyPixmap) X(glXCreateGLXPixmap)             \
    X(glXDestroyGLXPixmap) X(glXQueryDrawable) X(glXSelectEvent) X(glXGetSelectedEvent)           \
    X(glXSwapBuffers) X(glXSwapIntervalEXT) X(glXSwapIntervalSGI) X(glXSwapIntervalMESA)          \
    X(glXGetSwapIntervalMESA) X(glXQueryServerString) X(glXGetClientString)                       \
    X(glXQueryExtensionsString)
// clang-format on

#define DECLARE(name) __typeof__(name) kt_##name;
GLX_CALLS(DECLARE)
#undef DECLARE

static inline void end_glx_call(const int *call) {
    (void)call;
    kt_drv_unlock();
}

// Holds the lock until the function returns.
#define GLX_CALL const int call __attribute__((cleanup(end_glx_call), unused)) = (kt_drv_lock(), 0)

// Gives the reason to whoever is debugging.
void kt_drv_glx_error(const char *reason);
#define NEED(condition, reason) ((condition) || (kt_drv_glx_error(reason), false))

enum { CONFIG_COUNT = 64 };

typedef struct __GLXFBConfigRec { // NOLINT(bugprone-reserved-identifier): GLX's name for it
    struct glx_screen *screen;
    int id;
    gl_visual visual;
    uint32_t native;
} glx_config;

// One that is current lives on after it is destroyed.
typedef struct glx_drawable {
    resource resource;
    XID id;
    glx_config *config;
    gl_surface *gl;
    x11_window *window; // NULL for a pbuffer, and once it is destroyed
    unsigned swap_interval;
    struct glx_drawable *next;
} glx_drawable;

// It lasts until its display is closed.
typedef struct glx_screen {
    Display *display;
    int number;
    x11_server *x11;
    glx_config configs[CONFIG_COUNT];
    glx_drawable *drawables;
    struct glx_screen *next;
} glx_screen;

// These are NULL after an error.
glx_screen *kt_drv_glx_screen(Display *display, int number);
glx_config *kt_drv_config_of_visual(Display *display, const XVisualInfo *visual);
// A window that GLX has not seen gets `config`, unless that is NULL.
glx_drawable *kt_drv_drawable(Display *display, XID id, glx_config *config);

// The first of this process's screens.
glx_screen *kt_drv_glx_screens(void);
void kt_drv_fill_configs(glx_screen *screen);
void kt_drv_destroy_drawable(glx_drawable **link);
// This thread's, or NULL.
glx_drawable *kt_drv_current_drawable(void);

#endif
