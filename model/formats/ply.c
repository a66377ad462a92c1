// The body of a PLY file, in text or binary.
#include "ply.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct ply_reader {
    kt_ply_header header;
    kt_draft *draft;
    char *next, *end; // in text, the lines after the item's own
    uint64_t vertex_count;
    uint32_t element_count; // of those that have items
    bool vertex_uvs, vertex_colors, byte_colors, has_faces;
    // The item that was read last. Its lists hold doubles.
    const kt_ply_element *element;
    double values[KT_PLY_UNUSED + 1];
    kt_appender corners, uvs;
    // Those of faces follow those of the vertices in the draft, and may precede them in the file.
    kt_appender face_uvs, face_colors;
} ply_reader;

static bool take_binary(ply_reader *ply, kt_ply_type type, double *value) {
    if ((size_t)(ply->end - ply->next) < type.size) {
        return KT_IMPORT_TRUNCATED(ply->draft->import);
    }
    const uint8_t *bytes = (const uint8_t *)ply->next;
    const int first = ply->header.big_endian ? 0 : type.size - 1, step = first ? -1 : 1;
    const bool negative = type.is_signed && bytes[first] > INT8_MAX;
    uint64_t bits = negative ? UINT64_MAX : 0;
    for (int i = 0; i < type.size; i++) {
        bits = bits << 8 | bytes[first + i * step];
    }
    ply->next += type.size;
    if (!type.is_float) {
        *value = negative ? -1 - (double)~bits : (double)bits;
    } else if (type.size == sizeof *value) {
        memcpy(value, &bits, sizeof *value);
    } else {
        float narrow;
        memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
        *value = (double)narrow;
    }
    return true;
}

static bool take(ply_reader *ply, kt_ply_type type, double *value) {
    if (ply->header.binary) {
        return take_binary(ply, type, value);
    }
    kt_lines *lines = &ply->header.lines;
    const char *word = kt_lines_word(lines);
    if (word) {
        return kt_lines_number(lines, word, value);
    }
    return ply->next[strspn(ply->next, KT_SPACES)]
               ? FAIL_AT(lines, "%s", "the line has fewer values than the header declares")
               : KT_IMPORT_TRUNCATED(ply->draft->import);
}

// In text an item is a line. What it holds beyond the header's properties is left.
static void start_line(ply_reader *ply) {
    kt_lines *lines = &ply->header.lines;
    for (char *line; (line = kt_line_cut(&ply->next));) {
        lines->line++;
        lines->rest = line + strspn(line, BLANKS);
        if (*lines->rest && *lines->rest != '#' && strncmp(lines->rest, "comment", 7) != 0) {
            return;
        }
    }
    lines->rest = ply->next;
}

static bool read_list(ply_reader *ply, const kt_ply_property *property) {
    kt_appender *list = property->role == KT_PLY_CORNERS      ? &ply->corners
                        : property->role == KT_PLY_CORNER_UVS ? &ply->uvs
                                                              : NULL;
    double count, value;
    if (!take(ply, property->count, &count)) {
        return false;
    }
    if (!(count >= 0 && count <= UINT32_MAX) || count != floor(count)) {
        return KT_IMPORT_FAIL(ply->draft->import, "a list cannot have %g values", count);
    }
    for (uint32_t left = (uint32_t)count; left > 0; left--) {
        if (!take(ply, property->value, &value)) {
            return false;
        }
        if (list && !KT_APPEND(list, value)) {
            return KT_IMPORT_NO_MEMORY(ply->draft->import);
        }
    }
    return true;
}

static bool read_item(ply_reader *ply) {
    const kt_ply_property *property =
        (const kt_ply_property *)ply->header.properties.items + ply->element->first_property;
    if (!ply->header.binary) {
        start_line(ply);
    }
    ply->corners.size = ply->uvs.size = 0;
    for (uint32_t left = ply->element->property_count; left > 0; left--, property++) {
        double *value = &ply->values[property->role];
        if (!(property->count.size ? read_list(ply, property)
                                   : take(ply, property->value, value))) {
            return false;
        }
        if (property->role >= KT_PLY_RED && property->role <= KT_PLY_ALPHA &&
            !property->value.is_float) {
            const kt_ply_type type = property->value;
            ply->byte_colors |=
                property->role == KT_PLY_RED && ply->element->kind < KT_PLY_MATERIALS;
            *value = type.size == 2 && !type.is_signed ? floor(*value / 257 + 0.5)
                     : type.size == 1 && *value < 0    ? *value + 256
                                                       : *value;
        }
    }
    return true;
}

