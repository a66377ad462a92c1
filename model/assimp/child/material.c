// Assimp's AI_MATKEY macros expand to `key, type, index`.
#include "child.h"

#include <assimp/material.h>

// The first of these that a material has serves as the map.
static const enum aiTextureType SOURCES[KT_WIRE_MAP_COUNT][2] = {
    [KT_WIRE_COLOR] = {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR},
    [KT_WIRE_OPACITY] = {aiTextureType_OPACITY},
    [KT_WIRE_NORMAL] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA},
    [KT_WIRE_BUMP] = {aiTextureType_HEIGHT},
    [KT_WIRE_EMISSIVE] = {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR},
    [KT_WIRE_OCCLUSION] = {aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP},
    [KT_WIRE_ROUGHNESS] = {aiTextureType_DIFFUSE_ROUGHNESS},
    [KT_WIRE_METAL] = {aiTextureType_METALNESS},
    [KT_WIRE_SPECULAR] = {aiTextureType_SPECULAR, aiTextureType_SHININESS},
    [KT_WIRE_REFLECTION] = {aiTextureType_REFLECTION},
    [KT_WIRE_DISPLACEMENT] = {aiTextureType_DISPLACEMENT}};

static int integer(const struct aiMaterial *material, const char *key, unsigned type,
                   unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static float number(const struct aiMaterial *material, const char *key, unsigned type,
                    unsigned index) {
    float value = -1;
    aiGetMaterialFloatArray(material, key, type, index, &value, &(unsigned){1});
    return value;
}

static void put_string(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index) {
    struct aiString text = {0};
    aiGetMaterialString(material, key, type, index, &text);
    put_text(text.data);
}

static enum aiTextureType source_of(const struct aiMaterial *material, int kind) {
    for (int i = 0; i < 2 && SOURCES[kind][i]; i++) {
        if (aiGetMaterialTextureCount(material, SOURCES[kind][i]) > 0) {
            return SOURCES[kind][i];
        }
    }
    return SOURCES[kind][0];
}

static kt_wire_wrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) {
        return KT_WIRE_CLAMP;
    }
    return mode == aiTextureMapMode_Mirror ? KT_WIRE_MIRROR : KT_WIRE_REPEAT;
}

static kt_wire_map map_of(const struct aiMaterial *material, enum aiTextureType type) {
    struct aiUVTransform moved = {.mScaling = {1, 1}};
    unsigned count = sizeof moved / sizeof(float);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&moved, &count);
    return (kt_wire_map){.layers = aiGetMaterialTextureCount(material, type),
                         .projected =
                             integer(material, AI_MATKEY_MAPPING(type, 0)) != aiTextureMapping_UV,
                         .uv_set = (uint32_t)integer(material, AI_MATKEY_UVWSRC(type, 0)),
                         .wraps = {wrap_of(integer(material, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                                   wrap_of(integer(material, AI_MATKEY_MAPPINGMODE_V(type, 0)))},
                         .offset = {moved.mTranslation.x, moved.mTranslation.y},
                         .scale = {moved.mScaling.x, moved.mScaling.y},
                         .radians = moved.mRotation};
}

void put_material(const struct aiMaterial *material) {
    struct aiColor4D color = {1, 1, 1, 1}, glow = {0};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    // The PBR materials of 3ds Max leave that black.
    aiGetMaterialColor(material, "$raw.3dsMax|main|basecolor", 0, 0, &color);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    kt_wire_material sent = {.color = {color.r, color.g, color.b, color.a},
                             .emissive = {glow.r, glow.g, glow.b},
                             .opacity = number(material, AI_MATKEY_OPACITY),
                             .metallic = number(material, AI_MATKEY_METALLIC_FACTOR),
                             .roughness = number(material, AI_MATKEY_ROUGHNESS_FACTOR),

                             .two_sided = integer(material, AI_MATKEY_TWOSIDED) != 0};
    for (int kind = 0; kind < KT_WIRE_MAP_COUNT; kind++) {
        sent.maps[kind] = map_of(material, source_of(material, kind));
    }
    put_string(material, AI_MATKEY_NAME);
    put(&sent, sizeof sent);
    for (int kind = 0; kind < KT_WIRE_MAP_COUNT; kind++) {
        put_string(material, AI_MATKEY_TEXTURE(source_of(material, kind), 0));
    }
}
