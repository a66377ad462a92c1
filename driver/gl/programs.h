// What the other chapters need of shaders and programs.
#ifndef KT_DRIVER_GL_PROGRAMS_H
#define KT_DRIVER_GL_PROGRAMS_H

#include "context.h"

// A shader or a program, which share their names. NULL after an error.
void *kt_drv_code_named(gl_context *gl, const gl_class *class, GLuint name);
// The same for a program whose last link succeeded.
gl_executable *kt_drv_linked(gl_context *gl, GLuint name);
// What the last link made, or an empty one.
const gl_executable *kt_drv_executable_of(const gl_program *program);
void kt_drv_make_program_current(gl_context *gl, gl_program *program);
void kt_drv_set_log(gl_code *code, const char *text);
// Of a compile or a link. `error` is NULL if it succeeded.
void kt_drv_set_outcome(gl_context *gl, gl_code *code, const char *verb, const kt_error *error);

// For the compiler. It borrows `name`.
kt_glsl_source kt_drv_source_of(const gl_context *gl, const gl_shader *shader, gl_words *name);
// Gives the executable its one or two programs.
bool kt_drv_compile(const gl_context *gl, const gl_program *program, gl_executable *executable,
                    kt_error *error);
// For kt_drv_release(). NULL if the link fails.
gl_executable *kt_drv_link(const gl_context *gl, const gl_program *program, kt_error *error);
// Why no draw can use it with these texture units, or NULL.
const char *kt_drv_sampler_conflict(const gl_executable *executable);

static inline gl_variable *variable_at(const kt_array *variables, uint32_t index) {
    return (gl_variable *)variables->items + index;
}

static inline gl_shader *shader_at(const gl_program *program, uint32_t index) {
    return ((gl_shader **)program->shaders.items)[index];
}

// Both set four bytes of its values. The second accepts a uniform that it lacks.
void kt_drv_set_word(gl_executable *executable, uint32_t offset, const void *word);
void kt_drv_set_own(gl_executable *executable, own_uniform which, const void *word);
// Brings the values of the program's uniforms up to date with the context's buffers and state, for
// a draw of so many vertices. It may draw the pending frame.
bool kt_drv_prepare_uniforms(gl_context *gl, gl_executable *executable, const target_set *targets,
                             uint32_t vertices);
// Their copy in the pending frame, which draws share until a value changes.
const void *kt_drv_record_uniforms(gl_executable *executable);

#endif
