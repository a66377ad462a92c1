// Decodes the commonest PNG files, 8-bit RGB and RGBA, with libdeflate, which is much faster than
// libspng's zlib. Whatever is unusual or damaged is left to libspng, which also words the errors.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise()

#include "png.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HEADER_BYTES = 13, CHUNK_FRAME = KT_PNG_CHUNK_HEAD + 4, MOST_EXPANSION = 1032 };

typedef uint8_t pixel __attribute__((vector_size(4)));
typedef int16_t wide_pixel __attribute__((vector_size(8)));

typedef struct chunk {
    const uint8_t *type, *data;
    size_t size;
} chunk;

static uint32_t get_u32(const uint8_t *in) {
    return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

static bool is(chunk one, const char type[4]) {
    return memcmp(one.type, type, 4) == 0;
}

static bool take_chunk(const uint8_t **next, const uint8_t *end, chunk *one) {
    const size_t left = (size_t)(end - *next);
    if (left < CHUNK_FRAME || get_u32(*next) > left - CHUNK_FRAME) {
        return false;
    }
    *one = (chunk){*next + 4, *next + KT_PNG_CHUNK_HEAD, get_u32(*next)};
    *next += one->size + CHUNK_FRAME;
    return libdeflate_crc32(0, one->type, one->size + 4) == get_u32(one->data + one->size);
}

static bool read_header(chunk header, kt_image *image) {
    if (!is(header, "IHDR") || header.size != HEADER_BYTES) {
        return false;
    }
    const uint8_t *format = header.data + 8;
    *image = (kt_image){.width = get_u32(header.data),
                        .height = get_u32(header.data + 4),
                        .bits = format[0],
                        .alpha = format[1] == KT_PNG_RGBA};
    return image->width - 1 < KT_MAX_SIZE && image->height - 1 < KT_MAX_SIZE && image->bits == 8 &&
           (image->alpha || format[1] == KT_PNG_RGB) && !format[2] && !format[3] && !format[4];
}

void kt_png_take_text(kt_image *image, const char *keyword, const char *text, size_t size) {
    char copy[sizeof image->inputs_hash] = "";
    memcpy(copy, text, size < sizeof copy ? size : sizeof copy - 1);
    if (strcmp(keyword, KT_PNG_INPUTS_KEYWORD) == 0) {
        memcpy(image->inputs_hash, copy, sizeof copy);
    } else if (strcmp(keyword, KT_PNG_VERSION_KEYWORD) == 0) {
        image->rendering_version = (uint32_t)strtoul(copy, NULL, 10);
    }
}

static bool read_ancillary(chunk one, kt_image *image) {
    const char *keyword = (const char *)one.data;
    const size_t used = strnlen(keyword, one.size) + 1;
    if (used <= one.size && strncmp(keyword, "karat-", strlen("karat-")) == 0) {
        kt_png_take_text(image, keyword, keyword + used, one.size - used);
        return is(one, "tEXt");
    }
    return one.type[0] >= 'a' && one.type[0] <= 'z' && !is(one, "tRNS");
}

// Joins the IDAT chunks into `stream`, and returns its size, or 0.
static size_t read_chunks(const uint8_t *next, const uint8_t *end, kt_image *image,
                          uint8_t *stream) {
    size_t size = 0;
    bool closed = false;
    for (chunk one; take_chunk(&next, end, &one);) {
        if (is(one, "IEND")) {
            return one.size == 0 ? size : 0;
        }
        if (is(one, "IDAT") && !closed) {
            memcpy(stream + size, one.data, one.size);
            size += one.size;
        } else if (read_ancillary(one, image)) {
            closed = size > 0;
        } else {
            break;
        }
    }
    return 0;
}

static wide_pixel widen(pixel value) {
    return __builtin_convertvector(value, wide_pixel);
}

static wide_pixel choose(wide_pixel mask, wide_pixel set, wide_pixel clear) {
    return (set & mask) | (clear & ~mask);
}

static wide_pixel magnitude(wide_pixel value) {
    return choose(value < 0, -value, value);
}

static inline pixel predict(int filter, pixel left, pixel up, pixel corner) {
    if (filter <= KT_PNG_FILTER_UP) {
        return filter == KT_PNG_FILTER_UP ? up : filter == KT_PNG_FILTER_LEFT ? left : (pixel){0};
    }
    const wide_pixel a = widen(left), b = widen(up), c = widen(corner);
    if (filter == KT_PNG_FILTER_AVERAGE) {
        return __builtin_convertvector((a + b) >> 1, pixel);
    }
    const wide_pixel to_a = magnitude(b - c), to_b = magnitude(a - c);
    const wide_pixel to_c = magnitude(a + b - c - c);
    return __builtin_convertvector(
        choose((to_a <= to_b) & (to_a <= to_c), a, choose(to_b <= to_c, b, c)), pixel);
}

// Loads whole pixels, so it may read one byte past the row.
static inline void unfilter_row(int filter, const uint8_t *in, size_t channels, const pixel *above,
                                pixel *out, uint32_t width) {
    const pixel opaque = {0, 0, 0, channels == 3 ? 255 : 0};
    pixel left = {0}, corner = {0}, stored;
    for (uint32_t x = 0; x < width; x++, in += channels) {
        memcpy(&stored, in, sizeof stored);
        const pixel up = above[x];
        left = stored + predict(filter, left, up, corner);
        out[x] = left | opaque;
        corner = up;
    }
}

static bool unfilter(const uint8_t *in, size_t channels, const kt_image *image) {
    static const pixel nothing[KT_MAX_SIZE];
    const pixel *above = nothing;
    pixel *out = image->pixels;
    for (uint32_t y = 0; y < image->height; y++, above = out, out += image->width) {
        const int filter = *in++;
        if (filter > KT_PNG_FILTER_PAETH) {
            return false;
        }
        if (filter == KT_PNG_FILTER_UP) { // Karat's own files get a loop without branches
            unfilter_row(KT_PNG_FILTER_UP, in, channels, above, out, image->width);
        } else {
            unfilter_row(filter, in, channels, above, out, image->width);
        }
        in += image->width * channels;
    }
    return true;
}

// In small pages, the faults of a 720p image take about as long as decoding it.
static void *allocate_pixels(size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t huge = (size_t)2 << 20, rounded = (size + huge - 1) / huge * huge;
    if (size >= huge) {
        void *memory = aligned_alloc(huge, rounded);
        // A short tail, as of a square texture, stays in small pages.
        (void)madvise(memory, memory ? (size + huge / 2) / huge * huge : 0, MADV_HUGEPAGE);
        return memory;
    }
#endif
    return malloc(size);
}

// The filtered rows go at the end of the image's own memory, and stay ahead of the pixels.
static bool inflate(const uint8_t *stream, size_t stream_size, kt_image *image) {
    const size_t channels = image->alpha ? 4 : 3;
    const size_t filtered = (image->width * channels + 1) * image->height;
    const size_t room = (image->width * sizeof(pixel) + 1) * image->height;
    if (filtered / MOST_EXPANSION >= stream_size) {
        return false;
    }
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    uint8_t *memory = image->pixels = allocate_pixels(room + 1);
    if (memory) {
        memory[room] = 0;
    }
    const bool ok =
        decompressor && memory &&
        libdeflate_zlib_decompress(decompressor, stream, stream_size, memory + room - filtered,
                                   filtered, NULL) == LIBDEFLATE_SUCCESS &&
        unfilter(memory + room - filtered, channels, image);
    libdeflate_free_decompressor(decompressor);
    return ok;
}

bool kt_png_decode_plain(kt_image *image, const uint8_t *data, size_t size) {
    if (size < KT_PNG_SIGNATURE_BYTES ||
        memcmp(data, KT_PNG_SIGNATURE, KT_PNG_SIGNATURE_BYTES) != 0) {
        return false;
    }
    const uint8_t *next = data + KT_PNG_SIGNATURE_BYTES, *end = data + size;
    chunk header;
    uint8_t *stream =
        take_chunk(&next, end, &header) && read_header(header, image) ? malloc(size) : NULL;
    const bool ok = stream && inflate(stream, read_chunks(next, end, image, stream), image);
    free(stream);
    if (!ok) {
        kt_image_free(image);
    }
    return ok;
}
