// What the benchmark asks of the operating system and the processor.
#ifndef KT_TESTS_BENCH_MACHINE_H
#define KT_TESTS_BENCH_MACHINE_H

#include "inspect/inspect.h"

#include <limits.h>

typedef struct bench_path {
    char text[PATH_MAX];
} bench_path;

// Too long a path gives an empty one, which nothing opens.
bench_path bench_join(const char *folder, const char *name, const char *suffix);

typedef struct bench_folders {
    bench_path assets, scratch;
} bench_folders;

bool bench_folders_open(bench_folders *folders, kt_error *error);
void bench_folders_close(const bench_folders *folders);

void bench_cpu_name(char name[128]);
// The most that this process has held in memory.
double bench_peak_megabytes(void);
double bench_gigahertz(void);
// A fixed amount of work that touches no memory.
void bench_arithmetic(kt_context *context);
// Fills the memory on all threads.
void bench_store(kt_context *context, kt_image *image);

#endif
