// The twin of raster/shaders/surface.c.
#include "light.glsl"
#include "light_filter.glsl"
#include "lightmap.glsl"
#include "shadow.glsl"
#include "surface_color.glsl"

#define KT_UNLIT 0
#define KT_CEL 2

VARYING vec2 v_lightmap_uv;
VARYING vec3 v_position;

#if VERTEX
// The linker drops the varyings that a variant does not read.
void vertex() {
    v_uv = in_uv.xy;
    v_normal = mat3(u_normal_matrix) * in_normal.xyz;
    v_position = (u_world * in_position).xyz;
    v_color = in_color;
    v_lightmap_uv = lightmap_uv();
}

#else
vec3 light_share(Record light, vec3 normal) {
    float strength = light_strength(light, v_position, normal);
    if (light.shadow_kind != KT_SHADOW_NONE && u_ignores_shadows == 0 && strength > 0.0) {
        strength *= shadow_visibility(light, v_position, normal);
    }
    vec3 share = light.color * strength;
    if (u_shading == KT_CEL && u_filter_per_light != 0) {
        share = strength > 0.0 ? light_filter(share) : vec3(0.0);
    }
    return share;
}

vec3 total_light() {
    vec3 normal = surface_normal();
    vec3 direct = vec3(0.0), baked = vec3(0.0), ambient = u_ambient;
    FOR_EACH_RECORD(if (light_may_reach(record, v_position)) direct += light_share(record, normal))
#if HAS_TEXTURE(4)
    baked = lightmap_light(v_lightmap_uv);
#endif
    float open = HAS_TEXTURE(5) ? texelFetch(slot5, ivec2(gl_FragCoord.xy), 0).x : 1.0;
    if (u_shading == KT_CEL && u_filter_per_light == 0) {
        vec3 indirect = u_filter_filters_ambient != 0 ? baked + ambient : baked;
        vec3 filtered = light_filter(direct + indirect);
        filtered -= filtered * (1.0 - open) * indirect / max(direct + indirect, 1e-30);
        return u_filter_filters_ambient != 0 ? filtered : filtered + ambient * open;
    }
    if (u_shading == KT_CEL) {
        baked = HAS_TEXTURE(4) ? light_filter(baked) : baked;
        ambient = u_filter_filters_ambient != 0 ? light_filter(ambient) : ambient;
    }
    return direct + (baked + ambient) * open;
}

vec4 pixel() {
    vec4 color = surface_color();
#if DISCARDS
    if (color.a < u_alpha_cutoff) {
        discard;
    }
#endif
    if (u_shading != KT_UNLIT) {
        color.rgb *= total_light();
    }
    return vec4(color.rgb, u_translucent != 0 ? color.a : 1.0);
}
#endif
