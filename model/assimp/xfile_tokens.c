#include "xfile_tokens.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ZLIB_CONST
#include <zlib.h>

enum { HEADER_BYTES = 16, FORMAT_OFFSET = 8, FLOAT_OFFSET = 12, BLOCK_BYTES = 32768 };

static size_t bytes_left(const kt_x_reader *reader) {
    return (size_t)(reader->end - reader->next);
}

static void skip(kt_x_reader *reader, uint64_t count) {
    reader->next += count < bytes_left(reader) ? count : bytes_left(reader);
}

// Little-endian, and zero past the end.
static uint32_t take(kt_x_reader *reader, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count && reader->next < reader->end; i++) {
        value |= (uint32_t)*reader->next++ << 8 * i;
    }
    return value;
}

// An MSZIP block is two sizes, "CK", and a deflate stream that may refer to the blocks before it.
static bool inflate_block(z_stream *stream, kt_x_reader *reader, kt_appender *out) {
    uint8_t block[BLOCK_BYTES];
    skip(reader, 2);
    uint32_t packed = take(reader, 2);
    if (packed < 2 || packed > bytes_left(reader) || take(reader, 2) != ('C' | 'K' << 8)) {
        return false;
    }
    size_t history = out->size < BLOCK_BYTES ? out->size : BLOCK_BYTES;
    inflateReset(stream);
    inflateSetDictionary(stream, (uint8_t *)out->data + out->size - history, (uInt)history);
    stream->next_in = reader->next;
    stream->avail_in = packed - 2;
    stream->next_out = block;
    stream->avail_out = sizeof block;
    skip(reader, packed - 2);
    return inflate(stream, Z_FINISH) == Z_STREAM_END &&
           kt_appender_add(out, block, sizeof block - stream->avail_out);
}

static bool is_compressed(kt_bytes head) {
    return head.size >= HEADER_BYTES && memcmp(head.data + FORMAT_OFFSET + 1, "zip", 3) == 0;
}

bool kt_xfile_check_head(kt_import *import, kt_bytes head, size_t length) {
    (void)length;
    return !is_compressed(head) || head.size < HEADER_BYTES + 4 ||
           kt_little_endian(head.data + HEADER_BYTES, 4) <= KT_MAX_MODEL_BYTES ||
           KT_IMPORT_FAIL(import, "unpacks to more than the limit of %zu bytes",
                          KT_MAX_MODEL_BYTES);
}

static bool decompress(kt_import *import, kt_bytes *bytes) {
    kt_x_reader reader = {.next = bytes->data + HEADER_BYTES, .end = bytes->data + bytes->size};
    uint32_t size = take(&reader, 4);
    kt_appender out = {0};
    z_stream stream = {0};
    memcpy(bytes->data + FORMAT_OFFSET, bytes->data[FORMAT_OFFSET] == 'b' ? "bin " : "txt ", 4);
    bool ok = kt_appender_add(&out, bytes->data, HEADER_BYTES) &&
              inflateInit2(&stream, -MAX_WBITS) == Z_OK;
    while (ok && out.size < size) {
        ok = inflate_block(&stream, &reader, &out);
    }
    inflateEnd(&stream);
    free(bytes->data);
    *bytes = (kt_bytes){out.data, out.size};
    return ok || KT_IMPORT_FAIL(import, "%s",
                                out.failed ? "out of memory"
                                           : "the compressed data is truncated or damaged");
}

bool kt_x_open(kt_import *import, kt_bytes *bytes, kt_x_reader *reader) {
    if (bytes->size < HEADER_BYTES || memcmp(bytes->data, "xof ", 4) != 0) {
        return KT_IMPORT_FAIL(import, "%s", "not a DirectX .x file, which starts with \"xof\"");
    }
    if (is_compressed(*bytes) && !decompress(import, bytes)) {
        return false;
    }
    *reader = (kt_x_reader){.next = bytes->data + HEADER_BYTES,
                            .end = bytes->data + bytes->size,
                            .binary = bytes->data[FORMAT_OFFSET] == 'b',
                            .float_bytes = memcmp(bytes->data + FLOAT_OFFSET, "0064", 4) ? 4 : 8};
    return true;
}

static kt_x_token next_binary(kt_x_reader *reader) {
    while (bytes_left(reader) >= 2) {
        if (reader->integers_left > 0) {
            reader->integers_left--;
            return (kt_x_token){.kind = KT_X_INTEGER, .value = take(reader, 4)};
        }
        kt_x_token token = {.start = reader->next};
        token.kind = (kt_x_kind)take(reader, 2);
        switch (token.kind) {
        case KT_X_NAME: {
            uint32_t length = take(reader, 4);
            token.start = reader->next;
            skip(reader, length);
            token.length = (size_t)(reader->next - token.start);
            return token;
        }
        case KT_X_OPEN:
        case KT_X_CLOSE:
        case KT_X_TEMPLATE: return token;
        case KT_X_INTEGER: reader->integers_left = 1; break;
        case KT_X_INTEGER_LIST: reader->integers_left = take(reader, 4); break;
        case KT_X_FLOAT_LIST: skip(reader, (uint64_t)take(reader, 4) * reader->float_bytes); break;
        case KT_X_STRING: skip(reader, take(reader, 4)); break;
        case KT_X_GUID: skip(reader, 16); break;
        default: break;
        }
    }
    return (kt_x_token){.kind = KT_X_END};
}

// A word that is no DWORD, such as a float, counts as a name.
static kt_x_token word_token(const char *text, size_t length) {
    kt_x_token token = {.kind = KT_X_NAME, .start = (const uint8_t *)text, .length = length};
    size_t sign = text[0] == '-';
    if (length > sign && strspn(text + sign, "0123456789") == length - sign) {
        long long value = strtoll(text, NULL, 10);
        if (value >= INT32_MIN && value <= UINT32_MAX) {
            token.kind = KT_X_INTEGER;
            token.value = (uint32_t)value;
        }
    } else if (length == 8 && strncasecmp(text, "template", 8) == 0) {
        token.kind = KT_X_TEMPLATE;
    }
    return token;
}

static kt_x_token next_text(kt_x_reader *reader) {
    while (reader->next < reader->end) {
        const char *text = (const char *)reader->next;
        size_t length = strcspn(text, " \t\r\n,;{}\"<#");
        if (text[0] == '#' || (text[0] == '/' && text[1] == '/')) {
            skip(reader, strcspn(text, "\r\n"));
        } else if (text[0] == '"' || text[0] == '<') {
            skip(reader, strcspn(text + 1, text[0] == '"' ? "\"\n" : ">{}") + 2);
        } else if (text[0] == '{' || text[0] == '}') {
            return (kt_x_token){.kind = text[0] == '{' ? KT_X_OPEN : KT_X_CLOSE,
                                .start = reader->next++};
        } else if (length > 0) {
            skip(reader, length);
            return word_token(text, length);
        } else {
            reader->next++;
        }
    }
    return (kt_x_token){.kind = KT_X_END};
}

kt_x_token kt_x_next(kt_x_reader *reader) {
    return reader->binary ? next_binary(reader) : next_text(reader);
}
