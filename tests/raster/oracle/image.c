// Formats, sRGB and mips.
#include "rules.h"

#include "support/testing.h"

#include <stdlib.h>

static int channel_count(kt_format format) {
    const bool one =
        format == KT_R32F || format == KT_DEPTH32F || format == KT_R32I || format == KT_R32UI;
    return one ? 1 : format == KT_RG32F ? 2 : 4;
}

static size_t channel_bytes(kt_format format) {
    if (format == KT_RGBA16 || format == KT_RGBA16F || format == KT_RGBA16I ||
        format == KT_RGBA16UI) {
        return 2;
    }
    return is_unorm(format) || format == KT_RGBA8I || format == KT_RGBA8UI ? 1 : 4;
}

static uint32_t widened(kt_format format, uint32_t stored) {
    const uint32_t range = format == KT_RGBA8I ? 256 : format == KT_RGBA16I ? 65536 : 0;
    return stored >= range / 2 ? stored - range : stored;
}

static uint32_t unorm(float x, float scale) {
    return (uint32_t)(sat(x) * scale + 0.5f);
}

static uint32_t srgb_decoded(uint32_t byte) {
    static uint32_t table[256];
    if (!table[byte]) {
        const double x = byte / 255.0;
        const double linear = x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
        table[byte] = (uint32_t)lround(65535 * linear);
    }
    return table[byte];
}

static uint32_t srgb_encoded(float linear) {
    static const float curve[] = {-0.0597390114f, 0.141958263f,  1.35457265f,  -0.825280017f,
                                  0.621002284f,   -0.294247637f, 0.0617343075f};
    const float x = sat(linear);
    return unorm(x <= 0.0031308f ? x * 12.92f : polynomial(sqrtf(sqrtf(x)), curve, 7), 255);
}

float format_scale(kt_format format) {
    return format == KT_RGBA8 ? 255.0f : is_unorm(format) ? 65535.0f : 1.0f;
}

rgba undivided(kt_format format, texel stored) {
    rgba value = {{0, 0, 0, is_integer(format) ? float_of(1) : 1}};
    for (int k = 0; k < channel_count(format); k++) {
        if (format == KT_SRGBA8) {
            value.c[k] = (float)(k < 3 ? srgb_decoded(stored.c[k]) : 257 * stored.c[k]);
        } else if (format == KT_RGBA16F) {
            value.c[k] = small_value(stored.c[k], 10);
        } else {
            value.c[k] =
                is_unorm(format) ? (float)stored.c[k] : float_of(widened(format, stored.c[k]));
        }
    }
    return value;
}

rgba decode(kt_format format, texel stored) {
    rgba value = undivided(format, stored);
    for (int k = 0; k < 4 && is_unorm(format); k++) {
        value.c[k] /= format_scale(format);
    }
    return value;
}

texel encode(kt_format format, rgba color) {
    texel stored = {{0}};
    for (int k = 0; k < channel_count(format); k++) {
        if (format == KT_SRGBA8) {
            stored.c[k] = k < 3 ? srgb_encoded(color.c[k]) : unorm(color.c[k], 255);
        } else if (is_unorm(format)) {
            stored.c[k] = unorm(color.c[k], format_scale(format));
        } else if (is_integer(format)) {
            memcpy(&stored.c[k], &color.c[k], sizeof(float));
            stored.c[k] &= UINT32_MAX >> (32 - 8 * channel_bytes(format));
        } else if (format == KT_RGBA16F) {
            stored.c[k] = nearest_small(color.c[k], 10);
        } else {
            stored.c[k] = stored_bits(color.c[k]);
        }
    }
    return stored;
}

static texel float_mean(kt_format format, const texel *texels, const uint64_t *weights, int count) {
    texel result = {{0}};
    for (int k = 0; k < channel_count(format); k++) {
        double sum = 0, total = 0;
        for (int i = 0; i < count; i++) {
            sum += (double)weights[i] * (double)undivided(format, texels[i]).c[k];
            total += (double)weights[i];
        }
        const float average = (float)(sum / total);
        result.c[k] = format == KT_RGBA16F ? nearest_small(average, 10) : stored_bits(average);
    }
    return result;
}

texel mean(kt_format format, const texel *texels, const uint64_t *weights, int count) {
    if (!is_unorm(format)) {
        return float_mean(format, texels, weights, count);
    }
    texel result;
    for (int k = 0; k < 4; k++) {
        const bool curved = format == KT_SRGBA8 && k < 3;
        uint64_t sum = 0, total = 0;
        for (int i = 0; i < count; i++) {
            sum += weights[i] * (curved ? srgb_decoded(texels[i].c[k]) : texels[i].c[k]);
            total += weights[i];
        }
        if (total == 0) {
            FAIL_TEST("the mean of nothing");
        }
        const uint32_t average = (uint32_t)((sum + total / 2) / total);
        result.c[k] = curved ? srgb_encoded((float)average / 65535) : average;
    }
    return result;
}

texel oracle_unpack(kt_format format, const void *bytes) {
    texel stored = {{0}};
    for (int k = 0; k < channel_count(format); k++) {
        const uint8_t *channel = (const uint8_t *)bytes + (size_t)k * channel_bytes(format);
        if (channel_bytes(format) == 2) {
            uint16_t half;
            memcpy(&half, channel, sizeof half);
            stored.c[k] = half;
        } else if (channel_bytes(format) == 1) {
            stored.c[k] = *channel;
        } else {
            memcpy(&stored.c[k], channel, sizeof stored.c[k]);
        }
    }
    return stored;
}

