// Decides whether Karat can draw a file, and takes it through the steps.
#include "gltf.h"

#include "meshes.h"
#include "scene.h"

#include <stdlib.h>
#include <string.h>

// These are read, or say nothing about the picture.
static const char *const UNDERSTOOD[] = {"EXT_mesh_gpu_instancing",
                                         "EXT_meshopt_compression",
                                         "EXT_texture_webp",
                                         "KHR_draco_mesh_compression",
                                         "KHR_lights_punctual",
                                         "KHR_materials_emissive_strength",
                                         "KHR_materials_pbrSpecularGlossiness",
                                         "KHR_materials_unlit",
                                         "KHR_materials_variants",
                                         "KHR_mesh_quantization",
                                         "KHR_node_visibility",
                                         "KHR_texture_transform",
                                         "KHR_xmp",
                                         "KHR_xmp_json_ld",
                                         NULL};

// Without these a model keeps its shape, so it is drawn even if it requires them.
static const char *const DISPENSABLE[] = {
    "EXT_texture_avif",          "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",   "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",  "KHR_materials_ior",
    "KHR_materials_iridescence", "KHR_materials_sheen",
    "KHR_materials_specular",    "KHR_materials_transmission",
    "KHR_materials_volume",      "KHR_texture_basisu",
    "MSFT_texture_dds",          NULL};

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) {
        names++;
    }
    return *names;
}

static bool check_extensions(kt_gltf *file, const char *key, bool required) {
    const json_t *names = kt_gltf_array(file, file->root, key);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name) {
            return kt_gltf_fail(file, names, NULL, "item %zu must be a string", i);
        }
        if (is_among(name, UNDERSTOOD)) {
            continue;
        }
        if (required && !is_among(name, DISPENSABLE)) {
            return kt_gltf_fail(file, names, NULL,
                                "Karat does not know %.64s; export the model without it", name);
        }
        kt_error text;
        kt_error_set(&text, "extension %.64s", name);
        kt_import_note_ignored(file->import, text.message);
    }
    return !file->failed;
}

// Version 1 keeps its meshes by name, and need not say what it is.
static bool has_version_1(const kt_gltf *file) {
    return !file->root || json_is_object(json_object_get(file->root, "meshes")) ||
           strncmp(kt_text_at(json_object_get(file->root, "asset"), "version"), "1.", 2) == 0;
}

// A later minor version can be read as 2.0, unless it says otherwise.
static bool check_version(kt_gltf *file) {
    const json_t *asset = kt_gltf_object(file, file->root, "asset");
    const char *version = kt_text_at(asset, "version");
    const char *least = kt_gltf_text(file, asset, "minVersion");
    if (version[0] && strtol(version, NULL, 10) != 2) {
        kt_gltf_fail(file, asset, "version", "it is glTF %.16s, and Karat reads 2.0", version);
    } else if (least && strtod(least, NULL) > 2) {
        kt_gltf_fail(file, asset, "minVersion", "it needs glTF %.16s, and Karat reads 2.0", least);
    }
    return !file->failed;
}

// All that can be refused from the JSON alone.
static bool check_outline(kt_gltf *file) {
    if (!check_version(file) || !check_extensions(file, "extensionsRequired", true) ||
        !check_extensions(file, "extensionsUsed", false) || !kt_gltf_find_lists(file)) {
        return false;
    }
    for (uint32_t i = 0; i < kt_gltf_count(file, KT_GLTF_MESHES); i++) {
        const json_t *primitives =
            kt_gltf_objects(file, kt_gltf_item(file, KT_GLTF_MESHES, i), "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++) {
            kt_gltf_check_size(file, json_array_get(primitives, k));
        }
    }
    return !file->failed;
}

// Spares reading a long binary file whose JSON is refused.
static bool peek(kt_import *import) {
    kt_bytes head;
    size_t length;
    kt_gltf file = {0};
    const bool ok = !kt_file_peek(import->path, KT_MAX_MODEL_BYTES, &head, &length) ||
                    (kt_gltf_open(&file, import, head, length) &&
                     (has_version_1(&file) || check_outline(&file)));
    kt_gltf_close(&file);
    free(head.data);
    return ok;
}

static bool read_scene(kt_gltf *file) {
    kt_gltf_scene scene;
    const bool ok = kt_gltf_walk_scene(file, &scene) && kt_gltf_add_cameras_and_lights(&scene) &&
                    kt_gltf_add_parts(&scene);
    free(scene.placements.items);
    return ok;
}

bool kt_gltf_read(kt_import *import, bool *is_version_1) {
    kt_bytes bytes = {0};
    kt_gltf file = {0};
    bool ok = peek(import) && kt_import_read(import, import->path, &bytes) &&
              kt_text_decode(&bytes, import->path, import->error) &&
              kt_file_has_content(bytes.data, bytes.size, import->path, import->error) &&
              kt_gltf_open(&file, import, bytes, bytes.size);
    *is_version_1 = ok && has_version_1(&file);
    ok = ok && (*is_version_1 || (check_outline(&file) && read_scene(&file)));
    kt_gltf_close(&file);
    free(bytes.data);
    return ok;
}
