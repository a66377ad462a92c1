// Attaches a pass's targets, clears or loads them, draws, and stores the result.
#include "gl.h"

#if KT_HAVE_GL
#include <string.h>

// A pass draws into the `work` surfaces. They differ from the stored ones only where samples or
// stencil have to last for the pass. Depth and stencil share theirs.
typedef struct targets {
    kt_rect area;
    uint32_t samples;
    kt_gl_surface stored[KT_TARGET_COUNT], work[KT_TARGET_COUNT];
} targets;

static bool is_apart(const targets *to, uint32_t number) {
    return to->stored[number].name && to->stored[number].name != to->work[number].name;
}

// The output's rows lie as the latest pass drew them, and are turned only when it is read.
static bool orient_output(kt_gl *gl, const kt_pass *pass, kt_rect area, GLenum format) {
    const bool bottom_up = pass->convention == KT_OPENGL;
    if (pass->keep_color && bottom_up != gl->output.bottom_up) {
        const kt_gl_surface output = {.name = gl->output.texture};
        const kt_gl_surface spare = {.name = kt_gl_scratch(gl, format, area, 1, 0)};
        if (!spare.name) {
            return false;
        }
        const kt_corners all = kt_corners_of(area);
        kt_gl_blit(gl, 0, output, all, spare, (kt_corners){0, all.y1, all.x1, 0}, GL_NEAREST);
        kt_gl_blit(gl, 0, spare, all, output, all, GL_NEAREST);
    }
    gl->output.bottom_up = bottom_up;
    return true;
}

static bool find_stored(kt_gl *gl, const kt_pass *pass, uint32_t number, targets *to) {
    const kt_target target = kt_pass_target(pass, number);
    if (!target.texture) {
        return true;
    }
    const kt_texture_desc desc = kt_texture_describe(target.texture);
    const bool is_color = number < KT_MAX_COLORS;
    const bool only_makes_mips = target.keep && pass->draw_count == 0 && pass->copy_count == 0;
    if (!(kt_gl_format_of(desc.format).can_be_target || only_makes_mips) ||
        (is_color && desc.format == KT_STENCIL8) || (!is_color && desc.kind == KT_TEXTURE_3D)) {
        return KT_GL_LACKS(gl, "OpenGL has no such %s target of %s", kt_target_name(number),
                           kt_format_describe(desc.format)->name);
    }
    to->stored[number] = kt_gl_surface_of(gl, target.texture, target.slice);
    return to->stored[number].name;
}

static bool find_color(kt_gl *gl, const kt_pass *pass, uint32_t number, targets *to) {
    const kt_texture *texture = kt_pass_target(pass, number).texture;
    const GLenum format = texture           ? kt_gl_internal_format(texture)
                          : gl->output.srgb ? GL_SRGB8_ALPHA8
                                            : GL_RGBA8;
    if (number == 0 && kt_pass_uses_output(pass)) {
        to->stored[0].name = gl->output.texture;
        if (!orient_output(gl, pass, to->area, format)) {
            return false;
        }
    }
    to->work[number] = to->stored[number];
    if (!to->stored[number].name || to->samples == (texture ? kt_stored_samples(texture) : 1)) {
        return true;
    }
    to->work[number] =
        (kt_gl_surface){.name = kt_gl_scratch(gl, format, to->area, to->samples, number)};
    return to->work[number].name;
}

static bool find_depth(kt_gl *gl, const kt_pass *pass, targets *to) {
    bool needed = pass->depth_only,
         packed = pass->stencil || (pass->depth && kt_stored_samples(pass->depth) > 1);
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        needed |= pass->draws[index].depth.test != KT_ALWAYS;
        packed |= pass->draws[index].stencil.enabled;
    }
    for (uint32_t index = 0; index < pass->copy_count; index++) {
        packed |= pass->copies[index].target >= KT_MAX_COLORS;
    }
    kt_gl_surface *work = &to->work[KT_DEPTH_TARGET];
    if (!packed && (pass->depth ? to->samples == 1 : !needed)) {
        *work = to->stored[KT_DEPTH_TARGET];
        return true;
    }
    work->name = kt_gl_scratch(gl, packed ? KT_GL_PACKED_FORMAT : GL_DEPTH_COMPONENT32F, to->area,
                               to->samples, KT_DEPTH_TARGET);
    to->work[KT_STENCIL_TARGET].name = packed ? work->name : 0;
    return work->name;
}

