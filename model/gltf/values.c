// Reads members of the JSON, and names the place of one that is wrong.
#include "file.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLACE_BYTES = 256, NAME_BYTES = 256 };

static const struct {
    const char *key, *extension;
} LISTS[KT_GLTF_LIST_COUNT] = {[KT_GLTF_ACCESSORS] = {"accessors", NULL},
                               [KT_GLTF_ANIMATIONS] = {"animations", NULL},
                               [KT_GLTF_BUFFERS] = {"buffers", NULL},
                               [KT_GLTF_VIEWS] = {"bufferViews", NULL},
                               [KT_GLTF_CAMERAS] = {"cameras", NULL},
                               [KT_GLTF_IMAGES] = {"images", NULL},
                               [KT_GLTF_MATERIALS] = {"materials", NULL},
                               [KT_GLTF_MESHES] = {"meshes", NULL},
                               [KT_GLTF_NODES] = {"nodes", NULL},
                               [KT_GLTF_SAMPLERS] = {"samplers", NULL},
                               [KT_GLTF_SCENES] = {"scenes", NULL},
                               [KT_GLTF_SKINS] = {"skins", NULL},
                               [KT_GLTF_TEXTURES] = {"textures", NULL},
                               [KT_GLTF_LIGHTS] = {"lights", "KHR_lights_punctual"},
                               [KT_GLTF_VARIANTS] = {"variants", "KHR_materials_variants"}};

static bool prepend(char place[PLACE_BYTES], const char *key, size_t index) {
    char rest[PLACE_BYTES];
    memcpy(rest, place, sizeof rest);
    return (key ? snprintf(place, PLACE_BYTES, ".%.48s%.200s", key, rest)
                : snprintf(place, PLACE_BYTES, "[%zu]%.200s", index, rest)) > 0;
}

// One search when a file is refused spares carrying a path through every call.
static bool find_place(const json_t *from, const json_t *wanted, char place[PLACE_BYTES]) {
    size_t index;
    const char *key;
    const json_t *value;
    if (from == wanted) {
        return true;
    }
    json_array_foreach(from, index, value) {
        if (find_place(value, wanted, place)) {
            return prepend(place, NULL, index);
        }
    }
    json_object_foreach((json_t *)from, key, value) {
        if (find_place(value, wanted, place)) {
            return prepend(place, key, 0);
        }
    }
    return false;
}

bool kt_gltf_fail(kt_gltf *file, const json_t *parent, const char *key, const char *format, ...) {
    if (file->failed) {
        return false;
    }
    char place[PLACE_BYTES] = "", cause[sizeof(kt_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (key) {
        prepend(place, key, 0);
    }
    find_place(file->root, parent, place);
    return kt_gltf_check(file, KT_IMPORT_FAIL(file->import, "%s: %s", place + 1, cause));
}

bool kt_gltf_no_memory(kt_gltf *file) {
    return !file->failed && kt_gltf_check(file, KT_IMPORT_NO_MEMORY(file->import));
}

// Exporters write null for what is absent.
static const json_t *member(const json_t *parent, const char *key) {
    const json_t *value = json_object_get(parent, key);
    return json_is_null(value) ? NULL : value;
}

bool kt_gltf_require(kt_gltf *file, const json_t *parent, const char *key) {
    return !parent || member(parent, key) || kt_gltf_fail(file, parent, key, "is missing");
}

static const json_t *typed(kt_gltf *file, const json_t *parent, const char *key, json_type type,
                           const char *kind) {
    const json_t *value = member(parent, key);
    if (value && (json_is_false(value) ? JSON_TRUE : json_typeof(value)) != type) {
        kt_gltf_fail(file, parent, key, "must be %s", kind);
        return NULL;
    }
    return value;
}

const json_t *kt_gltf_object(kt_gltf *file, const json_t *parent, const char *key) {
    return typed(file, parent, key, JSON_OBJECT, "an object");
}

const json_t *kt_gltf_array(kt_gltf *file, const json_t *parent, const char *key) {
    return typed(file, parent, key, JSON_ARRAY, "an array");
}

const json_t *kt_gltf_objects(kt_gltf *file, const json_t *parent, const char *key) {
    const json_t *array = kt_gltf_array(file, parent, key);
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!json_is_object(json_array_get(array, i))) {
            kt_gltf_fail(file, parent, key, "item %zu must be an object", i);
            return NULL;
        }
    }
    return array;
}

const json_t *kt_gltf_extension(kt_gltf *file, const json_t *parent, const char *name) {
    return kt_gltf_object(file, kt_gltf_object(file, parent, "extensions"), name);
}

const char *kt_gltf_text(kt_gltf *file, const json_t *parent, const char *key) {
    return json_string_value(typed(file, parent, key, JSON_STRING, "a string"));
}

