// A ball on a floor, with one bug. docs/tutorial.md finds it.
const vec3 SUN = vec3(0.6, 0.64, 0.48);

float scene(vec3 p) {
    return min(length(p) - 1.0, p.y + 1.0);
}

vec3 normal_at(vec3 p) {
    return p.y < -0.99 ? vec3(0, 1, 0) : normalize(p);
}

vec3 shade(vec3 normal, vec3 ray) {
    float diffuse = max(dot(normal, SUN), 0.0);
    float facing = dot(reflect(ray, normal), SUN);
    float shine = pow(facing, 20.0);
    return vec3(0.9, 0.5, 0.2) * (0.25 + 0.75 * diffuse) + shine;
}

void mainImage(out vec4 color, in vec2 at) {
    vec3 eye = vec3(0, 0.3, 3.5);
    vec3 ray = normalize(vec3((2.0 * at - iResolution.xy) / iResolution.y, -2.0));
    float far = 0.0;
    for (int i = 0; i < 80 && far < 12.0; i++) {
        float gap = scene(eye + far * ray);
        if (gap < 0.001) break;
        far += gap;
    }
    vec3 lit = shade(normal_at(eye + far * ray), ray);
    color = vec4(mix(clamp(lit, 0.0, 1.0), vec3(0.6, 0.75, 0.9), smoothstep(4.0, 12.0, far)), 1);
}
