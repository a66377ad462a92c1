// The UV sets that .x files keep in DeclData and FVFData, which Assimp skips.
//
// Assimp splits and reorders vertices, but it does read a repeated MeshTextureCoords. So each such
// set is stored aside, and its mesh gains a MeshTextureCoords whose "UVs" are places in that store.
// They are whole numbers, which survive parsing exactly, with a v that no real UV has.
#include "xfile_tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLACES_PER_ROW = 1 << 16, FIRST_ROW = 1 << 23, SET_COUNT = 2, ABSENT = -1 };
enum { NAME_HEADER = 6 }; // bytes before the letters of a binary name
enum { TYPE_FLOAT2 = 1, TYPE_FLOAT4 = 3, USAGE_TEXCOORD = 5 };
enum { FVF_POSITION = 0x400E, FVF_XYZ = 2, FVF_NORMAL = 0x10, FVF_PSIZE = 0x20 };
enum { FVF_DIFFUSE = 0x40, FVF_SPECULAR = 0x80, FVF_MAX_SETS = 8 };

// In DWORDs.
typedef struct record_layout {
    int64_t stride, offsets[SET_COUNT];
} record_layout;

typedef struct x_mesh {
    kt_x_token name;
    kt_x_reader body;
    uint32_t vertex_count;
    uint32_t plain_sets;       // MeshTextureCoords
    int64_t places[SET_COUNT]; // where each set starts in the store
} x_mesh;

typedef struct rewriter {
    kt_import *import;
    kt_x_reader reader;
    const uint8_t *copied; // the input before this is in `out`
    kt_appender out, *uvs;
    x_mesh mesh;
} rewriter;

#define FAIL_IN_MESH(w, format, ...)                                                  \
    KT_IMPORT_FAIL((w)->import, "mesh \"%.*s\": " format, (int)(w)->mesh.name.length, \
                   (const char *)(w)->mesh.name.start, __VA_ARGS__)

static bool is_named(kt_x_token token, const char *name) {
    return token.length == strlen(name) && memcmp(token.start, name, token.length) == 0;
}

static bool read_dword(rewriter *w, const char *object, uint32_t *value) {
    kt_x_token token = kt_x_next(&w->reader);
    *value = token.value;
    return token.kind == KT_X_INTEGER ||
           FAIL_IN_MESH(w, "%s ends early, or holds a value that is not a DWORD", object);
}

static bool read_declaration(rewriter *w, record_layout *layout) {
    static const uint8_t sizes[] = {1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2, 0};
    uint32_t count, type, method, usage, set;
    if (!read_dword(w, "DeclData", &count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!read_dword(w, "DeclData", &type) || !read_dword(w, "DeclData", &method) ||
            !read_dword(w, "DeclData", &usage) || !read_dword(w, "DeclData", &set)) {
            return false;
        }
        if (type >= sizeof sizes) {
            return FAIL_IN_MESH(w, "DeclData has an element of unknown type %u", type);
        }
        if (usage == USAGE_TEXCOORD && set < SET_COUNT && type >= TYPE_FLOAT2 &&
            type <= TYPE_FLOAT4) {
            layout->offsets[set] = layout->stride;
        }
        layout->stride += sizes[type];
    }
    return true;
}

static bool read_fvf(rewriter *w, record_layout *layout) {
    static const uint8_t sizes[] = {2, 3, 4, 1};
    uint32_t code;
    if (!read_dword(w, "FVFData", &code)) {
        return false;
    }
    uint32_t sets = code >> 8 & 15;
    if ((code & FVF_POSITION & ~(uint32_t)FVF_XYZ) != 0 || sets > FVF_MAX_SETS) {
        return FAIL_IN_MESH(w, "FVFData has the unsupported format 0x%x", code);
    }
    layout->stride = (code & FVF_NORMAL ? 3 : 0) + !!(code & FVF_PSIZE) + !!(code & FVF_DIFFUSE) +
                     !!(code & FVF_SPECULAR);
    for (uint32_t i = 0; i < sets; i++) {
        uint8_t size = sizes[code >> (16 + 2 * i) & 3];
        if (i == 0 && size >= 2) { // these sets follow the one in MeshTextureCoords
            layout->offsets[1] = layout->stride;
        }
        layout->stride += size;
    }
    return true;
}