bool kt_gltf_flag(kt_gltf *file, const json_t *parent, const char *key, bool fallback) {
    const json_t *value = typed(file, parent, key, JSON_TRUE, "true or false");
    return value ? json_is_true(value) : fallback;
}

// Exporters write the largest double, or the largest float rounded up, for "without end".
static float float_of(double number) {
    return fabs(number) <= (double)FLT_MAX ? (float)number : number < 0 ? -FLT_MAX : FLT_MAX;
}

float kt_gltf_number(kt_gltf *file, const json_t *parent, const char *key, float fallback) {
    const json_t *value = typed(file, parent, key, JSON_REAL, "a number");
    return value ? float_of(json_real_value(value)) : fallback;
}

float kt_gltf_degrees(kt_gltf *file, const json_t *parent, const char *key, float fallback) {
    const json_t *value = typed(file, parent, key, JSON_REAL, "a number");
    return value ? float_of(json_real_value(value) * (180 / M_PI)) : fallback;
}

bool kt_gltf_numbers(kt_gltf *file, const json_t *parent, const char *key, void *floats,
                     size_t size) {
    const json_t *array = kt_gltf_array(file, parent, key);
    const size_t count = size / sizeof(float);
    for (size_t i = 0; array && i < count; i++) {
        if (json_array_size(array) != count || !json_is_real(json_array_get(array, i))) {
            return kt_gltf_fail(file, parent, key, "must be %zu numbers", count);
        }
        const float number = float_of(json_real_value(json_array_get(array, i)));
        memcpy((char *)floats + i * sizeof number, &number, sizeof number);
    }
    return array != NULL;
}

static uint32_t whole_of(const json_t *value) {
    const double number = json_is_real(value) ? json_real_value(value) : -1;
    return number >= 0 && number < KT_GLTF_NONE && number == floor(number) ? (uint32_t)number
                                                                           : KT_GLTF_NONE;
}

uint32_t kt_gltf_whole(kt_gltf *file, const json_t *parent, const char *key, uint32_t fallback) {
    const json_t *value = member(parent, key);
    if (value && whole_of(value) == KT_GLTF_NONE) {
        kt_gltf_fail(file, parent, key, "must be a whole number from 0 to %u", KT_GLTF_NONE - 1);
        return fallback;
    }
    return value ? whole_of(value) : fallback;
}

uint32_t kt_gltf_choice(kt_gltf *file, const json_t *parent, const char *key,
                        const char *const *names) {
    const char *text = kt_gltf_text(file, parent, key);
    for (uint32_t i = 0; text && names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    if (text) {
        kt_gltf_fail(file, parent, key, "cannot be \"%.64s\"", text);
    }
    return 0;
}

static uint32_t checked_index(kt_gltf *file, const json_t *parent, const char *key, uint32_t index,
                              kt_gltf_list list) {
    if (index == KT_GLTF_NONE || index < kt_gltf_count(file, list)) {
        return index;
    }
    kt_gltf_fail(file, parent, key, "refers to %s[%u], but the file has only %u", LISTS[list].key,
                 index, kt_gltf_count(file, list));
    return KT_GLTF_NONE;
}

uint32_t kt_gltf_index(kt_gltf *file, const json_t *parent, const char *key, kt_gltf_list list) {
    return checked_index(file, parent, key, kt_gltf_whole(file, parent, key, KT_GLTF_NONE), list);
}

uint32_t kt_gltf_index_at(kt_gltf *file, const json_t *array, size_t at, kt_gltf_list list) {
    const uint32_t index = whole_of(json_array_get(array, at));
    if (index == KT_GLTF_NONE) {
        kt_gltf_fail(file, array, NULL, "item %zu must be an index", at);
    }
    return checked_index(file, array, NULL, index, list);
}

// Every part has a copy, so a long name is cut, between two characters.
char *kt_gltf_name(kt_gltf *file, kt_gltf_list list, uint32_t index) {
    const char *name = kt_text_at(kt_gltf_item(file, list, index), "name");
    char place[PLACE_BYTES];
    if (!name[0]) {
        snprintf(place, sizeof place, "%s[%u]", LISTS[list].key, index);
        name = place;
    }
    size_t length = strnlen(name, NAME_BYTES);
    while (length > 0 && (name[length] & 0xC0) == 0x80) {
        length--;
    }
    char *copy = strndup(name, length);
    if (!copy) {
        kt_gltf_no_memory(file);
    }
    return copy;
}

bool kt_gltf_find_lists(kt_gltf *file) {
    for (int list = 0; list < KT_GLTF_LIST_COUNT; list++) {
        const char *extension = LISTS[list].extension;
        const json_t *owner =
            extension ? kt_gltf_extension(file, file->root, extension) : file->root;
        file->lists[list] = kt_gltf_objects(file, owner, LISTS[list].key);
    }
    return !file->failed;
}
