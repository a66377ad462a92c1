// Writes PNG files with the Up filter and libdeflate, which is much faster than zlib.
#include "base.h"

#include "png.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEVEL = 1, OTHER_BYTES = 256 };

static uint8_t *put_u32(uint8_t *out, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        *out++ = (uint8_t)(value >> shift);
    }
    return out;
}

// Frames the `size` bytes at `chunk + KT_PNG_CHUNK_HEAD`, and returns the start of the next chunk.
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t size) {
    uint8_t *checked = put_u32(chunk, (uint32_t)size);
    memcpy(checked, type, 4);
    return put_u32(checked + 4 + size, libdeflate_crc32(0, checked, 4 + size));
}

static uint8_t *put_header(uint8_t *chunk, const kt_image *image, bool alpha) {
    const uint8_t format[] = {8, alpha ? KT_PNG_RGBA : KT_PNG_RGB, 0, 0, 0};
    uint8_t *out = put_u32(put_u32(chunk + KT_PNG_CHUNK_HEAD, image->width), image->height);
    memcpy(out, format, sizeof format);
    return close_chunk(chunk, "IHDR", 8 + sizeof format);
}

static uint8_t *put_text(uint8_t *chunk, const char *keyword, const char *text) {
    const int size = sprintf((char *)chunk + KT_PNG_CHUNK_HEAD, "%s%c%.32s", keyword, '\0', text);
    return close_chunk(chunk, "tEXt", (size_t)size);
}

static uint8_t *put_golden_texts(uint8_t *chunk, const kt_image *image) {
    if (!image->inputs_hash[0]) {
        return chunk;
    }
    char version[16];
    (void)snprintf(version, sizeof version, "%" PRIu32, image->rendering_version);
    chunk = put_text(chunk, KT_PNG_INPUTS_KEYWORD, image->inputs_hash);
    return image->rendering_version ? put_text(chunk, KT_PNG_VERSION_KEYWORD, version) : chunk;
}

// Subtracts four bytes at once, with no borrow from one to the next.
static uint32_t subtract_bytes(uint32_t a, uint32_t b) {
    const uint32_t high = 0x80808080u;
    return ((a | high) - (b & ~high)) ^ ((a ^ ~b) & high);
}

// Stores whole pixels, so it may write one byte past the last row.
static void filter_rows(const kt_image *image, size_t channels, uint8_t *out) {
    const uint32_t *row = image->pixels;
    for (uint32_t y = 0, width = image->width; y < image->height; y++, row += width) {
        const uint32_t *above = y > 0 ? row - width : NULL;
        *out++ = KT_PNG_FILTER_UP;
        for (uint32_t x = 0; x < width; x++, out += channels) {
            uint32_t difference = subtract_bytes(row[x], above ? above[x] : 0);
            memcpy(out, &difference, sizeof difference);
        }
    }
}

bool kt_image_write_png(const kt_image *image, const char *path, bool alpha, kt_error *error) {
    if (image->bits != 8 || !image->pixels) {
        return KT_FAIL(error, "%s: only 8-bit images can be written", path);
    }
    size_t channels = alpha ? 4 : 3;
    size_t size = (image->width * channels + 1) * image->height;
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    uint8_t *rows = malloc(size + 1);
    uint8_t *file = malloc(bound + OTHER_BYTES);
    bool ok = (compressor && rows && file) || KT_FAIL(error, "%s: out of memory", path);
    if (ok) {
        filter_rows(image, channels, rows);
        memcpy(file, KT_PNG_SIGNATURE, sizeof KT_PNG_SIGNATURE);
        uint8_t *out = put_header(file + KT_PNG_SIGNATURE_BYTES, image, alpha);
        out = put_golden_texts(out, image);
        size_t packed =
            libdeflate_zlib_compress(compressor, rows, size, out + KT_PNG_CHUNK_HEAD, bound);
        out = close_chunk(close_chunk(out, "IDAT", packed), "IEND", 0);
        ok = kt_file_write(path, file, (size_t)(out - file), error);
    }
    libdeflate_free_compressor(compressor);
    free(rows);
    free(file);
    return ok;
}
