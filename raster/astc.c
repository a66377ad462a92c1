// ASTC, in its profile for low dynamic range. A block holds up to four pairs of colours, and a grid
// of weights between them that is stretched over its texels.
#include "blocks.h"

#include <string.h>

enum { BLOCK_BITS = 128, MOST_WEIGHTS = 64, MOST_ENDS = 18, WIDEST_GRID = 12 };

// Bits count from the lowest of the first byte, and those from `end` on are zeros.
typedef struct reader {
    const uint8_t *bytes;
    int at, end;
    bool is_mirrored; // weights run from the block's last bit down
} reader;

static int take(reader *r, int count) {
    int value = 0;
    for (int bit = 0; bit < count; bit++, r->at++) {
        const int place = r->is_mirrored ? BLOCK_BITS - 1 - r->at : r->at;
        value |= r->at < r->end ? (r->bytes[place / 8] >> place % 8 & 1) << bit : 0;
    }
    return value;
}

static int field(const uint8_t *block, int lowest, int count) {
    return take(&(reader){block, lowest, BLOCK_BITS, false}, count);
}

// --- Sequences of integers -----------------------------------------------------------------------

// A number is a digit in base 1, 3 or 5, and then some bits. Widening it takes the digit times a
// step, plus its bits a to f laid out by a pattern.
typedef struct range {
    int base, bits;
    struct widening {
        int step;
        const char *pattern;
    } color, weight;
} range;

static const range ranges[] = {{1, 1, {0}, {0}},
                               {3, 0, {0}, {0}},
                               {1, 2, {0}, {0}},
                               {5, 0, {0}, {0}},
                               {3, 1, {204, ""}, {50, ""}},
                               {1, 3, {0}, {0}},
                               {5, 1, {113, ""}, {28, ""}},
                               {3, 2, {93, "b000b0bb0"}, {23, "b000b0b"}},
                               {1, 4, {0}, {0}},
                               {5, 2, {54, "b0000bb00"}, {13, "b0000b0"}},
                               {3, 3, {44, "cb000cbcb"}, {11, "cb000cb"}},
                               {1, 5, {0}, {0}},
                               {5, 3, {26, "cb0000cbc"}, {0}},
                               {3, 4, {22, "dcb000dcb"}, {0}},
                               {1, 6, {0}, {0}},
                               {5, 4, {13, "dcb0000dc"}, {0}},
                               {3, 5, {11, "edcb000ed"}, {0}},
                               {1, 7, {0}, {0}},
                               {5, 5, {6, "edcb0000e"}, {0}},
                               {3, 6, {5, "fedcb000f"}, {0}},
                               {1, 8, {0}, {0}}};

enum { NARROWEST_COLORS = 4, WIDEST_COLORS = sizeof ranges / sizeof *ranges - 1 };

static int bits_for(const range *own, int count) {
    return count * own->bits + (own->base == 3   ? (8 * count + 4) / 5
                                : own->base == 5 ? (7 * count + 2) / 3
                                                 : 0);
}

static void unpack_threes(int code, int digits[5]) {
    const bool ends_in_twos = (code >> 2 & 7) == 7, is_last_two = (code >> 5 & 3) == 3;
    const int rest = ends_in_twos ? (code >> 5) << 2 | (code & 3) : code & 31;
    digits[4] = ends_in_twos || is_last_two ? 2 : code >> 7;
    digits[3] = ends_in_twos ? 2 : is_last_two ? code >> 7 : code >> 5 & 3;
    const int low = rest & 3, middle = rest >> 2 & 3;
    digits[2] = low == 3 || middle == 3 ? 2 : rest >> 4;
    digits[1] = low == 3 ? rest >> 4 : middle == 3 ? 2 : middle;
    digits[0] = low < 3 ? low : middle < 3 ? middle : 2;
}

