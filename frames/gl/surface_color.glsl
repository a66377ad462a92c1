// The twin of raster/shaders/surface_color.h.
VARYING vec2 v_uv;
VARYING vec3 v_normal;
VARYING vec4 v_color;

#if !VERTEX
vec4 surface_color() {
    vec4 color = u_color;
#if HAS_ATTRIBUTE(KT_COLOR)
    color *= v_color;
#endif
#if HAS_TEXTURE(0)
    color *= texture(slot0, v_uv);
#endif
    return color;
}

vec3 surface_normal() {
    return normalize(gl_FrontFacing ? v_normal : -v_normal);
}
#endif
