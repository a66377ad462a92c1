// Nine reads of a texture, around a point that a lens has moved.
void mainImage(out vec4 color, in vec2 pixel) {
    vec2 at = pixel / iResolution.xy - 0.5;
    at *= 1.0 + 0.4 * dot(at, at);
    color = vec4(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            color += texture(iChannel0, at + 0.5 + vec2(x, y) * 0.003) / 9.0;
        }
    }
}
