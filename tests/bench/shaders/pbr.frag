// Domes of changing roughness under four lights, with GGX, Smith and Schlick.
const float PI = 3.14159265;

vec3 reflected(vec3 n, vec3 v, vec3 l, vec3 albedo, float roughness, float metal) {
    vec3 h = normalize(v + l);
    float nv = max(dot(n, v), 0.0), nl = max(dot(n, l), 0.0), nh = max(dot(n, h), 0.0);
    float a2 = pow(roughness, 4.0), d = nh * nh * (a2 - 1.0) + 1.0;
    float spread = a2 / (PI * d * d);
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    float seen = nv / (nv * (1.0 - k) + k) * nl / (nl * (1.0 - k) + k);
    vec3 f0 = mix(vec3(0.04), albedo, metal);
    vec3 fresnel = f0 + (1.0 - f0) * pow(clamp(1.0 - dot(h, v), 0.0, 1.0), 5.0);
    vec3 diffuse = (1.0 - fresnel) * (1.0 - metal) * albedo / PI;
    return (diffuse + spread * seen * fresnel / (4.0 * nv * nl + 0.0001)) * nl;
}

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 place = pixel / iResolution.y * 6.0;
    vec2 within = fract(place) * 2.0 - 1.0;
    vec3 normal = normalize(vec3(within, 0.3 + max(1.0 - dot(within, within), 0.0)));
    vec3 position = vec3(place, 0.0), albedo = vec3(0.9, 0.5, 0.3);
    vec3 to_eye = normalize(vec3(5.0, 3.0, 8.0) - position);
    vec3 sum = 0.02 * albedo;
    for (int i = 0; i < 4; i++) {
        float turn = iTime + float(i) * PI / 2.0;
        vec3 to_light = vec3(5.0 + 4.0 * cos(turn), 3.0 + 2.0 * sin(turn), 2.5) - position;
        float reach = length(to_light);
        vec3 light = (vec3(9.0, 8.0, 4.0) + vec3(-2.0, 0.0, 3.0) * float(i)) / (reach * reach);
        sum += light * reflected(normal, to_eye, to_light / reach, albedo, 0.25 + place.x / 16.0,
                                 place.y / 6.0);
    }
    color = vec4(pow(sum / (sum + 1.0), vec3(1.0 / 2.2)), 1.0);
}
