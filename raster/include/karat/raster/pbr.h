// The shader of physically based surfaces, and its uniforms. docs/shading.md has the formulas.
#ifndef KARAT_RASTER_PBR_H
#define KARAT_RASTER_PBR_H

#include "stock.h"

// Its samplers continue those of the surface shaders.
enum {
    KT_SLOT_SURFACE_MAP = KT_SLOT_OCCLUSION + 1, // roughness in green and metal in blue
    KT_SLOT_NORMAL_MAP,    // needs KT_CUSTOM0: the tangent, and in w the sign of the bitangent
    KT_SLOT_OCCLUSION_MAP, // in red
    KT_SLOT_EMISSIVE_MAP,
    KT_PBR_MAPS = 4
};

// A map is read at (dot(u, p), dot(v, p)), where p is the x and y of an attribute, and then 1.
typedef struct kt_map_placement {
    int32_t attribute; // 0: it is read where the colour texture is, which is faster
    kt_vec3 u, v;
} kt_map_placement;

enum { KT_ENVIRONMENT_LAMPS = 3 };

// Gathers ambient light into a brighter sky and some round lamps, and keeps its average.
typedef struct kt_environment {
    int32_t enabled;
    kt_vec3 color; // the part of the ambient light that it shapes
    kt_vec3 up;
    float sky;                           // the share that moves from below the horizon to above it
    kt_vec4 lamps[KT_ENVIRONMENT_LAMPS]; // the unit vector towards each, and its share
} kt_environment;

typedef struct kt_pbr_uniforms {
    kt_surface_uniforms surface; // its `shading` and `filter` play no part
    kt_vec4 eye;                 // the camera's place and 1, or the direction towards it and 0
    int32_t mirrored;            // kt_mat4_mirrors(surface.world)
    float metallic, roughness;
    int32_t glossy; // these two replace those, and the surface map holds them in RGB and alpha
    kt_vec3 specular;
    float glossiness;
    float normal_scale, occlusion_strength;
    kt_vec3 emissive;
    kt_map_placement surface_map, normal_map, occlusion_map, emissive_map;
    kt_environment environment;
    int32_t tone_mapped; // by Khronos' PBR Neutral
} kt_pbr_uniforms;

// glTF's material, lit by the draw's kt_light records, and the same with an alpha test.
extern const kt_shader kt_shader_pbr, kt_shader_pbr_cutout;

#endif
