// A scene's life: it starts empty, from a file or around a model, and ends with all that it kept.
#include "compose.h"

#include <stdlib.h>
#include <string.h>

kt_scene *kt_scene_create(kt_context *context, const char *path, kt_error *error) {
    kt_scene *scene = calloc(1, sizeof *scene);
    if (scene) {
        scene->context = context;
        scene->path = strdup(path);
        scene->root = calloc(1, sizeof *scene->root);
    }
    if (scene && scene->path && scene->root) {
        scene->root->scene = scene;
        if (kt_entity_set(scene->root, KT_COMPONENT_SCENE, "version", "1", error)) {
            return scene;
        }
    }
    kt_scene_destroy(scene);
    kt_error_set(error, "out of memory");
    return NULL;
}

kt_scene *kt_scene_create_as(kt_context *context, const char *path, const kt_scene_options *options,
                             kt_error *error) {
    kt_scene *scene = kt_scene_create(context, path, error);
    if (!scene || !kt_scene_use_shaders(scene, options->shaders, error)) {
        kt_scene_destroy(scene);
        return NULL;
    }
    scene->allowed = options->allowed;
    scene->allowed_count = options->allowed_count;
    return scene;
}

kt_scene *kt_scene_open(kt_context *context, const char *path, kt_error *error) {
    return kt_scene_open_with(context, path, NULL, error);
}

kt_scene *kt_scene_open_with(kt_context *context, const char *path, const kt_shader_list *shaders,
                             kt_error *error) {
    return kt_scene_open_as(context, path, &(kt_scene_options){.shaders = shaders}, error);
}

kt_scene *kt_scene_open_as(kt_context *context, const char *path, const kt_scene_options *options,
                           kt_error *error) {
    KT_STANDARD_MODE;
    const char *extension = strrchr(path, '.');
    const bool is_scene = extension && kt_same_name(extension, ".xml");
    kt_scene *scene = kt_scene_create_as(context, path, options, error);
    if (scene && !(is_scene ? kt_scene_read(scene, error) && kt_scene_check(scene, error)
                            : kt_scene_arrange(scene, options->arrangement, error))) {
        kt_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void kt_scene_destroy(kt_scene *scene) {
    if (!scene) {
        return;
    }
    kt_compose_forget(scene->stage);
    for (kt_entity *entity = scene->first, *next; entity; entity = next) {
        next = entity->next;
        kt_entity_free(entity);
    }
    kt_entity_free(scene->root);
    kt_shader_types_free(scene->shader_types);
    free(scene->path);
    free(scene);
}
