// Sends Assimp's scene as it is. Karat checks it, and gives it its meaning.
#include "child.h"

#include <string.h>

_Static_assert(sizeof(struct aiVector3D) == 3 * sizeof(float), "Assimp is built with doubles");

static void put_bone(const struct aiBone *bone) {
    kt_wire_bone sent = {.weight_count = bone->mWeights ? bone->mNumWeights : 0};
    memcpy(sent.offset, &bone->mOffsetMatrix, sizeof sent.offset);
    put_text(bone->mName.data);
    put(&sent, sizeof sent);
    put(bone->mWeights, sent.weight_count * sizeof(kt_wire_weight));
}

static void put_vertices(const void *values, size_t count, size_t floats) {
    put(values, values ? count * floats * sizeof(float) : 0);
}

static void put_mesh(const struct aiMesh *mesh) {
    kt_wire_mesh sent = {.vertex_count = mesh->mVertices ? mesh->mNumVertices : 0,
                         .face_count = mesh->mFaces ? mesh->mNumFaces : 0,
                         .bone_count = mesh->mNumBones,
                         .morph_count = mesh->mNumAnimMeshes,
                         .material = mesh->mMaterialIndex,
                         .has_normals = mesh->mNormals != NULL};
    for (uint32_t i = 0; i < sent.face_count; i++) {
        sent.corner_count += mesh->mFaces[i].mNumIndices;
    }
    for (int set = 0; set < KT_WIRE_SETS; set++) {
        sent.color_sets |= mesh->mColors[set] ? 1u << set : 0;
        sent.uv_sets |= mesh->mTextureCoords[set] ? 1u << set : 0;
    }
    put_text(mesh->mName.data);
    put(&sent, sizeof sent);
    put_vertices(mesh->mVertices, sent.vertex_count, 3);
    put_vertices(mesh->mNormals, sent.vertex_count, 3);
    for (int set = 0; set < KT_WIRE_SETS; set++) {
        put_vertices(mesh->mColors[set], sent.vertex_count, 4);
    }
    for (int set = 0; set < KT_WIRE_SETS; set++) {
        put_vertices(mesh->mTextureCoords[set], sent.vertex_count, 3);
    }
    for (uint32_t i = 0; i < sent.face_count; i++) {
        put_word(mesh->mFaces[i].mNumIndices);
    }
    for (uint32_t i = 0; i < sent.face_count; i++) {
        put(mesh->mFaces[i].mIndices, mesh->mFaces[i].mNumIndices * sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < sent.bone_count; i++) {
        put_bone(mesh->mBones[i]);
    }
}

static uint32_t count_nodes(const struct aiNode *node) {
    if (!node) {
        fail("Assimp left out a node");
    }
    uint32_t count = 1;
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        count += count_nodes(node->mChildren[i]);
    }
    return count;
}

static void put_nodes(const struct aiNode *node, uint32_t parent, uint32_t *count) {
    const uint32_t own = (*count)++;
    kt_wire_node sent = {.parent = parent, .mesh_count = node->mNumMeshes};
    memcpy(sent.transform, &node->mTransformation, sizeof sent.transform);
    put_text(node->mName.data);
    put(&sent, sizeof sent);
    put(node->mMeshes, sent.mesh_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        put_nodes(node->mChildren[i], own, count);
    }
}

static void put_camera(const struct aiCamera *camera) {
    kt_wire_camera sent = {.horizontal_radians = camera->mHorizontalFOV,
                           .aspect = camera->mAspect,
                           .half_width = camera->mOrthographicWidth,
                           .z_near = camera->mClipPlaneNear,
                           .z_far = camera->mClipPlaneFar};
    memcpy(sent.position, &camera->mPosition, sizeof sent.position);
    memcpy(sent.direction, &camera->mLookAt, sizeof sent.direction);
    memcpy(sent.up, &camera->mUp, sizeof sent.up);
    put_text(camera->mName.data);
    put(&sent, sizeof sent);
}

static void put_image(const struct aiTexture *image) {
    const kt_wire_image sent = {image->pcData ? image->mWidth : 0, image->mHeight};
    put_text(image->mFilename.data);
    put(&sent, sizeof sent);
    put(image->pcData, sent.width * (sent.height ? (size_t)sent.height * 4 : 1));
}

static int32_t setting(const struct aiMetadata *settings, const char *name) {
    for (uint32_t i = 0; settings && i < settings->mNumProperties; i++) {
        if (settings->mValues[i].mType == AI_INT32 && strcmp(settings->mKeys[i].data, name) == 0) {
            return *(const int32_t *)settings->mValues[i].mData;
        }
    }
    return 0;
}

void put_scene(const struct aiScene *scene) {
    const kt_wire_scene sent = {.material_count = scene->mNumMaterials,
                                .mesh_count = scene->mNumMeshes,
                                .node_count = count_nodes(scene->mRootNode),
                                .camera_count = scene->mNumCameras,
                                .image_count = scene->mNumTextures,
                                .animation_count = scene->mNumAnimations,
                                .light_count = scene->mNumLights,
                                .up_axis = setting(scene->mMetaData, "UpAxis"),
                                .up_sign = setting(scene->mMetaData, "UpAxisSign")};
    put_word(KT_WIRE_SCENE);
    put(&sent, sizeof sent);
    for (uint32_t i = 0; i < sent.material_count; i++) {
        put_material(scene->mMaterials[i]);
    }
    for (uint32_t i = 0; i < sent.mesh_count; i++) {
        put_mesh(scene->mMeshes[i]);
    }
    put_nodes(scene->mRootNode, 0, &(uint32_t){0});
    for (uint32_t i = 0; i < sent.camera_count; i++) {
        put_camera(scene->mCameras[i]);
    }
    for (uint32_t i = 0; i < sent.image_count; i++) {
        put_image(scene->mTextures[i]);
    }
}
