// What the texels of each format hold, and the numbers of each type of uniform.
#include "texture.h"

const kt_format_info *kt_format_describe(kt_format format) {
    static const kt_format_info formats[KT_FORMAT_COUNT] = {
        [KT_RGBA8] = {KT_CHANNEL_UNORM, 4, 1},    [KT_SRGBA8] = {KT_CHANNEL_SRGB, 4, 1},
        [KT_RGBA16] = {KT_CHANNEL_UNORM, 4, 2},   [KT_R32F] = {KT_CHANNEL_FLOAT, 1, 4},
        [KT_RG32F] = {KT_CHANNEL_FLOAT, 2, 4},    [KT_RGBA32F] = {KT_CHANNEL_FLOAT, 4, 4},
        [KT_DEPTH32F] = {KT_CHANNEL_FLOAT, 1, 4}, [KT_RGBA16F] = {KT_CHANNEL_FLOAT, 4, 2},
        [KT_RGBA8I] = {KT_CHANNEL_INT, 4, 1},     [KT_RGBA8UI] = {KT_CHANNEL_UINT, 4, 1},
        [KT_RGBA16I] = {KT_CHANNEL_INT, 4, 2},    [KT_RGBA16UI] = {KT_CHANNEL_UINT, 4, 2},
        [KT_R32I] = {KT_CHANNEL_INT, 1, 4},       [KT_R32UI] = {KT_CHANNEL_UINT, 1, 4},
        [KT_RGBA32I] = {KT_CHANNEL_INT, 4, 4},    [KT_RGBA32UI] = {KT_CHANNEL_UINT, 4, 4},
    };
    return &formats[(unsigned)format < KT_FORMAT_COUNT ? format : KT_RGBA8];
}

size_t kt_format_bytes(kt_format format) {
    const kt_format_info *info = kt_format_describe(format);
    return (size_t)info->channels * info->channel_bytes;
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
