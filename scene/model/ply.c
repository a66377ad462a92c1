// PLY files. Assimp hangs on some that are cut short, and misreads blank lines.
#include "import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLY_HEADER_END "\nend_header"

enum { MAX_PROPERTIES = 256, LINE_BYTES = 256 };

// Sizes in bytes. A property that is no list has no count.
typedef struct ply_property {
    uint8_t count_size, value_size;
} ply_property;

typedef struct ply_element {
    unsigned long long count;
    ply_property properties[MAX_PROPERTIES];
    size_t property_count;
} ply_element;

typedef struct ply_body {
    const char *next, *end;
    bool binary, big_endian;
} ply_body;

static uint8_t size_of_type(const char *type) {
    if (strstr(type, "char") || strstr(type, "8")) {
        return 1;
    }
    if (strstr(type, "short") || strstr(type, "16")) {
        return 2;
    }
    return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

static bool skip_values(ply_body *body, uint64_t count, size_t size) {
    if (count > (size_t)(body->end - body->next) / (body->binary ? size : 1)) {
        return false;
    }
    if (body->binary) {
        body->next += count * size;
        return true;
    }
    for (; count > 0; count--) {
        body->next += strspn(body->next, KT_SPACES);
        if (!*body->next) {
            return false;
        }
        body->next += strcspn(body->next, KT_SPACES);
    }
    return true;
}

static bool skip_property(ply_body *body, ply_property property) {
    const char *start = body->next;
    size_t size = property.count_size;
    if (size == 0) {
        return skip_values(body, 1, property.value_size);
    }
    if (!skip_values(body, 1, size)) {
        return false;
    }
    uint64_t count = body->binary ? 0 : strtoull(start, NULL, 10);
    for (size_t i = 0; body->binary && i < size; i++) {
        count = count << 8 | (uint8_t)start[body->big_endian ? i : size - 1 - i];
    }
    return skip_values(body, count, property.value_size);
}

static bool skip_element(ply_body *body, const ply_element *element) {
    for (uint64_t i = 0; i < element->count && element->property_count > 0; i++) {
        for (size_t k = 0; k < element->property_count; k++) {
            if (!skip_property(body, element->properties[k])) {
                return false;
            }
        }
    }
    return true;
}

static bool is_whole_ply(const char *text, size_t size) {
    const char *header_end = strstr(text, PLY_HEADER_END);
    const char *last = header_end ? strchr(header_end + 1, '\n') : NULL;
    if (!last) {
        return false;
    }
    ply_body body = {.next = last + 1, .end = text + size};
    ply_element element = {0};
    for (; text < header_end; text = strchr(text, '\n') + 1) {
        char line[LINE_BYTES], words[4][32] = {0};
        snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\n"), text);
        sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
        if (strcmp(words[0], "format") == 0) {
            body.binary = strcmp(words[1], "ascii") != 0;
            body.big_endian = strstr(words[1], "big") != NULL;
        } else if (strcmp(words[0], "element") == 0) {
            if (!skip_element(&body, &element)) {
                return false;
            }
            element = (ply_element){.count = strtoull(words[2], NULL, 10)};
        } else if (strcmp(words[0], "property") == 0 && element.property_count < MAX_PROPERTIES) {
            bool list = strcmp(words[1], "list") == 0;
            element.properties[element.property_count++] = (ply_property){
                list ? size_of_type(words[2]) : 0, size_of_type(words[list ? 3 : 1])};
        }
    }
    return skip_element(&body, &element);
}

static bool insert_byte(kt_import *import, kt_bytes *bytes, size_t at, uint8_t byte) {
    uint8_t *grown = realloc(bytes->data, bytes->size + 2);
    if (!grown) {
        return KT_IMPORT_NO_MEMORY(import);
    }
    memmove(grown + at + 1, grown + at, bytes->size + 1 - at);
    grown[at] = byte;
    *bytes = (kt_bytes){grown, bytes->size + 1};
    return true;
}

// Assimp loses a last line that has no end. It also takes a line feed that starts a binary body
// for the second half of a CRLF, so it gets one.
static bool guard_ply_body(kt_import *import, kt_bytes *bytes) {
    const char *text = (const char *)bytes->data;
    size_t at = (size_t)(strstr(text, PLY_HEADER_END) - text) + strlen(PLY_HEADER_END);
    return (strncmp(text + at, "\n\n", 2) != 0 || insert_byte(import, bytes, at, '\r')) &&
           insert_byte(import, bytes, bytes->size, '\n');
}

static bool is_ply(const char *text) {
    return strncmp(text, "ply", 3) == 0 || strncmp(text, "PLY", 3) == 0;
}

// What follows `words` in the header, or an empty text.
static const char *after(const char *text, const char *words) {
    const char *end = strstr(text, "end_header");
    for (; end && text < end; text++) {
        if ((*text == '\n' || *text == '\r') && strncmp(text + 1, words, strlen(words)) == 0) {
            return text + 1 + strlen(words);
        }
    }
    return "";
}

bool kt_ply_check_head(kt_import *import, kt_bytes head) {
    const char *text = (const char *)head.data;
    return !is_ply(text) ||
           kt_import_check_counts(import, strtoull(after(text, "element vertex "), NULL, 10),
                                  strtoull(after(text, "element face "), NULL, 10));
}

// Ends every line with a line feed, and drops those that are blank.
static void tidy_lines(kt_bytes *bytes) {
    char *out = (char *)bytes->data;
    for (const char *line = out; *(line += strspn(line, KT_SPACES));) {
        const size_t length = strcspn(line, "\r\n");
        const bool ended = line[length] != 0;
        memmove(out, line, length);
        out += length;
        line += length + ended;
        if (ended) {
            *out++ = '\n';
        }
    }
    *out = 0;
    bytes->size = (size_t)(out - (char *)bytes->data);
}

bool kt_ply_prepare(kt_import *import, kt_bytes *bytes) {
    const char *text = (const char *)bytes->data;
    if (!is_ply(text)) {
        return true;
    }
    if (*after(text, "format ascii")) {
        tidy_lines(bytes);
    }
    return is_whole_ply(text, bytes->size) ? guard_ply_body(import, bytes)
                                           : KT_IMPORT_TRUNCATED(import);
}
