// Reads what Karat draws of each material, and notes which images it needs.
#include "import.h"

#if KT_HAVE_ASSIMP

#include <assimp/material.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

enum { GLTF_NEAREST = 9728, GLTF_LINEAR = 9729 };

static const float DEFAULT_GREY = 0.8f;

// Assimp's AI_MATKEY macros expand to `key, type, index`.
static int integer_or(const struct aiMaterial *source, const char *key, unsigned type,
                      unsigned index, int value) {
    aiGetMaterialIntegerArray(source, key, type, index, &value, NULL);
    return value;
}

static float float_or(const struct aiMaterial *source, const char *key, unsigned type,
                      unsigned index, float value) {
    unsigned count = 1;
    aiGetMaterialFloatArray(source, key, type, index, &value, &count);
    return value;
}

static struct aiString text_of(const struct aiMaterial *source, const char *key, unsigned type,
                               unsigned index) {
    struct aiString text = {0};
    aiGetMaterialString(source, key, type, index, &text);
    return text;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        if (strcmp(scene->mTextures[i]->mFilename.data, name) == 0) {
            return scene->mTextures[i];
        }
    }
    return NULL;
}

static bool find_image(kt_import *import, const char *name, kt_image_source *image) {
    if (!name[0]) {
        return true;
    }
    const struct aiTexture *embedded = find_embedded(import->scene, name);
    if (embedded) {
        kt_error description;
        kt_error_set(&description, "embedded texture %s of %s", name, import->path);
        image->name = strdup(description.message);
        image->texel_width = embedded->mHeight ? embedded->mWidth : 0;
        size_t size = embedded->mWidth * (embedded->mHeight ? (size_t)embedded->mHeight * 4 : 1);
        return (image->name && kt_appender_add(&image->embedded, embedded->pcData, size)) ||
               KT_IMPORT_NO_MEMORY(import);
    }
    char found[KT_PATH_BYTES];
    if (!kt_import_locate(import, import->path, name, "texture", found)) {
        return false;
    }
    if (!found[0]) {
        return true;
    }
    image->name = strdup(found);
    return image->name ? kt_import_note_file(import, found) : KT_IMPORT_NO_MEMORY(import);
}

static kt_wrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) {
        return KT_CLAMP;
    }
    return mode == aiTextureMapMode_Mirror ? KT_MIRROR : KT_REPEAT;
}

static kt_sampler sampler_of(const struct aiMaterial *source, unsigned type) {
    kt_sampler sampler = {
        .wrap_u = wrap_of(integer_or(source, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
        .wrap_v = wrap_of(integer_or(source, AI_MATKEY_MAPPINGMODE_V(type, 0), 0))};
    if (integer_or(source, "$tex.mappingfiltermag", type, 0, 0) == GLTF_NEAREST) {
        sampler.filter = KT_NEAREST;
    } else if (integer_or(source, "$tex.mappingfiltermin", type, 0, 0) == GLTF_LINEAR) {
        sampler.filter = KT_LINEAR;
    }
    return sampler;
}

// Cuts the options that the normaliser put after an OBJ map's name: four floats, as their bits.
static void take_obj_options(char *name, struct aiUVTransform *transform) {
    char *options = strrchr(name, KT_OBJ_MAP_OPTIONS);
    if (options) {
        *options++ = 0;
        float *values[] = {&transform->mScaling.x, &transform->mScaling.y,
                           &transform->mTranslation.x, &transform->mTranslation.y};
        for (int i = 0; i < 4; i++) {
            uint32_t bits = (uint32_t)strtoul(options, &options, 16);
            memcpy(values[i], &bits, sizeof bits);
        }
    }
}

static void set_mapping(kt_uv_mapping *mapping, kt_model_format format, struct aiUVTransform t) {
    float sx = t.mScaling.x, sy = t.mScaling.y, x = t.mTranslation.x, y = t.mTranslation.y;
    mapping->moved = sx != 1 || sy != 1 || x != 0 || y != 0 || t.mRotation != 0;
    float degrees = t.mRotation * -57.29578f;
    float c = kt_cos_degrees(degrees), s = kt_sin_degrees(degrees);
    if (format == KT_MODEL_GLTF) {
        // Undoes Assimp's conversion, which is lossless only in this direction.
        mapping->u = (kt_vec3){c * sx, s * sy, x - sx / 2 * (s - c + 1)};
        mapping->v = (kt_vec3){-s * sx, c * sy, sy / 2 * (s + c - 1) + 1 - sy - y};
        return;
    }
    // With v upwards: turn about the centre, scale, then move. 3DS scales about the centre too.
    if (format == KT_MODEL_3DS) {
        x = (1 - sx) / 2 + x * sx;
        y = (1 - sy) / 2 + y * sy;
    }
    mapping->u = (kt_vec3){c * sx, -s * sx, sx / 2 * (1 - c + s) + x};
    mapping->v = (kt_vec3){s * sy, c * sy, 1 - sy / 2 * (1 + c + s) - y};
}

static bool read_maps(kt_import *import, uint32_t index) {
    const struct aiMaterial *source = import->scene->mMaterials[index];
    unsigned type = aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE)
                        ? aiTextureType_DIFFUSE
                        : aiTextureType_BASE_COLOR;
    struct aiString color = text_of(source, AI_MATKEY_TEXTURE(type, 0));
    struct aiString opacity = text_of(source, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0));
    type = color.length ? type : aiTextureType_OPACITY;

    struct aiUVTransform transform = {.mScaling = {1, 1}};
    unsigned count = sizeof transform / sizeof(float);
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&transform, &count);
    if (import->format == KT_MODEL_OBJ) {
        take_obj_options(opacity.data, &transform);
        take_obj_options(color.data, &transform);
    }
    set_mapping(&import->mappings[index], import->format, transform);
    import->mappings[index].set = (uint32_t)integer_or(source, AI_MATKEY_UVWSRC(type, 0), 0);
    import->model->materials[index].sampler = sampler_of(source, type);
    return find_image(import, color.data, &import->textures[index].color) &&
           find_image(import, opacity.data, &import->textures[index].opacity);
}

