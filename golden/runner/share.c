// Dividing a renderer's threads among jobs that run side by side.
#include "golden/golden.h"

#include <stdlib.h>

typedef struct sharing {
    kt_renderer *renderers;
    kt_shared_job *job;
    void *user;
} sharing;

static void run_job(void *user, uint32_t index, uint32_t thread) {
    const sharing *all = user;
    all->job(all->user, &all->renderers[thread], index, thread);
}

static bool equip(kt_renderer *own, const kt_renderer *renderer, uint32_t jobs, kt_error *error) {
    const kt_context_desc share = {.threads =
                                       (kt_context_threads(renderer->context) + jobs - 1) / jobs,
                                   .isa = kt_context_isa(renderer->context)};
    *own = *renderer;
    own->backend = (kt_backend){0};
    own->context = kt_context_create(&share, error);
    return own->context && (!renderer->backend.reference ||
                            kt_backend_open_cpu(&own->backend, own->context, error));
}

bool kt_share_work(const kt_renderer *renderer, uint32_t jobs, uint32_t count, kt_shared_job *job,
                   void *user, kt_error *error) {
    jobs = jobs < count ? jobs : count;
    if (jobs <= 1) {
        for (uint32_t i = 0; i < count; i++) {
            job(user, renderer, i, 0);
        }
        return true;
    }
    sharing all = {calloc(jobs, sizeof(kt_renderer)), job, user};
    bool ready = all.renderers || KT_FAIL(error, "out of memory");
    for (uint32_t i = 0; ready && i < jobs; i++) {
        ready = equip(&all.renderers[i], renderer, jobs, error);
    }
    kt_context *pool = ready ? kt_context_create(&(kt_context_desc){.threads = jobs}, error) : NULL;
    ready = pool != NULL;
    if (ready) {
        kt_parallel_for(pool, count, run_job, &all);
        kt_context_destroy(pool);
    }
    for (uint32_t i = 0; all.renderers && i < jobs && all.renderers[i].context; i++) {
        kt_backend_close(&all.renderers[i].backend);
        kt_context_destroy(all.renderers[i].context);
    }
    free(all.renderers);
    return ready;
}
