// Materials, and the images that they use.
#ifndef KT_MODEL_GLTF_MATERIALS_H
#define KT_MODEL_GLTF_MATERIALS_H

#include "data.h"

// What a material needs of its meshes.
typedef struct kt_gltf_material {
    bool read;
    uint32_t number;                   // in the model
    uint32_t sets[KT_ATTRIBUTE_COUNT]; // the TEXCOORD that a texture reads there, or KT_GLTF_NONE
    kt_vec3 u, v;                      // the colour texture's transform
    const kt_model_map *normal_map;    // or NULL
} kt_gltf_material;

typedef struct kt_gltf_materials {
    kt_gltf *file;
    uint32_t variant;
    kt_gltf_material plain; // for primitives that name none
    kt_array images, uses;  // see images.c
} kt_gltf_materials;

// Finish them after a failure too: that decodes the images, if all went well.
void kt_gltf_start_materials(kt_gltf_materials *materials, kt_gltf *file);
void kt_gltf_finish_images(kt_gltf_materials *materials);

// Adds it to the model when it is first used. NULL after a failure.
const kt_gltf_material *kt_gltf_material_of(kt_gltf_materials *materials, const json_t *primitive);
// Sets the sampler's state now, and its texture when the images are finished.
void kt_gltf_use_texture(kt_gltf_materials *materials, uint32_t texture, bool holds_color,
                         kt_sampler *sampler);
// After the images.
void kt_gltf_finish_materials(kt_model *model);

#endif
