// How a surface reflects light: the model of glTF 2.0, appendix B.
#ifndef KT_SHADERS_BRDF_H
#define KT_SHADERS_BRDF_H

#include <karat/shader.h>

// A perfect mirror would show no point light at all.
#define LEAST_ROUGHNESS 0.03125f

typedef struct finish {
    kt_float3 diffuse, specular; // the shares of each kind of reflection, seen head-on
    kt_float roughness;
} finish;

KT_INLINE finish metallic_finish(kt_float3 color, kt_float metallic, kt_float roughness) {
    const kt_float dielectric = 1.0f - metallic, sheen = 0.04f * dielectric;
    return (finish){kt_scale3(color, 0.96f * dielectric),
                    kt_add3(kt_scale3(color, metallic), (kt_float3){sheen, sheen, sheen}),
                    kt_clamp(roughness, LEAST_ROUGHNESS, 1.0f)};
}

KT_INLINE finish glossy_finish(kt_float3 color, kt_float3 specular, kt_float glossiness) {
    const kt_float rest = 1.0f - kt_max(kt_max(specular.x, specular.y), specular.z);
    const kt_float3 entering = {1.0f - specular.x, 1.0f - specular.y, 1.0f - specular.z};
    return (finish){kt_mul3(kt_scale3(color, rest), entering), specular,
                    kt_clamp(1.0f - glossiness, LEAST_ROUGHNESS, 1.0f)};
}

// Schlick's Fresnel term: the share of the light that a slant turns into plain reflection.
KT_INLINE kt_float grazing_share(kt_float cosine) {
    const kt_float slant = 1.0f - cosine, squared = slant * slant;
    return squared * squared * slant;
}

KT_INLINE kt_float3 specular_at(const finish *f, kt_float grazing) {
    const kt_float3 scaled = kt_scale3(f->specular, 1.0f - grazing);
    return kt_add3(scaled, (kt_float3){grazing, grazing, grazing});
}

// What all lights share. The vectors have unit length.
typedef struct sight {
    kt_float3 normal, to_eye;
    kt_float facing;  // n.v
    kt_float alpha2;  // the roughness to the fourth
    kt_float masking; // smith_root() of n.v
} sight;

KT_INLINE kt_float smith_root(kt_float alpha2, kt_float cosine) {
    return kt_sqrt(alpha2 + (1.0f - alpha2) * (cosine * cosine));
}

KT_INLINE sight sight_of(const finish *f, kt_float3 normal, kt_float3 to_eye) {
    const kt_float alpha = f->roughness * f->roughness, facing = kt_dot3(normal, to_eye);
    return (sight){normal, to_eye, facing, alpha * alpha, smith_root(alpha * alpha, facing)};
}

// Pi times the BRDF, for a unit vector to a light above the surface.
KT_INLINE kt_float3 brdf(const kt_pixel *px, const finish *f, const sight *s, kt_float3 to_light) {
    // The half vector is left unnormalised. Its sine comes from a cross product, since in a sharp
    // highlight 1 - cosine^2 has no digits left.
    const kt_float3 half = kt_add3(to_light, s->to_eye), across = kt_cross(s->normal, half);
    const kt_float lit = kt_dot3(s->normal, to_light), along = lit + s->facing;
    const kt_float squared = kt_dot3(half, half);
    const kt_float spread = kt_dot3(across, across) + s->alpha2 * (along * along);
    const kt_float shadowing = kt_abs(s->facing) * smith_root(s->alpha2, lit) + lit * s->masking;
    const kt_float ratio = 0.5f * s->alpha2 * (squared * squared) / (spread * spread * shadowing);
    const kt_float lobe = kt_select(along > 0.0f, kt_min(ratio, 0x1p60f), 0.0f);
    const kt_float grazing = grazing_share(0.5f * kt_sqrt(squared));
    KT_TAP(px, "brdf.lobe", lobe);
    KT_TAP(px, "brdf.fresnel", specular_at(f, grazing));
    return kt_add3(kt_scale3(f->diffuse, 1.0f - grazing), kt_scale3(specular_at(f, grazing), lobe));
}

#endif
