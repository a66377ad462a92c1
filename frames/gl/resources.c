// Meshes and samplers as OpenGL objects. A mesh is uploaded once for each revision.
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

static void destroy_mesh(kt_gl_entry *entry) {
    cached_mesh *cached = (cached_mesh *)entry;
    glDeleteVertexArrays(1, &cached->vertex_array);
    glDeleteBuffers(2, cached->buffers);
    kt_mesh_release(cached->mesh);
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

typedef struct cached_sampler {
    kt_gl_entry entry;
    GLuint name;
} cached_sampler;

static void destroy_sampler(kt_gl_entry *entry) {
    glDeleteSamplers(1, &((cached_sampler *)entry)->name);
}

// All that a sampler object holds, without padding.
typedef struct sampler_state {
    uint32_t filter, mag_filter, wraps[3], has_mips, undecoded, compares, compare, anisotropy;
    float lod_bias, min_lod, max_lod;
    uint32_t bordered_axes, has_integers;
    float border[4];
} sampler_state;

static GLuint create_sampler(const sampler_state *sampler) {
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
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[sampler->filter][!sampler->has_mips]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, mag_filters[sampler->mag_filter]);
    static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    for (uint32_t axis = 0; axis < 3; axis++) {
        glSamplerParameteri(name, axes[axis],
                            sampler->bordered_axes >> axis & 1 ? GL_CLAMP_TO_BORDER
                                                               : wraps[sampler->wraps[axis]]);
    }
    if (sampler->has_integers) {
        glSamplerParameterIiv(name, GL_TEXTURE_BORDER_COLOR, (const void *)sampler->border);
    } else {
        glSamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, sampler->border);
    }
    if (sampler->undecoded) {
        glSamplerParameteri(name, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    }
    if (sampler->compares) {
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC,
                            (GLint)kt_gl_comparison(sampler->compare));
    }
    if (sampler->anisotropy > 1) {
        glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, (float)sampler->anisotropy);
    }
    glSamplerParameterf(name, GL_TEXTURE_LOD_BIAS, sampler->lod_bias);
    glSamplerParameterf(name, GL_TEXTURE_MIN_LOD, sampler->min_lod);
    glSamplerParameterf(name, GL_TEXTURE_MAX_LOD, sampler->max_lod);
    return name;
}

GLuint kt_gl_sampler(kt_gl *gl, const kt_sampler *sampler, bool compares) {
    const bool undecoded = sampler->undecoded && kt_texture_format(sampler->texture) == KT_SRGBA8;
    if (undecoded && !gl->device.skips_srgb_decode) {
        return KT_GL_LACKS(gl, "an undecoded sampler needs GL_EXT_texture_sRGB_decode");
    }
    const kt_sampler_extras extras = sampler->extras ? *sampler->extras : (kt_sampler_extras){0};
    if (extras.anisotropy > 1 && !gl->device.has_anisotropy) {
        return KT_GL_LACKS(gl, "anisotropy needs GL_EXT_texture_filter_anisotropic");
    }
    sampler_state state = {sampler->filter,
                           sampler->mag_filter,
                           {sampler->wrap_u, sampler->wrap_v, sampler->wrap_w},
                           kt_texture_level_count(sampler->texture) > 1,
                           undecoded,
                           compares,
                           sampler->compare,
                           extras.anisotropy,
                           extras.lod_bias,
                           extras.limits_lod ? extras.min_lod : -1000,
                           extras.limits_lod ? extras.max_lod : 1000,
                           extras.bordered_axes,
                           .has_integers = kt_holds_integers(kt_texture_format(sampler->texture))};
    memcpy(state.border, extras.border, sizeof state.border);
    // To OpenGL, a filter on integers makes the texture incomplete.
    if (state.has_integers) {
        const bool reads_mips = state.filter != KT_LINEAR && state.filter != KT_NEAREST;
        state.filter = reads_mips ? KT_NEAREST_MIP_NEAREST : KT_NEAREST;
        state.mag_filter = KT_MAG_NEAREST;
    }
    const kt_gl_key key = {XXH3_64bits(&state, sizeof state), UINT64_MAX};
    cached_sampler *cached =
        kt_gl_cache_get(&gl->resources, key, sizeof *cached, destroy_sampler, gl->error);
    if (cached && !cached->name) {
        cached->name = create_sampler(&state);
    }
    return cached ? cached->name : 0;
}
#endif
