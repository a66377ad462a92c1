// Configs and visuals: sections 3.3.3 and 3.4 of GLX 1.4. Leaner configs come first. Each has a
// visual of its own, if the server has so many.
#include "../window/wishes.h"
#include "glx.h"

#include <stdlib.h>

// The bits of a config's index, above two for its depth and stencil.
enum { HAS_ALPHA = 4, HAS_SAMPLES = 8, IS_SRGB = 16, IS_SINGLE = 32 };
// That of the screen's usual visual, which a window gets when its program chose none.
enum { USUAL = HAS_ALPHA | 2 };

void kt_drv_fill_configs(glx_screen *screen) {
    static const uint8_t depths[] = {0, 24, 24, 16};
    for (int index = 0; index < CONFIG_COUNT; index++) {
        const gl_visual visual = {.alpha = index & HAS_ALPHA,
                                  .srgb = index & IS_SRGB,
                                  .depth_bits = depths[index % 4],
                                  .stencil_bits = index % 4 == 2 ? 8 : 0,
                                  .samples = index & HAS_SAMPLES ? 4 : 0,
                                  .is_single = index & IS_SINGLE};
        screen->configs[index] = (glx_config){
            screen, index + 1, visual, kt_drv_visual_at(screen->x11, (uint32_t)index ^ USUAL)};
    }
}

glx_config *kt_drv_config_of_visual(Display *display, const XVisualInfo *visual) {
    glx_screen *screen = visual ? kt_drv_glx_screen(display, visual->screen) : NULL;
    for (int index = 0; screen && index < CONFIG_COUNT; index++) {
        if (screen->configs[index ^ USUAL].native == visual->visualid) {
            return &screen->configs[index ^ USUAL];
        }
    }
    return screen && NEED(visual->depth >= 24 && visual->red_mask == 0xFF0000,
                          "that visual does not have 8 bits of each colour")
               ? &screen->configs[USUAL]
               : NULL;
}

typedef struct description {
    attribute all[40]; // ends with a name of 0
} description;

static description describe(const glx_config *config) {
    const gl_visual visual = config->visual;
    const int any = DONT_CARE;
    return (description){{{GLX_FBCONFIG_ID, config->id, EXACTLY, any},
                          {GLX_USE_GL, True, IGNORED, any},
                          {GLX_RGBA, True, EXACTLY, any},
                          {GLX_BUFFER_SIZE, visual.alpha ? 32 : 24, AT_LEAST, 0},
                          {GLX_LEVEL, 0, EXACTLY, 0},
                          {GLX_DOUBLEBUFFER, !visual.is_single, EXACTLY, any},
                          {GLX_STEREO, False, EXACTLY, False},
                          {GLX_AUX_BUFFERS, 0, AT_LEAST, 0},
                          {GLX_RED_SIZE, 8, AT_LEAST, 0},
                          {GLX_GREEN_SIZE, 8, AT_LEAST, 0},
                          {GLX_BLUE_SIZE, 8, AT_LEAST, 0},
                          {GLX_ALPHA_SIZE, visual.alpha ? 8 : 0, AT_LEAST, 0},
                          {GLX_DEPTH_SIZE, visual.depth_bits, AT_LEAST, 0},
                          {GLX_STENCIL_SIZE, visual.stencil_bits, AT_LEAST, 0},
                          {GLX_ACCUM_RED_SIZE, 0, AT_LEAST, 0},
                          {GLX_ACCUM_GREEN_SIZE, 0, AT_LEAST, 0},
                          {GLX_ACCUM_BLUE_SIZE, 0, AT_LEAST, 0},
                          {GLX_ACCUM_ALPHA_SIZE, 0, AT_LEAST, 0},
                          {GLX_SAMPLE_BUFFERS, visual.samples > 0, AT_LEAST, 0},
                          {GLX_SAMPLES, visual.samples, AT_LEAST, 0},
                          {GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, visual.srgb, AT_LEAST, 0},
                          {GLX_RENDER_TYPE, GLX_RGBA_BIT, ALL_BITS, 0},
                          {GLX_DRAWABLE_TYPE, GLX_WINDOW_BIT | GLX_PBUFFER_BIT, ALL_BITS, 0},
                          {GLX_X_RENDERABLE, True, EXACTLY, any},
                          {GLX_X_VISUAL_TYPE, GLX_TRUE_COLOR, EXACTLY, any},
                          {GLX_CONFIG_CAVEAT, GLX_NONE, EXACTLY, any},
                          {GLX_TRANSPARENT_TYPE, GLX_NONE, EXACTLY, any},
                          {GLX_TRANSPARENT_INDEX_VALUE, 0, IGNORED, any},
                          {GLX_TRANSPARENT_RED_VALUE, 0, IGNORED, any},
                          {GLX_TRANSPARENT_GREEN_VALUE, 0, IGNORED, any},
                          {GLX_TRANSPARENT_BLUE_VALUE, 0, IGNORED, any},
                          {GLX_TRANSPARENT_ALPHA_VALUE, 0, IGNORED, any},
                          {GLX_MAX_PBUFFER_WIDTH, KT_MAX_SIZE, IGNORED, any},
                          {GLX_MAX_PBUFFER_HEIGHT, KT_MAX_SIZE, IGNORED, any},
                          {GLX_MAX_PBUFFER_PIXELS, KT_MAX_SIZE * KT_MAX_SIZE, IGNORED, any},
                          {GLX_VISUAL_ID, (int)config->native, IGNORED, any},
                          {GLX_SCREEN, config->screen->number, IGNORED, any}}};
}

