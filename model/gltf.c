// Checks a glTF file for what Assimp would read wrongly, or only at a great cost.
#include "gltf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRIANGLES = 4, NAME_BYTES = 96 };

typedef struct subtree {
    uint32_t nodes, height; // no nodes: not measured yet
    bool entered;
} subtree;

static uint64_t count_vertices(const json_t *root, const json_t *primitive) {
    const json_t *position = json_object_get(json_object_get(primitive, "attributes"), "POSITION");
    return kt_gltf_member(kt_gltf_item(root, "accessors", position), "count");
}

static bool check_size(kt_import *import, const json_t *root, const json_t *primitive) {
    const json_t *indices = kt_gltf_item(root, "accessors", json_object_get(primitive, "indices"));
    const uint64_t vertices = count_vertices(root, primitive);
    const uint64_t corners = indices ? kt_gltf_member(indices, "count") : vertices;
    const bool joined = kt_gltf_member(primitive, "mode") > TRIANGLES && corners > 2;
    return kt_import_check_counts(import, vertices, joined ? corners - 2 : corners / 3);
}

// Assimp drops the faces that have an index past the vertices. It names absent bytes itself.
static bool check_indices(kt_gltf *file, size_t mesh, const json_t *primitive) {
    const json_t *indices =
        kt_gltf_item(file->root, "accessors", json_object_get(primitive, "indices"));
    const uint64_t vertices = count_vertices(file->root, primitive);
    const int size = kt_gltf_component_size(kt_gltf_member(indices, "componentType"));
    kt_gltf_items items = {0};
    if (vertices > 0 && !json_object_get(indices, "sparse") &&
        !kt_gltf_find_items(file, indices, (uint64_t)size, &items)) {
        return false;
    }
    for (size_t i = 0; i < items.count; i++) {
        const uint32_t index = kt_little_endian(items.first + i * items.stride, size);
        if (index >= vertices) {
            return KT_IMPORT_FAIL(file->import, "mesh %zu refers to vertex %u, but has only %u",
                                  mesh, index, (uint32_t)vertices);
        }
    }
    return true;
}

// Assimp copies an attribute's bytes into floats, whatever their type, and gives a colour of three
// channels no alpha.
static bool list_integers(kt_import *import, const json_t *root, const json_t *primitive,
                          json_t *integers) {
    const char *name;
    json_t *index;
    json_object_foreach(json_object_get(primitive, "attributes"), name, index) {
        const json_t *accessor = kt_gltf_item(root, "accessors", index);
        const char *type = json_string_value(json_object_get(accessor, "type"));
        import->gltf_rgb_colors |=
            strcmp(name, "COLOR_0") == 0 && type && strcmp(type, "VEC3") == 0;
        const bool drawn = strcmp(name, "POSITION") == 0 || strcmp(name, "NORMAL") == 0 ||
                           strncmp(name, "TEXCOORD_", 9) == 0 || strncmp(name, "WEIGHTS_", 8) == 0;
        char key[NAME_BYTES];
        snprintf(key, sizeof key, "%llu", (unsigned long long)kt_gltf_whole(index));
        const uint64_t component = kt_gltf_member(accessor, "componentType");
        if (drawn && component != 0 && component != KT_GLTF_FLOAT &&
            json_object_set(integers, key, index) != 0) {
            return KT_IMPORT_NO_MEMORY(import);
        }
    }
    return true;
}

// Checks only the sizes, or with `integers` checks the indices and lists those accessors.
static bool visit_primitives(kt_gltf *file, json_t *integers) {
    const json_t *root = file->root;
    size_t i, k;
    const json_t *mesh, *primitive;
    json_array_foreach(json_object_get(root, "meshes"), i, mesh) {
        json_array_foreach(json_object_get(mesh, "primitives"), k, primitive) {
            if (integers ? !check_indices(file, i, primitive) ||
                               !list_integers(file->import, root, primitive, integers)
                         : !check_size(file->import, root, primitive)) {
                return false;
            }
        }
    }
    return true;
}

