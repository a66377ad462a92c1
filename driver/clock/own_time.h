// The time that a thread sees, in nanoseconds from the program's start.
#ifndef KT_DRIVER_OWN_TIME_H
#define KT_DRIVER_OWN_TIME_H

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT and the newer waits
#include <dlfcn.h>
#include <stdint.h>
#include <time.h>

#define HIDDEN __attribute__((visibility("hidden")))

// The C library's own function. Threads that race store the same value.
#define REAL(name)                                   \
    __extension__({                                  \
        static void *_Atomic found;                  \
        void *known = found;                         \
        if (!known) {                                \
            found = known = dlsym(RTLD_NEXT, #name); \
        }                                            \
        (__typeof__(&(name)))known;                  \
    })

enum { MILLION = 1000000, BILLION = 1000000000 };

static inline int64_t nanoseconds_of(struct timespec time) {
    const int64_t most = INT64_MAX / BILLION / 2; // some wait "for ever" by the largest number
    return (time.tv_sec < most ? (int64_t)time.tv_sec : most) * BILLION + time.tv_nsec;
}

static inline struct timespec timespec_of(int64_t nanoseconds) {
    return (struct timespec){(time_t)(nanoseconds / BILLION), (long)(nanoseconds % BILLION)};
}

// Until a deadline on any of the program's clocks, or 0.
HIDDEN int64_t kt_clock_time_left(struct timespec deadline);
// This thread has waited that long, and nothing came.
HIDDEN void kt_clock_waited(int64_t nanoseconds);

#endif
