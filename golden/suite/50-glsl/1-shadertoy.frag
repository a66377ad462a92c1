// Eight steps of red to the right and of green upwards, so the bottom left is black. A square of
// 40 pixels at the top right is blue.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 steps = floor(8.0 * fragCoord / iResolution.xy);
    bool in_corner = all(greaterThan(fragCoord, iResolution.xy - 40.0));
    fragColor = in_corner ? vec4(0, 0, 1, 0) : vec4(steps * 32.0 / 255.0, iTime, 0);
}
