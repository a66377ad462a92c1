// Program objects: sections 2.12.3 to 2.12.5, 2.12.8 and 6.1.12 of ES 3.0.
#include "programs.h"
#include "buffers.h"

#include <stdlib.h>
#include <string.h>

static void forget_captured(gl_program *program) {
    while (program->captured.count > 0) {
        free(((char **)program->captured.items)[--program->captured.count]);
    }
}

static void free_bindings(const kt_array *bindings) {
    for (uint32_t index = 0; index < bindings->count; index++) {
        free((char *)((kt_glsl_binding *)bindings->items)[index].name);
    }
    free(bindings->items);
}

static void clear_program(void *self) {
    gl_program *program = self;
    free_bindings(&program->bindings);
    free_bindings(&program->output_bindings);
    forget_captured(program);
    free(program->captured.items);
    free(program->code.log);
    for (uint32_t index = 0; index < program->shaders.count; index++) {
        kt_drv_release(shader_at(program, index));
    }
    free(program->shaders.items);
    kt_drv_release(program->executable);
}

static const gl_program initial = {.capture_mode = GL_INTERLEAVED_ATTRIBS};

const gl_class kt_drv_programs = {"program", PROGRAM_NAMES, sizeof initial,
                                  &initial,  clear_program, NULL};

static gl_program *program_named(gl_context *gl, GLuint name) {
    return kt_drv_code_named(gl, &kt_drv_programs, name);
}

gl_executable *kt_drv_linked(gl_context *gl, GLuint name) {
    const gl_program *program = program_named(gl, name);
    return program && ALLOWED(program->code.succeeded, "%s is not linked", TITLE(program))
               ? program->executable
               : NULL;
}

const gl_executable *kt_drv_executable_of(const gl_program *program) {
    static const kt_glsl_interface nothing;
    static const gl_executable empty = {.interface = &nothing, .inputs = &nothing};
    return program->code.succeeded ? program->executable : &empty;
}

GLuint kt_glCreateProgram(gl_context *gl) {
    return name_of(kt_drv_add_object(gl, &kt_drv_programs, 0));
}

GLboolean kt_glIsProgram(gl_context *gl, GLuint name) {
    return kt_drv_find(gl, &kt_drv_programs, name) != NULL;
}

// --- Users ---------------------------------------------------------------------------------------

static void detach(gl_context *gl, gl_program *program, uint32_t index);

