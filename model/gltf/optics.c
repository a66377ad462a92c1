// Cameras and lights. Each node that refers to one is one of the model's.
#include "scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A node's scale changes neither a lens nor a lamp.
static kt_mat4 without_scale(kt_mat4 matrix) {
    for (int column = 0; column < 3; column++) {
        float *axis = matrix.m[column];
        const kt_vec3 unit = kt_vec3_normalize((kt_vec3){axis[0], axis[1], axis[2]});
        memcpy(axis, &unit, sizeof unit);
    }
    return matrix;
}

static void read_camera(kt_gltf *file, const json_t *json, kt_model_camera *camera) {
    static const char *const types[] = {"perspective", "orthographic", NULL};
    const uint32_t type = kt_gltf_choice(file, json, "type", types);
    kt_gltf_require(file, json, types[type]);
    const json_t *lens = kt_gltf_object(file, json, types[type]);
    camera->orthographic = type == 1;
    kt_gltf_require(file, lens, camera->orthographic ? "ymag" : "yfov");
    camera->fov_degrees = kt_gltf_degrees(file, lens, "yfov", 60);
    camera->ortho_height = 2 * fabsf(kt_gltf_number(file, lens, "ymag", 5));
    camera->z_far = kt_gltf_number(file, lens, "zfar", camera->orthographic ? 1000 : INFINITY);
    camera->z_near = kt_gltf_number(file, lens, "znear", 0);
    if (!camera->orthographic && camera->z_near <= 0) {
        camera->z_near = isinf(camera->z_far) ? 0.1f : camera->z_far / 10000;
    }
}

static void read_light(kt_gltf *file, const json_t *json, kt_model_light *light) {
    static const char *const kinds[] = {"point", "spot", "directional", NULL};
    kt_gltf_require(file, json, "type");
    light->kind = kt_gltf_choice(file, json, "type", kinds);
    light->color = (kt_vec3){1, 1, 1};
    kt_gltf_numbers(file, json, "color", &light->color, sizeof light->color);
    light->intensity = kt_gltf_number(file, json, "intensity", 1);
    const float range = kt_gltf_number(file, json, "range", 0);
    light->range = range > 0 ? range : INFINITY;
    const json_t *spot = kt_gltf_object(file, json, "spot");
    light->inner_degrees = kt_gltf_degrees(file, spot, "innerConeAngle", 0);
    light->outer_degrees = kt_gltf_degrees(file, spot, "outerConeAngle", 45);
}

bool kt_gltf_add_cameras_and_lights(const kt_gltf_scene *scene) {
    kt_gltf *file = scene->file;
    kt_model *model = file->import->model;
    model->cameras = calloc((size_t)scene->camera_count + 1, sizeof *model->cameras);
    model->lights = calloc((size_t)scene->light_count + 1, sizeof *model->lights);
    if (!model->cameras || !model->lights) {
        return kt_gltf_no_memory(file);
    }
    for (uint32_t i = 0; !file->failed && i < scene->placements.count; i++) {
        const kt_gltf_placement *at = (const kt_gltf_placement *)scene->placements.items + i;
        const kt_gltf_node *node = &scene->nodes[at->node];
        if (node->camera != KT_GLTF_NONE) {
            kt_model_camera *camera = &model->cameras[model->camera_count++];
            camera->name = kt_gltf_name(file, KT_GLTF_NODES, at->node);
            camera->transform = without_scale(at->matrix);
            read_camera(file, kt_gltf_item(file, KT_GLTF_CAMERAS, node->camera), camera);
        }
        if (node->light != KT_GLTF_NONE && at->visible) {
            kt_model_light *light = &model->lights[model->light_count++];
            light->name = kt_gltf_name(file, KT_GLTF_NODES, at->node);
            light->transform = without_scale(at->matrix);
            read_light(file, kt_gltf_item(file, KT_GLTF_LIGHTS, node->light), light);
        }
    }
    return !file->failed;
}
