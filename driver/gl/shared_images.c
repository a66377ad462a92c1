// OES_EGL_image: textures and renderbuffers of any contexts whose images lie in one store.
#include "framebuffers.h"
#include "textures.h"

struct gl_shared_image {
    resource resource;
    gl_image image;
    const void *handle;
    gl_shared_image *next;
};

// So that a handle can be checked.
static gl_shared_image *all_shared;

static gl_shared_image **link_to(const void *handle) {
    gl_shared_image **link = &all_shared;
    while (*link && (*link)->handle != handle) {
        link = &(*link)->next;
    }
    return link;
}

static void clear_shared(void *self) {
    gl_shared_image *shared = self;
    *link_to(shared->handle) = shared->next;
    kt_drv_set_image(&shared->image, (gl_image){0});
}

// A texture's levels are gathered now, or they would move when it is next drawn with.
static gl_sharing find_level(gl_context *gl, GLenum target, GLuint name, GLint level,
                             gl_image **image) {
    gl_texture *texture = kt_drv_find(gl, &kt_drv_textures, name);
    const GLenum whole = is_cube_face(target) ? GL_TEXTURE_CUBE_MAP : target;
    if (!texture || !texture->images || kt_drv_texture_targets.names[texture->target] != whole) {
        return NO_SUCH_OBJECT;
    }
    const gl_chain *chain = kt_drv_chain_of(texture);
    if (chain->flaw || level < chain->base || level > last_readable_level(chain)) {
        return chain->flaw ? NO_SUCH_OBJECT : NO_SUCH_LEVEL;
    }
    *image = &texture->images[face_of(target)][level];
    return kt_drv_gather_chain(texture) ? SHARED : NO_MEMORY_TO_SHARE;
}

gl_sharing kt_drv_share_image(gl_context *gl, GLenum target, GLuint name, GLint level, GLint layer,
                              const void *handle, gl_shared_image **shared) {
    gl_renderbuffer *renderbuffer = kt_drv_find(gl, &kt_drv_renderbuffers, name);
    gl_image *image = renderbuffer ? &renderbuffer->image : NULL;
    const gl_sharing found =
        target == GL_RENDERBUFFER ? SHARED : find_level(gl, target, name, level, &image);
    if (found != SHARED || !image || !has_texels(image) || image->samples || layer < 0 ||
        layer >= image->depth) {
        return found != SHARED ? found : NO_SUCH_OBJECT;
    }
    if (!(*shared = kt_drv_create(sizeof **shared, clear_shared))) {
        return NO_MEMORY_TO_SHARE;
    }
    image->is_shared = true;
    kt_drv_set_image(&(*shared)->image, *image);
    (*shared)->image.depth = 1;
    (*shared)->image.place.slice.layer += (uint32_t)layer;
    (*shared)->handle = handle;
    (*shared)->next = all_shared;
    all_shared = *shared;
    return SHARED;
}

static const gl_image *image_at(gl_context *gl, GLeglImageOES handle) {
    const gl_shared_image *shared = *link_to(handle);
    return VALUE(shared, "there is no EGLImage %p", handle) ? &shared->image : NULL;
}

void kt_glEGLImageTargetTexture2D(gl_context *gl, GLenum target, GLeglImageOES handle) {
    gl_texture *texture = ONE_OF(target, GL_TEXTURE_2D) ? kt_drv_bound_texture(gl, target) : NULL;
    const gl_image *image = texture ? image_at(gl, handle) : NULL;
    if (image && ALLOWED(!texture->immutable_levels, "%s is immutable", TITLE(texture)) &&
        ALLOWED(kt_texture_describe(image->place.store->texels).kind == KT_TEXTURE_2D &&
                    image->format->name != GL_STENCIL_INDEX8,
                "only a renderbuffer can take this image")) {
        for (int level = 0; level < KT_MAX_LEVELS; level++) {
            kt_drv_set_image(&texture->images[0][level], level ? (gl_image){0} : *image);
        }
        texture->chain = (gl_chain){0};
    }
}

void kt_glEGLImageTargetRenderbufferStorage(gl_context *gl, GLenum target, GLeglImageOES handle) {
    gl_renderbuffer *renderbuffer = kt_drv_bound_renderbuffer(gl, target);
    const gl_image *image = renderbuffer ? image_at(gl, handle) : NULL;
    if (image && ALLOWED(image->format->renders, "%s cannot be drawn into", ENUM(image->asked))) {
        kt_drv_set_image(&renderbuffer->image, *image);
    }
}
