// A thread that runs one job at a time.
#ifndef KT_GAME_WORKER_H
#define KT_GAME_WORKER_H

#include <karat/raster.h>

typedef struct kt_worker kt_worker;

// The job runs in KT_STANDARD_MODE.
kt_worker *kt_worker_create(void (*job)(void *user), void *user, kt_error *error);
// Waits for the job. Accepts NULL.
void kt_worker_destroy(kt_worker *worker);
// It must be idle.
void kt_worker_start(kt_worker *worker);
// Returns whether it is idle, after waiting up to so long for that. Negative: for as long as it
// takes.
bool kt_worker_wait(kt_worker *worker, double milliseconds);

#endif
