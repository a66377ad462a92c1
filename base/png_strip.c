// libspng keeps every text and profile in memory, unpacked, and gives up after a thousand. So it
// is shown only the chunks that matter.
#include "png.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// A chunk is its data's length, its type, the data, and a checksum of the type and the data.
enum { TYPE_AT = 4, DATA_AT = 8, CHECKSUM_BYTES = 4, ANCILLARY_BIT = 0x20 };

static uint32_t big_endian(const uint8_t *in) {
    return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

static bool has_keyword(const uint8_t *chunk, size_t size, const char *keyword) {
    const size_t length = strlen(keyword) + 1;
    return size >= DATA_AT + length && memcmp(chunk + DATA_AT, keyword, length) == 0;
}

static bool matters(const uint8_t *chunk, size_t size) {
    return !(chunk[TYPE_AT] & ANCILLARY_BIT) || memcmp(chunk + TYPE_AT, "tRNS", 4) == 0 ||
           has_keyword(chunk, size, KT_PNG_INPUTS_KEYWORD) ||
           has_keyword(chunk, size, KT_PNG_VERSION_KEYWORD);
}

static bool is_sound(const uint8_t *chunk, size_t size) {
    const size_t checksum_at = size - CHECKSUM_BYTES;
    return crc32_z(0, chunk + TYPE_AT, checksum_at - TYPE_AT) == big_endian(chunk + checksum_at);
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
    for (bool ended = false; !ended && size - at >= DATA_AT;) {
        const uint8_t *chunk = data + at;
        const uint64_t stated = (uint64_t)big_endian(chunk) + DATA_AT + CHECKSUM_BYTES;
        const size_t present = stated < size - at ? (size_t)stated : size - at;
        ended = memcmp(chunk + TYPE_AT, "IEND", 4) == 0;
        if (checked && present < stated) {
            return SPNG_IO_EOF;
        }
        // libspng does not look at the last checksum.
        const bool kept = matters(chunk, present);
        if (checked && (ended || !kept) && !is_sound(chunk, present)) {
            return SPNG_ECHUNK_CRC;
        }
        if (kept) {
            append(lean, chunk, present);
        }
        at += present;
    }
    return 0;
}
