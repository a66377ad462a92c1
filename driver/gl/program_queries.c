// What a program tells of itself: sections 2.12.5, 2.12.6, 2.12.8, 3.9.2 and 6.1.12 of ES 3.0.
#include "programs.h"

#include <stdlib.h>

// What a program's last link made. NULL after an error.
static const gl_executable *executable_named(gl_context *gl, GLuint name) {
    const gl_program *program = kt_drv_code_named(gl, &kt_drv_programs, name);
    return program ? kt_drv_executable_of(program) : NULL;
}

static gl_answer longest_name(const kt_array *variables) {
    size_t longest = 0;
    for (uint32_t index = 0; index < variables->count; index++) {
        const size_t size = strlen(variable_at(variables, index)->name) + 1;
        longest = size > longest ? size : longest;
    }
    return one_number((double)longest);
}

static gl_answer longest_block_name(const kt_glsl_interface *interface) {
    size_t longest = 0;
    for (uint32_t index = 0; index < interface->block_count; index++) {
        const size_t size = strlen(interface->blocks[index].name) + 1;
        longest = size > longest ? size : longest;
    }
    return one_number((double)longest);
}

static gl_answer describe_geometry(gl_context *gl, const gl_executable *own, GLenum name) {
    static const GLenum inputs[] = {
        0, GL_POINTS, GL_LINES, GL_TRIANGLES, GL_LINES_ADJACENCY, 0, GL_TRIANGLES_ADJACENCY};
    static const GLenum outputs[] = {0, GL_POINTS, GL_LINE_STRIP, GL_TRIANGLE_STRIP};
    const kt_glsl_geometry *geometry = &own->interface->geometry;
    return !KNOWN(is_desktop(gl), name) || !ALLOWED(own->first_half, "no geometry shader is linked")
               ? NO_ANSWER
               : one_number(name == GL_GEOMETRY_VERTICES_OUT ? geometry->max_vertices
                            : name == GL_GEOMETRY_INPUT_TYPE ? inputs[geometry->input_corners]
                                                             : outputs[geometry->output_corners]);
}

static gl_answer describe(gl_context *gl, const gl_program *program, GLenum name) {
    const gl_executable *own = kt_drv_executable_of(program);
    switch (name) {
    case GL_DELETE_STATUS: return one_number(program->code.is_deleted);
    case GL_LINK_STATUS: return one_number(program->code.succeeded);
    case GL_VALIDATE_STATUS: return one_number(program->is_valid);
    case GL_INFO_LOG_LENGTH: return size_of_text(program->code.log);
    case GL_ATTACHED_SHADERS: return one_number(program->shaders.count);
    case GL_GEOMETRY_VERTICES_OUT ... GL_GEOMETRY_OUTPUT_TYPE:
        return describe_geometry(gl, own, name);
    case GL_ACTIVE_ATTRIBUTES: return one_number(own->attributes.count);
    case GL_ACTIVE_ATTRIBUTE_MAX_LENGTH: return longest_name(&own->attributes);
    case GL_ACTIVE_UNIFORMS: return one_number(own->uniforms.count);
    case GL_ACTIVE_UNIFORM_MAX_LENGTH: return longest_name(&own->uniforms);
    case GL_ACTIVE_UNIFORM_BLOCKS: return one_number(own->interface->block_count);
    case GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH: return longest_block_name(own->interface);
    case GL_TRANSFORM_FEEDBACK_BUFFER_MODE: return one_number(program->capture_mode);
    case GL_TRANSFORM_FEEDBACK_VARYINGS: return one_number(own->captures.count);
    case GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH: return longest_name(&own->captures);
    case GL_PROGRAM_BINARY_RETRIEVABLE_HINT: return one_number(program->is_retrievable);
    case GL_PROGRAM_BINARY_LENGTH: return one_number(0);
    default: return kt_drv_unknown_query(gl, name);
    }
}

void kt_glGetProgramiv(gl_context *gl, GLuint id, GLenum name, GLint *result) {
    const gl_program *program = kt_drv_code_named(gl, &kt_drv_programs, id);
    if (program) {
        kt_drv_reply(gl, describe(gl, program, name), AS_INT, result);
    }
}

void kt_glGetProgramInfoLog(gl_context *gl, GLuint name, GLsizei room, GLsizei *length,
                            GLchar *log) {
    const gl_program *program = kt_drv_code_named(gl, &kt_drv_programs, name);
    if (program) {
        kt_drv_reply_text(gl, program->code.log, room, length, log);
    }
}

void kt_glGetAttachedShaders(gl_context *gl, GLuint name, GLsizei room, GLsizei *count,
                             GLuint *names) {
    const gl_program *program = kt_drv_code_named(gl, &kt_drv_programs, name);
    if (!program || !NOT_NEGATIVE(room)) {
        return;
    }
    GLsizei given = 0;
    for (; given < room && (uint32_t)given < program->shaders.count && GIVEN(names); given++) {
        names[given] = name_of(shader_at(program, (uint32_t)given));
    }
    if (count) {
        *count = given;
    }
}

// --- Variables -----------------------------------------------------------------------------------

