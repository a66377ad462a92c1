// Flattens the hierarchy into parts.
#include "import.h"

#if KT_HAVE_ASSIMP

#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

kt_mat4 kt_import_matrix(const struct aiMatrix4x4 *m) {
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
                             kt_mat4_mul(*parent, kt_import_matrix(&node->mTransformation))};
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

#endif
