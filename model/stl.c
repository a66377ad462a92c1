// STL files. Assimp pads text that is cut short, and reads a binary file of any other length than
// it expects as text.
#include "import.h"

#include <string.h>
#include <strings.h>

enum { COUNT_OFFSET = 80, HEADER_BYTES = 84, FACET_BYTES = 50, SNIFFED_BYTES = 512 };

static uint64_t binary_length(kt_bytes head) {
    return HEADER_BYTES + (uint64_t)kt_little_endian(head.data + COUNT_OFFSET, 4) * FACET_BYTES;
}

// A binary header may start with "solid" too. Text may end in zeros.
static bool is_binary(kt_bytes head) {
    const char *text = (const char *)head.data;
    return head.size >= HEADER_BYTES && strnlen(text, SNIFFED_BYTES) < SNIFFED_BYTES &&
           strlen(text) < head.size && !strstr(text, "endfacet");
}

bool kt_stl_is_whole_binary(kt_bytes bytes) {
    return bytes.size >= HEADER_BYTES && binary_length(bytes) == bytes.size;
}

bool kt_stl_check_head(kt_import *import, kt_bytes head, size_t length) {
    if (!is_binary(head)) {
        return true;
    }
    const uint32_t count = kt_little_endian(head.data + COUNT_OFFSET, 4);
    return kt_import_check_counts(import, 0, count) &&
           (binary_length(head) <= length ||
            KT_IMPORT_FAIL(import, "the file is truncated: it holds %zu of its %u triangles",
                           (length - HEADER_BYTES) / FACET_BYTES, count));
}

bool kt_stl_prepare(kt_import *import, kt_bytes *bytes) {
    if (import->format == KT_MODEL_STL && is_binary(*bytes)) {
        // Less than a facet is padding. More means that the count is wrong.
        const size_t spare = bytes->size - (size_t)binary_length(*bytes);
        bytes->size -= spare;
        return spare < FACET_BYTES ||
               KT_IMPORT_FAIL(import, "%zu bytes follow the triangles that the header counts",
                              spare);
    }
    char *text = (char *)bytes->data;
    text += strspn(text, KT_SPACES);
    if (strncasecmp(text, "solid", 5) != 0 || strlen((char *)bytes->data) != bytes->size) {
        return true;
    }
    for (char *c = text[0] == 'S' ? text : NULL; c && *c; c++) {
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    }
    return strstr(text, "endsolid") || strstr(text, "end solid") || KT_IMPORT_TRUNCATED(import);
}
