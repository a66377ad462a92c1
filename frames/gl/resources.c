// Meshes, textures and samplers as OpenGL objects, each uploaded once for each revision.
#include "gl.h"

#if KT_HAVE_GL
#include <string.h>
#include <xxhash.h>

// The reference keeps the address from being reused while it is a key.
typedef struct cached_mesh {
    kt_gl_entry entry;
    kt_mesh *mesh;
    uint64_t revision;
    GLuint vertex_array, buffers[2]; // vertices and indices
} cached_mesh;

typedef struct cached_texture {
    kt_gl_entry entry;
    kt_texture *texture; // NULL for a scratch target
    uint64_t revision;
    GLuint name;
} cached_texture;

static void destroy_mesh(kt_gl_entry *entry) {
    cached_mesh *cached = (cached_mesh *)entry;
    glDeleteVertexArrays(1, &cached->vertex_array);
    glDeleteBuffers(2, cached->buffers);
    kt_mesh_release(cached->mesh);
}

static void destroy_texture(kt_gl_entry *entry) {
    cached_texture *cached = (cached_texture *)entry;
    glDeleteTextures(1, &cached->name);
    kt_texture_release(cached->texture);
}

static size_t vertex_bytes(const kt_stream *stream) {
    return stream->data ? stream->components * sizeof(float) : 0;
}

static void pack_stream(char *to, const kt_stream *stream, uint32_t vertex_count) {
    const size_t bytes = vertex_bytes(stream), stride = stream->stride ? stream->stride : bytes;
    for (size_t vertex = 0; vertex < vertex_count; vertex++) {
        memcpy(to + vertex * bytes, (const char *)stream->data + vertex * stride, bytes);
    }
}