static void read_gltf_surface(const struct aiMaterial *source, kt_model_material *material) {
    struct aiString mode = text_of(source, "$mat.gltf.alphaMode", 0, 0);
    if (strcmp(mode.data, "MASK") == 0) {
        material->alpha_mode = KT_ALPHA_MASK;
    } else if (strcmp(mode.data, "BLEND") == 0) {
        material->alpha_mode = KT_ALPHA_BLEND;
    }
    material->alpha_cutoff = float_or(source, "$mat.gltf.alphaCutoff", 0, 0, 0.5f);
    material->unlit = integer_or(source, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_NoShading;
}

static bool colors_vertices(const struct aiScene *scene, uint32_t material) {
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        if (scene->mMeshes[i]->mMaterialIndex == material && scene->mMeshes[i]->mColors[0]) {
            return true;
        }
    }
    return false;
}

static void read_classic_surface(const kt_import *import, uint32_t index) {
    kt_model_material *material = &import->model->materials[index];
    kt_vec4 color = material->color;
    // In other formats a texture takes the colour's place. Some exporters mean that by black.
    bool tints = (import->format == KT_MODEL_OBJ || import->format == KT_MODEL_X) &&
                 (color.x > 0 || color.y > 0 || color.z > 0);
    if (import->textures[index].color.name) {
        color = tints ? color : (kt_vec4){1, 1, 1, color.w};
    } else if (!material->name[0] || strcmp(material->name, AI_DEFAULT_MATERIAL_NAME) == 0) {
        bool plain = material->name[0] || (color.x == color.y && color.y == color.z);
        float grey = colors_vertices(import->scene, index) ? 1 : DEFAULT_GREY;
        color = plain ? (kt_vec4){grey, grey, grey, 1} : color;
    }
    color.w = float_or(import->scene->mMaterials[index], AI_MATKEY_OPACITY, color.w);
    // Outside OBJ, exporters disagree on which end is opaque, and nobody means invisible.
    if (color.w <= 0 && import->format != KT_MODEL_OBJ) {
        color.w = 1;
    }
    material->color = color;
    material->alpha_mode = color.w < 1 ? KT_ALPHA_BLEND : KT_ALPHA_OPAQUE;
}

static bool read_material(kt_import *import, uint32_t index) {
    const struct aiMaterial *source = import->scene->mMaterials[index];
    struct aiString name = text_of(source, AI_MATKEY_NAME);
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    kt_model_material *material = &import->model->materials[index];
    *material = (kt_model_material){.name = strdup(name.data),
                                    .color = {color.r, color.g, color.b, color.a},
                                    .alpha_cutoff = 0.5f,
                                    .two_sided = import->format == KT_MODEL_OFF ||
                                                 integer_or(source, AI_MATKEY_TWOSIDED, 0) != 0};
    return material->name || KT_IMPORT_NO_MEMORY(import);
}

static bool read_used_material(kt_import *import, uint32_t index) {
    if (!read_maps(import, index)) {
        return false;
    }
    if (import->format == KT_MODEL_GLTF) {
        read_gltf_surface(import->scene->mMaterials[index], &import->model->materials[index]);
    } else {
        read_classic_surface(import, index);
    }
    return true;
}

bool kt_import_materials(kt_import *import) {
    kt_model *model = import->model;
    uint32_t count = import->scene->mNumMaterials;
    model->materials = calloc(count, sizeof *model->materials);
    import->mappings = calloc(count, sizeof *import->mappings);
    import->textures = calloc(count, sizeof *import->textures);
    bool *used = calloc(count, sizeof *used);
    bool ok = (model->materials && import->mappings && import->textures && used) ||
              KT_IMPORT_NO_MEMORY(import);
    model->material_count = ok ? count : 0;
    for (uint32_t i = 0; ok && i < model->part_count; i++) {
        used[model->parts[i].material] = true;
    }
    // A library may hold materials for other models, whose textures are neither read nor missed.
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = read_material(import, i) && (!used[i] || read_used_material(import, i));
    }
    free(used);
    return ok;
}

#endif
