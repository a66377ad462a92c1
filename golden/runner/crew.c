#include "crew.h"

#include <stdlib.h>

// How far each worker may run ahead of a slow scene. This bounds the results that wait.
enum { LEAD = 32 };

typedef struct slot {
    kt_result result;
    bool done;
} slot;

typedef struct crew {
    kt_suite *suite;
    const kt_chosen *chosen;
    kt_suite_totals *totals;
    kt_backend *backends; // for each worker, if another takes the place of the renderer's
    slot *slots;
    uint32_t window, reported;
    pthread_mutex_t lock;
    pthread_cond_t advanced;
} crew;

static void report_finished(crew *all) {
    const kt_suite_desc *desc = all->suite->desc;
    for (slot *next; (next = &all->slots[all->reported % all->window])->done;) {
        kt_check *check = &next->result.check;
        check->position = ++all->reported;
        check->total = all->chosen->count;
        all->totals->counts[check->status] += !next->result.silent;
        all->totals->unseen += check->status == KT_STATUS_EXPECTED_FAILURE && !check->compared;
        if (desc->report && !next->result.silent) {
            desc->report(desc->user, check);
        }
        for (kt_shot shot = 0; shot < KT_SHOT_COUNT; shot++) {
            free(next->result.shots[shot]);
        }
        free(next->result.warnings);
        kt_words_free(next->result.ignored);
        *next = (slot){0};
    }
}

static void run_entry(void *user, const kt_renderer *given, uint32_t index, uint32_t thread) {
    crew *all = user;
    pthread_mutex_lock(&all->lock);
    while (index - all->reported >= all->window) {
        pthread_cond_wait(&all->advanced, &all->lock);
    }
    pthread_mutex_unlock(&all->lock);

    kt_renderer renderer = *given;
    renderer.backend = all->backends[thread].render ? all->backends[thread] : renderer.backend;
    slot *own = &all->slots[index % all->window];
    const double start = kt_now_ms();
    kt_trial_run(all->suite, &renderer, all->chosen->entries[index], &own->result);
    own->result.check.seconds = (kt_now_ms() - start) / 1000;

    pthread_mutex_lock(&all->lock);
    own->done = true;
    report_finished(all);
    pthread_cond_broadcast(&all->advanced);
    pthread_mutex_unlock(&all->lock);
}

static bool open_backend(kt_backend *backend, const kt_suite_desc *desc, kt_error *error) {
    if (desc->images) {
        return kt_backend_open_folder(backend, desc->images, error);
    }
    return !desc->command.command || kt_backend_open_command(backend, &desc->command, error);
}

// A backend that the caller opened may be bound to the caller's thread.
static uint32_t count_jobs(const kt_renderer *renderer, const kt_suite_desc *desc, uint32_t count) {
    const bool movable =
        renderer->backend.reference || desc->images || desc->command.command || desc->pairs;
    const uint32_t jobs = desc->jobs < count ? desc->jobs : count;
    return movable && jobs > 1 ? jobs : 1;
}

bool kt_crew_run(kt_suite *suite, const kt_renderer *renderer, const kt_chosen *chosen,
                 kt_suite_totals *totals, kt_error *error) {
    const uint32_t jobs = count_jobs(renderer, suite->desc, chosen->count);
    crew all = {.suite = suite,
                .chosen = chosen,
                .totals = totals,
                .backends = calloc(jobs, sizeof(kt_backend)),
                .slots = calloc((size_t)jobs * LEAD, sizeof(slot)),
                .window = jobs * LEAD,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .advanced = PTHREAD_COND_INITIALIZER};
    bool done = (all.backends && all.slots) || KT_FAIL(error, "out of memory");
    for (uint32_t i = 0; done && i < jobs; i++) {
        done = open_backend(&all.backends[i], suite->desc, error);
    }
    done = done && kt_share_work(renderer, jobs, chosen->count, run_entry, &all, error);
    for (uint32_t i = 0; all.backends && i < jobs; i++) {
        kt_backend_close(&all.backends[i]);
    }
    free(all.backends);
    free(all.slots);
    pthread_mutex_destroy(&all.lock);
    pthread_cond_destroy(&all.advanced);
    return done;
}
