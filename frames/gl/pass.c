// Attaches a pass's targets, clears or loads them, draws, and stores the result.
#include "gl.h"

#if KT_HAVE_GL
#include <stdlib.h>

// A pass draws into the `work` textures. They differ from the stored ones only where samples or
// stencil have to last for the pass.
typedef struct targets {
    kt_rect area;
    uint32_t samples;
    GLuint color, depth, work_color, work_depth;
    bool stencil;
} targets;

static void attach(GLuint framebuffer, GLuint color, GLuint depth, bool stencil) {
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, color, 0);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, depth, 0);
    glNamedFramebufferTexture(framebuffer, GL_STENCIL_ATTACHMENT, stencil ? depth : 0, 0);
    glNamedFramebufferDrawBuffer(framebuffer, color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    glNamedFramebufferReadBuffer(framebuffer, color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
}

// Resolves samples, or fills them.
static void copy_color(kt_gl *gl, GLuint from, GLuint to, kt_rect area, bool flip) {
    attach(gl->copy_framebuffers[0], from, 0, false);
    attach(gl->copy_framebuffers[1], to, 0, false);
    glBlitNamedFramebuffer(gl->copy_framebuffers[0], gl->copy_framebuffers[1], 0, 0, area.width,
                           area.height, 0, flip ? area.height : 0, area.width,
                           flip ? 0 : area.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// A blit needs equal formats, and may pick any sample.
static bool copy_depth(kt_gl *gl, GLuint from, bool multisampled, GLuint to, kt_rect area) {
    GLuint *program = &gl->depth_copiers[multisampled];
    if (!*program) {
        const char *const parts[] = {multisampled ? "#define SAMPLER sampler2DMS\n"
                                                  : "#define SAMPLER sampler2D\n",
                                     kt_gl_source("copy_depth"), NULL};
        char *vertex = kt_gl_stage_text(true, parts), *fragment = kt_gl_stage_text(false, parts);
        *program = kt_gl_link(gl, vertex, fragment);
        free(vertex);
        free(fragment);
    }
    if (!*program) {
        return false;
    }
    attach(gl->copy_framebuffers[1], 0, to, false);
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

static GLuint scratch(kt_gl *gl, const targets *to, GLenum format, uint32_t samples) {
    return kt_gl_scratch(gl, format, (uint32_t)to->area.width, (uint32_t)to->area.height, samples);
}

// The output's rows lie as the latest pass drew them, and are turned only when it is read.
static bool orient_output(kt_gl *gl, const kt_pass *pass, const targets *to, GLenum format) {
    const bool bottom_up = pass->convention == KT_OPENGL;
    if (pass->keep_color && bottom_up != gl->output.bottom_up) {
        const GLuint spare = scratch(gl, to, format, 1);
        if (!spare) {
            return false;
        }
        copy_color(gl, to->color, spare, to->area, true);
        copy_color(gl, spare, to->color, to->area, false);
    }
    gl->output.bottom_up = bottom_up;
    return true;
}

static bool find_color(kt_gl *gl, const kt_pass *pass, targets *to) {
    const kt_format output = gl->output.srgb ? KT_SRGBA8 : KT_RGBA8;
    const GLenum format =
        kt_gl_format_of(pass->color ? kt_texture_format(pass->color) : output).internal;
    to->color = pass->color ? kt_gl_texture(gl, pass->color) : gl->output.texture;
    to->work_color = to->samples > 1 ? scratch(gl, to, format, to->samples) : to->color;
    return to->color && to->work_color && (pass->color || orient_output(gl, pass, to, format));
}

static bool find_depth(kt_gl *gl, const kt_pass *pass, targets *to) {
    bool needed = false;
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        needed |= pass->draws[index].depth.test != KT_ALWAYS;
        to->stencil |= pass->draws[index].stencil.enabled;
    }
    if (pass->depth) {
        to->work_depth = to->depth = kt_gl_texture(gl, pass->depth);
        if (!to->depth || (to->samples == 1 && !to->stencil)) {
            return to->depth != 0;
        }
    } else if (!needed && !to->stencil) {
        return true;
    }
    const GLenum format = to->stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    to->work_depth = scratch(gl, to, format, to->samples);
    return to->work_depth != 0;
}

static bool find_targets(kt_gl *gl, const kt_pass *pass, targets *to) {
    *to = (targets){.area = kt_pass_area(pass, gl->output.width, gl->output.height),
                    .samples = pass->samples ? pass->samples : 1};
    return (pass->depth_only || find_color(gl, pass, to)) && find_depth(gl, pass, to);
}

static bool load(kt_gl *gl, const kt_pass *pass, const targets *to) {
    const bool keeps_depth = pass->keep_depth && to->depth;
    if (pass->keep_color && to->work_color != to->color) {
        copy_color(gl, to->color, to->work_color, to->area, false);
    }
    if (keeps_depth && to->work_depth != to->depth &&
        !copy_depth(gl, to->depth, false, to->work_depth, to->area)) {
        return false;
    }
    attach(gl->pass_framebuffer, to->work_color, to->work_depth, to->stencil);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->pass_framebuffer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return KT_GL_LACKS(gl, "the driver cannot draw into these formats");
    }
    const kt_vec4 color = pass->clear_color;
    glClearColor(color.x, color.y, color.z, color.w);
    glClearDepth((double)pass->clear_depth);
    glClearStencil(pass->clear_stencil);
    glClear((pass->keep_color ? 0 : GL_COLOR_BUFFER_BIT) | (keeps_depth ? 0 : GL_DEPTH_BUFFER_BIT) |
            GL_STENCIL_BUFFER_BIT);
    return true;
}

static bool store(kt_gl *gl, const kt_pass *pass, const targets *to) {
    kt_gl_reset_state(gl);
    if (to->work_color != to->color) {
        copy_color(gl, to->work_color, to->color, to->area, false);
    }
    if (pass->color && to->color && kt_texture_level_count(pass->color) > 1) {
        glGenerateTextureMipmap(to->color);
    }
    return !to->depth || to->work_depth == to->depth ||
           copy_depth(gl, to->work_depth, to->samples > 1, to->depth, to->area);
}

// How many of the first draws only show their nearest surface.
static uint32_t opaque_count(const kt_pass *pass) {
    uint32_t count = 0;
    for (; count < pass->draw_count; count++) {
        const kt_draw *draw = &pass->draws[count];
        const kt_compare test = draw->depth.test;
        const bool orders = test == KT_LESS || test == KT_LESS_EQUAL || test == KT_GREATER ||
                            test == KT_GREATER_EQUAL;
        if (!orders || test != pass->draws[0].depth.test || !draw->depth.write ||
            draw->blend.enabled || draw->stencil.enabled || draw->masked_channels) {
            break;
        }
    }
    return count;
}

static bool draw_named(kt_gl *gl, const kt_pass *pass, const kt_draw *draw, uint32_t index,
                       kt_rect area) {
    return kt_gl_draw(gl, pass, draw, area) ||
           KT_FAIL(gl->error, "draw %u (%s): %s", index, draw->name ? draw->name : "unnamed",
                   gl->error->message);
}

static bool draw_all(kt_gl *gl, const kt_pass *pass, kt_rect area) {
    const uint32_t laid = gl->desc.depth_prepass && !pass->depth_only ? opaque_count(pass) : 0;
    bool drawn = true;
    for (uint32_t index = 0; drawn && index < laid; index++) {
        kt_draw draw = pass->draws[index];
        draw.masked_channels = KT_ALL_CHANNELS;
        drawn = draw_named(gl, pass, &draw, index, area);
    }
    for (uint32_t index = 0; drawn && index < laid; index++) {
        kt_draw draw = pass->draws[index];
        draw.depth.test = KT_EQUAL;
        draw.depth.write = false;
        drawn = draw_named(gl, pass, &draw, index, area);
    }
    for (uint32_t index = laid; drawn && index < pass->draw_count; index++) {
        drawn = draw_named(gl, pass, &pass->draws[index], index, area);
    }
    return drawn;
}

static const char *lack_of(const kt_pass *pass) {
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_texture *texture = kt_pass_target(pass, number).texture;
        const kt_texture_desc desc = texture ? kt_texture_describe(texture) : (kt_texture_desc){0};
        if (texture && ((number != 0 && number != KT_DEPTH_TARGET) || desc.kind != KT_TEXTURE_2D ||
                        desc.supplied_levels > 1 || desc.format > KT_RGBA16F)) {
            return "the backend draws into one plain 2D colour target, and stores no stencil";
        }
    }
    for (const kt_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
        if (draw->streams || draw->extras || draw->stencil.back_differs) {
            return "the backend draws no streams, extras or stencil numbers for back faces";
        }
    }
    return pass->width || pass->copy_count || pass->made_levels
               ? "the backend has no size of a pass, copies or made_levels"
               : NULL;
}

bool kt_gl_pass(kt_gl *gl, const kt_pass *pass) {
    if (lack_of(pass)) {
        return KT_GL_LACKS(gl, "%s", lack_of(pass));
    }
    targets to;
    kt_gl_reset_state(gl);
    return find_targets(gl, pass, &to) && load(gl, pass, &to) && draw_all(gl, pass, to.area) &&
           store(gl, pass, &to);
}
#endif
