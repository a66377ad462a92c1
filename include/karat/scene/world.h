// A scene as its file describes it: entities, components and properties.
#ifndef KARAT_SCENE_WORLD_H
#define KARAT_SCENE_WORLD_H

#include "property.h"

#include <karat/shader_list.h>

enum {
    KT_MAX_SCENE_BYTES = 1 << 29,
    KT_MAX_ENTITIES = 1 << 20,
    KT_MAX_SCENE_DRAWS = 1 << 22,
    KT_MAX_TEXT_BYTES = 4096
};

// Use a scene from one thread at a time. Its context must outlive it.
typedef struct kt_scene kt_scene;
typedef struct kt_entity kt_entity;

// An empty scene whose paths are relative to the file `path`, which need not exist.
kt_scene *kt_scene_create(kt_context *context, const char *path, kt_error *error);
// Opens a scene file (*.xml), or makes the automatic scene around a model file.
kt_scene *kt_scene_open(kt_context *context, const char *path, kt_error *error);
// The same for a scene that may name shaders of the list, which it borrows and which may be NULL.
kt_scene *kt_scene_open_with(kt_context *context, const char *path, const kt_shader_list *shaders,
                             kt_error *error);
// The scene borrows what these point to.
typedef struct kt_scene_options {
    const kt_shader_list *shaders;
    const char *const *allowed; // folders that models may read, beside their own
    uint32_t allowed_count;
    const struct kt_arrangement *arrangement; // for opening a model; may be NULL
} kt_scene_options;

// Like kt_scene_create() and kt_scene_open().
kt_scene *kt_scene_create_as(kt_context *context, const char *path, const kt_scene_options *options,
                             kt_error *error);
kt_scene *kt_scene_open_as(kt_context *context, const char *path, const kt_scene_options *options,
                           kt_error *error);

// How the automatic scene shows its model. Zeros leave each choice to Karat.
typedef struct kt_arrangement {
    const char *up; // the model's axis that points up, such as "+z"; NULL: the file's own
    bool has_view;
    // In degrees. From 0 0 the camera looks along -Z, and the azimuth takes it towards +X.
    float azimuth, elevation;
    float turn; // added to the azimuth, whoever chose that
    bool animated;
    float time; // in seconds of the first animation
    const char *variant;
    bool transparent; // the background
} kt_arrangement;

// Replaces all entities with the automatic scene around the model at the scene's path, which it
// loads anew only for another time or variant. `arrangement` may be NULL.
bool kt_scene_arrange(kt_scene *scene, const kt_arrangement *arrangement, kt_error *error);

// Replaces the list, keeping the values that the new shaders accept. The old list must last until
// this returns. Fails, changing nothing, if the new one lacks a shader that is in use.
bool kt_scene_use_shaders(kt_scene *scene, const kt_shader_list *shaders, kt_error *error);
// Paths in the file are made relative to its new place. Refuses a scene that would not open.
bool kt_scene_save(const kt_scene *scene, const char *path, kt_error *error);
void kt_scene_destroy(kt_scene *scene);

// "sun.light.shadow=hard" sets a component's property, and "scene.width=640" the scene's own.
// A missing component is added. Nothing after the "=" unsets the property.
bool kt_scene_assign(kt_scene *scene, const char *assignment, kt_error *error);
// The rules that span properties, such as near < far. Opening, saving and drawing check them.
bool kt_scene_check(const kt_scene *scene, kt_error *error);

// The scene's `tags` as written; "" when unset.
const char *kt_scene_tags(const kt_scene *scene);

// Holds the scene-wide components. It is not among the scene's entities.
kt_entity *kt_scene_root(const kt_scene *scene);
// In the order of the file; NULL after the last.
kt_entity *kt_scene_first(const kt_scene *scene);
kt_entity *kt_entity_next(const kt_entity *entity);
// Fails when no entity has the name, or several do.
kt_entity *kt_scene_find(const kt_scene *scene, const char *name, kt_error *error);

// Appends an entity. `name` may be NULL.
kt_entity *kt_entity_create(kt_scene *scene, const char *name, kt_error *error);
void kt_entity_destroy(kt_entity *entity);
const char *kt_entity_name(const kt_entity *entity);

// NULL when the entity has none.
kt_component *kt_entity_component(const kt_entity *entity, kt_component_kind kind);
// Returns the existing one, or adds one with every property unset.
kt_component *kt_entity_add(kt_entity *entity, kt_component_kind kind, kt_error *error);
// KT_COMPONENT_SCENE and KT_COMPONENT_ENTITY stay.
void kt_entity_remove(kt_entity *entity, kt_component_kind kind);
// Adds the component if need be, and parses `text` into the named property.
bool kt_entity_set(kt_entity *entity, kt_component_kind kind, const char *property,
                   const char *text, kt_error *error);

typedef bool kt_factory_phase(kt_entity *entity, void *user, kt_error *error);

// Makes one type of entity, in two phases. For a loaded entity the file replaces the first.
typedef struct kt_factory {
    const char *type;
    kt_factory_phase *initialise; // adds components and sets values; may be NULL
    kt_factory_phase *bind;       // calls kt_property_bind(); may be NULL
    void *user;
} kt_factory;

// Runs both phases on a new entity, which is removed again if either fails.
kt_entity *kt_scene_spawn(kt_scene *scene, const kt_factory *factory, const char *name,
                          kt_error *error);
// Runs the second phase, once, on each loaded entity of the factory's type.
bool kt_scene_bind(kt_scene *scene, const kt_factory *factory, kt_error *error);

#endif
