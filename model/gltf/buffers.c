// Finds the bytes of buffers and their views.
#include "data.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool kt_gltf_is_data_uri(const char *uri) {
    return strncasecmp(uri, "data:", 5) == 0;
}

// Passes over padding and line breaks.
static kt_bytes decode_base64(kt_gltf *file, const json_t *owner, kt_bytes text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t places[UINT8_MAX + 1] = {0}; // counted from 1
    for (uint8_t i = 0; digits[i]; i++) {
        places[(uint8_t)digits[i]] = i + 1;
    }
    kt_bytes bytes = {kt_gltf_allocate(file, text.size / 4 + 1, 3), 0};
    uint32_t bits = 0, count = 0;
    for (size_t i = 0; bytes.data && i < text.size; i++) {
        const uint32_t place = places[text.data[i]];
        if (!place && !strchr("= \r\n", text.data[i])) {
            kt_gltf_fail(file, owner, "uri", "character %zu of its data is not base64", i + 1);
            return (kt_bytes){0};
        }
        bits = place ? bits << 6 | (place - 1) : bits;
        count += place ? 6 : 0;
        if (count >= 8) {
            count -= 8;
            bytes.data[bytes.size++] = (uint8_t)(bits >> count);
        }
    }
    return bytes;
}

kt_bytes kt_gltf_decode_uri(kt_gltf *file, const json_t *owner) {
    const char *mark = strstr(kt_text_at(owner, "uri"), ";base64,");
    if (!mark) {
        kt_gltf_fail(file, owner, "uri", "its data must be in base64");
        return (kt_bytes){0};
    }
    return decode_base64(file, owner, kt_gltf_embedded_text(file, strchr(mark, ',') + 1));
}

static kt_bytes read_buffer_file(kt_gltf *file, uint32_t index, const char *uri) {
    kt_import *import = file->import;
    char found[KT_PATH_BYTES];
    if (!kt_gltf_check(file, kt_import_find(import, import->path, uri, KT_OWN_FOLDER, found))) {
        return (kt_bytes){0};
    }
    if (!found[0]) {
        kt_gltf_fail(file, kt_gltf_item(file, KT_GLTF_BUFFERS, index), "uri",
                     "the file \"%s\" is missing", uri);
        return (kt_bytes){0};
    }
    const uint32_t first = kt_gltf_first_user(file, KT_GLTF_BUFFERS, index, found);
    if (first != index || file->failed) {
        const kt_bytes *known = KT_GLTF_STATE(file, KT_GLTF_BUFFERS, first, kt_bytes);
        return known ? *known : (kt_bytes){0};
    }
    kt_bytes bytes;
    kt_error cause;
    if (kt_gltf_check(file, kt_import_read(import, found, &bytes)) &&
        kt_gltf_adopt(file, bytes.data) &&
        (kt_file_has_content(bytes.data, bytes.size, found, &cause) ||
         kt_gltf_fail(file, kt_gltf_item(file, KT_GLTF_BUFFERS, index), "uri", "%s",
                      cause.message))) {
        return bytes;
    }
    return (kt_bytes){0};
}

static kt_bytes read_buffer(kt_gltf *file, uint32_t index) {
    kt_bytes *known = KT_GLTF_STATE(file, KT_GLTF_BUFFERS, index, kt_bytes);
    if (!known || known->data) {
        return known ? *known : (kt_bytes){0};
    }
    const json_t *buffer = kt_gltf_item(file, KT_GLTF_BUFFERS, index);
    const char *uri = kt_gltf_text(file, buffer, "uri");
    const uint32_t length = kt_gltf_whole(file, buffer, "byteLength", 0);
    if (uri && uri[0]) {
        *known = kt_gltf_is_data_uri(uri) ? kt_gltf_decode_uri(file, buffer)
                                          : read_buffer_file(file, index, uri);
    } else if (index == 0 && file->chunk.data) {
        *known = file->chunk;
    } else if (index != 0 || !file->binary) {
        kt_gltf_fail(file, buffer, "uri", "is missing");
    }
    if (!known->data || known->size < length) {
        kt_gltf_fail(file, buffer, NULL, "it is truncated, with %zu of its %u bytes", known->size,
                     length);
    }
    return *known;
}

kt_bytes kt_gltf_range(kt_gltf *file, const json_t *range) {
    kt_gltf_require(file, range, "buffer");
    kt_gltf_require(file, range, "byteLength");
    const kt_bytes buffer =
        read_buffer(file, kt_gltf_index(file, range, "buffer", KT_GLTF_BUFFERS));
    const uint64_t offset = kt_gltf_whole(file, range, "byteOffset", 0);
    const uint64_t length = kt_gltf_whole(file, range, "byteLength", 0);
    const uint64_t end = offset + length;
    if (end > buffer.size) {
        kt_gltf_fail(file, range, NULL, "it ends at byte %llu, but its buffer has only %zu",
                     (unsigned long long)end, buffer.size);
    }
    return file->failed ? (kt_bytes){0} : (kt_bytes){buffer.data + offset, (size_t)length};
}

// A file that does not require meshopt holds the same bytes unpacked.
static bool has_plain_bytes(kt_gltf *file, const json_t *view) {
    const uint32_t index = kt_gltf_index(file, view, "buffer", KT_GLTF_BUFFERS);
    return json_object_get(kt_gltf_item(file, KT_GLTF_BUFFERS, index), "uri");
}

kt_bytes kt_gltf_view(kt_gltf *file, uint32_t index) {
    kt_bytes *known = KT_GLTF_STATE(file, KT_GLTF_VIEWS, index, kt_bytes);
    if (known && !known->data) {
        const json_t *view = kt_gltf_item(file, KT_GLTF_VIEWS, index);
        const json_t *packed = kt_gltf_extension(file, view, "EXT_meshopt_compression");
        *known = packed && (KT_HAVE_MESHOPT || !has_plain_bytes(file, view))
                     ? kt_gltf_unpack_meshopt(file, packed)
                     : kt_gltf_range(file, view);
    }
    return known ? *known : (kt_bytes){0};
}
