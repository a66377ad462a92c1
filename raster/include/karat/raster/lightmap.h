// Baked light, as the stock shaders take it, and the light formula for those who bake it.
#ifndef KARAT_RASTER_LIGHTMAP_H
#define KARAT_RASTER_LIGHTMAP_H

#include "lighting.h"

// From a mesh's KT_UV2 to its place in the texture at KT_SLOT_LIGHTMAP.
typedef struct kt_lightmap_placement {
    kt_vec2 scale, offset;
    float headroom;    // the light that a texel of 1 stands for
    float back_offset; // added to u on back faces
} kt_lightmap_placement;

enum { KT_LIGHT_POINTS = 64 };

// Points on surfaces, by component. Normals may have any length.
typedef struct kt_light_points {
    float position[3][KT_LIGHT_POINTS], normal[3][KT_LIGHT_POINTS];
    float sum[3][KT_LIGHT_POINTS];
} kt_light_points;

// Scales the strength of light number `light` at each point by the share that arrives there.
typedef void kt_light_blocker(void *user, uint32_t light, float strengths[KT_LIGHT_POINTS]);

typedef struct kt_light_list {
    const kt_light *lights;
    const uint32_t *chosen; // indices into `lights`, in the order of summing
    uint32_t count;
    kt_light_blocker *block; // may be NULL
    void *user;
} kt_light_list;

// Sets points->sum to the light that the surface shaders compute there without shadow maps.
// `isa` is a context's.
void kt_light_points_sum(kt_isa isa, const kt_light_list *list, kt_light_points *points);

#endif
