// The function by which libglvnd finds all of GLX's others, and the screens that they work on.
#include "glx.h"

#include <X11/Xlibint.h>
#include <glvnd/libglxabi.h>
#include <stdlib.h>
#include <string.h>

static glx_screen *screens;

void kt_drv_glx_error(const char *reason) {
    kt_error text;
    kt_error_set(&text, "GLX: %s", reason);
    if (kt_drv_is_debugging()) {
        kt_drv_print_once(text.message);
    }
}

glx_screen *kt_drv_glx_screens(void) {
    return screens;
}

// NOLINTNEXTLINE(readability-non-const-parameter)
static int close_display(Display *display, XExtCodes *codes) {
    GLX_CALL;
    (void)codes;
    for (glx_screen **link = &screens, *screen; (screen = *link);) {
        if (screen->display != display) {
            link = &screen->next;
            continue;
        }
        while (screen->drawables) {
            kt_drv_destroy_drawable(&screen->drawables);
        }
        kt_drv_close_server(screen->x11);
        *link = screen->next;
        free(screen);
    }
    return 0;
}

glx_screen *kt_drv_glx_screen(Display *display, int number) {
    glx_screen *screen = screens;
    while (screen && (screen->display != display || screen->number != number)) {
        screen = screen->next;
    }
    if (screen) {
        return screen;
    }
    x11_server *x11 = number >= 0 ? kt_drv_open_server(display, NULL, number) : NULL;
    const XExtCodes *codes = x11 && kt_drv_visual_of(x11) ? XAddExtension(display) : NULL;
    if (!NEED(codes && (screen = malloc(sizeof *screen)),
              "that is not a screen with 8 bits of each colour")) {
        kt_drv_close_server(x11);
        return NULL;
    }
    *screen = (glx_screen){display, number, x11, .next = screens};
    kt_drv_fill_configs(screen);
    XESetCloseDisplay(display, codes->extension, close_display);
    return screens = screen;
}

const char *kt_glXGetClientString(Display *display, int name) {
    (void)display;
    switch (name) {
    case GLX_VENDOR: return "Karat";
    case GLX_VERSION: return "1.4";
    case GLX_EXTENSIONS:
        return "GLX_ARB_create_context GLX_ARB_create_context_profile "
               "GLX_ARB_create_context_robustness GLX_ARB_framebuffer_sRGB "
               "GLX_ARB_get_proc_address GLX_ARB_multisample GLX_EXT_create_context_es2_profile "
               "GLX_EXT_create_context_es_profile GLX_EXT_framebuffer_sRGB GLX_EXT_swap_control "
               "GLX_EXT_visual_info GLX_EXT_visual_rating GLX_MESA_swap_control "
               "GLX_SGI_swap_control";
    default: return NULL;
    }
}

const char *kt_glXQueryServerString(Display *display, int screen, int name) {
    (void)screen;
    return kt_glXGetClientString(display, name);
}

const char *kt_glXQueryExtensionsString(Display *display, int screen) {
    return kt_glXQueryServerString(display, screen, GLX_EXTENSIONS);
}

// Karat is the vendor of every screen or of none, so its functions need no stand-ins.
static void *find_glx_function(const GLubyte *name) {
    static const struct {
        const char *name;
        void *function;
    } entries[] = {
#define ENTRY(name) {#name, (void *)kt_##name},
        GLX_CALLS(ENTRY)};
    for (size_t index = 0; index < COUNT_OF(entries); index++) {
        if (strcmp(entries[index].name, (const char *)name) == 0) {
            return entries[index].function;
        }
    }
    return NULL;
}

static void *find_function(const GLubyte *name) {
    const char *text = (const char *)name;
    return strncmp(text, "glX", 3) == 0 ? find_glx_function(name) : kt_drv_gl_function(text);
}

static void set_index(const GLubyte *name, int index) {
    (void)name, (void)index;
}

// Otherwise libglvnd would turn to another driver in silence.
static Bool has_screen(Display *display, int screen) {
    (void)display, (void)screen;
    return True;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
Bool __glx_Main(uint32_t version, const __GLXapiExports *exports, __GLXvendorInfo *vendor,
                __GLXapiImports *imports) {
    (void)exports, (void)vendor;
    if (GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) != GLX_VENDOR_ABI_MAJOR_VERSION) {
        return False;
    }
    imports->isScreenSupported = has_screen;
    imports->getProcAddress = find_function;
    imports->getDispatchAddress = find_glx_function;
    imports->setDispatchIndex = set_index;
    return True;
}
