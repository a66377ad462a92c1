// A camera that is no part of the scene.
#include "stage.h"

void kt_scene_look_from(kt_scene *scene, const kt_eye *eye) {
    if (eye) {
        scene->eye = *eye;
    }
    scene->has_eye = eye;
    scene->revision++;
    scene->moves++;
}

kt_entity *kt_scene_camera(const kt_scene *scene) {
    return (kt_entity *)kt_active_camera(scene, NULL);
}

bool kt_scene_eye(const kt_scene *scene, kt_eye *eye) {
    KT_STANDARD_MODE;
    const kt_view *view = scene->stage ? &scene->stage->view : NULL;
    kt_mat4 placement;
    if (!view || view->window_space || !kt_mat4_invert(view->from_world, &placement)) {
        return false;
    }
    const kt_vec3 position = kt_matrix_column(&placement, 3);
    *eye = (kt_eye){.position = position,
                    .look_at = kt_vec3_sub(position, kt_matrix_column(&placement, 2)),
                    .up = kt_matrix_column(&placement, 1),
                    .orthographic = view->lens.projection == KT_ORTHOGRAPHIC,
                    .fov = view->lens.fov,
                    .ortho_height = view->lens.ortho_height,
                    .z_near = view->lens.z_near,
                    .z_far = view->lens.z_far,
                    .min_aspect = view->lens.min_aspect};
    return true;
}
