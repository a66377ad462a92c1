// The twin of raster/shaders/pcf.h.
float hard_shadow(Record light, vec2 at, float depth) {
    return float(fetch(slot1, ivec2(at)).x - light.shadow_bias < depth);
}

float pcf_shadow(Record light, vec2 at, float depth) {
#if HAS_DEPTH_TEXTURE(1)
    vec2 in_atlas = (at + 0.5) / vec2(textureSize(compare1, 0));
    return textureLod(compare1, vec3(in_atlas, depth + light.shadow_bias), 0.0);
#else
    return blend_taps(at, vec4(lessThan(fetch_square(slot1, at) - light.shadow_bias, vec4(depth))));
#endif
}
