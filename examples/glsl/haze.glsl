// A post shader, since it reads u_image: what is far away fades into the sky.
uniform vec3 color = vec3(0.5, 0.6, 0.8);
uniform float reach = 20.0;

vec4 pixel() {
    float far = view_distance(texture(u_depth, v_uv).x) / reach;
    return vec4(mix(color, texture(u_image, v_uv).rgb, exp(-far * far)), 1.0);
}
