// The sections that set Karat beside llvmpipe.
#include "pictures.h"
#include "worker.h"

#include <math.h>
#include <string.h>

// Each Mesa also runs held to SSE2, where it draws some frames faster.
enum { KARAT, SYSTEM_MESA, OTHER_MESA, SYSTEM_MESA_SSE2, OTHER_MESA_SSE2, WORKERS };

static bool is_other_mesa(size_t which) {
    return which == OTHER_MESA || which == OTHER_MESA_SSE2;
}

static bool is_program(const bench_row *row) {
    return row->program || row->glmark;
}

// A second Mesa need not have OpenGL ES, and conda-forge's does not.
static bool takes_part(const bench *self, const bench_row *row, size_t which) {
    if (which == KARAT || self->karat_only) {
        return which == KARAT;
    }
    const bool has_other = self->other_mesa && !is_program(row);
    const bool has_mesa = is_other_mesa(which) ? has_other : !has_other || !self->is_quick;
    return has_mesa && (which < SYSTEM_MESA_SSE2 ||
                        (kt_isa_available(KT_ISA_SSE2) && self->context.isa != KT_ISA_SSE2));
}

static bool start(const bench *self, bench_task task, size_t which, bench_worker *worker,
                  kt_error *error) {
    task.llvmpipe = which != KARAT;
    task.context.isa = which >= SYSTEM_MESA_SSE2 ? KT_ISA_SSE2 : task.context.isa;
    return bench_worker_start(worker, &task, is_other_mesa(which) ? self->other_mesa : NULL, error);
}

// Takes the release from the end of the driver's name.
static void print_mesa(const bench_reply *reply) {
    const char *mesa = strstr(reply->renderer, "Mesa ");
    printf("%s", mesa ? mesa + strlen("Mesa ") : reply->renderer);
}

// The figure is the ratio, or Karat's time when it runs alone.
static double print_row(const bench_row *row, const bench_runner *karat, const bench_runner *best) {
    printf("| `%s` | %.2f | ", row->name, karat->ms);
    if (best == karat) {
        printf("%016llx |\n", (unsigned long long)karat->worker->reply.hash);
        return karat->ms;
    }
    printf("%.2f | ", best->ms);
    print_mesa(&best->worker->reply);
    printf("%s%s%s%s | %.2fx |\n", best->worker - karat->worker >= SYSTEM_MESA_SSE2 ? ", SSE2" : "",
           best->job == JOB_PREPASS_FRAME ? ", pre-pass" : "", row->for_llvmpipe ? ", with " : "",
           row->for_llvmpipe ? row->for_llvmpipe : "", best->ms / karat->ms);
    return best->ms / karat->ms;
}

static bool take_picture(bench_worker *worker, bench_job job, kt_error *error) {
    return bench_worker_ask(worker, (bench_request){JOB_PICTURE, job, 1}, error);
}

// Of the pictures that each renderer took last.
static bool check_pictures(const bench *self, const bench_row *row, kt_error *error) {
    const bench_task task = bench_task_for(self, row);
    kt_image karat = {0}, llvmpipe = {0};
    const bool agree = kt_image_read_png(&karat, bench_picture_path(&task, false).text, error) &&
                       kt_image_read_png(&llvmpipe, bench_picture_path(&task, true).text, error) &&
                       bench_pictures_agree(row, &karat, &llvmpipe, error);
    kt_image_free(&karat);
    kt_image_free(&llvmpipe);
    return agree;
}

static bool run_row(const bench *self, const bench_row *row, double seconds, double *figure,
                    kt_error *error) {
    bench_worker workers[WORKERS] = {0};
    bench_runner runners[2 * WORKERS - 1] = {{.worker = &workers[KARAT], .job = JOB_FRAME}};
    size_t count = 1;
    bool done = true;
    const bench_job last_job = is_program(row) || self->is_quick ? JOB_FRAME : JOB_PREPASS_FRAME;
    for (size_t which = KARAT; done && which < WORKERS; which++) {
        if (!takes_part(self, row, which)) {
            continue;
        }
        done = start(self, bench_task_for(self, row), which, &workers[which], error);
        for (bench_job job = JOB_FRAME; which != KARAT && job <= last_job; job++) {
            runners[count++] = (bench_runner){&workers[which], job, .rival = true};
        }
    }
    done = done && bench_race(self, runners, count, seconds, error);
    const bench_runner *best = &runners[count - 1];
    for (size_t index = 1; index < count; index++) {
        best = runners[index].ms < best->ms ? &runners[index] : best;
    }
    done = done && take_picture(&workers[KARAT], JOB_FRAME, error);
    if (done && !self->karat_only) {
        // With wider vectors, llvmpipe takes glmark2's mediump for half floats.
        const bench_runner *shown = row->glmark ? &runners[count - 1] : best;
        done = take_picture(shown->worker, shown->job, error) && check_pictures(self, row, error);
    }
    bench_workers_stop(workers, WORKERS);
    *figure = done ? print_row(row, runners, best) : 0;
    return done;
}

