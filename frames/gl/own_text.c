// A GLSL program needs no twin: the driver gets the text that Karat runs.
#include "glsl.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static const char placing_stage[] =
    "#if __VERSION__ >= 130\n"
    "#define attribute in\n"
    "#endif\n"
    "attribute vec4 " KT_GL_POSITION_NAME ";\n"
    "uniform mat4 u_placement_transform;\n"
    "void main() {\n"
    "    gl_Position = u_placement_transform * " KT_GL_POSITION_NAME ";\n"
    "}\n";

const kt_glsl_program *kt_gl_own_program(const kt_shader *shader, const kt_user_shaders *shaders) {
    return shader && !kt_glsl_twin(shader, shaders) ? kt_glsl_program_of(shader) : NULL;
}

static bool is_spirv(const kt_glsl_source *source) {
    return source->data && kt_glsl_is_spirv(source->data, source->size);
}

const char *kt_gl_own_lack(const kt_glsl_program *program, const kt_pass *pass,
                           const kt_draw *draw) {
    const kt_glsl_desc *desc = kt_glsl_desc_of(program);
    const kt_glsl_interface *has = kt_glsl_describe(program);
    if (is_spirv(&desc->vertex) || is_spirv(&desc->fragment)) {
        return "OpenGL 3.3 takes no SPIR-V";
    }
    if (has->block_count > 0 || desc->output != 0) {
        return "the backend gives a GLSL program no uniform blocks, and only its first output";
    }
    if (pass->convention != KT_OPENGL || draw->window_space || draw->depth.bias != 0 ||
        kt_mesh_describe(draw->mesh)->topology != KT_TRIANGLES) {
        return "the backend runs a GLSL program only on triangles, in OpenGL's clip space";
    }
    return kt_gl_texture_lack(draw);
}

char *kt_gl_own_text(bool vertex, const kt_glsl_program *program) {
    const kt_glsl_desc *desc = kt_glsl_desc_of(program);
    char *text =
        kt_glsl_join_text(vertex && desc->vertex.data ? &desc->vertex : &desc->fragment, NULL);
    if (!text || !vertex || desc->vertex.data) {
        return text;
    }
    // The stages must have one version, which is the first line.
    const size_t line = kt_line_bytes(text);
    char *placing = malloc(line + sizeof placing_stage);
    if (placing) {
        memcpy(placing, text, line);
        memcpy(placing + line, placing_stage, sizeof placing_stage);
    }
    free(text);
    return placing;
}

static uint64_t with_text(uint64_t hash, const char *text) {
    return XXH3_64bits_withSeed(text, text ? strlen(text) : 0, hash);
}

static uint64_t with_source(uint64_t hash, const kt_glsl_source *source) {
    hash = XXH3_64bits_withSeed(source->data, source->size, hash);
    return with_text(with_text(with_text(hash, source->version), source->prologue),
                     source->epilogue);
}

uint64_t kt_gl_own_hash(const kt_glsl_program *program) {
    const kt_glsl_desc *desc = kt_glsl_desc_of(program);
    const kt_glsl_binding *const lists[] = {desc->attributes, desc->samplers, desc->outputs};
    uint64_t hash = with_source(with_source(0, &desc->vertex), &desc->fragment);
    for (size_t kind = 0; kind < sizeof lists / sizeof(void *); kind++) {
        for (const kt_glsl_binding *binding = lists[kind]; binding->name; binding++) {
            hash = with_text(hash + binding->number, binding->name);
        }
    }
    return hash;
}
