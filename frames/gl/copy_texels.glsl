// Copies the depth or the colour of sample 0 with one triangle over the whole target.
#if VERTEX
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.5, 1.0);
}
#else
uniform SAMPLER source;

#ifdef COLOR
out vec4 color;

void main() {
    color = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
}
#else
void main() {
    gl_FragDepth = texelFetch(source, ivec2(gl_FragCoord.xy), 0).x;
}
#endif
#endif
