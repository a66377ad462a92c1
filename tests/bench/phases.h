// Times the thread pool's loops from outside, through the linker's --wrap.
#ifndef KT_TESTS_BENCH_PHASES_H
#define KT_TESTS_BENCH_PHASES_H

typedef struct bench_phases {
    double serial_ms;   // outside any loop of two jobs or more
    double parallel_ms; // inside them
    double busy_ms;     // inside their jobs, summed over the threads
} bench_phases;

void bench_phases_begin(void);
// Adds the times since then.
void bench_phases_end(bench_phases *sum);

#endif
