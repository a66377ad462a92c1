#include "ply.h"

#include <stdlib.h>
#include <string.h>

#define HEADER_END "end_header"

// Each row has the spellings of one thing, with a blank on both sides of each.
static const char *const KINDS[] = {" vertex ", " face ", " tristrips ", " edge ", " material "};
static const char *const ROLES[KT_PLY_UNUSED] = {" x ",
                                                 " y ",
                                                 " z ",
                                                 " nx normal_x ",
                                                 " ny normal_y ",
                                                 " nz normal_z ",
                                                 " red r diffuse_red ",
                                                 " green g diffuse_green ",
                                                 " blue b diffuse_blue ",
                                                 " alpha diffuse_alpha ",
                                                 " u s tx texture_u texture_s ",
                                                 " v t ty texture_v texture_t ",
                                                 " vertex1 ",
                                                 " vertex2 ",
                                                 " texnumber ",
                                                 " vertex_indices vertex_index ",
                                                 " texcoord "};
static const char *const TYPES[] = {
    " uchar uint8 ", " char int8 ",    " ushort uint16 ", " short int16 ",   " uint uint32 ",
    " int int32 ",   " uint64 ulong ", " int64 long ",    " float float32 ", " double float64 "};
enum { FIRST_FLOAT = 8 };

// The number of rows if none has the word.
#define FIND(rows, word) find(rows, sizeof(rows) / sizeof *(rows), word)
static uint32_t find(const char *const *rows, uint32_t count, const char *word) {
    char key[32];
    (void)snprintf(key, sizeof key, " %s ", word ? word : "?");
    for (char *c = key; *c; c++) {
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    }
    uint32_t row = 0;
    while (row < count && !strstr(rows[row], key)) {
        row++;
    }
    return row;
}

static bool read_type(kt_lines *lines, const char *word, kt_ply_type *type) {
    const uint32_t row = FIND(TYPES, word);
    *type = row < FIRST_FLOAT ? (kt_ply_type){(uint8_t)(1 << row / 2), row % 2 == 1, false}
                              : (kt_ply_type){row == FIRST_FLOAT ? 4 : 8, true, true};
    return row < sizeof TYPES / sizeof *TYPES ||
           FAIL_AT(lines, "\"%.40s\" is not a type", word ? word : "");
}

static bool read_property(kt_ply_header *header) {
    kt_lines *lines = &header->lines;
    kt_ply_property read = {0};
    const char *word = kt_lines_word(lines);
    const bool list = word && is(word, "list");
    if ((list && !read_type(lines, kt_lines_word(lines), &read.count)) ||
        !read_type(lines, list ? kt_lines_word(lines) : word, &read.value)) {
        return false;
    }
    if (header->elements.count == 0) {
        return FAIL_AT(lines, "%s", "a property comes before any element");
    }
    kt_ply_element *element = (kt_ply_element *)header->elements.items + header->elements.count - 1;
    read.role = (kt_ply_role)FIND(ROLES, kt_lines_word(lines));
    if (list != (read.role >= KT_PLY_CORNERS) || element->has[read.role]) {
        read.role = KT_PLY_UNUSED;
    }
    kt_ply_property *added = KT_PUSH(&header->properties, kt_ply_property, NULL);
    if (added) {
        *added = read;
        element->property_count++;
        element->has[read.role] = true;
    }
    return added || KT_IMPORT_NO_MEMORY(lines->draft->import);
}

static bool read_element(kt_ply_header *header) {
    kt_lines *lines = &header->lines;
    const kt_ply_kind kind = (kt_ply_kind)FIND(KINDS, kt_lines_word(lines));
    const char *word = kt_lines_word(lines);
    if (!word || word[strspn(word, DIGITS)]) {
        return FAIL_AT(lines, "\"%.40s\" is not a count", word ? word : "");
    }
    kt_import *import = lines->draft->import;
    kt_ply_element *added = KT_PUSH(&header->elements, kt_ply_element, NULL);
    if (!added) {
        return KT_IMPORT_NO_MEMORY(import);
    }
    *added = (kt_ply_element){kind, strtoull(word, NULL, 10), header->properties.count, 0, {0}};
    return kt_import_check_counts(import, kind == KT_PLY_VERTICES ? added->count : 0,
                                  kind == KT_PLY_FACES ? added->count : 0);
}

static bool read_line(kt_lines *lines, const char *keyword) {
    kt_ply_header *header = (kt_ply_header *)lines;
    if (is(keyword, "property") || is(keyword, "element")) {
        return (is(keyword, "element") ? read_element : read_property)(header);
    }
    const char *word = kt_lines_word(lines);
    if (word && is(keyword, "format")) {
        header->big_endian = is(word, "binary_big_endian");
        header->binary = header->big_endian || is(word, "binary_little_endian");
        return header->binary || is(word, "ascii") ||
               FAIL_AT(lines, "\"%.40s\" is not a format", word);
    }
    if (word && is(keyword, "comment") && is(word, "TextureFile")) {
        const char **added = KT_PUSH(&header->textures, const char *, NULL);
        if (!added) {
            return KT_IMPORT_NO_MEMORY(lines->draft->import);
        }
        *added = kt_lines_name(lines);
    }
    return true;
}

// Up to the end of its last line, or 0. A binary body may start with a line feed.
static size_t measure_header(kt_bytes bytes) {
    const char *text = (const char *)bytes.data;
    const char *first_end = text + strcspn(text, "\r\n");
    for (size_t at = 1; at < bytes.size; at++) {
        if (text[at - 1] != '\n' && text[at - 1] != '\r') {
            continue;
        }
        at += strspn(text + at, BLANKS);
        if (strncasecmp(text + at, HEADER_END, strlen(HEADER_END)) == 0) {
            at += strlen(HEADER_END);
            at += strspn(text + at, BLANKS);
            const bool bare_returns = first_end[0] == '\r' && first_end[1] != '\n';
            const bool both = !bare_returns && strncmp(text + at, "\r\n", 2) == 0;
            return at < bytes.size ? at + 1 + both : 0;
        }
    }
    return 0;
}

bool kt_ply_read_header(kt_draft *draft, kt_bytes bytes, kt_ply_header *header) {
    *header = (kt_ply_header){.lines = {.draft = draft, .path = draft->import->path}};
    if (!kt_is_ply(bytes)) {
        return KT_IMPORT_FAIL(draft->import, "%s", "not a PLY file, which starts with \"ply\"");
    }
    header->size = measure_header(bytes);
    if (!(header->text = calloc(header->size + 1, 1))) {
        return KT_IMPORT_NO_MEMORY(draft->import);
    }
    // Some writers pad a comment with zeros. A backslash continues no line here.
    for (size_t i = 0; i < header->size; i++) {
        const uint8_t letter = bytes.data[i];
        header->text[i] = (char)(letter == 0 ? ' ' : letter == '\\' ? '/' : letter);
    }
    return kt_lines_read(&header->lines, (kt_bytes){(uint8_t *)header->text, header->size},
                         read_line);
}

void kt_ply_free_header(kt_ply_header *header) {
    free(header->text);
    free(header->elements.items);
    free(header->properties.items);
    free(header->textures.items);
}

bool kt_is_ply(kt_bytes head) {
    const char *text = (const char *)head.data;
    return strncasecmp(text + strspn(text, KT_SPACES), "ply", 3) == 0;
}

bool kt_ply_check_head(kt_import *import, kt_bytes head, size_t length) {
    (void)length;
    kt_ply_header header;
    const bool ok = kt_ply_read_header(&(kt_draft){.import = import}, head, &header);
    kt_ply_free_header(&header);
    return ok;
}
