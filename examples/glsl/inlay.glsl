// A floor of two pictures: the material's, and another that is laid into it in rings.
#include "scene_lights.glsl"

uniform sampler2D inlay;
uniform vec2 rings[4]; // from and to, as distances from the middle

vec4 pixel() {
    vec3 floor_color = texture(u_texture, v_uv).rgb, inlaid = texture(inlay, v_position.xz * 3.0).rgb;
    float radius = length(v_position.xz), edge = fwidth(radius), share = 0.0;
    for (int i = 0; i < rings.length(); i++) {
        share += sat((radius - rings[i].x) / edge) * sat((rings[i].y - radius) / edge);
    }
    vec3 light = u_ambient;
    for (int i = 0; i < light_count; i++) {
        light += light_received(light_at(i), v_position, vec3(0, 1, 0));
    }
    return vec4(light * mix(floor_color, inlaid, share), 1.0);
}
