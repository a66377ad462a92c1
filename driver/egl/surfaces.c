// Windows and pbuffers: sections 3.5, 3.6 and 3.10 of EGL 1.5.
#include "egl.h"

static void clear_surface(void *self) {
    egl_surface *surface = self;
    kt_drv_release(surface->gl);
    if (surface->window) {
        kt_drv_close_window(surface->window);
    }
    kt_drv_release(surface->server);
}

static egl_surface *surface_named(EGLDisplay display, EGLSurface handle) {
    return kt_drv_owned(kt_drv_display(display), SURFACE, handle);
}

typedef struct request {
    EGLConfig config;
    gl_visual visual;
    EGLint width, height, largest, render_buffer;
} request;

static bool is_either(EGLint value, EGLint one, EGLint other) {
    return NEED(value == one || value == other, ATTRIBUTE, "an attribute has a wrong value");
}

static bool take_attribute(request *r, EGLint name, EGLint value, bool is_window) {
    const bool is_of_pbuffer = name == EGL_WIDTH || name == EGL_HEIGHT ||
                               name == EGL_LARGEST_PBUFFER ||
                               (name >= EGL_TEXTURE_FORMAT && name <= EGL_MIPMAP_TEXTURE);
    switch ((is_window ? is_of_pbuffer : name == EGL_RENDER_BUFFER) ? EGL_NONE : name) {
    case EGL_WIDTH: r->width = value; return NEED(value >= 0, PARAMETER, "the width is negative");
    case EGL_HEIGHT:
        r->height = value;
        return NEED(value >= 0, PARAMETER, "the height is negative");
    case EGL_LARGEST_PBUFFER: r->largest = value != EGL_FALSE; return true;
    case EGL_RENDER_BUFFER:
        r->render_buffer = value;
        return is_either(value, EGL_BACK_BUFFER, EGL_SINGLE_BUFFER);
    case EGL_GL_COLORSPACE:
        r->visual.srgb = value == EGL_GL_COLORSPACE_SRGB;
        return is_either(value, EGL_GL_COLORSPACE_SRGB, EGL_GL_COLORSPACE_LINEAR);
    case EGL_TEXTURE_FORMAT:
    case EGL_TEXTURE_TARGET:
        return NEED(value == EGL_NO_TEXTURE, ATTRIBUTE, "no config binds to a texture");
    case EGL_MIPMAP_TEXTURE:
    case EGL_VG_COLORSPACE:
    case EGL_VG_ALPHA_FORMAT: return true;
    default: return NEED(false, ATTRIBUTE, "an attribute is unknown");
    }
}

static bool read_request(request *r, EGLConfig config, egl_list list, bool is_window) {
    *r = (request){config, .render_buffer = EGL_BACK_BUFFER};
    bool is_valid = kt_drv_visual_of_config(config, &r->visual);
    for (EGLint name, value; is_valid && kt_drv_next_attribute(&list, &name, &value);) {
        is_valid = take_attribute(r, name, value, is_window);
    }
    return is_valid;
}

// It takes the window, which may be NULL.
static egl_surface *add_surface(egl_display *display, const request *r, x11_window *window) {
    uint32_t width = (uint32_t)r->width, height = (uint32_t)r->height;
    if (window) {
        kt_drv_measure_window(window, &width, &height);
    }
    egl_surface own = {.config = r->config,
                       .gl = kt_drv_create_surface(r->visual, width, height,
                                                   window ? kt_drv_measure_window : NULL, window),
                       .server = window ? kt_drv_retain(display->server) : NULL,
                       .window = window,
                       .color_space =
                           r->visual.srgb ? EGL_GL_COLORSPACE_SRGB : EGL_GL_COLORSPACE_LINEAR,
                       .render_buffer = r->render_buffer,
                       .swap_behavior = EGL_BUFFER_DESTROYED,
                       .largest = r->largest};
    egl_surface *surface = NEED(own.gl, ALLOC, "the surface is too large")
                               ? kt_drv_add_owned(display, SURFACE, sizeof own, clear_surface)
                               : NULL;
    if (surface) {
        own.object = surface->object;
        *surface = own;
    } else {
        clear_surface(&own);
    }
    return surface;
}

EGLSurface kt_eglCreatePbufferSurface(EGLDisplay handle, EGLConfig config,
                                      const EGLint *attributes) {
    EGL_CALL;
    egl_display *display = kt_drv_display(handle);
    request r;
    if (!display || !read_request(&r, config, (egl_list){.narrow = attributes}, false)) {
        return EGL_NO_SURFACE;
    }
    r.width = r.largest && r.width > KT_MAX_SIZE ? KT_MAX_SIZE : r.width;
    r.height = r.largest && r.height > KT_MAX_SIZE ? KT_MAX_SIZE : r.height;
    return add_surface(display, &r, NULL);
}

