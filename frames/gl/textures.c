// Textures as OpenGL objects, each uploaded once for each revision, and views of them.
#include "gl.h"

#if KT_HAVE_GL
#include <stdlib.h>
#include <xxhash.h>

// The reference keeps the address from being reused while it is a key.
typedef struct cached_texture {
    kt_gl_entry entry;
    kt_texture *texture; // NULL for a scratch target
    uint64_t revision;
    GLuint name;
} cached_texture;

static const GLenum kinds[] = {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D,
                               GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_MULTISAMPLE};

static void destroy_texture(kt_gl_entry *entry) {
    cached_texture *cached = (cached_texture *)entry;
    glDeleteTextures(1, &cached->name);
    kt_texture_release(cached->texture);
}

#define SAME(format) [KT_##format] = GL_##format

kt_gl_format kt_gl_format_of(kt_format format) {
    static const kt_gl_format stored[KT_RGBA32UI + 1] = {
        [KT_RGBA8] = {GL_RGBA8, GL_RGBA, .type = GL_UNSIGNED_BYTE},
        [KT_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, .type = GL_UNSIGNED_BYTE},
        [KT_RGBA16] = {GL_RGBA16, GL_RGBA, .type = GL_UNSIGNED_SHORT},
        [KT_R32F] = {GL_R32F, GL_RED, .type = GL_FLOAT},
        [KT_RG32F] = {GL_RG32F, GL_RG, .type = GL_FLOAT},
        [KT_RGBA32F] = {GL_RGBA32F, GL_RGBA, .type = GL_FLOAT},
        [KT_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, .type = GL_FLOAT},
        [KT_RGBA16F] = {GL_RGBA16F, GL_RGBA, .type = GL_HALF_FLOAT},
        [KT_RGBA8I] = {GL_RGBA8I, GL_RGBA_INTEGER, .type = GL_BYTE},
        [KT_RGBA8UI] = {GL_RGBA8UI, GL_RGBA_INTEGER, .type = GL_UNSIGNED_BYTE},
        [KT_RGBA16I] = {GL_RGBA16I, GL_RGBA_INTEGER, .type = GL_SHORT},
        [KT_RGBA16UI] = {GL_RGBA16UI, GL_RGBA_INTEGER, .type = GL_UNSIGNED_SHORT},
        [KT_R32I] = {GL_R32I, GL_RED_INTEGER, .type = GL_INT},
        [KT_R32UI] = {GL_R32UI, GL_RED_INTEGER, .type = GL_UNSIGNED_INT},
        [KT_RGBA32I] = {GL_RGBA32I, GL_RGBA_INTEGER, .type = GL_INT},
        [KT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, .type = GL_UNSIGNED_INT},
    };
    // The others are read as they are stored.
    static const GLenum narrow[KT_FORMAT_COUNT] = {SAME(R8),
                                                   SAME(RG8),
                                                   SAME(RGB8),
                                                   SAME(SRGB8),
                                                   SAME(R16),
                                                   SAME(RG16),
                                                   SAME(R16F),
                                                   SAME(RG16F),
                                                   SAME(RGB16F),
                                                   SAME(RGB32F),
                                                   SAME(R8I),
                                                   SAME(R8UI),
                                                   SAME(RG8I),
                                                   SAME(RG8UI),
                                                   SAME(RGB8I),
                                                   SAME(RGB8UI),
                                                   SAME(R16I),
                                                   SAME(R16UI),
                                                   SAME(RG16I),
                                                   SAME(RG16UI),
                                                   SAME(RGB16I),
                                                   SAME(RGB16UI),
                                                   SAME(RG32I),
                                                   SAME(RG32UI),
                                                   SAME(RGB32I),
                                                   SAME(RGB32UI),
                                                   SAME(RGB565),
                                                   SAME(RGBA4),
                                                   SAME(RGB5_A1),
                                                   SAME(RGB10_A2),
                                                   SAME(RGB10_A2UI),
                                                   [KT_BGRA8] = GL_RGBA8,
                                                   [KT_RG11_B10F] = GL_R11F_G11F_B10F,
                                                   [KT_DEPTH16] = GL_DEPTH_COMPONENT24,
                                                   [KT_DEPTH24] = GL_DEPTH_COMPONENT24,
                                                   [KT_STENCIL8] = KT_GL_PACKED_FORMAT};
    kt_gl_format own = stored[kt_format_describe(format)->stored];
    own.can_be_target = format <= KT_RGBA32UI || narrow[format];
    own.internal = narrow[format] ? narrow[format] : own.internal;
    return own;
}

GLenum kt_gl_internal_format(const kt_texture *texture) {
    const kt_format format = kt_texture_describe(texture).format;
    return kt_holds_depth(format) && kt_stored_samples(texture) > 1
               ? KT_GL_PACKED_FORMAT
               : kt_gl_format_of(format).internal;
}

