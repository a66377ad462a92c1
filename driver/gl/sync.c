// Flushes and fences: sections 5.1 and 5.2 of ES 3.0. Whatever could show that a draw is pending
// draws it first, so a program can never tell. Every fence is therefore signalled from the start.
#include "context.h"

void kt_glFlush(gl_context *gl) {
    gl_surface *surface = gl->default_draw->surface;
    if (surface && surface->show && surface->is_measured &&
        (surface->visual.is_single || IS_ONE_OF(gl->default_draw->draw_buffers[0], GL_FRONT,
                                                GL_FRONT_LEFT, GL_LEFT, GL_FRONT_AND_BACK))) {
        surface->show(surface->window, kt_drv_swap(surface));
    }
}

// Programs time their frames by it.
void kt_glFinish(gl_context *gl) {
    kt_glFlush(gl);
    kt_drv_finish();
}

// A fence's handle is its name.
const gl_class kt_drv_syncs = {.noun = "sync object", SYNC_NAMES, sizeof(gl_object)};

gl_object *kt_drv_find_sync(gl_context *gl, const void *handle) {
    const uintptr_t name = (uintptr_t)handle;
    return name == (GLuint)name ? kt_drv_find(gl, &kt_drv_syncs, (GLuint)name) : NULL;
}

static bool check_sync(gl_context *gl, GLsync sync) {
    return VALUE(kt_drv_find_sync(gl, sync), "there is no sync object %p", (void *)sync);
}

GLsync kt_glFenceSync(gl_context *gl, GLenum condition, GLbitfield flags) {
    const bool is_valid =
        ONE_OF(condition, GL_SYNC_GPU_COMMANDS_COMPLETE) && VALUE(flags == 0, "flags must be 0");
    const uintptr_t name = is_valid ? name_of(kt_drv_add_object(gl, &kt_drv_syncs, 0)) : 0;
    return (GLsync)name; // NOLINT(performance-no-int-to-ptr)
}

GLboolean kt_glIsSync(gl_context *gl, GLsync sync) {
    return kt_drv_find_sync(gl, sync) != NULL;
}

void kt_glDeleteSync(gl_context *gl, GLsync sync) {
    if (sync && check_sync(gl, sync)) {
        kt_drv_forget(gl, kt_drv_find_sync(gl, sync));
    }
}

GLenum kt_glClientWaitSync(gl_context *gl, GLsync sync, GLbitfield flags, GLuint64 timeout) {
    (void)timeout;
    return check_sync(gl, sync) &&
                   VALUE(flags <= GL_SYNC_FLUSH_COMMANDS_BIT, "flags has unknown bits: %#x", flags)
               ? GL_ALREADY_SIGNALED
               : GL_WAIT_FAILED;
}

void kt_glWaitSync(gl_context *gl, GLsync sync, GLbitfield flags, GLuint64 timeout) {
    (void)(check_sync(gl, sync) && VALUE(flags == 0, "flags must be 0") &&
           VALUE(timeout == GL_TIMEOUT_IGNORED, "timeout must be GL_TIMEOUT_IGNORED"));
}

void kt_glGetSynciv(gl_context *gl, GLsync sync, GLenum name, GLsizei room, GLsizei *length,
                    GLint *result) {
    static const gl_choices names =
        CHOICES(GL_OBJECT_TYPE, GL_SYNC_STATUS, GL_SYNC_CONDITION, GL_SYNC_FLAGS);
    static const GLint answers[] = {GL_SYNC_FENCE, GL_SIGNALED, GL_SYNC_GPU_COMMANDS_COMPLETE, 0};
    if (!check_sync(gl, sync) || !AMONG(names, name) || !NOT_NEGATIVE(room)) {
        return;
    }
    if (room > 0) {
        kt_drv_reply(gl, one_number(answers[index_in(&names, name)]), AS_INT, result);
    }
    if (length) {
        *length = room > 0;
    }
}