static kt_vec4 color_of(const ply_reader *ply) {
    return kt_color_of(ply->values + KT_PLY_RED, 3 + ply->element->has[KT_PLY_ALPHA]);
}

static void add_vertex(ply_reader *ply) {
    kt_draft *draft = ply->draft;
    kt_appender_add(&draft->positions, ply->values + KT_PLY_X, sizeof(double[3]));
    if (ply->element->has[KT_PLY_NX]) {
        const kt_vec3 normal = kt_vec3_of(ply->values + KT_PLY_NX);
        KT_APPEND(&draft->normals, normal);
    }
    if (ply->vertex_uvs) {
        const kt_vec2 uv = kt_uv_of(ply->values + KT_PLY_U);
        KT_APPEND(&draft->uvs, uv);
    }
    if (ply->vertex_colors) {
        const kt_vec4 color = color_of(ply);
        KT_APPEND(&draft->colors, color);
    }
}

// `uvs` may be NULL. The vertices' own colours win over the face's.
static bool add_face(ply_reader *ply, const double *indices, const double *uvs, uint32_t size) {
    const double texture = ply->values[KT_PLY_TEXTURE];
    const bool known = texture >= 0 && texture < ply->draft->pieces.count;
    kt_piece *piece = kt_draft_piece(ply->draft, known ? (uint32_t)texture : 0);
    uint32_t own_color = KT_ABSENT;
    if (ply->element->has[KT_PLY_RED] && !ply->vertex_colors) {
        const kt_vec4 color = color_of(ply);
        own_color = KT_LENGTH(ply->face_colors, kt_vec4);
        KT_APPEND(&ply->face_colors, color);
    }
    for (size_t i = 0; i < size; i++) {
        if (!(indices[i] >= 0 && indices[i] < (double)ply->vertex_count)) {
            return KT_IMPORT_FAIL(ply->draft->import,
                                  "a face refers to data that the file lacks: vertex %.0f",
                                  indices[i]);
        }
        const uint32_t at = (uint32_t)indices[i];
        kt_corner corner = {at, at, ply->vertex_uvs ? at : KT_ABSENT,
                            ply->vertex_colors ? at : own_color};
        if (uvs) {
            const kt_vec2 uv = kt_uv_of(uvs + 2 * i);
            corner.uv = KT_LENGTH(ply->face_uvs, kt_vec2) +
                        (ply->vertex_uvs ? (uint32_t)ply->vertex_count : 0);
            KT_APPEND(&ply->face_uvs, uv);
        }
        KT_APPEND(&piece->corners, corner);
    }
    kt_piece_end_face(piece, size);
    ply->has_faces = ply->has_faces || size > 0;
    return true;
}

// A negative index starts the next strip.
static bool add_strips(ply_reader *ply, const double *indices, uint32_t count) {
    bool ok = true;
    for (uint32_t i = 0, length = 0; ok && i < count; i++) {
        length = indices[i] < 0 ? 0 : length + 1;
        if (length >= 3) {
            const double triangle[] = {indices[i - 1 - length % 2], indices[i - 2 + length % 2],
                                       indices[i]};
            ok = add_face(ply, triangle, NULL, 3);
        }
    }
    return ok;
}

static bool add_item(ply_reader *ply) {
    const uint32_t size = KT_LENGTH(ply->corners, double);
    const bool has_uvs = ply->uvs.size == 2 * ply->corners.size;
    switch (ply->element->kind) {
    case KT_PLY_VERTICES: add_vertex(ply); return true;
    case KT_PLY_FACES:
        return add_face(ply, ply->corners.data, has_uvs ? ply->uvs.data : NULL, size);
    case KT_PLY_STRIPS: return add_strips(ply, ply->corners.data, size);
    case KT_PLY_EDGES:
        return !ply->element->has[KT_PLY_SECOND_END] ||
               add_face(ply, ply->values + KT_PLY_FIRST_END, NULL, 2);
    case KT_PLY_MATERIALS: kt_import_note_ignored(ply->draft->import, "materials"); return true;
    default: return true;
    }
}

