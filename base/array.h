// Arrays that grow by doubling. Free their items with free().
#ifndef KT_BASE_ARRAY_H
#define KT_BASE_ARRAY_H

#include <karat/raster.h>

// Starts as zeros. Setting `count` to 0 keeps the memory for the next items.
typedef struct kt_array {
    void *items;
    uint32_t count, capacity;
} kt_array;

// Appends an uninitialised item; NULL when out of memory. Earlier items may move.
void *kt_array_push(kt_array *array, size_t item_size, kt_error *error);
#define KT_PUSH(array, type, error) ((type *)kt_array_push(array, sizeof(type), error))

// For an array that keeps its own typed pointer: the items, with room for one after `count`.
// NULL, with the array intact, when out of memory.
void *kt_room_for_one(void *items, uint32_t count, uint32_t *capacity, size_t item_size);

#endif
