// Arguments that go by a parameter's type and name.
#include "random_calls.h"

#include <math.h>
#include <string.h>

static const GLenum constants[] = {
#define CONSTANT(value, name) value,
#include "gl_registry.inc"
};

float any_float(sequence *self) {
    return one_in(self, 8) ? ANY_OF(self, float, 0, 1, -1, 1e-40f, 1e9f, -3e38f, INFINITY, NAN)
                           : random_between(&self->random, -1, 2);
}

static GLenum any_constant(sequence *self) {
    return one_in(self, 20) ? random_below(&self->random, 8)
                            : constants[random_below(&self->random, COUNT_OF(constants))];
}

static bool has(const char *text, const char *part) {
    return strstr(text, part);
}

static int32_t small(sequence *self, uint32_t limit) {
    return (int32_t)random_below(&self->random, limit);
}

// A large count would need that much of the program's memory, or of the test's time.
static int64_t any_number(sequence *self, const char *call, const char *parameter) {
    const bool is_count = has(parameter, "GLsizei") || has(call, "PixelStore");
    const bool is_side = has(parameter, "width") || has(parameter, "height");
    if (one_in(self, 12)) {
        return !is_count || (is_side && !has(call, "Read"))
                   ? ANY_OF(self, int32_t, -1, INT32_MIN, INT32_MAX, INT32_MAX - 7, 1 << 20, -1000)
                   : ANY_OF(self, int32_t, -1, INT32_MIN);
    }
    if (has(parameter, "ptr ")) {
        return one_in(self, 3) ? 0 : small(self, 40) * ANY_OF(self, int32_t, 1, 4, 16);
    }
    if (!is_count && (has(parameter, "param") || has(parameter, "internalformat"))) {
        return one_in(self, 4) ? small(self, 5) : (int32_t)any_constant(self);
    }
    return one_in(self, 3) ? 0 : small(self, is_side ? SIDE + 4 : NAME_COUNT);
}

static const void *offset_or(sequence *self, GLenum binding, const void *memory) {
    GLint buffer = 0;
    glGetIntegerv(binding, &buffer);
    const uintptr_t offset = ANY_OF(self, uintptr_t, 0, 0, 4, 16, 3, 1000, UINTPTR_MAX - 3);
    return buffer ? (const void *)offset : memory; // NOLINT(performance-no-int-to-ptr)
}

static const void *any_memory(sequence *self, const char *call, const char *parameter) {
    const bool reads = has(parameter, "const");
    const void *memory = reads ? self->given + small(self, 64) : self->answer;
    if (has(call, "Pointer")) {
        return offset_or(self, GL_ARRAY_BUFFER_BINDING, NULL);
    }
    if (has(parameter, "indices")) {
        return offset_or(self, GL_ELEMENT_ARRAY_BUFFER_BINDING, memory);
    }
    if (has(call, "Image") || has(call, "Pixels")) {
        return offset_or(self,
                         reads ? GL_PIXEL_UNPACK_BUFFER_BINDING : GL_PIXEL_PACK_BUFFER_BINDING,
                         reads && one_in(self, 8) ? NULL : memory);
    }
    return memory;
}

// Each has room for any length that is given with it.
static const char words[][128] = {"color",
                                  "corner",
                                  "v",
                                  "block",
                                  "list[2]",
                                  "gl_Position",
                                  "list[99",
                                  "",
                                  "void main() { gl_Position = vec4(0.5); gl_PointSize = 5.0; }",
                                  "void main() { gl_FragColor = gl_FragCoord / 16.0; }"};

static const void *any_list(sequence *self, const char *call, const char *parameter) {
    enum { LONGEST = 16 * NAME_COUNT };
    static union {
        const char *texts[LONGEST];
        float floats[LONGEST];
        int32_t numbers[LONGEST];
    } lists[4];
    static uint32_t next;
    __typeof__(&lists[0]) list = &lists[next++ % COUNT_OF(lists)];
    for (int index = 0; index < LONGEST; index++) {
        if (has(parameter, "GLchar")) {
            list->texts[index] = words[small(self, COUNT_OF(words))];
        } else if (has(parameter, "GLfloat")) {
            list->floats[index] = any_float(self);
        } else if (has(parameter, "GLenum")) {
            list->numbers[index] = ANY_OF(self, int32_t, GL_NONE, GL_BACK, GL_COLOR, GL_DEPTH,
                                          GL_COLOR_ATTACHMENT0 + index, GL_DEPTH_ATTACHMENT);
        } else {
            list->numbers[index] = (int32_t)any_number(self, call, parameter);
        }
    }
    return has(parameter, "GLchar") && !has(parameter, "*const*") ? (const void *)list->texts[0]
                                                                  : list;
}

bool choose_argument(sequence *self, const char *call, const char *parameter, argument *result) {
    if (has(parameter, "void *const") || has(parameter, "PROC") || has(parameter, "GLegl")) {
        return false;
    }
    if (has(parameter, "GLsync") || has(parameter, "*ptr")) {
        result->whole = small(self, 4);
    } else if (has(parameter, "void *") && !has(parameter, "**")) {
        result->pointer = any_memory(self, call, parameter);
    } else if (has(parameter, "*")) {
        result->pointer = has(parameter, "*length") && one_in(self, 2) ? NULL
                          : has(parameter, "const") ? any_list(self, call, parameter)
                                                    : self->answer;
        result->pointer = has(parameter, "const GLint *length") ? NULL : result->pointer;
    } else if (has(parameter, "GLenum")) {
        result->whole = any_constant(self);
    } else if (has(parameter, "GLbitfield")) {
        result->whole = random_bits(&self->random) & ANY_OF(self, uint32_t, 3, 0x3E, 0x4500, ~0U);
    } else if (has(parameter, "GLboolean")) {
        result->whole = !one_in(self, 4);
    } else if (has(parameter, "GLfloat") || has(parameter, "GLdouble")) {
        result->real = (double)any_float(self);
    } else {
        result->whole = any_number(self, call, parameter);
    }
    return true;
}
