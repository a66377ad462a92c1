// The twin of raster/shaders/light_filter.h.
float light_filter_level(float level) {
    const int count = min(u_filter_pivot_count, 8);
    float x = u_filter_unclamped != 0 ? level : sat(level);
    float per_ramp = 1.0 / u_filter_ramp, sum = 0.0, previous = 0.0;
    for (int k = 0; k < count; k++) {
        float pivot = u_filter_pivots[k];
        float slope = 1.0 + (x - pivot) * per_ramp;
        float ramped = u_filter_unclamped != 0 && k == count - 1 ? max(slope, 0.0) : sat(slope);
        sum += (pivot - previous) * (u_filter_ramp > 0.0 ? ramped : step(pivot, x));
        previous = pivot;
    }
    return sum;
}

vec3 light_filter(vec3 light) {
    if (u_filter_per_channel != 0) {
        return vec3(light_filter_level(light.r), light_filter_level(light.g),
                    light_filter_level(light.b));
    }
    float peak = max(max(light.r, light.g), light.b);
    return light * (peak > 0.0 ? light_filter_level(peak) / peak : 0.0);
}
