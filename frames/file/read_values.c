// Reads JSON into structs, by their tables of keys.
#include "reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_absent(const json_t *value) {
    return !value || json_is_null(value);
}

static void set_pointer(char *at, const void *pointer) {
    memcpy(at, &pointer, sizeof pointer);
}

static void set_word(char *at, uint32_t word) {
    memcpy(at, &word, sizeof word);
}

static bool read_whole(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                       double low, double high, int64_t *whole) {
    const double number = json_number_value(value);
    if (!json_is_number(value) || number != floor(number) || number < low || number > high) {
        return KT_REFUSE(reader, place, "must be a whole number from %.0f to %.0f", low, high);
    }
    *whole = (int64_t)number;
    return true;
}

static bool parse_non_finite(const char *text, uint32_t *bits) {
    if (strlen(text) == strlen("nan(0x12345678)") && strncmp(text, "nan(0x", 6) == 0) {
        char *end;
        *bits = (uint32_t)strtoul(text + 6, &end, 16);
        return strcmp(end, ")") == 0 && (*bits & 0x7FFFFFFF) > 0x7F800000;
    }
    *bits = strcmp(text, "nan") == 0    ? 0x7FC00000
            : strcmp(text, "inf") == 0  ? 0x7F800000
            : strcmp(text, "-inf") == 0 ? 0xFF800000
                                        : 0;
    return *bits != 0;
}

static bool read_float(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                       char *at) {
    uint32_t bits;
    if (json_is_string(value) && parse_non_finite(json_string_value(value), &bits)) {
        set_word(at, bits);
        return true;
    }
    const double rounds_to_infinity = 0x1.ffffffp127;
    if (!json_is_number(value) || fabs(json_number_value(value)) >= rounds_to_infinity) {
        return KT_REFUSE(reader, place, "must be a 32-bit float, \"inf\", \"-inf\" or \"nan\"");
    }
    const float number = (float)json_number_value(value);
    memcpy(at, &number, sizeof number);
    return true;
}

static bool read_number(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                        kt_key_kind kind, char *at) {
    if (kind == KT_KEY_FLOAT) {
        return read_float(reader, place, value, at);
    }
    const double high = kind == KT_KEY_U8 ? UINT8_MAX : kind == KT_KEY_U32 ? UINT32_MAX : INT32_MAX;
    int64_t whole;
    if (!read_whole(reader, place, value, kind == KT_KEY_I32 ? INT32_MIN : 0, high, &whole)) {
        return false;
    }
    if (kind == KT_KEY_U8) {
        *(uint8_t *)at = (uint8_t)whole;
    } else {
        set_word(at, (uint32_t)whole);
    }
    return true;
}

static bool is_list(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                    size_t limit) {
    return (json_is_array(value) && json_array_size(value) <= limit) ||
           KT_REFUSE(reader, place, "must be an array of at most %zu values", limit);
}

static bool read_numbers(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                         const kt_key *key, char *at) {
    if (key->length == 0) {
        return read_number(reader, place, value, key->kind, at);
    }
    if (!key->may_grow && json_array_size(value) != key->length) {
        return KT_REFUSE(reader, place, "must be an array of %u numbers", key->length);
    }
    bool read = is_list(reader, place, value, key->length);
    for (size_t index = 0; read && index < json_array_size(value); index++) {
        read = read_number(reader, &(kt_place){place, NULL, index}, json_array_get(value, index),
                           key->kind, at + (key->kind == KT_KEY_U8 ? 1 : 4) * index);
    }
    return read;
}

static bool find_word(kt_frame_reader *reader, const kt_place *place, const char *text,
                      const char *const *words, uint32_t *index) {
    for (*index = 0; text && words[*index]; ++*index) {
        if (strcmp(words[*index], text) == 0) {
            return true;
        }
    }
    kt_error choices = {""};
    for (const char *const *word = words; *word; word++) {
        kt_error_set(&choices, "%s%s\"%s\"", choices.message, word == words ? "" : ", ", *word);
    }
    return KT_REFUSE(reader, place, "must be one of %s", choices.message);
}

static bool read_format(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                        char *at) {
    const char *names[KT_FORMAT_COUNT + 1] = {NULL};
    for (kt_format format = 0; format < KT_FORMAT_COUNT; format++) {
        names[format] = kt_format_describe(format)->name;
    }
    return find_word(reader, place, json_string_value(value), names, (void *)at);
}

static bool read_text(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                      char *at) {
    if (!json_is_string(value)) {
        return KT_REFUSE(reader, place, "must be a string");
    }
    char *text = kt_read_allocate(reader, place, json_string_length(value) + 1);
    if (text) {
        set_pointer(at, memcpy(text, json_string_value(value), json_string_length(value)));
    }
    return text != NULL;
}

static bool read_items(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                       const kt_key *key, char *items) {
    const size_t count = json_array_size(value);
    bool read = true;
    for (size_t index = 0; read && index < count; index++) {
        read = kt_read_object(reader, &(kt_place){place, NULL, index}, json_array_get(value, index),
                              key->keys, items + index * key->size);
    }
    return read;
}

