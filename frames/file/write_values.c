// Writes structs as JSON, by their tables of keys.
#include "glsl/glsl.h"
#include "writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const void *pointer_at(const char *at) {
    const void *pointer;
    memcpy(&pointer, at, sizeof pointer);
    return pointer;
}

static uint32_t word_at(const char *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

json_t *kt_write_float(const void *at) {
    float value;
    memcpy(&value, at, sizeof value);
    if (isnan(value)) {
        return word_at(at) == 0x7FC00000 ? json_string("nan")
                                         : json_sprintf("nan(0x%08" PRIx32 ")", word_at(at));
    }
    return isinf(value) ? json_string(value < 0 ? "-inf" : "inf") : json_real((double)value);
}

static json_t *write_number(kt_key_kind kind, const char *at) {
    switch (kind) {
    case KT_KEY_U8: return json_integer(*(const uint8_t *)at);
    case KT_KEY_U32: return json_integer(word_at(at));
    case KT_KEY_I32: return json_integer((int32_t)word_at(at));
    default: return kt_write_float(at);
    }
}

static json_t *write_numbers(const kt_key *key, const char *at) {
    if (key->length == 0) {
        return write_number(key->kind, at);
    }
    json_t *array = json_array();
    for (size_t index = 0; array && index < key->length; index++) {
        array = kt_json_append(
            array, write_number(key->kind, at + (key->kind == KT_KEY_U8 ? 1 : 4) * index));
    }
    return array;
}

static json_t *write_list(kt_frame_writer *writer, const kt_key *key, const char *object) {
    const bool is_fixed = key->kind == KT_KEY_ARRAY;
    const char *items = is_fixed ? object + key->offset : pointer_at(object + key->offset);
    json_t *array = json_array();
    const uint32_t count = is_fixed ? key->length : word_at(object + key->partner);
    if (count > KT_MAX_FRAME_LIST) {
        kt_error_set(&writer->error, "%u %s pass the limit of %d", count, key->name,
                     KT_MAX_FRAME_LIST);
        return kt_json_append(array, NULL);
    }
    if (key->keys == kt_draw_keys && kt_writer_is_compact(writer)) {
        json_decref(array);
        return kt_write_draws(writer, (const kt_pass *)object);
    }
    for (size_t index = 0; array && index < count; index++) {
        array = kt_json_append(
            array, kt_write_object(writer, key->keys, items + index * key->size, object));
    }
    return array;
}

static json_t *write_word(kt_frame_writer *writer, const kt_key *key, uint32_t index) {
    writer->needs_version_2 |= key->first_words && index >= key->first_words;
    return json_string(key->words ? key->words[index] : kt_format_describe(index)->name);
}

static json_t *write_samplers(kt_frame_writer *writer, const kt_key *key, const kt_draw *draw) {
    json_t *array = json_array();
    writer->needs_version_2 |= draw->more_sampler_count > 0;
    for (int slot = 0; array && slot < (int)kt_draw_slot_count(draw); slot++) {
        const kt_sampler *sampler = kt_draw_sampler(draw, slot);
        array = kt_json_append(array, sampler->texture
                                          ? kt_write_object(writer, key->keys, sampler, NULL)
                                          : json_null());
    }
    return array;
}

static json_t *write_attributes(kt_frame_writer *writer, const kt_key *key,
                                const kt_stored_attribute *attributes) {
    json_t *object = json_object();
    for (size_t index = 0; object && index < KT_ATTRIBUTE_COUNT; index++) {
        if (attributes[index].components) {
            writer->needs_version_2 |= index >= key->first_words;
            object = kt_json_insert(object, key->words[index],
                                    kt_write_object(writer, key->keys, &attributes[index], NULL));
        }
    }
    return object;
}

static bool is_named(const kt_layout *layout, uint32_t byte) {
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const kt_key key = kt_key_of_uniform(&layout->fields[index]);
        if (byte >= key.offset && byte < key.offset + 4 * (key.length ? key.length : 1)) {
            return true;
        }
    }
    return false;
}

// What has no name would load as zero, and change the picture.
static bool names_all_data(kt_frame_writer *writer, const kt_shader *shader,
                           const kt_layout *layout, const char *values) {
    for (uint32_t byte = 0; byte < layout->size; byte++) {
        if (values[byte] && !is_named(layout, byte)) {
            return KT_FAIL(&writer->error,
                           "the shader \"%s\" has data at byte %u of its %s, where its layout "
                           "names no field",
                           shader->name, byte, layout == &shader->record ? "record" : "uniforms");
        }
    }
    return true;
}

json_t *kt_write_layout(const kt_layout *layout, const void *values) {
    json_t *object = json_object();
    for (uint32_t index = 0; object && index < layout->field_count; index++) {
        const kt_key key = kt_key_of_uniform(&layout->fields[index]);
        object = kt_json_insert(object, key.name,
                                write_numbers(&key, (const char *)values + key.offset));
    }
    return object;
}

static json_t *write_member(const kt_glsl_uniform *member, const void *uniforms) {
    const kt_key key =
        kt_key_of_uniform(&(kt_uniform){member->name, member->type, 0, member->count});
    uint32_t *words = malloc(sizeof *words * kt_uniform_words(member->type) * member->count);
    if (words) {
        kt_glsl_get(uniforms, member, words);
    }
    json_t *value = words ? write_numbers(&key, (const char *)words) : NULL;
    free(words);
    return value;
}

