// libspng keeps every text and profile in memory, unpacked, and gives up after a thousand. So it
// is shown only the chunks that matter.
#include "png.h"

#include <libdeflate.h>
#include <spng.h>
#include <stdlib.h>

enum { CHECKSUM_BYTES = 4, ANCILLARY_BIT = 0x20 };

static uint32_t big_endian(const uint8_t *in) {
    return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

bool kt_png_next_chunk(const uint8_t *data, size_t size, size_t *at, kt_png_chunk *chunk) {
    const size_t left = size - *at;
    if (left < KT_PNG_DATA_AT) {
        return false;
    }
    const uint64_t stated = (uint64_t)big_endian(data + *at) + KT_PNG_CHUNK_BYTES;
    *chunk = (kt_png_chunk){data + *at, stated < left ? (size_t)stated : left, stated > left};
    *at += chunk->size;
    return true;
}

bool kt_png_chunk_is_sound(kt_png_chunk chunk) {
    const size_t checksum_at = chunk.size - CHECKSUM_BYTES;
    return !chunk.is_cut &&
           libdeflate_crc32(0, chunk.start + KT_PNG_TYPE_AT, checksum_at - KT_PNG_TYPE_AT) ==
               big_endian(chunk.start + checksum_at);
}

static bool has_keyword(kt_png_chunk chunk, const char *keyword) {
    const size_t length = strlen(keyword) + 1;
    return chunk.size >= KT_PNG_DATA_AT + length &&
           memcmp(chunk.start + KT_PNG_DATA_AT, keyword, length) == 0;
}

static bool matters(kt_png_chunk chunk) {
    return !(chunk.start[KT_PNG_TYPE_AT] & ANCILLARY_BIT) || kt_png_chunk_is(chunk, "tRNS") ||
           has_keyword(chunk, KT_PNG_INPUTS_KEYWORD) || has_keyword(chunk, KT_PNG_VERSION_KEYWORD);
}

static void append(kt_bytes *to, const uint8_t *data, size_t size) {
    memcpy(to->data + to->size, data, size);
    to->size += size;
}

int kt_png_strip(const uint8_t *data, size_t size, bool checked, kt_bytes *lean) {
    size_t at = strlen(KT_PNG_SIGNATURE);
    *lean = (kt_bytes){malloc(size), 0};
    if (!lean->data || size < at) {
        return lean->data ? SPNG_IO_EOF : SPNG_EMEM;
    }
    append(lean, data, at);
    kt_png_chunk chunk;
    for (bool ended = false; !ended && kt_png_next_chunk(data, size, &at, &chunk);) {
        ended = kt_png_chunk_is(chunk, "IEND");
        if (checked && chunk.is_cut) {
            return SPNG_IO_EOF;
        }
        // libspng does not look at the last checksum.
        const bool kept = matters(chunk);
        if (checked && (ended || !kept) && !kt_png_chunk_is_sound(chunk)) {
            return SPNG_ECHUNK_CRC;
        }
        if (kept) {
            append(lean, chunk.start, chunk.size);
        }
    }
    return 0;
}
