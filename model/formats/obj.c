// Wavefront OBJ.
#include "mtl.h"

#include <stdlib.h>
#include <string.h>

enum { POSITION, UV, NORMAL, KINDS };

typedef struct obj_reader {
    kt_lines lines;
    kt_mtl mtl;
    const char *group;
    uint32_t material;
    kt_piece *piece;                         // NULL until the group and the material have a face
    long long counts[KINDS], highest[KINDS]; // a face may come before its vertices
    size_t highest_line;
    bool has_curves;
} obj_reader;

// Returns how many there are, or 0 after an error.
static int read_numbers(kt_lines *lines, const char *keyword, double *values, int least, int most) {
    const int count = kt_lines_numbers(lines, values, most);
    if (count >= 0 && count < least) {
        (void)FAIL_AT(lines, "\"%s\" needs %d numbers with spaces between them", keyword,
                      least > 1 ? least : most);
    }
    return count < least ? 0 : count;
}

static bool read_position(obj_reader *obj) {
    kt_draft *draft = obj->lines.draft;
    double values[6];
    const int count = read_numbers(&obj->lines, "v", values, 3, 6);
    if (count == 0) {
        return false;
    }
    // A colour has its position's number, so those before the first one need a place too.
    while (count == 6 && KT_LENGTH(draft->colors, kt_vec4) <= obj->counts[POSITION] &&
           !draft->colors.failed) {
        const bool own = KT_LENGTH(draft->colors, kt_vec4) == obj->counts[POSITION];
        const kt_vec4 color = own ? kt_color_of(values + 3, 3) : KT_NO_COLOR;
        KT_APPEND(&draft->colors, color);
    }
    obj->counts[POSITION]++;
    kt_appender_add(&draft->positions, values, sizeof(double[3]));
    return true;
}

static bool read_uv(obj_reader *obj) {
    double values[2] = {0};
    const bool ok = read_numbers(&obj->lines, "vt", values, 1, 2);
    const kt_vec2 uv = kt_uv_of(values);
    obj->counts[UV]++;
    KT_APPEND(&obj->lines.draft->uvs, uv);
    return ok;
}

static bool read_normal(obj_reader *obj) {
    double values[3] = {0};
    const bool ok = read_numbers(&obj->lines, "vn", values, 3, 3);
    const kt_vec3 normal = kt_vec3_of(values);
    obj->counts[NORMAL]++;
    KT_APPEND(&obj->lines.draft->normals, normal);
    return ok;
}

// Only positions must exist: exporters refer to UVs and normals that they never wrote.
static bool read_corner(obj_reader *obj, const char *word, kt_corner *corner) {
    uint32_t places[KINDS] = {KT_ABSENT, KT_ABSENT, KT_ABSENT};
    const char *next = word;
    int kind = 0;
    for (; kind < KINDS && *next; kind++) {
        char *end;
        const long long written = strtoll(next, &end, 10);
        const long long index = written < 0 ? written + obj->counts[kind] + 1 : written;
        if (kind == POSITION && end == next) {
            break;
        }
        if (kind == POSITION && index <= 0) {
            return FAIL_AT(&obj->lines, "there is no vertex %lld", written);
        }
        if (index > obj->highest[kind]) {
            obj->highest[kind] = index;
            obj->highest_line = kind == POSITION ? obj->lines.line : obj->highest_line;
        }
        places[kind] = index > 0 && index < KT_ABSENT ? (uint32_t)(index - 1) : KT_ABSENT;
        next = end + (*end == '/');
    }
    if (kind == NORMAL && obj->counts[UV] == 0) { // without UVs, some write 1/2 for 1//2
        places[NORMAL] = obj->counts[NORMAL] > 0 ? places[UV] : KT_ABSENT;
    }
    *corner = (kt_corner){places[POSITION], places[NORMAL], places[UV], places[POSITION]};
    return !*next ||
           FAIL_AT(&obj->lines, "\"%.40s\" is not a corner such as 1, 1/2 or 1/2/3", word);
}

static bool open_piece(obj_reader *obj) {
    return obj->piece ||
           (obj->piece = kt_draft_add_piece(obj->lines.draft, obj->group, obj->material));
}

