// Copies texels between a texture and the caller's memory, from any format to any other.
#include "blocks.h"
#include "texture.h"

// The texels of a row, or of part of one.
typedef struct run {
    char *first;
    ptrdiff_t step;
    const kt_format_info *format;
} run;

// The way from one run to another. Values are `narrowed` on it to a format that neither has.
typedef struct route {
    const kt_format_info *narrowed; // may be NULL
    bool saturates;
    bool limits_integers; // instead of cutting off their top bits
} route;

KT_INLINE uint32_t word_at(const char *at, uint32_t bytes) {
    uint8_t byte;
    uint16_t half;
    uint32_t word;
    memcpy(bytes == 1 ? (void *)&byte : bytes == 2 ? (void *)&half : (void *)&word, at, bytes);
    return bytes == 1 ? byte : bytes == 2 ? half : word;
}

KT_INLINE void set_word(char *at, uint32_t bytes, uint32_t word) {
    const uint8_t byte = (uint8_t)word;
    const uint16_t half = (uint16_t)word;
    memcpy(at, bytes == 1 ? (const void *)&byte : bytes == 2 ? (const void *)&half : &word, bytes);
}

// Between memory and lanes. `word_bytes` is the format's, as a constant.
KT_INLINE void move_words(run texels, uint32_t count, uint32_t word_bytes, kt_texel_bits *bits,
                          bool storing) {
    for (uint32_t at = 0; at < texels.format->bytes; at += word_bytes) {
        kt_uint word = bits->words[at / 4] >> at % 4 * 8;
        for (uint32_t lane = 0; lane < count; lane++) {
            char *own = texels.first + (ptrdiff_t)lane * texels.step + at;
            if (storing) {
                set_word(own, word_bytes, word[lane]);
            } else {
                word[lane] = word_at(own, word_bytes);
            }
        }
        bits->words[at / 4] |= word << at % 4 * 8;
    }
}

KT_INLINE void move_texels(run texels, uint32_t count, kt_texel_bits *bits, bool storing) {
    switch (texels.format->word_bytes) {
    case 1: move_words(texels, count, 1, bits, storing); break;
    case 2: move_words(texels, count, 2, bits, storing); break;
    default: move_words(texels, count, 4, bits, storing); break;
    }
}

static void limit_integers(kt_channels *value, const kt_format_info *from,
                           const kt_format_info *to) {
    for (int channel = 0; channel < 4; channel++) {
        const bool has_sign = to->type == KT_CHANNEL_INT;
        const uint32_t most = kt_low_bits(to->bits[channel]) >> has_sign;
        const kt_int own = (kt_int)value->bits[channel];
        const kt_mask is_negative = (own < 0) & -(from->type == KT_CHANNEL_INT);
        const kt_int low = kt_max_int(own, kt_splat_int(has_sign ? (int32_t)~most : 0));
        const kt_int high = kt_select_int((kt_uint)own > most, kt_splat_int((int32_t)most), own);
        value->bits[channel] = (kt_uint)kt_select_int(is_negative, low, high);
    }
}

static void convert_any(run from, run to, route way, uint32_t count) {
    for (uint32_t done = 0; done < count; done += KT_LANES) {
        const uint32_t lanes = count - done < KT_LANES ? count - done : KT_LANES;
        const ptrdiff_t before = (ptrdiff_t)done;
        kt_texel_bits bits = {0};
        move_texels((run){from.first + before * from.step, from.step, from.format}, lanes, &bits,
                    false);
        kt_channels value = kt_decode_texel(from.format, &bits);
        if (way.saturates) {
            value.of[0] = kt_sat(value.of[0]);
        }
        if (way.limits_integers) {
            limit_integers(&value, from.format, way.narrowed ? way.narrowed : to.format);
        }
        if (way.narrowed) {
            value = kt_narrowed(way.narrowed, &value);
        }
        bits = kt_encode_texel(to.format, &value);
        move_texels((run){to.first + before * to.step, to.step, to.format}, lanes, &bits, true);
    }
}

