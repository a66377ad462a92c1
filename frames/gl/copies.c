// Moves texels between surfaces: for a pass's copies, and to load and store its targets.
#include "../texels.h"
#include "gl.h"

#if KT_HAVE_GL
#include <stdlib.h>

enum { STAGING = KT_TARGET_COUNT }; // the number of a scratch target on the way

kt_gl_surface kt_gl_surface_of(kt_gl *gl, const kt_texture *texture, kt_slice slice) {
    const kt_texture_kind kind = kt_texture_describe(texture).kind;
    return (kt_gl_surface){kt_gl_texture(gl, texture), slice,
                           kind != KT_TEXTURE_2D && kind != KT_TEXTURE_SAMPLES};
}

void kt_gl_attach(GLuint framebuffer, GLenum attachment, kt_gl_surface surface) {
    if (surface.is_layered) {
        glNamedFramebufferTextureLayer(framebuffer, attachment, surface.name,
                                       (GLint)surface.slice.level, (GLint)surface.slice.layer);
    } else {
        glNamedFramebufferTexture(framebuffer, attachment, surface.name,
                                  (GLint)surface.slice.level);
    }
}

static void attach_alone(GLuint framebuffer, uint32_t number, kt_gl_surface surface) {
    const bool is_color = number < KT_MAX_COLORS;
    const kt_gl_surface none = {0};
    kt_gl_attach(framebuffer, GL_COLOR_ATTACHMENT0, is_color ? surface : none);
    kt_gl_attach(framebuffer, GL_DEPTH_ATTACHMENT, is_color ? none : surface);
    kt_gl_attach(framebuffer, GL_STENCIL_ATTACHMENT, number == KT_STENCIL_TARGET ? surface : none);
    glNamedFramebufferDrawBuffer(framebuffer, is_color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    glNamedFramebufferReadBuffer(framebuffer, is_color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
}

void kt_gl_blit(kt_gl *gl, uint32_t number, kt_gl_surface from, kt_corners from_corners,
                kt_gl_surface to, kt_corners to_corners, GLenum filter) {
    const kt_corners a = from_corners, b = to_corners;
    attach_alone(gl->copy_framebuffers[0], number, from);
    attach_alone(gl->copy_framebuffers[1], number, to);
    glBlitNamedFramebuffer(gl->copy_framebuffers[0], gl->copy_framebuffers[1], a.x0, a.y0, a.x1,
                           a.y1, b.x0, b.y0, b.x1, b.y1,
                           number < KT_MAX_COLORS      ? GL_COLOR_BUFFER_BIT
                           : number == KT_DEPTH_TARGET ? GL_DEPTH_BUFFER_BIT
                                                       : GL_STENCIL_BUFFER_BIT,
                           filter);
}

typedef enum copier { OF_DEPTH, OF_DEPTH_SAMPLES, OF_COLOR } copier;

// A blit needs equal formats, may pick any sample, and fills them all.
static bool copy_by_drawing(kt_gl *gl, copier kind, GLuint from, GLuint to, kt_rect area) {
    static const char *const heads[] = {"#define SAMPLER sampler2D\n",
                                        "#define SAMPLER sampler2DMS\n",
                                        "#define SAMPLER sampler2D\n#define COLOR\n"};
    GLuint *program = &gl->copiers[kind];
    if (!*program) {
        const char *const parts[] = {heads[kind], kt_gl_source("copy_texels"), NULL};
        char *vertex = kt_gl_stage_text(true, parts), *fragment = kt_gl_stage_text(false, parts);
        *program = kt_gl_link(gl, vertex, fragment);
        free(vertex);
        free(fragment);
    }
    if (!*program) {
        return false;
    }
    attach_alone(gl->copy_framebuffers[1], kind == OF_COLOR ? 0 : KT_DEPTH_TARGET,
                 (kt_gl_surface){.name = to});
    glBindFramebuffer(GL_FRAMEBUFFER, gl->copy_framebuffers[1]);
    glViewport(0, 0, area.width, area.height);
    glUseProgram(*program);
    glBindTextureUnit(0, from);
    glBindSampler(0, 0);
    glBindVertexArray(gl->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindTextureUnit(0, 0);
    return true;
}

bool kt_gl_move_depth(kt_gl *gl, const kt_texture *texture, kt_slice slice, GLuint scratch,
                      uint32_t samples, kt_rect area, bool storing) {
    const bool has_samples = kt_stored_samples(texture) > 1;
    const GLuint own =
        has_samples ? kt_gl_texture(gl, texture) : kt_gl_flat_texture(gl, texture, slice);
    const GLuint from = storing ? scratch : own, to = storing ? own : scratch;
    if (own && has_samples && samples > 1) {
        kt_gl_blit(gl, KT_DEPTH_TARGET, (kt_gl_surface){.name = from}, kt_corners_of(area),
                   (kt_gl_surface){.name = to}, kt_corners_of(area), GL_NEAREST);
        return true;
    }
    const bool reads_samples = storing ? samples > 1 : has_samples;
    return own && copy_by_drawing(gl, reads_samples ? OF_DEPTH_SAMPLES : OF_DEPTH, from, to, area);
}

static bool has_equal_samples(const kt_texture *texture) {
    const size_t rows = kt_texture_level(texture, 0).height;
    bool equal = true;
    for (size_t row = rows; equal && row < kt_level_rows(texture, 0); row++) {
        equal = memcmp(kt_level_row(texture, 0, row), kt_level_row(texture, 0, row % rows),
                       kt_row_bytes(texture, 0)) == 0;
    }
    return equal;
}

bool kt_gl_fill_samples(kt_gl *gl, const kt_texture *texture) {
    const kt_format format = kt_texture_describe(texture).format;
    const kt_rect area = kt_texture_area(texture);
    const bool blits = kt_holds_integers(format);
    if (blits && !has_equal_samples(texture)) {
        return KT_GL_LACKS(
            gl, "OpenGL cannot upload the samples of stencil or integers that it starts from");
    }
    const GLuint own = kt_gl_texture(gl, texture);
    bool filled = own;
    kt_gl_reset_state(gl);
    for (uint32_t sample = 0; filled && sample < (blits ? 1 : kt_stored_samples(texture));
         sample++) {
        const GLuint staged = kt_gl_upload_sample(gl, texture, sample);
        filled = staged;
        if (staged && blits) {
            kt_gl_blit(gl, format == KT_STENCIL8 ? KT_STENCIL_TARGET : 0,
                       (kt_gl_surface){.name = staged}, kt_corners_of(area),
                       (kt_gl_surface){.name = own}, kt_corners_of(area), GL_NEAREST);
        } else if (staged) {
            glEnable(GL_SAMPLE_MASK);
            glSampleMaski(0, 1U << sample);
            filled = copy_by_drawing(gl, kt_holds_depth(format) ? OF_DEPTH : OF_COLOR, staged, own,
                                     area);
        }
        glDeleteTextures(1, &staged);
    }
    return filled;
}

// A blit neither changes the format of depths, nor stretches or converts while it resolves.
static kt_gl_surface blit_source(kt_gl *gl, const kt_copy *copy, uint32_t samples) {
    const kt_gl_surface own = kt_gl_surface_of(gl, copy->source, copy->slice);
    const uint32_t stored = kt_stored_samples(copy->source);
    const bool is_depth = copy->target == KT_DEPTH_TARGET;
    if (!own.name || (stored == 1 ? !is_depth : stored == samples)) {
        return own;
    }
    const kt_level level = kt_texture_level(copy->source, copy->slice.level);
    const kt_rect all = {0, 0, (int32_t)level.width, (int32_t)level.height};
    const GLenum format = is_depth ? KT_GL_PACKED_FORMAT : kt_gl_internal_format(copy->source);
    kt_gl_surface staged = {.name = kt_gl_scratch(gl, format, all, 1, STAGING)};
    if (staged.name && !is_depth) {
        kt_gl_blit(gl, copy->target, own, kt_corners_of(all), staged, kt_corners_of(all),
                   GL_NEAREST);
    } else if (staged.name &&
               !kt_gl_move_depth(gl, copy->source, copy->slice, staged.name, 1, all, false)) {
        staged.name = 0;
    }
    return staged;
}

bool kt_gl_copy(kt_gl *gl, const kt_copy *copy, kt_gl_surface to, uint32_t samples, kt_rect area) {
    const kt_corners a = copy->from, b = copy->to;
    const kt_format format = kt_texture_describe(copy->source).format;
    const bool is_color = copy->target < KT_MAX_COLORS;
    if (samples > 1 && ((int64_t)a.x1 - a.x0 != (int64_t)b.x1 - b.x0 ||
                        (int64_t)a.y1 - a.y0 != (int64_t)b.y1 - b.y0)) {
        return KT_GL_LACKS(gl, "OpenGL neither stretches nor mirrors a copy into samples");
    }
    if (is_color && (kt_holds_depth(format) || format == KT_STENCIL8)) {
        return KT_GL_LACKS(gl, "OpenGL copies no depth or stencil to a colour");
    }
    const kt_gl_surface from = blit_source(gl, copy, samples);
    if (!from.name) {
        return false;
    }
    const kt_rect scissor = kt_gl_overlap(area, copy->scissor_test ? copy->scissor : area);
    glScissor(scissor.x, scissor.y, scissor.width, scissor.height);
    glEnable(GL_SCISSOR_TEST);
    const bool filters = copy->linear && is_color && !kt_holds_integers(format) &&
                         kt_stored_samples(copy->source) == 1;
    kt_gl_blit(gl, copy->target, from, a, to, b, filters ? GL_LINEAR : GL_NEAREST);
    glDisable(GL_SCISSOR_TEST);
    return glGetError() == GL_NO_ERROR ||
           KT_GL_LACKS(gl, "the driver cannot copy from %s to this target",
                       kt_format_describe(format)->name);
}
#endif