static bool fits(kt_gl *gl, uint32_t width, uint32_t height) {
    const uint32_t limit = (uint32_t)gl->device.max_size;
    return (width <= limit && height <= limit) ||
           KT_GL_LACKS(gl, "%ux%u is beyond the driver's %u", width, height, limit);
}

GLuint kt_gl_storage(kt_gl *gl, GLenum format, uint32_t width, uint32_t height, uint32_t levels) {
    GLuint name = 0;
    if (fits(gl, width, height)) {
        glCreateTextures(GL_TEXTURE_2D, 1, &name);
        glTextureStorage2D(name, (GLsizei)levels, format, (GLsizei)width, (GLsizei)height);
    }
    return name;
}

// A driver may round the count up without a word.
static GLuint multisampled_storage(kt_gl *gl, GLenum format, GLsizei width, GLsizei height,
                                   GLsizei samples) {
    if (samples > gl->device.max_samples) {
        return KT_GL_LACKS(gl, "the driver has at most %d samples, not %d", gl->device.max_samples,
                           samples);
    }
    GLuint name = 0;
    GLint granted = 0;
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &name);
    glTextureStorage2DMultisample(name, samples, format, width, height, GL_TRUE);
    glGetTextureLevelParameteriv(name, 0, GL_TEXTURE_SAMPLES, &granted);
    if (granted != samples) {
        glDeleteTextures(1, &name);
        return KT_GL_LACKS(gl, "the driver gives %d samples when asked for %d", granted, samples);
    }
    return name;
}

static GLuint create_texture(kt_gl *gl, const kt_texture *texture) {
    const kt_texture_desc desc = kt_texture_describe(texture);
    const GLenum format = kt_gl_internal_format(texture);
    const GLsizei width = (GLsizei)desc.width, height = (GLsizei)desc.height;
    const GLsizei levels = (GLsizei)kt_texture_level_count(texture);
    if (!fits(gl, desc.width, desc.height)) {
        return 0;
    }
    if (desc.kind == KT_TEXTURE_SAMPLES) {
        return multisampled_storage(gl, format, width, height, (GLsizei)desc.layers);
    }
    GLuint name = 0;
    glCreateTextures(kinds[desc.kind], 1, &name);
    if (desc.kind <= KT_TEXTURE_CUBE) {
        glTextureStorage2D(name, levels, format, width, height);
    } else {
        glTextureStorage3D(name, levels, format, width, height, (GLsizei)desc.layers);
    }
    return name;
}

