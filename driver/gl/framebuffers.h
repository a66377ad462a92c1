// What the other chapters need of framebuffers.
#ifndef KT_DRIVER_GL_FRAMEBUFFERS_H
#define KT_DRIVER_GL_FRAMEBUFFERS_H

#include "context.h"

// What GL_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER stands for. NULL after an error.
gl_framebuffer *kt_drv_bound_framebuffer(gl_context *gl, GLenum target);
gl_renderbuffer *kt_drv_bound_renderbuffer(gl_context *gl, GLenum target);
// The targets that an attachment's name stands for, as bits. 0 after an error.
uint32_t kt_drv_attachment_bits(gl_context *gl, const gl_framebuffer *framebuffer,
                                GLenum attachment);
// Takes a texture or renderbuffer off the framebuffers that are bound.
void kt_drv_detach(gl_context *gl, const gl_object *object);
// `surface` may be NULL.
void kt_drv_attach_surface(gl_framebuffer *framebuffer, gl_surface *surface);
// Follows its window's size, once in a frame.
void kt_drv_fit_surface(gl_surface *surface);

// NULL if nothing is attached there.
const gl_image *kt_drv_attached(const gl_framebuffer *framebuffer, uint32_t target);
const gl_format *kt_drv_attached_format(const gl_framebuffer *framebuffer, uint32_t target);
// The attachment that one of a draw's targets is, or KT_TARGET_COUNT.
uint32_t kt_drv_drawn_target(const gl_framebuffer *framebuffer, uint32_t target);

static inline const gl_format *kt_drv_drawn_format(const gl_framebuffer *framebuffer,
                                                   uint32_t target) {
    return kt_drv_attached_format(framebuffer, kt_drv_drawn_target(framebuffer, target));
}

// The most that an attachment has, or 0 unless they are layered.
GLint kt_drv_layer_count(const gl_framebuffer *framebuffer);
// The colour that glReadBuffer chose, or KT_TARGET_COUNT.
uint32_t kt_drv_read_target(const gl_framebuffer *framebuffer);

// Both raise an error if it is incomplete. The first gives the attachments that draws write: the
// colours that glDrawBuffers chose, depth and stencil. The second gives them all.
bool kt_drv_draw_targets(gl_context *gl, const gl_framebuffer *framebuffer, target_set *targets);
bool kt_drv_all_targets(gl_context *gl, const gl_framebuffer *framebuffer, target_set *targets);
// As the first, for any layer. An attachment that lacks it is left out.
bool kt_drv_layer_targets(gl_context *gl, const gl_framebuffer *framebuffer, GLint layer,
                          target_set *targets);
// Of the draw framebuffer: 0 unless it is complete.
uint32_t kt_drv_sample_count(const gl_context *gl);

static inline bool has_any_target(const target_set *targets) {
    bool has_any = false;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        has_any |= targets->at[number].store != NULL;
    }
    return has_any;
}

// The pass that the draw framebuffer's next draw goes into. NULL when memory is out.
kt_pass *kt_drv_pass_for(gl_context *gl, const target_set *targets);
// It takes its name from the framebuffer's label or the debug group.
kt_pass *kt_drv_new_pass_for(gl_context *gl, const target_set *targets);
// A pass that makes one copy. It resolves a source that has samples.
bool kt_drv_record_copy(const char *name, const target_set *targets, target_place source,
                        kt_copy copy);

#endif
