// Transform feedback: section 2.15 of ES 3.0, and 2.16 of GL 3.3. ES takes only lists without
// indices, so where each draw's vertices go is known before any is drawn.
#include "buffers.h"
#include "draws.h"

static void stop(gl_feedback *feedback) {
    if (feedback->program) {
        feedback->program->capturers--;
    }
    HOLD(feedback->program, NULL);
    feedback->is_paused = false;
}

static void clear_feedback(void *self) {
    gl_feedback *feedback = self;
    stop(feedback);
    for (int index = 0; index < KT_MAX_FEEDBACK; index++) {
        kt_drv_release(feedback->ranges[index].buffer);
    }
}

static void unbind_feedback(gl_context *gl, void *self) {
    if (gl->feedback == self) {
        HOLD(gl->feedback, gl->default_feedback);
    }
}

const gl_class kt_drv_feedbacks = {"transform feedback", FEEDBACK_NAMES, sizeof(gl_feedback), NULL,
                                   clear_feedback,       unbind_feedback};

void kt_glGenTransformFeedbacks(gl_context *gl, GLsizei count, GLuint *names) {
    kt_drv_generate(gl, &kt_drv_feedbacks, count, names);
}

void kt_glDeleteTransformFeedbacks(gl_context *gl, GLsizei count, const GLuint *names) {
    for (GLsizei index = 0; names && index < count; index++) {
        const gl_feedback *feedback = kt_drv_find(gl, &kt_drv_feedbacks, names[index]);
        if (!ALLOWED(!feedback || !feedback->program, "%s is active", TITLE(feedback))) {
            return;
        }
    }
    kt_drv_delete(gl, &kt_drv_feedbacks, count, names);
}

GLboolean kt_glIsTransformFeedback(gl_context *gl, GLuint name) {
    return kt_drv_exists(gl, &kt_drv_feedbacks, name);
}

void kt_glBindTransformFeedback(gl_context *gl, GLenum target, GLuint name) {
    if (ONE_OF(target, GL_TRANSFORM_FEEDBACK) &&
        ALLOWED(!is_capturing(gl), "transform feedback is active, and not paused")) {
        gl_feedback *feedback =
            name ? kt_drv_generated(gl, &kt_drv_feedbacks, name) : gl->default_feedback;
        if (feedback) {
            HOLD(gl->feedback, feedback);
        }
    }
}

static uint32_t buffer_count(const gl_executable *executable) {
    const uint32_t count = executable->interface->capture_count;
    return executable->captures_apart ? count : count > 0;
}

// The numbers of each vertex that go into one of the buffers.
static kt_feedback numbers_for(const gl_executable *executable, uint32_t index) {
    const kt_glsl_interface *interface = executable->interface;
    const kt_glsl_capture *first = &interface->captures[index];
    const kt_glsl_capture *last =
        executable->captures_apart ? first : &interface->captures[interface->capture_count - 1];
    return (kt_feedback){.first = first->first,
                         .count = last->first + last->numbers - first->first};
}

void kt_glBeginTransformFeedback(gl_context *gl, GLenum mode) {
    gl_feedback *feedback = gl->feedback;
    if (!ONE_OF(mode, GL_POINTS, GL_LINES, GL_TRIANGLES) ||
        !ALLOWED(!feedback->program, "transform feedback is active already") ||
        !ALLOWED(gl->program && buffer_count(gl->program->executable),
                 "no program with varyings to capture is in use")) {
        return;
    }
    for (uint32_t index = 0; index < buffer_count(gl->program->executable); index++) {
        if (!ALLOWED(feedback->ranges[index].buffer, "no buffer is bound at index %u", index)) {
            return;
        }
    }
    HOLD(feedback->program, gl->program);
    feedback->program->capturers++;
    feedback->mode = mode;
    feedback->vertices = 0;
}

void kt_glEndTransformFeedback(gl_context *gl) {
    if (ALLOWED(gl->feedback->program, "transform feedback is not active")) {
        stop(gl->feedback);
    }
}

void kt_glPauseTransformFeedback(gl_context *gl) {
    if (ALLOWED(is_capturing(gl), "transform feedback is not active, or is paused")) {
        gl->feedback->is_paused = true;
    }
}

