#include "random_calls.h"

#include <string.h>

static const char *const shaders[][2] = {
    {NULL, "uniform vec4 color; in vec2 uv; out vec4 o; void main() { o = color + uv.xyxy; }"},
    {"in vec4 corner; layout(location = 1) in ivec2 cell; out vec4 v; flat out int n;"
     "uniform vec4 list[3]; void main() { v = corner + list[cell.x]; n = gl_InstanceID + cell.y;"
     "gl_Position = corner; gl_PointSize = v.x * 9.; }",
     "uniform block { mat4 m; }; in vec4 v; flat in int n; layout(location = 0) out vec4 o[2];"
     "void main() { if (v.y > 1.5) discard; o[0] = v + m[n]; o[1] = vec4(gl_PointCoord, dFdx(v));"
     "gl_FragDepth = v.z; }"},
    {NULL, "uniform sampler2D t; uniform vec4 color; in vec2 uv; out vec4 o;"
           "void main() { o = texture(t, uv * 3., color.x) + texelFetch(t, ivec2(uv * 9.), 1); }"},
    {NULL, "uniform samplerCube c; in vec2 uv; out vec4 o;"
           "void main() { o = texture(c, vec3(uv * 4. - 2., uv.x - uv.y)); }"},
    {NULL, "uniform highp sampler3D t; in vec2 uv; out vec4 o;"
           "void main() { o = textureGrad(t, uv.xyx * 2., uv.yxy, uv.xxy); }"},
    {NULL, "uniform highp usampler2DArray t; in vec2 uv; out uvec4 o;"
           "void main() { o = texture(t, uv.xyx * 3.) + uvec4(textureSize(t, 1), 1); }"},
    {NULL, "uniform highp sampler2DShadow t; in vec2 uv; out vec4 o;"
           "void main() { o = vec4(texture(t, uv.xyx)); }"}};

static const struct texel_format {
    GLenum internal, format, type;
} formats[] = {{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
               {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
               {GL_RGB, GL_RGB, GL_UNSIGNED_BYTE},
               {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE},
               {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
               {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
               {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
               {GL_R8_SNORM, GL_RED, GL_BYTE},
               {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
               {GL_RG32F, GL_RG, GL_FLOAT},
               {GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT},
               {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE},
               {GL_R32I, GL_RED_INTEGER, GL_INT},
               {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
               {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}};

// A texture's name decides its kind.
static const GLenum kinds[] = {GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP,
                               GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY};

static GLint below(sequence *self, uint32_t limit) {
    return (GLint)random_below(&self->random, limit);
}

static GLuint any_name(sequence *self) {
    return random_below(&self->random, NAME_COUNT);
}

static struct texel_format any_format(sequence *self) {
    return formats[below(self, COUNT_OF(formats))];
}

static void give_texels(sequence *self, GLuint name) {
    const GLenum kind = kinds[name % COUNT_OF(kinds)];
    const struct texel_format f = any_format(self);
    const GLint level = one_in(self, 4), side = (1 + below(self, SIDE + 4)) >> level;
    const GLint layers = 1 + below(self, 3);
    glBindTexture(kind, name);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    if (kind == GL_TEXTURE_3D || kind == GL_TEXTURE_2D_ARRAY) {
        glTexImage3D(kind, level, (GLint)f.internal, side, side, layers, 0, f.format, f.type,
                     self->given);
    } else if (kind == GL_TEXTURE_2D && one_in(self, 8)) {
        glCompressedTexImage2D(kind, level,
                               ANY_OF(self, GLenum, GL_COMPRESSED_RGB8_ETC2, GL_COMPRESSED_R11_EAC),
                               side, side, 0, (side + 3) / 4 * ((side + 3) / 4) * 8, self->given);
    } else {
        for (GLenum face = 0; face < (kind == GL_TEXTURE_2D ? 1U : 6U); face++) {
            glTexImage2D(kind == GL_TEXTURE_2D ? kind : GL_TEXTURE_CUBE_MAP_POSITIVE_X + face,
                         level, (GLint)f.internal, side, side, 0, f.format, f.type,
                         self->given + face);
        }
        glTexSubImage2D(GL_TEXTURE_2D, level, 1, 0, side / 2, 1, f.format, f.type, self->given);
    }
    glGenerateMipmap(kind);
    const GLint filter = ANY_OF(self, GLint, GL_NEAREST, GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(
        kind, GL_TEXTURE_MIN_FILTER,
        ANY_OF(self, GLint, filter, GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST));
}

static void give_bytes(sequence *self, GLuint name) {
    float numbers[128];
    for (size_t index = 0; index < COUNT_OF(numbers); index++) {
        numbers[index] = any_float(self);
    }
    glBindBuffer(GL_ARRAY_BUFFER, name);
    const GLint start = below(self, 64);
    void *mapped =
        one_in(self, 2) || self->shares
            ? NULL
            : glMapBufferRange(GL_ARRAY_BUFFER, start, 64, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
    if (mapped) {
        add_to_hash(self, mapped, 64);
        memcpy(mapped, numbers, 64);
        glUnmapBuffer(GL_ARRAY_BUFFER);
    } else {
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof numbers - start, numbers, GL_STREAM_DRAW);
    }
}

static void attach(sequence *self) {
    const GLenum place = ANY_OF(self, GLenum, GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0,
                                GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT);
    const GLuint name = any_name(self);
    const GLenum kind = kinds[name % COUNT_OF(kinds)];
    glBindFramebuffer(GL_FRAMEBUFFER, any_name(self));
    if (one_in(self, 3)) {
        const GLenum format = any_format(self).internal;
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4 * one_in(self, 3), format, SIDE, 9);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, name);
    } else if (kind == GL_TEXTURE_3D || kind == GL_TEXTURE_2D_ARRAY) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, place, name, 0, below(self, 2));
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER, place,
                               kind == GL_TEXTURE_2D ? kind : GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, name,
                               one_in(self, 4));
    }
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE && !one_in(self, 8)) {
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, 0);
    }
}

static void blit(sequence *self) {
    GLint at[8];
    for (size_t index = 0; index < COUNT_OF(at); index++) {
        at[index] = index > 3 && one_in(self, 2) ? at[index - 4] : below(self, SIDE + 8) - 4;
    }
    const GLbitfield planes = ANY_OF(self, GLbitfield, GL_COLOR_BUFFER_BIT, GL_COLOR_BUFFER_BIT,
                                     GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, any_name(self));
    glBlitFramebuffer(at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], planes,
                      ANY_OF(self, GLenum, GL_NEAREST, GL_LINEAR));
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 1, at[0], at[1], 3, 2);
}

