// From a program's shaders to the compiler's one source for each stage.
#include "programs.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct stage_source {
    kt_glsl_source source;
    gl_words name;
    char *joined; // for free(), if the stage has several shaders
} stage_source;

static bool add_unit(stage_source *stage, const char *text) {
    const size_t size = strlen(stage->source.data) + strlen(KT_GLSL_NEXT_UNIT) + strlen(text) + 1;
    char *joined = malloc(size);
    if (joined) {
        (void)snprintf(joined, size, "%s" KT_GLSL_NEXT_UNIT "%s", (const char *)stage->source.data,
                       text);
    }
    free(stage->joined);
    stage->source.data = stage->joined = joined;
    stage->source.spirv = NULL; // NOLINT(clang-analyzer-unix.Malloc): it loses track of the index
    return joined;
}

static bool gather(const gl_context *gl, const gl_program *program, stage_source stages[STAGES],
                   kt_error *error) {
    for (uint32_t index = 0; index < program->shaders.count; index++) {
        const gl_shader *shader = shader_at(program, index);
        stage_source *own = &stages[shader->stage];
        if (!shader->code.succeeded) {
            return KT_FAIL(error, "%s has not been compiled", TITLE(shader));
        }
        if (!own->source.data) {
            own->source = kt_drv_source_of(gl, shader, &own->name);
        } else if (!add_unit(own, shader->compiled_source)) {
            return false;
        }
    }
    return true;
}

static const char plain_vertex[] =
    "void main() {\n"
    "    gl_Position = gl_Vertex;\n"
    "    gl_FrontColor = gl_Color;\n"
    "    gl_FrontSecondaryColor = gl_SecondaryColor;\n"
    "    gl_FogFragCoord = abs(gl_Vertex.z);\n"
    "    gl_TexCoord[0] = gl_MultiTexCoord0; gl_TexCoord[1] = gl_MultiTexCoord1;\n"
    "    gl_TexCoord[2] = gl_MultiTexCoord2; gl_TexCoord[3] = gl_MultiTexCoord3;\n"
    "    gl_TexCoord[4] = gl_MultiTexCoord4; gl_TexCoord[5] = gl_MultiTexCoord5;\n"
    "    gl_TexCoord[6] = gl_MultiTexCoord6; gl_TexCoord[7] = gl_MultiTexCoord7;\n"
    "}\n";

// Desktop OpenGL allows a program without a fragment shader, and an old-style context one without a
// vertex shader. With no fixed-function state, these do what it would.
static bool stand_in(const gl_context *gl, stage_source stages[STAGES], kt_error *error) {
    kt_glsl_source *vertex = &stages[KT_GLSL_VERTEX].source,
                   *fragment = &stages[KT_GLSL_FRAGMENT].source;
    if (!vertex->data && fragment->data && !stages[KT_GLSL_GEOMETRY].source.data &&
        gl->options.api == OLD_API) {
        *vertex = (kt_glsl_source){"plain.vert", .data = plain_vertex};
    }
    if (!fragment->data && is_desktop(gl)) {
        *fragment = (kt_glsl_source){
            "plain.frag",
            .data = is_core(gl) ? "void main() {}" : "void main() { gl_FragColor = gl_Color; }"};
    }
    return (vertex->data && fragment->data) ||
           KT_FAIL(error, "it has no %s shader", vertex->data ? "fragment" : "vertex");
}

// A copy of the list and then `more`, with zeros after them, for free().
static void *ended(const kt_array *list, size_t item_size, const void *more, size_t more_size) {
    char *copy = calloc((list->count + 1) * item_size + more_size, 1);
    if (copy) {
        memcpy(copy, list->count ? list->items : "", list->count * item_size);
        memcpy(copy + list->count * item_size, more, more_size);
    }
    return copy;
}

static bool compile(const gl_context *gl, const gl_program *program,
                    const stage_source stages[STAGES], gl_executable *executable, kt_error *error) {
#define TEXTURE(unit) \
    { "gl_MultiTexCoord" #unit, OLD_TEXTURE + (unit) }
    static const kt_glsl_binding old[] = {{"gl_Vertex", OLD_VERTEX},
                                          {"gl_Normal", OLD_NORMAL},
                                          {"gl_Color", OLD_COLOR},
                                          {"gl_SecondaryColor", OLD_SECONDARY_COLOR},
                                          {"gl_FogCoord", OLD_FOG},
                                          TEXTURE(0),
                                          TEXTURE(1),
                                          TEXTURE(2),
                                          TEXTURE(3),
                                          TEXTURE(4),
                                          TEXTURE(5),
                                          TEXTURE(6),
                                          TEXTURE(7)};
    static uint32_t link_count; // frames need each shader to have a name of its own
    gl_words name;
    (void)snprintf(name.text, sizeof name.text, "program%u-link%u", name_of(program), ++link_count);
    kt_glsl_desc desc = {.name = name.text,
                         .vertex = stages[KT_GLSL_VERTEX].source,
                         .fragment = stages[KT_GLSL_FRAGMENT].source,
                         .attributes = ended(&program->bindings, sizeof *old, old,
                                             gl->options.api == OLD_API ? sizeof old : 0),
                         .outputs = ended(&program->output_bindings, sizeof *old, "", 0),
                         .captured = ended(&program->captured, sizeof(char *), "", 0),
                         .keeps_integers = true};
    bool goes_on = desc.attributes && desc.outputs && desc.captured;
    if (goes_on && stages[KT_GLSL_GEOMETRY].source.data) {
        char first_name[sizeof name.text + sizeof "-vertices"];
        (void)snprintf(first_name, sizeof first_name, "%s-vertices", name.text);
        desc.name = first_name;
        desc.half = KT_GLSL_FIRST_HALF;
        desc.partner = stages[KT_GLSL_GEOMETRY].source;
        goes_on = (executable->first_half = kt_glsl_compile(&desc, error));
        desc.name = name.text;
        desc.half = KT_GLSL_SECOND_HALF;
        desc.partner = desc.vertex;
        desc.vertex = stages[KT_GLSL_GEOMETRY].source;
    }
    executable->glsl = goes_on ? kt_glsl_compile(&desc, error) : NULL;
    free((void *)desc.attributes);
    free((void *)desc.outputs);
    free((void *)desc.captured);
    return executable->glsl;
}

bool kt_drv_compile(const gl_context *gl, const gl_program *program, gl_executable *executable,
                    kt_error *error) {
    stage_source stages[STAGES] = {0};
    bool is_compiled = gather(gl, program, stages, error);
    executable->lacks_fragment = !stages[KT_GLSL_FRAGMENT].source.data;
    is_compiled = is_compiled && stand_in(gl, stages, error) &&
                  compile(gl, program, stages, executable, error);
    for (int stage = 0; stage < STAGES; stage++) {
        free(stages[stage].joined);
    }
    return is_compiled;
}
