// The sections that set Karat beside itself, or beside the machine's limits.
#include "worker.h"

#include <math.h>

// One or two workers, with a runner for each job of each.
typedef struct contest {
    bench_task tasks[2];
    bench_job jobs[2];
    size_t task_count, job_count;
    bench_worker workers[2];
    double ms[2][2]; // by task and job
} contest;

static contest contest_for(const bench *self, const bench_row *row, size_t tasks) {
    const bench_task task = bench_task_for(self, row);
    return (contest){{task, task}, {JOB_FRAME}, tasks, .job_count = 1};
}

static bool hold(const bench *self, contest *game, double seconds, kt_error *error) {
    bench_runner runners[4];
    size_t count = 0;
    bool done = true;
    for (size_t task = 0; done && task < game->task_count; task++) {
        done = bench_worker_start(&game->workers[task], &game->tasks[task], NULL, error);
        for (size_t job = 0; job < game->job_count; job++) {
            runners[count++] = (bench_runner){&game->workers[task], .job = game->jobs[job]};
        }
    }
    done = done && bench_race(self, runners, count, seconds, error);
    bench_workers_stop(game->workers, game->task_count);
    for (size_t index = 0; index < count; index++) {
        game->ms[index / game->job_count][index % game->job_count] = runners[index].ms;
    }
    return done;
}

// Holds a contest, and prints its line of the table.
typedef bool row_runner(const bench *self, const bench_row *row, kt_error *error);

static bool run_each(const bench *self, const char *const *usual, row_runner *run,
                     kt_error *error) {
    for (const bench_row *row = bench_rows; row->name; row++) {
        if (bench_chooses(self, row, usual) && !run(self, row, error)) {
            return false;
        }
    }
    return true;
}

static const char *const typical[] = {"sponza-flat", "sponza-textured", "sponza-lit",
                                      "bunny-lit",   "game-lit",        NULL};

static bool run_avx512(const bench *self, const bench_row *row, kt_error *error) {
    contest game = contest_for(self, row, 2);
    game.tasks[0].context.isa = KT_ISA_AVX2;
    game.tasks[1].context.isa = KT_ISA_AVX512;
    return hold(self, &game, 0.5, error) &&
           printf("| `%s` | %.2f | %.2f | %.2fx |\n", row->name, game.ms[0][0], game.ms[1][0],
                  game.ms[0][0] / game.ms[1][0]);
}

bool bench_avx512(const bench *self, kt_error *error) {
    static const char *const usual[] = {
        "sponza-flat",   "sponza-textured",   "sponza-lit",
        "bunny-lit",     "game-lit",          "stage-ssao",
        "stage-msaa-4",  "stage-blending",    "shape-tiny-triangles",
        "shape-slivers", "shape-small-draws", NULL};
    if (!kt_isa_available(KT_ISA_AVX512)) {
        return true;
    }
    bench_table("AVX-512 against AVX2", "Row | AVX2 | AVX-512 | Ratio");
    return run_each(self, usual, run_avx512, error);
}

static bool run_portable(const bench *self, const bench_row *row, kt_error *error) {
    contest game = contest_for(self, row, 1);
    game.tasks[0].context = (kt_context_desc){1, KT_ISA_PORTABLE};
    game.tasks[0].width = 320;
    game.tasks[0].height = 240;
    return hold(self, &game, 0.3, error) &&
           printf("| `%s` | %.2f | %.0f |\n", row->name, game.ms[0][0], 1e3 / game.ms[0][0]);
}

bool bench_portable(const bench *self, kt_error *error) {
    bench_table("The portable build, on one thread at 320x240", "Row | ms | Frames a second");
    return run_each(self, typical, run_portable, error);
}

static bool run_threads(const bench *self, const bench_row *row, kt_error *error) {
    contest game = contest_for(self, row, 2);
    game.tasks[0].context.threads = 1;
    game.jobs[game.job_count++] = JOB_ARITHMETIC;
    if (!hold(self, &game, 1.5, error)) {
        return false;
    }
    const double gain = game.ms[0][0] / game.ms[1][0], ideal = game.ms[0][1] / game.ms[1][1];
    printf("| `%s` | %.2f | %.2f | %.2fx | %.2fx | %.0f%% |\n", row->name, game.ms[0][0],
           game.ms[1][0], gain, ideal, 100 * gain / ideal);
    return true;
}

