// The twin of raster/shaders/vsm.h. The slot's filter must be linear.
float vsm_shadow(Record light, vec2 at, float depth) {
    vec2 moments = textureLod(slot3, (at + 0.5) / vec2(textureSize(slot3, 0)), 0.0).xy;
    float variance = max(moments.y - moments.x * moments.x, light.shadow_min_variance);
    float behind = max(depth - moments.x, 0.0);
    float bound = variance / (variance + behind * behind);
    return sat((bound - light.shadow_bleed_reduction) / (1.0 - light.shadow_bleed_reduction));
}