// Stores the pair at `offset` of each record, and leaves the reader after the last record.
static bool store_set(rewriter *w, const char *object, int64_t stride, int64_t offset) {
    for (int64_t i = 0; i < stride * w->mesh.vertex_count; i++) {
        uint32_t bits;
        if (!read_dword(w, object, &bits)) {
            return false;
        }
        if (offset != ABSENT && (i % stride == offset || i % stride == offset + 1)) {
            kt_appender_add(w->uvs, &bits, sizeof bits);
        }
    }
    return true;
}

static bool read_records(rewriter *w, bool declared) {
    const char *object = declared ? "DeclData" : "FVFData";
    record_layout layout = {.offsets = {ABSENT, ABSENT}};
    uint32_t count;
    if (!(declared ? read_declaration : read_fvf)(w, &layout) || !read_dword(w, object, &count)) {
        return false;
    }
    if (layout.stride > INT32_MAX || count != layout.stride * w->mesh.vertex_count) {
        return FAIL_IN_MESH(w, "%s has %u DWORDs, but there are %u vertices of %lld each", object,
                            count, w->mesh.vertex_count, (long long)layout.stride);
    }
    kt_x_reader records = w->reader;
    for (int set = 0; set < SET_COUNT; set++) {
        if (layout.offsets[set] != ABSENT) {
            w->mesh.places[set] = (int64_t)(w->uvs->size / sizeof(kt_vec2));
        }
        w->reader = records;
        if (!store_set(w, object, layout.stride, layout.offsets[set])) {
            return false;
        }
    }
    kt_x_reader after = w->reader;
    return kt_x_next(&after).kind != KT_X_INTEGER ||
           FAIL_IN_MESH(w, "%s holds more than the %u DWORDs that it declares", object, count);
}

static void put_bits(rewriter *w, uint64_t value, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kt_appender_add(&w->out, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    }
}

static void put_number(rewriter *w, uint32_t number, const char *separator) {
    if (!w->reader.binary) {
        char text[32];
        snprintf(text, sizeof text, "%u%s", number, separator);
        kt_appender_add_text(&w->out, text);
    } else if (w->reader.float_bytes == sizeof(double)) {
        uint64_t bits;
        memcpy(&bits, &(double){number}, sizeof bits);
        put_bits(w, bits, sizeof bits);
    } else {
        uint32_t bits;
        memcpy(&bits, &(float){(float)number}, sizeof bits);
        put_bits(w, bits, sizeof bits);
    }
}

static void put_name(rewriter *w, const void *name, size_t length) {
    if (w->reader.binary) {
        put_bits(w, KT_X_NAME | length << 16, NAME_HEADER);
    }
    kt_appender_add(&w->out, name, length);
    put_bits(w, ' ', !w->reader.binary);
}

static void put_brace(rewriter *w, kt_x_kind brace) {
    put_bits(w, w->reader.binary ? brace : (brace == KT_X_OPEN ? '{' : '}') | ' ' << 8, 2);
}

static void put_set(rewriter *w, int64_t first) {
    static const char name[] = "MeshTextureCoords";
    uint32_t count = w->mesh.vertex_count;
    put_name(w, name, strlen(name));
    put_brace(w, KT_X_OPEN);
    if (w->reader.binary) {
        put_bits(w, KT_X_INTEGER | (uint64_t)count << 16, 6);
        put_bits(w, KT_X_FLOAT_LIST | (uint64_t)count * 2 << 16, 6);
    } else {
        put_number(w, count, ";");
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = (uint32_t)(first + i);
        put_number(w, first == ABSENT ? 0 : place % PLACES_PER_ROW, ";");
        put_number(w, first == ABSENT ? 0 : place / PLACES_PER_ROW + FIRST_ROW,
                   i + 1 < count ? ";," : ";;");
    }
    put_brace(w, KT_X_CLOSE);
}

static void copy_until(rewriter *w, const uint8_t *end) {
    kt_appender_add(&w->out, w->copied, (size_t)(end - w->copied));
    w->copied = end;
}

static void finish_mesh(rewriter *w, const uint8_t *brace, bool close_frame) {
    uint32_t sets = w->mesh.places[1] != ABSENT ? 2 : w->mesh.places[0] != ABSENT;
    for (uint32_t set = w->mesh.plain_sets; set < sets && w->mesh.vertex_count > 0; set++) {
        copy_until(w, brace);
        put_set(w, w->mesh.places[set]);
    }
    if (close_frame) {
        copy_until(w, brace);
        put_brace(w, KT_X_CLOSE);
    }
}

static bool check_counts(rewriter *w, bool has_faces) {
    return kt_x_counts_fit(w->reader, has_faces) ||
           FAIL_IN_MESH(w, "%s", "the file is too short for what it counts");
}

