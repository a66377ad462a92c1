// Building, loading and looking into Jansson's values.
#ifndef KT_BASE_JSON_H
#define KT_BASE_JSON_H

#include <karat/raster.h>

#include <jansson.h>

// These take over both values, and return the first. If either is NULL, so is the result.
json_t *kt_json_append(json_t *array, json_t *value);
json_t *kt_json_insert(json_t *object, const char *name, json_t *value);
json_t *kt_json_merge(json_t *object, json_t *more);

// Bytes that are not UTF-8 become U+FFFD, and NULL becomes null.
json_t *kt_json_text(const char *text);
// An array of those. The list ends with NULL, or is NULL.
json_t *kt_json_texts(const char *const *texts);

// `flags` are those of json_loads().
json_t *kt_json_load(const char *path, size_t limit, size_t flags, kt_error *error);

// These forgive a missing key or a value of another type.
const char *kt_text_at(const json_t *object, const char *key);
double kt_number_at(const json_t *object, const char *key);
bool kt_is(const json_t *object, const char *key, const char *text);
bool kt_true_at(const json_t *object, const char *key);

size_t kt_count_at(const json_t *object, const char *key);
const json_t *kt_item_at(const json_t *object, const char *key, size_t index);

#endif
