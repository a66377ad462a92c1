#include "turns.h"

#include <GLES3/gl3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Each turn has its own view, which all renderers share.
static const double picture_seconds = 5.3, turn_seconds = 0.25, frame_seconds = 0.001;

static bench_task task;
static bench_reply reply;
static kt_image picture;
static double seconds;

const bench_task *bench_gl_task(void) {
    if (!task.row[0] && !bench_receive(&task, sizeof task)) {
        _exit(2);
    }
    return &task;
}

double bench_gl_seconds(void) {
    return seconds;
}

void bench_gl_fail(const char *reason) {
    kt_error_set(&reply.error, "%s", reason);
    (void)bench_answer(&reply, false);
    _exit(2);
}

static void answer(void) {
    if (glGetError() != GL_NO_ERROR) {
        bench_gl_fail("GL reports an error");
    }
    (void)bench_answer(&reply, true);
}

// A driver that is not found gives way to another in silence.
static void introduce(void) {
    (void)snprintf(reply.renderer, sizeof reply.renderer, "%s, %s", glGetString(GL_RENDERER),
                   glGetString(GL_VERSION));
    if (!strstr(reply.renderer, task.llvmpipe ? "llvmpipe" : "Karat")) {
        bench_gl_fail("the program draws on another driver");
    }
    glFinish();
    reply.ms = bench_clock_ms(&task);
    answer();
}

static void keep_picture(void) {
    if (!kt_image_create(&picture, task.width, task.height, &reply.error)) {
        bench_gl_fail(reply.error.message);
    }
    for (uint32_t row = 0; row < task.height; row++) {
        glReadPixels(0, (GLint)(task.height - 1 - row), (GLsizei)task.width, 1, GL_RGBA,
                     GL_UNSIGNED_BYTE, (uint32_t *)picture.pixels + (size_t)row * task.width);
    }
    bench_keep_freed_memory();
}

static bench_request next_frames(void) {
    for (bench_request request; bench_receive(&request, sizeof request); answer()) {
        if (request.job != JOB_PICTURE) {
            return request;
        }
        if (!bench_save_picture(&task, &picture, &reply)) {
            bench_gl_fail(reply.error.message);
        }
    }
    _exit(0);
}

// The first frame answers the task. The third gives the picture, since glmark2 reads its clock at
// the end of the frame before.
void bench_gl_await_frame(void) {
    static uint32_t frames, left;
    static bench_request request;
    static double start;
    (void)bench_gl_task();
    if (++frames <= 3) {
        if (frames == 2) {
            introduce();
            seconds = picture_seconds;
        }
        return;
    }
    if (frames == 4) {
        keep_picture();
    } else if (--left == 0) {
        glFinish();
        reply.ms = (bench_clock_ms(&task) - start) / request.count;
        answer();
    }
    if (left == 0) {
        request = next_frames();
        left = request.count;
        start = bench_clock_ms(&task);
    }
    seconds =
        picture_seconds + turn_seconds * request.first + frame_seconds * (request.count - left);
}
