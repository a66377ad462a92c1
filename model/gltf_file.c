// Finds the JSON of a glTF file, and the bytes of its accessors.
#include "gltf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BASE64_MARK ";base64,"

enum { LONGEST_STAND_IN = 24 };

kt_bytes kt_gltf_find_text(kt_bytes head, size_t length) {
    if (head.size < KT_GLB_JSON_START || memcmp(head.data, "glTF", 4) != 0) {
        return head.size == length ? head : (kt_bytes){0};
    }
    const size_t size = kt_little_endian(head.data + KT_GLB_JSON_START - KT_GLB_CHUNK_HEAD, 4);
    const bool whole = head.data[4] == 2 && size <= head.size - KT_GLB_JSON_START;
    return (kt_bytes){head.data + KT_GLB_JSON_START, whole ? size : 0};
}

// From the mark of an embedded file to the end of its string, or else 0.
static size_t embedded_length(kt_bytes text) {
    const size_t length = strlen(BASE64_MARK);
    const bool marked = text.size > length && memcmp(text.data, BASE64_MARK, length) == 0;
    const uint8_t *quote = marked ? memchr(text.data, '"', text.size) : NULL;
    return quote && quote[-1] != '\\' ? (size_t)(quote - text.data) : 0;
}

// An embedded file is slow to parse, so its distance from the text's end stands in for it. Names
// that are not UTF-8 are no fault to Assimp, so all but ASCII is passed on as URL escapes.
static size_t feed_outline(void *buffer, size_t room, void *user) {
    kt_bytes *text = user;
    char *out = buffer;
    size_t count = 0;
    while (count + LONGEST_STAND_IN < room && text->size > 0) {
        const size_t embedded = *text->data == ';' ? embedded_length(*text) : 0;
        if (embedded) {
            count += (size_t)sprintf(out + count, ";%zu", text->size - strlen(BASE64_MARK));
        } else if (*text->data >= 0x80) {
            count += (size_t)sprintf(out + count, "%%%02X", *text->data);
        } else {
            out[count++] = (char)*text->data;
        }
        const size_t taken = embedded ? embedded : 1;
        *text = (kt_bytes){text->data + taken, text->size - taken};
    }
    return count;
}

bool kt_gltf_open(kt_gltf *file, kt_import *import, kt_bytes bytes, kt_bytes text) {
    *file = (kt_gltf){.import = import, .text = text};
    const size_t chunk = (size_t)(text.data - bytes.data) + text.size + KT_GLB_CHUNK_HEAD;
    if (chunk < bytes.size) {
        file->chunk = (kt_bytes){bytes.data + chunk, bytes.size - chunk};
    }
    json_error_t fault;
    file->root = json_load_callback(
        feed_outline, &text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK,
        &fault);
    if (!file->root && fault.text[0]) {
        return KT_FAIL(import->error, "%s:%d: broken JSON: %s", import->path, fault.line,
                       fault.text);
    }
    file->buffer_count = json_array_size(json_object_get(file->root, "buffers"));
    file->buffers = calloc(file->buffer_count + 1, sizeof *file->buffers);
    return (file->root && file->buffers) || KT_IMPORT_NO_MEMORY(import);
}

void kt_gltf_close(kt_gltf *file) {
    for (size_t i = 0; file->buffers && i < file->buffer_count; i++) {
        free(file->buffers[i].data);
    }
    free(file->buffers);
    json_decref(file->root);
}

// Stops at the end of the string, and passes over padding and the backslash of "\/".
static bool decode_base64(const char *text, kt_bytes *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t places[UINT8_MAX + 1] = {0}; // counted from 1
    for (uint8_t i = 0; digits[i]; i++) {
        places[(uint8_t)digits[i]] = i + 1;
    }
    const size_t length = strcspn(text, "\"");
    uint8_t *out = calloc(length + 1, 1);
    size_t size = 0;
    uint32_t bits = 0, count = 0;
    for (size_t i = 0; out && i < length; i++) {
        const uint32_t place = places[(uint8_t)text[i]];
        bits = place ? bits << 6 | (place - 1) : bits;
        count += place ? 6 : 0;
        if (count >= 8) {
            count -= 8;
            out[size++] = (uint8_t)(bits >> count);
        }
    }
    *bytes = (kt_bytes){out, size};
    return out != NULL;
}

static bool read_uri(kt_gltf *file, const char *uri, kt_bytes *bytes) {
    if (strncmp(uri, "data:", 5) == 0) {
        const char *mark = strrchr(uri, ';');
        const unsigned long long distance = mark ? strtoull(mark + 1, NULL, 10) : 0;
        return distance == 0 || distance > file->text.size ||
               decode_base64((const char *)file->text.data + file->text.size - distance, bytes) ||
               KT_IMPORT_NO_MEMORY(file->import);
    }
    char found[KT_PATH_BYTES];
    if (kt_path_locate(file->import->path, uri, found)) {
        return kt_import_read(file->import, found, bytes);
    }
    file->missing_uri = uri;
    return true;
}

// A buffer that the file does not list, or that is missing, is empty.
static bool read_buffer(kt_gltf *file, const json_t *index, kt_bytes *bytes) {
    const json_t *buffer = kt_gltf_item(file->root, "buffers", index);
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (!uri) {
        *bytes = buffer ? file->chunk : (kt_bytes){0};
        return true;
    }
    kt_bytes *known = &file->buffers[kt_gltf_whole(index)];
    const bool ok = known->data || read_uri(file, uri, known);
    *bytes = *known;
    return ok;
}

bool kt_gltf_find_items(kt_gltf *file, const json_t *accessor, uint64_t width,
                        kt_gltf_items *items) {
    const json_t *view =
        kt_gltf_item(file->root, "bufferViews", json_object_get(accessor, "bufferView"));
    kt_bytes buffer;
    if (!read_buffer(file, json_object_get(view, "buffer"), &buffer)) {
        return false;
    }
    const uint64_t given = kt_gltf_member(view, "byteStride"), stride = given ? given : width;
    const uint64_t first =
        kt_gltf_member(view, "byteOffset") + kt_gltf_member(accessor, "byteOffset");
    const uint64_t count = kt_gltf_member(accessor, "count");
    const bool whole =
        buffer.data && count > 0 && first + (count - 1) * stride + width <= buffer.size;
    *items = whole ? (kt_gltf_items){buffer.data + first, (size_t)count, (size_t)stride}
                   : (kt_gltf_items){0};
    return true;
}
