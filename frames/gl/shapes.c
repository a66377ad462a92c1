// A frame holds 1D, rectangle and buffer textures as 2D ones, so a sampler of such a type gets a
// copy. It is made for each draw, since only the driver has what was last drawn into a texture.
#include "../texels.h"
#include "gl.h"

#if KT_HAVE_GL
static void download_level(GLuint buffer, GLuint name, const kt_texture *texture, uint32_t level) {
    const kt_gl_format format = kt_gl_format_of(kt_texture_format(texture));
    const size_t size = kt_level_bytes(texture, level);
    glNamedBufferData(buffer, (GLsizeiptr)size, NULL, GL_STREAM_COPY);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glGetTextureImage(name, (GLint)level, format.channels, format.type, (GLsizei)size, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

// The rows of a 1D array are its layers.
static void copy_levels(GLuint shape, bool is_1d, GLuint buffer, GLuint whole,
                        const kt_sampler *sampler) {
    const kt_texture *texture = sampler->texture;
    const kt_sampler_extras extras = sampler->extras ? *sampler->extras : (kt_sampler_extras){0};
    const uint32_t first = extras.first_level, left = kt_texture_level_count(texture) - first;
    const GLsizei count =
        (GLsizei)(extras.level_count && extras.level_count < left ? extras.level_count : left);
    const kt_gl_format format = kt_gl_format_of(kt_texture_describe(texture).format);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    for (GLint level = 0; level < count; level++) {
        const uint32_t own = first + (uint32_t)level;
        const GLsizei width = (GLsizei)kt_texture_level(texture, own).width,
                      rows = (GLsizei)kt_level_rows(texture, own);
        download_level(buffer, whole, texture, own);
        if (level == 0) {
            is_1d ? glTextureStorage1D(shape, count, format.internal, width)
                  : glTextureStorage2D(shape, count, format.internal, width, rows);
        }
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
        is_1d ? glTextureSubImage1D(shape, level, 0, width, format.channels, format.type, NULL)
              : glTextureSubImage2D(shape, level, 0, 0, width, rows, format.channels, format.type,
                                    NULL);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    }
    kt_gl_swizzle(shape, extras.swizzle);
}

// The last row of its texture may be only partly the buffer's.
static void fill_buffer(GLuint shape, GLuint buffer, GLuint whole, const kt_texture *texture,
                        int32_t texels) {
    const kt_format format = kt_texture_format(texture);
    const size_t most = kt_level_bytes(texture, 0),
                 size = (size_t)(texels > 1 ? texels : 1) * kt_format_bytes(format);
    download_level(buffer, whole, texture, 0);
    glTextureBufferRange(shape, kt_gl_format_of(format).internal, buffer, 0,
                         (GLsizeiptr)(size < most ? size : most));
}

static bool bind_shape(kt_gl *gl, const kt_draw *draw, const kt_glsl_sampler *own) {
    const kt_sampler *sampler = kt_draw_sampler(draw, own->slot);
    if (!sampler->texture) {
        return KT_GL_LACKS(gl, "the sampler %s has no texture", own->name);
    }
    const GLuint whole = kt_gl_texture(gl, sampler->texture);
    if (!whole) {
        return false;
    }
    const GLenum target = own->view == KT_GLSL_BUFFER      ? GL_TEXTURE_BUFFER
                          : own->view == KT_GLSL_RECTANGLE ? GL_TEXTURE_RECTANGLE
                          : own->kind == KT_TEXTURE_ARRAY  ? GL_TEXTURE_1D_ARRAY
                                                           : GL_TEXTURE_1D;
    GLuint *shape = &gl->shapes[own->slot], *buffer = &gl->shape_buffers[own->slot];
    glDeleteTextures(1, shape);
    glCreateTextures(target, 1, shape);
    if (!*buffer) {
        glCreateBuffers(1, buffer);
    }
    if (target == GL_TEXTURE_BUFFER) {
        int32_t texels;
        memcpy(&texels, (const char *)draw->uniforms + own->offset, sizeof texels);
        fill_buffer(*shape, *buffer, whole, sampler->texture, texels);
    } else {
        copy_levels(*shape, target == GL_TEXTURE_1D, *buffer, whole, sampler);
    }
    // A unit has a texture for each target, so this leaves its 2D one bound.
    glBindTextureUnit((GLuint)own->slot, *shape);
    return true;
}

bool kt_gl_bind_shapes(kt_gl *gl, const kt_draw *draw) {
    const kt_glsl_interface *has = kt_glsl_describe(kt_glsl_program_of(draw->shader));
    bool bound = true;
    for (uint32_t index = 0; bound && index < has->sampler_count; index++) {
        const kt_glsl_sampler *own = &has->samplers[index];
        bound = own->slot < 0 || own->view == KT_GLSL_AS_IT_IS || own->view == KT_GLSL_SAMPLES ||
                bind_shape(gl, draw, own);
    }
    return bound;
}
#endif
