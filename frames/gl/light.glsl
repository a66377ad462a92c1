// The twin of raster/shaders/light.h.
#define KT_DIRECTIONAL_LIGHT 1
#define KT_SPOT_LIGHT 2

// The test pays only among many lights, and not on the drivers that get no block for them.
bool light_may_reach(Record light, vec3 position) {
    vec3 to_light = light.position - position;
    return RECORD_BLOCK == 0 || light.kind == KT_DIRECTIONAL_LIGHT ||
           dot(to_light, to_light) < light.radius * light.radius;
}

float light_strength(Record light, vec3 position, vec3 normal) {
    if (light.kind == KT_DIRECTIONAL_LIGHT) {
        return max(-dot(normal, light.direction), 0.0);
    }
    vec3 to_light = light.position - position;
    float squared = dot(to_light, to_light);
    float per_distance = inversesqrt(squared);
    float falloff = sat(1.0 - squared * per_distance / light.radius);
    float strength = sat(dot(normal, to_light) * per_distance) * (falloff * falloff);
    if (light.kind == KT_SPOT_LIGHT) {
        float cosine = -dot(to_light, light.direction) * per_distance;
        strength *= sat((cosine - light.cone_cosine) * light.cone_scale);
    }
    return strength;
}
