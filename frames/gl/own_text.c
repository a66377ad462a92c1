// A GLSL program needs no twin: the driver gets the text that Karat runs.
#include "glsl.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// What Karat takes from the draw comes under the names that twins have for it.
static const char on_gpu[] = "#define KT_ON_GPU\n"
                             "#define " KT_GLSL_TRANSFORM " u_placement_transform\n"
                             "#define kt_light_count record_count\n";

static const char placing_stage[] =
    "#if __VERSION__ >= 130\n"
    "#define attribute in\n"
    "#endif\n"
    "attribute vec4 " KT_GL_POSITION_NAME ";\n"
    "uniform mat4 kt_transform;\n"
    "void main() { gl_Position = kt_transform * " KT_GL_POSITION_NAME "; }\n";

const kt_glsl_program *kt_gl_own_program(const kt_shader *shader, const kt_user_shaders *shaders) {
    return shader && !kt_glsl_twin(shader, shaders) ? kt_glsl_program_of(shader) : NULL;
}

static bool is_spirv(const kt_glsl_source *source) {
    return source->data && kt_glsl_is_spirv(source->data, source->size);
}

// To OpenGL, an empty slot is a 2D texture of floats.
static const char *lack_for_samplers(const kt_glsl_interface *has, const kt_draw *draw) {
    const char *lack = NULL;
    for (uint32_t index = 0; !lack && index < has->sampler_count; index++) {
        const kt_glsl_sampler *own = &has->samplers[index];
        const kt_texture *texture = kt_draw_sampler(draw, own->slot)->texture;
        const kt_texture_desc desc = texture ? kt_texture_describe(texture) : (kt_texture_desc){0};
        if (own->slot < 0) {
            continue;
        }
        const bool reads_samples = own->view == KT_GLSL_SAMPLES;
        if (reads_samples && own->kind == KT_TEXTURE_ARRAY) {
            return "the backend has no arrays of multisample textures";
        }
        if ((reads_samples ? KT_TEXTURE_SAMPLES : own->kind) != desc.kind ||
            (own->shadow && !kt_holds_depth(desc.format)) ||
            (own->scalar != KT_UNIFORM_FLOAT) != kt_holds_integers(desc.format)) {
            return "OpenGL needs a texture of its sampler's kind and type";
        }
        lack = texture && (!reads_samples || desc.format == KT_STENCIL8) ? kt_gl_read_lack(texture)
                                                                         : NULL;
    }
    return lack;
}

const char *kt_gl_own_lack(const kt_glsl_program *program, const kt_pass *pass,
                           const kt_draw *draw) {
    const kt_glsl_desc *desc = kt_glsl_desc_of(program);
    const kt_glsl_interface *has = kt_glsl_describe(program);
    if (is_spirv(&desc->vertex) || is_spirv(&desc->fragment)) {
        return "OpenGL 3.3 takes no SPIR-V";
    }
    if (desc->output != 0 || desc->top_row_first) {
        return "the backend gives a GLSL program no `output` but 0, and does not turn it over";
    }
    if (kt_glsl_takes_transform(program) && draw->depth.bias != 0) {
        return "the backend gives a GLSL program with " KT_GLSL_TRANSFORM " no constant depth bias";
    }
    if (!kt_glsl_takes_transform(program) &&
        (pass->convention != KT_OPENGL || draw->window_space)) {
        return "without " KT_GLSL_TRANSFORM ", a GLSL program needs OpenGL's clip space";
    }
    if (kt_gl_keeps_bits(draw) && !desc->keeps_integers) {
        return "OpenGL takes attributes as bits only for a program that keeps_integers";
    }
    return lack_for_samplers(has, draw);
}

const char *kt_gl_attribute_lack(const kt_glsl_program *program) {
    const kt_glsl_interface *has = kt_glsl_describe(program);
    for (uint32_t index = 0; index < has->attribute_count; index++) {
        if (strncmp(has->attributes[index].name, "gl_", 3) == 0) {
            return "the backend's context has no attributes such as gl_Vertex";
        }
    }
    return NULL;
}

