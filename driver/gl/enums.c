// GL's names for the choices that Karat's frames have too.
#include "context.h"

const gl_choices kt_drv_comparisons =
    CHOICES([KT_ALWAYS] = GL_ALWAYS, [KT_LESS] = GL_LESS, [KT_LESS_EQUAL] = GL_LEQUAL,
            [KT_EQUAL] = GL_EQUAL, [KT_GREATER_EQUAL] = GL_GEQUAL, [KT_GREATER] = GL_GREATER,
            [KT_NOT_EQUAL] = GL_NOTEQUAL, [KT_NEVER] = GL_NEVER);

const gl_choices kt_drv_stencil_ops =
    CHOICES([KT_STENCIL_KEEP] = GL_KEEP, [KT_STENCIL_ZERO] = GL_ZERO,
            [KT_STENCIL_REPLACE] = GL_REPLACE, [KT_STENCIL_INCREMENT] = GL_INCR,
            [KT_STENCIL_DECREMENT] = GL_DECR, [KT_STENCIL_INVERT] = GL_INVERT,
            [KT_STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP, [KT_STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP);

#define SAME(name) [KT_##name] = GL_##name
#define BOTH_WAYS(name) SAME(name), SAME(ONE_MINUS_##name)

const gl_choices kt_drv_blend_factors =
    CHOICES(SAME(ZERO), SAME(ONE), BOTH_WAYS(SRC_COLOR), BOTH_WAYS(DST_COLOR), BOTH_WAYS(SRC_ALPHA),
            BOTH_WAYS(DST_ALPHA), BOTH_WAYS(CONSTANT_COLOR), BOTH_WAYS(CONSTANT_ALPHA),
            SAME(SRC_ALPHA_SATURATE), BOTH_WAYS(SRC1_COLOR), BOTH_WAYS(SRC1_ALPHA));

const gl_choices kt_drv_blend_ops =
    CHOICES([KT_BLEND_ADD] = GL_FUNC_ADD, [KT_BLEND_SUBTRACT] = GL_FUNC_SUBTRACT,
            [KT_BLEND_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT, [KT_BLEND_MIN] = GL_MIN,
            [KT_BLEND_MAX] = GL_MAX);

const gl_choices kt_drv_filters =
    CHOICES([KT_TRILINEAR] = GL_LINEAR_MIPMAP_LINEAR, SAME(LINEAR),
            SAME(NEAREST), [KT_LINEAR_MIP_NEAREST] = GL_LINEAR_MIPMAP_NEAREST,
            [KT_NEAREST_MIP_LINEAR] = GL_NEAREST_MIPMAP_LINEAR,
            [KT_NEAREST_MIP_NEAREST] = GL_NEAREST_MIPMAP_NEAREST);

// The last two clamp as well.
const gl_choices kt_drv_wraps =
    CHOICES(SAME(REPEAT), [KT_CLAMP] = GL_CLAMP_TO_EDGE, [KT_MIRROR] = GL_MIRRORED_REPEAT,
            GL_CLAMP_TO_BORDER, GL_CLAMP);

// From KT_SWIZZLE_RED on.
const gl_choices kt_drv_swizzles = CHOICES(GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE);

#define TARGETS(prefix)                                                                 \
    CHOICES([KT_TEXTURE_2D] = prefix##_2D, [KT_TEXTURE_CUBE] = prefix##_CUBE_MAP,       \
            [KT_TEXTURE_3D] = prefix##_3D, [KT_TEXTURE_ARRAY] = prefix##_2D_ARRAY,      \
            [TARGET_1D] = prefix##_1D, [TARGET_1D_ARRAY] = prefix##_1D_ARRAY,           \
            [TARGET_RECTANGLE] = prefix##_RECTANGLE, [TARGET_BUFFER] = prefix##_BUFFER, \
            [TARGET_SAMPLES] = prefix##_2D_MULTISAMPLE,                                 \
            [TARGET_SAMPLES_ARRAY] = prefix##_2D_MULTISAMPLE_ARRAY)
#define GL_PROXY_TEXTURE_BUFFER GL_NONE

const gl_choices kt_drv_texture_targets = TARGETS(GL_TEXTURE),
                 kt_drv_proxy_targets = TARGETS(GL_PROXY_TEXTURE);

// ES has the first two.
const gl_choices kt_drv_hints =
    CHOICES(GL_GENERATE_MIPMAP_HINT, GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_LINE_SMOOTH_HINT,
            GL_POLYGON_SMOOTH_HINT, GL_TEXTURE_COMPRESSION_HINT);
