// Moves texels between an image and the program's pixels. In desktop OpenGL those may have any
// format and type: sections 3.7.2 and 4.3.2 of GL 3.3.
#include "raster/raster.h"
#include "textures.h"

#include <stdlib.h>

enum { R, G, B, A };

static const struct external {
    GLenum name, integer_name;
    uint8_t count, channels[4];
} externals[] = {{GL_RGBA, GL_RGBA_INTEGER, 4, {R, G, B, A}},
                 {GL_BGRA, GL_BGRA_INTEGER, 4, {B, G, R, A}},
                 {GL_RGB, GL_RGB_INTEGER, 3, {R, G, B}},
                 {GL_BGR, GL_BGR_INTEGER, 3, {B, G, R}},
                 {GL_RG, GL_RG_INTEGER, 2, {R, G}},
                 {GL_RED, GL_RED_INTEGER, 1, {R}},
                 {GL_GREEN, GL_GREEN_INTEGER, 1, {G}},
                 {GL_BLUE, GL_BLUE_INTEGER, 1, {B}},
                 {GL_ALPHA, GL_ALPHA_INTEGER, 1, {A}},
                 {GL_LUMINANCE, GL_LUMINANCE_INTEGER_EXT, 1, {R}},
                 {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA_INTEGER_EXT, 2, {R, A}},
                 {GL_DEPTH_COMPONENT, GL_STENCIL_INDEX, 1, {R}}};

static const struct pixel_type {
    GLenum name;
    kt_channel_type type;
    uint8_t bytes;
    uint8_t bits[4];  // of a packed type's components, in order
    bool is_reversed; // the first is in the lowest bits
} types[] = {{GL_UNSIGNED_BYTE, KT_CHANNEL_UNORM, .bytes = 1},
             {GL_BYTE, KT_CHANNEL_SNORM, .bytes = 1},
             {GL_UNSIGNED_SHORT, KT_CHANNEL_UNORM, .bytes = 2},
             {GL_SHORT, KT_CHANNEL_SNORM, .bytes = 2},
             {GL_UNSIGNED_INT, KT_CHANNEL_UNORM, .bytes = 4},
             {GL_INT, KT_CHANNEL_SNORM, .bytes = 4},
             {GL_HALF_FLOAT, KT_CHANNEL_FLOAT, .bytes = 2},
             {GL_FLOAT, KT_CHANNEL_FLOAT, .bytes = 4},
             {GL_UNSIGNED_BYTE_3_3_2, KT_CHANNEL_UNORM, 1, {3, 3, 2}, false},
             {GL_UNSIGNED_BYTE_2_3_3_REV, KT_CHANNEL_UNORM, 1, {3, 3, 2}, true},
             {GL_UNSIGNED_SHORT_5_6_5, KT_CHANNEL_UNORM, 2, {5, 6, 5}, false},
             {GL_UNSIGNED_SHORT_5_6_5_REV, KT_CHANNEL_UNORM, 2, {5, 6, 5}, true},
             {GL_UNSIGNED_SHORT_4_4_4_4, KT_CHANNEL_UNORM, 2, {4, 4, 4, 4}, false},
             {GL_UNSIGNED_SHORT_4_4_4_4_REV, KT_CHANNEL_UNORM, 2, {4, 4, 4, 4}, true},
             {GL_UNSIGNED_SHORT_5_5_5_1, KT_CHANNEL_UNORM, 2, {5, 5, 5, 1}, false},
             {GL_UNSIGNED_SHORT_1_5_5_5_REV, KT_CHANNEL_UNORM, 2, {5, 5, 5, 1}, true},
             {GL_UNSIGNED_INT_8_8_8_8, KT_CHANNEL_UNORM, 4, {8, 8, 8, 8}, false},
             {GL_UNSIGNED_INT_8_8_8_8_REV, KT_CHANNEL_UNORM, 4, {8, 8, 8, 8}, true},
             {GL_UNSIGNED_INT_10_10_10_2, KT_CHANNEL_UNORM, 4, {10, 10, 10, 2}, false},
             {GL_UNSIGNED_INT_2_10_10_10_REV, KT_CHANNEL_UNORM, 4, {10, 10, 10, 2}, true},
             {GL_UNSIGNED_INT_10F_11F_11F_REV, KT_CHANNEL_FLOAT, 4, {11, 11, 10}, true},
             {GL_UNSIGNED_INT_5_9_9_9_REV, KT_CHANNEL_FLOAT, 4, {9, 9, 9}, true}};

enum { IS_LITTLE_ENDIAN = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ };

// --- Describing ----------------------------------------------------------------------------------

