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
            SAME(SRC_ALPHA_SATURATE));

const gl_choices kt_drv_blend_ops =
    CHOICES([KT_BLEND_ADD] = GL_FUNC_ADD, [KT_BLEND_SUBTRACT] = GL_FUNC_SUBTRACT,
            [KT_BLEND_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT, [KT_BLEND_MIN] = GL_MIN,
            [KT_BLEND_MAX] = GL_MAX);

const gl_choices kt_drv_filters =
    CHOICES([KT_TRILINEAR] = GL_LINEAR_MIPMAP_LINEAR, SAME(LINEAR),
            SAME(NEAREST), [KT_LINEAR_MIP_NEAREST] = GL_LINEAR_MIPMAP_NEAREST,
            [KT_NEAREST_MIP_LINEAR] = GL_NEAREST_MIPMAP_LINEAR,
            [KT_NEAREST_MIP_NEAREST] = GL_NEAREST_MIPMAP_NEAREST);

const gl_choices kt_drv_wraps =
    CHOICES(SAME(REPEAT), [KT_CLAMP] = GL_CLAMP_TO_EDGE, [KT_MIRROR] = GL_MIRRORED_REPEAT);

// From KT_SWIZZLE_RED on.
const gl_choices kt_drv_swizzles = CHOICES(GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE);

const gl_choices kt_drv_texture_targets =
    CHOICES(SAME(TEXTURE_2D), [KT_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
            SAME(TEXTURE_3D), [KT_TEXTURE_ARRAY] = GL_TEXTURE_2D_ARRAY);
