// The twin of raster/shaders/esm.h.
float esm_shadow(Record light, vec2 at, float depth) {
    vec4 z = fetch_square(slot2, at);
    bvec2 weighs = greaterThan(fract(at), vec2(0.0));
    z = mix(z.xxxx, z, bvec4(true, weighs, all(weighs)));
    float rate = light.shadow_exponent * 1.44269504, farthest = max(max(z.x, z.y), max(z.z, z.w));
    float lead = rate * (farthest - depth) + log2(blend_taps(at, exp2(rate * (z - farthest))));
    return exp2(min(light.shadow_over_darkening * lead, 0.0));
}