static bool has_window(const egl_display *display, uint32_t id) {
    const egl_object *object = display->objects;
    while (object && (object->kind != SURFACE || ((const egl_surface *)object)->window_id != id)) {
        object = object->next;
    }
    return object;
}

static EGLSurface create_window(egl_display *display, EGLConfig config, uint32_t id,
                                egl_list list) {
    request r;
    if (!display || !read_request(&r, config, list, true) ||
        !NEED(display->server && id, NATIVE_WINDOW, "there is no window, or no X server") ||
        !NEED(!has_window(display, id), ALLOC, "the window has a surface already")) {
        return EGL_NO_SURFACE;
    }
    x11_window *window = kt_drv_open_window(display->server->x11, id);
    egl_surface *surface =
        NEED(window, NATIVE_WINDOW, "that is not a window with 8 bits of each colour")
            ? add_surface(display, &r, window)
            : NULL;
    if (surface) {
        surface->window_id = id;
    }
    return surface;
}

EGLSurface kt_eglCreateWindowSurface(EGLDisplay display, EGLConfig config,
                                     EGLNativeWindowType window, const EGLint *attributes) {
    EGL_CALL;
    return create_window(kt_drv_display(display), config, (uint32_t)window,
                         (egl_list){.narrow = attributes});
}

EGLSurface kt_eglCreatePlatformWindowSurface(EGLDisplay handle, EGLConfig config, void *window,
                                             const EGLAttrib *attributes) {
    EGL_CALL;
    egl_display *display = kt_drv_display(handle);
    const unsigned long id = !display || !display->server || !window     ? 0
                             : display->platform == EGL_PLATFORM_XCB_EXT ? *(uint32_t *)window
                                                                         : *(unsigned long *)window;
    return create_window(display, config, (uint32_t)id, (egl_list){.wide = attributes});
}

static EGLSurface refuse_pixmap(EGLDisplay display, EGLConfig config) {
    (void)(kt_drv_display(display) && kt_drv_visual_of_config(config, &(gl_visual){0}) &&
           NEED(false, MATCH, "no config draws on pixmaps"));
    return EGL_NO_SURFACE;
}

EGLSurface kt_eglCreatePixmapSurface(EGLDisplay display, EGLConfig config,
                                     EGLNativePixmapType pixmap, const EGLint *attributes) {
    EGL_CALL;
    (void)pixmap, (void)attributes;
    return refuse_pixmap(display, config);
}

EGLSurface kt_eglCreatePlatformPixmapSurface(EGLDisplay display, EGLConfig config, void *pixmap,
                                             const EGLAttrib *attributes) {
    EGL_CALL;
    (void)pixmap, (void)attributes;
    return refuse_pixmap(display, config);
}

EGLSurface kt_eglCreatePbufferFromClientBuffer(EGLDisplay display, EGLenum type,
                                               EGLClientBuffer buffer, EGLConfig config,
                                               const EGLint *attributes) {
    EGL_CALL;
    (void)type, (void)buffer, (void)config, (void)attributes;
    (void)(kt_drv_display(display) && NEED(false, PARAMETER, "only OpenVG has such buffers"));
    return EGL_NO_SURFACE;
}

EGLBoolean kt_eglDestroySurface(EGLDisplay display, EGLSurface surface) {
    EGL_CALL;
    return kt_drv_destroy_owned(display, SURFACE, surface);
}

// --- Attributes ----------------------------------------------------------------------------------

// A window leaves `value` as it is for what only pbuffers have.
static bool describe(egl_surface *surface, EGLint name, EGLint *value) {
    uint32_t width = 0, height = 0;
    if (name == EGL_WIDTH || name == EGL_HEIGHT) {
        kt_drv_surface_size(surface->gl, &width, &height);
    }
    const struct {
        EGLint name, value;
        bool is_of_pbuffer;
    } all[] = {{EGL_CONFIG_ID, (EGLint)(uintptr_t)surface->config, false},
               {EGL_WIDTH, (EGLint)width, false},
               {EGL_HEIGHT, (EGLint)height, false},
               {EGL_GL_COLORSPACE, surface->color_space, false},
               {EGL_RENDER_BUFFER, surface->render_buffer, false},
               {EGL_SWAP_BEHAVIOR, surface->swap_behavior, false},
               {EGL_MULTISAMPLE_RESOLVE, EGL_MULTISAMPLE_RESOLVE_DEFAULT, false},
               {EGL_HORIZONTAL_RESOLUTION, EGL_UNKNOWN, false},
               {EGL_VERTICAL_RESOLUTION, EGL_UNKNOWN, false},
               {EGL_PIXEL_ASPECT_RATIO, EGL_UNKNOWN, false},
               {EGL_VG_ALPHA_FORMAT, EGL_VG_ALPHA_FORMAT_NONPRE, false},
               {EGL_VG_COLORSPACE, EGL_VG_COLORSPACE_sRGB, false},
               {EGL_LARGEST_PBUFFER, surface->largest, true},
               {EGL_TEXTURE_FORMAT, EGL_NO_TEXTURE, true},
               {EGL_TEXTURE_TARGET, EGL_NO_TEXTURE, true},
               {EGL_MIPMAP_TEXTURE, EGL_FALSE, true},
               {EGL_MIPMAP_LEVEL, surface->mipmap_level, true}};
    for (size_t index = 0; index < COUNT_OF(all); index++) {
        if (all[index].name == name) {
            *value = all[index].is_of_pbuffer && surface->window ? *value : all[index].value;
            return true;
        }
    }
    return NEED(false, ATTRIBUTE, "surfaces have no such attribute");
}

