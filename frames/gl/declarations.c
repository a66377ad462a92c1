// Writes the GLSL that declares a shader's uniforms and records, from its reflection tables.
#include "base/base.h"
#include "glsl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A failed write shows in ferror().
#define PUT(...) ((void)fprintf(out, __VA_ARGS__))

static kt_gl_name flat_name(const char *prefix, const kt_uniform *field) {
    kt_gl_name name;
    (void)snprintf(name.text, sizeof name.text, "%s%s", prefix, field->name);
    for (char *dot = strchr(name.text, '.'); dot; dot = strchr(dot, '.')) {
        *dot = '_';
    }
    return name;
}

kt_gl_name kt_gl_uniform_name(const kt_uniform *field, int32_t record) {
    char prefix[16] = "u_";
    if (record >= 0) {
        (void)snprintf(prefix, sizeof prefix, "r%d_", record);
    }
    return flat_name(prefix, field);
}

bool kt_gl_records_agree(const kt_shader *shader, const kt_draw *draw, const kt_uniform *field) {
    const int32_t first = kt_gl_choice(field, draw->records);
    for (uint32_t index = 1; index < draw->record_count; index++) {
        if (kt_gl_choice(field, kt_gl_record(shader, draw, index)) != first) {
            return false;
        }
    }
    return true;
}

static void put_type(FILE *out, const kt_uniform *field) {
    PUT("%s", kt_uniform_shape_of(field->type).name);
    if (field->count > 1) {
        PUT("[%u]", field->count);
    }
}

static void put_uniforms(FILE *out, const kt_layout *layout, const void *values, int32_t record) {
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const kt_uniform *field = &layout->fields[index];
        const kt_gl_name name = kt_gl_uniform_name(field, record);
        if (kt_gl_is_choice(field)) {
            PUT("const int %s = %d;\n", name.text, kt_gl_choice(field, values));
        } else {
            PUT("uniform ");
            put_type(out, field);
            PUT(" %s;\n", name.text);
        }
    }
}

// Each record has its own copy of the loop's body, specialised for its choices.
static void put_unrolled_records(FILE *out, const kt_shader *shader, const kt_draw *draw,
                                 uint32_t count) {
    const kt_layout *layout = &shader->record;
    for (uint32_t record = 0; record < count; record++) {
        put_uniforms(out, layout, kt_gl_record(shader, draw, record), (int32_t)record);
    }
    PUT("#define FOR_EACH_RECORD(body)");
    for (uint32_t record = 0; record < count; record++) {
        PUT(" { Record record = Record(");
        for (uint32_t index = 0; index < layout->field_count; index++) {
            const kt_gl_name name = kt_gl_uniform_name(&layout->fields[index], (int32_t)record);
            PUT("%s%s", index ? ", " : "", name.text);
        }
        PUT("); body; }");
    }
    PUT("\n");
}

static void put_fetch(FILE *out, const kt_uniform *field) {
    const uint32_t words = kt_uniform_words(field->type);
    if (field->count > 1) {
        put_type(out, field);
    }
    PUT("(");
    for (uint32_t element = 0; element < field->count; element++) {
        PUT("%s%s(", element ? ", " : "", kt_uniform_shape_of(field->type).name);
        for (uint32_t word = 0; word < words; word++) {
            const uint32_t at = field->offset / 4 + element * words + word;
            PUT("%s%s(fetch_words(first + %u)[%u])", word ? ", " : "",
                kt_uniform_has_floats(field->type) ? "intBitsToFloat" : "", at / 4, at % 4);
        }
        PUT(")");
    }
    PUT(")");
}

// Any number of records, in a buffer where each starts on a texel of four words.
static void put_buffered_records(FILE *out, const kt_shader *shader, const kt_draw *draw,
                                 uint32_t block_texels) {
    if (block_texels) {
        PUT("layout(std140) uniform Records { ivec4 record_words[%u]; };\n"
            "ivec4 fetch_words(int texel) { return record_words[texel]; }\n",
            block_texels);
    } else {
        PUT("%s", kt_gl_source("record_texture"));
    }
    PUT("uniform int record_count;\nRecord fetch_record(int first) { return Record(");
    for (uint32_t index = 0; index < shader->record.field_count; index++) {
        const kt_uniform *field = &shader->record.fields[index];
        PUT("%s", index ? ",\n" : "\n");
        if (kt_gl_is_choice(field) && kt_gl_records_agree(shader, draw, field)) {
            PUT("%d", kt_gl_choice(field, draw->records));
        } else {
            put_fetch(out, field);
        }
    }
    PUT("); }\n#define FOR_EACH_RECORD(body) for (int r = 0; r < record_count; r++) "
        "{ Record record = fetch_record(r * %zu); body; }\n",
        kt_gl_record_texels(shader));
}

static void put_records(FILE *out, const kt_shader *shader, const kt_draw *draw,
                        const kt_gl_variant *variant) {
    PUT("struct Record {\n");
    for (uint32_t index = 0; index < shader->record.field_count; index++) {
        put_type(out, &shader->record.fields[index]);
        PUT(" %s;\n", flat_name("", &shader->record.fields[index]).text);
    }
    PUT("};\n");
    if (variant->record_count <= KT_GL_UNROLLED_RECORDS) {
        put_unrolled_records(out, shader, draw, variant->record_count);
    } else {
        put_buffered_records(out, shader, draw, variant->block_texels);
    }
}

char *kt_gl_declarations(const kt_shader *shader, const kt_draw *draw,
                         const kt_gl_variant *variant) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return NULL;
    }
    PUT("#define ATTRIBUTE_BITS %u\n#define TEXTURE_BITS %u\n#define DEPTH_TEXTURE_BITS %u\n",
        variant->attributes, variant->textures, variant->depth_textures);
    PUT("#define WINDOW_SPACE %u\n#define DEPTH_ONLY %u\n#define DEPTH_BIAS %u\n",
        variant->window_space, variant->depth_only, variant->depth_bias);
    PUT("#define RECORD_BLOCK %d\n", variant->block_texels != 0);
    PUT("#define HAS_SHADER %d\n#define DISCARDS %d\n", shader != NULL, shader && shader->discards);
    PUT("%s", kt_gl_source("for_es"));
    if (shader) {
        put_uniforms(out, &shader->uniforms, draw->uniforms, -1);
    }
    if (shader && shader->record.field_count) {
        put_records(out, shader, draw, variant);
    }
    return kt_text_finish(out, &text);
}