// NOLINTNEXTLINE(misc-no-recursion): only a program has others to let go of
static void retire_if_unused(gl_context *gl, gl_code *code) {
    if (!code->is_deleted || code->users > 0) {
        return;
    }
    while (code->object.class == &kt_drv_programs && ((gl_program *)code)->shaders.count > 0) {
        detach(gl, (gl_program *)code, 0);
    }
    kt_drv_forget(gl, &code->object);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void let_go(gl_context *gl, gl_code *code) {
    if (code) {
        code->users--;
        retire_if_unused(gl, code);
        kt_drv_release(code);
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static void detach(gl_context *gl, gl_program *program, uint32_t index) {
    gl_shader **slot = (gl_shader **)program->shaders.items + index;
    let_go(gl, (gl_code *)*slot);
    memmove(slot, slot + 1, (--program->shaders.count - index) * sizeof(gl_shader *));
}

static void *take_hold(gl_code *code) {
    if (code) {
        code->users++;
    }
    return kt_drv_retain(code);
}

static void delete_code(gl_context *gl, const gl_class *class, GLuint name) {
    gl_code *code = name ? kt_drv_code_named(gl, class, name) : NULL;
    if (code) {
        code->is_deleted = true;
        retire_if_unused(gl, code);
    }
}

void kt_glDeleteShader(gl_context *gl, GLuint name) {
    delete_code(gl, &kt_drv_shaders, name);
}

void kt_glDeleteProgram(gl_context *gl, GLuint name) {
    delete_code(gl, &kt_drv_programs, name);
}

void kt_glAttachShader(gl_context *gl, GLuint name, GLuint shader_name) {
    gl_program *program = program_named(gl, name);
    gl_shader *shader = program ? kt_drv_code_named(gl, &kt_drv_shaders, shader_name) : NULL;
    for (uint32_t index = 0; shader && index < program->shaders.count; index++) {
        const gl_shader *other = shader_at(program, index);
        if (!ALLOWED(other != shader && (is_desktop(gl) || other->stage != shader->stage),
                     "%s has %s for that stage", TITLE(program), TITLE(other))) {
            return;
        }
    }
    gl_shader **slot = shader ? KT_PUSH(&program->shaders, gl_shader *, NULL) : NULL;
    if (shader && ALLOCATED(slot)) {
        *slot = take_hold(&shader->code);
    }
}

void kt_glDetachShader(gl_context *gl, GLuint name, GLuint shader_name) {
    gl_program *program = program_named(gl, name);
    const gl_shader *shader = program ? kt_drv_code_named(gl, &kt_drv_shaders, shader_name) : NULL;
    uint32_t index = 0;
    while (shader && index < program->shaders.count && shader_at(program, index) != shader) {
        index++;
    }
    if (shader && ALLOWED(index < program->shaders.count, "%s is not attached", TITLE(shader))) {
        detach(gl, program, index);
    }
}

void kt_drv_make_program_current(gl_context *gl, gl_program *program) {
    gl_program *old = gl->program;
    gl->program = take_hold((gl_code *)program);
    let_go(gl, (gl_code *)old);
}

void kt_glUseProgram(gl_context *gl, GLuint name) {
    if ((!name || kt_drv_linked(gl, name)) &&
        ALLOWED(!is_capturing(gl), "transform feedback is active, and not paused")) {
        kt_drv_make_program_current(gl, kt_drv_find(gl, &kt_drv_programs, name));
    }
}

// --- Linking -------------------------------------------------------------------------------------

static void bind_name(gl_context *gl, kt_array *list, GLuint number, const GLchar *name) {
    if (!GIVEN(name) || !ALLOWED(strncmp(name, "gl_", 3) != 0, "%s is built in", name)) {
        return;
    }
    kt_glsl_binding *bindings = list->items;
    for (uint32_t at = 0; at < list->count; at++) {
        if (strcmp(bindings[at].name, name) == 0) {
            bindings[at].number = number;
            return;
        }
    }
    char *copy = strdup(name);
    kt_glsl_binding *fresh = copy ? KT_PUSH(list, kt_glsl_binding, NULL) : NULL;
    if (ALLOCATED(fresh)) {
        *fresh = (kt_glsl_binding){copy, number};
    } else {
        free(copy);
    }
}

void kt_glBindAttribLocation(gl_context *gl, GLuint id, GLuint index, const GLchar *name) {
    gl_program *program = program_named(gl, id);
    if (program && BELOW(index, MAX_ATTRIBUTES)) {
        bind_name(gl, &program->bindings, index, name);
    }
}

void kt_glBindFragDataLocationIndexed(gl_context *gl, GLuint id, GLuint color, GLuint index,
                                      const GLchar *name) {
    gl_program *program = program_named(gl, id);
    if (program && BELOW(index, 2) && BELOW(color, index ? 1 : KT_MAX_COLORS)) {
        bind_name(gl, &program->output_bindings, index ? KT_GLSL_SECOND_SOURCE : color, name);
    }
}

void kt_glBindFragDataLocation(gl_context *gl, GLuint id, GLuint color, const GLchar *name) {
    kt_glBindFragDataLocationIndexed(gl, id, color, 0, name);
}

void kt_glTransformFeedbackVaryings(gl_context *gl, GLuint id, GLsizei count,
                                    const GLchar *const *names, GLenum mode) {
    gl_program *program = program_named(gl, id);
    if (!program || !ONE_OF(mode, GL_INTERLEAVED_ATTRIBS, GL_SEPARATE_ATTRIBS) ||
        !NOT_NEGATIVE(count) ||
        (mode == GL_SEPARATE_ATTRIBS && !BELOW(count, KT_MAX_FEEDBACK + 1)) ||
        (count > 0 && !GIVEN(names))) {
        return;
    }
    forget_captured(program);
    program->capture_mode = mode;
    for (GLsizei index = 0; index < count; index++) {
        char *copy = strdup(names[index] ? names[index] : "");
        char **slot = copy ? KT_PUSH(&program->captured, char *, NULL) : NULL;
        if (!ALLOCATED(slot)) {
            free(copy);
            return;
        }
        *slot = copy;
    }
}

void kt_glLinkProgram(gl_context *gl, GLuint name) {
    gl_program *program = program_named(gl, name);
    if (!program ||
        !ALLOWED(!program->capturers, "transform feedback is using %s", TITLE(program))) {
        return;
    }
    kt_error error;
    gl_executable *executable = kt_drv_link(gl, program, &error);
    program->is_valid = false;
    if (executable) {
        kt_drv_release(program->executable);
        program->executable = executable;
    }
    kt_drv_set_outcome(gl, &program->code, "link", executable ? NULL : &error);
}

void kt_glValidateProgram(gl_context *gl, GLuint name) {
    gl_program *program = program_named(gl, name);
    if (!program) {
        return;
    }
    program->is_valid = false;
    if (program->code.succeeded) {
        const char *conflict = kt_drv_sampler_conflict(program->executable);
        program->is_valid = !conflict;
        kt_drv_set_log(&program->code, conflict);
    }
}

// There are no binary formats: a link takes about as long as reading one would.
void kt_glProgramParameteri(gl_context *gl, GLuint id, GLenum name, GLint value) {
    gl_program *program = program_named(gl, id);
    if (program && ONE_OF(name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT) && BELOW(value, 2)) {
        program->is_retrievable = value;
    }
}

void kt_glGetProgramBinary(gl_context *gl, GLuint name, GLsizei room, GLsizei *length,
                           GLenum *format, void *binary) { // NOLINT(*-non-const-parameter)
    (void)room, (void)format, (void)binary;
    if (length) {
        *length = 0;
    }
    (void)(program_named(gl, name) && ALLOWED(false, "there are no binary formats"));
}

void kt_glProgramBinary(gl_context *gl, GLuint name, GLenum format, const void *binary,
                        GLsizei length) {
    (void)binary, (void)length;
    (void)(program_named(gl, name) && KNOWN(false, format));
}