bool bench_threads(const bench *self, kt_error *error) {
    bench_table("The gain from threads",
                "Row | One thread | All | Gain | Arithmetic's gain | Share");
    return run_each(self, typical, run_threads, error);
}

// Noise only ever adds to a frame, so the fastest one tells the most.
static bool run_serial(const bench *self, const bench_row *row, kt_error *error) {
    const bench_task task = bench_task_for(self, row);
    bench_worker worker = {0};
    bench_reply best = {.ms = HUGE_VAL};
    bool done = bench_worker_start(&worker, &task, NULL, error);
    for (uint32_t frame = 0; done && frame < 25; frame++) {
        done = bench_worker_ask(&worker, (bench_request){JOB_PHASES, frame, 1}, error);
        best = worker.reply.ms < best.ms ? worker.reply : best;
    }
    bench_workers_stop(&worker, 1);
    const bench_phases *spent = &best.phases;
    const double frame_ms = spent->serial_ms + spent->parallel_ms;
    const double idle_ms = spent->parallel_ms - spent->busy_ms / self->context.threads;
    return done && printf("| `%s` | %.2f | %.3f | %.1f%% | %.1f%% | %.1f%% |\n", row->name,
                          frame_ms, spent->serial_ms, 100 * spent->serial_ms / frame_ms,
                          100 * spent->serial_ms / (spent->serial_ms + spent->busy_ms),
                          100 * idle_ms / frame_ms);
}

bool bench_serial(const bench *self, kt_error *error) {
    bench_table("The serial share",
                "Row | Frame, ms | Serial, ms | Of the frame | Of the work | Idle in loops");
    return run_each(self, typical, run_serial, error);
}

static bool run_limit(const bench *self, const bench_row *row, kt_error *error) {
    contest game = contest_for(self, row, 1);
    game.jobs[game.job_count++] = JOB_STORE;
    if (!hold(self, &game, 0.3, error)) {
        return false;
    }
    const bench_reply *frame = &game.workers[0].reply;
    const double cycles = game.ms[0][0] * 1e6 * bench_gigahertz() * self->context.threads;
    printf("| `%s` | %.2f | %.3f | %.0fx | %.1f | %.1f |\n", row->name, game.ms[0][0],
           game.ms[0][1], game.ms[0][0] / game.ms[0][1], cycles / frame->pixels,
           cycles / frame->triangles);
    return true;
}

bool bench_limit(const bench *self, kt_error *error) {
    static const char *const usual[] = {
        "sponza-flat", "sponza-flat-3840x2160", "sponza-textured",
        "sponza-lit",  "bunny-flat-3840x2160",  "shape-tiny-triangles",
        NULL};
    bench_table("The distance from the machine's limit",
                "Row | Frame, ms | Storing it, ms | Ratio | Cycles a pixel | Cycles a triangle");
    return run_each(self, usual, run_limit, error);
}

static double megabytes_of_row(const bench_worker *worker) {
    return worker->reply.peak_megabytes - worker->reply.idle_megabytes;
}

bool bench_growth(const bench *self, kt_error *error) {
    bench_table("Ten times as much", "From | To | ms | ms | Ratio | MB | MB | Ratio");
    for (const bench_row *row = bench_growth_rows; row->name; row += 2) {
        contest game = contest_for(self, row, 2);
        game.tasks[1] = bench_task_for(self, row + 1);
        if (!bench_chooses(self, row, NULL)) {
            continue;
        }
        if (!hold(self, &game, 0.5, error)) {
            return false;
        }
        const double less = megabytes_of_row(&game.workers[0]),
                     more = megabytes_of_row(&game.workers[1]);
        printf("| `%s` | `%s` | %.2f | %.2f | %.1fx | %.1f | %.1f | %.1fx |\n", row[0].name,
               row[1].name, game.ms[0][0], game.ms[1][0], game.ms[1][0] / game.ms[0][0], less, more,
               more / less);
    }
    return true;
}
