// Writes PNG files. Bands of rows are compressed apart, so that threads can share them, and the
// file is the same with any number of threads.
#include "base.h"

#include "png.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// Higher levels, or a choice of filter for each row, cost much time and save little.
enum { COMPRESSION_LEVEL = 2, MEMORY_LEVEL = 8, BAND_BYTES = 1 << 18 };
enum { RGB = 2, RGBA = 6, FLUSH_BYTES = 16, SMALL_CHUNKS_BYTES = 256 };

static void put_number(uint8_t *out, uint32_t number) {
    for (int i = 0; i < 4; i++) {
        out[i] = (uint8_t)(number >> (24 - 8 * i));
    }
}

// Completes the chunk whose data is already in its place after `out`.
static void close_chunk(kt_bytes *out, const char type[4], size_t size) {
    uint8_t *chunk = out->data + out->size;
    put_number(chunk, (uint32_t)size);
    memcpy(chunk + KT_PNG_TYPE_AT, type, 4);
    put_number(chunk + KT_PNG_DATA_AT + size,
               libdeflate_crc32(0, chunk + KT_PNG_TYPE_AT, 4 + size));
    out->size += KT_PNG_CHUNK_BYTES + size;
}

static void add_chunk(kt_bytes *out, const char type[4], const void *data, size_t size) {
    memcpy(out->data + out->size + KT_PNG_DATA_AT, data, size);
    close_chunk(out, type, size);
}

static void add_text(kt_bytes *out, const char *keyword, const char *text) {
    char data[64];
    add_chunk(out, "tEXt", data,
              (size_t)snprintf(data, sizeof data, "%s%c%.32s", keyword, 0, text));
}

typedef struct band {
    kt_bytes chunk; // empty if memory ran out
    size_t size;    // of its rows, before they were compressed
    uint32_t checksum;
} band;

typedef struct encoder {
    const kt_image *image;
    bool alpha;
    size_t stride; // of a row with its filter's byte
    uint32_t band_rows, band_count;
    band *bands;
} encoder;

static void fetch_row(const encoder *self, size_t y, uint8_t *row) {
    const kt_image *image = self->image;
    const uint8_t *rgba = (const uint8_t *)image->pixels + 4 * y * image->width;
    *row++ = KT_PNG_UP;
    if (self->alpha) {
        memcpy(row, rgba, 4 * (size_t)image->width);
        kt_image_straighten(&(kt_image){image->width, 1, 8, row, .matte = image->matte});
        return;
    }
    for (size_t x = 0, width = image->width; x < width; x++) {
        memcpy(row + 3 * x, rgba + 4 * x, 3);
    }
}

// The band's filtered rows, after the row above them.
static uint8_t *filter_rows(const encoder *self, size_t top, size_t count) {
    uint8_t *rows = calloc(count + 1, self->stride);
    for (size_t i = top == 0; rows && i <= count; i++) {
        fetch_row(self, top + i - 1, rows + i * self->stride);
    }
    for (size_t i = count; rows && i > 0; i--) {
        uint8_t *row = rows + i * self->stride + 1;
        kt_png_add_row(row, row - self->stride, self->stride - 1, -1);
    }
    return rows;
}

// A flush ends a band's stream on a whole byte, where the next one's can go on.
static void compress_band(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    const encoder *self = user;
    const size_t top = (size_t)index * self->band_rows;
    const bool is_last = index + 1 == self->band_count;
    const size_t count = is_last ? self->image->height - top : self->band_rows;
    band *own = &self->bands[index];
    uint8_t *rows = filter_rows(self, top, count);
    z_stream stream = {0};
    if (rows && deflateInit2(&stream, COMPRESSION_LEVEL, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                             Z_DEFAULT_STRATEGY) == Z_OK) {
        own->size = count * self->stride;
        own->checksum = libdeflate_adler32(1, rows + self->stride, own->size);
        const size_t room = deflateBound(&stream, (uLong)own->size) + FLUSH_BYTES;
        if ((own->chunk.data = malloc(KT_PNG_CHUNK_BYTES + room))) {
            stream.next_in = rows + self->stride;
            stream.avail_in = (uInt)own->size;
            stream.next_out = own->chunk.data + KT_PNG_DATA_AT;
            stream.avail_out = (uInt)room;
            (void)deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
            close_chunk(&own->chunk, "IDAT", stream.total_out);
        }
        (void)deflateEnd(&stream);
    }
    free(rows);
}

