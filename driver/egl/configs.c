// Configs: section 3.4 of EGL 1.5. They are numbered in the order that eglChooseConfig sorts them.
#include "../window/wishes.h"
#include "egl.h"

static const struct {
    uint8_t depth_bits, stencil_bits;
} depths[] = {{0, 0}, {16, 0}, {24, 0}, {24, 8}};

enum { DEPTHS = COUNT_OF(depths), CONFIG_COUNT = 4 * DEPTHS };

static gl_visual visual_at(EGLint index) {
    return (gl_visual){.alpha = index >= CONFIG_COUNT / 2,
                       .depth_bits = depths[index % DEPTHS].depth_bits,
                       .stencil_bits = depths[index % DEPTHS].stencil_bits,
                       .samples = index / DEPTHS % 2 ? 4 : 0};
}

bool kt_drv_visual_of_config(EGLConfig config, gl_visual *visual) {
    const uintptr_t index = (uintptr_t)config - 1;
    *visual = visual_at((EGLint)(index % CONFIG_COUNT));
    return NEED(index < CONFIG_COUNT, CONFIG, "that is not a config");
}

typedef struct description {
    attribute all[32];
} description;

static description describe(const egl_display *display, EGLint index) {
    const gl_visual visual = visual_at(index);
    const EGLint native = display->server ? (EGLint)kt_drv_visual_of(display->server->x11) : 0;
    const EGLint apis = EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT,
                 any = EGL_DONT_CARE;
    const EGLint surfaces =
        EGL_PBUFFER_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT | (native ? EGL_WINDOW_BIT : 0);
    enum { TRUE_COLOR = 4 };
    return (description){
        {{EGL_CONFIG_ID, index + 1, EXACTLY, any},
         {EGL_BUFFER_SIZE, visual.alpha ? 32 : 24, AT_LEAST, 0},
         {EGL_RED_SIZE, 8, AT_LEAST, 0},
         {EGL_GREEN_SIZE, 8, AT_LEAST, 0},
         {EGL_BLUE_SIZE, 8, AT_LEAST, 0},
         {EGL_ALPHA_SIZE, visual.alpha ? 8 : 0, AT_LEAST, 0},
         {EGL_LUMINANCE_SIZE, 0, AT_LEAST, 0},
         {EGL_ALPHA_MASK_SIZE, 0, AT_LEAST, 0},
         {EGL_DEPTH_SIZE, visual.depth_bits, AT_LEAST, 0},
         {EGL_STENCIL_SIZE, visual.stencil_bits, AT_LEAST, 0},
         {EGL_SAMPLE_BUFFERS, visual.samples > 0, AT_LEAST, 0},
         {EGL_SAMPLES, visual.samples, AT_LEAST, 0},
         {EGL_COLOR_BUFFER_TYPE, EGL_RGB_BUFFER, EXACTLY, EGL_RGB_BUFFER},
         {EGL_SURFACE_TYPE, surfaces, ALL_BITS, EGL_WINDOW_BIT},
         {EGL_RENDERABLE_TYPE, apis, ALL_BITS, 0},
         {EGL_CONFORMANT, apis, ALL_BITS, 0},
         {EGL_CONFIG_CAVEAT, EGL_NONE, EXACTLY, any},
         {EGL_LEVEL, 0, EXACTLY, 0},
         {EGL_BIND_TO_TEXTURE_RGB, EGL_FALSE, EXACTLY, any},
         {EGL_BIND_TO_TEXTURE_RGBA, EGL_FALSE, EXACTLY, any},
         {EGL_MIN_SWAP_INTERVAL, 0, EXACTLY, any},
         {EGL_MAX_SWAP_INTERVAL, 1, EXACTLY, any},
         {EGL_MAX_PBUFFER_WIDTH, KT_MAX_SIZE, IGNORED, any},
         {EGL_MAX_PBUFFER_HEIGHT, KT_MAX_SIZE, IGNORED, any},
         {EGL_MAX_PBUFFER_PIXELS, KT_MAX_SIZE * KT_MAX_SIZE, IGNORED, any},
         {EGL_NATIVE_RENDERABLE, native != 0, EXACTLY, any},
         {EGL_NATIVE_VISUAL_ID, native, IGNORED, any},
         {EGL_NATIVE_VISUAL_TYPE, native ? TRUE_COLOR : EGL_NONE, native ? EXACTLY : IGNORED, any},
         {EGL_TRANSPARENT_TYPE, EGL_NONE, EXACTLY, EGL_NONE},
         {EGL_TRANSPARENT_RED_VALUE, 0, IGNORED, any},
         {EGL_TRANSPARENT_GREEN_VALUE, 0, IGNORED, any},
         {EGL_TRANSPARENT_BLUE_VALUE, 0, IGNORED, any}}};
}

