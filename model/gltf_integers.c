// Turns a glTF file's integer vertex attributes into the floats that Assimp takes them for.
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

typedef struct expander {
    kt_import *import;
    kt_gltf *file;
    json_t *root; // the whole JSON
} expander;

static float to_float(const uint8_t *at, uint64_t type, bool normalized) {
    const int size = kt_gltf_component_size(type);
    const int32_t most = (1 << (8 * size - (type == KT_GLTF_BYTE || type == KT_GLTF_SHORT))) - 1;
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
           json_array_append_new(views,
                                 json_pack("{sIsIsI}", "buffer", (json_int_t)e->file->buffer_count,
                                           "byteOffset", (json_int_t)start, "byteLength",
                                           (json_int_t)size)) == 0;
}

static bool expand(expander *e, const char *name, json_t *accessor) {
    const json_t *view =
        kt_gltf_item(e->root, "bufferViews", json_object_get(accessor, "bufferView"));
    const char *shape = json_string_value(json_object_get(accessor, "type"));
    const uint64_t type = kt_gltf_member(accessor, "componentType");
    if (!view || json_object_get(accessor, "sparse") || type < KT_GLTF_BYTE ||
        type > KT_GLTF_UNSIGNED_SHORT || !shape || strncmp(shape, "VEC", 3) != 0 ||
        shape[3] < '2' || shape[3] > '4') {
        return KT_IMPORT_FAIL(e->import,
                              "accessor %s has integers in a form that Karat cannot read; "
                              "export the model without quantization",
                              name);
    }
    const size_t size = (size_t)kt_gltf_component_size(type),
                 width = (size_t)(shape[3] - '0') * size;
    kt_gltf_items items;
    if (!kt_gltf_find_items(e->file, accessor, width, &items)) {
        return false;
    }
    if (items.count == 0) {
        return e->file->missing_uri
                   ? KT_IMPORT_FAIL(e->import, "the buffer \"%s\" is missing", e->file->missing_uri)
                   : KT_IMPORT_FAIL(e->import, "accessor %s refers to data that the file lacks",
                                    name);
    }
    const bool normalized = json_is_true(json_object_get(accessor, "normalized"));
    const size_t start = e->import->side_file.size;
    for (size_t i = 0; i < items.count; i++) {
        for (size_t at = 0; at < width; at += size) {
            const float value = to_float(items.first + i * items.stride + at, type, normalized);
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

bool kt_gltf_expand(kt_gltf *file, kt_bytes *bytes, json_t *accessors) {
    const kt_bytes text = file->text;
    json_error_t fault;
    expander e = {file->import, file,
                  json_loadb((const char *)text.data, text.size, JSON_DISABLE_EOF_CHECK, &fault)};
    if (!e.root) {
        return KT_IMPORT_FAIL(e.import, "broken JSON: %s",
                              fault.text[0] ? fault.text : "out of memory");
    }
    bool ok = true;
    const char *name;
    const json_t *index;
    json_object_foreach(accessors, name, index) {
        ok = ok && expand(&e, name, kt_gltf_item(e.root, "accessors", index));
    }
    ok = ok && rewrite(&e, bytes, text);
    json_decref(e.root);
    return ok;
}