static bool is_wide_fraction(const kt_format_info *pixel, int channel) {
    return pixel->bits[channel] >= 24 && pixel->type != KT_CHANNEL_FLOAT &&
           pixel->type != KT_CHANNEL_INT && pixel->type != KT_CHANNEL_UINT;
}

static kt_format_info pixel_of(const struct external *order, const struct pixel_type *type,
                               bool is_integer) {
    const bool is_packed = type->bits[0];
    kt_format_info pixel = {.type = !is_integer                      ? type->type
                                    : type->type == KT_CHANNEL_SNORM ? KT_CHANNEL_INT
                                                                     : KT_CHANNEL_UINT,
                            .bytes = (uint8_t)(type->bytes * (is_packed ? 1 : order->count)),
                            .word_bytes = type->bits[0] == 8 && IS_LITTLE_ENDIAN ? 1 : type->bytes};
    for (int index = 0, before = 0; index < order->count; index++) {
        const int channel = order->channels[index];
        const int bits = is_packed ? type->bits[index] : 8 * type->bytes;
        const int place =
            is_packed && !type->is_reversed ? 8 * type->bytes - before - bits : before;
        before += bits;
        pixel.bits[channel] = (uint8_t)bits;
        // A float holds only the top 24 bits of a fraction.
        const int lost = is_wide_fraction(&pixel, channel) ? 8 : 0;
        pixel.bits[channel] = (uint8_t)(bits - lost);
        pixel.places[channel] = (uint8_t)(place + lost);
    }
    if (order->name == GL_LUMINANCE || order->name == GL_LUMINANCE_ALPHA) {
        pixel.bits[G] = pixel.bits[B] = pixel.bits[R];
        pixel.places[G] = pixel.places[B] = pixel.places[R];
    }
    return pixel;
}

// A format of greys may keep its alpha in another channel.
static void follow_swizzle(kt_format_info *pixel, const gl_format *own) {
    const int holder = own->swizzle[A] - KT_SWIZZLE_RED;
    if (holder >= R && holder < A && own->swizzle[A] != own->swizzle[R]) {
        pixel->bits[G] = pixel->bits[B] = 0;
        pixel->bits[holder] = pixel->bits[A];
        pixel->places[holder] = pixel->places[A];
        pixel->bits[A] = 0;
    }
}

static bool check_pair(gl_context *gl, bool fits, const gl_format *own, GLenum format,
                       GLenum type) {
    return ALLOWED(fits, "an image of %s has no pixels of %s and %s", ENUM(own->name), ENUM(format),
                   ENUM(type));
}

bool kt_drv_describe_pixels(gl_context *gl, gl_transfer *transfer, const gl_format *own,
                            GLenum format, GLenum type) {
    const struct external *order = externals;
    const struct pixel_type *number = types;
    while (order < externals + COUNT_OF(externals) && order->name != format &&
           order->integer_name != format) {
        order++;
    }
    while (number < types + COUNT_OF(types) && number->name != type) {
        number++;
    }
    const bool has_order = order < externals + COUNT_OF(externals);
    const bool has_number = number < types + COUNT_OF(types);
    const bool is_pair = type == GL_UNSIGNED_INT_24_8 || type == GL_FLOAT_32_UNSIGNED_INT_24_8_REV;
    if (!KNOWN(has_order || format == GL_DEPTH_STENCIL, format) ||
        !KNOWN(is_pair || (has_number && has_order), type)) {
        return false;
    }
    transfer->external = format;
    transfer->format = kt_drv_format_for(format, type);
    if (is_pair) {
        transfer->word_bytes = 4;
        return check_pair(gl, !has_order && own->depth_bits, own, format, type);
    }
    const bool is_integer = format == order->integer_name;
    const int packed = !number->bits[0] ? 0 : number->bits[3] ? 4 : 3;
    const bool is_alike = format == GL_DEPTH_COMPONENT ? own->depth_bits
                          : format == GL_STENCIL_INDEX
                              ? own->stencil_bits
                              : holds_color(own) && holds_integers(own) == is_integer &&
                                    !(is_integer && number->type == KT_CHANNEL_FLOAT);
    transfer->pixel = pixel_of(order, number, is_integer);
    transfer->word_bytes = number->bytes;
    transfer->is_float = type == GL_FLOAT;
    follow_swizzle(&transfer->pixel, own);
    return check_pair(gl,
                      is_alike && (!packed || (packed == order->count && order->name != GL_BGR)),
                      own, format, type);
}

