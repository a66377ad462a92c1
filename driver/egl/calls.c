// What all of EGL's calls share: the error, and lists of attributes.
#include "../host/host.h"
#include "egl.h"

#include <string.h>

static _Thread_local EGLint last_error = EGL_SUCCESS;
static const char *current_call;

int kt_drv_begin_egl_call(const char *name) {
    kt_drv_lock();
    last_error = EGL_SUCCESS;
    current_call = name;
    return 0;
}

void kt_drv_end_egl_call(const int *call) {
    (void)call;
    kt_drv_unlock();
}

void kt_drv_egl_error(EGLint error, const char *reason) {
    static const char *const names[] = {"SUCCESS",       "NOT_INITIALIZED",     "BAD_ACCESS",
                                        "BAD_ALLOC",     "BAD_ATTRIBUTE",       "BAD_CONFIG",
                                        "BAD_CONTEXT",   "BAD_CURRENT_SURFACE", "BAD_DISPLAY",
                                        "BAD_MATCH",     "BAD_NATIVE_PIXMAP",   "BAD_NATIVE_WINDOW",
                                        "BAD_PARAMETER", "BAD_SURFACE"};
    last_error = error;
    if (kt_drv_is_debugging()) {
        kt_error text;
        kt_error_set(&text, "%s: EGL_%s: %s", current_call + strlen("kt_"),
                     error == EGL_BAD_DEVICE_EXT ? "BAD_DEVICE_EXT" : names[error - EGL_SUCCESS],
                     reason);
        kt_drv_print_once(text.message);
    }
}

EGLint kt_eglGetError(void) {
    const EGLint error = last_error;
    last_error = EGL_SUCCESS;
    return error;
}

bool kt_drv_next_attribute(egl_list *list, EGLint *name, EGLint *value) {
    if (list->narrow && *list->narrow != EGL_NONE) {
        *name = *list->narrow++;
        *value = *list->narrow++;
        return true;
    }
    if (list->wide && *list->wide != EGL_NONE) {
        *name = (EGLint)*list->wide++;
        *value = (EGLint)*list->wide++;
        return true;
    }
    return false;
}
