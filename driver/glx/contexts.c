// Contexts: section 3.3.7 of GLX 1.4, and GLX_ARB_create_context.
#include "glx.h"

// One that is current lives on after it is destroyed.
typedef struct __GLXcontextRec { // NOLINT(bugprone-reserved-identifier): GLX's name for it
    resource resource;
    int screen, config_id;
    gl_context *gl;
    bool is_current;
} glx_context;

static _Thread_local struct current {
    glx_context *context;
    glx_drawable *draw, *read;
} current;

glx_drawable *kt_drv_current_drawable(void) {
    return current.draw;
}

static void clear_context(void *self) {
    kt_drv_release(((glx_context *)self)->gl);
}

static bool read_options(const int *attributes, gl_options *options) {
    int major = 1, minor = 0, flags = 0, profile = GLX_CONTEXT_CORE_PROFILE_BIT_ARB;
    for (const int *at = attributes; at && *at != None; at += 2) {
        switch (at[0]) {
        case GLX_CONTEXT_MAJOR_VERSION_ARB: major = at[1]; break;
        case GLX_CONTEXT_MINOR_VERSION_ARB: minor = at[1]; break;
        case GLX_CONTEXT_FLAGS_ARB: flags = at[1]; break;
        case GLX_CONTEXT_PROFILE_MASK_ARB: profile = at[1]; break;
        case GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB:
            options->reports_resets = at[1] == GLX_LOSE_CONTEXT_ON_RESET_ARB;
            break;
        case GLX_RENDER_TYPE: break;
        default: return NEED(false, "an attribute of the context is unknown");
        }
    }
    options->debug = flags & GLX_CONTEXT_DEBUG_BIT_ARB;
    options->robust_access = flags & GLX_CONTEXT_ROBUST_ACCESS_BIT_ARB;
    options->is_forward_compatible = flags & GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB;
    const gl_api api = profile == GLX_CONTEXT_ES_PROFILE_BIT_EXT     ? ES_API
                       : profile == GLX_CONTEXT_CORE_PROFILE_BIT_ARB ? CORE_API
                                                                     : OLD_API;
    const char *refusal = kt_drv_choose_version(options, api, major, minor);
    return NEED(!refusal, refusal);
}

GLXContext kt_glXCreateContextAttribsARB(Display *display, GLXFBConfig config, GLXContext shared,
                                         Bool is_direct, const int *attributes) {
    GLX_CALL;
    (void)display, (void)is_direct;
    gl_options options = {0};
    if (!NEED(config, "a context needs a config") || !read_options(attributes, &options)) {
        return NULL;
    }
    gl_context *gl = kt_drv_create_context(options, shared ? shared->gl : NULL);
    glx_context *context = gl ? kt_drv_create(sizeof *context, clear_context) : NULL;
    if (NEED(context, "the context's threads or its memory are lacking")) {
        *context = (glx_context){context->resource, config->screen->number, config->id, gl, false};
    } else {
        kt_drv_release(gl);
    }
    return context;
}

GLXContext kt_glXCreateNewContext(Display *display, GLXFBConfig config, int type, GLXContext shared,
                                  Bool is_direct) {
    GLX_CALL;
    return NEED(type == GLX_RGBA_TYPE, "no config has colour indices")
               ? kt_glXCreateContextAttribsARB(display, config, shared, is_direct, NULL)
               : NULL;
}

GLXContext kt_glXCreateContext(Display *display, XVisualInfo *visual, GLXContext shared,
                               Bool is_direct) {
    GLX_CALL;
    return kt_glXCreateContextAttribsARB(display, kt_drv_config_of_visual(display, visual), shared,
                                         is_direct, NULL);
}

void kt_glXDestroyContext(Display *display, GLXContext context) {
    GLX_CALL;
    (void)display;
    kt_drv_release(context);
}

Bool kt_glXIsDirect(Display *display, GLXContext context) {
    (void)display, (void)context;
    return True;
}

int kt_glXQueryContext(Display *display, GLXContext context, int name, int *value) {
    (void)display;
    switch (name) {
    case GLX_FBCONFIG_ID: *value = context->config_id; return Success;
    case GLX_SCREEN: *value = context->screen; return Success;
    case GLX_RENDER_TYPE: *value = GLX_RGBA_TYPE; return Success;
    default: return GLX_BAD_ATTRIBUTE;
    }
}

static void make_current(struct current next) {
    if (current.context) {
        current.context->is_current = false;
    }
    if (next.context) {
        next.context->is_current = true;
    }
    MAKE_CURRENT(current, next);
}

Bool kt_glXMakeContextCurrent(Display *display, GLXDrawable draw, GLXDrawable read,
                              GLXContext context) {
    GLX_CALL;
    struct current next = {context, NULL, NULL};
    glx_screen *screen = context ? kt_drv_glx_screen(display, context->screen) : NULL;
    glx_config *config = screen ? &screen->configs[context->config_id - 1] : NULL;
    const bool is_valid =
        !context || (NEED(!context->is_current || context == current.context,
                          "another thread has the context") &&
                     ((!draw && !read) || ((next.draw = kt_drv_drawable(display, draw, config)) &&
                                           (next.read = kt_drv_drawable(display, read, config)))));
    if (is_valid) {
        make_current(next);
    }
    return is_valid;
}

Bool kt_glXMakeCurrent(Display *display, GLXDrawable drawable, GLXContext context) {
    return kt_glXMakeContextCurrent(display, drawable, drawable, context);
}

void kt_glXWaitGL(void) {
    GLX_CALL;
    kt_drv_finish();
}

void kt_glXWaitX(void) {}

void kt_glXCopyContext(Display *display, GLXContext from, GLXContext to, unsigned long mask) {
    GLX_CALL;
    (void)display, (void)from, (void)to, (void)mask;
    kt_drv_refuse_fixed_function("glXCopyContext");
}

void kt_glXUseXFont(Font font, int first, int count, int list) {
    GLX_CALL;
    (void)font, (void)first, (void)count, (void)list;
    kt_drv_refuse_fixed_function("glXUseXFont");
}