static void unpack_fives(int code, int digits[3]) {
    const bool is_marked = (code >> 1 & 3) == 3;
    if (is_marked && code >> 5 == 0) {
        digits[2] = code & 1 ? 4 : code >> 3;
        digits[1] = digits[0] = 4;
        return;
    }
    const int rest = is_marked ? (code & 0x19) | (~code >> 5 & 3) << 1 : code & 31;
    digits[2] = is_marked ? 4 : code >> 5;
    digits[1] = (rest & 7) == 5 ? 4 : rest >> 3;
    digits[0] = (rest & 7) == 5 ? rest >> 3 : rest & 7;
}

// To a byte for a colour, and to 0..63 for a weight.
static int widened(const range *own, int digit, int low, bool is_weight) {
    const int width = is_weight ? 6 : 8;
    const struct widening *how = is_weight ? &own->weight : &own->color;
    int value = 0;
    if (own->base == 1) {
        for (int shift = width - own->bits; shift > -own->bits; shift -= own->bits) {
            value |= shift < 0 ? low >> -shift : low << shift;
        }
        return value;
    }
    if (own->bits == 0) {
        return (63 * digit + own->base / 2) / (own->base - 1);
    }
    for (const char *letter = how->pattern; *letter; letter++) {
        value = value << 1 | (*letter == '0' ? 0 : low >> (*letter - 'a') & 1);
    }
    const int mirror = low & 1 ? (2 << width) - 1 : 0;
    return (mirror & 1 << (width - 1)) | ((digit * how->step + value) ^ mirror) >> 2;
}

// The digits of five or three numbers share one code, whose bits lie between theirs.
static void read_sequence(reader r, const range *own, int count, int *values) {
    const char *shares = own->base == 3 ? "22121" : own->base == 5 ? "322" : "0";
    const int group = (int)strlen(shares);
    r.end = r.at + bits_for(own, count);
    for (int first = 0; first < count; first += group) {
        int lows[5], digits[5] = {0}, code = 0;
        for (int at = 0, shift = 0; at < group; shift += shares[at++] - '0') {
            lows[at] = take(&r, own->bits);
            code |= take(&r, shares[at] - '0') << shift;
        }
        (own->base == 3 ? unpack_threes : unpack_fives)(code, digits);
        for (int at = 0; at < group && first + at < count; at++) {
            values[first + at] = widened(own, digits[at], lows[at], r.is_mirrored);
        }
    }
}

// --- Colours -------------------------------------------------------------------------------------

typedef struct pair {
    int ends[2][4];
} pair;

static const pair error_color = {{{255, 0, 255, 255}, {255, 0, 255, 255}}};

// `v` has the two ends of each channel in turn. The order of the ends says whether they were
// stored with their red and green stretched away from blue.
static pair ordered(const int v[8]) {
    const bool swaps = v[1] + v[3] + v[5] < v[0] + v[2] + v[4];
    pair p;
    for (int at = 0; at < 8; at++) {
        const int value = swaps && at < 4 ? (v[at] + v[4 + at % 2]) / 2 : v[at];
        p.ends[at % 2 ^ swaps][at / 2] = value < 0 ? 0 : value > 255 ? 255 : value;
    }
    return p;
}

static pair greys(int first, int second, int first_alpha, int second_alpha) {
    pair p = {{{first, first, first, first_alpha}, {second, second, second, second_alpha}}};
    for (int at = 0; at < 4; at++) {
        p.ends[1][at] = p.ends[1][at] < 0 ? 0 : p.ends[1][at] > 255 ? 255 : p.ends[1][at];
    }
    return p;
}

static int numbers_in_mode(int mode) {
    return 2 * (mode / 4 + 1);
}

