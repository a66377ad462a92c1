#include "appender.h"

#include <stdlib.h>
#include <string.h>

bool kt_appender_add(kt_appender *buffer, const void *data, size_t size) {
    if (buffer->size + size >= buffer->capacity && !buffer->failed) {
        size_t capacity = buffer->capacity * 2 + size + 1;
        void *grown = realloc(buffer->data, capacity);
        if (grown) {
            buffer->data = grown;
            buffer->capacity = capacity;
        }
        buffer->failed = !grown;
    }
    if (buffer->failed) {
        return false;
    }
    char *end = (char *)buffer->data + buffer->size;
    if (size > 0) { // `data` may then be NULL
        memcpy(end, data, size);
    }
    end[size] = 0;
    buffer->size += size;
    return true;
}

bool kt_appender_add_text(kt_appender *buffer, const char *text) {
    return kt_appender_add(buffer, text, strlen(text));
}
