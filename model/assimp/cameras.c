#include "scene.h"

#include <stdlib.h>
#include <string.h>

static const float FILM_HEIGHT = 27; // millimetres

static kt_vec3 vector_of(const float v[3]) {
    return (kt_vec3){v[0], v[1], v[2]};
}

// By bisection, because atan() differs between C libraries.
static float angle_with_tangent(float tangent) {
    float low = 0, high = 90;
    for (int step = 0; step < 32; step++) {
        float middle = (low + high) / 2;
        *(kt_tan_degrees(middle) < tangent ? &low : &high) = middle;
    }
    return high;
}

static float vertical_fov(const kt_import *import, const kt_wire_camera *camera, float aspect) {
    float horizontal = camera->horizontal_radians * 57.29578f;
    // 3DS stores a focal length in millimetres, for a 4:3 picture. Assimp takes it for degrees.
    if (import->format == KT_MODEL_3DS) {
        return 2 * angle_with_tangent(FILM_HEIGHT / 2 / horizontal);
    }
    return 2 * angle_with_tangent(kt_tan_degrees(horizontal / 2) / aspect);
}

static kt_mat4 placement(const kt_import *import, kt_mat4 root, const kt_wire_camera *camera,
                         kt_mat4 node) {
    kt_vec3 eye = vector_of(camera->position);
    kt_vec3 target = kt_vec3_add(eye, vector_of(camera->direction));
    // A 3DS camera is in the root's space, where Z is up, although its node has its position too.
    if (import->format == KT_MODEL_3DS) {
        return kt_mat4_mul(root, kt_mat4_facing(eye, target, (kt_vec3){0, 0, 1}));
    }
    return kt_mat4_mul(node, kt_mat4_facing(eye, target, vector_of(camera->up)));
}

bool kt_assimp_add_cameras(const kt_assimp_scene *scene) {
    kt_import *import = scene->draft->import;
    const uint32_t count = scene->answer.scene->camera_count;
    const kt_mat4 root = scene->answer.nodes->transform;
    kt_model *model = import->model;
    model->cameras = calloc((size_t)count + 1, sizeof *model->cameras);
    if (!model->cameras) {
        return KT_IMPORT_NO_MEMORY(import);
    }
    for (uint32_t i = 0; i < count; i++) {
        const kt_wire_camera *source = scene->answer.cameras[i].values;
        const char *name = scene->answer.cameras[i].name;
        const kt_mat4 *node = kt_assimp_node(scene, name);
        float aspect = source->aspect > 0 ? source->aspect : 1;
        bool orthographic = source->half_width > 0;
        kt_model_camera *camera = &model->cameras[model->camera_count++];
        *camera = (kt_model_camera){
            .name = strdup(name),
            .transform = placement(import, root, source, node ? *node : kt_mat4_identity()),
            .orthographic = orthographic,
            .fov_degrees = orthographic ? 60 : vertical_fov(import, source, aspect),
            .ortho_height = orthographic ? 2 * source->half_width / aspect : 10,
            .z_near = source->z_near > 0 || orthographic ? source->z_near : source->z_far / 10000,
            .z_far = source->z_far};
        if (!camera->name) {
            return KT_IMPORT_NO_MEMORY(import);
        }
    }
    return true;
}
