// Names what a model holds and Karat does not draw.
#include "import.h"

#if KT_HAVE_ASSIMP

#include <assimp/scene.h>
#include <math.h>
#include <string.h>

static bool has_map(const struct aiMaterial *material, const enum aiTextureType *types) {
    while (*types && aiGetMaterialTextureCount(material, *types) == 0) {
        types++;
    }
    return *types != aiTextureType_NONE;
}

#define HAS_MAP(material, ...) \
    has_map(material, (const enum aiTextureType[]){__VA_ARGS__, aiTextureType_NONE})

static void note_if(kt_import *import, bool present, const char *name) {
    if (present) {
        kt_import_note_ignored(import, name);
    }
}

// Exporters write "None" and "(null)" for no material.
static void note_undefined(kt_import *import, uint32_t index) {
    const char *name = import->model->materials[index].name;
    float mark = 0;
    aiGetMaterialFloatArray(import->scene->mMaterials[index], AI_MATKEY_REFRACTI, &mark, NULL);
    if (mark != KT_OBJ_DEFINED_MARK && strcmp(name, AI_DEFAULT_MATERIAL_NAME) != 0 &&
        strcmp(name, "None") != 0 && strcmp(name, "(null)") != 0) {
        kt_error text;
        kt_error_set(&text, "material \"%.64s\" (no material file defines it)", name);
        kt_import_note_ignored(import, text.message);
    }
}

static void note_material(kt_import *import, const struct aiMaterial *material) {
    note_if(import,
            HAS_MAP(material, aiTextureType_NORMALS, aiTextureType_HEIGHT,
                    aiTextureType_NORMAL_CAMERA, aiTextureType_DISPLACEMENT),
            "normal or bump maps");
    const bool glow_map = HAS_MAP(material, aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR);
    struct aiColor4D glow = {0};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    note_if(import, glow_map, "emissive maps");
    note_if(import, !glow_map && glow.r + glow.g + glow.b > 0, "emissive colours");
    note_if(import,
            HAS_MAP(material, aiTextureType_SPECULAR, aiTextureType_SHININESS,
                    aiTextureType_METALNESS, aiTextureType_DIFFUSE_ROUGHNESS),
            "specular or metal-roughness maps");
    note_if(import, HAS_MAP(material, aiTextureType_LIGHTMAP, aiTextureType_AMBIENT_OCCLUSION),
            "occlusion maps");
    note_if(import, HAS_MAP(material, aiTextureType_REFLECTION), "reflection maps");
    note_if(import, aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 1,
            "further layers of colour texture");
    int mapping = aiTextureMapping_UV;
    aiGetMaterialIntegerArray(material, AI_MATKEY_MAPPING_DIFFUSE(0), &mapping, NULL);
    note_if(import, mapping != aiTextureMapping_UV, "projected texture coordinates");
}

static void note_mesh(kt_import *import, const struct aiMesh *mesh) {
    bool lines = false, finite = true;
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        lines |= mesh->mFaces[i].mNumIndices < 3;
    }
    for (uint32_t i = 0; mesh->mVertices && i < mesh->mNumVertices; i++) {
        const struct aiVector3D at = mesh->mVertices[i];
        finite &= isfinite(at.x) && isfinite(at.y) && isfinite(at.z);
    }
    note_if(import, mesh->mNumBones > 0, "skins beyond the stored pose");
    note_if(import, mesh->mNumAnimMeshes > 0, "morph targets");
    note_if(import, lines, "points or lines");
    note_if(import, !finite, "triangles whose corners are not finite");
    note_material(import, import->scene->mMaterials[mesh->mMaterialIndex]);
    // A missing material file already explains every such material.
    if (import->format == KT_MODEL_OBJ && import->model->missing_count == 0) {
        note_undefined(import, mesh->mMaterialIndex);
    }
}

bool kt_import_ignored(kt_import *import) {
    const struct aiScene *scene = import->scene;
    note_if(import, scene->mNumAnimations > 0, "animations");
    note_if(import, scene->mNumLights > 0, "lights");
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        note_mesh(import, scene->mMeshes[i]);
    }
    return true;
}

#endif
