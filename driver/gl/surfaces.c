// What a default framebuffer draws on. It has one colour buffer, which a swap leaves as it is.
#include "../host/host.h"
#include "framebuffers.h"
#include "textures.h"

static void clear_surface(void *self) {
    gl_surface *surface = self;
    kt_drv_release(surface->color);
    kt_drv_release(surface->depth_stencil);
    kt_drv_set_image(&surface->resolved, (gl_image){0});
}

static bool define(gl_image *image, GLenum format, uint32_t width, uint32_t height,
                   GLsizei samples) {
    const gl_image shape = {kt_drv_format(format), format, (GLsizei)width,
                            (GLsizei)height,       1,      .samples = samples};
    return kt_drv_define_image(image, shape, KT_TEXTURE_2D);
}

// A failure may leave the images with different sizes, which a framebuffer allows.
static bool resize(gl_surface *surface, uint32_t width, uint32_t height) {
    const gl_visual visual = surface->visual;
    const GLenum color = visual.srgb    ? visual.alpha ? GL_SRGB8_ALPHA8 : GL_SRGB8
                         : visual.alpha ? GL_RGBA8
                                        : GL_RGB8;
    const GLenum depth = visual.stencil_bits      ? GL_DEPTH24_STENCIL8
                         : visual.depth_bits > 16 ? GL_DEPTH_COMPONENT24
                                                  : GL_DEPTH_COMPONENT16;
    return (!visual.samples || define(&surface->resolved, color, width, height, 0)) &&
           define(&surface->color->image, color, width, height, visual.samples) &&
           (!visual.depth_bits ||
            define(&surface->depth_stencil->image, depth, width, height, visual.samples));
}

gl_surface *kt_drv_create_surface(gl_visual visual, uint32_t width, uint32_t height,
                                  gl_measure *measure, void *window) {
    gl_surface *surface = kt_drv_create(sizeof *surface, clear_surface);
    if (!surface) {
        return NULL;
    }
    surface->visual = visual;
    surface->measure = measure;
    surface->window = window;
    surface->color = kt_drv_create_object(&kt_drv_renderbuffers);
    surface->depth_stencil = kt_drv_create_object(&kt_drv_renderbuffers);
    if (!surface->color || !surface->depth_stencil || !resize(surface, width, height)) {
        kt_drv_release(surface);
        return NULL;
    }
    return surface;
}

void kt_drv_show_front(gl_surface *surface, gl_show *show) {
    surface->show = show;
}

static void follow_window(gl_surface *surface) {
    const gl_image *image = &surface->color->image;
    uint32_t width = (uint32_t)image->width, height = (uint32_t)image->height;
    surface->measure(surface->window, &width, &height);
    if ((width != (uint32_t)image->width || height != (uint32_t)image->height) &&
        !resize(surface, width, height)) {
        kt_drv_fail_surface("there is not enough memory for the window's new size");
    }
}

void kt_drv_fit_surface(gl_surface *surface) {
    if (surface->measure && !surface->is_measured) {
        surface->is_measured = true;
        follow_window(surface);
    }
}

void kt_drv_surface_size(gl_surface *surface, uint32_t *width, uint32_t *height) {
    if (surface->measure && !surface->is_measured) {
        follow_window(surface);
    }
    *width = (uint32_t)surface->color->image.width;
    *height = (uint32_t)surface->color->image.height;
}

static const kt_texture *resolved_picture(gl_surface *surface) {
    const gl_image *image = &surface->color->image;
    if (image->samples && has_texels(image)) {
        const target_set targets = kt_drv_targets_of_image(&surface->resolved, 0);
        const kt_corners all = {0, 0, image->width, image->height};
        if (!kt_drv_record_copy("resolve", &targets, image->place,
                                (kt_copy){.from = all, .to = all})) {
            kt_drv_fail_surface("there is not enough memory to resolve the surface's samples");
            return NULL;
        }
        image = &surface->resolved;
    }
    return has_texels(image) ? image->place.store->texels : NULL;
}

const kt_texture *kt_drv_surface_picture(gl_surface *surface) {
    const kt_texture *picture = resolved_picture(surface);
    kt_drv_finish();
    return picture;
}

const kt_texture *kt_drv_swap(gl_surface *surface) {
    const kt_texture *picture = resolved_picture(surface);
    (kt_drv_takes_frame() ? kt_drv_finish : kt_drv_send_frame)();
    surface->is_measured = false;
    if (picture && !surface->was_read) {
        kt_drv_frame_ended(picture, (kt_slice){0, 0});
    }
    surface->was_swapped = true;
    surface->was_read = false;
    return picture;
}
