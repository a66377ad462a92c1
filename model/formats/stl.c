// STL, in binary and in text.
#include "lines.h"

#include <string.h>

enum { COUNT_OFFSET = 80, HEADER_BYTES = 84, FACET_BYTES = 50, SNIFFED_BYTES = 512 };
enum { COLOR_OFFSET = 48, COLOR_FLAG = 1 << 15 };

typedef struct stl_reader {
    kt_lines lines;
    kt_piece *piece;
    bool in_facet, ended;
    kt_vec3 normal; // of the facet
    uint32_t size;
} stl_reader;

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

static void add_corner(stl_reader *stl, const double position[3], uint32_t color) {
    kt_draft *draft = stl->lines.draft;
    const kt_corner corner = {kt_draft_position_count(draft), KT_LENGTH(draft->normals, kt_vec3),
                              KT_ABSENT, color};
    kt_appender_add(&draft->positions, position, sizeof(double[3]));
    KT_APPEND(&stl->piece->corners, corner);
    stl->size++;
}

// A facet says twice which way it faces, and exporters let the two differ. The order of its
// corners wins, since culling goes by that.
static void end_facet(stl_reader *stl) {
    kt_draft *draft = stl->lines.draft;
    double facing = 0;
    if (!draft->positions.failed) {
        const double *p = (const double *)draft->positions.data +
                          3 * (size_t)(kt_draft_position_count(draft) - stl->size);
        const float normal[] = {stl->normal.x, stl->normal.y, stl->normal.z};
        for (int axis = 0; axis < 3; axis++) {
            const int u = (axis + 1) % 3, v = (axis + 2) % 3;
            facing += (double)normal[axis] * ((p[3 + u] - p[u]) * (p[6 + v] - p[v]) -
                                              (p[3 + v] - p[v]) * (p[6 + u] - p[u]));
        }
    }
    const kt_vec3 turned = kt_vec3_scale(stl->normal, facing < 0 ? -1 : 1);
    KT_APPEND(&draft->normals, turned);
    kt_piece_end_face(stl->piece, stl->size);
    stl->size = 0;
}

static void read_floats(const uint8_t *bytes, double values[3]) {
    for (size_t i = 0; i < 3; i++) {
        const uint32_t bits = kt_little_endian(bytes + 4 * i, 4);
        float value;
        memcpy(&value, &bits, sizeof value);
        values[i] = (double)value;
    }
}

// Magics puts a colour in the header. NULL without.
static const uint8_t *find_header_color(const uint8_t *header) {
    static const char mark[] = "COLOR=";
    for (size_t at = 0; at + strlen(mark) + 4 <= COUNT_OFFSET; at++) {
        if (memcmp(header + at, mark, strlen(mark)) == 0) {
            return header + at + strlen(mark);
        }
    }
    return NULL;
}

static float widen(uint32_t bits) {
    const uint32_t byte = ((bits & 31) * 255 + 15) / 31;
    return (float)byte;
}

// Magics has red in the low bits, and its flag asks for the header's colour. Other programs have
// blue there, and flag a facet that has a colour.
static kt_vec4 facet_color(uint32_t bits, const uint8_t *header) {
    if (header) {
        return bits & COLOR_FLAG ? (kt_vec4){header[0], header[1], header[2], -1}
                                 : (kt_vec4){widen(bits), widen(bits >> 5), widen(bits >> 10), -1};
    }
    return bits & COLOR_FLAG ? (kt_vec4){widen(bits >> 10), widen(bits >> 5), widen(bits), -1}
                             : (kt_vec4){204, 204, 204, -1};
}

static bool read_binary(stl_reader *stl, kt_bytes bytes) {
    kt_draft *draft = stl->lines.draft;
    // Less than a facet is padding. More means that the count is wrong.
    const size_t length = (size_t)binary_length(bytes), spare = bytes.size - length;
    if (spare >= FACET_BYTES) {
        return KT_IMPORT_FAIL(draft->import,
                              "%zu bytes follow the triangles that the header counts", spare);
    }
    const uint8_t *header = find_header_color(bytes.data);
    uint32_t any_bits = 0;
    for (size_t at = HEADER_BYTES; at < length; at += FACET_BYTES) {
        any_bits |= kt_little_endian(bytes.data + at + COLOR_OFFSET, 2);
    }
    const bool colored = header || (any_bits & COLOR_FLAG);
    stl->piece = kt_draft_add_piece(draft, "", 0);
    for (size_t at = HEADER_BYTES; stl->piece && at < length; at += FACET_BYTES) {
        double values[3];
        read_floats(bytes.data + at, values);
        stl->normal = kt_vec3_of(values);
        for (size_t corner = 1; corner <= 3; corner++) {
            read_floats(bytes.data + at + 12 * corner, values);
            add_corner(stl, values, KT_LENGTH(draft->colors, kt_vec4));
        }
        end_facet(stl);
        if (colored) { // a writer that leaves every facet at zero does not mean black
            const uint32_t bits = kt_little_endian(bytes.data + at + COLOR_OFFSET, 2);
            const kt_vec4 color = facet_color(any_bits ? bits : COLOR_FLAG, header);
            KT_APPEND(&draft->colors, color);
        }
    }
    return stl->piece != NULL;
}

