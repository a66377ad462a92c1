// Draco's library is for C++ only, so its primitives go through Assimp, in a file that holds
// nothing else. There each attribute is a set of colours, which Assimp hands back untouched.
#include "draco.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXTENSION "KHR_draco_mesh_compression"

// What one of the file's accessors gets. A primitive's run of them starts with its indices, then
// its positions.
typedef struct stream {
    const json_t *primitive;
    uint32_t accessor, id;
    uint32_t mesh, set; // in the answer; KT_GLTF_NONE for the indices and positions
    kt_gltf_accessor decoded;
} stream;

typedef struct wrapper {
    json_t *views, *accessors, *primitives;
    kt_appender data;
} wrapper;

static const json_t *compression_of(kt_gltf *file, const json_t *primitive) {
    return kt_gltf_extension(file, primitive, EXTENSION);
}

static void add_stream(kt_gltf_draco *draco, const json_t *primitive, const json_t *parent,
                       const char *key, const json_t *ids) {
    kt_gltf *file = draco->file;
    kt_gltf_require(file, parent, key);
    kt_gltf_require(file, ids, key);
    const uint32_t accessor = kt_gltf_index(file, parent, key, KT_GLTF_ACCESSORS);
    const uint32_t id = kt_gltf_whole(file, ids, key, 0);
    const kt_gltf_accessor *declared = kt_gltf_accessor_of(file, parent, key, 1, 4, 0);
    stream *added = declared ? KT_PUSH(&draco->streams, stream, NULL) : NULL;
    if (added) {
        *added = (stream){primitive, accessor, id, .set = KT_GLTF_NONE, .decoded = *declared};
    } else {
        kt_gltf_no_memory(file);
    }
}

// A file that does not require Draco holds the same vertices uncompressed.
uint32_t kt_gltf_plan_draco(kt_gltf_draco *draco, const json_t *primitive) {
    kt_gltf *file = draco->file;
    const json_t *ids = kt_gltf_object(file, compression_of(file, primitive), "attributes");
    const json_t *attributes = kt_gltf_object(file, primitive, "attributes");
    const uint32_t positions = kt_gltf_index(file, attributes, "POSITION", KT_GLTF_ACCESSORS);
    const uint32_t first = draco->streams.count;
    if (!ids || positions == KT_GLTF_NONE ||
        json_object_get(kt_gltf_item(file, KT_GLTF_ACCESSORS, positions), "bufferView")) {
        return KT_GLTF_NONE;
    }
    json_object_del((json_t *)primitive, "mode"); // strips too come out as separate triangles
    add_stream(draco, primitive, primitive, "indices", NULL);
    add_stream(draco, primitive, attributes, "POSITION", ids);
    const char *name;
    const json_t *id;
    json_object_foreach((json_t *)ids, name, id) {
        if (name[0] != '_' && strcmp(name, "POSITION") != 0 && json_object_get(attributes, name)) {
            add_stream(draco, primitive, attributes, name, ids);
        }
    }
    return first;
}

static json_int_t declare(wrapper *out, const stream *from, kt_gltf_component type) {
    const json_int_t index = (json_int_t)json_array_size(out->accessors);
    out->accessors =
        kt_json_append(out->accessors, json_pack("{sisIss}", "componentType", (int)type, "count",
                                                 (json_int_t)from->decoded.count, "type",
                                                 kt_text_at(from->decoded.json, "type")));
    return index;
}

// Assimp 5.2 drops decoded indices of 32 bits, so they are asked for only where 16 will not do.
static bool needs_wide_indices(const stream *first) {
    return first[1].decoded.count > UINT16_MAX + 1;
}

