// The twin of raster/shaders/shadow.h.
#include "shadow_taps.glsl"

#include "esm.glsl"
#include "pcf.glsl"
#include "vsm.glsl"

#define KT_SHADOW_NONE 0
#define KT_SHADOW_HARD 1
#define KT_SHADOW_PCF 2
#define KT_SHADOW_ESM 3

struct Receiver {
    vec4 clip;
    vec3 from_light;
    float face_x;
};

vec3 lift_direction(Record light, vec3 position, vec3 normal) {
    vec3 ray = light.kind == KT_DIRECTIONAL_LIGHT ? light.direction
                                                  : normalize(position - light.position);
    float along = dot(normal, ray);
    return light.shadow_kind < KT_SHADOW_ESM ? normal : normal * sqrt(sat(1.0 - along * along));
}

Receiver flat_receiver(Record light, vec3 position, vec3 lift) {
    float offset = light.shadow_normal_offset * (light.shadow_matrix * vec4(position, 1.0)).w;
    vec3 lifted = position + lift * offset;
    return Receiver(light.shadow_matrix * vec4(lifted, 1.0), lifted - light.position, 0.0);
}

float largest_component(vec3 v) {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

Receiver cube_receiver(Record light, vec3 position, vec3 lift) {
    vec3 v = position - light.position;
    v += lift * (light.shadow_normal_offset * largest_component(v));
    float w = largest_component(v);
    bool on_z = abs(v.z) == w, on_y = !on_z && abs(v.y) == w;
    bool positive = (on_z ? v.z : on_y ? v.y : v.x) > 0.0;
    float side = positive ? 1.0 : -1.0;
    float right = on_z ? side * v.x : on_y ? v.x : -side * v.z, up = on_y ? -side * v.z : v.y;
    vec3 faces = positive ? light.shadow_positive_faces : light.shadow_negative_faces;
    return Receiver(light.shadow_matrix * vec4(right, up, -w, 1.0), v,
                    on_z ? faces.z : on_y ? faces.y : faces.x);
}

float filtered_shadow(Record light, Receiver receiver, vec2 uv, float depth) {
    float shift = (light.shadow_kind == KT_SHADOW_HARD ? 0.5 : 0.0) - light.shadow_texel_centre;
    vec2 at = shadow_taps_at(light, receiver.face_x, uv, shift);
    float linear = (light.kind == KT_DIRECTIONAL_LIGHT
                        ? receiver.clip.z
                        : length(receiver.from_light) * light.shadow_per_distance) -
                   light.shadow_bias;
    // Leaving out the atlases that are absent keeps the program small when the kind varies.
#if HAS_TEXTURE(2)
    if (light.shadow_kind == KT_SHADOW_ESM) {
        return esm_shadow(light, at, linear);
    }
#endif
#if HAS_TEXTURE(3)
    if (light.shadow_kind > KT_SHADOW_ESM) {
        return vsm_shadow(light, at, linear);
    }
#endif
    return light.shadow_kind == KT_SHADOW_HARD  ? hard_shadow(light, at, depth)
           : light.shadow_kind == KT_SHADOW_PCF ? pcf_shadow(light, at, depth)
                                                : 1.0;
}

float shadow_visibility(Record light, vec3 position, vec3 normal) {
    vec3 lift = lift_direction(light, position, normal);
    Receiver receiver; // WebGL has no ?: for structs
    if (light.shadow_cube != 0) {
        receiver = cube_receiver(light, position, lift);
    } else {
        receiver = flat_receiver(light, position, lift);
    }
    vec3 projected = receiver.clip.xyz / receiver.clip.w;
    float depth = 1.0 - projected.z;
    vec2 uv = 0.5 + vec2(0.5, -0.5) * projected.xy;
    // A cube has no outside, though a driver's division may round past 1.
    bool within = light.shadow_cube != 0 || max(abs(projected.x), abs(projected.y)) <= 1.0;
    bool inside = receiver.clip.w > 0.0 && within && depth >= 0.0;

    float share = receiver.face_x >= 0.0 ? filtered_shadow(light, receiver, uv, depth) : 1.0;
    float gained = light.shadow_gain * share;
    return !inside ? float(light.kind == KT_DIRECTIONAL_LIGHT)
                   : light.shadow_unclamped != 0 ? gained : sat(gained);
}
