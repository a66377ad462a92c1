// A context owns the threads and the working memory that execute frames.
#ifndef KARAT_RASTER_CONTEXT_H
#define KARAT_RASTER_CONTEXT_H

#include "error.h"

#include <stdint.h>

enum { KT_MAX_THREADS = 256 };

// From slowest to fastest within one architecture.
typedef enum kt_isa {
    KT_ISA_BEST,
    KT_ISA_PORTABLE,
    KT_ISA_NEON,
    KT_ISA_SSE2,
    KT_ISA_AVX2,
    KT_ISA_AVX512,
    KT_ISA_COUNT
} kt_isa;

// "portable", "neon", "sse2", "avx2" or "avx512".
const char *kt_isa_name(kt_isa isa);
// Whether this machine runs it.
bool kt_isa_available(kt_isa isa);

typedef struct kt_context_desc {
    uint32_t threads; // 0: one for each core that affinity and CPU quotas allow
    kt_isa isa;
} kt_context_desc;

// Use a context from one thread at a time. Contexts share nothing.
typedef struct kt_context kt_context;

// `desc` may be NULL for the defaults.
kt_context *kt_context_create(const kt_context_desc *desc, kt_error *error);
void kt_context_destroy(kt_context *context);
uint32_t kt_context_threads(const kt_context *context);
kt_isa kt_context_isa(const kt_context *context);

// `thread` is below kt_context_threads(), and no two running jobs share it.
typedef void kt_job(void *user, uint32_t index, uint32_t thread);

// Runs `job` for each index below `count`, in KT_STANDARD_MODE, and waits for them all.
// Jobs start in order of index. They must not use the context.
void kt_parallel_for(kt_context *context, uint32_t count, kt_job *job, void *user);

#endif
