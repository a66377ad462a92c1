// Getting, checking and storing the values of properties.
#include "world.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WIDTH = 16 };

static bool holds_integer(const kt_property *property) {
    return property->type <= KT_PROPERTY_INT;
}

static bool holds_text(const kt_property *property) {
    return property->type >= KT_PROPERTY_TEXT;
}

bool kt_names_a_file(const char *text) {
    return text && !kt_same_name(text, "none");
}

bool kt_properties_are_rivals(const kt_property *a, const kt_property *b) {
    return a->ways && b->ways && !(a->ways & b->ways);
}

bool kt_property_is_set(const kt_component *component, const kt_property *property) {
    return kt_fields_have(&component->set, property->offset);
}

kt_value kt_property_get(const kt_component *component, const kt_property *property) {
    const void *field = component->state + property->offset;
    if (holds_integer(property)) {
        return (kt_value){.integer = *(const int32_t *)field};
    }
    if (holds_text(property)) {
        return (kt_value){.text = *(char *const *)field};
    }
    if (property->type == KT_PROPERTY_LIST) {
        const kt_numbers *list = field;
        return (kt_value){.numbers = list->values, .count = list->count};
    }
    return (kt_value){.numbers = field, .count = property->width};
}

static bool same_value(const kt_property *property, kt_value a, kt_value b) {
    if (holds_integer(property)) {
        return a.integer == b.integer;
    }
    if (holds_text(property)) {
        return a.text && b.text ? strcmp(a.text, b.text) == 0 : a.text == b.text;
    }
    const size_t bytes = a.count * sizeof(float);
    return a.count == b.count && (!bytes || memcmp(a.numbers, b.numbers, bytes) == 0);
}

static bool write_text(char **field, const char *text) {
    char *copy = text ? strdup(text) : NULL;
    if (text && !copy) {
        return false;
    }
    free(*field);
    *field = copy;
    return true;
}

static bool write_list(kt_numbers *field, kt_value value) {
    float *copy = NULL;
    if (value.count) {
        copy = malloc(value.count * sizeof(float));
        if (!copy) {
            return false;
        }
        memcpy(copy, value.numbers, value.count * sizeof(float));
    }
    free(field->values);
    *field = (kt_numbers){copy, value.count};
    return true;
}

static bool write_field(kt_component *component, const kt_property *property, kt_value value) {
    void *field = component->state + property->offset;
    if (holds_text(property)) {
        return write_text(field, value.text);
    }
    if (property->type == KT_PROPERTY_LIST) {
        return write_list(field, value);
    }
    if (holds_integer(property)) {
        *(int32_t *)field = value.integer;
    } else if (value.numbers) {
        memmove(field, value.numbers, property->width * sizeof(float));
    }
    return true;
}

bool kt_properties_init(kt_component *component) {
    const kt_component_type *type = component->type;
    for (uint32_t i = 0; i < type->property_count; i++) {
        if (!write_field(component, &type->properties[i], type->properties[i].initial)) {
            return false;
        }
    }
    return true;
}

void kt_properties_free(kt_component *component) {
    const kt_component_type *type = component->type;
    for (uint32_t i = 0; i < type->property_count; i++) {
        write_field(component, &type->properties[i], (kt_value){0});
    }
}

// Whether nothing but a camera or a moving mesh depends on the component.
static bool only_moves(const kt_component *component) {
    const kt_entity *entity = component->entity;
    const kt_mesh_state *mesh = kt_state(entity, KT_COMPONENT_MESH);
    return component->kind == KT_COMPONENT_TRANSFORM && (!mesh || mesh->moving) &&
           !entity->components[KT_COMPONENT_LIGHT] && !entity->components[KT_COMPONENT_FOG];
}

static bool names_shader(const kt_component *component, const kt_property *property) {
    return component->kind == KT_COMPONENT_SHADER && property->type == KT_PROPERTY_TEXT;
}

static bool store(kt_component *component, const kt_property *property, kt_value value, bool set,
                  bool *changed) {
    *changed = !same_value(property, kt_property_get(component, property), value);
    if (*changed || set != kt_property_is_set(component, property)) {
        kt_undo_note_value(component, property);
    }
    if (*changed && !write_field(component, property, value)) {
        return false;
    }
    if (*changed || set != kt_property_is_set(component, property)) {
        component->entity->scene->revision++;
        component->entity->scene->moves += only_moves(component);
    }
    kt_fields_put(&component->set, property->offset, set);
    if (names_shader(component, property)) {
        kt_shader_follow_name(component);
    }
    return true;
}

