// The twin of raster/shaders/fxaa.c.
#include "post_images.glsl"

#if !VERTEX
#define KT_FXAA_12 0
#define KT_FXAA_29 1

const float steps_12[5] = float[](1.0, 1.5, 2.0, 4.0, 12.0);
const float steps_29[12] = float[](1.0, 1.5, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 4.0, 8.0);
const float steps_39[12] = float[](1.0, 1.0, 1.0, 1.0, 1.0, 1.5, 2.0, 2.0, 2.0, 2.0, 4.0, 8.0);
const float WHITE_LUMA = 1020000.0;

vec2 texel_size;

float step_length(int step) {
    return u_preset == KT_FXAA_12   ? steps_12[min(step, 4)]
           : u_preset == KT_FXAA_29 ? steps_29[step]
                                    : steps_39[step];
}

float luma_of(vec3 color) {
    return roundEven(dot(color, vec3(0.299, 0.587, 0.114) * WHITE_LUMA));
}

vec3 color_at(vec2 offset) {
    return textureLod(slot0, (gl_FragCoord.xy + offset) * texel_size, 0.0).rgb;
}

// texelFetch would decode sRGB, whatever the sampler says.
float luma_near(int dx, int dy) {
    return luma_of(color_at(vec2(dx, dy)));
}

float bend(float before, float middle, float after) {
    return abs(before + after - 2.0 * middle);
}

// The distance to the end of the edge, and the change of luma there.
vec2 walk(vec2 along, vec2 across, float middle, float contrast) {
    vec2 end = vec2(1.0, 0.0);
    for (int step = 1; step < (u_preset == KT_FXAA_12 ? 5 : 12); step++) {
        end.y = luma_of(color_at(along * end.x + across * 0.5)) - middle;
        if (abs(end.y) >= contrast) {
            break;
        }
        end.x += step_length(step);
    }
    return end;
}

vec4 pixel() {
    texel_size = 1.0 / vec2(textureSize(slot0, 0));
    vec4 own = textureLod(slot0, gl_FragCoord.xy * texel_size, 0.0);
    float m = luma_of(own.rgb), n = luma_near(0, -1), s = luma_near(0, 1);
    float w = luma_near(-1, 0), e = luma_near(1, 0);
    float high = max(max(max(n, s), max(w, e)), m);
    float range = high - min(min(min(n, s), min(w, e)), m);
    if (range < max(u_threshold * high, max(u_minimum * WHITE_LUMA, 1.0))) {
        return own;
    }
    float nw = luma_near(-1, -1), ne = luma_near(1, -1), sw = luma_near(-1, 1), se = luma_near(1, 1);
    bool horizontal = bend(nw, w, sw) + 2.0 * bend(n, m, s) + bend(ne, e, se) >=
                      bend(nw, n, ne) + 2.0 * bend(w, m, e) + bend(sw, s, se);
    float before = (horizontal ? n : w) - m, after = (horizontal ? s : e) - m;
    bool backwards = abs(before) >= abs(after);
    float rise = backwards ? before : after, middle = m + 0.5 * rise;
    vec2 along = horizontal ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 across = backwards ? -along.yx : along.yx;

    vec2 back = walk(-along, across, middle, 0.25 * abs(rise));
    vec2 ahead = walk(along, across, middle, 0.25 * abs(rise));
    vec2 nearer = back.x < ahead.x ? back : ahead;
    float stair = (nearer.y < 0.0) != (m < middle) ? 0.5 - nearer.x / (back.x + ahead.x) : 0.0;

    float t = sat(abs(2.0 * (n + s + w + e) + (nw + ne + sw + se) - 12.0 * m) / (12.0 * range));
    float eased = t * t * (3.0 - 2.0 * t);
    return vec4(color_at(across * max(stair, u_subpix * eased * eased)), own.a);
}
#endif
