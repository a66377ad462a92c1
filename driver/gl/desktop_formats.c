// The internal formats that only desktop OpenGL has: tables 3.11 to 3.14 of GL 3.3.
#include "context.h"
#include "format_rows.h"

#define WHOLE_GREYS(suffix, type) \
    GREYS(suffix, GL_##type),     \
        GREY(INTENSITY##suffix##_EXT, R##suffix, INTENSITY, RED, RED, GL_##type)

static const gl_format formats[] = {
    FAMILY(16, , true, true, GL_UNSIGNED_SHORT),
    FAMILY(16_SNORM, , true, true, GL_SHORT),
    BLOCKS(COMPRESSED_RED_RGTC1, RGTC1),
    BLOCKS(COMPRESSED_SIGNED_RED_RGTC1, RGTC1_SNORM),
    BLOCKS(COMPRESSED_RG_RGTC2, RGTC2),
    BLOCKS(COMPRESSED_SIGNED_RG_RGTC2, RGTC2_SNORM),
    GREY(ALPHA16, R16, ALPHA, ZERO, RED, GL_UNSIGNED_SHORT),
    GREY(LUMINANCE16, R16, LUMINANCE, RED, ONE, GL_UNSIGNED_SHORT),
    GREY(LUMINANCE16_ALPHA16, RG16, LUMINANCE_ALPHA, RED, GREEN, GL_UNSIGNED_SHORT),
    GREY(INTENSITY8, R8, INTENSITY, RED, RED, GL_UNSIGNED_BYTE),
    GREY(INTENSITY16, R16, INTENSITY, RED, RED, GL_UNSIGNED_SHORT),
    GREY(INTENSITY16F_ARB, R16F, INTENSITY, RED, RED, GL_HALF_FLOAT),
    GREY(INTENSITY32F_ARB, R32F, INTENSITY, RED, RED, GL_FLOAT),
    GREY(SLUMINANCE8, SRGB8, LUMINANCE, RED, ONE, GL_UNSIGNED_BYTE),
    GREY(SLUMINANCE8_ALPHA8, SRGBA8, LUMINANCE_ALPHA, RED, ALPHA, GL_UNSIGNED_BYTE),
    WHOLE_GREYS(8I, BYTE),
    WHOLE_GREYS(8UI, UNSIGNED_BYTE),
    WHOLE_GREYS(16I, SHORT),
    WHOLE_GREYS(16UI, UNSIGNED_SHORT),
    WHOLE_GREYS(32I, INT),
    WHOLE_GREYS(32UI, UNSIGNED_INT)};

// Each format, and the other names that get it.
static const GLenum stand_ins[][7] = {
    {GL_R8, GL_RED, GL_COMPRESSED_RED},
    {GL_RG8, GL_RG, GL_COMPRESSED_RG},
    {GL_RGB8, GL_RGB, GL_COMPRESSED_RGB, GL_R3_G3_B2, GL_RGB4, GL_RGB5, 3},
    {GL_RGBA8, GL_RGBA, GL_COMPRESSED_RGBA, GL_RGBA2, 4},
    {GL_RGB16, GL_RGB10, GL_RGB12},
    {GL_RGBA16, GL_RGBA12},
    {GL_R8_SNORM, GL_RED_SNORM},
    {GL_RG8_SNORM, GL_RG_SNORM},
    {GL_RGB8_SNORM, GL_RGB_SNORM},
    {GL_RGBA8_SNORM, GL_RGBA_SNORM},
    {GL_SRGB8, GL_SRGB, GL_COMPRESSED_SRGB},
    {GL_SRGB8_ALPHA8, GL_SRGB_ALPHA, GL_COMPRESSED_SRGB_ALPHA},
    {GL_SLUMINANCE8, GL_SLUMINANCE, GL_COMPRESSED_SLUMINANCE},
    {GL_SLUMINANCE8_ALPHA8, GL_SLUMINANCE_ALPHA, GL_COMPRESSED_SLUMINANCE_ALPHA},
    {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT32},
    {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL},
    {GL_STENCIL_INDEX8, GL_STENCIL_INDEX, GL_STENCIL_INDEX1, GL_STENCIL_INDEX4, GL_STENCIL_INDEX16},
    {GL_ALPHA8, GL_ALPHA, GL_COMPRESSED_ALPHA, GL_ALPHA4},
    {GL_ALPHA16, GL_ALPHA12},
    {GL_LUMINANCE8, GL_LUMINANCE, GL_COMPRESSED_LUMINANCE, GL_LUMINANCE4, 1},
    {GL_LUMINANCE16, GL_LUMINANCE12},
    {GL_LUMINANCE8_ALPHA8, GL_LUMINANCE_ALPHA, GL_COMPRESSED_LUMINANCE_ALPHA, GL_LUMINANCE4_ALPHA4,
     GL_LUMINANCE6_ALPHA2, 2},
    {GL_LUMINANCE16_ALPHA16, GL_LUMINANCE12_ALPHA4, GL_LUMINANCE12_ALPHA12},
    {GL_INTENSITY8, GL_INTENSITY, GL_COMPRESSED_INTENSITY, GL_INTENSITY4},
    {GL_INTENSITY16, GL_INTENSITY12}};

static GLenum sized_name(GLenum name) {
    for (size_t row = 0; name && row < COUNT_OF(stand_ins); row++) {
        for (size_t column = 1; column < COUNT_OF(*stand_ins); column++) {
            if (stand_ins[row][column] == name) {
                return stand_ins[row][0];
            }
        }
    }
    return name;
}

const gl_format *kt_drv_format_in(const gl_context *gl, GLenum name) {
    if (!is_desktop(gl)) {
        return kt_drv_format(name);
    }
    const GLenum sized = sized_name(name);
    const gl_format *format = kt_drv_format(sized);
    for (size_t index = 0; !format && index < COUNT_OF(formats); index++) {
        format = formats[index].name == sized ? &formats[index] : NULL;
    }
    return format && is_core(gl) && (is_grey(format) || name <= 4) ? NULL : format;
}

bool kt_drv_is_drawable(const gl_context *gl, const gl_format *format) {
    return format->renders ||
           (is_desktop(gl) && !is_compressed(format) &&
            (!is_grey(format) || format->name == GL_ALPHA8) && format->name != GL_RGB9_E5);
}
