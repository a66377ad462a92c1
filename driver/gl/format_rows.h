// Rows for tables of gl_format. Names go without their GL_ or KT_, but types keep it.
#ifndef KT_DRIVER_GL_FORMAT_ROWS_H
#define KT_DRIVER_GL_FORMAT_ROWS_H

#include "formats.h"

#define FORMAT(name, texels, external, is_target, ...) \
    { GL_##name, KT_##texels, GL_##external, {__VA_ARGS__}, .renders = (is_target) }
#define FAMILY(suffix, kind, renders, rgb_renders, ...)                        \
    FORMAT(R##suffix, R##suffix, RED##kind, renders, __VA_ARGS__),             \
        FORMAT(RG##suffix, RG##suffix, RG##kind, renders, __VA_ARGS__),        \
        FORMAT(RGB##suffix, RGB##suffix, RGB##kind, rgb_renders, __VA_ARGS__), \
        FORMAT(RGBA##suffix, RGBA##suffix, RGBA##kind, renders, __VA_ARGS__)
#define GREY(name, texels, external, color, alpha, ...)                    \
    {                                                                      \
        GL_##name, KT_##texels, GL_##external, {__VA_ARGS__}, .swizzle = { \
            KT_SWIZZLE_##color,                                            \
            KT_SWIZZLE_##color,                                            \
            KT_SWIZZLE_##color,                                            \
            KT_SWIZZLE_##alpha                                             \
        }                                                                  \
    }
#define GREYS(suffix, ...)                                                      \
    GREY(LUMINANCE##suffix##_EXT, R##suffix, LUMINANCE, RED, ONE, __VA_ARGS__), \
        GREY(ALPHA##suffix##_EXT, R##suffix, ALPHA, ZERO, RED, __VA_ARGS__),    \
        GREY(LUMINANCE_ALPHA##suffix##_EXT, RG##suffix, LUMINANCE_ALPHA, RED, GREEN, __VA_ARGS__)
#define BLOCKS(own, format) \
    { .name = GL_##own, .texels = KT_##format }

#endif
