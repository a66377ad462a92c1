// Clearing and invalidating: sections 4.2.3 and 4.5 of ES 3.0. A whole target is cleared by the
// pass that starts on it, and part of one by a draw.
#include "draws.h"
#include "framebuffers.h"

#include <string.h>

enum { ALL_COLORS = (1 << KT_MAX_COLORS) - 1 };

typedef struct clearing {
    uint32_t targets; // a bit for each
    kt_vec4 color;    // or the bits of integers
    GLfloat depth;
    GLint stencil;
} clearing;

void kt_glClearColor(gl_context *gl, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    gl->state.clear_color = (kt_vec4){red, green, blue, alpha};
    gl->state.clears_integers = false;
}

void kt_glClearColorIui(gl_context *gl, GLuint red, GLuint green, GLuint blue, GLuint alpha) {
    memcpy(&gl->state.clear_color, (GLuint[]){red, green, blue, alpha}, sizeof(kt_vec4));
    gl->state.clears_integers = true;
}

void kt_glClearColorIi(gl_context *gl, GLint red, GLint green, GLint blue, GLint alpha) {
    kt_glClearColorIui(gl, (GLuint)red, (GLuint)green, (GLuint)blue, (GLuint)alpha);
}

void kt_glClearDepthf(gl_context *gl, GLfloat depth) {
    gl->state.clear_depth = saturated(depth);
}

void kt_glClearStencil(gl_context *gl, GLint stencil) {
    gl->state.clear_stencil = stencil;
}

// The bits of a target that the masks keep.
static uint8_t kept_bits(const gl_state *state, uint32_t target) {
    return target == KT_STENCIL_TARGET ? (uint8_t)~state->stencil[FRONT].write_mask
           : target == KT_DEPTH_TARGET ? (state->depth_mask ? 0 : 0xFF)
           : masked_channels(state, target) == KT_ALL_CHANNELS ? 0xFF
                                                               : masked_channels(state, target);
}

static bool covers(const gl_state *state, const target_set *targets) {
    const kt_rect r = state->scissor;
    return !state->scissor_test ||
           (r.x <= 0 && r.y <= 0 && (int64_t)r.x + r.width >= targets->width &&
            (int64_t)r.y + r.height >= targets->height);
}

static bool clear_by_pass(gl_context *gl, const target_set *targets, const clearing *c,
                          uint32_t chosen) {
    kt_pass *pass = kt_drv_open_pass(targets);
    pass = pass && !pass->draw_count ? pass : kt_drv_new_pass_for(gl, targets);
    for (uint32_t number = 0; pass && number < KT_TARGET_COUNT; number++) {
        if (chosen >> number & 1) {
            kt_target target = kt_pass_target(pass, number);
            target.keep = false;
            target.clear = number < KT_MAX_COLORS      ? c->color
                           : number == KT_DEPTH_TARGET ? (kt_vec4){.x = c->depth}
                                                       : (kt_vec4){.x = (uint8_t)c->stencil};
            kt_pass_set_target(pass, number, target);
        }
    }
    return pass;
}

static bool clear_by_draw(gl_context *gl, const target_set *targets, const clearing *c,
                          uint32_t chosen) {
    const kt_vec4 *color = kt_drv_keep(&c->color, sizeof c->color);
    kt_draw_extras extras = {0};
    kt_draw draw = kt_draw_of_clear(color, c->depth);
    draw.name = gl->call;
    draw.scissor_test = gl->state.scissor_test;
    draw.scissor = gl->state.scissor;
    draw.masked_channels = KT_ALL_CHANNELS;
    for (uint32_t number = 0; number < KT_MAX_COLORS; number++) {
        draw.masked_channels &=
            chosen >> number & 1 ? masked_channels(&gl->state, number) : KT_ALL_CHANNELS;
    }
    draw.depth.write = chosen >> KT_DEPTH_TARGET & 1;
    const kt_stencil_face replace = {KT_ALWAYS, .pass = KT_STENCIL_REPLACE};
    draw.stencil = (kt_stencil_state){.enabled = chosen >> KT_STENCIL_TARGET & 1,
                                      .reference = (uint8_t)c->stencil,
                                      .protect_bits = kept_bits(&gl->state, KT_STENCIL_TARGET),
                                      .front = replace,
                                      .back = replace};
    bool has_extras = false;
    for (uint32_t number = 0; number < KT_MAX_COLORS; number++) {
        const uint8_t masked =
            chosen >> number & 1 ? masked_channels(&gl->state, number) : KT_ALL_CHANNELS;
        if (targets->at[number].store && masked != draw.masked_channels) {
            extras.masked_channels[number] = masked;
            has_extras = true;
        }
    }
    return color && (!has_extras || (draw.extras = kt_drv_keep(&extras, sizeof extras))) &&
           kt_drv_pass_for(gl, targets) && kt_drv_add_draw(&draw);
}

