// Rewrites OFF text as PLY. Assimp's OFF reader drops faces of more than nine corners, takes a
// comment for a vertex or a face, and moves an index that is out of range into it.
#include "obj_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERTICES, FACES, COUNTS, MOST_NUMBERS = 12 };

typedef struct off_reader {
    kt_obj_reader lines; // first, so that it leads here
    bool has_normals, has_colors, has_uvs;
    int counts_known, vertex_numbers;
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
    }
    word += keyword ? strlen("OFF") : 0;
    for (; word && off->counts_known < COUNTS; word = kt_obj_next_word(&off->lines)) {
        if (word[strspn(word, DIGITS)]) {
            return FAIL_AT(&off->lines, "\"%.40s\" is not a count", word);
        }
        if (*word) {
            off->counts[off->counts_known++] = strtoull(word, NULL, 10);
        }
    }
    return true;
}

// The first vertex shows whether colours have an alpha.
static void put_header(off_reader *off, int numbers) {
    const int others = 3 + (off->has_normals ? 3 : 0) + (off->has_uvs ? 2 : 0);
    const int channels = !off->has_colors ? 0 : numbers > others + 3 ? 4 : 3;
    off->vertex_numbers = others + channels;
    char header[512];
    snprintf(header, sizeof header,
             "ply\nformat ascii 1.0\nelement vertex %llu\n"
             "property float x\nproperty float y\nproperty float z\n%s%s%s%s"
             "element face %llu\nproperty list uint uint vertex_indices\nend_header\n",
             (unsigned long long)off->counts[VERTICES],
             off->has_normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "",
             channels ? "property float red\nproperty float green\nproperty float blue\n" : "",
             channels == 4 ? "property float alpha\n" : "",
             off->has_uvs ? "property float s\nproperty float t\n" : "",
             (unsigned long long)off->counts[FACES]);
    put(&off->lines, header);
}

static bool put_vertex(off_reader *off, const char *first) {
    kt_obj_reader *r = &off->lines;
    const char *words[MOST_NUMBERS] = {first};
    int count = 1;
    while (count < MOST_NUMBERS && (words[count] = kt_obj_next_word(r))) {
        count++;
    }
    if (off->vertex_numbers == 0) {
        put_header(off, count);
    }
    bool ok = count >= off->vertex_numbers ||
              FAIL_AT(r, "a vertex needs %d numbers, and this has %d", off->vertex_numbers, count);
    for (int i = 0; ok && i < off->vertex_numbers; i++) {
        ok = kt_obj_put_number(r, words[i]);
    }
    put(r, "\n");
    return ok;
}

static bool put_face(off_reader *off, const char *first) {
    kt_obj_reader *r = &off->lines;
    if (first[strspn(first, DIGITS)]) {
        return FAIL_AT(r, "\"%.40s\" is not a count of corners", first);
    }
    put(r, first);
    for (uint64_t left = strtoull(first, NULL, 10); left > 0; left--) {
        const char *word = kt_obj_next_word(r);
        if (!word) {
            return FAIL_AT(r, "the face has fewer than its %.40s corners", first);
        }
        if (word[strspn(word, DIGITS)] || strtoull(word, NULL, 10) >= off->counts[VERTICES]) {
            return FAIL_AT(r, "there is no vertex %.40s", word);
        }
        put(r, " ");
        put(r, word);
    }
    put(r, "\n");
    if (kt_obj_next_word(r)) {
        kt_import_note_ignored(r->import, "colours of faces");
    }
    return true;
}

static bool read_line(kt_obj_reader *r, const char *first) {
    off_reader *off = (off_reader *)r;
    kt_obj_cut_comment(r);
    if (off->counts_known < COUNTS) {
        return read_head(off, first);
    }
    const uint64_t item = off->items++;
    if (item < off->counts[VERTICES]) {
        return put_vertex(off, first);
    }
    return item - off->counts[VERTICES] >= off->counts[FACES] || put_face(off, first);
}

bool kt_off_prepare(kt_import *import, kt_bytes *bytes) {
    const char *text = (const char *)bytes->data;
    if (strstr(text, "4OFF") || strstr(text, "nOFF")) { // other dimensions are left to Assimp
        return true;
    }
    off_reader off = {.lines = {.import = import, .path = import->path}};
    const bool ok =
        kt_obj_read_statements(&off.lines, bytes, read_line) &&
        (off.items >= off.counts[VERTICES] + off.counts[FACES] || KT_IMPORT_TRUNCATED(import)) &&
        (off.counts[FACES] > 0 || KT_IMPORT_NO_TRIANGLES(import)) &&
        (!off.lines.out.failed || KT_IMPORT_NO_MEMORY(import));
    free(bytes->data);
    *bytes = (kt_bytes){off.lines.out.data, off.lines.out.size};
    import->alias = "karat-model.ply";
    return ok;
}
