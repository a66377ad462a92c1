// The names of a kt_light's fields.
#ifndef KT_SHADERS_LIGHT_FIELDS_H
#define KT_SHADERS_LIGHT_FIELDS_H

#include <karat/shader.h>

static const kt_uniform light_fields[] = {
    KT_UNIFORM(kt_light, kind),
    KT_UNIFORM(kt_light, color),
    KT_UNIFORM(kt_light, position),
    KT_UNIFORM(kt_light, direction),
    KT_UNIFORM(kt_light, radius),
    KT_UNIFORM(kt_light, cone_cosine),
    KT_UNIFORM(kt_light, cone_scale),
    KT_UNIFORM(kt_light, shadow.kind),
    KT_UNIFORM(kt_light, shadow.matrix),
    KT_UNIFORM(kt_light, shadow.x),
    KT_UNIFORM(kt_light, shadow.y),
    KT_UNIFORM(kt_light, shadow.size),
    KT_UNIFORM(kt_light, shadow.bias),
    KT_UNIFORM(kt_light, shadow.normal_offset),
    KT_UNIFORM(kt_light, shadow.texel_centre),
    KT_UNIFORM(kt_light, shadow.gain),
    KT_UNIFORM(kt_light, shadow.unclamped),
    KT_UNIFORM(kt_light, shadow.cube),
    KT_UNIFORM(kt_light, shadow.positive_faces),
    KT_UNIFORM(kt_light, shadow.negative_faces),
    KT_UNIFORM(kt_light, shadow.per_distance),
    KT_UNIFORM(kt_light, shadow.exponent),
    KT_UNIFORM(kt_light, shadow.over_darkening),
    KT_UNIFORM(kt_light, shadow.min_variance),
    KT_UNIFORM(kt_light, shadow.bleed_reduction),
    KT_UNIFORM(kt_light, inverse_square),
};

#endif
