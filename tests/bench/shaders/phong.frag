// A field of domes under one light.
void mainImage(out vec4 color, in vec2 pixel) {
    vec2 place = pixel / iResolution.y * 6.0;
    vec2 within = fract(place) * 2.0 - 1.0;
    vec3 normal = normalize(vec3(within, 0.3 + max(1.0 - dot(within, within), 0.0)));
    vec3 position = vec3(place, 0.0);
    vec3 to_light = vec3(4.0 + sin(iTime), 4.0, 3.0) - position;
    float fading = 12.0 / (1.0 + dot(to_light, to_light));
    to_light = normalize(to_light);
    vec3 to_eye = normalize(vec3(5.0, 3.0, 8.0) - position);
    float diffuse = max(dot(normal, to_light), 0.0);
    float shine = pow(max(dot(reflect(-to_light, normal), to_eye), 0.0), 40.0);
    color = vec4(vec3(0.8, 0.4, 0.2) * (0.1 + diffuse * fading) + shine * fading, 1.0);
}
