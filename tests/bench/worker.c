// The inside of a worker that draws a scene.
#include "worker.h"

#include <string.h>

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
        for (uint32_t index = 0; index < pass->draw_count; index++) {
            const kt_draw *draw = &pass->draws[index];
            self->reply.triangles +=
                draw->count ? draw->count : kt_mesh_primitive_count(draw->mesh) - draw->first;
        }
    }
    return kt_image_create(&self->store, frame->width, frame->height, error);
}

static bool open_row(server *self, kt_error *error) {
    const bench_task *task = &self->task;
    const bench_row *row = bench_find_row(task->row, true);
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
    kt_image image;
    const kt_backend *backend = &self->backends[timed];
    if (self->frag ? kt_input_render(self->frag, backend, NULL, &image, error) != KT_RENDERED
                   : !kt_scene_render(self->scene, backend, &image, error)) {
        return false;
    }
    const bool kept = bench_save_picture(&self->task, &image, &self->reply);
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
    const double start = bench_clock_ms(&self->task);
    bool done = true;
    for (uint32_t index = 0; done && index < request.count; index++) {
        done = run_job(self, request.job, request.first + index, error);
    }
    self->reply.ms = (bench_clock_ms(&self->task) - start) / request.count;
    return done;
}

// The first frame does not keep freed memory, so that its peak is the usual one.
int bench_serve(void) {
    server self = {0};
    kt_error *error = &self.reply.error;
    bool done = bench_receive(&self.task, sizeof self.task) &&
                bench_answer(&self.reply, open_row(&self, error));
    for (bench_request request; done && bench_receive(&request, sizeof request);) {
        done = bench_answer(&self.reply, time_jobs(&self, request, error));
        bench_keep_freed_memory();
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