json_t *kt_write_named_uniforms(const kt_draw *draw) {
    const kt_glsl_program *program = kt_glsl_program_of(draw->shader);
    if (!program || !draw->uniforms) {
        return draw->uniforms ? kt_write_layout(&draw->shader->uniforms, draw->uniforms)
                              : json_object();
    }
    const kt_glsl_interface *has = kt_glsl_describe(program);
    json_t *object = json_object();
    for (uint32_t index = 0; object && index < has->uniform_count; index++) {
        const kt_glsl_uniform *own = &has->uniforms[index];
        object = kt_json_insert(object, own->name, write_member(own, draw->uniforms));
    }
    return object;
}

static json_t *write_uniforms(kt_frame_writer *writer, const kt_draw *draw) {
    const kt_shader *shader = draw->shader;
    if (!shader) {
        return json_object();
    }
    return names_all_data(writer, shader, &shader->uniforms, draw->uniforms)
               ? kt_write_layout(&shader->uniforms, draw->uniforms)
               : NULL;
}

static json_t *write_record_values(kt_frame_writer *writer, const kt_stored_records *records) {
    const kt_layout *layout = &records->shader->record;
    json_t *array = json_array();
    for (size_t index = 0; array && index < records->count; index++) {
        const char *values = (const char *)records->values + index * layout->size;
        array = kt_json_append(array, names_all_data(writer, records->shader, layout, values)
                                          ? kt_write_layout(layout, values)
                                          : NULL);
    }
    return array;
}

static json_t *write_value(kt_frame_writer *writer, const kt_key *key, const void *object,
                           const void *outer) {
    const char *at = (const char *)object + key->offset;
    const char *partner = (const char *)object + key->partner;
    if (!writer->frame && key->kind >= KT_KEY_SAMPLERS) {
        return json_null();
    }
    switch (key->kind) {
    case KT_KEY_BOOL: return json_boolean(*at);
    case KT_KEY_U8:
    case KT_KEY_U32:
    case KT_KEY_I32:
    case KT_KEY_FLOAT: return write_numbers(key, at);
    case KT_KEY_FORMAT:
    case KT_KEY_ENUM: return write_word(writer, key, word_at(at));
    case KT_KEY_BYTE_ENUM: return write_word(writer, key, *(const uint8_t *)at);
    case KT_KEY_TEXT: return kt_json_text(pointer_at(at));
    case KT_KEY_OBJECT: return kt_write_object(writer, key->keys, at, NULL);
    case KT_KEY_POINTER: return kt_write_object(writer, key->keys, pointer_at(at), NULL);
    case KT_KEY_ARRAY:
    case KT_KEY_LIST: return write_list(writer, key, object);
    case KT_KEY_SAMPLERS: return write_samplers(writer, key, object);
    case KT_KEY_ATTRIBUTES: return write_attributes(writer, key, (const void *)at);
    case KT_KEY_SHADER: return kt_write_shader(writer, pointer_at(at));
    case KT_KEY_UNIFORMS: return write_uniforms(writer, object);
    case KT_KEY_VALUES: return write_record_values(writer, object);
    case KT_KEY_MESH: return kt_write_mesh(writer, pointer_at(at));
    case KT_KEY_TEXTURE: return kt_write_texture(writer, pointer_at(at), true);
    case KT_KEY_TARGET: return kt_write_texture(writer, pointer_at(at), *partner);
    case KT_KEY_RECORDS: return kt_write_records(writer, object);
    case KT_KEY_BYTES:
    case KT_KEY_INDICES:
    case KT_KEY_FEEDBACK: return kt_write_part(writer, key, object);
    case KT_KEY_GLSL: return kt_write_glsl(writer, outer, object);
    case KT_KEY_OUTER: break;
    }
    return json_null();
}

json_t *kt_write_plain(const kt_key *key, const void *object) {
    return write_value(&(kt_frame_writer){0}, key, object, NULL);
}

static bool is_left_out(const kt_key *key, const char *object) {
    bool is_zero = key->added_bytes > 0;
    for (uint32_t at = 0; at < key->added_bytes; at++) {
        is_zero &= !object[key->offset + at];
    }
    return is_zero;
}

json_t *kt_write_object(kt_frame_writer *writer, const kt_key *keys, const void *object,
                        const void *outer) {
    json_t *value = json_object();
    for (const kt_key *key = keys; value && key->name; key++) {
        if (!is_left_out(key, object)) {
            writer->needs_version_2 |= key->added_bytes > 0;
            value = kt_json_insert(value, key->name, write_value(writer, key, object, outer));
        }
    }
    return value;
}

static json_t *write_settings(const kt_key *keys, const void *object) {
    json_t *value = kt_write_object(&(kt_frame_writer){0}, keys, object, NULL);
    (void)json_object_del(value, "name");
    return value;
}

json_t *kt_sampler_settings(const kt_sampler *sampler) {
    return write_settings(kt_sampler_keys, sampler);
}

json_t *kt_draw_settings(const kt_draw *draw) {
    return write_settings(kt_draw_keys, draw);
}

json_t *kt_pass_settings(const kt_pass *pass) {
    kt_pass alone = *pass;
    alone.draw_count = 0;
    return write_settings(kt_pass_keys, &alone);
}
