// The functions of math.c as a host program calls them: each sets the float mode for itself.
#undef KT_BARE_MATH
#include "float_mode.h"

#include <karat/raster.h>

// The volatile pointer keeps link-time optimisation from moving arithmetic out of the mode.
#define GUARD(type, name, parameters, ...)                          \
    type kt_##name parameters {                                     \
        __typeof__(kt_bare_##name) *volatile bare = kt_bare_##name; \
        const kt_float_mode host_mode = kt_float_mode_enter();      \
        const type result = bare(__VA_ARGS__);                      \
        kt_float_mode_leave(&host_mode);                            \
        return result;                                              \
    }

KT_MATH_CALLS(KT_DECLARE_BARE)
KT_MATH_CALLS(GUARD)
