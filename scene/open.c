// A path becomes a scene: by reading it, or by arranging a camera and lights around a model.
#include "automatic/automatic.h"

#include <string.h>

kt_scene *kt_scene_open(kt_context *context, const char *path, kt_error *error) {
    return kt_scene_open_with(context, path, NULL, error);
}

kt_scene *kt_scene_open_with(kt_context *context, const char *path, const kt_shader_list *shaders,
                             kt_error *error) {
    KT_STANDARD_MODE;
    const char *extension = strrchr(path, '.');
    const bool is_scene = extension && kt_same_name(extension, ".xml");
    kt_scene *scene = kt_scene_create(context, path, error);
    if (scene && !(kt_scene_use_shaders(scene, shaders, error) &&
                   (is_scene ? kt_scene_read(scene, error) : kt_scene_arrange(scene, error)))) {
        kt_scene_destroy(scene);
        return NULL;
    }
    return scene;
}
