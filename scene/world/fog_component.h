// The state of <fog-of-war>.
#ifndef KT_SCENE_FOG_COMPONENT_H
#define KT_SCENE_FOG_COMPONENT_H

#include <karat/raster.h>

enum { KT_SUBTRACTED_FOG, KT_MULTIPLIED_FOG };

typedef struct kt_fog_state {
    int32_t enabled;
    char *cells;
    float radius, base, height, margin;
    int32_t mode;
    kt_vec4 color;
    float factor;
} kt_fog_state;

#endif
