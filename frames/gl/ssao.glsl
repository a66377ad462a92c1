// The twin of raster/shaders/ssao.c.
#include "post_images.glsl"

#if !VERTEX
vec3 position, normal;
float inverse_radius_squared;

float spread_at(float depth) {
    return u_orthographic != 0 ? 1.0 : depth;
}

vec3 view_position(vec2 place, float depth) {
    return vec3((place - u_centre) * u_pixel_size * spread_at(depth), -depth);
}

float occlusion_from(vec2 offset) {
    vec2 place = gl_FragCoord.xy + offset;
    ivec2 texel = ivec2(place - 0.5);
    bool inside = is_on_screen(slot1, texel);
    float depth = texelFetch(slot1, inside ? texel : ivec2(0), 0).x;
    vec3 v = view_position(place, depth) - position;
    float squared = dot(v, v);
    float rise = max(dot(normal, v) * inversesqrt(squared) - u_bias, 0.0);
    float nearness = max(1.0 - squared * inverse_radius_squared, 0.0);
    return inside && depth != 0.0 && offset != vec2(0.0) ? rise * nearness : 0.0;
}

float quarter_turns(vec2 tap, vec2 turn, float reach) {
    vec2 o = roundEven((tap.x * turn + tap.y * vec2(-turn.y, turn.x)) * reach);
    return occlusion_from(o) + occlusion_from(vec2(-o.y, o.x)) + occlusion_from(-o) +
           occlusion_from(vec2(o.y, -o.x));
}

vec4 pixel() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 own = texelFetch(slot1, texel, 0).xy;
    if (own.x == 0.0) {
        return grey(1.0);
    }
    float pixel_size = abs(u_pixel_size.y * spread_at(own.x));
    float radius = u_radius_in_pixels != 0 ? u_radius * pixel_size : u_radius;
    float reach = min(u_radius_in_pixels != 0 ? u_radius : u_radius / pixel_size, 131072.0);
    position = view_position(gl_FragCoord.xy, own.x);
    normal = unpack_normal(own.y);
    inverse_radius_squared = 1.0 / (radius * radius);

    bvec2 odd = bvec2(texel & 1);
    vec2 turn = odd.y ? (odd.x ? vec2(5.0, 12.0) / 13.0 : vec2(20.0, 21.0) / 29.0)
                      : (odd.x ? vec2(12.0, 5.0) / 13.0 : vec2(1.0, 0.0));
    float sum = quarter_turns(vec2(0.25, 0.0), turn, reach) +
                quarter_turns(vec2(0.375, 0.375), turn, reach) +
                quarter_turns(vec2(0.25, 0.75), turn, reach) +
                quarter_turns(vec2(0.875, 0.375), turn, reach);
    return grey(sat(1.0 - u_strength * sum / 16.0));
}
#endif
