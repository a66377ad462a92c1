// Lights, their shadows and the light filter, as the stock shaders take them.
#ifndef KARAT_RASTER_LIGHTING_H
#define KARAT_RASTER_LIGHTING_H

#include "math.h"
#include "program.h"

enum { KT_MAX_PIVOTS = 8 };

// The cel look: steps of light, each with a short ramp below its pivot.
typedef struct kt_light_filter {
    int32_t pivot_count;
    float pivots[KT_MAX_PIVOTS]; // rising, in (0, 1]
    float ramp;                  // 0: hard steps
    int32_t unclamped;           // the last ramp keeps climbing above 1
    int32_t per_light;           // filter each light, not their sum
    int32_t per_channel;         // filter R, G and B apart, not the brightest
    int32_t filters_ambient;     // add ambient light before the filter, not after
} kt_light_filter;

// Pivots 1/3, 2/3 and 1, with ramps of 0.05.
kt_light_filter kt_light_filter_default(void);

typedef enum kt_light_kind { KT_POINT_LIGHT, KT_DIRECTIONAL_LIGHT, KT_SPOT_LIGHT } kt_light_kind;
typedef enum kt_shadow_kind {
    KT_SHADOW_NONE,
    KT_SHADOW_HARD, // these two read reversed depth, 1 - z/w, from KT_SLOT_DEPTH_SHADOWS
    KT_SHADOW_PCF,
    KT_SHADOW_ESM, // blurred linear depth, as KT_R32F in KT_SLOT_ESM_SHADOWS
    KT_SHADOW_VSM  // the same and its square, as KT_RG32F in KT_SLOT_VSM_SHADOWS
} kt_shadow_kind;

// Where a light's shadow map lies in its atlas, and how to read it. docs/shadows.md has the rules.
typedef struct kt_shadow {
    int32_t kind; // kt_shadow_kind
    // To clip space (x, y, z, w): from the world, or for a cube from the view space of a face.
    kt_mat4 matrix;
    int32_t x, y, size;  // the map's square, in texels
    float bias;          // in units of the stored depth
    float normal_offset; // moves the receiver along its normal, in world units times w
    float texel_centre;  // 0.5, or 0 for a map drawn under KT_D3D9
    float gain;          // scales the filtered result
    int32_t unclamped;   // which may then exceed 1

    int32_t cube; // the map has a face for each axis, around the light's position
    // How many texels right of x each face starts. A negative one has no map, and no shadow.
    kt_vec3 positive_faces, negative_faces;

    float per_distance;                  // linear depth per world unit from a point or spot light
    float exponent, over_darkening;      // of ESM
    float min_variance, bleed_reduction; // of VSM
} kt_shadow;

// One direction of the (1, 4, 6, 4, 1)/16 blur, over one square of the texture in slot 0. Draw it
// to the same square of the target. Along rows it reads reversed depth, and makes it linear.
typedef struct kt_shadow_blur {
    int32_t along_columns;
    kt_vec2 first, last; // the square's corner texels
    float exponent;      // of ESM

    int32_t radial;    // the map is in perspective, and needs the fields below
    float near_share;  // the near plane's distance over the far one's
    kt_vec2 axis;      // where the light's axis meets the texture, with texel centres whole
    float texel_slope; // a texel's width at a distance of 1
} kt_shadow_blur;

extern const kt_shader kt_shader_esm_blur, kt_shader_vsm_blur;

// One record of the surface shaders. Everything is in world space.
typedef struct kt_light {
    int32_t kind;  // kt_light_kind
    kt_vec3 color; // times intensity
    kt_vec3 position;
    kt_vec3 direction; // in which the light travels; unit length
    float radius;
    float cone_cosine; // of the angle from the axis where a spot light ends
    float cone_scale;  // the cone's factor is sat((cosine - cone_cosine) * cone_scale)
    kt_shadow shadow;
    int32_t inverse_square; // it fades as glTF's lights do, with distance and across its cone
} kt_light;

#endif
