// PLY files. Assimp hangs on some that are cut short, and misreads blank lines.
#include "ply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADER_END "end_header"

enum { LINE_BYTES = 256 };

typedef struct ply_file {
    kt_ply_element vertices, faces, other;
    bool has_strips;
} ply_file;

static uint8_t size_of_type(const char *type) {
    if (strstr(type, "char") || strstr(type, "8")) {
        return 1;
    }
    if (strstr(type, "short") || strstr(type, "16")) {
        return 2;
    }
    return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

// The start of the header's last line, or NULL.
static char *find_header_end(kt_bytes head) {
    char *text = (char *)head.data;
    for (size_t at = 1; at < head.size; at++) {
        if ((text[at - 1] == '\n' || text[at - 1] == '\r') &&
            strncmp(text + at, HEADER_END, strlen(HEADER_END)) == 0) {
            return text + at;
        }
    }
    return NULL;
}

static void add_property(kt_ply_element *element, char words[5][KT_PLY_WORD_BYTES]) {
    const bool list = strcmp(words[1], "list") == 0;
    kt_ply_property *property = &element->properties[element->property_count++];
    memcpy(property->type, words[list ? 3 : 1], KT_PLY_WORD_BYTES);
    memcpy(property->name, words[list ? 4 : 2], KT_PLY_WORD_BYTES);
    property->count_size = list ? size_of_type(words[2]) : 0;
    property->value_size = size_of_type(property->type);
}

static bool skip_element(kt_ply_body *body, kt_ply_element *element, const char *lines_end) {
    element->lines_end = lines_end;
    element->body = *body;
    for (uint64_t i = 0; i < element->count && element->property_count > 0; i++) {
        if (!kt_ply_skip_item(body, element)) {
            return false;
        }
    }
    return true;
}

// False when the file is cut short.
static bool read_elements(kt_bytes bytes, ply_file *file) {
    const char *text = (const char *)bytes.data, *header_end = find_header_end(bytes);
    const char *last = header_end ? strchr(header_end, '\n') : NULL;
    if (!last) {
        return false;
    }
    kt_ply_body body = {.next = last + 1, .end = text + bytes.size};
    kt_ply_element *element = &file->other;
    for (const char *next; text < header_end; text = next) {
        next = strchr(text, '\n') + 1;
        char line[LINE_BYTES], words[5][KT_PLY_WORD_BYTES] = {0};
        snprintf(line, sizeof line, "%.*s", (int)(next - text), text);
        sscanf(line, "%31s %31s %31s %31s %31s", words[0], words[1], words[2], words[3], words[4]);
        if (strcmp(words[0], "format") == 0) {
            body.binary = strcmp(words[1], "ascii") != 0;
            body.big_endian = strstr(words[1], "big") != NULL;
        } else if (strcmp(words[0], "element") == 0) {
            if (!skip_element(&body, element, text)) {
                return false;
            }
            element = strcmp(words[1], "vertex") == 0 ? &file->vertices
                      : strcmp(words[1], "face") == 0 ? &file->faces
                                                      : &file->other;
            element->count = strtoull(words[2], NULL, 10);
            element->property_count = 0;
            element->lines = next;
            file->has_strips |= strcmp(words[1], "tristrips") == 0 && element->count > 0;
        } else if (strcmp(words[0], "property") == 0 &&
                   element->property_count < KT_PLY_MAX_PROPERTIES) {
            add_property(element, words);
        }
    }
    return skip_element(&body, element, header_end);
}

static bool mend_elements(kt_import *import, kt_bytes *bytes, ply_file *file) {
    if (!read_elements(*bytes, file)) {
        return KT_IMPORT_TRUNCATED(import);
    }
    if (file->has_strips) { // Assimp keeps one triangle of each
        return KT_IMPORT_FAIL(import, "%s", "Karat cannot read tristrips; export it with faces");
    }
    if (kt_ply_find(&file->faces, "red")) {
        kt_import_note_ignored(import, "colours of faces");
    }
    if (kt_ply_find(&file->faces, "texnumber")) {
        kt_import_note_ignored(import, "choice of a texture for each face");
    }
    return !kt_ply_find(&file->faces, "texcoord") || file->vertices.property_count == 0 ||
           kt_ply_split_corners(import, bytes, &file->vertices, &file->faces);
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
    const size_t at = (size_t)(find_header_end(*bytes) - text) + strlen(HEADER_END);
    return (strncmp(text + at, "\n\n", 2) != 0 || insert_byte(import, bytes, at, '\r')) &&
           insert_byte(import, bytes, bytes->size, '\n');
}

static bool is_ply(kt_bytes head) {
    const char *text = (const char *)head.data;
    return strncmp(text, "ply", 3) == 0 || strncmp(text, "PLY", 3) == 0;
}

// What follows `words` in the header, or an empty text.
static const char *after(kt_bytes head, const char *words) {
    const char *text = (const char *)head.data, *end = find_header_end(head);
    for (; end && text < end; text++) {
        if ((*text == '\n' || *text == '\r') && strncmp(text + 1, words, strlen(words)) == 0) {
            return text + 1 + strlen(words);
        }
    }
    return "";
}

bool kt_ply_check_head(kt_import *import, kt_bytes head) {
    return !is_ply(head) ||
           kt_import_check_counts(import, strtoull(after(head, "element vertex "), NULL, 10),
                                  strtoull(after(head, "element face "), NULL, 10));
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

// Some writers pad a comment with zeros, or end lines with a carriage return alone.
static void tidy_header(kt_bytes bytes) {
    char *text = (char *)bytes.data, *last = find_header_end(bytes);
    const bool bare_returns = text[3] == '\r' && text[4] != '\n';
    for (; last && text < last; text++) {
        *text = (char)(*text == 0 ? ' ' : bare_returns && *text == '\r' ? '\n' : *text);
    }
    if (last && bare_returns && last[strlen(HEADER_END)] == '\r') {
        last[strlen(HEADER_END)] = '\n';
    }
}

bool kt_ply_prepare(kt_import *import, kt_bytes *bytes) {
    if (!is_ply(*bytes)) {
        return true;
    }
    tidy_header(*bytes);
    if (*after(*bytes, "format ascii")) {
        tidy_lines(bytes);
    }
    ply_file *file = calloc(1, sizeof *file);
    const bool ok = file ? mend_elements(import, bytes, file) : KT_IMPORT_NO_MEMORY(import);
    free(file);
    return ok && guard_ply_body(import, bytes);
}
