// Gives Assimp's answer its meaning.
#ifndef KT_MODEL_ASSIMP_SCENE_H
#define KT_MODEL_ASSIMP_SCENE_H

#include "../draft.h"
#include "answer.h"

typedef struct kt_assimp_scene {
    kt_draft *draft;
    kt_answer answer;
    kt_appender x_uvs; // kt_vec2: the UVs of a .x file that Assimp skips
    kt_names nodes, images;
    // For each mesh, the first node that draws it, or NULL.
    const kt_answer_node **first_nodes;
} kt_assimp_scene;

bool kt_assimp_read(kt_draft *draft, kt_bytes *bytes);
bool kt_xfile_check_head(kt_import *import, kt_bytes head, size_t length);

// Each replaces `bytes` with what Assimp reads correctly.
bool kt_markup_prepare(kt_import *import, kt_bytes *bytes);
bool kt_xfile_expose_uvs(kt_import *import, kt_bytes *bytes, kt_appender *uvs);
// The UV, with its origin at the top left, for one that Assimp delivered.
kt_vec2 kt_xfile_uv(const kt_appender *uvs, kt_vec2 delivered);

bool kt_assimp_add_materials(kt_assimp_scene *scene);
// The map whose UVs serve the material.
const kt_wire_map *kt_assimp_main_map(const kt_answer_material *material);
bool kt_assimp_add_cameras(const kt_assimp_scene *scene);

// NULL when no node has that name.
static inline const kt_mat4 *kt_assimp_node(const kt_assimp_scene *scene, const char *name) {
    const uint32_t index = kt_names_find(&scene->nodes, name);
    return index == KT_UNNAMED ? NULL : &scene->answer.nodes[index].transform;
}
// Whether the mesh has a skeleton, which places it instead of its node.
bool kt_assimp_is_skinned(const kt_assimp_scene *scene, const kt_answer_mesh *mesh);
// Moves the vertices to where the skeleton holds them. Those without a bone follow `node`.
bool kt_assimp_pose(const kt_assimp_scene *scene, kt_answer_mesh *mesh, kt_mat4 node);

#endif
