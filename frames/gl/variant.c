// Which program a draw needs, and its text.
#include "glsl.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

const kt_shader *kt_gl_shader_of(const kt_draw *draw, bool depth_only) {
    return depth_only && !(draw->shader && draw->shader->discards) ? NULL : draw->shader;
}

const char *kt_gl_read_lack(const kt_texture *texture) {
    const kt_texture_desc desc = kt_texture_describe(texture);
    if (desc.kind == KT_TEXTURE_SAMPLES || desc.format == KT_STENCIL8) {
        return "the backend's twins read no samples, and no shader reads stencil";
    }
    return desc.mips && kt_holds_depth(desc.format) ? "OpenGL makes no mips of depths" : NULL;
}

const char *kt_gl_lack(const kt_draw *draw) {
    const kt_shader *shader = draw->shader;
    if (shader && (shader->reads_builtins || shader->writes_depth)) {
        return "twins neither read built-ins nor write depth";
    }
    if (shader && shader->clip_count > 0) {
        return "twins have no clip distances";
    }
    const char *lack = NULL;
    for (int slot = 0; !lack && slot < (int)kt_draw_slot_count(draw); slot++) {
        const kt_texture *texture = kt_draw_sampler(draw, slot)->texture;
        if (texture && (kt_texture_describe(texture).kind != KT_TEXTURE_2D ||
                        kt_holds_integers(kt_texture_format(texture)))) {
            return "twins read no integers, and only 2D textures";
        }
        lack = texture ? kt_gl_read_lack(texture) : NULL;
    }
    return lack ? lack : kt_gl_keeps_bits(draw) ? "twins take no attribute as bits" : NULL;
}

bool kt_gl_keeps_bits(const kt_draw *draw) {
    bool keeps = false;
    for (uint32_t index = 0; draw->streams && index < draw->streams->attribute_count; index++) {
        const kt_typed_stream *own = &draw->streams->attributes[index];
        keeps |= own->components > 0 && own->use == KT_AS_BITS;
    }
    return keeps;
}

kt_gl_variant kt_gl_variant_of(const kt_draw *draw, bool depth_only, bool biased) {
    kt_gl_variant variant = {
        .window_space = draw->window_space, .depth_only = depth_only, .depth_bias = biased};
    if (!kt_gl_shader_of(draw, depth_only)) {
        return variant;
    }
    for (uint32_t attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        variant.attributes |= (uint32_t)(kt_draw_components(draw, attribute) > 0) << attribute;
    }
    for (int slot = 0; slot < (int)kt_draw_slot_count(draw); slot++) {
        const kt_texture *texture = kt_draw_sampler(draw, slot)->texture;
        variant.textures |= (uint32_t)(texture != NULL) << slot;
        variant.depth_textures |= (uint32_t)(texture && kt_texture_format(texture) == KT_DEPTH32F)
                                  << slot;
    }
    variant.record_count = draw->record_count <= KT_GL_UNROLLED_RECORDS
                               ? draw->record_count
                               : KT_GL_UNROLLED_RECORDS + 1;
    return variant;
}

static uint64_t hash_choice(uint64_t hash, int32_t choice) {
    return XXH3_64bits_withSeed(&choice, sizeof choice, hash);
}

static uint64_t hash_choices(uint64_t hash, const kt_layout *layout, const void *values) {
    for (uint32_t index = 0; index < layout->field_count; index++) {
        if (kt_gl_is_choice(&layout->fields[index])) {
            hash = hash_choice(hash, kt_gl_choice(&layout->fields[index], values));
        }
    }
    return hash;
}

static uint64_t hash_records(uint64_t hash, const kt_shader *shader, const kt_draw *draw) {
    if (draw->record_count <= KT_GL_UNROLLED_RECORDS) {
        for (uint32_t record = 0; record < draw->record_count; record++) {
            hash = hash_choices(hash, &shader->record, kt_gl_record(shader, draw, record));
        }
        return hash;
    }
    for (uint32_t index = 0; index < shader->record.field_count; index++) {
        const kt_uniform *field = &shader->record.fields[index];
        if (kt_gl_is_choice(field) && kt_gl_records_agree(shader, draw, field)) {
            hash = hash_choice(hash + index, kt_gl_choice(field, draw->records));
        }
    }
    return hash;
}

uint64_t kt_gl_program_hash(const kt_draw *draw, const kt_gl_variant *variant) {
    const kt_shader *shader = kt_gl_shader_of(draw, variant->depth_only);
    const uint64_t hash = XXH3_64bits(variant, sizeof *variant);
    return shader
               ? hash_records(hash_choices(hash, &shader->uniforms, draw->uniforms), shader, draw)
               : hash;
}

char *kt_gl_stage_text(bool vertex, const char *const *parts) {
    const char *head =
        vertex ? "#version 330 core\n#define VERTEX 1\n" : "#version 330 core\n#define VERTEX 0\n";
    size_t size = strlen(head) + 1;
    for (const char *const *part = parts; *part; part++) {
        size += strlen(*part) + 1;
    }
    char *text = malloc(size), *end = text ? stpcpy(text, head) : NULL;
    for (const char *const *part = parts; text && *part; part++) {
        end = stpcpy(stpcpy(end, *part), "\n");
    }
    return text;
}

char *kt_gl_draw_text(bool vertex, const kt_draw *draw, const kt_gl_variant *variant,
                      const kt_user_shaders *shaders) {
    const kt_shader *shader = kt_gl_shader_of(draw, variant->depth_only);
    char *declarations = kt_gl_declarations(shader, draw, variant);
    const char *const parts[] = {declarations, kt_gl_source("stage"),
                                 shader ? kt_glsl_twin(shader, shaders) : "", kt_gl_source("main"),
                                 NULL};
    char *text = declarations ? kt_gl_stage_text(vertex, parts) : NULL;
    free(declarations);
    return text;
}

void *kt_gl_pack_records(const kt_draw *draw, size_t *size) {
    const size_t stride = 16 * kt_gl_record_texels(draw->shader);
    *size = stride * draw->record_count;
    char *texels = calloc(*size + 1, 1);
    for (uint32_t record = 0; texels && record < draw->record_count; record++) {
        memcpy(texels + record * stride, kt_gl_record(draw->shader, draw, record),
               draw->shader->record.size);
    }
    return texels;
}
