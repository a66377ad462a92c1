// The twin of raster/shaders/shadow_taps.h. A position is in texels of the atlas, centres whole.
vec2 shadow_taps_at(Record light, float face_x, vec2 uv, float shift) {
    float size = float(light.shadow_size);
    return clamp(uv * size + shift, 0.0, size - 1.0) +
           vec2(float(light.shadow_x) + face_x, light.shadow_y);
}

vec4 fetch_square(sampler2D slot, vec2 at) {
    ivec2 first = ivec2(at);
    return vec4(fetch(slot, first).x, fetch(slot, first + ivec2(1, 0)).x,
                fetch(slot, first + ivec2(0, 1)).x, fetch(slot, first + 1).x);
}

float blend_taps(vec2 at, vec4 values) {
    vec2 weights = fract(at), columns = mix(values.xy, values.zw, weights.y);
    return mix(columns.x, columns.y, weights.x);
}
