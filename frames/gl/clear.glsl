#if VERTEX
void vertex() {}
#else
vec4 pixel() { return uintBitsToFloat(u_bits); }
#endif
