// Textured PLY files keep their UVs in the faces. Assimp moves those to the vertices, where the
// faces on both sides of a seam overwrite each other's.
#include "ply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct splitter {
    kt_import *import;
    const kt_ply_element *vertices, *faces;
    const kt_ply_property *indices, *uvs;
    const char **starts; // of each vertex's values, and then their end
    kt_appender new_vertices, new_faces;
    uint32_t corner_count;
} splitter;

// The values of one of a face's lists.
typedef struct list {
    kt_ply_body values;
    uint64_t count;
} list;

static void put_whole(splitter *s, uint32_t value) {
    const kt_ply_body *format = &s->faces->body;
    char text[16];
    for (int i = 0; i < 4; i++) {
        text[i] = (char)(value >> 8 * (format->big_endian ? 3 - i : i));
    }
    kt_appender_add(&s->new_faces, text, format->binary ? 4 : (size_t)sprintf(text, "%u ", value));
}

static void end_item(const splitter *s, kt_appender *out) {
    kt_appender_add(out, "\n", !s->faces->body.binary);
}

// In text, a line's first value brings the end of the line before it.
static void copy_values(splitter *s, const char *start, const char *end) {
    const bool text = !s->faces->body.binary;
    start += text ? strspn(start, KT_SPACES) : 0;
    kt_appender_add(&s->new_vertices, start, (size_t)(end - start));
    kt_appender_add(&s->new_vertices, " ", text);
}

static bool add_corner(splitter *s, list *indices, list *uvs) {
    uint64_t index = 0;
    (void)kt_ply_take_whole(&indices->values, s->indices->value_size, &index);
    if (index >= s->vertices->count) {
        return KT_IMPORT_FAIL(s->import, "%s", "a face refers to data that the file lacks");
    }
    copy_values(s, s->starts[index], s->starts[index + 1]);
    if (uvs->values.next && uvs->count == 2 * indices->count) {
        const char *start = uvs->values.next;
        (void)kt_ply_skip_values(&uvs->values, 2, s->uvs->value_size);
        copy_values(s, start, uvs->values.next);
    } else if (s->faces->body.binary) { // a face without a texture
        kt_appender_add(&s->new_vertices, (const double[2]){0}, 2 * (size_t)s->uvs->value_size);
    } else {
        kt_appender_add_text(&s->new_vertices, "0 0");
    }
    end_item(s, &s->new_vertices);
    put_whole(s, s->corner_count++);
    return kt_import_check_counts(s->import, s->corner_count, 0) &&
           (s->new_vertices.size <= KT_MAX_MODEL_BYTES ||
            KT_IMPORT_FAIL(s->import, "its corners pass the limit of %zu bytes",
                           KT_MAX_MODEL_BYTES));
}

static bool add_face(splitter *s, kt_ply_body *body) {
    list indices = {0}, uvs = {0}, other;
    for (size_t i = 0; i < s->faces->property_count; i++) {
        const kt_ply_property *property = &s->faces->properties[i];
        list *found = property == s->indices ? &indices : property == s->uvs ? &uvs : &other;
        (void)kt_ply_take_count(body, property, &found->count);
        found->values = *body;
        (void)kt_ply_skip_values(body, found->count, property->value_size);
    }
    put_whole(s, (uint32_t)indices.count);
    bool ok = true;
    for (uint64_t i = 0; ok && i < indices.count; i++) {
        ok = add_corner(s, &indices, &uvs);
    }
    end_item(s, &s->new_faces);
    return ok;
}

// Keeps the lines before the first element, where a comment names the texture.
static void put_header(const splitter *s, const char *text, kt_appender *out) {
    const char *elements = strstr(text, "\nelement");
    kt_appender_add(out, text, elements ? (size_t)(elements - text) + 1 : 0);
    char lines[256];
    snprintf(lines, sizeof lines, "element vertex %u\n", s->corner_count);
    kt_appender_add_text(out, lines);
    kt_appender_add(out, s->vertices->lines, (size_t)(s->vertices->lines_end - s->vertices->lines));
    snprintf(lines, sizeof lines,
             "property %s s\nproperty %s t\nelement face %llu\n"
             "property list uint uint vertex_indices\nend_header\n",
             s->uvs->type, s->uvs->type, (unsigned long long)s->faces->count);
    kt_appender_add_text(out, lines);
}

bool kt_ply_split_corners(kt_import *import, kt_bytes *bytes, const kt_ply_element *vertices,
                          const kt_ply_element *faces) {
    const kt_ply_property *indices = kt_ply_find(faces, "vertex_indices");
    splitter s = {.import = import,
                  .vertices = vertices,
                  .faces = faces,
                  .indices = indices ? indices : kt_ply_find(faces, "vertex_index"),
                  .uvs = kt_ply_find(faces, "texcoord"),
                  .starts = calloc((size_t)vertices->count + 1, sizeof *s.starts)};
    bool ok = s.starts || KT_IMPORT_NO_MEMORY(import);
    kt_ply_body body = vertices->body;
    for (uint64_t i = 0; ok && i <= vertices->count; i++) {
        s.starts[i] = body.next;
        (void)kt_ply_skip_item(&body, vertices);
    }
    body = faces->body;
    for (uint64_t i = 0; ok && i < faces->count; i++) {
        ok = add_face(&s, &body);
    }
    kt_appender out = {.failed = !ok || s.new_vertices.failed || s.new_faces.failed};
    put_header(&s, (const char *)bytes->data, &out);
    kt_appender_add(&out, s.new_vertices.data, s.new_vertices.size);
    kt_appender_add(&out, s.new_faces.data, s.new_faces.size);
    free(s.starts);
    free(s.new_vertices.data);
    free(s.new_faces.data);
    free(bytes->data);
    *bytes = (kt_bytes){out.data, out.size};
    return ok && (!out.failed || KT_IMPORT_NO_MEMORY(import));
}