EGLBoolean kt_eglQuerySurface(EGLDisplay display, EGLSurface handle, EGLint name, EGLint *value) {
    EGL_CALL;
    egl_surface *surface = surface_named(display, handle);
    return surface && NEED(value, PARAMETER, "value is NULL") && describe(surface, name, value);
}

EGLBoolean kt_eglSurfaceAttrib(EGLDisplay display, EGLSurface handle, EGLint name, EGLint value) {
    EGL_CALL;
    egl_surface *surface = surface_named(display, handle);
    if (!surface) {
        return EGL_FALSE;
    }
    switch (name) {
    case EGL_MIPMAP_LEVEL: surface->mipmap_level = value; return EGL_TRUE;
    case EGL_MULTISAMPLE_RESOLVE:
        return NEED(value == EGL_MULTISAMPLE_RESOLVE_DEFAULT, MATCH,
                    "no config has another resolve");
    case EGL_SWAP_BEHAVIOR:
        return is_either(value, EGL_BUFFER_PRESERVED, EGL_BUFFER_DESTROYED) &&
               (surface->swap_behavior = value);
    default: return NEED(false, ATTRIBUTE, "that attribute cannot be set");
    }
}

static bool refuse_texture(EGLDisplay display, EGLSurface surface, EGLint buffer) {
    return surface_named(display, surface) &&
           NEED(buffer == EGL_BACK_BUFFER, PARAMETER, "buffer must be EGL_BACK_BUFFER") &&
           NEED(false, MATCH, "no config binds to a texture");
}

EGLBoolean kt_eglBindTexImage(EGLDisplay display, EGLSurface surface, EGLint buffer) {
    EGL_CALL;
    return refuse_texture(display, surface, buffer);
}

EGLBoolean kt_eglReleaseTexImage(EGLDisplay display, EGLSurface surface, EGLint buffer) {
    EGL_CALL;
    return refuse_texture(display, surface, buffer);
}

// --- Posting -------------------------------------------------------------------------------------

static egl_surface *drawn_surface(EGLDisplay display, EGLSurface handle) {
    egl_surface *surface = surface_named(display, handle);
    return surface && NEED(surface == kt_drv_egl_current()->draw, SURFACE,
                           "the surface is not current")
               ? surface
               : NULL;
}

EGLBoolean kt_eglSwapBuffers(EGLDisplay display, EGLSurface handle) {
    EGL_CALL;
    const egl_surface *surface = drawn_surface(display, handle);
    const kt_texture *picture = surface ? kt_drv_swap(surface->gl) : NULL;
    return surface &&
           (!picture || !surface->window ||
            NEED(kt_drv_present(surface->window, picture), NATIVE_WINDOW, "the window is gone"));
}

EGLBoolean kt_eglCopyBuffers(EGLDisplay display, EGLSurface handle, EGLNativePixmapType target) {
    EGL_CALL;
    const egl_surface *surface = drawn_surface(display, handle);
    const egl_server *server = surface ? kt_drv_display(display)->server : NULL;
    x11_window *pixmap = server ? kt_drv_open_window(server->x11, (uint32_t)target) : NULL;
    if (!surface ||
        !NEED(pixmap, NATIVE_PIXMAP, "that is not a pixmap with 8 bits of each colour")) {
        return EGL_FALSE;
    }
    const kt_texture *picture = kt_drv_surface_picture(surface->gl);
    const bool is_copied = !picture || kt_drv_present(pixmap, picture);
    kt_drv_close_window(pixmap);
    return NEED(is_copied, ALLOC, "there is not enough memory");
}

// No swap waits for a display.
EGLBoolean kt_eglSwapInterval(EGLDisplay display, EGLint interval) {
    EGL_CALL;
    (void)interval;
    const egl_current *current = kt_drv_egl_current();
    return kt_drv_display(display) && NEED(current->context, CONTEXT, "no context is current") &&
           NEED(current->draw, SURFACE, "no surface is current");
}