// Takes as many of the streams from `next` on as a mesh has sets, and returns the first of the
// rest.
static stream *wrap_primitive(wrapper *out, stream *first, stream *next, const stream *end) {
    const uint32_t mesh = (uint32_t)json_array_size(out->primitives);
    const json_int_t indices = declare(
        out, first, needs_wide_indices(first) ? KT_GLTF_UNSIGNED_INT : KT_GLTF_UNSIGNED_SHORT);
    json_t *attributes = json_pack("{sI}", "POSITION", declare(out, first + 1, KT_GLTF_FLOAT));
    json_t *ids = json_pack("{sI}", "POSITION", (json_int_t)first[1].id);
    first[0].mesh = first[1].mesh = mesh;
    for (uint32_t set = 0; set < KT_WIRE_SETS && next < end; set++, next++) {
        char name[16];
        snprintf(name, sizeof name, "COLOR_%u", set);
        attributes =
            kt_json_insert(attributes, name, json_integer(declare(out, next, KT_GLTF_FLOAT)));
        ids = kt_json_insert(ids, name, json_integer(next->id));
        next->mesh = mesh;
        next->set = set;
    }
    const json_int_t view = (json_int_t)json_array_size(out->views) - 1;
    out->primitives = kt_json_append(
        out->primitives, json_pack("{sosIs{s{sIso}}}", "attributes", attributes, "indices", indices,
                                   "extensions", EXTENSION, "bufferView", view, "attributes", ids));
    return next;
}

static stream *end_of_run(const kt_gltf_draco *draco, stream *first) {
    stream *end = first;
    while (end < (stream *)draco->streams.items + draco->streams.count &&
           end->primitive == first->primitive) {
        end++;
    }
    return end;
}

static void wrap_run(kt_gltf *file, wrapper *out, stream *first, const stream *end) {
    const json_t *compression = compression_of(file, first->primitive);
    kt_gltf_require(file, compression, "bufferView");
    const kt_bytes bytes =
        kt_gltf_view(file, kt_gltf_index(file, compression, "bufferView", KT_GLTF_VIEWS));
    if (bytes.size > KT_MAX_MODEL_BYTES - out->data.size) {
        kt_gltf_fail(file, compression, NULL, "more than the limit of %zu bytes are compressed",
                     KT_MAX_MODEL_BYTES);
    }
    if (file->failed) {
        return;
    }
    out->views = kt_json_append(out->views, json_pack("{sisIsI}", "buffer", 0, "byteOffset",
                                                      (json_int_t)out->data.size, "byteLength",
                                                      (json_int_t)bytes.size));
    kt_appender_add(&out->data, bytes.data, bytes.size);
    stream *next = first + 2;
    do {
        next = wrap_primitive(out, first, next, end);
    } while (next < end);
}

static void add_word(kt_appender *glb, size_t value) {
    uint8_t bytes[4];
    kt_put_little_endian(bytes, 4, (uint32_t)value);
    kt_appender_add(glb, bytes, sizeof bytes);
}

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

static void add_chunk(kt_appender *glb, const char type[4], const void *data, size_t size) {
    add_word(glb, padded(size));
    kt_appender_add(glb, type, 4);
    kt_appender_add(glb, data, size);
    kt_appender_add(glb, "   ", padded(size) - size);
}

// Takes over the wrapper's contents.
static kt_appender write_glb(wrapper *out) {
    json_t *root = json_pack(
        "{s{ss}s[s]s[s]sis[{s[i]}]s[{si}]s[{sI}]sosos[{so}]}", "asset", "version", "2.0",
        "extensionsUsed", EXTENSION, "extensionsRequired", EXTENSION, "scene", 0, "scenes", "nodes",
        0, "nodes", "mesh", 0, "buffers", "byteLength", (json_int_t)out->data.size, "bufferViews",
        out->views, "accessors", out->accessors, "meshes", "primitives", out->primitives);
    char *text = json_dumps(root, JSON_COMPACT);
    kt_appender glb = {.failed = !text || out->data.failed};
    if (text) {
        kt_appender_add_text(&glb, "glTF");
        add_word(&glb, 2);
        add_word(&glb, 28 + padded(strlen(text)) + padded(out->data.size));
        add_chunk(&glb, "JSON", text, strlen(text));
        add_chunk(&glb, "BIN", out->data.data, out->data.size);
    }
    json_decref(root);
    free(text);
    free(out->data.data);
    return glb;
}

