// The properties of a GLSL shader: one for each uniform that the scene does not fill, and for each
// sampler of its own.
#include "shader_component.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

static const char *without_prefix(const char *name) {
    return strncmp(name, "u_", 2) == 0 ? name + 2 : name;
}

static uint32_t numbers_in(const kt_glsl_uniform *uniform) {
    const kt_uniform_shape shape = kt_uniform_shape_of(uniform->type);
    return shape.rows * shape.columns;
}

static bool has_floats(const kt_glsl_uniform *uniform) {
    return kt_uniform_shape_of(uniform->type).scalar == KT_UNIFORM_FLOAT;
}

static float number_of(const void *word, kt_uniform_type scalar) {
    return scalar == KT_UNIFORM_FLOAT  ? *(const float *)word
           : scalar == KT_UNIFORM_UINT ? (float)*(const uint32_t *)word
                                       : (float)*(const int32_t *)word;
}

// An array's unset elements keep the text's own values, so its property starts empty.
static kt_property describe(kt_shader_type *type, const kt_glsl_uniform *uniform, uint32_t word) {
    const kt_uniform_type scalar = kt_uniform_shape_of(uniform->type).scalar;
    const char *initial = (const char *)type->glsl->defaults + uniform->offset;
    const float most = scalar == KT_UNIFORM_FLOAT ? FLT_MAX : 0x1p24f;
    kt_property property = {.doc = "",
                            .type = uniform->count > 1 ? KT_PROPERTY_LIST : KT_PROPERTY_NUMBERS,
                            .width = numbers_in(uniform),
                            RANGE(scalar == KT_UNIFORM_UINT ? 0 : -most, most)};
    if (property.type == KT_PROPERTY_LIST) {
        return property;
    }
    if (property.width == 1 && scalar != KT_UNIFORM_FLOAT) {
        property.type = scalar == KT_UNIFORM_BOOL ? KT_PROPERTY_BOOL : KT_PROPERTY_INT;
        property.choices = scalar == KT_UNIFORM_BOOL ? kt_booleans : NULL;
        property.width = 0;
        memcpy(&property.initial.integer, initial, sizeof(int32_t));
        return property;
    }
    for (uint32_t i = 0; uniform->block < 0 && i < property.width; i++) {
        type->initial_numbers[word + i] = number_of(initial + sizeof(float) * i, scalar);
    }
    property.initial = (kt_value){.count = property.width, .numbers = &type->initial_numbers[word]};
    return property;
}

// What of the state is taken.
typedef struct room {
    uint32_t words, lists;
} room;

static const kt_property *add(kt_shader_type *type, kt_property property, const char *name,
                              size_t offset, kt_error *error) {
    kt_property *added = &type->properties[type->type.property_count];
    *added = property;
    added->offset = (uint32_t)offset;
    if (!kt_shader_type_name_property(type, without_prefix(name), error)) {
        return NULL;
    }
    type->type.property_count++;
    return added;
}

static bool take_words(room *taken, uint32_t count, kt_error *error) {
    taken->words += count;
    return taken->words <= KT_MAX_SHADER_WORDS ||
           KT_FAIL(error, "passes the limit of %d numbers outside arrays", KT_MAX_SHADER_WORDS);
}

static bool add_uniform(kt_shader_type *type, const kt_glsl_uniform *uniform, room *taken,
                        kt_error *error) {
    kt_uniform_copy *copy = &type->copies[uniform - type->glsl->uniforms];
    const char *bare = without_prefix(uniform->name);
    const kt_uniform *given =
        bare != uniform->name ? kt_given_uniform(type->listed.role, bare) : NULL;
    if (given) {
        *copy = (kt_uniform_copy){.from_scene = true, .from = given->offset};
        return (given->type == uniform->type && given->count == uniform->count) ||
               KT_FAIL(error, "comes from the scene, which gives it %u %s", given->count,
                       kt_uniform_shape_of(given->type).name);
    }
    const room before = *taken;
    const bool is_list = uniform->count > 1;
    if (is_list ? ++taken->lists > KT_MAX_SHADER_LISTS &&
                      !KT_FAIL(error, "passes the limit of %d arrays", KT_MAX_SHADER_LISTS)
                : !take_words(taken, numbers_in(uniform), error)) {
        return false;
    }
    copy->property =
        add(type, describe(type, uniform, before.words), uniform->name,
            is_list ? offsetof(kt_shader_state, lists) + before.lists * sizeof(kt_numbers)
                    : offsetof(kt_shader_state, words) + before.words * sizeof(uint32_t),
            error);
    return copy->property;
}