bool kt_property_reset(kt_component *component, const kt_property *property, bool *changed) {
    return store(component, property, property->initial, false, changed);
}

bool kt_property_unset(kt_component *component, const kt_property *property, kt_error *error) {
    bool changed;
    if (!kt_property_reset(component, property, &changed)) {
        return KT_NO_MEMORY(error);
    }
    return !changed || kt_bindings_propagate(component, property, error);
}

bool kt_property_store(kt_component *component, const kt_property *property, kt_value value,
                       bool *changed) {
    if (!store(component, property, value, true, changed)) {
        return false;
    }
    const kt_component_type *type = component->type;
    for (uint32_t i = 0; property->ways && i < type->property_count; i++) {
        const kt_property *other = &type->properties[i];
        if (kt_properties_are_rivals(property, other) && kt_property_is_set(component, other) &&
            !kt_property_unset(component, other, NULL)) {
            return false;
        }
    }
    return true;
}

static bool check_range(const kt_property *property, double number, kt_error *error) {
    const double min = (double)property->min, max = (double)property->max;
    if (number >= min && number <= max) {
        return true;
    }
    if (!isfinite(number)) {
        return KT_FAIL(error, "every number must be finite");
    }
    if (min == max) {
        return KT_FAIL(error, "this release knows only %g, not %g", min, number);
    }
    if (number > max) {
        return KT_FAIL(error, "%.7g is above the maximum of %.7g", number, max);
    }
    return property->min == FLT_MIN
               ? KT_FAIL(error, "%.7g must be above 0", number)
               : KT_FAIL(error, "%.7g is below the minimum of %.7g", number, min);
}

static bool check_count(const kt_property *property, uint32_t count, kt_error *error) {
    const uint32_t width = property->width;
    switch (property->type) {
    case KT_PROPERTY_LIST: return true;
    case KT_PROPERTY_COLOR:
        return count == 3 || count == 4 || KT_FAIL(error, "needs 3 or 4 numbers, not %u", count);
    case KT_PROPERTY_FACTORS:
        return count == 1 || count == width ||
               KT_FAIL(error, "needs 1 or %u numbers, not %u", width, count);
    default:
        return count == width ||
               KT_FAIL(error, "needs %u number%s, not %u", width, width > 1 ? "s" : "", count);
    }
}

bool kt_property_accepts(const kt_property *property, kt_value value, kt_error *error) {
    if (property->choices) {
        int32_t count = 0;
        while (property->choices[count]) {
            count++;
        }
        return (value.integer >= 0 && value.integer < count) ||
               KT_FAIL(error, "has no choice number %d", value.integer);
    }
    if (holds_integer(property)) {
        return check_range(property, value.integer, error);
    }
    if (holds_text(property)) {
        if (!value.text || (property->type == KT_PROPERTY_PATH && !*value.text)) {
            return KT_FAIL(error, "is empty");
        }
        const size_t limit = property->max > 0 ? (size_t)property->max : KT_MAX_TEXT_BYTES;
        return strlen(value.text) <= limit ||
               KT_FAIL(error, "is longer than the limit of %zu bytes", limit);
    }
    bool valid = check_count(property, value.count, error);
    for (uint32_t i = 0; valid && i < value.count; i++) {
        valid = check_range(property, (double)value.numbers[i], error);
    }
    return valid;
}

bool kt_property_set(kt_component *component, const kt_property *property, kt_value value,
                     kt_error *error) {
    KT_STANDARD_MODE;
    if (!kt_property_accepts(property, value, error) ||
        (names_shader(component, property) &&
         !kt_shader_is_loaded(component->entity->scene, value.text, error))) {
        return false;
    }
    float whole[MAX_WIDTH];
    if (property->type == KT_PROPERTY_COLOR || property->type == KT_PROPERTY_FACTORS) {
        const float filler = property->type == KT_PROPERTY_COLOR ? 1 : value.numbers[0];
        for (uint32_t i = 0; i < property->width; i++) {
            whole[i] = i < value.count ? value.numbers[i] : filler;
        }
        value = (kt_value){.numbers = whole, .count = property->width};
    }
    bool changed;
    if (!kt_property_store(component, property, value, &changed)) {
        return KT_NO_MEMORY(error);
    }
    return !changed || kt_bindings_propagate(component, property, error);
}
