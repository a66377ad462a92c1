// Time stands still within a frame. A thread that waits for it to pass would then wait for ever, so
// for that thread alone it creeps on, until the frames have caught up.
#include "own_time.h"

#include "clock.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/time.h>

// What a thread may do in one frame before it counts as waiting for the clock.
enum { FREE_READS = 100000, FREE_WAITS = 3, NANOSECONDS_A_READ = 1000 };

// At the start, the machine has been up for 1,000 seconds, and it is 2020-01-01 00:00 UTC.
static const int64_t UPTIME = 1000LL * BILLION, DATE = 1577836800LL * BILLION;

static _Atomic int64_t frames;

static _Thread_local struct {
    int64_t now, frame;
    uint32_t reads, waits; // in that frame
    bool has_read;         // since its last wait
} self __attribute__((tls_model("initial-exec")));

void kt_clock_tick(void) {
    frames++;
}

// Rounded up, so that a program that counts whole steps of 1/FPS never finds one missing.
static int64_t time_of_frame(int64_t frame) {
    static _Atomic int64_t rate;
    if (rate == 0) {
        const char *given = getenv(KT_CLOCK_VARIABLE);
        const int64_t number = given ? strtoll(given, NULL, 10) : 0;
        rate = number > 0 ? number : 60000;
    }
    const int64_t thousandths = 1000 * frame;
    return thousandths / rate * BILLION + (thousandths % rate * BILLION + rate - 1) / rate;
}

static int64_t elapsed(void) {
    const int64_t frame = frames;
    if (frame != self.frame) {
        const int64_t due = time_of_frame(frame);
        self.now = due > self.now ? due : self.now;
        self.frame = frame;
        self.reads = self.waits = 0;
    }
    return self.now;
}

static struct timespec read_clock(int64_t origin) {
    const int64_t now = elapsed();
    self.has_read = true;
    if (self.reads < FREE_READS) {
        self.reads++;
    } else {
        self.now += NANOSECONDS_A_READ;
    }
    return timespec_of(origin + now);
}

int64_t kt_clock_time_left(struct timespec deadline) {
    const int64_t at = nanoseconds_of(deadline);
    const int64_t left = at - (at > DATE / 2 ? DATE : UPTIME) - elapsed();
    return left > 0 ? left : 0;
}

void kt_clock_waited(int64_t nanoseconds) {
    (void)elapsed();
    if (self.has_read && self.waits < FREE_WAITS) {
        self.waits++;
    } else if (self.has_read || self.waits == FREE_WAITS) {
        self.now += nanoseconds;
    }
    self.has_read = false;
}

// --- The C library's names -----------------------------------------------------------------------
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int clock_gettime(clockid_t clock, struct timespec *time) {
    switch (clock) {
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_TAI: *time = read_clock(DATE); return 0;
    case CLOCK_MONOTONIC:
    case CLOCK_MONOTONIC_COARSE:
    case CLOCK_MONOTONIC_RAW:
    case CLOCK_BOOTTIME: *time = read_clock(UPTIME); return 0;
    case CLOCK_PROCESS_CPUTIME_ID: *time = read_clock(0); return 0;
    default: return REAL(clock_gettime)(clock, time);
    }
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    const int result = REAL(gettimeofday)(time, zone);
    const struct timespec now = read_clock(DATE);
    // The header forbids a NULL time, which some pass to ask for the zone.
    struct timeval *volatile wanted = time;
    if (wanted) {
        *wanted = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    }
    return result;
}

time_t time(time_t *copy) {
    const time_t now = read_clock(DATE).tv_sec;
    return copy ? (*copy = now) : now;
}

int timespec_get(struct timespec *time, int base) {
    *time = read_clock(DATE);
    return base == TIME_UTC ? base : 0;
}

clock_t clock(void) {
    return (clock_t)(nanoseconds_of(read_clock(0)) / (BILLION / CLOCKS_PER_SEC));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
