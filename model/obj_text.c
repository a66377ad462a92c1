// Rewrites OBJ text, as people save it, into the narrow form that Assimp reads correctly.
#include "obj_reader.h"

#include <stdlib.h>
#include <string.h>

static bool check_corner(kt_obj_reader *r, const char *word) {
    const char *next = word;
    for (int kind = 0; kind < 3 && *next; kind++) {
        char *end;
        long index = strtol(next, &end, 10);
        // Only positions are checked in full: exporters refer to UVs that they never wrote.
        if (kind == 0 && end != next && (index == 0 || index < -r->position_count)) {
            return FAIL_AT(r, "there is no vertex %ld", index);
        }
        if (kind == 0 && index > r->highest_index) {
            r->highest_index = index;
            r->highest_line = r->line;
        }
        r->highest_uv = kind == 1 && index > r->highest_uv ? index : r->highest_uv;
        next = end + (*end == '/' && (kind > 0 || end != next));
    }
    return !*next || FAIL_AT(r, "\"%.40s\" is not a corner such as 1, 1/2 or 1/2/3", word);
}

static bool put_face(kt_obj_reader *r) {
    int count = 0;
    kt_obj_cut_comment(r);
    put(r, "f");
    for (const char *word; (word = kt_obj_next_word(r)); count++) {
        if (!check_corner(r, word)) {
            return false;
        }
        put(r, " ");
        put(r, word);
    }
    put(r, "\n");
    r->has_faces |= count >= 3;
    return count >= 3 || FAIL_AT(r, "a face needs 3 corners, and this has %d", count);
}

static bool skip_statement(kt_obj_reader *r, const char *keyword) {
    // Without "v-1 0 0", every later face would take the wrong vertices.
    const size_t letters =
        strchr("vV", keyword[0]) && keyword[1] && strchr("tn", keyword[1]) ? 2 : 1;
    if (strchr("vVfF", keyword[0]) && keyword[letters] &&
        strchr("0123456789+-.,;\xa0", keyword[letters])) {
        return FAIL_AT(r, "\"%.40s\" needs a plain space after \"%.*s\"", keyword, (int)letters,
                       keyword);
    }
    if (is(keyword, "l") || is(keyword, "p")) {
        kt_import_note_ignored(r->import, "points or lines");
    } else if (is(keyword, "curv") || is(keyword, "surf")) {
        kt_import_note_ignored(r->import, "free-form curves or surfaces");
    }
    return true;
}

static bool read_obj_statement(kt_obj_reader *r, const char *keyword) {
    if (is(keyword, "v")) {
        r->position_count++;
        return kt_obj_put_numbers(r, "v", 3, 3, 6, NULL);
    }
    if (is(keyword, "f")) {
        return put_face(r);
    }
    if (is(keyword, "vt")) {
        r->uv_count++;
        return kt_obj_put_numbers(r, "vt", 1, 2, 2, "0");
    }
    if (is(keyword, "vn")) {
        return kt_obj_put_numbers(r, "vn", 3, 3, 3, NULL);
    }
    if (is(keyword, "g") || is(keyword, "o")) {
        return kt_obj_put_named(r,
                                "g"); // Assimp misplaces the faces of an `o` whose name comes twice
    }
    if (is(keyword, "usemtl")) {
        return kt_obj_put_named(r, "usemtl");
    }
    return is(keyword, "mtllib") ? kt_obj_read_libraries(r) : skip_statement(r, keyword);
}

// Assimp keeps colours in a list of their own, so every position needs one if any has one.
static void complete_colors(kt_obj_reader *r) {
    kt_appender text = r->out;
    r->out = (kt_appender){0};
    for (const char *line = text.data; *line; line++) {
        const char *start = line;
        int numbers = 0;
        for (; *line != '\n'; line++) {
            numbers += *line == ' ';
        }
        kt_appender_add(&r->out, start, (size_t)(line - start));
        put(r, numbers == 3 && strncmp(start, "v ", 2) == 0 ? " 1 1 1\n" : "\n");
    }
    free(text.data);
}

static bool finish_obj(kt_obj_reader *r) {
    if (r->highest_index > r->position_count) {
        r->line = r->highest_line;
        return FAIL_AT(r, "there is no vertex %ld", r->highest_index);
    }
    if (r->uv_count > 0 && r->highest_uv > r->uv_count) { // Assimp then drops those of the group
        kt_import_note_ignored(r->import, "UVs where a face refers to one that the file lacks");
    }
    if (r->has_colors && !r->out.failed) {
        complete_colors(r);
    }
    return r->has_faces || KT_IMPORT_NO_TRIANGLES(r->import);
}

bool kt_obj_normalize(kt_import *import, kt_bytes *bytes) {
    kt_obj_reader r = {.import = import, .path = import->path};
    // Naming the default material first gives stray statements a home, and naming it last makes
    // it that of the faces before any `usemtl`.
    const char *default_material = "newmtl DefaultMaterial\n";
    put(&r, "mtllib " KT_SIDE_FILE_NAME "\n");
    kt_appender_add_text(&import->side_file, default_material);
    bool ok = kt_obj_read_statements(&r, bytes, read_obj_statement) && finish_obj(&r);
    kt_appender_add_text(&import->side_file, default_material);
    free(bytes->data);
    *bytes = (kt_bytes){r.out.data, r.out.size};
    if (ok && (r.out.failed || import->side_file.failed)) {
        return KT_IMPORT_NO_MEMORY(import);
    }
    return ok;
}