// The length of a name without its last subscript, which goes into `element`, or else -1.
static size_t split_subscript(const char *name, GLint *element) {
    const char *bracket = strrchr(name, '[');
    const size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    const bool has_one = digits > 0 && digits < 10 && strcmp(bracket + 1 + digits, "]") == 0 &&
                         (digits == 1 || bracket[1] != '0');
    *element = has_one ? (GLint)strtol(bracket + 1, NULL, 10) : -1;
    return has_one ? (size_t)(bracket - name) : strlen(name);
}

// NULL if there is none. An array's name may leave out the [0], or name a later element.
static const gl_variable *find_variable(const kt_array *variables, const char *name,
                                        GLint *element) {
    const size_t length = split_subscript(name, element);
    for (uint32_t index = 0; index < variables->count; index++) {
        const gl_variable *own = variable_at(variables, index);
        if (strncmp(own->name, name, length) == 0 &&
            strcmp(own->name + length, own->is_array ? "[0]" : "") == 0 &&
            *element < (own->is_array ? own->count : 0)) {
            *element = *element < 0 ? 0 : *element;
            return own;
        }
    }
    return NULL;
}

static GLint location_in(const kt_array *variables, const char *name) {
    GLint element;
    const gl_variable *own = find_variable(variables, name, &element);
    return own && own->location >= 0 ? own->location + element * (own->columns ? own->columns : 1)
                                     : -1;
}

GLint kt_glGetAttribLocation(gl_context *gl, GLuint program, const GLchar *name) {
    const gl_executable *executable = kt_drv_linked(gl, program);
    return executable && GIVEN(name) ? location_in(&executable->attributes, name) : -1;
}

GLint kt_glGetUniformLocation(gl_context *gl, GLuint program, const GLchar *name) {
    const gl_executable *executable = kt_drv_linked(gl, program);
    return executable && GIVEN(name) ? location_in(&executable->uniforms, name) : -1;
}

// NULL if there is none.
static const kt_glsl_port *output_named(gl_context *gl, GLuint program, const GLchar *name) {
    const gl_executable *executable = kt_drv_linked(gl, program);
    if (!executable || !GIVEN(name) || strncmp(name, "gl_", 3) == 0) {
        return NULL;
    }
    const size_t length = strlen(name);
    for (uint32_t index = 0; index < executable->interface->output_count; index++) {
        const kt_glsl_port *port = &executable->interface->outputs[index];
        if (strncmp(port->name, name, length) == 0 &&
            (!port->name[length] || strcmp(port->name + length, "[0]") == 0)) {
            return port;
        }
    }
    return NULL;
}

GLint kt_glGetFragDataLocation(gl_context *gl, GLuint program, const GLchar *name) {
    const kt_glsl_port *port = output_named(gl, program, name);
    return port ? (GLint)port->location - port->is_second_source : -1;
}

GLint kt_glGetFragDataIndex(gl_context *gl, GLuint program, const GLchar *name) {
    const kt_glsl_port *port = output_named(gl, program, name);
    return port ? port->is_second_source : -1;
}

static void describe_variable(gl_context *gl, const kt_array *variables, GLuint index, GLsizei room,
                              GLsizei *length, GLint *count, GLenum *type, GLchar *name) {
    if (!BELOW(index, variables->count) || !NOT_NEGATIVE(room)) {
        return;
    }
    const gl_variable *own = variable_at(variables, index);
    kt_drv_reply_text(gl, own->name, room, length, name);
    if (count) {
        *count = own->count;
    }
    if (type) {
        *type = own->type;
    }
}

#define DESCRIBING(call, list)                                                                  \
    void kt_##call(gl_context *gl, GLuint program, GLuint index, GLsizei room, GLsizei *length, \
                   GLint *count, GLenum *type, GLchar *name) {                                  \
        const gl_executable *executable = executable_named(gl, program);                        \
        if (executable) {                                                                       \
            describe_variable(gl, &executable->list, index, room, length, count, type, name);   \
        }                                                                                       \
    }

DESCRIBING(glGetActiveAttrib, attributes)
DESCRIBING(glGetActiveUniform, uniforms)
DESCRIBING(glGetTransformFeedbackVarying, captures)

void kt_glGetActiveUniformName(gl_context *gl, GLuint program, GLuint index, GLsizei room,
                               GLsizei *length, GLchar *name) {
    kt_glGetActiveUniform(gl, program, index, room, length, NULL, NULL, name);
}

void kt_glGetUniformIndices(gl_context *gl, GLuint program, GLsizei count,
                            const GLchar *const *names, GLuint *indices) {
    const gl_executable *executable = executable_named(gl, program);
    if (!executable || !NOT_NEGATIVE(count) || count == 0 || !GIVEN(names) || !GIVEN(indices)) {
        return;
    }
    for (GLsizei at = 0; at < count; at++) {
        GLint element;
        const gl_variable *own =
            find_variable(&executable->uniforms, names[at] ? names[at] : "", &element);
        indices[at] = own && element == 0 ? (GLuint)(own - variable_at(&executable->uniforms, 0))
                                          : GL_INVALID_INDEX;
    }
}