static bool check_elements(ply_reader *ply) {
    kt_import *import = ply->draft->import;
    kt_ply_element *elements = ply->header.elements.items;
    for (uint32_t i = 0; i < ply->header.elements.count; i++) {
        kt_ply_element *element = &elements[i];
        ply->element_count += element->count > 0;
        if (element->count > 0 && element->kind == KT_PLY_FACES && !element->has[KT_PLY_CORNERS]) {
            return KT_IMPORT_FAIL(import, "%s", "the faces have no list named vertex_indices");
        }
        if (element->count == 0 || element->kind != KT_PLY_VERTICES) {
            continue;
        }
        if (ply->vertex_count > 0 || !element->has[KT_PLY_X]) {
            return KT_IMPORT_FAIL(import, "%s", "the header needs one list of vertices, with an x");
        }
        ply->vertex_count = element->count;
        ply->vertex_uvs = element->has[KT_PLY_U];
        ply->vertex_colors = element->has[KT_PLY_RED];
    }
    return true;
}

// One for each texture.
static bool add_pieces(ply_reader *ply) {
    kt_draft *draft = ply->draft;
    const char *const *names = ply->header.textures.items;
    for (uint32_t i = 0; i == 0 || i < ply->header.textures.count; i++) {
        kt_model_material *material = kt_draft_add_material(draft, "");
        if (!material || !kt_draft_add_piece(draft, "", i) ||
            (names && !kt_draft_find_image(draft, draft->import->path, names[i],
                                           &kt_draft_look(draft, i)->color))) {
            return false;
        }
        material->two_sided = true; // the format gives the order of corners no meaning
    }
    return true;
}

static bool read_elements(ply_reader *ply) {
    for (uint32_t i = 0; i < ply->header.elements.count; i++) {
        ply->element = (const kt_ply_element *)ply->header.elements.items + i;
        memset(ply->values, 0, sizeof ply->values);
        for (uint64_t k = 0; k < ply->element->count && ply->element->property_count > 0; k++) {
            if (!read_item(ply) || !add_item(ply)) {
                return false;
            }
        }
    }
    return true;
}

// With too low a count in the header, one element's lines have been read as the next one's.
static bool check_end(ply_reader *ply) {
    kt_lines *lines = &ply->header.lines;
    if (ply->header.binary || ply->element_count < 2) {
        return true;
    }
    start_line(ply);
    return !kt_scan_number(lines->rest, &(double){0}) ||
           FAIL_AT(lines, "%s", "the file has more lines than its header declares");
}

static bool finish(ply_reader *ply) {
    kt_draft *draft = ply->draft;
    if (!ply->has_faces) {
        kt_add_points(draft, kt_draft_piece(draft, 0));
    }
    kt_appender_add(&draft->uvs, ply->face_uvs.data, ply->face_uvs.size);
    kt_appender_add(&draft->colors, ply->face_colors.data, ply->face_colors.size);
    kt_draft_settle_colors(draft, ply->byte_colors);
    return !(ply->face_uvs.failed || ply->face_colors.failed) || KT_IMPORT_NO_MEMORY(draft->import);
}

bool kt_ply_read(kt_draft *draft, kt_bytes *bytes) {
    ply_reader ply = {.draft = draft, .end = (char *)bytes->data + bytes->size};
    bool ok = kt_ply_read_header(draft, *bytes, &ply.header) &&
              (ply.header.size > 0 || KT_IMPORT_TRUNCATED(draft->import));
    ply.next = (char *)bytes->data + ply.header.size;
    ok = ok && check_elements(&ply) && add_pieces(&ply) && read_elements(&ply) && check_end(&ply) &&
         finish(&ply);
    kt_ply_free_header(&ply.header);
    free(ply.corners.data);
    free(ply.uvs.data);
    free(ply.face_uvs.data);
    free(ply.face_colors.data);
    return ok;
}
