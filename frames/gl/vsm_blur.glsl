// The twin of kt_shader_vsm_blur.
#include "shadow_blur.glsl"

#if !VERTEX
vec4 pixel() {
    return vec4(BINOMIAL(read_tap), 0.0, 0.0);
}
#endif