static bool read_list(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                      const kt_key *key, char *object) {
    const size_t count = json_array_size(value);
    char *items = is_list(reader, place, value, KT_MAX_FRAME_LIST)
                      ? kt_read_allocate(reader, place, (uint64_t)count * key->size)
                      : NULL;
    set_pointer(object + key->offset, items);
    set_word(object + key->partner, (uint32_t)count);
    return items && read_items(reader, place, value, key, items);
}

static bool read_samplers(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                          const kt_key *key, kt_draw *draw) {
    const size_t count = json_array_size(value);
    bool read = is_list(reader, place, value, KT_MAX_SLOTS);
    if (read && count > KT_MAX_SAMPLERS) {
        draw->more_sampler_count = (uint32_t)count - KT_MAX_SAMPLERS;
        draw->more_samplers =
            kt_read_allocate(reader, place, draw->more_sampler_count * sizeof(kt_sampler));
        read = draw->more_samplers != NULL;
    }
    for (size_t slot = 0; read && slot < count; slot++) {
        read = kt_read_object(reader, &(kt_place){place, NULL, slot}, json_array_get(value, slot),
                              key->keys, (kt_sampler *)kt_draw_sampler(draw, (int)slot));
    }
    return read;
}

static bool read_byte_word(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                           const kt_key *key, char *at) {
    uint32_t index;
    const bool found = find_word(reader, place, json_string_value(value), key->words, &index);
    *(uint8_t *)at = (uint8_t)index;
    return found;
}

static bool read_pointed(kt_frame_reader *reader, const kt_place *place, json_t *value,
                         const kt_key *key, char *at) {
    void *object = kt_read_allocate(reader, place, key->size);
    set_pointer(at, object);
    return object && kt_read_object(reader, place, value, key->keys, object);
}

static bool is_object(kt_frame_reader *reader, const kt_place *place, const json_t *value) {
    return is_absent(value) || json_is_object(value) ||
           KT_REFUSE(reader, place, "must be an object");
}

static bool read_attributes(kt_frame_reader *reader, const kt_place *place, json_t *value,
                            const kt_key *key, kt_stored_attribute *attributes) {
    const char *name;
    json_t *member;
    json_object_foreach(value, name, member) {
        const kt_place inner = {place, name, 0};
        uint32_t index;
        if (!find_word(reader, &inner, name, key->words, &index) ||
            !kt_read_object(reader, &inner, member, key->keys, &attributes[index])) {
            return false;
        }
    }
    return is_object(reader, place, value);
}

static bool read_shader(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                        char *at) {
    const char *name = json_string_value(value);
    if (!name) {
        return KT_REFUSE(reader, place, "must be a string");
    }
    const kt_shader *shader = kt_stock_shader_named(name);
    for (uint32_t index = 0; reader->shaders && index < reader->shaders->count; index++) {
        const kt_shader *own = reader->shaders->items[index].shader;
        shader = own->name && strcmp(own->name, name) == 0 ? own : shader;
    }
    for (size_t index = 0; index < reader->file->program_count; index++) {
        const kt_shader *own = kt_glsl_shader(reader->file->programs[index]);
        shader = strcmp(own->name, name) == 0 ? own : shader;
    }
    set_pointer(at, shader);
    return shader ||
           KT_REFUSE(reader, place,
                     "there is no shader named \"%.200s\"; one of your own needs --shaders FILE.c",
                     name);
}

static bool read_layout(kt_frame_reader *reader, const kt_place *place, json_t *value,
                        const kt_layout *layout, char *values) {
    const char *name;
    json_t *member;
    json_object_foreach(value, name, member) {
        const kt_place inner = {place, name, 0};
        uint32_t index = 0;
        while (index < layout->field_count && strcmp(layout->fields[index].name, name) != 0) {
            index++;
        }
        if (index == layout->field_count) {
            return KT_REFUSE(reader, &inner, "the shader has no such field in this release");
        }
        const kt_key key = kt_key_of_uniform(&layout->fields[index]);
        if (!is_absent(member) &&
            !read_numbers(reader, &inner, member, &key, values + key.offset)) {
            return false;
        }
    }
    return is_object(reader, place, value);
}

static bool read_uniforms(kt_frame_reader *reader, const kt_place *place, json_t *value,
                          kt_draw *draw) {
    const kt_layout layout = draw->shader ? draw->shader->uniforms : (kt_layout){0};
    char *values = kt_read_allocate(reader, place, layout.size);
    draw->uniforms = values;
    return values && read_layout(reader, place, value, &layout, values);
}

static bool read_record_values(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                               kt_stored_records *records) {
    const kt_layout layout = records->shader ? records->shader->record : (kt_layout){0};
    const size_t count = json_array_size(value);
    char *values = is_list(reader, place, value, KT_MAX_FRAME_LIST)
                       ? kt_read_allocate(reader, place, (uint64_t)count * layout.size)
                       : NULL;
    *records = (kt_stored_records){records->shader, values, (uint32_t)count};
    bool read = values != NULL;
    for (size_t index = 0; read && index < count; index++) {
        read = read_layout(reader, &(kt_place){place, NULL, index}, json_array_get(value, index),
                           &layout, values + index * layout.size);
    }
    return read;
}

