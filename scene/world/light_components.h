// The state of lights and of the light filter.
#ifndef KT_SCENE_LIGHT_COMPONENTS_H
#define KT_SCENE_LIGHT_COMPONENTS_H

#include "numbers.h"

typedef struct kt_filter_state {
    kt_numbers pivots;
    float ramp;
    int32_t clamp, per_light, per_channel, filters_ambient;
} kt_filter_state;

// This continues kt_light_kind.
enum { KT_AMBIENT_LIGHT = KT_SPOT_LIGHT + 1 };

typedef struct kt_light_state {
    int32_t kind;
    kt_vec4 color;
    float intensity, radius, cone, softness;
    int32_t shadow, shadow_size;
    float shadow_extent, shadow_bias, shadow_slope_bias, shadow_normal_offset;
    float shadow_gain;
    int32_t shadow_clamp;
    float shadow_exponent, shadow_over_darkening, shadow_min_variance, shadow_bleed_reduction;
    int32_t baked, inverse_square, studio;
} kt_light_state;

#endif