static pair pair_of(int mode, const int *numbers) {
    int v[8] = {[6] = 255, [7] = 255};
    memcpy(v, numbers, (size_t)numbers_in_mode(mode) * sizeof *v);
    // In these the second number is an offset, which lends the first its top bit.
    for (int at = 0; mode % 4 == 1 && mode > 1 && at < numbers_in_mode(mode); at += 2) {
        v[at] = v[at] >> 1 | (v[at + 1] & 0x80);
        v[at + 1] = v[at] + ((v[at + 1] >> 1 & 0x3F) ^ 0x20) - 0x20;
    }
    const int grey = v[0] >> 2 | (v[1] & 0xC0);
    switch (mode) {
    case 0: return greys(v[0], v[1], 255, 255);
    case 1: return greys(grey, grey + (v[1] & 0x3F), 255, 255);
    case 4:
    case 5: return greys(v[0], v[1], v[2], v[3]);
    case 6:
    case 10:
        return (pair){
            {{v[0] * v[3] >> 8, v[1] * v[3] >> 8, v[2] * v[3] >> 8, mode == 6 ? 255 : v[4]},
             {v[0], v[1], v[2], mode == 6 ? 255 : v[5]}}};
    case 8:
    case 9:
    case 12:
    case 13: return ordered(v);
    default: return error_color; // of high dynamic range
    }
}

// --- Blocks --------------------------------------------------------------------------------------

typedef struct contents {
    int columns, rows, planes; // of the grid
    int second_channel;        // that takes the second plane's weights
    const range *weight_range;
    int weights[MOST_WEIGHTS + 2 * (WIDEST_GRID + 1)];
    int parts, seed;
    pair pairs[4];
} contents;

static bool read_grid(int mode, contents *c) {
    const bool is_small = mode & 3;
    const int a = mode >> 5 & 3, b = mode >> 7 & 3, shape = is_small ? mode >> 2 & 3 : b;
    const int small[4][2] = {
        {b + 4, a + 2}, {b + 8, a + 2}, {a + 2, b + 8}, {b < 2 ? a + 2 : b, b < 2 ? b + 6 : a + 2}};
    const int large[4][2] = {
        {12, a + 2}, {a + 2, 12}, {a + 6, (mode >> 9) + 6}, {a ? 10 : 6, a ? 6 : 10}};
    const int precision = (is_small ? mode & 3 : mode >> 2 & 3) << 1 | (mode >> 4 & 1);
    const int options = !is_small && shape == 2 ? 0 : mode >> 9;
    if (precision < 2 || (!is_small && shape == 3 && a > 1)) {
        return false;
    }
    c->columns = (is_small ? small : large)[shape][0];
    c->rows = (is_small ? small : large)[shape][1];
    c->planes = 1 + (options >> 1);
    c->weight_range = &ranges[precision - 2 + 6 * (options & 1)];
    return true;
}

// `top` is where the weights begin.
static bool read_colors(const uint8_t *block, int top, contents *c) {
    const int start = c->parts == 1 ? 17 : 29,
              least_class = c->parts == 1 ? 0 : field(block, 23, 2);
    const int spilled = least_class ? 3 * c->parts - 4 : 0;
    top -= spilled;
    const int code = field(block, start - 4, 4) | field(block, top, spilled) << 4;
    top -= 2 * (c->planes - 1);
    c->second_channel = c->planes == 2 ? field(block, top, 2) : -1;
    int modes[4], count = 0, widest = WIDEST_COLORS, numbers[MOST_ENDS];
    for (int part = 0; part < c->parts; part++) {
        modes[part] = least_class ? (least_class - 1 + (code >> part & 1)) << 2 |
                                        (code >> (c->parts + 2 * part) & 3)
                                  : code;
        count += numbers_in_mode(modes[part]);
    }
    while (widest >= NARROWEST_COLORS && bits_for(&ranges[widest], count) > top - start) {
        widest--;
    }
    if (count > MOST_ENDS || widest < NARROWEST_COLORS) {
        return false;
    }
    read_sequence((reader){block, .at = start}, &ranges[widest], count, numbers);
    for (int part = 0, first = 0; part < c->parts; first += numbers_in_mode(modes[part++])) {
        c->pairs[part] = pair_of(modes[part], numbers + first);
    }
    return true;
}

static bool read_contents(const uint8_t *block, int width, int height, contents *c) {
    *c = (contents){.parts = field(block, 11, 2) + 1, .seed = field(block, 13, 10)};
    if (!read_grid(field(block, 0, 11), c)) {
        return false;
    }
    const int count = c->columns * c->rows * c->planes, bits = bits_for(c->weight_range, count);
    if (count > MOST_WEIGHTS || bits < 24 || bits > 96 || c->columns > width || c->rows > height ||
        c->parts + c->planes > 5) {
        return false;
    }
    read_sequence((reader){block, .is_mirrored = true}, c->weight_range, count, c->weights);
    for (int at = 0; at < count; at++) {
        c->weights[at] += c->weights[at] > 32;
    }
    return read_colors(block, BLOCK_BITS - bits, c);
}

