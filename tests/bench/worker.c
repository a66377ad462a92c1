// The inside of a worker.
#include "worker.h"
#include "build_settings.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <xxhash.h>

typedef struct server {
    bench_task task;
    bench_reply reply;
    kt_context *context;
    kt_shader_file *shaders;
    kt_scene *scene;
    kt_input *frag;         // or that
    kt_backend backends[2]; // for JOB_FRAME and JOB_PREPASS_FRAME
    kt_image store;
} server;

static bool set_up_mesa(const bench_task *task) {
    // Given one thread it would still use two, setting triangles up on the caller's.
    char threads[16];
    (void)snprintf(threads, sizeof threads, "%u",
                   task->context.threads == 1 ? 0 : task->context.threads);
    int failures = setenv("LP_NUM_THREADS", threads, 1) + setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    if (task->context.isa == KT_ISA_SSE2) {
        failures += setenv("GALLIUM_OVERRIDE_CPU_CAPS", "sse2", 1) +
                    setenv("LP_FORCE_SSE2", "1", 1) + setenv("LP_NATIVE_VECTOR_WIDTH", "128", 1);
    }
    // The user's own cache may hold shaders that were built under other settings.
    failures += task->without_shader_cache
                    ? setenv("MESA_SHADER_CACHE_DISABLE", "true", 1)
                    : setenv("MESA_SHADER_CACHE_DIR", KT_BUILD_DIR "/mesa-cache", 1);
    return failures == 0;
}

static bool open_backend(server *self, bench_job job, kt_error *error) {
    kt_backend *backend = &self->backends[job];
    if (backend->render) {
        return true;
    }
    if (!self->task.llvmpipe) {
        return kt_backend_open_cpu(backend, self->context, error);
    }
    const kt_gl_desc desc = {.software = true,
                             .depth_prepass = job == JOB_PREPASS_FRAME,
                             .shaders = kt_shader_file_twins(self->shaders)};
    return kt_backend_open_gl_with(backend, &desc, error) &&
           (strstr(backend->name, "llvmpipe") ||
            KT_FAIL(error, "the software driver is %s, not llvmpipe", backend->name));
}

static const kt_frame *frame_of(server *self, const kt_frame_options *options, kt_error *error) {
    return self->frag ? kt_input_frame(self->frag, options, error)
                      : kt_scene_frame(self->scene, options, error);
}

static bool measure_frame(server *self, kt_error *error) {
    const kt_frame *frame = frame_of(self, NULL, error);
    if (!frame) {
        return false;
    }
    self->reply.pixels = (double)frame->width * frame->height;
    for (const kt_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        for (const kt_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
            self->reply.triangles +=
                draw->count ? draw->count : kt_mesh_primitive_count(draw->mesh) - draw->first;
        }
    }
    return kt_image_create(&self->store, frame->width, frame->height, error);
}

static bool open_row(server *self, kt_error *error) {
    const bench_task *task = &self->task;
    const bench_row *row = bench_find_row(task->row, true);
    if (!set_up_mesa(task)) {
        return KT_FAIL(error, "out of memory");
    }
    if (!(self->context = kt_context_create(&task->context, error)) ||
        (row->shaders &&
         !(self->shaders = kt_shader_file_load(self->context, row->shaders, stderr, error)))) {
        return false;
    }
    self->reply.idle_megabytes = bench_peak_megabytes();
    const kt_renderer renderer = {self->context,
                                  .overrides = {.width = task->width,
                                                .height = task->height,
                                                .textures = &row->texture,
                                                .texture_count = row->texture != NULL},
                                  .shader_list = kt_shader_file_list(self->shaders)};
    self->frag = row->frag ? kt_input_open(&renderer, row->frag, error) : NULL;
    self->scene = row->frag ? NULL : bench_open_row(row, &task->folders, renderer, error);
    if ((!self->frag && !self->scene) ||
        (task->llvmpipe && row->for_llvmpipe &&
         !kt_scene_assign(self->scene, row->for_llvmpipe, error)) ||
        !measure_frame(self, error) || !open_backend(self, JOB_FRAME, error)) {
        return false;
    }
    (void)snprintf(self->reply.renderer, sizeof self->reply.renderer, "%s",
                   self->backends[JOB_FRAME].name);
    return true;
}

