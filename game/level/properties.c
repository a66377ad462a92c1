#include "properties.h"

bool kt_set_numbers(kt_entity *entity, kt_component_kind kind, const char *property,
                    const float *numbers, uint32_t count, kt_error *error) {
    const kt_property *found = kt_property_find(kind, property, error);
    kt_component *component = found ? kt_entity_add(entity, kind, error) : NULL;
    return component &&
           kt_property_set(component, found, (kt_value){.count = count, .numbers = numbers}, error);
}

bool kt_set_vector(kt_entity *entity, kt_component_kind kind, const char *property, kt_vec3 vector,
                   kt_error *error) {
    const float numbers[] = {vector.x, vector.y, vector.z};
    return kt_set_numbers(entity, kind, property, numbers, 3, error);
}

bool kt_set_all(kt_entity *entity, const kt_setting *settings, kt_error *error) {
    for (; settings->property; settings++) {
        if (!kt_entity_set(entity, settings->kind, settings->property, settings->text, error)) {
            return false;
        }
    }
    return true;
}

kt_entity *kt_create_with(kt_scene *scene, const char *name, const kt_setting *settings,
                          kt_error *error) {
    kt_entity *entity = kt_entity_create(scene, name, error);
    return entity && kt_set_all(entity, settings, error) ? entity : NULL;
}

bool kt_transform_get(const kt_entity *entity, const char *name, kt_vec3 *vector) {
    const kt_component *transform = kt_entity_component(entity, KT_COMPONENT_TRANSFORM);
    const kt_property *property = kt_property_find(KT_COMPONENT_TRANSFORM, name, NULL);
    if (!transform || !kt_property_is_set(transform, property)) {
        return false;
    }
    const float *numbers = kt_property_get(transform, property).numbers;
    *vector = (kt_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}
