// What the twins of raster/shaders/shadow_blur.c share.
#if VERTEX
void vertex() {}
#else
#define BINOMIAL(f) ((f(0) + f(4) + 4.0 * (f(1) + f(3)) + 6.0 * f(2)) * (1.0 / 16.0))

// Linear depth and its square.
vec2 read_tap(int tap) {
    vec2 along = u_along_columns != 0 ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
    vec2 at = clamp(floor(gl_FragCoord.xy) + along * float(tap - 2), u_first, u_last);
    vec2 stored = texelFetch(slot0, ivec2(at), 0).xy;
    if (u_along_columns != 0) {
        return stored;
    }
    float z = 1.0 - stored.x;
    if (u_radial != 0) {
        float far_over_w = 1.0 + stored.x * (1.0 / u_near_share - 1.0);
        z = min(length(vec3((at - u_axis) * u_texel_slope, 1.0)) / far_over_w, 1.0);
    }
    return vec2(z, z * z);
}
#endif
