// The step-with-ramps filter that gives light its cartoon look.
#ifndef KT_SHADERS_LIGHT_FILTER_H
#define KT_SHADERS_LIGHT_FILTER_H

#include <karat/shader.h>

// Each pivot adds its step once the level has climbed the ramp below it.
KT_INLINE kt_float light_filter_level(const kt_light_filter *filter, kt_float level) {
    const kt_float x = filter->unclamped ? level : kt_sat(level);
    const int32_t count = filter->pivot_count < KT_MAX_PIVOTS ? filter->pivot_count : KT_MAX_PIVOTS;
    kt_float sum = {0};
    float previous = 0;
    for (int32_t k = 0; k < count; k++) {
        const float pivot = filter->pivots[k];
        kt_float risen = kt_one_if(x >= pivot);
        if (filter->ramp > 0) {
            const kt_float slope = 1.0f + (x - pivot) / filter->ramp;
            risen = filter->unclamped && k == count - 1 ? kt_max(slope, 0.0f) : kt_sat(slope);
        }
        sum += (pivot - previous) * risen;
        previous = pivot;
    }
    return sum;
}

// For taps: 0 below the first ramp, 0.5 on it, 1 on the first step, and so on.
KT_INLINE kt_float light_filter_segment(const kt_light_filter *filter, kt_float level) {
    kt_float segment = {0};
    for (int32_t k = 0; k < filter->pivot_count && k < KT_MAX_PIVOTS; k++) {
        const float pivot = filter->pivots[k];
        segment += kt_select(level >= pivot, 1.0f, 0.5f * kt_one_if(level > pivot - filter->ramp));
    }
    return segment;
}

KT_INLINE_UNLESS_SMALL kt_float3 light_filter(const kt_pixel *px, const kt_light_filter *filter,
                                              kt_float3 light) {
    KT_TAP(px, "filter.input", light);
    kt_float3 filtered;
    if (filter->per_channel) {
        KT_TAP(px, "filter.segment",
               (kt_float3){light_filter_segment(filter, light.x),
                           light_filter_segment(filter, light.y),
                           light_filter_segment(filter, light.z)});
        filtered =
            (kt_float3){light_filter_level(filter, light.x), light_filter_level(filter, light.y),
                        light_filter_level(filter, light.z)};
    } else {
        // Scaling all channels by the brightest one's step keeps the hue.
        const kt_float peak = kt_max(kt_max(light.x, light.y), light.z);
        const kt_float step = light_filter_level(filter, peak);
        KT_TAP(px, "filter.peak", peak);
        KT_TAP(px, "filter.segment", light_filter_segment(filter, peak));
        KT_TAP(px, "filter.step", step);
        filtered = kt_scale3(light, kt_select(peak > 0.0f, step / peak, 0.0f));
    }
    KT_TAP(px, "filter.output", filtered);
    return filtered;
}

#endif
