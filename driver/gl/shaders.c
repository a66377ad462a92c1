// Shader objects: sections 2.12.1, 2.12.2 and 6.1.12 of ES 3.0.
#include "programs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const gl_choices stages =
    CHOICES([KT_GLSL_VERTEX] = GL_VERTEX_SHADER, [KT_GLSL_FRAGMENT] = GL_FRAGMENT_SHADER,
            [KT_GLSL_GEOMETRY] = GL_GEOMETRY_SHADER);

static void clear_shader(void *self) {
    gl_shader *shader = self;
    free(shader->code.log);
    free(shader->source);
    free(shader->compiled_source);
    free(shader->spirv);
}

const gl_class kt_drv_shaders = {"shader", PROGRAM_NAMES, sizeof(gl_shader), .clear = clear_shader};

void *kt_drv_code_named(gl_context *gl, const gl_class *class, GLuint name) {
    const gl_class *other = class == &kt_drv_shaders ? &kt_drv_programs : &kt_drv_shaders;
    void *code = kt_drv_find(gl, class, name);
    (void)(code || (ALLOWED(!kt_drv_find(gl, other, name), "%u is a %s, not a %s", name,
                            other->noun, class->noun) &&
                    VALUE(false, "there is no %s %u", class->noun, name)));
    return code;
}

void kt_drv_set_log(gl_code *code, const char *text) {
    free(code->log);
    code->log = text ? strdup(text) : NULL;
}

void kt_drv_set_outcome(gl_context *gl, gl_code *code, const char *verb, const kt_error *error) {
    code->succeeded = !error;
    kt_drv_set_log(code, error ? error->message : NULL);
    // Only `#error` brings a shader's own words into a message.
    if (error &&
        ALLOCATED(!strstr(error->message, "out of memory") || strstr(error->message, "#error"))) {
        kt_drv_warn(gl, "%s does not %s: %s", TITLE(code), verb, error->message);
    }
}

GLuint kt_glCreateShader(gl_context *gl, GLenum type) {
    gl_shader *shader = AMONG_FOR_API(stages, KT_GLSL_GEOMETRY, type)
                            ? kt_drv_add_object(gl, &kt_drv_shaders, 0)
                            : NULL;
    if (shader) {
        shader->stage = index_in(&stages, type);
    }
    return name_of(shader);
}

GLboolean kt_glIsShader(gl_context *gl, GLuint name) {
    return kt_drv_find(gl, &kt_drv_shaders, name) != NULL;
}

static size_t length_of_piece(const GLchar *const *pieces, const GLint *lengths, GLsizei index) {
    return strnlen(pieces[index],
                   lengths && lengths[index] >= 0 ? (size_t)lengths[index] : PTRDIFF_MAX);
}

void kt_glShaderSource(gl_context *gl, GLuint name, GLsizei count, const GLchar *const *pieces,
                       const GLint *lengths) {
    gl_shader *shader = kt_drv_code_named(gl, &kt_drv_shaders, name);
    if (!shader || !NOT_NEGATIVE(count) || (count > 0 && !GIVEN(pieces))) {
        return;
    }
    size_t size = 1;
    for (GLsizei index = 0; index < count; index++) {
        if (!ALLOWED(pieces[index], "string %d is NULL", index)) {
            return;
        }
        size += length_of_piece(pieces, lengths, index);
    }
    char *source = calloc(size, 1), *end = source;
    if (!ALLOCATED(source)) {
        return;
    }
    for (GLsizei index = 0; index < count; index++) {
        const size_t length = length_of_piece(pieces, lengths, index);
        end = (char *)memcpy(end, pieces[index], length) + length;
    }
    free(shader->source);
    shader->source = source;
}

kt_glsl_source kt_drv_source_of(const gl_context *gl, const gl_shader *shader, gl_words *name) {
    const gl_object *object = &shader->code.object;
    const char *suffix = shader->stage == KT_GLSL_VERTEX     ? "vert"
                         : shader->stage == KT_GLSL_GEOMETRY ? "geom"
                                                             : "frag";
    if (object->label) {
        (void)snprintf(name->text, sizeof name->text, "%s", object->label);
    } else {
        (void)snprintf(name->text, sizeof name->text, "shader%u.%s", object->name, suffix);
    }
    return (kt_glsl_source){name->text, shader->compiled_source,
                            .version = is_desktop(gl) ? "110" : "100", .spirv = shader->spirv,
                            .spirv_words = shader->spirv_words};
}

