// What the other chapters need of buffers and transform feedback.
#ifndef KT_DRIVER_GL_BUFFERS_H
#define KT_DRIVER_GL_BUFFERS_H

#include "context.h"

static inline size_t size_of_buffer(const gl_buffer *buffer) {
    return buffer && buffer->store ? buffer->store->size : 0;
}

// The bytes of a range that lie within its buffer.
size_t kt_drv_range_bytes(const gl_range *range);
// Raises an error if it is mapped. Accepts NULL.
bool kt_drv_check_unmapped(gl_context *gl, const gl_buffer *buffer);

// The buffer has a store. Both may draw the pending frame. The second is NULL after an error.
const uint8_t *kt_drv_read_buffer(const gl_buffer *buffer);
uint8_t *kt_drv_write_buffer(gl_context *gl, gl_buffer *buffer, bool is_total);

static inline bool is_capturing(const gl_context *gl) {
    return gl->feedback->program && !gl->feedback->is_paused;
}

// Whether a draw may capture its vertices. It readies the buffers, and so may draw the frame. Where
// it cannot tell how many will fit, it sets `captures_now`.
struct gl_draw_call;
bool kt_drv_prepare_capture(gl_context *gl, struct gl_draw_call *call);
bool kt_drv_record_capture(gl_context *gl, const kt_streams *streams, kt_draw_extras *extras);
// Before and after a draw that captures at once, into all the room that is left.
void kt_drv_aim_capture(const gl_context *gl, kt_draw_extras *extras);
void kt_drv_count_capture(gl_context *gl, uint64_t primitives);

#endif