static void draw_buffers(sequence *self) {
    const GLenum mode = (GLenum)below(self, GL_TRIANGLE_FAN + 1);
    const GLint size = 1 + below(self, 4), count = below(self, 40), instances = 1 + below(self, 3);
    glBindBuffer(GL_ARRAY_BUFFER, 1 + (GLuint)below(self, 3));
    glVertexAttribPointer(0, size, ANY_OF(self, GLenum, GL_FLOAT, GL_FLOAT, GL_HALF_FLOAT, GL_BYTE),
                          GL_TRUE, 0, NULL);
    glEnableVertexAttribArray(0);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, 1 + (GLuint)below(self, 3));
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 4);
    const bool captures = one_in(self, 3);
    if (captures) {
        glBeginTransformFeedback(mode);
    }
    (void)glGetError();
    if (one_in(self, 2)) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 1 + (GLuint)below(self, 3));
        glDrawElementsInstanced(
            mode, count, ANY_OF(self, GLenum, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT),
            NULL, instances);
    } else {
        glDrawArraysInstanced(mode, size - 1, count, instances);
    }
    self->draws += glGetError() == GL_NO_ERROR;
    if (captures) {
        glEndTransformFeedback();
    }
}

static void draw(sequence *self) {
    // Each program took three names.
    glUseProgram(1 + 3 * (GLuint)below(self, COUNT_OF(shaders)));
    if (one_in(self, 2)) {
        glBindFramebuffer(GL_FRAMEBUFFER, one_in(self, 2) ? 0 : any_name(self));
    }
    if (one_in(self, 2)) {
        draw_buffers(self);
        return;
    }
    glBindVertexArray(0);
    glVertexAttribDivisor(0, 0);
    draw_quad_in(below(self, 4), 0, SIDE, SIDE - 1);
    // No later draw may read past those four corners.
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
}

void make_any_move(sequence *self) {
    const GLenum capability = ANY_OF(self, GLenum, GL_BLEND, GL_DEPTH_TEST, GL_STENCIL_TEST,
                                     GL_CULL_FACE, GL_PRIMITIVE_RESTART_FIXED_INDEX);
    switch (below(self, 10)) {
    case 0: give_texels(self, any_name(self)); break;
    case 1: give_bytes(self, any_name(self)); break;
    case 2: attach(self); break;
    case 3: blit(self); break;
    case 4: (one_in(self, 2) ? glEnable : glDisable)(capability); break;
    default: draw(self); break;
    }
    const GLenum error = glGetError();
    add_to_hash(self, &error, sizeof error);
}

void furnish_context(sequence *self) {
    for (GLuint index = 0; index < COUNT_OF(shaders); index++) {
        const char *vertex = shaders[index][0];
        glUseProgram(try_program(vertex, shaders[index][1], vertex ? "v" : NULL));
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
    for (GLuint name = 1; name < NAME_COUNT; name++) {
        give_bytes(self, name);
        give_texels(self, name);
    }
    for (int round = 0; round < 2 * NAME_COUNT; round++) {
        attach(self);
    }
    (void)glGetError();
}
