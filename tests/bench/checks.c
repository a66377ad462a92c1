// What judging an image and tracing a pixel cost, in plain frames.
#include "bench.h"

#include <math.h>

enum { ROUNDS = 5 };

typedef struct costs {
    double frame_ms, judge_ms, trace_ms; // each the least of several
    double wide_share;
} costs;

static bool trace_centre(kt_context *context, const kt_scene *scene, const kt_frame *frame,
                         kt_error *error) {
    const kt_trace_request centre = {.x = (int32_t)frame->width / 2,
                                     .y = (int32_t)frame->height / 2};
    kt_tracer *tracer = kt_tracer_create(context, frame, error);
    kt_trace *trace = tracer ? kt_trace_create(tracer, scene, &centre, error) : NULL;
    const bool traced = trace != NULL;
    kt_trace_destroy(trace);
    kt_tracer_destroy(tracer);
    return traced;
}

static bool time_checks(kt_context *context, kt_scene *scene, costs *result, kt_error *error) {
    const kt_frame *frame = kt_scene_frame(scene, NULL, error);
    kt_image image;
    if (!frame || !kt_image_create(&image, frame->width, frame->height, error)) {
        return false;
    }
    *result = (costs){HUGE_VAL, HUGE_VAL, HUGE_VAL, 0};
    const kt_judge_desc desc = {.frame = frame, .actual = &image};
    bool done = true;
    for (int round = 0; done && round < ROUNDS; round++) {
        kt_judgement judgement = {0};
        const double start = kt_now_ms();
        done = kt_render(context, frame, &(kt_output){.pixels = image.pixels}, error);
        const double rendered = kt_now_ms();
        done = done && kt_judge(context, &desc, &judgement, error) != KT_TROUBLE;
        const double judged = kt_now_ms();
        done = done && trace_centre(context, scene, frame, error);
        *result = (costs){fmin(result->frame_ms, rendered - start),
                          fmin(result->judge_ms, judged - rendered),
                          fmin(result->trace_ms, kt_now_ms() - judged), judgement.wide_share};
    }
    kt_image_free(&image);
    return done;
}

bool bench_checks(const bench *self, kt_error *error) {
    static const char *const usual[] = {"sponza-flat", "sponza-textured", "sponza-lit", NULL};
    const kt_renderer renderer = {kt_context_create(&self->context, error),
                                  .overrides = {.width = self->width, .height = self->height}};
    bool done = renderer.context != NULL;
    bench_table("Judging and tracing, in plain frames",
                "Row | Judging a correct image | Tracing a pixel | Wide");
    for (const bench_row *row = bench_rows; done && row->name; row++) {
        if (!bench_chooses(self, row, usual)) {
            continue;
        }
        kt_scene *scene = bench_open_row(row, &self->folders, renderer, error);
        costs cost;
        done = scene && time_checks(renderer.context, scene, &cost, error);
        kt_scene_destroy(scene);
        if (done) {
            printf("| `%s` | %.1f | %.2f | %.1f%% |\n", row->name, cost.judge_ms / cost.frame_ms,
                   cost.trace_ms / cost.frame_ms, 100 * cost.wide_share);
        }
    }
    kt_context_destroy(renderer.context);
    return done;
}
