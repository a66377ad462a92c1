// What a sampler's settings spare a read.
#ifndef KT_GLSL_CODE_SAMPLERS_H
#define KT_GLSL_CODE_SAMPLERS_H

#include <karat/shader.h>

KT_INLINE bool kt_glsl_shrinks_by_nearest(const kt_sampler *sampler) {
    return sampler->filter == KT_NEAREST || sampler->filter == KT_NEAREST_MIP_LINEAR ||
           sampler->filter == KT_NEAREST_MIP_NEAREST;
}

KT_INLINE bool kt_glsl_magnifies_by_nearest(const kt_sampler *sampler) {
    return sampler->mag_filter ? sampler->mag_filter == KT_MAG_NEAREST
                               : kt_glsl_shrinks_by_nearest(sampler);
}

// Whether derivatives and levels of detail change nothing for a sampler that has a texture.
KT_INLINE bool kt_glsl_ignores_lod(const kt_sampler *sampler) {
    return (sampler->filter == KT_LINEAR || sampler->filter == KT_NEAREST ||
            kt_level_count(sampler) == 1) &&
           kt_glsl_shrinks_by_nearest(sampler) == kt_glsl_magnifies_by_nearest(sampler) &&
           !(sampler->extras && sampler->extras->anisotropy > 1);
}

#endif