static void clear_layer(gl_context *gl, clearing c, GLint layer) {
    target_set targets;
    kt_drv_limit_frame();
    if (!kt_drv_layer_targets(gl, gl->draw_framebuffer, layer, &targets) ||
        gl->state.rasterizer_discard || gl->skips_drawing) {
        return;
    }
    uint32_t whole = 0, partly = 0;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const uint8_t kept = kept_bits(&gl->state, number);
        if (!(c.targets >> number & 1) || !targets.at[number].store) {
            continue;
        }
        if (kept == 0xFF && number == KT_DEPTH_TARGET) {
            kt_drv_warn(gl, "the depth buffer is not cleared, because glDepthMask is off");
        }
        *(!kept && covers(&gl->state, &targets) ? &whole : &partly) |= (uint32_t)(kept != 0xFF)
                                                                       << number;
    }
    // A draw costs less than storing the colours and loading them again.
    const kt_pass *open = kt_drv_open_pass(&targets);
    if (open && open->draw_count && !open->depth_only && !(whole & ALL_COLORS)) {
        partly |= whole;
        whole = 0;
    }
    (void)ALLOCATED((!whole || clear_by_pass(gl, &targets, &c, whole)) &&
                    (!partly || clear_by_draw(gl, &targets, &c, partly)));
}

static void clear(gl_context *gl, clearing c) {
    GLint layer = 0;
    do {
        clear_layer(gl, c, layer);
    } while (++layer < kt_drv_layer_count(gl->draw_framebuffer));
}

void kt_glClear(gl_context *gl, GLbitfield mask) {
    const GLbitfield known = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT |
                             (gl->options.api == OLD_API ? GL_ACCUM_BUFFER_BIT : 0);
    if (!VALUE(!(mask & ~known), "mask has unknown bits: %#x", mask)) {
        return;
    }
    uint32_t targets = (mask & GL_DEPTH_BUFFER_BIT ? 1U << KT_DEPTH_TARGET : 0) |
                       (mask & GL_STENCIL_BUFFER_BIT ? 1U << KT_STENCIL_TARGET : 0);
    for (uint32_t number = 0; mask & GL_COLOR_BUFFER_BIT && number < KT_MAX_COLORS; number++) {
        const gl_format *format = kt_drv_drawn_format(gl->draw_framebuffer, number);
        if (format && holds_integers(format) && !gl->state.clears_integers) {
            kt_drv_warn(gl, "colour %u holds integers, which only glClearBuffer can clear", number);
        } else {
            targets |= 1U << number;
        }
    }
    clear(gl, (clearing){targets, gl->state.clear_color, gl->state.clear_depth,
                         gl->state.clear_stencil});
}

// `other` is what the call can clear besides a colour.
static void clear_buffer(gl_context *gl, GLenum buffer, GLint index, const void *values,
                         GLenum other) {
    if (!ONE_OF(buffer, GL_COLOR, other) || !BELOW(index, buffer == GL_COLOR ? KT_MAX_COLORS : 1) ||
        !GIVEN(values)) {
        return;
    }
    clearing c = {.targets = 1U << (buffer == GL_COLOR   ? (uint32_t)index
                                    : buffer == GL_DEPTH ? KT_DEPTH_TARGET
                                                         : KT_STENCIL_TARGET)};
    memcpy(&c.color, values, buffer == GL_COLOR ? sizeof c.color : sizeof c.color.x);
    memcpy(&c.stencil, values, sizeof c.stencil);
    c.depth = saturated(c.color.x);
    clear(gl, c);
}

void kt_glClearBufferiv(gl_context *gl, GLenum buffer, GLint index, const GLint *values) {
    clear_buffer(gl, buffer, index, values, GL_STENCIL);
}

void kt_glClearBufferuiv(gl_context *gl, GLenum buffer, GLint index, const GLuint *values) {
    clear_buffer(gl, buffer, index, values, GL_COLOR);
}

void kt_glClearBufferfv(gl_context *gl, GLenum buffer, GLint index, const GLfloat *values) {
    clear_buffer(gl, buffer, index, values, GL_DEPTH);
}

void kt_glClearBufferfi(gl_context *gl, GLenum buffer, GLint index, GLfloat depth, GLint stencil) {
    if (ONE_OF(buffer, GL_DEPTH_STENCIL) && BELOW(index, 1)) {
        clear(gl, (clearing){1 << KT_DEPTH_TARGET | 1 << KT_STENCIL_TARGET,
                             .depth = saturated(depth), .stencil = stencil});
    }
}

// What is invalidated keeps its contents, so that a program that reads it gets no surprise.
void kt_glInvalidateSubFramebuffer(gl_context *gl, GLenum target, GLsizei count,
                                   const GLenum *attachments, GLint x, GLint y, GLsizei width,
                                   GLsizei height) {
    (void)x, (void)y;
    const gl_framebuffer *framebuffer = kt_drv_bound_framebuffer(gl, target);
    bool is_valid = framebuffer && NOT_NEGATIVE(count) && NOT_NEGATIVE(width) &&
                    NOT_NEGATIVE(height) && (count == 0 || GIVEN(attachments));
    for (GLsizei index = 0; is_valid && index < count; index++) {
        const GLenum attachment = attachments[index];
        is_valid = KNOWN(attachment != GL_BACK, attachment) &&
                   kt_drv_attachment_bits(gl, framebuffer, attachment);
    }
}

void kt_glInvalidateFramebuffer(gl_context *gl, GLenum target, GLsizei count,
                                const GLenum *attachments) {
    kt_glInvalidateSubFramebuffer(gl, target, count, attachments, 0, 0, 0, 0);
}

void kt_glDiscardFramebuffer(gl_context *gl, GLenum target, GLsizei count,
                             const GLenum *attachments) {
    kt_glInvalidateFramebuffer(gl, target, count, attachments);
}
