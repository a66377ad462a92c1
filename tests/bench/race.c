// Starts workers, and has them take turns.
#include "build_settings.h"
#include "worker.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FEWEST_TURNS = 3, MOST_TURNS = 15 };
// A turn holds as many frames as fit in this.
static const double turn_ms = 20;
// Frames longer than this gain nothing from warm caches and threads.
static const double long_frame_ms = 40;
static const double far_behind = 1.25, long_turn_ms = 100;

bench_task bench_task_for(const bench *self, const bench_row *row) {
    bench_task task = {.width = self->width,
                       .height = self->height,
                       .context = self->context,
                       .cpu_time = self->cpu_time,
                       .in_window = self->in_window,
                       .folders = self->folders};
    (void)snprintf(task.row, sizeof task.row, "%s", row->name);
    (void)snprintf(task.pictures.text, PATH_MAX, "%s",
                   self->pictures ? self->pictures : self->folders.scratch.text);
    return task;
}

static bool exchange(bench_worker *worker, const void *data, size_t size, kt_error *error) {
    bench_reply *reply = &worker->reply;
    if (send(worker->socket, data, size, MSG_NOSIGNAL) != (ssize_t)size ||
        recv(worker->socket, reply, sizeof *reply, MSG_WAITALL) != sizeof *reply) {
        return KT_FAIL(error, "a renderer's process ended early");
    }
    return reply->done || KT_FAIL(error, "%s", reply->error.message);
}

static void set(const char *name, const char *value) {
    if (setenv(name, value, 1) != 0) {
        _exit(2);
    }
}

static void choose_llvmpipe(const bench_task *task, const char *threads, const char *mesa) {
    // Given one thread it would still use two, setting triangles up on the caller's.
    set("LP_NUM_THREADS", task->context.threads == 1 ? "0" : threads);
    set("GALLIUM_DRIVER", "llvmpipe");
    set("LIBGL_ALWAYS_SOFTWARE", "1");
    if (task->context.isa == KT_ISA_SSE2) {
        set("GALLIUM_OVERRIDE_CPU_CAPS", "sse2");
        set("LP_FORCE_SSE2", "1");
        set("LP_NATIVE_VECTOR_WIDTH", "128");
    }
    // The user's own cache may hold shaders that were built under other settings, and so might one
    // that both widths shared.
    set("MESA_SHADER_CACHE_DISABLE", task->without_shader_cache ? "true" : "false");
    set("MESA_SHADER_CACHE_DIR", task->context.isa == KT_ISA_SSE2 ? KT_BUILD_DIR "/mesa-cache-sse2"
                                                                  : KT_BUILD_DIR "/mesa-cache");
    if (mesa) {
        set("LD_LIBRARY_PATH", bench_join(mesa, "lib", "").text);
        set("__EGL_VENDOR_LIBRARY_DIRS", bench_join(mesa, "share/glvnd/egl_vendor.d", "").text);
    }
}

static void become_glmark(const bench_task *task, const char *scene) {
    char size[32], endless[256];
    (void)snprintf(size, sizeof size, "%ux%u", task->width, task->height);
    (void)snprintf(endless, sizeof endless, "%s:duration=100000", scene);
    set("LD_PRELOAD", KT_BUILD_DIR "/libkarat-bench-glmark.so");
    (void)dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    (void)execlp("glmark2-es2", "glmark2-es2", "--size", size, "--benchmark", endless,
                 task->in_window ? NULL : "--off-screen", (char *)NULL);
    (void)fputs("karat-bench: its rows need glmark2-es2, and an X server\n", stderr);
}

static _Noreturn void become_worker(int socket, const bench_task *task, const char *mesa) {
    const bench_row *row = bench_find_row(task->row, true);
    char threads[16];
    (void)snprintf(threads, sizeof threads, "%u", task->context.threads);
    if (task->llvmpipe) {
        choose_llvmpipe(task, threads, mesa);
    } else {
        set("__EGL_VENDOR_LIBRARY_FILENAMES", KT_BUILD_DIR "/karat-egl.json");
        set("KARAT_THREADS", threads);
        set("KARAT_ISA", kt_isa_name(task->context.isa));
    }
    (void)dup2(socket, STDIN_FILENO);
    if (row->glmark) {
        become_glmark(task, row->glmark);
    } else if (row->program) {
        (void)execl(KT_BUILD_DIR "/karat-bench-gl", "karat-bench-gl", (char *)NULL);
    } else {
        (void)execl("/proc/self/exe", "karat-bench", "--worker", (char *)NULL);
    }
    _exit(2);
}

