// Five octaves of value noise, with a sine for each corner: 20 in all. The hash's factor is small,
// so that renderers agree on it.
float hash(vec2 cell) {
    return abs(fract(sin(dot(cell, vec2(1.27, 3.11))) * 17.5) * 2.0 - 1.0);
}

float noise(vec2 p) {
    vec2 cell = floor(p), f = fract(p);
    f = f * f * (3.0 - 2.0 * f);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), f.x), f.y);
}

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 p = pixel / iResolution.y * 4.0 + iTime;
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        sum += weight * noise(p);
        p = mat2(1.6, 1.2, -1.2, 1.6) * p;
        weight *= 0.5;
    }
    color = vec4(mix(vec3(0.1, 0.3, 0.7), vec3(1.0), smoothstep(0.3, 0.8, sum)), 1.0);
}
