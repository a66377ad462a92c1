// Sets properties from numbers.
#include "automatic.h"

bool kt_write_numbers(kt_entity *entity, kt_component_kind kind, const char *name,
                      const float *numbers, uint32_t count, kt_error *error) {
    const kt_property *property = kt_property_find(kind, name, error);
    kt_component *component = property ? kt_entity_add(entity, kind, error) : NULL;
    return component && kt_property_set(component, property,
                                        (kt_value){.numbers = numbers, .count = count}, error);
}

bool kt_write_vector(kt_entity *entity, kt_component_kind kind, const char *name, kt_vec3 vector,
                     kt_error *error) {
    return kt_write_numbers(entity, kind, name, (const float[]){vector.x, vector.y, vector.z}, 3,
                            error);
}

bool kt_write_number(kt_entity *entity, kt_component_kind kind, const char *name, float number,
                     kt_error *error) {
    return kt_write_numbers(entity, kind, name, &number, 1, error);
}

bool kt_write_matrix(kt_entity *entity, kt_mat4 matrix, kt_error *error) {
    float numbers[16];
    memcpy(numbers, &matrix, sizeof numbers);
    return kt_write_numbers(entity, KT_COMPONENT_TRANSFORM, "matrix", numbers, 16, error);
}

bool kt_write_place(kt_entity *entity, kt_vec3 position, kt_vec3 target, kt_error *error) {
    return kt_write_vector(entity, KT_COMPONENT_TRANSFORM, "position", position, error) &&
           kt_write_vector(entity, KT_COMPONENT_TRANSFORM, "look-at", target, error);
}