bool bench_worker_start(bench_worker *worker, const bench_task *task, const char *mesa,
                        kt_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return KT_FAIL(error, "cannot make a socket");
    }
    const pid_t process = fork();
    if (process == 0) {
        become_worker(ends[1], task, mesa);
    }
    (void)close(ends[1]);
    if (process < 0) {
        (void)close(ends[0]);
        return KT_FAIL(error, "cannot start a process");
    }
    *worker = (bench_worker){.process = process, .socket = ends[0]};
    return exchange(worker, task, sizeof *task, error) ||
           KT_FAIL(error, "%s: %s", task->row, error->message);
}

bool bench_worker_ask(bench_worker *worker, bench_request request, kt_error *error) {
    return exchange(worker, &request, sizeof request, error);
}

void bench_workers_stop(bench_worker *workers, size_t count) {
    for (bench_worker *worker = workers; worker < workers + count; worker++) {
        if (worker->process) {
            (void)close(worker->socket);
            (void)waitpid(worker->process, NULL, 0);
            worker->process = 0;
        }
    }
}

static bool run(bench_runner *runner, uint32_t first, uint32_t count, kt_error *error) {
    if (!bench_worker_ask(runner->worker, (bench_request){runner->job, first, count}, error)) {
        return false;
    }
    runner->least_ms = fmin(runner->least_ms, runner->worker->reply.ms);
    return true;
}

// Short frames follow an untimed one, as they would in a running program.
static bool take_turn(bench_runner *runner, uint32_t turn, kt_error *error) {
    if (runner->least_ms < long_frame_ms && !run(runner, turn, 1, error)) {
        return false;
    }
    if (!run(runner, turn + 1, (uint32_t)fmin(1 + turn_ms / runner->least_ms, 64), error)) {
        return false;
    }
    runner->times[turn] = runner->worker->reply.ms;
    return true;
}

// One slow turn may be noise, unless it was a long one.
static void drop_slow_rivals(bench_runner *runners, size_t count, uint32_t turn) {
    double best_ms = HUGE_VAL;
    for (size_t index = 0; index < count; index++) {
        best_ms = runners[index].rival ? fmin(best_ms, runners[index].least_ms) : best_ms;
    }
    for (size_t index = 0; index < count; index++) {
        const double ms = runners[index].least_ms;
        if (runners[index].rival && ms > far_behind * best_ms && (turn > 0 || ms > long_turn_ms)) {
            runners[index].ms = HUGE_VAL;
        }
    }
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double *times, uint32_t count) {
    qsort(times, count, sizeof *times, ascending);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

static bool wants_turn(const bench *self, uint32_t turn, double deadline) {
    return self->turns ? turn < self->turns
                       : turn < FEWEST_TURNS ||
                             (!self->is_quick && turn < MOST_TURNS && kt_now_ms() < deadline);
}

bool bench_race(const bench *self, bench_runner *runners, size_t count, double seconds,
                kt_error *error) {
    bench_runner *const end = runners + count;
    for (bench_runner *runner = runners; runner < end; runner++) {
        runner->least_ms = HUGE_VAL;
        if (!run(runner, 0, 1, error)) {
            return false;
        }
    }
    uint32_t turn = 0;
    for (const double deadline = kt_now_ms() + 1e3 * seconds; wants_turn(self, turn, deadline);
         turn++) {
        for (bench_runner *runner = runners; runner < end; runner++) {
            if (isfinite(runner->ms) && !take_turn(runner, turn, error)) {
                return false;
            }
        }
        drop_slow_rivals(runners, count, turn);
    }
    for (bench_runner *runner = runners; runner < end; runner++) {
        runner->ms = isfinite(runner->ms) ? median(runner->times, turn) : runner->ms;
    }
    return true;
}
