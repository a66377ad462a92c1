#include "phases.h"

#include "raster/pool.h"

#include "inspect/inspect.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
__typeof__(kt_pool_run) __real_kt_pool_run, __wrap_kt_pool_run;

// The wrapper has no argument to carry this.
static struct {
    bool running;
    double start, parallel_ms;
    kt_job *job;
    struct {
        _Alignas(64) double ms;
    } busy[KT_MAX_THREADS];
} watch;

static void time_job(void *user, uint32_t index, uint32_t thread) {
    const double start = kt_now_ms();
    watch.job(user, index, thread);
    watch.busy[thread].ms += kt_now_ms() - start;
}

void __wrap_kt_pool_run(kt_pool *pool, uint32_t count, kt_job *job, void *user) {
    if (!watch.running || count < 2) {
        __real_kt_pool_run(pool, count, job, user);
        return;
    }
    watch.job = job;
    const double start = kt_now_ms();
    __real_kt_pool_run(pool, count, time_job, user);
    watch.parallel_ms += kt_now_ms() - start;
}
// NOLINTEND(bugprone-reserved-identifier)

void bench_phases_begin(void) {
    watch = (__typeof__(watch)){.running = true};
    watch.start = kt_now_ms();
}

void bench_phases_end(bench_phases *sum) {
    sum->serial_ms += kt_now_ms() - watch.start - watch.parallel_ms;
    sum->parallel_ms += watch.parallel_ms;
    for (int thread = 0; thread < KT_MAX_THREADS; thread++) {
        sum->busy_ms += watch.busy[thread].ms;
    }
    watch.running = false;
}
