// The twin of raster/shaders/pbr.c.
#include "brdf.glsl"
#include "environment.glsl"
#include "light.glsl"
#include "lightmap.glsl"
#include "shadow.glsl"
#include "surface_color.glsl"
#include "tone_map.glsl"

#define KT_TANGENT 5

VARYING vec2 v_surface_uv, v_normal_uv, v_occlusion_uv, v_emissive_uv, v_lightmap_uv;
VARYING vec3 v_position;
VARYING vec4 v_tangent;

#if VERTEX
vec2 place_map(int which, vec3 u, vec3 v) {
    vec4 own = which == KT_UV2 ? in_uv2
               : which == 6    ? in_custom1
               : which == 7    ? in_custom2
               : which == 8    ? in_custom3
                               : in_uv;
    return vec2(dot(u, vec3(own.xy, 1.0)), dot(v, vec3(own.xy, 1.0)));
}

void vertex() {
    v_uv = in_uv.xy;
    v_surface_uv = place_map(u_surface_map_attribute, u_surface_map_u, u_surface_map_v);
    v_normal_uv = place_map(u_normal_map_attribute, u_normal_map_u, u_normal_map_v);
    v_occlusion_uv = place_map(u_occlusion_map_attribute, u_occlusion_map_u, u_occlusion_map_v);
    v_emissive_uv = place_map(u_emissive_map_attribute, u_emissive_map_u, u_emissive_map_v);
    v_normal = mat3(u_normal_matrix) * in_normal.xyz;
    v_position = (u_world * in_position).xyz;
    vec3 tangent = mat3(u_world) * in_custom0.xyz;
    v_tangent = vec4(tangent / max(length(tangent), 1e-37),
                     u_mirrored != 0 ? -in_custom0.w : in_custom0.w);
    v_color = in_color;
    v_lightmap_uv = lightmap_uv();
}

#else
vec4 surface_map() {
#if HAS_TEXTURE(6)
    return texture(slot6, u_surface_map_attribute != 0 ? v_surface_uv : v_uv);
#else
    return vec4(1.0);
#endif
}

Finish finish_of(vec3 color) {
    vec4 map = surface_map();
    if (u_glossy != 0) {
        return glossy_finish(color, map.rgb * u_specular, map.a * u_glossiness);
    }
    return metallic_finish(color, map.b * u_metallic, map.g * u_roughness);
}

vec3 mapped_normal(vec3 normal) {
#if HAS_TEXTURE(7) && HAS_ATTRIBUTE(KT_TANGENT)
    vec3 map = 2.0 * texture(slot7, u_normal_map_attribute != 0 ? v_normal_uv : v_uv).rgb - 1.0;
    vec3 lean = v_tangent.xyz * (gl_FrontFacing ? map.x : -map.x) +
                cross(normal, v_tangent.xyz) * (map.y * v_tangent.w);
    return normalize(lean * u_normal_scale + normal * map.z);
#else
    return normal;
#endif
}

vec3 light_share(Record light, Finish f, vec3 smooth_normal, vec3 normal, vec3 to_eye) {
    float strength = light_strength(light, v_position, normal);
    if (light.shadow_kind != KT_SHADOW_NONE && u_ignores_shadows == 0 && strength > 0.0) {
        strength *= shadow_visibility(light, v_position, smooth_normal);
    }
    vec3 to_light = light.kind == KT_DIRECTIONAL_LIGHT ? -light.direction
                                                       : normalize(light.position - v_position);
    return strength > 0.0 ? brdf(f, normal, to_eye, to_light) * light.color * strength : vec3(0.0);
}

vec3 indirect_light(Finish f, vec3 normal, vec3 to_eye) {
    vec3 around = u_ambient;
#if HAS_TEXTURE(4)
    around += lightmap_light(v_lightmap_uv);
#endif
    vec3 ahead = around;
    if (u_environment_enabled != 0) {
        vec3 mirrored = normalize(mix(reflect(-to_eye, normal), normal, f.roughness * f.roughness));
        around += u_environment_color * environment_excess(normal, 1.0);
        ahead += u_environment_color * environment_excess(mirrored, f.roughness);
    }
    float grazing = (1.0 - f.roughness) * grazing_share(sat(abs(dot(normal, to_eye))));
    return f.diffuse * (1.0 - grazing) * around + specular_at(f, grazing) * ahead;
}

float openness() {
    float open = HAS_TEXTURE(5) ? texelFetch(slot5, ivec2(gl_FragCoord.xy), 0).x : 1.0;
#if HAS_TEXTURE(8)
    float map = texture(slot8, u_occlusion_map_attribute != 0 ? v_occlusion_uv : v_uv).r;
    open *= mix(1.0, map, u_occlusion_strength);
#endif
    return open;
}

vec3 emission() {
#if HAS_TEXTURE(9)
    return u_emissive * texture(slot9, u_emissive_map_attribute != 0 ? v_emissive_uv : v_uv).rgb;
#else
    return u_emissive;
#endif
}

// All maps are read before the discard, after which derivatives are undefined.
vec4 pixel() {
    vec4 color = surface_color();
    Finish f = finish_of(color.rgb);
    vec3 smooth_normal = surface_normal(), normal = mapped_normal(smooth_normal);
    vec3 emitted = emission();
    float open = openness();
#if DISCARDS
    if (color.a < u_alpha_cutoff) {
        discard;
    }
#endif
    vec3 to_eye = normalize(u_eye.xyz - v_position * u_eye.w), total = vec3(0.0);
    FOR_EACH_RECORD(if (light_may_reach(record, v_position))
                        total += light_share(record, f, smooth_normal, normal, to_eye))
    total += indirect_light(f, normal, to_eye) * open + emitted;
    return vec4(u_tone_mapped != 0 ? neutral_tones(total) : total,
                u_translucent != 0 ? color.a : 1.0);
}
#endif
