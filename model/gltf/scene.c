// Walks the scene, and counts what it holds before any of that is built.
#include "scene.h"

typedef struct walk {
    kt_gltf_scene *scene;
    uint32_t visits;
} walk;

const json_t *kt_gltf_primitives(kt_gltf *file, uint32_t mesh) {
    return kt_gltf_array(file, kt_gltf_item(file, KT_GLTF_MESHES, mesh), "primitives");
}

const json_t *kt_gltf_instances(kt_gltf *file, const kt_gltf_node *node, uint32_t *count) {
    const json_t *attributes = kt_gltf_object(
        file, kt_gltf_extension(file, node->json, "EXT_mesh_gpu_instancing"), "attributes");
    const char *first = json_object_iter_key(json_object_iter((json_t *)attributes));
    const kt_gltf_accessor *any =
        first ? kt_gltf_accessor_of(file, attributes, first, 1, 16, 0) : NULL;
    *count = any ? any->count : 1;
    return any ? attributes : NULL;
}

static bool too_many(kt_gltf *file) {
    return !file->failed && kt_gltf_check(file, KT_IMPORT_TOO_MANY_PARTS(file->import));
}

static bool add_placement(kt_gltf_scene *scene, kt_gltf_placement placement) {
    kt_gltf *file = scene->file;
    const kt_gltf_node *node = &scene->nodes[placement.node];
    uint32_t instances = 0;
    if (placement.visible && node->mesh != KT_GLTF_NONE) {
        kt_gltf_instances(file, node, &instances);
    }
    const uint64_t parts =
        (uint64_t)instances * json_array_size(kt_gltf_primitives(file, node->mesh));
    if (scene->part_count + parts > KT_MAX_MODEL_PARTS) {
        return too_many(file);
    }
    scene->part_count += (uint32_t)parts;
    scene->camera_count += node->camera != KT_GLTF_NONE;
    scene->light_count += node->light != KT_GLTF_NONE;
    kt_gltf_placement *slot = KT_PUSH(&scene->placements, kt_gltf_placement, NULL);
    if (slot) {
        *slot = placement;
    }
    return slot ? !file->failed : kt_gltf_no_memory(file);
}

// A node with several parents repeats, so a short file could ask for very many visits.
static bool visit(walk *w, uint32_t index, const kt_gltf_placement *parent, uint32_t depth) {
    kt_gltf *file = w->scene->file;
    if (index == KT_GLTF_NONE) {
        return false;
    }
    if (depth > KT_MAX_MODEL_DEPTH) {
        return kt_gltf_check(file, KT_IMPORT_TOO_DEEP(file->import));
    }
    if (++w->visits > kt_gltf_count(file, KT_GLTF_NODES) + KT_MAX_MODEL_PARTS) {
        return too_many(file);
    }
    const kt_gltf_node *node = &w->scene->nodes[index];
    const kt_gltf_placement own = {index, node->visible && (!parent || parent->visible),
                                   parent ? kt_mat4_mul(parent->matrix, node->local) : node->local};
    bool ok =
        (node->mesh & node->camera & node->light) == KT_GLTF_NONE || add_placement(w->scene, own);
    for (size_t i = 0; ok && i < json_array_size(node->children); i++) {
        ok = visit(w, kt_gltf_index_at(file, node->children, i, KT_GLTF_NODES), &own, depth + 1);
    }
    return ok;
}

// A file that chooses no scene shows its first, and one that has none shows all its nodes.
bool kt_gltf_walk_scene(kt_gltf *file, kt_gltf_scene *scene) {
    *scene = (kt_gltf_scene){.file = file, .nodes = kt_gltf_pose_nodes(file)};
    const uint32_t chosen = kt_gltf_index(file, file->root, "scene", KT_GLTF_SCENES);
    const json_t *json = kt_gltf_item(file, KT_GLTF_SCENES, chosen == KT_GLTF_NONE ? 0 : chosen);
    const json_t *roots = kt_gltf_array(file, json, "nodes");
    const size_t count = json ? json_array_size(roots) : kt_gltf_count(file, KT_GLTF_NODES);
    walk w = {.scene = scene};
    for (uint32_t i = 0; scene->nodes && !file->failed && i < count; i++) {
        if (json || scene->nodes[i].parent == KT_GLTF_NONE) {
            visit(&w, json ? kt_gltf_index_at(file, roots, i, KT_GLTF_NODES) : i, NULL, 0);
        }
    }
    return !file->failed;
}
