// Turns a glTF file's integer vertex attributes into the floats that Assimp takes them for.
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT };

typedef struct expander {
    kt_import *import;
    json_t *root;
    kt_bytes chunk;    // a binary file's own buffer
    kt_bytes *buffers; // each is read when first needed
    size_t buffer_count;
} expander;

static bool decode_base64(const char *text, kt_bytes *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    bytes->data = calloc(strlen(text) + 1, 1);
    uint32_t bits = 0, count = 0;
    for (const char *digit; bytes->data && *text && (digit = strchr(digits, *text)); text++) {
        bits = bits << 6 | (uint32_t)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes->data[bytes->size++] = (uint8_t)(bits >> count);
        }
    }
    return bytes->data != NULL;
}

// A buffer that the file does not list is empty.
static bool read_buffer(expander *e, const json_t *index, kt_bytes *bytes) {
    const json_t *buffer = kt_gltf_item(e->root, "buffers", index);
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (!uri) {
        *bytes = buffer ? e->chunk : (kt_bytes){0};
        return true;
    }
    kt_bytes *known = &e->buffers[kt_gltf_whole(index)];
    char found[KT_PATH_BYTES];
    bool ok = true;
    if (!known->data && strncmp(uri, "data:", 5) == 0 && strchr(uri, ',')) {
        ok = decode_base64(strchr(uri, ',') + 1, known) || KT_IMPORT_NO_MEMORY(e->import);
    } else if (!known->data) {
        ok = kt_path_locate(e->import->path, uri, found)
                 ? kt_import_read(e->import, found, known)
                 : KT_IMPORT_FAIL(e->import, "the buffer \"%s\" is missing", uri);
    }
    *bytes = *known;
    return ok;
}

static float to_float(const uint8_t *at, uint64_t type, bool normalized) {
    const int size = type < SHORT ? 1 : 2;
    const int32_t most = (1 << (8 * size - (type == BYTE || type == SHORT))) - 1;
    int32_t value = (int32_t)kt_little_endian(at, size);
    value -= value > most ? 2 * (most + 1) : 0;
    return normalized ? (float)(value < -most ? -most : value) / (float)most : (float)value;
}

// Points the accessor at the side file's bytes from `start` on.
static bool redirect(expander *e, json_t *accessor, size_t start) {
    json_t *views = json_object_get(e->root, "bufferViews");
    json_object_del(accessor, "byteOffset");
    json_object_del(accessor, "normalized");
    const json_int_t view = (json_int_t)json_array_size(views);
    const size_t size = e->import->side_file.size - start;
    return json_object_update_new(accessor, json_pack("{sIsi}", "bufferView", view, "componentType",
                                                      KT_GLTF_FLOAT)) == 0 &&
           json_array_append_new(views, json_pack("{sIsIsI}", "buffer", (json_int_t)e->buffer_count,
                                                  "byteOffset", (json_int_t)start, "byteLength",
                                                  (json_int_t)size)) == 0;
}

