// Stands in for pool.c and cores.c: the calling thread runs every job.
#include "../cores.h"
#include "../pool.h"

uint32_t kt_usable_cores(void) {
    return 1;
}

struct kt_pool {
    char unused;
};

kt_pool *kt_pool_create(uint32_t threads, kt_error *error) {
    static const kt_pool only;
    if (threads > 1) {
        kt_error_set(error, "the small library has one thread, not %u", threads);
        return NULL;
    }
    return (kt_pool *)&only;
}

void kt_pool_destroy(kt_pool *pool) {
    (void)pool;
}

void kt_pool_run_in_order(kt_pool *pool, uint32_t count, kt_job *job, void *user) {
    (void)pool;
    for (uint32_t index = 0; index < count; index++) {
        job(user, index, 0);
    }
}

void kt_pool_run(kt_pool *pool, uint32_t count, kt_job *job, void *user) {
    kt_pool_run_in_order(pool, count, job, user);
}