void kt_gl_fold_placement(kt_gl_placement *placement) {
    kt_mat4 after = kt_mat4_identity();
    after.m[0][0] = placement->scale_offset.x;
    after.m[1][1] = placement->scale_offset.y;
    after.m[3][0] = placement->scale_offset.z;
    after.m[3][1] = placement->scale_offset.w;
    placement->transform = kt_mat4_mul(after, placement->transform);
}

// Its data is NULL past the last.
static kt_glsl_source unit_of(kt_glsl_source source, uint32_t unit) {
    const char *text = source.data, *end = text ? text + source.size : NULL;
    for (; text && unit > 0; unit--) {
        text = strstr(text, KT_GLSL_NEXT_UNIT);
        text = text ? text + strlen(KT_GLSL_NEXT_UNIT) : NULL;
    }
    const char *next = text ? strstr(text, KT_GLSL_NEXT_UNIT) : NULL;
    source.size = text ? (size_t)((next ? next : end) - text) : 0;
    source.data = text && source.size == 0 ? "" : text;
    return source;
}

uint32_t kt_gl_own_units(bool vertex, const kt_glsl_program *program) {
    const kt_glsl_desc *desc = kt_glsl_desc_of(program);
    uint32_t count = 1;
    while (unit_of(vertex ? desc->vertex : desc->fragment, count).data) {
        count++;
    }
    return count;
}

// The stages must have one version, which is the first line.
char *kt_gl_own_text(bool vertex, const kt_glsl_program *program, uint32_t unit, int32_t layer) {
    const kt_glsl_desc *desc = kt_glsl_desc_of(program);
    const bool places = vertex && !desc->vertex.data;
    const kt_glsl_source source = unit_of(vertex && !places ? desc->vertex : desc->fragment, unit);
    char sieve[96] = "", *text = kt_glsl_join_text(&source, NULL);
    if (layer >= 0) {
        (void)snprintf(sieve, sizeof sieve,
                       "#define EmitVertex() if (gl_Layer != %d) {} else EmitVertex()\n", layer);
    }
    const size_t size =
        text ? strlen(text) + sizeof on_gpu + sizeof sieve + sizeof placing_stage : 0;
    char *whole = text ? malloc(size) : NULL;
    if (whole) {
        const size_t line = kt_line_bytes(text);
        (void)snprintf(whole, size, "%.*s%s%s%s", (int)line, text, on_gpu, sieve,
                       places ? placing_stage : text + line);
    }
    free(text);
    return whole;
}

static uint64_t with_text(uint64_t hash, const char *text) {
    return XXH3_64bits_withSeed(text, text ? strlen(text) : 0, hash);
}

static uint64_t with_source(uint64_t hash, const kt_glsl_source *source) {
    hash = XXH3_64bits_withSeed(source->data, source->size, hash);
    for (const kt_glsl_include *own = source->includes; own && own->name; own++) {
        hash = with_text(with_text(hash, own->name), own->text);
    }
    return with_text(with_text(with_text(hash, source->version), source->prologue),
                     source->epilogue);
}

uint64_t kt_gl_own_hash(const kt_glsl_program *program) {
    const kt_glsl_desc *desc = kt_glsl_desc_of(program);
    const kt_glsl_binding *const lists[] = {desc->attributes, desc->samplers, desc->outputs};
    uint64_t hash =
        with_source(with_source(with_source(0, &desc->vertex), &desc->fragment), &desc->partner);
    for (size_t kind = 0; kind < sizeof lists / sizeof(void *); kind++) {
        for (const kt_glsl_binding *binding = lists[kind]; binding->name; binding++) {
            hash = with_text(hash + binding->number, binding->name);
        }
    }
    for (const char *const *name = desc->captured; *name; name++) {
        hash = with_text(hash, *name);
    }
    return hash;
}
