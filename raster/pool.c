#include "pool.h"

#include "aligned.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

// The gap between two loops of a frame is shorter than a sleep and a wake-up, so a thread
// first polls. It yields between polls, in case the thread that it waits for needs the core.
enum { POLLS_BEFORE_SLEEP = 400 };

enum { RUNS_PER_THREAD = 6 };

// The fields of the gate, from its low bits up. Workers pass it without a lock, and only while it
// is open, so the caller never waits for a sleeper.
enum { INSIDE = 2 * KT_MAX_THREADS - 1, OPEN = INSIDE + 1, STOPPING = 2 * OPEN, LOOP = 4 * OPEN };

typedef struct worker {
    kt_pool *pool;
    pthread_t thread;
    uint32_t index;
} worker;

typedef struct bell {
    pthread_cond_t ringing;
    atomic_uint sleepers;
} bell;

// What is polled, what each job writes and what each job reads lie in separate cache lines.
struct kt_pool {
    _Alignas(64) atomic_uint gate;
    _Alignas(64) atomic_uint next;
    _Alignas(64) uint32_t count;
    uint32_t shares; // a run is one such share of the jobs that are left
    kt_job *job;
    void *user;
    _Alignas(64) pthread_mutex_t lock; // only for sleeping
    bell opened, emptied;
    uint32_t worker_count;
    worker workers[KT_MAX_THREADS - 1];
};

typedef bool gate_test(uint32_t gate, uint32_t seen);

static bool has_news(uint32_t gate, uint32_t seen) {
    return gate / LOOP != seen / LOOP || gate & STOPPING;
}

static bool is_empty(uint32_t gate, uint32_t seen) {
    (void)seen;
    return (gate & INSIDE) == 0;
}

// Returns the gate, once it passes the test.
static uint32_t await(kt_pool *pool, bell *alarm, gate_test *passes, uint32_t seen) {
    uint32_t gate;
    for (int poll = 0; poll < POLLS_BEFORE_SLEEP; poll++) {
        if (passes(gate = atomic_load(&pool->gate), seen)) {
            return gate;
        }
        sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&alarm->sleepers, 1);
    while (!passes(gate = atomic_load(&pool->gate), seen)) {
        pthread_cond_wait(&alarm->ringing, &pool->lock);
    }
    atomic_fetch_sub(&alarm->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
    return gate;
}

// Follows a change of the gate. Wakes all sleepers but `spare`.
static void ring(kt_pool *pool, bell *alarm, uint32_t spare) {
    const uint32_t sleepers = atomic_load(&alarm->sleepers);
    if (sleepers <= spare) {
        return;
    }
    // A thread that saw the old gate holds the lock until it sleeps.
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    if (spare == 0) {
        pthread_cond_broadcast(&alarm->ringing);
        return;
    }
    for (uint32_t left = sleepers; left > spare; left--) {
        pthread_cond_signal(&alarm->ringing);
    }
}

// Neighbouring jobs share cache lines, so a thread takes a run of them. The runs shrink towards the
// end, where the threads must finish together.
static void run_jobs(kt_pool *pool, uint32_t thread) {
    const uint32_t count = pool->count, shares = pool->shares;
    for (uint32_t first = atomic_load(&pool->next); first < count;) {
        const uint32_t end = first + (count - first - 1) / shares + 1;
        if (atomic_compare_exchange_weak(&pool->next, &first, end)) {
            for (; first < end; first++) {
                pool->job(pool->user, first, thread);
            }
        }
    }
}

static void *work(void *argument) {
    KT_STANDARD_MODE;
    const worker *self = argument;
    kt_pool *pool = self->pool;
    for (uint32_t gate = 0; !((gate = await(pool, &pool->opened, has_news, gate)) & STOPPING);) {
        if (!(gate & OPEN)) {
            continue;
        }
        if (atomic_fetch_add(&pool->gate, 1) & OPEN) {
            run_jobs(pool, self->index);
        }
        if ((atomic_fetch_sub(&pool->gate, 1) & (OPEN | INSIDE)) == 1) {
            ring(pool, &pool->emptied, 0);
        }
    }
    return NULL;
}

static void run_loop(kt_pool *pool, uint32_t count, uint32_t shares, kt_job *job, void *user) {
    if (count < 2 || pool->worker_count == 0) {
        for (uint32_t index = 0; index < count; index++) {
            job(user, index, 0);
        }
        return;
    }
    pool->count = count;
    pool->shares = shares;
    pool->job = job;
    pool->user = user;
    atomic_store(&pool->next, 0);
    atomic_fetch_add(&pool->gate, LOOP + OPEN);
    ring(pool, &pool->opened, count > pool->worker_count ? 0 : pool->worker_count + 1 - count);
    run_jobs(pool, 0);
    atomic_fetch_sub(&pool->gate, OPEN);
    (void)await(pool, &pool->emptied, is_empty, 0);
}

void kt_pool_run(kt_pool *pool, uint32_t count, kt_job *job, void *user) {
    run_loop(pool, count, RUNS_PER_THREAD * (pool->worker_count + 1), job, user);
}

void kt_pool_run_in_order(kt_pool *pool, uint32_t count, kt_job *job, void *user) {
    run_loop(pool, count, count, job, user);
}

kt_pool *kt_pool_create(uint32_t threads, kt_error *error) {
    kt_pool *pool = kt_aligned_alloc(sizeof *pool);
    if (!pool) {
        kt_error_set(error, "out of memory for %u threads", threads);
        return NULL;
    }
    memset(pool, 0, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->opened.ringing, NULL);
    pthread_cond_init(&pool->emptied.ringing, NULL);
    for (; pool->worker_count + 1 < threads; pool->worker_count++) {
        worker *hired = &pool->workers[pool->worker_count];
        *hired = (worker){.pool = pool, .index = pool->worker_count + 1};
        const int status = pthread_create(&hired->thread, NULL, work, hired);
        if (status != 0) {
            kt_error_set(error, "cannot start %u threads: %s", threads, strerror(status));
            kt_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void kt_pool_destroy(kt_pool *pool) {
    if (!pool) {
        return;
    }
    atomic_fetch_add(&pool->gate, STOPPING);
    ring(pool, &pool->opened, 0);
    for (uint32_t index = 0; index < pool->worker_count; index++) {
        pthread_join(pool->workers[index].thread, NULL);
    }
    pthread_cond_destroy(&pool->emptied.ringing);
    pthread_cond_destroy(&pool->opened.ringing);
    pthread_mutex_destroy(&pool->lock);
    kt_aligned_free(pool);
}
