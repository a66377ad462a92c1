// Preloaded into glmark2, which asks for X's events before each frame and animates by the clock.
#include "turns.h"

#include <time.h>

int XPending(void *display);

int XPending(void *display) {
    (void)display;
    bench_gl_await_frame();
    return 0;
}

int clock_gettime(clockid_t clock, struct timespec *now) { // NOLINT(readability-inconsistent-*)
    (void)clock;
    const int64_t nanoseconds = (int64_t)(1e9 * (1000 + bench_gl_seconds()));
    *now = (struct timespec){(time_t)(nanoseconds / 1000000000), (long)(nanoseconds % 1000000000)};
    return 0;
}
