// Attributes and vertex array objects: sections 2.8, 2.9 and 2.11 of ES 3.0.
#include "draws.h"

static void clear_vertex_array(void *self) {
    gl_vertex_array *array = self;
    for (int index = 0; index < MAX_ATTRIBUTES; index++) {
        kt_drv_release(array->attributes[index].buffer);
    }
    kt_drv_release(array->indices);
}

static void unbind_vertex_array(gl_context *gl, void *self) {
    if (gl->vertex_array == self) {
        kt_glBindVertexArray(gl, 0);
    }
}

#define UNSET \
    { .stream = {.stride = 16, .components = 4}, .element_bytes = 16, .type = GL_FLOAT }
#define FOUR_TIMES(x) x, x, x, x

static const gl_vertex_array initial = {
    .attributes = {FOUR_TIMES(UNSET), FOUR_TIMES(UNSET), FOUR_TIMES(UNSET), FOUR_TIMES(UNSET)}};

const gl_class kt_drv_vertex_arrays = {"vertex array", VERTEX_ARRAY_NAMES, sizeof initial,
                                       &initial,       clear_vertex_array, unbind_vertex_array};

NAMED_OBJECTS(VertexArray, kt_drv_vertex_arrays)

void kt_glBindVertexArray(gl_context *gl, GLuint name) {
    gl_vertex_array *array =
        name ? kt_drv_generated(gl, &kt_drv_vertex_arrays, name) : gl->default_vertex_array;
    if (array) {
        HOLD(gl->vertex_array, array);
    }
}

bool kt_drv_check_vertex_array(gl_context *gl) {
    return ALLOWED(!is_core(gl) || name_of(gl->vertex_array),
                   "the core profile needs a vertex array object; call glBindVertexArray");
}

// --- Arrays --------------------------------------------------------------------------------------

static const struct attribute_type {
    GLenum name;
    kt_number number;
    uint32_t bytes; // of a component; 0: all four share a word
    bool is_whole;
} types[] = {{GL_FLOAT, KT_FLOAT32, 4, false},
             {GL_UNSIGNED_BYTE, KT_UINT8, 1, true},
             {GL_BYTE, KT_INT8, 1, true},
             {GL_UNSIGNED_SHORT, KT_UINT16, 2, true},
             {GL_SHORT, KT_INT16, 2, true},
             {GL_UNSIGNED_INT, KT_UINT32, 4, true},
             {GL_INT, KT_INT32, 4, true},
             {GL_HALF_FLOAT, KT_FLOAT16, 2, false},
             {GL_HALF_FLOAT_OES, KT_FLOAT16, 2, false},
             {GL_DOUBLE, KT_FLOAT32, 8, false},
             {GL_FIXED, KT_FIXED32, 4, false},
             {GL_INT_2_10_10_10_REV, KT_INT_2_10_10_10, 0, false},
             {GL_UNSIGNED_INT_2_10_10_10_REV, KT_UINT_2_10_10_10, 0, false}};

static void point_at(gl_context *gl, GLuint index, GLint size, GLenum type, kt_integer_use use,
                     GLsizei stride, const void *pointer) {
    const struct attribute_type *own = types;
    while (own < types + COUNT_OF(types) && own->name != type) {
        own++;
    }
    const bool is_bgra = size == GL_BGRA && is_desktop(gl) && use != KT_AS_BITS;
    size = is_bgra ? 4 : size;
    if (!BELOW(index, MAX_ATTRIBUTES) || !kt_drv_check_vertex_array(gl) ||
        !VALUE(size >= 1 && size <= 4, "size is %d; it must be 1 to 4", size) ||
        !KNOWN(own < types + COUNT_OF(types) && (use != KT_AS_BITS || own->is_whole) &&
                   (type != GL_DOUBLE || is_desktop(gl)),
               type) ||
        !ALLOWED(!is_bgra || (use == KT_NORMALIZED && (!own->bytes || type == GL_UNSIGNED_BYTE)),
                 "GL_BGRA needs normalized bytes, or a packed type") ||
        !NOT_NEGATIVE(stride) || !ALLOWED(own->bytes || size == 4, "a packed type needs size 4") ||
        !ALLOWED(gl->array_buffer || !pointer || gl->vertex_array == gl->default_vertex_array ||
                     gl->options.api == OLD_API,
                 "a vertex array object needs a buffer bound to GL_ARRAY_BUFFER")) {
        return;
    }
    gl_attribute *attribute = &gl->vertex_array->attributes[index];
    HOLD(attribute->buffer, gl->array_buffer);
    attribute->pointer = pointer;
    attribute->is_offset = gl->array_buffer;
    attribute->element_bytes = own->bytes ? own->bytes * (uint32_t)size : 4;
    attribute->type = type;
    attribute->is_bgra = is_bgra;
    attribute->stride = stride;
    attribute->stream.stride = stride ? (uint32_t)stride : attribute->element_bytes;
    attribute->stream.components = (uint8_t)size;
    attribute->stream.number = (uint8_t)own->number;
    attribute->stream.use = (uint8_t)use;
}

