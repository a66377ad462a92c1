// Polished stone, whose veins run through the solid.
#include "scene_lights.glsl"

uniform float veins = 3.0; // in one unit of the world
uniform float gloss = 60.0;
uniform vec3 layers[3] = vec3[](vec3(0.1, 0.1, 0.12), vec3(0.5, 0.48, 0.45), vec3(0.85, 0.83, 0.8));

float depth_in_layers(vec3 p) {
    p += sin(p.yzx * 1.7) * 0.6;
    p += sin(p.zxy * 3.9) * 0.2;
    return 2.0 * sqrt(abs(sin(dot(p, vec3(1.0, 1.6, 0.7)))));
}

vec4 pixel() {
    float depth = depth_in_layers(v_position * veins);
    int layer = min(int(depth), 1);
    vec3 stone = mix(layers[layer], layers[layer + 1], depth - float(layer));

    vec3 normal = normalize(v_normal);
    vec3 mirrored = reflect(normalize(v_position - u_camera_position), normal);
    vec3 color = u_ambient * stone;
    for (int i = 0; i < light_count; i++) {
        Record light = light_at(i);
        float shine = pow(sat(dot(mirrored, direction_to_light(light, v_position))), gloss);
        color += light_received(light, v_position, normal) * (stone + shine);
    }
    return vec4(color, 1.0);
}
