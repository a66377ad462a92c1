// The state of <ssao> and <fxaa>.
#ifndef KT_SCENE_POST_COMPONENTS_H
#define KT_SCENE_POST_COMPONENTS_H

#include <karat/raster.h>

enum { KT_BILATERAL_BLUR, KT_BOX_BLUR, KT_NO_BLUR };

typedef struct kt_ssao_state {
    int32_t enabled;
    float radius, screen_radius, bias, strength;
    int32_t blur, show;
} kt_ssao_state;

enum { KT_FXAA_AUTO, KT_FXAA_AO, KT_FXAA_FINAL };

typedef struct kt_fxaa_state {
    int32_t enabled, apply;
    kt_fxaa_uniforms quality;
} kt_fxaa_state;

#endif