static bool read_mesh_child(rewriter *w, const kt_x_token head[2]) {
    for (int i = 0; i < 2; i++) {
        if (is_named(head[i], "DeclData") || is_named(head[i], "FVFData")) {
            return read_records(w, is_named(head[i], "DeclData"));
        }
        const bool normals = is_named(head[i], "MeshNormals");
        if ((normals || is_named(head[i], "SkinWeights")) && !check_counts(w, normals)) {
            return false;
        }
        if (normals) {
            return kt_x_normals_fit(w->mesh.body, w->reader) ||
                   FAIL_IN_MESH(w, "%s", "a face refers to a vertex or normal that the mesh lacks");
        }
    }
    w->mesh.plain_sets +=
        is_named(head[0], "MeshTextureCoords") || is_named(head[1], "MeshTextureCoords");
    return true;
}

// Assimp keeps only the names of frames, so a mesh outside them all gets one of its own.
static void open_frame(rewriter *w, const kt_x_token head[2]) {
    const kt_x_token type = head[!is_named(head[0], "Mesh")];
    copy_until(w, type.start - (w->reader.binary ? NAME_HEADER : 0));
    put_name(w, "Frame", strlen("Frame"));
    put_name(w, head[1].start, head[1].length);
    put_brace(w, KT_X_OPEN);
}

static bool begin_mesh(rewriter *w, kt_x_token name) {
    w->mesh = (x_mesh){.name = name, .body = w->reader, .places = {ABSENT, ABSENT}};
    return check_counts(w, true) && read_dword(w, "the vertex count", &w->mesh.vertex_count);
}

// No object's type lies before an earlier brace.
static void shift_in(kt_x_token head[2], kt_x_token token) {
    const bool brace = token.kind == KT_X_OPEN || token.kind == KT_X_CLOSE;
    head[0] = brace ? (kt_x_token){0} : head[1];
    head[1] = token;
}

// An object opens with its type, perhaps its name, and a brace: `head` is the two tokens before it.
static bool rewrite(rewriter *w) {
    kt_x_token head[2] = {0}, token;
    int depth = 0, mesh_depth = ABSENT;
    bool ok = true;
    for (; ok && (token = kt_x_next(&w->reader)).kind != KT_X_END; shift_in(head, token)) {
        if (token.kind == KT_X_CLOSE && depth > 0) {
            if (depth-- == mesh_depth) {
                finish_mesh(w, token.start, depth == 0);
                mesh_depth = ABSENT;
            }
        } else if (token.kind != KT_X_OPEN) {
            continue;
        } else if (++depth > KT_MAX_MODEL_DEPTH) {
            ok = KT_IMPORT_FAIL(w->import, "objects nest deeper than the limit of %d",
                                KT_MAX_MODEL_DEPTH);
        } else if (mesh_depth != ABSENT) {
            ok = depth != mesh_depth + 1 || read_mesh_child(w, head);
        } else if (is_named(head[0], "Mesh") ||
                   (is_named(head[1], "Mesh") && head[0].kind != KT_X_TEMPLATE &&
                    head[0].kind != KT_X_NAME)) {
            mesh_depth = depth;
            if (depth == 1) {
                open_frame(w, head);
            }
            ok = begin_mesh(w, head[1]);
        }
    }
    bool whole = depth == 0 && !is_named(head[0], "Mesh") && !is_named(head[1], "Mesh");
    return ok && (whole || KT_IMPORT_TRUNCATED(w->import));
}

bool kt_xfile_expose_uvs(kt_import *import, kt_bytes *bytes, kt_appender *uvs) {
    rewriter w = {.import = import, .uvs = uvs};
    if (!kt_x_open(import, bytes, &w.reader)) {
        return false;
    }
    w.copied = bytes->data;
    bool ok = rewrite(&w);
    if (ok && w.copied != bytes->data) {
        copy_until(&w, w.reader.end);
        free(bytes->data);
        *bytes = (kt_bytes){w.out.data, w.out.size};
    } else {
        free(w.out.data);
    }
    return ok && (!(w.out.failed || uvs->failed) || KT_IMPORT_NO_MEMORY(import));
}

kt_vec2 kt_xfile_uv(const kt_appender *uvs, kt_vec2 delivered) {
    double place = ((double)delivered.y - FIRST_ROW) * PLACES_PER_ROW + (double)delivered.x;
    size_t count = uvs->size / sizeof(kt_vec2);
    bool stored = place >= 0 && place < (double)count;
    return stored ? ((const kt_vec2 *)uvs->data)[(size_t)place] : delivered;
}
