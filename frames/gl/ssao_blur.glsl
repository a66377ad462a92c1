// The twin of raster/shaders/ssao_blur.c.
#include "post_images.glsl"

#if !VERTEX
float depth, inverse_tolerance;
vec3 normal;

float likeness(vec2 other) {
    float nearness = max(1.0 - abs(other.x - depth) * inverse_tolerance, 0.0);
    float cosine = max(dot(normal, unpack_normal(other.y)), 0.0);
    float squared = cosine * cosine, fourth = squared * squared;
    return depth != 0.0 && other.x != 0.0 ? nearness * fourth * fourth : 0.0;
}

// The weighted occlusion, and the weight.
vec2 neighbour(int offset, float bell) {
    ivec2 texel = ivec2(gl_FragCoord.xy) + (u_vertical != 0 ? ivec2(0, offset) : ivec2(offset, 0));
    float weight = u_box != 0 ? 1.0 : bell * likeness(texelFetch(slot1, texel, 0).xy);
    return is_on_screen(slot0, texel) ? weight * vec2(texelFetch(slot0, texel, 0).x, 1.0) : vec2(0.0);
}

vec4 pixel() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 own = texelFetch(slot1, texel, 0).xy;
    depth = own.x;
    normal = unpack_normal(own.y);
    inverse_tolerance = 20.0 / abs(depth);
    vec2 sum = (u_box != 0 ? 1.0 : 6.0) * vec2(texelFetch(slot0, texel, 0).x, 1.0) +
               neighbour(-2, 1.0) + neighbour(-1, 4.0) + neighbour(1, 4.0) + neighbour(2, 1.0);
    return grey(sum.x / sum.y);
}
#endif