static bool has_unorm_bytes(const kt_format_info *format) {
    return format->word_bytes == 1 && format->type <= KT_CHANNEL_SRGB;
}

// The common case of convert_any(), to four bytes: each is a byte of the source, or a constant.
static void shuffle_bytes(run from, run to, route way, uint32_t count) {
    const kt_format_info *kept = way.narrowed ? way.narrowed : from.format;
    uint32_t sources[4], present = 0, constant = 0;
    for (int channel = 0; channel < 4; channel++) {
        const int own = channel < 3 && kt_is_luminance(kept) ? 0 : channel;
        const uint32_t byte = to.format->places[channel] / 8;
        const bool has = kept->bits[channel] && from.format->bits[own];
        sources[byte] = has ? from.format->places[own] / 8 : 0;
        present |= has ? 0xFFU << KT_BYTE_SHIFT(byte) : 0;
        constant |= !has && channel == 3 ? 0xFFU << KT_BYTE_SHIFT(byte) : 0;
    }
    // Whole words, as when a frame goes to a window, move a vector at a time.
    uint32_t done = 0;
    for (; from.step == 4 && from.format->bytes == 4 && to.step == 4 && count - done >= KT_LANES;
         done += KT_LANES) {
        kt_uint words, moved = {0};
        memcpy(&words, from.first + (size_t)4 * done, sizeof words);
#pragma GCC unroll 4
        for (int byte = 0; byte < 4; byte++) {
            moved |= (words >> KT_BYTE_SHIFT(sources[byte]) & 255) << KT_BYTE_SHIFT(byte);
        }
        moved = (moved & present) | constant;
        memcpy(to.first + (size_t)4 * done, &moved, sizeof moved);
    }
    for (; done < count; done++) {
        const char *own = from.first + (ptrdiff_t)done * from.step;
        uint32_t moved = 0;
#pragma GCC unroll 4
        for (int byte = 0; byte < 4; byte++) {
            moved |= word_at(own + sources[byte], 1) << KT_BYTE_SHIFT(byte);
        }
        set_word(to.first + (ptrdiff_t)done * to.step, 4, (moved & present) | constant);
    }
}

static void convert(run from, run to, route way, uint32_t count) {
    const ptrdiff_t bytes = to.format->bytes;
    if (from.format == to.format && !way.narrowed && from.step == bytes && to.step == bytes) {
        memmove(to.first, from.first, (size_t)count * to.format->bytes);
    } else if (has_unorm_bytes(from.format) && has_unorm_bytes(to.format) && bytes == 4 &&
               (!way.narrowed || has_unorm_bytes(way.narrowed))) {
        shuffle_bytes(from, to, way, count);
    } else {
        convert_any(from, to, way, count);
    }
}

static bool is_inside(const kt_texture *texture, kt_region region) {
    const kt_level level = kt_texture_level(texture, region.level);
    return level.pixels && (uint64_t)region.x + region.width <= level.width &&
           (uint64_t)region.y + region.height <= level.height &&
           (uint64_t)region.layer + region.layers <= kt_texture_layer_count(texture, region.level);
}

static run texture_run(const kt_texture *texture, kt_region region, uint32_t x, uint32_t y,
                       uint32_t layer) {
    const kt_level own = kt_texture_layer(texture, region.level, region.layer + layer);
    const kt_format_info *format = kt_format_describe(texture->texels.format);
    return (run){(char *)own.pixels + (ptrdiff_t)(region.y + y) * own.stride +
                     (size_t)(region.x + x) * format->bytes,
                 format->bytes, format};
}

// The caller's row with texel row `y`.
static run memory_run(const void *texels, kt_texel_layout layout, const kt_format_info *format,
                      kt_region region, uint32_t y, uint32_t layer) {
    const uint32_t wide = format->compressed ? format->block_width : 1;
    const uint32_t side = format->compressed ? format->block_height : 1;
    const ptrdiff_t step = layout.step ? layout.step : format->bytes;
    const ptrdiff_t stride =
        layout.stride ? layout.stride : step * (ptrdiff_t)((region.width + wide - 1) / wide);
    const ptrdiff_t layer_stride = layout.layer_stride
                                       ? layout.layer_stride
                                       : stride * (ptrdiff_t)((region.height + side - 1) / side);
    return (run){(char *)texels + (ptrdiff_t)layer * layer_stride + (ptrdiff_t)(y / side) * stride,
                 step, format};
}

