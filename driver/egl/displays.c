// Displays, the one device, and the objects that a display owns: sections 3.2 and 3.3 of EGL 1.5.
#include "egl.h"

#include <stdlib.h>

// EGL never frees a display.
static egl_display *displays;
// Its address is the device's handle.
static char device;

static EGLDisplay display_for(egl_display wanted) {
    for (egl_display *own = displays; own; own = own->next) {
        if (own->platform == wanted.platform && own->native == wanted.native &&
            own->screen == wanted.screen) {
            return own;
        }
    }
    egl_display *fresh = malloc(sizeof *fresh);
    if (NEED(fresh, ALLOC, "there is not enough memory")) {
        wanted.next = displays;
        *(displays = fresh) = wanted;
    }
    return fresh;
}

EGLDisplay kt_eglGetPlatformDisplay(EGLenum platform, void *native, const EGLAttrib *attributes) {
    EGL_CALL;
    const bool is_x11 = platform == EGL_PLATFORM_X11_KHR || platform == EGL_PLATFORM_XCB_EXT;
    const bool is_bare = platform == EGL_NONE || platform == EGL_PLATFORM_SURFACELESS_MESA;
    if (!NEED(is_x11 || is_bare || platform == EGL_PLATFORM_DEVICE_EXT, PARAMETER,
              "Karat has only the X11, XCB, surfaceless and device platforms") ||
        !NEED(is_x11 || native == (is_bare ? NULL : &device), PARAMETER,
              "that native display is unknown")) {
        return EGL_NO_DISPLAY;
    }
    egl_display wanted = {platform, native, .screen = -1};
    egl_list list = {.wide = attributes};
    for (EGLint name; kt_drv_next_attribute(&list, &name, &wanted.screen);) {
        if (!NEED(is_x11 &&
                      (name == EGL_PLATFORM_X11_SCREEN_KHR || name == EGL_PLATFORM_XCB_SCREEN_EXT),
                  ATTRIBUTE, "an attribute is unknown")) {
            return EGL_NO_DISPLAY;
        }
    }
    return display_for(wanted);
}

static egl_display *any_display(EGLDisplay handle) {
    egl_display *display = displays;
    while (display && display != handle) {
        display = display->next;
    }
    return NEED(display, DISPLAY, "that is not a display") ? display : NULL;
}

egl_display *kt_drv_display(EGLDisplay handle) {
    egl_display *display = any_display(handle);
    if (display && !display->is_initialized) {
        kt_drv_egl_error(EGL_NOT_INITIALIZED, "eglInitialize has not been called");
        return NULL;
    }
    return display;
}

static void clear_server(void *self) {
    kt_drv_close_server(((egl_server *)self)->x11);
}

static bool connect_to_server(egl_display *display) {
    const bool is_xlib = display->platform == EGL_PLATFORM_X11_KHR;
    const bool needs_server = is_xlib || display->platform == EGL_PLATFORM_XCB_EXT;
    x11_server *x11 = needs_server || display->platform == EGL_NONE
                          ? kt_drv_open_server(is_xlib ? display->native : NULL,
                                               is_xlib ? NULL : display->native, display->screen)
                          : NULL;
    display->server = x11 ? kt_drv_create(sizeof *display->server, clear_server) : NULL;
    if (display->server) {
        display->server->x11 = x11;
    } else {
        kt_drv_close_server(x11);
    }
    return display->server || !needs_server;
}

EGLBoolean kt_eglInitialize(EGLDisplay handle, EGLint *major, EGLint *minor) {
    EGL_CALL;
    egl_display *display = any_display(handle);
    if (!display) {
        return EGL_FALSE;
    }
    if (!display->is_initialized && !connect_to_server(display)) {
        kt_drv_egl_error(EGL_NOT_INITIALIZED, "the X server cannot be reached");
        return EGL_FALSE;
    }
    display->is_initialized = true;
    if (major) {
        *major = 1;
    }
    if (minor) {
        *minor = 5;
    }
    return EGL_TRUE;
}

EGLBoolean kt_eglTerminate(EGLDisplay handle) {
    EGL_CALL;
    egl_display *display = any_display(handle);
    if (!display) {
        return EGL_FALSE;
    }
    for (egl_object *object; (object = display->objects);) {
        display->objects = object->next;
        kt_drv_release(object);
    }
    HOLD(display->server, NULL);
    display->is_initialized = false;
    return EGL_TRUE;
}

