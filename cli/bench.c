#include "command.h"

static const kt_flag frames = {"--frames", "N", "how many frames to time (100)"};

static bool report(const kt_options *options, const char *backend, const kt_timing *timing,
                   kt_error *error) {
    if (options->given & KT_OPTION_JSON) {
        return kt_json_print(json_pack("{sfsfsfsfsisisiso}", "median_ms", timing->median_ms,
                                       "mean_ms", timing->mean_ms, "min_ms", timing->min_ms,
                                       "max_ms", timing->max_ms, "frames", (int)timing->frames,
                                       "width", (int)timing->width, "height", (int)timing->height,
                                       "backend", kt_json_text(backend)),
                             error);
    }
    printf("median %.3f ms, from %.3f to %.3f, over %u frames of %ux%u (%s)\n", timing->median_ms,
           timing->min_ms, timing->max_ms, timing->frames, timing->width, timing->height, backend);
    return true;
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    uint32_t count = 100;
    if (!kt_flag_number(options, &frames, 1, KT_MAX_TIMED_FRAMES, &count, error)) {
        return KT_TROUBLE;
    }
    kt_input *input = kt_input_open(renderer, options->operands[0], error);
    kt_timing timing;
    bool done = input && kt_time_input(input, &renderer->backend, count, &timing, error);
    if (done) {
        kt_print_input_warnings(input);
        done = report(options, renderer->backend.name, &timing, error);
    }
    kt_input_close(input);
    return done ? KT_MATCH : KT_TROUBLE;
}

const kt_command kt_bench_command = {
    .name = "bench",
    .usage = "karat bench INPUT",
    .summary = "Time whole frames, from components to pixels, while the camera turns slightly.",
    .example = "karat bench statue.glb --frames 200 --threads 4",
    .operand_count = 1,
    .options = KT_SCENE_OPTIONS | KT_CPU_OPTIONS | KT_OPTION_BACKEND | KT_OPTION_JSON,
    .flags = KT_FLAGS(&frames),
    .run = run};
