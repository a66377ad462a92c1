// The twin of raster/shaders/geometry.c.
#include "surface_color.glsl"

VARYING float v_depth;

#if VERTEX
void vertex() {
    v_uv = in_uv.xy;
    v_color = in_color;
    v_depth = -(u_to_view * in_position).z;
    v_normal = mat3(u_normal_matrix) * in_normal.xyz;
}

#else
vec4 pixel() {
#if DISCARDS
    if (surface_color().a < u_alpha_cutoff) {
        discard;
    }
#endif
    vec3 normal = surface_normal();
    vec3 bytes = isnan(normal.x) ? vec3(128.0) : roundEven(normal * 127.0) + 128.0;
    return vec4(v_depth, dot(bytes, vec3(65536.0, 256.0, 1.0)), 0.0, 0.0);
}
#endif
