#include "base.h"

#include <stdlib.h>

void *kt_room_for_one(void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    const uint32_t wanted = *capacity ? 2 * *capacity : 16;
    const bool fits = wanted > *capacity && item_size <= SIZE_MAX / wanted;
    void *grown = fits ? realloc(items, wanted * item_size) : NULL;
    *capacity = grown ? wanted : *capacity;
    return grown;
}

void *kt_array_push(kt_array *array, size_t item_size, kt_error *error) {
    char *items = kt_room_for_one(array->items, array->count, &array->capacity, item_size);
    if (!items) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    array->items = items;
    return items + array->count++ * item_size;
}