static bool add_sampler(kt_shader_type *type, const kt_glsl_sampler *sampler, room *taken,
                        kt_error *error) {
    const uint32_t own = (uint32_t)sampler->slot - KT_FIRST_OWN_SLOT, word = taken->words;
    if (sampler->kind != KT_TEXTURE_2D || sampler->shadow || sampler->scalar != KT_UNIFORM_FLOAT ||
        own >= KT_MAX_SHADER_TEXTURES) {
        return KT_FAIL(error, "is not among the first %d of type sampler2D, which a scene can fill",
                       KT_MAX_SHADER_TEXTURES);
    }
    const kt_property file = {.doc = "A picture.", .type = KT_PROPERTY_PATH, .optional = true};
    const kt_property raw = {.doc = "Its numbers are no colours, so they are never decoded.",
                             .type = KT_PROPERTY_BOOL,
                             .choices = kt_booleans};
    char raw_name[sizeof *type->names + 8];
    (void)snprintf(raw_name, sizeof raw_name, "%s_raw", sampler->name);
    return (type->textures[own].file =
                add(type, file, sampler->name,
                    offsetof(kt_shader_state, files) + own * sizeof(char *), error)) &&
           take_words(taken, 1, error) &&
           (type->textures[own].raw =
                add(type, raw, raw_name, offsetof(kt_shader_state, words) + word * sizeof(uint32_t),
                    error));
}

bool kt_shader_type_add_glsl(kt_shader_type *type, kt_error *error) {
    const kt_glsl_interface *has = type->glsl;
    room taken = {0};
    for (uint32_t i = 0; i < has->uniform_count; i++) {
        if (strncmp(has->uniforms[i].name, "gl_", 3) != 0 &&
            !add_uniform(type, &has->uniforms[i], &taken, error)) {
            return KT_FAIL(error, "the uniform '%s' %s", has->uniforms[i].name, error->message);
        }
    }
    for (uint32_t i = 0; i < has->sampler_count; i++) {
        if (has->samplers[i].slot >= KT_FIRST_OWN_SLOT &&
            !add_sampler(type, &has->samplers[i], &taken, error)) {
            return KT_FAIL(error, "the sampler '%s' %s", has->samplers[i].name, error->message);
        }
    }
    return true;
}

// --- Values --------------------------------------------------------------------------------------

bool kt_check_glsl_values(const kt_component *component, kt_error *error) {
    const kt_shader_type *type = (const kt_shader_type *)component->type;
    for (uint32_t i = 0; type->glsl && i < type->glsl->uniform_count; i++) {
        const kt_glsl_uniform *uniform = &type->glsl->uniforms[i];
        const kt_property *property = type->copies[i].property;
        const kt_value value = property ? kt_property_get(component, property) : (kt_value){0};
        const uint32_t each = numbers_in(uniform);
        if (value.count % each != 0 || value.count / each > uniform->count) {
            return KT_FAIL(error, "%s takes up to %u numbers, in groups of %u, not %u",
                           property->name, each * uniform->count, each, value.count);
        }
        for (uint32_t at = 0; !has_floats(uniform) && at < value.count; at++) {
            if (value.numbers[at] != (float)(int32_t)value.numbers[at]) {
                return KT_FAIL(error, "%s takes whole numbers", property->name);
            }
        }
    }
    return true;
}

static void set_numbers(void *uniforms, kt_glsl_uniform uniform, kt_value value) {
    const uint32_t each = numbers_in(&uniform);
    if (has_floats(&uniform)) {
        kt_glsl_set(uniforms, &uniform, value.numbers, value.count / each);
        return;
    }
    for (uint32_t element = 0; element < value.count / each && element < uniform.count; element++) {
        int32_t whole[4];
        for (uint32_t i = 0; i < each; i++) {
            whole[i] = (int32_t)value.numbers[element * each + i];
        }
        kt_glsl_set(uniforms, &uniform, whole, 1);
        uniform.offset += uniform.array_stride;
    }
}

void kt_fill_glsl_uniforms(const kt_component *component, const kt_scene_uniforms *given,
                           void *uniforms) {
    const kt_shader_type *type = (const kt_shader_type *)component->type;
    memcpy(uniforms, type->glsl->defaults, type->glsl->size);
    for (uint32_t i = 0; i < type->glsl->uniform_count; i++) {
        const kt_glsl_uniform *uniform = &type->glsl->uniforms[i];
        const kt_uniform_copy *copy = &type->copies[i];
        if (copy->from_scene) {
            kt_glsl_set(uniforms, uniform, (const char *)given + copy->from, uniform->count);
        } else if (copy->property && copy->property->width == 0) {
            kt_glsl_set(uniforms, uniform, component->state + copy->property->offset, 1);
        } else if (copy->property) {
            set_numbers(uniforms, *uniform, kt_property_get(component, copy->property));
        }
    }
}
