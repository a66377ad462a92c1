#include "base.h"

#include <time.h>

double kt_now_ms(void) {
    KT_STANDARD_MODE;
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}
