// Flattens the hierarchy into parts, and poses skinned meshes.
#include "import.h"

#if KT_HAVE_ASSIMP

#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

static kt_mat4 matrix_of(const struct aiMatrix4x4 *m) {
    return (kt_mat4){{{m->a1, m->b1, m->c1, m->d1},
                      {m->a2, m->b2, m->c2, m->d2},
                      {m->a3, m->b3, m->c3, m->d3},
                      {m->a4, m->b4, m->c4, m->d4}}};
}

static bool has_triangles(const struct aiMesh *mesh) {
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == 3) {
            return true;
        }
    }
    return false;
}

static bool add_part(kt_import *import, kt_appender *parts, kt_placed_node node, uint32_t index) {
    if (index >= import->scene->mNumMeshes || !has_triangles(import->scene->mMeshes[index])) {
        return true;
    }
    if (import->model->part_count == KT_MAX_MODEL_PARTS) {
        return KT_IMPORT_TOO_MANY_PARTS(import);
    }
    const struct aiMesh *mesh = import->scene->mMeshes[index];
    kt_model_part part = {.name = strdup(mesh->mName.data[0] ? mesh->mName.data : node.name),
                          .transform = node.transform,
                          .material = mesh->mMaterialIndex};
    if (!part.name || !kt_appender_add(&import->part_meshes, &index, sizeof index) ||
        !kt_appender_add(parts, &part, sizeof part)) {
        free(part.name);
        return KT_IMPORT_NO_MEMORY(import);
    }
    import->model->parts = parts->data;
    import->model->part_count++;
    return true;
}

static bool visit(kt_import *import, kt_appender *parts, const struct aiNode *node,
                  const kt_mat4 *parent, uint32_t depth) {
    if (!node) {
        return KT_IMPORT_FAIL(import, "%s", "cannot read the model: Assimp left out a node");
    }
    if (depth > KT_MAX_MODEL_DEPTH) {
        return KT_IMPORT_TOO_DEEP(import);
    }
    kt_placed_node placed = {node->mName.data,
                             kt_mat4_mul(*parent, matrix_of(&node->mTransformation))};
    bool ok =
        kt_appender_add(&import->nodes, &placed, sizeof placed) || KT_IMPORT_NO_MEMORY(import);
    for (uint32_t i = 0; ok && i < node->mNumMeshes; i++) {
        ok = add_part(import, parts, placed, node->mMeshes[i]);
    }
    for (uint32_t i = 0; ok && i < node->mNumChildren; i++) {
        ok = visit(import, parts, node->mChildren[i], &placed.transform, depth + 1);
    }
    return ok;
}

bool kt_import_nodes(kt_import *import) {
    const struct aiNode *root = import->scene->mRootNode;
    kt_appender parts = {0};
    kt_mat4 identity = kt_mat4_identity();
    if (root && !visit(import, &parts, root, &identity, 0)) {
        return false;
    }
    return import->model->part_count > 0 || KT_IMPORT_NO_TRIANGLES(import);
}

const kt_mat4 *kt_import_node_transform(const kt_import *import, const char *name) {
    const kt_placed_node *nodes = import->nodes.data;
    for (size_t i = 0; i < import->nodes.size / sizeof *nodes; i++) {
        if (strcmp(nodes[i].name, name) == 0) {
            return &nodes[i].transform;
        }
    }
    return NULL;
}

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
                               matrix_of(&bone->mOffsetMatrix));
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
