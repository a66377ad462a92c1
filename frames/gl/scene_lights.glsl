// The twin of raster/shaders/scene_lights.h.
#include "light.glsl"
#include "shadow.glsl"

vec3 light_received(Record light, vec3 position, vec3 normal) {
    float strength = light_strength(light, position, normal);
    if (light.shadow_kind != KT_SHADOW_NONE && strength > 0.0) {
        strength *= shadow_visibility(light, position, normal);
    }
    return strength > 0.0 ? light.color * strength : vec3(0.0);
}

vec3 direction_to_light(Record light, vec3 position) {
    return light.kind == KT_DIRECTIONAL_LIGHT ? -light.direction
                                              : normalize(light.position - position);
}
