// A program may round another way, flush denormals, trap on float exceptions or use a locale with
// a decimal comma. Karat's calls set all that aside while they work, callbacks included, and then
// put it back, with the exception flags as they were.
#ifndef KARAT_RASTER_STANDARD_MODE_H
#define KARAT_RASTER_STANDARD_MODE_H

#include <stdint.h>

typedef struct kt_host_mode {
    uint64_t floats[4];
    void *locale;
} kt_host_mode;

// Gives this thread IEEE default arithmetic and the C locale. Calls may nest.
kt_host_mode kt_standard_mode_enter(void);
void kt_standard_mode_leave(const kt_host_mode *host);

// `KT_STANDARD_MODE;` does both, from there to the end of its block.
#define KT_STANDARD_MODE                                                                          \
    const kt_host_mode kt_mode_of_host __attribute__((cleanup(kt_standard_mode_leave), unused)) = \
        kt_standard_mode_enter()

#endif