// Writes the rows from `y` on that a row of blocks holds.
static void write_blocks(kt_texture *texture, kt_region region, run blocks, kt_format format,
                         route way, uint32_t y, uint32_t layer) {
    const kt_format_info *decoded = kt_format_describe(blocks.format->stored);
    const uint32_t wide = blocks.format->block_width;
    for (uint32_t x = 0; x < region.width; x += wide) {
        kt_decoded_block block;
        kt_decode_block(format, (const uint8_t *)blocks.first + (ptrdiff_t)(x / wide) * blocks.step,
                        &block);
        const uint32_t columns = region.width - x < wide ? region.width - x : wide;
        for (uint32_t row = 0; row < blocks.format->block_height && y + row < region.height;
             row++) {
            const run from = {(char *)&block + (size_t)row * wide * decoded->bytes, decoded->bytes,
                              decoded};
            convert(from, texture_run(texture, region, x, y + row, layer), way, columns);
        }
    }
}

static bool are_integers(const kt_format_info *one, const kt_format_info *other) {
    return one && kt_is_integer(one->type) && kt_is_integer(other->type);
}

bool kt_texture_write_as(kt_texture *texture, kt_region region, const void *texels,
                         kt_texel_layout layout, const kt_format_info *described) {
    if (!is_inside(texture, region) || (unsigned)layout.format >= KT_FORMAT_COUNT) {
        return false;
    }
    KT_STANDARD_MODE;
    const kt_format own = texture->desc.format;
    const kt_format_info *format = kt_format_describe(own);
    const kt_format_info *given = described ? described : kt_format_describe(layout.format);
    const bool narrows =
        own != format->stored && given != format && !format->compressed && !kt_holds_depth(own);
    const route way = {narrows ? format : NULL, kt_holds_depth(own),
                       are_integers(described, format)};
    for (uint32_t layer = 0; layer < region.layers && region.width > 0; layer++) {
        for (uint32_t y = 0; y < region.height; y++) {
            const run from = memory_run(texels, layout, given, region, y, layer);
            if (!from.format->compressed) {
                convert(from, texture_run(texture, region, 0, y, layer), way, region.width);
            } else if (y % from.format->block_height == 0) {
                write_blocks(texture, region, from, layout.format, way, y, layer);
            }
        }
    }
    kt_texture_refresh(texture, region.level, region.layer, region.layer + region.layers);
    texture->revision++;
    return true;
}

bool kt_texture_read_as(const kt_texture *texture, kt_region region, void *texels,
                        kt_texel_layout layout, const kt_format_info *described) {
    if (!is_inside(texture, region) || (unsigned)layout.format >= KT_FORMAT_COUNT ||
        kt_format_describe(layout.format)->compressed) {
        return false;
    }
    KT_STANDARD_MODE;
    const kt_format_info *wanted = described ? described : kt_format_describe(layout.format);
    const route way = {.limits_integers =
                           are_integers(described, kt_format_describe(texture->desc.format))};
    for (uint32_t layer = 0; layer < region.layers && region.width > 0; layer++) {
        for (uint32_t y = 0; y < region.height; y++) {
            convert(texture_run(texture, region, 0, y, layer),
                    memory_run(texels, layout, wanted, region, y, layer), way, region.width);
        }
    }
    return true;
}

bool kt_texture_write(kt_texture *texture, kt_region region, const void *texels,
                      kt_texel_layout layout) {
    return kt_texture_write_as(texture, region, texels, layout, NULL);
}

bool kt_texture_read(const kt_texture *texture, kt_region region, void *texels,
                     kt_texel_layout layout) {
    return kt_texture_read_as(texture, region, texels, layout, NULL);
}
