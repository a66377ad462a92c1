// What every kind of worker needs to serve its turns.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for syscall()
#include "worker.h"

#include <malloc.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

bool bench_receive(void *data, size_t size) {
    return recv(STDIN_FILENO, data, size, MSG_WAITALL) == (ssize_t)size;
}

bool bench_answer(bench_reply *reply, bool done) {
    reply->done = done;
    reply->peak_megabytes = bench_peak_megabytes();
    return send(STDIN_FILENO, reply, sizeof *reply, MSG_NOSIGNAL) == sizeof *reply && done;
}

// glmark2's clock_gettime() is the benchmark's own.
double bench_clock_ms(const bench_task *task) {
    struct timespec now;
    (void)syscall(SYS_clock_gettime, task->cpu_time ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC,
                  &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

// llvmpipe frees its bins after each frame. If the system got them back, it would lose up to a
// third of its time to page faults.
void bench_keep_freed_memory(void) {
    (void)mallopt(M_MMAP_THRESHOLD, 1 << 25);
    (void)mallopt(M_TRIM_THRESHOLD, INT_MAX);
}

bench_path bench_picture_path(const bench_task *task, bool llvmpipe) {
    return bench_join(task->pictures.text, task->row, llvmpipe ? "-llvmpipe.png" : "-karat.png");
}

bool bench_save_picture(const bench_task *task, const kt_image *image, bench_reply *reply) {
    reply->hash = XXH3_64bits(image->pixels, (size_t)image->width * image->height * 4);
    return kt_image_write_png(image, bench_picture_path(task, task->llvmpipe).text, false,
                              &reply->error);
}