// The weights of source texels 2i, 2i + 1 and 2i + 2. Returns how many there are.
static int box_weights(int32_t source_size, int32_t i, uint64_t weights[3]) {
    if (source_size == 1 || source_size % 2 == 0) {
        weights[0] = weights[1] = 1;
        return source_size == 1 ? 1 : 2;
    }
    const uint64_t M = (uint64_t)source_size / 2;
    weights[0] = M - (uint64_t)i;
    weights[1] = M;
    weights[2] = (uint64_t)i + 1;
    return 3;
}

static texel box_filter(const oracle_image *image, const oracle_level *source, int32_t x, int32_t y,
                        int32_t z) {
    const bool solid = image->kind == KT_TEXTURE_3D;
    uint64_t across[3], down[3], deep[3], weights[27];
    texel texels[27];
    const int columns = box_weights(source->width, x, across);
    const int rows = box_weights(source->height, y, down);
    const int layers = box_weights(solid ? source->layers : 1, z, deep);
    const int count = columns * rows * layers;
    for (int n = 0; n < count; n++) {
        const int i = n % columns, j = n / columns % rows, k = n / columns / rows;
        texels[n] = *texel_in(source, 2 * x + i, 2 * y + j, solid ? 2 * z + k : z);
        weights[n] = across[i] * down[j] * deep[k];
    }
    return mean(image->format, texels, weights, count);
}

static int32_t texel_count(const oracle_level *level) {
    return level->width * level->height * level->layers;
}

void make_levels(oracle_image *image, uint32_t level_before, uint32_t count) {
    for (uint32_t n = level_before + 1; n <= level_before + count; n++) {
        const oracle_level *level = &image->levels[n];
        for (int32_t i = 0; i < texel_count(level); i++) {
            const int32_t row = i / level->width;
            level->texels[i] = box_filter(image, level - 1, i % level->width, row % level->height,
                                          row / level->height);
        }
    }
}

void remake_mips(oracle_image *image) {
    make_levels(image, 0, image->makes_mips ? image->level_count - 1 : 0);
}

static oracle_level level_create(oracle_level size) {
    size.texels = calloc((size_t)texel_count(&size), sizeof(texel));
    if (!size.texels) {
        FAIL_TEST("out of memory");
    }
    return size;
}

static ptrdiff_t texel_bytes(kt_format format) {
    return format == stored_format(format)
               ? channel_count(format) * (ptrdiff_t)channel_bytes(format)
               : (ptrdiff_t)narrow_bytes(format);
}

// Bytes of sRGB stay as they are.
static texel uploaded(kt_format own, const uint8_t *bytes) {
    const kt_format stored = stored_format(own);
    return own == stored
               ? oracle_unpack(own, bytes)
               : encode(stored == KT_SRGBA8 ? KT_RGBA8 : stored, narrow_value(own, bytes));
}

static void fill_level(kt_format format, const oracle_level *level, const uint8_t *bytes,
                       ptrdiff_t stride) {
    stride = stride ? stride : level->width * texel_bytes(format);
    for (int32_t i = 0; bytes && i < texel_count(level); i++) {
        const uint8_t *row = bytes + i / level->width * stride;
        level->texels[i] = uploaded(format, row + i % level->width * texel_bytes(format));
    }
}

void oracle_add_texture(oracle *o, const kt_texture *texture, const kt_texture_desc *desc) {
    assert_true(o->image_count < ORACLE_MAX_IMAGES);
    oracle_image *image = &o->images[o->image_count++];
    *image = (oracle_image){texture,      stored_format(desc->format),
                            desc->format, desc->kind,
                            desc->mips,   .level_count = 1};
    const uint32_t layers = desc->kind == KT_TEXTURE_CUBE ? 6 : desc->layers ? desc->layers : 1;
    oracle_level size = {(int32_t)desc->width, (int32_t)desc->height, (int32_t)layers, NULL};
    image->levels[0] = level_create(size);
    fill_level(desc->format, image->levels, desc->pixels, desc->stride);

    const bool solid = desc->kind == KT_TEXTURE_3D;
    while (desc->mips ? size.width > 1 || size.height > 1 || (solid && size.layers > 1)
                      : image->level_count < desc->supplied_levels) {
        size.width = size.width > 1 ? size.width / 2 : 1;
        size.height = size.height > 1 ? size.height / 2 : 1;
        size.layers = solid && size.layers > 1 ? size.layers / 2 : size.layers;
        image->levels[image->level_count++] = level_create(size);
    }
    remake_mips(image);
}

void oracle_supply_levels(oracle *o, const uint8_t *bytes) {
    const oracle_image *image = &o->images[o->image_count - 1];
    for (uint32_t n = 1; n < image->level_count; n++) {
        fill_level(image->own_format, &image->levels[n], bytes, 0);
        bytes += texel_count(&image->levels[n]) * texel_bytes(image->own_format);
    }
}

oracle_image *image_of(oracle *o, const kt_texture *texture) {
    for (uint32_t i = 0; i < o->image_count; i++) {
        if (o->images[i].original == texture) {
            return &o->images[i];
        }
    }
    FAIL_TEST("the oracle was not given this texture");
}

void oracle_release(oracle *o) {
    for (uint32_t i = 0; i < o->image_count; i++) {
        for (uint32_t n = 0; n < o->images[i].level_count; n++) {
            free(o->images[i].levels[n].texels);
        }
    }
    o->image_count = 0;
}
