// The box filter between mip levels, and the sRGB table that it and the samplers share.
#include "texture.h"

const uint16_t kt_srgb_table[256] = {
    0,     20,    40,    60,    80,    99,    119,   139,   159,   179,   199,   219,   241,
    264,   288,   313,   340,   367,   396,   427,   458,   491,   526,   562,   599,   637,
    677,   718,   761,   805,   851,   898,   947,   997,   1048,  1101,  1156,  1212,  1270,
    1330,  1391,  1453,  1517,  1583,  1651,  1720,  1790,  1863,  1937,  2013,  2090,  2170,
    2250,  2333,  2418,  2504,  2592,  2681,  2773,  2866,  2961,  3058,  3157,  3258,  3360,
    3464,  3570,  3678,  3788,  3900,  4014,  4129,  4247,  4366,  4488,  4611,  4736,  4864,
    4993,  5124,  5257,  5392,  5530,  5669,  5810,  5953,  6099,  6246,  6395,  6547,  6700,
    6856,  7014,  7174,  7335,  7500,  7666,  7834,  8004,  8177,  8352,  8528,  8708,  8889,
    9072,  9258,  9445,  9635,  9828,  10022, 10219, 10417, 10619, 10822, 11028, 11235, 11446,
    11658, 11873, 12090, 12309, 12530, 12754, 12980, 13209, 13440, 13673, 13909, 14146, 14387,
    14629, 14874, 15122, 15371, 15623, 15878, 16135, 16394, 16656, 16920, 17187, 17456, 17727,
    18001, 18277, 18556, 18837, 19121, 19407, 19696, 19987, 20281, 20577, 20876, 21177, 21481,
    21787, 22096, 22407, 22721, 23038, 23357, 23678, 24002, 24329, 24658, 24990, 25325, 25662,
    26001, 26344, 26688, 27036, 27386, 27739, 28094, 28452, 28813, 29176, 29542, 29911, 30282,
    30656, 31033, 31412, 31794, 32179, 32567, 32957, 33350, 33745, 34143, 34544, 34948, 35355,
    35764, 36176, 36591, 37008, 37429, 37852, 38278, 38706, 39138, 39572, 40009, 40449, 40891,
    41337, 41785, 42236, 42690, 43147, 43606, 44069, 44534, 45002, 45473, 45947, 46423, 46903,
    47385, 47871, 48359, 48850, 49344, 49841, 50341, 50844, 51349, 51858, 52369, 52884, 53401,
    53921, 54445, 54971, 55500, 56032, 56567, 57105, 57646, 58190, 58737, 59287, 59840, 60396,
    60955, 61517, 62082, 62650, 63221, 63795, 64372, 64952, 65535,
};

// The source texels of one target texel along an axis: from twice its index on.
typedef struct taps {
    uint32_t count, weights[3];
} taps;

static taps taps_at(uint32_t index, uint32_t source_size) {
    if (source_size % 2 == 0) {
        return (taps){2, {1, 1}};
    }
    const uint32_t half = source_size / 2;
    return half == 0 ? (taps){1, {1}} : (taps){3, {half - index, half, index + 1}};
}

static const uint8_t *texel_at(kt_level level, uint32_t x, uint32_t y, size_t texel_bytes) {
    return (const uint8_t *)level.pixels + (ptrdiff_t)y * level.stride + x * texel_bytes;
}

static void encode_means(kt_int means, uint8_t *result) {
    const kt_uint encoded = kt_to_unorm(kt_srgb_encode(kt_to_float(means) / 65535.0f), 255);
    for (int channel = 0; channel < 3; channel++) {
        result[channel] = (uint8_t)encoded[channel];
    }
}

// A weighted mean of texels, on its way.
typedef struct mean {
    uint64_t whole[4], total;
    double real[4];
} mean;

static uint16_t half_at(const uint8_t *texel, size_t channel) {
    uint16_t half;
    memcpy(&half, texel + 2 * channel, sizeof half);
    return half;
}