// The camera turns, so that no frame can reuse the one before.
static bool draw(server *self, bench_job job, uint32_t index, kt_error *error) {
    const kt_frame_options options = {.turn_degrees = 0.1f * (float)(index % 16)};
    const kt_frame *frame = frame_of(self, &options, error);
    return frame && open_backend(self, job, error) &&
           kt_backend_execute(&self->backends[job], NULL, frame, error) == KT_RENDERED;
}

// A move, unlike a turn, has the scene build its passes again.
static bool draw_in_phases(server *self, uint32_t index, kt_error *error) {
    bench_phases_begin();
    const bool drawn =
        kt_scene_assign(self->scene,
                        index % 2 ? "camera.transform.up=0 1 0" : "camera.transform.up=0 1 0.001",
                        error) &&
        draw(self, JOB_FRAME, index, error);
    bench_phases_end(&self->reply.phases);
    return drawn;
}

static bool take_picture(server *self, bench_job timed, kt_error *error) {
    const bench_path path = bench_picture_path(&self->task, self->task.llvmpipe);
    kt_image image;
    const kt_backend *backend = &self->backends[timed];
    if (self->frag ? kt_input_render(self->frag, backend, NULL, &image, error) != KT_RENDERED
                   : !kt_scene_render(self->scene, backend, &image, error)) {
        return false;
    }
    self->reply.hash = XXH3_64bits(image.pixels, (size_t)image.width * image.height * 4);
    const bool kept = kt_image_write_png(&image, path.text, false, error);
    kt_image_free(&image);
    return kept;
}

static bool run_job(server *self, bench_job job, uint32_t index, kt_error *error) {
    switch (job) {
    case JOB_PHASES: return draw_in_phases(self, index, error);
    case JOB_ARITHMETIC: bench_arithmetic(self->context); return true;
    case JOB_STORE: bench_store(self->context, &self->store); return true;
    case JOB_PICTURE: return take_picture(self, (bench_job)index, error);
    default: return draw(self, job, index, error);
    }
}

static bool time_jobs(server *self, bench_request request, kt_error *error) {
    self->reply.phases = (bench_phases){0};
    const double start = kt_now_ms();
    bool done = true;
    for (uint32_t index = 0; done && index < request.count; index++) {
        done = run_job(self, request.job, request.first + index, error);
    }
    self->reply.ms = (kt_now_ms() - start) / request.count;
    return done;
}

// llvmpipe frees its bins after each frame. If the system got them back, it would lose up to a
// third of its time to page faults. The first frame goes without this, so that its peak is the
// usual one.
static void keep_freed_memory(void) {
    (void)mallopt(M_MMAP_THRESHOLD, 1 << 25);
    (void)mallopt(M_TRIM_THRESHOLD, INT_MAX);
}

static bool receive(void *data, size_t size) {
    return recv(STDIN_FILENO, data, size, MSG_WAITALL) == (ssize_t)size;
}

static bool answer(bench_reply *reply, bool done) {
    reply->done = done;
    reply->peak_megabytes = bench_peak_megabytes();
    return send(STDIN_FILENO, reply, sizeof *reply, MSG_NOSIGNAL) == sizeof *reply && done;
}

int bench_serve(void) {
    server self = {0};
    kt_error *error = &self.reply.error;
    bool done =
        receive(&self.task, sizeof self.task) && answer(&self.reply, open_row(&self, error));
    for (bench_request request; done && receive(&request, sizeof request);) {
        done = answer(&self.reply, time_jobs(&self, request, error));
        keep_freed_memory();
    }
    kt_backend_close(&self.backends[JOB_PREPASS_FRAME]);
    kt_backend_close(&self.backends[JOB_FRAME]);
    kt_image_free(&self.store);
    kt_input_close(self.frag);
    kt_scene_destroy(self.scene);
    kt_shader_file_close(self.shaders);
    kt_context_destroy(self.context);
    return done ? 0 : 2;
}
