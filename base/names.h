// A table from texts to numbers. It starts as zeros.
#ifndef KT_BASE_NAMES_H
#define KT_BASE_NAMES_H

#include <karat/raster.h>

typedef struct kt_names {
    struct json_t *table;
} kt_names;

#define KT_UNNAMED UINT32_MAX

// KT_UNNAMED if the table lacks it.
uint32_t kt_names_find(const kt_names *names, const char *name);
// Copies the name. False when out of memory.
bool kt_names_set(kt_names *names, const char *name, uint32_t number);
// Leaves it empty.
void kt_names_free(kt_names *names);

#endif