// The part of a stored format that a mean needs, so that it can be a constant.
typedef struct shape {
    kt_channel_type type;
    uint32_t channels, channel_bytes;
} shape;

static shape shape_of(kt_format format) {
    const kt_format_info *info = kt_format_describe(format);
    return (shape){info->type, (uint32_t)info->bytes / info->word_bytes, info->word_bytes};
}

KT_INLINE void add_texel(mean *sum, shape format, const uint8_t *texel, uint64_t weight) {
    sum->total += weight;
#pragma GCC unroll 4
    for (size_t channel = 0; channel < format.channels; channel++) {
        if (format.channel_bytes == 1) {
            const bool srgb = format.type == KT_CHANNEL_SRGB && channel < 3;
            sum->whole[channel] += weight * (srgb ? kt_srgb_table[texel[channel]] : texel[channel]);
        } else if (format.type == KT_CHANNEL_FLOAT) {
            float value;
            if (format.channel_bytes == 2) {
                value = kt_half_to_float(kt_splat_int((int32_t)half_at(texel, channel)))[0];
            } else {
                memcpy(&value, texel + 4 * channel, sizeof value);
            }
            sum->real[channel] += (double)weight * (double)value;
        } else {
            sum->whole[channel] += weight * half_at(texel, channel);
        }
    }
}

static uint32_t float_mean(double sum, uint64_t total) {
    const float value = (float)(sum / (double)total);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & 0x7FFFFFFF) > 0x7F800000 ? 0x7FC00000 : bits;
}

KT_INLINE void store_mean(const mean *sum, shape format, uint8_t *result) {
    const bool real = format.type == KT_CHANNEL_FLOAT;
    const size_t channels = format.channels < 4 ? format.channels : 4;
    kt_int means = {0};
#pragma GCC unroll 4
    for (size_t channel = 0; channel < channels; channel++) {
        const uint32_t bits = real
                                  ? float_mean(sum->real[channel], sum->total)
                                  : (uint32_t)((sum->whole[channel] + sum->total / 2) / sum->total);
        means[channel] = (int32_t)bits;
        if (format.channel_bytes == 1) {
            result[channel] = (uint8_t)bits;
        } else if (format.channel_bytes == 2) {
            const uint16_t half =
                real ? (uint16_t)kt_float_to_half((kt_float)means)[channel] : (uint16_t)bits;
            memcpy(result + 2 * channel, &half, sizeof half);
        } else {
            memcpy(result + 4 * channel, &bits, sizeof bits);
        }
    }
    if (format.type == KT_CHANNEL_SRGB) {
        encode_means(means, result);
    }
}

void kt_average_texels(kt_format format, const void *const *texels, uint32_t count, void *result) {
    const shape info = shape_of(format);
    mean sum = {0};
    add_texel(&sum, info, texels[0], 1);
    for (uint32_t index = 1; index < count; index++) {
        add_texel(&sum, info, texels[index], 1);
    }
    store_mean(&sum, info, result);
}

// The layers that one layer of the next level is made from.
typedef struct slab {
    taps deep;
    kt_level layers[3];
} slab;

KT_INLINE void reduce_texel(const slab *source, shape format, uint32_t x, uint32_t y,
                            uint8_t *result) {
    const taps across = taps_at(x, source->layers[0].width);
    const taps down = taps_at(y, source->layers[0].height);
    const size_t texel_bytes = (size_t)format.channels * format.channel_bytes;
    mean sum = {0};
    for (uint32_t layer = 0; layer < source->deep.count; layer++) {
        for (uint32_t row = 0; row < down.count; row++) {
            const uint64_t weight = (uint64_t)source->deep.weights[layer] * down.weights[row];
            const uint8_t *texels =
                texel_at(source->layers[layer], 2 * x, 2 * y + row, texel_bytes);
            for (uint32_t column = 0; column < across.count; column++) {
                add_texel(&sum, format, texels + column * texel_bytes,
                          weight * across.weights[column]);
            }
        }
    }
    store_mean(&sum, format, result);
}

