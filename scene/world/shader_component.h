// The state of <shader>, and the table that each of a user's shaders gives it.
#ifndef KT_SCENE_SHADER_COMPONENT_H
#define KT_SCENE_SHADER_COMPONENT_H

#include "world.h"

#include "glsl/glsl.h"

// A component has a bit for each 32-bit word of its state. Only GLSL has arrays of any length, and
// textures beyond the scene's.
enum {
    KT_MAX_SHADER_WORDS = 62,
    KT_MAX_SHADER_LISTS = 10,
    KT_MAX_SHADER_TEXTURES = 10,
    KT_MAX_SHADER_PROPERTIES =
        1 + KT_MAX_SHADER_WORDS + KT_MAX_SHADER_LISTS + KT_MAX_SHADER_TEXTURES,
    KT_FIRST_OWN_SLOT = KT_SLOT_OCCLUSION + 1
};

typedef struct kt_shader_state {
    char *name;
    uint32_t words[KT_MAX_SHADER_WORDS];
    kt_numbers lists[KT_MAX_SHADER_LISTS];
    char *files[KT_MAX_SHADER_TEXTURES];
} kt_shader_state;

_Static_assert(sizeof(kt_shader_state) <= KT_MAX_STATE_BYTES, "each word needs its bit");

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
    const kt_property *property; // in GLSL, in place of those
} kt_uniform_copy;

// One listed shader, as a scene sees it.
struct kt_shader_type {
    kt_component_type type; // first, so that a component's type leads here
    kt_listed_shader listed;
    bool takes_lightmap;
    kt_uniform_copy *copies; // one for each of its uniforms
    kt_property properties[KT_MAX_SHADER_PROPERTIES];
    char names[KT_MAX_SHADER_PROPERTIES][64];

    const kt_glsl_interface *glsl; // NULL for C
    float initial_numbers[KT_MAX_SHADER_WORDS];
    struct {
        const kt_property *file, *raw;
    } textures[KT_MAX_SHADER_TEXTURES]; // by slot, from KT_FIRST_OWN_SLOT

    struct kt_shader_type *next;
};

// shader_component.c: the entity's shader if it has that role, or NULL.
const kt_shader_type *kt_entity_shader(const kt_entity *entity, kt_shader_role role);

// shader_types.c
bool kt_shader_types_create(const kt_shader_list *list, kt_shader_type **first, kt_error *error);
// Among kt_scene_uniforms, or NULL. An underscore may stand for a dot.
const kt_uniform *kt_given_uniform(kt_shader_role role, const char *name);
// Names the type's next property after a uniform.
bool kt_shader_type_name_property(kt_shader_type *type, const char *field, kt_error *error);

// glsl_types.c
bool kt_shader_type_add_glsl(kt_shader_type *type, kt_error *error);
bool kt_check_glsl_values(const kt_component *component, kt_error *error);
void kt_fill_glsl_uniforms(const kt_component *component, const kt_scene_uniforms *given,
                           void *uniforms);

#endif