static bool read_in_facet(stl_reader *stl, const char *word) {
    kt_lines *lines = &stl->lines;
    const bool vertex = is(word, "vertex");
    if (vertex || is(word, "normal")) {
        double values[3] = {0};
        const int count = kt_lines_numbers(lines, values, 3);
        if (count < 0 || (vertex && count < 3)) {
            return count >= 0 && FAIL_AT(lines, "a vertex needs 3 numbers, and this has %d", count);
        }
        if (vertex) {
            add_corner(stl, values, KT_ABSENT);
        } else {
            stl->normal = kt_vec3_of(values);
        }
    } else if (is(word, "endloop") || is(word, "endfacet") || is(word, "end")) {
        if (stl->size < 3) {
            return FAIL_AT(lines, "a facet needs 3 vertices, and this has %u", stl->size);
        }
        end_facet(stl);
        stl->in_facet = false;
    } else if (is(word, "endsolid") || (is(word, "facet") && stl->size > 0)) {
        return FAIL_AT(lines, "%s", "the facet before this has no end");
    }
    return true;
}

// Words count wherever the lines break.
static bool read_line(kt_lines *lines, const char *word) {
    stl_reader *stl = (stl_reader *)lines;
    for (bool first = true; word; word = kt_lines_word(lines), first = false) {
        if (stl->in_facet) {
            if (!read_in_facet(stl, word)) {
                return false;
            }
        } else if (is(word, "endsolid") || (is(word, "end") && !strstr(lines->rest, "vertex"))) {
            const char *next = kt_lines_word(lines);
            stl->ended = is(word, "endsolid") || (next && is(next, "solid"));
            return true;
        } else if (first && is(word, "solid") && !strstr(lines->rest, "endfacet")) {
            stl->ended = false;
            return (stl->piece = kt_draft_add_piece(lines->draft, kt_lines_name(lines), 0));
        } else if (is(word, "facet")) {
            stl->in_facet = true;
            stl->ended = false;
            stl->normal = (kt_vec3){0};
            if (!stl->piece && !(stl->piece = kt_draft_add_piece(lines->draft, "", 0))) {
                return false;
            }
        } else if (is(word, "vertex")) {
            return FAIL_AT(lines, "%s", "a vertex stands outside any facet");
        }
    }
    return true;
}

static bool read_text(stl_reader *stl, kt_bytes bytes) {
    kt_import *import = stl->lines.draft->import;
    const char *text = (const char *)bytes.data;
    size_t at = bytes.size;
    while (at > 0 && strncasecmp(text + at, "endsolid", 8) != 0 &&
           strncasecmp(text + at, "end solid", 9) != 0) {
        at--;
    }
    if (at == 0 && strncasecmp(text + strspn(text, KT_SPACES), "solid", 5) != 0) {
        return KT_IMPORT_FAIL(import, "%s", "not an STL file, or one that is truncated");
    }
    return (at > 0 || KT_IMPORT_TRUNCATED(import)) &&
           kt_lines_read(&stl->lines, bytes, read_line) &&
           (stl->ended || KT_IMPORT_TRUNCATED(import));
}

bool kt_stl_read(kt_draft *draft, kt_bytes *bytes) {
    stl_reader stl = {.lines = {.draft = draft, .path = draft->import->path}};
    const bool binary = kt_stl_is_whole_binary(*bytes) || is_binary(*bytes);
    if (!kt_draft_add_material(draft, "DefaultMaterial") ||
        !(binary ? read_binary : read_text)(&stl, *bytes)) {
        return false;
    }
    draft->import->model->up = KT_PLUS_Z;
    kt_draft_settle_colors(draft, true);
    return true;
}
