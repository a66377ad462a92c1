// Finds and parses the JSON of a file, and holds the memory that lasts while it is read.
#include "file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BASE64_MARK ";base64,"

enum { GLB_HEAD = 12, CHUNK_HEAD = 8, LONGEST_STAND_IN = 40 };

// Jansson is slow on long strings, so it gets the offset of an embedded file in place of its
// digits.
typedef struct outline {
    kt_bytes text;
    size_t at, plain_until;
    bool latin_1;
} outline;

// From the mark of an embedded file to the end of its string, or 0 if that holds escapes.
static size_t embedded_length(outline *from) {
    const uint8_t *start = from->text.data + from->at;
    const size_t left = from->text.size - from->at, mark = strlen(BASE64_MARK);
    if (from->at < from->plain_until || left <= mark || memcmp(start, BASE64_MARK, mark) != 0) {
        return 0;
    }
    const uint8_t *quote = memchr(start, '"', left);
    const size_t length = quote ? (size_t)(quote - start) : left;
    from->plain_until = from->at + length;
    return quote && !memchr(start, '\\', length) ? length : 0;
}

static size_t feed_outline(void *buffer, size_t room, void *user) {
    outline *from = user;
    char *out = buffer;
    size_t count = 0;
    while (count + LONGEST_STAND_IN < room && from->at < from->text.size) {
        const uint8_t byte = from->text.data[from->at];
        const size_t embedded = byte == ';' ? embedded_length(from) : 0;
        if (embedded) {
            count += (size_t)sprintf(out + count, BASE64_MARK "@%zu", from->at);
        } else if (byte >= 0x80 && from->latin_1) {
            count += (size_t)sprintf(out + count, "\\u%04x", byte);
        } else {
            out[count++] = (char)byte;
        }
        from->at += embedded ? embedded : 1;
    }
    return count;
}

kt_bytes kt_gltf_embedded_text(const kt_gltf *file, const char *after_mark) {
    const unsigned long long mark = *after_mark == '@' ? strtoull(after_mark + 1, NULL, 10) : 0;
    if (mark == 0 || mark >= file->text.size || file->text.size - mark < strlen(BASE64_MARK)) {
        return (kt_bytes){(uint8_t *)after_mark, strlen(after_mark)};
    }
    const size_t start = (size_t)mark + strlen(BASE64_MARK);
    const uint8_t *quote = memchr(file->text.data + start, '"', file->text.size - start);
    return (kt_bytes){file->text.data + start,
                      quote ? (size_t)(quote - file->text.data) - start : 0};
}

static bool parse(kt_gltf *file) {
    const size_t flags = JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK;
    json_error_t fault;
    file->root = json_load_callback(feed_outline, &(outline){.text = file->text}, flags, &fault);
    // Some exporters write names in the code page of their machine.
    if (!file->root && json_error_code(&fault) == json_error_invalid_utf8) {
        outline again = {.text = file->text, .latin_1 = true};
        file->root = json_load_callback(feed_outline, &again, flags, &fault);
    }
    if (!file->root) {
        return fault.text[0] ? KT_FAIL(file->import->error, "%s:%d: broken JSON: %s",
                                       file->import->path, fault.line, fault.text)
                             : KT_IMPORT_NO_MEMORY(file->import);
    }
    return json_is_object(file->root) ||
           KT_IMPORT_FAIL(file->import, "%s", "its JSON is not an object");
}

// A chunk that is cut short keeps what there is of it: the buffer's own length shows the lack.
static kt_bytes find_chunk(kt_bytes bytes, size_t at, const char type[4]) {
    while (bytes.size - at >= CHUNK_HEAD) {
        const size_t left = bytes.size - at - CHUNK_HEAD;
        const size_t declared = kt_little_endian(bytes.data + at, 4);
        const size_t size = declared < left ? declared : left;
        if (memcmp(bytes.data + at + 4, type, 4) == 0) {
            return (kt_bytes){bytes.data + at + CHUNK_HEAD, size};
        }
        at += CHUNK_HEAD + size;
    }
    return (kt_bytes){0};
}

static bool open_binary(kt_gltf *file, kt_bytes bytes, size_t length) {
    const size_t start = GLB_HEAD + CHUNK_HEAD;
    if (bytes.size < start) {
        return KT_IMPORT_TRUNCATED(file->import);
    }
    const uint32_t version = kt_little_endian(bytes.data + 4, 4);
    const size_t size = kt_little_endian(bytes.data + GLB_HEAD, 4);
    if (version != 2) {
        return version == 1 ||
               KT_IMPORT_FAIL(file->import, "it is GLB version %u, and Karat reads 2", version);
    }
    if (size > bytes.size - start) {
        return size <= length - start || KT_IMPORT_TRUNCATED(file->import);
    }
    file->binary = true;
    file->text = (kt_bytes){bytes.data + start, size};
    file->chunk = find_chunk(bytes, start + size, "BIN");
    return parse(file);
}

bool kt_gltf_open(kt_gltf *file, kt_import *import, kt_bytes bytes, size_t length) {
    *file = (kt_gltf){.import = import, .text = bytes};
    if (bytes.size >= 4 && memcmp(bytes.data, "glTF", 4) == 0) {
        return open_binary(file, bytes, length);
    }
    return bytes.size < length || parse(file);
}

void kt_gltf_close(kt_gltf *file) {
    void **blocks = file->blocks.items;
    for (uint32_t i = 0; i < file->blocks.count; i++) {
        free(blocks[i]);
    }
    free(blocks);
    json_decref(file->first_users);
    json_decref(file->root);
}

bool kt_gltf_adopt(kt_gltf *file, void *block) {
    void **slot = block ? KT_PUSH(&file->blocks, void *, NULL) : NULL;
    if (!slot) {
        free(block);
        kt_gltf_no_memory(file);
        return false;
    }
    *slot = block;
    return true;
}

void *kt_gltf_allocate(kt_gltf *file, size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    return kt_gltf_adopt(file, block) ? block : NULL;
}

void *kt_gltf_state(kt_gltf *file, kt_gltf_list list, uint32_t index, size_t size) {
    if (file->failed || index == KT_GLTF_NONE) {
        return NULL;
    }
    if (!file->states[list]) {
        file->states[list] = kt_gltf_allocate(file, kt_gltf_count(file, list), size);
    }
    return file->states[list] ? (char *)file->states[list] + index * size : NULL;
}

uint32_t kt_gltf_first_user(kt_gltf *file, kt_gltf_list list, uint32_t index, const char *source) {
    char key[KT_PATH_BYTES + 16];
    snprintf(key, sizeof key, "%d %s", (int)list, source);
    const json_t *known = json_object_get(file->first_users, key);
    if (known) {
        return (uint32_t)json_integer_value(known);
    }
    file->first_users = file->first_users ? file->first_users : json_object();
    if (json_object_set_new_nocheck(file->first_users, key, json_integer(index)) != 0) {
        kt_gltf_no_memory(file);
    }
    return index;
}
