// What desktop OpenGL tells of a texture's images: sections 6.1.3 and 6.1.4 of GL 3.3.
#include "../host/host.h"
#include "buffers.h"
#include "textures.h"

static int dimensions_of(GLenum target) {
    return target == GL_TEXTURE_1D                                 ? 1
           : IS_ONE_OF(target, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY) ? 3
                                                                   : 2;
}

// The box that the program knows an image by.
static gl_box box_of(gl_target target, const gl_image *image) {
    return target == TARGET_1D_ARRAY ? (gl_box){0, 0, 0, image->width, image->depth, 1}
                                     : (gl_box){0, 0, 0, image->width, image->height, image->depth};
}

void kt_glGetTexImage(gl_context *gl, GLenum target, GLint level, GLenum format, GLenum type,
                      void *pixels) {
    const gl_level at = kt_drv_level_at(gl, target, level, dimensions_of(target));
    gl_transfer transfer = {&gl->pack, .pointer = pixels};
    gl_buffer *buffer = gl->pack.buffer;
    if (!at.texture || !KNOWN(format != GL_STENCIL_INDEX, format) || !has_texels(at.image) ||
        !kt_drv_describe_pixels(gl, &transfer, at.image->format, format, type) ||
        !ALLOWED(format != GL_DEPTH_STENCIL || at.image->format->stencil_bits,
                 "the image has no stencil") ||
        !kt_drv_plan_transfer(gl, &transfer, box_of(at.texture->target, at.image),
                              dimensions_of(target)) ||
        (!buffer && !GIVEN(pixels))) {
        return;
    }
    const target_place place = at.image->place;
    kt_drv_await(place.store);
    uint8_t *first = buffer ? kt_drv_write_buffer(gl, buffer, false) : pixels;
    if (!first) {
        return;
    }
    first += (buffer ? (uintptr_t)pixels : 0) + transfer.start;
    const kt_region whole = {place.slice.level,
                             0,
                             0,
                             place.slice.layer,
                             (uint32_t)at.image->width,
                             (uint32_t)at.image->height,
                             (uint32_t)at.image->depth};
    kt_drv_pack(&transfer, first, place.store->texels, whole);
    if (format == GL_DEPTH_STENCIL) {
        kt_drv_pack_stencil(&transfer, first, place.store->stencil, whole);
    }
}

void kt_glGetCompressedTexImage(gl_context *gl, GLenum target, GLint level, void *blocks) {
    const gl_level at = kt_drv_level_at(gl, target, level, dimensions_of(target));
    (void)blocks;
    if (at.texture && ALLOWED(at.image->format && is_compressed(at.image->format),
                              "the image is not compressed")) {
        kt_drv_give_up("glGetCompressedTexImage: Karat does not keep a texture's blocks");
    }
}

// Of red, green, blue, alpha, luminance, intensity, depth or stencil.
static GLint bits_of(const gl_format *format, uint32_t component) {
    if (!format || !is_grey(format)) {
        return component == 4 || component == 5
                   ? 0
                   : kt_drv_bits(format, component < 4 ? component : component - 2);
    }
    static const GLenum holders[8][2] = {
        [3] = {GL_ALPHA, GL_LUMINANCE_ALPHA}, {GL_LUMINANCE, GL_LUMINANCE_ALPHA}, {GL_INTENSITY}};
    return format->external == holders[component][0] || format->external == holders[component][1]
               ? kt_drv_bits(format, 0) | kt_drv_bits(format, 3)
               : 0;
}

static gl_answer describe_image(gl_context *gl, gl_target target, const gl_image *image,
                                GLenum name) {
    static const gl_choices sizes =
        CHOICES(GL_TEXTURE_RED_SIZE, GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_BLUE_SIZE,
                GL_TEXTURE_ALPHA_SIZE, GL_TEXTURE_LUMINANCE_SIZE, GL_TEXTURE_INTENSITY_SIZE,
                GL_TEXTURE_DEPTH_SIZE, GL_TEXTURE_STENCIL_SIZE);
    const gl_format *format = image->format;
    const gl_box box = format ? box_of(target, image) : (gl_box){0};
    switch (name) {
    case GL_TEXTURE_WIDTH: return one_number(box.width);
    case GL_TEXTURE_HEIGHT: return one_number(box.height);
    case GL_TEXTURE_DEPTH: return one_number(box.depth);
    case GL_TEXTURE_BORDER: return KNOWN(!is_core(gl), name) ? one_number(0) : NO_ANSWER;
    case GL_TEXTURE_SAMPLES: return one_number(image->samples);
    case GL_TEXTURE_FIXED_SAMPLE_LOCATIONS: return one_number(!image->has_loose_samples);
    case GL_TEXTURE_INTERNAL_FORMAT: return one_number(format ? image->asked : GL_RGBA);
    case GL_TEXTURE_SHARED_SIZE: return one_number(format && format->name == GL_RGB9_E5 ? 5 : 0);
    case GL_TEXTURE_COMPRESSED: return one_number(format && is_compressed(format));
    case GL_TEXTURE_COMPRESSED_IMAGE_SIZE:
        return ALLOWED(format && is_compressed(format), "the image is not compressed")
                   ? one_number((double)kt_drv_block_bytes(format, box))
                   : NO_ANSWER;
    case GL_TEXTURE_RED_TYPE ... GL_TEXTURE_DEPTH_TYPE:
        return one_number(format && bits_of(format, name - GL_TEXTURE_RED_TYPE)
                              ? kt_drv_component_type(format)
                              : GL_NONE);
    default:
        return AMONG(sizes, name) ? one_number(bits_of(format, index_in(&sizes, name))) : NO_ANSWER;
    }
}

static gl_answer describe_level(gl_context *gl, GLenum target, GLint level, GLenum name) {
    const gl_target proxy = index_in(&kt_drv_proxy_targets, target);
    if (!BELOW(level, KT_MAX_LEVELS) || !KNOWN(target && target != GL_TEXTURE_CUBE_MAP, target)) {
        return NO_ANSWER;
    }
    if (proxy < TEXTURE_TARGETS) {
        return describe_image(gl, proxy, &gl->proxies[proxy], name);
    }
    const gl_texture *texture =
        kt_drv_bound_texture(gl, is_cube_face(target) ? GL_TEXTURE_CUBE_MAP : target);
    if (!texture || name == GL_TEXTURE_BUFFER_DATA_STORE_BINDING) {
        return texture ? one_number(name_of(texture->buffer)) : NO_ANSWER;
    }
    gl_image image = texture->images[face_of(target)][level];
    image.depth = texture->target == TARGET_SAMPLES_ARRAY ? texture->faces : image.depth;
    if (texture->buffer) {
        image = (gl_image){texture->buffer_format, texture->buffer_format->name,
                           kt_drv_buffer_texels(texture), 1, .depth = 1};
    }
    return describe_image(gl, texture->target, &image, name);
}

void kt_glGetTexLevelParameteriv(gl_context *gl, GLenum target, GLint level, GLenum name,
                                 GLint *result) {
    kt_drv_reply(gl, describe_level(gl, target, level, name), AS_INT, result);
}

void kt_glGetTexLevelParameterfv(gl_context *gl, GLenum target, GLint level, GLenum name,
                                 GLfloat *result) {
    kt_drv_reply(gl, describe_level(gl, target, level, name), AS_FLOAT, result);
}
