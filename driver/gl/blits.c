// Copying between framebuffers: section 4.3.3 of ES 3.0. Each target gets a pass with one copy.
#include "framebuffers.h"

#include <stdlib.h>
#include <string.h>

typedef struct blit {
    GLbitfield mask;
    target_set from, to;
    kt_copy copy;
} blit;

// The source's target for one of the destination's, or KT_TARGET_COUNT if nothing goes there.
static uint32_t source_for(const gl_context *gl, const blit *b, uint32_t target) {
    const GLbitfield bit = target < KT_MAX_COLORS      ? GL_COLOR_BUFFER_BIT
                           : target == KT_DEPTH_TARGET ? GL_DEPTH_BUFFER_BIT
                                                       : GL_STENCIL_BUFFER_BIT;
    const uint32_t source =
        target < KT_MAX_COLORS ? kt_drv_read_target(gl->read_framebuffer) : target;
    const bool is_copied = b->mask & bit && b->to.at[target].store && source < KT_TARGET_COUNT &&
                           b->from.at[source].store;
    return is_copied ? source : KT_TARGET_COUNT;
}

static bool check_target(gl_context *gl, const blit *b, uint32_t source, uint32_t target) {
    const gl_format *from = kt_drv_attached_format(gl->read_framebuffer, source);
    const gl_format *to = kt_drv_drawn_format(gl->draw_framebuffer, target);
    const bool must_match = target >= KT_MAX_COLORS || (b->from.samples && !is_desktop(gl));
    const bool is_match =
        from == to ||
        (is_desktop(gl) && (target == KT_STENCIL_TARGET || from->depth_bits == to->depth_bits));
    const bool converts = (!holds_integers(from) && !holds_integers(to)) ||
                          kt_drv_component_type(from) == kt_drv_component_type(to);
    return ALLOWED(must_match ? is_match : converts, "%s cannot be %s to %s", ENUM(from->name),
                   b->from.samples ? "resolved" : "copied", ENUM(to->name)) &&
           ALLOWED(!b->copy.linear || !holds_integers(from), "integers cannot be filtered") &&
           ALLOWED(is_desktop(gl) ||
                       memcmp(&b->from.at[source], &b->to.at[target], sizeof(target_place)) != 0,
                   "the source and the destination are one image");
}

static bool are_alike(const gl_context *gl, kt_corners a, kt_corners b) {
    return is_desktop(gl) ? llabs((long long)a.x1 - a.x0) == llabs((long long)b.x1 - b.x0) &&
                                llabs((long long)a.y1 - a.y0) == llabs((long long)b.y1 - b.y0)
                          : memcmp(&a, &b, sizeof a) == 0;
}

static bool check_blit(gl_context *gl, blit *b, GLenum filter) {
    const GLbitfield known = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    bool is_valid =
        VALUE(!(b->mask & ~known), "mask has unknown bits: %#x", b->mask) &&
        ONE_OF(filter, GL_NEAREST, GL_LINEAR) &&
        ALLOWED(filter == GL_NEAREST || !(b->mask & ~(GLbitfield)GL_COLOR_BUFFER_BIT),
                "depth and stencil cannot be filtered") &&
        kt_drv_all_targets(gl, gl->read_framebuffer, &b->from) &&
        kt_drv_draw_targets(gl, gl->draw_framebuffer, &b->to) &&
        ALLOWED(!b->to.samples || is_desktop(gl), "the destination has samples") &&
        ALLOWED(!(b->from.samples | b->to.samples) || are_alike(gl, b->copy.from, b->copy.to),
                "there are samples, so the two rectangles must be the same");
    for (uint32_t target = 0; is_valid && target < KT_TARGET_COUNT; target++) {
        const uint32_t source = source_for(gl, b, target);
        is_valid = source == KT_TARGET_COUNT || check_target(gl, b, source, target);
    }
    return is_valid;
}

void kt_glBlitFramebuffer(gl_context *gl, GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0,
                          GLint to_y0, GLint to_x1, GLint to_y1, GLbitfield mask, GLenum filter) {
    blit b = {mask, .copy = {.from = {x0, y0, x1, y1},
                             .to = {to_x0, to_y0, to_x1, to_y1},
                             .linear = filter == GL_LINEAR,
                             .scissor_test = gl->state.scissor_test,
                             .scissor = gl->state.scissor}};
    bool goes_on = check_blit(gl, &b, filter) && !gl->skips_drawing && x0 != x1 && y0 != y1 &&
                   to_x0 != to_x1 && to_y0 != to_y1;
    for (uint32_t target = 0; goes_on && target < KT_TARGET_COUNT; target++) {
        const uint32_t source = source_for(gl, &b, target);
        if (source < KT_TARGET_COUNT) {
            target_set alone = {.width = b.to.width,
                                .height = b.to.height,
                                .samples = b.to.samples,
                                .unencoded = !gl->state.framebuffer_srgb};
            b.copy.target = target < KT_MAX_COLORS ? 0 : target;
            alone.at[b.copy.target] = b.to.at[target];
            goes_on = ALLOCATED(kt_drv_record_copy(gl->call, &alone, b.from.at[source], b.copy));
        }
    }
}
