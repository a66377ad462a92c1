// A table of properties for each listed shader, made from its uniforms.
#include "shader_component.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

#define GIVEN(field, type) \
    { #field, type, offsetof(kt_scene_uniforms, field), 1 }

static const kt_uniform camera_fields[] = {
    GIVEN(view, KT_UNIFORM_MAT4), GIVEN(camera_position, KT_UNIFORM_VEC3),
    GIVEN(resolution, KT_UNIFORM_VEC2), GIVEN(depth_to_distance, KT_UNIFORM_VEC4)};

static const struct {
    const char *name;
    uint32_t words;
} uniform_types[] = {{"int32_t", 1}, {"float", 1},   {"kt_vec2", 2},
                     {"kt_vec3", 3}, {"kt_vec4", 4}, {"kt_mat4", 16}};

static uint32_t words_of(const kt_uniform *field) {
    return uniform_types[field->type].words * field->count;
}

static const kt_uniform *field_named(const kt_layout *layout, const char *name) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (strcmp(layout->fields[i].name, name) == 0) {
            return &layout->fields[i];
        }
    }
    return NULL;
}

static bool is_spelt(const char *field, const char *name) {
    while (*field && (*field == *name || (*field == '.' && *name == '_'))) {
        field++, name++;
    }
    return *field == *name;
}

static const kt_uniform *field_spelt(const kt_layout *layout, const char *name) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (is_spelt(layout->fields[i].name, name)) {
            return &layout->fields[i];
        }
    }
    return NULL;
}

const kt_uniform *kt_given_uniform(kt_shader_role role, const char *name) {
    static const kt_layout camera = {camera_fields, KT_COUNT(camera_fields), 0};
    const kt_uniform *field = field_spelt(&camera, name);
    return field || role == KT_POST_SHADER ? field : field_spelt(&kt_shader_surface.uniforms, name);
}

static kt_hint hint_for(const kt_listed_shader *listed, const char *name) {
    for (const kt_hint *hint = listed->hints; hint && hint->uniform; hint++) {
        if (strcmp(hint->uniform, name) == 0) {
            return *hint;
        }
    }
    return (kt_hint){0};
}

static kt_property describe(const kt_listed_shader *listed, const kt_uniform *field) {
    static const float zeros[KT_MAX_SHADER_WORDS];
    const void *initial =
        listed->defaults ? (const char *)listed->defaults + field->offset : (const void *)zeros;
    const kt_hint hint = hint_for(listed, field->name);
    const bool is_int = field->type == KT_UNIFORM_INT, ranged = hint.min != 0 || hint.max != 0;
    const float most = is_int ? 0x1p24f : FLT_MAX;
    kt_property property = {.doc = hint.doc ? hint.doc : "",
                            .min = ranged ? hint.min : -most,
                            .max = ranged ? hint.max : most};
    if (is_int) {
        property.type = hint.choices ? KT_PROPERTY_ENUM : KT_PROPERTY_INT;
        property.choices = hint.choices;
        memcpy(&property.initial.integer, initial, sizeof(int32_t));
    } else {
        property.width = words_of(field);
        property.type = hint.color && property.width == 4 ? KT_PROPERTY_COLOR : KT_PROPERTY_NUMBERS;
        property.initial = (kt_value){.count = property.width, .numbers = initial};
    }
    return property;
}

// rim_power and rim.power become rim-power, since --set takes a path apart at its dots.
bool kt_shader_type_name_property(kt_shader_type *type, const char *field, kt_error *error) {
    char *name = type->names[type->type.property_count];
    if (strlen(field) >= sizeof *type->names) {
        return KT_FAIL(error, "has a name of more than %zu bytes", sizeof *type->names - 1);
    }
    for (size_t i = 0; field[i]; i++) {
        name[i] = (char)(strchr("_.[", field[i]) ? '-' : field[i] == ']' ? '_' : field[i]);
    }
    name[0] = field[0];
    for (uint32_t i = 0; i < type->type.property_count; i++) {
        if (kt_same_name(type->properties[i].name, name)) {
            return KT_FAIL(error, "would be a second property named '%s'", name);
        }
    }
    type->properties[type->type.property_count].name = name;
    return true;
}

static bool add_property(kt_shader_type *type, const kt_uniform *field, uint32_t offset,
                         kt_error *error) {
    if (field->type == KT_UNIFORM_INT && field->count > 1) {
        return KT_FAIL(error, "is an array of integers, which no property can be; use floats");
    }
    if (field->type > KT_UNIFORM_MAT4) {
        return KT_FAIL(error, "is a %s, which no property can be",
                       kt_uniform_shape_of(field->type).name);
    }
    if (offset + words_of(field) * sizeof(float) > offsetof(kt_shader_state, lists)) {
        return KT_FAIL(error, "passes the limit of %d numbers in a shader's properties",
                       KT_MAX_SHADER_WORDS);
    }
    kt_property *property = &type->properties[type->type.property_count];
    *property = describe(&type->listed, field);
    property->offset = offset;
    if (!kt_shader_type_name_property(type, field->name, error)) {
        return false;
    }
    type->type.property_count++;
    return kt_property_accepts(property, property->initial, error) ||
           KT_FAIL(error, "has a bad default: %s", error->message);
}

