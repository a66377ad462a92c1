#include "frames/frames.h"

#include "base/base.h"

#include <stdio.h>

static bool assign_size(kt_scene *scene, const char *side, uint32_t pixels, kt_error *error) {
    char assignment[32];
    (void)snprintf(assignment, sizeof assignment, "scene.%s=%u", side, pixels);
    return pixels == 0 || kt_scene_assign(scene, assignment, error);
}

static bool assign_all(const kt_overrides *overrides, kt_scene *scene, kt_error *error) {
    bool assigned = assign_size(scene, "width", overrides->width, error) &&
                    assign_size(scene, "height", overrides->height, error);
    for (uint32_t i = 0; assigned && i < overrides->assignment_count; i++) {
        assigned = kt_scene_assign(scene, overrides->assignments[i], error);
    }
    return assigned;
}

bool kt_path_is_model(const char *path) {
    return !kt_path_ends_with(path, ".xml") && !kt_path_is_frag(path) && !kt_path_is_frame(path);
}

bool kt_overrides_suit(const kt_overrides *overrides, const char *path, kt_error *error) {
    const kt_arrangement *wish = &overrides->arrangement;
    if (kt_path_is_model(path)) {
        return true;
    }
    const char *option = wish->up         ? "--up"
                         : wish->has_view ? "--view"
                         : wish->variant  ? "--variant"
                                          : NULL;
    return option ? KT_FAIL(error, "%s: %s is for a model", path, option)
                  : !wish->animated || kt_path_is_frag(path) ||
                        KT_FAIL(error, "%s: --time is for a model or a .frag file", path);
}

bool kt_overrides_arrange(const kt_overrides *overrides, kt_scene *scene, kt_error *error) {
    return kt_scene_arrange(scene, &overrides->arrangement, error) &&
           assign_all(overrides, scene, error);
}

kt_scene *kt_renderer_open(const kt_renderer *renderer, const char *path, kt_error *error) {
    if (kt_path_is_frag(path)) {
        kt_error_set(error, "%s: this needs a scene or a model, and not a shader", path);
        return NULL;
    }
    const kt_overrides *overrides = &renderer->overrides;
    if (!kt_overrides_suit(overrides, path, error)) {
        return NULL;
    }
    const kt_scene_options options = {renderer->shader_list, renderer->allowed,
                                      renderer->allowed_count, &overrides->arrangement};
    kt_scene *scene = kt_scene_open_as(renderer->context, path, &options, error);
    if (scene && !assign_all(overrides, scene, error)) {
        kt_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

bool kt_scene_render(kt_scene *scene, const kt_backend *backend, kt_image *image, kt_error *error) {
    *image = (kt_image){0};
    const kt_frame *frame = kt_scene_frame(scene, NULL, error);
    return frame && kt_backend_render(backend, NULL, frame, image, error) == KT_RENDERED;
}