// Each attribute is its own run, so that a pass reads only those that it needs.
static bool upload_mesh(kt_gl *gl, const cached_mesh *cached) {
    const kt_mesh_desc *desc = kt_mesh_describe(cached->mesh);
    const GLuint array = cached->vertex_array, vertices = cached->buffers[0];
    size_t size = 1, offset = 0; // an empty buffer cannot be mapped
    for (GLuint attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        size += vertex_bytes(&desc->attributes[attribute]) * desc->vertex_count;
    }
    glNamedBufferData(vertices, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    char *mapped = glMapNamedBuffer(vertices, GL_WRITE_ONLY);
    if (!mapped) {
        return KT_GL_LACKS(gl, "the driver has no room for %zu bytes of vertices", size);
    }
    for (GLuint attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        const kt_stream *stream = &desc->attributes[attribute];
        if (!stream->data) {
            glDisableVertexArrayAttrib(array, attribute);
            continue;
        }
        pack_stream(mapped + offset, stream, desc->vertex_count);
        glEnableVertexArrayAttrib(array, attribute);
        glVertexArrayAttribFormat(array, attribute, (GLint)stream->components, GL_FLOAT, 0, 0);
        glVertexArrayVertexBuffer(array, attribute, vertices, (GLintptr)offset,
                                  (GLsizei)vertex_bytes(stream));
        offset += vertex_bytes(stream) * desc->vertex_count;
    }
    (void)glUnmapNamedBuffer(vertices);
    glNamedBufferData(cached->buffers[1], (GLsizeiptr)(desc->index_count * sizeof(uint32_t)),
                      desc->indices, GL_STATIC_DRAW);
    glVertexArrayElementBuffer(array, cached->buffers[1]);
    return true;
}

GLuint kt_gl_vertex_array(kt_gl *gl, const kt_mesh *mesh) {
    cached_mesh *cached = kt_gl_cache_get(&gl->resources, (kt_gl_key){(uintptr_t)mesh, 0},
                                          sizeof *cached, destroy_mesh, gl->error);
    if (!cached) {
        return 0;
    }
    const uint64_t revision = kt_mesh_revision(mesh);
    if (!cached->mesh) {
        cached->mesh = kt_mesh_retain(mesh);
        cached->revision = revision - 1;
        glCreateVertexArrays(1, &cached->vertex_array);
        glCreateBuffers(2, cached->buffers);
    }
    if (cached->revision != revision && !upload_mesh(gl, cached)) {
        return 0;
    }
    cached->revision = revision;
    return cached->vertex_array;
}

kt_gl_format kt_gl_format_of(kt_format format) {
    static const kt_gl_format formats[KT_FORMAT_COUNT] = {
        [KT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [KT_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [KT_RGBA16] = {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
        [KT_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
        [KT_RG32F] = {GL_RG32F, GL_RG, GL_FLOAT},
        [KT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
        [KT_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
        [KT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    };
    return formats[format];
}

GLuint kt_gl_storage(kt_gl *gl, GLenum format, uint32_t width, uint32_t height, uint32_t levels) {
    const uint32_t limit = (uint32_t)gl->device.max_size;
    if (width > limit || height > limit) {
        return KT_GL_LACKS(gl, "%ux%u is beyond the driver's %u", width, height, limit);
    }
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    glTextureStorage2D(name, (GLsizei)levels, format, (GLsizei)width, (GLsizei)height);
    return name;
}

static void upload_texture(GLuint name, const kt_texture *texture) {
    const kt_gl_format format = kt_gl_format_of(kt_texture_format(texture));
    const ptrdiff_t texel_bytes = (ptrdiff_t)kt_format_bytes(kt_texture_format(texture));
    for (uint32_t index = 0; index < kt_texture_level_count(texture); index++) {
        const kt_level level = kt_texture_level(texture, index);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(level.stride / texel_bytes));
        glTextureSubImage2D(name, (GLint)index, 0, 0, (GLsizei)level.width, (GLsizei)level.height,
                            format.channels, format.type, level.pixels);
    }
}

GLuint kt_gl_texture(kt_gl *gl, const kt_texture *texture) {
    cached_texture *cached = kt_gl_cache_get(&gl->resources, (kt_gl_key){(uintptr_t)texture, 0},
                                             sizeof *cached, destroy_texture, gl->error);
    if (!cached) {
        return 0;
    }
    const uint64_t revision = kt_texture_revision(texture);
    if (!cached->texture) {
        cached->texture = kt_texture_retain(texture);
    }
    if (!cached->name) {
        const kt_level top = kt_texture_level(texture, 0);
        cached->name = kt_gl_storage(gl, kt_gl_format_of(kt_texture_format(texture)).internal,
                                     top.width, top.height, kt_texture_level_count(texture));
        cached->revision = revision - 1;
    }
    if (cached->name && cached->revision != revision) {
        upload_texture(cached->name, texture);
        cached->revision = revision;
    }
    return cached->name;
}

GLuint kt_gl_uploaded_texture(kt_gl *gl, const kt_texture *texture) {
    const cached_texture *cached =
        kt_gl_cache_find(&gl->resources, (kt_gl_key){(uintptr_t)texture, 0});
    return cached ? cached->name : 0;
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

GLuint kt_gl_scratch(kt_gl *gl, GLenum format, uint32_t width, uint32_t height, uint32_t samples) {
    const kt_gl_key key = {(uint64_t)width << 32 | height, (uint64_t)format << 8 | samples};
    cached_texture *cached =
        kt_gl_cache_get(&gl->resources, key, sizeof *cached, destroy_texture, gl->error);
    if (cached && !cached->name) {
        cached->name = samples == 1 ? kt_gl_storage(gl, format, width, height, 1)
                                    : multisampled_storage(gl, format, (GLsizei)width,
                                                           (GLsizei)height, (GLsizei)samples);
    }
    return cached ? cached->name : 0;
}

typedef struct cached_sampler {
    kt_gl_entry entry;
    GLuint name;
} cached_sampler;

static void destroy_sampler(kt_gl_entry *entry) {
    glDeleteSamplers(1, &((cached_sampler *)entry)->name);
}

static GLuint create_sampler(const kt_sampler *sampler, bool has_mips, bool undecoded) {
    // Each kt_filter, and what it does within a level.
    static const GLint filters[][2] = {{GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
                                       {GL_LINEAR, GL_LINEAR},
                                       {GL_NEAREST, GL_NEAREST},
                                       {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR},
                                       {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST},
                                       {GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST}};
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const GLint mag_filters[] = {filters[sampler->filter][1], GL_LINEAR, GL_NEAREST};
    GLuint name = 0;
    glCreateSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[sampler->filter][!has_mips]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, mag_filters[sampler->mag_filter]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[sampler->wrap_u]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[sampler->wrap_v]);
    if (undecoded) {
        glSamplerParameteri(name, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    }
    if (sampler->extras) {
        glSamplerParameterf(name, GL_TEXTURE_LOD_BIAS, sampler->extras->lod_bias);
    }
    if (sampler->extras && sampler->extras->limits_lod) {
        glSamplerParameterf(name, GL_TEXTURE_MIN_LOD, sampler->extras->min_lod);
        glSamplerParameterf(name, GL_TEXTURE_MAX_LOD, sampler->extras->max_lod);
    }
    return name;
}

GLuint kt_gl_sampler(kt_gl *gl, const kt_sampler *sampler) {
    const bool undecoded = sampler->undecoded && kt_texture_format(sampler->texture) == KT_SRGBA8;
    if (undecoded && !gl->device.skips_srgb_decode) {
        return KT_GL_LACKS(gl, "an undecoded sampler needs GL_EXT_texture_sRGB_decode");
    }
    const bool has_mips = kt_texture_level_count(sampler->texture) > 1;
    const uint32_t state[] = {sampler->filter, sampler->mag_filter,
                              sampler->wrap_u, sampler->wrap_v,
                              has_mips,        undecoded};
    const uint64_t lod =
        sampler->extras ? XXH3_64bits(sampler->extras, sizeof *sampler->extras) : 0;
    const kt_gl_key key = {XXH3_64bits_withSeed(state, sizeof state, lod), UINT64_MAX};
    cached_sampler *cached =
        kt_gl_cache_get(&gl->resources, key, sizeof *cached, destroy_sampler, gl->error);
    if (cached && !cached->name) {
        cached->name = create_sampler(sampler, has_mips, undecoded);
    }
    return cached ? cached->name : 0;
}
#endif
