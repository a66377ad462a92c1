#include "frames/frames.h"

#include <stdlib.h>

// To and fro in tenths of a degree, so that a long run times the same view as a short one.
static float sway_degrees(uint32_t frame) {
    return 0.1f * (float)(abs((int)((frame + 60) % 80) - 40) - 20);
}

// Takes a scene, or else an input.
static const kt_frame *run_frame(kt_scene *scene, kt_input *input, const kt_backend *backend,
                                 uint32_t index, kt_error *error) {
    const kt_frame_options options = {.turn_degrees = sway_degrees(index)};
    const kt_frame *frame =
        scene ? kt_scene_frame(scene, &options, error) : kt_input_frame(input, &options, error);
    return frame && kt_backend_execute(backend, NULL, frame, error) == KT_RENDERED ? frame : NULL;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void summarise(double *times, kt_timing *timing) {
    const uint32_t count = timing->frames;
    qsort(times, count, sizeof *times, ascending);
    timing->min_ms = times[0];
    timing->max_ms = times[count - 1];
    timing->median_ms = (times[(count - 1) / 2] + times[count / 2]) / 2;
    for (uint32_t i = 0; i < count; i++) {
        timing->mean_ms += times[i] / count;
    }
}

static bool time_frames(kt_scene *scene, kt_input *input, const kt_backend *backend,
                        uint32_t frames, kt_timing *timing, kt_error *error) {
    if (frames < 1 || frames > KT_MAX_TIMED_FRAMES) {
        return KT_FAIL(error, "cannot time %u frames: the range is 1 to %d", frames,
                       KT_MAX_TIMED_FRAMES);
    }
    double *times = calloc(frames, sizeof *times);
    if (!times) {
        return KT_FAIL(error, "out of memory");
    }
    const kt_frame *frame = run_frame(scene, input, backend, 0, error);
    for (uint32_t i = 0; frame && i < frames; i++) {
        const double start = kt_now_ms();
        frame = run_frame(scene, input, backend, i + 1, error);
        times[i] = kt_now_ms() - start;
    }
    if (frame) {
        *timing = (kt_timing){.frames = frames, .width = frame->width, .height = frame->height};
        summarise(times, timing);
    }
    free(times);
    return frame != NULL;
}

bool kt_time_frames(kt_scene *scene, const kt_backend *backend, uint32_t frames, kt_timing *timing,
                    kt_error *error) {
    KT_STANDARD_MODE;
    return time_frames(scene, NULL, backend, frames, timing, error);
}

bool kt_time_input(kt_input *input, const kt_backend *backend, uint32_t frames, kt_timing *timing,
                   kt_error *error) {
    KT_STANDARD_MODE;
    return time_frames(NULL, input, backend, frames, timing, error);
}
