#include "machine.h"
#include "support/assets.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bench_path bench_join(const char *folder, const char *name, const char *suffix) {
    bench_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s%s", folder, name, suffix) >= PATH_MAX) {
        path.text[0] = '\0';
    }
    return path;
}

bool bench_folders_open(bench_folders *folders, kt_error *error) {
    const char *assets = assets_folder(), *temporary = getenv("TMPDIR");
    if (!realpath(assets, folders->assets.text)) {
        folders->assets = bench_join(assets, "", ""); // only some rows need it
    }
    folders->scratch = bench_join(temporary ? temporary : "/tmp", "karat-bench-XXXXXX", "");
    return mkdtemp(folders->scratch.text) || KT_FAIL(error, "cannot make a temporary folder");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void bench_folders_close(const bench_folders *folders) {
    (void)nftw(folders->scratch.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

// Finds the first line "KEY: VALUE".
static void read_value(const char *path, const char *key, char value[128]) {
    (void)snprintf(value, 128, "unknown");
    FILE *file = fopen(path, "r");
    if (!file) {
        return;
    }
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strncmp(line, key, strlen(key)) == 0 &&
            sscanf(line + strlen(key), " : %127[^\n]", value) == 1) {
            break;
        }
    }
    (void)fclose(file);
}

void bench_cpu_name(char name[128]) {
    read_value("/proc/cpuinfo", "model name", name);
}

// getrusage() would start from the parent's figure.
double bench_peak_megabytes(void) {
    char kibibytes[128];
    read_value("/proc/self/status", "VmHWM", kibibytes);
    return strtod(kibibytes, NULL) * 1024 / 1e6;
}

// Each operation waits for the one before, and takes a cycle.
double bench_gigahertz(void) {
    enum { STEPS = 1 << 21, TRIES = 9 };
    double least_ms = HUGE_VAL;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        const double start = kt_now_ms();
        for (uint64_t step = 0, value = 1; step < STEPS; step++) {
            value = ((value ^ step) + step) ^ STEPS;
            value += value >> 3;
            __asm__ volatile("" : "+r"(value));
        }
        least_ms = fmin(least_ms, kt_now_ms() - start);
    }
    return 5.0 * STEPS / least_ms / 1e6;
}

// The sums are independent, so that they keep a core as busy as a shader does.
static void calculate(void *user, uint32_t index, uint32_t thread) {
    typedef float four __attribute__((vector_size(16)));
    four sums[12];
    for (uint32_t sum = 0; sum < 12; sum++) {
        sums[sum] = (four){0, 1, 2, 3} + (float)(index + sum);
    }
    for (int step = 0; step < 5000; step++) {
#pragma GCC unroll 12
        for (int sum = 0; sum < 12; sum++) {
            sums[sum] = sums[sum] * 0.999f + 1.0f;
        }
    }
    __asm__ volatile("" : : "r"(sums) : "memory");
    (void)user, (void)thread;
}

void bench_arithmetic(kt_context *context) {
    kt_parallel_for(context, 1024, calculate, NULL);
}

enum { BANDS = 16 };

static void store_band(void *user, uint32_t index, uint32_t thread) {
    const kt_image *image = user;
    const size_t bytes = (size_t)image->width * image->height * 4 / BANDS;
    memset((char *)image->pixels + index * bytes, (int)thread + 1, bytes);
}

void bench_store(kt_context *context, kt_image *image) {
    kt_parallel_for(context, BANDS, store_band, image);
}
