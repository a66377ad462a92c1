// Textures that a shader can only fetch from: those of samples and those of buffers, as in sections
// 3.8.4 and 3.8.5 of GL 3.3.
#include "buffers.h"
#include "textures.h"

#include <stdlib.h>

// --- Samples -------------------------------------------------------------------------------------

// Each layer of an array is an image of its own, like a cube's face.
static bool define_layers(gl_texture *texture, gl_image shape, GLsizei layers) {
    const GLint faces = layers ? layers : 1;
    gl_image(*images)[KT_MAX_LEVELS] = calloc((size_t)faces, sizeof *images);
    if (!images) {
        return false;
    }
    kt_drv_free_images(texture);
    texture->images = images;
    texture->faces = faces;
    texture->chain = (gl_chain){0};
    bool is_defined = true;
    for (GLsizei layer = 0; is_defined && layer < layers; layer++) {
        is_defined = kt_drv_define_image(&images[layer][0], shape, KT_TEXTURE_2D);
    }
    return is_defined;
}

static void give_samples(gl_context *gl, gl_target own, GLenum target, GLsizei samples,
                         GLenum asked, gl_box size, bool is_fixed) {
    const gl_format *format = kt_drv_format_in(gl, asked);
    const bool is_proxy = target == kt_drv_proxy_targets.names[own];
    gl_texture *texture = NULL;
    if (!KNOWN(is_proxy || target == kt_drv_texture_targets.names[own], target) ||
        !KNOWN(format && kt_drv_is_drawable(gl, format), asked) ||
        !VALUE(samples > 0, "samples must be at least 1")) {
        return;
    }
    gl_image shape = {
        format, asked, size.width, size.height, 1, MAX_SAMPLES, .has_loose_samples = !is_fixed};
    if (is_proxy) {
        shape.depth = size.depth;
        kt_drv_try_image(gl, own, 0, samples <= MAX_SAMPLES ? shape : (gl_image){0});
    } else if ((texture = kt_drv_bound_texture(gl, target)) && BELOW(size.width, KT_MAX_SIZE + 1) &&
               BELOW(size.height, KT_MAX_SIZE + 1) &&
               BELOW(size.depth, KT_MAX_LAYERS / MAX_SAMPLES + 1) &&
               ALLOWED(samples <= MAX_SAMPLES, "samples is %d; it must be at most %d", samples,
                       MAX_SAMPLES)) {
        (void)ALLOCATED(define_layers(texture, shape, size.depth));
    }
}

void kt_glTexImage2DMultisample(gl_context *gl, GLenum target, GLsizei samples, GLenum format,
                                GLsizei width, GLsizei height, GLboolean is_fixed) {
    give_samples(gl, TARGET_SAMPLES, target, samples, format, (gl_box){0, 0, 0, width, height, 1},
                 is_fixed);
}

void kt_glTexImage3DMultisample(gl_context *gl, GLenum target, GLsizei samples, GLenum format,
                                GLsizei width, GLsizei height, GLsizei depth, GLboolean is_fixed) {
    give_samples(gl, TARGET_SAMPLES_ARRAY, target, samples, format,
                 (gl_box){0, 0, 0, width, height, depth}, is_fixed);
}

texel_store *kt_drv_stack_samples(const gl_texture *texture) {
    kt_texture_desc desc = kt_texture_describe(texture->images[0][0].place.store->texels);
    desc.kind = KT_TEXTURE_ARRAY;
    desc.layers = MAX_SAMPLES * (uint32_t)texture->faces;
    texel_store *stack = kt_drv_create_texels(desc, false);
    for (uint32_t layer = 0; stack && layer < desc.layers; layer++) {
        const texel_store *own = texture->images[layer / MAX_SAMPLES][0].place.store;
        kt_drv_await(own);
        const kt_level rows = kt_texture_layer(own->texels, 0, layer % MAX_SAMPLES);
        (void)kt_texture_write(
            stack->texels, (kt_region){0, 0, 0, layer, rows.width, rows.height, 1}, rows.pixels,
            (kt_texel_layout){kt_texture_format(own->texels), .stride = rows.stride});
    }
    kt_drv_weigh(stack ? kt_drv_texel_bytes(stack) : 0);
    return stack;
}

// --- Buffers -------------------------------------------------------------------------------------

static bool suits_buffer(const gl_format *format, GLenum name) {
    const kt_format_info *info = kt_format_describe(format->texels);
    return format->name == name && holds_color(format) && !info->compressed &&
           info->type != KT_CHANNEL_SRGB && info->type != KT_CHANNEL_SNORM &&
           (info->bits[0] | info->bits[3]) == 8 * info->word_bytes &&
           (info->bytes % 3 != 0 || info->word_bytes == 4);
}

void kt_glTexBuffer(gl_context *gl, GLenum target, GLenum name, GLuint buffer_name) {
    const gl_format *format = kt_drv_format_in(gl, name);
    gl_texture *texture =
        ONE_OF(target, GL_TEXTURE_BUFFER) ? kt_drv_bound_texture(gl, target) : NULL;
    gl_buffer *buffer = NULL;
    if (texture && KNOWN(format && suits_buffer(format, name), name) &&
        (!buffer_name || (buffer = kt_drv_generated(gl, &kt_drv_buffers, buffer_name)))) {
        HOLD(texture->buffer, buffer);
        texture->buffer_format = format;
        texture->buffer_revision = UINT64_MAX;
    }
}

GLsizei kt_drv_buffer_texels(const gl_texture *texture) {
    const size_t count = texture->buffer ? size_of_buffer(texture->buffer) /
                                               kt_format_bytes(texture->buffer_format->texels)
                                         : 0;
    return count < MAX_BUFFER_TEXELS ? (GLsizei)count : MAX_BUFFER_TEXELS;
}

bool kt_drv_follow_buffer(gl_texture *texture) {
    const gl_buffer *buffer = texture->buffer;
    const uint64_t revision = buffer ? buffer->revision : 0;
    if (revision == texture->buffer_revision && !(buffer && kt_drv_is_written(buffer->store))) {
        return true;
    }
    const uint32_t count = (uint32_t)kt_drv_buffer_texels(texture), full = KT_GLSL_BUFFER_WIDTH;
    const gl_format *format = texture->buffer_format;
    gl_image *image = &texture->images[0][0];
    texture->chain = (gl_chain){0};
    if (!kt_drv_define_image(image,
                             (gl_image){format, format ? format->name : 0,
                                        (GLsizei)(count < full ? count : full),
                                        (GLsizei)((count + full - 1) / full), .depth = 1},
                             KT_TEXTURE_2D)) {
        return false;
    }
    if (format && count > 0) {
        const uint8_t *bytes = kt_drv_read_buffer(buffer);
        const kt_texel_layout layout = {.format = format->texels};
        const uint32_t rows = count / full, rest = count % full;
        kt_texture *texels = image->place.store->texels;
        (void)kt_texture_write(texels, (kt_region){0, 0, 0, 0, full, rows, 1}, bytes, layout);
        (void)kt_texture_write(texels, (kt_region){0, 0, rows, 0, rest, 1, 1},
                               bytes + (count - rest) * kt_format_bytes(format->texels), layout);
    }
    texture->buffer_revision = revision;
    return true;
}
