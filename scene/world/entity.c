// Creating and destroying entities and components.
#include "world.h"

#include <stdlib.h>
#include <string.h>

void kt_component_destroy(kt_component *component) {
    if (component) {
        kt_bindings_drop(component);
        kt_properties_free(component);
        kt_comments_free(component->comments);
        free(component);
    }
}

static kt_component *new_component(kt_entity *entity, kt_component_kind kind,
                                   const kt_component_type *type, kt_error *error) {
    kt_component *component = calloc(1, sizeof *component + type->size);
    if (component) {
        component->entity = entity;
        component->type = type;
        component->kind = kind;
    }
    if (!component || !kt_properties_init(component)) {
        kt_component_destroy(component);
        kt_error_set(error, "out of memory");
        return NULL;
    }
    return component;
}

kt_component *kt_component_create(kt_entity *entity, const kt_component_type *type,
                                  kt_error *error) {
    return new_component(entity, KT_COMPONENT_KIND_COUNT, type, error);
}

kt_component *kt_entity_component(const kt_entity *entity, kt_component_kind kind) {
    return entity->components[kind];
}

kt_component *kt_entity_add(kt_entity *entity, kt_component_kind kind, kt_error *error) {
    if (entity->components[kind]) {
        return entity->components[kind];
    }
    const kt_component_type *type = kt_component_type_of(kind);
    if (type->scene_wide != (entity == entity->scene->root)) {
        kt_error_set(error, "<%s> belongs %s an <entity>", type->name,
                     type->scene_wide ? "to the <scene>, not to" : "inside");
        return NULL;
    }
    kt_component *component = new_component(entity, kind, type, error);
    if (!component) {
        return NULL;
    }
    kt_undo_note_component(entity, kind);
    entity->scene->revision++;
    return entity->components[kind] = component;
}

void kt_entity_remove(kt_entity *entity, kt_component_kind kind) {
    if (kind != KT_COMPONENT_SCENE && kind != KT_COMPONENT_ENTITY) {
        if (!kt_undo_note_component(entity, kind)) {
            kt_component_destroy(entity->components[kind]);
        }
        entity->components[kind] = NULL;
        entity->scene->revision++;
    }
}

bool kt_entity_set(kt_entity *entity, kt_component_kind kind, const char *property,
                   const char *text, kt_error *error) {
    const bool existed = entity->components[kind];
    const kt_property *found = existed
                                   ? kt_component_find(entity->components[kind], property, error)
                                   : kt_property_find(kind, property, error);
    kt_component *component = found ? kt_entity_add(entity, kind, error) : NULL;
    if (component && kt_property_parse(component, found, text, error)) {
        return true;
    }
    if (!existed) {
        kt_entity_remove(entity, kind);
    }
    return false;
}

const char *kt_entity_name(const kt_entity *entity) {
    const kt_entity_state *state = kt_state(entity, KT_COMPONENT_ENTITY);
    return state && state->name ? state->name : "";
}

const char *kt_entity_type(const kt_entity *entity) {
    const kt_entity_state *state = kt_state(entity, KT_COMPONENT_ENTITY);
    return state && state->type ? state->type : "";
}

const char *kt_scene_tags(const kt_scene *scene) {
    const kt_scene_state *state = kt_state(scene->root, KT_COMPONENT_SCENE);
    return state && state->tags ? state->tags : "";
}

void kt_entity_free(kt_entity *entity) {
    for (int kind = 0; entity && kind < KT_COMPONENT_KIND_COUNT; kind++) {
        kt_component_destroy(entity->components[kind]);
    }
    free(entity);
}

void kt_entity_link(kt_entity *entity) {
    kt_scene *scene = entity->scene;
    kt_comments_take_back(entity);
    *(entity->previous ? &entity->previous->next : &scene->first) = entity;
    *(entity->next ? &entity->next->previous : &scene->last) = entity;
    scene->entity_count++;
    scene->revision++;
}

void kt_entity_unlink(kt_entity *entity) {
    kt_scene *scene = entity->scene;
    kt_comments_lend(entity);
    *(entity->previous ? &entity->previous->next : &scene->first) = entity->next;
    *(entity->next ? &entity->next->previous : &scene->last) = entity->previous;
    scene->entity_count--;
    scene->revision++;
}

kt_entity *kt_entity_create(kt_scene *scene, const char *name, kt_error *error) {
    if (scene->entity_count == KT_MAX_ENTITIES) {
        kt_error_set(error, "a scene may have at most %d entities", KT_MAX_ENTITIES);
        return NULL;
    }
    kt_entity *entity = malloc(sizeof *entity);
    if (!entity) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    *entity = (kt_entity){.scene = scene, .previous = scene->last};
    kt_undo_note_entity(entity, false);
    kt_entity_link(entity);
    if (!kt_entity_add(entity, KT_COMPONENT_ENTITY, error) ||
        (name && !kt_entity_set(entity, KT_COMPONENT_ENTITY, "name", name, error))) {
        kt_entity_destroy(entity);
        return NULL;
    }
    return entity;
}

void kt_entity_destroy(kt_entity *entity) {
    if (!entity || entity == entity->scene->root) {
        return;
    }
    const bool kept = kt_undo_note_entity(entity, true);
    kt_entity_unlink(entity);
    if (!kept) {
        kt_entity_free(entity);
    }
}

kt_entity *kt_entity_next(const kt_entity *entity) {
    return entity->next;
}

kt_entity *kt_scene_first(const kt_scene *scene) {
    return scene->first;
}

kt_entity *kt_scene_root(const kt_scene *scene) {
    return scene->root;
}

void kt_entity_make_last(kt_entity *entity) {
    kt_entity_unlink(entity);
    entity->previous = entity->scene->last;
    entity->next = NULL;
    entity->lent_comments = 0;
    kt_entity_link(entity);
}