static bool expand(expander *e, const char *name, json_t *accessor) {
    const json_t *view =
        kt_gltf_item(e->root, "bufferViews", json_object_get(accessor, "bufferView"));
    const char *shape = json_string_value(json_object_get(accessor, "type"));
    const uint64_t type = kt_gltf_member(accessor, "componentType");
    if (!view || json_object_get(accessor, "sparse") || type < BYTE || type > UNSIGNED_SHORT ||
        !shape || strncmp(shape, "VEC", 3) != 0 || shape[3] < '2' || shape[3] > '4') {
        return KT_IMPORT_FAIL(e->import,
                              "accessor %s has integers in a form that Karat cannot read; "
                              "export the model without quantization",
                              name);
    }
    kt_bytes buffer;
    if (!read_buffer(e, json_object_get(view, "buffer"), &buffer)) {
        return false;
    }
    const uint64_t size = type < SHORT ? 1 : 2, width = (uint64_t)(shape[3] - '0') * size;
    const uint64_t given = kt_gltf_member(view, "byteStride"), stride = given ? given : width;
    const uint64_t first =
        kt_gltf_member(view, "byteOffset") + kt_gltf_member(accessor, "byteOffset");
    const uint64_t count = kt_gltf_member(accessor, "count");
    if (!buffer.data || count == 0 || first + (count - 1) * stride + width > buffer.size) {
        return KT_IMPORT_FAIL(e->import, "accessor %s refers to data that the file lacks", name);
    }
    const bool normalized = json_is_true(json_object_get(accessor, "normalized"));
    const size_t start = e->import->side_file.size;
    for (uint64_t i = 0; i < count; i++) {
        for (uint64_t at = 0; at < width; at += size) {
            const float value = to_float(buffer.data + first + i * stride + at, type, normalized);
            kt_appender_add(&e->import->side_file, &value, sizeof value);
        }
    }
    return redirect(e, accessor, start) || KT_IMPORT_NO_MEMORY(e->import);
}

static void set_length(uint8_t *at, size_t length) {
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(length >> 8 * i);
    }
}

static int add_json(const char *text, size_t size, void *out) {
    return kt_appender_add(out, text, size) ? 0 : -1;
}

// Puts the changed JSON where `text` is in `bytes`.
static bool rewrite(expander *e, kt_bytes *bytes, kt_bytes text) {
    const size_t before = (size_t)(text.data - bytes->data);
    json_t *side = json_pack("{sssI}", "uri", KT_SIDE_FILE_NAME, "byteLength",
                             (json_int_t)e->import->side_file.size);
    kt_appender out = {0};
    kt_appender_add(&out, bytes->data, before);
    bool ok = json_array_append_new(json_object_get(e->root, "buffers"), side) == 0 &&
              json_dump_callback(e->root, add_json, &out, JSON_COMPACT) == 0;
    kt_appender_add(&out, "   ", -out.size % 4);
    const size_t size = out.size - before;
    ok = kt_appender_add(&out, text.data + text.size, bytes->size - before - text.size) && ok &&
         !e->import->side_file.failed;
    if (ok && before > 0) {
        set_length((uint8_t *)out.data + 8, out.size);
        set_length((uint8_t *)out.data + before - KT_GLB_CHUNK_HEAD, size);
    }
    free(bytes->data);
    *bytes = (kt_bytes){out.data, out.size};
    return ok || KT_IMPORT_NO_MEMORY(e->import);
}

bool kt_gltf_expand(kt_import *import, kt_bytes *bytes, kt_bytes text, json_t *accessors) {
    json_error_t fault;
    expander e = {import,
                  json_loadb((const char *)text.data, text.size, JSON_DISABLE_EOF_CHECK, &fault),
                  .buffers = NULL};
    if (!e.root) {
        return KT_IMPORT_FAIL(import, "broken JSON: %s",
                              fault.text[0] ? fault.text : "out of memory");
    }
    const size_t chunk = (size_t)(text.data - bytes->data) + text.size + KT_GLB_CHUNK_HEAD;
    if (chunk < bytes->size) {
        e.chunk = (kt_bytes){bytes->data + chunk, bytes->size - chunk};
    }
    e.buffer_count = json_array_size(json_object_get(e.root, "buffers"));
    e.buffers = calloc(e.buffer_count + 1, sizeof *e.buffers);
    bool ok = e.buffers || KT_IMPORT_NO_MEMORY(import);
    const char *name;
    const json_t *index;
    json_object_foreach(accessors, name, index) {
        ok = ok && expand(&e, name, kt_gltf_item(e.root, "accessors", index));
    }
    ok = ok && rewrite(&e, bytes, text);
    for (size_t i = 0; e.buffers && i < e.buffer_count; i++) {
        free(e.buffers[i].data);
    }
    free(e.buffers);
    json_decref(e.root);
    return ok;
}
