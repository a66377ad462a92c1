// What the pipeline hands to a shader's functions: vertices, pixels and derivatives.
#ifndef KARAT_SHADER_STAGE_H
#define KARAT_SHADER_STAGE_H

#include "batch.h"
#include "skew.h"
#include "taps.h"

// What a shader may differentiate. The less it needs, the more triangles share one run of it.
enum { KT_DERIVES_ANYTHING = -1, KT_DERIVES_NOTHING = 0 };
// Only its first `floats` varyings, and only through the kt_input_ functions.
#define KT_DERIVES_INPUTS(floats) (floats)

typedef struct kt_vertex {
    union {
        struct {
            kt_float4 position, normal, uv, color, uv2, custom[KT_ATTRIBUTE_COUNT - KT_CUSTOM0];
        };
        kt_float4 attributes[KT_ATTRIBUTE_COUNT];
    };
    const kt_draw *draw;
    const kt_mat4 *transform; // the draw's, or the identity
    uint32_t attribute_bits;
    const kt_tap_sink *taps; // only a trace sets it
    kt_int instance;
} kt_vertex;

typedef struct kt_pixel {
    kt_float x, y; // the pixel's column and row, plus 0.5
    kt_mask front_facing;
    kt_mask discarded;
    kt_mask needed;   // the other lanes hold anything, and their results are thrown away
    bool wants_color; // false on the run that only finds what is discarded
    bool is_simple;   // see KT_IS_SIMPLE
    const kt_draw *draw;
    uint32_t attribute_bits;

    // For the functions below.
    const kt_float *varyings, *gradients;
    int32_t derives;
    bool *misdeclared;
    struct kt_batch_reads *reads; // may be NULL
    uint32_t block;               // its place in the batch
    const kt_tap_sink *taps;
    kt_builtins *builtins; // of the batch; may be NULL
    kt_run *run;
    kt_float4 *colors;
} kt_pixel;

// Whether the mesh has an attribute. `stage` is a kt_vertex or a kt_pixel.
#define kt_has_attribute(stage, attribute) ((((stage)->attribute_bits >> (attribute)) & 1U) != 0)

// Drops the pixels where `mask` is set. A pixel function that takes a const kt_pixel cannot call
// this, and runs on the faster route for it.
// Its tap tells whether this pixel is dropped, and whether any of its quad is.
#define kt_discard(pixel, mask)                                                  \
    do {                                                                         \
        (pixel)->discarded |= (mask);                                            \
        KT_TAP(pixel, "discard",                                                 \
               (kt_float2){kt_select((pixel)->discarded, 1.0f, 0.0f),            \
                           kt_splat(kt_any((pixel)->discarded) ? 1.0f : 0.0f)}); \
    } while (0)

// Fails the frame with this text, which must outlast the pixel function.
KT_INLINE void kt_fail(const kt_pixel *pixel, const char *message) {
    pixel->run->failure = message;
}

// Needs `.reads_builtins = true` in the KT_SHADER.
KT_INLINE kt_builtins kt_pixel_builtins(const kt_pixel *pixel) {
    if (!pixel->builtins) {
        kt_fail(pixel, "it calls kt_pixel_builtins() without .reads_builtins");
        return (kt_builtins){.z = {0}};
    }
    return pixel->builtins[pixel->block];
}

// Replaces the depth of the pixel's samples. Needs `.writes_depth = true`.
KT_INLINE void kt_write_depth(const kt_pixel *pixel, kt_float depth) {
    if (pixel->draw->shader->writes_depth) {
        pixel->builtins[pixel->block].depth = depth;
    } else {
        kt_fail(pixel, "it calls kt_write_depth() without .writes_depth");
    }
}

// Gives the colour for a target after the first. Needs its bit in `.outputs`, beside bit 0 if the
// function's result is to be written too.
KT_INLINE void kt_write_color(const kt_pixel *pixel, uint32_t target, kt_float4 color) {
    if (target < KT_MAX_COLORS && pixel->draw->shader->outputs >> target & 1) {
        pixel->colors[target * KT_BATCH_BLOCKS + pixel->block] = color;
    } else {
        kt_fail(pixel, "it calls kt_write_color() without that bit in .outputs");
    }
}

// For skipping work that would change no pixel.
KT_INLINE bool kt_any_needed(const kt_pixel *pixel, kt_mask mask) {
    return kt_any(mask & pixel->needed);
}

KT_INLINE kt_float kt_quad_ddx(kt_float value) {
    return KT_SHUFFLE(value, KT_QUAD_RIGHT) - KT_SHUFFLE(value, KT_QUAD_FIRST);
}

KT_INLINE kt_float kt_quad_ddy(kt_float value) {
    return KT_SHUFFLE(value, KT_QUAD_BELOW) - KT_SHUFFLE(value, KT_QUAD_FIRST);
}

// A GPU may use either row and either column of the quad.
#define KT_QUAD_LAST(lane) (KT_QUAD_BELOW(lane) + 1)
KT_INLINE kt_float2 kt_far_derivatives(kt_float value) {
    const kt_float last = KT_SHUFFLE(value, KT_QUAD_LAST);
    return (kt_float2){last - KT_SHUFFLE(value, KT_QUAD_BELOW),
                       last - KT_SHUFFLE(value, KT_QUAD_RIGHT)};
}

// The derivatives (ddx, ddy) of any value. Needs KT_DERIVES_ANYTHING, or the frame fails.
KT_INLINE kt_float2 kt_derivatives(const kt_pixel *pixel, kt_float value) {
    if (pixel->derives != KT_DERIVES_ANYTHING) {
        *pixel->misdeclared = true;
    }
    KT_TAP_IF(kt_any(pixel->discarded), pixel, "derivative.after_discard", value);
    if (kt_is_skewed(pixel->draw) && pixel->draw->skew->far_derivatives) {
        return kt_far_derivatives(value);
    }
    return (kt_float2){kt_quad_ddx(value), kt_quad_ddy(value)};
}

#define kt_ddx(pixel, value) (kt_derivatives(pixel, value).x)
#define kt_ddy(pixel, value) (kt_derivatives(pixel, value).y)

// The derivatives of a varying, given by its address in the pixel function's input.
KT_INLINE kt_float2 kt_input_derivatives(const kt_pixel *pixel, const kt_float *varying) {
    const uintptr_t index = ((uintptr_t)varying - (uintptr_t)pixel->varyings) / sizeof(kt_float);
    if (pixel->derives > 0 && index < (uintptr_t)pixel->derives) {
        return (kt_float2){pixel->gradients[2 * index], pixel->gradients[2 * index + 1]};
    }
    return kt_derivatives(pixel, *varying);
}

#endif
