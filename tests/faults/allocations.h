// Runs a job again and again, failing another of Karat's allocations each time.
#ifndef KT_TESTS_FAULTS_ALLOCATIONS_H
#define KT_TESTS_FAULTS_ALLOCATIONS_H

#include "support/testing.h"

// Each run must free all that it took, and note the same results as a run without a failure.
// Of allocations with the same call stack only the first and last fail, unless
// KARAT_EVERY_ALLOCATION is set.
void fail_each_allocation(void (*job)(void));

// The rest is for jobs.

extern kt_error error;

// For a call that returns false or NULL and sets `error`. It may fail once, for the right cause,
// and must then work when it is made again.
#define MUST(call)               \
    do {                         \
        error.message[0] = '\0'; \
    } while (!(call) && accept_failure(error.message, #call))
// Fails the test unless the message tells of this run's failure, and is the first to do so.
bool accept_failure(const char *message, const char *call);
// For a job that cannot try again after a failure, so that its results do not count.
void give_up(void);

void note(const void *data, size_t size);
// Also frees it.
void note_text(char *text);
void note_file(const char *path);

#endif
