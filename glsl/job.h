// One compilation's memory and limits. An error ends it at once, however deep it is.
#ifndef KT_GLSL_JOB_H
#define KT_GLSL_JOB_H

#include "glsl.h"

#include <setjmp.h>

// Memory that is freed all at once.
typedef struct kt_glsl_pool {
    struct kt_glsl_slab *slabs;
    char *next;
    size_t left;
} kt_glsl_pool;

void kt_glsl_pool_free(kt_glsl_pool *pool);

typedef struct kt_glsl_job {
    jmp_buf failed;
    kt_error *error;
    kt_glsl_pool kept, temporary; // the program takes over the first
    size_t bytes, work;
    const kt_glsl_ir *ir; // with `line`, the place for messages
    uint32_t line;
} kt_glsl_job;

_Noreturn void kt_glsl_fail(kt_glsl_job *job, const char *format, ...)
    __attribute__((format(KT_PRINTF, 2, 3)));
// With the message that `job->error` has already.
_Noreturn void kt_glsl_give_up(kt_glsl_job *job);

static inline void kt_glsl_expect(kt_glsl_job *job, bool holds, const char *otherwise) {
    if (!holds) {
        kt_glsl_fail(job, "damaged SPIR-V: %s", otherwise);
    }
}

#define KT_GLSL_TOO_COMPLEX \
    "the shader is too complex: it passes the limit of compiling time or memory"

// Counts steps of a few nanoseconds, so that no source takes more than seconds.
void kt_glsl_spend(kt_glsl_job *job, size_t work);

// Zeros.
void *kt_glsl_take(kt_glsl_job *job, kt_glsl_pool *pool, size_t count, size_t item_bytes);
#define KT_GLSL_NEW(job, type, count) \
    ((type *)kt_glsl_take(job, &(job)->temporary, count, sizeof(type)))
#define KT_GLSL_KEEP(job, type, count) \
    ((type *)kt_glsl_take(job, &(job)->kept, count, sizeof(type)))

// Returns the array with room for one more item. It must have grown only by this call.
void *kt_glsl_grow(kt_glsl_job *job, void *items, uint32_t count, size_t item_bytes);
// An lvalue for a new last item of a kept array.
#define KT_GLSL_APPEND(job, items, count) \
    (*((items) = kt_glsl_grow(job, items, count, sizeof *(items)), &(items)[(count)++]))

// Kept, and cut to 2047 bytes.
const char *kt_glsl_text(kt_glsl_job *job, const char *format, ...)
    __attribute__((format(KT_PRINTF, 2, 3)));

#endif
