// Tables 3.2, 3.13, 3.14 and 3.19 of ES 3.0, and the formats of the extensions.
#include "format_rows.h"

#define UBYTE GL_UNSIGNED_BYTE
#define HALVES GL_HALF_FLOAT, GL_FLOAT

#define DEPTH(name, texels, external, depth, stencil, ...)                            \
    {                                                                                 \
        GL_##name, KT_##texels, GL_##external, {__VA_ARGS__}, true, depth, stencil, { \
            0                                                                         \
        }                                                                             \
    }
#define ASTC(index)                                                                         \
    {.name = GL_COMPRESSED_RGBA_ASTC_4x4 + (index), .texels = KT_ASTC_4X4 + 2 * (index)}, { \
        .name = GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4 + (index),                              \
        .texels = KT_ASTC_4X4 + 2 * (index) + 1                                             \
    }
#define SEVEN_ASTCS(first)                                                                   \
    ASTC(first), ASTC((first) + 1), ASTC((first) + 2), ASTC((first) + 3), ASTC((first) + 4), \
        ASTC((first) + 5), ASTC((first) + 6)

const gl_format kt_drv_formats[] = {
    FAMILY(8, , true, true, UBYTE),
    FAMILY(8_SNORM, , false, false, GL_BYTE),
    FAMILY(16F, , true, true, HALVES),
    FAMILY(32F, , true, false, GL_FLOAT),
    FAMILY(8I, _INTEGER, true, false, GL_BYTE),
    FAMILY(16I, _INTEGER, true, false, GL_SHORT),
    FAMILY(32I, _INTEGER, true, false, GL_INT),
    FAMILY(8UI, _INTEGER, true, false, UBYTE),
    FAMILY(16UI, _INTEGER, true, false, GL_UNSIGNED_SHORT),
    FAMILY(32UI, _INTEGER, true, false, GL_UNSIGNED_INT),

    FORMAT(BGRA8_EXT, BGRA8, BGRA_EXT, true, UBYTE),
    FORMAT(SRGB8, SRGB8, RGB, false, UBYTE),
    FORMAT(SRGB8_ALPHA8, SRGBA8, RGBA, true, UBYTE),
    FORMAT(RGB565, RGB565, RGB, true, GL_UNSIGNED_SHORT_5_6_5, UBYTE),
    FORMAT(RGBA4, RGBA4, RGBA, true, GL_UNSIGNED_SHORT_4_4_4_4, UBYTE),
    FORMAT(RGB5_A1, RGB5_A1, RGBA, true, GL_UNSIGNED_SHORT_5_5_5_1, UBYTE,
           GL_UNSIGNED_INT_2_10_10_10_REV),
    FORMAT(RGB10_A2, RGB10_A2, RGBA, true, GL_UNSIGNED_INT_2_10_10_10_REV),
    FORMAT(RGB10_A2UI, RGB10_A2UI, RGBA_INTEGER, true, GL_UNSIGNED_INT_2_10_10_10_REV),
    FORMAT(R11F_G11F_B10F, RG11_B10F, RGB, true, GL_UNSIGNED_INT_10F_11F_11F_REV, HALVES),
    FORMAT(RGB9_E5, RGB9_E5, RGB, false, GL_UNSIGNED_INT_5_9_9_9_REV, HALVES),

    FORMAT(LUMINANCE8_EXT, L8, LUMINANCE, false, UBYTE),
    FORMAT(ALPHA8_EXT, A8, ALPHA, false, UBYTE),
    FORMAT(LUMINANCE8_ALPHA8_EXT, LA8, LUMINANCE_ALPHA, false, UBYTE),
    GREYS(16F, HALVES),
    GREYS(32F, GL_FLOAT),

    DEPTH(DEPTH_COMPONENT16, DEPTH16, DEPTH_COMPONENT, 16, 0, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT),
    DEPTH(DEPTH_COMPONENT24, DEPTH24, DEPTH_COMPONENT, 24, 0, GL_UNSIGNED_INT),
    DEPTH(DEPTH_COMPONENT32F, DEPTH32F, DEPTH_COMPONENT, 32, 0, GL_FLOAT),
    DEPTH(DEPTH24_STENCIL8, DEPTH24, DEPTH_STENCIL, 24, 8, GL_UNSIGNED_INT_24_8),
    DEPTH(DEPTH32F_STENCIL8, DEPTH32F, DEPTH_STENCIL, 32, 8, GL_FLOAT_32_UNSIGNED_INT_24_8_REV),
    DEPTH(STENCIL_INDEX8, STENCIL8, NONE, 0, 8, UBYTE),

    BLOCKS(COMPRESSED_R11_EAC, EAC_R11),
    BLOCKS(COMPRESSED_SIGNED_R11_EAC, EAC_R11_SNORM),
    BLOCKS(COMPRESSED_RG11_EAC, EAC_RG11),
    BLOCKS(COMPRESSED_SIGNED_RG11_EAC, EAC_RG11_SNORM),
    BLOCKS(COMPRESSED_RGB8_ETC2, ETC2_RGB8),
    BLOCKS(COMPRESSED_SRGB8_ETC2, ETC2_SRGB8),
    BLOCKS(COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, ETC2_RGB8_A1),
    BLOCKS(COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, ETC2_SRGB8_A1),
    BLOCKS(COMPRESSED_RGBA8_ETC2_EAC, ETC2_RGBA8),
    BLOCKS(COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, ETC2_SRGBA8),
    BLOCKS(ETC1_RGB8_OES, ETC2_RGB8),
    BLOCKS(COMPRESSED_RGB_S3TC_DXT1_EXT, DXT1_RGB),
    BLOCKS(COMPRESSED_RGBA_S3TC_DXT1_EXT, DXT1_RGBA),
    BLOCKS(COMPRESSED_RGBA_S3TC_DXT3_EXT, DXT3_RGBA),
    BLOCKS(COMPRESSED_RGBA_S3TC_DXT5_EXT, DXT5_RGBA),
    BLOCKS(COMPRESSED_SRGB_S3TC_DXT1_EXT, DXT1_SRGB),
    BLOCKS(COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, DXT1_SRGBA),
    BLOCKS(COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, DXT3_SRGBA),
    BLOCKS(COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, DXT5_SRGBA),
    SEVEN_ASTCS(0),
    SEVEN_ASTCS(7),
    {0}};

