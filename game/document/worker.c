#include "worker.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct kt_worker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    void (*job)(void *user);
    void *user;
    bool busy, ending;
};

static void *work(void *user) {
    KT_STANDARD_MODE;
    kt_worker *self = user;
    pthread_mutex_lock(&self->lock);
    while (self->busy || !self->ending) {
        if (!self->busy) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        pthread_mutex_unlock(&self->lock);
        self->job(self->user);
        pthread_mutex_lock(&self->lock);
        self->busy = false;
        pthread_cond_broadcast(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

kt_worker *kt_worker_create(void (*job)(void *user), void *user, kt_error *error) {
    kt_worker *self = malloc(sizeof *self);
    if (self) {
        *self = (kt_worker){.lock = PTHREAD_MUTEX_INITIALIZER,
                            .changed = PTHREAD_COND_INITIALIZER,
                            .job = job,
                            .user = user};
    }
    if (!self || pthread_create(&self->thread, NULL, work, self) != 0) {
        free(self);
        kt_error_set(error, "out of memory for a thread");
        return NULL;
    }
    return self;
}

static void raise_flag(kt_worker *self, bool *flag) {
    pthread_mutex_lock(&self->lock);
    *flag = true;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

void kt_worker_destroy(kt_worker *worker) {
    if (worker) {
        raise_flag(worker, &worker->ending);
        pthread_join(worker->thread, NULL);
        pthread_cond_destroy(&worker->changed);
        pthread_mutex_destroy(&worker->lock);
        free(worker);
    }
}

void kt_worker_start(kt_worker *worker) {
    raise_flag(worker, &worker->busy);
}

bool kt_worker_wait(kt_worker *worker, double milliseconds) {
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    const int64_t nanoseconds = end.tv_nsec + (int64_t)(milliseconds > 0 ? milliseconds * 1e6 : 0);
    end = (struct timespec){end.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_mutex_lock(&worker->lock);
    for (int failure = 0; worker->busy && !failure;) {
        failure = milliseconds < 0 ? pthread_cond_wait(&worker->changed, &worker->lock)
                                   : pthread_cond_timedwait(&worker->changed, &worker->lock, &end);
    }
    const bool idle = !worker->busy;
    pthread_mutex_unlock(&worker->lock);
    return idle;
}
