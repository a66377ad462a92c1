// How queries hand back numbers and text: section 6.1.2 of ES 3.0.
#include "context.h"

#include <math.h>

double kt_drv_nearest(double number, double lowest, double highest) {
    return isnan(number)       ? 0
           : number <= lowest  ? lowest
           : number >= highest ? highest
                               : floor(number + 0.5);
}

gl_answer kt_drv_unknown_query(gl_context *gl, GLenum name) {
    (void)KNOWN(false, name);
    return NO_ANSWER;
}

void kt_drv_reply(gl_context *gl, gl_answer answer, gl_number type, void *result) {
    if (answer.count == 0 || !GIVEN(result)) {
        return;
    }
    for (uint32_t at = 0; at < answer.count; at++) {
        const double number = answer.numbers[at];
        const double whole =
            answer.is_fraction ? kt_drv_nearest(number * INT32_MAX, INT32_MIN, INT32_MAX) : number;
        switch (type) {
        case AS_BOOLEAN: ((GLboolean *)result)[at] = number != 0; break;
        case AS_INT:
            ((GLint *)result)[at] = (GLint)kt_drv_nearest(whole, INT32_MIN, INT32_MAX);
            break;
        case AS_UINT: ((GLuint *)result)[at] = (GLuint)kt_drv_nearest(whole, 0, UINT32_MAX); break;
        case AS_INT64:
            ((GLint64 *)result)[at] = (GLint64)kt_drv_nearest(whole, -0x1p62, 0x1p62);
            break;
        case AS_FLOAT: ((GLfloat *)result)[at] = (GLfloat)number; break;
        case AS_DOUBLE: ((GLdouble *)result)[at] = number; break;
        }
    }
}

void kt_drv_reply_text(gl_context *gl, const char *text, GLsizei room, GLsizei *length,
                       GLchar *result) {
    if (!NOT_NEGATIVE(room)) {
        return;
    }
    const bool writes = room > 0 && result;
    const size_t count = text && writes ? strnlen(text, (size_t)room - 1) : 0;
    if (writes) {
        ((char *)memcpy(result, text ? text : "", count))[count] = '\0';
    }
    if (length) {
        *length = (GLsizei)count;
    }
}
