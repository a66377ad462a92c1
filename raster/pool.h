// Threads that share out the indices of a loop.
#ifndef KT_RASTER_POOL_H
#define KT_RASTER_POOL_H

#include <karat/raster.h>

typedef struct kt_pool kt_pool;

// The caller counts as one of the threads.
kt_pool *kt_pool_create(uint32_t threads, kt_error *error);
void kt_pool_destroy(kt_pool *pool);
// As kt_parallel_for(), for a caller in KT_STANDARD_MODE.
void kt_pool_run_in_order(kt_pool *pool, uint32_t count, kt_job *job, void *user);
// The same for short jobs. Each thread takes runs of them, so only its own start in order.
void kt_pool_run(kt_pool *pool, uint32_t count, kt_job *job, void *user);

#endif
