// The twin of raster/shaders/environment.h.
#define LAMP_SIZE 0.05

float environment_excess(vec3 direction, float roughness) {
    float haze = min(0.08 + 1.2 * roughness, 1.0);
    float excess = u_environment_sky * clamp(dot(direction, u_environment_up) / haze, -1.0, 1.0);
    float blur = 0.006 + 1.1 * (roughness * roughness);
    float outer = LAMP_SIZE + blur, inner = max(LAMP_SIZE - blur, 0.0);
    for (int index = 0; index < u_environment_lamps.length(); index++) {
        vec4 lamp = u_environment_lamps[index];
        float cover = smoothstep(1.0 - outer, 1.0 - inner, dot(direction, lamp.xyz));
        excess += lamp.w * (cover * (4.0 / (outer + inner)) - 1.0);
    }
    return excess;
}
