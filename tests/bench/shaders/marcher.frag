// Marches rays through a distance field: a floor, a ring, and a ball that melts into a box.
float blend(float a, float b, float k) {
    float h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
    return mix(b, a, h) - k * h * (1.0 - h);
}

float field(vec3 p) {
    float ball = length(p - vec3(-0.6, 0.3 + 0.2 * sin(iTime), 0.0)) - 0.7;
    vec3 q = abs(p - vec3(0.4, -0.3, 0.0)) - 0.5;
    float box = length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0) - 0.05;
    float ring = length(vec2(length(p.xz) - 1.9, p.y + 0.7)) - 0.2;
    return min(min(blend(ball, box, 0.3), ring), p.y + 1.0);
}

vec3 normal_at(vec3 p) {
    vec2 e = vec2(0.002, 0.0);
    return normalize(vec3(field(p + e.xyy), field(p + e.yxy), field(p + e.yyx)) - field(p));
}

void mainImage(out vec4 color, in vec2 pixel) {
    vec3 eye = vec3(0.0, 1.0, 4.0), sky = vec3(0.6, 0.75, 0.9);
    vec3 ray = normalize(vec3((2.0 * pixel - iResolution.xy) / iResolution.y - vec2(0, 0.6), -1.8));
    float t = 0.0;
    for (int i = 0; i < 64; i++) {
        float d = field(eye + ray * t);
        if (d < 0.001 || t > 20.0) break;
        t += d;
    }
    color = vec4(sky, 1.0);
    if (t < 20.0) {
        float light = max(dot(normal_at(eye + ray * t), vec3(0.48, 0.8, 0.36)), 0.0);
        color.rgb = mix(sky, vec3(0.9, 0.7, 0.5) * (0.15 + light), exp(-0.01 * t * t));
    }
}
