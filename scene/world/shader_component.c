// The <shader> component, whose properties depend on the shader that it names.
#include "shader_component.h"

#include "table.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
#define STATE kt_shader_state
static const kt_property unnamed[] = {
    {TEXT("name", name, "One of the shaders that `--shaders` loads. Its uniforms are the other attributes.")},
};
#undef STATE

const kt_component_type kt_unnamed_shader_type = TYPE("shader", kt_shader_state, unnamed, false, "A shader of your own, for the entity's mesh or, if it is a post shader, for the whole frame.");
// clang-format on

static const kt_shader_type *find_type(const kt_shader_type *first, const char *name,
                                       kt_error *error) {
    kt_suggestion suggestion = {.wanted = name};
    for (const kt_shader_type *type = first; type; type = type->next) {
        if (kt_same_name(type->listed.shader->name, name)) {
            return type;
        }
        kt_suggestion_offer(&suggestion, type->listed.shader->name);
    }
    if (first) {
        kt_error_set(error, "no shader named '%.64s' is loaded; did you mean '%s'?", name,
                     suggestion.nearest);
    } else {
        kt_error_set(error,
                     "the shader '%.64s' is not loaded; pass the file that defines it, as in "
                     "--shaders FILE.glsl or --shaders FILE.c",
                     name);
    }
    return NULL;
}

static const char *name_of(const kt_component *component) {
    return component ? ((const kt_shader_state *)(const void *)component->state)->name : NULL;
}

static const kt_shader_type *type_of(const kt_component *component) {
    const bool named = component && component->type != &kt_unnamed_shader_type;
    return named ? (const kt_shader_type *)component->type : NULL;
}

const kt_shader_type *kt_entity_shader(const kt_entity *entity, kt_shader_role role) {
    const kt_shader_type *type = type_of(entity->components[KT_COMPONENT_SHADER]);
    return type && type->listed.role == role ? type : NULL;
}

bool kt_shader_is_loaded(const kt_scene *scene, const char *name, kt_error *error) {
    return find_type(scene->shader_types, name, error);
}

void kt_shader_follow_name(kt_component *component) {
    const char *name = name_of(component);
    const kt_shader_type *type =
        name ? find_type(component->entity->scene->shader_types, name, NULL) : NULL;
    const kt_component_type *table = type ? &type->type : &kt_unnamed_shader_type;
    if (table == component->type) {
        return;
    }
    kt_bindings_drop(component);
    // The new table may have no property that would free these.
    for (uint32_t i = 1; i < component->type->property_count; i++) {
        const kt_property *property = &component->type->properties[i];
        bool changed;
        if (property->type >= KT_PROPERTY_LIST) {
            (void)kt_property_reset(component, property, &changed);
        }
    }
    kt_undo_note_table(component);
    component->type = table;
    component->set = (kt_fields){{0}};
    kt_fields_put(&component->set, offsetof(kt_shader_state, name), name != NULL);
    for (uint32_t i = 1; i < table->property_count; i++) {
        bool changed;
        (void)kt_property_reset(component, &table->properties[i], &changed);
    }
}

bool kt_check_shader(const kt_component *component, kt_error *error) {
    const kt_shader_type *type = type_of(component);
    if (!type) {
        return KT_FAIL(error, "<shader> needs name, the name of a loaded shader");
    }
    if (!kt_check_glsl_values(component, error)) {
        return false;
    }
    const bool has_mesh = component->entity->components[KT_COMPONENT_MESH];
    if (type->listed.role == KT_POST_SHADER) {
        return !has_mesh ||
               KT_FAIL(error, "'%s' is a post shader, and needs an entity with no <mesh>",
                       name_of(component));
    }
    return has_mesh ||
           KT_FAIL(error, "'%s' is a surface shader, and needs a <mesh>", name_of(component));
}

