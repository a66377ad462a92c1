// The blurs that turn a map of reversed depth into an ESM or a VSM: along rows, then columns.
#include "esm.h"

#include <karat/shader/neighbours.h>

typedef kt_shadow_blur uniforms;

typedef struct varyings {
    kt_float unused;
} varyings;

enum { REACH = 2, TAPS = 2 * REACH + 1 };

KT_INLINE void blur_vertex(const kt_vertex *in, const uniforms *u, varyings *out) {
    (void)in, (void)u, (void)out;
}

KT_INLINE kt_float binomial(const kt_float taps[TAPS]) {
    return ((taps[0] + taps[4]) + 4.0f * (taps[1] + taps[3]) + 6.0f * taps[2]) * (1.0f / 16);
}

// The texel of a tap, clamped to the square.
KT_INLINE kt_float2 tap_texel(const kt_pixel *px, const uniforms *u, int tap) {
    const float step = (float)(tap - REACH);
    return (kt_float2){
        kt_clamp(px->x + ((u->along_columns ? 0 : step) - 0.5f), u->first.x, u->last.x),
        kt_clamp(px->y + ((u->along_columns ? step : 0) - 0.5f), u->first.y, u->last.y)};
}

// Whether no tap of the block is clamped, so that each reads a block of adjacent texels.
KT_INLINE bool is_interior(const kt_pixel *px, const uniforms *u) {
    const int32_t left = kt_block_x(px) - REACH, right = left + KT_BLOCK_WIDTH + TAPS - 2;
    const int32_t top = kt_block_y(px) - REACH, bottom = top + KT_BLOCK_HEIGHT + TAPS - 2;
    return (float)left >= u->first.x && (float)right <= u->last.x && (float)top >= u->first.y &&
           (float)bottom <= u->last.y;
}

// The first two channels of the five taps. The second is undefined unless `pairs` is set.
KT_INLINE void read_taps(const kt_pixel *px, const uniforms *u, bool pairs, kt_float firsts[TAPS],
                         kt_float seconds[TAPS]) {
    const kt_texels *texels = kt_sampler_texels(&px->draw->samplers[0]);
    const bool expected =
        texels && (pairs ? texels->format == KT_RG32F
                         : texels->format == KT_R32F || texels->format == KT_DEPTH32F);
    if (expected && is_interior(px, u)) {
        const int32_t down = u->along_columns != 0, across = !down;
#pragma GCC unroll 5
        for (int tap = 0; tap < TAPS; tap++) {
            const int32_t x = kt_block_x(px) + across * (tap - REACH);
            const int32_t y = kt_block_y(px) + down * (tap - REACH);
            KT_TAP_NEAR(px, 0, across * (tap - REACH), down * (tap - REACH));
            const kt_word_pair words = pairs
                                           ? kt_block_pairs(texels, x, y)
                                           : (kt_word_pair){.first = kt_block_words(texels, x, y)};
            firsts[tap] = (kt_float)words.first;
            seconds[tap] = (kt_float)words.second;
        }
        return;
    }
    for (int tap = 0; tap < TAPS; tap++) {
        const kt_float2 at = tap_texel(px, u, tap);
        const kt_float4 texel = kt_fetch(px, 0, kt_to_int(at.x), kt_to_int(at.y));
        firsts[tap] = texel.x;
        seconds[tap] = texel.y;
    }
}

// 0 at the light, or at a directional light's near plane, and 1 where nothing was drawn.
KT_INLINE void read_linear_depths(const kt_pixel *px, const uniforms *u, kt_float z[TAPS]) {
    kt_float unused[TAPS];
    read_taps(px, u, false, z, unused);
#pragma GCC unroll 5
    for (int tap = 0; tap < TAPS; tap++) {
        if (!u->radial) {
            z[tap] = 1.0f - z[tap];
            continue;
        }
        const kt_float2 at = tap_texel(px, u, tap);
        const kt_float x = (at.x - u->axis.x) * u->texel_slope;
        const kt_float y = (at.y - u->axis.y) * u->texel_slope;
        const kt_float far_over_w = 1.0f + z[tap] * (1 / u->near_share - 1);
        z[tap] = kt_min(kt_sqrt(x * x + (y * y + 1.0f)) / far_over_w, 1.0f);
    }
}

KT_INLINE kt_float4 esm_blur_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)in;
    kt_float z[TAPS], powers[TAPS];
    if (u->along_columns) {
        read_taps(px, u, false, z, powers);
    } else {
        read_linear_depths(px, u, z);
    }
    const kt_float farthest = kt_max(kt_max(kt_max(z[0], z[1]), kt_max(z[3], z[4])), z[2]);
    const kt_float nearest = kt_min(kt_min(kt_min(z[0], z[1]), kt_min(z[3], z[4])), z[2]);
    KT_TAP(px, "esm_blur.farthest", farthest);
    if (!kt_any_needed(px, nearest != farthest)) {
        return (kt_float4){.x = farthest};
    }
    const float rate = esm_rate(u->exponent);
#pragma GCC unroll 5
    for (int tap = 0; tap < TAPS; tap++) {
        powers[tap] = esm_decay(rate * (z[tap] - farthest));
    }
    // The select keeps a level pixel the same whether or not its block was skipped.
    const kt_float blurred =
        kt_select(nearest != farthest, farthest + kt_log2(binomial(powers)) * (1 / rate), farthest);
    KT_TAP(px, "esm_blur.depth", blurred);
    return (kt_float4){.x = blurred};
}

KT_INLINE kt_float4 vsm_blur_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)in;
    kt_float z[TAPS], squares[TAPS];
    if (u->along_columns) {
        read_taps(px, u, true, z, squares);
    } else {
        read_linear_depths(px, u, z);
#pragma GCC unroll 5
        for (int tap = 0; tap < TAPS; tap++) {
            squares[tap] = z[tap] * z[tap];
        }
    }
    const kt_float2 moments = {binomial(z), binomial(squares)};
    KT_TAP(px, "vsm_blur.moments", moments);
    return (kt_float4){.x = moments.x, .y = moments.y};
}

static const kt_uniform fields[] = {
    KT_UNIFORM(uniforms, along_columns), KT_UNIFORM(uniforms, first),
    KT_UNIFORM(uniforms, last),          KT_UNIFORM(uniforms, exponent),
    KT_UNIFORM(uniforms, radial),        KT_UNIFORM(uniforms, near_share),
    KT_UNIFORM(uniforms, axis),          KT_UNIFORM(uniforms, texel_slope),
};

KT_SHADER(kt_shader_esm_blur, uniforms, varyings, blur_vertex, esm_blur_pixel, KT_DERIVES_NOTHING,
          .name = "esm_blur", .uniforms = KT_LAYOUT(uniforms, fields));

KT_SHADER(kt_shader_vsm_blur, uniforms, varyings, blur_vertex, vsm_blur_pixel, KT_DERIVES_NOTHING,
          .name = "vsm_blur", .uniforms = KT_LAYOUT(uniforms, fields));
