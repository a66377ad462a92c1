// The names of kt_surface_uniforms, for each shader whose uniforms start with them.
#ifndef KT_SHADERS_SURFACE_FIELDS_H
#define KT_SHADERS_SURFACE_FIELDS_H

#include "lightmap.h"

// clang-format off
#define SURFACE_FIELDS                                     \
    KT_UNIFORM(kt_surface_uniforms, world),                \
    KT_UNIFORM(kt_surface_uniforms, normal_matrix),        \
    KT_UNIFORM(kt_surface_uniforms, color),                \
    KT_UNIFORM(kt_surface_uniforms, shading),              \
    KT_UNIFORM(kt_surface_uniforms, translucent),          \
    KT_UNIFORM(kt_surface_uniforms, alpha_cutoff),         \
    KT_UNIFORM(kt_surface_uniforms, ignores_shadows),      \
    KT_UNIFORM(kt_surface_uniforms, ambient),              \
    KT_UNIFORM(kt_surface_uniforms, filter.pivot_count),   \
    KT_UNIFORM_ARRAY(kt_surface_uniforms, filter.pivots),  \
    KT_UNIFORM(kt_surface_uniforms, filter.ramp),          \
    KT_UNIFORM(kt_surface_uniforms, filter.unclamped),     \
    KT_UNIFORM(kt_surface_uniforms, filter.per_light),     \
    KT_UNIFORM(kt_surface_uniforms, filter.per_channel),   \
    KT_UNIFORM(kt_surface_uniforms, filter.filters_ambient),\
    LIGHTMAP_FIELDS(kt_surface_uniforms)
// clang-format on

#endif
