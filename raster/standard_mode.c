// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for the locales of threads
#define _XOPEN_SOURCE 700

#include "float_mode.h"

#include <karat/raster.h>

#include <locale.h>
#include <string.h>

_Static_assert(sizeof(kt_float_mode) <= sizeof((kt_host_mode){0}.floats), "the mode must fit");

// Where threads have no locale of their own, or this library is the small one, it runs alone, and
// it reads no text.
#if defined(LC_ALL_MASK) && !defined(KT_SMALL)
// glibc and musl hand out one static C locale, so this neither allocates nor fails.
static void *enter_c_locale(void) {
    const locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return c_locale ? uselocale(c_locale) : NULL;
}

static void leave_c_locale(void *host) {
    if (host) {
        freelocale(uselocale(host));
    }
}
#else
#define enter_c_locale() NULL
#define leave_c_locale(host) (void)(host)
#endif

kt_host_mode kt_standard_mode_enter(void) {
    kt_host_mode host = {.locale = enter_c_locale()};
    const kt_float_mode floats = kt_float_mode_enter();
    memcpy(host.floats, &floats, sizeof floats);
    return host;
}

void kt_standard_mode_leave(const kt_host_mode *host) {
    kt_float_mode floats;
    memcpy(&floats, host->floats, sizeof floats);
    kt_float_mode_leave(&floats);
    leave_c_locale(host->locale);
}
