// KHR_draco_mesh_compression.
#ifndef KT_MODEL_GLTF_DRACO_H
#define KT_MODEL_GLTF_DRACO_H

#include "data.h"

#include "model/assimp/answer.h"

// Starts as zeros, but for `file`.
typedef struct kt_gltf_draco {
    kt_gltf *file;
    kt_array streams; // see draco.c
    kt_answer answer;
} kt_gltf_draco;

// Returns its plan, or KT_GLTF_NONE for a primitive that needs no decoding.
uint32_t kt_gltf_plan_draco(kt_gltf_draco *draco, const json_t *primitive);
void kt_gltf_decode_draco(kt_gltf_draco *draco);
// Gives the accessors of that plan's primitive their data.
void kt_gltf_use_draco(kt_gltf_draco *draco, uint32_t plan);
void kt_gltf_free_draco(kt_gltf_draco *draco);

#endif