// Two channels at a time.
static void average_four(const uint8_t *upper, const uint8_t *lower, uint8_t *result) {
    uint32_t texels[4], even = 0x00020002, odd = 0x00020002;
    memcpy(texels, upper, 8);
    memcpy(texels + 2, lower, 8);
    for (int texel = 0; texel < 4; texel++) {
        even += texels[texel] & 0x00FF00FF;
        odd += texels[texel] >> 8 & 0x00FF00FF;
    }
    const uint32_t word = (even >> 2 & 0x00FF00FF) | (odd << 6 & 0xFF00FF00);
    memcpy(result, &word, sizeof word);
}

static int32_t mean_light(const uint8_t *upper, const uint8_t *lower) {
    const uint16_t *light = kt_srgb_table;
    return (light[upper[0]] + light[upper[4]] + light[lower[0]] + light[lower[4]] + 2) / 4;
}

// For a level of this many texels, it is quicker to encode every possible mean beforehand. The
// small library has no stack for that.
enum { MEANS = 65536, TABLED_TEXELS = MEANS / 2 };

static const uint8_t *encode_all_means(uint8_t codes[MEANS + 2]) {
    for (int32_t light = 0; light < MEANS; light += 3) {
        encode_means((kt_int){light, light + 1, light + 2}, codes + light);
    }
    return codes;
}

// The common case of reduce_texel(), for a level whose sizes are both even.
// `codes` may be NULL.
static void reduce_square(kt_level source, uint32_t x, uint32_t y, bool srgb, const uint8_t *codes,
                          uint8_t *result) {
    const uint8_t *upper = texel_at(source, 2 * x, 2 * y, 4), *lower = upper + source.stride;
    average_four(upper, lower, result);
    if (codes) {
        for (int channel = 0; channel < 3; channel++) {
            result[channel] = codes[mean_light(upper + channel, lower + channel)];
        }
    } else if (srgb) {
        encode_means((kt_int){mean_light(upper, lower), mean_light(upper + 1, lower + 1),
                              mean_light(upper + 2, lower + 2)},
                     result);
    }
}

void kt_reduce_layer(kt_texture *texture, uint32_t level, uint32_t layer) {
    const bool solid = texture->texels.kind == KT_TEXTURE_3D;
    slab source = {.deep = taps_at(layer, solid ? kt_texture_layer_count(texture, level - 1) : 1)};
    for (uint32_t index = 0; index < source.deep.count; index++) {
        source.layers[index] =
            kt_texture_layer(texture, level - 1, solid ? 2 * layer + index : layer);
    }
    const kt_level target = kt_texture_layer(texture, level, layer), first = source.layers[0];
    const shape format = shape_of(texture->texels.format);
    const size_t texel_bytes = kt_format_bytes(texture->texels.format);
    const bool plain = format.channel_bytes == 1 && source.deep.count == 1 &&
                       first.width % 2 == 0 && first.height % 2 == 0;
    const bool srgb = format.type == KT_CHANNEL_SRGB;
    uint8_t table[MEANS + 2];
    const uint8_t *codes =
        !KT_IS_SMALL && plain && srgb && target.width * target.height >= TABLED_TEXELS
            ? encode_all_means(table)
            : NULL;
    for (uint32_t y = 0; y < target.height; y++) {
        for (uint32_t x = 0; x < target.width; x++) {
            uint8_t *result = (uint8_t *)texel_at(target, x, y, texel_bytes);
            if (plain) {
                reduce_square(first, x, y, srgb, codes, result);
            } else if (format.channel_bytes == 1) {
                reduce_texel(&source, (shape){format.type, 4, 1}, x, y, result);
            } else {
                reduce_texel(&source, format, x, y, result);
            }
        }
    }
}