const gl_format *kt_drv_format(GLenum name) {
    const gl_format *format = kt_drv_formats;
    while (format->name && format->name != name) {
        format++;
    }
    return format->name ? format : NULL;
}

static GLenum core_type(GLenum type) {
    return type == GL_HALF_FLOAT_OES ? GL_HALF_FLOAT : type;
}

// A zero matches anything.
static const gl_format *first_with(GLenum external, GLenum type) {
    for (const gl_format *format = kt_drv_formats; format->name; format++) {
        if ((!external || format->external == external) &&
            (!type || format->types[0] == core_type(type))) {
            return format;
        }
    }
    return NULL;
}

const gl_format *kt_drv_format_for(GLenum external, GLenum type) {
    return external && type ? first_with(external, type) : NULL;
}

bool kt_drv_is_external(GLenum external) {
    return external && first_with(external, 0);
}

bool kt_drv_is_pixel_type(GLenum type) {
    return type && first_with(0, type);
}

bool kt_drv_format_takes(const gl_format *format, GLenum external, GLenum type) {
    bool takes = false;
    for (size_t index = 0; index < COUNT_OF(format->types); index++) {
        takes |= format->types[index] == core_type(type);
    }
    return takes && format->external == external;
}

GLenum kt_drv_component_type(const gl_format *format) {
    static const GLenum types[] = {[KT_CHANNEL_UNORM] = GL_UNSIGNED_NORMALIZED,
                                   [KT_CHANNEL_SRGB] = GL_UNSIGNED_NORMALIZED,
                                   [KT_CHANNEL_SNORM] = GL_SIGNED_NORMALIZED,
                                   [KT_CHANNEL_FLOAT] = GL_FLOAT,
                                   [KT_CHANNEL_INT] = GL_INT,
                                   [KT_CHANNEL_UINT] = GL_UNSIGNED_INT};
    return types[kt_format_describe(format->texels)->type];
}

GLint kt_drv_bits(const gl_format *format, uint32_t component) {
    if (!format) {
        return 0;
    }
    return component == 4        ? format->depth_bits
           : component == 5      ? format->stencil_bits
           : holds_color(format) ? kt_format_describe(format->texels)->bits[component]
                                 : 0;
}