// The compiler keeps fixed-function GLSL until version 1.50, but a core context loses it in 1.40.
static bool lacks_old_names(const gl_context *gl, kt_glsl_source source, kt_glsl_stage stage,
                            kt_error *error) {
    const char *version = is_core(gl) ? strstr(source.data, "#version 140") : NULL;
    char *later = version ? strdup(source.data) : NULL;
    if (!later) {
        return true;
    }
    later[(size_t)(version - (const char *)source.data) + strlen("#version 1")] = '5';
    source.data = later;
    const bool lacks =
        kt_glsl_check_unit(&source, stage, false, error) ||
        !(strstr(error->message, "'gl_") || strstr(error->message, "unexpected IDENTIFIER"));
    free(later);
    return lacks;
}

void kt_glCompileShader(gl_context *gl, GLuint name) {
    gl_shader *shader = kt_drv_code_named(gl, &kt_drv_shaders, name);
    char *text = shader ? strdup(shader->source ? shader->source : "") : NULL;
    if (!shader || !ALLOCATED(text)) {
        return;
    }
    free(shader->compiled_source);
    free(shader->spirv);
    shader->compiled_source = text;
    shader->spirv = NULL;
    gl_words file;
    kt_error error;
    const kt_glsl_source source = kt_drv_source_of(gl, shader, &file);
    shader->spirv = kt_glsl_to_spirv(&source, shader->stage, false, &shader->spirv_words, &error);
    // In desktop OpenGL, other shaders may bring the rest of its stage.
    const bool is_compiled =
        (shader->spirv ||
         (is_desktop(gl) && kt_glsl_check_unit(&source, shader->stage, false, &error))) &&
        lacks_old_names(gl, source, shader->stage, &error);
    kt_drv_set_outcome(gl, &shader->code, "compile", is_compiled ? NULL : &error);
}

void kt_glReleaseShaderCompiler(gl_context *gl) {
    (void)gl;
}

void kt_glShaderBinary(gl_context *gl, GLsizei count, const GLuint *names, GLenum format,
                       const void *binary, GLsizei length) {
    (void)names, (void)binary;
    (void)(NOT_NEGATIVE(count) && NOT_NEGATIVE(length) && KNOWN(false, format));
}

// --- Queries -------------------------------------------------------------------------------------

static gl_answer describe(gl_context *gl, const gl_shader *shader, GLenum name) {
    switch (name) {
    case GL_SHADER_TYPE: return one_number(stages.names[shader->stage]);
    case GL_DELETE_STATUS: return one_number(shader->code.is_deleted);
    case GL_COMPILE_STATUS: return one_number(shader->code.succeeded);
    case GL_INFO_LOG_LENGTH: return size_of_text(shader->code.log);
    case GL_SHADER_SOURCE_LENGTH: return size_of_text(shader->source);
    default: return kt_drv_unknown_query(gl, name);
    }
}

void kt_glGetShaderiv(gl_context *gl, GLuint id, GLenum name, GLint *result) {
    const gl_shader *shader = kt_drv_code_named(gl, &kt_drv_shaders, id);
    if (shader) {
        kt_drv_reply(gl, describe(gl, shader, name), AS_INT, result);
    }
}

void kt_glGetShaderInfoLog(gl_context *gl, GLuint name, GLsizei room, GLsizei *length,
                           GLchar *log) {
    const gl_shader *shader = kt_drv_code_named(gl, &kt_drv_shaders, name);
    if (shader) {
        kt_drv_reply_text(gl, shader->code.log, room, length, log);
    }
}

void kt_glGetShaderSource(gl_context *gl, GLuint name, GLsizei room, GLsizei *length,
                          GLchar *source) {
    const gl_shader *shader = kt_drv_code_named(gl, &kt_drv_shaders, name);
    if (shader) {
        kt_drv_reply_text(gl, shader->source, room, length, source);
    }
}

// Every precision has 32 bits.
void kt_glGetShaderPrecisionFormat(gl_context *gl, GLenum stage, GLenum type, GLint *range,
                                   GLint *precision) {
    if (KNOWN(index_in(&stages, stage) < KT_GLSL_GEOMETRY, stage) &&
        KNOWN(type >= GL_LOW_FLOAT && type <= GL_HIGH_INT, type)) {
        const bool is_float = type <= GL_HIGH_FLOAT;
        kt_drv_reply(gl, (gl_answer){2, .numbers = {is_float ? 127 : 31, is_float ? 127 : 30}},
                     AS_INT, range);
        kt_drv_reply(gl, one_number(is_float ? 23 : 0), AS_INT, precision);
    }
}
