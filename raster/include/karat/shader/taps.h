// Taps name a shader's steps for traces. They compile to nothing unless KT_TRACE is defined.
#ifndef KARAT_SHADER_TAPS_H
#define KARAT_SHADER_TAPS_H

#include "vectors.h"

typedef struct kt_fetch_report {
    kt_fetch_kind kind;
    int slot;
    kt_float2 at, du, dv;
    kt_float4 result;
    bool has_derivatives;
    const struct kt_read *read; // not NULL: its first vector, yet to be read, stands for the rest
} kt_fetch_report;

typedef struct kt_tap_sink {
    // A tapped value comes as `components` runs of KT_LANES floats.
    void (*record)(void *user, const char *name, const char *file, int line, const float *values,
                   size_t components);
    void (*fetch)(void *user, const char *file, int line, const kt_fetch_report *report);
    void *user;
    // For code that makes its own steps, of the first lane that is needed. May be NULL.
    void (*step)(void *user, const kt_step *step);
} kt_tap_sink;

// A place in a shader's source.
typedef struct kt_site {
    const kt_tap_sink *taps;
    const char *file;
    int line;
} kt_site;

// KT_TAP(stage, name, value) names a step. `stage` is a kt_pixel or a kt_vertex, and the value is a
// kt_float, kt_float2, kt_float3 or kt_float4, which is not evaluated when taps are off.
#ifdef KT_TRACE
_Static_assert(KT_LANES == 4, "compile with KT_TRACE for the baseline instruction set");
#undef KT_PER_ISA
#define KT_PER_ISA(name) name##_trace
#define KT_HERE(stage) ((kt_site){(stage)->taps, __FILE__, __LINE__})
// The stage of functions that take none, such as kt_pow. Each entry to a shader sets it.
static _Thread_local __attribute__((unused)) kt_site kt_running;
#define KT_ENTER(stage) ((void)(kt_running.taps = (stage)->taps))
#define KT_TAP(stage, name, ...)                                                  \
    do {                                                                          \
        const __typeof__(__VA_ARGS__) kt_tapped = (__VA_ARGS__);                  \
        if ((stage)->taps) {                                                      \
            (stage)->taps->record((stage)->taps->user, name, __FILE__, __LINE__,  \
                                  (const float *)&kt_tapped,                      \
                                  sizeof kt_tapped / (sizeof(float) * KT_LANES)); \
        }                                                                         \
    } while (0)
// For what only matters when it goes wrong. `condition` is a bool.
#define KT_TAP_IF(condition, stage, name, ...) \
    do {                                       \
        if (condition) {                       \
            KT_TAP(stage, name, __VA_ARGS__);  \
        }                                      \
    } while (0)
// KT_TAP_TEXEL reports a texel that the shader reads by its own means.
#define KT_TAP_TEXEL(stage, slot, x, y) ((void)kt_fetch(stage, slot, x, y))
#define KT_REPORT_FETCH(site, ...)                                                 \
    ((site).taps ? (site).taps->fetch((site).taps->user, (site).file, (site).line, \
                                      &(kt_fetch_report){__VA_ARGS__})             \
                 : (void)0)
#else
#define KT_HERE(stage) ((kt_site){NULL, NULL, 0})
#define KT_ENTER(stage) ((void)0)
#define KT_TAP_IF(condition, stage, name, ...) ((void)0)
#define KT_TAP(stage, name, ...) ((void)(stage), (void)(__typeof__(__VA_ARGS__) *)0)
#define KT_TAP_TEXEL(stage, slot, x, y) ((void)(stage), (void)(slot))
#define KT_REPORT_FETCH(site, ...) ((void)(site))
#endif

#endif