void kt_glVertexAttribPointer(gl_context *gl, GLuint index, GLint size, GLenum type,
                              GLboolean normalized, GLsizei stride, const void *pointer) {
    point_at(gl, index, size, type, normalized ? KT_NORMALIZED : KT_AS_FLOAT, stride, pointer);
}

void kt_glVertexAttribIPointer(gl_context *gl, GLuint index, GLint size, GLenum type,
                               GLsizei stride, const void *pointer) {
    point_at(gl, index, size, type, KT_AS_BITS, stride, pointer);
}

void kt_glEnableVertexAttribArray(gl_context *gl, GLuint index) {
    if (BELOW(index, MAX_ATTRIBUTES) && kt_drv_check_vertex_array(gl)) {
        gl->vertex_array->attributes[index].enabled = true;
    }
}

void kt_glDisableVertexAttribArray(gl_context *gl, GLuint index) {
    if (BELOW(index, MAX_ATTRIBUTES) && kt_drv_check_vertex_array(gl)) {
        gl->vertex_array->attributes[index].enabled = false;
    }
}

void kt_glVertexAttribDivisor(gl_context *gl, GLuint index, GLuint divisor) {
    if (BELOW(index, MAX_ATTRIBUTES) && kt_drv_check_vertex_array(gl)) {
        gl->vertex_array->attributes[index].stream.divisor = divisor;
    }
}

// --- Queries -------------------------------------------------------------------------------------

static gl_answer describe_constant(const gl_constant *constant) {
    gl_answer answer = {.count = 4};
    for (int at = 0; at < 4; at++) {
        answer.numbers[at] = constant->type == GL_INT            ? constant->ints[at]
                             : constant->type == GL_UNSIGNED_INT ? (double)constant->uints[at]
                                                                 : (double)constant->floats[at];
    }
    return answer;
}

static gl_answer describe(gl_context *gl, GLuint index, GLenum name) {
    if (!BELOW(index, MAX_ATTRIBUTES)) {
        return NO_ANSWER;
    }
    const gl_attribute *own = &gl->vertex_array->attributes[index];
    switch (name) {
    case GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING: return one_number(name_of(own->buffer));
    case GL_VERTEX_ATTRIB_ARRAY_ENABLED: return one_number(own->enabled);
    case GL_VERTEX_ATTRIB_ARRAY_SIZE:
        return one_number(own->is_bgra ? GL_BGRA : own->stream.components);
    case GL_VERTEX_ATTRIB_ARRAY_STRIDE: return one_number(own->stride);
    case GL_VERTEX_ATTRIB_ARRAY_TYPE: return one_number(own->type);
    case GL_VERTEX_ATTRIB_ARRAY_NORMALIZED: return one_number(own->stream.use == KT_NORMALIZED);
    case GL_VERTEX_ATTRIB_ARRAY_INTEGER: return one_number(own->stream.use == KT_AS_BITS);
    case GL_VERTEX_ATTRIB_ARRAY_DIVISOR: return one_number(own->stream.divisor);
    case GL_CURRENT_VERTEX_ATTRIB: return describe_constant(&gl->constants[index]);
    default: return kt_drv_unknown_query(gl, name);
    }
}

void kt_glGetVertexAttribfv(gl_context *gl, GLuint index, GLenum name, GLfloat *result) {
    kt_drv_reply(gl, describe(gl, index, name), AS_FLOAT, result);
}

void kt_glGetVertexAttribdv(gl_context *gl, GLuint index, GLenum name, GLdouble *result) {
    kt_drv_reply(gl, describe(gl, index, name), AS_DOUBLE, result);
}

void kt_glGetVertexAttribiv(gl_context *gl, GLuint index, GLenum name, GLint *result) {
    kt_drv_reply(gl, describe(gl, index, name), AS_INT, result);
}

void kt_glGetVertexAttribIiv(gl_context *gl, GLuint index, GLenum name, GLint *result) {
    kt_drv_reply(gl, describe(gl, index, name), AS_INT, result);
}

void kt_glGetVertexAttribIuiv(gl_context *gl, GLuint index, GLenum name, GLuint *result) {
    kt_drv_reply(gl, describe(gl, index, name), AS_UINT, result);
}

void kt_glGetVertexAttribPointerv(gl_context *gl, GLuint index, GLenum name, void **result) {
    if (BELOW(index, MAX_ATTRIBUTES) && ONE_OF(name, GL_VERTEX_ATTRIB_ARRAY_POINTER) &&
        GIVEN(result)) {
        *result = (void *)gl->vertex_array->attributes[index].pointer;
    }
}
