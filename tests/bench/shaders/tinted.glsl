// The plainest lit and textured surface.
vec4 pixel() {
    float light = 0.3 + 0.7 * max(dot(normalize(v_normal), vec3(0.48, 0.8, 0.36)), 0.0);
    return vec4(texture(u_texture, v_uv).rgb * light, 1.0);
}
