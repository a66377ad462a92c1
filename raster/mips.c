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
    uint32_t count, weights[3], total;
} taps;

static taps taps_at(uint32_t index, uint32_t source_size) {
    if (source_size % 2 == 0) {
        return (taps){2, {1, 1}, 2};
    }
    const uint32_t half = source_size / 2;
    return half == 0 ? (taps){1, {1}, 1} : (taps){3, {half - index, half, index + 1}, source_size};
}

static const uint8_t *texel_at(kt_level level, uint32_t x, uint32_t y) {
    return (const uint8_t *)level.pixels + (ptrdiff_t)y * level.stride + (size_t)x * 4;
}

static void encode_means(kt_int means, uint8_t *result) {
    const kt_uint encoded = kt_to_unorm(kt_srgb_encode(kt_to_float(means) / 65535.0f), 255);
    for (int channel = 0; channel < 3; channel++) {
        result[channel] = (uint8_t)encoded[channel];
    }
}

static void reduce_texel(kt_level source, uint32_t x, uint32_t y, bool srgb, uint8_t *result) {
    const taps across = taps_at(x, source.width), down = taps_at(y, source.height);
    uint64_t sums[4] = {0};
    for (uint32_t row = 0; row < down.count; row++) {
        for (uint32_t column = 0; column < across.count; column++) {
            const uint8_t *texel = texel_at(source, 2 * x + column, 2 * y + row);
            const uint64_t weight = (uint64_t)across.weights[column] * down.weights[row];
            for (int channel = 0; channel < 4; channel++) {
                const uint8_t byte = texel[channel];
                sums[channel] += weight * (srgb && channel < 3 ? kt_srgb_table[byte] : byte);
            }
        }
    }
    const uint64_t total = (uint64_t)across.total * down.total;
    kt_int means = {0};
    for (int channel = 0; channel < 4; channel++) {
        means[channel] = (int32_t)((sums[channel] + total / 2) / total);
        result[channel] = (uint8_t)means[channel];
    }
    if (srgb) {
        encode_means(means, result);
    }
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
    const uint32_t mean = (even >> 2 & 0x00FF00FF) | (odd << 6 & 0xFF00FF00);
    memcpy(result, &mean, sizeof mean);
}

static int32_t mean_light(const uint8_t *upper, const uint8_t *lower) {
    const uint16_t *light = kt_srgb_table;
    return (light[upper[0]] + light[upper[4]] + light[lower[0]] + light[lower[4]] + 2) / 4;
}

// The common case of reduce_texel(), for a level whose sizes are both even.
static void reduce_square(kt_level source, uint32_t x, uint32_t y, bool srgb, uint8_t *result) {
    const uint8_t *upper = texel_at(source, 2 * x, 2 * y), *lower = upper + source.stride;
    average_four(upper, lower, result);
    if (srgb) {
        encode_means((kt_int){mean_light(upper, lower), mean_light(upper + 1, lower + 1),
                              mean_light(upper + 2, lower + 2)},
                     result);
    }
}

void kt_reduce_level(kt_level source, kt_level target, bool srgb) {
    const bool plain = source.width % 2 == 0 && source.height % 2 == 0;
    for (uint32_t y = 0; y < target.height; y++) {
        for (uint32_t x = 0; x < target.width; x++) {
            uint8_t *result = (uint8_t *)texel_at(target, x, y);
            if (plain) {
                reduce_square(source, x, y, srgb, result);
            } else {
                reduce_texel(source, x, y, srgb, result);
            }
        }
    }
}