static void write_head(const encoder *self, kt_bytes *out) {
    static const uint8_t zlib_header[] = {0x78, 0x5E};
    const kt_image *image = self->image;
    out->size = strlen(KT_PNG_SIGNATURE);
    memcpy(out->data, KT_PNG_SIGNATURE, out->size);
    uint8_t header[13] = {[8] = 8, [9] = self->alpha ? RGBA : RGB};
    put_number(header, image->width);
    put_number(header + 4, image->height);
    add_chunk(out, "IHDR", header, sizeof header);
    if (image->inputs_hash[0]) {
        add_text(out, KT_PNG_INPUTS_KEYWORD, image->inputs_hash);
    }
    if (image->inputs_hash[0] && image->rendering_version) {
        char version[16];
        (void)snprintf(version, sizeof version, "%" PRIu32, image->rendering_version);
        add_text(out, KT_PNG_VERSION_KEYWORD, version);
    }
    add_chunk(out, "IDAT", zlib_header, sizeof zlib_header);
}

// `parts` has room for the bands and two more.
static bool write_file(const encoder *self, kt_bytes *parts, const char *path, kt_error *error) {
    uint8_t head[SMALL_CHUNKS_BYTES], tail[SMALL_CHUNKS_BYTES], checksum[4];
    parts[0].data = head;
    write_head(self, &parts[0]);
    uLong sum = 1;
    for (uint32_t index = 0; index < self->band_count; index++) {
        const band *own = &self->bands[index];
        if (own->chunk.size == 0) {
            return KT_FAIL(error, "%s: out of memory", path);
        }
        parts[1 + index] = own->chunk;
        sum = adler32_combine(sum, own->checksum, (z_off_t)own->size);
    }
    kt_bytes *last = &parts[1 + self->band_count];
    last->data = tail;
    put_number(checksum, (uint32_t)sum);
    add_chunk(last, "IDAT", checksum, sizeof checksum);
    close_chunk(last, "IEND", 0);
    return kt_file_write_parts(path, parts, self->band_count + 2, error);
}

bool kt_image_write_png_on(kt_context *context, const kt_image *image, const char *path, bool alpha,
                           kt_error *error) {
    KT_STANDARD_MODE;
    if (image->bits != 8 || !image->pixels || image->width == 0 || image->height == 0) {
        return KT_FAIL(error, "%s: only 8-bit images with pixels can be written", path);
    }
    if (!kt_file_may_become(path, "PNG", KT_PNG_SIGNATURE, error)) {
        return false;
    }
    encoder self = {image, alpha, .stride = 1 + (alpha ? 4 : 3) * (size_t)image->width};
    self.band_rows = (uint32_t)(BAND_BYTES / self.stride) + 1;
    self.band_count = (image->height - 1) / self.band_rows + 1;
    self.bands = calloc(self.band_count, sizeof *self.bands);
    kt_bytes *parts = self.bands ? calloc(self.band_count + 2, sizeof *parts) : NULL;
    if (parts && context) {
        kt_parallel_for(context, self.band_count, compress_band, &self);
    }
    for (uint32_t index = 0; parts && !context && index < self.band_count; index++) {
        compress_band(&self, index, 0);
    }
    const bool written =
        parts ? write_file(&self, parts, path, error) : KT_FAIL(error, "%s: out of memory", path);
    for (uint32_t index = 0; parts && index < self.band_count; index++) {
        free(self.bands[index].chunk.data);
    }
    free(parts);
    free(self.bands);
    return written;
}

bool kt_image_write_png(const kt_image *image, const char *path, bool alpha, kt_error *error) {
    return kt_image_write_png_on(NULL, image, path, alpha, error);
}