// `size` is 1 for points, 2 for a chain of lines, and 3 for a polygon.
static bool read_shape(obj_reader *obj, uint32_t size) {
    if (!open_piece(obj)) {
        return false;
    }
    kt_piece *piece = obj->piece;
    kt_corner corner, last = {0};
    uint32_t count = 0;
    kt_lines_cut_comment(&obj->lines);
    for (const char *word; (word = kt_lines_word(&obj->lines)); count++, last = corner) {
        if (!read_corner(obj, word, &corner)) {
            return false;
        }
        if (size == 2 && count == 0) {
            continue;
        }
        kt_appender_add(&piece->corners, &last, size == 2 ? sizeof last : 0);
        KT_APPEND(&piece->corners, corner);
        kt_piece_end_face(piece, size < 3 ? size : 0);
    }
    if (size < 3) {
        return true;
    }
    kt_piece_end_face(piece, count);
    return count >= 3 || FAIL_AT(&obj->lines, "a face needs 3 corners, and this has %u", count);
}

static bool skip_statement(obj_reader *obj, const char *keyword) {
    // Without "v-1 0 0", every later face would take the wrong vertices.
    const size_t letters =
        strchr("vV", keyword[0]) && keyword[1] && strchr("tn", keyword[1]) ? 2 : 1;
    if (strchr("vVfF", keyword[0]) && keyword[letters] &&
        strchr("0123456789+-.,;\xa0", keyword[letters])) {
        return FAIL_AT(&obj->lines, "\"%.40s\" needs a plain space after \"%.*s\"", keyword,
                       (int)letters, keyword);
    }
    obj->has_curves = obj->has_curves || is(keyword, "curv") || is(keyword, "surf");
    return true;
}

static bool read_statement(kt_lines *lines, const char *keyword) {
    obj_reader *obj = (obj_reader *)lines;
    if (is(keyword, "v")) {
        return read_position(obj);
    }
    if (is(keyword, "f") || is(keyword, "l") || is(keyword, "p")) {
        return read_shape(obj, is(keyword, "f") ? 3 : is(keyword, "l") ? 2 : 1);
    }
    if (is(keyword, "vt")) {
        return read_uv(obj);
    }
    if (is(keyword, "vn")) {
        return read_normal(obj);
    }
    if (is(keyword, "g") || is(keyword, "o")) {
        const char *name = kt_lines_name(lines);
        obj->piece = strcmp(name, obj->group) == 0 ? obj->piece : NULL;
        obj->group = name;
        return true;
    }
    if (is(keyword, "usemtl")) {
        const bool ok = kt_mtl_use(&obj->mtl, kt_lines_name(lines), &obj->material);
        obj->piece = obj->piece && obj->piece->material == obj->material ? obj->piece : NULL;
        return ok;
    }
    return is(keyword, "mtllib") ? kt_mtl_read_libraries(&obj->mtl, lines)
                                 : skip_statement(obj, keyword);
}

static bool finish(obj_reader *obj) {
    kt_draft *draft = obj->lines.draft;
    if (obj->highest[POSITION] > obj->counts[POSITION]) {
        obj->lines.line = obj->highest_line;
        return FAIL_AT(&obj->lines, "there is no vertex %lld", obj->highest[POSITION]);
    }
    if (obj->counts[UV] > 0 && obj->highest[UV] > obj->counts[UV]) {
        kt_import_note_ignored(draft->import, "UVs where a face refers to one that the file lacks");
    }
    if (obj->has_curves && draft->pieces.count == 0) {
        return KT_IMPORT_FAIL(draft->import, "%s",
                              "it holds only free-form curves or surfaces; export it as a mesh");
    }
    if (obj->has_curves) {
        kt_import_note_ignored(draft->import, "free-form curves or surfaces");
    }
    if (draft->pieces.count == 0) {
        if (!open_piece(obj)) {
            return false;
        }
        kt_add_points(draft, obj->piece);
    }
    kt_draft_settle_colors(draft, false);
    return kt_mtl_finish(&obj->mtl);
}

bool kt_obj_read(kt_draft *draft, kt_bytes *bytes) {
    obj_reader obj = {
        .lines = {.draft = draft, .path = draft->import->path}, .mtl.draft = draft, .group = ""};
    const bool ok = kt_draft_add_material(draft, "DefaultMaterial") &&
                    kt_lines_read(&obj.lines, *bytes, read_statement) && finish(&obj);
    kt_mtl_free(&obj.mtl);
    return ok;
}
