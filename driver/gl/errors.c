// GL's errors, and their reasons in words: section 2.5 of ES 3.0.
#include "../host/host.h"
#include "context.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    GLenum value;
    const char *name;
} constants[] = {
#define CONSTANT(value, name) {value, name},
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
};

gl_words kt_drv_enum_words(GLenum value) {
    gl_words words;
    size_t index = 0;
    while (index < COUNT_OF(constants) && constants[index].value != value) {
        index++;
    }
    if (index < COUNT_OF(constants)) {
        (void)snprintf(words.text, sizeof words.text, "%s", constants[index].name);
    } else {
        (void)snprintf(words.text, sizeof words.text, value < 10 ? "%u" : "0x%04X", value);
    }
    return words;
}

gl_words kt_drv_object_words(const void *object) {
    const gl_object *own = object;
    gl_words words;
    if (!own->name) {
        (void)snprintf(words.text, sizeof words.text, "the default %s", own->class->noun);
    } else if (own->label) {
        (void)snprintf(words.text, sizeof words.text, "%s %u \"%s\"", own->class->noun, own->name,
                       own->label);
    } else {
        (void)snprintf(words.text, sizeof words.text, "%s %u", own->class->noun, own->name);
    }
    return words;
}

bool kt_drv_is_heard(const gl_context *gl) {
    return gl->debug.output || kt_drv_is_debugging() || kt_drv_wants_notes();
}

__attribute__((format(printf, 4, 0))) static void
report(gl_context *gl, gl_message message, const char *kind, const char *format, va_list values) {
    KT_STANDARD_MODE;
    char text[MAX_MESSAGE_BYTES];
    const int start = snprintf(text, sizeof text, "%s: %s: ", gl->call, kind);
    (void)vsnprintf(text + start, sizeof text - (size_t)start, format, values);
    if (kt_drv_is_debugging()) {
        kt_drv_print_once(text);
    }
    if (kt_drv_wants_notes()) {
        kt_drv_note(text);
    }
    message.source = GL_DEBUG_SOURCE_API;
    message.text = text;
    kt_drv_send(gl, message);
}

void kt_drv_error(gl_context *gl, GLenum error, const char *format, ...) {
    gl->error = gl->error ? gl->error : error;
    if (kt_drv_is_heard(gl)) {
        va_list values;
        va_start(values, format);
        report(gl, (gl_message){.type = GL_DEBUG_TYPE_ERROR, GL_DEBUG_SEVERITY_HIGH, error, NULL},
               ENUM(error), format, values);
        va_end(values);
    }
}

void kt_drv_lack_memory(gl_context *gl) {
    kt_drv_work_lost();
    kt_drv_error(gl, GL_OUT_OF_MEMORY, "there is not enough memory");
}

void kt_drv_warn(gl_context *gl, const char *format, ...) {
    if (kt_drv_is_heard(gl)) {
        va_list values;
        va_start(values, format);
        report(gl, (gl_message){.type = GL_DEBUG_TYPE_OTHER, GL_DEBUG_SEVERITY_MEDIUM, 1, NULL},
               "warning", format, values);
        va_end(values);
    }
}

GLenum kt_glGetError(gl_context *gl) {
    const GLenum error = gl->error;
    gl->error = GL_NO_ERROR;
    return error;
}
