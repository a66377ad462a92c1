// The state of <lightmaps>.
#ifndef KT_SCENE_LIGHTMAP_COMPONENT_H
#define KT_SCENE_LIGHTMAP_COMPONENT_H

#include <stdint.h>

typedef struct kt_lightmaps_state {
    int32_t enabled;
    float density;
    int32_t gutter, atlas_size;
    float headroom;
    int32_t memory_limit;
} kt_lightmaps_state;

enum { KT_MOST_HEADROOM = 256 };

// For a scene without the component.
extern const kt_lightmaps_state kt_lightmaps_defaults;

#endif
