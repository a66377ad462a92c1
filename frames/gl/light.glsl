// The twin of raster/shaders/light.h.
#define KT_DIRECTIONAL_LIGHT 1
#define KT_SPOT_LIGHT 2

// The test pays only among many lights, and not on the drivers that get no block for them.
bool light_may_reach(Record light, vec3 position) {
    vec3 to_light = light.position - position;
    return RECORD_BLOCK == 0 || light.kind == KT_DIRECTIONAL_LIGHT ||
           dot(to_light, to_light) < light.radius * light.radius;
}

float light_falloff(Record light, float way, float squared) {
    float left = sat(1.0 - way);
    return light.inverse_square != 0 ? sat(1.0 - (way * way) * (way * way)) / max(squared, 1e-18)
                                     : left * left;
}

float light_strength(Record light, vec3 position, vec3 normal) {
    if (light.kind == KT_DIRECTIONAL_LIGHT) {
        return max(-dot(normal, light.direction), 0.0);
    }
    vec3 to_light = light.position - position;
    float squared = dot(to_light, to_light);
    float per_distance = inversesqrt(squared);
    float falloff = light_falloff(light, squared * per_distance / light.radius, squared);
    float strength = sat(dot(normal, to_light) * per_distance) * falloff;
    if (light.kind == KT_SPOT_LIGHT) {
        float cosine = -dot(to_light, light.direction) * per_distance;
        float ramp = sat((cosine - light.cone_cosine) * light.cone_scale);
        strength *= light.inverse_square != 0 ? ramp * ramp : ramp;
    }
    return strength;
}