// A stencil value goes in the second word of a pair.
static bool upload_layer(kt_gl *gl, GLuint name, const kt_texture *texture, kt_slice slice) {
    const kt_texture_desc desc = kt_texture_describe(texture);
    kt_gl_format format = kt_gl_format_of(desc.format);
    kt_level level = kt_texture_layer(texture, slice.level, slice.layer);
    GLint row_length = (GLint)((size_t)level.stride / kt_format_bytes(kt_texture_format(texture)));
    uint32_t *pairs = NULL;
    if (desc.format == KT_STENCIL8) {
        pairs = calloc((size_t)level.width * level.height, 2 * sizeof *pairs);
        if (!pairs) {
            return KT_FAIL(gl->error, "out of memory");
        }
        const kt_region all = {slice.level, 0, 0, slice.layer, level.width, level.height, 1};
        (void)kt_texture_read(texture, all, pairs + 1, (kt_texel_layout){KT_R32UI, .step = 8});
        format = (kt_gl_format){.channels = GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
        level.pixels = pairs;
        row_length = 0;
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
    const GLsizei width = (GLsizei)level.width, height = (GLsizei)level.height;
    if (desc.kind == KT_TEXTURE_2D || desc.kind == KT_TEXTURE_SAMPLES) {
        glTextureSubImage2D(name, (GLint)slice.level, 0, 0, width, height, format.channels,
                            format.type, level.pixels);
    } else {
        glTextureSubImage3D(name, (GLint)slice.level, 0, 0, (GLint)slice.layer, width, height, 1,
                            format.channels, format.type, level.pixels);
    }
    free(pairs);
    return true;
}

GLuint kt_gl_upload_sample(kt_gl *gl, const kt_texture *texture, uint32_t sample) {
    const kt_texture_desc desc = kt_texture_describe(texture);
    const GLuint name =
        kt_gl_storage(gl, kt_gl_format_of(desc.format).internal, desc.width, desc.height, 1);
    if (name && !upload_layer(gl, name, texture, (kt_slice){0, sample})) {
        glDeleteTextures(1, &name);
        return 0;
    }
    return name;
}

// Nothing can be uploaded to samples.
static bool upload_texture(kt_gl *gl, GLuint name, const kt_texture *texture) {
    bool uploaded = true;
    for (kt_slice at = {0};
         kt_stored_samples(texture) == 1 && at.level < kt_texture_level_count(texture);
         at.level++) {
        for (at.layer = 0; uploaded && at.layer < kt_texture_layer_count(texture, at.level);
             at.layer++) {
            uploaded = upload_layer(gl, name, texture, at);
        }
    }
    return uploaded;
}

static cached_texture *cached_for(kt_gl *gl, const kt_texture *texture, uint64_t detail) {
    cached_texture *cached =
        kt_gl_cache_get(&gl->resources, (kt_gl_key){(uintptr_t)texture, detail}, sizeof *cached,
                        destroy_texture, gl->error);
    if (cached && !cached->texture) {
        cached->texture = kt_texture_retain(texture);
    }
    return cached;
}

GLuint kt_gl_texture(kt_gl *gl, const kt_texture *texture) {
    cached_texture *cached = cached_for(gl, texture, 0);
    const uint64_t revision = kt_texture_revision(texture);
    if (cached && !cached->name) {
        cached->name = create_texture(gl, texture);
        cached->revision = revision - 1;
    }
    if (!cached || !cached->name ||
        (cached->revision != revision && !upload_texture(gl, cached->name, texture))) {
        return 0;
    }
    cached->revision = revision;
    return cached->name;
}

GLuint kt_gl_uploaded_texture(kt_gl *gl, const kt_texture *texture) {
    const cached_texture *cached =
        kt_gl_cache_find(&gl->resources, (kt_gl_key){(uintptr_t)texture, 0});
    return cached ? cached->name : 0;
}

void kt_gl_swizzle(GLuint name, const uint8_t swizzle[4]) {
    static const GLint sources[] = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE};
    for (GLenum channel = 0; channel < 4; channel++) {
        const uint32_t own = swizzle[channel];
        glTextureParameteri(name, GL_TEXTURE_SWIZZLE_R + channel,
                            sources[own ? own - KT_SWIZZLE_RED : channel]);
    }
}

typedef struct view {
    GLenum kind;
    uint32_t first_level, level_count, first_layer, layer_count;
    uint8_t swizzle[4];
} view;

static GLuint view_of(kt_gl *gl, const kt_texture *texture, view wanted) {
    const GLuint whole = kt_gl_texture(gl, texture);
    if (whole && !gl->device.has_views) {
        return KT_GL_LACKS(gl, "a swizzle, or a part of a texture, needs GL_ARB_texture_view");
    }
    cached_texture *cached =
        whole ? cached_for(gl, texture, XXH3_64bits(&wanted, sizeof wanted)) : NULL;
    if (cached && !cached->name) {
        glGenTextures(1, &cached->name);
        glTextureView(cached->name, wanted.kind, whole, kt_gl_internal_format(texture),
                      wanted.first_level, wanted.level_count, wanted.first_layer,
                      wanted.layer_count);
        kt_gl_swizzle(cached->name, wanted.swizzle);
    }
    return cached ? cached->name : 0;
}

GLuint kt_gl_sampled_texture(kt_gl *gl, const kt_sampler *sampler) {
    const kt_sampler_extras *extras = sampler->extras;
    const kt_texture *texture = sampler->texture;
    if (!extras || !(extras->first_level | extras->level_count | extras->swizzle[0] |
                     extras->swizzle[1] | extras->swizzle[2] | extras->swizzle[3])) {
        return kt_gl_texture(gl, texture);
    }
    const kt_texture_kind kind = kt_texture_describe(texture).kind;
    const uint8_t *swizzle = extras->swizzle;
    return view_of(gl, texture,
                   (view){kinds[kind],
                          extras->first_level,
                          extras->level_count ? extras->level_count : KT_MAX_LEVELS,
                          0,
                          kind == KT_TEXTURE_3D ? 1 : kt_texture_layer_count(texture, 0),
                          {swizzle[0], swizzle[1], swizzle[2], swizzle[3]}});
}

GLuint kt_gl_flat_texture(kt_gl *gl, const kt_texture *texture, kt_slice slice) {
    return kt_texture_describe(texture).kind == KT_TEXTURE_2D && slice.level == 0
               ? kt_gl_texture(gl, texture)
               : view_of(gl, texture, (view){GL_TEXTURE_2D, slice.level, 1, slice.layer, 1, {0}});
}

GLuint kt_gl_scratch(kt_gl *gl, GLenum format, kt_rect area, uint32_t samples, uint32_t number) {
    const kt_gl_key key = {(uint64_t)area.width << 32 | (uint32_t)area.height,
                           (uint64_t)format << 16 | number << 8 | samples};
    cached_texture *cached =
        kt_gl_cache_get(&gl->resources, key, sizeof *cached, destroy_texture, gl->error);
    if (cached && !cached->name) {
        cached->name =
            samples == 1
                ? kt_gl_storage(gl, format, (uint32_t)area.width, (uint32_t)area.height, 1)
                : multisampled_storage(gl, format, area.width, area.height, (GLsizei)samples);
    }
    return cached ? cached->name : 0;
}
#endif
