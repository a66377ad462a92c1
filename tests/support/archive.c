#include "archive.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

static void put(FILE *out, uint64_t value, int bytes) {
    for (int i = 0; i < bytes; i++) {
        (void)fputc((int)(value >> 8 * i & 255), out);
    }
}

// What a file's own header and its entry in the directory share.
static void put_description(FILE *out, const archived *file) {
    put(out, 20, 2);
    put(out, 0, 8);
    put(out, crc32(0, file->data, (uInt)file->size), 4);
    put(out, file->size, 4);
    put(out, file->size, 4);
    put(out, strlen(file->name), 4);
}

test_path scratch_archive(const char *relative, const archived *files, size_t count) {
    enum { HEADER_BYTES = 30 };
    const test_path path = scratch_text(relative, "");
    FILE *out = fopen(path.text, "wb");
    assert_non_null(out);
    for (size_t i = 0; i < count; i++) {
        (void)fputs("PK\3\4", out);
        put_description(out, &files[i]);
        (void)fputs(files[i].name, out);
        (void)fwrite(files[i].data, 1, files[i].size, out);
    }
    uint64_t at = 0;
    for (size_t i = 0; i < count; i++) {
        (void)fputs("PK\1\2", out);
        put(out, 20, 2);
        put_description(out, &files[i]);
        put(out, 0, 2);
        put(out, 0, 8);
        put(out, at, 4);
        (void)fputs(files[i].name, out);
        at += HEADER_BYTES + strlen(files[i].name) + files[i].size;
    }
    const uint64_t directory = (uint64_t)ftell(out) - at;
    (void)fputs("PK\5\6", out);
    put(out, (uint64_t)count << 32 | (uint64_t)count << 48, 8);
    put(out, directory, 4);
    put(out, at, 6);
    assert_int_equal(fclose(out), 0);
    return path;
}
