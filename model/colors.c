// Mends the vertex colours that Assimp delivers.
#include "import.h"

#if KT_HAVE_ASSIMP

#include <assimp/scene.h>
#include <math.h>

static size_t channel_count(const struct aiMesh *mesh) {
    return mesh->mColors[0] ? 4 * (size_t)mesh->mNumVertices : 0;
}

// Scanners write OBJ colours from 0 to 255, and most programs those of OFF.
static bool has_byte_colors(const struct aiScene *scene) {
    bool above_one = false;
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        const float *channels = (const float *)scene->mMeshes[i]->mColors[0];
        for (size_t k = 0; k < channel_count(scene->mMeshes[i]); k++) {
            if (channels[k] != floorf(channels[k]) || channels[k] > 255) {
                return false;
            }
            above_one |= channels[k] > 1;
        }
    }
    return above_one;
}

static bool lacks_alpha(const struct aiMesh *mesh) {
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        if (mesh->mColors[0][i].a != 0) {
            return false;
        }
    }
    return true;
}

void kt_import_mend_colors(kt_import *import) {
    const bool bytes = (import->format == KT_MODEL_OBJ || import->format == KT_MODEL_OFF) &&
                       has_byte_colors(import->scene);
    for (uint32_t i = 0; i < import->scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = import->scene->mMeshes[i];
        if (!mesh->mColors[0] || !(bytes || (import->gltf_rgb_colors && lacks_alpha(mesh)))) {
            continue;
        }
        const float full = bytes ? 255 : 1;
        for (uint32_t k = 0; k < mesh->mNumVertices; k++) {
            struct aiColor4D *color = &mesh->mColors[0][k];
            *color = (struct aiColor4D){color->r / full, color->g / full, color->b / full, 1};
        }
    }
}

#endif
