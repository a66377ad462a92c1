// The twin of kt_shader_esm_blur.
#include "shadow_blur.glsl"

#if !VERTEX
#define POWER(tap) exp2(rate * (z[tap] - farthest))

vec4 pixel() {
    float z[5] = float[](read_tap(0).x, read_tap(1).x, read_tap(2).x, read_tap(3).x, read_tap(4).x);
    float rate = u_exponent * 1.44269504;
    float farthest = max(max(max(z[0], z[1]), max(z[3], z[4])), z[2]);
    return vec4(farthest + log2(BINOMIAL(POWER)) / rate, 0.0, 0.0, 0.0);
}
#endif
