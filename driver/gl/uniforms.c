// The values of uniforms: section 2.12.6 of ES 3.0. An executable keeps them as its shader reads
// them, blocks included, and a draw takes a copy only if they have changed since the one before.
#include "buffers.h"
#include "programs.h"

// The uniform that a location is an element of. NULL after an error.
static gl_variable *uniform_at(gl_context *gl, const gl_executable *executable, GLint location) {
    return ALLOWED((uint32_t)location < executable->locations.count,
                   "the program has no uniform at location %d", location)
               ? variable_at(&executable->uniforms,
                             ((uint32_t *)executable->locations.items)[location])
               : NULL;
}

static void set_units(gl_context *gl, GLint *units, GLsizei count, const GLint *values) {
    for (GLsizei at = 0; at < count; at++) {
        const GLint unit = values[at];
        if (!BELOW(unit, MAX_UNITS)) {
            return;
        }
    }
    memcpy(units, values, (size_t)count * sizeof *units);
}

static void set_bools(uint32_t *to, size_t count, const void *values, bool are_floats) {
    for (size_t at = 0; at < count; at++) {
        memcpy(&to[at], (const uint32_t *)values + at, sizeof *to);
        to[at] = (are_floats ? to[at] << 1 : to[at]) != 0;
    }
}

static void set_transposed(uint32_t *to, size_t count, const void *values, kt_uniform_shape shape) {
    const size_t size = (size_t)shape.columns * shape.rows;
    for (size_t at = 0; at < count; at++) {
        const size_t column = at % size / shape.rows, row = at % shape.rows;
        memcpy(&to[at], (const uint32_t *)values + at / size * size + row * shape.columns + column,
               sizeof *to);
    }
}

static bool takes(const gl_variable *uniform, kt_uniform_type given) {
    if (!uniform->numbers || uniform->numbers->type == given) {
        return uniform->numbers || given == KT_UNIFORM_INT;
    }
    const kt_uniform_shape own = kt_uniform_shape_of(uniform->numbers->type);
    const kt_uniform_shape other = kt_uniform_shape_of(given);
    return own.scalar == KT_UNIFORM_BOOL && other.columns == 1 && own.rows == other.rows;
}

static void set_uniform(gl_context *gl, GLint location, GLsizei count, kt_uniform_type given,
                        bool transposes, const void *values) {
    gl_variable *uniform;
    if (!ALLOWED(gl->program, "no program is in use") || !NOT_NEGATIVE(count) || location == -1 ||
        !(uniform = uniform_at(gl, gl->program->executable, location)) ||
        !ALLOWED(takes(uniform, given), "the uniform %s is a %s, and takes no %s", uniform->name,
                 ENUM(uniform->type), kt_uniform_shape_of(given).name) ||
        !ALLOWED(count <= 1 || uniform->is_array, "the uniform %s is not an array",
                 uniform->name) ||
        count == 0 || !GIVEN(values)) {
        return;
    }
    gl_executable *executable = gl->program->executable;
    const GLint element = location - uniform->location;
    count = count < uniform->count - element ? count : uniform->count - element;
    uniform->was_set = true;
    if (!uniform->numbers) {
        set_units(gl, executable->units + uniform->first_sampler + element, count, values);
        return;
    }
    const kt_uniform_shape shape = kt_uniform_shape_of(uniform->numbers->type);
    const size_t size = (size_t)shape.columns * shape.rows, numbers = (size_t)count * size;
    uint32_t *to = executable->values + uniform->numbers->offset / 4 + (size_t)element * size;
    if (shape.scalar == KT_UNIFORM_BOOL) {
        set_bools(to, numbers, values, kt_uniform_shape_of(given).scalar == KT_UNIFORM_FLOAT);
    } else if (transposes) {
        set_transposed(to, numbers, values, shape);
    } else {
        memcpy(to, values, numbers * sizeof *to);
    }
    executable->recorded_values = NULL;
}

