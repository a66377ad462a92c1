// The twin of raster/shaders/lightmap.h.
#if VERTEX
vec2 lightmap_uv() {
    return in_uv2.xy * u_lightmap_scale + u_lightmap_offset;
}
#else
vec3 lightmap_light(vec2 uv) {
    uv.x += gl_FrontFacing ? 0.0 : u_lightmap_back_offset;
    return textureLod(slot4, uv, 0.0).rgb * u_lightmap_headroom;
}
#endif