static attribute *find(description *config, int name) {
    attribute *own = config->all;
    while (own->name && own->name != name) {
        own++;
    }
    return NEED(own->name, "configs have no such attribute") ? own : NULL;
}

// Among the wishes for a visual, a switch has no value, and is off unless it is named.
static bool matches(const glx_config *config, const int *wishes, bool is_for_visual) {
    description all = describe(config);
    if (is_for_visual) {
        find(&all, GLX_RGBA)->wanted = find(&all, GLX_DOUBLEBUFFER)->wanted = False;
    }
    while (wishes && *wishes != None) {
        const int name = *wishes++;
        const bool is_switch = is_for_visual && (name == GLX_USE_GL || name == GLX_RGBA ||
                                                 name == GLX_DOUBLEBUFFER || name == GLX_STEREO);
        attribute *own = find(&all, name);
        if (!own) {
            return false;
        }
        own->wanted = is_switch ? True : *wishes++;
    }
    // An ID outranks all else.
    bool is_match = is_met(&all.all[0]);
    for (const attribute *own = all.all; own->name && all.all[0].wanted == DONT_CARE; own++) {
        is_match &= is_met(own);
    }
    return is_match;
}

GLXFBConfig *kt_glXChooseFBConfig(Display *display, int number, const int *wishes, int *count) {
    GLX_CALL;
    glx_screen *screen = kt_drv_glx_screen(display, number);
    GLXFBConfig *list = screen ? calloc(CONFIG_COUNT, sizeof(GLXFBConfig)) : NULL;
    *count = 0;
    for (int index = 0; list && index < CONFIG_COUNT; index++) {
        list[*count] = &screen->configs[index];
        *count += matches(&screen->configs[index], wishes, false);
    }
    if (!NEED(*count > 0, "no config has all that is asked for")) {
        free(list);
        return NULL;
    }
    return list;
}

GLXFBConfig *kt_glXGetFBConfigs(Display *display, int screen, int *count) {
    return kt_glXChooseFBConfig(display, screen, NULL, count);
}

XVisualInfo *kt_glXGetVisualFromFBConfig(Display *display, GLXFBConfig config) {
    XVisualInfo wanted = {.visualid = config->native, .screen = config->screen->number};
    return XGetVisualInfo(display, VisualIDMask | VisualScreenMask, &wanted, &(int){0});
}

// NOLINTNEXTLINE(readability-non-const-parameter)
XVisualInfo *kt_glXChooseVisual(Display *display, int number, int *wishes) {
    GLX_CALL;
    glx_screen *screen = kt_drv_glx_screen(display, number);
    for (int index = 0; screen && index < CONFIG_COUNT; index++) {
        if (matches(&screen->configs[index], wishes, true)) {
            return kt_glXGetVisualFromFBConfig(display, &screen->configs[index]);
        }
    }
    kt_drv_glx_error("no visual has all that is asked for");
    return NULL;
}

int kt_glXGetFBConfigAttrib(Display *display, GLXFBConfig config, int name, int *value) {
    GLX_CALL;
    (void)display;
    description all = describe(config);
    const attribute *own = find(&all, name);
    if (own) {
        *value = own->value;
    }
    return own ? Success : GLX_BAD_ATTRIBUTE;
}

int kt_glXGetConfig(Display *display, XVisualInfo *visual, int name, int *value) {
    GLX_CALL;
    glx_config *config = kt_drv_config_of_visual(display, visual);
    if (!config && name == GLX_USE_GL) {
        *value = False;
        return Success;
    }
    return config ? kt_glXGetFBConfigAttrib(display, config, name, value) : GLX_BAD_VISUAL;
}