// One of Karat's own formats may have a faster way. NULL where the layout says all.
static const kt_format_info *description_of(const gl_transfer *transfer) {
    const kt_format_info *pixel = &transfer->pixel;
    for (kt_format format = 0; pixel->bytes && format < KT_DEPTH16; format++) {
        const kt_format_info *own = kt_format_describe(format);
        bool is_same = own->type == pixel->type && own->bytes == pixel->bytes &&
                       own->word_bytes == pixel->word_bytes;
        for (int channel = 0; is_same && channel < 4; channel++) {
            is_same = own->bits[channel] == pixel->bits[channel] &&
                      (!own->bits[channel] || own->places[channel] == pixel->places[channel]);
        }
        if (is_same) {
            return own;
        }
    }
    return pixel->bytes ? pixel : NULL;
}

static void swap_bytes(uint8_t *words, size_t size, size_t word_bytes) {
    for (uint8_t *word = words; word + word_bytes <= words + size; word += word_bytes) {
        for (size_t at = 0; at < word_bytes / 2; at++) {
            const uint8_t first = word[at];
            word[at] = word[word_bytes - 1 - at];
            word[word_bytes - 1 - at] = first;
        }
    }
}

// --- Into an image -------------------------------------------------------------------------------

bool kt_drv_unpack(const gl_transfer *transfer, const uint8_t *pixels, texel_store *store,
                   kt_region region) {
    uint8_t *swapped = NULL;
    if (transfer->packing->swaps_bytes && transfer->word_bytes > 1) {
        const size_t size = (size_t)(transfer->end - transfer->start);
        if (!(swapped = malloc(size))) {
            return false;
        }
        swap_bytes(memcpy(swapped, pixels, size), size, transfer->word_bytes);
        pixels = swapped;
    }
    kt_texel_layout layout = transfer->layout;
    (void)kt_texture_write_as(store->texels, region, pixels, layout, description_of(transfer));
    if (store->stencil && !transfer->pixel.bytes) {
        // It is in the low bits of the pixel's last word.
        layout.format = KT_R32UI;
        (void)kt_texture_write(store->stencil, region, pixels + layout.step - 4, layout);
    }
    free(swapped);
    return true;
}

// --- Out of an image -----------------------------------------------------------------------------

// What no conversion of formats does to a word of 32 bits.
static uint32_t finished_word(const gl_transfer *transfer, uint32_t word) {
    const kt_format_info *pixel = &transfer->pixel;
    if (transfer->is_float) {
        float number;
        memcpy(&number, &word, sizeof number);
        number = transfer->external == GL_STENCIL_INDEX ? (float)word : saturated(number);
        memcpy(&word, &number, sizeof word);
        return word;
    }
    return word | (pixel->type == KT_CHANNEL_UNORM ? word >> 24 : word >> 31 ? 0 : word >> 23);
}

static void finish_rows(const gl_transfer *transfer, uint8_t *pixels, kt_region region) {
    const kt_format_info *pixel = &transfer->pixel;
    const bool swaps = transfer->packing->swaps_bytes;
    bool finishes =
        transfer->is_float && (transfer->saturates || transfer->external == GL_STENCIL_INDEX);
    for (int channel = 0; channel < 4; channel++) {
        finishes |= is_wide_fraction(pixel, channel);
    }
    const size_t size = region.width * (size_t)transfer->layout.step;
    for (uint32_t row = 0; (swaps || finishes) && row < region.height * region.layers; row++) {
        uint8_t *first = pixels + (ptrdiff_t)(row / region.height) * transfer->layout.layer_stride +
                         (ptrdiff_t)(row % region.height) * transfer->layout.stride;
        for (uint8_t *at = first; finishes && at < first + size; at += 4) {
            uint32_t word;
            memcpy(&word, at, sizeof word);
            memcpy(at, &(uint32_t){finished_word(transfer, word)}, sizeof word);
        }
        if (swaps && transfer->word_bytes > 1) {
            swap_bytes(first, size, transfer->word_bytes);
        }
    }
}

void kt_drv_pack(const gl_transfer *transfer, uint8_t *pixels, const kt_texture *texels,
                 kt_region region) {
    (void)kt_texture_read_as(texels, region, pixels, transfer->layout, description_of(transfer));
    if (transfer->external != GL_DEPTH_STENCIL) {
        finish_rows(transfer, pixels, region);
    }
}

void kt_drv_pack_stencil(const gl_transfer *transfer, uint8_t *pixels, const kt_texture *stencil,
                         kt_region region) {
    kt_texel_layout layout = transfer->layout;
    layout.format = layout.step > 4 ? KT_R32UI : KT_R8UI;
    const ptrdiff_t place = layout.step > 4 ? 4 : IS_LITTLE_ENDIAN ? 0 : 3;
    (void)kt_texture_read(stencil, region, pixels + place, layout);
    finish_rows(transfer, pixels, region);
}
