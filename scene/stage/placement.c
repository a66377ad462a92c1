// Where entities are, and what the camera sees.
#include "../measures.h"
#include "stage.h"

#include <stdio.h>
#include <string.h>

static kt_mat4 turn(kt_mat4 matrix, kt_vec3 axis, float degrees) {
    return degrees == 0 ? matrix : kt_mat4_mul(matrix, kt_mat4_rotation(axis, degrees));
}

kt_mat4 kt_entity_matrix(const kt_entity *entity) {
    KT_STANDARD_MODE;
    const kt_component *component = entity->components[KT_COMPONENT_TRANSFORM];
    if (!component) {
        return kt_mat4_identity();
    }
    const kt_transform_state *state = (const void *)component->state;
    kt_mat4 matrix = KT_IS_SET(component, kt_transform_state, look_at)
                         ? kt_mat4_facing(state->position, state->look_at, state->up)
                         : kt_mat4_translation(state->position);
    matrix = turn(matrix, (kt_vec3){0, 1, 0}, state->rotation.y);
    matrix = turn(matrix, (kt_vec3){1, 0, 0}, state->rotation.x);
    matrix = turn(matrix, (kt_vec3){0, 0, 1}, state->rotation.z);
    if (KT_IS_SET(component, kt_transform_state, scale)) {
        matrix = kt_mat4_mul(matrix, kt_mat4_scaling(state->scale));
    }
    return KT_IS_SET(component, kt_transform_state, matrix) ? kt_mat4_mul(matrix, state->matrix)
                                                            : matrix;
}

kt_vec3 kt_matrix_column(const kt_mat4 *matrix, int column) {
    return (kt_vec3){matrix->m[column][0], matrix->m[column][1], matrix->m[column][2]};
}

// A scaled camera sees the same, so its axes are made unit first.
static bool place_view(kt_view *view, kt_mat4 placement, kt_error *error) {
    for (int column = 0; column < 3; column++) {
        const kt_vec3 axis = kt_vec3_normalize(kt_matrix_column(&placement, column));
        memcpy(placement.m[column], &axis, sizeof axis);
    }
    view->mirrored = kt_mat4_mirrors(placement);
    return kt_mat4_invert(placement, &view->from_world) ||
           KT_FAIL(error, "the camera's transform flattens space, so it has no view");
}

static kt_mat4 projection_of(const kt_camera_state *camera, const kt_scene *scene) {
    const kt_scene_state *settings = kt_settings(scene);
    const float aspect = (float)scene->stage->width / (float)scene->stage->height;
    const float at_zero = settings->reversed_depth ? camera->z_far : camera->z_near;
    const float at_one = settings->reversed_depth ? camera->z_near : camera->z_far;
    kt_mat4 projection = camera->projection == KT_ORTHOGRAPHIC
                             ? kt_mat4_orthographic(camera->ortho_height * aspect,
                                                    camera->ortho_height, at_zero, at_one)
                             : kt_mat4_perspective(camera->fov, aspect, at_zero, at_one);
    if (aspect < camera->min_aspect) {
        projection.m[0][0] *= aspect / camera->min_aspect;
        projection.m[1][1] *= aspect / camera->min_aspect;
    }
    return projection;
}

static kt_box near_plane_of(const kt_camera_state *camera, const kt_view *view) {
    const float distance = camera->projection == KT_PERSPECTIVE ? camera->z_near : 1;
    const float x = distance / view->projection.m[0][0], y = distance / view->projection.m[1][1];
    kt_mat4 to_world = kt_mat4_identity();
    kt_mat4_invert(view->from_world, &to_world);
    return kt_box_transform((kt_box){{-x, -y, -camera->z_near}, {x, y, -camera->z_near}}, to_world);
}

// Direct3D's clip space becomes Vulkan's, with y down, or OpenGL's, with depth from -w to w.
static void adopt_convention(kt_mat4 *projection, kt_convention convention) {
    for (int column = 0; column < 4; column++) {
        float *rows = projection->m[column];
        rows[1] = convention == KT_VULKAN ? -rows[1] : rows[1];
        rows[2] = convention == KT_OPENGL ? 2 * rows[2] - rows[3] : rows[2];
    }
}

// The scene's pixels count from the top left, and its depth from the near plane.
static kt_mat4 pixel_projection(const kt_view *view, uint32_t height) {
    kt_mat4 projection = kt_mat4_identity();
    if (view->convention == KT_OPENGL) {
        projection.m[1][1] = -1;
        projection.m[3][1] = (float)height;
    }
    if (view->reversed) {
        projection.m[2][2] = -1;
        projection.m[3][2] = 1;
    }
    return projection;
}

static const kt_model_camera *pick_camera(const kt_model *model, const char *wanted,
                                          kt_error *error) {
    kt_suggestion suggestion = {.wanted = wanted};
    for (uint32_t i = 0; i < model->camera_count; i++) {
        const char *name = model->cameras[i].name;
        char number[16];
        snprintf(number, sizeof number, "%u", i);
        if (strcmp(wanted, number) == 0 || strcmp(wanted, name) == 0) {
            return &model->cameras[i];
        }
        kt_suggestion_offer(&suggestion, name);
    }
    if (suggestion.nearest) {
        kt_error_set(error, "none of the model's %u cameras is '%.64s'; did you mean '%.64s'?",
                     model->camera_count, wanted, suggestion.nearest);
    } else {
        kt_error_set(error, "the model has no camera");
    }
    return NULL;
}

