#include <karat/raster.h>

#include <stdarg.h>
#include <stdio.h>

void kt_error_set(kt_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    KT_STANDARD_MODE;
    kt_error fresh;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}
