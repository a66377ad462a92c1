// ETC2 and EAC as OpenGL ES 3.0 defines them, and S3TC.
#include "blocks.h"

#include <string.h>

typedef struct color {
    int of[3];
} color;

static int limited(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

static int field(uint64_t word, int lowest, int bits) {
    return (int)(word >> lowest & ((1U << bits) - 1));
}

static int to_byte(int value, int bits) {
    return value << (8 - bits) | value >> (2 * bits - 8);
}

static color to_bytes(color c, int bits) {
    return (color){{to_byte(c.of[0], bits), to_byte(c.of[1], bits), to_byte(c.of[2], bits)}};
}

static void set_texel(uint8_t texel[4], color c, int change, int alpha) {
    for (int channel = 0; channel < 3; channel++) {
        texel[channel] = (uint8_t)limited(c.of[channel] + change, 0, 255);
    }
    texel[3] = (uint8_t)alpha;
}

// --- ETC2 and EAC: big-endian words, whose texels go column by column ----------------------------

static uint64_t big_endian(const uint8_t *bytes) {
    uint64_t word = 0;
    for (int at = 0; at < 8; at++) {
        word = word << 8 | bytes[at];
    }
    return word;
}

static int by_columns(int texel) {
    return texel % 4 * 4 + texel / 4;
}

// Four colours for each half of a block.
typedef uint8_t palettes[2][4][4];

static void shade_halves(uint64_t word, const color bases[2], bool opaque, palettes out) {
    static const int steps[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                    {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    for (int half = 0; half < 2; half++) {
        for (int index = 0; index < 4; index++) {
            const int step = steps[field(word, 37 - 3 * half, 3)][index % 2];
            set_texel(out[half][index], bases[half],
                      !opaque && index == 0 ? 0
                      : index < 2           ? step
                                            : -step,
                      255);
        }
    }
}

static const int distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};

static void paint_t(uint64_t word, uint8_t out[4][4]) {
    const color lone = {
        {field(word, 59, 2) << 2 | field(word, 56, 2), field(word, 52, 4), field(word, 48, 4)}};
    const color middle = {{field(word, 44, 4), field(word, 40, 4), field(word, 36, 4)}};
    const int distance = distances[field(word, 34, 2) << 1 | field(word, 32, 1)];
    set_texel(out[0], to_bytes(lone, 4), 0, 255);
    for (int index = 1; index < 4; index++) {
        set_texel(out[index], to_bytes(middle, 4), (2 - index) * distance, 255);
    }
}

static void paint_h(uint64_t word, uint8_t out[4][4]) {
    const color pair[2] = {{{field(word, 59, 4), field(word, 56, 3) << 1 | field(word, 52, 1),
                             field(word, 51, 1) << 3 | field(word, 47, 3)}},
                           {{field(word, 43, 4), field(word, 39, 4), field(word, 35, 4)}}};
    const int first = pair[0].of[0] << 8 | pair[0].of[1] << 4 | pair[0].of[2];
    const int distance = distances[field(word, 34, 1) << 2 | field(word, 32, 1) << 1 |
                                   (first >= field(word, 35, 12))];
    for (int index = 0; index < 4; index++) {
        set_texel(out[index], to_bytes(pair[index / 2], 4), index % 2 ? -distance : distance, 255);
    }
}

static void decode_plane(uint64_t word, kt_decoded_block *out) {
    const color origin = {{field(word, 57, 6), field(word, 56, 1) << 6 | field(word, 49, 6),
                           field(word, 48, 1) << 5 | field(word, 43, 2) << 3 | field(word, 39, 3)}};
    const color right = {
        {field(word, 34, 5) << 1 | field(word, 32, 1), field(word, 25, 7), field(word, 19, 6)}};
    const color below = {{field(word, 13, 6), field(word, 6, 7), field(word, 0, 6)}};
    for (int texel = 0; texel < KT_BLOCK_TEXELS; texel++) {
        color own;
        for (int channel = 0; channel < 3; channel++) {
            const int bits = channel == 1 ? 7 : 6, start = to_byte(origin.of[channel], bits);
            own.of[channel] =
                (texel % 4 * (to_byte(right.of[channel], bits) - start) +
                 texel / 4 * (to_byte(below.of[channel], bits) - start) + 4 * start + 2) /
                4;
        }
        set_texel(out->bytes[texel], own, 0, 255);
    }
}

// The first channel whose difference overflows picks the mode.
static void decode_etc(uint64_t word, bool has_holes, kt_decoded_block *out) {
    const bool flag = field(word, 33, 1), differential = flag || has_holes;
    const bool opaque = flag || !has_holes;
    color bases[2];
    int overflowing = 3;
    for (int channel = 2; channel >= 0; channel--) {
        const int byte = field(word, 56 - 8 * channel, 8);
        const int first = byte >> (differential ? 3 : 4);
        const int second = differential ? first + ((byte & 7) ^ 4) - 4 : byte & 15;
        overflowing = second < 0 || second > 31 ? channel : overflowing;
        bases[0].of[channel] = to_byte(first, differential ? 5 : 4);
        bases[1].of[channel] = to_byte(second & 31, differential ? 5 : 4);
    }
    palettes paints;
    switch (overflowing) {
    case 0: paint_t(word, paints[0]); break;
    case 1: paint_h(word, paints[0]); break;
    case 2: decode_plane(word, out); return;
    default: shade_halves(word, bases, opaque, paints); break;
    }
    for (int texel = 0; texel < KT_BLOCK_TEXELS; texel++) {
        const int half = overflowing == 3 && (field(word, 32, 1) ? texel / 4 : texel % 4) >= 2;
        const int at = by_columns(texel), index = field(word, 16 + at, 1) << 1 | field(word, at, 1);
        if (!opaque && index == 2) {
            memset(out->bytes[texel], 0, 4);
        } else {
            memcpy(out->bytes[texel], paints[half][index], 4);
        }
    }
}

static int eac_step(uint64_t word, int texel) {
    static const uint8_t below[16][4] = {
        {3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13}, {3, 6, 8, 12}, {3, 7, 9, 11},
        {4, 7, 8, 11}, {3, 5, 8, 11},  {2, 6, 8, 10}, {2, 5, 8, 10}, {2, 4, 8, 10}, {2, 5, 7, 10},
        {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9}};
    const int index = field(word, 45 - 3 * by_columns(texel), 3);
    const int size = below[field(word, 48, 4)][index % 4];
    return index < 4 ? -size : size - 1;
}

static void decode_eac_alpha(uint64_t word, kt_decoded_block *out) {
    for (int texel = 0; texel < KT_BLOCK_TEXELS; texel++) {
        const int alpha = field(word, 56, 8) + eac_step(word, texel) * field(word, 52, 4);
        out->bytes[texel][3] = (uint8_t)limited(alpha, 0, 255);
    }
}

static float eac_value(uint64_t word, bool has_sign, int texel) {
    const int base = field(word, 56, 8), scale = field(word, 52, 4);
    const int change = eac_step(word, texel) * (scale ? 8 * scale : 1);
    if (has_sign) {
        return (float)limited(8 * limited((base ^ 128) - 128, -127, 127) + change, -1023, 1023) /
               1023.0f;
    }
    return (float)limited(8 * base + 4 + change, 0, 2047) / 2047.0f;
}

// --- S3TC: little-endian words, whose texels go row by row ---------------------------------------

static uint64_t little_endian(const uint8_t *bytes) {
    return __builtin_bswap64(big_endian(bytes));
}

// `step` of `steps` on the way from one value to the other.
static int between(int from, int to, int step, int steps) {
    return (from * (steps - step) + to * step + steps / 2) / steps;
}

// Only DXT1 has blocks of three colours and black, whose alpha is `black_alpha`.
static void decode_dxt_colors(uint64_t word, bool is_dxt1, int black_alpha, kt_decoded_block *out) {
    const int steps = is_dxt1 && field(word, 0, 16) <= field(word, 16, 16) ? 2 : 3;
    uint8_t paints[4][4];
    for (int index = 0; index < 4; index++) {
        color own;
        for (int channel = 0; channel < 3; channel++) {
            const int bits = channel == 1 ? 6 : 5, lowest = (2 - channel) * 11 / 2;
            own.of[channel] = between(to_byte(field(word, lowest, bits), bits),
                                      to_byte(field(word, 16 + lowest, bits), bits),
                                      index < 2 ? index * steps : index - 1, steps);
        }
        set_texel(paints[index], own, 0, 255);
    }
    if (steps == 2) {
        set_texel(paints[3], (color){{0}}, 0, black_alpha);
    }
    for (int texel = 0; texel < KT_BLOCK_TEXELS; texel++) {
        memcpy(out->bytes[texel], paints[field(word, 32 + 2 * texel, 2)], 4);
    }
}

static int dxt5_alpha(uint64_t word, int texel) {
    const int from = field(word, 0, 8), to = field(word, 8, 8), steps = from > to ? 7 : 5;
    const int index = field(word, 16 + 3 * texel, 3);
    return index > steps ? (index - 6) * 255
                         : between(from, to, index < 2 ? index * steps : index - 1, steps);
}

// DXT5's alpha without its rounding.
static float rgtc_value(uint64_t word, bool has_sign, int texel) {
    const int most = has_sign ? 127 : 255, least = has_sign ? -127 : 0, flip = has_sign ? 128 : 0;
    const int from = (field(word, 0, 8) ^ flip) - flip, to = (field(word, 8, 8) ^ flip) - flip;
    const int steps = from > to ? 7 : 5, index = field(word, 16 + 3 * texel, 3);
    const int step = index < 2 ? index * steps : index - 1;
    const int sum = index > steps ? (index == 6 ? least : most) * steps
                                  : limited(from, least, most) * (steps - step) +
                                        limited(to, least, most) * step;
    return (float)sum / (float)(most * steps);
}

void kt_decode_block(kt_format format, const uint8_t *block, kt_decoded_block *out) {
    const kt_format_info *info = kt_format_describe(format);
    const bool has_two_words = info->bytes == 16, has_holes = info->bits[3] == 1;
    const uint8_t *last_word = block + info->bytes - 8;
    if (format >= KT_ASTC_4X4) {
        kt_decode_astc(info, block, out);
    } else if (format >= KT_DXT1_RGB) {
        decode_dxt_colors(little_endian(last_word), !has_two_words, has_holes ? 0 : 255, out);
        const uint64_t word = little_endian(block);
        for (int texel = 0; has_two_words && texel < KT_BLOCK_TEXELS; texel++) {
            out->bytes[texel][3] = (uint8_t)(info->bits[3] == 4 ? 17 * field(word, 4 * texel, 4)
                                                                : dxt5_alpha(word, texel));
        }
    } else if (format >= KT_EAC_R11) {
        const uint64_t words[2] = {big_endian(block), big_endian(last_word)};
        const int channels = has_two_words ? 2 : 1;
        const bool has_sign = info->type == KT_CHANNEL_SNORM;
        for (int at = 0; at < channels * KT_BLOCK_TEXELS; at++) {
            out->floats[at] =
                format >= KT_RGTC1
                    ? rgtc_value(__builtin_bswap64(words[at % channels]), has_sign, at / channels)
                    : eac_value(words[at % channels], has_sign, at / channels);
        }
    } else {
        decode_etc(big_endian(last_word), has_holes, out);
        if (has_two_words) {
            decode_eac_alpha(big_endian(block), out);
        }
    }
}
