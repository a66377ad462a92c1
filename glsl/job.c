#include "job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLAB_BYTES = 1 << 16, MAX_BYTES = 1 << 29, MAX_WORK = 1 << 29, FIRST_CAPACITY = 16 };

typedef struct kt_glsl_slab {
    struct kt_glsl_slab *next;
    uint64_t room[];
} slab;

void kt_glsl_pool_free(kt_glsl_pool *pool) {
    for (slab *next, *at = pool->slabs; at; at = next) {
        next = at->next;
        free(at);
    }
    *pool = (kt_glsl_pool){0};
}

void kt_glsl_give_up(kt_glsl_job *job) {
    longjmp(job->failed, 1);
}

void kt_glsl_fail(kt_glsl_job *job, const char *format, ...) {
    kt_error cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    const kt_glsl_place place = kt_glsl_place_of(job->ir, job->line);
    if (place.line) {
        kt_error_set(job->error, "%s:%d: %s", place.file, place.line, cause.message);
    } else {
        kt_error_set(job->error, "%s: %s", place.file, cause.message);
    }
    kt_glsl_give_up(job);
}

static _Noreturn void refuse(kt_glsl_job *job) {
    kt_glsl_fail(job, KT_GLSL_TOO_COMPLEX);
}

void kt_glsl_spend(kt_glsl_job *job, size_t work) {
    if (work > MAX_WORK - job->work) {
        refuse(job);
    }
    job->work += work;
}

static char *add_slab(kt_glsl_job *job, kt_glsl_pool *pool, size_t bytes) {
    slab *fresh = calloc(1, sizeof *fresh + bytes);
    if (!fresh) {
        kt_glsl_fail(job, "out of memory");
    }
    fresh->next = pool->slabs;
    pool->slabs = fresh;
    return (char *)fresh->room;
}

void *kt_glsl_take(kt_glsl_job *job, kt_glsl_pool *pool, size_t count, size_t item_bytes) {
    if (count > MAX_BYTES / item_bytes || job->bytes > MAX_BYTES) {
        refuse(job);
    }
    const size_t bytes = count ? (count * item_bytes + 7) & ~(size_t)7 : 8;
    job->bytes += bytes;
    if (bytes > SLAB_BYTES / 4) {
        return add_slab(job, pool, bytes);
    }
    if (bytes > pool->left) {
        pool->next = add_slab(job, pool, SLAB_BYTES);
        pool->left = SLAB_BYTES;
    }
    pool->left -= bytes;
    pool->next += bytes;
    return pool->next - bytes;
}

// The capacity lies before the items, so that an array that was cut short keeps its room.
void *kt_glsl_grow(kt_glsl_job *job, void *items, uint32_t count, size_t item_bytes) {
    if (items && count < ((const uint64_t *)items)[-1]) {
        return items;
    }
    const size_t capacity = count ? 2 * (size_t)count : FIRST_CAPACITY;
    uint64_t *larger = kt_glsl_take(job, &job->kept, capacity + sizeof *larger, item_bytes);
    larger[0] = capacity;
    return items ? memcpy(larger + 1, items, count * item_bytes) : larger + 1;
}

const char *kt_glsl_text(kt_glsl_job *job, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const size_t length = strlen(text);
    kt_glsl_spend(job, 32);
    return memcpy(KT_GLSL_KEEP(job, char, length + 1), text, length + 1);
}