// Replaces the lens and the placement with those of the camera in another entity's model.
static bool borrow_camera(kt_scene *scene, kt_camera_state *camera, kt_mat4 *placement,
                          kt_error *error) {
    const kt_entity *owner = kt_scene_find(scene, camera->model, error);
    if (!owner) {
        return false;
    }
    const kt_mesh_state *mesh = kt_state(owner, KT_COMPONENT_MESH);
    if (!mesh || !mesh->src) {
        return KT_FAIL(error, "<camera> model: '%.64s' has no <mesh> with a src", camera->model);
    }
    const kt_model *model = kt_stage_model_of(scene, owner->components[KT_COMPONENT_MESH], error);
    if (model && !model->file_count) { // a stand-in
        return true;
    }
    const kt_model_camera *own =
        model ? pick_camera(model, camera->view ? camera->view : "0", error) : NULL;
    if (!own) {
        return false;
    }
    const kt_mat4 owner_matrix = kt_entity_matrix(owner);
    *placement = kt_mat4_mul(owner_matrix, own->transform);
    const float scale = kt_vec3_length(kt_matrix_column(&owner_matrix, 2));
    // From so far on, the projection has the very bits of one with no far plane.
    const float z_far =
        own->orthographic ? own->z_far : kt_smaller(own->z_far, own->z_near * 0x1p60f);
    *camera = (kt_camera_state){.projection = own->orthographic ? KT_ORTHOGRAPHIC : KT_PERSPECTIVE,
                                .fov = own->fov_degrees,
                                .ortho_height = own->ortho_height * scale,
                                .z_near = own->z_near * scale,
                                .z_far = z_far * scale};
    return true;
}

// Gives the camera the eye's lens, and returns its placement.
static kt_mat4 adopt_eye(const kt_eye *eye, kt_camera_state *camera) {
    *camera = (kt_camera_state){.projection = eye->orthographic ? KT_ORTHOGRAPHIC : KT_PERSPECTIVE,
                                .fov = eye->fov,
                                .ortho_height = eye->ortho_height,
                                .z_near = eye->z_near,
                                .z_far = eye->z_far,
                                .min_aspect = eye->min_aspect};
    return kt_mat4_facing(eye->position, eye->look_at, eye->up);
}

bool kt_stage_find_view(kt_scene *scene, kt_error *error) {
    const kt_entity *entity = kt_active_camera(scene, error);
    if (!entity) {
        return false;
    }
    kt_camera_state camera = *(const kt_camera_state *)kt_state(entity, KT_COMPONENT_CAMERA);
    kt_view *view = &scene->stage->view;
    const kt_scene_state *settings = kt_settings(scene);
    *view = (kt_view){.from_world = kt_mat4_identity(),
                      .near_plane = kt_box_empty(),
                      .convention = kt_scene_convention(scene),
                      .window_space = camera.projection == KT_PIXEL_PROJECTION,
                      .reversed = settings->reversed_depth,
                      .clear_stencil = (uint8_t)settings->clear_stencil};
    if (view->window_space) {
        view->projection = pixel_projection(view, scene->stage->height);
        return true;
    }
    kt_mat4 placement = kt_entity_matrix(entity);
    const bool found = !camera.model || borrow_camera(scene, &camera, &placement, error);
    if (!found || !place_view(view, placement, error) ||
        (scene->has_eye && !place_view(view, adopt_eye(&scene->eye, &camera), error))) {
        return kt_blame_component(entity->components[KT_COMPONENT_CAMERA], error);
    }
    view->projection = projection_of(&camera, scene);
    view->lens = camera;
    view->near_plane = near_plane_of(&camera, view);
    adopt_convention(&view->projection, view->convention);
    return true;
}

void kt_stage_look_past(kt_scene *scene, kt_box box) {
    kt_view *view = &scene->stage->view;
    view->deep_projection = view->projection;
    const float reach = -kt_box_transform(box, view->from_world).min.z - view->lens.z_near;
    kt_camera_state lens = view->lens;
    if (!view->window_space && !kt_box_is_empty(box) && lens.z_near + 2 * reach > lens.z_far) {
        lens.z_far = lens.z_near + 2 * reach;
        view->deep_projection = projection_of(&lens, scene);
        adopt_convention(&view->deep_projection, view->convention);
    }
}

static kt_mat4 see_through(kt_mat4 lens, const kt_view *view, float turn_degrees) {
    const float degrees = view->window_space ? 0 : -turn_degrees;
    return kt_mat4_mul(turn(lens, (kt_vec3){0, 1, 0}, degrees), view->from_world);
}

kt_mat4 kt_stage_to_view(const kt_stage *stage, float turn_degrees) {
    return see_through(kt_mat4_identity(), &stage->view, turn_degrees);
}

kt_mat4 kt_stage_to_clip(const kt_stage *stage, float turn_degrees) {
    return see_through(stage->view.projection, &stage->view, turn_degrees);
}

kt_mat4 kt_stage_to_deep_clip(const kt_stage *stage, float turn_degrees) {
    return see_through(stage->view.deep_projection, &stage->view, turn_degrees);
}
