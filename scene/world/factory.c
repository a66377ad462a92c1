// The two phases of creation: initialise, then bind.
#include "world.h"

#include <string.h>

static bool bind_once(kt_entity *entity, const kt_factory *factory, kt_error *error) {
    const bool skip = entity->bound || !factory->bind;
    entity->bound = true;
    return skip || factory->bind(entity, factory->user, error);
}

kt_entity *kt_scene_spawn(kt_scene *scene, const kt_factory *factory, const char *name,
                          kt_error *error) {
    KT_STANDARD_MODE;
    kt_entity *entity = kt_entity_create(scene, name, error);
    if (entity && kt_entity_set(entity, KT_COMPONENT_ENTITY, "type", factory->type, error) &&
        (!factory->initialise || factory->initialise(entity, factory->user, error)) &&
        bind_once(entity, factory, error)) {
        return entity;
    }
    kt_entity_destroy(entity);
    return NULL;
}

bool kt_scene_bind(kt_scene *scene, const kt_factory *factory, kt_error *error) {
    KT_STANDARD_MODE;
    for (kt_entity *entity = scene->first; entity; entity = entity->next) {
        const kt_entity_state *state = kt_state(entity, KT_COMPONENT_ENTITY);
        if (state->type && strcmp(state->type, factory->type) == 0 &&
            !bind_once(entity, factory, error)) {
            return false;
        }
    }
    return true;
}
