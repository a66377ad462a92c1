#include "import.h"

#if KT_HAVE_ASSIMP

#include <assimp/scene.h>
#include <assimp/version.h>
#include <stdlib.h>
#include <string.h>

static const float FILM_HEIGHT = 27; // millimetres

static kt_vec3 vector_of(struct aiVector3D v) {
    return (kt_vec3){v.x, v.y, v.z};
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

static float vertical_fov(const kt_import *import, const struct aiCamera *camera, float aspect) {
    float horizontal = camera->mHorizontalFOV * 57.29578f;
    // Before 5.3, Assimp scales glTF's angle itself by the aspect, not its tangent.
    if (import->format == KT_MODEL_GLTF && aiGetVersionMajor() * 100 + aiGetVersionMinor() < 503) {
        return horizontal / aspect;
    }
    // 3DS stores a focal length in millimetres, for a 4:3 picture. Assimp takes it for degrees.
    if (import->format == KT_MODEL_3DS) {
        return 2 * angle_with_tangent(FILM_HEIGHT / 2 / horizontal);
    }
    return 2 * angle_with_tangent(kt_tan_degrees(horizontal / 2) / aspect);
}

static kt_mat4 placement(const kt_import *import, const struct aiCamera *camera, kt_mat4 node) {
    // A glTF camera sits at its node, but some versions of Assimp repeat the node's position.
    if (import->format == KT_MODEL_GLTF) {
        return node;
    }
    kt_vec3 eye = vector_of(camera->mPosition);
    kt_vec3 target = kt_vec3_add(eye, vector_of(camera->mLookAt));
    // A 3DS camera is in the root's space, where Z is up, although its node has its position too.
    if (import->format == KT_MODEL_3DS) {
        const kt_placed_node *root = import->nodes.data;
        return kt_mat4_mul(root->transform, kt_mat4_facing(eye, target, (kt_vec3){0, 0, 1}));
    }
    return kt_mat4_mul(node, kt_mat4_facing(eye, target, vector_of(camera->mUp)));
}

bool kt_import_cameras(kt_import *import) {
    kt_model *model = import->model;
    model->cameras = calloc(import->scene->mNumCameras + 1, sizeof *model->cameras);
    if (!model->cameras) {
        return KT_IMPORT_NO_MEMORY(import);
    }
    for (uint32_t i = 0; i < import->scene->mNumCameras; i++) {
        const struct aiCamera *source = import->scene->mCameras[i];
        const kt_mat4 *node = kt_import_node_transform(import, source->mName.data);
        float aspect = source->mAspect > 0 ? source->mAspect : 1;
        bool orthographic = source->mOrthographicWidth > 0;
        kt_model_camera *camera = &model->cameras[model->camera_count++];
        *camera = (kt_model_camera){
            .name = strdup(source->mName.data),
            .transform = placement(import, source, node ? *node : kt_mat4_identity()),
            .orthographic = orthographic,
            .fov_degrees = orthographic ? 60 : vertical_fov(import, source, aspect),
            .ortho_height = orthographic ? 2 * source->mOrthographicWidth / aspect : 10,
            .z_near = source->mClipPlaneNear > 0 || orthographic ? source->mClipPlaneNear
                                                                 : source->mClipPlaneFar / 10000,
            .z_far = source->mClipPlaneFar};
        if (!camera->name) {
            return KT_IMPORT_NO_MEMORY(import);
        }
    }
    return true;
}

#endif
