// A white disc on dark blue, half as high as the image, whose edge is two pixels wide.
#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;

void main() {
    float radius = length(gl_FragCoord.xy - 0.5 * u_resolution) / u_resolution.y;
    float pixel = length(vec2(dFdx(radius), dFdy(radius)));
    float outside = clamp((radius - 0.25) / max(2.0 * pixel, 1e-6) + 0.5, 0.0, 1.0);
    gl_FragColor = vec4(mix(vec3(1.0), vec3(0.0, 0.0, 0.4), outside), 1.0);
}
