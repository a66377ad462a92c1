// Lights a lightmap's texels with the surface shaders' own formula.
#include "light.h"

enum { GROUPS = KT_LIGHT_POINTS / KT_LANES };

typedef void sum_entry(const kt_light_list *list, kt_light_points *points);
sum_entry kt_sum_lights_portable, kt_sum_lights_neon, kt_sum_lights_sse2, kt_sum_lights_avx2,
    kt_sum_lights_avx512, kt_sum_lights_trace;

KT_INLINE kt_float load(const float *values, size_t group) {
    kt_float lanes;
    memcpy(&lanes, values + group * KT_LANES, sizeof lanes);
    return lanes;
}

KT_INLINE void store(float *values, size_t group, kt_float lanes) {
    memcpy(values + group * KT_LANES, &lanes, sizeof lanes);
}

KT_INLINE kt_float3 load3(float values[3][KT_LIGHT_POINTS], size_t group) {
    return (kt_float3){load(values[0], group), load(values[1], group), load(values[2], group)};
}

void KT_PER_ISA(kt_sum_lights)(const kt_light_list *list, kt_light_points *points) {
    const kt_pixel px = {.needed = kt_mask_of_bits(KT_ALL_LANES)};
    kt_float3 normals[GROUPS], sums[GROUPS];
    for (size_t group = 0; group < GROUPS; group++) {
        normals[group] = kt_normalize3(load3(points->normal, group));
        sums[group] = (kt_float3){0};
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const kt_light *light = &list->lights[list->chosen[i]];
        float strengths[KT_LIGHT_POINTS];
        for (size_t group = 0; group < GROUPS; group++) {
            store(strengths, group,
                  light_strength(&px, light, load3(points->position, group), normals[group]));
        }
        if (list->block) {
            list->block(list->user, list->chosen[i], strengths);
        }
        for (size_t group = 0; group < GROUPS; group++) {
            sums[group] =
                kt_add3(sums[group], kt_scale3(kt_splat3(light->color), load(strengths, group)));
        }
    }
    for (size_t group = 0; group < GROUPS; group++) {
        store(points->sum[0], group, sums[group].x);
        store(points->sum[1], group, sums[group].y);
        store(points->sum[2], group, sums[group].z);
    }
}

#if !defined(KT_EVERY_ISA) || defined(KT_PORTABLE)
void kt_light_points_sum(kt_isa isa, const kt_light_list *list, kt_light_points *points) {
    KT_STANDARD_MODE;
    static sum_entry *const entries[KT_ISA_COUNT] = {KT_CODE_LIST(kt_sum_lights)};
    entries[isa](list, points);
}
#endif