// Accessors read little-endian bytes.
static const uint8_t *order_bytes(const void *words, size_t count) {
    uint8_t *bytes = (uint8_t *)words;
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, bytes + 4 * i, sizeof word);
        kt_put_little_endian(bytes + 4 * i, 4, word);
    }
    return bytes;
}

// Draco scales integers only if its own attribute is marked as normalised, as not all encoders do.
static void normalize(const kt_gltf_accessor *declared, float *values, size_t count) {
    bool whole = false;
    for (size_t i = 0; declared->normalized && declared->type < KT_GLTF_UNSIGNED_INT && i < count;
         i++) {
        whole = whole || fabsf(values[i]) >= 2;
    }
    for (size_t i = 0; whole && i < count; i++) {
        values[i] = kt_gltf_normalized(values[i], declared->type);
    }
}

static void take_stream(kt_gltf_draco *draco, stream *own, bool indices) {
    const kt_answer_mesh *mesh =
        own->mesh < draco->answer.mesh_count ? &draco->answer.meshes[own->mesh] : NULL;
    const bool is_set = own->set != KT_GLTF_NONE;
    float *values = !mesh ? NULL : is_set ? mesh->colors[own->set] : mesh->positions;
    kt_gltf_accessor *decoded = &own->decoded;
    const size_t width = indices ? 1 : is_set ? 4 : 3;
    if (!values || decoded->components > width ||
        decoded->count != (indices ? mesh->corner_count : mesh->vertex_count)) {
        kt_gltf_fail(draco->file, own->primitive, "extensions",
                     "its Draco data does not match accessors[%u]", own->accessor);
        return;
    }
    if (!indices) {
        normalize(decoded, values, width * decoded->count);
    }
    decoded->items =
        order_bytes(indices ? (const void *)mesh->corners : values, width * decoded->count);
    decoded->stride = width * sizeof(float);
    decoded->type = indices ? KT_GLTF_UNSIGNED_INT : KT_GLTF_FLOAT;
    decoded->sparse.count = 0;
}

static void ask(kt_gltf_draco *draco, kt_bytes glb, bool wide) {
    kt_import *import = draco->file->import;
    if (!kt_gltf_check(draco->file, kt_assimp_ask(import, "draco.glb", glb, &draco->answer)) &&
        wide && import->error && strstr(import->error->message, "accessor without data")) {
        (void)KT_IMPORT_FAIL(import,
                             "this Assimp cannot unpack a Draco primitive of more than %d "
                             "vertices; split it, or export the model without Draco",
                             UINT16_MAX + 1);
    }
}

void kt_gltf_decode_draco(kt_gltf_draco *draco) {
    kt_gltf *file = draco->file;
    stream *streams = draco->streams.items;
    if (file->failed || draco->streams.count == 0) {
        return;
    }
    wrapper out = {json_array(), json_array(), json_array(), {0}};
    bool wide = false;
    for (stream *first = streams; first < streams + draco->streams.count;
         first = end_of_run(draco, first)) {
        wrap_run(file, &out, first, end_of_run(draco, first));
        wide = wide || needs_wide_indices(first);
    }
    const kt_appender glb = write_glb(&out);
    if ((!glb.failed || kt_gltf_no_memory(file)) && !file->failed) {
        ask(draco, (kt_bytes){glb.data, glb.size}, wide);
    }
    free(glb.data);
    for (uint32_t i = 0; !file->failed && i < draco->streams.count; i++) {
        take_stream(draco, &streams[i], i == 0 || streams[i].primitive != streams[i - 1].primitive);
    }
}

void kt_gltf_use_draco(kt_gltf_draco *draco, uint32_t plan) {
    if (plan == KT_GLTF_NONE) {
        return;
    }
    kt_gltf_accessor *accessors = draco->file->states[KT_GLTF_ACCESSORS];
    stream *first = (stream *)draco->streams.items + plan;
    for (const stream *own = first, *end = end_of_run(draco, first); own < end; own++) {
        accessors[own->accessor] = own->decoded;
    }
}

void kt_gltf_free_draco(kt_gltf_draco *draco) {
    kt_answer_free(&draco->answer);
    free(draco->streams.items);
}
