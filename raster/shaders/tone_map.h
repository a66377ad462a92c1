// Khronos' PBR Neutral tone mapping, which leaves colours alone until they near white.
#ifndef KT_SHADERS_TONE_MAP_H
#define KT_SHADERS_TONE_MAP_H

#include <karat/shader.h>

KT_INLINE kt_float3 neutral_tones(const kt_pixel *px, kt_float3 light) {
    const float sheen = 0.04f, knee = 0.76f, bleaching = 0.15f, headroom = 1 - knee;
    const kt_float least = kt_min(kt_min(kt_min(light.x, light.y), light.z), 2 * sheen);
    const kt_float toe = least - least * least * (0.25f / sheen);
    const kt_float3 color = kt_sub3(light, (kt_float3){toe, toe, toe});
    const kt_float peak = kt_max(kt_max(color.x, color.y), color.z);
    const kt_mask bright = peak > knee;
    if (!kt_any_needed(px, bright)) {
        return color;
    }
    const kt_float squeezed = 1.0f - headroom * headroom / (peak + (headroom - knee));
    const kt_float kept = 1.0f / (bleaching * (peak - squeezed) + 1.0f);
    const kt_float scale = squeezed * kept / peak, white = squeezed * (1.0f - kept);
    return (kt_float3){kt_select(bright, color.x * scale + white, color.x),
                       kt_select(bright, color.y * scale + white, color.y),
                       kt_select(bright, color.z * scale + white, color.z)};
}

#endif
