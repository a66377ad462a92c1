// Fences and images: sections 3.8.1 and 3.9 of EGL 1.5. Like GL's, a fence is signalled at once.
#include "egl.h"

static EGLSync create_sync(EGLDisplay handle, EGLenum type, egl_list list, EGLint error_of_type) {
    egl_display *display = kt_drv_display(handle);
    EGLint name, value;
    if (display && type != EGL_SYNC_FENCE) {
        kt_drv_egl_error(error_of_type, "the only type is EGL_SYNC_FENCE");
        return EGL_NO_SYNC;
    }
    return display &&
                   NEED(!kt_drv_next_attribute(&list, &name, &value), ATTRIBUTE,
                        "a fence has no attributes") &&
                   NEED(kt_drv_egl_current()->display == display, MATCH,
                        "no context of this display is current")
               ? kt_drv_add_owned(display, SYNC, sizeof(egl_object), NULL)
               : EGL_NO_SYNC;
}

EGLSync kt_eglCreateSync(EGLDisplay display, EGLenum type, const EGLAttrib *attributes) {
    EGL_CALL;
    return create_sync(display, type, (egl_list){.wide = attributes}, EGL_BAD_PARAMETER);
}

EGLSyncKHR kt_eglCreateSyncKHR(EGLDisplay display, EGLenum type, const EGLint *attributes) {
    EGL_CALL;
    return create_sync(display, type, (egl_list){.narrow = attributes}, EGL_BAD_ATTRIBUTE);
}

EGLBoolean kt_eglDestroySync(EGLDisplay display, EGLSync sync) {
    EGL_CALL;
    return kt_drv_destroy_owned(display, SYNC, sync);
}

static bool check_sync(EGLDisplay display, EGLSync sync) {
    return kt_drv_owned(kt_drv_display(display), SYNC, sync);
}

EGLint kt_eglClientWaitSync(EGLDisplay display, EGLSync sync, EGLint flags, EGLTime timeout) {
    EGL_CALL;
    (void)flags, (void)timeout;
    return check_sync(display, sync) ? EGL_CONDITION_SATISFIED : EGL_FALSE;
}

EGLBoolean kt_eglWaitSync(EGLDisplay display, EGLSync sync, EGLint flags) {
    EGL_CALL;
    return check_sync(display, sync) && NEED(flags == 0, PARAMETER, "flags must be 0") &&
           NEED(kt_drv_egl_current()->context, MATCH, "no context is current");
}

EGLBoolean kt_eglGetSyncAttribKHR(EGLDisplay display, EGLSyncKHR sync, EGLint name, EGLint *value) {
    EGL_CALL;
    const EGLint answer = name == EGL_SYNC_TYPE        ? EGL_SYNC_FENCE
                          : name == EGL_SYNC_STATUS    ? EGL_SIGNALED
                          : name == EGL_SYNC_CONDITION ? EGL_SYNC_PRIOR_COMMANDS_COMPLETE
                                                       : 0;
    return check_sync(display, sync) && NEED(answer, ATTRIBUTE, "fences have no such attribute") &&
           NEED(value, PARAMETER, "value is NULL") && (*value = answer);
}

EGLBoolean kt_eglGetSyncAttrib(EGLDisplay display, EGLSync sync, EGLint name, EGLAttrib *value) {
    EGLint answer = 0;
    return kt_eglGetSyncAttribKHR(display, sync, name, value ? &answer : NULL) && value &&
           (*value = answer);
}

// --- Images --------------------------------------------------------------------------------------

typedef struct egl_image {
    egl_object object;
    gl_shared_image *shared;
} egl_image;

static void clear_image(void *self) {
    kt_drv_release(((egl_image *)self)->shared);
}

static GLenum gl_target_of(EGLenum target) {
    const EGLenum face = target - EGL_GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    return target == EGL_GL_TEXTURE_2D     ? GL_TEXTURE_2D
           : target == EGL_GL_TEXTURE_3D   ? GL_TEXTURE_3D
           : target == EGL_GL_RENDERBUFFER ? GL_RENDERBUFFER
           : face < 6                      ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face
                                           : GL_NONE;
}

static EGLImage create_image(EGLDisplay handle, EGLContext owner, EGLenum target,
                             EGLClientBuffer buffer, egl_list list) {
    egl_display *display = kt_drv_display(handle);
    const egl_context *context = kt_drv_owned(display, CONTEXT, owner);
    bool is_valid = context && NEED(gl_target_of(target), PARAMETER, "that target is unknown");
    GLint level = 0, layer = 0;
    for (EGLint name, value; is_valid && kt_drv_next_attribute(&list, &name, &value);) {
        level = name == EGL_GL_TEXTURE_LEVEL ? value : level;
        layer = name == EGL_GL_TEXTURE_ZOFFSET ? value : layer;
        is_valid = NEED(name == EGL_GL_TEXTURE_LEVEL || name == EGL_GL_TEXTURE_ZOFFSET ||
                            name == EGL_IMAGE_PRESERVED,
                        PARAMETER, "an attribute is unknown");
    }
    egl_image *image =
        is_valid ? kt_drv_add_owned(display, IMAGE, sizeof *image, clear_image) : NULL;
    if (!image) {
        return EGL_NO_IMAGE;
    }
    const gl_sharing result =
        kt_drv_share_image(context->gl, gl_target_of(target), (GLuint)(uintptr_t)buffer, level,
                           layer, image, &image->shared);
    if (NEED(result != NO_SUCH_OBJECT, PARAMETER,
             "that object has no complete image of that kind") &&
        NEED(result != NO_SUCH_LEVEL, MATCH, "the texture has no such level") &&
        NEED(result == SHARED, ALLOC, "there is not enough memory")) {
        return image;
    }
    (void)kt_drv_destroy_owned(display, IMAGE, image);
    return EGL_NO_IMAGE;
}

EGLImage kt_eglCreateImage(EGLDisplay display, EGLContext context, EGLenum target,
                           EGLClientBuffer buffer, const EGLAttrib *attributes) {
    EGL_CALL;
    return create_image(display, context, target, buffer, (egl_list){.wide = attributes});
}

EGLImageKHR kt_eglCreateImageKHR(EGLDisplay display, EGLContext context, EGLenum target,
                                 EGLClientBuffer buffer, const EGLint *attributes) {
    EGL_CALL;
    return create_image(display, context, target, buffer, (egl_list){.narrow = attributes});
}

EGLBoolean kt_eglDestroyImage(EGLDisplay display, EGLImage image) {
    EGL_CALL;
    return kt_drv_destroy_owned(display, IMAGE, image);
}