#define VECTOR_CALLS(size, letters, number, type)                                                 \
    void kt_glUniform##size##letters(gl_context *gl, GLint location, PARAMETERS_##size(number)) { \
        const number values[] = {ARGUMENTS_##size};                                               \
        set_uniform(gl, location, 1, KT_UNIFORM_##type, false, values);                           \
    }                                                                                             \
    void kt_glUniform##size##letters##v(gl_context *gl, GLint location, GLsizei count,            \
                                        const number *values) {                                   \
        set_uniform(gl, location, count, KT_UNIFORM_##type, false, values);                       \
    }
#define NUMBER_CALLS(letters, number, scalar, vector) \
    VECTOR_CALLS(1, letters, number, scalar)          \
    VECTOR_CALLS(2, letters, number, vector##2)       \
    VECTOR_CALLS(3, letters, number, vector##3)       \
    VECTOR_CALLS(4, letters, number, vector##4)
#define MATRIX_CALL(shape, type)                                                      \
    void kt_glUniformMatrix##shape##fv(gl_context *gl, GLint location, GLsizei count, \
                                       GLboolean transposes, const GLfloat *values) { \
        set_uniform(gl, location, count, KT_UNIFORM_MAT##type, transposes, values);   \
    }

NUMBER_CALLS(f, GLfloat, FLOAT, VEC)
NUMBER_CALLS(i, GLint, INT, IVEC)
NUMBER_CALLS(ui, GLuint, UINT, UVEC)
MATRIX_CALL(2, 2)
MATRIX_CALL(3, 3)
MATRIX_CALL(4, 4)
MATRIX_CALL(2x3, 2X3)
MATRIX_CALL(2x4, 2X4)
MATRIX_CALL(3x2, 3X2)
MATRIX_CALL(3x4, 3X4)
MATRIX_CALL(4x2, 4X2)
MATRIX_CALL(4x3, 4X3)

// --- Queries -------------------------------------------------------------------------------------

static gl_answer value_of(const gl_executable *executable, const gl_variable *uniform,
                          GLint location) {
    const uint32_t element = (uint32_t)(location - uniform->location);
    if (!uniform->numbers) {
        return one_number(executable->units[uniform->first_sampler + element]);
    }
    const kt_uniform_shape shape = kt_uniform_shape_of(uniform->numbers->type);
    gl_answer answer = {.count = shape.columns * shape.rows};
    const uint32_t *words =
        executable->values + uniform->numbers->offset / 4 + element * answer.count;
    for (uint32_t at = 0; at < answer.count; at++) {
        float number;
        memcpy(&number, &words[at], sizeof number);
        answer.numbers[at] = shape.scalar == KT_UNIFORM_FLOAT ? (double)number
                             : shape.scalar == KT_UNIFORM_INT ? (double)(int32_t)words[at]
                                                              : words[at];
    }
    return answer;
}

static void get_uniform(gl_context *gl, GLuint program, GLint location, GLsizei room,
                        gl_number type, void *result) {
    const gl_executable *executable = kt_drv_linked(gl, program);
    const gl_variable *uniform = executable ? uniform_at(gl, executable, location) : NULL;
    const gl_answer answer = uniform ? value_of(executable, uniform, location) : NO_ANSWER;
    if (uniform &&
        ALLOWED(room >= 4 * (GLsizei)answer.count, "the value does not fit in %d bytes", room)) {
        kt_drv_reply(gl, answer, type, result);
    }
}

#define QUERY_CALLS(letters, number, type)                                            \
    void kt_glGetUniform##letters##v(gl_context *gl, GLuint program, GLint location,  \
                                     number result[]) {                               \
        get_uniform(gl, program, location, INT32_MAX, type, result);                  \
    }                                                                                 \
    void kt_glGetnUniform##letters##v(gl_context *gl, GLuint program, GLint location, \
                                      GLsizei room, number result[]) {                \
        get_uniform(gl, program, location, room, type, result);                       \
    }

QUERY_CALLS(f, GLfloat, AS_FLOAT)
QUERY_CALLS(i, GLint, AS_INT)
QUERY_CALLS(ui, GLuint, AS_UINT)

// --- Draws ---------------------------------------------------------------------------------------

// What lies past the range's end reads as zeros.
static bool copy_block(gl_context *gl, gl_executable *executable, uint32_t index) {
    const kt_glsl_block *shape = &executable->interface->blocks[index];
    gl_block *block = &executable->blocks[index];
    const gl_range *range = &gl->uniform_ranges[block->binding];
    const size_t available = kt_drv_range_bytes(range);
    const gl_block now = {block->binding, available ? range->buffer->revision : 0, range->offset,
                          available < shape->size ? available : shape->size};
    if (now.size < shape->size) {
        kt_drv_warn(
            gl,
            "the uniform block %s takes %u bytes, but binding %u has %zu; the rest reads as zeros",
            shape->name, shape->size, block->binding, now.size);
    }
    if (!kt_drv_check_unmapped(gl, range->buffer)) {
        return false;
    }
    if (now.revision != block->revision || now.offset != block->offset || now.size != block->size) {
        uint8_t *to = (uint8_t *)executable->values + shape->offset;
        if (now.size) {
            memcpy(to, kt_drv_read_buffer(range->buffer) + range->offset, now.size);
        }
        memset(to + now.size, 0, shape->size - now.size);
        *block = now;
        executable->recorded_values = NULL;
    }
    return true;
}

void kt_drv_set_word(gl_executable *executable, uint32_t offset, const void *word) {
    uint32_t *own = executable->values + offset / 4;
    if (memcmp(own, word, sizeof *own) != 0) {
        memcpy(own, word, sizeof *own);
        executable->recorded_values = NULL;
    }
}

void kt_drv_set_own(gl_executable *executable, own_uniform which, const void *word) {
    if (executable->own[which]) {
        kt_drv_set_word(executable, executable->own[which]->offset, word);
    }
}

static void copy_depth_range(const gl_context *gl, gl_executable *executable) {
    KT_STANDARD_MODE;
    const GLfloat *range = gl->state.depth_range;
    kt_drv_set_own(executable, OWN_NEAR, &range[0]);
    kt_drv_set_own(executable, OWN_FAR, &range[1]);
    kt_drv_set_own(executable, OWN_DEPTH_SPAN, &(GLfloat){range[1] - range[0]});
}

bool kt_drv_prepare_uniforms(gl_context *gl, gl_executable *executable, const target_set *targets,
                             uint32_t vertices) {
    if (executable->own[OWN_NEAR]) {
        copy_depth_range(gl, executable);
    }
    kt_drv_set_own(executable, OWN_HEIGHT, &(GLfloat){(GLfloat)targets->height});
    if (executable->first_half) {
        kt_drv_set_own(executable, OWN_FIRST_PROVOKES,
                       &(GLint){gl->state.provoking_vertex == GL_FIRST_VERTEX_CONVENTION});
        kt_drv_set_own(executable, OWN_PRIMITIVES,
                       &(uint32_t){vertices / executable->interface->geometry.input_corners});
    }
    bool is_ready = true;
    for (uint32_t index = 0; is_ready && index < executable->interface->block_count; index++) {
        is_ready = copy_block(gl, executable, index);
    }
    return is_ready;
}

const void *kt_drv_record_uniforms(gl_executable *executable) {
    if (!executable->recorded_values || !kt_drv_is_used(executable)) {
        executable->recorded_values = kt_drv_keep(executable->values, executable->interface->size);
    }
    return kt_drv_use(executable, false) ? executable->recorded_values : NULL;
}
