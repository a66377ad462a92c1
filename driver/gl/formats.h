// GL's names for Karat's formats, and what it allows with each.
#ifndef KT_DRIVER_GL_FORMATS_H
#define KT_DRIVER_GL_FORMATS_H

#include "../khronos.h"

#include <karat/raster.h>

// A sized internal format.
typedef struct gl_format {
    GLenum name;
    kt_format texels;
    GLenum external; // the `format` of its uploads
    GLenum types[3]; // and their `type`; the first lays pixels out as `texels`
    bool renders;
    uint8_t depth_bits, stencil_bits;
    uint8_t swizzle[4]; // from its texels to its colour
} gl_format;

extern const gl_format kt_drv_formats[]; // ends with a name of 0

// Each is NULL if there is none. The second gives the format whose texels have this layout, which
// is also what an unsized format stands for.
const gl_format *kt_drv_format(GLenum name);
const gl_format *kt_drv_format_for(GLenum external, GLenum type);
bool kt_drv_format_takes(const gl_format *format, GLenum external, GLenum type);
// Whether any format has this `external`, and this type.
bool kt_drv_is_external(GLenum external);
bool kt_drv_is_pixel_type(GLenum type);

// GL_UNSIGNED_NORMALIZED, GL_FLOAT and so on.
GLenum kt_drv_component_type(const gl_format *format);
// Of red, green, blue, alpha, depth or stencil, by number. `format` may be NULL.
GLint kt_drv_bits(const gl_format *format, uint32_t component);

static inline bool holds_color(const gl_format *format) {
    return !format->depth_bits && !format->stencil_bits;
}

static inline bool holds_integers(const gl_format *format) {
    const kt_channel_type type = kt_format_describe(format->texels)->type;
    return type == KT_CHANNEL_INT || type == KT_CHANNEL_UINT;
}

static inline bool is_srgb(const gl_format *format) {
    return kt_format_describe(format->texels)->type == KT_CHANNEL_SRGB;
}

// Of alpha, luminance or intensity.
static inline bool is_grey(const gl_format *format) {
    return format->external == GL_ALPHA || format->external == GL_LUMINANCE ||
           format->external == GL_LUMINANCE_ALPHA || format->external == GL_INTENSITY;
}

static inline bool is_compressed(const gl_format *format) {
    return !format->types[0];
}

#endif
