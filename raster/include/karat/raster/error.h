// A call that can fail returns false or NULL and explains itself in a kt_error.
#ifndef KARAT_RASTER_ERROR_H
#define KARAT_RASTER_ERROR_H

#include <stdbool.h>

typedef struct kt_error {
    char message[1024];
} kt_error;

#if defined(__MINGW32__) && !defined(__clang__)
#define KT_PRINTF gnu_printf
#else
#define KT_PRINTF printf
#endif

// Sets the message, unless `error` is NULL. The arguments may include the previous message.
void kt_error_set(kt_error *error, const char *format, ...)
    __attribute__((format(KT_PRINTF, 2, 3)));

// For `return KT_FAIL(error, "...")`.
#define KT_FAIL(error, ...) (kt_error_set(error, __VA_ARGS__), false)

#endif
