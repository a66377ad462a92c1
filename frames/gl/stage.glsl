// What every twin can use. A twin defines `void vertex()` and `vec4 pixel()`.
#if VERTEX
#define VARYING out
layout(location = 0) in vec4 in_position;
layout(location = 1) in vec4 in_normal;
layout(location = 2) in vec4 in_uv;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec4 in_uv2;
layout(location = 5) in vec4 in_custom0;
layout(location = 6) in vec4 in_custom1;
layout(location = 7) in vec4 in_custom2;
layout(location = 8) in vec4 in_custom3;
layout(location = 9) in vec4 in_custom4;
layout(location = 10) in vec4 in_custom5;
layout(location = 11) in vec4 in_custom6;
layout(location = 12) in vec4 in_custom7;
layout(location = 13) in vec4 in_custom8;
layout(location = 14) in vec4 in_custom9;
layout(location = 15) in vec4 in_custom10;
#else
#define VARYING in
#endif

#define KT_NORMAL 1
#define KT_UV 2
#define KT_COLOR 3
#define KT_UV2 4
#define HAS_ATTRIBUTE(which) ((ATTRIBUTE_BITS >> (which) & 1) != 0)
#define HAS_TEXTURE(slot) ((TEXTURE_BITS >> (slot) & 1) != 0)
#define HAS_DEPTH_TEXTURE(slot) ((DEPTH_TEXTURE_BITS >> (slot) & 1) != 0)

uniform sampler2D slot0, slot1, slot2, slot3, slot4, slot5, slot6, slot7;
uniform sampler2D slot8, slot9, slot10, slot11, slot12, slot13, slot14, slot15;
// The first eight again, giving the bilinear share of texels that lie below a depth.
uniform sampler2DShadow compare0, compare1, compare2, compare3, compare4, compare5, compare6,
    compare7;

#define sat(x) clamp(x, 0.0, 1.0)

vec4 fetch(sampler2D slot, ivec2 texel) {
    return texelFetch(slot, clamp(texel, ivec2(0), textureSize(slot, 0) - 1), 0);
}
