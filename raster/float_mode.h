// The float half of KT_STANDARD_MODE, for calls that are too short to afford the other.
#ifndef KT_RASTER_FLOAT_MODE_H
#define KT_RASTER_FLOAT_MODE_H

#include <fenv.h>
#include <stdint.h>

#if defined(__x86_64__) || defined(__i386__)
// <fenv.h> rewrites the whole x87 state, which takes hundreds of cycles. This writes only what
// differs. The x87 unit counts because the C library rounds text by it.
typedef struct kt_float_mode {
    uint32_t sse;
    uint16_t x87_control, x87_status;
} kt_float_mode;

enum { KT_SSE_FLAGS = 0x3F, KT_SSE_DEFAULT = 0x1F80, KT_X87_FLAGS = 0xFF, KT_X87_DEFAULT = 0x37F };

static inline kt_float_mode kt_float_mode_now(void) {
    uint32_t sse;
    uint16_t control, status;
    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2"
                     : "=m"(sse), "=m"(control), "=a"(status)
                     :
                     : "memory");
    return (kt_float_mode){sse, control, status & KT_X87_FLAGS};
}

static inline void kt_float_mode_change(kt_float_mode from, kt_float_mode to) {
    if (from.sse != to.sse) {
        __asm__ volatile("ldmxcsr %0" : : "m"(to.sse) : "memory");
    }
    if (from.x87_control != to.x87_control || from.x87_status != to.x87_status) {
        uint16_t x87[14];
        __asm__ volatile("fnstenv %0" : "=m"(x87));
        x87[0] = to.x87_control;
        x87[2] = (uint16_t)((x87[2] & ~KT_X87_FLAGS) | to.x87_status);
        __asm__ volatile("fldenv %0" : : "m"(x87) : "memory");
    }
}

static inline kt_float_mode kt_float_mode_enter(void) {
    const kt_float_mode host = kt_float_mode_now();
    kt_float_mode_change(host, (kt_float_mode){KT_SSE_DEFAULT | (host.sse & KT_SSE_FLAGS),
                                               KT_X87_DEFAULT, host.x87_status});
    return host;
}

static inline void kt_float_mode_leave(const kt_float_mode *host) {
    kt_float_mode_change(kt_float_mode_now(), *host);
}
#else
typedef fenv_t kt_float_mode;

static inline kt_float_mode kt_float_mode_enter(void) {
    kt_float_mode host;
    (void)fegetenv(&host);
    (void)fesetenv(FE_DFL_ENV);
    return host;
}

static inline void kt_float_mode_leave(const kt_float_mode *host) {
    (void)fesetenv(host);
}
#endif

#endif
