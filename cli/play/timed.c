// Times a replay in a real window, from each tick's input to the end of its blit.
#include "play.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

typedef struct timing {
    double *times, level_ms;
    uint32_t count; // of the ticks that changed the picture
} timing;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_timing(timing *result, bool json) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    qsort(result->times, result->count, sizeof *result->times, ascending);
    const uint32_t last = result->count - 1;
    printf(json ? "{\"frames\": %u, \"median_ms\": %.3f, \"p99_ms\": %.3f, \"max_ms\": %.3f, "
                  "\"level_ms\": %.1f, \"peak_mb\": %.1f}\n"
                : "%u frames: median %.2f ms, 99th percentile %.2f ms, slowest %.2f ms\n"
                  "new level %.0f ms, peak memory %.0f MB\n",
           result->count, result->times[result->count / 2],
           result->times[last - result->count / 100], result->times[last], result->level_ms,
           (double)usage.ru_maxrss * 1024 / 1e6);
}

static bool time_frames(kt_window *window, kt_app *app, const kt_replay *replay, timing *result,
                        kt_error *error) {
    for (uint32_t index = 0; index < kt_replay_length(replay); index++) {
        const double start = kt_now_ms();
        for (kt_event event; kt_window_next_event(window, &event);) {
            if (event.kind == KT_EVENT_CLOSE) {
                return KT_FAIL(error, "interrupted");
            }
        }
        kt_app_tick(app, kt_replay_tick(replay, index));
        if (kt_app_needs_draw(app)) {
            if (!kt_window_show(window, app, error)) {
                return false;
            }
            result->times[result->count++] = kt_now_ms() - start;
        }
    }
    return result->count > 0 || KT_FAIL(error, "the replay never changes the picture");
}

bool kt_play_timed(const kt_replay *replay, kt_context *context, const kt_mode_shaders *shaders,
                   bool json, kt_error *error) {
    timing result = {.times = calloc(kt_replay_length(replay) + 1, sizeof(double))};
    if (!result.times) {
        return KT_FAIL(error, "out of memory");
    }
    kt_window *window = kt_window_open("Karat", kt_replay_size(replay), false, error);
    const double start = kt_now_ms();
    kt_app *app = window ? kt_replay_app(replay, context, shaders, error) : NULL;
    bool timed = app && kt_window_show(window, app, error);
    result.level_ms = kt_now_ms() - start;
    timed = timed && time_frames(window, app, replay, &result, error);
    if (timed) {
        print_timing(&result, json);
    }
    kt_app_destroy(app);
    kt_window_close(window);
    free(result.times);
    return timed;
}
