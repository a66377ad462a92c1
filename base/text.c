// Text in other encodings than UTF-8.
#include "base.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

bool kt_text_convert(const char *encoding, kt_bytes text, char *out, size_t room) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *in = (char *)text.data;
    room--;
    const bool ok = iconv(converter, &in, &text.size, &out, &room) != (size_t)-1;
    *out = 0;
    iconv_close(converter);
    return ok;
}

bool kt_text_is_utf16(kt_bytes bytes) {
    const char *start = (const char *)bytes.data;
    return strncmp(start, "\xff\xfe", 2) == 0 || strncmp(start, "\xfe\xff", 2) == 0;
}

bool kt_text_decode(kt_bytes *bytes, const char *path, kt_error *error) {
    if (strncmp((const char *)bytes->data, "\xef\xbb\xbf", 3) == 0) {
        bytes->size -= 3;
        memmove(bytes->data, bytes->data + 3, bytes->size + 1);
    } else if (kt_text_is_utf16(*bytes)) {
        char *text = calloc(bytes->size, 2);
        if (!text || !kt_text_convert("UTF-16", *bytes, text, bytes->size * 2)) {
            kt_error_set(error, "%s: %s", path,
                         text ? "cannot decode the UTF-16 text" : "out of memory");
            free(text);
            return false;
        }
        free(bytes->data);
        *bytes = (kt_bytes){(uint8_t *)text, strlen(text)};
    }
    return true;
}
