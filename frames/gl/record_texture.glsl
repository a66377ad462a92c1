// Records that are too many to unroll. ES has no buffer textures, so there they fill rows.
#ifdef GL_ES
uniform isampler2D records;
ivec4 fetch_words(int texel) {
    int width = textureSize(records, 0).x;
    return texelFetch(records, ivec2(texel % width, texel / width), 0);
}
#else
uniform isamplerBuffer records;
ivec4 fetch_words(int texel) {
    return texelFetch(records, texel);
}
#endif
