// Turns text, as people save it, into UTF-8.
#include "base.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

// Returns the end of the UTF-8, which has a zero byte, or NULL.
static char *convert(const char *encoding, kt_bytes text, char *out, size_t room) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return NULL;
    }
    char *in = (char *)text.data;
    room--;
    const bool ok = iconv(converter, &in, &text.size, &out, &room) != (size_t)-1;
    *out = 0;
    iconv_close(converter);
    return ok ? out : NULL;
}

bool kt_text_convert(const char *encoding, kt_bytes text, char *out, size_t room) {
    return convert(encoding, text, out, room) != NULL;
}

size_t kt_line_mark_bytes(const char *line) {
    return strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static bool is_utf16(kt_bytes bytes) {
    const char *start = (const char *)bytes.data;
    return strncmp(start, "\xff\xfe", 2) == 0 || strncmp(start, "\xfe\xff", 2) == 0;
}

bool kt_text_has_mark(kt_bytes bytes) {
    return is_utf16(bytes) || kt_line_mark_bytes((const char *)bytes.data) > 0;
}

bool kt_text_decode(kt_bytes *bytes, const char *path, kt_error *error) {
    const size_t mark = kt_line_mark_bytes((const char *)bytes->data);
    if (mark > 0) {
        bytes->size -= mark;
        memmove(bytes->data, bytes->data + mark, bytes->size + 1);
    } else if (is_utf16(*bytes)) {
        char *text = calloc(bytes->size, 2);
        const char *end = text ? convert("UTF-16", *bytes, text, bytes->size * 2) : NULL;
        if (!end) {
            kt_error_set(error, "%s: %s", path,
                         text ? "cannot decode the UTF-16 text; is it damaged or cut short?"
                              : "out of memory");
            free(text);
            return false;
        }
        free(bytes->data);
        *bytes = (kt_bytes){(uint8_t *)text, (size_t)(end - text)};
    }
    return true;
}

char *kt_text_read(const char *path, size_t limit, kt_bytes *bytes, kt_error *error) {
    if (!kt_file_read(path, limit, bytes, error) || !kt_text_decode(bytes, path, error)) {
        return NULL;
    }
    char *text = (char *)bytes->data;
    if (strlen(text) != bytes->size) {
        kt_error_set(error, "%s: not text in UTF-8, nor in UTF-16 with a byte order mark", path);
        return NULL;
    }
    return text;
}
