// Makes a part of each primitive at each of its places.
#include "scene.h"

#include "draco.h"
#include "meshes.h"

#include <math.h>
#include <stdlib.h>

typedef struct built_mesh {
    uint32_t draco_plan;
    bool done;
    kt_mesh *mesh; // held by the parts
    uint32_t material;
} built_mesh;

typedef struct builder {
    kt_gltf *file;
    const kt_gltf_scene *scene;
    kt_gltf_materials materials;
    kt_gltf_numbering numbering;
    kt_gltf_draco draco;
    built_mesh **deformed; // for each node
} builder;

typedef struct instances {
    uint32_t count;
    const kt_gltf_accessor *translations, *rotations, *scales;
} instances;

static instances read_instances(kt_gltf *file, const kt_gltf_node *node) {
    instances all;
    const json_t *attributes = kt_gltf_instances(file, node, &all.count);
    all.translations = kt_gltf_accessor_of(file, attributes, "TRANSLATION", 3, 3, all.count);
    all.rotations = kt_gltf_accessor_of(file, attributes, "ROTATION", 4, 4, all.count);
    all.scales = kt_gltf_accessor_of(file, attributes, "SCALE", 3, 3, all.count);
    if (json_object_get(attributes, "_COLOR_0")) {
        kt_import_note_ignored(file->import, "colours of instances");
    }
    return all;
}

static kt_mat4 place_instance(const instances *all, uint32_t index, kt_mat4 node) {
    kt_gltf_trs trs = KT_GLTF_UNMOVED;
    if (all->translations) {
        kt_gltf_floats(all->translations, index, &trs.translation);
    }
    if (all->rotations) {
        kt_gltf_floats(all->rotations, index, &trs.rotation);
    }
    if (all->scales) {
        kt_gltf_floats(all->scales, index, &trs.scale);
    }
    return kt_mat4_mul(node, kt_gltf_matrix(trs));
}

static bool is_finite(const kt_mat4 *matrix) {
    bool finite = true;
    for (int i = 0; i < 16; i++) {
        finite = finite && isfinite(matrix->m[i / 4][i % 4]);
    }
    return finite;
}

static void add_part(const builder *b, uint32_t index, const built_mesh *built, kt_mat4 matrix) {
    kt_gltf *file = b->file;
    kt_model *model = file->import->model;
    const kt_gltf_node *node = &b->scene->nodes[index];
    if (!is_finite(&matrix)) {
        kt_gltf_fail(file, node->json, NULL, "its transform is not finite");
        return;
    }
    const bool by_node = !kt_text_at(kt_gltf_item(file, KT_GLTF_MESHES, node->mesh), "name")[0] &&
                         kt_text_at(node->json, "name")[0];
    char *name = by_node ? kt_gltf_name(file, KT_GLTF_NODES, index)
                         : kt_gltf_name(file, KT_GLTF_MESHES, node->mesh);
    model->parts[model->part_count++] =
        (kt_model_part){name, kt_mesh_retain(built->mesh), matrix, built->material};
    model->bounds =
        kt_box_union(model->bounds, kt_box_transform(kt_mesh_bounds(built->mesh), matrix));
}

static void add_primitive(builder *b, const kt_gltf_placement *at, const json_t *primitive,
                          const instances *all, built_mesh *built) {
    const kt_gltf_node *node = &b->scene->nodes[at->node];
    const kt_gltf_material *material =
        built->done ? NULL : kt_gltf_material_of(&b->materials, primitive);
    kt_mesh *fresh = NULL;
    if (material) {
        kt_gltf_use_draco(&b->draco, built->draco_plan);
        fresh = kt_gltf_build_mesh(b->file, node, primitive, material, &b->numbering);
        *built = (built_mesh){built->draco_plan, true, fresh, material->number};
    }
    const kt_mat4 matrix = kt_gltf_is_skinned(node, primitive) ? kt_mat4_identity() : at->matrix;
    for (uint32_t i = 0; built->mesh && !b->file->failed && i < all->count; i++) {
        add_part(b, at->node, built, place_instance(all, i, matrix));
    }
    kt_mesh_release(fresh);
}

// A node that deforms its mesh has its own copy, for all the places where it is.
static built_mesh *meshes_of(builder *b, uint32_t index, size_t count) {
    const kt_gltf_node *node = &b->scene->nodes[index];
    built_mesh **shared = KT_GLTF_STATE(b->file, KT_GLTF_MESHES, node->mesh, built_mesh *);
    if (!shared || !kt_gltf_deforms(node)) {
        return shared ? *shared : NULL;
    }
    if (!b->deformed[index]) {
        b->deformed[index] = kt_gltf_allocate(b->file, count, sizeof(built_mesh));
        for (size_t i = 0; b->deformed[index] && i < count; i++) {
            b->deformed[index][i].draco_plan = (*shared)[i].draco_plan;
        }
    }
    return b->deformed[index];
}

static void add_node(builder *b, const kt_gltf_placement *at) {
    const kt_gltf_node *node = &b->scene->nodes[at->node];
    const json_t *primitives = kt_gltf_primitives(b->file, node->mesh);
    const instances all = read_instances(b->file, node);
    const size_t count = all.count ? json_array_size(primitives) : 0;
    built_mesh *built = meshes_of(b, at->node, count);
    for (size_t i = 0; built && !b->file->failed && i < count; i++) {
        add_primitive(b, at, json_array_get(primitives, i), &all, &built[i]);
    }
}

// Draco's primitives are decoded together, as each run of the decoder is costly.
static void prepare_node(builder *b, const kt_gltf_placement *at) {
    const uint32_t mesh = b->scene->nodes[at->node].mesh;
    const json_t *primitives = kt_gltf_primitives(b->file, mesh);
    built_mesh **shared = KT_GLTF_STATE(b->file, KT_GLTF_MESHES, mesh, built_mesh *);
    if (shared && !*shared) {
        *shared = kt_gltf_allocate(b->file, json_array_size(primitives), sizeof **shared);
        for (size_t i = 0; *shared && i < json_array_size(primitives); i++) {
            (*shared)[i].draco_plan = kt_gltf_plan_draco(&b->draco, json_array_get(primitives, i));
        }
    }
}

static void for_each_mesh(builder *b, void (*step)(builder *, const kt_gltf_placement *)) {
    const kt_gltf_placement *placements = b->scene->placements.items;
    for (uint32_t i = 0; !b->file->failed && i < b->scene->placements.count; i++) {
        if (placements[i].visible && b->scene->nodes[placements[i].node].mesh != KT_GLTF_NONE) {
            step(b, &placements[i]);
        }
    }
}

bool kt_gltf_add_parts(const kt_gltf_scene *scene) {
    kt_gltf *file = scene->file;
    kt_model *model = file->import->model;
    model->bounds = kt_box_empty();
    model->parts = calloc((size_t)scene->part_count + 1, sizeof *model->parts);
    if (!model->parts) {
        return kt_gltf_no_memory(file);
    }
    builder b = {.file = file, .scene = scene, .draco.file = file};
    b.deformed = kt_gltf_allocate(file, kt_gltf_count(file, KT_GLTF_NODES), sizeof(built_mesh *));
    kt_gltf_start_materials(&b.materials, file);
    for_each_mesh(&b, prepare_node);
    kt_gltf_decode_draco(&b.draco);
    for_each_mesh(&b, add_node);
    kt_gltf_free_draco(&b.draco);
    free(b.numbering.numbers);
    kt_gltf_finish_images(&b.materials);
    kt_gltf_finish_materials(model);
    return !file->failed && (model->part_count > 0 || KT_IMPORT_NO_TRIANGLES(file->import));
}
