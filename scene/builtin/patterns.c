// Generated textures. Each pattern says how much of color-b a point shows, and which cell it is in.
#include "builtin.h"

#include "base/base.h"

#include <math.h>
#include <string.h>

enum { SUBSAMPLES = 2, SAMPLES = SUBSAMPLES * SUBSAMPLES, OCTAVES = 4, LEVELS = 256 };

// From 0 to 1.
static float random_at(uint32_t x, uint32_t y, uint32_t seed) {
    uint32_t bits = x * 0x9E3779B1u + y * 0x85EBCA77u + (seed + 1) * 0xC2B2AE3Du;
    bits = (bits ^ (bits >> 16)) * 0x7FEB352Du;
    bits = (bits ^ (bits >> 15)) * 0x846CA68Bu;
    return (float)((bits ^ (bits >> 16)) >> 8) / (1 << 24);
}

static float mix(float a, float b, float share) {
    return a + (b - a) * share;
}

static float ease(float t) {
    return t * t * (3 - 2 * t);
}

// Random values on a lattice that wraps with the texture.
static float lattice_noise(float u, float v, uint32_t columns, uint32_t rows, uint32_t seed) {
    const float x = u * (float)columns, y = v * (float)rows;
    const uint32_t left = (uint32_t)x, top = (uint32_t)y;
    const uint32_t right = (left + 1) % columns, bottom = (top + 1) % rows;
    const float across = ease(x - (float)left);
    return mix(mix(random_at(left, top, seed), random_at(right, top, seed), across),
               mix(random_at(left, bottom, seed), random_at(right, bottom, seed), across),
               ease(y - (float)top));
}

static float noise(const kt_pattern_state *pattern, float u, float v) {
    float sum = 0, weights = 0;
    for (uint32_t octave = 0; octave < OCTAVES; octave++) {
        const float weight = 1.0f / (float)(1 << octave);
        sum += weight * lattice_noise(u, v, (uint32_t)pattern->tiling.x << octave,
                                      (uint32_t)pattern->tiling.y << octave,
                                      (uint32_t)pattern->seed * OCTAVES + octave);
        weights += weight;
    }
    return sum / weights;
}

// `x` and `y` run from 0 to 1 over the cell.
static bool in_gap(const kt_pattern_state *pattern, float x, float y) {
    const float width = 1 / pattern->tiling.x, height = 1 / pattern->tiling.y;
    const float shorter = width < height ? width : height, half_gap = pattern->gap * shorter / 2;
    const float dx = fabsf(x - 0.5f) * width, dy = fabsf(y - 0.5f) * height;
    if (pattern->kind == KT_DOTS) {
        return sqrtf(dx * dx + dy * dy) > shorter / 2 - half_gap;
    }
    return dx > width / 2 - half_gap || dy > height / 2 - half_gap;
}

typedef struct sample {
    float share, shade; // of color-b, and of color-a
} sample;

static sample sample_at(const kt_pattern_state *pattern, float u, float v) {
    const float y = pattern->kind == KT_STRIPES ? 0 : v * pattern->tiling.y;
    const uint32_t row = (uint32_t)y;
    float x = u * pattern->tiling.x + (pattern->kind == KT_BRICKS && row % 2 ? 0.5f : 0);
    x -= x >= pattern->tiling.x ? pattern->tiling.x : 0;
    const uint32_t column = (uint32_t)x;
    float share;
    switch (pattern->kind) {
    case KT_CHECKER:
    case KT_STRIPES: share = (float)((column + row) % 2); break;
    case KT_NOISE: share = noise(pattern, u, v); break;
    case KT_GRADIENT: share = u; break;
    default: share = in_gap(pattern, x - (float)column, y - (float)row) ? 1 : 0;
    }
    return (sample){share,
                    1 - pattern->variation * random_at(column, row, (uint32_t)pattern->seed)};
}

static double fifth_power(double x) {
    return x * x * x * x * x;
}

// The linear value at which each sRGB byte begins. Its fifth power makes the exponent 2.4 whole.
static void find_srgb_steps(double steps[LEVELS]) {
    for (int byte = 0; byte < LEVELS; byte++) {
        const double encoded = (byte - 0.5) / 255, base = (encoded + 0.055) / 1.055;
        steps[byte] = encoded <= 0.04045 ? fifth_power(encoded / 12.92)
                                         : fifth_power(base * base) * base * base;
    }
}

static uint8_t encode_srgb(const double steps[LEVELS], float linear) {
    const double power = fifth_power((double)linear);
    int byte = 0;
    for (int bit = LEVELS / 2; bit; bit /= 2) {
        byte += power >= steps[byte + bit] ? bit : 0;
    }
    return (uint8_t)byte;
}

typedef struct painting {
    const kt_pattern_state *pattern;
    const double *srgb_steps; // NULL: linear
    kt_image image;
} painting;

static void paint_texel(const painting *work, const sample samples[SAMPLES], uint8_t *texel) {
    const kt_vec4 a = work->pattern->color_a, b = work->pattern->color_b;
    float sum[4] = {0};
    for (const sample *at = samples; at < samples + SAMPLES; at++) {
        sum[0] += mix(a.x * at->shade, b.x, at->share);
        sum[1] += mix(a.y * at->shade, b.y, at->share);
        sum[2] += mix(a.z * at->shade, b.z, at->share);
        sum[3] += mix(a.w, b.w, at->share);
    }
    for (int channel = 0; channel < 4; channel++) {
        const float mean = sum[channel] / SAMPLES;
        texel[channel] = work->srgb_steps && channel < 3 ? encode_srgb(work->srgb_steps, mean)
                                                         : (uint8_t)floorf(mean * 255 + 0.5f);
    }
}

// Most texels repeat the one to their left.
static void paint_row(void *user, uint32_t y, uint32_t thread) {
    const painting *work = user;
    const float side = (float)(work->pattern->size * SUBSAMPLES);
    uint8_t *texel = (uint8_t *)work->image.pixels + (size_t)4 * work->image.width * y;
    sample samples[SAMPLES] = {0};
    for (uint32_t x = 0; x < work->image.width; x++, texel += 4) {
        bool repeats = x > 0;
        for (uint32_t index = 0; index < SAMPLES; index++) {
            const uint32_t i = x * SUBSAMPLES + index % SUBSAMPLES;
            const uint32_t j = y * SUBSAMPLES + index / SUBSAMPLES;
            const sample next =
                sample_at(work->pattern, ((float)i + 0.5f) / side, ((float)j + 0.5f) / side);
            repeats &= next.share == samples[index].share && next.shade == samples[index].shade;
            samples[index] = next;
        }
        if (repeats) {
            memcpy(texel, texel - 4, 4);
        } else {
            paint_texel(work, samples, texel);
        }
    }
    (void)thread;
}

kt_texture *kt_pattern_create(kt_context *context, const kt_pattern_state *pattern, bool srgb,
                              kt_error *error) {
    kt_image image;
    if (!kt_image_create(&image, (uint32_t)pattern->size, (uint32_t)pattern->size, error)) {
        return NULL;
    }
    double steps[LEVELS];
    find_srgb_steps(steps);
    kt_parallel_for(context, image.height, paint_row,
                    &(painting){pattern, srgb ? steps : NULL, image});
    kt_texture *texture = kt_image_to_texture(&image, srgb, error);
    kt_image_free(&image);
    return texture;
}