const char *kt_eglQueryString(EGLDisplay handle, EGLint name) {
    EGL_CALL;
    if (handle == EGL_NO_DISPLAY && name == EGL_EXTENSIONS) {
        return "EGL_EXT_client_extensions EGL_EXT_device_base EGL_EXT_device_enumeration "
               "EGL_EXT_device_query EGL_EXT_platform_base EGL_KHR_client_get_all_proc_addresses";
    }
    if (!kt_drv_display(handle)) {
        return NULL;
    }
    switch (name) {
    case EGL_VENDOR: return "Karat";
    case EGL_VERSION: return "1.5 Karat " KT_VERSION;
    case EGL_CLIENT_APIS: return "OpenGL OpenGL_ES";
    case EGL_EXTENSIONS:
        return "EGL_EXT_create_context_robustness EGL_KHR_create_context EGL_KHR_fence_sync "
               "EGL_KHR_get_all_proc_addresses EGL_KHR_gl_colorspace EGL_KHR_gl_renderbuffer_image "
               "EGL_KHR_gl_texture_2D_image EGL_KHR_image_base EGL_KHR_no_config_context "
               "EGL_KHR_surfaceless_context EGL_KHR_wait_sync";
    default: kt_drv_egl_error(EGL_BAD_PARAMETER, "that name is unknown"); return NULL;
    }
}

// --- The device ----------------------------------------------------------------------------------

static bool check_device(EGLDeviceEXT handle) {
    return NEED(handle == &device, DEVICE_EXT, "that is not a device");
}

EGLBoolean kt_eglQueryDevicesEXT(EGLint room, EGLDeviceEXT *devices, EGLint *count) {
    EGL_CALL;
    if (!NEED(count && (!devices || room > 0), PARAMETER, "there is no room for the answer")) {
        return EGL_FALSE;
    }
    if (devices) {
        devices[0] = &device;
    }
    *count = 1;
    return EGL_TRUE;
}

// NOLINTNEXTLINE(readability-non-const-parameter)
EGLBoolean kt_eglQueryDeviceAttribEXT(EGLDeviceEXT handle, EGLint name, EGLAttrib *value) {
    EGL_CALL;
    (void)name, (void)value;
    return check_device(handle) && NEED(false, ATTRIBUTE, "the device has no attributes");
}

const char *kt_eglQueryDeviceStringEXT(EGLDeviceEXT handle, EGLint name) {
    EGL_CALL;
    const bool is_name = name == EGL_VENDOR || name == EGL_RENDERER_EXT;
    return !check_device(handle) ||
                   !NEED(is_name || name == EGL_EXTENSIONS, PARAMETER, "that name is unknown")
               ? NULL
           : is_name ? "Karat"
                     : "EGL_EXT_device_query_name EGL_MESA_device_software";
}

EGLBoolean kt_eglQueryDisplayAttribEXT(EGLDisplay handle, EGLint name, EGLAttrib *value) {
    EGL_CALL;
    if (!kt_drv_display(handle) ||
        !NEED(name == EGL_DEVICE_EXT, ATTRIBUTE, "that name is unknown") ||
        !NEED(value, PARAMETER, "value is NULL")) {
        return EGL_FALSE;
    }
    *value = (EGLAttrib)&device;
    return EGL_TRUE;
}

// --- Objects -------------------------------------------------------------------------------------

// Points at NULL after an error.
static egl_object **link_to(egl_display *display, egl_kind kind, const void *handle) {
    static const struct {
        EGLint error;
        const char *reason;
    } refusals[] = {[SURFACE] = {EGL_BAD_SURFACE, "that is not a surface of this display"},
                    [CONTEXT] = {EGL_BAD_CONTEXT, "that is not a context of this display"},
                    [SYNC] = {EGL_BAD_PARAMETER, "that is not a sync object of this display"},
                    [IMAGE] = {EGL_BAD_PARAMETER, "that is not an image of this display"}};
    egl_object **link = &display->objects;
    while (*link && (*link != handle || (*link)->kind != kind)) {
        link = &(*link)->next;
    }
    if (!*link) {
        kt_drv_egl_error(refusals[kind].error, refusals[kind].reason);
    }
    return link;
}

void *kt_drv_owned(egl_display *display, egl_kind kind, const void *handle) {
    return display ? *link_to(display, kind, handle) : NULL;
}

void *kt_drv_add_owned(egl_display *display, egl_kind kind, size_t size,
                       void (*clear)(void *self)) {
    egl_object *object = kt_drv_create(size, clear);
    if (NEED(object, ALLOC, "there is not enough memory")) {
        object->kind = kind;
        object->next = display->objects;
        display->objects = object;
    }
    return object;
}

bool kt_drv_destroy_owned(EGLDisplay display, egl_kind kind, const void *handle) {
    egl_display *own = kt_drv_display(display);
    egl_object **link = own ? link_to(own, kind, handle) : NULL;
    if (!link || !*link) {
        return false;
    }
    egl_object *object = *link;
    *link = object->next;
    kt_drv_release(object);
    return true;
}
