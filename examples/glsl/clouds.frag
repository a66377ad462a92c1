// Clouds over a low sun, as Shadertoy would run it.
float hash(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return float((bits ^ bits >> 13) & 0xFFFFu) / 65535.0;
}

float noise(vec2 at) {
    ivec2 cell = ivec2(floor(at));
    vec2 ease = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), ease.x),
               mix(hash(cell + ivec2(0, 1)), hash(cell + ivec2(1, 1)), ease.x), ease.y);
}

float density(vec2 at) {
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        sum += weight * noise(at);
        at = mat2(1.7, 1.1, -1.1, 1.7) * at;
        weight *= 0.5;
    }
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 view = vec2(fragCoord.x - 0.5 * iResolution.x, fragCoord.y) / iResolution.y;
    vec3 sky = mix(vec3(1.0, 0.62, 0.35), vec3(0.13, 0.3, 0.62), sqrt(view.y));
    sky += vec3(1.0, 0.8, 0.5) * 0.03 / (0.02 + distance(view, vec2(0.35, 0.12)));

    vec2 above = vec2(view.x, 1.0) * 3.0 / (view.y + 0.25) + vec2(0.2 * iTime, 0.0);
    float thick = density(above), towards_sun = density(above + vec2(0.05, 0.2));
    float lit = clamp(0.5 + 4.0 * (thick - towards_sun), 0.0, 1.0);
    vec3 cloud = mix(vec3(0.36, 0.33, 0.45), vec3(1.0, 0.83, 0.68), lit);
    float cover = smoothstep(0.45, 0.68, thick) * smoothstep(0.0, 0.3, view.y);
    fragColor = vec4(mix(sky, cloud, cover), 1.0);
}