void kt_glResumeTransformFeedback(gl_context *gl) {
    if (ALLOWED(gl->feedback->is_paused, "transform feedback is not paused") &&
        ALLOWED(gl->feedback->program == gl->program, "it began with another program")) {
        gl->feedback->is_paused = false;
    }
}

// --- Draws ---------------------------------------------------------------------------------------

static uint32_t corners_of(const gl_feedback *feedback) {
    return feedback->mode == GL_TRIANGLES ? 3 : feedback->mode == GL_LINES ? 2 : 1;
}

static uint64_t vertices_of(const gl_feedback *feedback, const kt_streams *streams) {
    return (uint64_t)(streams->count - streams->count % corners_of(feedback)) *
           streams->instance_count;
}

// In vertices, from the start of the range.
static size_t room_of(const gl_feedback *feedback, uint32_t index) {
    return kt_drv_range_bytes(&feedback->ranges[index]) / 4 /
           numbers_for(feedback->program->executable, index).count;
}

bool kt_drv_prepare_capture(gl_context *gl, gl_draw_call *call) {
    const gl_feedback *feedback = gl->feedback;
    const gl_executable *executable = feedback->program->executable;
    const uint32_t corners = executable->first_half ? executable->interface->geometry.output_corners
                                                    : corners_of_mode(call->mode);
    if (!ALLOWED(is_desktop(gl) || !call->streams.index_bytes,
                 "transform feedback takes no indices") ||
        !ALLOWED(is_desktop(gl) ? corners == corners_of(feedback)
                                : call->mode->name == feedback->mode,
                 "transform feedback began with another mode")) {
        return false;
    }
    const uint64_t vertices = vertices_of(feedback, &call->streams);
    call->captures_now = call->streams.index_bytes || call->mode->name != feedback->mode;
    for (uint32_t index = 0; index < buffer_count(executable); index++) {
        const bool fits = feedback->vertices + vertices <= room_of(feedback, index);
        call->captures_now |= !fits;
        if (!ALLOWED(fits || is_desktop(gl),
                     "the feedback buffer at index %u has room for only %zu vertices", index,
                     room_of(feedback, index)) ||
            !kt_drv_check_unmapped(gl, feedback->ranges[index].buffer)) {
            return false;
        }
    }
    for (uint32_t index = 0; index < buffer_count(executable); index++) {
        gl_buffer *buffer = feedback->ranges[index].buffer;
        // Draws that go on filling it need not wait for each other.
        const bool goes_on =
            !call->captures_now &&
            (vertices == 0 || (feedback->vertices > 0 && kt_drv_is_written(buffer->store)));
        if (!goes_on && size_of_buffer(buffer) > 0 && !kt_drv_write_buffer(gl, buffer, false)) {
            return false;
        }
    }
    return true;
}

void kt_drv_aim_capture(const gl_context *gl, kt_draw_extras *extras) {
    const gl_feedback *feedback = gl->feedback;
    const gl_executable *executable = feedback->program->executable;
    for (uint32_t index = 0; index < buffer_count(executable); index++) {
        const gl_range *range = &feedback->ranges[index];
        const size_t room = room_of(feedback, index);
        kt_feedback *own = &extras->feedback[index];
        if (room <= feedback->vertices) {
            memset(extras->feedback, 0, sizeof extras->feedback);
            return;
        }
        *own = numbers_for(executable, index);
        own->data =
            range->buffer->store->data + range->offset + feedback->vertices * own->count * 4;
        own->size = (size_t)(room - feedback->vertices) * own->count * 4;
    }
}

void kt_drv_count_capture(gl_context *gl, uint64_t primitives) {
    gl->feedback->vertices += primitives * corners_of(gl->feedback);
    if (gl->tally) {
        gl->tally->counts.captured_primitives += primitives;
    }
}

bool kt_drv_record_capture(gl_context *gl, const kt_streams *streams, kt_draw_extras *extras) {
    gl_feedback *feedback = gl->feedback;
    const uint64_t vertices = vertices_of(feedback, streams);
    if (vertices > 0) {
        kt_drv_aim_capture(gl, extras);
    }
    for (uint32_t index = 0; index < KT_MAX_FEEDBACK && extras->feedback[index].data; index++) {
        extras->feedback[index].size = (size_t)vertices * extras->feedback[index].count * 4;
        if (!kt_drv_use(feedback->ranges[index].buffer->store, true)) {
            return false;
        }
    }
    feedback->vertices += vertices;
    return true;
}
