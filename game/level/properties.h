// Short ways to set and get properties by name.
#ifndef KT_GAME_PROPERTIES_H
#define KT_GAME_PROPERTIES_H

#include "scene/scene.h"

typedef struct kt_setting {
    kt_component_kind kind;
    const char *property, *text; // a list ends with no property
} kt_setting;

// Each adds the component if need be.
bool kt_set_numbers(kt_entity *entity, kt_component_kind kind, const char *property,
                    const float *numbers, uint32_t count, kt_error *error);
bool kt_set_vector(kt_entity *entity, kt_component_kind kind, const char *property, kt_vec3 vector,
                   kt_error *error);
bool kt_set_all(kt_entity *entity, const kt_setting *settings, kt_error *error);
kt_entity *kt_create_with(kt_scene *scene, const char *name, const kt_setting *settings,
                          kt_error *error);

// A property of three numbers. False when it is unset, or the entity has no <transform>.
bool kt_transform_get(const kt_entity *entity, const char *name, kt_vec3 *vector);

#endif