// Each part has a sawtooth that a hash picks, and a texel goes to the highest.
static int part_at(const contents *c, int x, int y) {
    uint32_t hash = (uint32_t)(c->seed + 1024 * (c->parts - 1));
    hash = (hash ^ hash >> 15) * 0xEEDE0891U;
    hash = (hash ^ hash >> 5) * 0x10001U;
    hash ^= hash >> 7;
    hash ^= hash >> 3;
    hash ^= hash << 6;
    hash ^= hash >> 17;
    const int shifts[2] = {c->parts == 3 ? 6 : 5, c->seed & 2 ? 4 : 5};
    int best = 0, highest = -1;
    for (int part = 0; part < c->parts; part++) {
        const int across = (int)(hash >> 8 * part & 15), down = (int)(hash >> (8 * part + 4) & 15);
        const int height =
            ((across * across >> shifts[c->seed & 1]) * x +
             (down * down >> shifts[~c->seed & 1]) * y + (int)(hash >> (14 - 4 * part))) &
            63;
        best = height > highest ? part : best;
        highest = height > highest ? height : highest;
    }
    return best;
}

// In sixteenths of a cell.
static int place_in_grid(int texel, int texels, int points) {
    return ((1024 + texels / 2) / (texels - 1) * texel * (points - 1) + 32) >> 6;
}

static int weight_at(const contents *c, int plane, int s, int t) {
    const int *cell = &c->weights[(t / 16 * c->columns + s / 16) * c->planes + plane];
    const int right = c->planes, below = c->columns * c->planes;
    const int across = s % 16, down = t % 16, both = (across * down + 8) >> 4;
    return (cell[0] * (16 - across - down + both) + cell[right] * (across - both) +
            cell[below] * (down - both) + cell[below + right] * both + 8) >>
           4;
}

// A block of one colour also says how far that goes on around it, which must make sense.
static bool is_of_one_color(const uint8_t *block) {
    const int s0 = field(block, 12, 13), s1 = field(block, 25, 13), t0 = field(block, 38, 13),
              t1 = field(block, 51, 13);
    return field(block, 0, 12) == 0xDFC && ((s0 & s1 & t0 & t1) == 0x1FFF || (s0 < s1 && t0 < t1));
}

void kt_decode_astc(const kt_format_info *format, const uint8_t *block, kt_decoded_block *out) {
    const int width = format->block_width, height = format->block_height;
    contents c;
    if (!read_contents(block, width, height, &c)) {
        for (int at = 0; at < 4 * width * height; at++) {
            out->bytes[at / 4][at % 4] = at >= 4 ? out->bytes[0][at % 4]
                                         : is_of_one_color(block)
                                             ? block[9 + 2 * at]
                                             : (uint8_t)error_color.ends[0][at];
        }
        return;
    }
    const int spread = width * height < 31 ? 2 : 1;
    for (int texel = 0; texel < width * height; texel++) {
        const int x = texel % width, y = texel / width;
        const int s = place_in_grid(x, width, c.columns), t = place_in_grid(y, height, c.rows);
        const int weights[2] = {weight_at(&c, 0, s, t), weight_at(&c, c.planes - 1, s, t)};
        const pair *own = &c.pairs[c.parts > 1 ? part_at(&c, spread * x, spread * y) : 0];
        for (int channel = 0; channel < 4; channel++) {
            const int weight = weights[channel == c.second_channel];
            const int sum = own->ends[0][channel] * (64 - weight) + own->ends[1][channel] * weight;
            const int wide = format->type == KT_CHANNEL_SRGB ? 256 * sum + 64 * 128 : 257 * sum;
            out->bytes[texel][channel] = (uint8_t)((wide + 32) >> 14);
        }
    }
}