static GLint describe_uniform(const gl_executable *executable, const gl_variable *own,
                              GLenum name) {
    const kt_glsl_uniform *numbers = own->numbers;
    const bool is_member = numbers && numbers->block >= 0;
    switch (name) {
    case GL_UNIFORM_TYPE: return (GLint)own->type;
    case GL_UNIFORM_SIZE: return own->count;
    case GL_UNIFORM_NAME_LENGTH: return (GLint)strlen(own->name) + 1;
    case GL_UNIFORM_BLOCK_INDEX: return is_member ? numbers->block : -1;
    case GL_UNIFORM_OFFSET:
        return is_member
                   ? (GLint)(numbers->offset - executable->interface->blocks[numbers->block].offset)
                   : -1;
    case GL_UNIFORM_ARRAY_STRIDE: return is_member ? (GLint)numbers->array_stride : -1;
    case GL_UNIFORM_MATRIX_STRIDE: return is_member ? (GLint)numbers->matrix_stride : -1;
    default: return is_member && numbers->row_major;
    }
}

void kt_glGetActiveUniformsiv(gl_context *gl, GLuint program, GLsizei count, const GLuint *indices,
                              GLenum name, GLint *results) {
    const gl_executable *executable = executable_named(gl, program);
    bool is_valid = executable && NOT_NEGATIVE(count) &&
                    KNOWN(name >= GL_UNIFORM_TYPE && name <= GL_UNIFORM_IS_ROW_MAJOR, name) &&
                    count > 0 && GIVEN(indices) && GIVEN(results);
    for (GLsizei at = 0; is_valid && at < count; at++) {
        is_valid = BELOW(indices[at], executable->uniforms.count);
    }
    for (GLsizei at = 0; is_valid && at < count; at++) {
        results[at] =
            describe_uniform(executable, variable_at(&executable->uniforms, indices[at]), name);
    }
}

// --- Blocks --------------------------------------------------------------------------------------

GLuint kt_glGetUniformBlockIndex(gl_context *gl, GLuint program, const GLchar *name) {
    const gl_executable *executable = executable_named(gl, program);
    const uint32_t count = executable && GIVEN(name) ? executable->interface->block_count : 0;
    for (uint32_t index = 0; index < count; index++) {
        if (strcmp(executable->interface->blocks[index].name, name) == 0) {
            return index;
        }
    }
    return GL_INVALID_INDEX;
}

static const gl_executable *owner_of_block(gl_context *gl, GLuint program, GLuint index) {
    const gl_executable *executable = executable_named(gl, program);
    return executable && BELOW(index, executable->interface->block_count) ? executable : NULL;
}

void kt_glUniformBlockBinding(gl_context *gl, GLuint program, GLuint index, GLuint binding) {
    const gl_executable *executable = owner_of_block(gl, program, index);
    if (executable && BELOW(binding, MAX_BLOCK_BINDINGS)) {
        executable->blocks[index].binding = binding;
    }
}

void kt_glGetActiveUniformBlockName(gl_context *gl, GLuint program, GLuint index, GLsizei room,
                                    GLsizei *length, GLchar *name) {
    const gl_executable *executable = owner_of_block(gl, program, index);
    if (executable) {
        kt_drv_reply_text(gl, executable->interface->blocks[index].name, room, length, name);
    }
}

// The blocks of an array share the members of its first. `indices` may be NULL.
static GLint list_members(const gl_executable *executable, GLuint index, GLint *indices) {
    GLint element, count = 0;
    (void)split_subscript(executable->interface->blocks[index].name, &element);
    const GLint first = (GLint)index - (element > 0 ? element : 0);
    for (uint32_t at = 0; at < executable->uniforms.count; at++) {
        const kt_glsl_uniform *numbers = variable_at(&executable->uniforms, at)->numbers;
        if (numbers && numbers->block == first && (count++, indices)) {
            *indices++ = (GLint)at;
        }
    }
    return count;
}

static gl_answer describe_block(gl_context *gl, const gl_executable *executable, GLuint index,
                                GLenum name) {
    const kt_glsl_block *block = &executable->interface->blocks[index];
    switch (name) {
    case GL_UNIFORM_BLOCK_BINDING: return one_number(executable->blocks[index].binding);
    case GL_UNIFORM_BLOCK_DATA_SIZE: return one_number(block->size);
    case GL_UNIFORM_BLOCK_NAME_LENGTH: return size_of_text(block->name);
    case GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS: return one_number(list_members(executable, index, NULL));
    case GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER: return one_number(block->in_vertex);
    case GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER: return one_number(block->in_fragment);
    case GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER: return one_number(block->in_geometry);
    default: return kt_drv_unknown_query(gl, name);
    }
}

void kt_glGetActiveUniformBlockiv(gl_context *gl, GLuint program, GLuint index, GLenum name,
                                  GLint *result) {
    const gl_executable *executable = owner_of_block(gl, program, index);
    if (executable && name == GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES) {
        (void)list_members(executable, index, result);
    } else if (executable) {
        kt_drv_reply(gl, describe_block(gl, executable, index, name), AS_INT, result);
    }
}
