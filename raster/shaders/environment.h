// Ambient light with a shape, for metals to mirror. It is a formula, so nothing is prefiltered.
#ifndef KT_SHADERS_ENVIRONMENT_H
#define KT_SHADERS_ENVIRONMENT_H

#include <karat/shader.h>

// As 1 - the cosine of the angle from a lamp's middle to its rim.
#define LAMP_SIZE 0.05f

// The light around a unit vector, as a surface of that roughness gathers it, less its average of 1.
KT_INLINE kt_float environment_excess(const kt_environment *environment, kt_float3 direction,
                                      kt_float roughness) {
    const kt_float height = kt_dot3(direction, kt_splat3(environment->up));
    const kt_float haze = kt_min(0.08f + 1.2f * roughness, 1.0f);
    kt_float excess = environment->sky * kt_clamp(height / haze, -1.0f, 1.0f);

    // Solid angle is linear in the cosine, so a rim that fades evenly about it keeps the energy.
    const kt_float blur = 0.006f + 1.1f * (roughness * roughness);
    const kt_float outer = LAMP_SIZE + blur, inner = kt_max(LAMP_SIZE - blur, 0.0f);
    const kt_float slope = 1.0f / (outer - inner), peak = 4.0f / (outer + inner);
    for (int index = 0; index < KT_ENVIRONMENT_LAMPS; index++) {
        const kt_vec4 lamp = environment->lamps[index];
        const kt_float cosine = kt_dot3(direction, kt_splat3((kt_vec3){lamp.x, lamp.y, lamp.z}));
        const kt_float inside = kt_sat((cosine - 1.0f + outer) * slope);
        excess += lamp.w * (inside * inside * (3.0f - 2.0f * inside) * peak - 1.0f);
    }
    return excess;
}

#endif