// Assimp repeats a node for each of its parents, so a short file can hold very many.
static bool measure(kt_import *import, const json_t *nodes, size_t index, uint32_t depth,
                    subtree *measured) {
    if (depth + measured[index].height > KT_MAX_MODEL_DEPTH) {
        return KT_IMPORT_TOO_DEEP(import);
    }
    if (measured[index].nodes > 0) {
        return true;
    }
    if (measured[index].entered) {
        return KT_IMPORT_FAIL(import, "node %zu is inside itself", index);
    }
    measured[index].entered = true;
    subtree whole = {.nodes = 1};
    size_t i;
    const json_t *child;
    json_array_foreach(json_object_get(json_array_get(nodes, index), "children"), i, child) {
        const size_t at = (size_t)kt_gltf_whole(child);
        if (!json_is_number(child) || at >= json_array_size(nodes)) {
            continue; // Assimp names that fault
        }
        if (!measure(import, nodes, at, depth + 1, measured)) {
            return false;
        }
        whole.nodes += measured[at].nodes;
        whole.height = measured[at].height < whole.height ? whole.height : measured[at].height + 1;
        if (whole.nodes > 2 * KT_MAX_MODEL_PARTS) {
            return KT_IMPORT_TOO_MANY_PARTS(import);
        }
    }
    measured[index] = whole;
    return true;
}

static bool check_nodes(kt_import *import, const json_t *nodes) {
    subtree *measured = calloc(json_array_size(nodes) + 1, sizeof *measured);
    bool ok = measured || KT_IMPORT_NO_MEMORY(import);
    for (size_t i = 0; ok && i < json_array_size(nodes); i++) {
        ok = measure(import, nodes, i, 0, measured);
    }
    free(measured);
    return ok;
}

// Lights are named elsewhere, and metadata is nothing to draw.
static bool is_understood(const char *extension) {
    static const char *const known[] = {"KHR_draco_mesh_compression",
                                        "KHR_mesh_quantization",
                                        "KHR_texture_transform",
                                        "KHR_materials_unlit",
                                        "KHR_lights_punctual",
                                        "KHR_materials_pbrSpecularGlossiness",
                                        "KHR_xmp_json_ld"};
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        if (strcmp(extension, known[i]) == 0) {
            return true;
        }
    }
    return false;
}

// Assimp reads on past a required extension that it does not know.
static bool note_extension(kt_import *import, const char *name, bool required) {
    kt_error text;
    if (!name || is_understood(name)) {
        return true;
    }
    if (required && strstr(name, "_texture_")) {
        kt_error_set(&text, "%s: its textures need %s; store them as PNG or JPEG", import->path,
                     name);
        return kt_import_note_missing(import, text.message);
    }
    if (required && (strstr(name, "_mesh") || strstr(name, "_compression"))) {
        return KT_IMPORT_FAIL(import, "its meshes need %s; export it without that", name);
    }
    if (!required) {
        kt_error_set(&text, "extension %.64s", name);
        kt_import_note_ignored(import, text.message);
    }
    return true;
}

static bool note_extensions(kt_import *import, const json_t *root, bool required) {
    size_t i;
    const json_t *name;
    json_array_foreach(json_object_get(root, required ? "extensionsRequired" : "extensionsUsed"), i,
                       name) {
        if (!note_extension(import, json_string_value(name), required)) {
            return false;
        }
    }
    return true;
}

// A whole file is checked as it is prepared, which saves parsing it twice.
bool kt_gltf_check_head(kt_import *import, kt_bytes head, size_t length) {
    const kt_bytes text = kt_gltf_find_text(head, length);
    if (text.size == 0 || head.size == length) {
        return true;
    }
    kt_gltf file;
    const bool ok = kt_gltf_open(&file, import, head, text) && visit_primitives(&file, NULL);
    kt_gltf_close(&file);
    return ok;
}

bool kt_gltf_prepare(kt_import *import, kt_bytes *bytes) {
    const kt_bytes text = kt_gltf_find_text(*bytes, bytes->size);
    if (text.size == 0) {
        return bytes->data[4] == 2 ? KT_IMPORT_TRUNCATED(import) : true;
    }
    kt_gltf file;
    json_t *integers = json_object();
    const bool ok =
        kt_gltf_open(&file, import, *bytes, text) && (integers || KT_IMPORT_NO_MEMORY(import)) &&
        note_extensions(import, file.root, true) && note_extensions(import, file.root, false) &&
        visit_primitives(&file, NULL) && check_nodes(import, json_object_get(file.root, "nodes")) &&
        visit_primitives(&file, integers) &&
        (json_object_size(integers) == 0 || kt_gltf_expand(&file, bytes, integers));
    json_decref(integers);
    kt_gltf_close(&file);
    return ok;
}