static bool read_reference(kt_frame_reader *reader, const kt_place *place, const json_t *value,
                           const kt_key *key, char *object) {
    const kt_resource_kind kind = key->kind == KT_KEY_MESH      ? KT_MESHES
                                  : key->kind == KT_KEY_RECORDS ? KT_RECORD_SETS
                                                                : KT_TEXTURES;
    const size_t count = reader->file->resource_counts[kind];
    int64_t index;
    if (!read_whole(reader, place, value, 0, (double)count - 1, &index)) {
        return KT_REFUSE(reader, place, "must be an index into \"%s\", which has %zu",
                         kt_resource_names[kind], count);
    }
    const bool is_target = key->kind == KT_KEY_TARGET;
    kt_resource *resource =
        kt_read_resource(reader, kind, (size_t)index, !is_target || object[key->partner]);
    if (!resource) {
        return false;
    }
    if (kind != KT_RECORD_SETS) {
        set_pointer(object + key->offset,
                    kind == KT_MESHES ? (void *)resource->mesh : (void *)resource->texture);
        return !is_target || kt_read_target(reader, place, resource);
    }
    kt_draw *draw = (void *)object;
    draw->records = resource->records.values;
    draw->record_count = resource->records.count;
    return draw->shader == resource->records.shader ||
           KT_REFUSE(reader, place, "that set of records is for another shader");
}

static bool read_value(kt_frame_reader *reader, const kt_place *place, json_t *value,
                       const kt_key *key, void *object) {
    char *at = (char *)object + key->offset;
    switch (key->kind) {
    case KT_KEY_BOOL:
        *(bool *)at = json_is_true(value);
        return json_is_boolean(value) || KT_REFUSE(reader, place, "must be true or false");
    case KT_KEY_U8:
    case KT_KEY_U32:
    case KT_KEY_I32:
    case KT_KEY_FLOAT: return read_numbers(reader, place, value, key, at);
    case KT_KEY_ENUM:
        return find_word(reader, place, json_string_value(value), key->words, (void *)at);
    case KT_KEY_BYTE_ENUM: return read_byte_word(reader, place, value, key, at);
    case KT_KEY_FORMAT: return read_format(reader, place, value, at);
    case KT_KEY_TEXT: return read_text(reader, place, value, at);
    case KT_KEY_OBJECT: return kt_read_object(reader, place, value, key->keys, at);
    case KT_KEY_POINTER: return read_pointed(reader, place, value, key, at);
    case KT_KEY_LIST: return read_list(reader, place, value, key, object);
    case KT_KEY_ARRAY:
        return is_list(reader, place, value, key->length) &&
               read_items(reader, place, value, key, at);
    case KT_KEY_SAMPLERS: return read_samplers(reader, place, value, key, object);
    case KT_KEY_ATTRIBUTES: return read_attributes(reader, place, value, key, (void *)at);
    case KT_KEY_SHADER: return read_shader(reader, place, value, at);
    case KT_KEY_UNIFORMS: return read_uniforms(reader, place, value, object);
    case KT_KEY_VALUES: return read_record_values(reader, place, value, object);
    case KT_KEY_MESH:
    case KT_KEY_TEXTURE:
    case KT_KEY_TARGET:
    case KT_KEY_RECORDS: return read_reference(reader, place, value, key, object);
    case KT_KEY_BYTES:
    case KT_KEY_INDICES:
    case KT_KEY_FEEDBACK: return kt_read_part(reader, place, value, key, object);
    case KT_KEY_GLSL:
    case KT_KEY_OUTER: break;
    }
    return true;
}

// A key that is misspelt, or from a later release, would otherwise change the picture unseen.
static bool has_known_keys(kt_frame_reader *reader, const kt_place *place, json_t *value,
                           const kt_key *keys) {
    const char *name;
    json_t *member;
    json_object_foreach(value, name, member) {
        const kt_key *key = keys;
        while (key->name && strcmp(key->name, name) != 0) {
            key++;
        }
        if (!key->name) {
            const kt_place inner = {place, name, 0};
            return KT_REFUSE(reader, &inner, "there is no such key in this release");
        }
    }
    return true;
}

bool kt_read_object(kt_frame_reader *reader, const kt_place *place, json_t *value,
                    const kt_key *keys, void *object) {
    bool read = is_object(reader, place, value) && has_known_keys(reader, place, value, keys);
    for (const kt_key *key = keys; read && key->name; key++) {
        json_t *member = json_object_get(value, key->name);
        if (!is_absent(member) || key->kind == KT_KEY_UNIFORMS) {
            read = read_value(reader, &(kt_place){place, key->name, 0}, member, key, object);
        }
    }
    return read;
}