static bool run_rows(const bench *self, const char *title, const bench_row *rows, double seconds,
                     kt_error *error) {
    double log_sum = 0, count = 0, least = HUGE_VAL, figure;
    for (const bench_row *row = rows; row->name; row++) {
        if (bench_chooses(self, row, NULL)) {
            if (count == 0) {
                bench_table(title, self->karat_only
                                       ? "Row | Karat | Image"
                                       : "Row | Karat | llvmpipe | Its best case | Ratio");
            }
            if (!run_row(self, row, seconds, &figure, error)) {
                return false;
            }
            log_sum += log(figure);
            least = fmin(least, figure);
            count++;
        }
    }
    if (count > 1 && self->karat_only) {
        printf("| Geometric mean | %.2f | |\n", exp(log_sum / count));
    } else if (count > 1) {
        printf("| Geometric mean | | | | %.2fx |\n| Least | | | | %.2fx |\n", exp(log_sum / count),
               least);
    }
    return true;
}

bool bench_frames(const bench *self, kt_error *error) {
    return run_rows(self, "Milliseconds for a frame", bench_rows, 0.6, error);
}

bool bench_glsl(const bench *self, kt_error *error) {
    return run_rows(self, "Full-screen GLSL", bench_frag_rows, 0.6, error) &&
           run_rows(self, "More GLSL", bench_glsl_rows, 0.6, error);
}

bool bench_driver(const bench *self, kt_error *error) {
    return run_rows(self, "glmark2", bench_glmark_rows, 0.4, error) &&
           run_rows(self, "Full-screen shaders through the driver", bench_gl_shader_rows, 0.6,
                    error) &&
           run_rows(self, "Other GL programs", bench_gl_rows, 0.6, error);
}

bool bench_driver_aside(const bench *self, kt_error *error) {
    return run_rows(self, "GL programs kept out of tuning", bench_gl_aside_rows, 0.6, error);
}

bool bench_aside(const bench *self, kt_error *error) {
    return run_rows(self, "Scenes kept out of tuning", bench_aside_rows, 0.6, error);
}

bool bench_sse2(const bench *self, kt_error *error) {
    bench held = *self;
    held.context.isa = KT_ISA_SSE2;
    return !kt_isa_available(KT_ISA_SSE2) ||
           run_rows(&held, "Both held to SSE2", bench_rows, 0, error);
}

// --- The first frame -----------------------------------------------------------------------------

typedef struct debut {
    double ms, megabytes;
} debut;

// The least of each figure over some new processes. The first of them fills Mesa's shader cache.
// A GL program's time runs from the start of its process.
static bool time_debut(const bench *self, const bench_task *task, size_t which, int runs,
                       debut *least, kt_error *error) {
    bool done = true;
    for (int run = 0; done && run < runs; run++) {
        bench_worker worker = {0};
        const double began = kt_now_ms();
        done = start(self, *task, which, &worker, error);
        if (is_program(bench_find_row(task->row, true))) {
            worker.reply.ms = task->cpu_time ? worker.reply.ms : kt_now_ms() - began;
        } else {
            done = done && bench_worker_ask(&worker, (bench_request){JOB_FRAME, 0, 1}, error);
        }
        *least = (debut){fmin(least->ms, worker.reply.ms),
                         fmin(least->megabytes, worker.reply.peak_megabytes)};
        done = done && (run > 0 || take_picture(&worker, JOB_FRAME, error));
        bench_workers_stop(&worker, 1);
    }
    return done;
}

static bool run_debuts(const bench *self, const bench_row *row, kt_error *error) {
    bench_task cached = bench_task_for(self, row), uncached = cached;
    uncached.without_shader_cache = true;
    debut karat = {HUGE_VAL, HUGE_VAL}, warm = karat, cold = karat;
    bool done = time_debut(self, &cached, KARAT, 3, &karat, error);
    for (size_t which = SYSTEM_MESA; done && which <= OTHER_MESA; which++) {
        done =
            !takes_part(self, row, which) || (time_debut(self, &cached, which, 3, &warm, error) &&
                                              time_debut(self, &uncached, which, 1, &cold, error) &&
                                              check_pictures(self, row, error));
    }
    const double megabytes = fmin(warm.megabytes, cold.megabytes);
    if (done) {
        printf("| `%s` | %.1f | %.0f | %.0f | %.2f | %.0f | %.0f | %.2f |\n", row->name, karat.ms,
               warm.ms, cold.ms, karat.ms / warm.ms, karat.megabytes, megabytes,
               karat.megabytes / megabytes);
    }
    return done;
}

bool bench_first_frame(const bench *self, kt_error *error) {
    static const char *const usual[] = {"sponza-lit",   "bunny-lit",        "game-lit",
                                        "glmark-build", "glmark-jellyfish", "gl-sprites",
                                        "gl-deferred",  "gl-crowd",         NULL};
    if (self->karat_only) {
        return KT_FAIL(error, "the section first-frame needs llvmpipe");
    }
    bench_table("The first frame, and the peak of memory",
                "Row | Karat, ms | llvmpipe, shaders cached | Not cached | Share of cached | "
                "Karat, MB | llvmpipe | Share");
    const bench_row *const lists[] = {bench_rows, bench_glmark_rows, bench_gl_rows, NULL};
    for (const bench_row *const *list = lists; *list; list++) {
        for (const bench_row *row = *list; row->name; row++) {
            if (bench_chooses(self, row, usual) && !run_debuts(self, row, error)) {
                return false;
            }
        }
    }
    return true;
}
