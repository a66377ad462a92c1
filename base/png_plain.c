// A short cut for the commonest PNG files: 8-bit RGB or RGBA, not interlaced. With libdeflate it
// takes half of libspng's time. Whatever is rare or wrong in a file is left to libspng.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise()
#include "png.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Joins the data of the IDAT chunks. False unless they are sound, and only IEND follows them.
static bool join_data(kt_bytes file, kt_bytes *joined) {
    kt_png_chunk chunk;
    bool has_begun = false;
    for (size_t at = strlen(KT_PNG_SIGNATURE); kt_png_next_chunk(file.data, file.size, &at, &chunk);
         has_begun |= kt_png_chunk_is(chunk, "IDAT")) {
        if (!kt_png_chunk_is(chunk, "IDAT")) {
            if (has_begun) {
                return kt_png_chunk_is(chunk, "IEND") && chunk.size == KT_PNG_CHUNK_BYTES;
            }
        } else if (kt_png_chunk_is_sound(chunk)) {
            const size_t size = chunk.size - KT_PNG_CHUNK_BYTES;
            memcpy(joined->data + joined->size, chunk.start + KT_PNG_DATA_AT, size);
            joined->size += size;
        } else {
            break;
        }
    }
    return false;
}

static bool unpack(kt_bytes file, uint8_t *rows, size_t size) {
    struct libdeflate_decompressor *unpacker = libdeflate_alloc_decompressor();
    kt_bytes packed = {malloc(file.size), 0};
    size_t used;
    const bool unpacked = unpacker && packed.data && join_data(file, &packed) &&
                          libdeflate_zlib_decompress_ex(unpacker, packed.data, packed.size, rows,
                                                        size, &used, NULL) == LIBDEFLATE_SUCCESS &&
                          used == packed.size;
    free(packed.data);
    libdeflate_free_decompressor(unpacker);
    return unpacked;
}

// A pixel's bytes with room to overflow, in some order. Without alpha, one means nothing.
typedef int16_t channels __attribute__((vector_size(8)));

static inline channels load(const uint8_t *pixel) {
    uint32_t word;
    memcpy(&word, pixel, sizeof word);
    return (channels)((word | (uint64_t)word << 24) & 0x00FF00FF00FF00FF);
}

static inline void store(uint8_t *pixel, channels value, size_t pixel_bytes) {
    const uint32_t word = (uint32_t)((uint64_t)value | (uint64_t)value >> 24);
    memcpy(pixel, &word, pixel_bytes);
}

static inline channels magnitude(channels value) {
    return (value ^ value >> 15) - (value >> 15);
}

static inline channels choose(channels mask, channels yes, channels no) {
    return no ^ ((yes ^ no) & mask);
}

// Paeth's: the neighbour that is nearest to the plane through all three.
static inline channels nearest(channels left, channels above, channels corner) {
    const channels to_left = magnitude(above - corner), to_above = magnitude(left - corner),
                   to_corner = magnitude(left + above - corner - corner);
    return choose((to_left > to_above) | (to_left > to_corner),
                  choose(to_above > to_corner, corner, above), left);
}

static inline void add_guesses(uint8_t *row, const uint8_t *previous, size_t size,
                               size_t pixel_bytes, kt_png_filter filter) {
    channels left = {0}, corner = {0};
    // Each pixel is loaded before the one that it overlaps is stored, or it would wait for that.
    channels own = load(row);
    for (size_t at = 0; at < size; at += pixel_bytes) {
        const channels above = load(previous + at);
        left = (own + (filter == KT_PNG_SUB       ? left
                       : filter == KT_PNG_AVERAGE ? (left + above) >> 1
                                                  : nearest(left, above, corner))) &
               255;
        corner = above;
        own = load(row + at + pixel_bytes);
        store(row + at, left, pixel_bytes);
    }
}

static void write_rgba(uint8_t *rgba, const uint8_t *row, size_t width, bool alpha) {
    if (alpha) {
        memcpy(rgba, row, 4 * width);
        return;
    }
    uint32_t opaque;
    memcpy(&opaque, (const uint8_t[]){0, 0, 0, 255}, sizeof opaque);
#pragma GCC unroll 4
    for (size_t x = 0; x < width; x++) {
        uint32_t word;
        memcpy(&word, row + 3 * x, sizeof word);
        word |= opaque;
        memcpy(rgba + 4 * x, &word, sizeof word);
    }
}

static bool unfilter(uint8_t *row, const uint8_t *previous, size_t size, bool alpha) {
    const kt_png_filter filter = row[-1];
    if (filter == KT_PNG_UP) {
        kt_png_add_row(row, previous, size, 1);
    } else if (filter != KT_PNG_NONE && alpha) {
        add_guesses(row, previous, size, 4, filter);
    } else if (filter != KT_PNG_NONE) {
        add_guesses(row, previous, size, 3, filter);
    }
    return filter <= KT_PNG_PAETH;
}

// Faulting a large image in, page by page, takes as long as unpacking it.
static uint8_t *allocate_zeros(size_t size) {
    uint8_t *memory = calloc(size, 1);
#ifdef MADV_HUGEPAGE
    const size_t huge = 1 << 21, skipped = -(uintptr_t)memory % huge;
    if (memory && size >= skipped + huge) {
        (void)madvise(memory + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

void *kt_png_decode_plain(kt_bytes file, size_t width, size_t height, bool alpha) {
    // The filtered rows follow a row of zeros in the image's own memory, so far along that no pixel
    // overwrites one that is still needed.
    const size_t stride = 1 + (alpha ? 4 : 3) * width, spare = 2 * sizeof(uint32_t);
    const size_t start = stride + 4 * width + (alpha ? 0 : (width - 1) * height);
    uint8_t *pixels = allocate_zeros(start + stride * height + spare);
    bool decoded = pixels && unpack(file, pixels + start, stride * height);
    for (size_t y = 0; decoded && y < height; y++) {
        uint8_t *row = pixels + start + y * stride + 1;
        decoded = unfilter(row, row - stride, stride - 1, alpha);
        write_rgba(pixels + 4 * width * y, row, width, alpha);
    }
    if (!decoded) {
        free(pixels);
    }
    return decoded ? pixels : NULL;
}
