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

static void clear_program(void *self) {
    gl_program *program = self;
    for (uint32_t index = 0; index < program->bindings.count; index++) {
        free((char *)((kt_glsl_binding *)program->bindings.items)[index].name);
    }
    forget_captured(program);
    free(program->bindings.items);
    free(program->captured.items);
    free(program->code.log);
    kt_drv_release(program->shaders[KT_GLSL_VERTEX]);
    kt_drv_release(program->shaders[KT_GLSL_FRAGMENT]);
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
    static const gl_executable empty = {.interface = &nothing};
    return program->code.succeeded ? program->executable : &empty;
}

GLuint kt_glCreateProgram(gl_context *gl) {
    return name_of(kt_drv_add_object(gl, &kt_drv_programs, 0));
}

GLboolean kt_glIsProgram(gl_context *gl, GLuint name) {
    return kt_drv_find(gl, &kt_drv_programs, name) != NULL;
}

// --- Users ---------------------------------------------------------------------------------------

static void detach(gl_context *gl, gl_shader **slot);

// NOLINTNEXTLINE(misc-no-recursion): only a program has others to let go of
static void retire_if_unused(gl_context *gl, gl_code *code) {
    if (!code->is_deleted || code->users > 0) {
        return;
    }
    for (int stage = 0; code->object.class == &kt_drv_programs && stage < STAGES; stage++) {
        detach(gl, &((gl_program *)code)->shaders[stage]);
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
static void detach(gl_context *gl, gl_shader **slot) {
    let_go(gl, (gl_code *)*slot);
    *slot = NULL;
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
    if (shader && ALLOWED(!program->shaders[shader->stage], "%s has %s for that stage",
                          TITLE(program), TITLE(program->shaders[shader->stage]))) {
        program->shaders[shader->stage] = take_hold(&shader->code);
    }
}

void kt_glDetachShader(gl_context *gl, GLuint name, GLuint shader_name) {
    gl_program *program = program_named(gl, name);
    const gl_shader *shader = program ? kt_drv_code_named(gl, &kt_drv_shaders, shader_name) : NULL;
    if (shader &&
        ALLOWED(program->shaders[shader->stage] == shader, "%s is not attached", TITLE(shader))) {
        detach(gl, &program->shaders[shader->stage]);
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

void kt_glBindAttribLocation(gl_context *gl, GLuint id, GLuint index, const GLchar *name) {
    gl_program *program = program_named(gl, id);
    if (!program || !BELOW(index, MAX_ATTRIBUTES) || !GIVEN(name) ||
        !ALLOWED(strncmp(name, "gl_", 3) != 0, "%s is built in", name)) {
        return;
    }
    kt_glsl_binding *bindings = program->bindings.items;
    for (uint32_t at = 0; at < program->bindings.count; at++) {
        if (strcmp(bindings[at].name, name) == 0) {
            bindings[at].number = index;
            return;
        }
    }
    char *copy = strdup(name);
    kt_glsl_binding *fresh = copy ? KT_PUSH(&program->bindings, kt_glsl_binding, NULL) : NULL;
    if (ALLOCATED(fresh)) {
        *fresh = (kt_glsl_binding){copy, index};
    } else {
        free(copy);
    }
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
    gl_executable *executable = kt_drv_link(program, &error);
    program->code.succeeded = executable;
    program->is_valid = false;
    kt_drv_set_log(&program->code, executable ? NULL : error.message);
    if (executable) {
        kt_drv_release(program->executable);
        program->executable = executable;
    } else {
        kt_drv_warn(gl, "%s does not link: %s", TITLE(program), error.message);
    }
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