static bool find_targets(kt_gl *gl, const kt_pass *pass, targets *to) {
    *to = (targets){.area = kt_pass_area(pass, gl->output.width, gl->output.height),
                    .samples = pass->samples ? pass->samples : 1};
    bool found = true;
    for (uint32_t number = 0; found && number < KT_TARGET_COUNT; number++) {
        found = find_stored(gl, pass, number, to) &&
                (number >= KT_MAX_COLORS || find_color(gl, pass, number, to));
    }
    return found && find_depth(gl, pass, to);
}

// Between the stored surfaces and the others.
static bool move_targets(kt_gl *gl, const kt_pass *pass, const targets *to, bool storing) {
    const kt_corners all = kt_corners_of(to->area);
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_gl_surface stored = to->stored[number], work = to->work[number];
        if (!is_apart(to, number) || !(storing || kt_pass_target(pass, number).keep)) {
            continue;
        }
        if (number != KT_DEPTH_TARGET) {
            kt_gl_blit(gl, number, storing ? work : stored, all, storing ? stored : work, all,
                       GL_NEAREST);
        } else if (!kt_gl_move_depth(gl, pass->depth, pass->depth_slice, work.name, to->samples,
                                     to->area, storing)) {
            return false;
        }
    }
    return true;
}

static bool attach_all(kt_gl *gl, const targets *to) {
    GLenum buffers[KT_MAX_COLORS];
    for (uint32_t number = 0; number < KT_MAX_COLORS; number++) {
        kt_gl_attach(gl->pass_framebuffer, GL_COLOR_ATTACHMENT0 + number, to->work[number]);
        buffers[number] = to->work[number].name ? GL_COLOR_ATTACHMENT0 + number : GL_NONE;
    }
    kt_gl_attach(gl->pass_framebuffer, GL_DEPTH_ATTACHMENT, to->work[KT_DEPTH_TARGET]);
    kt_gl_attach(gl->pass_framebuffer, GL_STENCIL_ATTACHMENT, to->work[KT_STENCIL_TARGET]);
    glNamedFramebufferDrawBuffers(gl->pass_framebuffer, KT_MAX_COLORS, buffers);
    glNamedFramebufferReadBuffer(gl->pass_framebuffer, GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->pass_framebuffer);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           KT_GL_LACKS(gl, "the driver cannot draw into these formats");
}

static void clear_target(uint32_t number, kt_target target) {
    const kt_channel_type type =
        kt_format_describe(target.texture ? kt_texture_format(target.texture) : KT_RGBA8)->type;
    union {
        GLfloat floats[4];
        GLint ints[4];
        GLuint uints[4];
    } value;
    memcpy(&value, &target.clear, sizeof value);
    if (number == KT_DEPTH_TARGET) {
        glClearDepth((double)target.clear.x);
        glClear(GL_DEPTH_BUFFER_BIT);
    } else if (number == KT_STENCIL_TARGET) {
        glClearBufferiv(GL_STENCIL, 0, &(GLint){(GLint)target.clear.x});
    } else if (type == KT_CHANNEL_INT) {
        glClearBufferiv(GL_COLOR, (GLint)number, value.ints);
    } else if (type == KT_CHANNEL_UINT) {
        glClearBufferuiv(GL_COLOR, (GLint)number, value.uints);
    } else {
        glClearBufferfv(GL_COLOR, (GLint)number, value.floats);
    }
}

