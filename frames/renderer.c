#include "frames/frames.h"

#include <stdio.h>

static bool assign_size(kt_scene *scene, const char *side, uint32_t pixels, kt_error *error) {
    char assignment[32];
    (void)snprintf(assignment, sizeof assignment, "scene.%s=%u", side, pixels);
    return pixels == 0 || kt_scene_assign(scene, assignment, error);
}

kt_scene *kt_renderer_open(const kt_renderer *renderer, const char *path, kt_error *error) {
    const kt_overrides *overrides = &renderer->overrides;
    const kt_scene_options options = {renderer->shader_list, renderer->allowed,
                                      renderer->allowed_count};
    kt_scene *scene = kt_scene_open_as(renderer->context, path, &options, error);
    if (!scene) {
        return NULL;
    }
    bool assigned = assign_size(scene, "width", overrides->width, error) &&
                    assign_size(scene, "height", overrides->height, error);
    for (uint32_t i = 0; assigned && i < overrides->assignment_count; i++) {
        assigned = kt_scene_assign(scene, overrides->assignments[i], error);
    }
    if (!assigned) {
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
