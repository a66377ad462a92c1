// The state of <shader>, and the table that each of a user's shaders gives it.
#ifndef KT_SCENE_SHADER_COMPONENT_H
#define KT_SCENE_SHADER_COMPONENT_H

#include "world.h"

// A component has a bit for each 32-bit word of its state, and the name takes two.
enum { KT_MAX_SHADER_WORDS = 62 };

typedef struct kt_shader_state {
    char *name;
    uint32_t words[KT_MAX_SHADER_WORDS];
} kt_shader_state;

// What the scene gives to uniforms that have its names.
typedef struct kt_scene_uniforms {
    kt_surface_uniforms surface;
    kt_mat4 view;
    kt_vec3 camera_position;
    kt_vec2 resolution;
    kt_vec4 depth_to_distance;
} kt_scene_uniforms;

// One uniform's bytes, from a kt_scene_uniforms or else from the component's state.
typedef struct kt_uniform_copy {
    bool from_scene;
    uint32_t from, to, size;
} kt_uniform_copy;

// One listed shader, as a scene sees it.
struct kt_shader_type {
    kt_component_type type; // first, so that a component's type leads here
    kt_listed_shader listed;
    bool takes_lightmap;
    kt_uniform_copy *copies; // one for each of its uniforms
    kt_property properties[KT_MAX_SHADER_WORDS + 1];
    char names[KT_MAX_SHADER_WORDS + 1][64];
    struct kt_shader_type *next;
};

// shader_component.c: the entity's shader if it has that role, or NULL.
const kt_shader_type *kt_entity_shader(const kt_entity *entity, kt_shader_role role);

// shader_types.c
bool kt_shader_types_create(const kt_shader_list *list, kt_shader_type **first, kt_error *error);

#endif