static attribute *find(description *config, EGLint name) {
    for (attribute *own = config->all; own < config->all + COUNT_OF(config->all); own++) {
        if (own->name == name) {
            return own;
        }
    }
    kt_drv_egl_error(EGL_BAD_ATTRIBUTE, "configs have no such attribute");
    return NULL;
}

// False after an error.
static bool judge(description config, egl_list wishes, bool *matches) {
    bool wants_pixmap = false;
    for (EGLint name, value; kt_drv_next_attribute(&wishes, &name, &value);) {
        if (name == EGL_MATCH_NATIVE_PIXMAP) {
            wants_pixmap = value != EGL_NONE;
            continue;
        }
        attribute *own = find(&config, name);
        if (!own || !NEED(own->criterion != AT_LEAST || value >= EGL_DONT_CARE, ATTRIBUTE,
                          "a size is negative")) {
            return false;
        }
        own->wanted = value;
    }
    // An ID outranks all else.
    const bool has_id = config.all[0].wanted != EGL_DONT_CARE;
    *matches = has_id || !wants_pixmap;
    for (size_t index = 0; index < (has_id ? 1 : COUNT_OF(config.all)); index++) {
        *matches &= is_met(&config.all[index]);
    }
    return true;
}

// Without `wishes`, every config is listed.
static bool list_configs(EGLDisplay handle, const egl_list *wishes, EGLConfig *configs, EGLint room,
                         EGLint *count) {
    const egl_display *display = kt_drv_display(handle);
    if (!display || !NEED(count, PARAMETER, "there is no place for the count")) {
        return false;
    }
    *count = 0;
    for (EGLint index = 0; index < CONFIG_COUNT; index++) {
        bool matches = true;
        if (wishes && !judge(describe(display, index), *wishes, &matches)) {
            return false;
        }
        if (matches && configs && *count < room) {
            configs[*count] =
                (EGLConfig)(uintptr_t)(index + 1); // NOLINT(performance-no-int-to-ptr)
        }
        *count += matches && (!configs || *count < room);
    }
    return true;
}

EGLBoolean kt_eglGetConfigs(EGLDisplay display, EGLConfig *configs, EGLint room, EGLint *count) {
    EGL_CALL;
    return list_configs(display, NULL, configs, room, count);
}

EGLBoolean kt_eglChooseConfig(EGLDisplay display, const EGLint *wishes, EGLConfig *configs,
                              EGLint room, EGLint *count) {
    EGL_CALL;
    return list_configs(display, &(egl_list){.narrow = wishes}, configs, room, count);
}

EGLBoolean kt_eglGetConfigAttrib(EGLDisplay handle, EGLConfig config, EGLint name, EGLint *value) {
    EGL_CALL;
    const egl_display *display = kt_drv_display(handle);
    if (!display || !kt_drv_visual_of_config(config, &(gl_visual){0}) ||
        !NEED(value, PARAMETER, "value is NULL")) {
        return EGL_FALSE;
    }
    description all = describe(display, (EGLint)(uintptr_t)config - 1);
    const attribute *own = find(&all, name);
    if (own) {
        *value = own->value;
    }
    return own != NULL;
}
