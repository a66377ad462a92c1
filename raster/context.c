#include "context.h"

#include "aligned.h"
#include "cores.h"
#include "texture.h"

#include <string.h>

#ifdef __x86_64__
#include <cpuid.h>
#include <stdatomic.h>

// Clang's __builtin_cpu_supports() does not know it. In a virtual machine, asking is slow.
static bool has_f16c(void) {
    static atomic_uint features;
    unsigned a, b, c, d;
    if (!features && __get_cpuid(1, &a, &b, &c, &d)) {
        features = c;
    }
    return features & bit_F16C;
}
#endif

const char *kt_isa_name(kt_isa isa) {
    static const char *const names[KT_ISA_COUNT] = {"best", "portable", "neon",
                                                    "sse2", "avx2",     "avx512"};
    return (unsigned)isa < KT_ISA_COUNT ? names[isa] : "unknown";
}

bool kt_isa_available(kt_isa isa) {
    if (KT_IS_SMALL) {
        return isa == KT_THIS_ISA;
    }
    switch (isa) {
#if defined(__x86_64__)
    case KT_ISA_AVX512:
        return kt_isa_available(KT_ISA_AVX2) && __builtin_cpu_supports("avx512f") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq");
    case KT_ISA_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && has_f16c();
    case KT_ISA_SSE2:
#elif defined(__aarch64__)
    case KT_ISA_NEON:
#endif
    case KT_ISA_PORTABLE: return true;
    default: return false;
    }
}

static kt_isa best_isa(void) {
    kt_isa isa = KT_ISA_COUNT;
    while (!kt_isa_available(isa)) {
        isa--;
    }
    return isa;
}

static bool check_desc(const kt_context_desc *desc, kt_error *error) {
    if (desc->threads > KT_MAX_THREADS) {
        return KT_FAIL(error, "%u threads pass the limit of %d", desc->threads, KT_MAX_THREADS);
    }
    if (desc->isa != KT_ISA_BEST && !kt_isa_available(desc->isa)) {
        return KT_FAIL(error, "this %s cannot run the instruction set %s; its best is %s",
                       KT_FULL_OR_SMALL("machine", "library"), kt_isa_name(desc->isa),
                       kt_isa_name(best_isa()));
    }
    return true;
}

kt_context *kt_context_create(const kt_context_desc *desc, kt_error *error) {
    const kt_context_desc wanted = desc ? *desc : (kt_context_desc){0};
    if (!check_desc(&wanted, error)) {
        return NULL;
    }
    const uint32_t threads = wanted.threads ? wanted.threads : kt_usable_cores();
    const size_t bytes = sizeof(kt_context) + threads * sizeof(kt_workspace);
    kt_context *context = kt_aligned_alloc(bytes);
    if (!context) {
        kt_error_set(error, "out of memory for a context");
        return NULL;
    }
    memset(context, 0, bytes);
    context->isa = wanted.isa == KT_ISA_BEST ? best_isa() : wanted.isa;
    context->thread_count = threads;
    kt_slab_store_init(&context->slabs);
    context->pool = kt_pool_create(threads, error);
    if (!context->pool) {
        kt_context_destroy(context);
        return NULL;
    }
    return context;
}

void kt_context_destroy(kt_context *context) {
    if (!context) {
        return;
    }
    kt_pool_destroy(context->pool);
    for (uint32_t thread = 0; thread < context->thread_count; thread++) {
        kt_aligned_free(context->workspaces[thread].bins.data);
        kt_aligned_free(context->workspaces[thread].tile.data);
        kt_aligned_free(context->workspaces[thread].scratch.data);
        kt_aligned_free(context->workspaces[thread].passed_samples.data);
    }
    kt_aligned_free(context->draw_plans.data);
    kt_aligned_free(context->jobs.data);
    kt_aligned_free(context->vertex_jobs.data);
    kt_aligned_free(context->shaded_vertices.data);
    kt_aligned_free(context->indices.data);
    kt_slab_store_free(&context->slabs);
    kt_aligned_free(context);
}

uint32_t kt_context_threads(const kt_context *context) {
    return context->thread_count;
}

kt_isa kt_context_isa(const kt_context *context) {
    return context->isa;
}

void kt_parallel_for(kt_context *context, uint32_t count, kt_job *job, void *user) {
    KT_STANDARD_MODE;
    kt_pool_run_in_order(context->pool, count, job, user);
}
