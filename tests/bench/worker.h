// A worker is a process that holds one row and one renderer, and times a job whenever it is asked.
// So two releases of Mesa can take turns, and each renderer has a first frame and a peak of its
// own.
#ifndef KT_TESTS_BENCH_WORKER_H
#define KT_TESTS_BENCH_WORKER_H

#include "bench.h"
#include "phases.h"

#include <sys/types.h>

// A worker reads a task and then requests from its standard input, and replies there to each.
typedef struct bench_task {
    char row[64];
    uint32_t width, height;
    kt_context_desc context; // llvmpipe keeps to it too, in its threads and in KT_ISA_SSE2
    bool llvmpipe, without_shader_cache, cpu_time, in_window;
    bench_folders folders;
    bench_path pictures;
} bench_task;

typedef enum bench_job {
    JOB_FRAME,
    JOB_PREPASS_FRAME,
    JOB_PHASES, // a frame that is built anew, with its phases timed
    JOB_ARITHMETIC,
    JOB_STORE,
    JOB_PICTURE // hashes and saves the image of the job that the request's `first` names
} bench_job;

typedef struct bench_request {
    bench_job job;
    uint32_t first, count; // each frame has its own view
} bench_request;

typedef struct bench_reply {
    bool done;
    kt_error error;
    double ms;                             // the mean
    double peak_megabytes, idle_megabytes; // now, and before the row was opened
    double pixels, triangles;              // of the output, and of all draws
    bench_phases phases;
    uint64_t hash;
    char renderer[128];
} bench_reply;

// The main function of a worker that draws a scene.
int bench_serve(void);

bool bench_receive(void *data, size_t size);
// Returns `done`, unless the reply could not be sent.
bool bench_answer(bench_reply *reply, bool done);
double bench_clock_ms(const bench_task *task);
void bench_keep_freed_memory(void);
bench_path bench_picture_path(const bench_task *task, bool llvmpipe);
bool bench_save_picture(const bench_task *task, const kt_image *image, bench_reply *reply);

// --- For the process that runs them --------------------------------------------------------------

typedef struct bench_worker {
    pid_t process; // 0: not running
    int socket;
    bench_reply reply; // the latest
} bench_worker;

bench_task bench_task_for(const bench *self, const bench_row *row);
// Returns once the row is decoded, or a GL program has drawn its first frame. `mesa` is the prefix
// of another Mesa, or NULL.
bool bench_worker_start(bench_worker *worker, const bench_task *task, const char *mesa,
                        kt_error *error);
bool bench_worker_ask(bench_worker *worker, bench_request request, kt_error *error);
// Also for workers of zeros. Their replies stay.
void bench_workers_stop(bench_worker *workers, size_t count);

enum { BENCH_MAX_TURNS = 999 };

typedef struct bench_runner {
    bench_worker *worker;
    bench_job job;
    bool rival; // only the fastest of these counts, so one that is far behind drops out
    double ms;  // the result: the median of its turns, or HUGE_VAL once it has dropped out

    double least_ms, times[BENCH_MAX_TURNS];
} bench_runner;

// The runners take turns, so that noise hits all of them, for about that many seconds.
bool bench_race(const bench *self, bench_runner *runners, size_t count, double seconds,
                kt_error *error);

#endif