static bool load(kt_gl *gl, const kt_pass *pass, const targets *to) {
    if (!move_targets(gl, pass, to, false) || !attach_all(gl, to)) {
        return false;
    }
    if (pass->width) {
        glScissor(0, 0, to->area.width, to->area.height);
        glEnable(GL_SCISSOR_TEST);
    }
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_target target = kt_pass_target(pass, number);
        if (to->work[number].name && !target.keep) {
            clear_target(number, target);
        }
    }
    glDisable(GL_SCISSOR_TEST);
    bool copied = true;
    for (uint32_t index = 0; copied && index < pass->copy_count; index++) {
        const kt_copy *copy = &pass->copies[index];
        copied = kt_gl_copy(gl, copy, to->work[copy->target], to->samples, to->area);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, gl->pass_framebuffer);
    return copied;
}

static bool store(kt_gl *gl, const kt_pass *pass, const targets *to) {
    kt_gl_reset_state(gl);
    if (!move_targets(gl, pass, to, true)) {
        return false;
    }
    for (uint32_t number = 0; number < KT_MAX_COLORS; number++) {
        const kt_texture *texture = kt_pass_target(pass, number).texture;
        if (texture && kt_texture_describe(texture).mips) {
            glGenerateTextureMipmap(to->stored[number].name);
        }
    }
    if (pass->made_levels) {
        const GLuint texture = to->stored[0].name;
        glTextureParameteri(texture, GL_TEXTURE_BASE_LEVEL, (GLint)pass->color_slice.level);
        glTextureParameteri(texture, GL_TEXTURE_MAX_LEVEL,
                            (GLint)(pass->color_slice.level + pass->made_levels));
        glGenerateTextureMipmap(texture);
        glTextureParameteri(texture, GL_TEXTURE_BASE_LEVEL, 0);
        glTextureParameteri(texture, GL_TEXTURE_MAX_LEVEL, KT_MAX_LEVELS);
    }
    return true;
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
            draw->blend.enabled || draw->stencil.enabled || draw->masked_channels || draw->extras) {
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

// Karat runs a geometry shader in two draws. OpenGL takes the first's vertices, and all else from
// the second.
static bool draw_halves(kt_gl *gl, const kt_pass *pass, uint32_t second, kt_rect area) {
    const kt_draw *first = &pass->draws[second - 1];
    kt_draw whole = pass->draws[second];
    kt_streams streams = *first->streams;
    kt_draw_extras extras = *whole.extras;
    streams.topology = whole.streams->topology;
    extras.has_gaps = false;
    whole.streams = &streams;
    whole.extras = &extras;
    whole.record_count = 0;
    gl->first_half = kt_glsl_program_of(first->shader);
    const bool drawn = draw_named(gl, pass, &whole, second, area);
    gl->first_half = NULL;
    return drawn;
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
        const kt_draw *draw = &pass->draws[index];
        if (index > 0 && kt_glsl_is_half(draw - 1, KT_GLSL_FIRST_HALF) &&
            kt_glsl_is_half(draw, KT_GLSL_SECOND_HALF)) {
            drawn = draw_halves(gl, pass, index, area);
        } else if (!kt_glsl_is_half(draw, KT_GLSL_FIRST_HALF) || !draw->extras->only_vertices ||
                   draw->extras->feedback->data) {
            drawn = draw_named(gl, pass, draw, index, area);
        }
    }
    return drawn;
}

bool kt_gl_pass(kt_gl *gl, const kt_pass *pass) {
    targets to;
    kt_gl_reset_state(gl);
    (pass->unencoded ? glDisable : glEnable)(GL_FRAMEBUFFER_SRGB);
    (pass->centred_samples ? glDisable : glEnable)(GL_MULTISAMPLE);
    const bool drawn = find_targets(gl, pass, &to) && load(gl, pass, &to) &&
                       draw_all(gl, pass, to.area) && store(gl, pass, &to);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_MULTISAMPLE);
    return drawn;
}
#endif
