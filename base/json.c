#include "base.h"

#include <stdlib.h>
#include <string.h>

json_t *kt_json_append(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *kt_json_insert(json_t *object, const char *name, json_t *value) {
    if (json_object_set_new(object, name, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *kt_json_merge(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

// The length of the character that starts the text, or 0 if Jansson would refuse it.
static size_t character_length(const char *text) {
    for (size_t length = 1; length <= 4 && text[length - 1]; length++) {
        json_t *character = json_stringn(text, length);
        if (character) {
            json_decref(character);
            return length;
        }
    }
    return 0;
}

json_t *kt_json_text(const char *text) {
    static const char replacement[3] = {'\xEF', '\xBF', '\xBD'};
    if (!text) {
        return json_null();
    }
    json_t *value = json_string(text);
    char *mended = value ? NULL : malloc(strlen(text) * sizeof replacement + 1);
    if (!mended) {
        return value;
    }
    size_t size = 0;
    while (*text) {
        const size_t length = character_length(text);
        memcpy(mended + size, length ? text : replacement, length ? length : sizeof replacement);
        size += length ? length : sizeof replacement;
        text += length ? length : 1;
    }
    value = json_stringn(mended, size);
    free(mended);
    return value;
}

json_t *kt_json_texts(const char *const *texts) {
    json_t *array = json_array();
    for (; array && texts && *texts; texts++) {
        array = kt_json_append(array, kt_json_text(*texts));
    }
    return array;
}

json_t *kt_json_load(const char *path, size_t limit, size_t flags, kt_error *error) {
    kt_bytes bytes;
    const char *text = kt_text_read(path, limit, &bytes, error);
    json_t *root = NULL;
    if (text && kt_file_has_content(bytes.data, bytes.size, path, error)) {
        json_error_t fault;
        root = json_loads(text, flags, &fault);
        if (!root) {
            kt_error_set(error, "%s:%d:%d: %s", path, fault.line, fault.column, fault.text);
        }
    }
    free(bytes.data);
    return root;
}

const char *kt_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double kt_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

bool kt_is(const json_t *object, const char *key, const char *text) {
    return strcmp(kt_text_at(object, key), text) == 0;
}

bool kt_true_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

size_t kt_count_at(const json_t *object, const char *key) {
    return json_array_size(json_object_get(object, key));
}

const json_t *kt_item_at(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}
