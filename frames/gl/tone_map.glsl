// The twin of raster/shaders/tone_map.h.
vec3 neutral_tones(vec3 light) {
    const float sheen = 0.04, knee = 0.76, bleaching = 0.15, headroom = 1.0 - knee;
    float least = min(min(min(light.r, light.g), light.b), 2.0 * sheen);
    vec3 color = light - (least - least * least * (0.25 / sheen));
    float peak = max(max(color.r, color.g), color.b);
    float squeezed = 1.0 - headroom * headroom / (peak + (headroom - knee));
    float kept = 1.0 / (bleaching * (peak - squeezed) + 1.0);
    return peak > knee ? color * (squeezed * kept / peak) + squeezed * (1.0 - kept) : color;
}
