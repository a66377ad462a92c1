// The elements of a PLY file, and a walk over their values.
#ifndef KT_MODEL_PLY_H
#define KT_MODEL_PLY_H

#include "import.h"

enum { KT_PLY_MAX_PROPERTIES = 256, KT_PLY_WORD_BYTES = 32 };

// Sizes in bytes. A property that is no list has no count.
typedef struct kt_ply_property {
    char name[KT_PLY_WORD_BYTES], type[KT_PLY_WORD_BYTES];
    uint8_t count_size, value_size;
} kt_ply_property;

typedef struct kt_ply_body {
    const char *next, *end;
    bool binary, big_endian;
} kt_ply_body;

typedef struct kt_ply_element {
    uint64_t count;
    kt_ply_property properties[KT_PLY_MAX_PROPERTIES];
    size_t property_count;
    const char *lines, *lines_end; // its properties in the header
    kt_ply_body body;              // at its first value
} kt_ply_element;

// NULL when the element has none of that name.
const kt_ply_property *kt_ply_find(const kt_ply_element *element, const char *name);

// These move past values, and are false where the body ends first.
bool kt_ply_skip_values(kt_ply_body *body, uint64_t count, size_t size);
bool kt_ply_skip_item(kt_ply_body *body, const kt_ply_element *element);
bool kt_ply_take_whole(kt_ply_body *body, size_t size, uint64_t *value);
// Moves to the property's first value.
bool kt_ply_take_count(kt_ply_body *body, const kt_ply_property *property, uint64_t *count);

// Replaces `bytes`, which hold all values of both elements, with a file in which each corner of a
// face has a vertex of its own, with its UV from the face's `texcoord`.
bool kt_ply_split_corners(kt_import *import, kt_bytes *bytes, const kt_ply_element *vertices,
                          const kt_ply_element *faces);

#endif