// Values that the new shader has no place for, or refuses, are left behind.
static void carry_over(kt_component *component) {
    union {
        kt_component component;
        unsigned char room[sizeof(kt_component) + sizeof(kt_shader_state)];
    } old;
    kt_component *before = memcpy(&old, component, sizeof(kt_component) + sizeof(kt_shader_state));
    // The copy takes over the lists and the paths.
    const size_t kept = offsetof(kt_shader_state, lists);
    memset(component->state + kept, 0, sizeof(kt_shader_state) - kept);
    kt_shader_follow_name(component);
    for (uint32_t i = 1; i < before->type->property_count; i++) {
        const kt_property *was = &before->type->properties[i];
        const kt_property *now = kt_component_find(component, was->name, NULL);
        const kt_value value = kt_property_get(before, was);
        const bool stays = kt_property_is_set(before, was) && now;
        if (was->type < KT_PROPERTY_LIST) {
            if (stays && now->type < KT_PROPERTY_LIST && !now->width == !was->width) {
                (void)kt_property_set(component, now, value, NULL);
            }
        } else if (stays && now->type == was->type) {
            // Handed over, since a copy could fail.
            memcpy(component->state + now->offset, before->state + was->offset,
                   was->type == KT_PROPERTY_LIST ? sizeof(kt_numbers) : sizeof(char *));
            kt_fields_put(&component->set, now->offset, true);
        } else {
            free(value.text ? (void *)value.text : (void *)value.numbers);
        }
    }
}

bool kt_scene_swap_shaders(kt_scene *scene, const kt_shader_list *list, kt_error *error) {
    KT_STANDARD_MODE;
    kt_shader_type *types;
    if (!kt_shader_types_create(list, &types, error)) {
        return false;
    }
    for (const kt_entity *entity = scene->first; entity; entity = entity->next) {
        const kt_component *component = entity->components[KT_COMPONENT_SHADER];
        if (name_of(component) && !find_type(types, name_of(component), error)) {
            kt_shader_types_free(types);
            return kt_blame_component(component, error);
        }
    }
    scene->shader_types = types;
    scene->shader_hash = list ? list->source_hash : NULL;
    for (const kt_entity *entity = scene->first; entity; entity = entity->next) {
        if (entity->components[KT_COMPONENT_SHADER]) {
            carry_over(entity->components[KT_COMPONENT_SHADER]);
        }
    }
    scene->revision++;
    return true;
}

bool kt_scene_use_shaders(kt_scene *scene, const kt_shader_list *list, kt_error *error) {
    kt_shader_type *old = scene->shader_types;
    const bool swapped = kt_scene_swap_shaders(scene, list, error);
    kt_shader_types_free(swapped ? old : NULL);
    return swapped;
}

static bool are_alike(const kt_property *a, const kt_property *b) {
    bool alike = strcmp(a->name, b->name) == 0 && a->type == b->type && a->offset == b->offset &&
                 a->width == b->width && a->min == b->min && a->max == b->max &&
                 a->initial.integer == b->initial.integer && a->initial.count == b->initial.count;
    for (uint32_t i = 0; alike && i < a->initial.count; i++) {
        alike = a->initial.numbers[i] == b->initial.numbers[i];
    }
    for (uint32_t i = 0; alike && a->choices && a->choices[i]; i++) {
        alike = b->choices[i] && strcmp(a->choices[i], b->choices[i]) == 0;
    }
    return alike;
}

const kt_component_type *kt_shader_twin(const kt_scene *scene, const kt_component_type *old) {
    if (old == &kt_unnamed_shader_type) {
        return old;
    }
    const kt_shader_type *twin =
        find_type(scene->shader_types, ((const kt_shader_type *)old)->listed.shader->name, NULL);
    bool alike = twin && twin->type.property_count == old->property_count;
    for (uint32_t i = 0; alike && i < old->property_count; i++) {
        alike = are_alike(&old->properties[i], &twin->properties[i]);
    }
    return alike ? &twin->type : NULL;
}
