// Has Assimp read a file, and puts its meshes and nodes into the draft.
#include "scene.h"

#include <stdlib.h>
#include <string.h>

static kt_vec2 uv_of(const kt_assimp_scene *scene, const float *set, size_t vertex) {
    // Assimp puts the origin at the bottom left, whatever the format.
    const kt_vec2 uv = set ? (kt_vec2){set[3 * vertex], 1 - set[3 * vertex + 1]} : (kt_vec2){0};
    return scene->x_uvs.size > 0 ? kt_xfile_uv(&scene->x_uvs, uv) : uv;
}

// Returns the places of the first vertex.
static kt_corner add_vertices(const kt_assimp_scene *scene, const kt_answer_mesh *mesh) {
    kt_draft *draft = scene->draft;
    const uint32_t set = kt_assimp_main_map(&scene->answer.materials[mesh->material])->uv_set;
    const float *uvs = mesh->uvs[set < KT_WIRE_SETS && mesh->uvs[set] ? set : 0];
    const kt_corner first = {kt_draft_position_count(draft),
                             mesh->normals ? KT_LENGTH(draft->normals, kt_vec3) : KT_ABSENT,
                             uvs ? KT_LENGTH(draft->uvs, kt_vec2) : KT_ABSENT,
                             mesh->colors[0] ? KT_LENGTH(draft->colors, kt_vec4) : KT_ABSENT};
    const size_t count = mesh->vertex_count;
    kt_appender_add(&draft->normals, mesh->normals, mesh->normals ? count * sizeof(kt_vec3) : 0);
    kt_appender_add(&draft->colors, mesh->colors[0], mesh->colors[0] ? count * sizeof(kt_vec4) : 0);
    for (size_t i = 0; i < count; i++) {
        const float *at = mesh->positions + 3 * i;
        const double position[] = {(double)at[0], (double)at[1], (double)at[2]};
        KT_APPEND(&draft->positions, position);
        if (uvs) {
            const kt_vec2 uv = uv_of(scene, uvs, i), second = uv_of(scene, mesh->uvs[1], i);
            KT_APPEND(&draft->uvs, uv);
            KT_APPEND(&draft->second_uvs, second);
        }
    }
    return first;
}

static uint32_t after(uint32_t first, uint32_t vertex) {
    return first == KT_ABSENT ? first : first + vertex;
}

// Each mesh is the piece of its own number.
static bool add_mesh(const kt_assimp_scene *scene, uint32_t index) {
    kt_import *import = scene->draft->import;
    kt_answer_mesh *mesh = &scene->answer.meshes[index];
    const kt_answer_node *node = scene->first_nodes[index];
    kt_piece *piece = kt_draft_add_piece(scene->draft, mesh->name, mesh->material);
    if (!piece || !node) {
        return piece != NULL;
    }
    if (kt_assimp_is_skinned(scene, mesh) && !kt_assimp_pose(scene, mesh, node->transform)) {
        return KT_IMPORT_NO_MEMORY(import);
    }
    const kt_corner first = add_vertices(scene, mesh);
    piece->has_second_uvs = mesh->uvs[1] && first.uv != KT_ABSENT;
    const uint32_t *vertex = mesh->corners;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        for (uint32_t k = 0; k < mesh->face_sizes[i]; k++, vertex++) {
            const kt_corner corner = {first.position + *vertex, after(first.normal, *vertex),
                                      after(first.uv, *vertex), after(first.color, *vertex)};
            KT_APPEND(&piece->corners, corner);
        }
        kt_piece_end_face(piece, mesh->face_sizes[i]);
    }
    if (mesh->bone_count > 0) {
        kt_import_note_ignored(import, "skins beyond the stored pose");
    }
    if (mesh->morph_count > 0) {
        kt_import_note_ignored(import, "morph targets");
    }
    return true;
}

