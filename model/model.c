#include "gltf/gltf.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static kt_model_format format_of(const char *path) {
    static const struct {
        const char *extension;
        kt_model_format format;
    } formats[] = {{".gltf", KT_MODEL_GLTF}, {".glb", KT_MODEL_GLTF}, {".vrm", KT_MODEL_GLTF},
                   {".obj", KT_MODEL_OBJ},   {".x", KT_MODEL_X},      {".3ds", KT_MODEL_3DS},
                   {".stl", KT_MODEL_STL},   {".off", KT_MODEL_OFF},  {".ply", KT_MODEL_PLY},
                   {".3mf", KT_MODEL_3MF}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof formats / sizeof formats[0]; i++) {
        if (strcasecmp(extension, formats[i].extension) == 0) {
            return formats[i].format;
        }
    }
    return KT_MODEL_OTHER;
}

static bool read_model(kt_import *import) {
    bool other = import->format != KT_MODEL_GLTF;
    return (other || kt_gltf_read(import, &other)) && (!other || kt_import_other_format(import));
}

kt_model *kt_model_load_with(kt_context *context, const char *path, const kt_model_options *options,
                             kt_error *error) {
    KT_STANDARD_MODE;
    kt_import import = {.context = context,
                        .path = path,
                        .format = format_of(path),
                        .options = *options,
                        .error = error,
                        .model = calloc(1, sizeof(kt_model))};
    bool ok = import.model ? read_model(&import) && kt_import_describe_ignored(&import)
                           : KT_IMPORT_NO_MEMORY(&import);
    kt_names_free(&import.noted);
    kt_listings_forget(&import.listings);
    if (!ok) {
        kt_model_free(import.model);
        return NULL;
    }
    return import.model;
}

kt_model *kt_model_load(kt_context *context, const char *path, bool srgb, kt_error *error) {
    return kt_model_load_with(context, path, &(kt_model_options){.srgb = srgb}, error);
}

static void free_list(char **list, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        free(list[i]);
    }
    free(list);
}

void kt_model_free(kt_model *model) {
    if (!model) {
        return;
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        free(model->parts[i].name);
        kt_mesh_release(model->parts[i].mesh);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        free(model->materials[i].name);
        kt_texture_release((kt_texture *)model->materials[i].sampler.texture);
        for (int map = 0; map < KT_MAP_COUNT; map++) {
            kt_texture_release((kt_texture *)model->materials[i].maps[map].sampler.texture);
        }
    }
    for (uint32_t i = 0; i < model->camera_count; i++) {
        free(model->cameras[i].name);
    }
    for (uint32_t i = 0; i < model->light_count; i++) {
        free(model->lights[i].name);
    }
    free_list(model->ignored_names, model->ignored_count);
    free_list(model->files, model->file_count);
    free_list(model->missing, model->missing_count);
    free(model->ignored);
    free(model->parts);
    free(model->materials);
    free(model->cameras);
    free(model->lights);
    free(model);
}
