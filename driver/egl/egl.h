// EGL 1.5. libglvnd answers what is current and which API is bound, and passes the rest on to here.
#ifndef KT_DRIVER_EGL_H
#define KT_DRIVER_EGL_H

#include "../gl/gl.h"
#include "../window/x11.h"

#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>

// kt_eglFoo is eglFoo.
// clang-format off
#define EGL_CALLS(X)                                                                              \
    X(eglGetError) X(eglInitialize) X(eglTerminate) X(eglQueryString) X(eglReleaseThread)         \
    X(eglQueryDevicesEXT) X(eglQueryDeviceAttribEXT) X(eglQueryDeviceStringEXT)                   \
    X(eglQueryDisplayAttribEXT) X(eglGetConfigs) X(eglChooseConfig) X(eglGetConfigAttrib)         \
    X(eglCreateWindowSurface) X(eglCreatePlatformWindowSurface) X(eglCreatePbufferSurface)        \
    X(eglCreatePixmapSurface) X(eglCreatePlatformPixmapSurface)                                   \
    X(eglCreatePbufferFromClientBuffer) X(eglDestroySurface) X(eglQuerySurface)                   \
    X(eglSurfaceAttrib) X(eglBindTexImage) X(eglReleaseTexImage) X(eglSwapBuffers)                \
    X(eglCopyBuffers) X(eglSwapInterval) X(eglCreateContext) X(eglDestroyContext)                 \
    X(eglMakeCurrent) X(eglQueryContext) X(eglWaitClient) X(eglWaitGL) X(eglWaitNative)           \
    X(eglCreateSync) X(eglDestroySync) X(eglClientWaitSync) X(eglWaitSync) X(eglGetSyncAttrib)    \
    X(eglCreateImage) X(eglDestroyImage) X(eglCreateSyncKHR) X(eglGetSyncAttribKHR)               \
    X(eglCreateImageKHR) X(eglGetPlatformDisplay)
// clang-format on

#define DECLARE(name) __typeof__(name) kt_##name;
EGL_CALLS(DECLARE)
#undef DECLARE

// --- Calls ---------------------------------------------------------------------------------------

int kt_drv_begin_egl_call(const char *name);
void kt_drv_end_egl_call(const int *call);

// Begins each call: it clears the error, and holds the lock until the function returns.
#define EGL_CALL                                                           \
    const int call __attribute__((cleanup(kt_drv_end_egl_call), unused)) = \
        kt_drv_begin_egl_call(__func__)

void kt_drv_egl_error(EGLint error, const char *reason);

// True if the condition holds. Otherwise it sets the error EGL_BAD_something.
#define NEED(condition, bad, reason) \
    ((condition) || (kt_drv_egl_error(EGL_BAD_##bad, reason), false))

// A list of pairs, in either of EGL's two widths. Both may be NULL.
typedef struct egl_list {
    const EGLint *narrow;
    const EGLAttrib *wide;
} egl_list;

// Takes the next pair off the list. False at its end.
bool kt_drv_next_attribute(egl_list *list, EGLint *name, EGLint *value);

// --- Displays and what they own ------------------------------------------------------------------

typedef enum egl_kind { SURFACE, CONTEXT, SYNC, IMAGE } egl_kind;

// One that is current lives on after it is destroyed.
typedef struct egl_object {
    resource resource;
    egl_kind kind;
    struct egl_object *next;
} egl_object;

typedef struct egl_server {
    resource resource;
    x11_server *x11;
} egl_server;

typedef struct egl_display {
    EGLenum platform; // EGL_NONE: X11 if there is a server, and otherwise none
    void *native;
    int screen;
    bool is_initialized;
    egl_server *server; // NULL: it has no windows
    egl_object *objects;
    struct egl_display *next;
} egl_display;

// These are NULL after an error. The display must be initialized.
egl_display *kt_drv_display(EGLDisplay handle);
void *kt_drv_owned(egl_display *display, egl_kind kind, const void *handle);
// The display holds it.
void *kt_drv_add_owned(egl_display *display, egl_kind kind, size_t size, void (*clear)(void *self));
bool kt_drv_destroy_owned(EGLDisplay display, egl_kind kind, const void *handle);

// --- Configs, surfaces and contexts --------------------------------------------------------------

// A config's handle is its ID. False after an error.
bool kt_drv_visual_of_config(EGLConfig config, gl_visual *visual);

typedef struct egl_surface {
    egl_object object;
    EGLConfig config;
    gl_surface *gl;
    egl_server *server; // these two are NULL for a pbuffer
    x11_window *window;
    uint32_t window_id;
    const void *thread; // that it is current in
    EGLint color_space, render_buffer, swap_behavior, largest, mipmap_level;
} egl_surface;

typedef struct egl_context {
    egl_object object;
    EGLConfig config; // may be EGL_NO_CONFIG_KHR
    gl_options options;
    gl_context *gl;
    const void *thread;
} egl_context;

// This thread's. Each may be NULL.
typedef struct egl_current {
    egl_display *display;
    egl_context *context;
    egl_surface *draw, *read;
} egl_current;

const egl_current *kt_drv_egl_current(void);
EGLenum kt_drv_bound_api(void);

#endif
