// Scenes, entities and components, as the rest of this library sees them.
#ifndef KT_SCENE_WORLD_H
#define KT_SCENE_WORLD_H

#include "components.h"

#include "scene/scene.h"

#include <stdalign.h>

#define KT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define KT_BLANKS " \t\r\n"
#define KT_NO_MEMORY(error) KT_FAIL(error, "out of memory")

typedef struct kt_binding kt_binding;
typedef struct kt_stage kt_stage;
typedef struct kt_shader_type kt_shader_type;

// The file's comments around an element, kept for saving.
typedef enum kt_comment_place { KT_BEFORE, KT_LAST_INSIDE, KT_AFTER } kt_comment_place;

typedef struct kt_comment {
    struct kt_comment *next;
    kt_comment_place place;
    char text[];
} kt_comment;

// Some of a component's properties. Every field lies at a multiple of four bytes, so its offset
// names a bit without a table search.
typedef struct kt_fields {
    uint64_t bits[2];
} kt_fields;

enum { KT_MAX_STATE_BYTES = 4 * 8 * sizeof(kt_fields) };

static inline bool kt_fields_have(const kt_fields *fields, size_t offset) {
    return fields->bits[offset / 256] >> (offset / 4 % 64) & 1;
}

static inline void kt_fields_put(kt_fields *fields, size_t offset, bool present) {
    const uint64_t flipped = present != kt_fields_have(fields, offset);
    fields->bits[offset / 256] ^= flipped << (offset / 4 % 64);
}

struct kt_component {
    kt_entity *entity;
    kt_component_kind kind; // KT_COMPONENT_KIND_COUNT for a program's own type
    const kt_component_type *type;
    uint32_t line; // in the file; 0: made by code
    kt_fields set;
    kt_binding *sources, *followers;
    kt_comment *comments;
    alignas(max_align_t) unsigned char state[]; // an unset property holds its default
};

struct kt_entity {
    kt_scene *scene;
    kt_entity *previous, *next;
    bool bound;
    uint32_t lent_comments; // those before it, which the next entity holds while it is out
    kt_component *components[KT_COMPONENT_KIND_COUNT];
};

struct kt_scene {
    kt_context *context;
    char *path;
    const char *const *allowed;
    uint32_t allowed_count;
    kt_entity *root, *first, *last;
    uint32_t entity_count;
    uint64_t revision; // rises with every change
    uint64_t moves;    // those among them that only move a camera or a moving mesh
    kt_stage *stage;   // made by the first frame

    kt_undo *recording; // while a step is open
    bool has_eye, allows_stand_ins;
    kt_eye eye;
    kt_shader_type *shader_types;
    const char *shader_hash;
};

// NULL when the entity lacks the component.
static inline const void *kt_state(const kt_entity *entity, kt_component_kind kind) {
    return entity->components[kind] ? entity->components[kind]->state : NULL;
}

// Whether the property that is stored in `field` is set. `component` may be NULL.
#define KT_IS_SET(component, state_type, field) \
    ((component) && kt_fields_have(&(component)->set, offsetof(state_type, field)))

// comments.c. The last two go with an entity's leaving the list, and its return.
void kt_comments_free(kt_comment *first);
void kt_comments_lend(kt_entity *entity);
void kt_comments_take_back(kt_entity *entity);

// entity.c. An entity that is out of the list remembers its place.
void kt_entity_link(kt_entity *entity);
void kt_entity_unlink(kt_entity *entity);
void kt_entity_free(kt_entity *entity);

// undo.c. Call these just before the change. When true, the history owns what is taken out.
void kt_undo_note_value(kt_component *component, const kt_property *property);
void kt_undo_note_table(kt_component *component);
bool kt_undo_note_component(kt_entity *entity, kt_component_kind kind);
bool kt_undo_note_entity(kt_entity *entity, bool leaving);

// property.c
bool kt_properties_init(kt_component *component);
void kt_properties_free(kt_component *component);
bool kt_properties_are_rivals(const kt_property *a, const kt_property *b);
bool kt_property_accepts(const kt_property *property, kt_value value, kt_error *error);
// These set a value that is known to be valid, or unset one, without telling its followers.
bool kt_property_reset(kt_component *component, const kt_property *property, bool *changed);
bool kt_property_store(kt_component *component, const kt_property *property, kt_value value,
                       bool *changed);

// shader_types.c
void kt_shader_types_free(kt_shader_type *first);

// shader_component.c
bool kt_shader_is_loaded(const kt_scene *scene, const char *name, kt_error *error);
// kt_scene_use_shaders(), which leaves it to the caller to free the old types.
bool kt_scene_swap_shaders(kt_scene *scene, const kt_shader_list *list, kt_error *error);
// The table of the scene's shader that has the name and the properties of `old`'s, or NULL.
const kt_component_type *kt_shader_twin(const kt_scene *scene, const kt_component_type *old);
// Gives a <shader> the table of the shader that it now names.
void kt_shader_follow_name(kt_component *component);

// binding.c
bool kt_bindings_propagate(kt_component *source, const kt_property *property, kt_error *error);
void kt_bindings_drop(kt_component *component);

// messages.c
typedef struct kt_suggestion {
    const char *wanted;
    const char *nearest; // NULL until something is offered
    size_t distance;
} kt_suggestion;

void kt_suggestion_offer(kt_suggestion *suggestion, const char *name);
// Compares ASCII letters without their case, whatever the locale.
bool kt_same_name(const char *a, const char *b);
// Puts the file, the line and the entity before the message. Returns false.
bool kt_blame_component(const kt_component *component, kt_error *error);
#define KT_FAIL_AT(component, error, ...) \
    (kt_error_set(error, __VA_ARGS__), kt_blame_component(component, error), false)

// check.c
const kt_entity *kt_active_camera(const kt_scene *scene, kt_error *error);

#endif
