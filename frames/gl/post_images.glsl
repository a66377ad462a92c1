// The twin of raster/shaders/post_images.h.
#if VERTEX
void vertex() {}
#else
vec4 grey(float value) {
    return vec4(vec3(value), 1.0);
}

bool is_on_screen(sampler2D image, ivec2 texel) {
    return all(lessThan(uvec2(texel), uvec2(textureSize(image, 0))));
}

vec3 unpack_normal(float bytes) {
    return vec3((ivec3(bytes) >> ivec3(16, 8, 0) & 255) - 128) * (1.0 / 127.0);
}
#endif
