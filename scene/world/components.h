// The state of the basic components, whose fields components.c describes.
// Bools and enums are int32_t.
#ifndef KT_SCENE_COMPONENTS_H
#define KT_SCENE_COMPONENTS_H

#include "light_components.h"

typedef struct kt_scene_state {
    int32_t version, width, height;
    kt_vec4 background;
    int32_t msaa; // the base-2 logarithm of the samples
    int32_t srgb;
    int32_t legacy, convention, reversed_depth, clear_stencil;
    int32_t tone_mapping;
    char *tags;
} kt_scene_state;

typedef struct kt_entity_state {
    char *name, *type;
} kt_entity_state;

typedef struct kt_transform_state {
    kt_vec3 position, look_at, up, rotation, scale;
    kt_mat4 matrix;
} kt_transform_state;

enum { KT_PERSPECTIVE, KT_ORTHOGRAPHIC, KT_PIXEL_PROJECTION };

typedef struct kt_camera_state {
    int32_t projection;
    float fov, ortho_height, z_near, z_far, min_aspect;
    int32_t active;
    char *model, *view;
} kt_camera_state;

typedef enum kt_shape {
    KT_CUBE,
    KT_PLANE,
    KT_QUAD,
    KT_DISC,
    KT_SPHERE,
    KT_CYLINDER,
    KT_CONE,
    KT_TORUS,
    KT_CAPSULE,
    KT_HEX_PRISM,
    KT_PYRAMID
} kt_shape;

typedef struct kt_mesh_state {
    char *src, *variant;
    float time;
    int32_t shape, segments;
    float thickness;
    int32_t topology;
    float size;
    kt_numbers positions, normals, uvs, colors;
    kt_vec2 uv_scale;
    int32_t cast_shadow, cull_shadow, receive_shadow, moving;
} kt_mesh_state;

typedef enum kt_blending { KT_OPAQUE, KT_ALPHA_BLENDED, KT_ADDITIVE, KT_FOG } kt_blending;

// This continues kt_shading.
enum { KT_SHADING_OF_MODEL = KT_PBR + 1 };

// Where a texture is read.
typedef struct kt_uv_state {
    int32_t set;
    kt_vec3 rows[2];
} kt_uv_state;

typedef struct kt_map_state {
    char *src;
    kt_uv_state uv;
} kt_map_state;

typedef struct kt_material_state {
    int32_t shading;
    kt_vec4 color;
    char *texture;
    int32_t filter, wrap, blend;
    float alpha_cutoff;
    int32_t cull, depth_test, depth_write;
    float depth_bias, depth_slope_bias, depth_bias_limit;
    int32_t masked_channels;
    int32_t stencil_test, stencil_reference, stencil_read_mask, stencil_write_mask;
    int32_t stencil_fail, stencil_depth_fail, stencil_pass;
    kt_uv_state texture_uv;
    float metallic, roughness, glossiness;
    kt_vec3 specular, emissive;
    float normal_scale, occlusion_strength;
    kt_map_state maps[KT_MAP_COUNT];
} kt_material_state;

typedef enum kt_pattern {
    KT_CHECKER,
    KT_BRICKS,
    KT_TILES,
    KT_STRIPES,
    KT_DOTS,
    KT_NOISE,
    KT_GRADIENT
} kt_pattern;

// Has no pointers and no padding, so its bytes identify the texture.
typedef struct kt_pattern_state {
    int32_t kind;
    kt_vec4 color_a, color_b;
    kt_vec2 tiling;
    float gap, variation;
    int32_t seed, size;
} kt_pattern_state;

#endif
