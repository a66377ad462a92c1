// What an attribute has while its array is off: section 2.8 of ES 3.0, and 2.7 of GL 3.3.
#include "context.h"

static void set_constant(gl_context *gl, GLuint index, GLenum type, size_t count,
                         const void *values) {
    if (BELOW(index, MAX_ATTRIBUTES)) {
        gl_constant *own = &gl->constants[index];
        *own = type == GL_FLOAT ? (gl_constant){type, {{0, 0, 0, 1}}}
                                : (gl_constant){type, {.ints = {0, 0, 0, 1}}};
        memcpy(own->floats, values, count * sizeof(GLfloat));
    }
}

static GLfloat fraction(double number, double largest) {
    KT_STANDARD_MODE;
    return number < -largest ? -1 : (GLfloat)(number / largest);
}

// Each gives a type, what it is kept as, and how a number becomes that.
#define AS_FLOATS GL_FLOAT, GLfloat, (GLfloat)values[at]
#define AS_INTS GL_INT, GLint, values[at]
#define AS_UINTS GL_UNSIGNED_INT, GLuint, values[at]
#define OUT_OF(largest) GL_FLOAT, GLfloat, fraction(values[at], largest)

#define DEFINE_LIST_CALL(count, suffix, number, type, kept, conversion)                     \
    void kt_glVertexAttrib##suffix##v(gl_context *gl, GLuint index, const number *values) { \
        if (GIVEN(values)) {                                                                \
            kept own[count];                                                                \
            for (int at = 0; at < (count); at++) {                                          \
                own[at] = conversion;                                                       \
            }                                                                               \
            set_constant(gl, index, type, count, own);                                      \
        }                                                                                   \
    }
#define LIST_CALL(...) DEFINE_LIST_CALL(__VA_ARGS__)
#define BOTH_CALLS(count, suffix, number, ...)                                                 \
    LIST_CALL(count, suffix, number, __VA_ARGS__)                                              \
    void kt_glVertexAttrib##suffix(gl_context *gl, GLuint index, PARAMETERS_##count(number)) { \
        kt_glVertexAttrib##suffix##v(gl, index, (number[]){ARGUMENTS_##count});                \
    }
#define CALLS_OF_SIZE(count)                         \
    BOTH_CALLS(count, count##f, GLfloat, AS_FLOATS)  \
    BOTH_CALLS(count, count##d, GLdouble, AS_FLOATS) \
    BOTH_CALLS(count, count##s, GLshort, AS_FLOATS)  \
    BOTH_CALLS(count, I##count##i, GLint, AS_INTS)   \
    BOTH_CALLS(count, I##count##ui, GLuint, AS_UINTS)

CALLS_OF_SIZE(1)
CALLS_OF_SIZE(2)
CALLS_OF_SIZE(3)
CALLS_OF_SIZE(4)
LIST_CALL(4, 4b, GLbyte, AS_FLOATS)
LIST_CALL(4, 4i, GLint, AS_FLOATS)
LIST_CALL(4, 4ub, GLubyte, AS_FLOATS)
LIST_CALL(4, 4us, GLushort, AS_FLOATS)
LIST_CALL(4, 4ui, GLuint, AS_FLOATS)
LIST_CALL(4, I4b, GLbyte, AS_INTS) // NOLINT(bugprone-signed-char-misuse): they are numbers
LIST_CALL(4, I4s, GLshort, AS_INTS)
LIST_CALL(4, I4ub, GLubyte, AS_UINTS)
LIST_CALL(4, I4us, GLushort, AS_UINTS)
LIST_CALL(4, 4Nb, GLbyte, OUT_OF(INT8_MAX))
LIST_CALL(4, 4Ns, GLshort, OUT_OF(INT16_MAX))
LIST_CALL(4, 4Ni, GLint, OUT_OF(INT32_MAX))
BOTH_CALLS(4, 4Nub, GLubyte, OUT_OF(UINT8_MAX))
LIST_CALL(4, 4Nus, GLushort, OUT_OF(UINT16_MAX))
LIST_CALL(4, 4Nui, GLuint, OUT_OF(UINT32_MAX))

static void set_packed(gl_context *gl, GLuint index, size_t count, GLenum type, bool is_normalized,
                       const GLuint *word) {
    if (!ONE_OF(type, GL_INT_2_10_10_10_REV, GL_UNSIGNED_INT_2_10_10_10_REV) || !GIVEN(word)) {
        return;
    }
    GLfloat values[4];
    for (int at = 0; at < 4; at++) {
        const int32_t mask = at < 3 ? 1023 : 3,
                      sign = type == GL_INT_2_10_10_10_REV ? mask / 2 + 1 : 0;
        const int32_t number = (((int32_t)(*word >> 10 * at) & mask) ^ sign) - sign;
        values[at] = is_normalized ? fraction(number, mask - sign) : (GLfloat)number;
    }
    set_constant(gl, index, GL_FLOAT, count, values);
}

#define PACKED_CALLS(count)                                                            \
    void kt_glVertexAttribP##count##ui(gl_context *gl, GLuint index, GLenum type,      \
                                       GLboolean is_normalized, GLuint word) {         \
        set_packed(gl, index, count, type, is_normalized, &word);                      \
    }                                                                                  \
    void kt_glVertexAttribP##count##uiv(gl_context *gl, GLuint index, GLenum type,     \
                                        GLboolean is_normalized, const GLuint *word) { \
        set_packed(gl, index, count, type, is_normalized, word);                       \
    }

PACKED_CALLS(1)
PACKED_CALLS(2)
PACKED_CALLS(3)
PACKED_CALLS(4)