static bool add_uniforms(kt_shader_type *type, kt_error *error) {
    const kt_layout *layout = &type->listed.shader->uniforms;
    uint32_t offset = offsetof(kt_shader_state, words);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const kt_uniform *field = &layout->fields[i];
        const kt_uniform *given = kt_given_uniform(type->listed.role, field->name);
        given = given && strcmp(given->name, field->name) == 0 ? given : NULL;
        if (given && (given->type != field->type || given->count != field->count)) {
            return KT_FAIL(error, "the uniform '%s' comes from the scene, and must be %u %s",
                           field->name, given->count, uniform_types[given->type].name);
        }
        if (!given && !add_property(type, field, offset, error)) {
            return KT_FAIL(error, "the uniform '%s' %s", field->name, error->message);
        }
        const uint32_t size = words_of(field) * (uint32_t)sizeof(float);
        type->copies[i] = (kt_uniform_copy){given != NULL, given ? given->offset : offset,
                                            field->offset, size, NULL};
        offset += given ? 0 : size;
    }
    return true;
}

static bool check_declarations(const kt_listed_shader *listed, kt_error *error) {
    for (const kt_hint *hint = listed->hints; hint && hint->uniform; hint++) {
        if (!field_named(&listed->shader->uniforms, hint->uniform)) {
            return KT_FAIL(error, "a hint names '%s', which is none of its uniforms",
                           hint->uniform);
        }
    }
    const uint32_t record_size = listed->shader->record.size;
    return record_size == 0 || record_size == sizeof(kt_light) ||
           KT_FAIL(error, "a scene's records are kt_light, but it declares others");
}

static bool check_name(const kt_shader_list *list, uint32_t index, kt_error *error) {
    const kt_shader *shader = list->items[index].shader;
    if (!shader || !shader->name || !shader->name[0]) {
        return KT_FAIL(error, "listed shader %u has no .name", index + 1);
    }
    bool taken = false;
    for (uint32_t i = 0; i < index; i++) {
        taken |= kt_same_name(list->items[i].shader->name, shader->name);
    }
    for (const kt_shader *const *stock = kt_stock_shaders(); *stock; stock++) {
        taken |= *stock != shader && kt_same_name((*stock)->name, shader->name);
    }
    return !taken || KT_FAIL(error,
                             "the shader name '%s' is taken by another in the list, or by "
                             "one of Karat's own",
                             shader->name);
}

static bool fill_type(kt_shader_type *type, const kt_listed_shader *listed, kt_error *error) {
    const kt_layout *layout = &listed->shader->uniforms;
    type->type = kt_unnamed_shader_type;
    type->properties[0] = type->type.properties[0];
    type->type.properties = type->properties;
    type->listed = *listed;
    type->takes_lightmap = field_named(layout, "lightmap.scale");
    const kt_glsl_program *program = kt_glsl_program_of(listed->shader);
    type->glsl = program ? kt_glsl_describe(program) : NULL;
    type->copies = calloc((program ? type->glsl->uniform_count : layout->field_count) + 1,
                          sizeof *type->copies);
    if (!type->copies) {
        return KT_NO_MEMORY(error);
    }
    return (check_declarations(listed, error) &&
            (program ? kt_shader_type_add_glsl(type, error) : add_uniforms(type, error))) ||
           KT_FAIL(error, "shader '%s': %s", listed->shader->name, error->message);
}

void kt_shader_types_free(kt_shader_type *first) {
    for (kt_shader_type *next; first; first = next) {
        next = first->next;
        free(first->copies);
        free(first);
    }
}

bool kt_shader_types_create(const kt_shader_list *list, kt_shader_type **first, kt_error *error) {
    kt_error why;
    bool made = true;
    kt_shader_type **end = first;
    *first = NULL;
    for (uint32_t i = 0; made && list && i < list->count; i++) {
        *end = calloc(1, sizeof **end);
        made = *end ? check_name(list, i, &why) && fill_type(*end, &list->items[i], &why)
                    : KT_NO_MEMORY(&why);
        end = *end ? &(*end)->next : end;
    }
    if (!made) {
        kt_shader_types_free(*first);
        *first = NULL;
    }
    return made || KT_FAIL(error, "%s", why.message);
}
