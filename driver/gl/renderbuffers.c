// Renderbuffer objects: sections 4.4.2, 6.1.14 and 6.1.15 of ES 3.0.
#include "framebuffers.h"
#include "textures.h"

static void clear_renderbuffer(void *self) {
    kt_drv_set_image(&((gl_renderbuffer *)self)->image, (gl_image){0});
}

static void unbind_renderbuffer(gl_context *gl, void *self) {
    if (gl->renderbuffer == self) {
        HOLD(gl->renderbuffer, NULL);
    }
    kt_drv_detach(gl, self);
}

static const gl_renderbuffer initial = {.image.asked = GL_RGBA4};

const gl_class kt_drv_renderbuffers = {"renderbuffer", RENDERBUFFER_NAMES, sizeof initial,
                                       &initial,       clear_renderbuffer, unbind_renderbuffer};

NAMED_OBJECTS(Renderbuffer, kt_drv_renderbuffers)

void kt_glBindRenderbuffer(gl_context *gl, GLenum target, GLuint name) {
    gl_renderbuffer *renderbuffer = NULL;
    if (ONE_OF(target, GL_RENDERBUFFER) &&
        (!name || (renderbuffer = kt_drv_bindable(gl, &kt_drv_renderbuffers, name)))) {
        HOLD(gl->renderbuffer, renderbuffer);
    }
}

gl_renderbuffer *kt_drv_bound_renderbuffer(gl_context *gl, GLenum target) {
    return ONE_OF(target, GL_RENDERBUFFER) && ALLOWED(gl->renderbuffer, "no renderbuffer is bound")
               ? gl->renderbuffer
               : NULL;
}

static const gl_format *drawable_format(gl_context *gl, GLenum format) {
    const gl_format *own = kt_drv_format_in(gl, format == GL_BGRA_EXT ? GL_BGRA8_EXT : format);
    return KNOWN(own && kt_drv_is_drawable(gl, own), format) ? own : NULL;
}

static GLsizei most_samples(const gl_context *gl, const gl_format *format) {
    return !is_desktop(gl) && holds_color(format) && holds_integers(format) ? 0 : MAX_SAMPLES;
}

void kt_glRenderbufferStorageMultisample(gl_context *gl, GLenum target, GLsizei samples,
                                         GLenum format, GLsizei width, GLsizei height) {
    gl_renderbuffer *renderbuffer = kt_drv_bound_renderbuffer(gl, target);
    const gl_format *own = renderbuffer ? drawable_format(gl, format) : NULL;
    if (own && BELOW(width, KT_MAX_SIZE + 1) && BELOW(height, KT_MAX_SIZE + 1) &&
        NOT_NEGATIVE(samples) &&
        ALLOWED(samples <= most_samples(gl, own), "samples is %d, but %s has at most %d", samples,
                ENUM(format), most_samples(gl, own))) {
        const gl_image shape = {own,    format, width,
                                height, 1,      .samples = samples ? MAX_SAMPLES : 0};
        (void)ALLOCATED(kt_drv_define_image(&renderbuffer->image, shape, KT_TEXTURE_2D));
    }
}

void kt_glRenderbufferStorage(gl_context *gl, GLenum target, GLenum format, GLsizei width,
                              GLsizei height) {
    kt_glRenderbufferStorageMultisample(gl, target, 0, format, width, height);
}

static gl_answer describe(gl_context *gl, const gl_image *image, GLenum name) {
    switch (name) {
    case GL_RENDERBUFFER_WIDTH: return one_number(image->width);
    case GL_RENDERBUFFER_HEIGHT: return one_number(image->height);
    case GL_RENDERBUFFER_SAMPLES: return one_number(image->samples);
    case GL_RENDERBUFFER_INTERNAL_FORMAT: return one_number(image->asked);
    case GL_RENDERBUFFER_RED_SIZE ... GL_RENDERBUFFER_STENCIL_SIZE:
        return one_number(kt_drv_bits(image->format, name - GL_RENDERBUFFER_RED_SIZE));
    default: return kt_drv_unknown_query(gl, name);
    }
}

void kt_glGetRenderbufferParameteriv(gl_context *gl, GLenum target, GLenum name, GLint *result) {
    const gl_renderbuffer *renderbuffer = kt_drv_bound_renderbuffer(gl, target);
    if (renderbuffer) {
        kt_drv_reply(gl, describe(gl, &renderbuffer->image, name), AS_INT, result);
    }
}

void kt_glGetInternalformativ(gl_context *gl, GLenum target, GLenum format, GLenum name,
                              GLsizei room, GLint *result) {
    const gl_format *own = ONE_OF(target, GL_RENDERBUFFER) ? drawable_format(gl, format) : NULL;
    if (own && ONE_OF(name, GL_SAMPLES, GL_NUM_SAMPLE_COUNTS) && NOT_NEGATIVE(room) && room > 0) {
        const GLsizei samples = most_samples(gl, own);
        kt_drv_reply(gl,
                     name == GL_NUM_SAMPLE_COUNTS ? one_number(samples > 0)
                     : samples > 0                ? one_number(samples)
                                                  : NO_ANSWER,
                     AS_INT, result);
    }
}
