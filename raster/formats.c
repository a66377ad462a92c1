// What the texels of each format hold, and the numbers of each type of uniform.
#include "texture.h"

// So many channels of one size, in order.
#define PLAIN(channels, bits)                                                                  \
    (channels) * (bits) / 8,                                                                   \
        {bits, ((channels) > 1) * (bits), ((channels) > 2) * (bits), (channels) / 4 * (bits)}, \
        {0, bits, 2 * (bits), 3 * (bits)}, (bits) / 8, false, 0, 0
#define LISTED(...) __VA_ARGS__
#define BYTES(bytes, bits, places) bytes, {LISTED bits}, {LISTED places}, 1, false, 0, 0
#define PACKED(bytes, bits, places) bytes, {LISTED bits}, {LISTED places}, bytes, false, 0, 0
#define BLOCKS(bytes, ...) bytes, {__VA_ARGS__}, {0}, 1, true, 4, 4
#define ASTC_AS(index, name, type, stored, width, height) \
    [KT_ASTC_4X4 + (index)] = {                           \
        name, KT_CHANNEL_##type, KT_##stored, 16, {8, 8, 8, 8}, {0}, 1, true, width, height}
#define ASTC(index, width, height)                                                 \
    ASTC_AS(2 * (index), "astc_" #width "x" #height, UNORM, RGBA8, width, height), \
        ASTC_AS(2 * (index) + 1, "astc_" #width "x" #height "_srgb", SRGB, SRGBA8, width, height)
#define FORMAT(format, name, type, stored, layout) \
    [KT_##format] = {name, KT_CHANNEL_##type, KT_##stored, layout}

static const kt_format_info formats[KT_FORMAT_COUNT] = {
    FORMAT(RGBA8, "rgba8", UNORM, RGBA8, PLAIN(4, 8)),
    FORMAT(SRGBA8, "srgba8", SRGB, SRGBA8, PLAIN(4, 8)),
    FORMAT(RGBA16, "rgba16", UNORM, RGBA16, PLAIN(4, 16)),
    FORMAT(R32F, "r32f", FLOAT, R32F, PLAIN(1, 32)),
    FORMAT(RG32F, "rg32f", FLOAT, RG32F, PLAIN(2, 32)),
    FORMAT(RGBA32F, "rgba32f", FLOAT, RGBA32F, PLAIN(4, 32)),
    FORMAT(DEPTH32F, "depth32f", FLOAT, DEPTH32F, PLAIN(1, 32)),
    FORMAT(RGBA16F, "rgba16f", FLOAT, RGBA16F, PLAIN(4, 16)),
    FORMAT(RGBA8I, "rgba8i", INT, RGBA8I, PLAIN(4, 8)),
    FORMAT(RGBA8UI, "rgba8ui", UINT, RGBA8UI, PLAIN(4, 8)),
    FORMAT(RGBA16I, "rgba16i", INT, RGBA16I, PLAIN(4, 16)),
    FORMAT(RGBA16UI, "rgba16ui", UINT, RGBA16UI, PLAIN(4, 16)),
    FORMAT(R32I, "r32i", INT, R32I, PLAIN(1, 32)),
    FORMAT(R32UI, "r32ui", UINT, R32UI, PLAIN(1, 32)),
    FORMAT(RGBA32I, "rgba32i", INT, RGBA32I, PLAIN(4, 32)),
    FORMAT(RGBA32UI, "rgba32ui", UINT, RGBA32UI, PLAIN(4, 32)),
    FORMAT(R8, "r8", UNORM, RGBA8, PLAIN(1, 8)),
    FORMAT(RG8, "rg8", UNORM, RGBA8, PLAIN(2, 8)),
    FORMAT(RGB8, "rgb8", UNORM, RGBA8, PLAIN(3, 8)),
    FORMAT(SRGB8, "srgb8", SRGB, SRGBA8, PLAIN(3, 8)),
    FORMAT(BGRA8, "bgra8", UNORM, RGBA8, BYTES(4, (8, 8, 8, 8), (16, 8, 0, 24))),
    FORMAT(L8, "l8", UNORM, RGBA8, BYTES(1, (8, 8, 8), (0))),
    FORMAT(A8, "a8", UNORM, RGBA8, BYTES(1, (0, 0, 0, 8), (0))),
    FORMAT(LA8, "la8", UNORM, RGBA8, BYTES(2, (8, 8, 8, 8), (0, 0, 0, 8))),
    FORMAT(R16, "r16", UNORM, RGBA16, PLAIN(1, 16)),
    FORMAT(RG16, "rg16", UNORM, RGBA16, PLAIN(2, 16)),
    FORMAT(R8_SNORM, "r8_snorm", SNORM, R32F, PLAIN(1, 8)),
    FORMAT(RG8_SNORM, "rg8_snorm", SNORM, RG32F, PLAIN(2, 8)),
    FORMAT(RGB8_SNORM, "rgb8_snorm", SNORM, RGBA32F, PLAIN(3, 8)),
    FORMAT(RGBA8_SNORM, "rgba8_snorm", SNORM, RGBA32F, PLAIN(4, 8)),
    FORMAT(RGB16, "rgb16", UNORM, RGBA16, PLAIN(3, 16)),
    FORMAT(R16_SNORM, "r16_snorm", SNORM, R32F, PLAIN(1, 16)),
    FORMAT(RG16_SNORM, "rg16_snorm", SNORM, RG32F, PLAIN(2, 16)),
    FORMAT(RGB16_SNORM, "rgb16_snorm", SNORM, RGBA32F, PLAIN(3, 16)),
    FORMAT(RGBA16_SNORM, "rgba16_snorm", SNORM, RGBA32F, PLAIN(4, 16)),
    FORMAT(R16F, "r16f", FLOAT, R32F, PLAIN(1, 16)),
    FORMAT(RG16F, "rg16f", FLOAT, RG32F, PLAIN(2, 16)),
    FORMAT(RGB16F, "rgb16f", FLOAT, RGBA16F, PLAIN(3, 16)),
    FORMAT(RGB32F, "rgb32f", FLOAT, RGBA32F, PLAIN(3, 32)),
    FORMAT(R8I, "r8i", INT, RGBA8I, PLAIN(1, 8)),
    FORMAT(R8UI, "r8ui", UINT, RGBA8UI, PLAIN(1, 8)),
    FORMAT(RG8I, "rg8i", INT, RGBA8I, PLAIN(2, 8)),
    FORMAT(RG8UI, "rg8ui", UINT, RGBA8UI, PLAIN(2, 8)),
    FORMAT(RGB8I, "rgb8i", INT, RGBA8I, PLAIN(3, 8)),
    FORMAT(RGB8UI, "rgb8ui", UINT, RGBA8UI, PLAIN(3, 8)),
    FORMAT(R16I, "r16i", INT, RGBA16I, PLAIN(1, 16)),
    FORMAT(R16UI, "r16ui", UINT, RGBA16UI, PLAIN(1, 16)),
    FORMAT(RG16I, "rg16i", INT, RGBA16I, PLAIN(2, 16)),
    FORMAT(RG16UI, "rg16ui", UINT, RGBA16UI, PLAIN(2, 16)),
    FORMAT(RGB16I, "rgb16i", INT, RGBA16I, PLAIN(3, 16)),
    FORMAT(RGB16UI, "rgb16ui", UINT, RGBA16UI, PLAIN(3, 16)),
    FORMAT(RG32I, "rg32i", INT, RGBA32I, PLAIN(2, 32)),
    FORMAT(RG32UI, "rg32ui", UINT, RGBA32UI, PLAIN(2, 32)),
    FORMAT(RGB32I, "rgb32i", INT, RGBA32I, PLAIN(3, 32)),
    FORMAT(RGB32UI, "rgb32ui", UINT, RGBA32UI, PLAIN(3, 32)),
    FORMAT(RGB565, "rgb565", UNORM, RGBA8, PACKED(2, (5, 6, 5), (11, 5, 0))),
    FORMAT(RGBA4, "rgba4", UNORM, RGBA8, PACKED(2, (4, 4, 4, 4), (12, 8, 4, 0))),
    FORMAT(RGB5_A1, "rgb5_a1", UNORM, RGBA8, PACKED(2, (5, 5, 5, 1), (11, 6, 1, 0))),
    FORMAT(RGB10_A2, "rgb10_a2", UNORM, RGBA16, PACKED(4, (10, 10, 10, 2), (0, 10, 20, 30))),
    FORMAT(RGB10_A2UI, "rgb10_a2ui", UINT, RGBA16UI, PACKED(4, (10, 10, 10, 2), (0, 10, 20, 30))),
    FORMAT(RG11_B10F, "rg11_b10f", FLOAT, RGBA16F, PACKED(4, (11, 11, 10), (0, 11, 22))),
    FORMAT(RGB9_E5, "rgb9_e5", FLOAT, RGBA16F, PACKED(4, (9, 9, 9), (0, 9, 18))),
    FORMAT(DEPTH16, "depth16", UNORM, DEPTH32F, PLAIN(1, 16)),
    FORMAT(DEPTH24, "depth24", UNORM, DEPTH32F, PACKED(4, (24), (8))),
    FORMAT(STENCIL8, "stencil8", UINT, R32UI, PLAIN(1, 8)),
    FORMAT(ETC2_RGB8, "etc2_rgb8", UNORM, RGBA8, BLOCKS(8, 8, 8, 8)),
    FORMAT(ETC2_SRGB8, "etc2_srgb8", SRGB, SRGBA8, BLOCKS(8, 8, 8, 8)),
    FORMAT(ETC2_RGB8_A1, "etc2_rgb8_a1", UNORM, RGBA8, BLOCKS(8, 8, 8, 8, 1)),
    FORMAT(ETC2_SRGB8_A1, "etc2_srgb8_a1", SRGB, SRGBA8, BLOCKS(8, 8, 8, 8, 1)),
    FORMAT(ETC2_RGBA8, "etc2_rgba8", UNORM, RGBA8, BLOCKS(16, 8, 8, 8, 8)),
    FORMAT(ETC2_SRGBA8, "etc2_srgba8", SRGB, SRGBA8, BLOCKS(16, 8, 8, 8, 8)),
    FORMAT(EAC_R11, "eac_r11", UNORM, R32F, BLOCKS(8, 11)),
    FORMAT(EAC_R11_SNORM, "eac_r11_snorm", SNORM, R32F, BLOCKS(8, 11)),
    FORMAT(EAC_RG11, "eac_rg11", UNORM, RG32F, BLOCKS(16, 11, 11)),
    FORMAT(EAC_RG11_SNORM, "eac_rg11_snorm", SNORM, RG32F, BLOCKS(16, 11, 11)),
    FORMAT(RGTC1, "rgtc1", UNORM, R32F, BLOCKS(8, 8)),
    FORMAT(RGTC1_SNORM, "rgtc1_snorm", SNORM, R32F, BLOCKS(8, 8)),
    FORMAT(RGTC2, "rgtc2", UNORM, RG32F, BLOCKS(16, 8, 8)),
    FORMAT(RGTC2_SNORM, "rgtc2_snorm", SNORM, RG32F, BLOCKS(16, 8, 8)),
    FORMAT(DXT1_RGB, "dxt1_rgb", UNORM, RGBA8, BLOCKS(8, 8, 8, 8)),
    FORMAT(DXT1_SRGB, "dxt1_srgb", SRGB, SRGBA8, BLOCKS(8, 8, 8, 8)),
    FORMAT(DXT1_RGBA, "dxt1_rgba", UNORM, RGBA8, BLOCKS(8, 8, 8, 8, 1)),
    FORMAT(DXT1_SRGBA, "dxt1_srgba", SRGB, SRGBA8, BLOCKS(8, 8, 8, 8, 1)),
    FORMAT(DXT3_RGBA, "dxt3_rgba", UNORM, RGBA8, BLOCKS(16, 8, 8, 8, 4)),
    FORMAT(DXT3_SRGBA, "dxt3_srgba", SRGB, SRGBA8, BLOCKS(16, 8, 8, 8, 4)),
    FORMAT(DXT5_RGBA, "dxt5_rgba", UNORM, RGBA8, BLOCKS(16, 8, 8, 8, 8)),
    FORMAT(DXT5_SRGBA, "dxt5_srgba", SRGB, SRGBA8, BLOCKS(16, 8, 8, 8, 8)),
    ASTC(0, 4, 4),
    ASTC(1, 5, 4),
    ASTC(2, 5, 5),
    ASTC(3, 6, 5),
    ASTC(4, 6, 6),
    ASTC(5, 8, 5),
    ASTC(6, 8, 6),
    ASTC(7, 8, 8),
    ASTC(8, 10, 5),
    ASTC(9, 10, 6),
    ASTC(10, 10, 8),
    ASTC(11, 10, 10),
    ASTC(12, 12, 10),
    ASTC(13, 12, 12),
};

const kt_format_info *kt_format_describe(kt_format format) {
    return &formats[(unsigned)format < KT_FORMAT_COUNT ? format : KT_RGBA8];
}

size_t kt_format_bytes(kt_format format) {
    return kt_format_describe(format)->bytes;
}

#define SHAPE(type, name, scalar, columns, rows) \
    [KT_UNIFORM_##type] = {name, KT_UNIFORM_##scalar, columns, rows}

kt_uniform_shape kt_uniform_shape_of(kt_uniform_type type) {
    static const kt_uniform_shape shapes[KT_UNIFORM_TYPE_COUNT] = {
        SHAPE(FLOAT, "float", FLOAT, 1, 1),   SHAPE(VEC2, "vec2", FLOAT, 1, 2),
        SHAPE(VEC3, "vec3", FLOAT, 1, 3),     SHAPE(VEC4, "vec4", FLOAT, 1, 4),
        SHAPE(INT, "int", INT, 1, 1),         SHAPE(IVEC2, "ivec2", INT, 1, 2),
        SHAPE(IVEC3, "ivec3", INT, 1, 3),     SHAPE(IVEC4, "ivec4", INT, 1, 4),
        SHAPE(UINT, "uint", UINT, 1, 1),      SHAPE(UVEC2, "uvec2", UINT, 1, 2),
        SHAPE(UVEC3, "uvec3", UINT, 1, 3),    SHAPE(UVEC4, "uvec4", UINT, 1, 4),
        SHAPE(BOOL, "bool", BOOL, 1, 1),      SHAPE(BVEC2, "bvec2", BOOL, 1, 2),
        SHAPE(BVEC3, "bvec3", BOOL, 1, 3),    SHAPE(BVEC4, "bvec4", BOOL, 1, 4),
        SHAPE(MAT2, "mat2", FLOAT, 2, 2),     SHAPE(MAT2X3, "mat2x3", FLOAT, 2, 3),
        SHAPE(MAT2X4, "mat2x4", FLOAT, 2, 4), SHAPE(MAT3X2, "mat3x2", FLOAT, 3, 2),
        SHAPE(MAT3, "mat3", FLOAT, 3, 3),     SHAPE(MAT3X4, "mat3x4", FLOAT, 3, 4),
        SHAPE(MAT4X2, "mat4x2", FLOAT, 4, 2), SHAPE(MAT4X3, "mat4x3", FLOAT, 4, 3),
        SHAPE(MAT4, "mat4", FLOAT, 4, 4),
    };
    return shapes[(unsigned)type < KT_UNIFORM_TYPE_COUNT ? type : KT_UNIFORM_INT];
}
