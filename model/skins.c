// Poses skinned meshes.
#include "import.h"

#if KT_HAVE_ASSIMP
#include <assimp/scene.h>
#include <stdlib.h>

bool kt_import_is_skinned(const kt_import *import, const struct aiMesh *mesh) {
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        if (!kt_import_node_transform(import, mesh->mBones[i]->mName.data)) {
            return false;
        }
    }
    return mesh->mNumBones > 0;
}

// Each vertex's matrices, summed by weight. So m[3][3] is the total weight.
static void add_bone(const kt_import *import, const struct aiBone *bone, kt_mat4 *sums,
                     uint32_t vertex_count) {
    kt_mat4 pose = kt_mat4_mul(*kt_import_node_transform(import, bone->mName.data),
                               kt_import_matrix(&bone->mOffsetMatrix));
    for (uint32_t i = 0; i < bone->mNumWeights; i++) {
        struct aiVertexWeight weight = bone->mWeights[i];
        for (int k = 0; k < 16 && weight.mVertexId < vertex_count; k++) {
            sums[weight.mVertexId].m[k / 4][k % 4] += pose.m[k / 4][k % 4] * weight.mWeight;
        }
    }
}

static void move(struct aiVector3D *v, kt_mat4 m, float w) {
    kt_vec4 moved = kt_mat4_apply(m, (kt_vec4){v->x, v->y, v->z, w});
    float total = w > 0 ? moved.w : 1;
    *v = (struct aiVector3D){moved.x / total, moved.y / total, moved.z / total};
}

bool kt_import_pose(const kt_import *import, struct aiMesh *mesh, kt_mat4 node) {
    kt_mat4 *sums = calloc(mesh->mNumVertices, sizeof *sums);
    if (!sums) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        add_bone(import, mesh->mBones[i], sums, mesh->mNumVertices);
    }
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        kt_mat4 m = sums[i].m[3][3] > 0 ? sums[i] : node;
        move(&mesh->mVertices[i], m, 1);
        if (mesh->mNormals) {
            move(&mesh->mNormals[i], kt_mat4_for_normals(m), 0);
        }
    }
    free(sums);
    return true;
}

#endif
