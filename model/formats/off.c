// Geomview's OFF, in text.
#include "lines.h"

#include <stdlib.h>
#include <string.h>

enum { DIMENSIONS, VERTICES, FACES, EDGES, COUNTS, MOST_NUMBERS = 13 };

typedef struct off_reader {
    kt_lines lines;
    kt_piece *piece;
    bool has_normals, has_colors, has_uvs, has_weights;
    int next_count;
    uint64_t counts[COUNTS], items; // `items` are the vertices and faces so far
} off_reader;

bool kt_off_check_head(kt_import *import, kt_bytes head, size_t length) {
    uint64_t counts[2] = {0};
    const char *next = (const char *)head.data;
    for (int found = 0; found < 2 && *(next += strspn(next, KT_SPACES));) {
        if (*next >= '0' && *next <= '9' && next[1] != 'O') { // "4OFF" is a keyword
            counts[found++] = strtoull(next, NULL, 10);
        }
        next += strcspn(next, *next == '#' ? "\r\n" : KT_SPACES);
    }
    return kt_import_check_counts(import, counts[0], counts[1]) &&
           (counts[0] + counts[1] <= length / 4 || KT_IMPORT_TRUNCATED(import));
}

// "OFF" may follow letters that say what a vertex holds, and run into the first count.
static bool read_head(off_reader *off, const char *word) {
    const char *keyword = strstr(word, "OFF");
    for (; keyword && word < keyword; word++) {
        off->has_normals |= *word == 'N';
        off->has_colors |= *word == 'C';
        off->has_uvs |= *word == 'S';
        off->has_weights |= *word == '4';
        off->next_count = *word == 'n' ? DIMENSIONS : off->next_count;
    }
    word += keyword ? strlen("OFF") : 0;
    for (; word && off->next_count < COUNTS; word = kt_lines_word(&off->lines)) {
        if (word[strspn(word, DIGITS)]) {
            return FAIL_AT(&off->lines, "\"%.40s\" is not a count", word);
        }
        if (*word) {
            off->counts[off->next_count++] = strtoull(word, NULL, 10);
        }
    }
    return off->counts[DIMENSIONS] <= 3 ||
           FAIL_AT(&off->lines, "%s", "Karat draws no more than 3 dimensions");
}

static bool read_vertex(off_reader *off, const char *first) {
    kt_draft *draft = off->lines.draft;
    double values[MOST_NUMBERS], position[3] = {0};
    const int count = kt_lines_number(&off->lines, first, values)
                          ? 1 + kt_lines_numbers(&off->lines, values + 1, MOST_NUMBERS - 1)
                          : 0;
    const int axes = (int)off->counts[DIMENSIONS], normal_at = axes + off->has_weights;
    const int color_at = normal_at + (off->has_normals ? 3 : 0);
    const int least = color_at + (off->has_colors ? 3 : 0) + (off->has_uvs ? 2 : 0);
    if (count == 0 || count < least) {
        return count > 0 &&
               FAIL_AT(&off->lines, "a vertex needs %d numbers, and this has %d", least, count);
    }
    for (int axis = 0; axis < axes; axis++) {
        position[axis] = values[axis] / (off->has_weights ? values[axes] : 1);
    }
    KT_APPEND(&draft->positions, position);
    if (off->has_normals) {
        const kt_vec3 normal = kt_vec3_of(values + normal_at);
        KT_APPEND(&draft->normals, normal);
    }
    const bool has_alpha = off->has_colors && count > least;
    if (off->has_colors) {
        const kt_vec4 color = kt_color_of(values + color_at, 3 + has_alpha);
        KT_APPEND(&draft->colors, color);
    }
    if (off->has_uvs) {
        const kt_vec2 uv = kt_uv_of(values + least + has_alpha - 2);
        KT_APPEND(&draft->uvs, uv);
    }
    return true;
}

// What follows a face's corners, which are the piece's last. The vertices' own colours win.
static bool read_face_color(off_reader *off, uint32_t size) {
    kt_draft *draft = off->lines.draft;
    double values[4];
    const int count = kt_lines_numbers(&off->lines, values, 4);
    if (count >= 3 && !off->has_colors && !off->piece->corners.failed) {
        const kt_vec4 color = kt_color_of(values, count);
        kt_corner *corners = off->piece->corners.data;
        for (uint32_t i = 1; i <= size; i++) {
            corners[KT_LENGTH(off->piece->corners, kt_corner) - i].color =
                KT_LENGTH(draft->colors, kt_vec4);
        }
        KT_APPEND(&draft->colors, color);
    } else if (count > 0) {
        kt_import_note_ignored(draft->import, "colours of faces");
    }
    return count >= 0;
}

static bool read_face(off_reader *off, const char *first) {
    kt_lines *lines = &off->lines;
    if (first[strspn(first, DIGITS)]) {
        return FAIL_AT(lines, "\"%.40s\" is not a count of corners", first);
    }
    uint32_t size = 0;
    for (const uint64_t wanted = strtoull(first, NULL, 10); size < wanted; size++) {
        const char *word = kt_lines_word(lines);
        if (!word) {
            return FAIL_AT(lines, "the face has fewer than its %.40s corners", first);
        }
        const uint64_t index = strtoull(word, NULL, 10);
        if (word[strspn(word, DIGITS)] || index >= off->counts[VERTICES]) {
            return FAIL_AT(lines, "there is no vertex %.40s", word);
        }
        const uint32_t at = (uint32_t)index;
        const kt_corner corner = {at, at, at, off->has_colors ? at : KT_ABSENT};
        KT_APPEND(&off->piece->corners, corner);
    }
    kt_piece_end_face(off->piece, size);
    return read_face_color(off, size);
}

static bool read_line(kt_lines *lines, const char *first) {
    off_reader *off = (off_reader *)lines;
    kt_lines_cut_comment(lines);
    // The count of edges is never used, and may be left out.
    if (off->next_count < EDGES) {
        return read_head(off, first);
    }
    const uint64_t item = off->items++;
    if (item < off->counts[VERTICES]) {
        return read_vertex(off, first);
    }
    return item - off->counts[VERTICES] >= off->counts[FACES] || read_face(off, first);
}

bool kt_off_read(kt_draft *draft, kt_bytes *bytes) {
    off_reader off = {.lines = {.draft = draft, .path = draft->import->path},
                      .next_count = VERTICES,
                      .counts[DIMENSIONS] = 3};
    kt_model_material *material = kt_draft_add_material(draft, "");
    if (!material || !(off.piece = kt_draft_add_piece(draft, "", 0)) ||
        !kt_lines_read(&off.lines, *bytes, read_line)) {
        return false;
    }
    if (off.items < off.counts[VERTICES] || off.items - off.counts[VERTICES] < off.counts[FACES]) {
        return KT_IMPORT_TRUNCATED(draft->import);
    }
    if (off.counts[FACES] == 0) {
        kt_add_points(draft, off.piece);
    }
    material->two_sided = true; // the format gives the order of corners no meaning
    kt_draft_settle_colors(draft, false);
    return true;
}
