// A growing array of bytes. A failed allocation is remembered, so callers check once at the end.
#ifndef KT_MODEL_APPENDER_H
#define KT_MODEL_APPENDER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct kt_appender {
    void *data; // with a zero byte after its end
    size_t size, capacity;
    bool failed;
} kt_appender;

bool kt_appender_add(kt_appender *buffer, const void *data, size_t size);
bool kt_appender_add_text(kt_appender *buffer, const char *text);

#endif