// Of several with one name, the first counts.
static bool name_one(kt_names *names, const char *name, uint32_t number) {
    return kt_names_find(names, name) != KT_UNNAMED || kt_names_set(names, name, number);
}

static bool index_answer(kt_assimp_scene *scene) {
    const kt_answer *answer = &scene->answer;
    scene->first_nodes = calloc((size_t)answer->mesh_count + 1, sizeof(kt_answer_node *));
    bool ok = scene->first_nodes;
    for (uint32_t i = 0; ok && i < answer->scene->node_count; i++) {
        const kt_answer_node *node = &answer->nodes[i];
        ok = name_one(&scene->nodes, node->name, i);
        for (uint32_t k = 0; k < node->mesh_count; k++) {
            const kt_answer_node **first = &scene->first_nodes[node->meshes[k]];
            *first = *first ? *first : node;
        }
    }
    for (uint32_t i = 0; ok && i < answer->scene->image_count; i++) {
        ok = name_one(&scene->images, answer->images[i].name, i);
    }
    return ok || KT_IMPORT_NO_MEMORY(scene->draft->import);
}

static bool place_meshes(const kt_assimp_scene *scene) {
    const kt_answer *answer = &scene->answer;
    bool ok = true;
    for (uint32_t i = 0; ok && i < answer->mesh_count; i++) {
        ok = add_mesh(scene, i);
    }
    for (uint32_t i = 0; ok && i < answer->scene->node_count; i++) {
        const kt_answer_node *node = &answer->nodes[i];
        for (uint32_t k = 0; ok && k < node->mesh_count; k++) {
            const bool skinned = kt_assimp_is_skinned(scene, &answer->meshes[node->meshes[k]]);
            ok = kt_draft_place(scene->draft, node->meshes[k], node->name,
                                skinned ? kt_mat4_identity() : node->transform);
        }
    }
    return ok;
}

// Assimp itself turns the other formats whose Z is up.
static kt_axis up_of(const kt_wire_scene *scene, const char *path) {
    static const kt_axis axes[3][2] = {
        {KT_PLUS_X, KT_MINUS_X}, {KT_PLUS_Y, KT_MINUS_Y}, {KT_PLUS_Z, KT_MINUS_Z}};
    if (scene->up_sign != 0 && scene->up_axis >= 0 && scene->up_axis < 3) {
        return axes[scene->up_axis][scene->up_sign < 0];
    }
    return kt_path_ends_with(path, ".blend") || kt_path_ends_with(path, ".amf") ? KT_PLUS_Z
                                                                                : KT_PLUS_Y;
}

static bool read_answer(kt_assimp_scene *scene) {
    kt_import *import = scene->draft->import;
    const kt_wire_scene *counts = scene->answer.scene;
    import->model->up = up_of(counts, import->path);
    if (counts->animation_count > 0) {
        kt_import_note_ignored(import, "animations");
    }
    if (counts->light_count > 0) {
        kt_import_note_ignored(import, "lights");
    }
    void *bytes = scene->answer.bytes.data;
    scene->answer.bytes.data = NULL;
    return kt_draft_keep(scene->draft, bytes) && index_answer(scene) &&
           kt_assimp_add_materials(scene) && place_meshes(scene) && kt_assimp_add_cameras(scene);
}

bool kt_assimp_read(kt_draft *draft, kt_bytes *bytes) {
    kt_import *import = draft->import;
    kt_assimp_scene scene = {.draft = draft};
    const bool ok = (import->format == KT_MODEL_X ? kt_xfile_expose_uvs(import, bytes, &scene.x_uvs)
                                                  : kt_markup_prepare(import, bytes)) &&
                    kt_assimp_ask(import, kt_base_name(import->path), *bytes, &scene.answer) &&
                    read_answer(&scene);
    kt_answer_free(&scene.answer);
    kt_names_free(&scene.nodes);
    kt_names_free(&scene.images);
    free(scene.first_nodes);
    free(scene.x_uvs.data);
    return ok;
}
