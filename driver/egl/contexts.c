// Contexts: sections 3.7 and 3.8 of EGL 1.5.
#include "egl.h"

static _Thread_local egl_current current;

const egl_current *kt_drv_egl_current(void) {
    return &current;
}

static void clear_context(void *self) {
    kt_drv_release(((egl_context *)self)->gl);
}

typedef struct request {
    gl_api api;
    EGLint major, minor;
    gl_options options;
} request;

static bool take_switch(bool *option, EGLint value, EGLint on, EGLint off) {
    *option = value == on;
    return NEED(value == on || value == off, ATTRIBUTE, "an attribute has a wrong value");
}

static bool take_attribute(request *r, EGLint name, EGLint value) {
    gl_options *options = &r->options;
    switch (name) {
    case EGL_CONTEXT_MAJOR_VERSION: r->major = value; return true;
    case EGL_CONTEXT_MINOR_VERSION: r->minor = value; return true;
    case EGL_CONTEXT_FLAGS_KHR:
        options->debug |= (value & EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR) != 0;
        options->robust_access |= (value & EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR) != 0;
        options->is_forward_compatible |=
            (value & EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR) != 0;
        return NEED(value >= 0 && value < 2 * EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR, ATTRIBUTE,
                    "a flag is unknown");
    case EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE:
        return take_switch(&options->is_forward_compatible, value, EGL_TRUE, EGL_FALSE);
    case EGL_CONTEXT_OPENGL_PROFILE_MASK:
        return NEED(r->api != ES_API, ATTRIBUTE, "OpenGL ES has no profiles") &&
               (r->api = value & EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT ? CORE_API : OLD_API);
    case EGL_CONTEXT_OPENGL_DEBUG: return take_switch(&options->debug, value, EGL_TRUE, EGL_FALSE);
    case EGL_CONTEXT_OPENGL_ROBUST_ACCESS:
    case EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT:
        return take_switch(&options->robust_access, value, EGL_TRUE, EGL_FALSE);
    case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY:
    case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT:
        return take_switch(&options->reports_resets, value, EGL_LOSE_CONTEXT_ON_RESET,
                           EGL_NO_RESET_NOTIFICATION);
    default: return NEED(false, ATTRIBUTE, "an attribute is unknown");
    }
}

static bool read_request(request *r, egl_list list) {
    *r = (request){kt_drv_bound_api() == EGL_OPENGL_API ? CORE_API : ES_API, .major = 1};
    bool is_valid = true;
    for (EGLint name, value; is_valid && kt_drv_next_attribute(&list, &name, &value);) {
        is_valid = take_attribute(r, name, value);
    }
    const char *refusal = kt_drv_choose_version(&r->options, r->api, r->major, r->minor);
    return is_valid &&
           NEED(r->api != ES_API || !r->options.is_forward_compatible, ATTRIBUTE,
                "OpenGL ES is never forward-compatible") &&
           NEED(!refusal, MATCH, refusal);
}

EGLContext kt_eglCreateContext(EGLDisplay handle, EGLConfig config, EGLContext share,
                               const EGLint *attributes) {
    EGL_CALL;
    egl_display *display = kt_drv_display(handle);
    const egl_context *shared = share ? kt_drv_owned(display, CONTEXT, share) : NULL;
    request r;
    if (!display || (config && !kt_drv_visual_of_config(config, &(gl_visual){0})) ||
        (share && !shared) || !read_request(&r, (egl_list){.narrow = attributes}) ||
        !NEED(!shared || shared->options.reports_resets == r.options.reports_resets, MATCH,
              "contexts that share must agree on reporting resets")) {
        return EGL_NO_CONTEXT;
    }
    gl_context *gl = kt_drv_create_context(r.options, shared ? shared->gl : NULL);
    egl_context *context = NEED(gl, ALLOC, "its threads or its memory are lacking")
                               ? kt_drv_add_owned(display, CONTEXT, sizeof *context, clear_context)
                               : NULL;
    if (context) {
        *context = (egl_context){context->object, config, r.options, gl, NULL};
    } else {
        kt_drv_release(gl);
    }
    return context;
}

EGLBoolean kt_eglDestroyContext(EGLDisplay display, EGLContext context) {
    EGL_CALL;
    return kt_drv_destroy_owned(display, CONTEXT, context);
}

EGLBoolean kt_eglQueryContext(EGLDisplay display, EGLContext handle, EGLint name, EGLint *value) {
    EGL_CALL;
    const egl_context *context = kt_drv_owned(kt_drv_display(display), CONTEXT, handle);
    if (!context || !NEED(value, PARAMETER, "value is NULL")) {
        return EGL_FALSE;
    }
    switch (name) {
    case EGL_CONFIG_ID: *value = (EGLint)(uintptr_t)context->config; return EGL_TRUE;
    case EGL_CONTEXT_CLIENT_TYPE:
        *value = context->options.api == ES_API ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
        return EGL_TRUE;
    case EGL_CONTEXT_CLIENT_VERSION: *value = context->options.is_for_es2 ? 2 : 3; return EGL_TRUE;
    case EGL_RENDER_BUFFER:
        *value = context == current.context && current.draw ? EGL_BACK_BUFFER : EGL_NONE;
        return EGL_TRUE;
    default: return NEED(false, ATTRIBUTE, "contexts have no such attribute");
    }
}

// --- Being current -------------------------------------------------------------------------------

// A thread is known by the address of its `current`.
static void claim(egl_current all, const void *thread) {
    if (all.context) {
        all.context->thread = thread;
    }
    if (all.draw && all.read) {
        all.draw->thread = all.read->thread = thread;
    }
}

static void make_current(egl_current next) {
    claim(current, NULL);
    claim(next, &current);
    current.display = next.display;
    MAKE_CURRENT(current, next);
}

static bool is_free(const void *thread) {
    return NEED(!thread || thread == &current, ACCESS,
                "another thread has the context or a surface");
}

EGLBoolean kt_eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read,
                             EGLContext context) {
    EGL_CALL;
    egl_current next = {0};
    // Letting go works on a display that has been terminated too.
    const bool is_valid =
        !(context || draw || read) ||
        ((next.display = kt_drv_display(display)) &&
         NEED(context && !draw == !read, MATCH, "a context needs both surfaces or neither") &&
         (next.context = kt_drv_owned(next.display, CONTEXT, context)) &&
         is_free(next.context->thread) &&
         (!draw || ((next.draw = kt_drv_owned(next.display, SURFACE, draw)) &&
                    (next.read = kt_drv_owned(next.display, SURFACE, read)) &&
                    is_free(next.draw->thread) && is_free(next.read->thread))));
    if (is_valid) {
        make_current(next);
    }
    return is_valid;
}

EGLBoolean kt_eglReleaseThread(void) {
    EGL_CALL;
    make_current((egl_current){0});
    return EGL_TRUE;
}

EGLBoolean kt_eglWaitClient(void) {
    EGL_CALL;
    kt_drv_finish();
    return EGL_TRUE;
}

EGLBoolean kt_eglWaitGL(void) {
    return kt_eglWaitClient();
}

EGLBoolean kt_eglWaitNative(EGLint engine) {
    EGL_CALL;
    return NEED(engine == EGL_CORE_NATIVE_ENGINE, PARAMETER, "that engine is unknown");
}
